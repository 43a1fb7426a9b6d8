"""Following links and cables from one plan to another, where the site has moved them or put in other parts."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Hops, Links, Moves, Site
from cableplan.core.rows import index_of, index_of_rows, match_rest, match_rows, take
from cableplan.core.site_pins import PLUGGED, SIDES, renamed_ports
from cableplan.core.tables import Arrays, Bools, Ints, Values, arrays
from cableplan.result.plan import Plan


def followed_links(one: Plan, other: Plan) -> Ints:
    """For each link of one plan, that of the other which has its ports, or would have but for the site; or -1."""
    match = match_rows(_ports(arrays(one.links)), _ports(arrays(other.links)))
    if len(one.moves) or len(other.moves):
        return match_rest(match, _ports(_on_planned_ports(one)), _ports(_on_planned_ports(other)))
    return match


def _ports(link: Arrays) -> list[Values]:
    return [link[column] for side in SIDES for column in side]


def _on_planned_ports(plan: Plan) -> Arrays:
    """The plan's links as its design alone would give them."""
    moves = zip(plan.moves[Moves.device], plan.moves[Moves.port], plan.moves[Moves.planned_port], strict=True)
    return renamed_ports(plan.links, {(device, port): planned for device, port, planned in moves})


def followed_hops(one: Plan, other: Plan, links: Ints) -> Ints:
    """The same for each hop, given the followed links."""
    link, other_link = (index_of(plan.links[Links.link], plan.hops[Hops.link]) for plan in (one, other))
    own, others = ([plan.hops[Hops.path].to_numpy(), plan.hops[Hops.step].to_numpy()] for plan in (one, other))
    return match_rows([links[link], *own], [other_link, *others])


def moved_ends(new: Plan, old: Plan, links: Ints) -> tuple[Bools, Bools]:
    """For each new link, given the followed ones: whether an end is on another port, and whether one must be moved."""
    now, plugged = arrays(new.links), new.moves[new.moves[Moves.cause] == PLUGGED]
    differs, is_work = np.zeros((2, len(links)), bool)
    for device, port in SIDES:
        has_moved = (links >= 0) & (take(old.links[port], links, "") != now[port])
        found = index_of_rows(
            (plugged[Moves.device], plugged[Moves.port]), (now[device][has_moved], now[port][has_moved])
        )
        differs |= has_moved
        is_work[has_moved] |= found < 0
    return differs, is_work


def followed_cables(new: Plan, old: Plan, match: Ints) -> tuple[Ints, Bools]:
    """Adds to `match`, which has an old row or -1 for each new cable, the cables that the site has a hand in.

    Those are on other ports, or are another part in the old one's place. Also says of each if it must be moved.
    """
    if new.site.empty and new.moves.empty and old.moves.empty:
        return match, np.zeros(len(match), bool)
    links = followed_links(new, old)
    cable, old_cable = (index_of(plan.cables[Cables.cable], plan.hops[Hops.cable]) for plan in (new, old))
    was = take(old_cable, followed_hops(new, old, links), -1)  # for each new hop

    def for_any_hop(flags: Bools) -> Bools:
        return np.bincount(cable, flags, len(match)) > 0

    # The candidate is the one old cable that its hops went through, if no other cable has that.
    candidate = np.full(len(match), -1)
    np.maximum.at(candidate, cable, was)
    candidate[for_any_hop((was >= 0) & (was != candidate[cable])) | (match >= 0) | np.isin(candidate, match)] = -1
    candidate[pd.Series(candidate).duplicated(keep=False).to_numpy()] = -1

    link = index_of(new.links[Links.link], new.hops[Hops.link])
    has_moved, is_work = (for_any_hop(flags[link]) for flags in moved_ends(new, old, links))
    rows = np.flatnonzero(candidate >= 0)
    now, before = arrays(new.cables, rows), arrays(old.cables, candidate[rows])
    is_same_part = (now[Cables.part] == before[Cables.part]) & (now[Cables.length_m] == before[Cables.length_m])
    # An equivalent stands in for the old cable only where that would still have served.
    replaced = list(replaced_since(new, old))
    is_long_enough = ~(now[Cables.routed_m] > before[Cables.length_m])
    stands_in = np.isin(before[Cables.cable], replaced) | (np.isin(before[Cables.part], replaced) & is_long_enough)
    rows = rows[stands_in | (is_same_part & has_moved[rows])]
    followed = match.copy()
    followed[rows] = candidate[rows]
    return followed, is_work & (followed != match)


def events_since(new: Plan, old: Plan) -> pd.DataFrame:
    """The rows of the new plan's `site` table that the old plan was made without."""
    return new.site[new.site[Site.revision] > old.manifest.revision]


def replaced_since(new: Plan, old: Plan) -> set[str]:
    """The ids of the old plan's cables, and its part numbers, that the site has put other parts in the place of."""
    return {name for names in events_since(new, old)[Site.replaced] for name in names.split(";") if name}
