"""The plan as far as one phase: what is installed by then, under the end state's ids."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import (
    Cables,
    Cards,
    Devices,
    Ends,
    Extras,
    Fittings,
    Hops,
    Links,
    Modules,
    Reserved,
    Routes,
)
from cableplan.core.rows import take
from cableplan.core.site_pins import SIDES
from cableplan.core.tables import Ints, Table, arrays, texts
from cableplan.planner.cabling.cables import END_WATTS
from cableplan.planner.claims import with_links_of_new_cables
from cableplan.planner.manifest import with_manifest
from cableplan.result.difference.cables import cable_changes
from cableplan.result.difference.matching import same_links, same_rows
from cableplan.result.difference.parts import Turnover
from cableplan.result.difference.same_items import PART, SameItems, same_items
from cableplan.result.difference.stand_ins import stand_ins
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import earlier_spares
from cableplan.result.totals.items import Items, as_earlier, items, spares_held

_WHERE_PLUGGED = (Ends.device, Ends.cage, Ends.receptacle, Ends.adapter, Ends.label, Ends.side, Ends.ports)
_INSTALLED = {
    "devices": (Devices.device, Devices.model, Devices.rack, Devices.u),
    "links": (Links.link, Links.a_device, Links.a_port, Links.z_device, Links.z_port),
    "cables": (Cables.cable, Cables.part, Cables.length_m),
    "ends": (Ends.cable, Ends.end, Ends.device, Ends.cage, Ends.receptacle),
    "modules": (Modules.device, Modules.cage, Modules.part),
}


def is_phase_of(baseline: Plan, whole: Plan) -> bool:
    """Whether the whole plan has just what the baseline has by that phase, under the same ids."""
    part = until_phase(whole, baseline.manifest.phase)
    has_same_ids = all(baseline.manifest.next_ids[kind] == whole.manifest.next_ids[kind] for kind in ("link", "cable"))
    return has_same_ids and all(
        len(getattr(part, table)) == len(getattr(baseline, table))
        and (same_rows(getattr(part, table), getattr(baseline, table), columns) >= 0).all()
        for table, columns in _INSTALLED.items()
    )


def until_phase(plan: Plan, phase: int) -> Plan:
    """The rows of what is installed by then."""

    def installed(table: type[Table], frame: pd.DataFrame) -> pd.DataFrame:
        return table.frame(arrays(frame, frame[Cables.phase].to_numpy() <= phase))

    def those(table: type[Table], frame: pd.DataFrame, column: str, wanted: "pd.Series[str]") -> pd.DataFrame:
        return table.frame(arrays(frame, frame[column].isin(wanted).to_numpy()))

    links, cables = installed(Links, plan.links), installed(Cables, plan.cables)
    devices, hops = installed(Devices, plan.devices), those(Hops, plan.hops, Hops.link, links[Links.link])
    return replace(
        with_manifest(plan, phase=phase),
        devices=devices,
        links=links,
        hops=hops,
        cables=cables,
        ends=_ends_in_use(those(Ends, plan.ends, Ends.cable, cables[Cables.cable]), links, hops),
        modules=installed(Modules, plan.modules),
        fittings=installed(Fittings, plan.fittings),
        cards=installed(Cards, plan.cards),
        routes=those(Routes, plan.routes, Routes.route, cables[Cables.route]),
        extras=those(Extras, plan.extras, Extras.link, links[Links.link]),
        reserved=those(Reserved, plan.reserved, Reserved.device, devices[Devices.device]),
    )


def with_earlier_work(plan: Plan, baseline: Plan | None) -> Plan:
    """What is there before the plan's phase counts as existing, so that it is not bought or labeled twice."""
    phase, link = plan.manifest.phase, arrays(plan.links)
    if not baseline:
        item = items(plan)
        is_there, is_linked = item[Items.phase] < phase, link[Links.phase] < phase
    else:
        same, same_link = same_items(baseline, plan, cable_changes(baseline, plan)), same_links(plan, baseline)
        is_installed = stand_ins(baseline, plan, same).is_installed
        item, turnover = same.new, Turnover(baseline, plan, same, is_installed)
        is_there, is_linked = turnover.is_there | is_installed, same_link >= 0
        if not 0 < baseline.manifest.phase <= phase:  # It has this phase's work too, and says nothing of what is done.
            is_there, is_linked = is_there & (item[Items.phase] < phase), is_linked & (link[Links.phase] < phase)
        elif baseline.manifest.phase == phase:  # What it had still to do is still to do.
            is_there = is_there & (same.before(Items.status) == "existing")
            is_linked = take(baseline.links[Links.status], same_link, "") == "existing"
            plan = _with_earlier_spares(plan, same, same.by_part(same.old, earlier_spares(baseline, same.old)))
        else:
            plan = _with_earlier_spares(plan, same, same.by_part(item, spares_held(plan, item)) - turnover.spares)
    links = Links.frame(link | {Links.status: np.where(is_linked, "existing", link[Links.status])})
    return with_links_of_new_cables(as_earlier(replace(plan, links=links), item, is_there))


def _with_earlier_spares(plan: Plan, same: SameItems, by_part: Ints) -> Plan:
    spares = dict(zip(same.new[Items.record].tolist(), by_part[same.new[PART]].tolist(), strict=True))
    parts = [each.model_copy(update={"earlier_spares": spares.get(n, 0)}) for n, each in enumerate(plan.manifest.parts)]
    return with_manifest(plan, parts=parts)


def _ends_in_use(ends: pd.DataFrame, links: pd.DataFrame, hops: pd.DataFrame) -> pd.DataFrame:
    """A breakout's leg that only a later phase uses is spare for now. A trunk's legs are all plugged in at once."""
    end = arrays(ends, np.arange(len(ends)))  # a copy, to change
    used = {pair for side in (Hops.from_end, Hops.to_end) for pair in zip(hops[Hops.cable], hops[side], strict=True)}
    is_spare = np.array([pair not in used for pair in zip(end[Ends.cable], end[Ends.end], strict=True)], bool)
    is_spare &= end[Ends.receptacle] != "rear"
    for place in _WHERE_PLUGGED:
        end[place][is_spare] = ""
    for watts in END_WATTS:
        end[watts][is_spare] = np.nan

    # The head of a breakout lists only the ports whose links are there by now.
    lit = {pair for device, port in SIDES for pair in zip(links[device], links[port], strict=True)}
    end[Ends.ports] = texts(
        ";".join(port for port in ports.split(";") if (device, port) in lit)
        for device, ports in zip(end[Ends.device], end[Ends.ports], strict=True)
    )
    return Ends.frame(end)
