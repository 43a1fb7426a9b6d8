"""Each event of a `site` sheet, what refuses it, and the revisions after it."""

import openpyxl
import pytest
from support import counts, csv_rows, design, ends, messages, plan, run, save, stored
from support.revisions import changes, issued
from support.site import ACME, TRAYS, hall, one_dgx, port_of, ports_in_use, refused, revised

import cableplan
from cableplan.result.ports import ports_of

FIBER = {"parts": {"media": ["multimode"]}}
PANELS = {"parts": {"media": ["single-mode"], "structured": {"over": 3, "fibers": 48}}}
COPPER = hall(leaf_racks="A1", gpu={"u": "40,42,44,38"}, parts={"media": ["dac", "multimode"]})
LEAF = "f-leaf-001"


@pytest.fixture(scope="module")
def dgx():
    return plan(one_dgx())


@pytest.fixture(scope="module")
def fiber():
    return plan(hall(**FIBER))


@pytest.fixture(scope="module")
def copper():
    return plan(COPPER)


@pytest.fixture(scope="module")
def panels():
    return plan(hall(**PANELS))


def bought(old, new):
    orders = cableplan.diff(old, new).orders
    return {part: count for part, count in zip(orders.part, orders.buy, strict=True) if count}


def test_a_dead_port_moves_one_cable_and_a_dead_cage_two():
    tree = design(24, gpu={"names": "dgx[01-24]"})
    del tree["hosts"]["gpu"]["count"]
    before = plan(tree)
    port, cage = (revised(tree, before, row) for row in (f"{LEAF}:IB1/3/1,dead-port", f"{LEAF}:3,dead-cage"))
    assert changes(before, port) == {"move": 1} and bought(before, port) == {"MMA4Z00-NS": 1}
    assert ports_in_use(port) - ports_in_use(before) == {f"{LEAF}:IB1/16/1"}
    assert changes(before, cage) == {"move": 2} and not bought(before, cage)  # The module goes along.
    assert not messages(port, "cables-moved")
    assert cableplan.summarize(port)["fabrics"]["f"]["more_hosts"] == 7
    assert ports_of(port).query("purpose == 'dead'").port.tolist() == ["IB1/3/1"]


def test_a_free_receptacle_is_taken_before_a_module_is_bought():
    before = plan(hall(3, **FIBER))
    after = revised(hall(3, **FIBER), before, f"{LEAF}:p1/1,dead-port")
    assert port_of(after, "gpu-001") == "p2/2" and not bought(before, after)


def test_the_head_of_a_breakout_moves_with_both_its_links(copper):
    after = revised(COPPER, copper, f"{LEAF}:p1/2,dead-port")
    assert (port_of(after, "gpu-001"), port_of(after, "gpu-002")) == ("p14/1", "p14/2")
    assert changes(copper, after) == {"move": 1} and not bought(copper, after)


def test_through_panels_only_the_cord_at_the_dead_port_moves(panels):
    after = revised(hall(**PANELS), panels, f"{LEAF}:p1/1,dead-port")
    assert "trunk" in set(panels.cables.kind) and changes(panels, after) == {"move": 1}


def test_both_ends_of_an_uplink_may_die(fiber):
    link = fiber.links.query("tier == 'spine'").iloc[0]
    rows = [f"{link.a_device}:{link.a_port},dead-port", f"{link.z_device}:{link.z_port},dead-port"]
    after = revised(hall(**FIBER), fiber, *rows)
    assert changes(fiber, after) == {"move": 1} and not changes(after, revised(hall(**FIBER), after, *rows))


@pytest.mark.parametrize("rows", [[f"{LEAF}:p1/1,dead-port", f"{LEAF}:p3/1,dead-port"], []], ids=["kept", "emptied"])
def test_growth_moves_nothing_and_uses_no_dead_port(fiber, rows):
    second = revised(hall(**FIBER), fiber, f"{LEAF}:p1/1,dead-port", f"{LEAF}:p3/1,dead-port")
    third = revised(hall(8, **FIBER), second, *rows)
    assert changes(second, third) == {"add": 8}
    assert ports_in_use(third).isdisjoint({f"{LEAF}:p1/1", f"{LEAF}:p3/1"})


