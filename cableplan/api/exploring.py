"""Exploring designs, and writing the options to a directory."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from shutil import copyfile

from cableplan.core.errors import Place, refusal
from cableplan.design.editing import relocated
from cableplan.design.rewriting import rewritten
from cableplan.outputs.exploration import words
from cableplan.outputs.exploration.book import write_book
from cableplan.outputs.exploration.page import write_page
from cableplan.outputs.exploration.table import option_rows, write_options
from cableplan.result.exploration import Exploration
from cableplan.result.storage.overwrite import check_folder, write_guarded
from cableplan.search.exploring.search import Progress, explore, no_progress
from cableplan.search.exploring.start import INDICATIVE_PRICES, Request, Start, start_from

__all__ = ["INDICATIVE_PRICES", "PAGE", "Request", "as_json", "explore_to_folder", "words"]

PAGE = "explore.html"

_RECORD = ".explore.json"
_WRITERS = {PAGE: write_page, "explore.xlsx": write_book, "options.csv": write_options}
_OPTION_FILE = re.compile(r"option-\d+\.yaml")
_HEADER = re.compile(r"\A# Option \d+ of `cableplan explore`.*\n")


def explore_to_folder(request: Request, force: bool, progress: Progress = no_progress) -> Exploration:
    start, folder = start_from(request), request.output
    copies = {}
    if request.prices == INDICATIVE_PRICES:  # The options name the sheet, so it goes beside them.
        copies[INDICATIVE_PRICES.name] = partial(copyfile, INDICATIVE_PRICES)
    _check_inputs(start, folder)
    check_folder(folder, _RECORD, [*_WRITERS, *copies, "option-01.yaml"], force)
    found, files = explore(start, progress)
    writers: dict[str, Callable[[Path], object]] = {name: partial(write, found) for name, write in _WRITERS.items()}
    for option, file in files.items():
        header = f"# Option {found.numbers[option]} of `cableplan explore`: {option.shape}.\n"
        text = relocated(rewritten(start.text, file.tree, file.name), Path(file.name), folder / PAGE)
        writers[found.file_of(option)] = partial(_write_text, header + _HEADER.sub("", text))
    write_guarded(folder, _RECORD, {**writers, **copies}, force)
    return found


def as_json(found: Exploration) -> dict[str, object]:
    return {
        "name": found.name,
        "ranked_by": "total_cost" if found.is_by_cost else "network_max_w",
        "currency": found.currency,
        "years": found.terms.years,
        "pue": found.terms.pue,
        "tariff": found.terms.tariff,
        "assumed_floor": found.is_floor_assumed,
        "candidates": found.effort._asdict(),
        "why": words.verdict(found),
        "notes": list(words.remarks(found)),
        "left_out": found.left_out,
        "options": option_rows(found),
    }


def _check_inputs(start: Start, folder: Path) -> None:
    """An earlier run's files are replaced or removed, so none of them may be an input, even with --force."""
    prices = start.design.keys.parts.prices
    for path in (Path(start.file.name), *([prices.path(start.file.name)] if prices else ())):
        is_ours = path.name in (*_WRITERS, INDICATIVE_PRICES.name) or _OPTION_FILE.fullmatch(path.name)
        if is_ours and path.resolve().parent == folder.resolve():
            raise refusal(Place(str(path)), "would be replaced by this run; rename it, or write elsewhere with -o")


def _write_text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8")
