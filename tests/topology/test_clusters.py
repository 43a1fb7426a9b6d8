"""Several host groups and fabrics in one design."""

import pytest
from support import QSFP_DD, SAMPLES, counts, design, ends, figures, messages, model, plan, refusal

import cableplan
from cableplan.result.ports import ports_of

ETHERNET = {"protocol": "ethernet"}
SERVER, ROW = "Generic 100G server", {"rows": [{"racks": "A[1-4],N", "x": 0, "y": 0}]}


def with_group(tree, name, model, count, **attach):
    tree["hosts"][name] = {"model": model, "count": count}
    tree["fabrics"]["f"]["attach"][name] = {"ports": "data"} | attach
    return tree


def servers(count, fabric, switch="SN4700", **top):
    return design(count, ETHERNET | {"speed": "100G", "attach": {"gpu": "data"}} | fabric, SERVER, switch, **top)


def test_a_collapsed_pair_has_peer_links_on_its_highest_cages():
    result = plan(servers(8, {"spine": None, "leaf": {"peer": {"links": 2, "speed": "400G"}}}))
    assert ends(result.links[result.links.tier == "peer"]) == {
        ("f-leaf-001", "swp31", "f-leaf-002", "swp31"),
        ("f-leaf-001", "swp32", "f-leaf-002", "swp32"),
    }
    assert figures(result)["more_hosts"] == 30 * 4 - 8


def test_reserved_and_stated_cages_are_kept():
    leaf = {"uplink_speed": "400G", "uplinks": 2, "uplink_cages": "15-16", "reserve": {"border": "1,32"}}
    result = plan(servers(4, {"leaf": leaf}))
    assert set(result.links.z_cage[result.links.tier == "leaf"]) == {"2"}
    assert set(result.links.a_port[result.links.tier == "spine"]) == {"swp15", "swp16"}
    ports = ports_of(result).query("device == 'f-leaf-001' and state == 'reserved'")
    assert set(zip(ports.cage, ports.purpose, strict=True)) == {("1", "border"), ("32", "border")}
    assert figures(result)["more_hosts"] == (32 - 4) * 4 - 4


def test_groups_at_different_speeds_share_leaves_in_cages_of_their_own():
    result = plan(
        with_group(servers(6, {"leaf": {"uplink_speed": "400G"}}), "fast", "Generic 400G server", 2, speed=400)
    )
    first = result.links[result.links.z_device == "f-leaf-001"]
    assert first.z_port.tolist() == ["swp1s0", "swp1s1", "swp1s2", "swp1s3", "swp2s0", "swp2s1", "swp3", "swp4"]
    assert figures(result)["oversubscription"]["leaf"] <= 1
    assert not result.has_errors


def test_a_group_with_fewer_ports_does_not_quietly_undo_the_rails():
    assert "give nas `fill: free` or `leaves: own`" in refusal(with_group(design(8), "nas", "Generic storage", 2))


def test_own_leaves_join_the_same_spines():
    result = plan(with_group(design(32), "nas", "Generic storage", 4, leaves="own"))
    nas = result.links[result.links.a_device.str.startswith("nas")]
    assert set(nas.z_device) == {f"f-leaf-{n:03}" for n in (9, 10, 11, 12)}
    assert set(result.links.query("tier == 'spine'").groupby("a_device").z_device.nunique()) == {8}  # 384 uplinks


def test_free_hosts_need_a_slot_and_at_another_speed_a_whole_cage():
    assert "`omit` a host" in refusal(with_group(design(32), "ufm", "Generic 400G server", 1, fill="free"))
    assert "free 4x200G cage" in refusal(
        with_group(design(31), "ufm", "Generic 400G server", 1, fill="free", speed=200)
    )
    links = plan(with_group(design(30), "ufm", "Generic 400G server", 1, fill="free", speed=200)).links
    assert links.z_port[links.a_device == "ufm-001"].tolist() == ["IB1/16/1/1"] * 2


def test_free_hosts_in_spare_cages_are_warned_of():
    result = plan(with_group(design(8, {"hosts_per_unit": 8}), "ufm", "Generic 400G server", 1, fill="free"))
    assert "make a leaf 1.12:1" in messages(result, "ratio-exceeded")[0]  # 9 down and 8 up


