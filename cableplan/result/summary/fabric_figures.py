"""What each fabric of a plan achieves, worked out from its links."""

from collections import Counter
from functools import cached_property
from typing import TypedDict

import numpy as np

from cableplan.core.plan_tables import Devices, Links
from cableplan.core.rows import index_of
from cableplan.core.tables import Bools, Floats, Ints, arrays
from cableplan.result.manifest import FabricShape
from cableplan.result.plan import Plan, once_a_plan
from cableplan.result.ports import group_uses
from cableplan.result.summary.fabric_paths import Edges, Longest, longest_in_graph, longest_in_tiers

_COPPER_NS_PER_M, _FIBER_NS_PER_M = 4.5, 4.9
_ROLES = ("host", "leaf", "switch", "spine", "core")
_READ = (
    *(Links.a_device, Links.a_cage, Links.z_device, Links.z_cage),
    *(Links.speed_gbps, Links.tier, Links.media, Links.length_m),
)


class FabricFigures(TypedDict):
    """None is unknown, or does not apply."""

    topology: str
    protocol: str
    speed_gbps: int
    planes: int
    switches: dict[str, int]  # by role
    links: int
    oversubscription: dict[str, float]  # of the worst switch of each role that has uplinks
    bisection_gbps: float | None  # in one direction
    equal_cost_paths: int | None
    longest_path_switches: int | None
    longest_path_ns: float | None
    free_ports: dict[str, int]  # by role
    more_hosts: int | None  # on the leaves that there are
    more_hosts_with_leaves: int | None  # with leaves added, but no spine
    spine_loss_share: float | None  # of a leaf's upward bandwidth, when one spine fails
    spine_loss_gbps: float | None


@once_a_plan
def fabric_figures(plan: Plan) -> dict[str, FabricFigures]:
    free = _free_ports(plan)
    return {name: FabricLinks(plan, name, shape).figures(free) for name, shape in plan.manifest.fabrics.items()}


def _free_ports(plan: Plan) -> Ints:
    """For each device, in the port groups that it uses for more than its own management."""
    free = np.zeros(len(plan.devices), np.int64)
    for use in group_uses(plan, switches_only=True):
        if use.settings and not use.cages.group.management:
            # A free cage has setting -1, which picks the usual mode.
            ports = np.array([*(mode.ports for mode, _ in use.settings), use.usual[0].ports])[use.setting]
            offered = (ports * np.isin(use.state, ("used", "free"))).sum(axis=1)
            offered = np.minimum(offered, use.cages.group.max_ports or offered)
            free[use.devices] += offered - np.bincount(use.at[0], minlength=len(use.devices))
            for row, column, _ in use.dead_ports():
                free[use.devices[row]] -= use.state[row, column] in ("used", "free")
    return free


