"""The typeface of the PDFs: loading it, and measuring text.

It relies on parts of ReportLab's `TTFont.face` that are not documented: `charWidths` (by code point, in thousandths of
an em), `charToGlyph` and `name`; and on the errors that a damaged file raises.
tests/outputs/test_library_internals.py checks them.
"""

from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from struct import error as struct_error
from typing import Literal, get_args

from reportlab.pdfbase.ttfonts import TTFError, TTFont

from cableplan.core.errors import Place, refusal

Weight = Literal["Regular", "SemiBold", "Bold"]


class Typeface:
    """A condensed face with Latin, Greek and Cyrillic. A user's TrueType `file` comes before it, in every weight."""

    def __init__(self, file: str = "") -> None:
        by_name: dict[bytes, TTFont] = {}

        def load(path: str) -> TTFont:
            """A PDF can embed a face only once, so the user's copy of a shipped one stands for both."""
            font = _load(path)
            return by_name.setdefault(font.face.name, font)

        own = [load(file)] if file else []
        self.is_shipped = not own
        self._fonts = {weight: [*own, load(_shipped(weight))] for weight in get_args(Weight)}
        self._widths = {
            weight: {
                chr(code): width / 1000
                for font in reversed(fonts)
                for code, width in font.face.charWidths.items()
                if code >= ord(" ") and font.face.charToGlyph.get(code)
            }
            for weight, fonts in self._fonts.items()
        }

    def missing(self, text: str) -> str:
        """The characters that it cannot print, each once."""
        return "".join(dict.fromkeys(c for c in text if c not in self._widths["Regular"]))

    def printable(self, text: str) -> str:
        """Free text on one line, with ? for each character that it cannot print."""
        if text.isascii() and text.isalnum():  # such as an id, which most texts are
            return text
        line = " ".join(text.split())
        if line.isascii() and line.isprintable():
            return line
        return "".join(c if c in self._widths["Regular"] else "?" for c in line)

    def width(self, text: str, weight: Weight = "Regular", size: float = 1) -> float:
        """In points. Raises KeyError for a character that it cannot print."""
        return size * sum(map(self._widths[weight].__getitem__, text))

    def stretches(self, text: str, weight: Weight) -> list[tuple[TTFont, str]]:
        """The text in stretches that one font prints."""
        first, *others = self._fonts[weight]
        if not others:
            return [(first, text)]
        by_font = groupby(text, lambda c: bool(first.face.charToGlyph.get(ord(c))))
        return [(first if has_it else others[0], "".join(characters)) for has_it, characters in by_font]


def _shipped(weight: Weight) -> str:
    return str(files("fontpkg_fira_sans_condensed") / "files" / f"FiraSansCondensed-{weight}.ttf")


@lru_cache(maxsize=8)
def _load(file: str) -> TTFont:
    """Not registered with ReportLab, which would hold it until the process ends. No text is drawn by a font's name."""
    try:
        return TTFont(file, file, asciiReadable=True)
    except (TTFError, OSError, struct_error, KeyError, IndexError) as error:
        remedy = "name a TrueType file (.ttf) in `labels.font` or with --font"
        raise refusal(Place(file), f"cannot be used as a font ({error}); {remedy}") from None
