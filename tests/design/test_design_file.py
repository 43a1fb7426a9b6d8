import re

import pytest
from support import OSFP, QSFP112, SAMPLES, design, model, plan, refusal, save

import cableplan

BUDGET = (SAMPLES / "budget.yaml").read_text()


def test_all_of_a_files_faults_are_reported_with_line_and_remedy():
    found = refusal(
        """format: 1
name: x
name: y
hosts:
  gpu: {model: DGX H10, count: many}
fabrics:
  compute:
    protocol: infinibnd
    sped: 400G
    attach: {gpus: compute}
    leaf: {model: QM970}
parts: {vendors: [nvidea]}
"""
    )
    expected = [
        ":3: name: is repeated .first on line 2",
        ":5: hosts.gpu.count: .*whole number",
        ":5: hosts.gpu.model: .*did you mean DGX H100",
        ":8: fabrics.compute.protocol: .*did you mean infiniband",
        ":9: fabrics.compute.sped: unknown key; did you mean speed",
        ":10: fabrics.compute.attach.gpus: .*did you mean gpu",
        ':11: fabrics.compute.leaf.model: no model "QM970"; did you mean QM9700',
        ":12: parts.vendors: .*did you mean NVIDIA",
    ]
    for pattern, line in zip(expected, found.splitlines(), strict=True):
        assert re.search(f"design.yaml{pattern}", line)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no keys"),
        ("a:\n\tb: 1", ":2: not valid YAML.*spaces, not tabs"),
        ("a: {racks: A[01-04]}", ":1: not valid YAML.*quotes"),
        ("a: " + "[" * 40 + "]" * 40, "nests deeper"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(9)), "aliases expanded"),
        ("#" * 2_000_001, "over the limit"),
        (BUDGET.replace("count: 128", "names: 'dgx{01..32}'"), "write a range like"),
        (BUDGET.replace("128}", "128, racks: A*}") + "floor: {rack: {height_u: 42}}", "selects racks of the floor"),
        (BUDGET + "---\nname: again", "second document"),
        (BUDGET.replace("format: 1", "format: 2"), "reads format 1, not 2"),
        (BUDGET.replace("gpu: compute", "gpu: computer"), "no port group.*did you mean compute"),
        (BUDGET.replace("spine: {model: QM9700}", "spine:"), "spine: must hold keys"),
        (BUDGET.replace("128}", "128, omit: gpu-129}"), "omit: no host of this group is called gpu-129"),
        (BUDGET + "floor: {rows: [{racks: 'A[1-30000]', x: 0, y: 0}]}", "over 20,000 racks"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause(text, cause):
    assert re.search(cause, refusal(text))


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(cableplan.InputError, match="cannot be read"):
        cableplan.load_design(tmp_path / "none.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zürich Süd", "Taë Dölö-Duçfävü"])
def test_any_encoding_that_an_editor_saves(name, encoding, tmp_path):
    path = tmp_path / "design.yaml"
    text = (SAMPLES / "starter.yaml").read_text()
    path.write_text(text.replace("name: starter", f"name: {name}"), encoding=encoding, newline="\r\n")
    assert cableplan.load_design(path).name == name


def test_letter_case_and_spelling_of_values_do_not_matter():
    typed = BUDGET.replace("DGX H100", "dgx-h100").replace("infiniband", "InfiniBand").replace("400G", "400 Gb/s")
    assert plan(typed + "parts:\n").links.equals(plan(BUDGET).links)


def test_scalars_stay_what_was_typed():
    text = BUDGET.replace("count: 128", "names: [NO, 010, NA], racks: 007").replace("QM9700}", "QM9700, racks: NO}")
    devices = plan(text.replace("leaf: {", "leaf: {oversubscription: 3:1, ")).devices
    assert devices.device[:3].tolist() == ["NO", "010", "NA"]
    assert set(devices.rack) == {"007", "NO"}


def test_bare_lengths_are_in_the_designs_unit_and_defaults_stay_metric():
    floor = {"rows": [{"racks": "A[1-2]", "x": 10, "y": "600 mm"}]}
    racks = plan(design(1, floor=floor, length_unit="ft")).racks
    assert racks[["x_m", "y_m"]].to_numpy().tolist() == [[3.048, 0.6], [3.648, 0.6]]


def test_a_designs_own_model_replaces_the_catalogs():
    tree = design(1, {"spine": None, "rails": 1}, models={"qm9700": model("switch", 4, OSFP)})
    assert plan(tree).links.z_port[0] == "p1/1"


@pytest.mark.parametrize(
    ("ports", "cause"),
    [
        (OSFP | {"modes": ["1x400G"]}, "runs 50G lanes"),
        (QSFP112 | {"form": "OSFP"}, "need `top"),
        (OSFP | {"name": "eth"}, "several ports are called"),
        (OSFP | {"name": "{cage.real}"}, "cannot fill in"),
        (OSFP | {"rails": [0, 1, 2]}, "one for each port"),
    ],
)
def test_an_inconsistent_model_is_refused(ports, cause):
    assert cause in refusal(design(1, models={"S": model("switch", 4, ports)}))


def test_own_catalog_is_read_beside_the_design(tmp_path):
    save({"vendor": "Acme", "models": {"A1": model("switch", 8, OSFP)}}, tmp_path, "ours.yaml")
    tree = design(1, {"spine": None, "rails": 1}, switch="A1", parts={"catalogs": ["ours.yaml"]})
    bom = cableplan.plan(cableplan.load_design(save(tree, tmp_path))).bom
    assert bom.loc[bom.part == "A1", ["vendor", "evidence"]].to_numpy().tolist() == [["Acme", "user"]]


def test_a_key_one_level_too_high_is_sent_to_its_place():
    assert "uplink_speed: unknown key; it belongs under leaf" in refusal(design(1, {"uplink_speed": "800G"}))