def test_growth_goes_to_new_leaves_once_dead_ports_have_used_up_the_old():
    def full(hosts):  # 12 cages are reserved, 2 go up, and 2 take hosts
        return hall(hosts, f={"leaf": {"racks": "N1", "uplinks": 4, "reserve": {"later": "3-14"}}}, **FIBER)

    second = revised(full(2), plan(full(2)), f"{LEAF}:p1/1,dead-port")
    third = revised(full(4), second)
    assert set(changes(second, third)) == {"add"} and counts(third.devices.role)["leaf"] == 4
    message = refused(full(4), plan(full(4)), f"{LEAF}:p1/1,dead-port")
    assert f"cell A2: {LEAF} has no free 2x400G port for the link to gpu-001" in message


def test_a_cleared_port_may_be_used_again_and_the_moved_cable_stays(fiber):
    rows = [f"{LEAF}:p1/1,dead-port", f"{LEAF}:p3/1,dead-port"]
    second = revised(hall(**FIBER), fiber, *rows)
    third = revised(hall(5, **FIBER), second, *rows, f"{LEAF}:p1/1,cleared", f"{LEAF}:3/1,cleared")
    assert changes(second, third) == {"add": 2} and port_of(third, "gpu-005") == "p3/1"
    assert f"{LEAF}:p3/1" not in ports_in_use(revised(hall(5, **FIBER), third, rows[1]))


def test_another_model_ends_its_predecessors_events(fiber):
    second, tree = revised(hall(**FIBER), fiber, f"{LEAF}:p1/1,dead-port"), hall(**FIBER)
    tree["models"]["T"] = tree["models"]["S"]
    tree["fabrics"]["f"]["leaf"]["model"] = "T"
    third = revised(tree, second, f"{LEAF}:p1/1,dead-port")
    assert third.site.state.tolist() == ["lapsed"] and f"{LEAF}:p1/1" in messages(third, "lapsed-event")[0]
    assert port_of(third, "gpu-001") == "p1/1"
    assert not messages(revised(tree, third, f"{LEAF}:p1/1,dead-port"), "lapsed-event")


def test_a_link_that_was_plugged_in_elsewhere_keeps_its_ids_and_only_needs_labels(fiber):
    rows = [f"{LEAF}:p1/1,port,p1/2", f"{LEAF}:p1/2,port,p1/1"]
    after = revised(hall(**FIBER), fiber, *rows)
    assert (port_of(after, "gpu-001"), port_of(after, "gpu-002")) == ("p1/2", "p1/1")
    assert changes(fiber, after) == {"relabel": 2} and after.manifest.next_ids == fiber.manifest.next_ids
    assert not changes(after, revised(hall(**FIBER), after, *rows))  # They are not swapped back.


def test_a_link_may_be_plugged_in_twice_over(fiber):
    rows = [f"{LEAF}:p1/1,port,p5/1", f"{LEAF}:p5/1,port,{LEAF}:p6/2"]
    at_once = revised(hall(**FIBER), fiber, *rows)
    in_turn = revised(hall(**FIBER), revised(hall(**FIBER), fiber, rows[0]), *rows)
    assert port_of(at_once, "gpu-001") == "p6/2" and ends(at_once.links) == ends(in_turn.links)
    assert not changes(at_once, revised(hall(**FIBER), at_once, *rows))


def test_a_later_phases_link_makes_way_for_one_that_is_plugged_in():
    tree = hall(phases={1: "gpu-00[1-2]", 2: "gpu-00[3-4]"}, **FIBER)
    after = revised(tree, plan(tree), f"{LEAF}:p1/1,port,p2/1")
    assert port_of(after, "gpu-001") == "p2/1" and port_of(after, "gpu-003") == "p1/1"


def test_an_event_in_one_phase_leaves_the_later_phases_their_ids(tmp_path):
    tree = hall(phases={1: "gpu-00[1-2]", 2: "gpu-00[3-4]"}, **FIBER)
    first = cableplan.plan(cableplan.load_design(save(tree, tmp_path)), phase=1)
    after = revised(tree, first, f"{LEAF}:p1/1,dead-port")
    assert changes(plan(tree), after) == {"move": 1} and not messages(after, "partial-baseline")
    mended = revised(tree, first, f"{LEAF}:p1/1,dead-port", phase=1)
    second = revised(tree, mended, f"{LEAF}:p1/1,dead-port", phase=2)
    assert changes(first, mended) == {"move": 1} and changes(mended, second) == {"add": 4}


