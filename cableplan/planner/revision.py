"""The draft of a revision: planned with the baseline's pins, around the events on site, and under the issued ids."""

from contextlib import suppress
from functools import partial

from cableplan.core.errors import InputError
from cableplan.design.resolved import Design
from cableplan.planner.bundles import with_bundles, with_phase_bundles
from cableplan.planner.checks.phases import check_partial_baseline
from cableplan.planner.claims import with_claims_checked
from cableplan.planner.draft import Draft, first_draft, unbundled_draft
from cableplan.planner.ids import with_issued_ids
from cableplan.planner.phases import is_phase_of
from cableplan.planner.site.pins import Revising
from cableplan.planner.site.revising import has_site_events, plan_around_site, standing_for
from cableplan.result.plan import Plan


def revised_draft(design: Design, baseline: Plan) -> Draft:
    if end_state := _end_state_of(baseline, design):
        if not has_site_events(design, baseline):
            return end_state
        baseline = standing_for(baseline, end_state.plan)
    return plan_around_site(design, baseline, partial(_draft, design, baseline))


def _draft(design: Design, baseline: Plan, revising: Revising) -> Draft:
    plan, cluster, cabling, _ = unbundled_draft(design, revising.pins)
    plan = with_issued_ids(revising.recorded(plan, cabling.wiring.moves), baseline)
    plan, findings = with_claims_checked(plan, baseline, design, cabling.wire)
    findings += check_partial_baseline(plan, baseline)
    return Draft(with_bundles(plan, baseline), cluster, cabling, tuple(findings))


def _end_state_of(baseline: Plan, design: Design) -> Draft | None:
    """If the baseline is one phase of this very design, it needs no pins, and so the later phases keep their ids."""
    if baseline.manifest.phase and design.keys.phases:
        with suppress(InputError):
            draft = first_draft(design)
            if is_phase_of(baseline, draft.plan):
                return draft._replace(plan=with_phase_bundles(draft.plan, baseline))
    return None
