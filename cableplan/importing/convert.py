"""`cableplan import`, from the sheet to the files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.catalog.library import shipped_catalog
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.csv_tables import write_table
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal
from cableplan.core.notices import listening
from cableplan.core.rows import each
from cableplan.core.tables import Texts, Values, arrays, texts
from cableplan.core.words import counted
from cableplan.design.load import load_design
from cableplan.importing.draft import Draft, make_draft
from cableplan.importing.inventory import Listed
from cableplan.importing.reading import ListOptions, read_list, reading_notes, sort_notices
from cableplan.planner.arrange import arrange
from cableplan.result.storage.overwrite import guarded
from cableplan.sheets import extras, fixtures
from cableplan.sheets.grid import letter
from cableplan.sheets.link_headings import ENDS, FIELDS
from cableplan.sheets.link_table import NOT_PLANNED, LinkList, SheetLinks, port_numbers
from cableplan.sheets.rows import place_of
from cableplan.topology.listed import PortFault

FILES = ("links.csv", "devices.csv", "design.yaml")
_ENDS = (SheetLinks.a_device, SheetLinks.a_port, SheetLinks.z_device, SheetLinks.z_port)
_PLACED = (Listed.device, Listed.model, Listed.rack, Listed.u)
_OF_THE_CABLE = (
    SheetLinks.media,
    SheetLinks.a_interface,
    SheetLinks.z_interface,
    SheetLinks.a_module,
    SheetLinks.z_module,
    SheetLinks.panels,
)


@dataclass(frozen=True)
class DoubleBooked:
    device: str
    port: str
    rows: list[str]  # as `12`, or `Sheet1!12` in a workbook


@dataclass(frozen=True)
class LeftOut:
    """A link whose ports a plan would refuse. It is in links.csv, with the reason."""

    row: str
    why: str


@dataclass(frozen=True)
class Imported:
    files: list[str]
    links: int
    repeated_rows: int  # that list a link again, in either direction
    devices: int
    racks: int
    columns: dict[str, str]  # for each field, the letter and heading of the column that it was read from
    double_booked: list[DoubleBooked]
    left_out: list[LeftOut]
    unknown_models: dict[str, int]  # with how many devices each has
    warnings: list[str]
    notes: list[str]


def import_links(path: Path, folder: Path, options: ListOptions, force: bool) -> Imported:
    with listening() as notices:
        listed = read_list(path, options, shipped_catalog())
        raise_if_any(listed.problems)
    draft = make_draft(path, listed.links, options)
    links, devices, found = listed.links, draft.inventory.devices, draft.port_faults() | _nameless(listed.links)
    faults = texts(found[row].message if row in found else "" for row in range(len(links)))
    names = _row_names(links)
    if len(found) == len(links):
        raise InputError(Problem(place_of(links, row, fault.column), fault.message) for row, fault in found.items())
    for target in (folder / name for name in FILES):
        if target.exists() and target.samefile(path):
            raise refusal(Place(str(target)), "is the list itself; choose another directory")
    with guarded(folder, FILES, force) as scratch:
        _write(_link_columns(links, draft, faults), len(_ENDS), scratch / FILES[0])
        _write(
            {name: devices[name].to_numpy() for name in (*_PLACED, Listed.face, Listed.role)},
            len(_PLACED),
            scratch / FILES[1],
        )
        (scratch / FILES[2]).write_text(draft.text, encoding="utf-8")
        _require_plannable(scratch / FILES[2], int((faults == "").sum()), path)
    warnings, notes = sort_notices(notices)
    return Imported(
        files=[str(folder / name) for name in FILES],
        links=len(links),
        repeated_rows=listed.repeats,
        devices=len(devices),
        racks=len(set(devices[Listed.rack]) - {""}),
        columns=_columns_read(listed),
        double_booked=list(_double_booked(links, names)),
        left_out=list(map(LeftOut, names[faults != ""], faults[faults != ""])),
        unknown_models={name: len(model.devices) for name, model in draft.inventory.unknown_models.items()},
        warnings=warnings,
        notes=[
            *draft.inventory.notes,
            *draft.signals.notes,
            *_length_notes(links),
            *reading_notes(listed, options),
            *notes,
        ],
    )


def _nameless(links: pd.DataFrame) -> dict[int, PortFault]:
    """In a sheet of devices, one that is only called PDU or KVM takes room, and no cables."""
    faults = {}
    for column in (SheetLinks.a_device, SheetLinks.z_device):
        names = links[column].to_numpy()
        for row in np.flatnonzero(each(names, fixtures.is_one, bool)).tolist():
            faults[row] = PortFault(column, f'"{names[row]}" is a kind of device, and no name; name it in the list')
    return faults


def _link_columns(stated: pd.DataFrame, draft: Draft, faults: Texts) -> dict[str, Values]:
    """What all the links share is left to their fabric, so that there is one place to change it."""
    link, own = arrays(draft.links), arrays(stated)
    parts, whole = link[SheetLinks.ordered_parts_m], link[SheetLinks.ordered_length_m]
    ordered = np.where(parts != "", parts, ["" if np.isnan(meters) else f"{meters:.10g}" for meters in whole.tolist()])
    signal: dict[str, Values] = {
        name: (link if len(set(link[name].tolist())) > 1 else own)[name]
        for name in (SheetLinks.protocol, SheetLinks.speed_gbps)
    }
    kept = extras.pack([("Fabric as listed", link[SheetLinks.fabric])], len(faults)) + link[SheetLinks.extras]
    return {
        **{name: link[name] for name in _ENDS},
        **signal,
        **{name: link[name] for name in (SheetLinks.length_m, SheetLinks.part, SheetLinks.status)},
        "tag": link[SheetLinks.cable],
        SheetLinks.ordered_length_m: ordered,
        **{name.replace("_interface", "_interface_type"): each(link[name], extras.escaped) for name in _OF_THE_CABLE},
        "left_out": np.where(faults != "", NOT_PLANNED + faults, ""),
        **{f"note: {heading}": each(cells, extras.escaped) for heading, cells in extras.as_columns(kept).items()},
    }


def _write(columns: Mapping[str, Values], always: int, path: Path) -> None:
    """After the first few, only the columns that hold something."""
    stated = {
        name: pd.Series(cells, dtype=cells.dtype)
        for number, (name, cells) in enumerate(columns.items())
        if number < always or (pd.notna(cells) & (cells != "")).any()
    }
    write_table(pd.DataFrame(stated), path)


def _require_plannable(design_file: Path, links: int, source: Path) -> None:
    """The last guard of the promise that `plan` accepts whatever `import` writes."""
    try:
        design = load_design(design_file)
        arrange(design, BaselinePins())
    except InputError as error:
        causes = [problem.message for problem in error.problems]
    else:
        is_whole = sum(map(len, design.links.values())) == links
        causes = [] if is_whole else ["some of its names read like headings, totals or ranges; rename them"]
    raise_if_any(Problem(Place(str(source)), f"gives a design that cannot be planned: {cause}") for cause in causes)


def _columns_read(listed: LinkList) -> dict[str, str]:
    rows = listed.tables[0]
    return {
        field: f"{letter(rows.columns[field])} {' '.join(rows.heading(field).split())}".strip()
        for field in dict.fromkeys((*FIELDS, *rows.columns))
        if field in rows
    }


def _row_names(links: pd.DataFrame) -> Texts:
    sheets = links[SheetLinks.sheet].to_numpy()
    return np.asarray(
        np.where(sheets != "", sheets + "!", "") + links[SheetLinks.row].to_numpy().astype(str).astype(object)
    )


def _double_booked(links: pd.DataFrame, row_names: Texts) -> Iterator[DoubleBooked]:
    numbers = np.stack(port_numbers(links), axis=1).ravel()
    uses = np.flatnonzero(np.bincount(numbers)[numbers] > 1)
    columns = arrays(links)
    found: dict[int, DoubleBooked] = {}
    for use in uses.tolist():
        row, end = use // 2, ENDS[use % 2]
        port = DoubleBooked(columns[f"{end}_device"][row], columns[f"{end}_port"][row], [])
        found.setdefault(numbers[use], port).rows.append(row_names[row])
    yield from found.values()


def _length_notes(links: pd.DataFrame) -> Iterator[str]:
    for which, text in (
        (links[SheetLinks.panels] != "", "The rows that go through patch panels were joined, and make {}."),
        (links[SheetLinks.ordered_length_m].notna(), "The cable's length is kept for {}; with a floor, it is checked."),
        (links[SheetLinks.length_m].notna(), "The sheet's length is the route of {}; empty length_m to work that out."),
    ):
        if count := int(which.sum()):
            yield text.format(counted(count, "link"))
