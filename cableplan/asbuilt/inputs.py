"""Sorting out the files that `verify` and `asbuilt` are given: the plan or its sheets, and the captures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cableplan.asbuilt.captures.cable_info import with_node_names
from cableplan.asbuilt.captures.content import Capture, Sightings
from cableplan.asbuilt.captures.files import FORMATS, capture_text, parse_captures
from cableplan.asbuilt.captures.module_content import ModuleCapture, ModuleReadings
from cableplan.asbuilt.planned import Places, Planned, from_plan, from_sheets
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal, suggest
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.plan import Plan
from cableplan.result.storage.load import MANIFEST, load_plan

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_TEXT_SHEETS = (".csv", ".tsv", ".ndt")


@dataclass
class SortedFiles:
    wiring: list[Capture] = field(default_factory=list)
    modules: list[ModuleCapture] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)  # no captures, and so perhaps sheets
    warnings: list[str] = field(default_factory=list)


def sort_files(files: Sequence[Path], renamed: Mapping[str, str], encoding: str | None) -> SortedFiles:
    """Reads those that are captures."""
    found = SortedFiles()
    problems: list[Problem] = []
    for path in each_file(files):
        try:
            is_workbook = path.suffix.casefold() in _WORKBOOKS
            text = "" if is_workbook else capture_text(path, encoding)
            captures = parse_captures(text, path, renamed)
        except InputError as error:
            problems += error.problems
            continue
        found.wiring += [capture for capture in captures if isinstance(capture, Capture)]
        found.modules += [capture for capture in captures if isinstance(capture, ModuleCapture)]
        if not captures and (is_workbook or text.strip()):
            found.others.append(path)
        elif not captures:
            found.warnings.append(f"{path}: is empty, so it covers nothing")
    raise_if_any(problems)
    nodes = [capture.nodes for capture in found.wiring if capture.nodes]
    found.modules = [with_node_names(capture, nodes, renamed) for capture in found.modules]
    return found


def read_inputs(
    source: Plan | Path,
    files: Sequence[Path],
    renamed: Mapping[str, str],
    mapping: Mapping[str, str],
    encoding: str | None,
) -> tuple[Planned, SortedFiles]:
    """Where the source is a link sheet, the sheets among the files add to it."""
    if isinstance(source, Path):
        if source.suffix.casefold() in (".yaml", ".yml"):
            raise refusal(Place(str(source)), "is a design; name the directory that `cableplan plan` wrote from it")
        source = source.parent if source.name == MANIFEST else source
    sheets = [source] if isinstance(source, Path) and not source.is_dir() else []
    if mapping and not sheets:
        raise refusal(Place("--map"), "names the columns of a link sheet, and this is a plan; leave it out")
    found = sort_files(files, renamed, encoding)
    sheets += [path for path in found.others if sheets and path.suffix.casefold() in _WORKBOOKS + _TEXT_SHEETS]
    strays = (path for path in found.others if path not in sheets)
    raise_if_any(Problem(Place(str(path)), f"is not a capture; save the output of {FORMATS}") for path in strays)
    if not found.wiring and not found.modules:
        raise refusal(
            Place(str(files[-1]) if files else "captures"),
            f"holds no capture; after the plan, name the saved output of {FORMATS}",
        )
    if sheets:
        return from_sheets(sheets, mapping, encoding), found
    return from_plan(load_plan(source) if isinstance(source, Path) else source), found


def each_file(files: Sequence[Path]) -> list[Path]:
    """A directory stands for all in it. A file that is named twice is listed once."""
    by_full_path: dict[Path, Path] = {}
    for path in files:
        for file in _files_in(path) if path.is_dir() else [path]:
            by_full_path.setdefault(file.absolute(), file)
    return list(by_full_path.values())


def _files_in(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        is_lock = file.name.startswith("~$")  # Excel keeps one beside a workbook that is open.
        if file.is_file() and not is_hidden and not is_lock:
            yield file


def name_devices(found: SortedFiles, planned: Planned, devices: DeviceNames, given: str) -> SortedFiles:
    """A table does not say whose it is: `--device` does, or else a prompt before it, or else the file's name."""
    names = planned.places[Places.device].tolist()
    single = [capture for capture in found.wiring if len(capture.devices) == 1]
    if given and (len(single) > 1 or not (single or found.modules)):
        message = f"names the device of one LLDP table, and {len(single)} are given; name each file after its device"
        raise refusal(Place("--device"), message)
    if given and devices.find(given) < 0:
        raise refusal(Place("--device"), f'the plan has no device "{given}"; {suggest(given, names)}')
    problems = []

    def true_name(path: Path, own: Sequence[str], content: str) -> str:
        """The planned name, for a capture of one device that has a wrong name or none. Empty for any other."""
        if len(own) == 1 and (given or devices.find(own[0]) < 0):
            hints = [given] if given else [path.name, path.absolute().parent.name]
            for row in map(devices.in_file_name, hints):
                if row >= 0:
                    return str(names[row])
        if "" in own:
            remedy = f"name the file after its device in the plan, such as {names[-1]}.txt, or give --device"
            problems.append(Problem(Place(str(path)), f"lists {content}, but not whose they are; {remedy}"))
        return ""

    wiring, modules = list(found.wiring), list(found.modules)
    for at, table in enumerate(wiring):
        if name := true_name(table.path, table.devices, f"{table.counts.get('neighbors', 0):,} LLDP neighbors"):
            sightings = Sightings.frame(dict(table.sightings) | {Sightings.device: name})
            wiring[at] = replace(table, sightings=sightings, devices=(name,))
    for at, listing in enumerate(modules):
        if name := true_name(listing.path, listing.readings[ModuleReadings.device].unique().tolist(), "modules"):
            modules[at] = replace(
                listing, readings=ModuleReadings.frame(dict(listing.readings) | {ModuleReadings.device: name})
            )
    raise_if_any(problems)
    return replace(found, wiring=wiring, modules=modules)
