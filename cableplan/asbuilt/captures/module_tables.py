"""Modules in a table or in JSON: the inventories of EOS, NVUE, SONiC and Junos, and the levels of EOS."""

import re
from collections.abc import Iterator
from typing import Any

from cableplan.asbuilt.captures.module_blocks import read_module_blocks
from cableplan.asbuilt.captures.module_content import Lane, Module, ModuleListing, stated
from cableplan.asbuilt.captures.sections import cells_at

_EOS_SLOTS = re.compile(r"^System has \d+ (?:switched )?transceiver slots\n((?:(?!System has ).*\n?)*)", re.MULTILINE)
_EOS_HEADING = re.compile(r"^.*(?:Temperature|Voltage|Current|Tx Power|Rx Power).*\n *Port +\(.*$", re.MULTILINE)
_EOS_ROW = re.compile(r"^ *(Et\w*\d[\d/]*) +(.*)$", re.MULTILINE)
_NVUE_HEADING = re.compile(r"^Transceiver +Identifier +Vendor name +Vendor PN +Vendor SN.*\n", re.MULTILINE)
_SONIC_PRESENCE = re.compile(r"^(Ethernet\d+) +(Present|Not present) *$", re.MULTILINE)
_JUNOS_ITEM = re.compile(r"^ *(FPC|PIC|Xcvr) (\d+)(.*)$", re.MULTILINE)
_JUNOS_XCVR = re.compile(r" +(?:REV \S+ +)?(?:\S{1,4} +)?(\d{3}-\d+|NON-JNPR) +(\S+) *(.*)")


def read_module_tables(text: str) -> Iterator[ModuleListing]:
    """A log with no prompts may hold several."""
    if "transceiver slots" in text and (slots := _EOS_SLOTS.search(text)):
        yield ModuleListing("EOS inventory", list(_eos_inventory(slots[1])), "cage", is_whole=True)
    if "(dBm)" in text and (modules := _eos_levels(text)):
        yield ModuleListing("EOS", modules, "lane")
    if "Vendor PN" in text and (heading := _NVUE_HEADING.search(text)):
        rows = _under_dashes(text[heading.end() :])
        modules = [_listed(row[0], row[3], row[4]) for row in rows if len(row) > 4]
        yield ModuleListing("Cumulus NVUE inventory", modules, "cage", is_whole=True)
    if "Presence" in text and (presence := _SONIC_PRESENCE.findall(text)):
        yield ModuleListing("SONiC", [Module(port, state == "Present") for port, state in presence])
    if "Part number" in text and re.search(r"^Item +Version +Part number +Serial number", text, re.MULTILINE):
        yield ModuleListing("Junos inventory", list(_junos(text)), "cage", is_whole=True, has_inner_numbers=True)


def read_module_json(document: Any) -> ModuleListing | None:
    if info := _under(document, "result", "output", "Module Info"):
        return read_module_blocks("\n".join(f"{key} : {value}" for key, value in info.items()))
    if slots := _under(document, "xcvrSlots"):
        modules = [_listed(cage, _text(own, "modelName"), _text(own, "serialNum")) for cage, own in slots.items()]
        return ModuleListing("EOS inventory JSON", modules, "cage", is_whole=True)
    modules = [
        Module(port, True, "", _text(own, "vendorSn"), _text(own, "mediaType"), [_eos_lane(port, *_eos_powers(own))])
        for port, own in _under(document, "interfaces").items()
        if _text(own, "vendorSn") or _text(own, "rxPower")
    ]
    return ModuleListing("EOS JSON", modules, "lane") if modules else None


def _under(tree: Any, *path: str) -> dict[str, Any]:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}


def _text(tree: Any, key: str) -> str:
    return stated(str(_under(tree).get(key, "")))


def _eos_powers(interface: Any) -> tuple[str, str, str]:
    low = _text(_under(interface, "details", "rxPower"), "lowWarn")
    return _text(interface, "rxPower"), _text(interface, "txPower"), low


def _listed(cage: str, part: str, serial: str) -> Module:
    return Module(cage, bool(stated(part) or stated(serial)), stated(part), stated(serial))


def _under_dashes(text: str) -> Iterator[list[str]]:
    """The rows under a row of dashes, cut where its columns start. Makers' names hold spaces."""
    rule, *lines = text.expandtabs().splitlines() or [""]
    starts = [dashes.start() for dashes in re.finditer(r"-+", rule)]
    for line in lines:
        if not line.strip() or not starts:
            return
        if not (cells := cells_at(starts, line)):
            raise ValueError(f'has a row that does not keep to its columns: "{line.strip()[:80]}"')
        yield cells


def _eos_inventory(table: str) -> Iterator[Module]:
    """Read from both ends of a row, since the maker's name in the middle may hold spaces."""
    for cage, *words in (line.split() for line in table.splitlines() if re.match(r" *\d[\d/]* ", line)):
        if not words or words[:2] == ["Not", "Present"]:
            yield Module(cage, is_present=False)
        elif len(words) < 3:  # too few to tell a part number from a serial number
            yield Module(cage)
        else:
            has_revision = len(words) > 3 and len(words[-1]) <= 4
            part, serial = words[-3:-1] if has_revision else words[-2:]
            yield Module(cage, True, part, serial)


def _eos_lane(port: str, rx: str, tx: str, low: str = "") -> Lane:
    return Lane(int(lane) if (lane := port.rpartition("/")[2]).isdecimal() else 1, rx, tx, low)


def _eos_levels(text: str) -> list[Module]:
    """One table has all the quantities. With `detail` each has a table of its own, with its thresholds."""
    rx: dict[str, str] = {}
    tx: dict[str, str] = {}
    low: dict[str, str] = {}
    for heading, table in zip(_EOS_HEADING.findall(text), _EOS_HEADING.split(text)[1:], strict=True):
        for port, cells in _EOS_ROW.findall(table):
            values = [cell for cell in cells.split() if cell.strip("+-")]
            if "Tx Power" in heading and "Rx Power" in heading and len(values) >= 5:
                tx[port], rx[port] = values[3:5]
            elif "Tx Power" in heading and values:
                tx[port] = values[0]
            elif "Rx Power" in heading and values:
                rx[port], low[port] = values[0], values[4] if len(values) > 4 else ""
    # An empty cage and passive copper both have a row of N/A, which therefore says nothing.
    lit = [port for port in rx if stated(rx[port]) or stated(tx.get(port, ""))]
    return [Module(port, lanes=[_eos_lane(port, rx[port], tx.get(port, ""), low.get(port, ""))]) for port in lit]


def _junos(text: str) -> Iterator[Module]:
    """A port's name is put together from the FPC and PIC above it."""
    within = {"FPC": "0", "PIC": "0"}
    for item, number, rest in _JUNOS_ITEM.findall(text):
        within[item] = number
        if item == "Xcvr":
            part, serial, description = cells.groups() if (cells := _JUNOS_XCVR.fullmatch(rest)) else ("", "", "")
            yield Module("{FPC}/{PIC}/{Xcvr}".format_map(within), True, part, serial, description.strip())
