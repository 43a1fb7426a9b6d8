"""The state of each planned link's modules and light, joined to that of its wiring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.module_content import DARK_DBM, ModuleCapture
from cableplan.asbuilt.optics.advice import OpticsAdvisor, OpticsFix
from cableplan.asbuilt.optics.light import light_of
from cableplan.asbuilt.optics.parts import part_verdicts
from cableplan.asbuilt.optics.planned import PlannedCages, planned_optics
from cableplan.asbuilt.optics.seen import ABSENT, PRESENT, UNSEEN, seen_cages
from cableplan.asbuilt.planned import Planned, PlannedLinks
from cableplan.core.errors import some
from cableplan.core.tables import Arrays, arrays
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.verification import Verified


@dataclass(frozen=True, eq=False)
class CheckedOptics:
    links: pd.DataFrame  # Verified
    cages: dict[str, int]  # how many hold something in the plan, and how many of those were seen
    warnings: list[str]


def with_optics(
    links: pd.DataFrame,
    planned: Planned,
    captures: Sequence[ModuleCapture],
    names: DeviceNames,
    renamed: Mapping[str, str],
    fabrics: Sequence[str] = (),
) -> CheckedOptics:
    """`links` are the Verified rows of the wiring, of which the planned ones come first. Only `fabrics` are counted."""
    optics = planned_optics(planned)
    seen, count = seen_cages(planned, optics, captures, names, renamed), len(planned.links)
    verified = Arrays({name: values.copy() for name, values in arrays(links).items()})
    own = verified.at(slice(count))  # views, so that what is set here is set there
    light = light_of(planned, optics, seen, own[Verified.status] == "miswired")
    cages = np.stack([optics.cage_of_port[planned.links[side].to_numpy()] for side in (PlannedLinks.a, PlannedLinks.z)])
    is_due, verdict = (optics.cages[PlannedCages.holds] != "").to_numpy(), part_verdicts(optics, seen)
    is_absent, is_wrong = is_due & (seen.state == ABSENT), verdict == "wrong"

    # The light on a link says nothing while a module is missing or wrong.
    faults = [is_absent[cages].any(axis=0), is_wrong[cages].any(axis=0), light.is_dim.any(axis=(0, 2))]
    is_seen = (is_due & (seen.state == PRESENT))[cages].any(axis=0)
    own[Verified.optics][:] = np.select([*faults, is_seen], ["absent", "wrong-part", "dim", "ok"], "unseen")
    own[Verified.a_serial][:], own[Verified.z_serial][:] = seen.serial[cages]
    own[Verified.a_part][:], own[Verified.z_part][:] = seen.part[cages]
    own[Verified.rx_dbm][:] = np.fmin.reduce(light.rx_dbm, axis=(0, 2))
    is_dim = own[Verified.optics] == "dim"
    own[Verified.lane][is_dim] = light.worst()[1][is_dim] + 1

    advisor = OpticsAdvisor(planned, optics, seen, light)
    for wanted, advise in ((is_absent, advisor.absent), (is_wrong, advisor.wrong_part)):
        for link in np.flatnonzero(wanted[cages].any(axis=0)).tolist():
            for fix in dict.fromkeys(advise(cage) for cage in cages[:, link].tolist() if wanted[cage]):
                _add_fix(own, link, fix)
    # A link that is down and has no light at all is not connected, which its wiring's fix already says.
    is_unlit = np.isin(own[Verified.status], ("missing", "miswired")) & ~(light.rx_dbm > DARK_DBM).any(axis=(0, 2))
    is_measured = ~np.isnan(own[Verified.rx_dbm])
    for link, fix in advisor.dim(np.flatnonzero(is_dim & ~is_unlit).tolist(), is_measured).items():
        _add_fix(own, link, fix)

    warnings = list(seen.warnings)
    is_counted = np.ones(len(is_due), bool)
    if fabrics:
        is_counted = np.isin(np.arange(len(is_due)), cages[:, np.isin(own[Verified.fabric], fabrics)])
    if (is_unchecked := is_counted & (verdict == "unchecked")).any():
        parts = dict.fromkeys(optics.cages[PlannedCages.part][is_unchecked])
        warnings.append(
            f"{is_unchecked.sum():,} parts are recorded and not checked, since the plan has a generic part or the "
            f"device gives no number to order by ({some(parts, 2)})"
        )
    states = seen.state[is_due & is_counted]
    counts = {"planned": len(states), "seen": int((states != UNSEEN).sum())}
    return CheckedOptics(Verified.frame(verified), counts, warnings)


def _add_fix(link: Arrays, row: int, fix: OpticsFix) -> None:
    """It explains a link that is down or slow, and so replaces that advice. Any other stays beside it."""
    if link[Verified.fault][row] in ("", "slow", "no-link"):
        link[Verified.fault][row], link[Verified.action][row] = fix.fault, fix.action
        link[Verified.place][row], link[Verified.otherwise][row] = fix.place, fix.otherwise
    else:
        link[Verified.action][row] += f"; and {fix.action}"
