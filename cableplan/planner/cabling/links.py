"""The plan's tables of links and hops."""

import numpy as np
import pandas as pd

from cableplan.catalog.forms import Pathway
from cableplan.core.plan_tables import Hops, Links
from cableplan.core.stage_tables import Cages, Measures, Wires
from cableplan.core.tables import Floats, arrays, texts
from cableplan.media.tables import ChosenEnds, ChosenHops
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.measuring import routed_m
from cableplan.planner.ids import Ids

_AS_WIRED = (
    *(Links.fabric, Links.tier, Links.protocol, Links.speed_gbps, Links.status, Links.phase),
    *(Links.a_port, Links.z_port, Links.a_label, Links.z_label),
)
_FIBER_FIRST: tuple[Pathway, ...] = ("fiber", "copper")
_AS_CHOSEN = (Links.media, Links.loss_limit_db, Links.choice, Links.fec, Links.a_fec, Links.z_fec)


def links_table(cabling: Cabling, ids: Ids) -> pd.DataFrame:
    wire, cage, chosen = cabling.wire, cabling.cage, arrays(cabling.selection.wires)
    modes = texts(str(kind.mode) for kind in cabling.wiring.cage_types)
    a, z = wire[Wires.a_cage], wire[Wires.z_cage]
    loss = _worst_path(cabling, cabling.fiber_db + cabling.hop[ChosenHops.panels_db])
    loss = (loss + cabling.link_lengths.runs.extra_db).round(4)
    return Links.frame(
        {name: wire[name] for name in _AS_WIRED}
        | {name: chosen[name] for name in _AS_CHOSEN}
        | {
            Links.link: ids.links,
            Links.a_device: cage[Cages.device][a],
            Links.a_cage: cage[Cages.cage][a],
            Links.a_mode: modes[cage[Cages.type][a]],
            Links.z_device: cage[Cages.device][z],
            Links.z_cage: cage[Cages.cage][z],
            Links.z_mode: modes[cage[Cages.type][z]],
            Links.length_m: _worst_path(cabling, cabling.hop_m).round(4),
            Links.loss_db: loss,
            Links.loss_margin_db: (chosen[Links.loss_limit_db] - loss).round(4),
            Links.routed_m: _routed(cabling),
        }
    )


def hops_table(cabling: Cabling, ids: Ids) -> pd.DataFrame:
    hop, names = cabling.hop, cabling.end[ChosenEnds.end]
    return Hops.frame(
        {name: hop[name] for name in (Hops.path, Hops.step, Hops.from_positions, Hops.to_positions)}
        | {
            Hops.link: ids.links[hop[ChosenHops.wire]],
            Hops.cable: ids.cables[hop[ChosenHops.cable]],
            Hops.from_end: names[hop[ChosenHops.from_end]],
            Hops.to_end: names[hop[ChosenHops.to_end]],
        }
    )


def _worst_path(cabling: Cabling, by_hop: Floats) -> Floats:
    """For each wire, the highest sum along one of its paths; NaN if it has none."""
    starts = cabling.hop[ChosenHops.step] == 1
    worst = np.full(len(cabling.wiring.wires), np.nan)
    by_path = np.bincount(np.cumsum(starts) - 1, weights=by_hop)
    np.fmax.at(worst, cabling.hop[ChosenHops.wire][starts], by_path)
    return worst


def _routed(cabling: Cabling) -> Floats:
    """A measured length stands as it is. A link without media is measured as fiber, if it can be."""
    routed = cabling.link_lengths.measured_m
    direct = (routed_m(cabling.link_lengths.direct, pathway) for pathway in _FIBER_FIRST)
    for otherwise in (_worst_path(cabling, cabling.measure[Measures.routed_m]).round(3), *direct):
        routed = np.where(np.isnan(routed), otherwise, routed)
    return np.asarray(routed)
