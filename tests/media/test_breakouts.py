"""Breakouts, mixed form factors, and the mistakes that guides make about them."""

import pytest
from support import OSFP, QSFP112, QSFP_DD, QSFP_DD800, SAMPLES, apart, counts, messages, plan, plan_stating, save
from support.optics import TWIN, cage, wired

import cableplan
from cableplan.result.ports import ports_of
from cableplan.result.summary.headline import summarize

BREAKOUTS = {
    "800G to 2x400G": (("OSFP finned", 8, 100, "2x400G"), ("QSFP112", 4, 100, "1x400G")),
    "800G to 4x200G": (("OSFP finned", 8, 100, "4x200G"), ("QSFP112", 2, 100, "1x200G")),
    "800G to 8x100G": (("QSFP-DD800", 8, 100, "8x100G"), ("QSFP112", 1, 100, "1x100G")),
    "400G to 2x200G": (("QSFP-DD", 8, 50, "2x200G"), ("QSFP56", 4, 50, "1x200G")),
    "400G to 4x100G": (("QSFP-DD", 8, 50, "4x100G"), ("QSFP56", 2, 50, "1x100G")),
    "400G on four lanes to 2x200G": (("QSFP112", 4, 100, "2x200G"), ("QSFP112", 2, 100, "1x200G")),
    "400G on four lanes to 4x100G": (("QSFP112", 4, 100, "4x100G"), ("QSFP112", 1, 100, "1x100G")),
}
BREAKOUT_16T = (("OSFP finned", 8, 200, "2x800G"), ("OSFP flat", 4, 200, "1x800G"))


def broken_out(head, leg, meters, used=None, part="", **parts):
    legs, speed = head[3].split("x")
    numbers = range(1, (used or int(legs)) + 1)
    rows = [f"a,p1/{n},z{n},p1,{meters},{part}" for n in numbers]
    return wired({"a": cage(*head)} | {f"z{n}": cage(*leg) for n in numbers}, rows, speed, **parts)


@pytest.mark.parametrize(
    ("head", "leg", "media"),
    [*((*pair, media) for pair in BREAKOUTS.values() for media in ("dac", "aoc")), (*BREAKOUT_16T, "acc")],
)
def test_one_splitter_serves_every_leg(head, leg, media):
    result = broken_out(head, leg, 2, media=[media])
    legs = int(head[3][0])
    assert (result.cables.kind.tolist(), len(result.modules)) == ([media], 0)
    assert result.hops.to_end.tolist() == [f"Z{n + 1}" for n in range(legs)]
    assert result.ends.connector.tolist() == [head[0].split()[0], *[leg[0].split()[0]] * legs]


@pytest.mark.parametrize(("head", "leg"), [*BREAKOUTS.values(), BREAKOUT_16T])
def test_a_fiber_harness_gives_each_link_its_own_strands(head, leg):
    result = broken_out(head, leg, 80, media=["single-mode"])
    assert len(result.modules) == int(head[3][0]) + 1
    strands = [(hop.cable, p) for hop in result.hops.itertuples() for p in hop.from_positions.split(";")]
    assert len(strands) == len(set(strands)) >= len(result.links)
    assert set(result.hops.to_positions) <= {"2", "12;11", "12;11;10;9"}  # the first receivers of LC or MPO-12


def test_mpo_16_to_two_mpo_12():
    result = broken_out(*BREAKOUTS["800G to 2x400G"], 80, part="OSFP-800G-DR8P")
    assert result.ends.connector.tolist() == ["MPO-16", "MPO-12", "MPO-12"]
    assert result.hops[["from_positions", "to_positions"]].to_numpy().tolist() == [
        ["1;2;3;4", "12;11;10;9"],
        ["5;6;7;8", "12;11;10;9"],
    ]


def test_mpo_to_lc_with_a_gearbox_module_tells_each_port_its_fec():
    result = broken_out(("QSFP-DD", 8, 50, "4x100G"), ("QSFP28", 4, 25, "1x100G"), 80)
    assert counts(result.modules.standard) == {"100GBASE-DR": 4, "400GBASE-DR4": 1}
    assert result.hops.from_positions.tolist() == ["1", "2", "3", "4"]
    assert set(result.links.fec) == {"RS(544,514)"}
    used = ports_of(result).query("state == 'used'")
    assert set(zip(used.form, used.fec, strict=True)) == {("QSFP-DD", "RS(544,514)"), ("QSFP28", "none")}


def test_spare_legs_and_capped_receptacles_are_listed():
    result = broken_out(*BREAKOUTS["800G to 4x200G"], 2, used=3)
    assert result.ends.query("device == ''").end.tolist() == ["Z4"]
    assert summarize(result)["spare_legs"] == 1
    result = broken_out(*BREAKOUTS["800G to 2x400G"], 40, used=1)
    assert result.modules.capped.tolist() == ["2", ""]
    assert summarize(result)["capped_receptacles"] == 1


def test_a_receptacle_may_feed_two_half_used_ones():
    quad = cage("QSFP-DD", 8, 50, "4x100G")
    rows = ["a,p1/1,y,p1/1,200,", "a,p1/2,y,p1/2,200,", "a,p1/3,z,p1/1,200,", "a,p1/4,z,p1/2,200,"]
    hops = wired({"a": quad, "y": quad, "z": quad}, rows, "100G").hops
    assert hops[["to_end", "to_positions"]].to_numpy().tolist() == [
        ["Z1", "12"],
        ["Z1", "11"],
        ["Z2", "12"],
        ["Z2", "11"],
    ]


