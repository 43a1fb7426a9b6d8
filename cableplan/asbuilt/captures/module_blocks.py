"""Modules as a block of keys and values for each port: NVUE, SONiC, NX-OS, Junos, ethtool and mlxlink."""

import re
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from cableplan.asbuilt.captures.module_content import Lane, Module, ModuleListing, stated


class _Form(NamedTuple):
    """Each pattern's last group is the value. In `rx` and `tx`, a group before it is the lane."""

    format: str
    signs: tuple[str, ...]  # any of them tells the form
    start: str = ""  # of a port's block; a form with none gives one port a call
    absent: str = ""
    part: str = ""
    product: str = ""
    serial: str = ""
    lane: str = ""  # heads a lane's own lines, in a form that has those
    first_lane: int = 1
    rx: str = ""
    tx: str = ""
    low: str = ""


_NVUE = _Form(
    "Cumulus NVUE",
    ("vendor-pn ", "vendor-pn:", "-rx-power ", "unplugged"),
    start=r"^((?:sw|fnm)\w+): *$",
    absent=r"status +: *(?:unplugged|not.present)",
    part=r"vendor-pn *:(.*)",
    serial=r"vendor-sn *:(.*)",
    rx=r"ch-(\d+)-rx-power *:(.*)",
    tx=r"ch-(\d+)-tx-power *:(.*)",
)
_RX_WARNING = r"Laser rx power low warning threshold +:(.*)"
_MLXLINK = _Form(
    "mlxlink",
    ("Vendor Part Number",),
    absent=r"Identifier +: N/A|Cable is unplugged|Vendor Part Number +: N/A",
    part=r"Vendor Part Number +:(.*)",
    serial=r"Vendor Serial Number +:(.*)",
    rx=r"Rx Power Current \[dBm\] +:(.*)",
    tx=r"Tx Power Current \[dBm\] +:(.*)",
)
_FORMS = (
    _NVUE._replace(
        signs=("channel-1:",),
        lane=r"channel-(\d+):",
        rx=r"rx-power: *\n *power *:(.*)",
        tx=r"tx-power: *\n *power *:(.*)",
        low=r"rx-power: *\n(?:(?!.*tx-power).*\n){0,6}? *low-warning-threshold *:(.*)",
    ),
    _Form(
        "SONiC",
        (": SFP EEPROM ",),
        start=r"^(\S+): SFP EEPROM ",
        absent=r"\A(?i:not detected)",
        part=r"Vendor PN *:(.*)",
        serial=r"Vendor SN *:(.*)",
        rx=r"RX(\d*)Power *:(.*)",
        tx=r"TX(\d*)Power *:(.*)",
        low=r"RxPowerLowWarning *:(.*)",
    ),
    _Form(
        "NX-OS",
        ("transceiver is ",),
        start=r"^ *(\S+) *\n(?=\s*transceiver is )",
        absent=r"transceiver is not present",
        part=r"(?<!cisco )part number is (.*)",
        product=r"(?:cisco product id|(?<!cable )type) is (.*)",
        serial=r"serial number is (.*)",
        lane=r"Lane Number: *(\d+)",
        rx=r"Rx Power +(N/A|\S+ dBm)",
        tx=r"Tx Power +(N/A|\S+ dBm)",
        low=r"Rx Power .* (\S+ dBm) *$",
    ),
    _Form(
        "Junos optics",
        ("Laser bias current", "Optical diagnostics"),
        start=r"^Physical interface: *([^\s,]+)",
        lane=r"^ *Lane (\d+) *$",
        first_lane=0,
        rx=r"(?:Laser receiver power|Laser rx power|Receiver signal average optical power) +:(.*)",
        tx=r"Laser output power +:(.*)",
        low=_RX_WARNING,
    ),
    _MLXLINK,
    _Form(
        "ethtool",
        ("Vendor PN  ", "Vendor PN :", "Cannot get module EEPROM information"),
        absent=r"Cannot get module EEPROM information: (?:Input/output error|No such device$)",
        part=r"Vendor PN +:(.*)",
        serial=r"Vendor SN +:(.*)",
        rx=r"(?:Rcvr signal avg optical power ?\(Channel (\d+)\)|Receiver signal average optical power) *:(.*)",
        tx=r"(?:Transmit avg optical power ?\(Channel (\d+)\)|Laser output power) *:(.*)",
        low=_RX_WARNING,
    ),
    _NVUE,
)


def read_module_blocks(text: str) -> ModuleListing | None:
    """None if the text is in none of these forms. A port that the text does not name is ''."""
    for form in _FORMS:
        if not any(sign in text for sign in form.signs):
            continue
        whole, *named = _pattern(form.start).split(text)
        if named:
            modules = [_module(port, block, form) for port, block in zip(named[::2], named[1::2], strict=True)]
            return ModuleListing(form.format, modules)
        if form.start in ("", _NVUE.start) and (_values(form.part, whole) or _values(form.absent, whole)):
            if len(_values(form.part, whole)) > 1:
                raise ValueError(f"holds {form.format} output of several ports, and no prompts that name them")
            return ModuleListing(form.format, [_module("", whole, form)])
    return None


@cache
def _pattern(written: str) -> re.Pattern[str]:
    """One that a form leaves empty matches nothing."""
    return re.compile(written or "(?!)", re.MULTILINE)


def _values(pattern: str, text: str) -> list[str]:
    return _pattern(pattern).findall(text)


def _value(pattern: str, text: str) -> str:
    found = _pattern(pattern).search(text)
    return found[1] if found else ""


def _module(port: str, block: str, form: _Form) -> Module:
    if _pattern(form.absent).search(block):
        return Module(port, is_present=False)
    part, serial = stated(_value(form.part, block)), stated(_value(form.serial, block))
    product = ";".join(map(stated, _values(form.product, block)))
    if form is _MLXLINK:
        lanes = _listed_lanes(block)
    elif form.lane:
        lanes = _headed_lanes(block, form)
    else:
        lanes = _keyed_lanes(block, form)
    return Module(port, True, part, serial, product, lanes)


def _keyed_lanes(block: str, form: _Form) -> list[Lane]:
    """Each key names its lane, unless the module has only one."""
    sent, low = dict(_pattern(form.tx).findall(block)), _value(form.low, block)
    return [Lane(int(lane or 1), rx, sent.get(lane, ""), low) for lane, rx in _pattern(form.rx).findall(block)]


def _headed_lanes(block: str, form: _Form) -> list[Lane]:
    """Each lane has its own lines under a heading, unless the module has only one."""
    common, *headed = _pattern(form.lane).split(block)
    pieces = zip(map(int, headed[::2]), headed[1::2], strict=True) if headed else [(form.first_lane, common)]
    low = _value(form.low, common)
    return [
        Lane(lane - form.first_lane + 1, _value(form.rx, own), _value(form.tx, own), _value(form.low, own) or low)
        for lane, own in pieces
    ]


def _listed_lanes(block: str) -> list[Lane]:
    """Such as `-0.85,-1,-0.92,-14.2 [-9..6]`."""
    (received, _, limits), (sent, _, _) = (_value(key, block).partition("[") for key in (_MLXLINK.rx, _MLXLINK.tx))
    levels = zip_longest(received.split(","), sent.split(","), fillvalue="")
    return [Lane(lane, rx, tx, limits.partition("..")[0]) for lane, (rx, tx) in enumerate(levels, 1)]
