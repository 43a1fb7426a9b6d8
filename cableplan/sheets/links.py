"""Link lists: anybody's point-to-point sheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import Place, raise_if_any, refusal, some, suggest
from cableplan.core.limits import MAX_LINKS
from cableplan.core.notices import notice
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Bools, arrays
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import Grid
from cableplan.sheets.headings import words
from cableplan.sheets.link_cells import link_cells
from cableplan.sheets.link_headings import ENDS, JOINED_LINKS, LINKS, PORTLESS_LINKS
from cableplan.sheets.link_repeats import each_once, second_cables
from cableplan.sheets.link_rows import JOINED_END, keep_links
from cableplan.sheets.link_table import (
    LEFT_OUT,
    HasPorts,
    LinkList,
    ListRows,
    Outcomes,
    SheetLinks,
    at_both_ends,
    trouble_of,
)
from cableplan.sheets.locate import Block, find_blocks, no_rows, no_table
from cableplan.sheets.panels import join_channels, with_sides
from cableplan.sheets.rows import Rows, place_of

_OF_DEVICES = [
    f"{end}_{field}" for end in ENDS for field in ("rack", "u", "face", "room", "row", "model", "role", "type")
]


def read_links(
    path: Path,
    sheet: str | None = None,
    length_unit: str = "m",
    mapping: Mapping[str, str] | None = None,
    encoding: str | None = None,
    has_ports: HasPorts | None = None,
) -> pd.DataFrame:
    """SheetLinks, each link once. A port that is in two links is left for the caller to report."""
    listed = read_link_list(path, sheet, length_unit, mapping or {}, encoding, has_ports)
    raise_if_any(listed.problems)
    return listed.links


def read_link_list(
    path: Path,
    sheet: str | None,
    length_unit: str,
    mapping: Mapping[str, str],
    encoding: str | None = None,
    has_ports: HasPorts | None = None,
) -> LinkList:
    """The fault of one row does not stop the others.

    `has_ports` is given for a design's list. Such a list does not describe its devices, since the design does.
    """
    grids = read_grids(path, sheet, encoding)
    blocks = _link_blocks(path, grids, mapping)
    outcomes = Outcomes()
    tables = [Rows(block, outcomes.problems, in_design=bool(has_ports)) for block in blocks]
    if sum(map(len, tables)) > MAX_LINKS:
        raise refusal(Place(str(path)), f"lists over {MAX_LINKS:,} links, the limit; plan it in parts")
    listed = SheetLinks.concat(_sound_rows(rows, length_unit, has_ports, outcomes) for rows in tables)
    links, repeats = _links_of_rows(with_sides(listed, has_ports), tables, outcomes)
    if links.empty and not outcomes.problems:
        raise no_rows(blocks[0], LINKS)
    others = [grid.sheet for grid in grids if grid.height and not any(rows.grid is grid for rows in tables)]
    return LinkList(links, ListRows.concat(outcomes.frames), outcomes.problems, repeats, tables, others)


def _links_of_rows(listed: pd.DataFrame, tables: Sequence[Rows], outcomes: Outcomes) -> tuple[pd.DataFrame, int]:
    """The links, and how many rows only list a cable again.

    Rows with the same ports are one cable, and cables that meet at panels are one link. A trunk carries several links.
    """
    cables, cable_of_row = each_once(listed, tables, outcomes)
    links, link, cable = join_channels(cables, outcomes)
    has_its_ports = _check_portless(links, outcomes)
    renumbered = np.where(has_its_ports, np.cumsum(has_its_ports) - 1, -1)[link]
    carried = pd.DataFrame({"cable": cable, "link": renumbered})[renumbered >= 0]

    # Each row is recorded once for each link that its cable carries.
    pairs = pd.DataFrame({"cable": cable_of_row, "row": np.arange(len(listed))}).merge(carried, on="cable")
    row = pairs["row"].to_numpy()
    again = second_cables(listed, cable_of_row)[row] if len(cables) < len(listed) else ""
    outcomes.add(listed, row, link=pairs["link"].to_numpy(), why=again)
    is_orphan = (cable_of_row >= 0) & ~np.isin(cable_of_row, carried["cable"])
    outcomes.add(listed, is_orphan, trouble=LEFT_OUT, why="belongs with another row, which gives no link")
    return SheetLinks.frame(arrays(links, has_its_ports)), int((cable_of_row >= 0).sum()) - len(cables)


def _link_blocks(path: Path, grids: Sequence[Grid], mapping: Mapping[str, str]) -> list[Block]:
    # A handoff has every link on one sheet, and the same again by cable, by port and by panel on others.
    grids = [grid for grid in grids if _is_handoff(grid)] or grids
    blocks = find_blocks(grids, LINKS, mapping) or _joined_blocks(grids, mapping) or _portless_blocks(grids, mapping)
    if not blocks:
        raise no_table(str(path), grids, LINKS, mapping)
    for field, column in mapping.items():
        if column and not any(field in block.header.columns for block in blocks):
            raise refusal(Place("--map"), f'no column "{column}"; {suggest(column, blocks[0].header.headings)}')
    return blocks


def _is_handoff(grid: Grid) -> bool:
    return grid.sheet == "Links" and grid.height > 0 and {"Link", "A faceplate"} <= set(grid.row(0))


def _joined_blocks(grids: Sequence[Grid], mapping: Mapping[str, str]) -> list[Block]:
    """The tables with no column of ports, in which most ends read like leaf01:swp1."""

    def names_a_port(cell: str) -> bool:
        return bool(JOINED_END.fullmatch(cell)) and (":" in cell or cell[-1].isdigit())

    def is_joined(block: Block) -> bool:
        rows = Rows(block, [])
        if "a_port" in rows or "z_port" in rows or not len(rows):
            return False
        ends = np.concatenate([rows["a_device"], rows["z_device"]])
        return bool(each(ends, names_a_port, bool).mean() > 0.5)

    return list(filter(is_joined, find_blocks(grids, JOINED_LINKS, mapping)))


def _portless_blocks(grids: Sequence[Grid], mapping: Mapping[str, str]) -> list[Block]:
    """The tables with ports at one end only, whose other end has a different host in each row."""

    def lists_hosts(block: Block, end: str) -> bool:
        rows = Rows(block, [])
        hosts = rows[f"{end}_device"]
        may_hold_ports = any({"port", "nic", "interface"} & set(words(heading)) for heading in rows.unread().values())
        return len(set(hosts)) == len(hosts) > 1 and not may_hold_ports

    found = ((end, block) for end, kind in PORTLESS_LINKS.items() for block in find_blocks(grids, kind, mapping))
    return [block for end, block in found if lists_hosts(block, end)]


def _sound_rows(rows: Rows, length_unit: str, has_ports: HasPorts | None, outcomes: Outcomes) -> pd.DataFrame:
    """SheetLinks, for the rows that list a cable and have no fault."""
    keep_links(rows, has_ports, outcomes)
    if rows.in_design:
        rows.forget(*_OF_DEVICES)
    listed = link_cells(rows, length_unit)
    rows.report_unread("the cells are only passed on. To have a column read, give it a known heading or use --map")
    is_faulty = np.isin(rows.numbers, list(rows.faults))
    faults = [rows.faults[row] for row in rows.numbers[is_faulty].tolist()]
    troubles, whys = [trouble_of(field) for field, _ in faults], [why for _, why in faults]
    outcomes.add(listed, is_faulty, trouble=troubles, why=whys)
    return listed[~is_faulty]


def _check_portless(links: pd.DataFrame, outcomes: Outcomes) -> Bools:
    """Which links name the ports that they must. A host with one cable needs no name for its port."""
    has_none = at_both_ends(links, "port") == ""
    if not has_none.any():
        return np.ones(len(links), bool)
    devices = at_both_ends(links, "device")
    device = group_ids(devices)[0]
    cables = np.bincount(device)[device]  # of each end's device
    far_cables, far_has_none = np.roll(cables, len(links)), np.roll(has_none, len(links))
    # One empty cell, between two devices that are linked to nothing else, is more likely a slip than a host's.
    is_slip = (far_cables == 1) & (has_none.sum() == 1 and len(links) > 1)
    is_fault = has_none & ((cables > 1) | far_has_none | is_slip)
    for end, at_fault in zip(ENDS, is_fault.reshape(2, -1), strict=True):
        outcomes.fault(links, np.flatnonzero(at_fault), f"{end}_port", "names no port; fill it in, or remove the row")
    if (assumed := has_none & ~is_fault).any():
        message = f"names no port of {some(devices[assumed])}; as each has one cable, its first port is assumed"
        notice(SheetCode.ASSUMED_PORT, place_of(links, int(np.argmax(assumed)) % len(links)), message)
    return np.asarray(~is_fault.reshape(2, -1).any(axis=0))
