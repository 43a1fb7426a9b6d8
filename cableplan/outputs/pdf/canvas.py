"""A plan's PDF file, and two shortcuts for a large one: spelling text ourselves, and compressing pages early.

Both rely on ReportLab's insides, which tests/outputs/test_library_internals.py checks:
- `Canvas._doc` is the file being built.
- `TTFont.splitString` gives text as codes in subsets of the font. `getSubsetInternalName` names a subset and has it
  embedded, although the font is not registered. ASCII keeps its own codes, in the first subset.
- `escapePDF` makes text or bytes fit for a PDF string.
- After `showPage`, `_doc.Pages[-1].stream` holds the page's operators. `Contents` may take its place, and a `PDFStream`
  that names its own filter is written as it is, by one call of its `format`.
"""

import zlib
from pathlib import Path
from threading import Lock
from typing import Any

from reportlab.lib.rl_accel import escapePDF
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

from cableplan.core.memory import return_free_memory
from cableplan.outputs.pdf.fonts import Typeface, Weight
from cableplan.result.plan import Plan
from cableplan.result.stamp import identity, short_name

_SAVING = Lock()


def new_canvas(plan: Plan, path: Path, title: str, size: tuple[float, float]) -> Canvas:
    canvas = Canvas(str(path), size, pageCompression=1, invariant=True, lang="en-US")
    canvas.setTitle(f"{short_name(plan)}: {title}")
    canvas.setSubject(identity(plan))
    canvas.setCreator("cableplan")
    canvas.setAuthor("")
    return canvas


class Speller:
    """Spells text in the subsets of the fonts that one file embeds."""

    def __init__(self, canvas: Canvas, face: Typeface) -> None:
        self._file, self._face = _file_of(canvas), face
        self._ascii_fonts: dict[Weight, str] = {}

    def show(self, text: str, size: float, weight: Weight = "Regular") -> str:
        """The operators that show printable text where the last ended."""
        if text.isascii() and self._face.is_shipped:  # a font's first subset holds ASCII under its own codes
            if weight not in self._ascii_fonts:
                self._ascii_fonts[weight] = self._encode("a", weight)[0][0]
            return f"{self._ascii_fonts[weight]} {size:.3g} Tf({escapePDF(text)})Tj"
        return "".join(f"{font} {size:.3g} Tf({escapePDF(codes)})Tj" for font, codes in self._encode(text, weight))

    def _encode(self, text: str, weight: Weight) -> list[tuple[str, bytes]]:
        return [
            (font.getSubsetInternalName(subset, self._file), codes)
            for font, stretch in self._face.stretches(text, weight)
            for subset, codes in font.splitString(stretch, self._file)
        ]


class _PageContents(PDFStream):
    def format(self, document: Any) -> Any:
        """ReportLab keeps what this gives until the whole file is made, so the page need not keep its own copy."""
        formatted, self.content = super().format(document), None
        return formatted


def end_page(canvas: Canvas) -> None:
    """Compresses the page now. Left to ReportLab, all pages would stay in memory as text until the file is saved."""
    canvas.showPage()
    page = _file_of(canvas).Pages[-1]
    content = zlib.compress(page.stream.encode("latin-1"), 3)
    page.Contents, page.stream = _PageContents(PDFDictionary({"Filter": PDFName("FlateDecode")}), content), None


def save(canvas: Canvas) -> None:
    """One at a time: all files share the loaded fonts, and embedding one moves a position within it."""
    return_free_memory()
    with _SAVING:
        canvas.save()


def _file_of(canvas: Any) -> Any:
    return canvas._doc
