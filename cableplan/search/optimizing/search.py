"""The search for a better layout. Racks and switches take turns, and each turn's result is planned in full."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cableplan.core.errors import InputError, some
from cableplan.core.plan_tables import Devices, Findings
from cableplan.core.tables import arrays
from cableplan.core.yamlfile import parse_yaml
from cableplan.design.editing import with_places
from cableplan.design.load import resolve
from cableplan.design.rack_edits import with_racks_moved
from cableplan.design.resolved import Design
from cableplan.design.rewriting import rewritten
from cableplan.floor.placement import Places
from cableplan.media.searches import CatalogSearches
from cableplan.planner.baseline import named_baseline
from cableplan.planner.pipeline import run_stages
from cableplan.result.plan import Plan
from cableplan.search.optimizing.goals import Goal, parts_without_price
from cableplan.search.optimizing.limits import Limits, rack_watts
from cableplan.search.optimizing.occupancy import Occupancy
from cableplan.search.optimizing.outcome import Optimized
from cableplan.search.optimizing.priced_layout import PricedLayout
from cableplan.search.optimizing.rack_rows import RackRows
from cableplan.search.optimizing.request import Move, Request
from cableplan.search.optimizing.trial import Trial
from cableplan.search.optimizing.turns import Turn

_STEPS_A_SECOND = 2_000  # well under what a slow machine does, so that the steps end the search and not the clock
_STEPS_A_SWITCH = 2_000
_STEPS_A_RACK = 400
_TRIES = 3


def optimize(design: Design, text: str, request: Request, starting: Callable[[str], None]) -> Optimized:
    """`text` is the design's own. The plan of the last turn may run past the request's seconds."""
    deadline = time.monotonic() + request.seconds
    request.check(design)
    starting("Planning")
    search = _LayoutSearch(design, text, request, lambda: time.monotonic() > deadline)
    for move, share in request.turns(len(design.floor.racks)):
        starting(f"Moving {move}")
        search.take_turn(move, int(share * request.seconds * _STEPS_A_SECOND))
    return search.result()


@dataclass(frozen=True)
class _Planned:
    """A layout as a design's text, and all that the search needs to go on from it."""

    text: str
    design: Design
    plan: Plan
    stated: Places  # the places that the search has written into the text


