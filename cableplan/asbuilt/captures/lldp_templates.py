"""LLDP neighbors of IOS, Aruba CX, Comware, Huawei and ProCurve, through ntc-templates.

Its templates stop at any line that they do not know, and keep one neighbor of a port. So a template for blocks is given
one neighbor at a time, and only the lines that matter.
"""

import re
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from cableplan.result.lookup.device_names import CUT

_IOS_NAME_WIDTH = 20


class _Dialect(NamedTuple):
    format: str
    template: str
    sign: str  # the heading of a table; or, in blocks, the line that names the local port
    lines: str = ""  # the other lines of a block that are read
    peer_port: str = "NEIGHBOR_INTERFACE"
    peer_description: str = ""
    opening: str = ""  # what the template must see first


_DIALECTS = (
    _Dialect("IOS", "cisco_ios_show_lldp_neighbors", r"Device ID {11}Local Intf {5}Hold-time"),
    _Dialect(
        "IOS detail",
        "cisco_ios_show_lldp_neighbors_detail",
        r"Local Intf: \S",
        r"(Chassis id|Port id|Port Description|System Name): \S",
        "NEIGHBOR_PORT_ID",
        "NEIGHBOR_INTERFACE",
    ),
    _Dialect(
        "Aruba CX detail",
        "aruba_aoscx_show_lldp_neighbors-info_detail",
        r"Port {2,}: \d+/\d+/\d",
        r"Neighbor (Chassis-Name|System-Name|Chassis-ID|Port-ID|Port-Desc) *:",
        "NEIGHBOR_PORT_ID",
        "NEIGHBOR_INTERFACE",
    ),
    _Dialect(
        "Comware",
        "hp_comware_display_lldp_neighbor-information_list",
        r"System Name +Local Interface +Chassis ID +Port ID|Local Interface +Chassis ID +Port ID +System Name",
    ),
    _Dialect(
        "Comware verbose",
        "hp_comware_display_lldp_neighbor-information_verbose",
        r"LLDP neighbor-information of port \d+\[",
        r" +(Chassis ID|Port ID|Port description|System name) +:",
        peer_description="NEIGHBOR_INTERFACE_DESCRIPTION",
    ),
    _Dialect(
        "Huawei",
        "huawei_vrp_display_lldp_neighbor",
        r" *\S+ has \d+ neighbor(s|\(s\))",
        r" *(Port ID(?= *:)|(?:Chassis ID|Port description|System name)(?= *: *\S.+\S))",
        "NEIGHBOR_PORT_ID",
        "NEIGHBOR_INTERFACE",
    ),
    _Dialect(
        "ProCurve detail",
        "hp_procurve_show_lldp_info_remote-device_detail",
        r" +Local Port +: \S",
        r" +(ChassisId|PortId|SysName|PortDescr) +: \S",
        peer_description="NEIGHBOR_INTERFACE_DESCRIPTION",
        opening="LLDP Remote Device Information Detail\n",
    ),
)
_SIGNS = [re.compile(f"^(?:{dialect.sign})", re.MULTILINE) for dialect in _DIALECTS]


def templated_entries(text: str) -> tuple[str, list[dict[str, str]]] | None:
    """The format and its neighbors, each by the fields of Neighbor. None if the text is in none of these formats."""
    for dialect, sign in zip(_DIALECTS, _SIGNS, strict=True):
        if start := sign.search(text):
            lines = [line.rstrip() for line in text[start.start() :].splitlines() if line.strip()]
            pieces = _blocks(lines, dialect) if dialect.lines else ["\n".join(lines)]
            return dialect.format, [_entry(row, dialect) for row in _parsed(list(pieces), dialect)]
    return None


def _blocks(lines: list[str], dialect: _Dialect) -> Iterator[str]:
    """Each neighbor under the line of its port. A further neighbor of a port starts where a key repeats."""
    port = ""
    block: dict[str, str] = {}
    for line in lines:
        is_port, key = re.match(dialect.sign, line), re.match(dialect.lines, line)
        if block and (is_port or (key and key[1] in block)):
            yield "\n".join([port, *block.values()])
            block = {}
        if is_port:
            port = line
        elif key:
            block[key[1]] = line
    if block:
        yield "\n".join([port, *block.values()])


def _parsed(pieces: list[str], dialect: _Dialect) -> Iterator[dict[str, str]]:
    from textfsm import TextFSM, TextFSMError

    with (files("ntc_templates") / "templates" / f"{dialect.template}.textfsm").open(encoding="utf-8") as template:
        parser = TextFSM(template)
    for piece in pieces:
        parser.Reset()
        try:
            yield from parser.ParseTextToDicts(dialect.opening + piece)
        except TextFSMError as error:
            line = str(error).rpartition("Input Line: ")[2].strip()
            raise ValueError(f'has a line that does not belong in a table of {dialect.format}: "{line[:80]}"') from None


def _entry(row: dict[str, str], dialect: _Dialect) -> dict[str, str]:
    name = row["NEIGHBOR_NAME"]
    if not name.strip("-"):
        name = row.get("CHASSIS_ID", "")
    elif dialect.format == "IOS" and len(name) == _IOS_NAME_WIDTH:
        name += CUT
    return {
        "port": row["LOCAL_INTERFACE"],
        "peer_device": name,
        "peer_port": row[dialect.peer_port],
        "peer_description": row.get(dialect.peer_description, ""),
    }
