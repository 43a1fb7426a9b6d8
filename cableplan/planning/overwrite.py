"""What would be lost by writing a plan over a directory."""

from collections.abc import Iterable, Iterator
from hashlib import file_digest
from pathlib import Path

import pandas as pd

from cableplan.core.errors import InputError, Place, Problem, some
from cableplan.core.plan_tables import Cables, Ends
from cableplan.planning.result import Manifest, Plan
from cableplan.planning.storage import MANIFEST, TABLE_FILES, read_manifest, read_table

_REMEDY = "write to another directory with -o, or overwrite it with --force"


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def earlier_manifest(folder: Path) -> Manifest | None:
    try:
        return read_manifest(folder)
    except InputError:
        return None


def foreign_files(folder: Path, names: Iterable[str], earlier: Manifest | None) -> Iterator[Problem]:
    """The files that cableplan did not write, or that were edited since."""
    written = earlier.files if earlier else {}
    for name in names:
        path = folder / name
        if not path.exists() or (name == MANIFEST and earlier):
            continue
        if name not in written:
            yield Problem(Place(str(path)), f"is not part of a plan that this cableplan wrote; {_REMEDY}")
        elif not path.is_file() or digest(path) != written[name]:
            yield Problem(Place(str(path)), f"has been edited since it was written; {_REMEDY}")


def reused_ids(folder: Path, plan: Plan, earlier: Manifest) -> Iterator[Problem]:
    """Labels may already be on the cables, so an id must keep its part, length and ends."""
    try:
        old = _meanings(read_table(folder, "cables", earlier), read_table(folder, "ends", earlier))
    except InputError:
        yield Problem(
            Place(str(folder / TABLE_FILES["cables"])), f"cannot be compared with the new plan's ids; {_REMEDY}"
        )
        return
    new = _meanings(plan.cables, plan.ends)
    both = old.merge(new, on=[Ends.cable, Ends.end], how="outer", validate="one_to_one", suffixes=("", "_new"))
    both = both[both[Ends.cable].isin(set(old[Ends.cable]) & set(new[Ends.cable]))]
    compared = [name for name in old.columns if name not in (Ends.cable, Ends.end)]
    differs = (both[compared].to_numpy() != both[[f"{name}_new" for name in compared]].to_numpy()).any(axis=1)
    # Ids that an earlier plan here used and the present one dropped may be on cables too.
    retired = plan.cables[Cables.cable][earlier.rows["cables"] : earlier.next_ids["cable"] - 1]
    if changed := list(dict.fromkeys([*both.loc[differs, Ends.cable], *retired])):
        message = (
            f"holds a plan in which {len(changed):,} ids mean or meant other cables ({some(changed, 3)}); {_REMEDY}"
        )
        yield Problem(Place(str(folder)), message)


def _meanings(cables: pd.DataFrame, ends: pd.DataFrame) -> pd.DataFrame:
    return ends[[Ends.cable, Ends.end, Ends.device, Ends.cage, Ends.receptacle]].merge(
        cables[[Cables.cable, Cables.part, Cables.length_m]], on=Ends.cable, validate="many_to_one"
    )
