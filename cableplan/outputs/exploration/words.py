"""An exploration in sentences, for the page, the workbook and the terminal alike."""

from collections.abc import Iterator, Sequence

from cableplan.core.errors import some
from cableplan.core.words import counted
from cableplan.result.exploration import Exploration, Option

KINDS = ("switches", "modules", "cables")


def watts(figure: float) -> str:
    return f"{figure / 1000:,.1f} kW" if figure >= 1000 else f"{figure:,.0f} W"


def bandwidth(gbps: float) -> str:
    return f"{gbps / 1000:,.1f} Tb/s"


def money(amount: float, currency: str = "") -> str:
    return f"{currency} {amount:,.0f}".strip()


def share(part: float | None, whole: float | None) -> str:
    """Neither none nor all, unless it is."""
    ratio = part / whole if part and whole else 0
    return "<1%" if 0 < ratio < 0.005 else ">99%" if 0.995 <= ratio < 0.99999 else f"{ratio:.0%}"


def ranking(found: Exploration) -> str:
    if not found.is_by_cost:
        return "Ranked by the network's maximum watts" + ", as every option lacks some price" * found.has_prices
    terms = found.terms
    price = f"{found.currency} {terms.tariff:.3f}".strip().removesuffix("0")
    tariff = f"{'an assumed ' * terms.is_assumed}{price} a kWh"
    years = f"{terms.years:g} year{'s' * (terms.years != 1)}"
    return (
        f"Ranked by total cost: the network's parts, and {years} of its energy at {tariff} and a PUE of {terms.pue:g}"
    )


def effort(found: Exploration) -> str:
    done = found.effort
    outcomes = [f"{done.planned - done.failed:,} planned in full"]
    if done.failed:
        outcomes.append(f"{done.failed:,} planned and found unusable")
    if done.pruned:
        outcomes.append(f"{done.pruned:,} skipped as no better than others")
    return f"{counted(done.sized, 'design')} tried: {_listed(outcomes)}."


def verdict(found: Exploration) -> list[str]:
    """Why the first beats the second, and which is the best at full bandwidth. Each is a paragraph."""
    first, *others = found.options
    if not others:
        return ["It is the only design that these choices allow."]
    sentences = [_margin(found, first, others[0]), *_causes(found, first, others[0]), *_bandwidths(first, others[0])]
    paragraphs = [" ".join([*sentences, _differences(first, others[0])])]
    full = next((option for option in found.options if option.shape.oversubscription == 1), first)
    if full is not first:
        paragraphs.append(_at_full_bandwidth(found, first, full))
    if (railed := found.best_with_rails) and railed is not full:
        paragraphs[-1] += f" With rails at 1:1, the best is option {found.numbers[railed]}."
    return paragraphs


def _margin(found: Exploration, first: Option, second: Option) -> str:
    one, two = first.score, second.score
    if one.cost[0] != two.cost[0]:
        return f"Option 1 has all its prices. Option 2 has none for {_unpriced(second)}, so it cannot come first."
    if one.cost[1] != two.cost[1] or (one.cost == two.cost and one.watts[0] != two.watts[0]):
        more = "more of it is" if first.unknown_watts else "it is"
        return f"Option 2 cannot come first, because {more} of unknown watts: {_unknown(second)}."
    if one.cost != two.cost:
        saving = two.cost[2] - one.cost[2]
        return f"Option 1 costs {money(saving, found.currency)} ({saving / two.cost[2]:.1%}) less than option 2."
    same_cost = "costs the same as option 2, and " * found.is_by_cost
    if saving := two.watts[1] - one.watts[1]:
        return f"Option 1 {same_cost}draws {watts(saving)} ({saving / two.watts[1]:.1%}) less than option 2."
    figures = "cost and maximum watts" if found.is_by_cost else "maximum watts"
    return f"Options 1 and 2 have the same {figures}. Option 1 {_tie(first, second)}."


def _tie(first: Option, second: Option) -> str:
    typical, optics = second.network_typical_w - first.network_typical_w, second.optics_max_w - first.optics_max_w
    reasons = {  # in the order of `Option.rank`
        "has more bandwidth": first.bisection_gbps > second.bisection_gbps,
        f"typically draws {watts(typical)} less": typical > 0,
        f"has optics that draw {watts(optics)} less": optics > 0,
        "has fewer planes": first.shape.planes < second.shape.planes,
        f"has {share(second.length_m - first.length_m, second.length_m)} less cable": first.length_m < second.length_m,
        "has more rails": first.shape.rails > second.shape.rails,
    }
    return next((reason for reason, holds in reasons.items() if holds), "is no better by any figure here")


def _causes(found: Exploration, first: Option, second: Option) -> Iterator[str]:
    """Where the difference lies, the largest saving first."""
    counts = {kind: (getattr(first, kind), getattr(second, kind)) for kind in KINDS}
    if first.capital_cost is not None and second.capital_cost is not None:
        changes = {kind: first.cost_of(kind) - second.cost_of(kind) for kind in KINDS}
        changes["energy"] = (first.energy_cost or 0) - (second.energy_cost or 0)
        verb, preposition, amounts = "spends", "on", {k: money(abs(c), found.currency) for k, c in changes.items()}
    else:
        switches = first.switches_max_w - second.switches_max_w
        changes = {"switches": switches, "optics": first.network_max_w - second.network_max_w - switches}
        verb, preposition, amounts = "draws", "in", {kind: watts(abs(change)) for kind, change in changes.items()}
    if differing := sorted((kind for kind in changes if round(changes[kind])), key=lambda kind: changes[kind]):
        parts = [
            f"{amounts[kind]} {'less' if changes[kind] < 0 else 'more'} {preposition} {kind}" for kind in differing
        ]
        yield f"It {verb} {_listed(parts)}."
    having = [
        f"{one:,} {kind} against {two:,}" for kind, (one, two) in counts.items() if one != two and kind != "cables"
    ]
    if abs(first.copper_share - second.copper_share) >= 0.01:
        having.append(f"copper on {first.copper_share:.0%} of its links against {second.copper_share:.0%}")
    if having:
        yield f"It has {_listed(having)}."


