"""A plan that has its parts and ids, and as yet no totals. A revision may make several before it keeps one."""

from typing import NamedTuple

from cableplan.core.findings import Finding
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.result.plan import Plan
from cableplan.topology.cluster import Cluster


class Draft(NamedTuple):
    plan: Plan
    cluster: Cluster
    cabling: Cabling
    findings: tuple[Finding, ...] = ()  # about its baseline and the events on site
