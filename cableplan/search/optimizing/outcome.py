"""What the search found, and the words for it."""

from dataclasses import dataclass

from cableplan.core.errors import some
from cableplan.core.units import format_length
from cableplan.design.floor_plan import Rack
from cableplan.floor.placement import Places
from cableplan.result.plan import Plan
from cableplan.search.optimizing.request import Request

_GOALS = {"power": "The optics' maximum", "length": "The ordered length", "cost": "The cost of the cabling"}


@dataclass(frozen=True)
class Optimized:
    request: Request
    text: str  # of the new design
    plan: Plan
    plan_before: Plan
    before: float
    after: float
    lower_bound: float
    movable: int  # switches
    moved: Places
    movable_racks: int
    moved_racks: list[Rack]
    is_cut_short: bool  # by the clock, so that another run may give another layout
    unpriced: list[str]  # the parts that other layouts would have needed
    uncounted: list[str]  # the parts with no price that the figures leave out
    full_trays: list[str]  # those whose fill held the search back
    new_warnings: list[str]  # the codes of those that the input did not have

    @property
    def saving(self) -> float:
        return round(self.before - self.after, 3)

    @property
    def saving_share(self) -> float:
        return round(self.saving / self.before, 4) if self.before else 0

    def worded(self, figure: float) -> str:
        manifest = self.plan.manifest
        if self.request.goal == "length":
            return format_length(round(figure, 1), manifest.length_unit)
        return f"{figure:,.0f} W" if self.request.goal == "power" else f"{figure:,.2f} {manifest.currency}".strip()

    @property
    def headline(self) -> str:
        goal, before, after = _GOALS[self.request.goal], self.worded(self.before), self.worded(self.after)
        if not self.saving:
            return f"{goal} stays at {after}."
        return f"{goal} goes from {before} to {after}, which saves {self.saving_share:.1%}."

    @property
    def notes(self) -> list[str]:
        notes = []
        if not self.movable and not self.movable_racks:
            notes.append("Nothing may move: all is issued, existing or fixed, or has cables of a stated length.")
        if self.is_cut_short:
            notes.append("The clock ended the search, so another run may differ. Raise --seconds.")
        if self.unpriced:
            notes.append(f"Layouts that need {some(self.unpriced)} were passed over, as those have no price.")
        if self.uncounted:
            parts = some(self.uncounted)
            notes.append(f"The figures leave out {parts}, which have no price. No more of those are needed.")
        if self.full_trays:
            notes.append(f"The fill of {some(self.full_trays)} held the search back. Larger trays may save more.")
        if self.new_warnings:
            notes.append(f"The new layout brings warnings of its own: {some(self.new_warnings)}.")
        if self.plan.has_errors:
            notes.append("The plan has errors; `cableplan check` lists them.")
        return notes
