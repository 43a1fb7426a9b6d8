"""The pipeline: each stage in order, from a design to a plan."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cableplan.core.errors import InputError
from cableplan.core.findings import Finding
from cableplan.design.resolved import Design
from cableplan.media.structured.packing import pack
from cableplan.planner.addressing.assign import with_addresses
from cableplan.planner.advice.advise import advise
from cableplan.planner.baseline import named_baseline
from cableplan.planner.bundles import with_bundles, with_phase_bundles
from cableplan.planner.cabling.final_lengths import Cabling, measure_cables
from cableplan.planner.checks.all_checks import check_draft, check_totals
from cableplan.planner.checks.phases import check_partial_baseline, phase_note
from cableplan.planner.checks.revision import check_revision
from cableplan.planner.choosing import choose
from cableplan.planner.claims import with_claims_checked
from cableplan.planner.crews import with_crews
from cableplan.planner.draft import Draft
from cableplan.planner.ids import with_issued_ids
from cableplan.planner.manifest import with_manifest
from cableplan.planner.phases import check_phase, is_phase_of, until_phase, with_earlier_work
from cableplan.planner.prices import with_prices
from cableplan.planner.progress import announce, announcing_to
from cableplan.planner.site.pins import Revising
from cableplan.planner.site.revising import has_site_events, plan_around_site, refuse_site_events, standing_for
from cableplan.planner.tabulation import findings_table, tabulate
from cableplan.result.plan import Plan
from cableplan.result.totals.retotal import totaled


def run_stages(
    design: Design,
    baseline: Plan | None = None,
    phase: int | None = None,
    starting: Callable[[str], None] = lambda stage: None,
    advising: Callable[[Cabling, Plan], Iterable[Finding]] = advise,
) -> Plan:
    """`starting` is told each stage as it begins. A caller may skip or put off the advice, with its own `advising`."""
    check_phase(design, phase)
    baseline = baseline or named_baseline(design)
    design = design.revising(baseline.manifest.models) if baseline else design
    with announcing_to(starting):
        draft = _final_draft(design, baseline)
    plan, findings, advice = draft.plan, [*check_draft(draft)], [*advising(draft.cabling, draft.plan)]
    del draft  # The stages' tables take as much memory as the plan's.

    plan = totaled(with_crews(plan, design))
    plan, readdressed = with_addresses(plan, design, baseline)
    findings += [*check_totals(plan), *advice, *readdressed]
    if baseline:
        plan = with_manifest(plan, revision=baseline.manifest.revision + 1, parent=baseline.hash)
        findings += check_revision(plan, baseline)
    if phase is not None:
        phase = int(phase)  # one from a DataFrame may be a float
        plan = totaled(with_earlier_work(until_phase(plan, phase), baseline))
        findings.append(phase_note(phase, baseline))
    return replace(plan, findings=findings_table(findings))


def _draft(design: Design, baseline: Plan | None, revising: Revising) -> Draft:
    cluster, link_lengths, selection = choose(design, revising.pins)
    packed = pack(selection, link_lengths.demand, link_lengths.zones, revising.pins)
    cabling = measure_cables(link_lengths, packed)
    announce("Totaling")
    plan = revising.recorded(tabulate(cabling, cluster), cabling.wiring.moves)
    plan = with_prices(plan, cabling)
    findings: list[Finding] = []
    if baseline:
        plan = with_issued_ids(plan, baseline)
        plan, findings = with_claims_checked(plan, baseline, design, cabling.wire)
        findings += check_partial_baseline(plan, baseline)
    return Draft(with_bundles(plan, baseline), cluster, cabling, tuple(findings))


def _final_draft(design: Design, baseline: Plan | None) -> Draft:
    if not baseline:
        refuse_site_events(design)
        return _draft(design, None, Revising())
    if end_state := _end_state_of(baseline, design):
        if not has_site_events(design, baseline):
            return end_state
        baseline = standing_for(baseline, end_state.plan)
    return plan_around_site(design, baseline, partial(_draft, design, baseline))


def _end_state_of(baseline: Plan, design: Design) -> Draft | None:
    """If the baseline is one phase of this very design, it needs no pins, and so the later phases keep their ids."""
    if baseline.manifest.phase and design.keys.phases:
        with suppress(InputError):
            draft = _draft(design, None, Revising())
            if is_phase_of(baseline, draft.plan):
                return draft._replace(plan=with_phase_bundles(draft.plan, baseline))
    return None
