"""Loading catalog files, and looking up what they hold."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from cableplan.catalog.built_in import built_in_optic
from cableplan.catalog.entries import IncompleteEntry, StandardEntry
from cableplan.catalog.expand import (
    expand_adapter,
    expand_cable,
    expand_cassette,
    expand_module,
    expand_panel,
    expand_port_adapter,
    expand_trunk,
)
from cableplan.catalog.extending import with_whole_models
from cableplan.catalog.forms import GENERIC
from cableplan.catalog.mating import Mating
from cableplan.catalog.models import Model
from cableplan.catalog.parts import Cable, Fitting, Module, Panel, Part, Trunk
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.catalog.port_groups import CageSet
from cableplan.catalog.sections import CatalogFile, MatingSections
from cableplan.catalog.stocks import Stock
from cableplan.core.errors import InputError, Problem, raise_if_any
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
    mating: Mating = field(default_factory=Mating)

    @property
    def context(self) -> dict[str, object]:
        """For validating a file that is written in its forms and connectors."""
        return {"mating": self.mating}

    @cached_property
    def modules(self) -> tuple[Module, ...]:
        return self._of(Module)

    @cached_property
    def port_adapters(self) -> tuple[PortAdapter, ...]:
        return self._of(PortAdapter)

    @cached_property
    def cables(self) -> tuple[Cable, ...]:
        """All but trunks."""
        return self._of(Cable)

    @cached_property
    def cords(self) -> tuple[Cable, ...]:
        return tuple(cable for cable in self.cables if cable.kind == "fiber")

    @cached_property
    def one_piece_cables(self) -> tuple[Cable, ...]:
        return tuple(cable for cable in self.cables if cable.kind != "fiber")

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
        return tuple(part for part in self.parts if type(part) is kind)

    def with_models(self, models: Mapping[str, Model]) -> "Catalog":
        return replace(self, models=overlay(self.models, models))

    def cage_sets(self, name: str) -> dict[str, CageSet]:
        """A model's port groups, with the plugs that they take and their built-in optics. Faults raise ValueError."""
        return {
            group: replace(
                cages,
                plug_forms=self.mating.plug_forms(cages.group.form) if cages.group.form else frozenset({""}),
                optic=built_in_optic(name, self.models[name], cages, self.standards, self.mating),
            )
            for group, cages in self.models[name].cage_sets(self.models).items()
        }

    def with_companions(self, names: Iterable[str]) -> dict[str, Model]:
        """These models, then their cards, then the racks that they are sold in."""
        models = {name: self.models[name] for name in names}
        cards = [cages.card for model in models.values() for cages in model.cage_sets(self.models).values()]
        racks = [model.system.sold_as for model in models.values() if model.system]
        return models | {name: self.models[name] for name in (*cards, *racks) if name}


def overlay(base: Mapping[str, T], additions: Mapping[str, T]) -> dict[str, T]:
    """An addition replaces an entry of the same name, so that a later release's catalog cannot break a design."""
    replaced = {squeezed(name) for name in additions}
    return {name: entry for name, entry in base.items() if squeezed(name) not in replaced} | dict(additions)


def find(name: str, names: Iterable[str]) -> str | None:
    """The catalog's spelling of a name, ignoring letter case, spaces and hyphens."""
    listed, wanted = list(names), squeezed(name)
    return name if name in listed else next((known for known in listed if squeezed(known) == wanted), None)


@cache
def shipped_catalog() -> Catalog:
    """Reading it takes longer than planning a small design, so it is saved beside the bytecode that read it."""
    files, here = sorted(shipped("catalogs").glob("*.yaml")), Path(__file__).parent
    code = sorted([*here.glob("*.py"), *(here.parent / "core").glob("*.py")])
    return precomputed(here / "__pycache__" / "shipped.pickle", [*files, *code], lambda: _read(Catalog(), files)[0])


def extend(catalog: Catalog, paths: Sequence[Path]) -> Catalog:
    """The catalog with the entries of more files. Raises InputError with the faults of all of them."""
    if not paths:
        return catalog
    catalog, files = _read(catalog, paths)
    raise_if_any(problem for file, content in files for problem in model_faults(catalog, file, content.models))
    return catalog


