"""Rows of a link sheet that repeat a generated link, end for end, in order to give it a part, a length or a tag."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from cableplan.core.rows import match_rows
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Bools, Ints, Values, texts
from cableplan.topology.link_blocks import BlockEnd, LinkBlock

Listing = Callable[[Sequence[LinkBlock]], list[LinkBlock]]  # the sheets' links, kept off the ports of these


def with_listed(generated: Sequence[LinkBlock], listing: Listing) -> list[LinkBlock]:
    """The generated blocks with what the sheets say of their links, and then the sheets' other links."""
    unchecked = listing([]) if generated else []
    listed = listing([_only(block, ~_is_in(block, unchecked, "az")) for block in generated])
    others = (_only(block, ~_is_in(block, generated, "az")) for block in listed)
    return [*(_as_stated(block, listed) for block in generated), *(block for block in others if len(block.a.port))]


def extra_links(generated: Sequence[LinkBlock], listing: Listing) -> list[LinkBlock]:
    """Those of the sheets that cannot repeat a generated link, whichever port its Z end is given."""
    return [_only(block, ~_is_in(block, generated, "a")) for block in listing([])]


def _as_stated(block: LinkBlock, listed: Sequence[LinkBlock]) -> LinkBlock:
    stated = dict(block.stated)
    for other in listed:
        rows = _rows_in(block, other, "az")
        for name, values in other.stated.items() if (rows >= 0).any() else ():
            default = "new" if name == Wires.status else Wires.columns[name].default
            is_given = rows >= 0
            if name == Wires.status:  # A row without one has its fabric's, which must not overrule its tier's.
                is_given &= values[rows] != (other.rules.status or default)
            stated[name] = np.where(is_given, values[rows], stated.get(name, default))
    return replace(block, stated=stated)


def _is_in(block: LinkBlock, others: Sequence[LinkBlock], sides: str) -> Bools:
    found = np.zeros(len(block.a.port), bool)
    for other in others:
        found |= _rows_in(block, other, sides) >= 0
    return found


def _rows_in(block: LinkBlock, other: LinkBlock, sides: str) -> Ints:
    """For each link, the one of the other block that has its ports at these ends, or -1."""
    ends: list[list[BlockEnd]] = [[getattr(each, side) for side in sides] for each in (block, other)]
    if block.fabric != other.fabric or any(a.mode_ports != b.mode_ports for a, b in zip(*ends, strict=True)):
        return np.full(len(block.a.port), -1)

    def columns(own: Sequence[BlockEnd]) -> list[Values]:
        return [column for end in own for column in (texts(end.names)[end.device], end.port)]

    return match_rows(*map(columns, ends))


def _only(block: LinkBlock, wanted: Bools) -> LinkBlock:
    a, z = (end._replace(device=end.device[wanted], port=end.port[wanted]) for end in (block.a, block.z))
    stated = {name: values[wanted] for name, values in block.stated.items()}
    return replace(block, a=a, z=z, stated=stated, rows=None if block.rows is None else block.rows[wanted])
