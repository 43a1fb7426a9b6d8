"""Sheets all the way through a plan."""

import openpyxl
import pandas as pd
import pytest
from support import SAMPLES, counts, design, ends, messages, plan_with, refusal_with, run, save

import cableplan
from cableplan.sheets.links import read_links

FLOOR = {"rows": [{"racks": "A[1-2]", "x": 0, "y": 0, "height_u": 12}]}
ONE_TIER = design(1, {"rails": 1, "leaf": {"racks": "A2"}, "spine": None}, floor=FLOOR, devices="devices.csv")
PICKING = ONE_TIER | {"hosts": {"gpu": {"devices": "dgx*"}}}


def planned(path):
    return cableplan.plan(cableplan.load_design(path))


def places(plan):
    return {row.device: (row.rack, row.u) for row in plan.devices.itertuples()}


def test_the_colo_sample_keeps_copper_and_fiber_in_their_own_trays():
    plan = planned(SAMPLES / "colo.yaml")
    assert set(plan.findings.severity) == {"note"}
    assert counts(plan.links.fabric) == {"compute": 16 * 8 * 2, "management": 16 + 6 + 2}
    assert places(plan)["dgx02"] == ("0101", 13) and "SN4600C" not in set(plan.bom.part)
    cables = plan.cables.merge(plan.routes[["route", "trays"]], on="route", validate="many_to_one")
    trays = cables[cables.trays != ""].groupby("kind").trays.agg(lambda own: set(";".join(own).split(";")))
    assert trays["twisted-pair"] == {"basket"} and trays["fiber"] == {"raceway", "raceway-east"}
    # dgx01 (U3-10 of 0101) to oob1 (U44 of 0103), in inches: dressing, down to the basket and up again, and along it.
    inches = 2 * 14 + (12 + 4 + 6 * 1.75) + (12 + 4 + 43.5 * 1.75) + 48
    link = plan.links[(plan.links.a_device == "dgx01") & (plan.links.z_device == "oob1")]
    assert link.routed_m.item() == pytest.approx(inches * 0.0254 * 1.05, abs=0.001)


@pytest.mark.parametrize(
    "devices",
    [
        "Hostname,Model,Rack,Top U\ndgx1,DGX H100,A1,10",
        "Hostname,Model,Rack,Start U,End U\ndgx1,DGX H100,A1,10,3",
        "Asset Name,Model #,Cab #,Bottom RU,Height (RU)\ndgx1,DGX H100,A1,3,8",
        "Hostname,Model,Location\ndgx1,DGX H100,A1-U03",
        "Rack,U,Device,Model\n" + "".join(f"A1,{u},dgx1,DGX H100\n" for u in range(10, 2, -1)) + "A1,2,,",
        "Rack A1,,,,Rack A2\nU,Device,Model,,U,Device,Model\n"
        + "".join(f"{u},{'dgx1,DGX H100' if 3 <= u <= 10 else ','},,{u},,\n" for u in range(12, 0, -1)),
    ],
)
def test_the_ways_to_write_where_a_tall_device_is(devices):
    assert places(plan_with(PICKING, devices=devices))["dgx1"] == ("A1", 3)


def test_an_elevation_that_lost_its_merged_cells_is_not_misread():
    devices = "U,A1\n" + "".join(f"{u},{'dgx1 (DGX H100)' * (u == 10)}\n" for u in range(12, 0, -1))
    assert "dgx1 takes 1 U here, and a DGX H100 is 8 U" in refusal_with(PICKING, devices=devices)


def test_a_netbox_export_places_its_devices_and_its_fixtures_block_their_units():
    devices = """ID,Name,Status,Site,Location,Rack,Role,Manufacturer,Type,Position (U),Rack face,U Height
1,dgx1,Active,S,Hall,A1,GPU server,NVIDIA,DGX H100,3.0,Front,8.0
2,,Active,S,Hall,A2,Blank,Generic,Blanking panel,12.0,Front,1.0
3,pp1,Active,S,Hall,A2,Patch Panel,Acme,PP-48,10.0,Front,2.0
4,pdu-a,Active,S,Hall,A2,PDU,Acme,P-30,,,0"""
    assert places(plan_with(PICKING, devices=devices)) == {"dgx1": ("A1", 3), "f-leaf-001": ("A2", 9)}
    assert 'no model "DGX H10"' in refusal_with(PICKING, devices=devices.replace("H100", "H10"))


