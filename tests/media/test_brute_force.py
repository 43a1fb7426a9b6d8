"""The solver against a search of every combination, whose rules are written here afresh for 400G links."""

from functools import cache
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from support.optics import cage, wired

from cableplan.catalog.library import shipped_catalog

CATALOG = shipped_catalog()
TWINS = [("OSFP finned", 8, 100, "2x400G"), ("OSFP flat", 8, 100, "2x400G"), ("QSFP-DD800", 8, 100, "2x400G")]
SINGLES = [("QSFP112", 4, 100, "1x400G"), ("OSFP flat", 4, 100, "1x400G"), ("QSFP-DD", 8, 50, "1x400G")]
LENGTHS = [1, 2, 2.4, 4, 6.5, 28, 31, 50, 51, 99, 101, 480, 501, 1900, 2001, 10001]
MEDIA = ["dac", "acc", "aec", "aoc", "multimode", "single-mode"]
GENERIC_GRADES = (("generic", "OM4"), ("generic", "OS2"))


@st.composite
def groups(draw):
    """A chain of cages, or two that share both links. A link is two (cage, port) and a length."""
    size = draw(st.integers(2, 4))
    cages = [draw(st.sampled_from(TWINS if 0 < n < size - 1 else TWINS + SINGLES)) for n in range(size)]
    pairs = [((n, int(n > 0)), (n + 1, 0)) for n in range(size - 1)]
    if size == 2 and set(cages) <= set(TWINS) and draw(st.booleans()):
        pairs.append(((0, 1), (1, 1)))
    longest = draw(st.integers(1, len(LENGTHS)))
    return cages, [(*pair, draw(st.sampled_from(LENGTHS[max(longest - 5, 0) : longest]))) for pair in pairs]


def fits(plug, kind):
    return (" ".join(filter(None, (plug.form, plug.top))), plug.lanes, plug.lane_gbps) == kind[:3]


def one_pieces(cages, links, cables):
    for cable, head in product(cables, range(len(cages))):
        legs = cages[:head] + cages[head + 1 :]
        at_head = all(head in (a[0], z[0]) for a, z, _ in links)
        plugs_fit = cable.plugs and fits(cable.plugs[0], cages[head]) and all(fits(cable.plugs[1], leg) for leg in legs)
        if at_head and plugs_fit and len(legs) <= cable.legs and max(m for *_, m in links) <= cable.sold[-1].length_m:
            yield cable


@cache
def with_ends(cords, wanted):
    return [cord for cord in cords if wanted == tuple((end.type, end.polish) for end in cord.ends[: len(wanted)])]


def can_join(sockets, modules, meters, cords):
    """Whether one cord joins these receptacles, from either end, within every module's reach."""
    for head in sockets:
        ends = [modules[head[0]].connectors[0], *(modules[s[0]].connectors[0] for s in sockets if s != head)]
        for cord in with_ends(cords, tuple((end.type, end.polish) for end in ends)):
            sold = cord.at_least(max(meters, *(m.min_m for m in modules)))
            if sold and all(
                sold.length_m <= module.reach_m.get(cord.fiber, 0)
                and (cord.legs == 1 or sold.length_m <= (module.breakout_reach_m or sold.length_m))
                for module in (modules[socket[0]] for socket in sockets)
            ):
                return True
    return False


def passes(modules, links, cords):
    stars = []
    for a, z, meters in links:
        sockets = {(cage, port % len(modules[cage].connectors)) for cage, port in (a, z)}
        for other in [star for star in stars if star[0] & sockets]:
            stars.remove(other)
            sockets, meters = sockets | other[0], max(meters, other[1])
        stars.append((sockets, meters))
    return all(can_join(sorted(sockets), modules, meters, cords) for sockets, meters in stars)


def brute_force(cages, links, vendors, media):
    """Every candidate that passes, with its rank by vendor, medium and reach."""
    found = {}
    cables = [c for c in CATALOG.cables if c.vendor in vendors and c.kind in media and "ethernet" in c.protocols]
    for cable in one_pieces(cages, links, cables):
        sold = cable.at_least(max(meters for *_, meters in links))
        found[sold.part,] = vendors.index(cable.vendor), media.index(cable.kind), sold.length_m
    # A 400G link fills an MPO-12 or LC leg, so the only splitter of use halves an MPO-16.
    cords = tuple(
        cord
        for cord in CATALOG.cables
        if (cord.vendor in vendors and cord.vendor != "generic") or (cord.vendor, cord.fiber) in GENERIC_GRADES
        if cord.polarity == "B" and (cord.legs == 1 or (cord.legs, cord.ends[0].type) == (2, "MPO-16"))
    )
    usable = [m for m in CATALOG.modules if m.vendor in vendors and "ethernet" in m.protocols and not m.lpo]
    for signal in {module.signal for module in usable if module.signal.light in media}:
        for modules in product(*([m for m in usable if m.signal == signal and fits(m.plug, kind)] for kind in cages)):
            if passes(modules, links, cords):
                vendor, reach = max(vendors.index(m.vendor) for m in modules), max(m.longest_reach_m for m in modules)
                found[tuple(m.name for m in modules)] = vendor, media.index(signal.light), reach
    return found


@settings(max_examples=70)
@given(
    groups(),
    st.sampled_from([["generic"], ["NVIDIA", "generic"], ["Cisco", "generic"], ["NVIDIA"]]),
    st.one_of(st.just(MEDIA), st.permutations(MEDIA).map(lambda media: media[:4])),
)
def test_the_solver_agrees_with_brute_force(group, vendors, media):
    cages, links = group

    def port(number, port_index):
        return f"d{number},p1" + f"/{port_index + 1}" * (cages[number] in TWINS)

    rows = [f"{port(*a)},{port(*z)},{meters}," for a, z, meters in links]
    result = wired({f"d{n}": cage(*kind) for n, kind in enumerate(cages)}, rows, vendors=vendors, media=media)
    chosen = tuple(result.modules.sort_values("device").part) or tuple(result.cables.part)
    passing = brute_force(cages, links, vendors, media)
    assert bool(chosen) == bool(passing)
    if passing:
        # With two vendors, a cage keeps the first one's module even where the second has a shorter reach.
        compared = 3 if len(vendors) == 1 else 2
        assert passing[chosen][:compared] == min(passing.values())[:compared]