def _read(catalog: Catalog, paths: Sequence[Path]) -> tuple[Catalog, list[tuple[YamlFile, CatalogFile]]]:
    """Without `model_faults`, which takes long for all the shipped models. The tests check those."""
    written = list(map(read_yaml, paths))
    catalog = replace(catalog, mating=_with_mating(catalog.mating, written))
    files: list[tuple[YamlFile, CatalogFile]] = []
    problems: list[Problem] = []
    for file in written:
        content, faults = validate(CatalogFile, with_whole_models(file, catalog.models), catalog.context)
        problems += faults
        if content:
            vendor = content.vendor and (find(content.vendor, catalog.vendors) or content.vendor)
            files.append((file, content.model_copy(update={"vendor": vendor})))
            catalog = _with_entries(catalog, files[-1][1])
    parts = [part for file, content in files for part in _parts(file, content, catalog, problems)]
    raise_if_any(problems)
    merged = {(part.vendor, part.name): part for part in (*catalog.parts, *parts)}
    described = {part.name for part in parts}
    incomplete = {name: entry for name, entry in catalog.incomplete.items() if name not in described}
    return replace(catalog, parts=tuple(merged.values()), incomplete=incomplete), files


def model_faults(catalog: Catalog, file: YamlFile, names: Collection[str]) -> Iterator[Problem]:
    """What can only be checked once the cards, racks and optical classes that a file's models name are known."""
    cards = {squeezed(name) for name in names}
    holders = (name for name, m in catalog.models.items() if any(squeezed(s.card) in cards for s in m.slots.values()))
    for name in dict.fromkeys((*names, *holders)):
        try:
            if model := catalog.models.get(name):  # a later file may have replaced it under another spelling
                model.check_names(catalog.models)
                model.check_rack(catalog.models)
                catalog.cage_sets(name)
        except ValueError as error:
            yield Problem(file.place("models", name), str(error))


def _with_mating(mating: Mating, files: Sequence[YamlFile]) -> Mating:
    declared: list[tuple[YamlFile, str, str]] = []
    for file in files:
        content, problems = validate(MatingSections, file)
        if not content:
            raise InputError(problems)
        # A name that is declared again keeps its spelling, which the parts that are already read have.
        forms = {find(name, mating.forms) or name: entry for name, entry in content.forms.items()}
        connectors = {find(name, mating.connectors) or name: entry for name, entry in content.connectors.items()}
        mating = Mating({**mating.forms, **forms}, {**mating.connectors, **connectors})
        declared += [(file, "forms", name) for name in forms] + [(file, "connectors", name) for name in connectors]
    raise_if_any(
        Problem(file.place(section, name), fault)
        for file, section, name in declared
        for fault in mating.faults(section, name)
    )
    return mating


def _with_entries(catalog: Catalog, content: CatalogFile) -> Catalog:
    """All but the parts, which may use the standards of a later file."""
    models = {name: _made_by(content.vendor, model) for name, model in content.models.items()}
    incomplete = {name: (content.vendor or GENERIC, entry) for name, entry in content.incomplete.items()}
    return replace(
        catalog.with_models(models),
        standards=overlay(catalog.standards, content.standards),
        stocks=overlay(catalog.stocks, content.stocks),
        incomplete=overlay(catalog.incomplete, incomplete),
    )


def _made_by(vendor: str | None, model: Model) -> Model:
    return model.model_copy(update={"vendor": vendor}) if vendor and "vendor" not in model.model_fields_set else model


def _parts(file: YamlFile, content: CatalogFile, catalog: Catalog, problems: list[Problem]) -> Iterator[Part]:
    vendor, standards = content.vendor or GENERIC, catalog.standards
    expansions: dict[tuple[str, str], Iterator[Part]] = {
        **{("modules", name): expand_module(name, entry, vendor, standards) for name, entry in content.modules.items()},
        **{
            ("port_adapters", name): expand_port_adapter(name, entry, vendor, catalog.mating)
            for name, entry in content.port_adapters.items()
        },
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