def test_top_of_rack_leaves_get_room_in_their_hosts_racks():
    fabric = {"racks_per_unit": 1, "leaf": {"racks": "with-hosts", "names": "{rack}-tor{n}", "uplink_speed": "400G"}}
    result = plan(servers(60, fabric))
    rack = result.devices.set_index("device").rack
    assert counts(rack[rack.index.str.startswith("gpu")]) == {"R01": 46, "R02": 14}  # 48 U less two leaves
    hosts = result.links[result.links.tier == "leaf"]
    assert (rack[hosts.a_device].to_numpy() == rack[hosts.z_device].to_numpy()).all()
    assert set(hosts.z_device) == {"R01-tor1", "R01-tor2", "R02-tor1", "R02-tor2"}


def test_the_first_rack_may_lose_its_hosts_in_a_revision():
    fabric = {"racks_per_unit": 1, "leaf": {"racks": "with-hosts", "uplink_speed": "400G"}}

    def with_hosts(names):
        return servers(len(names), fabric, gpu={"names": names, "racks": "A[1-2]", "per_rack": 1}, floor=ROW)

    revised = plan(with_hosts(["h2"]), plan(with_hosts(["h1", "h2"])))
    assert revised.devices.query("role == 'leaf'").rack.tolist() == ["A1", "A1", "A2", "A2"]
    assert "2 leaves of the baseline have lost their hosts" in messages(revised, "idle-leaves")[0]


def test_rail_leaves_spread_over_their_units_racks():
    result = plan(design(16, {"leaf": {"racks": "with-hosts"}}, gpu={"per_rack": 4}, floor=ROW))
    assert result.devices.query("role == 'leaf'").rack.tolist() == ["A1", "A1", "A2", "A2", "A3", "A3", "A4", "A4"]


def test_a_rack_scale_system_keeps_its_positions_and_its_rack():
    result = plan(design(36, host="GB200 NVL72", gpu={"per_rack": 18}))
    hosts = result.devices.query("role == 'host'")
    assert hosts.u.tolist() == [*range(11, 19), *range(28, 38)] * 2
    assert set(hosts.rack).isdisjoint(result.devices.query("role != 'host'").rack)
    assert "rack-scale system do not fit" in refusal(design(36, {"rails": 1}, "GB200 NVL72"))


def test_a_gb300_rack_may_draw_more_than_an_assumed_rack():
    result = plan(design(18, {"speed": "800G", "spine": None}, "GB300 NVL72", "Q3400-RA"))
    assert result.devices.query("role == 'host'").rack.nunique() == 1


def test_a_chassis_has_cards_in_the_slots_that_it_uses():
    fabric = {"leaf": {"uplink_speed": "400G", "uplinks": 10}, "hosts_per_unit": 4, "spine": {"model": "7808R3"}}
    result = plan(servers(8, fabric))
    uplinks = result.links[result.links.tier == "spine"]
    assert uplinks.z_port.tolist()[:3] == ["Ethernet3/1/1", "Ethernet4/1/1", "Ethernet3/2/1"]
    assert result.cards[["slot", "model"]].values.tolist() == [[3, "7800R3A-36D-LC"], [4, "7800R3A-36D-LC"]]
    assert "name its chassis, 7804R3 or 7808R3" in refusal(servers(8, {"spine": {"model": "7800R3A-36D-LC"}}))


def test_a_server_of_catalog_cards_takes_their_makers_parts():
    host = {"kind": "server", "height_u": 4, "slots": {"compute": {"card": "connectx-7 osfp", "count": 2}}}
    result = plan(design(1, {"spine": None}, "H", models={"H": host}, parts={"media": ["multimode"]}))
    assert result.links.a_port.tolist() == ["nic1", "nic2"]
    assert counts(result.modules.part)["MMA4Z00-NS400"] == 2


def test_a_box_of_two_switches_counts_as_two():
    result = plan(design(18, {"speed": "800G"}, "DGX B300", "Q3200-RA"))
    assert counts(result.devices.role) == {"host": 18, "leaf": 4, "spine": 3}  # 8 leaves; 144 uplinks over 6 spines
    assert result.links.z_port[:2].tolist() == ["swA1p1", "swB1p1"]
    assert figures(result)["equal_cost_paths"] == 6


