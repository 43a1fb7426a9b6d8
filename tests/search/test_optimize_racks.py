"""`cableplan optimize --move racks`, and the limits that the search keeps."""

import json
from math import dist

import numpy as np
import pytest
from support import OSFP, SAMPLES, design, load, model, run, save

import cableplan
from cableplan.core.baseline_pins import BaselinePins
from cableplan.floor.lengths import port_heights
from cableplan.planner.choosing import choose
from cableplan.search.optimizing.distances import Distances

MODELS = {"H": model("server", 1, OSFP, max_w=1000), "S": model("switch", 8, OSFP, max_w=500)}
LOW = {"rack": {"height_u": 8, "max_switches": 0}, "tray": {"height": 0.5}}
HOSTS, EMPTY = {"racks": "H", "x": 0, "y": 0}, {"racks": "E[1-8]", "x": 0.6, "y": 0}
NETWORK = {"racks": "N", "x": 5.4, "y": 0, "max_switches": 4}


def two_ends(*rows, floor=None, leaf=None, hosts=2, **top):
    """Hosts in H at one end of a row, and their leaf in N at the other.

    Only from the next rack does a 2 m DAC reach: (0.7 m of dressing + 0.6 m + 0.38 m up + 0.07 m down) x 1.05.
    """
    fabric = {"speed": "800G", "leaf": {"racks": "N"} | (leaf or {}), "spine": None}
    floor = LOW | (floor or {"rows": list(rows or (HOSTS, EMPTY, NETWORK))})
    top = {"parts": {"media": ["dac", "multimode"]}, "gpu": {"racks": "H"}} | top
    return design(hosts, fabric, "H", "S", models=MODELS, floor=floor, **top)


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr("cableplan.search.optimizing.search._STEPS_A_SWITCH", 100)
    monkeypatch.setattr("cableplan.search.optimizing.search._STEPS_A_RACK", 25)