def test_a_new_device_that_no_link_reaches_is_warned_of():
    devices = "device,model,status\ndgx1,DGX H100,\nleft-over,QM9700,\nkept,QM9700,existing"
    (message,) = messages(plan_with(PICKING, devices=devices), "unattached-hosts")
    assert "has left-over from" in message


def test_fixtures_in_an_elevation_block_their_units():
    devices = "U,A1,A2\n12,PDU,PDU\n11,,24-port patch panel\n10,,Reserved\n9,,Blank\n8,,"
    assert places(plan_with(ONE_TIER, devices=devices))["f-leaf-001"] == ("A2", 9)


@pytest.mark.parametrize(
    "text",
    [
        "Device,Port,Connected To,Remote Port\ns,1/1-2,h,p[0-1]",
        'Src Device,Src Port,Dst Device,Dst Port\ns,"1/1,1/2",h,"p0,1"',
        "Src Device,Src Port,Src Breakout,Dst Device,Dst Port\ns,1.0,1,h,p0\ns,1.0,2,h,p1",
        "From,To\ns 1/1,h p0\ns 1/2,h p1",
    ],
)
def test_the_ways_to_write_several_ports(text, tmp_path):
    assert ends(read_links(save(text, tmp_path, "links.csv"))) == {("s", "1/1", "h", "p0"), ("s", "1/2", "h", "p1")}


@pytest.mark.parametrize(
    ("text", "ports"),
    [
        ("Server,NIC,NIC Port,Switch,Port\nh,1,1,s,1\nh,2,1,s,2", ["1/1", "2/1"]),
        ("A Device,A Cage,A Port,Z Device,Z Port\nh,1,swp1,s,1\nh,2,swp2,s,2", ["swp1", "swp2"]),
        ("A Device,A Port,Z Device,Z Port\nh,1-1,s,1-1\nh,1-2,s,1-2", ["1-1", "1-2"]),
    ],
)
def test_what_only_looks_like_a_range_or_a_slot(text, ports, tmp_path):
    assert read_links(save(text, tmp_path, "links.csv")).a_port.tolist() == ports


@pytest.mark.parametrize(
    ("row", "cause"), [('s,"1,2",h,p0,', "another number of ports"), ("s,1,h,p0,Removed", "no longer there")]
)
def test_a_row_that_is_not_one_link_is_refused(row, cause, tmp_path):
    with pytest.raises(cableplan.InputError, match=cause):
        read_links(save(f"a_device,a_port,z_device,z_port,status\n{row}", tmp_path, "links.csv"))


def test_a_racks_power_may_be_in_watts():
    tree = design(1, {"spine": None}, floor={"racks": "racks.csv"})
    racks = "Rack,X,Y,Power (W)\n,m,m,\nA[1-2],0,0,17300\nN,1.2,0,20 kW"
    assert plan_with(tree, racks=racks).racks.power_kw.tolist() == [17.3, 17.3, 20]
    assert plan_with(tree, racks="Rack,X,Y,Max kW\nA[1-3],0,0,17.3").racks.power_kw[0] == 17.3
    assert "cell D3" in refusal_with(tree, racks=racks.replace(" (W)", ""))


