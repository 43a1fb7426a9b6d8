from collections import Counter

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from support import OSFP, QSFP112, counts, design, ends, load, messages, model, plan, refusal
from support.optics import plan_without_advice

import cableplan
from cableplan.core.baseline_pins import BaselinePins
from cableplan.planner.arrange import arrange

ETHERNET = {"protocol": "ethernet"}


def wired(tree):
    """A design's links, without the time that it takes to measure them and choose their parts."""
    wiring = arrange(load(tree), BaselinePins())[2]
    devices = wiring.cages.device.to_numpy()
    return wiring.wires.assign(a_device=devices[wiring.wires.a_cage], z_device=devices[wiring.wires.z_cage])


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
        (design(257), "256 hosts is the most for two tiers of QM9700 (2,048 GPUs)"),
        (design(65, {"spine": None}), "64 hosts is the most for one tier"),
        (design(8, {"rails": 3}), "choose from 1, 2, 4, 8"),
        (design(8, {"hosts_per_unit": 40}), "needs 80 ports"),
        (design(64, {"spine": {"count": 4}}), "8 would share them evenly"),
        (design(64, {"leaf": {"names": "l[1-8]"}}), "8 names for 16 switches"),
        (design(8, {"leaf": {"names": "gpu-00[1-8]"}}), "already names gpu-001"),
        (design(8193, {"rails": 1, "core": {}}), "8,192 hosts is the most for these three tiers"),  # 64^3 / 4 ports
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
def test_adding_hosts_moves_no_link(hosts, more, rails, planes, ratio):
    fabric = {"rails": rails, "planes": planes, "leaf": {"oversubscription": ratio}}
    small, large = wired(design(hosts, fabric)), wired(design(hosts + more, fabric))
    same_spines = small.z_device[small.tier == "spine"].nunique() == large.z_device[large.tier == "spine"].nunique()
    assert ends(small if same_spines else small[small.tier == "leaf"]) <= ends(large)


@st.composite
def random_clos(draw):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    fabric = {"rails": pick(1, 2, 4), "planes": pick(1, 2), "speed": pick(200, 400)}
    fabric["leaf"] = {"oversubscription": pick(0.5, 1, 1.5, 3), "uplink_speed": pick(200, 400, 800)}
    fabric["leaf"] |= pick({}, {"reserve": {"border": "2,7"}}, {"peer": {"links": 1}} if fabric["rails"] > 1 else {})
    if pick(False, True):
        fabric |= {"core": {}, "spine": {"oversubscription": pick(1, 2)}, "pods_by_rail": pick(False, True)}
        fabric |= pick({}, {"units_per_pod": pick(1, 2)})
    models = {"H": model("server", 8, QSFP112), "S": model("switch", pick(12, 16, 32), OSFP)}
    tree = design(draw(st.integers(1, 60)), fabric, "H", "S", models=models)
    if (way := pick(None, {}, {"leaves": "own"})) is not None:
        tree["hosts"]["more"] = {"model": "H", "count": draw(st.integers(1, 9))}
        tree["fabrics"]["f"]["attach"]["more"] = {"ports": "compute", "speed": pick(200, 400)} | way
    return tree


@settings(max_examples=80)
@given(random_clos())
def test_a_random_clos_uses_no_port_twice_reaches_its_spines_equally_and_keeps_its_ratios(tree):
    try:
        links = wired(tree)
    except cableplan.InputError:
        reject()
    fabric = tree["fabrics"]["f"]
    ports = [*zip(links.a_device, links.a_port, strict=True), *zip(links.z_device, links.z_port, strict=True)]
    assert len(set(ports)) == len(ports)
    assert (links.tier == "leaf").sum() == 8 * sum(group["count"] for group in tree["hosts"].values())
    for lower, upper in (("leaf", "spine"), ("spine", "core"))[: 1 + ("core" in fabric)]:
        uplinks = links[links.tier == upper]
        assert uplinks.groupby(["a_device", "z_device"]).size().nunique() == 1
        pods = set(uplinks.groupby("a_device").z_device.agg(frozenset))
        assert sum(map(len, pods)) == uplinks.z_device.nunique()  # two switches share all of theirs, or none
        down = links[links.tier == lower].groupby("z_device").speed_gbps.sum()
        up = uplinks.groupby("a_device").speed_gbps.sum()
        assert (down <= fabric[lower]["oversubscription"] * up[down.index]).all()


@given(st.integers(2, 12), st.integers(1, 4), st.integers(1, 5))
def test_global_links_spread_evenly_over_a_dragonflys_groups(groups, size, each):
    assume(groups - 1 <= size * each)
    shape = {"topology": "dragonfly", "switch": {"model": "QM9700"}, "leaf": None, "spine": None, "rails": 1}
    sizes = {"hosts_per_switch": 1, "switches_per_group": size, "global_links": each}
    links = wired(design(groups * size, shape | sizes)).query("tier == 'global'")
    pairs = Counter(
        zip(*((links[end].str[-3:].astype(int) - 1) // size for end in ("a_device", "z_device")), strict=True)
    )
    assert len(pairs) == groups * (groups - 1) // 2
    assert max(pairs.values()) - min(pairs.values()) <= 1
    assert len(links) == groups * size * each // 2
    assert max(Counter([*links.a_device, *links.z_device]).values()) == each


def test_a_count_that_splits_the_fabric_is_an_error():
    result = plan(design(8, {"leaf": {"uplinks": 8}, "spine": {"count": 16}}))
    assert "2 groups with no link between them" in messages(result, "split-fabric")[0]
    assert result.has_errors


def test_devices_that_serve_nothing_are_warned_of():
    tree = design(8, {"core": {}})
    tree["hosts"]["idle"] = {"model": "DGX H100", "count": 1}
    assert {"unattached-hosts", "idle-core"} <= set(plan(tree).findings.code)


def test_uplinks_that_the_spine_cannot_take_name_the_speeds_that_it_can():
    keys = {"protocol": "ethernet", "speed": "1G", "attach": {"gpu": "mgmt"}, "spine": {"model": "SN4600C"}}
    assert "state `uplink_speed`: 100G or 50G or 25G" in refusal(design(4, keys, switch="SN2201"))


def test_the_remedies_for_a_breakout_across_racks_work():
    def rails(per_rack=3, **keys):
        return plan_without_advice(
            design(6, {"speed": "200G"} | keys, "Generic GPU server", gpu={"per_rack": per_rack})
        )

    full = {"hosts_per_unit": 6}  # With slots to spare, each rack gets cages of its own.
    assert "`parts: {structured: {over: 3 m}}`" in messages(rails(**full), "no-media")[0]
    for result in (rails(), rails(**full, parts={"structured": {"over": "3 m"}}), rails(4, **full)):
        assert not result.has_errors


def test_a_generic_server_takes_half_of_an_hdr_port():
    result = plan(design(4, {"speed": "100G", "rails": 1}, "Generic GPU server", "QM8700"))
    assert not result.has_errors and result.links.z_cage[result.links.tier == "leaf"].nunique() == 4 * 8 / 2