def test_a_listed_link_moves_whether_or_not_its_sheet_is_corrected():
    tree = hall(0, **FIBER) | {"devices": "devices.csv", "hosts": {}}
    tree["fabrics"] = {"f": {"protocol": "ethernet", "speed": "400G", "topology": "listed", "links": "links.csv"}}
    files = {"devices_csv": "device,model,rack,u\nh,H,A1,1\ns,S,N1,1"}
    listing = "a_device,a_port,z_device,z_port\nh,p1,s,{}\nh,p2,s,p2/1".format
    first = revised(tree, None, links_csv=listing("p1/1"), **files)
    second = revised(tree, first, "s:1,dead-cage", links_csv=listing("p1/1"), **files)
    assert port_of(second, "h") == "p2/2"
    for port in ("p1/1", "p2/2"):
        assert not changes(second, revised(tree, second, "s:1,dead-cage", links_csv=listing(port), **files))


@pytest.mark.parametrize("how", ["blocked", "gone"])
def test_cables_in_a_lost_tray_are_laid_again_under_their_ids(dgx, how):
    without_east = one_dgx(trays=[tray for tray in TRAYS if tray["name"] != "east"])
    after = revised(one_dgx(), dgx, "East,blocked-tray") if how == "blocked" else plan(without_east, dgx)
    found = cableplan.diff(dgx, after)
    rows = found.changes[["change", "old_route", "new_route"]].values.tolist()
    assert rows == [["reroute", "rowA;east;rowB", "rowA;west;rowB"]] * 8
    assert found.changes.cable.tolist() == dgx.cables.cable.tolist() and found.orders.empty and not found.to_label


def test_laid_cables_stay_when_a_tray_is_cleared_renamed_or_extended(dgx):
    blocked = revised(one_dgx(), dgx, "east,blocked-tray")
    assert not changes(blocked, revised(one_dgx(), blocked, "east,cleared"))
    other = [{"name": "A", "path": [[-3, 0.6], [9, 0.6]]}, *TRAYS[1:], {"name": "far", "path": [[8, 0.6], [8, 5]]}]
    assert not changes(dgx, plan(one_dgx(trays=other), dgx))


def test_the_work_order_lists_a_moved_rack_and_its_cables(tmp_path):
    old, new, work = stored(one_dgx(), tmp_path), tmp_path / "new", tmp_path / "work"
    assert run("plan", save(one_dgx(x=1.8), tmp_path), "--baseline", old, "-o", new, "--only", "tables").exit_code == 0
    output = run("diff", old, new, "-o", work).output
    assert "8 reroute" in output and "1 move: A1" in output and not (work / "labels.pdf").exists()
    assert [row["reason"] for row in csv_rows(work / "changes.csv")] == ["its rack moves"] * 8
    book = openpyxl.load_workbook(work / "work-order.xlsx")
    assert ("A1", 0, 0, "-y", 1.8, 0, "-y") in [row[:7] for row in book["Racks"].values]
    assert sum("rowA, east, rowB" in row for row in book["Reroute"].values) == 8


def test_another_part_keeps_the_id_and_is_not_bought(dgx):
    after = revised(one_dgx(), dgx, "C000003,part,mfp7e10-n020")
    assert after.cables.set_index("cable").length_m.to_dict() == dict.fromkeys(dgx.cables.cable, 10) | {"C000003": 20}
    assert changes(dgx, after) == {"relabel": 1} and not bought(dgx, after)  # Its label shows its length.
    moved = revised(one_dgx(), after, "C000003,part,mfp7e10-n020", f"{LEAF}:IB1/2/1,dead-port")
    assert changes(after, moved) == {"move": 1} and moved.site.name[0] == "C000009"
    assert not changes(moved, revised(one_dgx(), moved, "C000003,part,mfp7e10-n020"))


def test_another_module_is_no_work(fiber):
    module = fiber.modules.query("device == 'gpu-001'").iloc[0]
    spec = {"plug": "QSFP112 4x100G", "standard": module.standard, "connector": module.connector, "max_w": 7}
    files = {"acme_yaml": {"vendor": "Acme", "modules": {"AC-SR4": spec}}}
    tree = hall(parts={"media": ["multimode"], "catalogs": ["acme.yaml"]})
    for row, count, to_buy in (
        (f"gpu-001:{module.cage},part,AC-SR4", 1, {}),
        (f"{module.part},equivalent,AC-SR4", 8, {"AC-SR4": 8}),
    ):
        after = revised(tree, fiber, row, **files)
        assert counts(after.modules.part)["AC-SR4"] == count and bought(fiber, after) == to_buy
        assert not changes(fiber, after) and cableplan.diff(fiber, after).equipment.empty


