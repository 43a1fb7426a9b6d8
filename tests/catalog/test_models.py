"""What a model can say: `extends`, cards in slots, racks sold whole, faceplates, and corrected names."""

import json

import pytest
from support import counts, design, load, plan, plan_with, refusal, run, save, stored

import cableplan
from cableplan.catalog.library import shipped_catalog
from cableplan.core.tables import texts
from cableplan.result.faceplates import labels_by_place
from cableplan.result.ports import ports_of

CATALOG = shipped_catalog()
ETHERNET = {"protocol": "ethernet", "rails": 1, "spine": None}


def ours(models, host="H", switch="SN5600", count=2, **fabric):
    return design(count, ETHERNET | fabric, host, switch, models=models)


def bought(result):
    return result.bom.set_index("part").quantity.to_dict()


def test_a_server_takes_other_cards_in_its_slots():
    server = {"extends": "poweredge xe9680", "slots": {"compute": {"card": "Thor 2 P1400G", "count": 8}}}
    result = plan(ours({"H": server}))
    model = result.manifest.models["H"]
    assert (model.vendor, model.height_u, model.max_w, model.evidence) == ("Dell", 6, 11500, "user")
    assert (bought(result)["H"], bought(result)["Thor 2 P1400G"]) == (2, 16)
    assert not {"ConnectX-7 OSFP", "BlueField-3 B3220"} & bought(result).keys()  # replaced; not cabled
    assert result.links.a_port[:2].tolist() == ["nic1", "nic2"]
    assert not result.has_errors


def test_a_card_of_400g_in_all_runs_400g_in_one_of_its_two_cages():
    server = {"extends": "AS-8125GS-TNMR2", "slots": {"compute": {"card": "Thor 2 P2200G"}}}
    assert plan(ours({"H": server}, count=1)).links.a_port.tolist() == [f"nic{n}p1" for n in range(1, 9)]
    assert len(plan(ours({"H": server}, count=1, speed="200G")).links) == 16


def test_extends_merges_key_by_key_and_may_build_on_the_model_above():
    models = {
        "SN5600": {"extends": "SN5600", "max_w": 2500, "ports": {"fabric": {"max_w": 20}, "service": "none"}},
        "S": {"extends": "SN5600", "height_u": 3},
        "H": {"extends": "DGX H100", "slots": {"compute": {"card": "ConnectX-7 QSFP112", "count": 4}}},
        "G": {"extends": "DGX H100", "ports": {"compute": {"form": "QSFP-DD800"}}},
    }
    known = load(ours(models)).catalog.models
    fabric = known["S"].ports["fabric"]
    assert (known["S"].max_w, known["S"].height_u, fabric.max_w, fabric.cages) == (2500, 3, 20, 64)
    assert list(known["S"].ports) == ["fabric", "mgmt"]
    assert "compute" not in known["H"].ports
    assert known["G"].ports["compute"].top is None


@pytest.mark.parametrize(
    ("switch", "cause"),
    [
        ({"extends": "SN5600", "max_w": 900}, "`typical_w` is 940, above its `max_w` of 900"),
        ({"extends": "7808R3", "switches": 2}, "`switches` cannot share out the cards in `slots`"),
        ({"extends": "SN4700", "ports": {"fabric": "none"}}, "the S has no port that a fabric can use"),
    ],
)
def test_a_model_that_cannot_work_is_refused(switch, cause):
    assert cause in refusal(ours({"S": switch}, "DGX H100", "S"))


def test_an_alias_still_means_the_shipped_model():
    result = plan(ours({"S": {"extends": "SN4700", "height_u": 4}}, "Generic GPU server", "MSN4700"))
    assert "SN4700" in set(result.devices.model)


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ({"H": {"extends": "DGX H10"}}, 'models.H.extends: no model "DGX H10"; did you mean DGX H100'),
        ({"H": {"extends": "H"}}, 'models.H.extends: no model "H"'),
        ({"H": {"extends": "G"}, "G": {"extends": "H"}}, "G is written below it; move that up"),
        ({"H": {"extends": ["DGX H100"]}}, "models.H.extends: must be a single value"),
        ({"H": {"extends": "DGX H100", "ports": {"inbnd": "none"}}}, "to remove; did you mean inband"),
        ({"H": {"extends": "DGX H100", "ports": "x"}}, "models.H.ports: must hold keys and values"),
        ({"H": {"extends": "DGX H100", "hieght_u": 2}}, "unknown key; did you mean height_u"),
        ({"H": {"extends": "HLS-3", "ports": {"compute": {"form": "OSFP-XD"}}}}, '"OSFP-XD" is not a choice'),
        ({"H": {"extends": "HLS-3", "ports": {"compute": {"faceplate": {"rows": 4}}}}}, "6 cages do not fill 4 rows"),
        ({"H": {"extends": "HLS-3", "ports": {"compute": {"faceplate": {"order": [2, 1]}}}}}, "from 1 to 6 once"),
        ({"H": {"extends": "Cray XD670", "slots": {"compute": {"card": "Thor"}}}}, 'NIC is called "Thor"'),
        ({"H": {"extends": "GB300 NVL72", "system": {"sold_as": "SN2201"}}}, "no model of `kind: rack` is called"),
        ({"H": {"extends": "Generic PDU", "side_by_side": 2}}, "shares rack units, and it has none"),
    ],
)
def test_a_fault_in_a_model_is_named(models, message):
    assert message in refusal(ours(models))


