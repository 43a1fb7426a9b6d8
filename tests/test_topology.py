import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FLAT_OSFP, OSFP, QSFP112, counts, design, messages, model, plan, refusal

EIGHT_NICS = {"H": model("server", 8, QSFP112), "S": model("switch", 64, OSFP)}
ETHERNET = {"protocol": "ethernet"}


def ends(links):
    return set(links[["a_device", "a_port", "z_device", "z_port"]].itertuples(index=False, name=None))


# NVIDIA's SuperPOD reference architectures, and the Open Compute Project's OPG-256 and XOC-1024.
@pytest.mark.parametrize(
    ("tree", "switches", "links"),
    [
        (design(31), (8, 4), (248, 256)),
        (design(64), (16, 8), (512, 512)),
        (design(128), (32, 16), (1024, 1024)),
        (design(512, {"core": {}}), (128, 128, 64), (4096, 4096, 4096)),
        (design(144, {"speed": "800G"}, "DGX B300", "Q3400-RA"), (16, 8), (1152, 1152)),
        (design(128, ETHERNET | {"planes": 2}, "DGX B300", "SN5600"), (32, 16), (2048, 2048)),
        (design(144, {"hosts_per_unit": 18}, "T", models={"T": model("server", 4, FLAT_OSFP)}), (32, 9), (576, 576)),
        (design(32, {"rails": 4, "leaf": {"uplink_speed": "800G"}}, "H", "S", models=EIGHT_NICS), (4, 2), (256, 128)),
        (design(128, {"leaf": {"uplink_speed": "800G"}}, "H", "S", models=EIGHT_NICS), (16, 8), (1024, 512)),
    ],
)
def test_published_counts(tree, switches, links):
    result = plan(tree)
    tiers = ("leaf", "spine", "core")[: len(switches)]
    assert tuple(counts(result.devices.role)[tier] for tier in tiers) == switches
    assert tuple(counts(result.links.tier)[tier] for tier in tiers) == links
    assert not result.has_errors


def test_each_gpu_reaches_its_own_rails_leaf(superpod):
    # By NVIDIA's user guide, GPU 0 is on OSFP4P2 and GPU 7 on OSFP1P1.
    assert {
        ("dgx001", "ibp24s0", "f1", "IB1/1/1"),
        ("dgx002", "ibp220s0", "f8", "IB1/1/2"),
        ("dgx035", "ibp24s0", "f9", "IB1/2/1"),
    } <= {(a, port, f"f{int(z[-3:])}", far) for a, port, z, far in ends(superpod.links)}


def test_uplinks_take_the_highest_cages_by_far_switch(superpod):
    assert {
        ("compute-leaf-001", "IB1/17/1", "compute-spine-001", "IB1/1/1"),
        ("compute-leaf-001", "IB1/17/2", "compute-spine-001", "IB1/1/2"),
        ("compute-leaf-032", "IB1/32/2", "compute-spine-016", "IB1/32/2"),
    } <= ends(superpod.links)


def test_pairs_take_whole_cages_before_leftovers_share_one():
    tree = design(1, {"rails": 1, "hosts_per_unit": 1, "leaf": {"uplinks": 6}, "spine": {"count": 2}})
    uplinks = plan(tree).links.query("tier == 'spine'").groupby("z_device").a_port.agg(list).tolist()
    assert uplinks == [["IB1/30/1", "IB1/30/2", "IB1/32/1"], ["IB1/31/1", "IB1/31/2", "IB1/32/2"]]


def test_an_omitted_host_leaves_its_ports_and_rack_space_empty():
    full, gapped = plan(design(4)), plan(design(4, gpu={"omit": "gpu-002"}))
    assert ends(gapped.links) == ends(full.links[full.links.a_device != "gpu-002"])
    assert gapped.devices.u[:3].tolist() == [1, 17, 25]


def test_a_split_that_disables_the_next_cage_skips_it():
    host = model("server", 1, {"form": "QSFP28", "lanes": 4, "lane_gbps": [25], "modes": ["1x100G"]})
    tree = design(9, ETHERNET | {"speed": "100G", "spine": None}, "H", "SN5600", models={"H": host})
    assert plan(tree).links.z_port.tolist()[-2:] == ["swp1s7", "swp3s0"]


