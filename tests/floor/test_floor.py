import pytest
from support import design, messages, plan, refusal
from support.floors import OVER_A, OVER_B, ROW, SECOND_ROW, one_link, tray

U = 0.04445
LOW, HIGH = 0.1 + 0.5 * U, 0.1 + 47.5 * U  # the ports of 1 U devices at U1 and U48
TERMS = ["dressing_m", "vertical_m", "horizontal_m", "tray_m", "margin_m", "service_loop_m"]


TO_TRAY = (2.8 - LOW) + (2.8 - HIGH)


@pytest.mark.parametrize(
    ("tree", "way", "loop"),
    [
        (one_link("A1", {}), HIGH - LOW, 0),
        (one_link("A1", {}, side="front"), HIGH - LOW + 1.2, 0),
        (one_link("A2", {"pass_through": True}), HIGH - LOW + 0.6, 0),
        (one_link("A2", {}), TO_TRAY + 0.6, 1),
        (one_link("A3", {"pass_through": True}), TO_TRAY + 1.2, 1),
        (one_link("A2", {}, media="aec"), TO_TRAY + 0.6, 0),
        (one_link("A2", {}, media="aoc"), TO_TRAY + 0.6, 1),
        (one_link("A2", {}, side="front"), TO_TRAY + 1.2 + 0.6, 1),
        (one_link("A5", {"tray": {"height": -0.25}}), LOW + HIGH + 0.5 + 2.4, 1),
        (one_link("A5", {"rows": [ROW | {"front": "+x"}]}), TO_TRAY + 2.4, 1),
        # The generated cross tray is half a rack and half a tray past the center of the end rack.
        (one_link("B1", {"rows": [ROW, SECOND_ROW]}), TO_TRAY + 0.6 + 3 + 0.6, 1),
        (one_link("B5", {"rows": [ROW, SECOND_ROW]}), TO_TRAY + 0.6 + 3 + 3, 1),
        (
            one_link(
                "B1", {"rows": [ROW, SECOND_ROW], "trays": [OVER_A, OVER_B, tray("x", [2, 0], [2, 4], height=3.2)]}
            ),
            TO_TRAY + 2 + 0.4 + 3 + 0.4 + 2,
            1,
        ),
    ],
)
def test_routed_length_by_hand(tree, way, loop):
    cable = plan(tree).cables.iloc[0]
    assert cable.routed_m == pytest.approx((2 * 0.35 + way) * 1.05 + loop, abs=0.0006)
    assert cable[TERMS].sum() == pytest.approx(cable.routed_m, abs=0.001)


def test_the_route_names_its_trays_in_order():
    result = plan(one_link("B5", {"rows": [ROW, SECOND_ROW], "trays": [OVER_B, OVER_A, tray("x", [2, 0.6], [2, 3.6])]}))
    assert result.routes.trays.tolist() == ["a;x;b"]


def test_copper_keeps_off_a_fiber_tray():
    trays = [OVER_A | {"carries": "fiber"}, tray("c", [0, 1.1], [3, 1.1], carries="copper")]
    assert plan(one_link("A2", {"trays": trays}, "aec")).cables.horizontal_m.tolist() == [1]
    assert plan(one_link("A2", {"trays": trays}, "aoc")).cables.horizontal_m.tolist() == [0]


@pytest.mark.parametrize(
    ("trays", "cause"),
    [
        ([OVER_A], "within `max_offset` of the rear of rack B1"),
        ([OVER_A, OVER_B], "from a (at rack A1) to b (at rack B1)"),
        ([OVER_A, OVER_B, tray("under", [2, 0], [2, 4], height=-0.3)], "from a (at rack A1) to b (at rack B1)"),
    ],
)
def test_a_link_with_no_route_gets_an_error_and_no_cable(trays, cause):
    result = plan(one_link("B1", {"rows": [ROW, SECOND_ROW], "trays": trays}))
    assert cause in messages(result, "no-route")[0]
    assert (result.has_errors, len(result.cables)) == (True, 0)


def places(result):
    return list(zip(result.devices.rack, result.devices.u, strict=True))


def test_hosts_fill_from_the_bottom_and_switches_from_the_top():
    tree = design(3, {"rails": 2, "spine": None, "leaf": {"racks": "A2"}}, gpu={"per_rack": 2}, floor={"rows": [ROW]})
    assert places(plan(tree)) == [("A1", 1), ("A1", 9), ("A2", 1), ("A2", 48), ("A2", 47)]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ({"height_u": 8}, "only 5 of 6 DGX H100 (8 U and 10.2 kW each) fit in the racks, within height_u 8"),
        ({"power_kw": 20}, "within power_kw 20"),
        ({"max_switches": 1}, "only 4 of 8 QM9700"),
    ],
)
def test_a_full_floor_names_the_limit(limit, cause):
    assert cause in refusal(design(6, {"spine": None}, floor={"rows": [ROW | limit]}))


def test_a_device_too_big_for_any_assumed_rack_is_refused():
    assert "within power_kw 5" in refusal(design(1, floor={"rack": {"power_kw": 5}}))


def test_overlapping_rows_are_refused():
    assert "rack B1 stands on rack A1" in refusal(design(1, floor={"rows": [ROW, SECOND_ROW | {"y": 1}]}))


def test_a_pinned_place_is_kept_and_others_go_around_it():
    tree = design(2, {"rails": 1, "spine": None}, floor={"rows": [ROW]})
    issued = plan(tree | {"places": {"gpu-002": {"rack": "A1", "u": 3}}})
    assert places(plan(tree, issued))[:2] == [("A1", 11), ("A1", 3)]
    tree["places"] = {"gpu-001": {"rack": "A1", "u": 1}}
    assert "gpu-002 cannot stay at A1 U3: it overlaps gpu-001" in refusal(tree, issued)


def test_a_shallower_rack_in_a_row_is_under_the_rows_tray():
    rows = [
        {"racks": "A[1-2]", "x": 0, "y": 0},
        {"racks": "N", "x": 1.2, "y": 0, "depth": 1},
        ROW | {"racks": "B[1-9]", "x": 1.8},
    ]
    cable = plan(one_link("N", {"rows": rows})).cables.iloc[0]
    assert [cable.horizontal_m, cable.tray_m] == pytest.approx([0.1, 1.2])


def test_a_tray_through_the_racks_is_warned_of():
    assert "runs through rack A1" in messages(plan(one_link("A2", {"rack": {"base": 100}})), "low-tray")[0]
    assert not messages(plan(one_link("A2", {"tray": {"height": -0.3}})), "low-tray")
