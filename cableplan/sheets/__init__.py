"""The spreadsheets that people already have, read as tables: .xlsx, .xls, .ods or CSV.

Every reader raises InputError with the cell at fault, and `place_of` gives the cell of a row that it has read.
"""

from cableplan.sheets.devices import SheetDevices, read_devices
from cableplan.sheets.links import SheetLinks, read_links
from cableplan.sheets.prices import SheetPrices, read_prices
from cableplan.sheets.rows import place_of

__all__ = ["SheetDevices", "SheetLinks", "SheetPrices", "place_of", "read_devices", "read_links", "read_prices"]
