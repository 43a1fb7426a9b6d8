"""`cableplan export`. The expected lines are worked out by hand from each tool's format."""

import re
import subprocess
from dataclasses import replace

import pytest
from support import OSFP, QSFP112, apart, csv_rows, design, model, plan, run, save, stored
from support.deliverables import Written, cells, picked, through_panels
from support.exports import ETHERNET, ROUTED, export

from cableplan.outputs.exports.netbox import netbox


@pytest.fixture(scope="module")
def ethernet(tmp_path_factory):
    """Three hosts of two 200G ports on four-way breakouts, and a twin-port uplink."""
    return stored(ETHERNET, tmp_path_factory.mktemp("ethernet"))


@pytest.fixture(scope="module")
def infiniband(tmp_path_factory):
    return stored(design(2, {"rails": 1, "hosts_per_unit": 2}), tmp_path_factory.mktemp("infiniband"))


def test_netbox_files_refer_only_to_what_is_loaded_before_them(ethernet, tmp_path):
    files = {
        name[3:-4]: csv_rows(path) for name, path in export(ethernet, "netbox", tmp_path, "--site", "Hall 2").items()
    }
    assert " ".join(files) == "sites manufacturers device-roles device-types racks devices interfaces cables"
    assert [(row["name"], row["slug"]) for row in files["sites"]] == [("Hall 2", "hall-2")]
    for column, kind, key in [
        ("role", "device-roles", "name"),
        ("manufacturer", "manufacturers", "name"),
        ("device_type", "device-types", "model"),
    ]:
        assert {row[column] for row in files["devices"]} == {row[key] for row in files[kind]}
    interfaces = {(row["device"], row["name"]): row for row in files["interfaces"]}
    ends = [(row[f"side_{side}_device"], row[f"side_{side}_name"]) for row in files["cables"] for side in "ab"]
    assert len(set(ends)) == len(ends) == 16
    assert set(ends) <= interfaces.keys()
    assert [interfaces["f-leaf-001", "swp64s1"][key] for key in ("type", "speed")] == ["400gbase-x-osfp", "400000000"]
    assert interfaces["f-leaf-001", "eth0"]["mgmt_only"] == "true"


def test_netbox_has_a_breakouts_legs_under_one_label(ethernet, tmp_path):
    first = csv_rows(ethernet / "tables/cables.csv")[0]
    legs = csv_rows(export(ethernet, "netbox", tmp_path)["11-cables.csv"])[:4]
    assert [(row["label"], row["side_b_name"]) for row in legs] == [(f"C000001/{n + 1}", f"swp1s{n}") for n in range(4)]
    assert {(row["length"], row["length_unit"], row["status"]) for row in legs} == {(first["length_m"], "m", "planned")}
    assert (first["kind"], legs[0]["type"]) == ("acc", "dac-active")


def test_netbox_has_the_maker_of_a_panel_that_is_not_bought_and_no_mpo_for_another_connector(tmp_path):
    result = plan(through_panels())
    parts = [
        one.model_copy(update={"vendor": "Acme"}) if one.category == "panel" else one for one in result.manifest.parts
    ]
    fittings = result.fittings.assign(connector="MMC-16")
    result = replace(
        result, manifest=result.manifest.model_copy(update={"parts": parts}), fittings=fittings, bom=result.bom[:0]
    )
    for name, write in netbox(result, "").files.items():
        write(tmp_path / name[3:])
    assert "Acme" in {row["manufacturer"] for row in csv_rows(tmp_path / "devices.csv")}
    assert [{row["type"] for row in csv_rows(tmp_path / f"{side}-ports.csv")} for side in ("front", "rear")] == [
        {"other"},
        {"mpo"},
    ]


def test_ptm(ethernet, tmp_path):
    lines = export(ethernet, "ptm", tmp_path)["topology.dot"].read_text().splitlines()
    assert (lines[1], lines[-1], len(lines)) == ("graph G {", "}", 3 + 8)
    assert '  "f-leaf-001":"swp64s1" -- "f-spine-001":"Ethernet1/5"' in lines


