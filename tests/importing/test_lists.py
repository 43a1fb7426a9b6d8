"""Lists as vendors and other tools write them are imported as what they say, and the plan keeps to that."""

import json
from pathlib import Path

import openpyxl
import pytest
from support import SAMPLES, counts, ends, messages, run, save

import cableplan

LISTS = Path(__file__).parent / "lists"
HEADER = "a_device,a_port,z_device,z_port"


@pytest.fixture
def imported(tmp_path):
    def imported(source, *flags, name="list.csv"):
        """All that `import` said, and the plan."""
        if isinstance(source, str):
            source = save(source, tmp_path, name) if "\n" in source else LISTS / source
        result = run("import", source, "-o", tmp_path / "out", "--json", "--force", *flags)
        assert result.exit_code == 0, result.output
        said = json.loads(result.stdout)
        plan = cableplan.plan(cableplan.load_design(tmp_path / "out" / "design.yaml"))
        return "\n".join([*said["warnings"], *said["notes"]]), plan

    return imported


def pairs(plan):
    """Each link's two ports, whichever is end A."""
    return {frozenset((f"{a} {a_port}", f"{z} {z_port}")) for a, a_port, z, z_port in ends(plan.links)}


def linked(*links):
    return {frozenset(link.split(" - ")) for link in links}


def test_a_vendors_ids_media_lengths_and_other_columns_are_kept(imported, tmp_path):
    said, plan = imported("vendor-list.csv")
    cables = plan.cables.drop_duplicates("tag")
    assert cables[["tag", "kind", "fiber", "length_m"]].to_numpy().tolist() == [
        ["VX-1001", "aoc", "", 10],
        ["VX-1002", "fiber", "OS2", 15],
        ["VX-1003", "aec", "", 3],
        ["VX-1004", "dac", "", 1],
        ["VX-1005", "fiber", "OM4", 12],
        ["VX-1006", "fiber", "OS2", 2],
    ]
    assert 'not read: "Label"' in said and not plan.has_errors
    assert cableplan.explain(plan, "VX-1003") == cableplan.explain(plan, cables.cable.iloc[2])
    cableplan.write(plan, tmp_path / "plan", only=["handoff"])
    rows = list(openpyxl.load_workbook(tmp_path / "plan" / "handoff.xlsx", read_only=True)["Links"].values)
    assert {"VX-1005", "pod1-e", "OM4 MPO-12"} <= set(rows[5])


def test_an_ordered_cable_is_checked_once_there_is_a_floor(imported, tmp_path):
    imported("vendor-list.csv")
    rows = [{"racks": "A01", "x": 0, "y": 0}, {"racks": "A02", "x": 4, "y": 0}]
    plan = cableplan.plan(cableplan.load_design(tmp_path / "out" / "design.yaml", {"floor.rows": rows}))
    short = plan.links[plan.links.routed_m > plan.links.length_m]
    assert short.length_m.tolist() == [3, 2] and messages(plan, "too-short")


def test_empty_columns_are_no_rivals(imported):
    assert pairs(imported("ambiguous-one-at-a-time.csv")[1]) == linked(
        "lf-a et-0/0/48 - sp-a et-0/0/1", "lf-b et-0/0/48 - sp-a et-0/0/2"
    )


def test_one_refusal_lists_every_ambiguity_with_its_options(tmp_path):
    text = (LISTS / "ambiguous-one-at-a-time.csv").read_text().replace(",,", ",7,")
    said = run("import", save(text, tmp_path, "list.csv"), "-o", tmp_path / "out").stderr
    assert "--map a_port=C or --map a_port=D" in said and "--map z_port=F or --map z_port=G" in said


def test_the_speed_of_a_breakout_is_that_of_its_legs(imported):
    plan = imported("breakout-speed.csv")[1]
    assert counts(plan.links.speed_gbps) == {100: 4} and counts(plan.links.z_mode) == {"4x100G": 4}
    assert plan.links.z_cage.nunique() == 1


def test_headings_in_another_language(imported, tmp_path):
    assert pairs(imported("foreign-header.csv")[1]) == linked(
        "AGG01 XGE1/0/1 - Server7 eth0", "AGG01 XGE1/0/2 - Server8 eth0"
    )
    sheet = save("Gerät,Anschluss,Gegenstelle,Dort\nAGG01,XGE1/0/1,Server7,eth0", tmp_path, "list.csv")
    assert 'list.csv:1: has no column for a_device or a_port or z_device or z_port among "Gerät", "Anschluss"' in (
        run("import", sheet, "-o", tmp_path / "other").stderr
    )


def test_a_file_that_is_not_unicode_shows_how_it_was_read(imported, tmp_path):
    said, plan = imported("legacy-encoding.csv")
    assert f'"{plan.links.a_device[0]}"' in said and "--encoding" in said
    said, plan = imported("legacy-encoding.csv", "--encoding", "GBK")
    assert plan.links.a_device.tolist() == ["存储01", "计算01"] and "encoding" not in said
    assert "no known encoding" in run("import", LISTS / "legacy-encoding.csv", "-o", tmp_path, "--encoding", "x").stderr


