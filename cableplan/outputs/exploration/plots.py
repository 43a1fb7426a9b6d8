"""The geometry of the page's scatter plots."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from cableplan.result.exploration import Exploration, Option

WIDTH, HEIGHT = 560, 330
LEFT, RIGHT, TOP, BOTTOM = 52, WIDTH - 18, 14, HEIGHT - 42
_LABEL_WIDTH, _LABEL_HEIGHT = 17, 12


class Axis(NamedTuple):
    title: str
    ticks: list[tuple[float, str]]  # each position with its label
    position: Callable[[float], float]


class Dot(NamedTuple):
    option: Option
    x: float
    y: float
    radius: float
    label_y: float | None


class Plot(NamedTuple):
    title: str
    about: str
    x: Axis
    y: Axis
    dots: list[Dot]  # in the order in which they are painted


def plots(found: Exploration) -> list[Plot]:
    gbps = {option: option.bisection_gbps / 1000 for option in found.options}
    about = "Upper left is better."
    about += " Some watts are unknown, and so too low." * any(option.unknown_watts for option in found.options)
    drawn = [_plot(found, "Bandwidth against power", about, "Bisection (Tb/s)", gbps, is_sized=False)]
    if costs := {option: option.total_cost for option in found.options if option.total_cost is not None}:
        unit, name = (1e6, "millions") if max(costs.values()) >= 2e6 else (1e3, "thousands")
        about = "Lower left is better; larger is more bandwidth."
        about += f" {len(found.options) - len(costs)} have no total." * (len(costs) < len(found.options))
        title = f"Total cost ({f'{found.currency} {name}'.strip()})"
        scaled = {option: cost / unit for option, cost in costs.items()}
        drawn.insert(0, _plot(found, "Cost against power", about, title, scaled, is_sized=True))
    return drawn


def _plot(found: Exploration, title: str, about: str, y_title: str, ys: Mapping[Option, float], is_sized: bool) -> Plot:
    x = _axis("Network maximum (kW)", [option.network_max_w / 1000 for option in ys], LEFT, RIGHT)
    y = _axis(y_title, list(ys.values()), BOTTOM, TOP)
    most = max(option.bisection_gbps for option in ys) or 1
    dots: list[Dot] = []
    for option in sorted(ys, key=lambda option: option not in found.marked):
        radius = round(2 + 6 * option.bisection_gbps / most, 1) if is_sized else 5.5
        dot = Dot(option, x.position(option.network_max_w / 1000), y.position(ys[option]), radius, None)
        dots.append(_labeled(dot, dots) if option in found.shortlist else dot)
    return Plot(title, about, x, y, dots[::-1])


def _labeled(dot: Dot, others: Sequence[Dot]) -> Dot:
    """Above it or below it, wherever no other label is."""
    near = [other.label_y for other in others if other.label_y and abs(other.x - dot.x) < _LABEL_WIDTH]
    places = (dot.y - dot.radius - 4, dot.y + dot.radius + _LABEL_HEIGHT)
    return dot._replace(label_y=next((y for y in places if all(abs(y - at) >= _LABEL_HEIGHT for at in near)), None))


def _axis(title: str, values: Sequence[float], start: float, end: float) -> Axis:
    """With ticks at round numbers, and a margin for the dots at either end."""
    margin = (max(values) - min(values)) * 0.07 or max(values) * 0.1 or 1
    low, high = max(min(values) - margin, 0), max(values) + margin
    power = 10 ** floor(log10((high - low) / 7))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 7)

    def position(value: float) -> float:
        return round(start + (value - low) / (high - low) * (end - start), 1)

    ticks = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
    return Axis(title, [(position(tick), f"{tick:,.10g}") for tick in ticks], position)
