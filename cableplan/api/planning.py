"""Planning a design file, as `check` and `plan` do."""

from collections.abc import Callable, Iterable
from pathlib import Path

from cableplan.design.load import load_variant
from cableplan.planner.pipeline import STAGES, run_stages
from cableplan.result.plan import Plan
from cableplan.result.storage.load import load_plan

__all__ = ["STAGES", "plan_file"]


def plan_file(
    design: Path, settings: Iterable[str], baseline: Path | None, phase: int | None, starting: Callable[[str], None]
) -> Plan:
    """`starting` is called with the name of each of the STAGES."""
    return run_stages(load_variant(design, settings), load_plan(baseline) if baseline else None, phase, starting)