def test_the_template_of_new_is_used_as_its_guide_says(tmp_path):
    assert run("new", tmp_path / "hall").exit_code == 0
    path, layout = tmp_path / "hall.yaml", tmp_path / "hall-layout.xlsx"
    before, text = planned(path), path.read_text()
    rows = text[text.index("  rows:") : text.index("  # racks:")]
    path.write_text(text.replace(rows, "").replace("# racks:", "racks:").replace("# devices:", "devices:"))
    pd.testing.assert_frame_equal(planned(path).cables, before.cables)

    book = openpyxl.load_workbook(layout)
    assert "B" in {str(rule.sqref)[0] for rule in book["Devices"].data_validations.dataValidation}
    for title, row in {
        "Racks": ["S01", 5.4, 0, "south"],
        "Devices": ["nas1", "Generic storage", "S01", 5],
        "Links": ["nas1", "data0", "dgx01", "ibp170s0f0"],
        "Prices": ["QM9700", 100],
    }.items():
        line = sum(1 for cell in book[title]["A"] if cell.value) + 1
        for column, value in enumerate(row, 1):
            book[title].cell(line, column, value)
    book.save(layout)
    listed = "  storage: {topology: listed, protocol: infiniband, speed: 400G, links: hall-layout.xlsx}\n"
    path.write_text(path.read_text().replace("\nparts:\n", f"{listed}parts:\n  prices: hall-layout.xlsx\n"))
    after = planned(path)
    assert places(after)["nas1"] == ("S01", 5) and counts(after.links.fabric)["storage"] == 1
    assert after.bom.set_index("part").unit_price["QM9700"] == 100


def test_new_from_a_sample_brings_its_sheets_under_the_projects_name(tmp_path):
    assert run("new", tmp_path / "cage 7", "--from", "colo").exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {"cage 7.yaml", "cage-7-layout.xlsx"}
    assert len(planned(tmp_path / "cage 7.yaml").links) == 280


@pytest.mark.parametrize(("heading", "cell"), [("Mounted at RU", "3"), ("Where", "U3-U10")])
def test_units_under_an_unknown_heading_are_not_replaced_by_free_ones(heading, cell):
    devices = f"Device,Model,Rack,{heading}\ndgx1,DGX H100,A1,{cell}"
    assert f'"{heading}" may give each device\'s lowest unit' in refusal_with(PICKING, devices=devices)
    assert places(plan_with(PICKING, devices=devices.replace("\n", ",U\n") + ","))["dgx1"] == ("A1", 1)


def test_sizes_and_line_numbers_are_not_taken_for_units():
    devices = "Line,Device,Model,Rack,Size in RU\n5,dgx1,DGX H100,A1,8"
    assert places(plan_with(PICKING, devices=devices))["dgx1"] == ("A1", 1)


def test_directions_under_an_unknown_heading_are_not_replaced_by_south():
    found = refusal_with(design(1, floor={"racks": "racks.csv"}), racks="Rack,X,Y,Cold aisle\nA1,0,0,S\nB1,0,3,N")
    assert '"Cold aisle" may give the way each rack faces' in found


@pytest.mark.parametrize("heading", ["Type", "Device Type", "Category"])
def test_a_type_beside_the_model_tells_fixtures_from_devices(heading):
    devices = f"Device,{heading},Model,Rack,U\ndgx1,Server,DGX H100,A1,3\npp1,Patch panel,FLEX1U,A2,12"
    assert places(plan_with(PICKING, devices=devices)) == {"dgx1": ("A1", 3), "f-leaf-001": ("A2", 11)}
    assert "{kind: other, height_u: N}" in refusal_with(PICKING, devices=devices + "\nfw1,Firewall,Firewall X,A2,1")


def test_racks_in_both_the_rows_and_the_sheet_are_reported_once():
    found = refusal_with(design(1, floor=FLOOR | {"racks": "racks.csv"}), racks="Rack,X,Y\nA1,0,0\nA2,1,0")
    assert found.count("is also at") == 1 and "remove the other rows" in found


@pytest.mark.parametrize(("heading", "u", "notes"), [("Where", 1, 1), ("U", 3, 0)])
def test_a_note_says_when_a_listed_device_had_its_unit_chosen(heading, u, notes):
    plan = plan_with(PICKING, devices=f"Hostname,Model,Rack,{heading}\ndgx1,DGX H100,A1,3")
    assert places(plan)["dgx1"] == ("A1", u)
    assert sum("1 device (dgx1)" in message for message in messages(plan, "units-chosen")) == notes
