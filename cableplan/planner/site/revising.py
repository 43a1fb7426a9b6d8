"""Planning a revision with the site's events: refusing those that cannot work, and dropping those that are outdated."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.codes import RevisionCode
from cableplan.core.errors import Problem, raise_if_any, some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links, Modules, Moves, Routes
from cableplan.core.rows import index_of, take
from cableplan.core.site_pins import PLUGGED
from cableplan.core.tables import Bools, Ints, arrays
from cableplan.core.words import counted
from cableplan.design.resolved import Design
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.checks.links import unresolved_links
from cableplan.planner.draft import Draft
from cableplan.planner.manifest import with_manifest
from cableplan.planner.site.events import HOLDS, LAPSED, Event, events_of, site_table
from cableplan.planner.site.pins import Revising, links_in_cage, revising
from cableplan.result.difference.followed import followed_hops, followed_links
from cableplan.result.difference.matching import same_rows
from cableplan.result.difference.rerouting import are_rerouted
from cableplan.result.plan import Plan


def has_site_events(design: Design, baseline: Plan) -> bool:
    return design.has_site_rows or not baseline.site.empty


def standing_for(phase: Plan, whole: Plan) -> Plan:
    """The end state that an issued phase is part of, to revise in its place. So the later phases keep their ids."""
    return with_manifest(replace(whole, site=phase.site), revision=phase.manifest.revision)


def _site_log(design: Design, baseline: Plan) -> list[Event]:
    """The baseline's events and the sheet's, oldest first."""
    log = events_of(baseline.site, design.file.place("site"))
    if design.site is None:
        return log
    from cableplan.planner.site.log import brought_up_to_date  # which needs the slow `sheets`

    return brought_up_to_date(log, design.site, design, baseline)


def pins_with_site(design: Design, baseline: Plan | None) -> BaselinePins:
    """For a caller that runs only some of the stages."""
    if not baseline:
        return BaselinePins()
    return revising(baseline, _site_log(design, baseline), design.file.place("site")).pins


def plan_around_site(design: Design, baseline: Plan, stages: Callable[[Revising], Draft]) -> Draft:
    """`stages` plans the design. It runs again if an earlier event turns out no longer to apply."""
    first = log = _site_log(design, baseline)
    while True:
        draft = stages(revising(baseline, log, design.file.place("site")))
        outcome = _Outcome(baseline, draft.plan, draft.cabling)
        outdated = [each.state == HOLDS and outcome.outdates(each) for each in log]
        if not any(outdated):
            break
        log = [each._replace(state=LAPSED) if is_old else each for each, is_old in zip(log, outdated, strict=True)]
    raise_if_any(problem for each in log if outcome.is_new(each) for problem in outcome.faults(each))
    log = [outcome.carried(each) if each.state == HOLDS else each for each in log]
    lapsed = [now for now, was in zip(log, first, strict=True) if now.state != was.state]
    findings = (*draft.findings, *outcome.notes(log, lapsed))
    return draft._replace(plan=replace(draft.plan, site=site_table(log)), findings=findings)


@dataclass(frozen=True)
class _Outcome:
    """What has become of the baseline's links and cables in the revision."""

    baseline: Plan
    plan: Plan
    cabling: Cabling

    def is_new(self, event: Event) -> bool:
        return event.state == HOLDS and event.revision > self.baseline.manifest.revision

    def outdates(self, event: Event) -> bool:
        """Whether an earlier revision's event would mislead this one."""
        if event.device and self._has_other_model(event.device):
            return True
        if self.is_new(event):
            return False
        if event.event == "length":
            return any(map(self._is_laid_otherwise, event.cables))
        return event.event == "part" and bool(len(self._failed(event)))

    def faults(self, event: Event) -> Iterator[Problem]:
        cell = event.value_cell if event.value else event.subject_cell
        if len(failed := self._failed(event)):
            links = self.plan.links[Links.link].to_numpy()[failed]
            why = next(each for each in unresolved_links(self.cabling, self.plan) if links[0] in each.subjects)
            yield Problem(cell, f"{event} leaves {counted(len(links), 'link')} without a cable. {why.message}")
        elif event.event == "part" and event.is_of_cable:
            parts = self.plan.cables[Cables.part].to_numpy()[self._cables_now(event.cables)]
            if len(parts) and parts.tolist() != [event.to]:
                yield Problem(cell, f"one {event.to} cannot carry the links of {event.name}; check the part number")

    def carried(self, event: Event) -> Event:
        """With its subject as the revision has it: a cable that moves takes another id, and a module another cage."""
        if event.is_of_cable:
            cables = self.plan.cables[Cables.cable].to_numpy()[self._cables_now(event.cables)]
            return event._replace(name=";".join(cables)) if len(cables) else event._replace(state=LAPSED)
        if event.event == "part":
            sides = zip((Links.a_cage, Links.z_cage), links_in_cage(self.baseline, *event.about[:2]), strict=True)
            cages = [
                self.plan.links[cage].iloc[now] for cage, rows in sides for now in self._link_now[rows] if now >= 0
            ]
            stays = event.cage in cages
            return event._replace(cage=event.cage if stays else cages[0]) if cages else event._replace(state=LAPSED)
        return event

    def notes(self, log: Sequence[Event], lapsed: Sequence[Event]) -> Iterator[Finding]:
        new = [each for each in log if self.is_new(each)]
        if holding := sum(each.state == HOLDS for each in log):
            message = f"The plan follows {counted(holding, 'event')} on site, {len(new):,} of them new"
            yield Finding(RevisionCode.SITE, "site", f"{message}. tables/site.csv lists them.")
        now, was = arrays(self.plan.moves), self.baseline.moves
        is_work = (same_rows(self.plan.moves, was, (Moves.device, Moves.port)) < 0) & (now[Moves.cause] != PLUGGED)
        if is_work.any():
            ends = (now[name][is_work] for name in (Moves.device, Moves.port))
            message = (
                f"In place of {counted(int(is_work.sum()), 'dead or taken port')}, the plan uses "
                f"{some(map(':'.join, zip(*ends, strict=True)))}. tables/moves.csv has them all."
            )
            yield Finding(RevisionCode.SITE, "site", message)
        if lapsed:
            message = (
                f"No longer followed: {some(map(str, lapsed))}. The device has gone or is of another model, or the "
                "cable has gone, no longer passes or takes another way. Add a new row for whatever still applies."
            )
            yield Finding(RevisionCode.LAPSED_EVENT, "site", message)

    @cached_property
    def _link_now(self) -> Ints:
        """For each link of the baseline, its row in the revision, or -1."""
        return followed_links(self.baseline, self.plan)

    @cached_property
    def _cable_of_hop_now(self) -> Ints:
        """For each hop of the baseline, the row of its cable in the revision, or -1."""
        hop = followed_hops(self.baseline, self.plan, self._link_now)
        return take(index_of(self.plan.cables[Cables.cable], self.plan.hops[Hops.cable]), hop, -1)

    def _cables_now(self, cables: Sequence[str]) -> Ints:
        rows = np.unique(self._cable_of_hop_now[self.baseline.hops[Hops.cable].isin(cables)])
        return rows[rows >= 0]

    def _has_other_model(self, device: str) -> bool:
        """Or has gone. A baseline of one phase may not have it yet."""
        was, now = (plan.devices.loc[plan.devices[Devices.device] == device, Devices.model] for plan in self._plans)
        return now.empty or (not was.empty and was.iloc[0] != now.iloc[0])

    @property
    def _plans(self) -> tuple[Plan, Plan]:
        return self.baseline, self.plan

    def _is_laid_otherwise(self, cable: str) -> bool:
        now = self._cables_now([cable])[:1]
        was = index_of(self.baseline.cables[Cables.cable], [cable] * len(now))
        if not len(now):
            return False
        places = [_places(plan, row) for plan, (row,) in zip(self._plans, (was, now), strict=True)]
        return not places[0] <= places[1] or bool(are_rerouted(self.baseline, self.plan, was, now)[0])

    def _failed(self, event: Event) -> Ints:
        """The rows, in the revision, of the links that the event affects and that have lost their parts."""
        rows = self._link_now[self._links_affected(event) & (self.baseline.links[Links.media] != "").to_numpy()]
        rows = rows[rows >= 0]
        return np.asarray(rows[self.plan.links[Links.media].to_numpy()[rows] == ""])

    def _links_affected(self, event: Event) -> Bools:
        """For each link of the baseline."""
        links, hops, cables = self.baseline.links, self.baseline.hops, self.baseline.cables
        if event.device:
            at_cage = np.concatenate(links_in_cage(self.baseline, event.device, event.cage))
            return np.isin(np.arange(len(links)), at_cage)
        if event.event == "blocked-tray":
            routes = self.baseline.routes
            in_tray = np.array([event.name in trays.split(";") for trays in routes[Routes.trays]], bool)
            ids = cables.loc[cables[Cables.route].isin(routes[Routes.route][in_tray]), Cables.cable].tolist()
        elif event.event == "equivalent":
            ids = _cables_with(self.baseline, event.replaced.split(";"))
        else:
            ids = event.cables
        return links[Links.link].isin(hops.loc[hops[Hops.cable].isin(ids), Hops.link]).to_numpy()


def _cables_with(plan: Plan, parts: Sequence[str]) -> list[str]:
    """Those that are one of these parts, or end in a device that is or holds one."""
    holders = [table.loc[table[Modules.part].isin(parts), Modules.device] for table in (plan.modules, plan.fittings)]
    holders.append(plan.modules.loc[plan.modules[Modules.adapter].isin(parts), Modules.device])
    holders.append(plan.devices.loc[plan.devices[Devices.model].isin(parts), Devices.device])
    plugged = plan.ends.loc[plan.ends[Ends.device].isin(np.concatenate(holders)), Ends.cable]
    return [*plan.cables.loc[plan.cables[Cables.part].isin(parts), Cables.cable], *plugged]


def _places(plan: Plan, cable: int) -> set[tuple[str, int]]:
    """The rack and unit of each device that a cable is plugged into."""
    at = plan.ends.loc[plan.ends[Ends.cable] == plan.cables[Cables.cable].iloc[cable], Ends.device]
    devices = plan.devices[plan.devices[Devices.device].isin(at)]
    return set(zip(devices[Devices.rack], devices[Devices.u], strict=True))
