import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from support import SAMPLES, counts, messages, run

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
    plan = cableplan.plan(cableplan.load_design(SAMPLES / "end-of-row.yaml"))
    assert plan.power.optics_max_w.sum() == (512 + 256) * 34 + 256 * 3 == 26880
    assert counts(plan.cables.kind) == {"fiber": 1536, "acc": 256}
    assert plan.cables.length_m.sum() == pytest.approx(18500, rel=0.01)


def test_a_design_without_a_floor_says_that_one_is_assumed():
    plan = cableplan.plan(cableplan.load_design(SAMPLES / "budget.yaml"))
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
    result = run("plan", sample, "-o", tmp_path, "--only", "tables", "--json")
    assert (result.exit_code, json.loads(result.stdout)["unresolved_links"]) == (0, 0)
    made, stored = cableplan.plan(cableplan.load_design(sample)), cableplan.load_plan(tmp_path)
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
