"""The stored plan: tables/*.csv and plan.json."""

import csv
import json
from hashlib import file_digest
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from pydantic import ValidationError

from cableplan.core.errors import Place, refusal, some
from cableplan.core.plan_tables import PLAN_TABLES
from cableplan.core.tables import Table, arrays, texts
from cableplan.result.manifest import FORMAT, Manifest
from cableplan.result.plan import Plan

MANIFEST = "plan.json"
TABLE_FILES = {name: f"tables/{name}.csv" for name in PLAN_TABLES}

_ROWS_AT_ONCE = 50_000
_RESTORE = "restore it, or plan the design again"


def write_table(frame: pd.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(frame.columns)
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            rows = frame.iloc[start : start + _ROWS_AT_ONCE]
            writer.writerows(zip(*(_cells(rows[name]) for name in rows.columns), strict=True))


def _cells(column: "pd.Series[float]") -> list[str]:
    """Numbers repeat so much that each is formatted once. NaN gets code -1, which picks the empty cell."""
    if column.dtype == object:
        return list(column.to_numpy())
    codes, values = pd.factorize(column.to_numpy())
    return list(texts([*(f"{value:.12g}" for value in values.tolist()), ""])[codes])


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def write_manifest(manifest: Manifest, path: Path) -> None:
    # A schema reads an absent key as unknown, and would reject a null.
    path.write_text(manifest.model_dump_json(indent=1, exclude_none=True) + "\n", encoding="utf-8", newline="\n")


def load_plan(dir: str | PathLike[str]) -> Plan:
    """Read the plan that `cableplan plan` wrote to a directory. Raises InputError if it is missing or damaged."""
    folder = Path(dir)
    manifest = read_manifest(folder)
    return Plan(manifest, **{name: read_table(folder, name, manifest) for name in PLAN_TABLES})


def read_manifest(folder: Path) -> Manifest:
    place = Place(str(folder / MANIFEST))
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except OSError as error:
        raise refusal(
            place, f"cannot be read ({error.strerror}); name a directory that `cableplan plan` wrote"
        ) from None
    except (ValueError, RecursionError):
        raise refusal(place, f"is not valid JSON; {_RESTORE}") from None
    version = stored.get("format") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise refusal(place, f"is in format {version}, and this cableplan reads up to {FORMAT}; upgrade cableplan")
    try:
        return Manifest.model_validate(stored)
    except ValidationError as error:
        keys = some(dict.fromkeys(str(fault["loc"][0]) for fault in error.errors() if fault["loc"]))
        raise refusal(place, f"is damaged ({keys or 'all of it'}); {_RESTORE}") from None


def read_table(folder: Path, name: str, manifest: Manifest) -> pd.DataFrame:
    table: type[Table] = PLAN_TABLES[name]
    path = folder / TABLE_FILES[name]
    place = Place(str(path))
    try:
        # Declared types and no default NaNs, or rack NA would vanish and port 007 become 7.
        frame = pd.read_csv(
            path,
            encoding="utf-8-sig",
            usecols=lambda column: column in table.columns,
            dtype={key: column.dtype for key, column in table.columns.items()},
            keep_default_na=False,
            na_values={key: [""] for key, column in table.columns.items() if column.type == "number"},
        )
    except OSError as error:
        raise refusal(place, f"cannot be read ({error.strerror}); {_RESTORE}") from None
    except (ValueError, OverflowError) as error:
        raise refusal(place, f"is damaged ({error}); {_RESTORE}") from None
    if missing := [column for column in table.columns if column not in frame]:
        raise refusal(place, f"has no column {some(missing)}; {_RESTORE}")
    if len(frame) != manifest.rows.get(name):
        raise refusal(place, f"has {len(frame):,} rows, and {MANIFEST} says {manifest.rows.get(name)}; {_RESTORE}")
    frame = table.frame(arrays(frame))
    if not _is_as_written(frame, path, manifest.files.get(TABLE_FILES[name])):
        raise refusal(place, f"has been edited or damaged since it was written; {_RESTORE}")
    return frame


def _is_as_written(frame: pd.DataFrame, path: Path, written: str | None) -> bool:
    """Other line ends, or columns of the user's own, do no harm."""
    if digest(path) == written:
        return True
    with TemporaryDirectory() as folder:
        write_table(frame, Path(folder) / path.name)
        return digest(Path(folder) / path.name) == written
