"""The design on disk."""

import codecs
import os
import shutil
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from cableplan.core.errors import Place, refusal
from cableplan.core.limits import MAX_YAML_BYTES
from cableplan.core.staging import staging
from cableplan.core.textfile import decode, read_bytes
from cableplan.design.confinement import admitted

CHANGED_ON_DISK = "the file has changed on disk; merge that change or load it, or save a copy"


def with_lf(text: str) -> str:
    """As a browser's text box has it."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class DesignFile:
    """What the file held when it was read."""

    path: Path
    data: bytes
    text: str

    @classmethod
    def read(cls, path: Path) -> "DesignFile":
        place = Place(str(path))
        data = read_bytes(admitted(path, place, path.name), MAX_YAML_BYTES, "use ranges to shorten it")
        return cls(path, data, with_lf(decode(data, place)))

    def encoded(self, text: str) -> bytes:
        """As UTF-8, with this file's line ends and byte order mark."""
        lines = text.replace("\n", "\r\n") if b"\r\n" in self.data else text
        return lines.encode("utf-8-sig" if self.data.startswith(codecs.BOM_UTF8) else "utf-8")

    def save(self, text: str) -> "DesignFile":
        """Writes the whole text or nothing, and only over what was read. Gives the file as it is then."""
        place, data = Place(str(self.path)), self.encoded(text)
        target = admitted(self.path, place, self.path.name).resolve()  # so that a link stays one
        if target.exists() and not os.access(target, os.W_OK):
            raise refusal(place, "the file is read-only; allow writing to it, or save a copy")
        with staging(target.parent) as scratch:
            (new := scratch / target.name).write_bytes(data)
            if target.exists():
                if DesignFile.read(self.path).text != self.text:
                    raise refusal(place, CHANGED_ON_DISK)
                shutil.copymode(target, new)
            new.replace(target)
        return DesignFile(self.path, data, text)

    def save_copy(self, text: str) -> Path:
        """Writes the text beside the design, under a name that is free."""
        endings = chain(["-copy"], (f"-copy-{number}" for number in count(2)))
        paths = (self.path.with_stem(self.path.stem + ending) for ending in endings)
        copy = next(path for path in paths if not os.path.lexists(path))
        with staging(copy.parent) as scratch:
            (scratch / copy.name).write_bytes(self.encoded(text))
            (scratch / copy.name).replace(copy)
        return copy
