"""Field types for the schemas. Every scalar arrives as text, and these convert it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, ValidationInfo

from cableplan.core import units
from cableplan.core.errors import suggest
from cableplan.core.ranges import check_name, expand
from cableplan.core.words import squeezed

T = TypeVar("T")


def scalar(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        raise ValueError("must be a single value; if it holds brackets or braces, put it in quotes")
    if value is None or value == "":
        raise ValueError("has no value; give one or remove the key")
    return str(value)


def parsed(parse: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(scalar(value)), json_schema_input_type=str | float)


def one_of(choices: Iterable[str], spellings: Mapping[str, str] | None = None) -> BeforeValidator:
    """Accepts a choice in any letter case, with or without its hyphens and spaces."""
    names = list(choices)

    def key(text: str) -> str:
        # The sign of a direction such as -y is no hyphen.
        return text[:1].casefold() + squeezed(text[1:])

    known = {key(spelling): name for spelling, name in [*zip(names, names, strict=True), *(spellings or {}).items()]}

    def choose(value: object) -> str:
        text = scalar(value)
        if key(text) not in known:
            raise ValueError(f'"{text}" is not a choice; {suggest(text, names)}')
        return known[key(text)]

    return BeforeValidator(choose)


def shorthand(*keys: str) -> BeforeValidator:
    """Lets a single value stand for a mapping that gives it to these keys."""
    return BeforeValidator(lambda value: dict.fromkeys(keys, value) if isinstance(value, str) else value)


def _as_list(value: object) -> object:
    return [item.strip() for item in scalar(value).split(",")] if isinstance(value, str) else value


def _length(value: object, info: ValidationInfo) -> float:
    return units.parse_length(scalar(value), (info.context or {}).get("length_unit", "m"))


def _names(value: Any) -> tuple[str, ...]:
    return expand(",".join(map(scalar, value)) if isinstance(value, list) else scalar(value))


def _numbers(value: Any) -> tuple[int, ...]:
    text = ",".join(map(scalar, value)) if isinstance(value, list | tuple) else value and scalar(value)
    return tuple(map(int, expand(f"[{re.sub(r'[][uU]', '', text)}]"))) if text else ()


def new_names(value: Any) -> tuple[str, ...]:
    names = _names(value)
    if pattern := next((name for name in names if "*" in name or "{" in name), None):
        raise ValueError(f'"{pattern}" holds * or {{, which new names may not; write a range like dgx[01-32]')
    return names


def _flag(text: str) -> bool:
    if text.casefold() not in ("true", "yes", "on", "false", "no", "off"):
        raise ValueError(f'cannot read "{text}"; write true or false')
    return text.casefold() in ("true", "yes", "on")


Protocol = Literal["infiniband", "ethernet"]
Side = Literal["front", "rear"]

Listed = Annotated[tuple[T, ...], BeforeValidator(_as_list), Field(min_length=1)]
Text = Annotated[str, BeforeValidator(scalar)]
Name = Annotated[Text, AfterValidator(check_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(_names, json_schema_input_type=str | list[str])]
NewNames = Annotated[tuple[str, ...], BeforeValidator(new_names, json_schema_input_type=str | list[str])]
Numbers = Annotated[
    tuple[int, ...],
    BeforeValidator(_numbers, json_schema_input_type=str | int | list[str | int]),
    PlainSerializer(lambda numbers: ",".join(map(str, numbers))),
]
Flag = Annotated[bool, parsed(_flag)]
Whole = Annotated[int, parsed(units.parse_whole)]
Count = Annotated[Whole, Field(ge=1)]
Amount = Annotated[float, parsed(units.parse_number), Field(ge=0)]
Watts = Annotated[float, parsed(lambda text: units.parse_number(text, "W")), Field(ge=0)]
Kilowatts = Annotated[float, parsed(lambda text: units.parse_number(text, "kW")), Field(gt=0)]
Speed = Annotated[int, parsed(units.parse_speed)]
Ratio = Annotated[float, parsed(units.parse_ratio)]
Percent = Annotated[float, parsed(units.parse_percent)]
Coordinate = Annotated[float, BeforeValidator(_length, json_schema_input_type=str | float)]
Length = Annotated[Coordinate, Field(ge=0)]
Size = Annotated[Coordinate, Field(gt=0)]
ProtocolField = Annotated[Protocol, one_of(("infiniband", "ethernet"), {"ib": "infiniband", "eth": "ethernet"})]
SideField = Annotated[Side, one_of(("front", "rear"), {"back": "rear"})]


Status = Literal["new", "existing", "supplied"]
StatusField = Annotated[Status, one_of(get_args(Status))]
