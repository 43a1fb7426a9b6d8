"""What a design's link sheet says is held to, and what is not read is named."""

from itertools import permutations

import pytest
from support import counts, messages, plan_with, refusal_with, save

import cableplan
from cableplan.sheets.cable_types import describe
from cableplan.sheets.links import read_links

DESIGN = {
    "format": 1,
    "name": "listed",
    "floor": {"rows": [{"racks": "A01", "x": 0, "y": 0}, {"racks": "A02", "x": 12, "y": 0}]},
    "devices": "devices.csv",
    "fabrics": {"data": {"protocol": "ethernet", "speed": "100G", "topology": "listed", "links": "links.csv"}},
}
DEVICES = "device,model,rack,u\ns1,SN4600C,A01,40\ns2,SN4600C,A02,40\n"
HEADER = "a_device,a_port,z_device,z_port"


def one_link(headings, cells, **keys):
    return plan_with(DESIGN | keys, devices=DEVICES, links=f"{HEADER},{headings}\ns1,swp1,s2,swp1,{cells}")


def read(tmp_path, text):
    return read_links(save(text, tmp_path, "links.csv"))


@pytest.mark.parametrize("lanes", [(1, 3, 5, 7), (7, 5, 3, 1), (3, 1, 7, 5)])
def test_the_order_of_rows_does_not_decide_a_cages_mode(lanes):
    links = "\n".join([HEADER, *(f"s1,Ethernet1/{lane},s2,swp{lane}" for lane in lanes)])
    plan = plan_with(DESIGN, devices=DEVICES.replace("SN4600C", "7060DX5-64S", 1), links=links)
    assert counts(plan.links.a_mode) == {"4x100G": 4}


def test_the_row_that_is_at_odds_with_its_cage_is_refused_wherever_it_stands():
    rows = ["s1,swp1s0,s2,swp1s0,25G", "s1,swp1s1,s2,swp1s1,25G"]
    for place in range(3):
        links = [f"{HEADER},speed", *rows[:place], "s1,swp1,s2,swp5,100G", *rows[place:]]
        found = refusal_with(DESIGN, devices=DEVICES, links="\n".join(links))
        assert f"cell B{place + 2}: s1 swp1 needs cage 1 in mode 1x100G" in found and "\n" not in found


@pytest.mark.parametrize(
    ("headings", "cells", "meters"),
    [
        *((f"Length,{heading}", "100,ft", 30.48) for heading in ("Unit", "Units", "UOM", "Unit of measure", "U/M")),
        ("Length,Unit", "100 ft,ft", 30.48),
        ("Length (yd)", "100", 91.44),
        ("Length (')", "100", 30.48),
        ("Length (lf)", "100", 30.48),
        ("Length", "1.200", 1.2),  # Commas part the cells, so the point is no thousands mark.
    ],
)
def test_the_unit_of_a_length(tmp_path, headings, cells, meters):
    assert read(tmp_path, f"{HEADER},{headings}\ns1,swp1,s2,swp1,{cells}").length_m.item() == meters


def test_a_point_before_three_digits_is_read_as_the_other_cells_show(tmp_path):
    text = "a_device;a_port;z_device;z_port;length\ns1;swp1;s2;swp1;{}\ns1;swp2;s2;swp2;1.200".format
    assert read(tmp_path, text("22,5")).length_m.tolist() == [22.5, 1200]
    assert read(tmp_path, text("22.5")).length_m.tolist() == [22.5, 1.2]
    with pytest.raises(cableplan.InputError, match=r'cell E3: "1.200" could mean 1200 or 1.2;'):
        read(tmp_path, text("22"))


@pytest.mark.parametrize("heading", ["Cable Status", "New/Existing"])
def test_an_existing_cable_is_not_bought(heading):
    assert set(one_link(heading, "Existing").bom.category) == {"device"}


def test_columns_and_cells_that_are_not_read_are_findings():
    plan = one_link("Owner,note: Ticket,Protocol,Cable Type,Status,,A Rack", "ops,T-1,NVLink,blue,Up,x,A01")
    said = "\n".join(messages(plan, "unread-column"))
    assert 'columns not read: "Owner", "Status", "column J", "A Rack"' in said and "Ticket" not in said
    assert 'G2 ("NVLink")' in said and 'rows 2 ("blue")' in said
    assert dict(zip(plan.extras.heading, plan.extras.value, strict=True)).items() >= {
        ("Ticket", "T-1"),
        ("Owner", "ops"),
    }
    plan = plan_with(
        DESIGN,
        devices=DEVICES.replace("u\n", "u,Serial\n").replace("40\n", "40,X\n"),
        links=f"{HEADER}\ns1,swp1,s2,swp1",
    )
    assert 'column not read: "Serial"' in messages(plan, "unread-column")[0]


def test_tag_media_and_ordered_length_in_feet_and_in_a_revision(tmp_path):
    save(DEVICES, tmp_path, "devices.csv")
    design = save(DESIGN | {"length_unit": "ft", "floor": {"rows": [{"racks": "A[01-02]"}]}}, tmp_path)
    rows = ["s2,swp1,s1,swp1,X-1,OM4,100,first", "s1,swp2,s2,swp2,X-2,OS2,50,second"]
    plans = [None]
    for listed in (rows[1:], rows):
        save("\n".join([f"{HEADER},tag,media,ordered_length,Owner", *listed]), tmp_path, "links.csv")
        plans.append(cableplan.plan(cableplan.load_design(design), baseline=plans[-1]))
    assert plans[2].cables.set_index("tag").loc[["X-2", "X-1"], ["cable", "fiber", "length_m"]].to_numpy().tolist() == [
        ["C000001", "OS2", 15.24],
        ["C000002", "OM4", 30.48],
    ]
    owners = plans[2].extras.query("heading == 'Owner'")
    assert dict(zip(owners.link, owners.value, strict=True)) == {"L000001": "second", "L000002": "first"}


