"""Starting a project from somebody's link list."""

from collections.abc import Sequence

from cableplan.core.units import LengthUnit
from cableplan.importing.convert import Imported, import_links
from cableplan.importing.reading import ListOptions
from cableplan.sheets.link_headings import parse_mapping

__all__ = ["Imported", "import_links", "list_options"]


def list_options(
    sheet: str | None, unit: LengthUnit, mapping: Sequence[str], gbps: int | None, encoding: str | None
) -> ListOptions:
    """For `import` and `review`. Each of `mapping` is FIELD=COLUMN."""
    return ListOptions(sheet, unit, parse_mapping(mapping), gbps, encoding)