def _bandwidths(first: Option, second: Option) -> Iterator[str]:
    if first.bisection_gbps != second.bisection_gbps:
        only = "only " * (first.bisection_gbps < second.bisection_gbps)
        yield f"Its bisection is {only}{bandwidth(first.bisection_gbps)}, against {bandwidth(second.bisection_gbps)}."


def _differences(first: Option, second: Option) -> str:
    pairs = [
        (own, other)
        for own, other in zip(first.shape.words.values(), second.shape.words.values(), strict=True)
        if own != other
    ]
    if not pairs:
        return "They differ in the number of hosts on a leaf."
    ours, theirs = zip(*pairs, strict=True)
    return f"The difference in design: {_listed(ours)}, where option 2 has {_listed(theirs)}."


def _at_full_bandwidth(found: Exploration, first: Option, full: Option) -> str:
    more = full.network_max_w - first.network_max_w
    price = f"draws {watts(abs(more))} {'more' if more >= 0 else 'less'}"
    if full.total_cost is not None and first.total_cost is not None:
        price = f"costs {money(full.total_cost - first.total_cost, found.currency)} more and {price}"
    return (
        f"Option 1 is oversubscribed {first.shape.ratio}. Training calls for 1:1, and there the best is option "
        f"{found.numbers[full]} ({full.shape}). It {price}, for {full.bisection_gbps / first.bisection_gbps:.2g} times "
        "the bisection."
    )


def remarks(found: Exploration) -> Iterator[str]:
    """What a buyer must know before trusting the order."""
    first = found.options[0]
    if left := found.effort.passed_over:
        remedy = "Fix some choices with --set, and all that remain are planned"
        yield f"The search ended at its limit, with {counted(left, 'design')} left that might be better. {remedy}."
    yield from _missing_prices(found)
    if unknown := dict.fromkeys(name for option in found.options for name in option.unknown_watts):
        yield (
            f"No maximum watts are known for {some(unknown)}. The totals are too low, and the more of them an "
            "option has, the lower it ranks. Give each its max_w in a design."
        )
    estimates = {
        "watts": (first.network_estimated_w, first.network_max_w),
        "cost": (first.estimated_cost, first.known_cost),
    }
    if shares := [f"{share(part, whole)} of its {name}" for name, (part, whole) in estimates.items() if part]:
        yield f"Option 1 rests on estimates for {_listed(shares)}."
    if first.shape.optics == "lpo":
        yield "Linear optics need the support of the switches and of the hosts' cards. Ask their makers first."
    if any(option.shape.parts_gpus for option in found.shortlist):
        yield (
            "Where there are more planes than a GPU has ports, GPUs in different planes reach each other only through "
            "their hosts. Rule that out with --set planes=1."
        )
    yield from (f"Option 1 has the warning {code}: {message}" for code, message in first.warnings.items())
    if found.is_floor_assumed:
        yield "The floor is assumed, and with it the lengths and the share of copper. Add yours before you order."
    yield from found.notes
    yield from (f"No design with {switch}: {reason.rstrip('.')}." for switch, reason in found.left_out.items())


def _missing_prices(found: Exploration) -> Iterator[str]:
    lacking = [option for option in found.options if option.unpriced] if found.has_prices else []
    if not lacking:
        return
    lines = sorted((line for option in lacking for line in option.unpriced), key=lambda line: KINDS.index(line.kind))
    names = some(dict.fromkeys(line.part for line in lines))
    effect = (
        f"so {len(lacking):,} of the options come last, by their watts" if found.is_by_cost else "so cost ranks nothing"
    )
    yield f"There is no price for {names}, {effect}. Add those, or their classes."
    yield from list(_break_even(found, [option for option in lacking if option in found.shortlist]))[:3]


def _break_even(found: Exploration, lacking: Sequence[Option]) -> Iterator[str]:
    """For each option that lacks one price, the best first among those with the most bandwidth."""
    for option in sorted(lacking, key=lambda option: -option.bisection_gbps):
        rivals = (
            other for other in found.options if other.total_cost and other.bisection_gbps >= option.bisection_gbps
        )
        if len(option.unpriced) == 1 and not option.unknown_typical and (rival := next(rivals, None)):
            line = option.unpriced[0]
            if (most := ((rival.total_cost or 0) - (option.known_cost or 0)) / line.quantity) > 0:
                yield (
                    f"Option {found.numbers[option]} would cost less than option {found.numbers[rival]}, the best with "
                    f"its bandwidth, if a {line.part} were under {money(most, found.currency)}."
                )


def _unpriced(option: Option) -> str:
    return some(line.part for line in option.unpriced)


def _unknown(option: Option) -> str:
    return some(f"{count:,} x {name}" for name, count in option.unknown_watts.items())


def _listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
