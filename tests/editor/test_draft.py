"""Edits of a design, and its file, without a server."""

import codecs
import json
import shutil
from dataclasses import replace

import pytest
from pydantic import TypeAdapter
from support import SAMPLES, design, save

import cableplan
from cableplan.api.editing import Draft, Edit
from cableplan.api.editing.merging import merged
from cableplan.api.editing.places import places_in
from cableplan.core.yamlfile import parse_yaml
from cableplan.design.load import without_devices
from cableplan.design.rack_edits import rows_of, shifted, swapped, with_racks_moved
from cableplan.design.rewriting import rewritten

HEAD = """\
format: 1
name: hall  # ours
hosts:
  gpu: {model: Generic 100G server, names: "host[1-4]", racks: "A[1-2]", per_rack: 2}
fabrics:
  data: {protocol: ethernet, speed: 100G, attach: {gpu: data}, rails: 1, leaf: {model: SN4600C, racks: A3, names: sw}}
"""
HALL = HEAD + 'floor:\n  rows:\n    - {racks: "A[1-3]", x: 0, y: 0}\n'
FLOORS = {
    "rows that follow": """
  rows:
    - {racks: "A[1-3]", x: 0, y: 0, along: -x, room: west}  # first
    - racks: "B[1-3]"
    - {racks: "C[1-3]", width: 0.8}
""",
    "turned rows in a room, in feet": """
  rooms: {East: {x: 100, y: 10}}
  rows:
    - {racks: "A[1-3]", x: 24 in, y: 0, angle: 30, room: east}  # first
    - {racks: "B[1-3]"}
    - {racks: "C[1-3]", x: 0, y: 0, front: west, room: west}
length_unit: ft
""",
    "tiles": """
  tiles: 2 ft
  rows:
  - {racks: "A[1-3]", tile: B2}  # first
  - {racks: "B[1-3],C[1-3]", tile: B9, front: north}
""",
    "a sheet": """
  rooms: {east: {x: 50, y: 0}}
  rows: [{racks: "C[1-3]", x: 0, y: 9, room: west}]  # first
  racks: racks.csv
""",
}
RACKS = "rack,x,y,front,room\nA[1-3],0,0,south,east\nB[1-3],0,5,north,east\n"


def edited(draft, do, **keys):
    return draft.edit(TypeAdapter(Edit).validate_python({"do": do, **keys}), draft.version)


def standing(racks):
    return [(r.name, r.keys.room.casefold(), pytest.approx((r.x, r.y, *r.facing), abs=5e-4)) for r in racks]


@pytest.mark.parametrize("floor", FLOORS)
def test_racks_go_where_they_are_sent_and_the_others_stay(floor, tmp_path):
    save(RACKS, tmp_path, "racks.csv")
    text, name = HEAD + "floor:" + FLOORS[floor], str(tmp_path / "hall.yaml")
    moves = [
        lambda racks: [shifted(racks[f"A{n}"], (1.5, -2)) for n in (1, 2, 3)],
        lambda racks: [shifted(racks["B2"], (0, 20))],
        lambda racks: swapped(racks["A1"], racks["B3"]),
        lambda racks: swapped(racks["A2"], racks["C2"]),
        lambda racks: [replace(racks["B1"], x=-7.0)],
    ]
    for move in moves:
        before = without_devices(parse_yaml(text, name))
        racks = {rack.name: rack for rack in before.floor.racks}
        racks |= {rack.name: rack for rack in move(racks)}
        text = rewritten(text, with_racks_moved(before, racks.values()))
        after = without_devices(parse_yaml(text, name)).floor.racks
        assert [(r.name, r.keys.room.casefold(), (r.x, r.y, *r.facing)) for r in after] == standing(racks.values())
    assert text.startswith(HEAD) and "# first" in text and (tmp_path / "racks.csv").read_text() == RACKS


def test_a_row_is_the_racks_in_one_line_however_they_are_listed():
    rows = '[{racks: "A[1-2]", x: 0, y: 0, angle: 90}, {racks: A3, x: 0, y: 2, front: +x}'
    rows += ", {racks: B1, x: 0, y: 30, front: +x}]"
    racks = without_devices(parse_yaml(f"{HEAD}floor: {{rows: {rows}}}", "")).floor.racks
    assert [[rack.name for rack in row] for row in rows_of(racks)] == [["A1", "A2", "A3"], ["B1"]]


