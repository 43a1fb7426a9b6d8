"""A catalog, the one that is shipped, and looking up what they hold."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from cableplan.catalog.mating import Mating
from cableplan.catalog.models import Model
from cableplan.catalog.parts import Cable, Fitting, Module, Panel, Part, Plug, Trunk
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.catalog.port_groups import CageSet
from cableplan.catalog.stocks import Stock
from cableplan.catalog.unexpanded import IncompleteEntry, StandardEntry
from cableplan.core.errors import Problem, raise_if_any
from cableplan.core.precomputed import precomputed
from cableplan.core.shipped import shipped
from cableplan.core.words import squeezed
from cableplan.core.yamlfile import YamlFile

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
    def plugs(self) -> frozenset[Plug]:
        return frozenset(plug for part in (*self.modules, *self.cables) for plug in part.plugs)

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
                optic=self._built_in_optic(name, cages),
            )
            for group, cages in self.models[name].cage_sets(self.models).items()
        }

    def _built_in_optic(self, name: str, cages: CageSet) -> Module | None:
        if not cages.group.optic:
            return None
        from cableplan.catalog.built_in import built_in_optic

        return built_in_optic(name, self.models[name], cages, self.standards, self.mating)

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
    return precomputed(here / "__pycache__" / "shipped.pickle", [*files, *code], lambda: _shipped_from(files))


def _shipped_from(files: Sequence[Path]) -> Catalog:
    from cableplan.catalog.reading import read_catalogs

    return read_catalogs(Catalog(), files)[0]


def extend(catalog: Catalog, paths: Sequence[Path]) -> Catalog:
    """The catalog with the entries of more files. Raises InputError with the faults of all of them."""
    if not paths:
        return catalog
    from cableplan.catalog.reading import read_catalogs

    catalog, files = read_catalogs(catalog, paths)
    raise_if_any(problem for file, content in files for problem in model_faults(catalog, file, content.models))
    return catalog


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
