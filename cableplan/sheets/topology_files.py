"""Topology files as tables of links: the DOT of PTM and NVIDIA Air, containerlab's YAML, and Air's JSON."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from cableplan.core.errors import Place, refusal
from cableplan.core.limits import MAX_YAML_BYTES
from cableplan.core.yamlfile import KeyPath, Tree, parse_yaml
from cableplan.sheets.grid import Grid, rectangle

_MOST_DOT_LINKS = 20_000  # pydot reads some hundreds a second
_DEEPEST = 4  # and its time doubles with each level of braces
_COMMENT = r"//[^\n]*|/\*.*?\*/|^[ \t]*#[^\n]*"
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_DOT = re.compile(rf"\s*(?:(?>{_COMMENT})\s*)*+(?:strict\s+)?(?:di)?graph\b[^{{,;\n]*\s*\{{", re.I | re.M | re.S)
_EDGE_MARK = re.compile(rf"{_QUOTED}|{_COMMENT}|(--|->)|([{{}}])", re.M | re.S)
_DOT_END = re.compile(rf"({_QUOTED}|[^:]*)(?::({_QUOTED}|.*))?", re.S)
_TREE = re.compile(r'\A\s*\{\s*"|^topology: *(\{.*|#.*)?\r?$', re.M)
_OUTSIDE = ("host", "mgmt-net", "macvlan")  # containerlab's names for what is no node of the lab
_NODE_FIELDS = {"role": ("function", "role", "group"), "model": ("model",)}


class _Link(NamedTuple):
    line: int
    ends: list[tuple[str, str]]  # a device and a port; fewer than two if it leads out of the topology
    attributes: Mapping[str, str]


def read_topology(file: str, text: str) -> Grid | None:
    """None if the text is no topology."""
    if _DOT.match(text):
        return _grid(file, *_read_dot(file, text))
    return _grid(file, *_read_tree(file, text)) if _TREE.search(text) else None


def _grid(file: str, links: list[_Link], nodes: Mapping[str, Any]) -> Grid:
    if not links:
        raise refusal(Place(file), "has no links; name a PTM, containerlab or NVIDIA Air topology that lists some")

    def described(device: str, port: str) -> list[str]:
        keys = nodes[device] if isinstance(nodes.get(device), dict) else {}
        stated = ((keys[name] for name in names if isinstance(keys.get(name), str)) for names in _NODE_FIELDS.values())
        return [device, port, *(next(found, "") for found in stated)]

    others = list(dict.fromkeys(name for link in links for name in link.attributes))
    rows = [[*(f"{end}_{field}" for end in "az" for field in ("device", "port", *_NODE_FIELDS)), *others]]
    for link in links:
        a, z = [*link.ends, ("", ""), ("", "")][:2]
        rows.append([*described(*a), *described(*z), *(link.attributes.get(name, "") for name in others)])
    return Grid(file, "", rectangle(rows, Place(file)), lines=[0, *(link.line for link in links)])


def _read_dot(file: str, text: str) -> tuple[list[_Link], dict[str, Any]]:
    import pydot

    lines = _edge_lines(file, text)
    with redirect_stdout(io.StringIO()) as complaint:  # pydot prints its errors
        graphs = pydot.graph_from_dot_data(text)
    if not graphs:
        at = re.search(r"line:(\d+)", complaint.getvalue())
        message = 'is not valid DOT here; write each link like "leaf1":"swp1" -- "spine1":"swp1", with the quotes'
        raise refusal(Place(file, int(at[1]) if at else 0), message)
    parts = [part for graph in graphs for part in _with_subgraphs(graph)]
    edges = [edge for part in parts for edge in sorted(part.get_edges(), key=lambda edge: edge.get_sequence())]
    if len(parts) > len(graphs) or len(edges) != len(lines):  # pydot keeps no lines, and here the order is lost too
        lines = list(range(1, len(edges) + 1))
    links = [
        _Link(line, [_dot_end(file, line, end) for end in (edge.get_source(), edge.get_destination())], _keys(edge))
        for line, edge in zip(lines, edges, strict=True)
    ]
    return links, {_unquoted(node.get_name()): _keys(node) for part in parts for node in part.get_nodes()}


def _edge_lines(file: str, text: str) -> list[int]:
    """The line of each link. Refuses what pydot would take too long over."""
    lines, line, counted, depth = [], 1, 0, 0
    for mark in _EDGE_MARK.finditer(text):
        line, counted = line + text.count("\n", counted, mark.start()), mark.start()
        if mark[1]:
            lines.append(line)
        depth += {"{": 1, "}": -1}.get(mark[2], 0)
        if depth > _DEEPEST:
            raise refusal(Place(file, line), f"nests over {_DEEPEST} levels of braces, the limit; remove the subgraphs")
    if len(lines) > _MOST_DOT_LINKS or len(text) > MAX_YAML_BYTES:
        limit = f"{_MOST_DOT_LINKS:,} links or {MAX_YAML_BYTES:,} bytes"
        raise refusal(Place(file), f"is over the limit of {limit} for a DOT file; split it, or list them in a sheet")
    return lines


def _with_subgraphs(graph: Any) -> Iterator[Any]:
    yield graph
    for part in graph.get_subgraphs():
        yield from _with_subgraphs(part)


def _keys(element: Any) -> dict[str, str]:
    return {name: _unquoted(str(value)) for name, value in element.get_attributes().items()}


def _unquoted(text: str) -> str:
    return text[1:-1].replace('\\"', '"') if re.fullmatch(_QUOTED, text) else text


def _dot_end(file: str, line: int, end: object) -> tuple[str, str]:
    found = _DOT_END.fullmatch(end) if isinstance(end, str) else None
    if not found:
        raise refusal(Place(file, line), "links a whole group of nodes; give each link a line of its own")
    return (_unquoted(found[1]), _unquoted(found[2])) if found[2] else _split(_unquoted(found[1]))


def _split(end: str) -> tuple[str, str]:
    device, _, port = end.partition(":")
    return device, port


def _read_tree(file: str, text: str) -> tuple[list[_Link], dict[str, Any]]:
    if len(text) > MAX_YAML_BYTES:
        raise refusal(Place(file), f"is over the limit of {MAX_YAML_BYTES:,} bytes; list its links in a sheet")
    document = parse_yaml(text, file)
    path: KeyPath = tuple(key for key in ("topology", "content") if isinstance(document.tree.get(key), dict))[:1]
    topology = document.tree[str(path[0])] if path else document.tree
    assert isinstance(topology, dict)
    listed, nodes = topology.get("links"), topology.get("nodes")
    links = []
    for number, link in enumerate(listed if isinstance(listed, list) else []):
        place, keys = document.place(*path, "links", number), link if isinstance(link, dict) else {}
        ends = keys.get("endpoints") or ([keys["endpoint"]] if "endpoint" in keys else link)
        if not isinstance(ends, list) or len(ends) > 2:
            raise refusal(place, 'is no link; give it two ends, as in endpoints: ["leaf1:eth1", "spine1:eth1"]')
        inside = [end for end in map(_tree_end, ends) if end[1] and end[0] not in _OUTSIDE]
        labels = keys.get("labels")
        stated = labels.items() if isinstance(labels, dict) else ()
        links.append(_Link(place.line, inside, {name: value for name, value in stated if isinstance(value, str)}))
    return links, nodes if isinstance(nodes, dict) else {}


def _tree_end(end: Tree) -> tuple[str, str]:
    """Air's `exit` and `unconnected` have no port."""
    if isinstance(end, dict):
        return str(end.get("node", "")), str(end.get("interface", ""))
    return _split(str(end))