class FabricLinks:
    def __init__(self, plan: Plan, name: str, shape: FabricShape) -> None:
        self.plan, self.shape = plan, shape
        self.link = arrays(plan.links, plan.links[Links.fabric].to_numpy() == name, only=_READ)
        self.a = index_of(plan.devices[Devices.device], self.link[Links.a_device])
        self.z = index_of(plan.devices[Devices.device], self.link[Links.z_device])
        self.role = index_of(_ROLES, plan.devices[Devices.role])  # for each device: 0 is a host, and more is higher up
        self.gbps, self.tier = self.link[Links.speed_gbps], self.link[Links.tier]

        # A generated link's tier says what it joins. For a listed one, only the roles of its ends do.
        is_listed = (self.tier == "listed") & (shape.topology == "listed")
        self.is_host_link = (self.tier == "leaf") | (self.tier == "switch")
        self.is_host_link |= is_listed & (self.role[self.a] == 0) & (self.role[self.z] > 0)
        self.is_between = ~self.is_host_link & (self.tier != "peer") & (self.role[self.a] > 0)
        self.is_between &= is_listed | (self.tier != "listed")
        self.is_uplink = self.is_between & (self.role[self.z] > self.role[self.a])
        self.is_global = self.tier == "global"

    def figures(self, free: Ints) -> FabricFigures:
        shape, longest = self.shape, self.longest()
        ends = np.unique(np.concatenate([self.z, self.a[self.is_between | (self.tier == "listed")]]))
        switches = ends[self.role[ends] > 0]
        roles, free_ports = [_ROLES[role] for role in self.role[switches]], Counter[str]()
        for role, ports in zip(roles, free[switches].tolist(), strict=True):
            free_ports[role] += ports
        share, lost = self.spine_loss()
        return FabricFigures(
            topology=shape.topology,
            protocol=shape.protocol,
            speed_gbps=shape.speed_gbps,
            planes=shape.planes,
            switches=dict(Counter(roles)),
            links=len(self.a),
            oversubscription=self.ratios(),
            bisection_gbps=self.bisection(),
            equal_cost_paths=longest.paths if longest else None,
            longest_path_switches=longest.switches if longest else None,
            longest_path_ns=round(longest.ns, 1) if longest and longest.ns and np.isfinite(self.ns).all() else None,
            free_ports=dict(free_ports),
            more_hosts=shape.more_hosts,
            more_hosts_with_leaves=shape.more_hosts_with_leaves,
            spine_loss_share=share,
            spine_loss_gbps=lost,
        )

    @cached_property
    def down(self) -> Floats:
        """Each device's bandwidth toward the hosts."""
        return self._bandwidth(self.z, self.is_host_link | self.is_uplink)

    @cached_property
    def up(self) -> Floats:
        return self._bandwidth(self.a, self.is_uplink | self.is_global) + self._bandwidth(self.z, self.is_global)

    @cached_property
    def ns(self) -> Floats:
        media, meters = self.link[Links.media], self.link[Links.length_m]
        is_copper = (media == "dac") | (media == "acc") | (media == "aec")
        return np.asarray(meters * np.where(is_copper, _COPPER_NS_PER_M, _FIBER_NS_PER_M))

    def ratios(self) -> dict[str, float]:
        ratio = self.down / np.where(self.up > 0, self.up, np.inf)
        worst = {role: ratio[self.role == number].max(initial=0) for number, role in enumerate(_ROLES)}
        return {role: round(float(value), 3) for role, value in worst.items() if value}

    def bisection(self) -> float | None:
        """Half of the narrowest tier that traffic between the two halves of the hosts must cross."""
        shape, hosts = self.shape, float(self.gbps[self.is_host_link].sum())
        if shape.topology == "listed":
            return None
        passed = np.minimum(self.down, self.up)
        narrowest = [hosts]
        if self.is_uplink.any() and shape.switches["leaf"] > shape.planes:
            narrowest.append(passed[self.role == _ROLES.index("leaf")].sum())
        if shape.pods > 1 and shape.topology == "clos":
            narrowest.append(passed[self.role == _ROLES.index("spine")].sum())
        elif shape.pods > 1:
            # Global links are spread evenly over the pairs of groups, and a cut severs the pairs that it parts.
            groups = shape.pods
            pairs_cut = groups // 2 * (groups - groups // 2) / (groups * (groups - 1) / 2)
            narrowest.append(2 * self.gbps[self.is_global].sum() * pairs_cut)
        return round(float(min(narrowest)) / 2, 1)

    def longest(self) -> Longest | None:
        a, z = self._switch(self.a, Links.a_cage), self._switch(self.z, Links.z_cage)
        nodes, ns = int(max(a.max(initial=0), z.max(initial=0))) + 1, np.nan_to_num(self.ns)

        def edges(rows: Bools) -> Edges:
            return Edges(a[rows], z[rows], ns[rows])

        if not self.is_host_link.any():
            return None
        if self.shape.topology != "clos":
            return longest_in_graph(edges(self.is_host_link), [edges(self.is_between)], nodes)
        tiers = ["spine", *["core"] * (self.shape.pods > 1)]
        above = [edges(rows) for tier in tiers if (rows := self.tier == tier).any()]
        return longest_in_tiers(edges(self.is_host_link), above, nodes)

    def spine_loss(self) -> tuple[float | None, float | None]:
        rows = self.is_uplink & (self.role[self.z] == _ROLES.index("spine"))
        if not rows.any():
            return None, None
        pairs, pair = np.unique(self.a[rows] * len(self.role) + self.z[rows], return_inverse=True)
        share = np.bincount(pair, self.gbps[rows]) / self.up[pairs // len(self.role)]
        return round(float(share.max()), 4), float(self._bandwidth(self.z, rows).max())

    def _bandwidth(self, device: Ints, rows: Bools) -> Floats:
        return np.asarray(np.bincount(device[rows], self.gbps[rows], len(self.role)), float)

    def _switch(self, device: Ints, cage_column: str) -> Ints:
        """A number for each link's end that tells apart the independent switches of one box."""
        models, node = self.plan.manifest.models, device.copy()
        for name, model in models.items():
            for cages in model.cage_sets(models).values() if model.switches > 1 else ():
                rows = np.flatnonzero(self.plan.devices[Devices.model].to_numpy()[device] == name)
                index = np.maximum(index_of(cages.cage_names, self.link[cage_column][rows]), 0)
                node[rows] += index * model.switches // len(cages) * len(self.role)
        return node
