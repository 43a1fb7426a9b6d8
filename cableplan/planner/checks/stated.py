"""The findings about what a link list, a span or the site states of cables."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from cableplan.core.codes import PartCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.graphs import components
from cableplan.core.plan_tables import Cables, Devices, Hops, Links, Routes
from cableplan.core.rows import index_of
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import arrays
from cableplan.core.units import format_length
from cableplan.core.words import counted
from cableplan.floor.network import Conduit
from cableplan.media.existing_systems import EXISTING_PANEL, JOINT_DB
from cableplan.media.fiber.reach import loss_db
from cableplan.media.tables import ChosenHops, ExistingRuns
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.result.plan import Plan

_LONGEST_CORD_M = 500


def check_stated(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    yield from _too_short(plan)
    yield from _long_cords(cabling, plan)
    yield from _assumed_spans(cabling, plan)
    yield from _second_cords(cabling, plan)
    yield from _single_panels(cabling, plan)
    yield from _duplicate_tags(plan)
    yield from _existing_panels(plan)


def _existing_panels(plan: Plan) -> Iterator[Finding]:
    if panels := plan.devices.loc[plan.devices[Devices.model] == EXISTING_PANEL.name, Devices.device].tolist():
        message = (
            f"The panels {some(panels)} and the cables between them are taken to be there, and only the cords are "
            f"bought. Confirm that their ports suit those cords, and that fiber crosses over from end to end (type B). "
            f"Each panel counts {JOINT_DB:g} dB."
        )
        yield Finding(PartCode.EXISTING_PANELS, panels[0], message)


def _too_short(plan: Plan) -> Iterator[Finding]:
    cable, unit = arrays(plan.cables), plan.manifest.length_unit
    for row in np.flatnonzero(cable[Cables.routed_m] > cable[Cables.length_m]).tolist():
        name, tag = cable[Cables.cable][row], cable[Cables.tag][row]
        length, routed = (format_length(cable[column][row], unit) for column in (Cables.length_m, Cables.routed_m))
        message = f"{tag or name} is {length} long, and its route needs {routed}. Order a longer one."
        yield Finding(PartCode.TOO_SHORT, name, message)


def _duplicate_tags(plan: Plan) -> Iterator[Finding]:
    """The cables of one link may share a tag, and so may the circuits of a listed trunk."""
    cable = arrays(plan.cables)
    rows = np.flatnonzero((cable[Cables.tag] != "") & (cable[Cables.kind] != "trunk"))
    if not len(rows):
        return
    # In a graph of the tagged cables and the links, each hop joins a cable to its link.
    row = index_of(cable[Cables.cable][rows], plan.hops[Hops.cable])
    link = len(rows) + index_of(plan.links[Links.link], plan.hops[Hops.link])
    group = components(row[row >= 0], link[row >= 0], len(rows) + len(plan.links))[: len(rows)]
    groups_of: dict[str, set[int]] = defaultdict(set)
    for tags, number in zip(cable[Cables.tag][rows], group.tolist(), strict=True):
        for tag in tags.split(";"):
            groups_of[tag].add(number)
    if twice := [tag for tag, groups in groups_of.items() if len(groups) > 1]:
        message = (
            f"The list gives {counted(len(twice), 'tag')} ({some(twice, 20)}) to more than one cable, so a label or a "
            "look-up cannot tell those apart. Give each cable its own."
        )
        yield Finding(PartCode.DUPLICATE_TAG, twice[0], message)


def _long_cords(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    """Nobody buys the way between two buildings as a patch cord."""
    cables, unit = plan.cables, plan.manifest.length_unit
    long = cables[cables[Cables.length_m] > _LONGEST_CORD_M]
    cords = long[long[Cables.kind] == "fiber"]
    if cords.empty:
        return
    trays = plan.routes.set_index(Routes.route)[Routes.trays].reindex(cords[Cables.route]).tolist()
    for tie in (tray for tray in cabling.layout.trays if isinstance(tray, Conduit)):
        if 2 * tie.length > _LONGEST_CORD_M and len(over := cords.loc[[tie.name in on.split(";") for on in trays]]):
            message = (
                f"Tie {tie.name} is crossed by {counted(len(over), 'patch cord')} of up to "
                f"{format_length(over[Cables.length_m].max(), unit)}. If its fiber is there or leased, give the tie "
                "`fiber` and `loss`, as in `fiber: OS2, loss: 1.5`. Only a jumper at each end is then bought."
            )
            yield Finding(PartCode.LONG_CORD, tie.name, message)


def _assumed_spans(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    used = set(cabling.link_lengths.runs.table[ExistingRuns.span])
    for span in dict.fromkeys(tray.span for tray in cabling.layout.trays if isinstance(tray, Conduit)):
        if span and span.is_assumed and span.name in used:
            message = (
                f"Tie {span.name} is {format_length(span.length, plan.manifest.length_unit)} long, too long for a "
                f"patch cord. It is assumed to have {span.fiber} fiber already, with an estimated loss of "
                f"{loss_db([(span.fiber, span.length)]):.2f} dB, so only a jumper at each end is bought. Confirm that "
                "the fiber is there or ordered, and give the tie its `fiber` and its measured `loss`."
            )
            yield Finding(PartCode.ASSUMED_SPAN, span.name, message)


def _second_cords(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    wire, hop = cabling.wire, cabling.hop
    rows = np.unique(hop[ChosenHops.wire][hop[ChosenHops.path] == 2])
    rows = rows[(wire[Wires.tag][rows] != "") | ~np.isnan(wire[Wires.ordered_m][rows])]
    if links := plan.links[Links.link].iloc[rows].tolist():
        names = [tag or link for tag, link in zip(wire[Wires.tag][rows], links, strict=True)]
        message = (
            f"The list gives one cable each for {counted(len(links), 'link')} ({some(names, 2)}) whose modules have "
            "two connectors. Two cords are planned for each, under the one tag. For one cord, state a module or a "
            "connector that carries the whole link, such as MPO-16."
        )
        yield Finding(PartCode.TWO_CORDS, links[0], message, tuple(links))


def _single_panels(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    listed = np.flatnonzero(cabling.wire[Wires.panels] != "").tolist()
    if links := plan.links[Links.link].iloc[[n for n in listed if ";" not in cabling.wire[Wires.panels][n]]].tolist():
        message = (
            f"The list takes {counted(len(links), 'link')} ({some(links, 2)}) through a single panel. Each is planned "
            "as one cable of the whole length, with that panel's loss. Order its two pieces in place of that one."
        )
        yield Finding(PartCode.ONE_PANEL, links[0], message, tuple(links))
