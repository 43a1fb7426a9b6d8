"""Sizing a Clos or a dragonfly+: how many switches each tier has, and which of them are joined."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from cableplan.core.codes import FabricCode
from cableplan.core.words import counted
from cableplan.topology.attach import Access
from cableplan.topology.clos import Joint, Pod, peer_links, pods_of, spine_groups
from cableplan.topology.dragonfly import check_groups, global_links
from cableplan.topology.fabric import Fabric
from cableplan.topology.sized import Sized, SwitchLinks
from cableplan.topology.switch import Load, Switch
from cableplan.topology.units import HostSlots


def switches_of_tiers(fabric: Fabric, access: Access) -> dict[str, Switch]:
    """Each tier's switch, from the leaf upward."""
    tiers = list(fabric.keys.tiers)
    uppers = [*tiers[1:], "spine" if fabric.keys.topology == "dragonfly+" else ""]
    down = access.pools[0].attachments[0].leaf_mode_ports
    gbps = max(attachment.leaf_mode_ports.mode.gbps for attachment in access.pools[0].attachments)
    switches = {}
    for tier, upper in zip(tiers, uppers, strict=True):
        up, next_down = fabric.uplink_mode_ports(tier, upper, gbps) if upper else (None, down)
        switches[tier] = fabric.switch(tier, down, up, fabric.keys.global_links if upper == tier else None)
        down, gbps = next_down, next_down.mode.gbps
    return switches


def size_clos(fabric: Fabric, access: Access, switches: Mapping[str, Switch], host_slots: HostSlots) -> Sized:
    return _Sizer(fabric, access, switches, _with_stated_leaves(fabric, host_slots)).sized()


def _with_stated_leaves(fabric: Fabric, host_slots: HostSlots) -> HostSlots:
    """Adds vacant units until a plane has the stated number of leaves."""
    stated, last = fabric.stated_count("leaf"), host_slots.units[-1]
    needed = sum(unit.pool.rails for unit in host_slots.units)
    if not stated or stated == needed:
        return host_slots
    more, rest = divmod(stated - needed, last.pool.rails)
    if more < 0 or rest or more > 100_000:
        raise fabric.refusal(
            f"{stated} leaves in a plane do not suit {len(host_slots.units)} units of up to "
            f"{host_slots.hosts_per_unit} hosts, which need {needed}; "
            f"use {needed}, or that and a multiple of {last.pool.rails}",
            "leaf",
            "devices" if "leaf" in fabric.picks else "count",
        )
    message = f"The hosts fill {needed} of a plane's {stated} leaves. State `hosts_per_unit` to spread them over all."
    fabric.report(FabricCode.IDLE_LEAVES, "leaf", message)
    idle = [last.vacant_copy() for _ in range(more)]
    return host_slots._replace(units=host_slots.units + idle)


