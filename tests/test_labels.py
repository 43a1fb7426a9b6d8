from contextlib import closing

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from support import FLAT_OSFP, OSFP, apart, design, plan, run, save

from cableplan.catalog.library import shipped_catalog
from cableplan.outputs.label_text import cable_labels

DOTS_PER_M = 300 / 0.0254


def first_page(tree, folder):
    assert run("plan", save(tree, folder), "-o", folder / "out", "--only", "labels").exit_code == 0
    with closing(pypdfium2.PdfDocument(folder / "out" / "labels.pdf")) as pdf:
        image = np.array(pdf[0].render(scale=300 / 72, grayscale=True).to_numpy()).squeeze()
        return image, pdf[0].get_textpage().get_text_bounded(), len(pdf)


@pytest.mark.parametrize("code", ["qr", "datamatrix"])
@pytest.mark.parametrize("name", shipped_catalog().stocks)
def test_each_code_decodes_to_its_cable_and_all_ink_is_inside_its_label(name, code, tmp_path):
    stock = shipped_catalog().stocks[name]
    image, _, pages = first_page(design(2, {"spine": None}, labels={"stock": name, "code": code}), tmp_path)
    assert pages == 2  # 32 ends, at 20 to 30 a sheet
    for index in range(stock.grid[0] * stock.grid[1]):
        corner = np.array(stock.origin) + np.array(divmod(index, stock.grid[0])[::-1]) * stock.pitch
        (left, top), (right, bottom) = (np.array([corner, corner + stock.label]) * DOTS_PER_M).astype(int)
        found = zxingcpp.read_barcodes(image[top:bottom, left:right].copy())
        assert [barcode.text for barcode in found] == [f"C{index // 2 + 1:06}"]
        image[top + 15 : bottom - 15, left + 15 : right - 15] = 255
    assert image[:bottom].min() == 255


def test_a_label_names_its_own_end_first(superpod):
    near, far, *others = cable_labels(superpod)
    assert near.lines[:3] == ("C000001  A", "A01-01:OSFP1P1  dgx001", "to N01-41:1/1  compute-leaf-008")
    assert far.lines[:3] == ("C000001  Z", "N01-41:1/1  compute-leaf-008", "to A01-01:OSFP1P1  dgx001")
    assert len(others) + 2 == 2 * 2040


def test_every_leg_of_a_breakout_has_a_label():
    labels = [label.lines[:3] for label in cable_labels(plan(apart(1, FLAT_OSFP, OSFP, "200G", hosts=3)))]
    assert [lines[0] for lines in labels] == [f"C000001  {end}" for end in ("A1", "A2", "A3", "A4", "Z")]
    assert (labels[3][1], labels[4][2]) == ("spare leg", "to A, 3 legs")


def test_greek_and_cyrillic_print_and_a_draft_says_so(tmp_path):
    _, text, _ = first_page(design(1, {"spine": None}, gpu={"names": "узел-Ωł"}), tmp_path)
    assert "узел-Ωł" in text
    assert "assumed floor" in text


@pytest.mark.parametrize(("name", "cause"), [("x" * 100, "does not fit"), ("机架", 'has no "机"')])
def test_text_is_never_cut_off_or_dropped(name, cause, tmp_path):
    result = run("plan", save(design(1, {"spine": None}, gpu={"names": name}), tmp_path), "-o", tmp_path / "out")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
