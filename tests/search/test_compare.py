"""`cableplan compare`."""

import json

import openpyxl
from support import SAMPLES, run, save
from support.revisions import PARTS, small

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
