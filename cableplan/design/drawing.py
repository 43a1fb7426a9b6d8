"""Racks, trays and keep-outs from the named layers of a DXF drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import atan2, degrees, dist

import numpy as np
import shapely

from cableplan.core.directions import FACING, Front, Point, turned
from cableplan.core.errors import InputError, Problem, raise_if_any, refusal, suggest
from cableplan.core.ranges import check_name, expand, select
from cableplan.core.schema import overridden
from cableplan.core.yamlfile import YamlFile
from cableplan.design.dxf import Drawing, Shape, read_dxf
from cableplan.design.floor_plan import Floor, KeepOut, Rack, Tray
from cableplan.design.schema.floor_keys import DrawingKeys, FloorKeys
from cableplan.design.schema.sheet_keys import beside

_RACK_SIDES_M = (0.3, 3)  # outside which the drawing is surely in another unit
_WIDEST_TRAY_M = 1  # a ring that is narrower is the outline of one tray


def read_drawing(file: YamlFile, floor: FloorKeys) -> Floor:
    keys = floor.drawing
    assert keys
    layers = [*(keys.racks or ()), *keys.trays, *(keys.keep_out or ())]
    reader = _Reader(file, floor, keys, read_dxf(beside(file.name, keys.file), keys.unit, layers))
    return Floor(tuple(reader.racks()), tuple(reader.trays()), keep_outs=tuple(reader.keep_outs()))


@dataclass(frozen=True)
class _Reader:
    file: YamlFile
    floor: FloorKeys
    keys: DrawingKeys
    drawing: Drawing

    def _shapes(self, key: str, layers: Sequence[str]) -> Iterator[Shape]:
        for layer in layers:
            if not (shapes := [shape for shape in self.drawing.shapes if shape.layer.casefold() == layer.casefold()]):
                remedy = suggest(layer, [name for name in self.drawing.layers if name.casefold() != layer.casefold()])
                raise self._refusal(key, f'the drawing has no lines or blocks on a layer "{layer}"; {remedy}')
            yield from shapes

    def _refusal(self, key: str, message: str) -> InputError:
        return refusal(self.file.place("floor", "drawing", key), message)

    def trays(self) -> Iterator[Tray]:
        for layer, keys in self.keys.trays.items():
            for number, shape in enumerate(self._shapes("trays", [layer]), 1):
                is_outline = shape.is_closed and shapely.Polygon(shape.points).buffer(-_WIDEST_TRAY_M / 2).is_empty
                if shape.rotation is not None or is_outline:
                    raise refusal(shape.place, "is a block or an outline; draw each tray as its center line")
                name = f"{layer.lstrip('=+-@').replace(';', '-')}-{number}"
                yield Tray(name, shape.points, overridden(self.floor.tray, keys), shape.place)

    def keep_outs(self) -> Iterator[KeepOut]:
        for number, shape in enumerate(self._shapes("keep_out", self.keys.keep_out or ()), 1):
            # An outline around racks is the wall of their room, and not a solid.
            racks = shapely.points([label.at for label in self.drawing.labels] or np.empty((0, 2)))
            is_solid = shape.is_closed and not shapely.contains(shapely.Polygon(shape.points), racks).any()
            pieces = [shape.points] if is_solid else zip(shape.points, shape.points[1:], strict=False)
            yield from (KeepOut(f"{shape.layer}-{number}", tuple(piece)) for piece in pieces)

    def racks(self) -> list[Rack]:
        shapes = list(self._shapes("racks", self.keys.racks or ()))
        outlines = [shape for shape in shapes if shape.is_closed]
        outlines += self._enclosed([shape for shape in shapes if not shape.is_closed], outlines)
        if self.keys.racks and not outlines:
            raise self._refusal("racks", "those layers hold no closed outline or block; draw each rack as one")
        names = self._names(outlines)
        fronts: dict[str, Front] = {}
        for patterns, front in self.keys.fronts.items():
            try:
                fronts |= dict.fromkeys(select(expand(patterns), names, "rack"), front)
            except ValueError as error:
                raise self._refusal("fronts", str(error)) from None
        return sorted(
            (self._rack(name, shape, fronts.get(name)) for name, shape in zip(names, outlines, strict=True)),
            key=lambda rack: (rack.name.rstrip("0123456789"), len(rack.name), rack.name),
        )

    def _enclosed(self, lines: Sequence[Shape], outlines: Sequence[Shape]) -> list[Shape]:
        """Racks that are drawn as separate lines. Other lines, such as the swing of a door, enclose no name."""
        network = shapely.union_all([shapely.LineString(line.points) for line in lines], grid_size=0.001)
        labels = shapely.STRtree([shapely.Point(label.at) for label in self.drawing.labels])
        drawn = shapely.STRtree([shapely.MultiPoint(outline.points).convex_hull for outline in outlines])
        return [
            replace(lines[0], points=tuple((x, y) for x, y in shapely.get_coordinates(face).tolist()))
            for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(network).tolist()))
            if len(labels.query(face, "covers")) and not len(drawn.query(face.centroid, "intersects"))
        ]

    def _names(self, outlines: Sequence[Shape]) -> list[str]:
        """A block's own label, else the text inside the outline; that on the rack's own layer comes first."""
        labels = self.drawing.labels
        tree = shapely.STRtree([shapely.Point(label.at) for label in labels])
        names, problems = [], []
        for shape in outlines:
            inside = [labels[n] for n in sorted(tree.query(shapely.MultiPoint(shape.points).convex_hull, "covers"))]
            found = [shape.label] if shape.label else [label.text for label in inside if label.layer == shape.layer]
            found = list(dict.fromkeys(found or [label.text for label in inside]))
            try:
                if len(found) != 1:
                    written = f"several names inside it ({', '.join(found[:4])})" if found else "no name inside it"
                    raise ValueError(f"this rack has {written}; write one there, on the rack's layer")
                names.append(check_name(found[0]))
            except ValueError as error:
                problems.append(Problem(shape.place, str(error)))
        raise_if_any(problems)
        return names

    def _rack(self, name: str, shape: Shape, stated: Front | None) -> Rack:
        box = shapely.get_coordinates(shapely.oriented_envelope(shapely.MultiPoint(shape.points))).tolist()
        sides = [dist(box[0], box[1]), dist(box[1], box[2])] if len(box) > 3 else [0.0, 0.0]
        if not all(_RACK_SIDES_M[0] <= side <= _RACK_SIDES_M[1] for side in sides):
            message = f"rack {name} measures {sides[0]:.3g} by {sides[1]:.3g} m; correct it, or `floor.drawing.unit`"
            raise refusal(shape.place, message)
        bearing = degrees(atan2(box[1][1] - box[0][1], box[1][0] - box[0][0]))
        angle = round((bearing + 45) % 90 - 45, 2) + 0.0
        xs, ys = zip(*(turned(corner, -angle) for corner in box), strict=True)
        front = stated or _nearest_front(turned(FACING["-y"], (shape.rotation or 0) - angle))
        width, depth = round(max(xs) - min(xs), 3), round(max(ys) - min(ys), 3)
        if front.endswith("x"):
            width, depth = depth, width
        if width > depth and not stated:
            raise refusal(shape.place, f"rack {name} lies across {front}; say which way it faces in `drawing.fronts`")
        x, y = (round((box[0][axis] + box[2][axis]) / 2, 4) + 0.0 for axis in (0, 1))
        keys = self.floor.rack.model_copy(update={"width": width, "depth": depth})
        return Rack(name, keys, x, y, front, angle, shape.place)


def _nearest_front(facing: Point) -> Front:
    return min(FACING, key=lambda front: dist(FACING[front], facing))