def test_legs_that_cannot_reach_their_racks_are_the_nearest_miss():
    tree = apart(900, cage("QSFP28", 4, 25, "1x100G"), cage("QSFP-DD", 8, 50, "4x100G"), "100G", hosts=2)
    tree["floor"]["rows"].append({"racks": "B", "x": 0.5, "y": 0})
    tree["hosts"]["gpu"] |= {"racks": "A,B", "per_rack": 1}
    assert "its legs would end in different racks" in messages(plan(tree), "no-media")[0]


@pytest.mark.parametrize("ports", [OSFP, QSFP_DD800], ids=["OSFP", "QSFP-DD"])
def test_two_800g_switches_at_growing_distances(ports):
    rows = [f"a{n},p1,z{n},p1,{meters}," for n, meters in enumerate((2, 20, 45, 300, 1500))]
    cages = {f"{side}{n}": ports for n in range(5) for side in "az"}
    result = wired(cages, rows, "800G", media=["dac", "aoc", "multimode", "single-mode"])
    assert result.links.media.tolist() == ["dac", "aoc", "multimode", "single-mode", "single-mode"]
    assert result.modules.sort_values("device").standard.tolist() == ["800G-SR8", "800GBASE-DR8", "2x400GBASE-FR4"] * 2
    assert set(result.modules.form) == {ports["form"]}


@pytest.mark.parametrize("head", [TWIN, QSFP_DD800, QSFP112])
@pytest.mark.parametrize("meters", [0.5, 2])
def test_passive_copper_never_joins_4x100g_to_8x50g(head, meters):
    port = "p1" if head is QSFP112 else "p1/1"
    result = wired({"a": head, "z": QSFP_DD}, [f"a,{port},z,p1,{meters},"], media=["dac"])
    (message,) = messages(result, "no-media")
    assert result.cables.empty
    assert "passive copper cannot join" in message
    assert "GEARBOX" in message and "add aec to `parts.media`" in message


@pytest.mark.parametrize(
    ("cages", "row", "reason", "what_works"),
    [
        (
            {"a": QSFP_DD, "z": QSFP112},
            "a,p1,z,p1,40,QDD-400G-SR8-S;MMA1Z00-NS400",
            "8 x 50G multimode lanes at 850 nm against 4 x 100G",
            "GEN-400G-SR4-8X50-QSFPDD",
        ),
        (
            {"a": "SN5600", "z": QSFP112},
            "a,swp1s0,z,p1,40,QDD-800G-VR8",
            "QSFP-DD800 plug does not fit the finned OSFP cage of the SN5600",
            "MMA4Z00-NS",
        ),
    ],
    ids=["SR8 facing SR4", "QSFP-DD in an OSFP cage"],
)
def test_a_guides_mistake_gets_its_reason_and_what_would_work(cages, row, reason, what_works):
    (message,) = messages(wired(cages, [row]), "no-media")
    assert reason in message
    assert what_works in message.partition(reason)[2]


def test_qsfp_dd_modules_do_not_go_in_a_qm9700():
    tree = apart(40, QSFP112, "QM9700", protocol="infiniband")
    result = plan_stating(tree, "gpu-001", part="MMS1V00-WM;MMS1V00-WM")
    assert "QSFP-DD plug does not fit" in messages(result, "no-media")[0]


def test_linear_optics_need_permission():
    cages, rows = {"a": OSFP, "z": OSFP}, ["a,p1,z,p1,200,"]
    assert wired(cages, rows, "800G").modules.max_w.tolist() == [17, 17]
    assert all("LPO" in part for part in wired(cages, rows, "800G", lpo=True).modules.part)


def test_the_migration_sample_faces_each_twin_port_module_with_two_gearboxes():
    result = cableplan.plan(cableplan.load_design(SAMPLES / "migration.yaml"))
    bom = result.bom.set_index("part").quantity
    assert (bom["7060X6-64PE"], bom["OSFP-800G-2VSR4"], bom["QDD-400G-VSR4"]) == (2, 128, 256)  # 8 leaves x 32 uplinks
    assert "7060DX5-64S" not in bom
    assert set(result.findings.severity) == {"note"}


@pytest.mark.parametrize(("leg_length", "media"), [(0.2, "multimode"), (1, "dac")])
def test_a_stated_leg_length_may_reach_a_second_rack(leg_length, media, tmp_path):
    splitter = {"kind": "dac", "a": "OSFP finned 8x100G", "z": "QSFP112 4x100G", "legs": 2, "lengths": [2]}
    save({"cables": {"Y": splitter | {"leg_length": leg_length}}}, tmp_path, "ours.yaml")
    tree = apart(1.5, QSFP112, OSFP, hosts=2, media=["dac", "multimode"], catalogs=["ours.yaml"])
    tree["floor"]["rows"].append({"racks": "B", "x": 0.5, "y": 0})
    tree["hosts"]["gpu"] |= {"racks": "A,B", "per_rack": 1}
    assert set(cableplan.plan(cableplan.load_design(save(tree, tmp_path))).links.media) == {media}


def test_a_splitter_covers_no_port_of_a_later_phase():
    result = plan(apart(1, QSFP112, OSFP, hosts=2) | {"phases": {"1": "gpu-001", "2": "gpu-002"}})
    assert set(result.links.media) == {"multimode"}
    assert "a later phase" in result.rejections.reason[0]


@pytest.mark.parametrize(("meters", "jacket", "connector"), [(40, "aqua", "green"), (900, "yellow", "blue")])
def test_colors(meters, jacket, connector):
    result = plan(apart(meters, QSFP112, QSFP112))
    assert (set(result.cables.color), set(result.ends.color)) == ({jacket}, {connector})
