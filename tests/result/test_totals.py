from support import design, messages, plan, plan_with, sample_plan

from cableplan.result.summary.headline import summarize
from cableplan.result.totals.bom import quantities

OPTICAL = {"media": ["multimode"]}


def test_spares_round_up_for_each_part_number():
    bom = plan(design(32, parts=OPTICAL | {"spares": {"module": "3%", "min": 5}})).bom.set_index("part")
    assert bom.loc["MMA4Z00-NS", ["quantity", "spares", "order_quantity"]].tolist() == [384, 12, 396]
    assert bom.loc["MMA4Z00-NS-FLT", "spares"] == 5  # 3% of 128 is 4
    assert bom.loc["QM9700", "spares"] == 0


def test_a_tiers_spares_apply_to_its_own_share():
    bom = plan(design(32, {"spine": {"parts": {"spares": "25%"}}}, parts=OPTICAL)).bom.set_index("part")
    assert bom.loc["MMA4Z00-NS", "spares"] == 64  # of the 256 on leaf-to-spine links


def test_power_by_device_and_fabric(superpod):
    power = superpod.power.set_index("device")
    assert power.loc["dgx001", ["optics_max_w", "optics_typical_w"]].tolist() == [4 * 17, 4 * 15]
    assert power.loc["compute-spine-001", "optics_max_w"] == 32 * 17
    assert summarize(superpod)["power_by_fabric"]["compute"]["optics_typical_w"] == 2044 * 15


def test_unknown_watts_are_estimated_from_the_class_and_said_to_be():
    result = plan(
        design(1, {"speed": "800G", "spine": None, "rails": 1}, "DGX B300", "Q3400-RA", parts={"media": "smf"})
    )
    assert result.modules.query("part == 'MMS4A20-XM800'").max_w.isna().tolist() == [True] * 8
    assert result.power[["optics_max_w", "estimated_w"]].to_numpy().tolist() == [[8 * 17, 8 * 17], [4 * 33.5, 0]]
    assert "MMS4A20-XM800" in messages(result, "estimated-power")[0]


def test_the_bom_marks_what_a_buyer_must_confirm(superpod):
    confirm = superpod.bom.set_index("part").confirm
    assert "secondhand" in confirm["MMA4Z00-NS-FLT"]
    assert confirm["DGX H100"] == ""


def test_a_bundle_is_the_cables_between_two_racks(superpod):
    racks = superpod.ends.merge(superpod.devices, on="device").groupby("cable").rack.agg(frozenset)
    pairs = set(zip(superpod.cables.bundle, racks[superpod.cables.cable], strict=True))
    # Each host rack has up to 32 cables. Each pair of the 2 leaf and 2 spine racks has 256, in 6 bundles of up to 48.
    assert len(pairs) == superpod.cables.bundle.nunique() == 32 + 4 * 6


def test_an_override_keeps_the_spares_that_it_does_not_state():
    tree = design(32, {"parts": {"spares": {"cable": "5%"}}}, parts=OPTICAL | {"spares": {"module": "10%"}})
    assert plan(tree).bom.set_index("part").loc["MMA4Z00-NS-FLT", "spares"] == 13


def test_prices_reach_the_bom_by_part_or_order_number():
    tree = design(1, parts=OPTICAL | {"prices": "prices.csv"})
    result = plan_with(tree, prices='part,price\nmma4z00-ns,"$1,250.50"\n980-9I51A-00NS00,900\nQM9700,30000')
    assert result.bom.set_index("part").unit_price.dropna().to_dict() == {
        "QM9700": 30000,
        "MMA4Z00-NS": 1250.5,
        "MMA4Z00-NS-FLT": 900,
    }


def test_a_chassis_is_bought_with_the_line_cards_in_use():
    fabric = {"protocol": "ethernet", "rails": 1, "spine": None}
    bom = plan(design(5, fabric, "Generic GPU server", "7808R3")).bom.set_index("part").quantity
    assert (bom["7808R3"], bom["7800R3A-36D-LC"]) == (1, 2)  # 40 links on cards of 36 cages


def test_a_generic_part_is_described_well_enough_to_tender():
    bom = plan(design(1, parts=OPTICAL | {"vendors": ["generic"]})).bom.set_index("part")
    assert bom.description["GEN-800G-SR8-2MPO12-OSFPFLAT"].endswith("; at most 17 W; for infiniband in DGX H100")


def test_a_managed_switch_counts_under_its_own_fabric_and_pdus_are_not_hosts():
    result = sample_plan("superpod")
    assert set(quantities(result).query("part == 'QM9700'").fabric) == {"compute", "storage"}
    summary = summarize(result)
    assert summary["pdus"] == (result.devices.model == "Generic PDU").sum() > 0
    assert summary["hosts"] + summary["pdus"] == (result.devices.role == "host").sum()