@pytest.mark.parametrize("is_issued", [False, True])
def test_stating_an_assumed_floor_changes_no_place_and_no_cable(is_issued, tmp_path):
    tree = design(44, gpu={"omit": "gpu-002"}, length_unit="ft")
    tree["hosts"]["store"] = {"model": "Generic 400G server", "count": 3}
    tree["fabrics"]["f"]["attach"]["store"] = {"ports": "data", "leaves": "own"}
    if is_issued:
        cableplan.write(cableplan.plan(cableplan.load_design(save(tree, tmp_path))), tmp_path / "issued", "tables")
        tree["baseline"] = "issued"
    draft = Draft(save(tree, tmp_path))
    before = draft.preview.plan
    assert "now stated" in edited(draft, "move-racks", racks=["R01"], by=(0, 0))[0]
    after, columns = draft.preview.plan, ["cable", "part", "length_m"]
    assert before.manifest.assumed_floor and not after.manifest.assumed_floor
    assert after.devices.equals(before.devices) and after.cables[columns].equals(before.cables[columns])
    assert after.cables.routed_m.tolist() == pytest.approx(before.cables.routed_m.tolist(), abs=0.002)


def test_a_revision_in_feet_with_phases_and_a_sheet_is_edited_and_written(tmp_path):
    save(RACKS, tmp_path, "racks.csv")
    text = HEAD + 'length_unit: ft\nfloor: {racks: racks.csv}\nphases: {1: "host[1-2]", 2: "host[3-4]"}\n'
    issued = cableplan.plan(cableplan.load_design(save(text, tmp_path)))
    cableplan.write(issued, tmp_path / "issued", "tables")
    draft = Draft(save(text + "baseline: issued\n", tmp_path))
    with draft.confined():
        edited(draft, "move-device", device="host4", rack="B3")
        draft.save()
        draft.write("revised", phase=None, force=False)
    changed = cableplan.diff(issued, cableplan.load_plan(tmp_path / "revised")).changes.cable
    assert set(changed) & set(issued.cables.cable) == set(issued.ends.cable[issued.ends.device == "host4"])
    assert draft.preview.floor()["phases"] == [1, 2]


def test_a_device_moves_alone_or_changes_places(tmp_path):
    draft = Draft(save(HALL, tmp_path))
    places = places_in(draft.preview.layout)
    edited(draft, "move-device", device="host1", rack="A3")
    assert places_in(draft.preview.layout) == (places := places | {"host1": ("A3", 1)})
    edited(draft, "move-device", device="host2", rack="A2", u=1)
    assert places_in(draft.preview.layout) == places | {"host2": places["host3"], "host3": places["host2"]}


@pytest.mark.parametrize(
    ("do", "keys", "message"),
    [
        ("move-racks", {"racks": ["A1"], "by": (0.3, 0)}, "stands on rack A1"),
        ("move-racks", {"racks": ["Z1"], "by": (1, 0)}, 'no rack "Z1"'),
        ("move-device", {"device": "sw", "rack": "A1", "u": 1}, "overlaps"),
        ("move-device", {"device": "none", "rack": "A1"}, 'no device "none"'),
        ("draw", {"shape": "tray", "corners": [(1, 1), (1, 1)]}, "stays on one point"),
        ("remove-shape", {"shape": "keep-out", "name": "wall"}, "is not listed"),
        ("set", {"settings": ["fabrics.data.speed=slow"]}, "speed"),
    ],
)
def test_an_edit_that_leaves_no_plan_changes_nothing(do, keys, message, tmp_path):
    draft = Draft(save(HALL, tmp_path))
    with pytest.raises(cableplan.InputError, match=message):
        edited(draft, do, **keys)
    assert draft.text == HALL and not draft.state()["can_undo"]


def test_trays_and_keep_outs_move_in_their_rooms_coordinates_and_unit(tmp_path):
    floor = """length_unit: ft
floor:
  rooms: {east: {x: 100, y: 0}}
  rows: [{racks: "A[1-3]", x: 0, y: 0, room: east}]
  trays:
    - {name: over, room: east, path: [[0, 2], [6, 2]]}  # hung
  keep_out:
    - {name: column, room: east, outline: [[10, 0], [12, 2]]}
"""
    draft = Draft(save(HEAD + floor, tmp_path))
    edited(draft, "move-shape", shape="tray", name="over", by=(0, 0.3048))
    edited(draft, "move-shape", shape="keep-out", name="column", by=(0.6096, 0))
    moved = floor.replace("[[0, 2], [6, 2]]", "[[0, 3], [6, 3]]").replace("[[10, 0], [12, 2]]", "[[12, 0], [14, 2]]")
    assert draft.text == HEAD + moved
    edited(draft, "remove-shape", shape="keep-out", name="column")
    assert draft.text == HEAD + moved.partition("  keep_out")[0]