def test_the_legs_of_a_cage_get_one_speed(imported):
    links = imported("own-import-refused.csv")[1].links
    assert len(links) == 11 and counts(links.speed_gbps[links.z_cage == "E1/31"]) == {200: 4}


def test_the_legs_of_a_known_models_cage_get_one_speed(imported):
    rows = [f"s1,7060DX5-64S,Ethernet1/{lane},h{lane},eth0" for lane in (1, 3, 5, 7)]
    links = imported("\n".join(["a_device,a_model,a_port,z_device,z_port", *rows]))[1].links
    assert counts(links.z_mode) == {"4x100G": 4}


def test_rows_through_panels_are_one_link(imported):
    plan = imported("panel-as-device.csv")[1]
    assert pairs(plan) == linked("tor7 Ethernet49/1 - agg2 Ethernet3/1")
    assert plan.links[["media", "length_m"]].to_numpy().tolist() == [["single-mode", 144]]
    assert sorted(plan.modules.device) == ["agg2", "tor7"] and "dac" not in set(plan.cables.kind)
    assert sorted(plan.devices.device[plan.devices.role == "panel"]) == ["odf-7", "odf-mda"]


@pytest.mark.parametrize(
    "rows",
    [
        # Cassettes: the place among the front ports is kept through the trunk, in whichever direction it is listed.
        "a,,p1,x,,F1 | a,,p2,x,,F2 | y,,R1,x,,R1 | b,,p2,y,,F2 | y,,F1,b,,p1",
        # Each port of a panel has a cable on either side.
        "a,,p1,x,Patch panel,7 | a,,p2,x,,8 | x,,8,b,,p2 | x,,7,b,,p1",
        # A cross-connect.
        "a,,p1,x,,Front 1 | a,,p2,x,,Front 2 | x,,Rear 1,y,,Rear 1 | x,,Rear 2,y,,Rear 2 | y,,Front 1,z,,Front 2"
        " | y,,Front 2,z,,Front 1 | z,,Rear 2,b,,p1 | z,,Rear 1,b,,p2",
    ],
)
def test_panels_of_other_kinds(imported, rows):
    plan = imported("\n".join(["a_device,a_role,a_port,z_device,z_role,z_port", *rows.split(" | ")]))[1]
    assert pairs(plan) == linked("a p1 - b p1", "a p2 - b p2") and not plan.has_errors


def test_a_host_with_one_cable_needs_no_port(imported):
    said, plan = imported("portless-host.csv")
    assert len(plan.links) == 3 and "names no port of cn01, cn02" in said
    rows = [f"h{n},Generic 100G server,sw1,SN4600C,swp{n}" for n in (1, 2)]
    plan = imported("\n".join(["Server,Server Model,Switch,Switch Model,Switch Port", *rows]))[1]
    assert pairs(plan) == linked("h1 data0 - sw1 swp1", "h2 data0 - sw1 swp2")


def test_devices_that_share_a_unit_stay_there(imported):
    devices = imported("shared-unit.csv")[1].devices.set_index("device")
    assert devices.loc[["tor-a", "tor-b"], ["rack", "u", "side_by_side"]].to_numpy().tolist() == [["C3", 42, 2]] * 2
    rows = [f"h{n},Generic 100G server,R1,5,data0,sw1,swp{n}" for n in (1, 2, 3)]
    devices = imported("\n".join(["a_device,a_model,a_rack,a_u,a_port,z_device,z_port", *rows]))[1].devices
    assert devices.u[devices.role == "host"].tolist() == [5, 5, 5]


def test_a_rack_that_is_too_full_still_plans(imported):
    rows = [f"h{n},DGX H100,R1,OSFP1P1,sw1,{n}" for n in range(1, 15)]  # 112 U
    said, plan = imported("\n".join(["a_device,a_model,a_rack,a_port,z_device,z_port", *rows]))
    assert len(plan.links) == 14 and "h13, h14 in a rack that is full" in said


def test_a_device_with_no_name_of_its_own_is_set_aside(imported):
    plan = imported(f"{HEADER}\nPDU,eth0,sw1,1\nh1,eth0,sw1,2")[1]
    assert pairs(plan) == linked("h1 eth0 - sw1 2") and messages(plan, "rows-left-out")


def test_twisted_pair_stays_so_and_console_cords_are_left_out(imported):
    said, plan = imported("stated-media-ignored.csv")
    assert plan.links[["media", "speed_gbps", "length_m"]].to_numpy().tolist() == [
        ["twisted-pair", 1, 1],
        ["twisted-pair", 1, 2],
    ]
    assert "row 4: console and power cords" in said and "br-ts1" not in set(plan.devices.device)


