"""LLDP neighbors as switches and hosts print them: in a table, or in a block for each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import nan
from typing import NamedTuple

from cableplan.asbuilt.captures.content import Neighbor, NeighborListing
from cableplan.asbuilt.captures.lldp_templates import templated_entries
from cableplan.asbuilt.captures.sections import cells_at
from cableplan.core.units import parse_speed
from cableplan.result.lookup.device_names import CUT


class _Blocks(NamedTuple):
    """Each pattern's group is the value. `port` may come before a block, and then holds for all that follow."""

    format: str
    sign: str
    start: str
    port: str
    peer_device: str
    peer_port: str
    peer_description: str


_BLOCKS = (
    _Blocks(
        "lldpd",
        r"^LLDP neighbors:|^Interface:.*via:",
        r"Interface:",
        r"Interface:\s*([^,]+)",
        r"SysName:(.*)",
        r"PortID:\s*(?:ifname|ifalias|mac|local|ip)?\b(.*)",
        r"PortDescr:(.*)",
    ),
    _Blocks(
        "EOS detail",
        r"^Interface \S+ detected \d+ LLDP neighbor",
        r"Neighbor .*, age ",
        r"Interface (\S+) detected",
        r"- System Name\s*:(.*)",
        r"Port ID\s*:(.*)",
        r"- Port Description\s*:(.*)",
    ),
    _Blocks(
        "NX-OS detail",
        r"^Local Port id:",
        r"Chassis id:",
        r"Local Port id:(.*)",
        r"System Name:(.*)",
        r"Port id:(.*)",
        r"Port Description:(.*)",
    ),
    _Blocks(
        "Junos detail",
        r"^Local Interface\s+:",
        r"Local Information:",
        r"Local Interface\s+:(.*)",
        r"System name\s+:(.*)",
        r"Port ID\s+:(.*)",
        r"Port description\s+:(.*)",
    ),
)

# The headings of each table, and the field of Neighbor that they fill. The first three must be there.
_TABLES = {
    "EOS": {"Port": "port", "Neighbor Device ID": "peer_device", "Neighbor Port ID": "peer_port", "TTL": ""},
    "SONiC": {
        "LocalPort": "port",
        "RemoteDevice": "peer_device",
        "RemotePortID": "peer_port",
        "Capability": "",
        "RemotePortDescr": "peer_description",
    },
    "Junos": {
        "Local Interface": "port",
        "System Name": "peer_device",
        "Port info": "peer_port",
        "Parent Interface": "",
        "Chassis Id": "",
    },
    "Cumulus NVUE": {
        "Interface": "port",
        "Remote Host": "peer_device",
        "Remote Port": "peer_port",
        "Speed": "gbps",
        "Admin Status": "",
        "Oper Status": "",
    },
    "Cumulus NCLU": {"LocalPort": "port", "RemoteHost": "peer_device", "RemotePort": "peer_port", "Speed": "gbps"},
    # ntc-templates lacks the next three. Its ProCurve table takes a nameless neighbor's description for its name.
    "Aruba CX": {
        "LOCAL-PORT": "port",
        "SYS-NAME": "peer_device",
        "PORT-ID": "peer_port",
        "PORT-DESC": "peer_description",
    },
    "Huawei brief": {"Local Intf": "port", "Neighbor Dev": "peer_device", "Neighbor Intf": "peer_port"},
    "Huawei CE brief": {"Local Interface": "port", "Neighbor Device": "peer_device", "Neighbor Interface": "peer_port"},
    "ProCurve": {"LocalPort": "port", "SysName": "peer_device", "PortId": "peer_port", "PortDescr": "peer_description"},
}

# One of these words is in every format. Looking for them first spares a large capture of modules the rest.
_ABOUT_LLDP = re.compile(r"LLDP|lldp|via:|[Nn]eighbor|Local ?(?:Port|Int)|LOCAL-PORT|Remote Host")
_LOCAL_PORT = re.compile(r"[A-Za-z]\S*\d\S*|\d{1,3}(?:[/A-Za-z]\S*)?")
_NXOS_HEADER = re.compile(r"^Device ID\s+Local Intf\s+Hold-time", re.MULTILINE)
_NXOS_ROW = re.compile(r"(.*?)\s*((?:Eth|mgmt|Fa|Gi|Te|Twe|Fo|Hu)[a-zA-Z]*\d[\d/]*)\s+\d+\s+(?:[RBTCWPSO,]+\s+)?(\S.*)")
_NXOS_NAME_WIDTH = 20
_TOTAL = re.compile(r"^\s*Total entries displayed:\s*(\d+)", re.MULTILINE)
_KEY_VALUE = re.compile(
    r"^lldp\.(.+?)\.(via|chassis\.name|port\.(?:ifname|ifalias|mac|local|ip|descr))=(.*)$", re.MULTILINE
)
UNSTATED = ("not advertised", "null", "-", "--")


def read_text_listing(text: str) -> NeighborListing | None:
    """None if the text is in no known format. Raises ValueError if it lacks entries that it says it has."""
    readers = (_from_blocks, _from_key_values, _from_templates, _from_nxos_table, _from_table)
    listing = next(filter(None, (read(text) for read in readers)), None) if _ABOUT_LLDP.search(text) else None
    if listing and (total := _TOTAL.search(text)) and int(total[1]) != len(listing.neighbors):
        raise ValueError(f"says that it lists {total[1]} neighbors, and {len(listing.neighbors)} can be read")
    return listing


