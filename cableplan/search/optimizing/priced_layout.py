"""The links of a planned layout, with their pricing, and what may move."""

from collections.abc import Collection

import numpy as np

from cableplan.core.plan_tables import Devices
from cableplan.core.stage_tables import Wires
from cableplan.design.resolved import Design
from cableplan.media.searches import CatalogSearches
from cableplan.planner.choosing import choose
from cableplan.planner.site.revising import pins_with_site
from cableplan.result.plan import Plan
from cableplan.search.optimizing.goals import Goal
from cableplan.search.optimizing.movable import movable
from cableplan.search.optimizing.pricing import Pricing, device_racks
from cableplan.search.optimizing.request import Move


class PricedLayout:
    def __init__(self, design: Design, baseline: Plan | None, goal: Goal, searches: CatalogSearches) -> None:
        design = design.revising(baseline.manifest.models) if baseline else design
        cluster, self.link_lengths, _ = choose(design, pins_with_site(design, baseline))
        self.pricing = Pricing(self.link_lengths, goal, searches)
        self.movable = movable(self.link_lengths, cluster, self.pricing.devices, baseline)
        self.names = self.link_lengths.layout.devices[Devices.device].to_numpy()

    def lower_bound(self, moves: Collection[Move]) -> float:
        """Except for power it leaves out trunked links, as a trunk can cost less than the cords that it replaces."""
        pricing, wiring, rack = self.pricing, self.link_lengths.wiring, device_racks(self.link_lengths)
        changes_rack = self.movable.switches & ("switches" in moves)
        is_movable = changes_rack | (self.movable.racks[rack] & ("racks" in moves))
        is_free = np.bincount(pricing.group, is_movable[pricing.devices].sum(axis=0)) > 0
        group, one, other = pricing.legs
        stays_apart = ~changes_rack[one] & ~changes_rack[other] & (rack[one] != rack[other])
        is_direct = np.array([pricing.goal.name == "power" or not rules.structured for rules in wiring.rules])
        is_counted = pricing.wires.least(is_direct[wiring.wires[Wires.rules]]) > 0
        return pricing.lower_bound(is_free, np.isin(np.arange(len(is_free)), group[stays_apart]), is_counted)