def test_a_cell_that_is_dropped_is_named(imported):
    assert 'cell not read: C2 ("U00")' in imported("unit-dropped.csv")[0]


def test_the_half_of_a_module_is_no_port(imported):
    assert set(imported("wrong-column.csv")[1].links.a_port) == {"Slot 3 Port 1", "Slot 7 Port 1"}


def test_types_give_a_stand_in_its_cages_and_speed(imported):
    plan = imported(f"{HEADER},A Interface Type,Z Interface Type,Media\nh1,p0,sw1,1,400gbase-x-qsfp112,OSFP,SMF")[1]
    assert (plan.links.speed_gbps.item(), plan.modules.form.tolist()) == (400, ["QSFP112", "OSFP"])


def test_a_part_that_no_catalog_has_is_kept_and_named(imported):
    said, plan = imported(f"{HEADER},Part,Speed,Notes\nh1,p0,sw1,1,XY-100G-AOC-7,100G,=1+1")
    assert "no catalog has XY-100G-AOC-7" in said and plan.links.media.item() == "aoc"
    assert {"XY-100G-AOC-7", "=1+1"} <= set(plan.extras.value)


CONTAINERLAB = """name: lab
topology:
  nodes: {l1: {kind: cvx}, l2: {kind: cvx}, s1: {kind: cvx, group: spine}, h1: {kind: linux}}
  links:
    - endpoints: ["l1:swp49", "s1:swp1"]
    - {type: veth, endpoints: [{node: l2, interface: swp49}, {node: s1, interface: swp2}]}
    - endpoints: ["h1:eth1", "l1:swp1"]
    - endpoints: ["h1:eth2", "host:veth0"]
"""
AIR = """{"format": "JSON", "content": {"nodes": {"l1": {"os": "cumulus-vx"}}, "links": [
  [{"node": "l1", "interface": "swp49"}, {"node": "s1", "interface": "swp1"}],
  [{"node": "l2", "interface": "swp49"}, {"node": "s1", "interface": "swp2"}],
  [{"node": "h1", "interface": "eth1"}, {"node": "l1", "interface": "swp1"}],



  [{"node": "h1", "interface": "eth2"}, "exit"]]}}
"""
AIR_DOT = """# A lab -- with comments
graph "lab" { "s1" [function="spine" os="cumulus-vx"]
  l1:swp49 -- s1:swp1 [left_mac="44:38:39:00:00:01"]; "l2:swp49" -- "s1":"swp2"
  subgraph rack { "h1":"eth1" -- "l1":"swp1" } }
"""


@pytest.mark.parametrize("source", ["topology.dot", CONTAINERLAB, AIR, AIR_DOT], ids=["ptm", "clab", "air", "air-dot"])
def test_topology_files(imported, source):
    said, plan = imported(source, name="topology.txt")
    assert pairs(plan) == linked("l1 swp49 - s1 swp1", "l2 swp49 - s1 swp2", "h1 eth1 - l1 swp1")
    assert ("left out row 8: a link needs two ends" in said) == (source in (CONTAINERLAB, AIR))


def test_a_bad_topology_is_refused_at_its_line(tmp_path):
    for text, cause in (
        ('a:1 -- b:1\n"c:2 -- d', "lab.dot:3: is not valid DOT"),
        ("a:1 -- b:1\na -- b", "lab.dot:3: names no"),
        ("{" * 40 + "}" * 40, "lab.dot:2: nests over"),
    ):
        result = run("import", save(f"graph G {{\n{text}\n}}", tmp_path, "lab.dot"), "-o", tmp_path / "out")
        assert result.exit_code == 2 and cause in result.stderr and not result.stdout


def test_our_own_netbox_export_and_handoff_come_back_as_the_same_links(imported, tmp_path):
    fewer = {"hosts.gpu.names": "dgx[1-4]", "hosts.gpu.racks": "WA1,EA1", "hosts.gpu.per_rack": 2}
    fewer |= {"fabrics.compute.rails": 2, "fabrics.compute.leaf.uplinks": 8}
    plan = cableplan.plan(cableplan.load_design(SAMPLES / "two-halls.yaml", fewer))
    assert "trunk" in set(plan.cables.kind) and len(set(plan.links.media)) > 1
    cableplan.write(plan, tmp_path / "plan", only=["handoff"])
    (cables,) = (path for path in cableplan.export(plan, "netbox", tmp_path / "netbox") if "cables" in Path(path).name)

    def links(of):
        columns = ["a_device", "a_port", "z_device", "z_port", "protocol", "speed_gbps", "media", "length_m"]
        return set(of.links[columns].itertuples(index=False))

    for source in (Path(cables), tmp_path / "plan" / "handoff.xlsx"):
        again = imported(source)[1]
        assert links(again) == links(plan) and counts(again.modules.part) == counts(plan.modules.part)
    alone = save(Path(cables).read_text(), tmp_path, "alone.csv")
    assert pairs(imported(alone)[1]) == pairs(plan)
