"""The verdict on each link of a list."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.codes import PartCode
from cableplan.core.plan_tables import Findings, Links
from cableplan.core.rows import each, index_of, take
from cableplan.core.tables import Bools, Floats, Ints, Texts, Values, arrays, texts
from cableplan.core.units import RACK_UNIT_M, LengthUnit, format_length, format_speed
from cableplan.core.words import squeezed
from cableplan.importing.draft import Draft
from cableplan.importing.inventory import Listed
from cableplan.importing.reading import UNKNOWN_PART, sold_lengths
from cableplan.importing.review.blame import SHARED, blame
from cableplan.importing.review.implied import needs_of
from cableplan.importing.review.result import BAD_PORT, NO_FIT, OK, TOO_SHORT, UNCHECKED, Implied, Verdicts
from cableplan.planner.choosing import choose
from cableplan.planner.pipeline import run_stages
from cableplan.sheets import extras
from cableplan.sheets.cable_types import describe
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import SheetLinks

_ANY_LENGTH_M = 0.5  # for a link whose length nothing tells, so that no part fails for its reach
_LENGTH_ROUNDING = 0.1  # as where a 1 m cable is listed as 3 ft
_OF_REACH = ("length", "loss")
_WHATEVER_THE_CAGES = ("pin", *_OF_REACH)  # the rules that a stand-in cannot be the cause of
_KNOWN_GRADES = ("", "OM3", "OM4", "OM5", "OS2")


def judge_links(draft: Draft, has_floor: bool, unit: LengthUnit) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """Verdicts, row for row with the draft's links; Implied; and warnings about the list as a whole."""
    return _Judge(draft, has_floor, unit).judged()


