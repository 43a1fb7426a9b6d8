"""`cableplan labels`: reprints, ZPL and the flat sheet."""

import json
import re

import pytest
from support import FLAT_OSFP, OSFP, apart, csv_rows, run, save
from support.deliverables import cells
from support.labels import page_texts, planned, printed, two_hosts

from cableplan.catalog.library import shipped_catalog

ROLL = "stocks:\n  Our roll: {label: [2 in, 1 in]}\n"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """With its design and catalog gone."""
    folder = tmp_path_factory.mktemp("labels")
    save(ROLL, folder, "ours.yaml")
    tree = two_hosts({"names": "a^XZ~JA_[1-2]"}, name="=1+1<script>^XZ", parts={"catalogs": ["ours.yaml"]})
    planned(tree, folder)
    for file in folder.glob("*.yaml"):
        file.unlink()
    return folder / "out"


def cables(rows):
    return [int(row["cable"][1:]) for row in rows if row["kind"] == "cable"]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ([], range(1, 17)),
        (["--rack", "a2"], range(9, 17)),
        (["--rack", "N*"], range(1, 17)),
        (["--cable", "c000005", "--cable", "C00000[2-3]"], [2, 3, 5]),
        (["--rack", "A2", "--cable", "C000001"], [1, *range(9, 17)]),
    ],
)
def test_a_reprint_has_both_ends_of_the_chosen_cables_in_pull_order(options, numbers, stored, tmp_path):
    rows = csv_rows(printed(stored, tmp_path / "a.csv", *options))
    assert cables(rows) == [number for number in numbers for _ in "AZ"]
    assert len(rows) == 2 * len(numbers)


def test_a_racks_pdf_has_its_tags_and_its_rack_and_device_labels(stored, tmp_path):
    result = run("labels", stored, "-o", tmp_path / "a.pdf", "--rack", "A2", "--json")
    summary = {
        "file": str(tmp_path / "a.pdf"),
        "stock": "Avery 5160",
        "labels": 16 + 2 + 4,
        "sheets": 2,
        "draft": False,
    }
    assert json.loads(result.stdout) == summary
    cords, rack = page_texts(tmp_path / "a.pdf")
    assert ("A2 to N1" in cords, "A1" in cords, "a^XZ~JA_2" in rack, "=1+1<script>" in rack) == (
        True,
        False,
        True,
        True,
    )


def test_the_workbook_holds_the_same_text_as_the_csv(stored, tmp_path):
    options = ["--kind", "cables,Rack", "--kind", "device"]
    rows = csv_rows(printed(stored, tmp_path / "a.csv", *options))
    [(header, *body)] = cells(printed(stored, tmp_path / "a.XLSX", *options)).values()
    assert [dict(zip(header, row, strict=True)) for row in body] == rows
    assert (len(rows), rows[0]["u"], rows[0]["far_port"]) == (32 + 6 + 6, "01", "1/1")


def test_a_line_that_excel_would_run_is_kept_out_of_a_csv(tmp_path):
    folder = planned(two_hosts(labels={"lines": ["={cable}"]}), tmp_path)
    assert "write an .xlsx" in run("labels", folder, "-o", tmp_path / "a.csv").stderr
    [sheet] = cells(printed(folder, tmp_path / "a.xlsx")).values()
    assert sheet[1][0] == "=C000001"


@pytest.mark.parametrize(("dpi", "width", "length"), [(203, 406, 203), (300, 600, 300)])
def test_zpl_keeps_names_as_text_and_fields_on_the_label(dpi, width, length, stored, tmp_path):
    zpl = printed(stored, tmp_path / "a.zpl", "--stock", "our roll", "--dpi", dpi, "--kind", "cable,device").read_text()
    labels = zpl.split("^XZ\n")[:-1]
    assert len(labels) == zpl.count("^XA") == zpl.count("^XZ") == 32 + 6
    assert "~" not in zpl
    assert all(label.startswith(f"^XA^CI28^PW{width}^LL{length}") for label in labels)
    assert re.findall(r"\^BQN,2,\d\^FDQA,(\w+)\^FS", zpl) == [f"C{n:06}" for n in range(1, 17) for _ in "AZ"]
    fields = re.findall(r"\^FT(\d+),(\d+)\^A0N,(\d+),(\d+)\^FH\^FD([^^]*)\^FS", zpl)
    assert len(fields) == zpl.count("^FT")
    texts = [re.sub("_(..)", lambda code: chr(int(code[1], 16)), field[-1]) for field in fields]
    assert {"a^XZ~JA_1", "A1-01:OSFP1P1", "to N1-48:1/1"} <= set(texts)
    for (x, baseline, height, em, _), text in zip(fields, texts, strict=True):
        assert 10 <= int(height) <= int(baseline) < length
        assert int(x) + 0.45 * int(em) * len(text) < width