def test_a_measured_length_replaces_only_a_cable_that_is_too_short(dgx):
    rows = ["C000001,length,6.5", "C000002,length,40 ft"]
    after = revised(one_dgx(), dgx, *rows)
    cables = after.cables.set_index("cable")[["routed_m", "length_m"]]
    assert cables.loc["C000001"].tolist() == [6.5, 10] and cables.loc["C000009"].tolist() == [12.192, 15]
    assert changes(dgx, after) == {"remove": 1, "add": 1} and not changes(after, revised(one_dgx(), after, *rows))
    assert revised(one_dgx(), dgx, site_csv="Subject;Event;Value (ft)\nc1;Length;22,5").cables.routed_m[0] == 6.858


def test_the_cords_that_replace_a_breakout_inherit_its_measured_length(copper):
    after = revised(COPPER, copper, "C000001,length,2.6")
    assert (revised(COPPER, after).cables.routed_m == 2.6).sum() == 2 and not messages(after, "lapsed-event")


def test_equivalent_panels_are_no_work(panels):
    panel = panels.devices.model[panels.devices.role == "panel"].iloc[0]
    acme = {"vendor": "Acme", "panels": {"AC-PANEL": {"height_u": 1, "slots": 12}}}
    tree = hall(parts=PANELS["parts"] | {"catalogs": ["acme.yaml"]})
    after = revised(tree, panels, f"{panel},equivalent,AC-PANEL", acme_yaml=acme)
    assert not changes(panels, after) and cableplan.diff(panels, after).equipment.empty
    assert bought(panels, after) == {"AC-PANEL": 3}  # in A1, N1 and N2


def test_a_measured_length_lapses_when_its_cable_takes_another_way(dgx):
    second = revised(one_dgx(), dgx, "C000001,length,6.99")
    third = revised(one_dgx(), second, "C000001,length,6.99", "east,blocked-tray")
    assert third.cables.routed_m.nunique() == 1 and "`length` of C000001" in messages(third, "lapsed-event")[0]


def test_an_equivalent_is_bought_under_the_same_ids(dgx):
    tree = one_dgx(parts={"catalogs": ["acme.yaml"], "vendors": ["acme", "nvidia"]})
    assert "`equivalent`" in messages(revised(tree, dgx, acme_yaml=ACME), "kept-parts")[0]
    after = revised(tree, dgx, "MFP7E10,equivalent,AC-MPO", acme_yaml=ACME)
    assert after.cables.cable.equals(dgx.cables.cable) and set(after.cables.vendor) == {"Acme"}
    assert set(after.cables.length_m) == {10} and not after.bom.part.str.startswith("MFP7E10").any()
    assert not changes(dgx, after) and bought(dgx, after) == {after.cables.part[0]: 8}
    grown = one_dgx(parts={"catalogs": ["acme.yaml"]})
    grown["hosts"]["gpu"]["count"] = 2
    later = revised(grown, after, acme_yaml=ACME)
    assert issued(after) <= issued(later) and counts(later.cables.vendor) == {"Acme": 16}


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("f-leaf-01x:IB1/1/1,dead-port", "A", "did you mean f-leaf-001"),
        (f"{LEAF}:IB1/99/1,dead-port", "A", 'has no port "IB1/99/1"'),
        (f"{LEAF}:IB1/1/1,dead-prot", "B", "did you mean dead-port"),
        (f"{LEAF}:IB1/1/1,dead-port,IB1/9/1", "C", "takes no value"),
        (f"{LEAF}:IB1/1/1,", "B", "has no event"),
        (",dead-port", "A", "needs a subject"),
        ("gpu-001:mlx5_0,dead-port", "A", "gpu-001 has no free 2x400G port"),
        (f"{LEAF}:IB1/1/1,port", "C", "needs a value"),
        (f"{LEAF}:IB1/1/1,port,IB1/2/1", "C", "is taken by the link to gpu-001"),
        (f"{LEAF}:IB1/1/1,port,gpu-001:mlx5_0", "C", "is on gpu-001"),
        (f"{LEAF}:IB1/1/1,port,2026-03-01", "C", "is a date"),
        (f"{LEAF}:IB1/9/1,port,IB1/10/1", "A", "has no link in the baseline"),
        ("north,blocked-tray", "A", 'no tray "north"'),
        ("C000099,length,5", "A", "no cable C000099"),
        ("C000001,length,0", "C", "is no length"),
        ("C000001,length,90 km", "C", "without a cable"),
        ("C000001,part,MFP7E10", "C", "is a family"),
        ("C000001,part,MFP7E10-N003", "C", "without a cable"),
        ("C000001,part,NO-SUCH", "C", 'no catalog has a part "NO-SUCH"'),
        ("MFP7E10,equivalent,MMA4Z00-NS", "C", "is a cable and MMA4Z00-NS a module"),
        ("MFP7E10,equivalent,MFP7E30", "C", "without a cable"),
        ("MFP7E30,equivalent,MFP7E10", "A", "the baseline has no MFP7E30"),
        ("QM9700,equivalent,QM9790", "A", "change the design"),
        ("nothing,cleared", "A", "no earlier event"),
    ],
)
def test_a_row_that_names_nothing_or_cannot_work_is_refused_with_its_cell(dgx, row, column, words):
    message = refused(one_dgx(), dgx, row)
    assert f"site.csv:2: cell {column}2: " in message and words in message