class _Judge:
    def __init__(self, draft: Draft, has_floor: bool, unit: LengthUnit) -> None:
        self.has_floor, self.unit = has_floor, unit
        self.link, count = arrays(draft.links), len(draft.links)
        self.verdict, self.why = np.full(count, "", object), np.full(count, "", object)
        device = arrays(draft.inventory.devices)
        self.ends = [device.at(index_of(device[Listed.device], self.link[f"{end}_device"])) for end in ENDS]
        self.ordered, measured = self.link[SheetLinks.ordered_length_m], self.link[SheetLinks.length_m]
        self.is_measured = ~np.isnan(measured)
        self.is_on_floor = has_floor & (self.ends[0][Listed.rack] != "") & (self.ends[1][Listed.rack] != "")
        self.has_route = self.is_measured | self.is_on_floor
        # Where the planner has to guess the places, the route must not decide anything.
        route = np.where(self.has_route, measured, np.nan_to_num(self.ordered, nan=_ANY_LENGTH_M))
        self.draft = replace(draft, links=SheetLinks.frame(self.link | {SheetLinks.length_m: route}))
        models = draft.bare.catalog.models
        self.stand_in = [
            each(end[Listed.model], lambda name: models[name].evidence == "unconfirmed", bool) for end in self.ends
        ]
        self.speed_source = texts(signal.source for signal in draft.signals.signals)

    def judged(self) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
        self._judge_ports()
        self._judge_fit()
        needs: dict[str, Values] = {}
        modules, warnings = Implied.of_rows([]), []
        if len(rows := self._open_rows()):
            plan = run_stages(self.draft.design(self.verdict == ""))
            self._judge_lengths(rows, plan.links[Links.routed_m].to_numpy(), plan.links[Links.media].to_numpy())
            found = needs_of(plan, self.link.at(rows), self._names_a_medium()[rows])
            modules = found.modules
            warnings = list(
                plan.findings[Findings.message][plan.findings[Findings.code] == PartCode.DUPLICATE_TAG.text]
            )
            at = index_of(rows, np.arange(len(self.why)))
            needs = {
                Verdicts.a_module: take(found.a_module, at, ""),
                Verdicts.z_module: take(found.z_module, at, ""),
                Verdicts.max_w: take(found.max_w, at, np.nan),
            }
        self._judge_the_rest()
        return Verdicts.frame({Verdicts.verdict: self.verdict, Verdicts.why: self.why, **needs}), modules, warnings

    def _open_rows(self) -> Ints:
        """The links with no verdict yet, in the order that a plan of them has."""
        return np.concatenate([np.zeros(0, np.int64), *self.draft.rows_by_fabric(self.verdict == "").values()])

    def _give(self, rows: int | Ints | Bools, verdict: str | Texts, why: str | Texts) -> None:
        self.verdict[rows], self.why[rows] = verdict, why

    def _judge_ports(self) -> None:
        for row, (column, why) in self.draft.port_faults().items():
            if self.stand_in[ENDS.index(column[0])][row] and "is already used" not in why:
                self._give(row, UNCHECKED, f"{next(self._unknown_models(row))}. As assumed, {why}")
            else:
                self._give(row, BAD_PORT, why)

    def _judge_fit(self) -> None:
        if not len(rows := self._open_rows()):
            return
        rules, misses = blame(choose(self.draft.design(self.verdict == ""), BaselinePins()))
        for row, rule, miss in zip(rows[rules != ""].tolist(), rules[rules != ""], misses[rules != ""], strict=True):
            why = miss[:1].lower() + miss[1:]
            if rule == SHARED:
                why = f"does not go with the other rows that use its cages, which take one module or plug each: {why}"
            elif rule in _OF_REACH and not np.isnan(self.ordered[row]):
                why = f"its medium does not serve {format_length(self.ordered[row], self.unit)}: {why}"
            if self.speed_source[row]:
                why += f". The list gives no speed, so {format_speed(self.link[SheetLinks.speed_gbps][row])} was taken"
            doubt = next(self._doubts(row, rule), "")
            self._give(row, UNCHECKED if doubt else NO_FIT, f"{doubt}. As assumed, {why}" if doubt else why)

    def _doubts(self, row: int, rule: str) -> Iterator[str]:
        """Why a failure may be the fault of what was assumed, and not of the row."""
        if rule not in _WHATEVER_THE_CAGES:
            yield from self._unknown_models(row)
        if self.speed_source[row] == "assumed" and rule != "pin":
            yield "the list gives no speed; add one, or use --speed"
        if rule == "legs" and not self.is_on_floor[row]:
            yield "its breakout's legs must reach racks whose places are unknown; give them with --floor"

    def _unknown_models(self, row: int) -> Iterator[str]:
        names = [end[Listed.model][row] for end, flags in zip(self.ends, self.stand_in, strict=True) if flags[row]]
        if any(name.startswith("unknown-") for name in names):
            yield "the list gives no model for an end, so its port and cage are assumed; add the models"
        elif names:
            yield f"no catalog has the {' or '.join(dict.fromkeys(names))}; add it to the `models` of --floor"

    def _judge_lengths(self, rows: Ints, routed: Floats, media: Texts) -> None:
        """`routed` and `media` are what the plan gave those rows."""
        self._give(rows[media == ""], NO_FIT, "no part serves it together with the other rows that use its cages")
        # A device with a rack and no unit may be a rack's height from where the planner put it.
        height = max((rack.keys.height_u for rack in self.draft.bare.floor.racks), default=0) * RACK_UNIT_M
        unplaced = np.sum([np.isnan(end[Listed.u][rows]) for end in self.ends], axis=0)
        doubt = np.where(self.is_measured[rows], 0, unplaced * height * (1 + self.draft.bare.keys.lengths.margin))
        spare = np.where(self.has_route[rows] & (media != ""), (self.ordered[rows] - routed).round(3), np.nan)
        for position in np.flatnonzero(spare < doubt).tolist():
            row, needed = int(rows[position]), format_length(routed[position], self.unit)
            own = format_length(self.ordered[row], self.unit)
            if spare[position] < -doubt[position]:
                self._give(row, TOO_SHORT, f"the cable is {own}, and its route needs {needed}; order at least that")
            else:
                self._give(row, UNCHECKED, f"its route needs about {needed}, and the cable is {own}; give both ends' U")

    def _names_a_medium(self) -> Bools:
        words = (SheetLinks.media, *(f"{end}_{field}" for end in ENDS for field in ("interface", "module")))
        known = sold_lengths(self.draft.bare.catalog)
        tells = (
            each(self.link[c], lambda text: bool(describe(text).media) or squeezed(text) in known, bool) for c in words
        )
        return np.asarray(np.any([*tells, self.link[SheetLinks.part] != ""], axis=0))

    def _judge_the_rest(self) -> None:
        """A link with no fault is only ok if nothing had to be left unchecked."""
        link, known = self.link, sold_lengths(self.draft.bare.catalog)
        has_length = ~np.isnan(self.ordered)
        unknown_part = extras.as_columns(link[SheetLinks.extras]).get(UNKNOWN_PART, np.full(len(self.why), "", object))
        for end in ENDS:
            is_vague = each(link[f"{end}_module"], lambda m: squeezed(m) not in known and not describe(m).media, bool)
            unknown_part = np.where(is_vague & (unknown_part == ""), link[f"{end}_module"], unknown_part)
        grade = each(link[SheetLinks.media], lambda text: describe(text).grade)
        is_old_fiber = each(grade, lambda name: name not in _KNOWN_GRADES and not name.startswith("Cat"), bool)
        typed = each(link[SheetLinks.media], lambda text: describe(text).length_m or np.nan, float)
        has_two_lengths = (abs(typed - self.ordered) > _LENGTH_ROUNDING * typed) & (link[SheetLinks.panels] == "")
        models = np.full(len(self.why), "", object)
        for row in np.flatnonzero((self.stand_in[0] | self.stand_in[1]) & (self.verdict == "")).tolist():
            models[row] = next(self._unknown_models(row))
        gaps: list[tuple[Bools, str | Values]] = [
            (models != "", models),
            (unknown_part != "", "no catalog has the part " + unknown_part + "; describe it in `parts.catalogs`"),
            (~self._names_a_medium(), "it names no cable type or part that is known, such as DAC, AOC, OM4 or OS2"),
            (is_old_fiber, "no reach is known on " + grade + "; confirm it with the modules' maker"),
            (~has_length & (self.has_floor | ~self.is_measured), "it gives no length for its cable; add one"),
            (has_two_lengths, "its cable type names another length than its length cell; make the two agree"),
            (self.has_floor & ~self.has_route, "an end is in no rack of the floor, so its route is unknown"),
            (self.has_floor & (link[SheetLinks.panels] != ""), "the way through its panels was not measured"),
        ]
        is_open, why = self.verdict == "", np.full(len(self.why), "", object)
        for has_gap, text in gaps:
            why = np.where(has_gap, np.where(why != "", why + ". Also, ", "") + text, why)
        self._give(is_open, np.where(why != "", UNCHECKED, OK)[is_open].astype(object), why[is_open])
