"""A design file while it is edited: its unsaved text, the steps that led there, and the last plan that it gave."""

from collections import deque
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cableplan.api.editing.design_file import CHANGED_ON_DISK, DesignFile, with_lf
from cableplan.api.editing.edits import Edit, Editing
from cableplan.api.editing.merging import merged
from cableplan.api.editing.preview import Preview, Shown, design_of
from cableplan.api.planning import plan
from cableplan.api.writing import chosen_writers, write_plan
from cableplan.core.errors import InputError, Place, Problem, refusal
from cableplan.core.limits import MAX_YAML_BYTES
from cableplan.design.confinement import admitted, confined
from cableplan.result.stamp import draft_notice

_MOST_STEPS = 100  # that can be undone
_MOST_PROBLEMS = 50


class _Step(NamedTuple):
    text: str
    base: str  # the file's text that it stems from. It may only be saved over that one.


class Draft:
    """Call its methods within `confined`. They raise InputError for what they refuse, and then change nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.version = 0  # rises with every change of the text or the files
        self.preview: Preview | None = None  # of the last text that could be planned
        self._named: set[Path] = set()  # the files that the design has named
        self._stamps: dict[Path, object] = {}  # of those files, when it was last planned
        self._problems: tuple[Problem, ...] = ()
        self._unreadable = ""  # why the file can no longer be read
        self._saved_totals: Shown | None = None
        self._undone: list[_Step] = []  # for `redo`
        self._earlier: deque[_Step] = deque(maxlen=_MOST_STEPS)  # for `undo`
        with self.confined():
            self._file = DesignFile.read(path)
            self._step = _Step(self._file.text, self._file.text)
            self._replan()

    def confined(self) -> AbstractContextManager[None]:
        """Keeps a job from reading or writing outside the design's folder."""
        return confined(self.path.parent, self._named)

    @property
    def text(self) -> str:
        return self._step.text

    @property
    def is_saved(self) -> bool:
        return self.text == self._file.text and not self._unreadable

    def state(self) -> Shown:
        """All that the page shows, but the floor."""
        is_behind = self._step.base != self._file.text
        return {
            "version": self.version,
            "text": self.text,
            "base": _digest(self._step.base),
            "is_saved": self.is_saved,
            "can_undo": bool(self._earlier),
            "can_redo": bool(self._undone),
            "is_behind": is_behind,
            "can_merge": is_behind and self._merged() is not None,
            "unreadable": self._unreadable,
            "problems": [
                {"line": self._line_of(each), "message": self.worded(each)} for each in self._problems[:_MOST_PROBLEMS]
            ],
            "totals": self.preview and self.preview.totals,
            "saved_totals": self._saved_totals,
            "findings": self.preview.findings() if self.preview else [],
            "is_advised": not self.preview or self.preview.is_advised,
        }

    def worded(self, problem: Problem) -> str:
        """Without the design's own name and line, since the page shows its text."""
        place = problem.place
        return str(replace(problem, place=Place("", key=place.key)) if place.file == str(self.path) else problem)

    def set_text(self, text: str, base: str) -> None:
        """`base` is that of the state which was typed into. The file may have been loaded again since."""
        if len(self._file.encoded(text)) > MAX_YAML_BYTES:
            raise refusal(
                Place(""), f"the text is over the limit of {MAX_YAML_BYTES:,} bytes; use ranges to shorten it"
            )
        bases = {step.base for step in (self._step, *self._earlier)}
        known = next((each for each in bases if _digest(each) == base), None)
        # Text from before another page saved stems from nothing that is kept, and so can only be saved as a copy.
        self._take_step(_Step(with_lf(text), known or ""))

    def edit(self, edit: Edit, version: int) -> list[str]:
        """Gives notes on what else it had to change. An edit that leaves no plan is refused."""
        if version != self.version:
            raise refusal(Place(""), "the design has changed meanwhile; look at it, and try again")
        if self._problems or not self.preview:
            raise refusal(Place(""), "the text has an error; correct it first, or undo")
        editing = Editing(self.text, self.preview.design, self.preview)
        edit.apply(editing)
        self._take_step(self._step._replace(text=editing.text), Preview.of(editing.design))
        return editing.notes

    def undo(self) -> None:
        if self._earlier:
            self._undone.append(self._step)
            self._step = self._earlier.pop()
            self._replan()

    def redo(self) -> None:
        if self._undone:
            self._earlier.append(self._step)
            self._step = self._undone.pop()
            self._replan()

    def advise(self) -> None:
        """Adds the advice to the findings. The page asks for it once it has shown the totals."""
        if self.preview:
            self.preview = self.preview.advised()
            if self.text == self._file.text and not self._problems:
                self._saved_totals = self.preview.totals

    def save(self) -> None:
        self.refresh()
        if self._step.base != self._file.text:
            raise refusal(Place(""), CHANGED_ON_DISK)
        if self.is_saved:
            return
        before, self._file = self._file.text, self._file.save(self.text)

        def rebased(step: _Step) -> _Step:
            return step._replace(base=self._file.text) if step.base == before else step

        self._earlier = deque(map(rebased, self._earlier), _MOST_STEPS)
        self._undone, self._step = list(map(rebased, self._undone)), rebased(self._step)
        self._unreadable, self._saved_totals = "", None
        self.version += 1
        self.advise()

    def save_copy(self) -> list[str]:
        return [f"Your text is saved as {self._file.save_copy(self.text).name}."]

    def load(self) -> None:
        """The unsaved text stays within reach of `undo`."""
        self._take_step(_Step(self._file.text, self._file.text))

    def merge(self) -> None:
        if (text := self._merged()) is None:
            raise refusal(Place(""), "the file has changed on disk in the same lines; save a copy, or load it")
        self._take_step(_Step(text, self._file.text))

    def refresh(self) -> None:
        """Takes in what has changed on disk: in the design, or in a file that it names."""
        before, was_unreadable = self._file.text, self._unreadable
        try:
            self._file, self._unreadable = DesignFile.read(self.path), ""
        except InputError as error:  # An editor may be replacing it, or it has been deleted.
            self._unreadable = error.problems[0].message
        if self._unreadable != was_unreadable:
            self.version += 1
        if self._file.text == before and all(_stamp(path) == stamp for path, stamp in self._stamps.items()):
            return
        self._saved_totals = None
        if self._file.text != before and self._step == _Step(before, before):  # There is no unsaved work to lose.
            self.load()
            return
        if self.text != self._file.text:
            with suppress(InputError):
                self._saved_totals = Preview.of(design_of(self._file.text, self.path)).advised().totals
        self._replan()

    def write(self, directory: str, phase: int | None, force: bool) -> list[str]:
        """As `cableplan plan` does. Only a saved design is written, so that its file gives the same plan again."""
        self.refresh()
        if not self.is_saved:
            raise refusal(Place(""), "the design has changes that are not saved; save it first")
        place = Place("")
        if not directory.strip():
            raise refusal(place, f"name a directory to write to, such as {self.path.stem}-plan")
        folder = admitted(self.path.parent / directory.strip(), place, directory)
        result = plan(design_of(self.text, self.path), phase=phase)
        written = write_plan(result, folder, chosen_writers(None), force)
        notes = [f"Wrote {len(written.files)} files to {folder}.", draft_notice(result), *written.notices]
        return list(filter(None, notes))

    def _merged(self) -> str | None:
        return merged(self._step.base, self.text, self._file.text) if self._step.base else None

    def _take_step(self, step: _Step, preview: Preview | None = None) -> None:
        if step != self._step:
            if self.text == self._file.text:
                self.advise()  # Changes count from the totals of the saved text, with all its findings.
            self._earlier.append(self._step)
            self._undone, self._step = [], step
            self._replan(preview)

    def _replan(self, ready: Preview | None = None) -> None:
        """`ready` is the text's preview, where an edit has made it already."""
        if self.text == self._file.text:  # However it came about, it now stems from the file.
            self._step = _Step(self.text, self.text)
        self.version += 1
        if not ready:
            self._named.clear()
        try:
            self.preview, self._problems = ready or Preview.of(design_of(self.text, self.path)), ()
        except InputError as error:
            self._problems = error.problems
        self._stamps = {path: _stamp(path) for path in self._named if path != self.path}

    def _line_of(self, problem: Problem) -> int:
        """0 for a problem that is not in the design's own text."""
        if problem.place.file != str(self.path):
            return 0
        if problem.place.line or not problem.message.startswith('"'):
            return problem.place.line
        # A path that leads out of the folder has no line. Its message begins with the path as it is written.
        written, lines = problem.message.split('"')[1], enumerate(self.text.split("\n"), 1)
        return next((number for number, line in lines if written in line.split(" #")[0]), 0)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _stamp(path: Path) -> object:
    """What changes when the file does. A plan's directory changes whenever a plan is written to it."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
