"""How full the trays are, and which of them a leaf depends on."""

from dataclasses import replace
from math import pi

import pytest
from support import OSFP, design, messages, model, plan

from cableplan.planner.checks.trays import check_trays
from cableplan.result.totals.tray_fill import fill_trays

CABLE_M2 = pi * 0.005**2
MODELS = {"H": model("server", 1, OSFP), "S": model("switch", 4, OSFP)}
ROW = [{"racks": "A[1-5]", "x": 0, "y": 0}]


def with_10_mm_cables(result):
    result = replace(result, cables=result.cables.assign(diameter_mm=10.0))
    return replace(result, segments=fill_trays(result))


def four_hosts(switch_rack, width=0.1, **floor):
    """One cable from each of four racks to the fifth, in a tray that is 10 mm deep."""
    racks = ",".join(f"A{n}" for n in range(1, 6) if f"A{n}" != switch_rack)
    fabric = {"speed": "800G", "rails": 1, "leaf": {"racks": switch_rack}, "spine": None}
    floor |= {"rows": ROW, "tray": {"width": width, "depth": 0.01}}
    tree = design(4, fabric, "H", "S", gpu={"racks": racks, "per_rack": 1}, models=MODELS, floor=floor)
    return with_10_mm_cables(plan(tree | {"parts": {"media": ["aoc"]}}))


@pytest.mark.parametrize(("switch_rack", "side_by_side"), [("A5", 4), ("A2", 3), ("A3", 2)])
def test_fill_counts_only_the_cables_that_lie_side_by_side(switch_rack, side_by_side):
    assert four_hosts(switch_rack).segments.fill.max() == pytest.approx(side_by_side * CABLE_M2 / 0.001, abs=0.0001)


def test_a_cable_that_enters_a_segment_at_its_very_end_fills_it():
    trays = [{"name": "west", "path": [[0, 0.6], [0.3, 0.6]]}, {"name": "main", "path": [[0.3, 0.6], [2.4, 0.6]]}]
    fill = four_hosts("A5", trays=trays).segments.fill
    assert fill.tolist() == pytest.approx([CABLE_M2 / 0.001, 4 * CABLE_M2 / 0.001], abs=0.0001)


@pytest.mark.parametrize(
    ("width", "found"), [(0.13, []), (0.12, [("tray-fill", "26.2%")]), (0.06, [("tray-overfull", "52.4%")])]
)
def test_fill_is_judged_by_the_25_and_50_percent_rules(width, found):
    findings = check_trays(four_hosts("A5", width))
    assert [(each.code.text, each.message.split()[2]) for each in findings] == found


def test_an_overfull_assumed_floor_is_only_a_note():
    result = with_10_mm_cables(plan(design(32, floor={"tray": {"width": 0.1}})))
    assert [(each.code.text, each.code.severity) for each in check_trays(result)] == [("assumed-tray-fill", "note")]


def test_a_cable_of_unknown_diameter_is_not_passed_over_in_silence():
    result = four_hosts("A5")
    (finding,) = check_trays(
        replace(
            result, cables=result.cables.assign(diameter_mm=float("nan")), segments=result.segments.assign(fill=0.0)
        )
    )
    assert "leaves out 4 cables" in finding.message


@pytest.mark.parametrize(("spine_racks", "is_cut"), [("B1,B2", True), ("B1,B5", False), ("B1,A3", False)])
def test_a_leaf_whose_uplinks_share_one_segment_is_named(spine_racks, is_cut):
    fabric = {"speed": "800G", "rails": 1, "leaf": {"racks": "A3"}}
    fabric["spine"] = {"racks": spine_racks, "per_rack": 1, "count": 2}
    paths = [
        [[0, 0.6], [1.2, 0.6]],
        [[1.2, 0.6], [2.4, 0.6]],
        [[0, 0.6], [0, 3.6], [0.6, 3.6]],
        [[2.4, 0.6], [2.4, 3.6]],
    ]
    floor = {
        "rows": [*ROW, {"racks": "B[1-5]", "x": 0, "y": 3}],
        "trays": [{"name": f"t{n}", "path": path} for n, path in enumerate(paths)],
    }
    found = messages(plan(design(2, fabric, "H", "S", models=MODELS, floor=floor)), "single-tray-path")
    assert bool(found) == is_cut
    assert all("Every uplink of f-leaf-001" in message for message in found)
