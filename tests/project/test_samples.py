import os
import re
import subprocess
import sys

import pandas as pd
import pytest
from support import ROOT, SAMPLES, counts, messages, sample_plan

import cableplan
from cableplan.core.plan_tables import PLAN_TABLES

LARGEST = SAMPLES / "three-tier-131k.yaml"


def test_superpod_bom_equals_nvidias(superpod):
    bom = superpod.bom.set_index("part").quantity
    assert (bom["QM9700"], bom["MMA4Z00-NS"], bom["MMA4Z00-NS-FLT"]) == (48, 1536, 508)
    assert bom[bom.index.str.startswith("MFP7E10")].sum() == 2040
    assert bom.sum() == 127 + 48 + 1536 + 508 + 2040
    assert superpod.power.optics_max_w.sum() == (1536 + 508) * 17 == 34748


def test_end_of_row_matches_its_hand_arithmetic():
    plan = sample_plan("end-of-row")
    assert plan.power.optics_max_w.sum() == (512 + 256) * 34 + 256 * 3 == 26880
    assert counts(plan.cables.kind) == {"fiber": 1536, "acc": 256}
    assert plan.cables.length_m.sum() == pytest.approx(18500, rel=0.01)


def test_a_design_without_a_floor_says_that_one_is_assumed():
    plan = sample_plan("budget")
    assert "45 kW" in messages(plan, "assumed-floor")[0]
    assert not plan.has_errors
    hosts = plan.devices[plan.devices.role == "host"]
    assert set(counts(hosts.rack).values()) == {4}  # 4 x 10.2 kW is the most under 45
    network = plan.racks[~plan.racks.rack.isin(hosts.rack)]
    assert (network.x_m - plan.racks.x_m.mean()).abs().max() <= 0.6


def test_the_largest_sample_has_three_links_for_each_gpu():
    plan = cableplan.plan(cableplan.load_design(LARGEST))
    assert counts(plan.links.tier) == dict.fromkeys(("leaf", "spine", "core"), 131_072)
    assert counts(plan.devices.role) == {"host": 16_384, "leaf": 2048, "spine": 2048, "core": 1024}
    assert not plan.has_errors


@pytest.mark.parametrize("sample", sorted(set(SAMPLES.glob("*.yaml")) - {LARGEST}), ids=lambda path: path.stem)
def test_every_sample_plans_and_loads_back_whole(sample, tmp_path):
    made = sample_plan(sample.stem)
    assert (made.has_errors, cableplan.summarize(made)["unresolved_links"]) == (False, 0)
    cableplan.write(made, tmp_path, only=["tables"])
    stored = cableplan.load_plan(tmp_path)
    for name in PLAN_TABLES:
        pd.testing.assert_frame_equal(getattr(made, name), getattr(stored, name))
    assert {name: model.model_dump() for name, model in stored.manifest.models.items()} == {
        name: model.model_dump() for name, model in made.manifest.models.items()
    }


def test_two_runs_give_the_same_tables_byte_for_byte(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "cableplan", "plan", SAMPLES / "budget.yaml", "--only", "tables"]
        subprocess.run([*command, "-o", tmp_path / seed], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / seed / "tables").iterdir()} for seed in "12")
    assert len(first) == len(PLAN_TABLES)
    assert first == second


def bought(plan, category):
    return plan.bom[plan.bom.category == category].set_index("part").quantity.to_dict()


def test_the_superpod_orders_at_most_a_quarter_more_cable_than_it_routes():
    cables = sample_plan("superpod").cables
    assert cables.length_m.sum() <= 1.25 * cables.routed_m.sum()


def test_the_superpod_takes_nvidias_counts_with_the_settings_that_the_docs_give():
    settings = re.findall(r"--set (\S+)=(\S*)", (ROOT / "docs" / "superpod.md").read_text(encoding="utf-8"))
    design = cableplan.load_design(SAMPLES / "superpod.yaml", {key: value or None for key, value in settings})
    plan = cableplan.plan(design)
    switches = counts(plan.devices[plan.devices.role != "host"].fabrics)
    assert (switches["storage;oob"], switches["inband;oob"]) == (16, 8)
    links = plan.links.assign(model=plan.links.a_device.map(plan.devices.set_index("device").model))
    by_model = links.groupby(["fabric", "model"]).size()
    assert by_model["storage", "DGX H100"] + by_model["storage", "QM9700"] == 494
    assert counts(plan.modules.part)["MMA1Z00-NS400"] == by_model["inband", "DGX H100"] == 254
    assert [by_model["oob", model] for model in ("DGX H100", "QM9700", "SN4600C")] == [127, 64, 8]


def test_the_mi355x_sample_buys_its_cards_and_only_linear_optics():
    plan = sample_plan("mi355x-lpo")
    assert bought(plan, "device")["Pensando Pollara 400"] == 64 * 8
    modules = bought(plan, "module")
    assert all("LPO" in part for part in modules)
    assert sum(modules.values()) == 512 + 256 + 2 * 256  # cards, leaves' twin ports, and both ends of the uplinks


def test_the_gb300_sample_buys_eight_racks_and_has_nvidias_32_leaves():
    plan = sample_plan("gb300-nvl72")
    assert plan.manifest.fabrics["compute"].switches["leaf"] == 32
    devices = bought(plan, "device")
    assert (devices["GB300 NVL72 rack"], devices["SN2201"]) == (8, 4)  # only the network racks need one bought
    assert "GB300 NVL72 compute tray" not in devices


def test_the_co_packaged_sample_buys_modules_only_for_its_hosts():
    assert bought(sample_plan("co-packaged"), "module") == {"MMS4A20-XM800": 144 * 8}


def test_the_two_buildings_sample_buys_jumpers_and_no_span():
    plan = sample_plan("two-buildings")
    assert bought(plan, "module")["QDD-400G-LR4"] == 2 * 8 * 2  # both ends of two links from each leaf to the far spine
    assert plan.cables[plan.cables.status == "new"].length_m.max() <= 10
