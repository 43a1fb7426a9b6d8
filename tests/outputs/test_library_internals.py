"""What the fast writers assume about the insides of XlsxWriter and ReportLab.

A failure here after an upgrade means that the library has changed. The message names the module to adapt.
"""

import re
import shutil
from contextlib import closing, contextmanager
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pypdfium2
import pytest
import reportlab
import xlsxwriter
from lxml import etree
from reportlab.lib.rl_accel import escapePDF
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from support.labels import page_images, page_texts

from cableplan.core.errors import InputError
from cableplan.outputs.pdf.canvas import end_page
from cableplan.outputs.pdf.fonts import Typeface
from cableplan.outputs.pdf.pen import Pen
from cableplan.outputs.workbook import Chart, Field, Page, Sheet, write_plain_workbook
from cableplan.outputs.workbook.book import _header
from cableplan.outputs.workbook.rows import _COLUMNS, ROW, Body, Cells, fill_in

FIRA = str(files("fontpkg_fira_sans_condensed") / "files" / "FiraSansCondensed-Regular.ttf")
VERA = str(files("reportlab") / "fonts" / "Vera.ttf")
SIZE = (500, 200)
ASCII = "".join(map(chr, range(32, 127)))
MANY_LETTERS = "".join(map(chr, [*range(0x100, 0x17F), *range(0x400, 0x460)]))  # more than one subset holds


@contextmanager
def relied_on(library, module, assumption):
    """Decorates a test, so that any way of failing names the assumption."""
    try:
        yield
    except (Exception, pytest.fail.Exception) as error:
        version = f"{library.__name__} {library.__version__}"
        raise AssertionError(f"cableplan/outputs/{module} assumes that {assumption}. Not so in {version}.") from error


# XlsxWriter

TEXTS = ["plain", " a & <b> ", "=1+1", "010", "_x0041_", "Зал Δ", "two\nlines", "Name", "", "plain"]
NUMBERS = [1, 2.5, -3, 0, 1e-7, 123456789012, 7, 7, 8, 9]


def workbook(with_rows):
    """A cover and two tables, written in XlsxWriter's public way. Also gives the tables' indexes."""
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.add_worksheet("Cover").write_column(0, 0, ["first", " padded ", "first"])
        book.add_worksheet("Hidden").hide()
        text, number = book.add_format({"num_format": "@", "bold": True}), book.add_format({"num_format": "0.00"})
        pages = [book.add_worksheet(name) for name in ("Z table", "A table")]
        for page in pages:
            for column, look in enumerate((text, text, number, number)):  # neighbors that are alike share a <col>
                page.set_column(column, column, 12, look)
            page.write_row(0, 0, ["Name", "Again", "Number", "Twice"])
            page.autofilter(0, 0, len(TEXTS), 3)
            for row, (word, value) in enumerate(zip(TEXTS, NUMBERS, strict=True) if with_rows else (), 1):
                for column in (0, 1) if word else ():
                    page.write_string(row, column, word, text)
                page.write_number(row, 2, value, number)
                page.write_formula(row, 3, f"=C{row + 1}*2", number, value * 2)
            if with_rows:
                page.set_row(7, 30)
    return file, [page.index for page in pages]


def member(file, name):
    with ZipFile(file) as archive:
        return archive.read(name).decode()


def table_xml():
    return member(workbook(with_rows=False)[0], "xl/worksheets/sheet3.xml")


def read_back(file, data_only):
    return {
        sheet.title: (
            [[(c.value, c.data_type, c.number_format, c.font.b) for c in row] for row in sheet.iter_rows()],
            {number: row.height for number, row in sheet.row_dimensions.items() if row.height},
            sheet.auto_filter.ref,
        )
        for sheet in openpyxl.load_workbook(file, data_only=data_only)
    }


@pytest.mark.parametrize("data_only", [False, True])
@relied_on(xlsxwriter, "workbook/rows.py", "rows added to XlsxWriter's XML read back like those that it writes itself")
def test_our_rows_equal_those_of_xlsxwriter(tmp_path, data_only):
    rows = np.arange(len(TEXTS))
    twice = Cells(rows, [value * 2 for value in NUMBERS], f"C{ROW}*2")
    body = Body([Cells(rows, TEXTS, ""), Cells(rows, TEXTS, ""), Cells(rows, NUMBERS, ""), twice], 30 * (rows == 6))
    frame, indexes = workbook(with_rows=False)
    fill_in(frame, dict.fromkeys(indexes, body), tmp_path / "ours.xlsx")
    assert read_back(tmp_path / "ours.xlsx", data_only) == read_back(workbook(with_rows=True)[0], data_only)


