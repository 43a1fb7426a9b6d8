"""Whose work each thing is. All of it goes by rack: a crew pulls from its racks, and patches and tests in them."""

from cableplan.core.plan_tables import Devices, Ends, Racks, Routes
from cableplan.core.rows import ColumnLike, each, index_of, take
from cableplan.core.tables import Texts
from cableplan.result.plan import Plan
from cableplan.result.totals.tray_fill import route_of_cables


def crews_of(plan: Plan, racks: ColumnLike) -> Texts:
    """Empty for a rack that has none."""
    crews = {rack: crew for crew, own in plan.manifest.settings.crews.items() for rack in own}
    return each(racks, lambda rack: crews.get(rack, ""))


def racks_in_use(plan: Plan, crew: str = "") -> Texts:
    """Those that hold a device, in floor order: one crew's, or all."""
    racks = plan.racks[Racks.rack]
    in_use: Texts = racks[racks.isin(plan.devices[Devices.rack])].to_numpy()
    return in_use[crews_of(plan, in_use) == crew] if crew else in_use


def pulling_racks(plan: Plan) -> Texts:
    """For each cable, the rack that it is pulled from. Its crew is in the column `crew`."""
    return take(plan.routes[Routes.a_rack], route_of_cables(plan), "")


def patching_racks(plan: Plan) -> Texts:
    """For each end, the rack that it is plugged in at; empty for a spare leg."""
    return take(plan.devices[Devices.rack], index_of(plan.devices[Devices.device], plan.ends[Ends.device]), "")
