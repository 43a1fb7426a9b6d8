"""The colors of fabrics and media, which labels and the report share."""

from itertools import cycle

import numpy as np

from cableplan.core.plan_tables import Cables
from cableplan.core.tables import Texts
from cableplan.result.plan import Plan

# Okabe and Ito's colors, which color-blind readers can tell apart.
_FABRICS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555")
# Fiber takes the color of its usual jacket.
_MEDIA = {
    "dac": "#444444",
    "acc": "#a0622d",
    "aec": "#e4572e",
    "aoc": "#9b59b6",
    "multimode": "#14b8c4",
    "single-mode": "#f2c200",
    "twisted-pair": "#2563c9",
}


def fabric_colors(plan: Plan) -> dict[str, str]:
    return _with_own(plan, dict(zip(plan.manifest.fabrics, cycle(_FABRICS))))


def medium_colors(plan: Plan) -> dict[str, str]:
    return _with_own(plan, _MEDIA)


def cable_media(plan: Plan) -> Texts:
    """Each cable's value of `parts.media`."""
    kind, grade = plan.cables[Cables.kind].to_numpy(), plan.cables[Cables.fiber].to_numpy()
    media: Texts = kind.copy()
    is_fiber = (kind == "fiber") | (kind == "trunk")
    media[is_fiber] = "multimode"
    media[np.logical_and(is_fiber, grade == "OS2")] = "single-mode"
    return media


def _with_own(plan: Plan, colors: dict[str, str]) -> dict[str, str]:
    """The colors, but for those that the design's `labels.colors` replaces."""
    return {name: plan.manifest.labels.colors.get(name, color) for name, color in colors.items()}
