"""Sheets that release 0.1 planned go on opening, and change no cable. What is unclear in them gives a warning."""

import shutil

import pytest
from support import ROOT, counts, messages, plan_with, save

import cableplan
from cableplan.core.notices import listening
from cableplan.sheets.design_prices import read_design_prices
from cableplan.sheets.links import read_links

STORED = ROOT / "tests" / "stored" / "format-1-sheets"
HEADER = "a_device,a_port,z_device,z_port"


def with_columns(sheet, headings, *cells, last_row="", separator=","):
    """The stored sheet, with more columns. `cells` are those of its first rows."""
    lines = (STORED / f"{sheet}.csv").read_text().splitlines()
    added = [headings, *cells, *["," * headings.count(",")] * len(lines)]
    text = "\n".join([*(f"{line},{more}" for line, more in zip(lines, added, strict=False)), last_row])
    return sheet, text.replace(",", separator)


# Rows 3 and 5 of the links are the same link. The last two lead to the ports f1 and r1 of a device.
CHANGES = [
    (with_columns("links", "Speed", "100G (40G fallback)"), 'E2 ("100G (40G fallback)"): of several speeds, the first'),
    (with_columns("links", "Speed", "100G to 4x25G"), 'E2 ("100G to 4x25G"): the first speed is taken if'),
    (with_columns("links", "Ordered length", "", "20", "", "30"), "E5: lists the link of row 3 again"),
    (with_columns("links", "Route length", "", "20", "", "30"), "so neither was read"),
    (with_columns("links", "Cable status", "", "new", "", "existing"), "so neither was read"),
    (with_columns("links", "Cable Type", "", "OS2", "", "OM4"), 'again as "OM4", and "OS2" was taken'),
    (with_columns("links", "Link status", "removed"), 'E2 ("removed"); the link is still planned'),
    (with_columns("links", "New/Existing", "New", "maybe"), 'not read: E3 ("maybe")'),
    (with_columns("links", "Cable Type", "console", "power cord"), 'E2 ("console"), E3 ("power cord"): a console'),
    (with_columns("links", "Left out", "no"), 'E2 ("no"); the link is planned'),
    (with_columns("links", "Ordered length", "2;3"), 'not read: E2 ("2;3")'),
    (with_columns("links", "Panels", "", "p1:F1:R1;p2:R1:F1", "no"), 'not read: E4 ("no")'),
    (with_columns("links", "Ordered length (m),Ordered length (ft)", "1,3"), "so none of them was read"),
    (with_columns("links", "Length,Unit", ",m", ",m", "1,pcs"), 'F4 ("pcs"): no unit of length'),
    (
        with_columns("links", "Length", *[""] * 4, "1.200", separator=";"),
        'E6 ("1.200"): the point was read as a decimal',
    ),
    (with_columns("links", "Type", "data", "data", last_row="s1,psu1,s2,psu1,power"), ""),
    (with_columns("links", "A Type,Z Type,本端设备", "front,rear,x"), ""),
    (with_columns("devices", "Faces", "rear", "north"), 'not read: E2 ("rear"), E3 ("north")'),
    (with_columns("racks", "Fixed", "bolted"), 'not read: D2 ("bolted")'),
    (with_columns("prices", "Qty,Qty", "1,2"), "only each row's part, price and currency are read"),
]


@pytest.fixture(scope="module")
def issued():
    return cableplan.load_plan(STORED / "plan")


@pytest.mark.parametrize(("change", "warning"), CHANGES, ids=[text.split("\n")[0][-24:] for (_, text), _ in CHANGES])
def test_a_revision_changes_no_cable(tmp_path, issued, change, warning):
    shutil.copytree(STORED, tmp_path, ignore=shutil.ignore_patterns("plan"), dirs_exist_ok=True)
    save(change[1], tmp_path, f"{change[0]}.csv")
    revised = cableplan.plan(cableplan.load_design(tmp_path / "design.yaml"), baseline=issued)
    assert cableplan.diff(issued, revised).changes.empty and not revised.has_errors
    said = messages(revised, "unclear-cell")
    assert len(said) == bool(warning) and warning in "".join(said)


