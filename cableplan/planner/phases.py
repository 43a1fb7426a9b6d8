"""The plan as far as one phase: what is installed by then, under the end state's ids."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Devices, Ends, Fittings, Hops, Links, Modules, Reserved, Routes
from cableplan.core.tables import Table, arrays, texts
from cableplan.design.resolved import Design
from cableplan.result.difference.matching import same_rows
from cableplan.result.plan import Plan

_WHERE_PLUGGED = (Ends.device, Ends.cage, Ends.receptacle, Ends.adapter, Ends.label, Ends.side, Ends.ports)
_INSTALLED = {
    "devices": (Devices.device, Devices.model, Devices.rack, Devices.u),
    "links": (Links.link, Links.a_device, Links.a_port, Links.z_device, Links.z_port),
    "cables": (Cables.cable, Cables.part, Cables.length_m, Cables.bundle),
    "ends": (Ends.cable, Ends.end, Ends.device, Ends.cage, Ends.receptacle),
    "modules": (Modules.device, Modules.cage, Modules.part),
}
_WATTS = (Ends.budget_max_w, Ends.budget_typical_w, Ends.estimated_w, Ends.cage_limit_w)


def check_phase(design: Design, phase: int | None) -> None:
    phases = sorted(design.keys.phases)
    if phase is not None and phase not in (phases or [1]):
        remedy = f"choose from {some(map(str, phases), 12)}" if phases else "list the devices of each phase here"
        raise design.refusal(("phases",), f"there is no phase {phase!r}; {remedy}")


def is_phase_of(baseline: Plan, whole: Plan) -> bool:
    """Whether the whole plan has just what the baseline has by that phase, under the same ids."""
    part = until_phase(whole, baseline.manifest.phase)
    return baseline.manifest.next_ids == whole.manifest.next_ids and all(
        len(getattr(part, table)) == len(getattr(baseline, table))
        and (same_rows(getattr(part, table), getattr(baseline, table), columns) >= 0).all()
        for table, columns in _INSTALLED.items()
    )


def until_phase(plan: Plan, phase: int) -> Plan:
    """What earlier phases installed counts as existing, so that it is not bought or labeled twice."""

    def installed(table: type[Table], frame: pd.DataFrame) -> pd.DataFrame:
        row = arrays(frame, frame[Cables.phase].to_numpy() <= phase)
        return table.frame(row | {Cables.status: np.where(row[Cables.phase] < phase, "existing", row[Cables.status])})

    def those(table: type[Table], frame: pd.DataFrame, column: str, wanted: "pd.Series[str]") -> pd.DataFrame:
        return table.frame(arrays(frame, frame[column].isin(wanted).to_numpy()))

    links, cables = installed(Links, plan.links), installed(Cables, plan.cables)
    devices, hops = installed(Devices, plan.devices), those(Hops, plan.hops, Hops.link, links[Links.link])
    return replace(
        plan,
        manifest=plan.manifest.model_copy(update={"phase": phase}),
        devices=devices,
        links=links,
        hops=hops,
        cables=cables,
        ends=_ends_in_use(those(Ends, plan.ends, Ends.cable, cables[Cables.cable]), links, hops),
        modules=installed(Modules, plan.modules),
        fittings=installed(Fittings, plan.fittings),
        routes=those(Routes, plan.routes, Routes.route, cables[Cables.route]),
        reserved=those(Reserved, plan.reserved, Reserved.device, devices[Devices.device]),
    )


def _ends_in_use(ends: pd.DataFrame, links: pd.DataFrame, hops: pd.DataFrame) -> pd.DataFrame:
    """A breakout's leg that only a later phase uses is spare for now. A trunk's legs are all plugged in at once."""
    end = arrays(ends, np.arange(len(ends)))  # a copy, to change
    used = {pair for side in (Hops.from_end, Hops.to_end) for pair in zip(hops[Hops.cable], hops[side], strict=True)}
    is_spare = np.array([pair not in used for pair in zip(end[Ends.cable], end[Ends.end], strict=True)], bool)
    is_spare &= end[Ends.receptacle] != "rear"
    for place in _WHERE_PLUGGED:
        end[place][is_spare] = ""
    for watts in _WATTS:
        end[watts][is_spare] = np.nan

    # The head of a breakout lists only the ports whose links are there by now.
    sides = ((Links.a_device, Links.a_port), (Links.z_device, Links.z_port))
    lit = {pair for device, port in sides for pair in zip(links[device], links[port], strict=True)}
    end[Ends.ports] = texts(
        ";".join(port for port in ports.split(";") if (device, port) in lit)
        for device, ports in zip(end[Ends.device], end[Ends.ports], strict=True)
    )
    return Ends.frame(end)
