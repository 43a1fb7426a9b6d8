"""Checking the one file that `-o` names, before the job starts."""

from collections.abc import Collection, Iterable
from pathlib import Path

from cableplan.core.errors import Place, refusal
from cableplan.result.storage.load import MANIFEST, read_manifest
from cableplan.result.storage.overwrite import check_file

TABLE_SUFFIXES = (".xlsx", ".csv")


def check_output(
    output: Path, suffixes: Collection[str], force: bool, inputs: Iterable[Path], input_noun: str = "the input"
) -> None:
    """Even `force` does not overwrite one of the `inputs`, or a file of a plan whose directory is among them."""
    place = Place(str(output))
    if output.suffix.casefold() not in suffixes or output.is_dir():
        raise refusal(place, f"name a file that ends in {' or '.join(suffixes)}")
    for path in inputs if output.exists() else ():
        if _is_same(path, output):
            raise refusal(place, f"is {input_noun} itself; name another file")
        if (path / MANIFEST).is_file() and any(_is_same(path / name, output) for name in read_manifest(path).files):
            raise refusal(place, "is part of the plan; name another file")
    check_file(output, force)


def _is_same(path: Path, output: Path) -> bool:
    return path.exists() and path.samefile(output)
