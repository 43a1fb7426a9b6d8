"""Breakouts whose legs end in different racks."""

import pytest
from support import OSFP, QSFP112, apart, counts, messages, plan, plan_with, save

import cableplan

Y_DAC = {"kind": "dac", "a": "OSFP finned 8x100G", "z": "QSFP112 4x100G", "legs": 2, "max_w": 0.1, "lengths": [1, 2]}


def next_racks(**parts):
    leaf = {"model": "Generic 800G OSFP switch", "racks": "N1", "u": "[20,22,24,26,28,30,32,34]"}
    return {
        "format": 1,
        "name": "row",
        "floor": {"rows": [{"racks": "A1,N1,A2", "x": 0, "y": 0}], "pass_through": True},
        "hosts": {"gpu": {"model": "Generic GPU server", "count": 2, "racks": "A1,A2", "per_rack": 1, "u": "30"}},
        "fabrics": {"be": {"protocol": "ethernet", "speed": "400G", "attach": {"gpu": "compute"}, "leaf": leaf}},
        "parts": parts,
    }


def with_legs(tree, meters, folder):
    save({"vendor": "Acme", "cables": {"Y": Y_DAC | {"leg_length": meters}}}, folder, "ours.yaml")
    tree["parts"] |= {"catalogs": ["ours.yaml"], "vendors": ["Acme"]}
    return cableplan.plan(cableplan.load_design(save(tree, folder)))


def test_generic_copper_is_ordered_with_legs_that_reach_the_next_racks():
    result = plan(next_racks())
    assert (counts(result.links.media), len(result.cables)) == ({"dac": 16}, 8)
    assert all("LONGLEG" in part for part in result.cables.part)
    assert "2 m, legs of 2 m" in result.bom.description[result.bom.category == "cable"].iloc[-1]
    assert plan(next_racks(), result).cables[["cable", "part"]].equals(result.cables[["cable", "part"]])


def test_hosts_in_one_rack_take_the_usual_copper_breakouts():
    tree = next_racks()
    tree["hosts"]["gpu"] |= {"racks": "A1", "per_rack": 2, "u": "20,30"}
    assert counts(plan(tree).cables.part) == {"GEN-DAC-2X400G-OSFPFIN-QSFP112-2M": 8}


@pytest.mark.parametrize(("meters", "links"), [(2, 16), (3, 16), (1, 0)])
def test_a_leg_never_needs_more_than_its_whole_route(meters, links, tmp_path):
    assert (with_legs(next_racks(), meters, tmp_path).links.media == "dac").sum() == links


@pytest.mark.parametrize(("meters", "media"), [(0.5, ""), (0.7, "dac")])
def test_legs_must_reach_across_a_rack_too(meters, media, tmp_path):
    tree = apart(0.5, QSFP112, OSFP, hosts=2)
    tree["hosts"]["gpu"]["u"] = "[1,31]"  # 30 x 0.04445 = 1.33 m apart, and the fork hangs halfway
    assert set(with_legs(tree, meters, tmp_path).links.media) == {media}


def row(**structured):
    racks = (1, 2, 3, 4)
    tree = {
        "format": 1,
        "name": "row",
        "devices": "devices.csv",
        "floor": {"rows": [{"racks": "A[1-6]", "x": 0, "y": 0}]},
        "fabrics": {"f": {"protocol": "ethernet", "speed": "100G", "topology": "listed", "links": "links.csv"}},
        "parts": {"structured": structured} if structured else {},
    }
    devices = ["agg,Generic 400G QSFP-DD switch,A1,40", *(f"tor{n},Generic 25G switch,A{n},30" for n in racks)]
    links = [f"agg,1/{n},tor{n},49" for n in racks]
    sheets = {"devices": ["device,model,rack,u", *devices], "links": ["a_device,a_port,z_device,z_port", *links]}
    return tree, {name: "\n".join(lines) for name, lines in sheets.items()}


def test_one_leg_stays_at_home_and_the_others_go_through_panels(tmp_path):
    tree, sheets = row(over=3)
    issued = plan_with(tree, **sheets)
    assert issued.hops.groupby("link").size().tolist() == [1, 3, 3, 3]
    assert issued.ends.device[issued.ends.cable == "C000001"].tolist() == ["agg", "tor1", *["A1-PP48"] * 3]
    assert not issued.has_errors
    for name, text in sheets.items():
        save(text, tmp_path, f"{name}.csv")
    revised = cableplan.plan(cableplan.load_design(save(tree, tmp_path)), baseline=issued)
    assert revised.ends.equals(issued.ends)


def test_every_leg_goes_through_panels_if_none_is_at_home():
    tree, sheets = row(over=3)
    sheets["devices"] = sheets["devices"].replace("A1,30", "A5,30")
    assert plan_with(tree, **sheets).hops.groupby("link").size().tolist() == [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("structured", "advice"),
    [
        ({}, "structured: {over: 3 m}"),
        ({"over": 30}, "lower or set `over`"),
        ({"over": 3, "panel_racks": "A1,A5"}, "panels of its own, in `panel_racks`"),
    ],
)
def test_the_remedy_is_one_that_the_design_lacks(structured, advice):
    tree, sheets = row(**structured)
    (message, *_) = messages(plan_with(tree, **sheets), "no-media")
    assert advice in message
    assert ("over: 3 m" in message) == (not structured)
