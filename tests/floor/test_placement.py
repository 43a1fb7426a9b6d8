"""The order of placing, shared rack units, and the room that an assumed floor keeps."""

import pytest
from support import OSFP, QSFP112, counts, design, load, messages, model, plan, refusal
from support.floors import ROW

from cableplan.planner.arrange import arrange
from cableplan.planner.baseline import pins_of


def racks(result):
    return result.racks.rack.tolist()


def places(result, role="host"):
    own = result.devices[result.devices.role == role]
    return list(zip(own.rack, own.u, strict=True))


def boxes(count, **keys):
    box = model("server", 8, QSFP112, height_u=8, max_w=15000) | keys
    fabric = {"protocol": "ethernet", "rails": 1, "spine": None}
    return design(count, fabric, "Box", "7060X6-64PE", models={"Box": box})


def test_an_assumed_rack_keeps_room_for_optics():
    result = plan(boxes(6))
    assert counts(result.devices.rack) == {"R01": 2, "R02": 2, "R03": 2, "N01": 1}
    assert not messages(result, "rack-power")


def test_it_keeps_none_where_the_maximum_includes_them():
    assert counts(plan(boxes(6, includes_optics=True)).devices.rack) == {"R01": 3, "R02": 3, "N01": 1}


def test_a_typical_draw_counts_where_there_is_no_maximum_and_refuses_nothing():
    tree = boxes(4, typical_w=20000)
    del tree["models"]["Box"]["max_w"]
    assert counts(plan(tree).devices.rack) == {"R01": 2, "R02": 2, "N01": 1}
    stated = plan(tree | {"floor": {"rows": [{"racks": "A1", "x": 0, "y": 0, "power_kw": 45}]}})
    assert "Rack A1 can draw 80." in messages(stated, "rack-power")[0]


def test_it_keeps_room_for_cards():
    tree = boxes(3, max_w=14000, includes_optics=True, ports={}, slots={"compute": {"card": "Card", "count": 4}})
    tree["models"]["Card"] = model("nic", 1, QSFP112 | {"name": "p{slot}"}, height_u=0, max_w=300)
    assert counts(plan(tree).devices.rack) == {"R01": 2, "R02": 1, "N01": 1}  # 3 x 15.2 kW is over 45


def test_that_room_never_refuses_a_device_or_the_racks_that_the_design_names():
    assert places(plan(boxes(1, max_w=45000))) == [("R01", 1)]
    tree = boxes(3)
    tree["hosts"]["gpu"]["racks"] = "A1"
    assert places(plan(tree)) == [("A1", 1), ("A1", 9), ("A1", 17)]


def test_issued_places_stay_and_racks_with_one_cause_share_a_warning():
    issued = plan(boxes(6, includes_optics=True))
    revised = plan(boxes(6), issued)
    assert places(revised) == places(issued)
    found = revised.findings[revised.findings.code == "rack-power"]
    assert (found.subject.tolist(), found.subjects.tolist()) == (["R01"], ["R01;R02"])


@pytest.mark.parametrize("omit", ["h002", "h[001-005]", "h[003-007]"])
def test_an_assumed_floor_grows_only_for_new_devices(omit):
    def tree(last):
        keys = {"names": f"h[001-{last:03}]", "omit": omit}
        return design(last, {"rails": 1, "hosts_per_unit": 4}, gpu=keys)

    result = None
    for last in (7, 8, 16):
        result = plan(tree(last), result)
        _, layout, _ = arrange(load(tree(last)), pins_of(result))
        assert [rack.name for rack in layout.racks] == racks(result)
    assert len([rack for rack in racks(result) if rack.startswith("R")]) == 4  # 16 places, at 4 x 10.2 kW a rack


def test_a_host_that_was_omitted_gets_the_place_that_was_kept_for_it():
    fabric = {"rails": 1, "spine": None}
    issued = plan(design(8, fabric, gpu={"omit": "gpu-002"}))
    assert places(plan(design(8, fabric), issued))[1] == ("R01", 9)


def two_fabrics(**compute):
    """The four leaves of `compute` need 8 U in each of L1 and L2, and the two of `ns` fit in what they leave."""
    common = {"attach": {"tray": "storage"}, "protocol": "ethernet", "speed": "400G", "hosts_per_unit": 36}
    return {
        "format": 1,
        "name": "test",
        "floor": {"rows": [{"racks": "G[1-4]", "x": 0, "y": 0}, {"racks": "L[1-2]", "height_u": 10}]},
        "hosts": {"tray": {"model": "GB300 NVL72", "names": "{rack}-c{n:02}", "racks": "G[1-4]"}},
        "fabrics": {
            "compute": {
                "protocol": "infiniband",
                "speed": "800G",
                "attach": {"tray": "compute"},
                "leaf": {"model": "Q3400", "racks": "L[1-2]", "per_rack": 2},
            }
            | compute,
            "ns": common
            | {"leaf": {"model": "SN5610", "racks": "L[1-2]"}, "spine": {"model": "SN5610", "racks": "G1"}},
        },
    }


def test_a_fabric_that_follows_racks_is_placed_in_the_written_order():
    expected = [("L1", 7), ("L1", 3), ("L2", 7), ("L2", 3), ("L1", 1), ("L2", 1)]
    assert places(plan(two_fabrics(racks_per_unit=4)), "leaf") == places(plan(two_fabrics()), "leaf") == expected


def test_a_refusal_names_the_devices_that_took_the_room():
    tree = two_fabrics()
    tree["fabrics"] = dict(reversed(tree["fabrics"].items()))
    assert "within height_u 10, per_rack 2, beside ns-leaf-001, ns-leaf-002; add racks" in refusal(tree)


def sleds(count, gpu=None, **top):
    models = {"Sled": model("server", 1, QSFP112, height_u=2, side_by_side=4), "S": model("switch", 8, OSFP)}
    keys = {"floor": {"rows": [ROW]}, "models": models, "gpu": gpu or {}} | top
    return design(count, {"rails": 1, "spine": None}, "Sled", "S", **keys)


def test_devices_share_their_units_until_those_are_full():
    result = plan(sleds(6))
    assert places(result) == [("A1", 1)] * 4 + [("A1", 3)] * 2
    assert result.devices.side_by_side.tolist() == [4] * 6 + [1]
    assert places(plan(sleds(9), result)) == [("A1", 1)] * 4 + [("A1", 3)] * 4 + [("A1", 5)]


def test_each_place_of_u_takes_that_many():
    assert places(plan(sleds(9, {"u": "10,20"}))) == [("A1", 10)] * 4 + [("A1", 20)] * 4 + [("A2", 10)]


def test_stated_places_may_be_shared_but_not_overfilled_or_offset():
    at = {"rack": "A2", "u": 7}
    assert places(plan(sleds(2, places={"gpu-001": at, "gpu-002": at}))) == [("A2", 7)] * 2
    assert "only 4 fit side by side" in refusal(sleds(5, places={f"gpu-00{n}": at for n in range(1, 6)}))
    assert "it overlaps gpu-001" in refusal(sleds(2, places={"gpu-001": at, "gpu-002": at | {"u": 8}}))
    assert "it overlaps gpu-001" in refusal(sleds(1, places={"gpu-001": at, "f-leaf-001": at}))


@pytest.mark.parametrize("room", ["=1+1", "a;b", "two\nlines", "@hall"])
def test_a_room_is_named_like_anything_else(room):
    assert "rename it" in refusal(design(1, floor={"rows": [ROW | {"room": room}]}))
    assert "rename it" in refusal(design(1, floor={"rows": [ROW], "rooms": {room: {"x": 1}}}))
