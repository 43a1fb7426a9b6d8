"""Panels and trunks."""

from dataclasses import replace

import pytest
from support import OSFP, QSFP112, QSFP_DD, SAMPLES, apart, counts, messages, plan, refusal, save
from support.optics import TWIN, cage, through_panels

import cableplan
from cableplan.result.totals.tray_fill import fill_trays

UPC_MPO = cage("QSFP28", 4, 25, "1x100G"), "100G", "multimode"
APC_MPO = QSFP112, "400G", "single-mode"
MULTIMODE_LC = cage("SFP28", 1, 25, "1x25G"), "25G", "multimode"
SINGLE_MODE_LC = cage("SFP28", 1, 25, "1x25G"), "25G", "single-mode"
EIGHT_WAYS = OSFP | {"modes": ["8x100G"]}


def types(result, link="L000001"):
    return "".join(result.hops.query("link == @link").merge(result.cables, on="cable").polarity)


@pytest.mark.parametrize(
    ("kind", "method", "cables", "adapter"),
    [
        (APC_MPO, "all-B", "BBB", "A"),
        (APC_MPO, "A", "BAA", "A"),
        (APC_MPO, "C", "BCC", "A"),
        (APC_MPO, "U1", "BBB", "A"),
        (UPC_MPO, "B", "BBB", "B"),
        (UPC_MPO, "U2", "BBB", "B"),
    ],
)
def test_each_method_gets_its_parallel_cords(kind, method, cables, adapter):
    result = plan(through_panels(*kind, method=method))
    assert (types(result), set(result.fittings.wiring)) == (cables, {adapter})
    assert (result.hops.from_positions.iloc[0], result.hops.to_positions.iloc[-1]) == ("1;2;3;4", "12;11;10;9")
    ends = result.ends.merge(result.cables, on="cable")
    assert set(zip(ends.kind, ends.gender, strict=True)) == {("fiber", "female"), ("trunk", "male")}


@pytest.mark.parametrize(
    ("method", "cables", "cassettes"),
    [
        ("all-B", "BBB", ["U1", "U1"]),
        ("A", "BAA", ["straight", "straight"]),
        ("B", "BBB", ["straight", "inverted"]),
        ("C", "BCB", ["straight", "straight"]),
        ("U1", "BBB", ["U1", "U1"]),
        ("U2", "BBB", ["U2", "U2"]),
    ],
)
def test_each_method_gets_its_cassettes_and_duplex_cords(method, cables, cassettes):
    result = plan(through_panels(*MULTIMODE_LC, hosts=6, method=method))
    assert (types(result), result.fittings.wiring.tolist()) == (cables, cassettes)
    assert result.hops.query("step == 3").to_positions.tolist() == ["2"] * 6
    assert result.hops.query("step == 2").from_positions.nunique() == 6
    fronts = result.ends.query("receptacle == 'front'").cage.tolist()
    assert fronts == [f"A{port}" for port in range(1, 7) for _ in "AZ"]


@pytest.mark.parametrize("kind", [APC_MPO, SINGLE_MODE_LC])
@pytest.mark.parametrize("method", ["B", "U2"])
def test_aligned_key_methods_are_refused_with_apc(kind, method):
    result = plan(through_panels(*kind, method=method))
    assert result.cables.empty
    assert f"method {method} cannot be built with APC" in messages(result, "no-media")[0]
    assert "would work if you leave `method` (all-B)" in messages(result, "no-media")[0]


@pytest.mark.parametrize(
    ("kind", "hosts", "keys", "fibers"),
    [
        (APC_MPO, 20, {}, [144, 16]),  # 18 legs of 8, and 2
        (APC_MPO, 20, {"base": 12}, [144, 96]),  # 12 legs of 12, and 8
        (APC_MPO, 20, {"fibers": 48}, [48, 48, 48, 16]),
        (APC_MPO, 20, {"spare_fibers": 16}, [144, 48]),  # 16 legs and 4, each with 2 spare
        (APC_MPO, 8, {"spare_fibers": "25%"}, [96]),  # 64 and 16 spare, and 80 is not sold
        ((QSFP_DD | {"modes": ["1x400G"]}, "400G", "multimode"), 10, {"meters": 60}, [144, 16]),  # SR8 on MPO-16
        (SINGLE_MODE_LC, 13, {}, [36]),  # 3 cassettes of 6
        (SINGLE_MODE_LC, 13, {"base": 8}, [32]),  # 4 cassettes of 4
    ],
)
def test_trunks_are_the_smallest_that_hold_their_runs_and_spares(kind, hosts, keys, fibers):
    result = plan(through_panels(*kind, hosts=hosts, **keys))
    assert result.cables.query("kind == 'trunk'").fibers.tolist() == fibers
    assert not result.ends.duplicated(["device", "cage", "receptacle"]).any()


