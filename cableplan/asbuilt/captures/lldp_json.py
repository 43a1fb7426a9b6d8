"""LLDP neighbors in JSON. Each system has its own shape, and most turn a list of one into its item."""

from collections.abc import Callable, Iterator
from typing import Any

from cableplan.asbuilt.captures.content import Neighbor, NeighborListing
from cableplan.asbuilt.captures.lldp_text import UNSTATED, speed_of


def read_json_listing(document: Any) -> NeighborListing | None:
    """None if the document is in no known shape."""
    for key, (name, read) in _SHAPES.items():
        if (tree := _find(document, key)) is not None:
            # NVUE has an `lldp` under each interface, where lldpd has one at the top.
            is_nvue = key == "lldp" and key not in document
            return _nvue(document) if is_nvue else NeighborListing(name, list(read(tree)))
    return None


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _mapping(value: Any) -> dict[str, Any]:
    first = next(iter(_items(value)), None)
    return first if isinstance(first, dict) else {}


def _find(tree: Any, key: str) -> Any:
    """The first value under the key, however an API has wrapped it."""
    if isinstance(tree, dict) and key in tree:
        return tree[key]
    children = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return next((found for child in children if (found := _find(child, key)) is not None), None)


def _text(tree: Any, *path: str) -> str:
    for key in path:
        tree = _mapping(tree).get(key)
    if wrapped := _mapping(tree):
        tree = wrapped.get("value", wrapped.get("data"))
    return str(tree).strip().strip('"') if isinstance(tree, str | int) and tree not in UNSTATED else ""


def _lldpd(tree: Any) -> Iterator[Neighbor]:
    """`-f json0` keeps a name beside the other fields, and `-f json` puts the fields under the name."""
    for entry in map(_mapping, _items(_mapping(tree).get("interface"))):
        for port, fields in [(_text(entry, "name"), entry)] if "name" in entry else entry.items():
            chassis = _mapping(_mapping(fields).get("chassis"))
            name = _text(chassis, "name") if "id" in chassis or "name" in chassis else next(iter(chassis), "")
            yield Neighbor(port, name, _text(fields, "port", "id"), _text(fields, "port", "descr"))


def _eos(tree: Any) -> Iterator[Neighbor]:
    if isinstance(tree, list):
        for entry in tree:
            yield Neighbor(_text(entry, "port"), _text(entry, "neighborDevice"), _text(entry, "neighborPort"))
        return
    for port, entries in _mapping(tree).items():
        for entry in _items(_mapping(entries).get("lldpNeighborInfo")):
            far = _mapping(entry).get("neighborInterfaceInfo")
            yield Neighbor(
                port, _text(entry, "systemName"), _text(far, "interfaceId"), _text(far, "interfaceDescription")
            )


def _nxos(tree: Any) -> Iterator[Neighbor]:
    table = _mapping(tree)
    for row in _items(table.get("ROW_nbor", table.get("ROW_nbor_detail"))):
        name = _text(row, "sys_name") or _text(row, "chassis_id")  # the short form puts the name there
        yield Neighbor(_text(row, "l_port_id"), name, _text(row, "port_id"), _text(row, "port_desc"))


def _junos(tree: Any) -> Iterator[Neighbor]:
    for row in _items(_mapping(tree).get("lldp-neighbor-information")):
        yield Neighbor(
            _text(row, "lldp-local-interface") or _text(row, "lldp-local-port-id"),
            _text(row, "lldp-remote-system-name"),
            _text(row, "lldp-remote-port-id"),
            _text(row, "lldp-remote-port-description"),
        )


def _nvue(document: Any) -> NeighborListing:
    neighbors = [
        Neighbor(
            port,
            _text(entry, "chassis", "system-name") or name,
            _text(entry, "port", "name"),
            _text(entry, "port", "description"),
            speed_of(_text(interface, "link", "speed")),
        )
        for port, interface in _mapping(document).items()
        for name, entry in _mapping(_mapping(_mapping(interface).get("lldp")).get("neighbor")).items()
    ]
    return NeighborListing("Cumulus NVUE JSON", neighbors)


_SHAPES: dict[str, tuple[str, Callable[[Any], Iterator[Neighbor]]]] = {
    "lldp": ("lldpd JSON", _lldpd),
    "lldpNeighbors": ("EOS JSON", _eos),
    "TABLE_nbor": ("NX-OS JSON", _nxos),
    "TABLE_nbor_detail": ("NX-OS JSON", _nxos),
    "lldp-neighbors-information": ("Junos JSON", _junos),
}