def test_a_whole_rack_is_no_host():
    assert "name those: GB300 NVL72 compute tray" in refusal(ours({}, "GB300 NVL72 rack"))


def nvl72(racks, **top):
    """GB300 trays, with an SN2201 in each rack for their BMCs."""
    leaf = {"model": "SN2201", "racks": "with-hosts", "names": "{rack}-oob", "up": "fabric", "uplinks": 2}
    fabric = {"protocol": "ethernet", "speed": "1G", "attach": {"tray": "mgmt"}, "racks_per_unit": 1, "leaf": leaf}
    return {
        "format": 1,
        "name": "test",
        "floor": {"rows": [{"racks": "A[1-3],N", "x": 0, "y": 0}]},
        "hosts": {"tray": {"model": "GB300 NVL72", "names": "{rack}-c{n}", "racks": racks}},
        "fabrics": {"oob": fabric | {"spine": {"model": "SN4600C", "racks": "N", "count": 1}}},
    } | top


def test_a_rack_scale_system_is_bought_by_the_rack_with_its_switches():
    result = plan(nvl72("A[1-2]"))
    assert counts(result.devices.model) == {"GB300 NVL72 compute tray": 36, "SN2201": 2, "SN4600C": 1}
    devices = result.bom[result.bom.category == "device"]
    assert devices.set_index("part").order_quantity.to_dict() == {"GB300 NVL72 rack": 2, "SN4600C": 1}


def test_one_more_rack_is_one_more_to_buy():
    issued = plan(nvl72("A[1-2]"))
    orders = cableplan.diff(issued, plan(nvl72("A[1-3]"), issued)).orders.set_index("part").buy
    assert orders["GB300 NVL72 rack"] == 1
    assert orders.get("SN2201", 0) == orders.get("GB300 NVL72 compute tray", 0) == 0


def test_a_rack_stays_when_its_first_tray_is_taken_out():
    tree = nvl72("A1")
    issued = plan(tree)
    tree["hosts"]["tray"]["omit"] = "A1-c1"
    assert "GB300 NVL72 rack" not in set(cableplan.diff(issued, plan(tree, issued)).orders.part)


def test_each_phase_buys_its_own_racks():
    loaded = load(nvl72("A[1-3]", phases={"1": "A1-c1", "2": "A3-c[1-18]"}))
    assert [bought(cableplan.plan(loaded, phase=n))["GB300 NVL72 rack"] for n in (1, 2)] == [2, 1]


def test_a_system_that_was_issued_as_trays_is_not_bought_again_as_racks():
    tray = CATALOG.models["GB300 NVL72 compute tray"].model_dump(mode="json", exclude_none=True)
    del tray["system"]["sold_as"]
    issued = plan(nvl72("A1", models={"GB300 NVL72 compute tray": tray}))
    assert cableplan.diff(issued, plan(nvl72("A1"), issued)).orders.empty


def test_cards_keep_their_port_names_in_a_stored_plan(tmp_path):
    folder = stored(ours({}, "Generic GPU server", "7804R3"), tmp_path)
    ports = ports_of(cableplan.load_plan(folder))
    assert ports.loc[(ports.state == "used") & (ports.device == "f-leaf-001"), "port"].iloc[0] == "Ethernet3/1/1"
    assert (ports.link != "").sum() == 2 * 16


