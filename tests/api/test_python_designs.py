"""Designs from dicts, and overrides."""

import json
from enum import Enum
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from ruamel.yaml import YAML
from support import SAMPLES, design, run, save

import cableplan

BUDGET = SAMPLES / "budget.yaml"


def summary(design):
    return cableplan.summarize(cableplan.plan(design))


def refusal(load, *arguments):
    with pytest.raises(cableplan.InputError) as caught:
        load(*arguments)
    return str(caught.value)


@pytest.mark.parametrize("sample", ["starter", "colo", "two-halls", "migration", "enterprise-tor"])
def test_a_sample_read_into_a_dict_gives_the_same_plan(sample):
    path = SAMPLES / f"{sample}.yaml"
    from_dict = cableplan.design_from_dict(YAML(typ="safe", pure=True).load(path), base=SAMPLES)
    assert cableplan.plan(from_dict).hash == cableplan.plan(cableplan.load_design(path)).hash


def test_sheets_are_relative_to_base(tmp_path):
    (tmp_path / "prices.csv").write_text("part,price\nQM9700,1000\n")
    tree = design(2, {"spine": None}, parts={"prices": Path("prices.csv")})
    assert cableplan.plan(cableplan.design_from_dict(tree, tmp_path)).bom.unit_price.max() == 1000
    assert refusal(cableplan.design_from_dict, tree).startswith("prices.csv: cannot be read")


@pytest.mark.parametrize("count", [2, "2", 2.0, np.int64(2), np.float32(2), np.array(2)])
def test_a_count_may_come_from_numpy(count):
    tree = design(count, {"spine": None}, parts={"lpo": np.False_, "media": ("aoc", "multimode")}, power=None)
    assert summary(cableplan.design_from_dict(tree))["hosts"] == 2


def test_the_dict_is_neither_changed_nor_kept():
    tree = design(2, {"spine": None})
    before, loaded = json.dumps(tree), cableplan.design_from_dict(tree)
    assert json.dumps(tree) == before
    tree["hosts"]["gpu"]["count"] = 3
    assert summary(loaded)["hosts"] == 2


def test_a_fault_names_its_key_and_no_line():
    message = refusal(cableplan.design_from_dict, design(2, switch="QM970"))
    assert message.startswith('<dict>: fabrics.f.leaf.model: no model "QM970"; did you mean QM9700')
    assert "<dict>: name: is missing" in refusal(cableplan.design_from_dict, {"format": 1})


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (float("nan"), "is nan"),
        ({"dac", "aoc"}, "is of type set"),
        (pd.NaT, "is NaT"),
        (b"dac", "is of type bytes"),
        (pd.DataFrame({"dac": []}), "is of type DataFrame"),
        (print, "is of type builtin_function"),
    ],
)
def test_a_value_that_yaml_has_no_word_for_is_refused(value, cause):
    assert f"<dict>: parts.media: {cause}" in refusal(cableplan.design_from_dict, design(2, parts={"media": value}))


def test_a_member_of_an_enum_stands_for_its_value():
    name = Enum("Hall", {"A": "hall-a"}, type=str).A
    assert cableplan.design_from_dict(design(2) | {"name": name}).name == "hall-a"
    assert cableplan.load_design(BUDGET, {"name": name}).name == "hall-a"


def test_a_ratio_that_pyyaml_read_in_base_60_is_refused():
    message = refusal(cableplan.design_from_dict, design(16, {"leaf": {"oversubscription": 3 * 60 + 1}}))
    assert "fabrics.f.leaf.oversubscription: is 181, which may be a ratio" in message
    for ratio in (3, "3:1"):
        found = summary(cableplan.design_from_dict(design(48, {"leaf": {"oversubscription": ratio}})))
        assert found["fabrics"]["f"]["oversubscription"]["leaf"] == 3


def test_the_limits_of_a_file_apply(monkeypatch):
    monkeypatch.setattr("cableplan.core.yamlfile.MAX_YAML_VALUES", 1000)
    tree = design(2)
    tree["floor"] = tree
    assert "nests deeper than 32 levels" in refusal(cableplan.design_from_dict, tree)
    assert "has over 1,000 values" in refusal(cableplan.design_from_dict, design(2, phases=range(10**12)))


@pytest.fixture(scope="module")
def small_budget(tmp_path_factory):
    """The file, and its summary."""
    path = save(BUDGET.read_text().replace("count: 128", "count: 8"), tmp_path_factory.mktemp("budget"))
    return path, summary(cableplan.load_design(path))


@pytest.mark.parametrize(
    ("overrides", "settings"),
    [
        ({"hosts.gpu.count": 16}, ["hosts.gpu.count=16"]),
        ({"hosts.gpu.count": 4, "fabrics.compute.spine": None}, ["hosts.gpu.count=4", "fabrics.compute.spine="]),
        (
            {"parts.media": ["aoc", "single-mode"], "parts.lpo": True},
            ["parts.media=[aoc, single-mode]", "parts.lpo=true"],
        ),
        ({"parts.media": "[aoc, single-mode]"}, ["parts.media=[aoc, single-mode]"]),
        ({"power": {"pue": 1.25, "tariff": 0.00001}}, ["power.pue=1.25", "power.tariff=0.00001"]),
    ],
)
def test_overrides_are_the_same_as_set(small_budget, overrides, settings):
    path, unchanged = small_budget
    printed = json.loads(run("check", path, "--json", *(f"--set={each}" for each in settings)).stdout)
    assert summary(cableplan.load_design(path, overrides=overrides)) == printed != unchanged


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"hosts.gpu.cuont": 4}, "overrides: hosts.gpu.cuont: unknown key; did you mean count?"),
        ({"hosts.gup.count": 4}, 'overrides: hosts: has no "gup"; did you mean gpu?'),
        ({"hosts..count": 4}, 'overrides: cannot read the key "hosts..count"'),
        ({"name": "x" * 201}, "overrides: name: takes at most 200 characters"),
        ({4: 4}, 'overrides: cannot read the key "4"'),
        ({"hosts.gpu.count": float("inf")}, "overrides: hosts.gpu.count: is inf"),
    ],
)
def test_a_bad_override_is_named(overrides, message):
    assert refusal(cableplan.load_design, BUDGET, overrides).startswith(message)


def test_arguments_of_the_wrong_type_say_what_to_give():
    with pytest.raises(TypeError, match="for a file, use load_design"):
        cableplan.design_from_dict("hall.yaml")
    with pytest.raises(TypeError, match="for a dict, use design_from_dict"):
        cableplan.load_design(design(2))
    with pytest.raises(TypeError, match="overrides as a dict"):
        cableplan.load_design(BUDGET, ["hosts.gpu.count=4"])