@relied_on(xlsxwriter, "workbook/rows.py", "the worksheet whose `index` is n is xl/worksheets/sheet<n+1>.xml")
def test_a_worksheets_index_names_its_file():
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        pages = {number: book.add_worksheet(f"Sheet {number}") for number in range(999, 987, -1)}
        for number, page in pages.items():
            page.write_number(0, 0, number)
    for number, page in pages.items():
        assert f"<v>{number}</v>" in member(file, f"xl/worksheets/sheet{page.index + 1}.xml")


@relied_on(xlsxwriter, "workbook/rows.py", "a worksheet has one <dimension/>, then its header row, then </sheetData>")
def test_rows_can_follow_the_header():
    head, _ = table_xml().split("</sheetData>")
    assert len(re.findall("<dimension [^>]*/>", head)) == 1
    assert re.findall(r'<row r="(\d+)"', head) == ["1"]


@relied_on(xlsxwriter, "workbook/rows.py", "<col> elements cover the columns in order, with min, max and then style")
def test_columns_give_their_styles():
    found = _COLUMNS.findall(table_xml().partition("</sheetData>")[0])
    columns = [(n, style) for first, last, style in found for n in range(int(first), int(last) + 1)]
    assert [n for n, _ in columns] == [1, 2, 3, 4]
    assert columns[0][1] == columns[1][1] != columns[2][1] == columns[3][1]


@relied_on(xlsxwriter, "workbook/rows.py", "sharedStrings.xml has its two counts, a bare <si> a text, and </sst> last")
def test_shared_strings_can_be_continued():
    xml = member(workbook(with_rows=False)[0], "xl/sharedStrings.xml")
    assert xml.endswith("</sst>")
    assert re.search(r'<sst [^>]* count="\d+" uniqueCount="\d+"', xml)
    assert xml.count("<si>") == len(etree.fromstring(xml.encode())) == 6


@relied_on(xlsxwriter, "workbook/pages.py", "`categories_data` and `values_data` fill a chart's copy of its cells")
def test_a_chart_holds_the_rows_that_xlsxwriter_never_saw(tmp_path):
    sheet = Sheet("Data", [Field("Name", ["one", "two"]), Field("Watts", [15, 27])])
    write_plain_workbook(tmp_path / "a.xlsx", [sheet, Page("Charts", [Chart("Power", sheet, "Name", ["Watts"], 2)])])
    chart = etree.fromstring(member(tmp_path / "a.xlsx", "xl/charts/chart1.xml").encode())
    held = [[value.text for value in chart.iterfind(f".//{{*}}{part}//{{*}}v")] for part in ("cat", "val")]
    assert held == [["one", "two"], ["15", "27"]]


@pytest.mark.parametrize("name", ["R&G &[Picture] &[Page]", "long " * 80])
@relied_on(xlsxwriter, "workbook/book.py", "a page header of up to 255 characters, with no &G or &[, is kept as it is")
def test_our_page_headers_are_accepted(name):
    file, header = BytesIO(), _header(name, "DRAFT")
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.add_worksheet().set_header(header)
    assert etree.fromstring(member(file, "xl/worksheets/sheet1.xml").encode()).findtext(".//{*}oddHeader") == header


# ReportLab


def new_canvas(path):
    return Canvas(str(path), SIZE, pageCompression=1, invariant=True)


def drawn_by_us(path, pages, font="", in_form=False):
    pen = Pen(new_canvas(path), Typeface(font), SIZE[1])
    for number, lines in enumerate(pages):

        def draw(lines=lines):
            pen.box(10, 150, 100, 20, "#000000")
            for row, line in enumerate(lines, 1):
                pen.text(10, 14 * row, line, 8)

        if in_form:
            pen.shared(number, draw)
        else:
            draw()
        pen.flush()
        end_page(pen.canvas)
    pen.canvas.save()
    return path


