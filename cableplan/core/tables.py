"""Declaring a table's columns once.

A column read from its table's class is its name, so `frame[Links.a_device]` lets mypy catch a misspelling. The name
also carries the column's type, so mypy knows that `arrays(frame)[Links.speed_gbps]` holds whole numbers.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NewType, Self, TypeVar, overload

import numpy as np
import numpy.typing as npt
import pandas as pd

Bools = npt.NDArray[np.bool_]
Ints = npt.NDArray[np.int64]
Floats = npt.NDArray[np.floating]
Texts = npt.NDArray[np.object_]
Values = npt.NDArray[Any]  # any of those
RowSelection = Ints | Bools | slice

TextName = NewType("TextName", str)
WholeName = NewType("WholeName", str)
NumberName = NewType("NumberName", str)
N = TypeVar("N", bound=str)

ColumnType = Literal["text", "whole", "number"]
Cell = str | int | float
_DTYPES: dict[ColumnType, type] = {"text": object, "whole": np.int64, "number": np.float64}
_UNKNOWN: dict[ColumnType, Cell] = {"text": "", "number": np.nan}


@dataclass(frozen=True)
class Column(Generic[N]):
    type: ColumnType
    meaning: str
    name: str = ""
    release: str = ""  # the one that added it to the stored plan; empty if the first had it
    older: Cell | None = None  # its value in plans from before that

    def __set_name__(self, owner: object, name: str) -> None:
        object.__setattr__(self, "name", name)

    if TYPE_CHECKING:  # A table replaces each of its columns by that column's name.

        def __get__(self, instance: object, owner: object) -> N: ...

    def added(self, release: str, *, older: Cell) -> Self:
        """Every column that a plan's table gains needs this, so that plans which were stored without it still open."""
        return replace(self, release=release, older=older)

    @property
    def dtype(self) -> Any:
        return _DTYPES[self.type]

    @property
    def default(self) -> Cell:
        """Its value where none is given."""
        if self.older is None and self.type not in _UNKNOWN:
            raise KeyError(f"column {self.name} holds whole numbers, and so needs a value")
        return _UNKNOWN[self.type] if self.older is None else self.older


def text(meaning: str) -> Column[TextName]:
    """Empty where unknown."""
    return Column("text", meaning)


def whole(meaning: str) -> Column[WholeName]:
    """Never unknown."""
    return Column("whole", meaning)


def number(meaning: str) -> Column[NumberName]:
    """NaN where unknown."""
    return Column("number", meaning)


class Table:
    columns: ClassVar[dict[str, Column[Any]]] = {}
    is_sparse: ClassVar[bool] = False  # A column that is left out then takes no memory, and is read-only.

    def __init_subclass__(cls, added: str = "") -> None:
        """`added` is the release that added the whole table to the stored plan. In older plans it is empty."""
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Column)}
        for name in own:
            setattr(cls, name, name)
        if added:
            own = {name: replace(column, release=column.release or added) for name, column in own.items()}
        inherited = [item for base in cls.__bases__ for item in vars(base)["columns"].items()]
        # Added columns come last, so that a script which counts columns goes on working.
        cls.columns = dict(sorted([*own.items(), *inherited], key=lambda item: item[1].release))

    @classmethod
    def first_columns(cls) -> list[str]:
        """Those that every stored plan has, however old."""
        return [name for name, column in cls.columns.items() if not column.release]

    @classmethod
    def frame(cls, values: Mapping[Any, Any]) -> pd.DataFrame:
        """A frame with exactly the declared columns and types. A scalar is repeated; a column left out is unknown."""
        columns = cls.arrays(values)
        index = pd.RangeIndex(len(next(iter(columns.values()))))
        # Only as a Series does text keep its type, where pandas would make it a string type of its own.
        data = {
            name: pd.Series(array, index, object, copy=False) if array.dtype == object else array
            for name, array in columns.items()
        }
        return pd.DataFrame(data, index, copy=False)

    @classmethod
    def arrays(cls, values: Mapping[Any, Any]) -> "Arrays":
        """The columns of `frame`, for a table that needs no frame. Those are slow to make."""
        if stray := values.keys() - cls.columns.keys():
            raise KeyError(f"{cls.__name__} declares no column {sorted(stray)}")
        count = next((len(value) for value in values.values() if not np.isscalar(value)), 0)
        columns = Arrays()
        for name, column in cls.columns.items():
            value = values[name] if name in values else column.default  # noqa: SIM401, since not all have a default
            if cls.is_sparse and name not in values:
                columns[name] = np.broadcast_to(np.array(value, column.dtype), count)
            elif np.isscalar(value):
                columns[name] = np.empty(count, column.dtype)
                columns[name].fill(value)
            else:
                columns[name] = np.asarray(value, column.dtype)
        return columns

    @classmethod
    def of_rows(cls, rows: Iterable[Mapping[Any, Any]]) -> pd.DataFrame:
        """For small tables, whose rows are made one by one."""
        listed = list(rows)
        if not listed:
            return cls._empty(*cls.columns).copy()  # pandas would remember each shallow copy
        names = dict.fromkeys([*cls.columns, *(name for row in listed for name in row)])
        return cls.frame(
            {name: [row[name] if name in row else cls.columns[name].default for row in listed] for name in names}
        )

    @classmethod
    @cache
    def _empty(cls, *names: str) -> pd.DataFrame:
        """A plan has dozens, and a copy takes a fraction of the time."""
        return cls.frame({name: [] for name in names}).copy()  # which joins the columns of one type

    @classmethod
    def concat(cls, frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
        listed = list(frames)
        has_all_columns = listed and list(listed[0].columns) == list(cls.columns)
        return pd.concat(listed if has_all_columns else [cls.of_rows([]), *listed], ignore_index=True)


class Arrays(dict[str, Values]):
    """A table's columns as arrays, by name. `|` joins more columns to them, for `Table.frame`."""

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, column: TextName) -> Texts: ...
        @overload
        def __getitem__(self, column: WholeName) -> Ints: ...
        @overload
        def __getitem__(self, column: NumberName) -> Floats: ...
        @overload
        def __getitem__(self, column: str) -> Values: ...
        def __getitem__(self, column: str) -> Values: ...

    def at(self, rows: RowSelection) -> "Arrays":
        return Arrays({name: values[rows] for name, values in self.items()})


def arrays(frame: pd.DataFrame, rows: RowSelection = slice(None), only: Iterable[str] | None = None) -> Arrays:
    """Each column as an array, at the given row positions or mask. Those are copies, so name `only` the few needed."""
    columns = frame.items() if only is None else ((name, frame[name]) for name in only)
    return Arrays({str(name): column.to_numpy()[rows] for name, column in columns})


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows as `--json` prints them, with None for an unknown number."""
    rows = frame.to_dict("records")
    return [{str(name): None if pd.isna(cell) else cell for name, cell in row.items()} for row in rows]


def counts_of(column: "pd.Series[str]", values: Iterable[str]) -> dict[str, int]:
    """How often the column holds each of these."""
    counts = column.value_counts()
    return {value: int(counts.get(value, 0)) for value in values}


def texts(values: Iterable[str]) -> Texts:
    return np.array(list(values), dtype=object)
