"""The CABLE_INFO section of ibdiagnet2.db_csv, with the names that its NODES section gives."""

import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import nan
from pathlib import Path

import numpy as np

from cableplan.asbuilt.captures.infiniband import named_ports
from cableplan.asbuilt.captures.infiniband_text import InfinibandNode, guid
from cableplan.asbuilt.captures.module_content import MOST_LANES, LaneLevels, ModuleCapture, ModuleReadings, dbm, stated
from cableplan.core.errors import some
from cableplan.core.rows import each
from cableplan.core.tables import Floats, Texts

_SWITCH = "2"  # a NodeType
_NO_SUCH_LANE = re.compile(r"-999(\.0*)?|0(\.0*)?")


class _Section:
    """Columns by name, in any case. One that is not there is empty."""

    def __init__(self, text: str, name: str, *required: str) -> None:
        _, start, rest = text.partition(f"START_{name}\n")
        body, end, _ = rest.partition(f"END_{name}")
        if start and not end:
            raise ValueError(f"ends in the middle of its {name} section")
        try:
            headings, *rows = [row for row in csv.reader(body.splitlines(), skipinitialspace=True) if row] or [[]]
        except csv.Error:
            raise ValueError(f"has a quote in its {name} section that never closes") from None
        if short := next((row for row in rows if len(row) != len(headings)), None):
            raise ValueError(f"has a row of {len(short)} cells under the {len(headings)} headings of {name}")
        self._count = len(rows)
        cells = np.array(rows, object).reshape(len(rows), len(headings))
        self._columns = {heading.strip().casefold(): cells[:, at] for at, heading in enumerate(headings)}
        if missing := [heading for heading in required if rows and heading.casefold() not in self._columns]:
            raise ValueError(f"has no column {some(missing)} in its {name} section")

    def __getitem__(self, heading: str) -> Texts:
        column = self._columns.get(heading.casefold())
        return np.full(self._count, "", object) if column is None else each(column, stated)


def cable_info_capture(text: str, path: Path) -> ModuleCapture:
    """Its readings have a node and a port number, which `with_node_names` turns into a device and a port."""
    info, node = _Section(text, "CABLE_INFO", "NodeGuid", "PortNum"), _Section(text, "NODES", "NodeGUID", "NodeDesc")
    described = zip(node["NodeGUID"], node["NodeDesc"], node["NodeType"], node["NumPorts"], strict=True)
    nodes = {}
    for key, description, kind, count in described:
        radix = int(count) if re.fullmatch(r"\d{1,4}", count) else 0
        nodes[guid(key)] = InfinibandNode(description, kind == _SWITCH or radix > 2, radix)
    count = len(info["PortNum"])
    lanes = range(1, MOST_LANES + 1)
    rx, tx = (np.stack([info[f"{way}{lane}Power"] for lane in lanes], axis=1).ravel() for way in ("RX", "TX"))
    (rx_dbm, tx_dbm, low_dbm), warnings = _in_dbm(rx, tx, info["RXPowerLowThresh"].repeat(MOST_LANES))
    levels = {
        LaneLevels.reading: np.arange(count).repeat(MOST_LANES),
        LaneLevels.lane: np.tile(lanes, count),
        LaneLevels.rx_dbm: rx_dbm,
        LaneLevels.tx_dbm: tx_dbm,
        LaneLevels.low_dbm: low_dbm,
    }
    readings: dict[str, object] = {
        ModuleReadings.node: each(info["NodeGuid"], guid),
        ModuleReadings.port: info["PortNum"],
        ModuleReadings.keyed: "port",
        ModuleReadings.is_present: (info["PN"] != "") | (info["SN"] != "") | ~np.isnan(rx_dbm[::MOST_LANES]),
        ModuleReadings.part: info["PN"],
        ModuleReadings.serial: info["SN"],
        ModuleReadings.covers: "links",
        **dict.fromkeys((ModuleReadings.radix, ModuleReadings.is_sonic, ModuleReadings.is_inner_number), 0),
    }
    is_read = ~np.isnan(rx_dbm) | ~np.isnan(tx_dbm)
    frames = ModuleReadings.frame(readings), LaneLevels.frame(levels)[is_read]
    return ModuleCapture(path, "ibdiagnet CABLE_INFO", *frames, nodes, warnings)


def _in_dbm(*columns: Texts) -> tuple[list[Floats], tuple[str, ...]]:
    """Bare numbers are dBm if any is negative. Otherwise they could be mW too, and are not read."""
    cells = {cell for column in columns for cell in set(column) if not _NO_SUCH_LANE.fullmatch(cell)}
    bare = {cell for cell in cells if re.fullmatch(r"[-+\d.]+", cell)}
    is_unclear = bool(bare) and not any(cell.startswith("-") for cell in bare)
    levels = {cell: dbm(cell) for cell in (cells - bare if is_unclear else cells)}
    warning = "its powers have no unit, and none is negative, so they could be mW or dBm; the light is not checked"
    return [each(column, lambda cell: levels.get(cell, nan), float) for column in columns], (warning,) * is_unclear


def with_node_names(
    capture: ModuleCapture, others: Iterable[Mapping[str, InfinibandNode]], names: Mapping[str, str]
) -> ModuleCapture:
    """`others` are the nodes of the other captures, and `names` gives descriptions by GUID."""
    keys, numbers = (capture.readings[name].to_numpy() for name in (ModuleReadings.node, ModuleReadings.port))
    if not (keys != "").any():
        return capture
    nodes = {key: InfinibandNode("", is_switch=" " not in names.get(key, "")) for key in keys}
    for known in (*others, capture.nodes):
        nodes |= known
    device, port, radix = named_ports(nodes, names, keys, numbers)
    named = {ModuleReadings.device: np.where(device != "", device, keys), ModuleReadings.port: port}
    return replace(
        capture, readings=ModuleReadings.frame(dict(capture.readings) | named | {ModuleReadings.radix: radix})
    )