def test_oversubscription_trades_uplinks_for_hosts():
    result = plan(design(96, {"leaf": {"oversubscription": "3:1"}}))
    assert counts(result.devices.role) == {"host": 96, "leaf": 16, "spine": 4}  # 48 down and 16 up


def test_an_uneven_spine_count_deals_uplinks_in_turn_and_warns():
    result = plan(design(32, {"spine": {"count": 5}}))
    first = result.links[result.links.a_device == "f-leaf-001"]
    assert counts(first.z_device) == {f"f-spine-00{n}": links for n, links in enumerate((7, 7, 6, 6, 6), 1)}
    assert "4 would share them evenly" in messages(result, "uneven-uplinks")[0]


def test_a_prime_uplink_count_names_a_better_unit():
    (message,) = messages(plan(design(31, {"hosts_per_unit": 31})), "awkward-uplinks")
    assert "need 31 spines" in message
    assert "hosts_per_unit: 32" in message


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (design(257), "256 hosts is the most for two tiers of QM9700"),
        (design(65, {"spine": None}), "64 hosts is the most for one tier"),
        (design(8, {"rails": 3}), "choose from 1, 2, 4, 8"),
        (design(8, {"hosts_per_unit": 40}), "needs 80 ports"),
        (design(64, {"spine": {"count": 4}}), "8 would share them evenly"),
        (design(8, {"leaf": {"model": "SN5600"}}), "runs Ethernet, which does not link"),
        (design(8, ETHERNET, switch="SN3700"), "no 400G Ethernet ports, only 32 x 200G"),
        (design(64, {"leaf": {"names": "l[1-8]"}}), "8 names for 16 switches"),
        (design(8, {"leaf": {"names": "gpu-00[1-8]"}}), "already names gpu-001"),
        (design(200_000, {"rails": 1, "core": {}, "leaf": {"uplinks": 1}}), "is the most for these three tiers"),
    ],
)
def test_what_cannot_be_built_is_refused_with_its_arithmetic(tree, cause):
    assert cause in refusal(tree)


def test_one_port_group_cannot_join_two_fabrics():
    tree = design(8)
    tree["fabrics"]["g"] = tree["fabrics"]["f"]
    assert "already in fabric f" in refusal(tree)


@given(
    hosts=st.integers(1, 40),
    more=st.integers(1, 12),
    rails=st.sampled_from([1, 2, 4]),
    planes=st.sampled_from([1, 2]),
    ratio=st.sampled_from([1, 2, 3]),
)
def test_random_fabrics_are_sound_and_grow_without_moving_a_link(hosts, more, rails, planes, ratio):
    fabric = {"rails": rails, "planes": planes, "leaf": {"oversubscription": ratio}}
    small, large = plan(design(hosts, fabric)), plan(design(hosts + more, fabric))
    links = large.links
    ports = [*zip(links.a_device, links.a_port, strict=True), *zip(links.z_device, links.z_port, strict=True)]
    assert len(set(ports)) == len(ports)
    uplinks = links[links.tier == "spine"]
    roles = counts(large.devices.role)
    pairs = uplinks.groupby(["a_device", "z_device"]).size()
    assert pairs.nunique() == 1
    assert len(pairs) == roles["leaf"] * roles["spine"] / planes
    assert links[links.tier == "leaf"].groupby("z_device").size().max() <= ratio * len(uplinks) / roles["leaf"]
    same_spines = counts(small.devices.role)["spine"] == roles["spine"]
    assert ends(small.links if same_spines else small.links[small.links.tier == "leaf"]) <= ends(links)


def test_a_count_that_splits_the_fabric_is_an_error():
    result = plan(design(8, {"leaf": {"uplinks": 8}, "spine": {"count": 16}}))
    assert "2 groups with no link between them" in messages(result, "split-fabric")[0]
    assert result.has_errors


def test_devices_that_serve_nothing_are_warned_of():
    tree = design(8, {"core": {}})
    tree["hosts"]["idle"] = {"model": "DGX H100", "count": 1}
    assert {"unattached-hosts", "idle-core"} <= set(plan(tree).findings.code)
