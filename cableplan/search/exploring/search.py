"""Which candidates to plan in full, and in what order.

All are sized first, which gives each a bound: the best that it could score. They are then planned, the most promising
first, except those that the options so far rule out (`Search.is_pruned`), so no option that would be marked is lost.
While that stays quick, some of the rest are planned too, to show what each choice is worth.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import NamedTuple

from cableplan.core.errors import InputError, Place, Problem, some
from cableplan.core.limits import MAX_LINKS
from cableplan.core.words import counted
from cableplan.core.workers import cores, results_of
from cableplan.core.yamlfile import YamlFile
from cableplan.result.exploration import Effort, Exploration, Option, Shape
from cableplan.search.exploring.candidates import Candidate, candidates_of
from cableplan.search.exploring.planning import plan_candidate
from cableplan.search.exploring.space import Space
from cableplan.search.exploring.start import Start, gpus_of

Progress = Callable[[int], AbstractContextManager[Callable[[str], None]]]  # for so many steps, what each calls

_MOST_LINKS = 16_000_000  # in all the plans together; about sixty of 131,072 GPUs
_CHEAP_LINKS = 1_500_000  # Runners-up are planned only until all the plans together have so many,
_ENOUGH_OPTIONS = 64  # and past so many options, only for a switch and oversubscription that has none yet.


class Found(NamedTuple):
    exploration: Exploration
    files: dict[Option, YamlFile]


def no_progress(steps: int) -> AbstractContextManager[Callable[[str], None]]:
    return nullcontext(lambda step: None)


def explore(start: Start, progress: Progress = no_progress) -> Found:
    space = Space(start)
    candidates, reasons = size_all(space, progress)
    search = Search(start, candidates)
    with progress(len(candidates)) as starting:
        search.plan_contenders(starting)
        search.plan_runners_up(starting)
    reasons |= {shape.switch: reason for shape, reason in reversed(search.failures)}
    if not search.options:
        raise _impossible(reasons)
    options = sorted(search.options, key=lambda option: option.rank)
    left_out = {name: why for name, why in reasons.items() if all(each.shape.switch != name for each in options)}
    notes = [*start.notes, *_failure_notes([each for each in search.failures if each[0].switch not in left_out])]
    if untried := space.untried:
        remedy = "name it with --set switch=MODEL, and give its max_w in a design"
        notes.append(
            f"Not tried, as the catalog has no maximum watts for them: {some(untried, 3)}. To try one, {remedy}."
        )
    design, hosts, gpus = start.design, space.hosts, gpus_of(start.design)
    exploration = Exploration(
        name=str(start.file.tree["name"]),
        subject=f"{gpus:,} GPUs in " * bool(gpus) + f"{len(hosts.devices):,} x {hosts.model_name}",
        options=options,
        effort=search.effort,
        left_out=left_out,
        terms=start.terms,
        has_prices=bool(design.price_list.lines),
        currency="".join(design.price_list.currencies),
        is_floor_assumed=design.floor.is_assumed,
        notes=notes,
    )
    return Found(exploration, {option: search.options[option].file for option in options})


def size_all(space: Space, progress: Progress = no_progress) -> tuple[list[Candidate], dict[str, str]]:
    """The candidates, and for each switch that has none, the reason."""
    families = space.families
    candidates: list[Candidate] = []
    reasons: dict[str, str] = {}
    _ = space.placements  # A floor that the hosts do not fit is the user's to mend, and no switch's fault.
    workers = min(cores(), len(families))
    with progress(len(families)) as starting, results_of(partial(candidates_of, space), families, workers) as results:
        for family, (found, reason) in results:
            starting(f"Sizing {family.switch}")
            candidates += found
            reasons |= {} if found else {family.switch: reason}
    return candidates, reasons


def _failure_notes(failures: Sequence[tuple[Shape, str]]) -> Iterator[str]:
    """An example of each of the commonest reasons, which are told apart by their first word that is no figure."""
    alike: dict[str, list[tuple[Shape, str]]] = {}
    for shape, reason in failures:
        alike.setdefault("".join(re.findall("[a-z]{3,}", reason)[:1]), []).append((shape, reason))
    for group in sorted(alike.values(), key=len, reverse=True)[:3]:
        shape, reason = group[0]
        yield f"{counted(len(group), 'candidate')} gave no option, such as {shape}: {reason.rstrip('.')}."


def _impossible(reasons: dict[str, str]) -> InputError:
    by_reason: dict[str, list[str]] = {}
    for switch, reason in reasons.items():
        by_reason.setdefault(reason, []).append(switch)
    problems = [Problem(Place("explore", key=f"no design with {some(names)}"), why) for why, names in by_reason.items()]
    no_switch = "no switch runs the hosts' ports at that speed and protocol; change those, or add one under `models`"
    return InputError(problems or [Problem(Place("explore"), no_switch)])


class Search:
    """Its outcome is that of planning one candidate at a time, however many are planned side by side."""

    def __init__(self, start: Start, candidates: Sequence[Candidate]) -> None:
        self.job = partial(plan_candidate, start.fabric, start.design.price_list, start.terms)
        self.sized, self.waiting = len(candidates), list(candidates)
        self.options: dict[Option, Candidate] = {}
        self.failures: list[tuple[Shape, str]] = []  # each with the reason
        self.links = 0  # of all that were planned
        # No more links are in memory at once than one design may have.
        self.workers = min(cores(), self.sized, MAX_LINKS // max((each.links for each in candidates), default=1))

    def plan_contenders(self, starting: Callable[[str], None]) -> None:
        """Each kind of optics at each oversubscription gets its turn, so that the first plans prune the most."""
        self.waiting = _in_turns(self.waiting, lambda each: (each.shape.optics, each.shape.oversubscription))
        self.plan(lambda each: self.links < _MOST_LINKS and not self.is_pruned(each), starting)

    def plan_runners_up(self, starting: Callable[[str], None]) -> None:
        def is_wanted(candidate: Candidate) -> bool:
            is_shown = _switch_and_ratio(candidate) in map(_switch_and_ratio, self.options.values())
            return self.links < _CHEAP_LINKS and (len(self.options) < _ENOUGH_OPTIONS or not is_shown)

        self.waiting = _in_turns(self.waiting, _switch_and_ratio)
        self.plan(is_wanted, starting)

    def is_pruned(self, candidate: Candidate) -> bool:
        """Whether even at its best it is beaten, and not the first with its optics and its bandwidth either."""
        bound = candidate.bound
        alike = (option.score for option in self.options if option.shape.optics == candidate.shape.optics)
        is_beaten = any(option.score.beats(bound) for option in self.options)
        return is_beaten and any(score < bound and score.is_as_fast(bound) for score in alike)

    def plan(self, is_wanted: Callable[[Candidate], bool], starting: Callable[[str], None]) -> None:
        """A candidate that is once not wanted must stay so, as more are planned."""
        queue, done = self.waiting, set[int]()

        def wanted() -> Iterator[Candidate]:
            for candidate in queue:
                starting(f"Planned {self.sized - len(queue) + len(done)} of {self.sized} candidates in full")
                if is_wanted(candidate):
                    yield candidate

        with results_of(self.job, wanted(), self.workers) as results:
            for candidate, outcome in results:
                if not is_wanted(candidate):
                    continue  # The results that came in while it ran have ruled it out.
                done.add(id(candidate))
                self.links += candidate.links
                if isinstance(outcome, Option):
                    self.options[outcome] = candidate
                else:
                    self.failures.append((candidate.shape, outcome))
        self.waiting = [candidate for candidate in queue if id(candidate) not in done]

    @property
    def effort(self) -> Effort:
        planned, pruned = self.sized - len(self.waiting), sum(map(self.is_pruned, self.waiting))
        return Effort(self.sized, planned, planned - len(self.options), pruned, len(self.waiting) - pruned)


def _switch_and_ratio(candidate: Candidate) -> tuple[str, float]:
    return candidate.shape.switch, candidate.shape.oversubscription


def _in_turns(candidates: Sequence[Candidate], group_of: Callable[[Candidate], Hashable]) -> list[Candidate]:
    """The most promising of each group, then the second of each, and so on."""
    seen: Counter[Hashable] = Counter()
    turns = []
    for candidate in sorted(candidates, key=lambda each: each.bound):
        turns.append((seen[group_of(candidate)], candidate))
        seen[group_of(candidate)] += 1
    return [candidate for _, candidate in sorted(turns, key=lambda pair: pair[0])]
