"""The arguments and options that several commands take."""

from collections.abc import Callable
from enum import StrEnum
from math import isnan
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cableplan.core.units import parse_speed

T = TypeVar("T")


class UnitChoice(StrEnum):
    M = "m"
    FT = "ft"


def refuse_nan(number: float) -> float:
    """A callback for options with a range, since every range lets NaN through."""
    if isnan(number):
        raise typer.BadParameter("must be a number")
    return number


def _parsed(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except ValueError as error:  # Typer would leave its message out.
        raise typer.BadParameter(str(error)) from None


def _encoding(name: str) -> str:
    from cableplan.core.textfile import parse_encoding  # which is slow to import

    return _parsed(parse_encoding, name)


def _speed(text: str) -> int:
    return _parsed(parse_speed, text)


DesignArgument = Annotated[Path, typer.Argument(metavar="DESIGN", help="The design file.", show_default=False)]
PlanArgument = Annotated[Path, typer.Argument(metavar="DIR", help="A plan's directory.", show_default=False)]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ForceFlag = Annotated[bool, typer.Option("--force", help="Overwrite a file that was edited, or is not cableplan's.")]
CatalogOption = Annotated[
    list[Path] | None, typer.Option("--catalog", metavar="FILE", help="Also read this catalog of yours.")
]

# For reading somebody's sheet.
ListArgument = Annotated[
    Path,
    typer.Argument(
        metavar="SHEET",
        help="A list of links: .xlsx, .xls, .ods or CSV, or a PTM, containerlab or NVIDIA Air topology.",
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="The one sheet of a workbook to read. By default all that fit."),
]
MapOption = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="FIELD=COLUMN",
        help="A field's column, by heading or letter, as in z_port=F. `length=` leaves a field out. Repeatable.",
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", parser=_encoding, metavar="NAME", help="The encoding of a file that is not Unicode, such as gbk."
    ),
]
UnitOption = Annotated[
    UnitChoice,
    typer.Option("--unit", case_sensitive=False, help="The unit of lengths that have none, and of the result."),
]
SpeedOption = Annotated[
    int | None,
    typer.Option("--speed", parser=_speed, metavar="SPEED", help="The speed of links that state none, such as 400G."),
]
