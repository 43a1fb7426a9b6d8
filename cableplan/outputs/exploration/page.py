"""explore.html. It has no script, and loads nothing."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from cableplan.core.version import __version__
from cableplan.outputs.exploration import plots, words
from cableplan.outputs.report.rendering import environment, styles
from cableplan.result.exploration import OPTICS_NAMES, Exploration, Option

_FOLDER = Path(__file__).parent
_MOST_BARS = 12


class Bar(NamedTuple):
    option: Option
    parts: dict[str, float]  # each as a share of the longest bar


def write_page(found: Exploration, path: Path) -> None:
    templates = environment("m", _FOLDER).overlay()
    templates.filters = templates.filters | {
        "watts": words.watts,
        "bandwidth": words.bandwidth,
        "money": partial(words.money, currency=found.currency),
        "share": words.share,
    }
    page = templates.get_template("explore.html").render(
        found=found,
        words=words,
        frame=plots,
        plots=plots.plots(found),
        bars=_bars(found),
        optics_names=OPTICS_NAMES,
        version=__version__,
        styles=styles("colors", "page", "legends", "charts") + (_FOLDER / "explore.css").read_text(encoding="utf-8"),
    )
    path.write_text(page, encoding="utf-8", newline="\n")


def _bars(found: Exploration) -> list[Bar]:
    """What the shortlist's totals are made of."""

    def parts(option: Option) -> dict[str, float]:
        if found.is_by_cost:
            return {kind: option.cost_of(kind) for kind in words.KINDS} | {"energy": option.energy_cost or 0}
        return {"switches": option.switches_max_w, "optics": option.network_max_w - option.switches_max_w}

    shown = [option for option in found.shortlist if not (found.is_by_cost and option.unpriced)][:_MOST_BARS]
    longest = max(sum(parts(option).values()) for option in shown) or 1
    return [Bar(option, {name: part / longest for name, part in parts(option).items()}) for option in shown]