def test_topo_lists_switch_links_from_both_ends_by_flat_number(infiniband, tmp_path):
    _, leaf, spine = (
        block.splitlines() for block in export(infiniband, "topo", tmp_path)["f.topo"].read_text().split("\n\n")
    )
    assert leaf[:2] == ["MQM9700 f-leaf-001", "   P1 -4x-100G-> HCA_mlx5_3 gpu-001 mlx5_11/P1"]
    assert leaf[-1] == "   P64 -4x-100G-> MQM9700 f-spine-001 P16"
    assert spine[-1] == "   P16 -4x-100G-> MQM9700 f-leaf-001 P64"
    assert (len(leaf), len(spine)) == (1 + 32, 1 + 16)


def test_topo_has_a_file_for_each_plane(tmp_path):
    plan = stored(design(2, {"planes": 2, "rails": 1, "spine": None}), tmp_path)
    assert list(export(plan, "topo", tmp_path)) == ["f-1.topo", "f-2.topo"]


def test_cvt(infiniband, tmp_path):
    book = cells(export(infiniband, "cvt", tmp_path)["cvt-topology.xlsx"])
    sheets = {name: [dict(zip(header, row, strict=True)) for row in body] for name, (header, *body) in book.items()}
    assert list(sheets) == ["Nodes", "Links", "DC Floor Layout", "Server Profile"]
    nodes, links = {row["NodeName"]: row for row in sheets["Nodes"]}, sheets["Links"]
    assert len(links) == 32
    assert list(links[0].values())[:5] == ["gpu-001", "ibp220s0", "f-leaf-001", "1", "ib"]
    assert {row[f"{end}-Node"] for row in links for end in "AZ"} == nodes.keys()
    assert {row["Rack"] for row in sheets["DC Floor Layout"]} == {row["Rack"] for row in nodes.values()}
    profile = list(sheets["Server Profile"][0].values())
    assert profile == [nodes["gpu-001"]["ServerProfile"], "OSFP1P1", "mlx5_11", "", "ibp220s0", ""]


def test_port_config_for_cumulus_and_eos(ethernet, tmp_path):
    files = export(ethernet, "port-config", tmp_path)
    assert (
        "nv set interface swp1 link breakout 4x lanes-per-port 2\n"
        "nv set interface swp1s0 description 'gpu-001:data0 C000001'\n"
        "nv set interface swp1s0 link speed 200G\n"
        "nv set interface swp1s0 link fec rs\n"
        "nv set interface swp1s0 link state up\n"
    ) in files["f-leaf-001.sh"].read_text()
    assert (
        files["f-spine-001.cfg"]
        .read_text()
        .endswith(
            "interface Ethernet1/5\n"
            "   description f-leaf-001:swp64s1 C000004\n"
            "   speed 400g-4\n"
            "   error-correction encoding reed-solomon\n"
            "   no shutdown\n"
            "!\n"
        )
    )


def test_the_sonic_script_passes_names_as_text(tmp_path):
    plan = stored(ETHERNET | {"hosts": {"gpu": {"model": "Generic 400G server", "names": "it's$(date)"}}}, tmp_path)
    script = export(plan, "port-config", tmp_path, "--os", "sonic")["f-leaf-001.sh"].read_text()
    stand_ins = 'config() { echo "$@"; }; sonic-db-cli() { echo "$5"; }; MODE_4x200G="4x200G[100G]"\n'
    ran = subprocess.check_output(["bash", "-ec", stand_ins + script], text=True).splitlines()
    assert ran[:5] == [
        "interface breakout Ethernet0 4x200G[100G] -y",
        "it's$(date):data0 C000001",
        "interface speed Ethernet0 200000",
        "interface fec Ethernet0 rs",
        "interface startup Ethernet0",
    ]
    assert "interface speed Ethernet508 400000" in ran  # the second half of cage 64


