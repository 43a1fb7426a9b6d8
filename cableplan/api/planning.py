"""Planning a design, or a design file as `check` and `plan` do."""

from collections.abc import Callable, Iterable
from pathlib import Path

from cableplan.api.label_check import with_label_findings
from cableplan.design.load import load_variant
from cableplan.design.resolved import Design
from cableplan.planner.pipeline import run_stages
from cableplan.planner.progress import STAGES
from cableplan.result.plan import Plan, require_unchanged
from cableplan.result.storage.load import load_plan

__all__ = ["STAGES", "plan", "plan_file"]


def plan(design: Design, *, baseline: Plan | None = None, phase: int | None = None) -> Plan:
    """Plan a design. Raises InputError if it cannot be built; a link that no part can serve is an error finding.

    `baseline` is the issued plan that it revises, instead of the one that the design names. With `phase`, the plan
    holds only what is installed by then.
    """
    if not isinstance(design, Design) or not isinstance(baseline, Plan | None):
        raise TypeError(
            "plan() takes a Design from cableplan.load_design or design_from_dict, "
            "and a baseline from cableplan.load_plan or plan"
        )
    if baseline:
        require_unchanged(baseline)
    result = with_label_findings(run_stages(design, baseline, phase))
    _ = result.hash  # taken now, before the caller can change a table
    return result


def plan_file(
    design: Path, settings: Iterable[str], baseline: Path | None, phase: int | None, starting: Callable[[str], None]
) -> Plan:
    """`starting` is called with the name of each of the STAGES."""
    result = run_stages(load_variant(design, settings), load_plan(baseline) if baseline else None, phase, starting)
    return with_label_findings(result)
