"""labels.pdf as a printer and a scanner see it."""

import gc
import shutil
import weakref
from importlib.resources import files

import numpy as np
import pytest
import zxingcpp
from reportlab.pdfbase import pdfmetrics
from support import plan, run
from support.labels import area, page_images, page_texts, planned, printed, two_hosts

from cableplan.catalog.library import shipped_catalog
from cableplan.outputs.labels import write_labels
from cableplan.outputs.labels.codes import light_modules
from cableplan.outputs.pdf.fonts import Typeface

SHEET = {"page": ["210 mm", "148 mm"], "origin": ["12 mm", "12 mm"], "grid": [2, 4], "pitch": ["92 mm", "30 mm"]}
OWN_STOCKS = {
    "flag": SHEET | {"kind": "flag", "label": ["84 mm", "19 mm"], "gap": "12 mm"},
    "stacked flag": SHEET
    | {"kind": "flag", "faces": "stacked", "label": ["84 mm", "26 mm"], "zone": ["42 mm", "26 mm"]},
    "turned wrap": SHEET
    | {"kind": "wrap", "label": ["84 mm", "28 mm"], "zone": ["25 mm", "28 mm"], "zone_origin": ["59 mm", 0]}
    | {"rotation": 90},
    "roll": {"label": ["1 in", "2 in"], "rotation": 270},
}
OVERHANG_M = 0.0004  # the foot of a large A reaches a little past where its line starts
FORMATS = (zxingcpp.BarcodeFormat.QRCode, zxingcpp.BarcodeFormat.DataMatrix)
CORDS = [f"C{number:06}" for number in range(1, 17)]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return planned(two_hosts(), tmp_path_factory.mktemp("labels"))


def scan(image):
    return [barcode.text for barcode in zxingcpp.read_barcodes(image.copy(), FORMATS, try_invert=False)]


@pytest.mark.parametrize("code", ["qr", "datamatrix"])
@pytest.mark.parametrize("name", [*shipped_catalog().stocks, *OWN_STOCKS])
def test_each_code_decodes_to_its_cable_and_all_ink_is_inside_its_label(name, code, tmp_path):
    # Long names with tall and deep letters press against every edge.
    tree = two_hosts({"names": "Åg-jÉ-node-[1-2]"}, labels={"stock": OWN_STOCKS.get(name, name), "code": code})
    result = plan(tree)
    write_labels(result, tmp_path / "labels.pdf")
    stock, found = result.manifest.labels.stock, []
    for image in page_images(tmp_path / "labels.pdf"):
        for position in range(stock.per_page):
            zone = image[area(stock, position, stock.zone_origin, stock.zone)]
            halves = np.array_split(zone, 2, stock.faces == "side-by-side") if stock.kind == "flag" else [zone]
            found += [text for half in halves if half.min() < 255 for text in scan(half)]
            image[area(stock, position, stock.zone_origin, stock.zone, stock.inset - OVERHANG_M)] = 255
        above_footer = area(stock, stock.per_page - 1)[0].stop
        assert image[:above_footer].min() == 255
        assert (image[above_footer:].min(initial=255) < 255) == bool(stock.page)
    assert found == [cable for cable in CORDS for _ in range(2 * len(halves))]


def test_ids_of_every_length_scan_with_the_one_mask():
    for cable in [f"C{number:06}" for number in range(1, 3_000_000, 9973)]:
        picture = np.pad(light_modules(cable, "qr"), 4, constant_values=True).repeat(3, 0).repeat(3, 1)
        assert scan(picture.astype(np.uint8) * 255) == [cable]


def test_text_repeats_around_a_wrap_label(stored, tmp_path):
    (page,) = page_texts(printed(stored, tmp_path / "a.pdf", "--stock", "S100X225YAJ", "--cable", "C000001"))
    assert page.count("C000001 A") == page.count("to N1-48:1/1") == 2


