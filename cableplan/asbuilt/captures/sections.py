"""Cutting a terminal log, or the output of a parallel shell or a collector, into what each device said."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cableplan.core.errors import InputError, Place, refusal

# leaf1#, leaf1(config)#, <leaf1>, user@leaf1>, user@leaf1:mgmt:~$ and [user@leaf1 ~]#
_PROMPT = re.compile(r"^[\[<]?(?:[\w.-]++@)?([\w.-]++)(?::[^\s#>$]*| [^\]\s]+\]|\([\w/,-]+\))?[#>$](.*)$", re.MULTILINE)
_PARALLEL_SHELL = re.compile(r"([\w.-]+):(?: (.*))?")
_JSON_START = re.compile(r'^[ \t]*(?=\{\s*"|\[\s*\{)', re.MULTILINE)


class Section(NamedTuple):
    device: str  # empty if the text does not say
    command: str | None  # None if the device was asked something, and the text does not say what
    text: str
    documents: list[Any]  # those in the text, if it is JSON


def sections_of(text: str, device: str = "") -> Iterator[Section]:
    for name, command, part in _stretches(text, device):
        documents = []
        for document in _documents(part):
            records = document if isinstance(document, list) else [document]
            if not all(isinstance(record, dict) and "hostname" in record and "data" in record for record in records):
                documents.append(document)
                continue
            part = ""  # A collector gathered it, and each record is a section of its own.
            for record in records:
                data = record["data"]
                yield from sections_of(data if isinstance(data, str) else json.dumps(data), str(record["hostname"]))
        if part or documents or command != "":
            yield Section(name, command, part, documents)


def cells_at(starts: Sequence[int], line: str) -> list[str]:
    """A row of a printed table, cut where its columns start. Empty if that would cut through a word."""
    if any(" " not in line[start - 1 : start + 1] for start in starts[1:] if start < len(line)):
        return []
    return [line[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


@contextmanager
def refusing_broken_text(path: Path) -> Iterator[None]:
    """A reader raises ValueError for text that is in its format, and is not whole."""
    try:
        yield
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise refusal(Place(str(path)), f"is not whole JSON ({error.msg}); capture it again") from None
    except RecursionError:
        raise refusal(Place(str(path)), "nests too deeply to be a capture; capture it again") from None
    except ValueError as error:
        raise refusal(Place(str(path)), f"{error}; capture it again, with paging off and in a wide window") from None


def _stretches(text: str, device: str) -> Iterator[tuple[str, str | None, str]]:
    """The device, command and text of each section."""
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and not device and all(map(_PARALLEL_SHELL.fullmatch, lines)):
        by_device = defaultdict(list)
        for name, _, line in (line.partition(":") for line in lines):
            by_device[name].append(line[1:])
        yield from ((name, None, "\n".join(own)) for name, own in by_device.items())
        return
    first, *rest = _PROMPT.split(text)
    yield device, None if device else "", first
    for name, command, part in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        # Behind `ssh leaf1 ...`, the prompt is that of another machine.
        remote = re.match(r"\s*ssh\s+(?:[\w.-]+@)?(\w[\w.-]*)?", command)
        yield (remote[1] or "") if remote else name, command, part


def _documents(text: str) -> Iterator[Any]:
    """Collectors append one document to another."""
    end = 0
    while "{" in text and (start := _JSON_START.search(text[end:])):
        document, end = json.JSONDecoder().raw_decode(text, end + start.end())
        yield document
