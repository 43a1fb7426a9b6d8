"""The sections of a catalog file."""

from pydantic import ConfigDict

from cableplan.catalog.entries import (
    AdapterEntry,
    CableEntry,
    CassetteEntry,
    ModuleEntry,
    PanelEntry,
    PortAdapterEntry,
    TrunkEntry,
)
from cableplan.catalog.mating import ConnectorEntry, FormEntry, Word
from cableplan.catalog.models import Model
from cableplan.catalog.stocks import Stock
from cableplan.catalog.unexpanded import IncompleteEntry, StandardEntry
from cableplan.core.fields import Name
from cableplan.core.schema import Schema


class MatingSections(Schema):
    """These are read ahead of the rest of a file, which is written in their terms."""

    model_config = ConfigDict(extra="ignore")

    forms: dict[Word, FormEntry] = {}
    connectors: dict[Word, ConnectorEntry] = {}


class CatalogFile(MatingSections):
    model_config = ConfigDict(extra="forbid")

    vendor: Name | None = None
    """The maker of everything in the file."""
    standards: dict[Name, StandardEntry] = {}
    models: dict[Name, Model] = {}
    modules: dict[Name, ModuleEntry] = {}
    port_adapters: dict[Name, PortAdapterEntry] = {}
    cables: dict[Name, CableEntry] = {}
    trunks: dict[Name, TrunkEntry] = {}
    adapters: dict[Name, AdapterEntry] = {}
    cassettes: dict[Name, CassetteEntry] = {}
    panels: dict[Name, PanelEntry] = {}
    incomplete: dict[Name, IncompleteEntry] = {}
    stocks: dict[Name, Stock] = {}
