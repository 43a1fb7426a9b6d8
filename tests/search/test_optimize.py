"""`cableplan optimize`."""

import json

import pytest
from support import OSFP, SAMPLES, design, model, run, save

import cableplan
from cableplan.core.yamlfile import parse_yaml
from cableplan.design.editing import relocated, with_places

MODELS = {"H": model("server", 1, OSFP, max_w=1000), "S": model("switch", 8, OSFP, max_w=500)}


def far_leaves(leaf=None, rack=None, **top):
    """Four racks of two hosts, each with its own leaf 40 m away. The spine is out there too."""
    fabric = {"speed": "800G", "hosts_per_unit": 2, "leaf": {"racks": "N"} | (leaf or {}), "spine": {"racks": "N"}}
    rows = [{"racks": "A[1-4]", "x": 0, "y": 0, "height_u": 12} | (rack or {}), {"racks": "N", "x": 40, "y": 0}]
    top = {"parts": {"media": ["dac", "multimode"]}} | top
    return design(8, fabric, "H", "S", models=MODELS, gpu={"racks": "A*", "per_rack": 2}, floor={"rows": rows}, **top)


def optimized(tree, folder, *flags):
    path, new = save(tree, folder), folder / "new.yaml"
    result = run("optimize", path, "-o", new, "--seconds", 60, "--force", "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout), cableplan.plan(cableplan.load_design(new))


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr("cableplan.search.optimizing.search._STEPS_A_SWITCH", 100)


def racks(plan):
    return dict(zip(plan.devices.device, plan.devices.rack, strict=True))


def test_leaves_go_to_their_hosts_and_the_spine_to_one_of_them(tmp_path):
    found, plan = optimized(far_leaves(), tmp_path)
    # Before, the 8 host links are optical. After, 2 links of each leaf but one must leave its rack.
    assert plan.links.media.value_counts().to_dict() == {"dac": 10, "multimode": 6}
    assert found["before"] - found["after"] == pytest.approx(2 * 2 * 17, abs=2)
    assert found["lower_bound"] < found["after"] == pytest.approx(plan.power.optics_max_w.sum())
    assert found == optimized(far_leaves(), tmp_path)[0]


def test_length_brings_the_switches_home(tmp_path):
    found, plan = optimized(far_leaves(), tmp_path, "--for", "length")
    assert "N" not in racks(plan).values()
    assert found["lower_bound"] <= found["after"] == plan.cables.length_m.sum() < 8 * 40 / 4


@pytest.mark.parametrize(
    "tree",
    [
        far_leaves(rack={"max_switches": 0}),
        far_leaves(rack={"power_kw": 2.4}),
        far_leaves(rack={"power_kw": 2.5}),  # room for the switch, but not for its optics
        far_leaves(rack={"blocked_u": "3-12"}),
    ],
)
def test_a_racks_limits_hold_and_a_design_that_cannot_gain_is_copied(tree, tmp_path):
    found, _ = optimized(tree, tmp_path)
    assert (found["saving"], found["moved"]) == (0, {})
    assert (tmp_path / "new.yaml").read_text() == (tmp_path / "design.yaml").read_text()


@pytest.mark.parametrize(
    "tree",
    [
        far_leaves({"fixed": "yes"}),
        far_leaves({"status": "existing"}),
        far_leaves(places={f"f-leaf-00{n}": {"rack": "N", "fixed": True} for n in range(1, 5)}),
    ],
)
def test_fixed_and_existing_switches_stay(tree, tmp_path):
    found, plan = optimized(tree, tmp_path, "--for", "length")
    assert {rack for name, rack in racks(plan).items() if "leaf" in name} == {"N"}
    assert set(found["moved"]) <= {"f-spine-001"}


def test_only_the_switches_that_the_baseline_lacks_move(tmp_path):
    half = far_leaves()
    half["hosts"]["gpu"]["count"] = 4
    run("plan", save(half, tmp_path, "half.yaml"), "-o", tmp_path / "issued", "--only", "tables")
    found, _ = optimized(far_leaves(baseline="issued"), tmp_path, "--for", "length")
    assert set(found["moved"]) <= {"f-leaf-003", "f-leaf-004"}


def test_hosts_do_not_shift_into_the_room_that_a_switch_leaves(tmp_path):
    tree = far_leaves(places={"f-spine-001": {"rack": "A1", "u": 1}})
    before = cableplan.plan(cableplan.load_design(save(tree, tmp_path))).devices
    found, plan = optimized(tree, tmp_path, "--for", "length")
    assert "f-spine-001" in found["moved"]
    assert plan.devices[plan.devices.role == "host"].equals(before[before.role == "host"])


def test_cost_needs_prices_and_takes_no_unpriced_part_for_free(tmp_path):
    tree = far_leaves()
    path = save(tree, tmp_path)
    assert "needs a price for" in run("optimize", path, "-o", tmp_path / "new.yaml", "--for", "cost").stderr
    bom = cableplan.plan(cableplan.load_design(path)).bom
    prices = {part: 500 if kind == "module" else 10 for part, kind in zip(bom.part, bom.category, strict=True)}
    save("part,price\n" + "".join(f"{part},{price}\n" for part, price in prices.items()), tmp_path, "prices.csv")
    tree["parts"]["prices"] = "prices.csv"
    found, plan = optimized(tree, tmp_path, "--for", "cost")
    assert found["before"] == 16 * 500 + 16 * 10
    assert plan.bom.unit_price.notna().all() and found["after"] <= found["before"] and found["unpriced"]


def test_an_assumed_floor_and_an_existing_file_are_refused(tmp_path):
    assert "add `floor.rows`" in run("optimize", SAMPLES / "budget.yaml", "-o", tmp_path / "new.yaml").stderr
    path = save(far_leaves(), tmp_path)
    assert "--force" in run("optimize", path, "-o", path).stderr


@pytest.mark.parametrize(
    "text",
    [
        "# ours\nname: 010  # stays\nratio: {a: 3:1}\n",
        "---\nname: 010  # stays\n...\n",
        "name: 010  # stays\nplaces:  # none yet\nother: 1",
        "name: 010  # stays\nplaces:\n  # first\n  A: R1  # here\n  c: {rack: R2, fixed: yes}\n",
        "places:\n  a:\n    rack: R1  # stays\n    u: 7\n  'b 1':\n    rack: R2\nname: 010\n",
        "places: {a: {rack: R1}}  # stays\nname: 010\n",
        '{"name": "010"}  # stays\n',
        '{"name": "010", "places": {}}  # stays\n',
    ],
)
def test_places_are_written_into_any_design_and_nothing_else_changes(text):
    new = with_places(text, {"a": ("N 1", 48), "b 1": ("010", 3)})
    tree, before = parse_yaml(new, "new").tree, parse_yaml(text, "old").tree
    places = {name.lower(): spot for name, spot in tree.pop("places").items()}
    assert (places["a"], places["b 1"]) == ({"rack": "N 1", "u": "48"}, {"rack": "010", "u": "3"})
    assert tree == {key: value for key, value in before.items() if key != "places"}
    assert all(line[line.index("#") :] in new for line in text.splitlines() if "#" in line)


def test_a_design_that_is_written_elsewhere_still_finds_its_files(tmp_path):
    text = "devices: {file: a.xlsx, sheet: One}\nparts: {catalogs: [ours.yaml]}\nfabrics: {f: {links: 'p 2.csv'}}\n"
    assert parse_yaml(relocated(text, tmp_path / "in/d.yaml", tmp_path / "out/d.yaml"), "").tree == {
        "devices": {"file": "../in/a.xlsx", "sheet": "One"},
        "parts": {"catalogs": ["../in/ours.yaml"]},
        "fabrics": {"f": {"links": "../in/p 2.csv"}},
    }
