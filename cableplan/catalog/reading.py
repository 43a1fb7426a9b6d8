"""Reading catalog files into a catalog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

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
from cableplan.catalog.library import Catalog, find, overlay
from cableplan.catalog.mating import Mating
from cableplan.catalog.models import Model
from cableplan.catalog.parts import Cable, Part
from cableplan.catalog.sections import CatalogFile, MatingSections
from cableplan.core.errors import InputError, Problem, raise_if_any
from cableplan.core.schema import validate
from cableplan.core.yamlfile import YamlFile, read_yaml


def read_catalogs(catalog: Catalog, paths: Sequence[Path]) -> tuple[Catalog, list[tuple[YamlFile, CatalogFile]]]:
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