class _Sizer:
    def __init__(self, fabric: Fabric, access: Access, switches: Mapping[str, Switch], host_slots: HostSlots) -> None:
        self.fabric, self.keys, self.access, self.switches = fabric, fabric.keys, access, switches
        self.host_slots, self.units = host_slots, host_slots.units
        # An issued plan's switches are not taken out again, unless another model replaces them.
        baseline, models = fabric.baseline, {tier: switch.down.model_name for tier, switch in switches.items()}
        self.issued_counts = baseline.counts if baseline and baseline.models.items() <= models.items() else {}
        self.leaves = sum(unit.pool.rails for unit in self.units)  # in one plane
        self.rails = max(unit.pool.rails for unit in self.units)
        self.leaves_of_unit = 1 if self.keys.pods_by_rail else self.rails  # in one pod

    def sized(self) -> Sized:
        if "spine" not in self.switches:
            self.check_one_unit()
            return self.finish(joints=[], every_pod=[], per_pod=0)
        per_pod = self.units_per_pod()
        every_pod = pods_of(self.units, per_pod, self.keys.pods_by_rail)
        joints = [self.to_spines(every_pod, per_pod)]
        if "core" in self.switches:
            joints.append(self.to_cores(joints[0], every_pod))
        return self.finish(joints, every_pod, per_pod)

    def finish(self, joints: Sequence[Joint], every_pod: Sequence[Pod], per_pod: int) -> Sized:
        """`joints` run from the leaves upward, and `per_pod` counts a pod's units."""
        counts = {"leaf": self.leaves * self.keys.planes}
        counts |= {joint.upper_tier: len(joint.rows) * joint.upper for joint in joints}
        pods = len(every_pod) // self.keys.planes or 1
        room = self.room_for_units(joints[0], per_pod) if joints else 0
        uplinks = {joint.lower_tier: joint.uplinks for joint in joints}
        groups = spine_groups(every_pod, joints[0].upper) if self.keys.topology == "dragonfly+" else []
        if groups:
            uplinks["spine"] = self.switches["spine"].uplinks([joints[0].load])
            check_groups(self.fabric, "spine", pods, joints[0].upper * uplinks["spine"])
        self.check_peers(joints)

        def wire() -> Iterator[SwitchLinks]:
            yield from (joint.links() for joint in joints)
            if groups and pods > 1:
                yield global_links("spine", self.switches["spine"], uplinks["spine"], groups)
            for tier, switch in self.switches.items():
                if switch.across:
                    yield peer_links(tier, switch, uplinks.get(tier, 0), counts[tier])

        links = sum(counts[tier] * each for tier, each in uplinks.items())
        shape = {joint.upper_tier: joint.upper for joint in joints}
        if joints and self.switches["spine"].up:
            shape["units_per_pod"] = per_pod
        return Sized(self.fabric, self.access, self.host_slots, self.switches, counts, pods, room, links, wire, shape)

    def check_peers(self, joints: Sequence[Joint]) -> None:
        is_odd = {"leaf": any(unit.pool.rails % 2 for unit in self.units)}
        is_odd |= {joint.upper_tier: joint.upper % 2 == 1 for joint in joints}
        for tier in is_odd:
            if self.switches[tier].across and is_odd[tier]:
                remedy = "make `rails` even" if tier == "leaf" else "state an even `count`"
                raise self.fabric.refusal(f"peer links join switches two by two; {remedy}", tier, "peer")

    def check_one_unit(self) -> None:
        if len(self.units) > 1:
            model, most = self.switches["leaf"].down.model_name, self.host_slots.hosts_per_unit
            hosts = self.access.host_count
            raise self.fabric.refusal(
                f"{counted(most, 'host')} is the most for one tier of {model} here, and there are {hosts}; add spine"
                if hosts > most and not self.keys.racks_per_unit
                else f"one tier joins only one unit, and these hosts and leaves make {len(self.units)}; add spine"
            )

    def units_per_pod(self) -> int:
        spine, each, units = self.switches["spine"], self.leaves_of_unit, len(self.units)
        most, is_counted = spine.most(each), bool(self.fabric.stated_count("spine"))
        if not spine.up:
            if self.leaves > spine.most() and not is_counted:
                per_unit, gpus = self.host_slots.hosts_per_unit, self.access.attachments[0].hosts.model.gpus
                raise self.fabric.refusal(
                    f"{most * per_unit:,} hosts is the most for two tiers of {spine.down.model_name}"
                    + f" ({most * per_unit * gpus:,} GPUs)" * bool(gpus)
                    + f": a spine reaches {spine.most()} leaves, or {most} units of {per_unit} hosts, and there are "
                    f"{self.access.host_count:,} hosts; add core"
                )
            return units
        stated = self.keys.units_per_pod
        if not most and not is_counted:
            raise self.fabric.refusal(
                f"one unit does not fit a spine: {spine.shortfall(each)}; use fewer rails", "spine"
            )
        if stated and stated > most:
            raise self.fabric.refusal(
                f"each of {stated * each} leaves must reach every spine: {spine.shortfall(stated * each)}; "
                f"at most {most} units fit a pod",
                "units_per_pod",
            )
        return stated or min(max(most, 1), max(units, self.issued_counts.get("units_per_pod", 0)))

    def at_least(self, tier: str, uplinks: int) -> int:
        """The issued count, unless it no longer divides the uplinks and so would call for still more switches."""
        issued = self.issued_counts.get(tier) or 1
        return 1 if uplinks % issued else issued

    def to_spines(self, every_pod: Sequence[Pod], per_pod: int) -> Joint:
        leaf, spine, uplinks = self.switches["leaf"], self.switches["spine"], self.host_slots.uplinks
        pods, leaves = len(every_pod) // self.keys.planes, per_pod * self.leaves_of_unit if spine.up else self.leaves
        self.note_ratio("leaf", max((unit.loads for unit in self.units), key=lambda own: leaf.ratio(own, 1)), uplinks)
        stated = self.fabric.stated_count("spine")
        if stated and stated % pods:
            raise self.fabric.refusal(
                f"{stated} spines do not divide over {pods} pods; use a multiple of {pods}", "spine", "count"
            )
        count = stated // pods if stated else spine.fewest_for(leaves, uplinks, self.at_least("spine", uplinks))
        if not count:
            message = f"a leaf's {uplinks} uplinks do not divide over pairs of spines; state an even `uplinks`"
            raise self.fabric.refusal(message, "spine", "peer")
        joint = Joint("leaf", leaf, "spine", spine, [pod.leaves for pod in every_pod], leaves, uplinks, count)
        if stated:
            self.check_stated(joint, pods)
        elif not spine.up and len({unit.blocks for unit in self.units}) == 1 == len(self.units[0].blocks):
            self.warn_if_awkward(joint)
        return joint

    def to_cores(self, below: Joint, every_pod: Sequence[Pod]) -> Joint:
        spine, core = self.switches["spine"], self.switches["core"]
        pods, uplinks = len(every_pod) // self.keys.planes, spine.uplinks([below.load])
        self.note_ratio("spine", [below.load], uplinks)
        planes = spine_groups(every_pod, below.upper)
        rows = [list(same_number) for plane in planes for same_number in zip(*plane, strict=True)]
        if stated := self.fabric.stated_count("core"):
            # Cores that do not divide over the groups of same-numbered spines serve all spines as one group.
            groups = 1 if stated % below.upper else below.upper
            rows = rows if groups > 1 else [[spine for pod in plane for spine in pod] for plane in planes]
            joint = Joint("spine", spine, "core", core, rows, len(rows[0]), uplinks, stated // groups)
            self.check_stated(joint, groups)
            return joint
        count = core.fewest_for(pods, uplinks, self.at_least("core", uplinks))
        if not count:
            hosts = core.most() * below.lower // self.rails * self.host_slots.hosts_per_unit
            raise self.fabric.refusal(
                f"{hosts:,} hosts is the most for these three tiers: a core's {core.down} reach {core.most()} pods, "
                f"and {self.access.host_count:,} hosts make {pods}; use larger switches, larger pods or more planes"
            )
        return Joint("spine", spine, "core", core, rows, pods, uplinks, count)

    def room_for_units(self, joint: Joint, per_pod: int) -> int:
        """How many more units the spines could take: in the last pod, or with two tiers in all."""
        if joint.upper_switch.up:
            return -len(self.units) % per_pod
        return (joint.upper_switch.most() * joint.upper // joint.uplinks - self.leaves) // self.units[0].pool.rails

    def check_stated(self, joint: Joint, repeats: int) -> None:
        """Checks a stated number of upper switches. A plane has `repeats` rows of the joint."""
        links, switch, tier = joint.lower * joint.uplinks, joint.upper_switch, joint.upper_tier
        even = switch.fewest_for(joint.lower, joint.uplinks)
        remedy = f"{even * repeats} would share them evenly" if even else "add a tier, or use larger switches"
        key = "devices" if tier in self.fabric.picks else "count"
        if not switch.holds([joint.load]):
            message = f"too few for {links * repeats:,} uplinks: {switch.shortfall([joint.load])}; {remedy}"
            raise self.fabric.refusal(message, tier, key)
        if joint.upper > links:
            raise self.fabric.refusal(
                f"more switches than the {links * repeats:,} uplinks to them; {remedy}", tier, key
            )
        if joint.uplinks % joint.upper:
            reach = "do not reach all" if joint.uplinks < joint.upper else "do not divide evenly over"
            message = (
                f"A switch's {joint.uplinks} uplinks {reach} {joint.upper} {tier}s, so paths are unequal; {remedy}."
            )
            self.fabric.report(FabricCode.UNEVEN_UPLINKS, tier, message)

    def warn_if_awkward(self, joint: Joint) -> None:
        """Reports where another `hosts_per_unit` would save a tenth of the switches, as its uplinks divide better."""
        leaf, spine, each = joint.lower_switch, joint.upper_switch, self.units[0].blocks[0][0]
        enough = ceil(joint.lower * joint.uplinks / spine.most())
        if joint.upper <= enough or self.keys.racks_per_unit or self.access.attachments[0].hosts.model.system:
            return
        options = []
        for hosts in range(1, leaf.most(each) + 1):
            leaves = ceil(self.access.host_count / hosts) * self.rails
            if spines := spine.fewest_for(leaves, leaf.uplinks([Load(each.mode_ports, hosts * each.links)])):
                options.append((leaves + spines, -hosts))
        total, negated_hosts = min(options)  # of equal totals, the most hosts
        if total <= 0.9 * (joint.lower + joint.upper) and joint.upper > self.issued_counts.get("spine", 0):
            message = (
                f"A leaf's {joint.uplinks} uplinks need {joint.upper} spines to divide evenly, "
                f"where {enough} would have enough ports. With `hosts_per_unit: {-negated_hosts}` a plane needs "
                f"{total} switches, not {joint.lower + joint.upper}."
            )
            self.fabric.report(FabricCode.AWKWARD_UPLINKS, "leaf", message)

    def note_ratio(self, tier: str, down: Sequence[Load], uplinks: int) -> None:
        switch = self.switches[tier]
        if not switch.keys.oversubscription and switch.ratio(down, uplinks) > 1:
            message = (
                f"With {uplinks} uplinks, a full {tier} is oversubscribed "
                f"{switch.ratio(down, uplinks):.3g}:1. State `oversubscription` to set a limit."
            )
            self.fabric.report(FabricCode.OVERSUBSCRIBED, tier, message)
