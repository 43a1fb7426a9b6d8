"""The lines, blocks and text of a DXF file, in meters. Only this module uses ezdxf, which is optional."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import dist
from pathlib import Path
from typing import Any

from cableplan.core.directions import Point
from cableplan.core.errors import InputError, Place, refusal
from cableplan.core.limits import MAX_DRAWING_BYTES, MAX_LENGTH_M
from cableplan.core.textfile import read_bytes
from cableplan.core.units import METERS_IN

_UNITS = {1: "in", 2: "ft", 4: "mm", 5: "cm", 6: "m"}  # by $INSUNITS
_CURVES = ("LINE", "LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE")
_NAME_TAGS = ("NAME", "RACK", "RACK_NAME", "RACK_ID", "RACKID", "ID", "TAG", "LABEL")
_SAG_M = 0.02  # by which the straight pieces of a curve may stray from it
_DEEPEST_BLOCK = 4


@dataclass(frozen=True)
class Shape:
    layer: str
    points: tuple[Point, ...]  # a block gives its outline
    place: Place
    rotation: float | None = None  # of a block
    label: str = ""  # a block's attribute

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 3 and self.points[0] == self.points[-1]


@dataclass(frozen=True)
class Label:
    layer: str
    text: str
    at: Point


@dataclass(frozen=True)
class Drawing:
    layers: Sequence[str]
    shapes: Sequence[Shape]  # on the layers that were asked for
    labels: Sequence[Label]  # on any layer


def read_dxf(path: Path, unit: str | None, layers: Sequence[str]) -> Drawing:
    place = Place(str(path))
    try:
        from ezdxf import recover
    except ImportError:
        raise refusal(place, "reading a drawing needs ezdxf; run `pip install ezdxf`") from None
    data = read_bytes(path, MAX_DRAWING_BYTES, "save only the layers of racks, trays and walls")
    try:
        document = recover.read(BytesIO(data))[0]
        unit = unit or _UNITS.get(document.header.get("$INSUNITS", 0))
        if not unit:
            raise refusal(place, "does not say what unit it is drawn in; add `unit` to `floor.drawing`")
        scale, entities = METERS_IN[unit], list(document.modelspace())
        wanted = {layer.casefold() for layer in layers}
        shapes = [_shape(each, scale, place) for each in entities if each.dxf.layer.casefold() in wanted]
        labels = [_label(each, scale) for each in entities if each.dxftype() in ("TEXT", "MTEXT")]
        return Drawing(sorted({each.dxf.layer for each in entities}), list(filter(None, shapes)), labels)
    except InputError:
        raise
    except Exception:  # A damaged drawing fails in ezdxf with errors of any class.
        raise refusal(place, "is damaged, or is no DXF drawing; save it from the CAD program as ASCII DXF") from None


def _shape(entity: Any, scale: float, file: Place) -> Shape | None:
    from shapely import MultiPoint, get_coordinates

    points = list(_points(entity, scale))
    if not all(abs(value) <= MAX_LENGTH_M * 100 for point in points for value in point):
        raise ValueError("a point is infinitely far")
    if len(set(points)) < 2:
        return None
    if len(points) > 3 and dist(points[0], points[-1]) < _SAG_M:  # closed by eye
        points[-1] = points[0]
    layer = entity.dxf.layer
    place = Place(file.file, key=f"layer {layer}, at {points[0][0] / scale:g}, {points[0][1] / scale:g}")
    if entity.dxftype() != "INSERT":
        return Shape(layer, tuple(points), place)
    outline = tuple((x, y) for x, y in get_coordinates(MultiPoint(points).convex_hull).tolist())
    texts = {attribute.dxf.tag.upper(): attribute.dxf.text.strip() for attribute in entity.attribs}
    only = next(iter(texts.values())) if len(texts) == 1 else ""
    label = next((texts[tag] for tag in _NAME_TAGS if texts.get(tag)), only)
    return Shape(layer, outline, place, entity.dxf.rotation + (180 if entity.dxf.yscale < 0 else 0), label)


def _points(entity: Any, scale: float, depth: int = 0) -> Iterator[Point]:
    from ezdxf.path import make_path

    if entity.dxftype() == "INSERT" and depth < _DEEPEST_BLOCK:
        for part in entity.virtual_entities():
            yield from _points(part, scale, depth + 1)
    elif entity.dxftype() in _CURVES:
        for vertex in make_path(entity).flattening(_SAG_M / scale):
            yield round(vertex.x * scale, 4) + 0.0, round(vertex.y * scale, 4) + 0.0


def _label(entity: Any, scale: float) -> Label:
    at = entity.get_placement()[1] if entity.dxftype() == "TEXT" else entity.dxf.insert
    return Label(entity.dxf.layer, entity.plain_text().strip().partition("\n")[0], (at[0] * scale, at[1] * scale))
