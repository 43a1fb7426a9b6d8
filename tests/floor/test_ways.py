"""Cross trays, spans, blocked trays, and the ways that a revision keeps."""

from dataclasses import replace

import pytest
from support import load, messages, plan, plan_stating, refusal
from support.floors import OVER_A, OVER_B, ROW, SECOND_ROW, one_link, tray

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.site_pins import SitePins
from cableplan.planner.arrange import arrange
from cableplan.planner.baseline import pins_of
from cableplan.planner.cabling.panel_lengths import LinkLengths

LONG_ROWS = [{"racks": "A[1-9]", "x": 0, "y": 0}, {"racks": "B[1-9]", "x": 0, "y": 3}]
WEST, MIDDLE, EAST = (tray(name, [x, 0.6], [x, 3.6]) for name, x in (("w", 0), ("m", 1), ("e", 3)))


def across(**floor):
    """From A4 to B5, near the middle of two rows of nine."""
    tree = one_link("B5", {"rows": LONG_ROWS} | floor)
    tree["hosts"]["gpu"]["racks"] = "A4"
    return tree


def measured(tree, pins):
    design = load(tree)
    _, layout, wiring = arrange(design, pins)
    return LinkLengths(design, layout, wiring, pins).direct


def blocking(*names, pins=None):
    return replace(pins or BaselinePins(), site=SitePins(blocked_trays=frozenset(names)))


def test_cross_trays_stand_at_every_nth_rack():
    assert plan(across()).cables.tray_m.tolist() == pytest.approx([2.4 + 3 + 3])
    result = plan(across(cross_trays={"every": 4}))
    assert (result.routes.trays.tolist(), result.cables.tray_m.tolist()) == (["over-A1;cross-A4;over-B1"], [3.6])
    added = result.segments[result.segments.tray.str.startswith("cross-A")]
    assert dict(zip(added.tray, added.from_x_m, strict=True)) == {"cross-A4": 1.8, "cross-A8": 4.2}


def test_cross_trays_follow_turned_rows_and_go_around_columns():
    rows = [{"racks": "A[1-9]", "x": 0, "y": 0, "angle": 30}, {"racks": "B[1-9]", "front": "-y"}]
    assert plan(across(rows=rows, cross_trays=4)).cables.tray_m[0] == pytest.approx(2.4 + 0.6, abs=0.003)
    column = {"name": "column", "outline": [[1.7, 1.5], [1.9, 1.7]]}  # the tray keeps 0.3 m from it
    assert plan(across(cross_trays=4, keep_out=[column])).cables.tray_m[0] == pytest.approx(3.6 + 2 * 0.4, abs=0.003)


def test_cross_trays_join_stated_trays_too():
    result = plan(across(cross_trays=4, trays=[OVER_A, tray("b", [0, 4], [3, 4])]))
    assert (result.routes.trays.tolist(), result.cables.tray_m.tolist()) == (["a;cross-A4;b"], [3.4 + 0.6])


def test_a_revision_leaves_cables_in_their_trays_when_a_shorter_way_opens():
    first = plan(across())
    second = plan(across(cross_trays=4), first)
    third = plan(across(cross_trays=4), second)
    for result in (second, third):
        assert result.routes.trays.tolist() == ["over-A1;cross-west;over-B1"]
        assert result.cables.routed_m.tolist() == first.cables.routed_m.tolist()
        used = [int(number) for number in result.routes.segments[0].split(";")]
        assert set(result.segments.tray[used]) == {"over-A1", "cross-west", "over-B1"}


def test_a_revision_takes_the_shortest_way_once_the_issued_one_has_changed():
    rows = {"rows": [ROW, SECOND_ROW]}
    issued = plan(one_link("B1", rows | {"trays": [OVER_A, OVER_B, MIDDLE]}))
    moved = one_link("B1", rows | {"trays": [OVER_A, OVER_B, EAST | {"name": "m"}, WEST]})
    assert plan(moved, issued).routes.trays.tolist() == ["a;w;b"]


def test_nothing_runs_in_a_blocked_tray():
    tree = one_link("B2", {"rows": [ROW, SECOND_ROW], "trays": [OVER_A, OVER_B, MIDDLE, EAST]})
    pins = pins_of(plan(tree))
    assert set(measured(tree, blocking("e", pins=pins)).routes.trays) == {"a;m;b"}
    detour = measured(tree, blocking("m", pins=pins))
    assert set(detour.routes.trays) == {"a;e;b"}
    assert detour.by_pathway["fiber"].tray_m.tolist() == pytest.approx([3 + 3 + 2.4])
    assert "no trays for fiber lead" in measured(tree, blocking("m", "e")).by_pathway["fiber"].obstacle[0]
    assert "no tray for fiber" in measured(tree, blocking("a", "b", "m", "e")).by_pathway["fiber"].obstacle[0]


def buildings(**tie):
    rows = [{"racks": "A1", "x": 0, "y": 0, "room": "a"}, {"racks": "B1", "x": 100, "y": 0, "room": "b"}]
    ties = [{"name": "campus", "from": "A1", "to": "B1", "length": 400} | tie]
    return one_link("B1", {"rows": rows, "ties": ties}, "single-mode")


def test_a_span_takes_no_margin_and_no_copper():
    conduit, span = (measured(tree, BaselinePins()) for tree in (buildings(), buildings(fiber="os2", loss="1.5 dB")))
    assert conduit.by_pathway["fiber"].routed_m[0] - span.by_pathway["fiber"].routed_m[0] == pytest.approx(0.05 * 400)
    assert (conduit.spans[0], span.spans[0]) == ((), (("campus", "OS2", 1.5, 400, False),))
    assert span.by_pathway["copper"].obstacle[0]


def test_a_tie_is_a_conduit_or_a_span():
    assert "add the span's `fiber`" in refusal(buildings(loss=2))
    assert "carries no copper" in refusal(buildings(fiber="OS2", carries="copper"))


def apart(length, **floor):
    rows = [{"racks": "A1", "x": 0, "y": 0, "room": "a"}, {"racks": "B1", "x": 12, "y": 0, "room": "b"}]
    return plan_stating(one_link("B1", {"rows": rows} | floor), "gpu-001", length=length)


def test_a_stated_length_must_cover_the_distance_between_its_racks():
    (message,) = messages(apart("1"), "shorter-than-distance")
    assert "leaves 1 m between racks A1 and B1, which are at least 11.4 m apart" in message  # 12 less a rack's width
    assert not messages(apart("11.5"), "shorter-than-distance")


def test_rooms_that_a_tie_joins_are_as_near_as_it_is_long():
    ties = [{"name": "duct", "from": "a", "to": "b", "length": 5}]
    assert not messages(apart("8", ties=ties), "shorter-than-distance")
    assert messages(apart("4", ties=ties), "shorter-than-distance")
