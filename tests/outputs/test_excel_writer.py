import openpyxl
import pytest
from support.deliverables import cells

from cableplan.outputs.workbook import Field, Sheet, content, write_plain_workbook

AWKWARD = ["=1+1<script>", "#N/A", "010", "1/1", " a & b ", "_x0041_", "^XA~JA", "Зал Δ", "{x}", "<r>x</r>"]


def written(folder, *sheets):
    write_plain_workbook(folder / "book.xlsx", sheets)
    return folder / "book.xlsx"


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    numbers = [1, 2.5, None, float("nan"), 1e-7, 123456789012, -3, 0, float("inf"), "none"]
    path = written(tmp_path, Sheet("One", [Field("Name", AWKWARD), Field("Number", numbers)]))
    header, *rows = cells(path)["One"]
    assert header == ["Name", "Number"]
    assert [row[0] for row in rows] == AWKWARD
    assert [row[1] for row in rows] == [1, 2.5, "", "", 1e-7, 123456789012, -3, 0, "", "none"]
    sheet = openpyxl.load_workbook(path)["One"]
    assert {(cell.data_type, cell.number_format) for cell in sheet["A"][1:]} == {("s", "@")}
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.dimensions) == ("A2", "A1:B11", "A1:B11")


def test_control_characters_become_spaces(tmp_path):
    path = written(tmp_path, Sheet("One", [Field("Name", ["a\0b\x1bc\uffff"])]))
    assert openpyxl.load_workbook(path)["One"]["A2"].value == "a b c "


def test_a_long_drop_down_list_covers_the_empty_rows(tmp_path):
    models = [f"Model, number {n}" for n in range(500)]
    book = openpyxl.load_workbook(written(tmp_path, Sheet("One", [Field("Model", [], choices=models)])))
    (rule,) = book["One"].data_validations.dataValidation
    assert (str(rule.sqref), rule.formula1) == ("A2:A1048576", "Lists!$A$1:$A$500")
    assert [cell.value for cell in book["Lists"]["A"]] == models
    assert book["Lists"].sheet_state == "hidden"


def test_a_formula_names_its_own_row_and_carries_its_result(tmp_path):
    fields = [Field("Count", [2, 3]), Field("Twice", [4, 6], formula="{Count}*2")]
    path = written(tmp_path, Sheet("One", fields))
    assert openpyxl.load_workbook(path)["One"]["B3"].value == "=A3*2"
    assert openpyxl.load_workbook(path, data_only=True)["One"]["B3"].value == 6


@pytest.mark.parametrize(("count", "sizes"), [(0, {"One": 0}), (4, {"One": 4}), (5, {"One 1": 4, "One 2": 1})])
def test_rows_past_the_limit_go_on_further_sheets(tmp_path, monkeypatch, count, sizes):
    monkeypatch.setattr(content, "MAX_ROWS", 4)
    book = openpyxl.load_workbook(written(tmp_path, Sheet("One", [Field("Number", list(range(count)))])))
    assert {sheet.title: sheet.max_row - 1 for sheet in book} == sizes
    assert [cell.value for sheet in book for cell in sheet["A"][1:]] == list(range(count))
