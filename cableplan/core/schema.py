"""Validating a YAML file against a schema, with every fault reported at its line."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from cableplan.core.errors import Problem, suggest
from cableplan.core.yamlfile import KeyPath, YamlFile


class Schema(BaseModel):
    """The text under each field is its entry in the reference. Only docs/generate.py reads it, as that is slow."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Stored(BaseModel):
    """Part of plan.json. Keys that a later release adds are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True)


S = TypeVar("S", bound=Schema)

_WORDING = {
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "needs at least {min_length} in its list",
    "too_long": "takes at most {max_length} in its list",
    "value_error": "{error}",
    "tuple_type": "must be a list, such as [a, b]",
    **dict.fromkeys(("dict_type", "model_type"), "must hold keys and values, such as {{key: value}}"),
}


def section(schema: type[BaseModel]) -> Any:
    """The default of a section that may be left out. It is not validated, since a validator is slow to build."""
    return Field(default_factory=schema.model_construct)


def overridden(defaults: S, override: Schema) -> S:
    """The defaults, with those of their keys that the override states."""
    stated = override.model_fields_set & type(defaults).model_fields.keys()
    return defaults.model_copy(update={key: getattr(override, key) for key in stated})


def validate(
    schema: type[S], file: YamlFile, context: Mapping[str, Any] | None = None
) -> tuple[S | None, list[Problem]]:
    """The file's content if it fits the schema, and the file's faults."""
    try:
        return schema.model_validate(file.tree, context=context), list(file.problems)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    remedies = {e["loc"]: _key_remedy(schema, e["loc"]) for e in errors if e["type"] == "extra_forbidden"}
    problems = list(file.problems)
    for error in errors:
        path = tuple(step for step in error["loc"] if step != "[key]")
        if error["type"] == "extra_forbidden":
            problems.append(Problem(file.place(*path), f"unknown key; {remedies[error['loc']]}"))
        elif not _is_an_echo(error, errors, remedies):
            problems.append(Problem(file.place(*path), _message(error)))
    return None, problems


def _is_an_echo(error: ErrorDetails, errors: list[ErrorDetails], remedies: Mapping[KeyPath, str]) -> bool:
    """Whether the error only follows from another: a key missing because it is mistyped, a list emptied by faults."""
    path = error["loc"]
    if error["type"] == "missing":
        return any(typo[:-1] == path[:-1] and f"mean {path[-1]}" in remedy for typo, remedy in remedies.items())
    return error["type"] == "too_short" and any(other["loc"][:-1] == path for other in errors)


def _message(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "is missing; add it"
    if error["type"] == "too_long" and isinstance(error["input"], str) and error["ctx"]["field_type"] == "Value":
        return f"takes at most {error['ctx']['max_length']} characters"
    wording = _WORDING.get(error["type"])
    return wording.format(**error.get("ctx", {})) if wording else error["msg"]


def _key_remedy(schema: type[BaseModel], path: KeyPath) -> str:
    for step in path[:-1]:
        field = schema.model_fields.get(str(step))
        schema = (_schema_within(field.annotation) if field else None) or schema
    key, inner = str(path[-1]), {name: _schema_within(f.annotation) for name, f in schema.model_fields.items()}
    homes = [name for name, within in inner.items() if within and key in within.model_fields]
    return suggest(key, schema.model_fields, f"it belongs under {' or '.join(homes)}" if homes else "")


def _schema_within(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_schema_within, get_args(annotation))), None)