def listed(links):
    fabric = {"protocol": "ethernet", "speed": "100G", "topology": "listed", "links": "links.csv"}
    design = {"format": 1, "name": "listed", "devices": "devices.csv", "fabrics": {"data": fabric}}
    return plan_with(design, devices="device,model\ns1,SN4600C\ns2,SN4600C", links=links)


def test_a_split_speed_is_that_of_a_leg_where_the_ports_are_legs():
    rows = [f"s1,swp1s{leg},s2,swp1s{leg},100G to 4x25G" for leg in range(4)]
    assert counts(listed("\n".join([f"{HEADER},speed", *rows])).links.speed_gbps) == {25: 4}


def test_a_design_leaves_out_marked_rows_and_cords_to_devices_that_it_lacks():
    rows = ["s1,swp1,s2,swp1,,", "s1,con0,ts1,port4,console,", "s1,swp2,s2,swp2,,Not planned: no cable yet"]
    plan = listed("\n".join([f"{HEADER},Cable Type,left_out", *rows]))
    assert list(plan.links.a_port) == ["swp1"] and "left out row 4" in messages(plan, "rows-left-out")[0]


def test_one_split_cage_of_many_keeps_its_legs(tmp_path):
    rows = [f"s1,E{cage},{leg},h{cage}-{leg},p" for cage, leg in [(1, 2), *((cage, 1) for cage in range(1, 30))]]
    sheet = save("\n".join(["A Device,A Port,A Leg,Z Device,Z Port", *rows]), tmp_path, "links.csv")
    assert list(read_links(sheet, has_ports=lambda device: True).a_port[:2]) == ["E1/2", "E1/1"]


def test_modules_stay_at_their_ends_where_the_switch_is_written_first(tmp_path):
    sheet = save("Switch,Switch port,Server,Server port,Part\nsw1,swp1,h1,eth0,OF-SWITCH;OF-SERVER", tmp_path, "l.csv")
    assert read_links(sheet)[["a_device", "part"]].to_numpy().tolist() == [["h1", "OF-SERVER;OF-SWITCH"]]


@pytest.mark.parametrize(
    ("sheet", "prices", "warning"),
    [
        ("part,price,Qty,Qty\nA,100,1,2", {"A": 100}, 'columns C ("Qty") and D ("Qty")'),
        ("part,price,Discount\nA,100,20", {"A": 100}, 'not read: C2 ("20")'),
        ("part,list price,net price\nA,100,120", {"A": 120}, "was taken as the price of one"),
        ("part,price,Pack price\nA,100,900", {"A": 100}, ""),
        ("part,price,Curr\nA,100,yes\nB,50,no", {"A": 100, "B": 50}, 'not read: C2 ("yes"), C3 ("no")'),
        ("Item,Family,price\nA,switch,100\nB,switch,50", {"A": 100, "B": 50}, ""),
        ("Item,Family,price\n1,switch,100", {"switch": 100}, ""),
        ("part,price,Curr\nA,100,USD\nB,50,EUR", {"A": 100}, "B3: is in EUR"),
        ("part,price,UOM\nA,100,PK\nB,50,each", {"B": 50}, "C2: is for a pack of no stated size"),
        ("part,price (k$)\nA,1.2", {}, "its price is left out"),
        ("part,price\nA-1,5\nA1,6\nB,50", {"B": 50}, "B3: gives this part a second, different price"),
    ],
)
def test_a_price_sheet_opens(tmp_path, sheet, prices, warning):
    with listening() as heard:
        lines = read_design_prices(save(sheet, tmp_path, "prices.csv")).lines
    assert {line.names[0]: line.price for line in lines} == prices
    said = [finding.message for finding in heard if finding.code.severity == "warning"]
    assert len(said) == bool(warning) and warning in "".join(said)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("part,price,Qty\nA,ask,1", 'cannot read "ask"'),
        ("part,price\nA,5\na,6", "a second, different price"),
        ("part,price\nA,5 USD\nB,5 EUR", "convert them to one"),
        ("part,Pack price\nA,900", "a pack of no stated size"),
    ],
)
def test_a_price_sheet_that_was_always_refused_still_is(tmp_path, sheet, cause):
    with pytest.raises(cableplan.InputError, match=cause):
        read_design_prices(save(sheet, tmp_path, "prices.csv"))
