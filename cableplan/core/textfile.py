"""Reading the files that users hand in, within a limit, and turning their bytes into text."""

from pathlib import Path
from unicodedata import normalize

from bs4.dammit import UnicodeDammit

from cableplan.core.errors import Place, refusal


def read_bytes(path: Path, limit: int, remedy: str) -> bytes:
    """`remedy` says what to do about a file that is over the limit."""
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = None if path.stat().st_size > limit else file.read(limit + 1)
    except (OSError, ValueError) as error:  # a path that holds a NUL is a ValueError
        raise refusal(place, f"cannot be read ({getattr(error, 'strerror', error)}); check the path") from None
    if data is None or len(data) > limit:
        raise refusal(place, f"is over the limit of {limit:,} bytes; {remedy}")
    return data


def decode(data: bytes, place: Place) -> str:
    # A byte-order mark, else these in order. Statistical detection misreads short UTF-8 files with a few accents.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise refusal(place, "is not text in an encoding that can be read; save it as UTF-8")
    return normalized(text)


def normalized(text: str) -> str:
    # Text pasted from a web page or an email brings no-break spaces, which would be taken for letters.
    return normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def read_text(path: Path, limit: int, remedy: str) -> str:
    return decode(read_bytes(path, limit, remedy), Place(str(path)))
