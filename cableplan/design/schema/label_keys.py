"""The `labels` keys of a design."""

import re
from typing import Annotated, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo

from cableplan.catalog.stocks import Stock
from cableplan.core.errors import suggest
from cableplan.core.fields import Coordinate, Listed, Text, one_of, scalar
from cableplan.core.label_fields import (
    ASIDE,
    LABEL_KINDS,
    PLACEHOLDER,
    Band,
    LabelCode,
    LabelFields,
    LabelKind,
    check_nudge,
)
from cableplan.core.schema import Schema


def _template(line: str) -> str:
    for name in PLACEHOLDER.findall(line):
        if name not in LabelFields.columns:
            raise ValueError(f"a label has no field {{{name}}}; {suggest(name, LabelFields.columns)}")
    if set(PLACEHOLDER.sub("", line)) & set("{}"):
        raise ValueError(f'the braces of "{line}" do not pair up; write a field like {{cable}}')
    if line.count(ASIDE) > 1 or not line.isprintable():
        raise ValueError(f"{line!r} holds a second {ASIDE} or a control character; give each line its own list item")
    return line


def _one_a_line(value: object) -> object:
    return [line for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


def _name_or_stock(value: object, info: ValidationInfo) -> str | Stock:
    return Stock.model_validate(value, context=info.context) if isinstance(value, dict) else scalar(value)


def _hex_color(written: str) -> str:
    from reportlab.lib.colors import getAllNamedColors

    named = getAllNamedColors()
    if color := named.get(written.casefold().replace(" ", "")):
        return "#" + color.hexval()[2:]
    if not re.fullmatch("#?[0-9a-fA-F]{6}", written):
        remedy = suggest(written, named, 'write a name such as orange, or "#ff8800" in quotes')
        raise ValueError(f'no color "{written}"; {remedy}')
    return "#" + written[-6:].lower()


_Nudge = Annotated[Coordinate, AfterValidator(check_nudge)]
_Template = Annotated[Text, Field(max_length=200), AfterValidator(_template)]
_Lines = Annotated[tuple[_Template, ...], BeforeValidator(_one_a_line), Field(min_length=1, max_length=8)]
KindField = Annotated[LabelKind, one_of(LABEL_KINDS, {f"{kind}s": kind for kind in LABEL_KINDS})]


class LabelKeys(Schema):
    stock: Annotated[str | Stock, PlainValidator(_name_or_stock, json_schema_input_type=str | Stock)] = "Avery 5160"
    """The name of a label stock in the catalog, or the keys of your own."""
    lines: _Lines | None = None
    """A template for each line of a cable's label, such as "{cable} {end} | {length}". What follows | is set smaller,
    at the right. By default as much as the stock has room for."""
    code: Annotated[LabelCode, one_of(get_args(LabelCode))] = "qr"
    """The code that holds the cable's id: qr, datamatrix or none."""
    band: Annotated[Band, one_of(get_args(Band), {"media": "medium"})] = "fabric"
    """What the color band shows: fabric, medium or none."""
    colors: dict[Text, Annotated[Text, AfterValidator(_hex_color)]] = {}
    """Your own colors for fabrics or media, on labels and in the report: a CSS name, or six hex digits."""
    kinds: Listed[KindField] = LABEL_KINDS
    """What labels.pdf holds: some of cable, bundle, panel, rack and device."""
    nudge: tuple[_Nudge, _Nudge] = (0, 0)
    """Moves all print to the right and down, for a printer that feeds off center."""
    font: Text | None = None
    """A TrueType file, relative to the design, for scripts other than Latin, Greek and Cyrillic."""
