"""Which rows of a link list are links: not titles, console and power cords, or ports that lead nowhere."""

import re

import numpy as np

from cableplan.core.codes import SheetCode
from cableplan.core.errors import some
from cableplan.core.notices import notice
from cableplan.core.rows import each
from cableplan.core.tables import Bools, Texts
from cableplan.sheets import values
from cableplan.sheets.link_columns import cord_cells, is_typed_power, settle_columns
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import LEFT_OUT, NOT_PLANNED, HasPorts, Outcomes, SheetLinks
from cableplan.sheets.rows import MOST_NAMED, Rows, place_of

JOINED_END = re.compile(r"([^\s:]+)(?: ?: ?| )(\S.*)")  # a device and its port, as in leaf01:swp1
_UNUSED = {"spare", "empty", "free", "unused", "reserved", "open", "nc", "na", "not connected"}
_CORD_PORT = re.compile(r"(?i)(serial )?console( port)?[ -]?\d*|(psu|power( supply| port)?|outlet)[ -]?[\dab]+")
_TO_LEAVE_OUT = f'to leave a row out, write "{NOT_PLANNED}" and the reason in a column headed left_out'


def keep_links(rows: Rows, has_ports: HasPorts | None, outcomes: Outcomes) -> None:
    """Settles what the columns hold, and drops the other rows. `has_ports` is given for a design's list."""

    def leave_out(where: Bools, why: str | Texts, summary: str, code: SheetCode = SheetCode.UNREAD_COLUMN) -> None:
        if where.any():
            found = SheetLinks.frame({SheetLinks.cable: rows["tag"], **rows.origin()})
            outcomes.add(found, where, trouble=LEFT_OUT, why=why if isinstance(why, str) else why[where])
            lines = some(map(str, found[SheetLinks.row].to_numpy()[where]), MOST_NAMED)
            message = f"left out {'row' if where.sum() == 1 else 'rows'} {lines}: {summary}"
            notice(code, place_of(found, int(np.argmax(where))), message)
            rows.keep(~where)

    typed_power = rows.numbers[is_typed_power(rows)]
    settle_columns(rows)
    _find_ports(rows)
    rows.keep(rows.filled() > 1)
    is_open = np.zeros(len(rows), bool)
    for end in ENDS:
        device, has_port = f"{end}_device", rows[f"{end}_port"] != ""
        is_open |= ~has_port & each(rows[device], _names_no_device, bool)
        rows.fill_down(device, has_port)
    leave_out(is_open, "leads nowhere; fill in both ends, or remove the row", "a link needs two ends")
    is_cord = _are_cords(rows, np.isin(rows.numbers, typed_power), has_ports)
    leave_out(is_cord, "is a console or power cord", "console and power cords are not planned")
    reasons = _reasons_to_leave_out(rows)
    summary = "each has a reason in its `left_out` cell; correct the row, and empty that cell"
    leave_out(reasons != "", reasons, summary, SheetCode.ROWS_LEFT_OUT)
    rows.check_field_counts()


def _find_ports(rows: Rows) -> None:
    """In a list with no column of ports, each is in its device's cell."""
    is_joined = not any(f"{end}_port" in rows for end in ENDS)
    for end in ENDS:
        device, port = f"{end}_device", f"{end}_port"
        if is_joined:
            rows.columns[port] = rows.columns[device]
            rows[port] = each(rows[device], lambda cell: found[2] if (found := JOINED_END.fullmatch(cell)) else "")
            rows[device] = each(rows[device], lambda cell: found[1] if (found := JOINED_END.fullmatch(cell)) else cell)
        rows[port] = each(rows[port], values.stated)


def _names_no_device(cell: str) -> bool:
    return values.is_nothing(cell) or cell.casefold() in _UNUSED


def _are_cords(rows: Rows, is_power: Bools, has_ports: HasPorts | None) -> Bools:
    """A design's models may have console and power ports, and want cables for them."""
    called = cord_cells(rows)
    is_called = np.any(list(called.values()), axis=0)
    if not has_ports:
        by_port = [each(rows[f"{end}_port"], lambda cell: bool(_CORD_PORT.fullmatch(cell)), bool) for end in ENDS]
        return np.asarray(is_power | is_called | np.any(by_port, axis=0))
    is_planned = is_called & ~is_power
    for end in ENDS:
        is_planned[is_planned] = each(rows[f"{end}_device"][is_planned], has_ports, bool)
    outcome = f"a console or power cord between two devices of the design is planned as a link; {_TO_LEAVE_OUT}"
    for field, where in called.items():
        rows.warn(where & is_planned, field, outcome)
    return np.asarray(is_power | (is_called & ~is_planned))


def _reasons_to_leave_out(rows: Rows) -> Texts:
    """A column of that name may be the user's own, so only a cell as `import` writes it counts."""
    is_marked = each(rows["left_out"], lambda cell: cell.casefold().startswith(NOT_PLANNED.strip()), bool)
    rows.drop(~is_marked & (rows["left_out"] != ""), "left_out", f"the link is planned; {_TO_LEAVE_OUT}")
    return rows["left_out"]