def test_rows_that_cannot_work_together_are_refused(dgx, copper):
    assert "without a cable. No route" in refused(one_dgx(), dgx, "east,blocked-tray", "west,blocked-tray")
    assert "IB1/9/1 is dead" in refused(one_dgx(), dgx, f"{LEAF}:9,dead-cage", f"{LEAF}:IB1/1/1,port,IB1/9/1")
    rows = [f"{LEAF}:p1/1,port,p5/1", f"{LEAF}:p1/2,port,p6/2"]
    assert "cannot go to two sockets" in refused(COPPER, copper, *rows)


def test_events_need_a_baseline_and_an_empty_sheet_does_not():
    assert "site: its events change an issued plan" in refused(one_dgx(), None, "east,blocked-tray")
    assert revised(one_dgx(), None).site.empty


def test_the_template_of_new_takes_events(tmp_path):
    assert run("new", tmp_path / "hall").exit_code == 0
    path, layout = tmp_path / "hall.yaml", tmp_path / "hall-layout.xlsx"
    assert run("plan", path, "-o", tmp_path / "r1", "--only", "tables").exit_code == 0
    book = openpyxl.load_workbook(layout)
    book["Site"].append(["c1", "Length", 2.5, "taped by the night shift"])
    book.save(layout)
    loaded = cableplan.load_design(path, {"site": layout.name, "baseline": "r1"})
    cableplan.write(cableplan.plan(loaded), tmp_path / "r2", only=["tables"])
    assert cableplan.load_plan(tmp_path / "r2").site[["name", "length_m"]].values.tolist() == [["C000001", 2.5]]


def sleds(count):
    """Two of them fill the legs of one four-way splitter."""
    fabric = {"protocol": "ethernet", "speed": "25G", "attach": {"s": "data"}, "rails": 1}
    return {
        "format": 1,
        "name": "legs",
        "floor": {"rows": [{"racks": "A1,N1", "x": 0, "y": 0}]},
        "hosts": {"s": {"model": "Generic 25G server", "names": f"s[1-{count}]", "racks": "A1"}},
        "fabrics": {"f": fabric | {"leaf": {"model": "SN4600C", "racks": "N1"}}},
    } | FIBER


def test_an_equivalent_module_beside_a_new_link_is_not_said_to_be_replaced():
    after = revised(sleds(2), plan(sleds(1)), "GEN-25G-SR-SFP28,equivalent,MMA2P00-AS")
    assert counts(after.modules.part)["MMA2P00-AS"] == 4
    assert not messages(after, "shared-part-changed")


def test_a_breakout_whose_leg_leaves_a_dead_port_is_not_said_to_be_replaced():
    sheets = {
        "devices_csv": "device,model,rack,u\nagg,Generic 400G QSFP-DD switch,A1,40\ntor,Generic 25G switch,A1,30",
        "links_csv": "a_device,a_port,z_device,z_port\nagg,1/1,tor,49\nagg,1/2,tor,50",
    }
    fabric = {"protocol": "ethernet", "speed": "100G", "topology": "listed", "links": "links.csv"}
    tree = {"format": 1, "name": "legs", "devices": "devices.csv", "fabrics": {"f": fabric}}
    before = revised(tree, None, **sheets)
    after = revised(tree, before, "tor:49,dead-port", **sheets)
    assert changes(before, after) == {"move": 1}
    assert not messages(after, "cables-replaced")