@pytest.mark.parametrize("dpi", [203, 300])
@pytest.mark.parametrize("stock", shipped_catalog().stocks)
def test_every_stock_takes_a_code_that_a_zebra_can_print(stock, dpi, stored, tmp_path):
    options = ["--stock", stock, "--dpi", dpi, "--cable", "C000001"]
    module = int(re.search(r"\^BQN,2,(\d+)", printed(stored, tmp_path / "a.zpl", *options).read_text())[1])
    assert module / dpi * 25.4 >= 0.2
    assert "^BXN" in printed(stored, tmp_path / "a.zpl", *options, "--code", "Data Matrix").read_text()


def test_zpl_turns_the_upper_face_of_a_flag(tmp_path):
    flag = {"kind": "flag", "faces": "stacked", "label": ["2 in", "1.2 in"]}
    folder = planned(two_hosts(labels={"stock": flag, "code": "datamatrix"}), tmp_path)
    label = printed(folder, tmp_path / "a.zpl", "--cable", "C000001", "--dpi", 300).read_text().split("^XZ")[0]
    (x1, y1, turn1), (x2, y2, turn2) = re.findall(r"\^FT(\d+),(\d+)\^A0(.)[\d,]+\^FH\^FDC000001", label)
    assert (int(x1) + int(x2), int(y1) + int(y2), turn1, turn2) == (600, 360, "I", "N")
    assert label.count("^BXN") == 2
    # 1.6 mm is 19 dots.
    assert "^FO19,19^GB562,142,2^FS" in printed(folder, tmp_path / "b.zpl", "--alignment", "--dpi", 300).read_text()


def test_a_catalog_adds_stock_that_the_plan_never_saw(stored, tmp_path):
    catalog = save(ROLL.replace("Our", "New"), tmp_path, "new.yaml")
    file = printed(stored, tmp_path / "a.pdf", "--catalog", catalog, "--stock", "New roll", "--cable", "C000001")
    assert len(page_texts(file)) == 2


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("a.docx", [], "ends in .pdf or .zpl or .csv or .xlsx"),
        ("a.csv", ["--alignment"], "ends in .pdf or .zpl"),
        ("a.pdf", ["--rack", "B7"], "--rack: no rack is called B7"),
        ("a.pdf", ["--cable", "C00001"], "--cable: no cable is called C00001; did you mean"),
        ("a.pdf", ["--kind", "racs"], "did you mean rack"),
        ("a.pdf", ["--stock", "Avry 5167"], "did you mean Avery 5167"),
        ("a.pdf", ["--start", 31], "has labels 1 to 30"),
        ("a.pdf", ["--start", 0], "has labels 1 to 30"),
        ("a.zpl", ["--start", 2], "only to a .pdf on sheets"),
        ("a.pdf", ["--nudge", "0,5,1"], "write right and down"),
        ("a.pdf", ["--nudge", "-7,0"], "6.4 mm is the most"),
        ("a.zpl", ["--nudge", "0,2"], "1.6 mm is the most"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(file, options, message, stored, tmp_path):
    result = run("labels", stored, "-o", tmp_path / file, *options)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output
    assert not list(tmp_path.iterdir())


def test_the_plans_own_files_are_never_replaced(stored):
    before = (stored / "tables" / "cables.csv").read_bytes()
    result = run("labels", stored, "-o", stored / "tables" / "cables.csv")
    assert (result.exit_code, (stored / "tables" / "cables.csv").read_bytes()) == (2, before)


def test_a_plan_with_errors_prints_as_a_draft_and_exits_with_1(tmp_path):
    tree = apart(5000, FLAT_OSFP, OSFP, media=["dac"])
    run("plan", save(tree, tmp_path), "-o", tmp_path / "out", "--only", "tables")
    result = run("labels", tmp_path / "out", "-o", tmp_path / "a.zpl", "--kind", "rack")
    assert (result.exit_code, "DRAFT: the plan has 1 error" in result.stdout) == (1, True)
    assert (tmp_path / "a.zpl").read_text().count("^FDDRAFT^FS") == 4


def test_somebody_elses_file_is_replaced_only_by_force(stored, tmp_path):
    mine = save("mine", tmp_path, "mine.xlsx")
    result = run("labels", stored, "-o", mine)
    assert (result.exit_code, "--force" in result.stderr, mine.read_text()) == (2, True, "mine")
    assert printed(stored, mine, "--force").read_bytes().startswith(b"PK")
    printed(stored, mine, "--cable", "C000001")  # now it is the command's own