class _LayoutSearch:
    def __init__(self, design: Design, text: str, request: Request, is_late: Callable[[], bool]) -> None:
        self.request, self.is_late, self.random = request, is_late, np.random.default_rng(request.seed)
        self.goal = Goal(request.goal, design.catalog, design.price_list)
        self.baseline, self.searches = named_baseline(design), CatalogSearches(design.catalog)
        self.first = self.best = _Planned(text, design, run_stages(design, self.baseline), {})
        parts = parts_without_price(self.first.plan)
        if request.goal == "cost" and parts and not self.goal.of_plan(self.first.plan):
            message = f"--for cost needs a price for {some(parts)}; name a sheet that has them"
            raise design.refusal(("parts", "prices"), message)
        self.rows = RackRows(design.floor.racks)
        self.original, self.is_cut_short = self.current, False
        has_panels = bool(self.current.link_lengths.layout.panel_zones)
        self.limits = Limits(self.first.plan, self.goal, self.rows, has_panels, self.baseline)

    @cached_property
    def current(self) -> PricedLayout:
        """The best layout so far."""
        return PricedLayout(self.best.design, self.baseline, self.goal, self.searches)

    def take_turn(self, move: Move, steps: int) -> None:
        """If its layout overloads a rack or a tray, it is repeated with more care and half the steps."""
        if not (count := int(getattr(self.original.movable, move).sum())):
            return
        steps = min(steps, count * (_STEPS_A_RACK if move == "racks" else _STEPS_A_SWITCH))
        orders = dict(self.rows.orders)
        for attempt in range(_TRIES):
            self.is_cut_short |= self.is_late()
            if self.is_cut_short:
                break
            places = self._annealed(move, max(steps // 2**attempt, 1))
            self.is_cut_short = self.is_late()
            if not places and self.rows.orders == orders:
                break
            found = self._planned(places)
            is_overloaded = self.limits.learn_from(found.plan if found else None)
            if found and not is_overloaded and self._is_better(found.plan):
                self.best = found
                del self.current
                break
            self.rows.take(orders)
            if not is_overloaded:
                break

    def _is_better(self, plan: Plan) -> bool:
        return self.limits.allows(plan) and self.limits.score(plan) < self.limits.score(self.best.plan)

    def _annealed(self, move: Move, steps: int) -> Places:
        """The switches' new places, if any have moved. Racks move in `rows`."""
        current, limits = self.current, self.limits
        occupancy = Occupancy(current.link_lengths, self.best.plan, limits.barred)
        trial = Trial(current.link_lengths, current.pricing, occupancy)
        turn = Turn(trial, limits.capacity(trial, current.link_lengths.layout), self.random, self.is_late)
        if move == "racks":
            turn.move_racks(self.rows, self.original.movable.racks, rack_watts(self.best.plan), steps)
            return {}
        turn.move_switches(
            current.movable.switches, steps // (2 if turn.capacity else 1), is_first=not self.best.stated
        )
        rows = np.flatnonzero(current.movable.switches).tolist()
        places = {current.names[n]: (occupancy.racks[occupancy.rack[n]].name, int(occupancy.u[n])) for n in rows}
        return {} if places.items() <= _places(self.best.plan).items() else places

    def _planned(self, places: Places) -> _Planned | None:
        """The input with its racks and switches moved. A device that would shift into their room is held too."""
        design, text = self.first.design, self.first.text
        if racks := self.rows.moved_racks():
            text = rewritten(text, with_racks_moved(design, racks))
        was, stated = _places(self.best.plan), self.best.stated | places
        for attempt in range(_TRIES):
            new_text = with_places(text, stated) if stated else text
            try:
                new_design = resolve(parse_yaml(new_text, design.file.name))
                plan = run_stages(new_design, self.baseline)
            except InputError:  # The devices that are not held may have taken each other's room.
                shifted = was
            else:
                now = _places(plan)
                shifted = {name: at for name, at in was.items() if name not in stated and now.get(name, at) != at}
                if not shifted:
                    return _Planned(new_text, new_design, plan, stated)
            if shifted.keys() <= stated.keys():
                break
            stated = (was if attempt else shifted) | stated  # If holding those was not enough, all are held.
        return None

    def result(self) -> Optimized:
        before, plan, original = self.first.plan, self.best.plan, self.original
        moves = self.request.moves
        after, was = self.goal.of_plan(plan), _places(before)
        uncounted = parts_without_price(before) | parts_without_price(plan) if self.goal.name == "cost" else {}
        # The lower bound will ask for lengths that no layout had.
        unpriced = [part for part in self.goal.unpriced if part not in uncounted]
        return Optimized(
            request=self.request,
            text=self.best.text,
            plan=plan,
            plan_before=before,
            before=self.goal.of_plan(before),
            after=after,
            lower_bound=min(original.lower_bound(moves), after),
            movable=int(original.movable.switches.sum()) * ("switches" in moves),
            moved={name: place for name, place in _places(plan).items() if place != was.get(name, place)},
            movable_racks=int(original.movable.racks.sum()) * ("racks" in moves),
            moved_racks=self.rows.moved_racks(),
            is_cut_short=self.is_cut_short,
            unpriced=unpriced,
            uncounted=list(uncounted),
            full_trays=sorted(self.limits.watched),
            new_warnings=sorted(_warnings(plan) - _warnings(before)),
        )


def _warnings(plan: Plan) -> set[str]:
    return set(plan.findings.loc[plan.findings[Findings.severity] == "warning", Findings.code])


def _places(plan: Plan) -> Places:
    device = arrays(plan.devices, plan.devices[Devices.role].to_numpy() != "panel")
    places = zip(device[Devices.rack], device[Devices.u].tolist(), strict=True)
    return dict(zip(device[Devices.device], places, strict=True))
