"""The stages up to the choice of media. They run again where that choice shows that an earlier one should differ."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cableplan.core.baseline_pins import BaselineLinks, BaselinePins
from cableplan.core.errors import InputError
from cableplan.core.tables import Texts
from cableplan.design.resolved import Design
from cableplan.floor.layout import panel_units
from cableplan.media.expand_choices import Selection
from cableplan.media.selection import choose_media
from cableplan.media.tables import ChosenHops, PanelLengths
from cableplan.planner.arrange import arrange
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.planner.cabling.pinning import with_pins
from cableplan.planner.pairing import badly_paired, media_rank
from cableplan.planner.progress import announce
from cableplan.topology.cluster import Cluster


class Chosen(NamedTuple):
    """What the stages up to the choice of media decide."""

    cluster: Cluster
    link_lengths: LinkLengths
    selection: Selection


def choose(design: Design, pins: BaselinePins) -> Chosen:
    chosen = _choose_with_panel_units(design, pins)
    if design.links and (pins.links[BaselineLinks.unheld] != "").any():
        return _choose_as_issued(design, pins, chosen)
    return chosen


def _choose_as_issued(design: Design, pins: BaselinePins, by_sheets: Chosen) -> Chosen:
    """Sets aside the cells of the link sheets that release 0.1 did not read, where they would change issued parts."""
    from cableplan.planner.unheld import excused_rows, parts_of_rows, set_aside  # which needs the slow `sheets`

    def parts(chosen: Chosen, fabric: str) -> Texts:
        return parts_of_rows(chosen.link_lengths.wiring, chosen.selection, fabric)

    excused = excused_rows(design, by_sheets.link_lengths.wiring, pins)
    if not any(rows.any() for rows in excused.values()):
        return by_sheets
    free = _choose_with_panel_units(set_aside(design, excused), pins)
    differing = {fabric: rows & (parts(by_sheets, fabric) != parts(free, fabric)) for fabric, rows in excused.items()}
    if not any(rows.any() for rows in differing.values()):
        return by_sheets
    return _choose_with_panel_units(set_aside(design, differing), pins)


def _choose_with_panel_units(design: Design, pins: BaselinePins) -> Chosen:
    """Only the racks that get panels keep units for them, and which those are follows from the places and the media.

    At first every rack keeps some. If that took no room from a device, it is left so.
    """
    if not panel_units(design).anywhere:
        return _choose_best_pairing(design, pins)
    try:
        chosen = _choose_best_pairing(_with_panel_racks(design, None), pins)
        racks = _panel_racks(chosen)
        if not _loses_room(chosen, racks):
            return chosen
    except InputError:  # Those units may be just what the devices lack. If not, the next attempt says so.
        racks = frozenset()
    while True:
        chosen = _choose_best_pairing(_with_panel_racks(design, racks), pins)
        if (found := _panel_racks(chosen)) <= racks:
            return chosen
        racks |= found


def _choose_best_pairing(design: Design, pins: BaselinePins) -> Chosen:
    """Hosts take their leaves' ports in order, unless taking them rack by rack gets them better parts."""
    in_order = _choose_once(design, pins, {})
    if hosts := badly_paired(in_order.link_lengths.wiring, in_order.selection):
        with suppress(InputError):
            by_rack = _choose_once(design, pins, hosts)
            return min(in_order, by_rack, key=lambda chosen: media_rank(chosen.link_lengths.wiring, chosen.selection))
    return in_order


def _choose_once(design: Design, pins: BaselinePins, by_rack: dict[str, set[str]]) -> Chosen:
    cluster, layout, wiring = arrange(design, pins, by_rack=by_rack)
    announce("Measuring")
    link_lengths = LinkLengths(design, layout, with_pins(wiring, pins.after(wiring.moves)), pins)
    demand = link_lengths.demand
    announce("Choosing media")
    return Chosen(cluster, link_lengths, choose_media(demand, design.catalog))


def _with_panel_racks(design: Design, racks: frozenset[str] | None) -> Design:
    return replace(design, floor=design.floor._replace(panel_racks=racks))


def _panel_racks(chosen: Chosen) -> frozenset[str]:
    hops, link_lengths = chosen.selection.hops, chosen.link_lengths
    wires = hops[ChosenHops.wire][hops[ChosenHops.step] > 1].to_numpy()
    ends = link_lengths.demand.panel_lengths[[PanelLengths.a_rack, PanelLengths.z_rack]].to_numpy()[wires]
    return frozenset(link_lengths.layout.racks[rack].name for rack in np.unique(ends).tolist())


def _loses_room(chosen: Chosen, panel_racks: frozenset[str]) -> bool:
    """Whether another rack has switches, which fill from the top, or may have turned a device away."""
    tallest = max(batch.model.height_u for batch in chosen.cluster.batches)
    others = (space for name, space in chosen.link_lengths.layout.spaces.items() if name not in panel_racks)
    return any(space.switches or not space.has_room_for(tallest) for space in others)
