"""The text of ibnetdiscover, `ibnetdiscover -p` and iblinkinfo, as nodes and their ports."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import nan
from typing import NamedTuple

from cableplan.core.errors import Place, refusal

LANE_GBPS = {"SDR": 2.5, "DDR": 5, "QDR": 10, "FDR10": 10, "FDR": 14, "EDR": 25, "HDR": 50, "NDR": 100, "XDR": 200}
USUAL_WIDTH = 4

# Terminal logs can lose their tabs, so no pattern insists on a space next to a bracket or a quote.
_EXTRAS = r"(?:\[ext \d+\])?\s*(?:\(\w+\))?\s*"
_RECORD = re.compile(r'\s*(Switch|Ca|Hca|Rt)\s*(\d{1,3})\s*"(?:[SHR]-)?([^"]+)"\s*(?:#\s*"(.*)")?')
_PORT = re.compile(rf'\s*\[(\d+)\]{_EXTRAS}"(?:[SHR]-)?([^"]+)"\s*\[(\d+)\]{_EXTRAS}(?:#[^"]*"(.*)"|#?)(.*)')
_RATE = re.compile(r"(\d{1,2})[xX]\s*([A-Z]DR(?:10)?)")

_END = r"(SW|CA|RT)\s+\d+\s+(\d+)\s+0x([0-9a-fA-F]+)"
_PORT_LIST = re.compile(rf"\s*{_END}\s+([^-']*)(?:- {_END}\s+\(\s*'(.*)' - '(.*)'\s*\)|'(.*)')")

_HEADING = re.compile(r"\s*(?:Switch:?\s*0x([0-9a-fA-F]+)|CA:)\s*(.*):\s*$")
_LINK_INFO = re.compile(
    r'\s*(?:0x(?P<guid>[0-9a-fA-F]+)\s+(?:"(?P<description>[^"]*)"\s+)?)?(?P<lid>\d+)\s+(?P<port>\w+)\[[^]]*\]\s*'
    r"==\(\s*(?:(?P<width>\d+)X\s+(?P<rate>\d+(?:\.\d+)?) Gbps)?(?P<state>.*?)\)==>\s*"
    r'(?:0x(?P<peer_guid>[0-9a-fA-F]+)\s+)?(?:(?P<peer_lid>\d+)\s+(?P<peer_port>\w+))?\[[^]]*\]\s*"(?P<peer>.*)"(?P<remark>.*)'
)


class InfinibandNode(NamedTuple):
    description: str
    is_switch: bool
    radix: int = 0


class PortLine(NamedTuple):
    node: str
    port: str
    peer: str = ""  # empty if the port is down
    peer_port: str = ""
    width: float = nan
    lane_gbps: float = nan
    capable_gbps: float = nan


@dataclass
class Dump:
    """Nodes are keyed by GUID, since descriptions and LIDs repeat. One whose GUID is not given has a key with `?`."""

    format: str
    nodes: dict[str, InfinibandNode] = field(default_factory=dict)
    lines: list[PortLine] = field(default_factory=list)

    @property
    def unlisted(self) -> int:
        """The nodes that links lead to, and whose own ports are not listed."""
        return len(self.nodes.keys() - {line.node for line in self.lines})


def read_dump(text: str, file: str) -> Dump | None:
    """None if the text is in none of the three formats."""
    lines = text.splitlines()
    if ")==>" in text:
        return _link_info(lines, file)
    for line in lines:
        if _RECORD.match(line):
            return _topology(lines, file)
        if _PORT_LIST.match(line):
            return _port_list(lines, file)
    return None


def guid(text: str) -> str:
    """A GUID in one spelling, since tools differ in leading zeros and case. Other text is left as it is."""
    return f"0x{int(text, 16):016x}" if re.fullmatch(r"(0[xX])?[0-9a-fA-F]{1,16}", text) else text


def _unreadable(file: str, number: int, tool: str) -> Exception:
    message = f"cannot read this line of {tool}; it is cut or wrapped, so capture again with `{tool} > FILE`"
    return refusal(Place(file, number), message)


def _rate(text: str) -> tuple[float, float]:
    match = _RATE.search(text)
    return (float(match[1]), LANE_GBPS.get(match[2], nan)) if match else (nan, nan)


def _topology(lines: list[str], file: str) -> Dump:
    """ibnetdiscover: a record for each node, with a line for each port that is up."""
    dump, key = Dump("ibnetdiscover"), cache(guid)
    peers: dict[str, InfinibandNode] = {}
    node = ""
    for number, line in enumerate(lines, 1):
        if node and (port := _PORT.match(line)):
            peer = key(port[2])
            peers[peer] = InfinibandNode(port[4] or "", f'"S-{port[2]}"' in line)
            dump.lines.append(PortLine(node, port[1], peer, port[3], *_rate(port[5])))
        elif record := _RECORD.match(line):
            node = key(record[3])
            dump.nodes[node] = InfinibandNode(record[4] or record[3], record[1] == "Switch", int(record[2]))
        elif re.match(r'\s*(\[\d+\]|(Switch|Ca)\s*\d+\s*")', line):
            raise _unreadable(file, number, dump.format)
    # A record leaves out the ports that are down.
    up = {(line.node, line.port) for line in dump.lines}
    for name, listed in dump.nodes.items():
        ports = map(str, range(1, listed.radix + 1))
        dump.lines += [PortLine(name, port) for port in ports if (name, port) not in up]
    dump.nodes = peers | dump.nodes
    return dump


def _port_list(lines: list[str], file: str) -> Dump:
    """`ibnetdiscover -p`: a line for each port, with both of its ends."""
    dump, key = Dump("ibnetdiscover -p"), cache(guid)
    for number, line in enumerate(lines, 1):
        if match := _PORT_LIST.match(line):
            kind, port, node, rate, peer_kind, peer_port, peer, description, peer_description, alone = match.groups()
            dump.nodes[key(node)] = InfinibandNode(description if peer else alone, kind == "SW")
            if peer:
                dump.nodes[key(peer)] = InfinibandNode(peer_description, peer_kind == "SW")
            dump.lines.append(
                PortLine(key(node), port, key(peer), peer_port, *_rate(rate)) if peer else PortLine(key(node), port)
            )
        elif re.match(r"\s*(SW|CA)\s+\d", line):
            raise _unreadable(file, number, dump.format)
    return _with_radixes(dump)


def _link_info(lines: list[str], file: str) -> Dump:
    """iblinkinfo: a line for each port, under a heading for its node or, in line mode, with the node in front."""
    dump, key = Dump("iblinkinfo"), cache(guid)
    rows: list[tuple[str, re.Match[str]]] = []
    switch = description = ""
    for number, line in enumerate(lines, 1):
        if (row := _LINK_INFO.match(line)) and (row["guid"] or switch):
            node = key(row["guid"] or switch)
            if row["description"] is not None:
                dump.nodes[node] = InfinibandNode(row["description"].strip(), False)
            else:
                dump.nodes[node] = InfinibandNode(description, not row["guid"])
            rows.append((node, row))
        elif heading := _HEADING.match(line):
            switch, description = heading[1] or "", heading[2]
        elif "==(" in line or ")==>" in line:
            raise _unreadable(file, number, dump.format)
    # Only line mode gives the far end's GUID. Elsewhere its LID and description together must tell it.
    by_address: dict[tuple[str, str], set[str]] = defaultdict(set)
    for node, row in rows:
        by_address[row["lid"], dump.nodes[node].description].add(node)
    for node, row in rows:
        if not row["peer_port"] or "Down" in row["state"]:
            dump.lines.append(PortLine(node, row["port"]))
            continue
        described = row["peer"].strip()
        known = by_address.get((row["peer_lid"], described), ())
        peer = key(row["peer_guid"] or "") or (min(known) if len(known) == 1 else f"?{row['peer_lid']} {described}")
        dump.nodes.setdefault(peer, InfinibandNode(described, False))
        rates = _link_rates(row["width"], row["rate"], row["remark"])
        dump.lines.append(PortLine(node, row["port"], peer, row["peer_port"], *rates))
    return _with_radixes(dump)


@lru_cache(maxsize=256)
def _link_rates(width: str | None, rate: str | None, remark: str) -> tuple[float, float, float]:
    """The width, the speed of a lane, and the speed that the link could have if that is higher."""
    if not width or not rate:
        return nan, nan, nan
    lanes, lane_gbps = float(width), _nominal(rate)
    wider, faster = re.search(r"Could be (\d+)X", remark), re.search(r"Could be (\d+(?:\.\d+)?) Gbps", remark)
    # Ports offer widths that no cable has.
    capable = (min(int(wider[1]), USUAL_WIDTH) if wider else lanes) * (_nominal(faster[1]) if faster else lane_gbps)
    return lanes, lane_gbps, capable if capable > lanes * lane_gbps else nan


def _nominal(signaling_gbps: str) -> float:
    """The rate that a lane is sold by: 106.25 is 100."""
    return min(LANE_GBPS.values(), key=lambda nominal: abs(nominal - float(signaling_gbps)))


def _with_radixes(dump: Dump) -> Dump:
    """These formats state no port count, but a listing that skips no port shows it."""
    ports: dict[str, set[str]] = defaultdict(set)
    for line in dump.lines:
        ports[line.node].add(line.port)
    for name, listed in ports.items():
        is_whole = listed == set(map(str, range(1, len(listed) + 1)))
        node = dump.nodes[name]
        dump.nodes[name] = InfinibandNode(node.description, node.is_switch or len(listed) > 2, len(listed) * is_whole)
    return dump
