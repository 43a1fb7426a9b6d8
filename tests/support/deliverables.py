"""Writing the workbooks and cut sheets of a design, and reading them back."""

import shutil
import subprocess
import warnings

import openpyxl
import pypdfium2
import pytest
from python_calamine import CalamineWorkbook

import cableplan
from support import QSFP112, design, model, run, save

BOOKS = ("cut-sheets.xlsx", "handoff.xlsx", "procurement.xlsx")
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


class Written:
    def __init__(self, tree, folder, only="cut-sheets,handoff,procurement", phase=None):
        self.folder = folder / "out"
        result = run(
            "plan", save(tree, folder), "-o", self.folder, "--only", only, *(["--phase", phase] if phase else [])
        )
        assert result.exit_code in (0, 1), result.output
        self.plan = cableplan.load_plan(self.folder)

    def rows(self, book, sheet):
        return rows(self.folder / f"{book}.xlsx", sheet)

    def summary(self, book, sheet="Summary"):
        return figures(self.folder / f"{book}.xlsx", sheet)

    def open(self, name):
        """With its formulas, which lose their stored results if it is saved."""
        with warnings.catch_warnings(action="ignore"):  # of the data bars, which openpyxl drops
            return openpyxl.load_workbook(self.folder / name)

    def pdf(self, name="cut-sheets.pdf"):
        return pypdfium2.PdfDocument(self.folder / name)

    def pages(self):
        return [" ".join(page.get_textpage().get_text_range().split()) for page in self.pdf()]


def cells(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def rows(path, sheet):
    header, *body = CalamineWorkbook.from_path(path).get_sheet_by_name(sheet, load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in body]


def figures(path, sheet="Summary"):
    """The first value under each label."""
    return {label.strip(): value for label, value in reversed(cells(path)[sheet])}


def picked(row, *headers):
    return tuple(row[header] for header in headers)


def fill_in(sheet, header, values):
    column = [cell.value for cell in sheet[1]].index(header) + 1
    for row, value in enumerate(values, 2):
        sheet.cell(row, column, value)


def recalculated(books, folder):
    """The path of each openpyxl workbook, by name, once LibreOffice has calculated it."""
    for name, book in books.items():
        book.save(folder / name)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "calculated", *books]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return {name: folder / "calculated" / name for name in books}


def two_hosts(**top):
    """16 cords from two DGX H100 in rack A to eight leaves in rack N."""
    floor = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": 3, "y": 0}]}
    keys = {"floor": floor, "gpu": {"racks": "A"}, "parts": {"media": ["multimode"]}} | top
    return design(2, {"leaf": {"racks": "N"}, "spine": None}, **keys)


def split_three_ways(**top):
    """Three 200G hosts on one twin-port module: two splitters, of which one has a spare leg."""
    host = model("server", 1, QSFP112)
    floor = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": 9, "y": 0}]}
    fabric = {"protocol": "ethernet", "speed": "200G", "rails": 1, "leaf": {"racks": "N"}, "spine": None}
    keys = {"floor": floor, "gpu": {"racks": "A"}, "models": {"H": host}, "parts": {"media": ["multimode"]}} | top
    return design(3, fabric, host="H", switch="SN5600", **keys)


def through_panels(tree=None):
    """The hosts in one room and the switches in another, with panels and trunks between them."""
    tree = tree or two_hosts()
    for row, room in zip(tree["floor"]["rows"], ("west", "east"), strict=True):
        row["room"] = room
    tree["floor"]["trays"] = [{"name": "duct", "path": [[0, 0.6], [9, 0.6]]}]
    return tree | {"parts": tree["parts"] | {"structured": {"between": "rooms"}}}