def optimized(tree, folder, *flags, move="racks"):
    new = folder / "out" / "new.yaml"
    result = run("optimize", save(tree, folder), "-o", new, "--move", move, "--seconds", 600, "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout), cableplan.plan(cableplan.load_design(new))


def centers(plan):
    return {rack.rack: (round(rack.x_m, 3), round(rack.y_m, 3)) for rack in plan.racks.itertuples()}


def assert_neighbors(found, plan):
    at = centers(plan)
    assert dist(at["H"], at["N"]) == pytest.approx(0.6, abs=0.002)
    assert set(plan.links.media) == {"dac"}
    assert found["after"] == pytest.approx(plan.power.optics_max_w.sum()) and found["saving_share"] > 0.95
    assert {name: (round(to["x_m"], 3), round(to["y_m"], 3)) for name, to in found["moved_racks"].items()} == {
        name: at[name] for name in found["moved_racks"]
    }


def test_racks_change_places_with_all_that_is_in_them_and_only_if_asked(tmp_path):
    before = cableplan.plan(load(two_ends()))
    found, plan = optimized(two_ends(), tmp_path)
    assert_neighbors(found, plan)
    assert sorted(centers(plan).values()) == sorted(centers(before).values())
    assert plan.devices.equals(before.devices) and not found["moved"]
    assert found == optimized(two_ends(), tmp_path)[0]
    alone = json.loads(run("optimize", tmp_path / "design.yaml", "-o", tmp_path / "alone.yaml", "--json").stdout)
    assert (alone["move"], alone["moved_racks"], alone["saving"]) == (["switches"], {}, 0)


def test_a_rack_goes_to_another_row_and_faces_its_way(tmp_path):
    rows = [HOSTS | {"fixed": True}, EMPTY, NETWORK | {"y": 2.4, "front": "+y"}]
    found, plan = optimized(two_ends(*rows), tmp_path)
    assert_neighbors(found, plan)
    assert found["moved_racks"] == {
        "E1": {"x_m": 5.4, "y_m": 2.4, "front": "+y", "angle_deg": 0},
        "N": {"x_m": 0.6, "y_m": 0, "front": "-y", "angle_deg": 0},
    }


def test_a_wider_rack_is_put_in_between_and_the_row_keeps_its_ends(tmp_path):
    _, plan = optimized(two_ends(HOSTS | {"fixed": True}, EMPTY, NETWORK | {"x": 5.5, "width": 0.8}), tmp_path)
    # N takes 0.3 m to 1.1 m, and the others close up to 5.9 m.
    assert centers(plan)["N"] == (0.7, 0)
    assert sorted(x for x, _ in centers(plan).values())[2:] == pytest.approx(1.4 + 0.6 * np.arange(8))


@pytest.mark.parametrize(
    ("network", "others"),
    [
        ({"width": 0.8}, {}),
        ({"depth": 1.4}, {}),
        ({"room": "other"}, {}),
        ({"power_kw": 1}, {"power_kw": 0.04}),  # The row may draw 2.1 + 8 x 0.04 kW, and H and N take 2.5 kW.
    ],
)
def test_a_rack_stays_out_of_a_row_that_lacks_the_space_or_the_power(network, others, tmp_path):
    rows = [HOSTS | {"fixed": True, "power_kw": 2.1}, EMPTY | others, NETWORK | {"y": 3} | network]
    assert optimized(two_ends(*rows), tmp_path)[0]["moved_racks"] == {}


@pytest.mark.parametrize(
    "tree",
    [
        two_ends(HOSTS, EMPTY, NETWORK | {"fixed": True}),
        two_ends(leaf={"fixed": True}),
        two_ends(leaf={"status": "existing"}),
        two_ends(places={"f-leaf-001": {"rack": "N", "fixed": True}}),
    ],
)
def test_the_hosts_come_to_a_rack_that_must_stay(tree, tmp_path):
    found, plan = optimized(tree, tmp_path, move="switches,racks")
    assert_neighbors(found, plan)
    assert set(found["moved_racks"]) == {"H", "E8"}


def test_issued_racks_stay_and_new_ones_move(tmp_path):
    issued = two_ends(NETWORK, HOSTS, hosts=1)
    run("plan", save(issued, tmp_path, "issued.yaml"), "-o", tmp_path / "issued", "--only", "tables")
    gpu = {"racks": "H,E1", "per_rack": 1}
    found, plan = optimized(two_ends(NETWORK, HOSTS, EMPTY, baseline="issued", gpu=gpu), tmp_path)
    assert set(found["moved_racks"]) == {"E1", "E8"}
    assert list(plan.links.media) == ["multimode", "dac"]
    assert set(cableplan.diff(cableplan.load_plan(tmp_path / "issued"), plan).changes.change) == {"add"}


def test_a_design_in_which_nothing_may_move_says_so(tmp_path):
    path = save(two_ends(*(row | {"fixed": True} for row in (HOSTS, EMPTY, NETWORK))), tmp_path)
    printed = run("optimize", path, "-o", tmp_path / "new.yaml", "--move", "racks").stdout
    assert "Nothing may move" in printed and "0 of the 0 racks" in printed


def test_racks_from_a_sheet_move_in_feet_and_the_sheet_is_left_alone(tmp_path):
    names = ["H", *(f"E{n}" for n in range(1, 9)), "N"]
    sheet = "rack,x,y,max_switches\n" + "".join(
        f"{name},{2 * n},0,{int(name == 'N')}\n" for n, name in enumerate(names)
    )
    save(sheet, tmp_path, "racks.csv")
    tree = two_ends(floor={"racks": "racks.csv", "tray": {"height": "0.5 m"}}, length_unit="ft")
    found, plan = optimized(tree, tmp_path)
    assert dist(*map(centers(plan).get, "HN")) == pytest.approx(0.6096, abs=0.002) and found["saving_share"] > 0.95
    assert (tmp_path / "racks.csv").read_text() == sheet


def test_racks_from_a_drawing_move(tmp_path):
    document = pytest.importorskip("ezdxf").new(units=6)
    for n, name in enumerate(["H", "E1", "E2", "E3", "N"]):
        corners = [(0.6 * n + dx, dy) for dx, dy in ((-0.3, -0.6), (0.3, -0.6), (0.3, 0.6), (-0.3, 0.6))]
        document.modelspace().add_lwpolyline(corners, close=True, dxfattribs={"layer": "RACKS"})
        document.modelspace().add_text(name, dxfattribs={"layer": "RACKS", "insert": (0.6 * n, 0)})
    document.saveas(tmp_path / "hall.dxf")
    floor = {"rack": {"height_u": 8}, "drawing": {"file": "hall.dxf", "racks": "RACKS"}}
    assert_neighbors(*optimized(two_ends(floor=floor), tmp_path))


def test_the_search_stops_short_of_overfilling_a_tray(tmp_path):
    rows = [HOSTS | {"racks": "H,G"}, EMPTY | {"x": 1.2}, NETWORK | {"x": 6}]
    tree = two_ends(*rows, hosts=4, gpu={"racks": "H,G", "per_rack": 2})
    _, roomy = optimized(tree, tmp_path)
    assert set(roomy.links.media) == {"dac"}

    # A tray that two DACs fill to 60% holds four cords with ease.
    area = 2 * np.pi * (roomy.cables.diameter_mm.max() / 2000) ** 2
    tree["floor"]["tray"] = {"height": 0.5, "width": 0.02, "depth": area / 0.6 / 0.02}
    found, plan = optimized(tree, tmp_path)
    assert plan.segments.fill.max() <= 0.5 and found["full_trays"] and set(plan.links.media) == {"multimode"}


def test_a_shorter_run_that_needs_no_panels_is_seen_to_be_cheaper(tmp_path):
    """Cords cost the same at any length, so only the trunk and its panels can be saved."""
    save("part,price\nmodule,500\ncord,20\ntrunk,300\npanel,100\nadapter,50\n", tmp_path, "prices.csv")
    parts = {"media": ["multimode"], "structured": {"over": 5, "reserve_u": 1}, "prices": "prices.csv"}
    found, plan = optimized(two_ends(parts=parts), tmp_path, "--for", "cost")
    assert (found["before"], found["after"]) == (4 * 500 + 4 * 20 + 300 + 2 * 150, 4 * 500 + 2 * 20)
    assert "panel" not in set(plan.devices.role)


def test_a_rack_gets_no_more_switches_than_its_panels_can_serve(tmp_path):
    """Both leaves would rather be in M, whose 1 U of panels holds the 50 links of one but not 100."""
    rows = [
        HOSTS | {"racks": "H[1-2]"},
        {"racks": "M", "x": 10, "y": 0, "max_switches": 2},
        {"racks": "N[1-2]", "x": 40, "y": 0, "max_switches": 1},
    ]
    tree = two_ends(*rows, parts={"media": ["multimode"], "structured": {"reserve_u": 1}})
    tree["models"] = {"H": model("server", 10, OSFP), "S": model("switch", 50, OSFP)}
    tree["hosts"] = {f"g{n}": {"model": "H", "count": 5, "racks": f"H{n}"} for n in (1, 2)}
    fabric = tree["fabrics"]["f"] | {"rails": 1}
    tree["fabrics"] = {
        f"f{n}": fabric | {"attach": {f"g{n}": "compute"}, "leaf": {"model": "S", "racks": f"N{n}"}} for n in (1, 2)
    }
    _, plan = optimized(tree, tmp_path, "--for", "length", move="switches")
    assert list(plan.devices.rack[plan.devices.role == "leaf"]).count("M") == 1


def test_cost_goes_by_class_and_meter_and_names_what_it_leaves_out(tmp_path):
    save("part,price,per_meter\nmodule,500,\nDAC,100,10\n", tmp_path, "prices.csv")
    found, _ = optimized(
        two_ends(parts={"media": ["dac", "multimode"], "prices": "prices.csv"}), tmp_path, "--for", "cost"
    )
    assert (found["before"], found["after"]) == (4 * 500, 2 * (100 + 2 * 10))
    assert found["uncounted"] == list(cableplan.plan(load(two_ends())).cables.part.unique())


def test_a_switch_crosses_a_floor_that_is_searched_in_parts(tmp_path):
    rows = [HOSTS | {"max_switches": 1}, EMPTY | {"racks": "E[001-130]"}, NETWORK | {"x": 78.6}]
    found, _ = optimized(two_ends(*rows, parts={}), tmp_path, move="switches")
    assert found["moved"]["f-leaf-001"]["rack"] == "H"


def test_the_page_shows_both_floors_and_is_guarded(tmp_path):
    tree = two_ends(HOSTS | {"fixed": True}, EMPTY, NETWORK) | {"name": "<b>hall"}
    page = tmp_path / "out" / "new.floor.html"
    assert optimized(tree, tmp_path)[0]["page"] == str(page)
    text = page.read_text()
    assert text.count('data-rack="N"') == 2 and "2 racks moved" in text and "<td>5.4, 0</td>" in text
    assert "<b>hall" not in text

    page.write_text("ours")
    (tmp_path / "out" / "new.yaml").unlink()
    refused = run("optimize", tmp_path / "design.yaml", "-o", tmp_path / "out" / "new.yaml")
    assert refused.exit_code == 2 and "--force" in refused.stderr
    assert page.read_text() == "ours" and not (tmp_path / "out" / "new.yaml").exists()


@pytest.mark.parametrize("stage", ["search.optimizing.turns.Turn.move_racks", "api.optimizing.write_before_after"])
def test_ctrl_c_leaves_nothing(stage, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"cableplan.{stage}", interrupt)
    result = run("optimize", save(two_ends(), tmp_path), "-o", tmp_path / "out" / "new.yaml", "--move", "racks")
    assert result.exit_code and [path.name for path in tmp_path.iterdir()] == ["design.yaml"]


@pytest.mark.parametrize(
    ("tree", "flags", "message"),
    [
        (two_ends(), ["--move", "rakcs"], "did you mean racks?"),
        (two_ends(), ["--move", ""], "write switches,racks"),
        (two_ends(), ["--for", "cost"], "needs a price"),
        (design(8), ["--move", "racks"], "has no racks to move"),
        (two_ends(HOSTS, NETWORK, EMPTY | {"racks": "E[1-2600]", "y": 3}), ["--move", "racks"], "at most 2,500"),
    ],
)
def test_an_impossible_request_is_refused_before_anything_is_planned(tree, flags, message, tmp_path, monkeypatch):
    monkeypatch.delattr("cableplan.search.optimizing.search.run_stages")
    result = run("optimize", save(tree, tmp_path), "-o", tmp_path / "new.yaml", *flags)
    assert result.exit_code == 2 and message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["design.yaml"]


@pytest.mark.parametrize("sample", ["colo", "two-halls"])
@pytest.mark.parametrize("pass_through", [False, True])
def test_the_estimated_lengths_are_the_planners_however_few_distances_are_kept(sample, pass_through, monkeypatch):
    stated = cableplan.load_design(SAMPLES / f"{sample}.yaml", overrides={"floor.pass_through": pass_through})
    lengths = choose(stated, BaselinePins()).link_lengths
    devices, direct = lengths.layout.devices.set_index("device").loc[lengths.wiring.cages.device], lengths.direct
    side = 2 * direct.cage_rack + (direct.cage_side == "rear")
    height = port_heights(lengths.layout.racks, direct.cage_rack, devices.u.to_numpy(), devices.height_u.to_numpy())
    a, z = lengths.wiring.wires[["a_cage", "z_cage"]].to_numpy().T
    for most_kept in (10**6, 50, 1):  # all, those of a few junctions, and those of one
        monkeypatch.setattr("cableplan.search.optimizing.junctions._MOST_KEPT", most_kept)
        estimated = Distances(stated, lengths.layout).lengths(side[a], side[z], height[a], height[z])
        for meters, pathway in zip(estimated, ("fiber", "copper"), strict=True):
            routed = direct.by_pathway[pathway].routed_m.fillna(np.inf)
            assert meters == pytest.approx(routed.to_numpy(), abs=0.0011)
