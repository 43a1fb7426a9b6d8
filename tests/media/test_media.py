import pytest
from support import (
    FLAT_OSFP,
    OSFP,
    QSFP112,
    QSFP_DD,
    QSFP_DD800,
    apart,
    counts,
    design,
    messages,
    model,
    plan,
    plan_stating,
    save,
)

import cableplan

NVIDIA_NIC = model("server", 1, FLAT_OSFP, vendor="NVIDIA")


@pytest.mark.parametrize("ports", [OSFP, QSFP_DD800], ids=["OSFP", "QSFP-DD"])
@pytest.mark.parametrize(
    ("meters", "media", "part", "ordered"),
    [
        (2, "dac", "DAC", 2),
        (2.001, "acc", "ACC", 3),
        (6, "aec", "AEC", 6),
        (30, "aoc", "AOC", 30),
        (31, "multimode", "SR8", 35),
        (51, "single-mode", "DR8", 60),
        (501, "single-mode", "2FR4", 600),
        (2001, "single-mode", "2LR4", 2500),
    ],
)
def test_distance_decides_the_medium(ports, meters, media, part, ordered):
    result = plan(apart(meters, ports, ports, "800G"))
    assert result.links[["media", "length_m"]].to_numpy().tolist() == [[media, ordered]]
    chosen = result.modules if len(result.modules) else result.cables
    assert all(part in name and ports["form"].replace("-", "") in name for name in chosen.part)


def test_past_every_reach_is_an_error_that_names_the_nearest_miss():
    result = plan(apart(60, OSFP, OSFP, "800G", media=["dac", "multimode"]))
    assert (result.links.media.tolist(), len(result.cables), len(result.modules)) == ([""], 0, 0)
    assert "SR8" in messages(result, "no-media")[0]
    assert "reaches 50 m" in messages(result, "no-media")[0]


def test_better_ranked_parts_are_kept_with_the_reason_they_failed():
    rejections = plan(apart(4, OSFP, OSFP, "800G")).rejections
    assert rejections[["media", "rule", "reason"]].to_numpy().tolist() == [
        ["dac", "length", "it is sold up to 2 m long"]
    ]


def test_one_twin_port_dac_carries_two_links():
    result = plan(apart(1, OSFP | {"modes": ["2x400G"]}, OSFP))
    assert (len(result.links), len(result.cables), len(result.hops)) == (2, 1, 2)
    assert result.ends.ports.tolist() == ["p1/1;p1/2"] * 2


def test_a_splitter_serves_single_port_cards_and_lists_its_spare_leg():
    result = plan(apart(2.2, NVIDIA_NIC, "QM9700", hosts=3, protocol="infiniband"))
    assert counts(result.cables.part) == {"MCP7Y00-N02A": 2}
    assert result.ends.end.tolist() == ["A1", "A2", "Z"] * 2
    assert result.ends.device.tolist()[3:] == ["gpu-003", "", "f-leaf-001"]


def test_active_plugs_count_their_own_watts():
    result = plan(apart(3.5, NVIDIA_NIC, "QM9700", hosts=2, protocol="infiniband"))
    assert result.power.optics_max_w.tolist() == [0.6, 0.6, 1.5]
    assert messages(result, "end-of-life")


def test_a_splitters_legs_end_in_one_rack():
    tree = apart(1, NVIDIA_NIC, "QM9700", hosts=2, protocol="infiniband")
    tree["floor"]["rows"].append({"racks": "B", "x": 0.5, "y": 0})
    tree["hosts"]["gpu"] |= {"racks": "A,B", "per_rack": 1}
    result = plan(tree)
    assert counts(result.modules.part) == {"MMA4Z00-NS400": 2, "MMA4Z00-NS": 1}
    assert "its legs would end in different racks" in result.rejections.reason.tolist()


def test_one_long_link_moves_its_neighbor_to_single_mode():
    tree = apart(10, NVIDIA_NIC, "QM9700", hosts=4, protocol="infiniband")
    result = plan_stating(tree, "gpu-002", length=60)
    assert result.links.media.tolist() == ["single-mode", "single-mode", "multimode", "multimode"]
    assert result.cables.part.tolist()[:2] == ["MFP7E30-N010", "MFP7E30-N100"]


def test_the_top_follows_the_cage(superpod):
    modules = superpod.modules.merge(superpod.devices, on="device")
    assert set(zip(modules.model, modules.top, strict=True)) == {("DGX H100", "flat"), ("QM9700", "finned")}


def test_passive_copper_never_joins_unequal_lanes():
    result = plan(apart(1, QSFP_DD, OSFP, hosts=2, media=["dac", "acc", "multimode"]))
    assert set(result.links.media) == {"multimode"}
    assert sorted(set(result.modules.standard)) == ["400G-SR4", "800G-SR8"]


def test_a_qsfp_dd_cage_takes_qsfp_parts():
    qsfp28 = {"form": "QSFP28", "lanes": 4, "lane_gbps": [25], "modes": ["1x100G"]}
    cage = QSFP_DD | {"lane_gbps": [25], "modes": [{"mode": "1x100G", "lanes": 4}]}
    assert plan(apart(1, qsfp28, cage, "100G")).ends.connector.tolist() == ["QSFP28", "QSFP28"]


