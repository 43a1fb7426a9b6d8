"""Setting the figures of designs side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cableplan.api.output_file import check_output
from cableplan.outputs.comparison import Row, rows_of, write_comparison
from cableplan.result.plan import Plan
from cableplan.result.storage.overwrite import guarded_file
from cableplan.result.summary.comparison import Figures, figures
from cableplan.search.compare import Variant, plan_variant, variants_of

__all__ = ["SideBySide", "compare_variants", "variants_of"]


@dataclass(frozen=True)
class SideBySide:
    plans: dict[Variant, Plan]
    figures: list[Figures]  # for each of those
    rows: Sequence[Row]  # the figures with their labels

    def as_json(self) -> dict[str, object]:
        listed = zip(self.plans.items(), self.figures, strict=True)
        return {"designs": [{"file": str(v.file), "set": v.settings, "name": p.name, **own} for (v, p), own in listed]}


def compare_variants(
    variants: Sequence[Variant], output: Path | None, force: bool, starting: Callable[[str], None]
) -> SideBySide:
    if output:
        check_output(output, [".xlsx"], force, inputs=())
    plans = {}
    for variant in variants:
        starting(f"Planning {variant.letter}")
        plans[variant] = plan_variant(variant)
    found = list(map(figures, plans.values()))
    rows = rows_of(found, plans[variants[0]].manifest.length_unit)
    if output:
        with guarded_file(output, force) as path:
            write_comparison({variant.title: plan for variant, plan in plans.items()}, rows, path)
    return SideBySide(plans, found, rows)
