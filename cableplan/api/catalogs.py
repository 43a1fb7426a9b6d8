"""Looking things up in the catalogs that ship, and in the user's own files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cableplan.catalog.library import extend, find, shipped_catalog
from cableplan.catalog.listing import Listing, listings
from cableplan.core.errors import Place, refusal, suggest

_COLUMNS = ("category", "vendor", "name", "evidence", "description")


def list_entries(files: Sequence[Path], words: Sequence[str] = ()) -> list[dict[str, str]]:
    """Those that hold all the words. A first word that names a category, such as `module`, keeps only that one."""
    entries, words = _entries(files), [word.casefold() for word in words]
    if words and (of_category := [entry for entry in entries if entry.category == words[0]]):
        entries = of_category

    def holds_words(entry: Listing) -> bool:
        text = " ".join((*_row(entry).values(), *entry.numbers)).casefold()
        return all(word in text for word in words)

    return [_row(entry) for entry in entries if holds_words(entry)]


def entry_details(files: Sequence[Path], wanted: str) -> dict[str, Any]:
    """`wanted` is a name or a part number, with or without its maker's name before it."""
    listed = _entries(files)
    entries = {number: entry for entry in listed for number in entry.numbers} | {entry.name: entry for entry in listed}
    by_maker = {f"{entry.vendor} {name}": entry for entry in listed for name in (*entry.numbers, entry.name)}
    found = find(wanted, by_maker | entries)
    if not found:
        remedy = suggest(wanted, entries, "`cableplan catalog list` shows what there is")
        raise refusal(Place(""), f'no catalog has "{wanted}"; {remedy}')
    entry = (by_maker | entries)[found]
    namesakes = [other.vendor for other in listed if other.name == entry.name and other.vendor != entry.vendor]
    return _row(entry) | entry.details | ({"same_name_by": namesakes} if namesakes else {})


def _entries(files: Sequence[Path]) -> list[Listing]:
    return list(listings(extend(shipped_catalog(), files)))


def _row(entry: Listing) -> dict[str, str]:
    return {column: getattr(entry, column) for column in _COLUMNS}