def test_patching_follows_a_faceplate_that_is_not_numbered_from_the_left():
    result = plan(ours({}, "XA NB3I-E12", count=1))
    cages = texts(f"OSFP{n}" for n in range(1, 9))
    host = result.devices.index[result.devices.role == "host"].to_numpy().repeat(8)
    order = labels_by_place(result, host, cages, cages).argsort()
    assert (order + 1).tolist() == [2, 3, 1, 4, 7, 6, 8, 5]


@pytest.mark.parametrize(
    ("model", "group", "names"),
    [
        ("SN5600", "service", ["Ethernet512"]),
        ("7060DX5-64S", "fabric", ["Ethernet0", "Ethernet8"]),
        ("SN2201", "fabric", ["Ethernet48", "Ethernet52"]),
    ],
)
def test_sonic_counts_lanes(model, group, names):
    cages = CATALOG.cage_sets(model)[group]
    assert cages.sonic_names(cages.group.resolved_modes[0])[:2] == names


def test_a_q3200_is_switches_a_and_b():
    cages = CATALOG.cage_sets("Q3200-RA")["fabric"]
    names = cages.port_names(cages.group.resolved_modes[0], "infiniband")
    assert [names[n] for n in (0, 35, 36, 71)] == ["swA1p1", "swA18p2", "swB1p1", "swB18p2"]


def test_a_link_sheet_may_use_a_q3200s_former_names():
    fabric = {"topology": "listed", "protocol": "infiniband", "speed": "800G", "links": "links.csv"}
    tree = {"format": 1, "name": "test", "devices": "devices.csv", "fabrics": {"f": fabric}}
    devices = "device,model,rack\na,Q3200,A\nz,Q3200,A"
    links = plan_with(tree, devices=devices, links="a_device,a_port,z_device,z_port\na,sw19p1,z,swA2p1").links
    assert (links.a_port[0], links.z_port[0]) == ("swB1p1", "swA2p1")


def test_a_revision_keeps_the_port_names_that_were_issued(tmp_path):
    tree = design(18, {"speed": "800G"}, "DGX B300", "Q3200-RA")
    former = {"extends": "Q3200-RA", "evidence": "secondhand", "ports": {"fabric": {"name": "sw{cage}p{port}"}}}
    issued = plan(tree | {"models": {"Q3200-RA": former}})
    revised = plan(tree, issued)
    assert cableplan.diff(issued, revised).changes.empty
    ports = ports_of(revised).set_index(["device", "port"])
    assert "swB1p1" in ports.aliases["f-leaf-001", "sw19p1"].split(";")


def test_25g_servers_plan_on_the_sn3700_and_sn4700():
    for switch in ("SN3700", "SN4700"):
        fabric = {"speed": "25G", "attach": {"gpu": "data"}, "rails": 2}
        result = plan(ours({}, "Generic 25G server", switch, count=16, **fabric))
        assert not result.has_errors
        assert counts(result.links.z_mode) == {"4x25G": 32}
        assert cableplan.summarize(result)["fabrics"]["f"]["more_hosts"] == 128 - 16


@pytest.mark.parametrize(("switch", "rails"), [("Q3400", 1), ("Q3200", 2)])
def test_ndr_hosts_plan_on_quantum_x800_and_the_bom_says_to_confirm_it(switch, rails):
    result = plan(design(2, {"rails": rails, "spine": None}, switch=switch))
    assert not result.has_errors
    assert counts(result.links.z_mode) == {"2x400G": 16}
    assert "2x400G mode on 100G lanes" in result.bom.set_index("part").confirm[f"{switch}-RA"]


def test_ndr_leaves_plan_under_quantum_x800_spines():
    result = plan(design(4, {"spine": {"model": "Q3400"}}))
    assert not result.has_errors
    assert set(result.links.z_mode) == {"2x400G"}


@pytest.mark.parametrize(("media", "part"), [("dac,aoc", "MCP1600-C005E26L"), ("aoc", "MFA1A00-C010")])
def test_a_run_to_the_next_rack_takes_no_30_m_cable(media, part):
    """It is 4.655 m as copper, and 5.655 m with the service loop of fiber."""
    tree = ours({}, "DGX H100", "SN4600C", count=1, speed="100G", attach={"gpu": "inband"}, leaf={"racks": "A2"})
    tree["hosts"]["gpu"]["racks"] = "A1"
    result = plan(tree | {"floor": {"rows": [{"racks": "A[1-2]", "x": 0, "y": 0}]}, "parts": {"media": media}})
    assert counts(result.cables.part) == {part: 2}


