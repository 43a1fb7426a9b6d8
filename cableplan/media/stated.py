"""Reading what a link list says of each wire's cable."""

import re
from collections.abc import Mapping
from typing import get_args

import numpy as np

from cableplan.catalog.forms import Grade, Light, light_of
from cableplan.catalog.library import Catalog, find
from cableplan.catalog.parts import Module
from cableplan.catalog.unexpanded import StandardEntry
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, Ints
from cableplan.media.pins import Stated, Step

_TEXTS = (Wires.media, Wires.grade, Wires.connector, Wires.polish, Wires.a_standard, Wires.z_standard, Wires.misfit)
_SPEED = re.compile(r"^[\d.]+[GT]?(BASE)?[- ]?")


def stated_kinds(wire: Arrays, ordered: Mapping[Step, Bools]) -> tuple[Ints, list[Stated]]:
    """For each wire, a position in the list that is given with it."""
    has_any = (wire[Wires.sheet_row] >= 0) | (wire[Wires.grade] != "") | (wire[Wires.misfit] != "")
    rows, number = np.flatnonzero(has_any), np.zeros(len(has_any), np.int64)
    alike, first = group_ids(*(wire[name][rows] for name in _TEXTS), *(flags[rows] for flags in ordered.values()))
    number[rows] = alike + 1
    return number, [
        Stated(),
        *(
            _stated({name: wire[name][row] for name in _TEXTS}, frozenset(s for s in ordered if ordered[s][row]))
            for row in rows[first].tolist()
        ),
    ]


def _stated(row: Mapping[str, str], ordered: frozenset[Step]) -> Stated:
    media, connectors = (tuple(filter(None, row[name].split(";"))) for name in (Wires.media, Wires.connector))
    grade, polish, standards = row[Wires.grade], row[Wires.polish], (row[Wires.a_standard], row[Wires.z_standard])
    if grade:
        media = next(((light_of(fiber),) for fiber in get_args(Grade) if fiber == grade), ("twisted-pair",))
    elif connectors or polish or any(standards):
        media = media or get_args(Light)
    return Stated(media, grade, connectors, polish, standards, ordered, row[Wires.misfit])


def classes_like(written: str, gbps: int, catalog: Catalog) -> frozenset[str]:
    """The optical classes that can stand for a named one: a link on half of a DR8 module is a DR4 link.

    A name without a speed, such as FR4, stands for the classes of that name, and for those whose lanes are like
    the one of the link's speed.
    """
    named = _classes_named(written, catalog.standards)
    meant = [entry for entry in named.values() if _gbps(entry) == gbps] or named.values()
    alike = (name for name, entry in catalog.standards.items() if _lane(entry) in map(_lane, meant))
    return frozenset((*named, *alike))


def _classes_named(written: str, standards: Mapping[str, StandardEntry]) -> dict[str, StandardEntry]:
    """At a speed that has no plain LR4, that name means LR4-6 and LR4-10."""
    if whole := find(written, standards):
        return {whole: standards[whole]}
    wanted = _short_name(written)
    plain = {name: entry for name, entry in standards.items() if _short_name(name) == wanted}
    speeds = set(map(_gbps, plain.values()))
    return plain | {
        name: entry
        for name, entry in standards.items()
        if _short_name(name).startswith(f"{wanted}-") and _gbps(entry) not in speeds
    }


def _short_name(name: str) -> str:
    """Without its speed, or any words after it. The trade writes one lane both as FR and as FR1."""
    short = _SPEED.sub("", name.upper()).partition(" ")[0]
    return re.sub(r"(?<=R)1$", "", short)


def _gbps(entry: StandardEntry) -> int:
    return entry.lanes * entry.lane_gbps


def class_of(module: Module) -> str:
    return re.sub(r"^\d+x", "", module.standard)


def _lane(entry: StandardEntry) -> tuple[object, ...]:
    return entry.light, entry.lane_gbps, entry.wavelengths, entry.reach
