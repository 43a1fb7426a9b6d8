"""Putting a workbook together.

It relies on XlsxWriter's `Worksheet.index`, and on which page headers XlsxWriter refuses.
tests/outputs/test_library_internals.py checks both.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from cableplan.core.memory import return_free_memory
from cableplan.outputs.workbook.content import Cover, Page, Sheet
from cableplan.outputs.workbook.pages import add_page
from cableplan.outputs.workbook.rows import Body, fill_in, printable
from cableplan.outputs.workbook.tables import Lists, add_table
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, identity, short_name

_PAPER_CODES = {"letter": 1, "a4": 9}
_PAGE_NUMBER = "&Rpage &P of &N"
_LONGEST_HEADER = 255


def write_plain_workbook(path: Path, sheets: Sequence[Sheet | Page]) -> None:
    """A workbook of just these sheets, which belongs to no plan."""
    with _workbook(path) as book:
        book.add_all(sheets)
        for page in book.excel.worksheets():
            page.set_footer(f"&L&A{_PAGE_NUMBER}")


def write_workbook(
    plan: Plan, path: Path, title: str, cover: Cover, sheets: Iterable[Sheet | Page], notes: Cover = ()
) -> None:
    """A workbook with the plan's stamp on every printed page. Its first sheet has the cover, contents and notes.

    A sheet takes far less memory once it is added, so large ones are best made one at a time, by a generator.
    """
    name, notice = printable(short_name(plan)), draft_notice(plan)
    with _workbook(path) as book:
        created = datetime.fromisoformat(plan.manifest.date)
        book.excel.set_properties({"title": f"{name}: {title}", "created": created})
        summary = book.worksheet("Summary")
        contents = book.add_all(sheets, notice)
        rows = [("Project", plan.name), ("Revision", identity(plan)), *cover]
        rows += [("Sheets", ""), *contents.items()] if contents else []
        add_page(book.excel, summary, title, notice, [*rows, *notes], contents)
        for page in book.excel.worksheets():
            page.set_paper(_PAPER_CODES[plan.manifest.paper])
            page.set_header(_header(name, notice), {"scale_with_doc": False})
            page.set_footer(f"&L{identity(plan)}{_PAGE_NUMBER}", {"scale_with_doc": False})


def _header(name: str, notice: str) -> str:
    """& starts a code. XlsxWriter takes &G and &[ for codes even when the & is doubled."""
    escaped = re.sub(r"&(?=[G\[])", "&\N{ZERO WIDTH SPACE}", name.replace("&", "&&"))
    header = f"&L{escaped}: &A&R&B&KC00000\n{notice}"
    return header if len(header) <= _LONGEST_HEADER else _header(name[:-1], notice)


class _Book:
    def __init__(self, excel: Any) -> None:
        self.excel = excel
        self.lists = Lists()
        self.bodies: dict[int, Body] = {}

    def worksheet(self, name: str) -> Any:
        page = self.excel.add_worksheet(name)
        page.fit_to_pages(1, 0)
        page.set_margins(left=0.4, right=0.4, top=0.8, bottom=0.7)
        return page

    def add_all(self, sheets: Iterable[Sheet | Page], notice: str = "") -> dict[str, str]:
        """Gives the contents: what each worksheet is about, by its name."""
        contents = {}
        for sheet in sheets:
            if isinstance(sheet, Page):
                add_page(self.excel, self.worksheet(sheet.title), sheet.title, notice, sheet.rows, {})
                contents[sheet.title] = sheet.about
                continue
            for name, rows in sheet.parts().items():
                page = self.worksheet(name)
                self.bodies[page.index] = add_table(self.excel, page, sheet, rows, self.lists)
                contents[name] = sheet.about
                return_free_memory()
        return {name: about for name, about in contents.items() if about}


@contextmanager
def _workbook(path: Path) -> Iterator[_Book]:
    frame = BytesIO()
    book = _Book(Workbook(frame, {"in_memory": True}))
    yield book
    book.lists.add_to(book.excel)
    book.excel.close()
    return_free_memory()
    fill_in(frame, book.bodies, path)
