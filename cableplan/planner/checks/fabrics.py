"""Oversubscription that exceeds a fabric's limit, or does not suit its workload."""

from collections.abc import Iterator
from math import prod

from cableplan.core.codes import FabricCode
from cableplan.core.findings import Finding
from cableplan.result.plan import Plan
from cableplan.result.summary.fabric_figures import FabricLinks

SUITED_RATIO = {"training": 1, "storage": 2, "inference": 8, "general": 8}


def check_fabrics(plan: Plan) -> Iterator[Finding]:
    for name, shape in plan.manifest.fabrics.items():
        if not shape.ratio_limits and not shape.workload:
            continue
        ratios = FabricLinks(plan, name, shape).ratios()
        for tier, limit in shape.ratio_limits.items():
            if ratios.get(tier, 0) > round(limit, 3):
                message = (
                    f"Hosts in spare cages make a {tier} {ratios[tier]:.3g}:1, over its {limit:.3g}:1. "
                    "Leave a slot empty for them with `omit`, or give them `leaves: own`."
                )
                yield Finding(FabricCode.RATIO_EXCEEDED, f"{name}.{tier}", message)
        overall = prod(max(ratio, 1) for ratio in ratios.values())
        if shape.workload and overall > SUITED_RATIO[shape.workload]:
            message = (
                f"It is oversubscribed {overall:.3g}:1 from end to end, and {shape.workload} work calls for at most "
                f"{SUITED_RATIO[shape.workload]}:1. Lower its `oversubscription`, or add uplinks."
            )
            yield Finding(FabricCode.UNSUITED_RATIO, name, message)
