"""Loading catalog files, and looking up what they hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from cableplan.catalog.entries import CatalogFile, IncompleteEntry, StandardEntry
from cableplan.catalog.expand import (
    expand_adapter,
    expand_cable,
    expand_cassette,
    expand_module,
    expand_panel,
    expand_trunk,
)
from cableplan.catalog.forms import GENERIC
from cableplan.catalog.models import Model
from cableplan.catalog.parts import Cable, Fitting, Module, Panel, Part, Trunk
from cableplan.catalog.stocks import Stock
from cableplan.core.errors import Problem, raise_if_any
from cableplan.core.precomputed import precomputed
from cableplan.core.schema import validate
from cableplan.core.shipped import shipped
from cableplan.core.words import squeezed
from cableplan.core.yamlfile import YamlFile, read_yaml

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Catalog:
    standards: Mapping[str, StandardEntry] = field(default_factory=dict)
    models: Mapping[str, Model] = field(default_factory=dict)
    stocks: Mapping[str, Stock] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    incomplete: Mapping[str, tuple[str, IncompleteEntry]] = field(default_factory=dict)  # each with its vendor

    @cached_property
    def modules(self) -> tuple[Module, ...]:
        return self._of(Module)

    @cached_property
    def cables(self) -> tuple[Cable, ...]:
        """All but trunks."""
        return self._of(Cable)

    @cached_property
    def trunks(self) -> tuple[Trunk, ...]:
        return self._of(Trunk)

    @cached_property
    def fittings(self) -> tuple[Fitting, ...]:
        return self._of(Fitting)

    @cached_property
    def panels(self) -> tuple[Panel, ...]:
        return self._of(Panel)

    @cached_property
    def vendors(self) -> list[str]:
        return sorted({part.vendor for part in self.parts})

    def _of(self, kind: type[T]) -> tuple[T, ...]:
        return tuple(part for part in self.parts if isinstance(part, kind) and type(part) is kind)

    def with_models(self, models: Mapping[str, Model]) -> "Catalog":
        return replace(self, models=overlay(self.models, models))


def overlay(base: Mapping[str, T], additions: Mapping[str, T]) -> dict[str, T]:
    """An addition replaces an entry of the same name, so that a later release's catalog cannot break a design."""
    replaced = {squeezed(name) for name in additions}
    return {name: entry for name, entry in base.items() if squeezed(name) not in replaced} | dict(additions)


def find(name: str, names: Iterable[str]) -> str | None:
    """The catalog's spelling of a name, ignoring letter case, spaces and hyphens."""
    listed = list(names)
    return name if name in listed else next((known for known in listed if squeezed(known) == squeezed(name)), None)


@cache
def shipped_catalog() -> Catalog:
    """Reading it takes longer than planning a small design, so it is saved beside the bytecode that read it."""
    files, here = sorted(shipped("catalogs").glob("*.yaml")), Path(__file__).parent
    code = sorted([*here.glob("*.py"), *(here.parent / "core").glob("*.py")])
    return precomputed(here / "__pycache__" / "shipped.pickle", [*files, *code], lambda: extend(Catalog(), files))


def extend(catalog: Catalog, paths: Sequence[Path]) -> Catalog:
    """The catalog with the entries of more files. Raises InputError with the faults of all of them."""
    if not paths:
        return catalog
    files: list[tuple[YamlFile, CatalogFile]] = []
    problems: list[Problem] = []
    for file in map(read_yaml, paths):
        content, faults = validate(CatalogFile, file)
        problems += faults
        if content:
            vendor = content.vendor and (find(content.vendor, catalog.vendors) or content.vendor)
            files.append((file, content.model_copy(update={"vendor": vendor})))
    for _, content in files:
        models = {name: _made_by(content.vendor, model) for name, model in content.models.items()}
        incomplete = {name: (content.vendor or GENERIC, entry) for name, entry in content.incomplete.items()}
        catalog = replace(
            catalog.with_models(models),
            standards=overlay(catalog.standards, content.standards),
            stocks=overlay(catalog.stocks, content.stocks),
            incomplete=overlay(catalog.incomplete, incomplete),
        )
    parts = [part for file, content in files for part in _parts(file, content, catalog.standards, problems)]
    problems += (problem for file, content in files for problem in _slot_faults(file, content, catalog.models))
    raise_if_any(problems)
    merged = {(part.vendor, part.name): part for part in (*catalog.parts, *parts)}
    described = {part.name for part in parts}
    incomplete = {name: entry for name, entry in catalog.incomplete.items() if name not in described}
    return replace(catalog, parts=tuple(merged.values()), incomplete=incomplete)


def _made_by(vendor: str | None, model: Model) -> Model:
    return model.model_copy(update={"vendor": vendor}) if vendor and "vendor" not in model.model_fields_set else model


def _slot_faults(file: YamlFile, content: CatalogFile, models: Mapping[str, Model]) -> Iterator[Problem]:
    """A model with slots can only be checked once its cards are known."""
    for name, model in content.models.items():
        try:
            if model.slots and model.evidence == "user":
                model.check_names(models)
        except ValueError as error:
            yield Problem(file.place("models", name), str(error))


def _parts(
    file: YamlFile, content: CatalogFile, standards: Mapping[str, StandardEntry], problems: list[Problem]
) -> Iterator[Part]:
    vendor = content.vendor or GENERIC
    expansions: dict[tuple[str, str], Iterator[Part]] = {
        **{("modules", name): expand_module(name, entry, vendor, standards) for name, entry in content.modules.items()},
        **{("cables", name): expand_cable(name, entry, vendor) for name, entry in content.cables.items()},
        **{("trunks", name): expand_trunk(name, entry, vendor) for name, entry in content.trunks.items()},
        **{("adapters", name): expand_adapter(name, entry, vendor) for name, entry in content.adapters.items()},
        **{("cassettes", name): expand_cassette(name, entry, vendor) for name, entry in content.cassettes.items()},
        **{("panels", name): expand_panel(name, entry, vendor) for name, entry in content.panels.items()},
    }
    taken: set[str] = set()
    for path, expansion in expansions.items():
        try:
            for part in expansion:
                for number in [sold.part for sold in part.sold] if isinstance(part, Cable) else [part.name]:
                    if number in taken:
                        raise ValueError(f"part number {number} stands for two parts; give each its own")
                    taken.add(number)
                yield part
        except ValueError as error:
            problems.append(Problem(file.place(*path), str(error)))