def _neighbor(cells: dict[str, str]) -> Neighbor:
    said = {key: value for key, cell in cells.items() if (value := cell.strip().strip('"')) not in UNSTATED}
    names = (said.get(key, "") for key in ("port", "peer_device", "peer_port", "peer_description"))
    port, peer_device, peer_port, peer_description = names
    # Some tables end a cell that they cut short with dots. The start of a port's name tells nothing.
    peer_device = re.sub(r"\.\.\.$", CUT, peer_device)
    peer_port, peer_description = ("" if name.endswith("...") else name for name in (peer_port, peer_description))
    return Neighbor(port, peer_device, peer_port, peer_description, speed_of(said.get("gbps", "")))


def speed_of(text: str) -> float:
    with suppress(ValueError):
        return parse_speed(text)
    return nan


def _from_blocks(text: str) -> NeighborListing | None:
    kind = next((kind for kind in _BLOCKS if re.search(kind.sign, text, re.MULTILINE)), None)
    if not kind:
        return None
    fields = {name: re.compile(getattr(kind, name)) for name in _Blocks._fields[2:]}
    port_leads = kind.format == "EOS detail"
    blocks: list[dict[str, str]] = []
    leading: dict[str, str] = {}
    for line in map(str.strip, text.splitlines()):
        for name, pattern in fields.items():
            if not (match := pattern.match(line)):
                continue
            if name == "start":
                blocks.append(dict(leading))
            elif name == "port" and port_leads:
                leading = {name: match[1]}
            elif blocks:
                blocks[-1].setdefault(name, match[1])  # a second Port ID is that of a link aggregate
    return NeighborListing(kind.format, [_neighbor(block) for block in blocks if "port" in block])


def _from_key_values(text: str) -> NeighborListing | None:
    blocks: list[dict[str, str]] = []
    for port, key, value in _KEY_VALUE.findall(text):
        if key == "via":
            blocks.append({"port": port})
        elif blocks:
            blocks[-1][{"chassis.name": "peer_device", "port.descr": "peer_description"}.get(key, "peer_port")] = value
    return NeighborListing("lldpd keyvalue", [_neighbor(block) for block in blocks]) if blocks else None


def _from_templates(text: str) -> NeighborListing | None:
    found = templated_entries(text)
    return found and NeighborListing(found[0], [_neighbor(entry) for entry in found[1]])


def _from_nxos_table(text: str) -> NeighborListing | None:
    if not (header := _NXOS_HEADER.search(text)):
        return None
    neighbors, wrapped = [], ""
    for line in map(str.strip, text[header.end() :].splitlines()[1:]):
        if row := _NXOS_ROW.fullmatch(line):
            name = row[1] + CUT * (len(row[1]) == _NXOS_NAME_WIDTH) or wrapped
            neighbors.append(Neighbor(row[2], name, row[3]))
        wrapped = "" if row else line  # a long name has a line to itself
    return NeighborListing("NX-OS", neighbors)


def _from_table(text: str) -> NeighborListing | None:
    lines = text.expandtabs().splitlines()
    for number, line in enumerate(lines):
        for name, headings in _TABLES.items():
            if not all(heading in line for heading in list(headings)[:3]):
                continue
            titles = list(re.finditer("|".join([*sorted(headings, key=len, reverse=True), r"\S+"]), line))
            fields = [headings.get(title[0], "") for title in titles]
            rows = (dict(zip(fields, row, strict=True)) for row in _rows(titles, lines[number + 1 :]))
            return NeighborListing(name, list(_table_neighbors(name, map(_neighbor, rows))))
    return None


def _table_neighbors(table: str, rows: Iterable[Neighbor]) -> Iterator[Neighbor]:
    port = ""
    for row in rows:
        port = row.port or port
        if table == "Junos" and " " in row.peer_port:  # its one column has the port's id or else its description
            yield row._replace(peer_port="", peer_description=row.peer_port)
        elif row.port and (row.peer_device or row.peer_port or table == "ProCurve"):
            yield row
        elif port and row.peer_device and row.peer_port:  # a further neighbor of the port above
            yield row._replace(port=port)


def _rows(titles: Sequence[re.Match[str]], lines: Sequence[str]) -> Iterator[list[str]]:
    """Cells can be empty or hold spaces, so the columns' places come first, and the spaces between words second."""
    starts = [title.start() for title in titles]
    is_aligned = "  " in titles[0].string.strip()  # mail and chat programs squeeze spaces
    for line in lines:
        if not line.strip(f" -=+{CUT}"):
            dashes = [rule.start() for rule in re.finditer(r"\S+", line)]
            starts = dashes if len(dashes) == len(titles) else starts  # headings may be centered over their dashes
            continue
        line = re.sub(r"^[+*] ", "  ", line)  # marks an interface whose configuration is applied
        cells = cells_at(starts, line)
        if not cells or " " in cells[0] or not is_aligned:
            cells = _spaced(line, len(titles))
        if cells and (not cells[0] or _LOCAL_PORT.fullmatch(cells[0])):
            yield cells


def _spaced(line: str, count: int) -> list[str]:
    """A row that does not keep to its columns. Any spare words are those of the port's description, next to last."""
    cells = re.split(r"\s{2,}", line.strip())
    if len(cells) == count:
        return cells
    words = line.split()
    return [*words[: count - 2], " ".join(words[count - 2 : -1]), words[-1]] if len(words) >= count else []