def drawn_by_reportlab(path, pages, font):
    pdfmetrics.registerFont(TTFont(Path(font).stem, font))
    canvas = new_canvas(path)
    for lines in pages:
        canvas.rect(10, SIZE[1] - 170, 100, 20, stroke=0, fill=1)
        canvas.setFont(Path(font).stem, 8)
        for row, line in enumerate(lines, 1):
            canvas.drawString(10, SIZE[1] - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return path


@pytest.mark.parametrize("in_form", [False, True])
@pytest.mark.parametrize("font", ["", VERA], ids=["shipped", "own"])
@relied_on(reportlab, "pdf/canvas.py", "text that it spells for pdf/pen.py reads and looks like that of drawString")
def test_our_pages_equal_those_of_reportlab(tmp_path, font, in_form):
    beyond_ascii = ["café (ü) \\"] if font else [MANY_LETTERS[n : n + 75] for n in (0, 75, 150)]
    pages = [[ASCII.strip(), "a) (b \\"], [*beyond_ascii, "ASCII again"]]
    ours = drawn_by_us(tmp_path / "ours.pdf", pages, font, in_form)
    theirs = drawn_by_reportlab(tmp_path / "theirs.pdf", pages, font or FIRA)
    assert page_texts(ours) == page_texts(theirs) == [" ".join(lines) for lines in pages]
    for our_page, their_page in zip(page_images(ours), page_images(theirs), strict=True):
        assert np.array_equal(our_page, their_page)


@relied_on(reportlab, "pdf/canvas.py", "after showPage, Canvas._doc.Pages[-1].stream is that page's operators as text")
def test_a_finished_page_holds_its_operators(tmp_path):
    canvas = new_canvas(tmp_path / "a.pdf")
    for operators in ("1 2 3 4 re f", "5 6 7 8 re f"):
        canvas.addLiteral(operators)
        canvas.showPage()
        assert f"\n{operators}\n" in canvas._doc.Pages[-1].stream


@relied_on(reportlab, "pdf/canvas.py", "a page's Contents replaces its stream, and is not compressed a second time")
def test_a_page_can_be_compressed_early(tmp_path):
    canvas = new_canvas(tmp_path / "a.pdf")
    canvas.drawString(10, 10, "compressed once")
    end_page(canvas)
    canvas.save()
    assert page_texts(tmp_path / "a.pdf") == ["compressed once"]
    assert b"compressed once" not in (tmp_path / "a.pdf").read_bytes()


@relied_on(reportlab, "pdf/canvas.py", "splitString gives (subset, bytes), with ASCII under its own codes in subset 0")
def test_ascii_keeps_its_codes(tmp_path):
    font, file = TTFont("unregistered", FIRA, asciiReadable=True), new_canvas(tmp_path / "a.pdf")._doc
    assert {subset for subset, _ in font.splitString(MANY_LETTERS, file)} == {0, 1}
    assert font.splitString(ASCII, file) == [(0, ASCII.encode())]


@relied_on(reportlab, "pdf/canvas.py", "getSubsetInternalName gives a /name, and embeds all ASCII of that font")
def test_naming_a_subset_embeds_an_unregistered_font(tmp_path):
    font, canvas = TTFont("unregistered", FIRA, asciiReadable=True), new_canvas(tmp_path / "a.pdf")
    font.splitString("a", canvas._doc)
    canvas.addLiteral(f"BT {font.getSubsetInternalName(0, canvas._doc)} 9 Tf 9 9 Td (never split) Tj ET")
    canvas.save()
    with closing(pypdfium2.PdfDocument(tmp_path / "a.pdf")) as pdf:
        (text,) = pdf[0].get_objects()
        left, _, right, _ = text.get_bounds()
    assert right - left == pytest.approx(font.stringWidth("never split", 9), abs=1.5)
    assert b"/FontFile2" in (tmp_path / "a.pdf").read_bytes()


@relied_on(reportlab, "pdf/canvas.py", "escapePDF turns text or bytes into the ASCII inside a PDF string")
def test_strings_are_escaped():
    assert escapePDF("a(b)\\") == r"a\(b\)\\"
    assert escapePDF(b"\x01\r(\xff") == r"\001\015\(\377"


@relied_on(reportlab, "pdf/fonts.py", "face.charWidths holds thousandths of an em by code point")
def test_our_widths_equal_those_of_reportlab():
    for text in (ASCII, MANY_LETTERS):
        assert Typeface().width(text, size=9) == pytest.approx(TTFont("unregistered", FIRA).stringWidth(text, 9))
    assert 0.3 < Typeface().width("0") < 0.7


@relied_on(reportlab, "pdf/fonts.py", "face.charToGlyph has a glyph for just the code points that a font can print")
def test_a_font_tells_what_it_lacks():
    assert Typeface().missing("aЖ机") == "机"
    assert [(font.fontName, text) for font, text in Typeface(VERA).stretches("aЖ", "Regular")] == [
        (VERA, "a"),
        (FIRA, "Ж"),
    ]


@relied_on(reportlab, "pdf/fonts.py", "face.name is the same for two files of one face, and differs between faces")
def test_a_copy_of_a_shipped_font_is_embedded_once(tmp_path):
    copy = str(shutil.copy(FIRA, tmp_path / "copy.ttf"))
    # Neither has this letter, so it is asked of the shipped font of each weight.
    regular, bold = (Typeface(copy).stretches("机", weight)[0][0] for weight in ("Regular", "Bold"))
    assert (regular.fontName, Path(bold.fontName).stem) == (copy, "FiraSansCondensed-Bold")


@pytest.mark.parametrize("length", [0, 3, 12, 200, 5000])
@relied_on(reportlab, "pdf/fonts.py", "a damaged font raises TTFError, OSError, struct.error, KeyError or IndexError")
def test_a_damaged_font_is_refused(tmp_path, length):
    (tmp_path / "cut.ttf").write_bytes(Path(VERA).read_bytes()[:length])
    with pytest.raises(InputError, match="cannot be used as a font"):
        Typeface(str(tmp_path / "cut.ttf"))
