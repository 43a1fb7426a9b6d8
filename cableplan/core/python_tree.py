"""Python values read as if they had been written in YAML, so that the same checks and limits apply to them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
from ruamel.yaml import events
from ruamel.yaml.error import StreamMark

from cableplan.core.errors import Place, refusal
from cableplan.core.textfile import normalized
from cableplan.core.yamlfile import KeyPath, TreeBuilder, YamlFile, dotted

_NO_LINE = StreamMark("", 0, -1, 0)  # Lines count from 0 here and from 1 in a Place, where 0 is no line.


def from_python(mapping: Mapping[Any, object], name: str) -> YamlFile:
    """`name` stands for the file in errors."""
    builder = TreeBuilder(name, lines={(): 0})
    tree = builder.document(_events(mapping, name, ()))
    assert isinstance(tree, dict)
    return YamlFile(name, tree, builder.lines, tuple(builder.problems))


def _events(value: object, name: str, path: KeyPath) -> Iterator[events.Event]:
    """One at a time, so that the builder's limits stop a value that holds itself."""
    value = _unwrapped(value)
    if (text := _text(value)) is not None:
        yield events.ScalarEvent(None, None, None, normalized(text), _NO_LINE)
    elif isinstance(value, Mapping):
        yield events.MappingStartEvent(None, None, None, _NO_LINE)
        for key, item in value.items():
            yield from _events(key, name, path)
            yield from _events(item, name, (*path, str(key)))
        yield events.MappingEndEvent()
    elif isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset | pd.DataFrame):
        yield events.SequenceStartEvent(None, None, None, _NO_LINE)
        for index, item in enumerate(value):
            yield from _events(item, name, (*path, index))
        yield events.SequenceEndEvent()
    else:
        what = f"is {value}" if isinstance(value, Real) or value is pd.NaT else f"is of type {type(value).__name__}"
        raise refusal(Place(name, key=dotted(path)), f"{what}; give text, a number, True, False, a list or a dict")


def _unwrapped(value: object) -> object:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return value.item()
    return value.value if isinstance(value, Enum) else value


def _text(value: object) -> str | None:
    """As a person would type it; None if it is no single value."""
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, Real) and not isinstance(value, Integral):
        # With no exponent, and 64.0 as 64, since a count that passed through a DataFrame is often a float.
        return np.format_float_positional(float(value), trim="-") if math.isfinite(value) else None
    is_single = value is not pd.NaT and isinstance(value, str | Integral | Decimal | date | PurePath)
    return str(value) if is_single else None
