"""Giving racks, and with them cables, to the design's crews."""

from collections.abc import Iterator
from dataclasses import replace

from cableplan.core.codes import InstallationCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables, Racks
from cableplan.core.ranges import select
from cableplan.core.tables import arrays
from cableplan.design.resolved import Design
from cableplan.planner.manifest import with_manifest
from cableplan.result.crews import crews_of, pulling_racks, racks_in_use
from cableplan.result.plan import Plan


def with_crews(plan: Plan, design: Design) -> Plan:
    if not design.keys.crews:
        return plan
    settings = plan.manifest.settings.model_copy(update={"crews": _racks_by_crew(plan, design)})
    plan = with_manifest(plan, settings=settings)
    return replace(plan, cables=Cables.frame(arrays(plan.cables) | {Cables.crew: crews_of(plan, pulling_racks(plan))}))


def _racks_by_crew(plan: Plan, design: Design) -> dict[str, tuple[str, ...]]:
    """The racks of an assumed floor have no names until it is planned, so loading cannot check these."""
    racks, crews = plan.racks[Racks.rack].tolist(), dict[str, tuple[str, ...]]()
    for crew, patterns in design.keys.crews.items():
        try:
            own = select(patterns, racks, "rack")
        except ValueError as error:
            raise design.refusal(("crews", crew), str(error)) from None
        for other, taken in crews.items():
            if shared := sorted(set(own) & set(taken)):
                raise design.refusal(("crews", crew), f"crew {other} has {some(shared)} too; give each rack to one")
        crews[crew] = own
    return crews


def check_crews(plan: Plan) -> Iterator[Finding]:
    if plan.manifest.settings.crews:
        racks = racks_in_use(plan)
        if len(left_out := racks[crews_of(plan, racks) == ""]):
            message = f"No crew has {some(left_out, 8)}, so the work there is in no packet. Add each to `crews`."
            yield Finding(InstallationCode.RACKS_WITHOUT_CREW, "crews", message, ("crews", *left_out))
