"""The sheets of links, cables and modules."""

from collections.abc import Sequence

import numpy as np

from cableplan.core.plan_tables import Cables, Extras, Hops, Links, Modules
from cableplan.core.rows import group_ids, index_of
from cableplan.core.tables import Texts, arrays
from cableplan.core.units import format_speed
from cableplan.outputs.common_fields import (
    as_built_fields,
    cable_end_fields,
    if_any,
    if_varied,
    length_field,
    rack_fields,
)
from cableplan.outputs.wording import joined, phrase, spans, worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.joins import module_rows
from cableplan.result.plan import Plan

_TAG = "The cable's id in the link list that it came from."


def links_sheet(plan: Plan) -> Sheet:
    link = arrays(plan.links)
    link_of_hop = index_of(link[Links.link], plan.hops[Hops.link])
    cables = joined(link_of_hop, plan.hops[Hops.cable], len(plan.links))
    tags = plan.cables[Cables.tag].to_numpy()[index_of(plan.cables[Cables.cable], plan.hops[Hops.cable])]

    def end_fields(end: str, device: str, port: str, label: str) -> list[Field]:
        named = {"device": device, "port": port, "faceplate": label}
        return [
            *(Field(f"{end} {name}", link[of]) for name, of in named.items()),
            *rack_fields(plan, link[device], end),
        ]

    fields = [
        Field("Link", link[Links.link]),
        Field("Fabric", link[Links.fabric]),
        Field("Speed", worded(format_speed, link[Links.speed_gbps])),
        *end_fields("A", Links.a_device, Links.a_port, Links.a_label),
        *end_fields("Z", Links.z_device, Links.z_port, Links.z_label),
        Field("Media", np.where(link[Links.media] == "", "no part", link[Links.media]), tones={"no part": "bad"}),
        Field("Cables", cables, note="In order from A to Z."),
        *if_any(Field("Tag", joined(link_of_hop, tags, len(plan.links), ";".join), note=_TAG)),
        length_field(plan, "Length", link[Links.length_m]),
        Field("Loss (dB)", link[Links.loss_db], "0.00", note="The most that the parts should lose."),
        Field("Loss limit (dB)", link[Links.loss_limit_db], "0.00"),
        Field("FEC", link[Links.fec]),
        *if_any(Field("A IP address", link[Links.a_ip]), Field("Z IP address", link[Links.z_ip])),
        *if_varied(Field("Status", link[Links.status]), Field("Phase", link[Links.phase])),
    ]
    fields += _listed_fields(plan, [*fields, *as_built_fields(0)])
    fields += as_built_fields(len(plan.links))
    return Sheet("Links", fields, "Port to port, with the cables that carry each link.", frozen=1)


def _listed_fields(plan: Plan, own: Sequence[Field]) -> list[Field]:
    """The other columns of the link sheets. One that `import` would take for a field is marked as a note."""
    if not len(plan.extras):
        return []
    from cableplan.sheets.link_headings import LINKS  # which is slow to load

    fields, taken = [], {field.header.casefold() for field in own}
    for heading, cells in plan.extras.groupby(Extras.heading, sort=False):
        header = str(heading)
        if header.casefold() in taken or LINKS.match([header]):
            header = f"Note: {header}"
        values = joined(index_of(plan.links[Links.link], cells[Extras.link]), cells[Extras.value], len(plan.links))
        fields.append(Field(header, values, widest=40, note="As the link list has it."))
    return fields


def cables_sheet(plan: Plan) -> Sheet:
    cable, count = arrays(plan.cables), len(plan.cables)
    _, distinct = group_ids(plan.hops[Hops.cable], plan.hops[Hops.link])  # a link may take one cable on both its paths
    hop = arrays(plan.hops, distinct, only=[Hops.cable, Hops.link])
    cable_of_hop = index_of(cable[Cables.cable], hop[Hops.cable])
    fields = [
        Field("Cable", cable[Cables.cable]),
        *if_any(Field("Tag", cable[Cables.tag], note=_TAG)),
        Field("Fabric", cable[Cables.fabric]),
        Field("Kind", cable[Cables.kind]),
        Field("Maker", cable[Cables.vendor]),
        Field("Part", cable[Cables.part]),
        length_field(plan, "Length", cable[Cables.length_m]),
        *if_any(
            Field("Fiber", cable[Cables.fiber]),
            Field("Polarity", cable[Cables.polarity]),
            Field("Color", cable[Cables.color]),
        ),
        *cable_end_fields(plan, "faceplate"),
        Field("Bundle", cable[Cables.bundle]),
        *if_any(Field("Crew", cable[Cables.crew])),
        Field("Link count", np.bincount(cable_of_hop, minlength=count)),
        Field("Links", joined(cable_of_hop, hop[Hops.link], count, spans), widest=40),
        *if_varied(Field("Status", cable[Cables.status]), Field("Phase", cable[Cables.phase])),
        *as_built_fields(count, "Serial number"),
    ]
    return Sheet("Cables", fields, "Each cable, where its ends are, and the links that it carries.", frozen=1)


def modules_sheet(plan: Plan) -> Sheet:
    module, link, count = arrays(plan.modules), arrays(plan.links), len(plan.modules)

    def both(a: str, z: str) -> Texts:
        """A value for each end of each link: A, Z, A, Z ..."""
        return np.stack([link[a], link[z]], axis=1).ravel()

    module_of_end = module_rows(plan, both(Links.a_device, Links.z_device), both(Links.a_cage, Links.z_cage))
    far = worded("{} {}".format, both(Links.z_device, Links.a_device), both(Links.z_port, Links.a_port))
    status = Field(
        "Status", module[Modules.status], note="A built-in optic is part of its switch, and cannot be pulled."
    )
    fields = [
        Field("Device", module[Modules.device]),
        Field("Cage", module[Modules.cage]),
        *rack_fields(plan, module[Modules.device]),
        Field("Maker", module[Modules.vendor]),
        Field("Part", module[Modules.part]),
        *if_any(Field("Adapter", module[Modules.adapter], note="What holds it in a larger cage.")),
        Field("Form", worded(phrase, module[Modules.form], module[Modules.top])),
        Field("Standard", module[Modules.standard]),
        Field("Maximum (W)", module[Modules.max_w], "0.0", note="As published; empty where it is not."),
        Field(
            "Link count",
            np.bincount(module_of_end[module_of_end >= 0], minlength=count),
            note="Above 1, the module is shared.",
        ),
        Field("Links that drop", joined(module_of_end, both(Links.link, Links.link), count), widest=40),
        Field("Ports that drop", joined(module_of_end, both(Links.a_port, Links.z_port), count), widest=50),
        Field("Far ports that drop", joined(module_of_end, far, count)),
        *([status] if "built-in" in status.values else if_varied(status)),
        *if_varied(Field("Phase", module[Modules.phase])),
        *as_built_fields(count, "Serial number"),
    ]
    return Sheet("Modules", fields, "Each transceiver, and the links that drop when it is pulled.", frozen=2)