def test_a_switchs_limit_on_logical_ports_holds():
    switch = model("switch", 8, QSFP_DD | {"modes": ["4x100G"], "max_ports": 16})
    fabric = {"spine": None, "hosts_per_unit": 17}
    assert "at most 16 ports; at most 16 do" in refusal(servers(17, fabric, "S", models={"S": switch}))


@pytest.fixture(scope="module")
def cluster():
    return cableplan.plan(cableplan.load_design(SAMPLES / "superpod.yaml"))


def test_the_management_fabric_reaches_every_other_device_once(cluster):
    managed = cluster.links.query("fabric == 'oob' and tier == 'leaf'")
    others = cluster.devices[~cluster.devices.device.str.contains("oob")]
    assert sorted(managed.a_device) == sorted(others.device)
    assert set(managed.media) == {"twisted-pair"}
    assert counts(others.model)["Generic PDU"] == 2 * len(cluster.racks)


def test_four_fabrics_keep_nvidias_compute_counts(cluster):
    assert figures(cluster, "compute")["switches"] == {"leaf": 32, "spine": 16}
    assert figures(cluster, "compute")["links"] == 127 * 8 + 4 + 1024
    assert cluster.devices.fabrics[0] == "compute;storage;inband;oob"


def test_the_figures_of_three_tiers():
    result = plan(design(384, {"leaf": {"oversubscription": 3}, "core": {}, "units_per_pod": 4, "workload": "storage"}))
    found = figures(result)
    # 8 units of 48 hosts, 16 uplinks on each leaf; 2 pods of 16 spines, each with 32 links down and up; 16 cores.
    assert found["oversubscription"] == {"leaf": 3, "spine": 1}
    assert found["bisection_gbps"] == 64 * 16 * 400 / 2
    assert (found["equal_cost_paths"], found["longest_path_switches"]) == (16, 5)
    assert (found["spine_loss_share"], found["spine_loss_gbps"]) == (1 / 16, 32 * 400)
    assert "3:1 from end to end, and storage work calls for at most 2:1" in messages(result, "unsuited-ratio")[0]


def test_the_longest_path_and_the_room_that_is_left():
    result = plan(design(40, parts={"media": ["multimode"]}))
    found, links = figures(result), result.links
    down = links.query("tier == 'leaf'").groupby("z_device").length_m.max()
    up = links.query("tier == 'spine'").assign(way=lambda rows: rows.length_m + down[rows.a_device].to_numpy())
    ways = up.groupby(["z_device", "a_device"]).way.max().groupby("z_device").nlargest(2).groupby(level=0).sum()
    assert found["longest_path_ns"] == pytest.approx(ways.max() * 4.9, abs=0.05)
    assert found["free_ports"] == {"leaf": 24 * 8, "spine": 0}
    assert (found["more_hosts"], found["more_hosts_with_leaves"]) == (24, 24)


def test_a_stated_leaf_count_beyond_the_need_is_warned_of():
    result = plan(design(8, {"leaf": {"count": 16}}))
    assert counts(result.devices.role) == {"host": 8, "leaf": 16, "spine": 8}
    assert "fill 8 of a plane's 16 leaves" in messages(result, "idle-leaves")[0]
    assert "use 8, or that and a multiple of 8" in refusal(design(8, {"leaf": {"count": 10}}))


@pytest.mark.parametrize(
    ("fabric", "cause"),
    [
        ({"pods_by_rail": True}, "needs a third tier"),
        ({"global_links": 4}, "`global_links` is not for a clos fabric"),
        ({"topology": "dragonfly"}, "`leaf` is not for a dragonfly fabric"),
        ({"racks_per_unit": 1, "hosts_per_unit": 4}, "keep one"),
        ({"rails": 1, "leaf": {"peer": 2}}, "make `rails` even"),
        ({"leaf": {"reserve": {"x": "33"}}}, "no cage of the QM9700 is called 33"),
        ({"leaf": {"uplinks": 8, "uplink_cages": "1-2"}}, "2 `uplink_cages` do not hold"),
        ({"leaf": {"names": "{rack}-leaf{n}"}}, "needs `racks`"),
        ({"leaf": {"down": "mgmt"}}, "the mgmt ports of the QM9700 run Ethernet"),
        ({"spine": {"racks": "with-hosts"}}, "only leaves"),
    ],
)
def test_keys_that_do_not_go_together(fabric, cause):
    assert cause in refusal(design(8, fabric))
