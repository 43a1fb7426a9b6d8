"""A design with its shorthand expanded and its references looked up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from cableplan.catalog.issued import as_issued
from cableplan.catalog.library import Catalog, find
from cableplan.catalog.models import Model, find_model
from cableplan.catalog.port_groups import CageSet
from cableplan.core.errors import InputError, refusal
from cableplan.core.findings import Finding
from cableplan.core.prices import PriceList
from cableplan.core.schema import overridden
from cableplan.core.yamlfile import KeyPath, YamlFile
from cableplan.design.batches import HostGroup, StatedPosition
from cableplan.design.floor_plan import Floor
from cableplan.design.schema.design_keys import DesignKeys
from cableplan.design.schema.part_keys import PartKeys
from cableplan.design.schema.sheet_keys import beside


@dataclass(frozen=True, repr=False, eq=False)
class Design:
    """A checked design, ready for `cableplan.plan`. Only `name` is public."""

    file: YamlFile
    keys: DesignKeys
    catalog: Catalog
    floor: Floor
    positions: Mapping[str, StatedPosition] = field(default_factory=dict)  # by device name in lower case
    hosts: Mapping[str, HostGroup] = field(default_factory=dict)
    links: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # SheetLinks, by fabric
    notices: tuple[Finding, ...] = ()  # what the readers of its sheets said
    site: pd.DataFrame | None = None  # SheetSite
    price_list: PriceList = field(default_factory=PriceList)
    loaded_from: Path = field(default_factory=Path.cwd)  # the current directory at that time
    _cage_sets: dict[str, dict[str, CageSet]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.keys.name

    def __repr__(self) -> str:
        return f"<Design {self.name!r} from {self.file.name}>"

    def refusal(self, path: KeyPath, message: str) -> InputError:
        return refusal(self.file.place(*path), message)

    def path(self, written: str) -> Path:
        """A path that the design names. It means the same after the process has changed its directory."""
        path = beside(self.file.name, written)
        return path if self.loaded_from == Path.cwd() else self.loaded_from / path

    def model(self, written: str) -> tuple[str, Model]:
        name = find_model(written, self.catalog.models)
        assert name is not None, written
        return name, self.catalog.models[name]

    def cage_sets(self, model: str) -> dict[str, CageSet]:
        if model not in self._cage_sets:
            self._cage_sets[model] = self.catalog.cage_sets(model)
        return self._cage_sets[model]

    @property
    def has_site_rows(self) -> bool:
        return self.site is not None and not self.site.empty

    def revising(self, issued: Mapping[str, Model]) -> "Design":
        """With what it must keep of its baseline's models, such as port names that the catalog has corrected since."""
        shipped = {name: model for name, model in self.catalog.models.items() if name not in self.keys.models}
        kept = as_issued(shipped, issued)
        return replace(self, catalog=self.catalog.with_models(kept), _cage_sets={}) if kept else self

    def part_rules(self, *overrides: PartKeys) -> PartKeys:
        rules = PartKeys.model_construct(**{key: getattr(self.keys.parts, key) for key in PartKeys.model_fields})
        for override in overrides:
            nested: dict[str, object] = {"spares": overridden(rules.spares, override.spares)}
            if rules.structured and override.structured:
                nested["structured"] = overridden(rules.structured, override.structured)
            rules = overridden(rules, override).model_copy(update=nested)
        vendors = rules.vendors and tuple(known(vendor, self.catalog.vendors) for vendor in rules.vendors)
        return rules.model_copy(update={"vendors": vendors})


def known(written: str, entries: Iterable[str]) -> str:
    """The defined spelling of a reference that loading has already checked."""
    name = find(written, entries)
    assert name is not None, written
    return name