@pytest.mark.parametrize(("protocol", "media"), [("infiniband", "acc"), ("ethernet", "multimode")])
def test_a_part_must_run_the_protocol(protocol, media):
    assert plan(apart(4, OSFP, OSFP, "800G", protocol=protocol, vendors=["nvidia"])).links.media.tolist() == [media]


def test_a_module_over_the_cages_limit_is_not_chosen():
    result = plan(apart(40, OSFP, OSFP | {"max_w": 15}, "800G", media=["multimode"]))
    assert "it draws 17 W" in messages(result, "no-media")[0]


def test_reach_is_checked_on_the_grade_of_the_cord():
    assert plan(apart(40, OSFP, OSFP, "800G", fiber="OM3")).links.media.tolist() == ["single-mode"]


def test_strands_and_loss_of_a_direct_cord():
    result = plan(apart(48, QSFP112, QSFP112))
    assert result.hops[["from_positions", "to_positions"]].to_numpy().tolist() == [["1;2;3;4", "12;11;10;9"]]
    assert result.links[["loss_db", "loss_limit_db"]].to_numpy().tolist() == [[0.15, 1.7]]  # 50 m at 3 dB/km


def test_a_link_on_both_connectors_has_two_paths():
    result = plan(apart(600, OSFP, OSFP, "800G"))
    assert result.hops[["path", "from_positions", "to_positions"]].to_numpy().tolist() == [[1, "1", "2"], [2, "1", "2"]]
    assert result.ends.label.tolist() == ["1/1", "1/1", "1/2", "1/2"]


def test_a_fiber_splitter_lands_each_half_on_the_first_lanes():
    result = plan(apart(20, NVIDIA_NIC, "QM9700", "200G", hosts=2, protocol="infiniband"))
    assert counts(result.cables.part) == {"MFP7E20-N030": 1}
    assert result.hops[["from_end", "from_positions", "to_positions"]].to_numpy().tolist() == [
        ["A1", "1;2", "12;11"],
        ["A2", "1;2", "10;9"],
    ]


@pytest.mark.parametrize(
    ("change", "passes"),
    [
        ({}, True),
        ({"polarity": "A"}, False),
        ({"polarity": "C"}, False),
        ({"a": "MPO-12 APC male"}, False),
        ({"a": "MPO-12 UPC female"}, False),
    ],
)
def test_a_cord_is_only_used_if_it_mates_and_its_strands_arrive(change, passes, tmp_path):
    cord = {"kind": "fiber", "a": "MPO-12 APC female", "fiber": "OM4", "polarity": "B", "lengths": [50]} | change
    save({"vendor": "Acme", "cables": {"ACME": cord}}, tmp_path, "ours.yaml")
    tree = apart(48, QSFP112, QSFP112, vendors=["acme", "generic"], catalogs=["ours.yaml"])
    cables = cableplan.plan(cableplan.load_design(save(tree, tmp_path))).cables
    assert cables.part.tolist() == ["ACME-50M" if passes else "GEN-OM4-B-MPO12APC-50M"]


def test_a_makers_own_optics_rank_above_generic_copper():
    assert set(plan(design(4)).links.query("tier == 'leaf'").media) == {"multimode"}


def test_a_generic_module_in_a_named_device_is_warned_of():
    result = plan(design(1, parts={"vendors": ["generic"], "media": ["multimode"]}))
    assert any("The DGX H100 holds 4 x GEN-" in message for message in messages(result, "generic-module"))


def test_a_tiers_rules_govern_the_links_up_to_it():
    links = plan(design(4, {"spine": {"parts": {"media": ["single-mode"]}}})).links
    assert set(zip(links.tier, links.media, strict=True)) == {("leaf", "multimode"), ("spine", "single-mode")}


def test_a_modules_limit_over_a_splitter_holds_for_generic_cords_too():
    result = plan(apart(70, NVIDIA_NIC, "QM9700", "200G", hosts=2, protocol="infiniband", vendors=["nvidia"]))
    assert set(result.links.media) == {""}
    assert any("50 m over a splitter" in reason for reason in result.rejections.reason)


def test_a_maker_with_no_parts_takes_the_switch_makers_cable():
    host = model("server", 1, FLAT_OSFP, vendor="Acme")
    assert plan(apart(1, host, "QM9700", protocol="infiniband")).cables.part.tolist() == ["MCP7Y00-N001"]


def test_a_generic_active_cable_in_a_named_device_is_warned_of():
    result = plan(apart(20, FLAT_OSFP, "QM9700", protocol="infiniband", media=["aoc"]))
    assert "The QM9700 holds 1 x GEN-AOC" in messages(result, "generic-module")[0]


@pytest.mark.parametrize(("protocol", "standard"), [("ethernet", "100GBASE-LR1"), ("infiniband", "100GBASE-LR4")])
def test_a_module_that_adds_ethernets_fec_does_not_carry_infiniband(protocol, standard):
    qsfp28 = {"form": "QSFP28", "lanes": 4, "lane_gbps": [25], "modes": ["1x100G"]}
    assert set(plan(apart(3000, qsfp28, qsfp28, "100G", protocol=protocol)).modules.standard) == {standard}