ACME = """vendor: Acme
forms:
  OSFP-XD: {lanes: 16, takes: QSFP112}
connectors:
  SN-MT16: {fibers: 16, pins: true}
models:
  Acme CPO:
    kind: switch
    height_u: 4
    max_w: 3000
    ports:
      fabric: {cages: 64, lanes: 8, lane_gbps: 100, modes: 1x800G, name: "E1/{cage}",
               optic: {standard: 800GBASE-DR8, connector: sn-mt16 apc, reach: {OS2: 100}}}
  Acme server:
    kind: server
    height_u: 2
    ports:
      compute: {cages: 2, form: osfp-xd, lanes: 8, lane_gbps: 100, modes: 1x800G, name: "p{cage}"}
modules:
  XD-DR8: {plug: OSFP-XD 8x100G, standard: 800GBASE-DR8, connector: SN-MT16 APC, max_w: 15}
cables:
  SN-CORD: {kind: fiber, a: SN-MT16 APC female, fiber: OS2, polarity: B, lengths: [10, 20]}
"""


def acme(tmp_path, catalog=ACME, **top):
    save(catalog, tmp_path, "acme.yaml")
    tree = ours({}, "Acme server", "Acme CPO", speed="800G") | {"parts": {"catalogs": ["acme.yaml"]}} | top
    return save(tree, tmp_path)


def test_a_users_catalog_alone_gives_a_form_a_connector_and_a_co_packaged_switch(tmp_path):
    result = run("plan", acme(tmp_path), "-o", tmp_path / "plan", "--json")
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["network_max_w"] == 3000 + 4 * 15

    (tmp_path / "acme.yaml").unlink()  # a stored plan needs no catalog
    issued = cableplan.load_plan(tmp_path / "plan")
    assert bought(issued) == {"Acme server": 2, "Acme CPO": 1, "XD-DR8": 4, "SN-CORD-10M": 4}
    assert counts(issued.modules.status) == {"new": 4, "built-in": 4}
    assert set(issued.ends.connector) == {"SN-MT16"}
    assert run("explain", tmp_path / "plan", "L000001").exit_code == 0
    assert run("export", tmp_path / "plan", "--to", "netbox", "-o", tmp_path / "netbox").exit_code == 0


def test_an_inherited_reach_stays_in_meters_in_a_design_in_feet(tmp_path):
    path = acme(tmp_path, length_unit="ft", models={"S": {"extends": "Acme CPO"}})
    assert cableplan.load_design(path).cage_sets("S")["fabric"].optic.longest_reach_m == 100


def test_a_form_says_what_it_takes_and_where_it_fits(tmp_path):
    text = ACME.replace("connectors:", "  QSFP224: {lanes: 4, fits: qsfp-dd800}\nconnectors:")
    mating = cableplan.load_design(acme(tmp_path, text)).catalog.mating
    assert mating.plug_forms("OSFP-XD") == {"OSFP-XD", "QSFP112"}
    assert "QSFP224" in mating.plug_forms("QSFP-DD800") - mating.plug_forms("QSFP-DD")
    assert "SFP28" in mating.plug_forms("SFP-DD")
    assert "SFP-DD" not in mating.plug_forms("SFP112")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("takes: QSFP112", "takes: QSFP113", '"QSFP113" is not a choice; did you mean QSFP112'),
        ("OSFP-XD: {", "OSFP XD: {", "must be one word"),
        ("fibers: 16, pins", "fibers: 15, pins", "must be even"),
        ("pins: true", "pins: true, mates: MPO-12", "MPO-12 has 12 fibers"),
        ("fibers: 16, pins", "fibers: 8, pins", "transmits on 8 fibers"),
        ("{standard: 800GBASE-DR8", "{standard: 800GBASE-DR9", "did you mean 800GBASE-DR8"),
        ("sn-mt16 apc", "MPO-12 APC", "do not fit 1 x MPO-12"),
        ("{cages: 64,", "{cages: 64, form: QSFP-DD,", "but not both"),
        ("connector: SN-MT16 APC", "connector: RJ45", "under `port_adapters`"),
        ("cables:", "port_adapters: {Q: {plug: QSFP28 4x25G, cage: SFP28}}\ncables:", '"QSFP28 1x25G"'),
    ],
)
def test_a_fault_in_a_form_connector_or_optic_is_named(old, new, cause, tmp_path):
    result = run("catalog", "check", save(ACME.replace(old, new), tmp_path, "acme.yaml"))
    assert result.exit_code == 2
    assert cause in result.stderr
    assert "acme.yaml:" in result.stderr
