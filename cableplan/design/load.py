"""Reading a design file, and the sheets that it names."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from cableplan.catalog.extending import with_whole_models
from cableplan.catalog.library import extend, model_faults, shipped_catalog
from cableplan.core.errors import InputError, raise_if_any
from cableplan.core.notices import listening
from cableplan.core.python_tree import from_python
from cableplan.core.schema import validate
from cableplan.core.yamlfile import YamlFile, read_yaml
from cableplan.design.floor import resolve_floor
from cableplan.design.naming import host_group
from cableplan.design.overrides import with_overrides, with_settings
from cableplan.design.references import check_base_60_ratios, check_host_total, check_references, list_at, text_at
from cableplan.design.resolved import Design
from cableplan.design.schema.design_keys import DesignKeys, UnitField
from cableplan.design.schema.sheet_keys import beside
from cableplan.design.stated_positions import with_stated_positions


def load_design(path: str | PathLike[str], overrides: Mapping[str, object] | None = None) -> Design:
    """Read and check a design file. Raises InputError with every fault found.

    `overrides` changes keys as `--set` does: {"hosts.gpu.count": 64}. A value of None removes its key.
    """
    if isinstance(path, Mapping):
        raise TypeError("load_design() takes the path of a file; for a dict, use design_from_dict")
    if not isinstance(overrides, Mapping | None):
        raise TypeError('load_design() takes overrides as a dict, such as {"hosts.gpu.count": 64}')
    return resolve(with_overrides(read_yaml(Path(path)), (overrides or {}).items(), "overrides"))


def design_from_dict(mapping: Mapping[str, object], base: str | PathLike[str] = ".") -> Design:
    """Check a design that has the keys of a design file. Raises InputError with every fault found.

    The sheets, catalogs and baseline that it names are relative to the directory `base`.
    """
    if not isinstance(mapping, Mapping):
        raise TypeError("design_from_dict() takes a dict with the keys of a design; for a file, use load_design")
    file = from_python(mapping, str(Path(base) / "<dict>"))
    raise_if_any(check_base_60_ratios(file))
    return resolve(file)


def load_variant(path: Path, settings: Iterable[str]) -> Design:
    """With the command line's KEY=VALUE settings."""
    return resolve(with_settings(read_yaml(path), settings))


def resolve(file: YamlFile) -> Design:
    with listening() as notices:
        return replace(_resolved(file), notices=tuple(notices))


def without_devices(file: YamlFile) -> Design:
    """The keys, catalog and floor alone. No sheet is read but that of the racks."""
    raise_if_any(check_host_total(file))
    catalog = extend(shipped_catalog(), [beside(file.name, name) for name in list_at(file.tree, "parts", "catalogs")])
    whole = with_whole_models(file, catalog.models)
    keys, problems = validate(DesignKeys, whole, {"length_unit": _length_unit(file)} | catalog.context)
    problems += check_references(whole, catalog)
    if problems or not keys:
        raise InputError(problems)
    design = Design(file, keys, catalog.with_models(keys.models), resolve_floor(file, keys.floor, keys.length_unit))
    raise_if_any(model_faults(design.catalog, file, keys.models))
    return design


def _resolved(file: YamlFile) -> Design:
    design = with_stated_positions(without_devices(file))
    keys = design.keys
    design = replace(design, hosts={name: host_group(design, name, group) for name, group in keys.hosts.items()})
    if source := keys.site:
        from cableplan.sheets.site import read_site

        design = replace(
            design, site=read_site(source.path(file.name), source.sheet, keys.length_unit, source.encoding)
        )
    if source := keys.parts.prices:
        from cableplan.sheets.design_prices import read_design_prices

        design = replace(design, price_list=read_design_prices(source.path(file.name), source.sheet, source.encoding))
    if not any(fabric.links for fabric in keys.fabrics.values()):
        return design
    from cableplan.design.sheet_tables import listed_links

    return replace(design, links=listed_links(design))


def _length_unit(file: YamlFile) -> str:
    """Read ahead of the rest, whose bare lengths are in this unit."""
    try:
        return str(TypeAdapter(UnitField).validate_python(text_at(file.tree, "length_unit")))
    except ValidationError:
        return "m"
