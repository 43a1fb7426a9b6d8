"""Keeping what is worked out from the package's own files, as Python keeps bytecode."""

import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, cast

import pydantic

T = TypeVar("T")


def precomputed(path: Path, sources: Iterable[Path], compute: Callable[[], T]) -> T:
    """The result of `compute`, from `path` if no source has changed since it was saved there.

    A pickle can run code, so `path` must be inside the package, where only those who can change its code can write.
    Where nobody can, every run computes.
    """
    key = sha256(f"{sys.version} {pydantic.VERSION}".encode())
    for source in sources:
        key.update(sha256(source.read_bytes()).digest())
    with suppress(OSError):
        saved = path.read_bytes()
        if saved[: key.digest_size] == _seal(key.digest(), saved[key.digest_size :]):
            return cast(T, pickle.loads(saved[key.digest_size :]))
    result = compute()
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        pickled = pickle.dumps(result)
        path.write_bytes(_seal(key.digest(), pickled) + pickled)
    return result


def _seal(key: bytes, pickled: bytes) -> bytes:
    """It covers the pickle too, so a file that another process is still writing is passed over."""
    return sha256(key + pickled).digest()