def test_panels_stand_at_the_top_and_are_bought_with_their_plates():
    result = plan(through_panels(*APC_MPO, hosts=7))
    assert result.devices.query("role == 'panel'")[["rack", "u"]].to_numpy().tolist() == [["A", 48], ["N", 48]]
    assert result.devices.query("role == 'leaf'").u.tolist() == [44]
    bom = result.bom.set_index("part").quantity
    assert (bom["GEN-PANEL-1U-12SLOT"], bom["GEN-ADAPTER-A-6XMPO12"]) == (2, 4)  # 8 legs take 2 plates a side


@pytest.mark.parametrize(("kind", "connections", "db_per_km"), [(APC_MPO, 0.7, 0.4), (MULTIMODE_LC, 1.2, 3)])
def test_loss_counts_the_fiber_and_both_panels(kind, connections, db_per_km):
    link = plan(through_panels(*kind)).links.iloc[0]
    assert link.loss_db == pytest.approx(connections + link.length_m / 1000 * db_per_km)
    assert link.loss_margin_db == pytest.approx(link.loss_limit_db - link.loss_db)


def test_a_channel_over_its_budget_is_refused_though_it_is_within_reach(tmp_path):
    plates = {"GEN-ADAPTER-A-6XMPO12": {"connector": "MPO-12", "adapter": "A", "ports": 6, "loss_db": 0.9}}
    save({"adapters": plates}, tmp_path, "ours.yaml")
    tree = through_panels(QSFP112, "400G", "multimode")
    tree["parts"]["catalogs"] = ["ours.yaml"]
    result = cableplan.plan(cableplan.load_design(save(tree, tmp_path)))
    assert "dB, over the budget of 1.7 dB" in messages(result, "no-media")[0]


def test_cords_and_trunk_count_toward_reach_together():
    assert plan(through_panels(QSFP112, "400G", "multimode", meters=43)).links.media.tolist() == [""]


def test_a_splitter_goes_behind_the_far_panel():
    result = plan(through_panels(cage("QSFP28", 4, 25, "1x100G"), "100G", "single-mode", hosts=4, switch=EIGHT_WAYS))
    assert counts(result.cables.kind) == {"fiber": 2, "trunk": 1}
    assert result.hops.query("step == 3").to_positions.tolist() == ["12", "11", "10", "9"]


def test_a_zone_that_is_too_small_is_refused():
    tree = through_panels(TWIN, "400G", "single-mode", hosts=32, reserve_u=1, fibers=16, spare_fibers=8)
    assert "needs 2 U of panels, and 1 U are set aside" in refusal(tree)


def test_a_rule_that_selects_nothing_is_warned_of():
    assert messages(plan(through_panels(*APC_MPO, over=100)), "no-trunk")


def test_two_halls_are_joined_by_single_mode_trunks():
    result = cableplan.plan(cableplan.load_design(SAMPLES / "two-halls.yaml"))
    trunks = result.cables.query("kind == 'trunk'")
    # Half of the 512 uplinks cross. 16 legs and 12% spare fill a trunk.
    assert trunks[["fiber", "fibers", "length_m"]].to_numpy().tolist() == [["OS2", 144, 250]] * 16
    assert counts(result.links.media)["single-mode"] == 256
    assert set(result.findings.severity) == {"note"}


@pytest.mark.parametrize(("diameter_mm", "most"), [(3.0, 1061), (9.43, 107)])
def test_what_a_300_by_100_mm_tray_holds_at_a_quarter_full(diameter_mm, most):
    tree = apart(20, QSFP112, QSFP112)
    tree["floor"]["tray"] |= {"width": 0.3, "depth": 0.1}
    result = plan(tree)

    def fill(cables):
        """One cable with the cross-section of so many."""
        bundled = result.cables.assign(diameter_mm=diameter_mm * cables**0.5)
        return fill_trays(replace(result, cables=bundled)).fill.max()

    assert fill(most) <= 0.25 < fill(most + 1)
