"""From the list to a verdict on each of its rows."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.catalog.library import shipped_catalog
from cableplan.core.notices import listening
from cableplan.core.rows import each, group_ids, index_of, take
from cableplan.core.tables import Values, arrays
from cableplan.core.yamlfile import read_yaml
from cableplan.design.load import without_devices
from cableplan.design.resolved import Design
from cableplan.importing.draft import make_draft
from cableplan.importing.reading import ListOptions, read_list, reading_notes, sort_notices
from cableplan.importing.review.links import judge_links
from cableplan.importing.review.result import BAD_PORT, UNCHECKED, VERDICTS, Implied, Review, Reviewed, Verdicts
from cableplan.sheets import link_table
from cableplan.sheets.link_table import LinkList, ListRows, SheetLinks

_SITE_KEYS = ("length_unit", "floor", "lengths", "models", "parts")
_LISTED_ALREADY = ("structured", "prices")  # of `parts`: the list says which links go through panels
_VERDICT_OF = {link_table.BAD_PORT: BAD_PORT, link_table.BAD_CELL: UNCHECKED, link_table.LEFT_OUT: UNCHECKED}


def review_list(path: Path, options: ListOptions, floor: Path | None) -> tuple[Review, LinkList]:
    with listening() as notices:
        site = _site(floor) if floor else None
        listed = read_list(path, options, site.catalog if site else shipped_catalog(), all_ordered=True)
    warnings, notes = sort_notices(notices)
    verdicts, modules = Verdicts.of_rows([]), Implied.of_rows([])
    if not listed.links.empty:
        with listening():  # The floor is read again, and has had its say.
            draft = make_draft(path, listed.links, options, site)
        verdicts, modules, of_list = judge_links(draft, bool(site and not site.floor.is_assumed), options.unit)
        warnings += of_list
        notes = [*draft.inventory.notes, *draft.signals.notes, *reading_notes(listed, options), *notes]
    if not site or site.floor.is_assumed:
        notes.insert(
            0, "No cable was checked against its route. For that, name a design that has a floor with --floor."
        )
    watts = round(float(verdicts[Verdicts.max_w].sum()), 1)
    return Review(_by_row(listed, verdicts), modules, watts, warnings, notes), listed


def _site(path: Path) -> Design:
    """A design of which only the floor, allowances, models and parts are read."""
    file = read_yaml(path)
    tree = {key: value for key, value in file.tree.items() if key in _SITE_KEYS}
    if isinstance(parts := tree.get("parts"), dict):
        tree["parts"] = {key: value for key, value in parts.items() if key not in _LISTED_ALREADY}
    # A design must have a fabric. This one's sheet is never opened, and the list's fabrics take its place.
    tree["fabrics"] = {"list": {"topology": "listed", "protocol": "ethernet", "speed": "1G", "links": "list"}}
    return without_devices(replace(file, tree=tree | {"format": "1", "name": "review"}))


def _by_row(listed: LinkList, verdicts: pd.DataFrame) -> pd.DataFrame:
    """Reviewed. A row with several links, as a range of ports or a trunk has, gets the worst of their verdicts."""
    row = arrays(listed.rows)
    link = row[ListRows.link]
    found = {name: take(verdicts[name], link, column.default) for name, column in Verdicts.columns.items()}
    verdict = np.where(link >= 0, found[Verdicts.verdict], each(row[ListRows.trouble], _VERDICT_OF.get))
    why = np.where(link >= 0, found[Verdicts.why], row[ListRows.why])
    is_second = row[ListRows.why].astype(bool) & (link >= 0)
    verdict, why = np.where(is_second, BAD_PORT, verdict), np.where(is_second, row[ListRows.why], why)
    # Only the row that a link is known by shows its modules, so that a sum of the column counts each once.
    is_own = (take(listed.links[SheetLinks.row], link, -1) == row[ListRows.row]) & (
        take(listed.links[SheetLinks.sheet], link, "") == row[ListRows.sheet]
    )
    sheet = index_of(list(dict.fromkeys(rows.grid.sheet for rows in listed.tables)), row[ListRows.sheet])
    # In the order of the list, and within a row the worst verdict first.
    order = np.lexsort((each(verdict, VERDICTS.index, np.int64), row[ListRows.row], sheet))
    same, first = group_ids(sheet[order], row[ListRows.row][order])
    watts = pd.Series(np.where(is_own, found[Verdicts.max_w], np.nan)[order]).groupby(same).sum(min_count=1)
    columns: dict[str, Values] = {
        Reviewed.sheet: row[ListRows.sheet],
        Reviewed.row: row[ListRows.row],
        Reviewed.tag: row[ListRows.cable],
        Reviewed.verdict: verdict,
        Reviewed.why: why,
        **{name: np.where(is_own, found[name], "") for name in (Reviewed.a_module, Reviewed.z_module)},
    }
    return Reviewed.frame({name: cells[order[first]] for name, cells in columns.items()} | {Reviewed.max_w: watts})
