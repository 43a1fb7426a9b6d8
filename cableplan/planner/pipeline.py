"""The pipeline: each stage in order, from a design to a plan.

What only revisions, phases or addresses need is imported when they need it, so that other plans start sooner.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from cableplan.core.findings import Finding
from cableplan.design.resolved import Design
from cableplan.planner.advice.advise import advise
from cableplan.planner.baseline import named_baseline
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.checks.all_checks import check_draft, check_totals
from cableplan.planner.checks.phases import check_phase, phase_note
from cableplan.planner.crews import with_crews
from cableplan.planner.draft import Draft, first_draft
from cableplan.planner.manifest import with_manifest
from cableplan.planner.progress import announcing_to
from cableplan.planner.tabulation import findings_table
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

    plan, readdressed = _addressed(totaled(with_crews(plan, design)), design, baseline)
    findings += [*check_totals(plan), *advice, *readdressed]
    if baseline:
        from cableplan.planner.checks.revision import check_revision

        plan = with_manifest(plan, revision=baseline.manifest.revision + 1, parent=baseline.hash)
        findings += check_revision(plan, baseline)
    if phase is not None:
        from cableplan.planner.phases import until_phase, with_earlier_work

        phase = int(phase)  # one from a DataFrame may be a float
        plan = totaled(with_earlier_work(until_phase(plan, phase), baseline))
        findings.append(phase_note(phase, baseline))
    return replace(plan, findings=findings_table(findings))


def _final_draft(design: Design, baseline: Plan | None) -> Draft:
    if baseline:
        from cableplan.planner.revision import revised_draft

        return revised_draft(design, baseline)
    if design.has_site_rows:
        raise design.refusal(("site",), "its events change an issued plan; name that with `baseline` or --baseline")
    return first_draft(design)


def _addressed(plan: Plan, design: Design, baseline: Plan | None) -> tuple[Plan, list[Finding]]:
    if not any(fabric.addressing for fabric in design.keys.fabrics.values()):
        return plan, []
    from cableplan.planner.addressing.assign import with_addresses

    return with_addresses(plan, design, baseline)
