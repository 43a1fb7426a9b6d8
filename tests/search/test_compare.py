"""`cableplan compare`, and `--set`."""

import json

import openpyxl
import pytest
from support import SAMPLES, run, save
from support.revisions import PARTS, small

from cableplan.design.load import load_variant

END_OF_ROW = SAMPLES / "end-of-row.yaml"


def compared(*arguments):
    result = run("compare", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["designs"]


def test_a_variant_stands_beside_its_design(tmp_path):
    book = tmp_path / "compare.xlsx"
    base, optical = compared(END_OF_ROW, "--set", "parts.media=single-mode", "-o", book)
    # 256 ACCs of two links each become 512 more modules, and every one of the 2,048 draws 17 W.
    assert [base[key] for key in ("switches", "modules", "copper_share", "optics_max_w")] == [48, 1536, 0.25, 26880]
    assert [optical[key] for key in ("modules", "copper_share", "optics_max_w", "cost")] == [2048, 0, 2048 * 17, None]
    rows = {row[0]: row[1:] for row in openpyxl.load_workbook(book)["Comparison"].values}
    assert rows["Figure"] == ("A: end-of-row.yaml", "B: end-of-row.yaml parts.media=single-mode", "B against A")
    assert rows["Modules"] == (1536, 2048, 0.3333)
    assert "Cost" not in rows


def test_a_key_that_is_set_twice_makes_two_variants(tmp_path):
    path = save(small([1, 2]), tmp_path)
    found = compared(
        path, "--set", "fabrics.f.rails=1", "--set", "parts.media=[multimode]", "--set", "parts.media=single-mode"
    )
    assert [list(each["links_by_media"]) for each in found[1:]] == [["multimode"], ["single-mode"]]
    assert [each["switches"] for each in found] == [6, 5, 5]
    assert "(with fabrics.f.rails=3)" in run("compare", path, "--set", "fabrics.f.rails=3").stderr


def test_a_cost_is_given_only_if_every_line_has_a_price(tmp_path):
    path = save(small([1], parts=PARTS[1] | {"prices": "prices.csv"}), tmp_path)
    save("part,price\nH,1000\nS,100\n", tmp_path, "prices.csv")
    (partly,) = compared(path)
    assert (partly["cost"], partly["priced_cost"]) == (None, 1000 + 6 * 100)
    assert "Cost of priced lines only" in run("compare", path).stdout
    run("plan", path, "-o", tmp_path / "out", "--only", "tables")
    parts = [line.split(",")[1] for line in (tmp_path / "out/tables/bom.csv").read_text().splitlines()[1:]]
    save("part,price\n" + "".join(f"{part},2\n" for part in parts), tmp_path, "prices.csv")
    (whole,) = compared(path)
    assert whole["cost"] == 2 * (7 + whole["modules"] + whole["cables"])


def test_settings_reach_lists_dotted_names_and_one_side_of_an_alias(tmp_path):
    text = END_OF_ROW.read_text().replace("  compute:", "  be.1:").replace("leaf: {", "leaf: &same {")
    path = save(text.replace('spine: {model: QM9700, racks: "N02,N04", per_rack: 8}', "spine: *same"), tmp_path)
    changes = ["floor.rows.2.x=12", "Fabrics.be.1.spine.per_rack=4", "lengths=", "hosts.gpu.names=dgx[01-08]"]
    keys = load_variant(path, changes).keys
    assert (keys.floor.rows[1].x, keys.lengths.service_loop.copper, len(keys.hosts["gpu"].names)) == (12, 0, 8)
    assert [tier.per_rack for tier in keys.fabrics["be.1"].tiers.values()] == [16, 4]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("rails", "write KEY=VALUE"),
        ("parts..media=dac", "write KEY=VALUE"),
        ("parts.medium=dac", "--set: parts.medium: unknown key; did you mean media"),
        ("fabrics.compte.rails=1", 'no "compte"; did you mean compute'),
        ("floor.rows.9.x=1", "is a list of 4"),
        ("name.first=x", "is the single value"),
        ("labels=", "no key"),
        ("parts={media: [}", "not valid YAML"),
        ("x." * 5000 + "x=1", "write KEY=VALUE"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    result = run("check", END_OF_ROW, "--set", setting)
    assert result.exit_code == 2 and message in result.stderr
