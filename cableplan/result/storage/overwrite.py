"""The guard of every `-o`: without --force, only an empty place or cableplan's own unedited file is written over."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal, some
from cableplan.core.plan_tables import Cables
from cableplan.core.rows import index_of
from cableplan.core.staging import move_into_place, staging
from cableplan.result.difference.matching import same_cables
from cableplan.result.manifest import Manifest
from cableplan.result.plan import Plan
from cableplan.result.storage.load import MANIFEST, TABLE_FILES, digest, read_manifest, read_table

_REMEDY = "write elsewhere with -o, or overwrite it with --force"
_SINGLE_FILES = ".cableplan.json"  # the record of the files that were written to a folder one by one


def earlier_manifest(folder: Path, force: bool) -> Manifest | None:
    """That of the plan in the folder, if it holds one."""
    try:
        return read_manifest(folder) if _is_taken(folder / MANIFEST) else None
    except InputError as error:
        if force:
            return None
        raise InputError([replace(p, message=f"{p.message}; else {_REMEDY}") for p in error.problems]) from None


def foreign_files(folder: Path, names: Iterable[str], written: Mapping[str, str]) -> Iterator[Problem]:
    """The files that cableplan did not write, or that were edited since. `written` holds the hashes on record."""
    for name in names:
        if not _is_taken(path := folder / name):
            continue
        if name not in written:
            yield Problem(Place(str(path)), f"exists, and was not written by this command; {_REMEDY}")
        elif not path.is_file() or not _is_unedited(path, written[name]):
            yield Problem(Place(str(path)), f"has been edited since it was written; {_REMEDY}")


def _is_taken(path: Path) -> bool:
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def _is_unedited(path: Path, written: str) -> bool:
    """Git checks text out with other line ends, which is nobody's work."""
    if digest(path) == written:
        return True
    lines = path.read_bytes().replace(b"\r\n", b"\n")
    return written in (sha256(lines.replace(b"\n", end)).hexdigest() for end in (b"\n", b"\r\n"))


def write_guarded(
    folder: Path, record: str, writers: Mapping[str, Callable[[Path], object]], force: bool, keep_others: bool = False
) -> None:
    """Writes all the files or none, with their hashes in `record`. An earlier run's other files go, unless kept."""
    with guarded(folder, list(writers), force, record, keep_others) as scratch:
        for name, write in writers.items():
            write(scratch / name)


@contextmanager
def guarded_file(path: Path, force: bool) -> Iterator[Path]:
    """Where to write one file, which replaces `path` once it is whole."""
    check_file(path, force)
    with guarded(path.parent, [path.name], force) as scratch:
        yield scratch / path.name


def check_file(path: Path, force: bool) -> None:
    """Refuses what `guarded_file` would, so that a long job can ask before it starts."""
    if path.is_dir():
        raise refusal(Place(str(path)), "is a directory; name a file to write")
    if not force:
        _check(path.parent, _SINGLE_FILES, [path.name])


def check_folder(folder: Path, record: str, names: Sequence[str], force: bool) -> None:
    """Refuses what `write_guarded` would for these names, so that a long job can ask before it starts."""
    with staging(folder):
        if not force:
            _check(folder, record, [*names, *_recorded(folder / record)])


@contextmanager
def guarded(
    folder: Path, names: Sequence[str], force: bool, record: str = _SINGLE_FILES, keep_others: bool = True
) -> Iterator[Path]:
    """A directory to write the named files in. They all move to the folder, or none does."""
    with staging(folder) as scratch:
        dropped = [] if keep_others else [name for name in _recorded(folder / record) if name not in names]
        if not force:
            _check(folder, record, [*names, *dropped])
        yield scratch
        if not force:  # again, since somebody may have saved one meanwhile
            _check(folder, record, [*names, *dropped])
        kept = _recorded(folder / record) if keep_others else {}
        files = kept | {name: digest(scratch / name) for name in names}
        (scratch / record).write_text(json.dumps({"files": files}, indent=1) + "\n", encoding="utf-8")
        move_into_place(scratch, folder, [*names, record])
        for name in dropped:
            (folder / name).unlink(missing_ok=True)


def _check(folder: Path, record: str, names: Sequence[str]) -> None:
    """Refuses to write over files that the record does not vouch for, or over another file of the record's name."""
    written = _recorded(folder / record)
    is_own_record = bool(written) or record == _SINGLE_FILES
    raise_if_any(foreign_files(folder, names if is_own_record else [*names, record], written))


def _recorded(record: Path) -> dict[str, str]:
    """The hashes of the files beside a record, by name. One that is missing or damaged vouches for no file."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return {Path(name).name: hashed for name, hashed in dict(json.loads(record.read_bytes())["files"]).items()}
    return {}


def reused_ids(folder: Path, plan: Plan, earlier: Manifest) -> Iterator[Problem]:
    """Labels may already be on the cables, so an id must keep its part, length and ends."""
    try:
        old = replace(plan, cables=read_table(folder, "cables", earlier), ends=read_table(folder, "ends", earlier))
    except InputError:
        place = Place(str(folder / TABLE_FILES["cables"]))
        yield Problem(place, f"cannot be compared with the new plan's ids; {_REMEDY}")
        return
    ids = plan.cables[Cables.cable].to_numpy()
    row = index_of(old.cables[Cables.cable], ids)
    # Ids that an earlier plan here used and then dropped may be on cables too. Those of its later phases are not.
    is_dropped = (row < 0) & (np.array([int(cable[1:]) for cable in ids]) < earlier.next_ids["cable"])
    is_dropped &= plan.cables[Cables.phase].to_numpy() <= (earlier.phase or np.inf)
    if len(changed := ids[is_dropped | ((row >= 0) & (row != same_cables(plan, old)))]):
        message = (
            f"holds a plan in which {len(changed):,} ids mean or meant other cables ({some(changed, 3)}); "
            f"if it was issued, revise it with --baseline {folder}; else {_REMEDY}"
        )
        yield Problem(Place(str(folder)), message)