def test_an_eight_way_split_disables_the_next_cage(tmp_path):
    fabric = {"protocol": "ethernet", "speed": "100G", "rails": 1, "spine": None}
    host = model(
        "server", 1, {"form": "QSFP112", "lanes": 4, "lane_gbps": [100], "modes": [{"mode": "1x100G", "lanes": 1}]}
    )
    folder = tmp_path / "plan"
    run("plan", save(design(2, fabric, "H", "SN5600", models={"H": host}), tmp_path), "-o", folder, "--only", "tables")
    run("export", folder, "--to", "port-config", "-o", tmp_path)
    text = (tmp_path / "f-leaf-001.sh").read_text()
    assert "swp1 link breakout 8x lanes-per-port 1\n" in text
    assert "swp2 link breakout disabled\n" in text


def test_a_switch_of_no_known_system_gets_no_guessed_commands(tmp_path):
    tree = design(
        1, {"protocol": "ethernet", "rails": 1, "spine": None}, switch="S", models={"S": model("switch", 8, OSFP)}
    )
    plan = stored(tree, tmp_path)
    for options, message in [([], "the S states no `os`"), (["--os", "eos"], "eos has no port called p1/1")]:
        result = run("export", plan, "--to", "port-config", "-o", tmp_path / "out", *options)
        assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
        assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "ptm"], "is for ethernet links, and this plan has none"),
        (["--to", "visio"], "is not one of 'netbox'"),
        (["--to", "topo", "--site", "x"], "--site: is only for --to netbox"),
        (["--to", "netbox", "--site", "=1+1"], "none of = + - @ first"),
    ],
)
def test_bad_input(infiniband, tmp_path, arguments, message):
    result = run("export", infiniband, "-o", tmp_path / "out", *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_a_port_behind_a_module_that_runs_its_own_fec_is_set_to_none(tmp_path):
    """100GBASE-DR needs RS(544,514) on the line. A QSFP28 module adds it, and its 4 x 25G host runs none."""
    host = QSFP112 | {"modes": [{"mode": "1x100G", "lanes": 1}]}
    tree = apart(200, host, "SN4600C", "100G", media=["single-mode"])
    tree["floor"]["rows"][1]["height_u"] = 2
    plan = stored(tree, tmp_path)
    assert [csv_rows(plan / "tables/links.csv")[0][name] for name in ("fec", "z_fec")] == ["RS(544,514)", "none"]
    assert "swp1 link fec off\n" in export(plan, "port-config", tmp_path)["f-leaf-001.sh"].read_text()


def test_an_edited_or_foreign_file_is_only_replaced_with_force(ethernet, tmp_path):
    (graph,) = export(ethernet, "ptm", tmp_path).values()
    export(ethernet, "cvt", tmp_path)
    assert export(ethernet, "ptm", tmp_path) == {"topology.dot": graph}
    graph.write_text("edited")
    (workbook,) = export(ethernet, "cvt", tmp_path).values()
    (tmp_path / "topology.dot").write_text("somebody's own")
    for folder, why in ((graph.parent, "has been edited"), (tmp_path, "was not written by this command")):
        before = (folder / "topology.dot").read_text()
        result = run("export", ethernet, "--to", "ptm", "-o", folder)
        assert result.exit_code == 2 and why in result.output and "--force" in result.output
        assert (folder / "topology.dot").read_text() == before
    export(ethernet, "ptm", tmp_path, "--force")
    assert "graph G {" in graph.read_text() and workbook.exists()


def test_netbox_takes_a_twisted_pair_category_from_the_catalog(tmp_path):
    cord = {"kind": "twisted-pair", "category": "Cat 5e", "a": "RJ45 1x1G", "max_w": 0, "lengths": [30]}
    catalog = save({"vendor": "Acme", "cables": {"PATCH": cord}}, tmp_path, "acme.yaml")
    jack = {"form": "RJ45", "lanes": 1, "lane_gbps": [1], "modes": ["1x1G"]}
    plan = stored(apart(5, jack, jack, "1G", catalogs=[str(catalog)], vendors=["Acme"]), tmp_path)
    (cable,) = csv_rows(export(plan, "netbox", tmp_path)["11-cables.csv"])
    assert "PATCH-30M" in cable["description"] and cable["type"] == "cat5e"


@pytest.fixture(scope="module")
def routed(tmp_path_factory):
    return stored(ROUTED, tmp_path_factory.mktemp("routed"))


def test_netbox_gets_each_address_on_an_interface_that_it_has(routed, tmp_path):
    files = {name[3:-4]: csv_rows(path) for name, path in export(routed, "netbox", tmp_path).items()}
    assert list(files)[-4:] == ["rirs", "asns", "prefixes", "ip-addresses"]
    addresses = {(row["device"], row["interface"]): row["address"] for row in files["ip-addresses"]}
    assert addresses.keys() <= {(row["device"], row["name"]) for row in files["interfaces"]}
    assert (len(set(addresses.values())), len(files["prefixes"])) == (2 * 8 + 2, 8)
    assert (addresses["f-spine-001", "Loopback0"], addresses["f-leaf-001", "lo"]) == ("10.255.0.1/32", "10.255.0.2/32")
    assert [(row["asn"], row["rir"]) for row in files["asns"]] == [("65000", "RFC 6996"), ("65001", "RFC 6996")]


def test_netbox_does_not_give_a_co_packaged_port_the_type_of_a_cage(tmp_path):
    optic = {"standard": "400GBASE-DR4", "connector": "MPO-12 APC"}
    tree = apart(5, QSFP112, {"lanes": 4, "lane_gbps": [100], "modes": ["1x400G"], "optic": optic})
    tree["fabrics"]["f"]["protocol"] = "ethernet"
    files = {name[3:-4]: path for name, path in export(stored(tree, tmp_path), "netbox", tmp_path).items()}
    types = {("co-packaged" in row["description"], row["type"]) for row in csv_rows(files["interfaces"])}
    assert types == {(False, "400gbase-x-qsfp112"), (True, "other")}


def test_port_commands_set_the_addresses(routed, tmp_path):
    files = export(routed, "port-config", tmp_path)
    leaf, spine = (files[name].read_text() for name in ("f-leaf-001.sh", "f-spine-001.cfg"))
    assert "lo ip address 10.255.0.2/32\nnv set router bgp autonomous-system 65001\n" in leaf
    assert "swp64s1 ip address 10.0.0.3/31\n" in leaf and "swp1s0 ip address fd00::2/127\n" in leaf
    assert "router bgp 65000\n   router-id 10.255.0.1\n" in spine
    assert spine.endswith("   no switchport\n   ip address 10.0.0.2/31\n   no shutdown\n!\n")
    sonic = export(routed, "port-config", tmp_path, "--os", "sonic")["f-leaf-001.sh"].read_text()
    assert "config interface ip add Ethernet508 10.0.0.3/31\n" in sonic and "bgp_asn 65001\n" in sonic


def test_the_handoff_has_the_addresses(tmp_path):
    written = Written(ROUTED, tmp_path, "handoff")
    assert picked(written.rows("handoff", "Links")[-1], "A IP address", "Z IP address") == (
        "10.0.0.3/31",
        "10.0.0.2/31",
    )
    assert written.rows("handoff", "Host ports")[0]["IP address"] == "fd00::3/127"
    assert ("10.255.0.1", 65000) in [picked(row, "Loopback", "ASN") for row in written.rows("handoff", "Devices")]


def run_sonic(script, config='echo "$@"'):
    stand_ins = f"config() {{ {config}; }}; sonic-db-cli() {{ :; }}\n"
    return subprocess.run(["bash", "-c", stand_ins + script.read_text()], text=True, capture_output=True, check=False)


def test_sonic_takes_the_platforms_mode_and_stops_at_a_failure(ethernet, tmp_path):
    files = export(ethernet, "port-config", tmp_path, "--os", "sonic")
    assert "breakout Ethernet504 2x400G[200G,100G,50G,40G,25G,10G] -y" in run_sonic(files["f-leaf-001.sh"]).stdout
    assert len(run_sonic(files["f-leaf-001.sh"], 'echo "$@"; false').stdout.splitlines()) == 1


def test_sonic_counts_an_aristas_lanes_and_guesses_no_mode(tmp_path):
    arista = {"extends": "7060X6-64PE"}
    tree = design(1, {"protocol": "ethernet", "rails": 1, "spine": None}, switch="S", models={"S": arista})
    script = export(stored(tree, tmp_path), "port-config", tmp_path, "--os", "sonic")["f-leaf-001.sh"]
    assert re.findall(r"interface breakout (\w+)", script.read_text()) == [f"Ethernet{8 * cage}" for cage in range(4)]
    ran = run_sonic(script)
    assert ran.stdout == "" and "MODE_2x400G" in ran.stderr


def test_eos_calls_its_fastest_speed_by_terabits(tmp_path):
    ports = OSFP | {"lane_gbps": [200], "modes": ["1x1.6T"], "name": "Ethernet{cage}/{lane}"}
    plan = stored(apart(1, ports, ports, "1.6T"), tmp_path)
    assert "   speed 1.6t-8\n" in export(plan, "port-config", tmp_path, "--os", "eos")["f-leaf-001.cfg"].read_text()


def test_topo_has_a_block_for_each_switch_of_a_q3200(tmp_path):
    plan = stored(design(1, {"rails": 2, "spine": None}, switch="Q3200-RA"), tmp_path)
    blocks = [path.read_text().split("\n\n")[1].splitlines() for path in export(plan, "topo", tmp_path).values()]
    assert sorted(block[0] for block in blocks) == ["Q3200 f-leaf-001-A", "Q3200 f-leaf-001-B"]
    assert [[line.split()[0] for line in block[1:]] for block in blocks] == [["P1", "P2", "P3", "P4"]] * 2


@pytest.mark.parametrize(
    ("host", "switch", "settings", "options"),
    [
        ("gpu", "leaf", [], "match_type=portdescr"),
        ("gpu.dc", "leaf", [], "match_type=portdescr,match_hostname=fqdn"),
        ("gpu", "leaf.dc", ['  hostnametype="fqdn"'], "match_type=portdescr"),
        (
            "gpu.dc",
            "leaf.dc",
            ['  hostnametype="fqdn"', '  LLDP="match_hostname=fqdn"'],
            "match_type=portdescr,match_hostname=fqdn",
        ),
    ],
)
def test_ptm_finds_dotted_names_and_hosts_ports(tmp_path, host, switch, settings, options):
    tree = apart(1, QSFP112, QSFP112)
    tree["hosts"]["gpu"]["names"], tree["fabrics"]["f"]["leaf"]["names"] = host, switch
    lines = export(stored(tree, tmp_path), "ptm", tmp_path)["topology.dot"].read_text().splitlines()
    assert lines[2:-1] == [*settings, f'  "{host}":"p1" -- "{switch}":"p1" [LLDP="{options}"]']


def test_devices_side_by_side_take_their_units_once(tmp_path):
    sled = model("server", 1, QSFP112, height_u=2, side_by_side=2)
    tree = design(2, {"protocol": "ethernet", "rails": 1, "spine": None}, "H", "SN5600", models={"H": sled})
    written = Written(tree, tmp_path, "handoff")
    devices = csv_rows(export(written.folder, "netbox", tmp_path)["07-devices.csv"])
    assert [picked(row, "position", "description") for row in devices[:2]] == [("1", ""), ("", "shares U01")]
    assert sum(row["Used (U)"] for row in written.rows("handoff", "Racks")) == 2 + 2
    assert [row["Device"] for row in written.rows("handoff", "Elevations")].count("gpu-001, gpu-002") == 2
