"""What would be lost by writing over a directory."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from cableplan.core.errors import InputError, Place, Problem, raise_if_any, some
from cableplan.core.plan_tables import Cables
from cableplan.core.rows import index_of
from cableplan.core.staging import move_into_place, staging
from cableplan.result.difference.matching import same_cables
from cableplan.result.manifest import Manifest
from cableplan.result.plan import Plan
from cableplan.result.storage.load import TABLE_FILES, digest, read_manifest, read_table

_REMEDY = "write to another directory with -o, or overwrite it with --force"


def earlier_manifest(folder: Path) -> Manifest | None:
    try:
        return read_manifest(folder)
    except InputError:
        return None


def foreign_files(folder: Path, names: Iterable[str], written: Mapping[str, str]) -> Iterator[Problem]:
    """The files that cableplan did not write, or that were edited since. `written` holds the hashes on record."""
    for name in (name for name in names if (folder / name).exists()):
        path = folder / name
        if name not in written:
            yield Problem(Place(str(path)), f"was not written by this command; {_REMEDY}")
        elif not path.is_file() or not _is_unedited(path, written[name]):
            yield Problem(Place(str(path)), f"has been edited since it was written; {_REMEDY}")


def _is_unedited(path: Path, written: str) -> bool:
    """Git on Windows checks text out with other line ends, which is nobody's work."""
    return digest(path) == written or sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() == written


def write_guarded(
    folder: Path, record: str, writers: Mapping[str, Callable[[Path], object]], force: bool, keep_others: bool = False
) -> None:
    """Writes all the files or none, with their hashes in `record`. An earlier run's other files go, unless kept."""
    written: dict[str, str] = {}
    with suppress(OSError, ValueError, KeyError, TypeError):
        written = {
            Path(name).name: hashed
            for name, hashed in dict(json.loads((folder / record).read_bytes())["files"]).items()
        }
    kept, dropped = (written, []) if keep_others else ({}, [name for name in written if name not in writers])
    with staging(folder) as scratch:
        if not force:
            raise_if_any(foreign_files(folder, [*writers, *(dropped if written else [record])], written))
        for name, write in writers.items():
            write(scratch / name)
        files = kept | {name: digest(scratch / name) for name in writers}
        (scratch / record).write_text(json.dumps({"files": files}, indent=1) + "\n", encoding="utf-8")
        move_into_place(scratch, folder, [*writers, record])
        for name in dropped:
            (folder / name).unlink(missing_ok=True)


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