def test_a_drawings_racks_move_in_the_design_and_its_trays_are_refused(tmp_path):
    drawing = pytest.importorskip("ezdxf").new(units=6)
    space = drawing.modelspace()
    for n in range(3):
        space.add_lwpolyline([(n, 0), (n + 0.6, 0), (n + 0.6, 1.2), (n, 1.2)], close=True, dxfattribs={"layer": "R"})
        space.add_text(f"A{n + 1}", dxfattribs={"layer": "R", "insert": (n + 0.2, 0.5), "height": 0.1})
    space.add_line((0, 1.2), (9, 1.2), dxfattribs={"layer": "T"})
    drawing.saveas(tmp_path / "hall.dxf")
    draft = Draft(save(HEAD + "floor:\n  drawing: {file: hall.dxf, racks: R, trays: T}\n", tmp_path))
    edited(draft, "move-racks", racks=["A3"], by=(2, 0))
    assert draft.text.endswith("  moved:\n    A3: {x: 4.3, y: 0.6}\n")
    with pytest.raises(cableplan.InputError, match="T-1 comes from the drawing"):
        edited(draft, "move-shape", shape="tray", name="T-1", by=(1, 0))


def test_copper_reaches_as_far_as_its_longest_cable(tmp_path):
    """The 100G DAC is 3 m at most. With no allowances, and the tray at the top, the way is across and then down."""
    floor = """parts: {media: "dac,aoc", vendors: generic}
lengths: {dressing: 0, margin: 0%}
floor:
  rack: {height_u: 10, base: 0}
  tray: {height: 0.4445}
  rows: [{racks: "A3,A1", x: 0, y: 0}, {racks: A2, x: 2.7, y: 0}, {racks: B1, x: 3.3, y: 0}]
  trays: [{name: front, path: [[0, -0.6], [4, -0.6]]}, {name: rear, path: [[0, 0.6], [4, 0.6]]}]
"""
    (reach,) = Draft(save(HEAD + floor, tmp_path)).preview.reach("sw")
    assert (reach["meters"], reach["whole"], reach["part"]) == (3, ["A1", "A3"], ["A2"])


def test_links_through_panels_reach_as_copper_only_when_cabled_direct():
    between_switches, to_hosts = Draft(SAMPLES / "two-halls.yaml").preview.reach("compute-leaf-001")
    assert (between_switches["media"], between_switches["meters"], to_hosts["media"]) == ("AEC", 7, "")
    assert not any(rack.startswith("E") for rack in between_switches["whole"] + between_switches["part"])


def test_the_totals_and_findings_are_those_of_check(tmp_path):
    draft = Draft(shutil.copy(SAMPLES / "starter.yaml", tmp_path / "hall.yaml"))
    draft.advise()
    checked = cableplan.plan(cableplan.load_design(draft.path))
    assert sorted(finding["message"] for finding in draft.state()["findings"]) == sorted(checked.findings.message)
    assert draft.state()["saved_totals"]["optics_max_w"] == cableplan.summarize(checked)["optics_max_w"]


def test_a_save_keeps_the_line_ends_the_mark_and_the_rights_of_the_file(tmp_path):
    def saved(text):
        return codecs.BOM_UTF8 + f"# Halle Süd\n{text}".replace("\n", "\r\n").encode()

    (path := tmp_path / "hall.yaml").write_bytes(saved(HALL))
    path.chmod(0o640)
    draft = Draft(path)
    edited(draft, "move-racks", racks=["A1", "A2", "A3"], by=(1, 0))
    assert path.read_bytes() == saved(HALL)
    draft.save()
    assert path.read_bytes() == saved(HALL.replace("x: 0", "x: 1")) and path.stat().st_mode & 0o777 == 0o640
    draft.undo()
    draft.save()
    assert path.read_bytes() == saved(HALL) and list(tmp_path.iterdir()) == [path]


def test_text_that_was_typed_while_the_file_was_loaded_is_not_saved_over_it(tmp_path):
    draft = Draft(path := save(HALL, tmp_path))
    base = draft.state()["base"]
    path.write_text(HALL + "# theirs\n")
    draft.refresh()
    draft.set_text("# mine\n" + HALL, base)
    with pytest.raises(cableplan.InputError, match="changed on disk"):
        draft.save()
    draft.merge()
    draft.save()
    assert path.read_text() == f"# mine\n{HALL}# theirs\n"


def test_a_changed_sheet_is_loaded_and_a_deleted_design_can_be_saved_again(tmp_path):
    save(RACKS, tmp_path, "racks.csv")
    draft = Draft(path := save(text := HEAD + "floor: {racks: racks.csv}\n", tmp_path))
    with draft.confined():
        save(RACKS + "C1,0,9,north,east\n", tmp_path, "racks.csv")
        path.unlink()
        draft.refresh()
        assert draft.state()["totals"]["racks"] == 7 and "cannot be read" in draft.state()["unreadable"]
        draft.save()
    assert path.read_text() == text and json.dumps(draft.state(), allow_nan=False)


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [("A b c", "a b C", "A b C"), ("a c", "a b c d", "a c d"), ("A b c", "A b c", "A b c"), ("a B c", "a X c", None)],
)
def test_changes_to_different_lines_are_merged(ours, theirs, both):
    assert merged(*(text.replace(" ", "\n") for text in ("a b c", ours, theirs))) == (both and both.replace(" ", "\n"))
