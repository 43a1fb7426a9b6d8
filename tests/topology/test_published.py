"""Counts that vendors and papers publish, and mistakes that public design guides print."""

import re
from functools import cache

import pytest
from support import OSFP, QSFP112, QSFP_DD, counts, design, ends, figures, model, plan, refusal
from support.optics import plan_without_advice

QSFP56 = {"form": "QSFP56", "lanes": 4, "lane_gbps": [50], "modes": ["1x200G", "2x100G"]}
ETHERNET = {"protocol": "ethernet"}
TRAY = "GB200 NVL72 compute tray"
OCP_SWITCH = model("switch", 64, OSFP | {"name": "E1/{cage}", "split_name": "E1/{cage}/{port}"})
OCP_RAIL = {"H": model("server", 8, QSFP112 | {"first": 0, "name": "be{cage}-port0"}), "S": OCP_SWITCH}
OCP_DUAL = {
    "H": model("server", 8, OSFP | {"top": "flat", "first": 0, "name": "be-gpu{cage}-port{port0}"}),
    "S": OCP_SWITCH,
}
AT_800G = ETHERNET | {"leaf": {"uplink_speed": "800G"}}


def of(host, switch):
    return {"host": "H", "switch": "S", "models": {"H": host, "S": switch}}


PUBLISHED = {
    "SuperPOD 31": (design(31), (8, 4), (248, 256)),
    "SuperPOD 64": (design(64), (16, 8), (512, 512)),
    "SuperPOD 128": (design(128), (32, 16), (1024, 1024)),
    "SuperPOD 512": (design(512, {"core": {}}), (128, 128, 64), (4096, 4096, 4096)),
    "B300 on Quantum-X800": (design(144, {"speed": "800G"}, "DGX B300", "Q3400-RA"), (16, 8), (1152, 1152)),
    "B300 on Spectrum-X": (design(128, ETHERNET | {"planes": 2}, "DGX B300", "SN5600"), (32, 16), (2048, 2048)),
    "GB200, 8 racks": (design(144, host=TRAY), (32, 9), (576, 576)),
    "GB200, 16 racks": (
        design(288, {"core": {}, "units_per_pod": 8, "pods_by_rail": True}, TRAY),
        (64, 48, 18),
        (1152, 1152, 1152),
    ),
    "OCP OPG-256": (design(32, AT_800G | {"rails": 4}, "H", "S", models=OCP_RAIL), (4, 2), (256, 128)),
    "OCP OPG-256, two planes": (
        design(32, AT_800G | {"rails": 4, "planes": 2}, "H", "S", models=OCP_DUAL),
        (8, 4),
        (512, 256),
    ),
    "OCP XOC-1024": (design(128, AT_800G, "H", "S", models=OCP_RAIL), (16, 8), (1024, 512)),
    "Juniper Apstra": (
        design(
            128,
            ETHERNET | {"speed": "200G", "leaf": {"uplink_speed": "400G"}},
            **of(model("server", 8, QSFP56 | {"modes": ["1x200G"]}), model("switch", 32, QSFP_DD)),
        ),
        (32, 16),
        (1024, 512),
    ),
    "Al-Fares, k = 4": (
        design(16, {"core": {}}, **of(model("server", 1, QSFP112), model("switch", 4, QSFP112))),
        (8, 8, 4),
        (16, 16, 16),
    ),
    "DeepSeek-V3": (
        design(2048, **of(model("server", 1, QSFP112), model("switch", 64, QSFP112))),
        (64, 32),
        (2048, 2048),
    ),
}


@cache
def published(name):
    return plan_without_advice(PUBLISHED[name][0])


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_counts(name):
    _, switches, links = PUBLISHED[name]
    result = published(name)
    tiers = ("leaf", "spine", "core")[: len(switches)]
    assert tuple(counts(result.devices.role)[tier] for tier in tiers) == switches
    assert tuple(counts(result.links.tier)[tier] for tier in tiers) == links
    assert not result.has_errors


def test_the_31_node_superpod_has_four_more_links_for_its_fabric_managers():
    tree = design(31)
    tree["hosts"]["ufm"] = {"model": "Generic 400G server", "count": 2}
    tree["fabrics"]["f"]["attach"]["ufm"] = {"ports": "data", "fill": "free"}
    result = plan(tree)
    assert counts(result.links.tier) == {"leaf": 248 + 4, "spine": 256}
    assert counts(result.devices.role) == {"host": 33, "leaf": 8, "spine": 4}
    ufm = result.links[result.links.a_device.str.startswith("ufm")]
    assert (ufm.z_device.nunique(), set(ufm.z_port)) == (4, {"IB1/16/2"})
    assert not result.has_errors


