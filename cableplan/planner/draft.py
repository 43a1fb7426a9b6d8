"""A plan that has its parts and ids, and as yet no totals. A revision may make several before it keeps one."""

from typing import NamedTuple

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.findings import Finding
from cableplan.design.resolved import Design
from cableplan.media.structured.packing import pack
from cableplan.planner.bundles import with_bundles
from cableplan.planner.cabling.final_lengths import Cabling, measure_cables
from cableplan.planner.choosing import choose
from cableplan.planner.prices import with_prices
from cableplan.planner.progress import announce
from cableplan.planner.tabulation import tabulate
from cableplan.result.plan import Plan
from cableplan.topology.cluster import Cluster


class Draft(NamedTuple):
    plan: Plan
    cluster: Cluster
    cabling: Cabling
    findings: tuple[Finding, ...] = ()  # about its baseline and the events on site


def first_draft(design: Design) -> Draft:
    """Of a design with no baseline."""
    draft = unbundled_draft(design, BaselinePins())
    return draft._replace(plan=with_bundles(draft.plan, None))


def unbundled_draft(design: Design, pins: BaselinePins) -> Draft:
    """A revision takes over the issued ids before its cables are bundled."""
    cluster, link_lengths, selection = choose(design, pins)
    packed = pack(selection, link_lengths.demand, link_lengths.zones, pins)
    cabling = measure_cables(link_lengths, packed)
    announce("Totaling")
    return Draft(with_prices(tabulate(cabling, cluster), cabling), cluster, cabling)