def test_a_sheet_may_name_its_encoding(tmp_path):
    (tmp_path / "devices.csv").write_text(DEVICES.replace("s1", "存储"), encoding="gbk")
    save(f"{HEADER}\n存储,swp1,s2,swp1", tmp_path, "links.csv")
    design = save(DESIGN | {"devices": {"file": "devices.csv", "encoding": "gbk"}}, tmp_path)
    plan = cableplan.plan(cableplan.load_design(design))
    assert "存储" in set(plan.devices.device) and not messages(plan, "assumed-encoding")


@pytest.mark.parametrize(
    "headings",
    [("Server", "Server Port", "Switch", "Switch Port"), ("Node", "Node Interface", "Peer Node", "Peer Interface")],
)
def test_the_order_of_columns_does_not_swap_the_ends(tmp_path, headings):
    for columns in permutations(zip(headings, ("h1", "eth0", "sw1", "swp1"), strict=True)):
        links = read(tmp_path, "\n".join(map(",".join, zip(*columns, strict=True))))
        assert links[HEADER.split(",")].to_numpy().tolist() == [["h1", "eth0", "sw1", "swp1"]], columns


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("dac-passive", {"media": ("dac",)}),
        ("Direct Attach Copper (Active)", {"media": ("acc", "aec")}),
        ("Active Optical Cabling (AOC)", {"media": ("aoc",)}),
        ("AOC, OM3, 10 m", {"media": ("aoc",), "grade": "", "length_m": 10}),
        ("Multimode Fiber (OM4)", {"media": ("multimode",), "grade": "OM4"}),
        ("smf-os2 2 mm LC/UPC", {"media": ("single-mode",), "connectors": ("LC-duplex",), "polishes": ("UPC",)}),
        ("MTP-16 APC", {"media": ("multimode", "single-mode"), "connectors": ("MPO-16",)}),
        ("CAT6a", {"media": ("twisted-pair",), "grade": "Cat6A"}),
        ("1000base-t", {"media": ("twisted-pair",), "rates": (1,)}),
        ("2x400G-DR4 500m", {"standard": "DR4", "rates": (800,), "length_m": 0}),
        ("400gbase-x-osfp-rhs", {"media": (), "rates": (400,), "plugs": (("OSFP", "flat"),)}),
        ("OSFP finned to 2xQSFP112 DAC", {"plugs": (("OSFP", "finned"), ("QSFP112", ""))}),
        *((text, {"media": ("single-mode",), "standard": "DR4-2"}) for text in ("400G XDR4", "DR4+", "400G-DR4-2")),
        ("400G DR4-2m", {"standard": "DR4"}),
        ("400G PLR4", {"media": ("single-mode",), "standard": "PLR4"}),
        ("400G VSR4", {"media": ("multimode",), "standard": "VR4"}),
        ("XDR DAC", {"media": ("dac",), "standard": ""}),
        ("FDR spare", {"is_understood": False}),
    ],
)
def test_what_words_say_of_a_cable(text, said):
    assert {field: getattr(describe(text), field) for field in said} == said


@pytest.mark.parametrize(
    ("headings", "cells", "column", "value"),
    [
        ("A Media,Z Media", "MMF,SMF", "z_interface", "SMF"),
        ("Ordered length,Speed", "3 m + spare,100G", "speed_gbps", 100),
        ("Route length,Speed", "see drawing,100G", "speed_gbps", 100),
        ("Distance,Route length", "3,4", "length_m", 3),
        ("Status,Cable status", "existing,pulled", "status", "existing"),
        ("Cable description", "Cat6A to rack C13", "z_port", "swp1"),
        ("Cable Type", "Cat6 power over Ethernet", "z_port", "swp1"),
        ("Speed", "400G (4x100G)", "speed_gbps", 400),
        ("Speed", "400G to 4x100G", "speed_gbps", 100),
        ("Speed", "800G (2x400G)", "speed_gbps", 400),
    ],
)
def test_further_columns_do_not_cost_a_row_its_link(tmp_path, headings, cells, column, value):
    assert list(read(tmp_path, f"{HEADER},{headings}\ns1,swp1,s2,swp1,{cells}")[column]) == [value]


def test_dashes_for_a_tag_and_a_remark_for_a_status_are_only_dropped(tmp_path):
    links = read(tmp_path, f"Tag,{HEADER},Cable status\n---,s1,swp1,s2,swp1,Ordered\nT2,s1,swp2,s2,swp2,Existing")
    assert (list(links.cable), list(links.status)) == (["", "T2"], ["", "existing"])


def test_one_split_cage_among_many_numbered_ports_keeps_its_legs(tmp_path):
    rows = [f"s1,{port},{leg},h{port}-{leg},p" for port, leg in [(1, 2), *((port, 1) for port in range(1, 30))]]
    assert list(read(tmp_path, "\n".join(["A Device,A Port,A Leg,Z Device,Z Port", *rows])).a_port[:2]) == [
        "1/2",
        "1/1",
    ]
