"""Adding the findings about labels to a plan. The planner cannot, since only the writer knows how large text is."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import pandas as pd

from cableplan.catalog.library import shipped_catalog
from cableplan.core.errors import InputError
from cableplan.core.findings import SEVERITIES, Finding
from cableplan.core.plan_tables import Cables, Devices, Ends, Findings, Racks
from cableplan.core.rows import index_of
from cableplan.core.tables import arrays
from cableplan.design.schema.label_keys import LabelKeys
from cableplan.planner.tabulation import findings_table
from cableplan.result.plan import Plan

# The default stock has room for a line with names of this many characters in all, even if they are all capitals.
ROOMY_CHARACTERS = 36
_WIDER_THAN_A_CAPITAL = frozenset("MWmw@%&")


def with_label_findings(plan: Plan) -> Plan:
    if _has_room_to_spare(plan):
        return plan
    from cableplan.outputs.labels.fit import check_labels

    try:
        return with_findings(plan, check_labels(plan))
    except InputError:  # A font that cannot be read is refused by the outputs that need it.
        return plan


def with_findings(plan: Plan, more: Iterable[Finding]) -> Plan:
    """The gravest stay first."""
    found = Findings.concat([plan.findings, findings_table(more)])
    order = index_of(SEVERITIES, found[Findings.severity]).argsort(kind="stable")
    return replace(plan, findings=Findings.frame(arrays(found, order)))


def _has_room_to_spare(plan: Plan) -> bool:
    """Most plans are known to fit without loading a font and setting every label, which would double their time."""
    settings = plan.manifest.labels
    if (
        settings.lines
        or settings.font
        or settings.stock != shipped_catalog().stocks[str(LabelKeys.model_construct().stock)]
    ):
        return False
    columns = (plan.racks[Racks.rack], plan.ends[Ends.label], plan.devices[Devices.device], plan.cables[Cables.tag])
    names = [pd.unique(column.to_numpy()) for column in columns]
    small_print = [*plan.racks[Racks.room], *plan.manifest.fabrics, *(record.name for record in plan.manifest.parts)]
    if not "".join(chain(*names, small_print)).isascii():
        return False
    rack_length, port_length, device_length, tag_length = (max(map(_width, distinct), default=0) for distinct in names)
    # A device with no unit of its own has its name in its place too.
    is_named = (plan.devices[Devices.u] == 0) | (plan.devices[Devices.side_by_side] > 1)
    place_length = max([rack_length, *map(_width, plan.devices[Devices.device][is_named])])
    return max(place_length + port_length + device_length, tag_length) <= ROOMY_CHARACTERS


def _width(name: str) -> float:
    """In ordinary capitals, at most."""
    return len(name) + 0.5 * sum(map(_WIDER_THAN_A_CAPITAL.__contains__, name))
