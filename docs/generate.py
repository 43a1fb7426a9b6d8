"""`python docs/generate.py DIR` writes the reference pages and the JSON Schema from the code's own declarations."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from inspect import cleandoc
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import pandas as pd
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema

from cableplan.core import fields
from cableplan.core.findings import SEVERITIES, Code
from cableplan.core.plan_tables import PLAN_TABLES
from cableplan.core.schema import Schema
from cableplan.core.tables import Column

_NOTICE = "<!-- Written by `make docs`. Edit the declarations in cableplan/ instead. -->"
_SHARED = {
    "SheetKeys": "A sheet",
    "TierKeys": "A tier",
    "PartKeys": "The parts of a fabric or tier",
    "SpareKeys": "parts.spares",
    "StructuredKeys": "parts.structured",
}
_VALUES = {
    "length": fields.Coordinate,
    "percentage": fields.Percent,
    "speed": fields.Speed,
    "ratio": fields.Ratio,
    "whole number": fields.Whole,
    "number": fields.Amount,
    "watts": fields.Watts,
    "kilowatts": fields.Kilowatts,
    "true or false": fields.Flag,
    "names": fields.Names,
    "numbers": fields.Numbers,
}


def design_keys() -> type[BaseModel]:
    """A class reads its docstrings as it is defined, so this must come before any other import of the keys."""
    Schema.model_config["use_attribute_docstrings"] = True
    keys: type[BaseModel] = import_module("cableplan.design.schema.design_keys").DesignKeys
    return keys


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.replace("|", "\\|").split()) for cell in line) + " |" for line in lines
    )


def _within(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _within(inner)


def _section(field: FieldInfo) -> type[BaseModel] | None:
    return next(
        (part for part in _within(field.annotation) if isinstance(part, type) and issubclass(part, Schema)), None
    )


def _kind(field: FieldInfo) -> str:
    """Empty for text, and for a value whose own description says how it is written."""
    held = next((get_args(part)[1] for part in _within(field.annotation) if get_origin(part) is dict), field.annotation)
    parts = [*field.metadata, *_within(held)]
    if choices := next((get_args(part) for part in parts if get_origin(part) is Literal), None):
        return ", ".join(f"`{choice}`" for choice in choices)
    return next((name for name, kind in _VALUES.items() if any(part is get_args(kind)[1] for part in parts)), "")


def _default(field: FieldInfo) -> str:
    value = field.default
    if field.is_required():
        return "required"
    if field.default_factory or value in (None, {}, (), ""):
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return {"length": f"{value:g} m", "percentage": f"{value:.0%}"}.get(_kind(field), f"{value:g}")
    return json.dumps(value).replace('"', "")


def design_page(top: type[BaseModel]) -> Iterator[str]:
    yield "# Design keys\n\n[The design file](../design-file.md) says how each kind of value is written."
    paths = {top: "Top level"}
    waiting = [top]
    while waiting:
        keys, rows, found = waiting.pop(0), [], []
        for name, field in keys.model_fields.items():
            value, is_by_name = _kind(field), any(get_origin(part) is dict for part in _within(field.annotation))
            if section := _section(field):
                path = f"{paths[keys]}.{name}".removeprefix("Top level.") + ".NAME" * is_by_name
                found += [section] * (section not in paths)
                heading = paths.setdefault(section, _SHARED.get(section.__name__, path))
                value = f"[keys](#{heading.lower().replace('.', '').replace(' ', '-')})"
            rows.append((f"`{field.alias or name}`", value, _default(field), field.description or ""))
        waiting = found + waiting
        about = cleandoc(keys.__doc__) + "\n\n" if keys.__doc__ else ""
        yield f"## {paths[keys]}\n\n{about}{table(('Key', 'Value', 'Default', 'Says'), rows)}"


def tables_page() -> Iterator[str]:
    yield (
        "# Tables\n\nTables are UTF-8 CSV with lengths in meters, lists joined by `;`, and an empty cell for unknown. "
        "Later releases may add columns. Read a plan's with `cableplan.load_plan`: a plain `read_csv` loses a rack "
        "called `NA` and turns port `007` into a number.\n\n`plan.json` holds the format and tool versions, the "
        "revision and its parent, the settings, the models and parts used, the next free ids, each table's columns, "
        "and a hash of each file."
    )
    declared = {f"tables/{name}.csv": columns for name, columns in PLAN_TABLES.items()} | {
        "changes.csv of diff": import_module("cableplan.result.difference.cables").Changes,
        "orders.csv of diff": import_module("cableplan.result.difference.parts").Orders,
        "The table of verify": import_module("cableplan.result.verification").Verified,
    }
    for name, declaration in declared.items():
        columns, about = declaration.columns, cleandoc(declaration.__doc__ or "")
        if not declaration.first_columns():
            about += f" In plans from before release {min(column.release for column in columns.values())} it is empty."
        rows = ((f"`{key}`", column.type, column.meaning + _since(column)) for key, column in columns.items())
        yield f"## {name}\n\n{about}\n\n{table(('Column', 'Type', 'Holds'), rows)}"


def _since(column: Column[Any]) -> str:
    if not column.release or column.older is None:
        return ""
    older = "unknown" if column.older == "" or pd.isna(column.older) else f"`{column.older}`"
    return f" In plans from before release {column.release} it is {older}."


def findings_page() -> Iterator[str]:
    yield (
        "# Finding codes\n\nA finding has a code, a subject and a message with the remedy. The codes are stable. "
        "An error gives exit status 1 and stamps the outputs DRAFT."
    )
    import_module("cableplan.core.codes")
    codes = sorted((code for stage in Code.__subclasses__() for code in stage), key=lambda code: code.text)
    for severity in SEVERITIES:
        rows = ((f"`{code.text}`", code.meaning) for code in codes if code.severity == severity)
        yield f"## {severity.capitalize()}s\n\n{table(('Code', 'Means'), rows)}"


class _AsTyped(GenerateJsonSchema):
    """An editor reads 010 as a number and `yes` as true, where cableplan reads text. And it knows no shorthand."""

    def str_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": ["string", "number", "boolean"]}

    def model_schema(self, schema: Any) -> Any:
        whole = super().model_schema(schema)
        # A model that extends another states only what differs.
        partial = {"type": "object", "required": ["extends"]}
        return {"anyOf": [whole, partial]} if "extends" in whole.get("properties", ()) else whole

    def literal_schema(self, schema: Any) -> dict[str, Any]:
        return {"anyOf": [super().literal_schema(schema), {"type": "string"}]}

    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        inner = super().function_before_schema(schema)
        name = schema["function"]["function"].__qualname__
        if name == "_as_ports":
            return {"anyOf": [inner, self.str_schema(schema), {"type": "array"}]}
        is_shorthand = name.startswith(("shorthand", "_as_list", "_or_none"))
        return {"anyOf": [inner, self.str_schema(schema)]} if is_shorthand else inner

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def main(folder: Path) -> None:
    keys = design_keys()
    pages = {
        "design": design_page(keys),
        "tables": tables_page(),
        "findings": findings_page(),
    }
    (folder / "reference").mkdir(exist_ok=True)
    for name, parts in pages.items():
        (folder / "reference" / f"{name}.md").write_text("\n\n".join([_NOTICE, *parts]) + "\n", encoding="utf-8")
    schema = {"$schema": _AsTyped.schema_dialect} | keys.model_json_schema(schema_generator=_AsTyped)
    (folder / "reference" / "design.schema.json").write_text(json.dumps(schema, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
