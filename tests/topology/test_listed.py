"""Devices and links that sheets list."""

import re

import pytest
from support import counts, design, ends, figures, plan_with, refusal_with

from cableplan.result.ports import ports_of

DEVICES = """device,model,rack,u,role,status
s1,SN5600,N,40,spine,existing
l1,SN5600,A,40,leaf,
h1,Generic 400G server,A,1,,
h2,Generic 400G server,A,,,
"""
LISTED = {
    "format": 1,
    "name": "test",
    "devices": "devices.csv",
    "fabrics": {"f": {"topology": "listed", "protocol": "ethernet", "speed": "400G", "links": "links.csv"}},
}
HEADER = "a_device,a_port,z_device,z_port,speed,length,status\n"


def listed(*rows):
    return plan_with(LISTED, devices=DEVICES, links=HEADER + "\n".join(rows))


def test_links_keep_their_order_and_end_a_is_nearer_the_hosts():
    result = listed("s1,swp1,l1,swp64,800G,,", "L1,SWP1S0,h1,data0,,,", "h2,data0,l1,etp1b,,,existing")
    assert result.links[["a_device", "a_port", "z_device", "z_port"]].to_numpy().tolist() == [
        ["l1", "swp64", "s1", "swp1"],
        ["h1", "data0", "l1", "swp1s0"],
        ["h2", "data0", "l1", "swp1s1"],
    ]
    assert result.devices.set_index("device").u["h2"] == 2
    assert figures(result)["oversubscription"] == {"leaf": 1}
    assert not result.has_errors


def test_a_measured_length_wins():
    assert listed("s1,Port 1,l1,64,800G,70 m,").links[["routed_m", "media"]].to_numpy().tolist() == [
        [70, "single-mode"]
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["h3,data0,l1,swp1s0,,,"], 'no device "h3"; add it'),
        (["h1,data9,l1,swp1s0,,,"], 'has no port "data9"; did you mean data'),
        (["h1,data0,l1,swp1,,,"], "runs 800G, not 400G; .* such as swp1s0"),
        (["h1,data0,l1,swp1s0,,,", "h2,data0,l1,etp1a,,,"], "is already used by the link in row 2"),
        (["h1,data0,l1,swp1s0,,,", "h2,data0,l1,swp1s2,200G,,"], "in mode 4x200G, and other links have it in 2x400G"),
        (["h1,data0,l1,swp1s0,100G,,", "h2,data0,l1,swp2s0,,,"], "the split of cage 1 disables"),
        (["h1,data0,l1,swp2s0,100G,,"], "only every other cage"),
    ],
)
def test_a_link_that_cannot_be_is_refused_at_its_row(rows, message):
    found = refusal_with(LISTED, devices=DEVICES, links=HEADER + "\n".join(rows))
    assert re.search(rf"links.csv\D*{len(rows) + 1}.*{message}", found)


def beside_a_clos(**spine):
    fabric = {"protocol": "ethernet", "links": "links.csv", "spine": spine}
    return design(8, fabric, switch="SN5600", devices="devices.csv")


def test_listed_links_beside_a_clos_use_its_reserved_cages():
    sheets = {"devices": "device,model\nborder,SN5600\n", "links": HEADER + "border,swp1,f-spine-001,swp1,800G,,"}
    result = plan_with(beside_a_clos(reserve={"border": "1-2"}), **sheets)
    assert ("border", "swp1", "f-spine-001", "swp1") in ends(result.links)
    assert ports_of(result).query("device == 'f-spine-001'").groupby("cage").state.first()[["1", "2"]].tolist() == [
        "used",
        "reserved",
    ]
    assert "other links have it in 2x400G" in refusal_with(beside_a_clos(), **sheets)


def test_groups_and_tiers_pick_their_devices_from_the_sheet():
    devices = "device,model,rack,u,status\n" + "".join(f"old{n},QM9700,N,{n},existing\n" for n in range(1, 9))
    devices += "dgx2,DGX H100,A,1,\ndgx1,DGX B200,A,20,supplied\n"
    tree = design(1, devices="devices.csv")
    tree["hosts"]["gpu"] = {"devices": "dgx1,dgx2"}
    tree["fabrics"]["f"]["spine"] = {"devices": "old*"}
    result = plan_with(tree, devices=devices)
    assert counts(result.links.query("tier == 'spine'").z_device) == {f"old{n}": 32 for n in range(1, 9)}
    assert result.links.query("z_device == 'f-leaf-001'").a_device.tolist() == ["dgx1", "dgx2"]
    assert counts(result.devices.status) == {"new": 9, "existing": 8, "supplied": 1}


def test_a_row_or_a_place_moves_a_generated_device():
    tree = design(1, devices="devices.csv", places={"f-leaf-002": {"rack": "X", "u": 7}})
    devices = plan_with(tree, devices="device,rack,u\nF-LEAF-001,X,3\n").devices.set_index("device")
    assert devices.loc[["f-leaf-001", "f-leaf-002"], ["rack", "u"]].to_numpy().tolist() == [["X", 3], ["X", 7]]


@pytest.mark.parametrize(
    ("devices", "message"),
    [
        ("a,QM9700,X,3\nb,DGX H100,X,1", "b cannot be at X U1: it overlaps a|a cannot be at X U3: it overlaps b"),
        ("a,QM970,X,3", "did you mean QM9700"),
        ("a,,X,3", "has no model"),
        ("a,QM9700,X,49", "do not fit within height_u 48"),
        ("gpu-001,QM9700,X,3", "is a QM9700 here, and a DGX H100 in hosts.gpu"),
    ],
)
def test_a_device_that_cannot_be_is_refused(devices, message):
    assert re.search(
        message, refusal_with(design(1, devices="devices.csv"), devices=f"device,model,rack,u\n{devices}\n")
    )
