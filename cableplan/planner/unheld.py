"""Issued links that are not held to what their link sheet says of their cables.

Release 0.1 read no cable type, interface type, module, panels, ordered length or route length, so its plans may
disagree with those cells. Where they would change an issued link's parts they are set aside, as an extra of that link.
The next revision finds them there, and sets them aside again for as long as they read the same.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import ANY_TERMS, UNHELD, BaselineLinks, BaselinePins
from cableplan.core.codes import RevisionCode
from cableplan.core.errors import Problem, some
from cableplan.core.findings import Finding
from cableplan.core.rows import each, take
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, Texts, arrays, texts
from cableplan.core.words import counted
from cableplan.design.resolved import Design
from cableplan.media.expand_choices import Selection
from cableplan.media.tables import ChosenCables, ChosenHops, ChosenModules
from cableplan.planner.extras import listed_wires
from cableplan.sheets import extras
from cableplan.sheets.link_headings import is_later_length
from cableplan.sheets.link_table import SheetLinks
from cableplan.sheets.rows import place_of
from cableplan.topology.link_blocks import Wiring

_WORDED = {
    SheetLinks.media: "cable type",
    SheetLinks.a_interface: "A interface",
    SheetLinks.z_interface: "Z interface",
    SheetLinks.a_module: "A module",
    SheetLinks.z_module: "Z module",
    SheetLinks.panels: "panels",
}
_MOST_NAMED = 8


def excused_rows(design: Design, wiring: Wiring, pins: BaselinePins) -> dict[str, Bools]:
    """By fabric, the rows of its sheet with such cells, whose links were issued without regard to them."""
    excused = {}
    for fabric, sheet in design.links.items():
        link = wiring.wires[Wires.baseline_link].to_numpy()[listed_wires(wiring.wires, fabric)]
        terms, issued = _terms(arrays(sheet)), take(pins.links[BaselineLinks.unheld], link, "")
        excused[fabric] = (terms != "") & ((issued == ANY_TERMS) | (issued == terms))
    return excused


def _has_later_length(sheet: Arrays) -> Bools:
    return np.asarray(each(sheet[SheetLinks.length_heading], is_later_length, bool))


def _terms(sheet: Arrays) -> Texts:
    """For each row, what it says in the cells that release 0.1 did not read."""
    lengths = {
        "ordered length": sheet[SheetLinks.ordered_length_m],
        "route length": np.where(_has_later_length(sheet), sheet[SheetLinks.length_m], np.nan),
    }
    cells = {name: sheet[column] for column, name in _WORDED.items()}
    cells |= {name: texts("" if np.isnan(m) else f"{m:g} m" for m in meters) for name, meters in lengths.items()}
    rows = zip(*cells.values(), strict=True)
    return texts("; ".join(f"{name} {cell}" for name, cell in zip(cells, row, strict=True) if cell) for row in rows)


def parts_of_rows(wiring: Wiring, selection: Selection, fabric: str) -> Texts:
    """For each row of the fabric's sheet, its link's modules and cables, as text to compare."""
    wire = arrays(wiring.wires)
    in_cage = np.full(len(wiring.cages), "", object)
    modules = texts(f"{module.name};" for module in selection.module_items)
    in_cage[selection.modules[ChosenModules.cage]] = modules[selection.modules[ChosenModules.item]]
    found, hop = in_cage[wire[Wires.a_cage]] + in_cage[wire[Wires.z_cage]], arrays(selection.hops)
    cables = texts(f"{sold.part} {sold.length_m};" for _, sold in selection.cable_items)
    item = take(selection.cables[ChosenCables.item], hop[ChosenHops.cable], -1)
    np.add.at(found, hop[ChosenHops.wire], take(cables, item, "trunk;"))
    return np.asarray(found[listed_wires(wiring.wires, fabric)])


def set_aside(design: Design, rows: Mapping[str, Bools]) -> Design:
    """With those cells of these rows moved to their extras, and a notice that says so."""

    def without_terms(sheet: Arrays, which: Bools) -> pd.DataFrame:
        kept = extras.pack([(UNHELD, np.where(which, _terms(sheet), ""))], len(which))
        emptied = {column: np.where(which, "", sheet[column]) for column in _WORDED} | {
            SheetLinks.ordered_length_m: np.where(which, np.nan, sheet[SheetLinks.ordered_length_m]),
            SheetLinks.ordered_parts_m: np.where(which, "", sheet[SheetLinks.ordered_parts_m]),
            SheetLinks.length_m: np.where(which & _has_later_length(sheet), np.nan, sheet[SheetLinks.length_m]),
            SheetLinks.extras: sheet[SheetLinks.extras] + kept,
        }
        return SheetLinks.frame(sheet | emptied)

    links = {fabric: without_terms(arrays(sheet), rows[fabric]) for fabric, sheet in design.links.items()}
    return replace(design, links=links, notices=(*design.notices, *_findings(design, rows)))


def _findings(design: Design, rows: Mapping[str, Bools]) -> Iterator[Finding]:
    for fabric, sheet in design.links.items():
        if len(unheld := sheet[rows[fabric]]):
            said = zip(unheld[SheetLinks.row], _terms(arrays(unheld)), strict=True)
            message = (
                f"disagrees with the parts of {counted(len(unheld), 'issued link')}, in "
                f"{some((f'row {row} ({terms})' for row, terms in said), _MOST_NAMED)}. Release 0.1 issued them "
                f'without reading those cells, so they are not held to them; the handoff has each under "{UNHELD}". '
                "Correct the rows. One that is changed from now on is followed, as all are in a plan with no baseline"
            )
            yield Finding(RevisionCode.SHEET_NOT_FOLLOWED, fabric, f"{Problem(place_of(unheld, 0), message)}.")