# Links of the Open Compute Project's maps, with their switches under our numbers.
@pytest.mark.parametrize(
    ("name", "links"),
    [
        (
            "OCP OPG-256",
            {("gpu-003", "be1-port0", "f-leaf-001", "E1/3/2"), ("f-leaf-001", "E1/49", "f-spine-002", "E1/1")},
        ),
        (
            "OCP OPG-256, two planes",
            {("gpu-002", "be-gpu7-port1", "f-leaf-008", "E1/2/2"), ("f-leaf-005", "E1/50", "f-spine-004", "E1/2")},
        ),
        (
            "OCP XOC-1024",
            {("gpu-002", "be7-port0", "f-leaf-008", "E1/1/2"), ("f-leaf-001", "E1/47", "f-spine-004", "E1/3")},
        ),
    ],
)
def test_ports_are_those_of_the_ocp_maps(name, links):
    assert links <= ends(published(name).links)


def dragonfly(hosts, **keys):
    shape = {"topology": "dragonfly", "switch": {"model": "S"}, "leaf": None, "spine": None}
    sizes = {"hosts_per_switch": 4, "switches_per_group": 8, "global_links": 4}
    return design(hosts, shape | sizes | keys, **of(model("server", 1, QSFP112), model("switch", 16, QSFP112)))


def test_a_balanced_dragonfly_joins_every_two_groups_once():
    result = plan(dragonfly(1056))
    assert counts(result.links.tier) == {"switch": 1056, "local": 924, "global": 528}
    links = result.links[result.links.tier == "global"]
    groups = [(links[end].str[-3:].astype(int) - 1) // 8 for end in ("a_device", "z_device")]
    assert len(set(zip(*groups, strict=True))) == 33 * 32 // 2
    assert figures(result)["longest_path_switches"] == 4  # local, global, local
    assert "reach 32 other groups, and there are 34" in refusal(dragonfly(1057))


def test_leonardos_dragonfly_plus_group():
    keys = {"topology": "dragonfly+", "speed": "100G", "rails": 2, "units_per_pod": 9, "global_links": 22}
    keys |= {"leaf": {"uplink_speed": "200G", "uplinks": 18}, "hosts_per_unit": 20}
    node = model("server", 4, QSFP56 | {"modes": [{"mode": "1x100G", "lanes": 2}]})
    result = plan(design(2 * 180, keys, "H", "QM8700", models={"H": node}))
    assert counts(result.devices.role) == {"host": 360, "leaf": 2 * 18, "spine": 2 * 18}
    assert counts(result.links.tier) == {"leaf": 2 * 720, "spine": 2 * 324, "global": 396}


ONE_NIC = {"H": model("server", 1, QSFP112), "S": model("switch", 32, QSFP112)}


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (design(8, {"leaf": {"model": "SN5600"}}), "SN5600 runs Ethernet, which does not link .*; use QM9700"),
        (design(8, ETHERNET | {"leaf": {"model": "SN5600"}}), "QM9700 runs InfiniBand, which does not .*; use SN5600"),
        (design(8, ETHERNET, switch="SN3700"), "SN3700 has no 400G Ethernet ports, only 32 x 200G.* use .*SN4700"),
        (
            design(8, {"speed": "800G"}, "DGX B300", "QM9790"),
            "QM9790 has no 800G InfiniBand ports, only 64 x 400G.* use Q3400-RA, Q3200-RA",
        ),
        (design(8, switch="QM3400"), 'no model "QM3400"; did you mean .*Q3400'),
        (design(8, switch="QM3500"), 'no model "QM3500"; did you mean .*Q3400'),
        (design(8, ETHERNET, switch="Nexus 9364C-GX"), "no 400G Ethernet ports, only 64 x 100G.* use Nexus 9364D-GX2A"),
        (
            design(
                64, {"hosts_per_unit": 32, "leaf": {"uplinks": 16, "oversubscription": 1}}, "H", "S", models=ONE_NIC
            ),
            "is 2:1 and needs 48 ports .* has 32 x 400G .* at most 16 do",
        ),
        (design(512), r"256 hosts is the most for two tiers of QM9700 \(2,048 GPUs\).* add core"),
    ],
)
def test_a_guides_mistake_is_refused_with_the_reason_and_what_would_work(tree, message):
    assert re.search(message, refusal(tree))


def test_a_full_32_port_800g_switch_holds_544_w_of_optics():
    models = of(model("server", 1, OSFP), model("switch", 32, OSFP))
    result = plan(design(32, {"speed": "800G", "spine": None}, parts={"media": ["multimode"]}, **models))
    assert result.power.set_index("device").optics_max_w["f-leaf-001"] == 32 * 17