def test_a_used_sheet_starts_at_its_first_free_label(stored, tmp_path):
    stock = shipped_catalog().stocks["Avery 5160"]
    first, second = page_images(printed(stored, tmp_path / "a.pdf", "--cable", "C000002", "--start", 30))
    assert [position for position in range(30) if first[area(stock, position)].min() < 255] == [29]
    assert scan(first[area(stock, 29)]) == scan(second[area(stock, 0)]) == ["C000002"]
    assert "page 2 of 2" in page_texts(tmp_path / "a.pdf")[1]


def test_a_nudge_moves_the_print(stored, tmp_path):
    corners = []
    for nudge in ("0,0", "2.54,-0.05in"):
        (image,) = page_images(printed(stored, tmp_path / "a.pdf", "--cable", "C000001", "--nudge", nudge))
        corners.append(np.argwhere(image[:1000] < 128).min(axis=0))
    assert (corners[1] - corners[0]).tolist() == [-15, 30]


@pytest.mark.parametrize(
    ("keys", "color"),
    [
        ({}, (0, 0x72, 0xB2)),
        ({"band": "medium"}, (0x14, 0xB8, 0xC4)),
        ({"colors": {"F": "Dark Orange"}}, (0xFF, 0x8C, 0)),
        ({"band": "medium", "colors": {"multimode": "#123456"}}, (0x12, 0x34, 0x56)),
        ({"band": "none"}, None),
    ],
)
def test_the_band_has_the_color_of_the_fabric_or_medium(keys, color, tmp_path):
    write_labels(plan(two_hosts(labels=keys)), tmp_path / "a.pdf")
    image = next(page_images(tmp_path / "a.pdf", grayscale=False))[area(shipped_catalog().stocks["Avery 5160"], 2)]
    colored = image[np.ptp(image[..., :3], axis=2) > 50][:, :3]
    assert (tuple(np.median(colored, axis=0)) if len(colored) else None) == color


def test_the_alignment_page_outlines_and_numbers_every_label(stored, tmp_path):
    stock, file = shipped_catalog().stocks["Avery L7160"], tmp_path / "a.pdf"
    (image,) = page_images(printed(stored, file, "--alignment", "--stock", "avery l7160"))
    for position in range(21):
        rows, columns = area(stock, position)
        assert image[rows, columns.start].max() < 128
        assert image[rows.stop - 1, columns].max() < 128
    assert " ".join(map(str, range(1, 22))) in page_texts(file)[0]


def test_the_users_font_comes_before_the_shipped_one(tmp_path):
    shutil.copy(files("reportlab") / "fonts" / "Vera.ttf", tmp_path / "own.ttf")
    name = "node-" + "узел"  # this font has no Cyrillic, which then comes from the shipped one
    folder = planned(two_hosts({"names": name + "[1-2]"}, labels={"font": "own.ttf"}), tmp_path, "labels")
    assert name in page_texts(folder / "labels.pdf")[0]
    assert b"BitstreamVeraSans" in (folder / "labels.pdf").read_bytes()
    (tmp_path / "own.ttf").rename(tmp_path / "moved.ttf")
    (tmp_path / "notes.ttf").write_text("not a font")
    result = run("labels", folder, "-o", tmp_path / "a.pdf", "--font", tmp_path / "notes.ttf")
    assert (result.exit_code, "cannot be used as a font" in result.stderr) == (2, True)
    printed(folder, tmp_path / "a.pdf", "--font", tmp_path / "moved.ttf")


def test_fonts_that_are_no_longer_used_are_freed(tmp_path):
    fonts = weakref.WeakSet()
    for number in range(12):
        file = shutil.copy(files("reportlab") / "fonts" / "Vera.ttf", tmp_path / f"{number}.ttf")
        fonts.add(Typeface(str(file)).stretches("a", "Regular")[0][0])
    gc.collect()
    assert 0 < len(fonts) <= 8
    assert not [name for name in pdfmetrics.getRegisteredFontNames() if name.startswith(str(tmp_path))]
