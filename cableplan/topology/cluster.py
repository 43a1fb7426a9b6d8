"""The sizing stage: every fabric of a design, and so every device."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import InputError, Problem, raise_if_any
from cableplan.core.limits import MAX_LINKS
from cableplan.design.batches import Batch, Headroom
from cableplan.design.naming import check_claims, unclaimed
from cableplan.design.resolved import Design, known
from cableplan.topology.attach import Access, plan_access
from cableplan.topology.baseline_slots import restore_host_slots
from cableplan.topology.dragonfly import dragonfly_switch, size_dragonfly
from cableplan.topology.fabric import Fabric
from cableplan.topology.mode_ports import only_service_ports
from cableplan.topology.sized import Sized
from cableplan.topology.sizing import size_clos, switches_of_tiers
from cableplan.topology.switch import Switch
from cableplan.topology.tiers import headroom, stand_ins, tier_batch
from cableplan.topology.units import assign_host_slots

RacksOf = Callable[[Sequence[Batch]], Mapping[str, Sequence[str]]]  # the devices that each rack would hold


class Cluster(NamedTuple):
    fabrics: Mapping[str, Sized]  # those that are not listed, each after the fabrics whose switches it attaches
    tiers: Mapping[str, Mapping[str, Batch]]  # by fabric, then by tier
    batches: tuple[Batch, ...]  # hosts, switches, then the other devices of the design's sheet


def size(design: Design, pins: BaselinePins, racks_of: RacksOf) -> Cluster:
    """A fabric whose units or leaves follow the racks is sized once the devices that it attaches have theirs."""
    return _Sizing(design, pins, racks_of).cluster()


class _Sizing:
    def __init__(self, design: Design, pins: BaselinePins, racks_of: RacksOf) -> None:
        self.design, self.pins, self.racks_of = design, pins, racks_of
        fabrics = [Fabric(design, name, pins) for name, keys in design.keys.fabrics.items() if keys.tiers]
        # Fabrics that attach switches or follow racks go last, since they depend on the others.
        self.waiting = sorted(fabrics, key=lambda fabric: (bool(self._attached_roles(fabric)), _follows_racks(fabric)))
        self.sized: dict[str, Sized] = {}
        self.tiers: dict[str, dict[str, Batch]] = {}
        self.links = sum(map(len, design.links.values()))
        self.turn = 0  # of placing: one more for each fabric that is sized from the racks
        self.headrooms = {
            fabric: self._headroom(fabric) for fabric in fabrics if fabric.keys.tiers[fabric.edge].is_with_hosts
        }
        self.hosts = {
            name: [self._with_headroom(batch, name) for batch in group.batches] for name, group in design.hosts.items()
        }

    def cluster(self) -> Cluster:
        problems: list[Problem] = []
        while self.waiting:
            fabric = self.waiting[0]
            if self._attached_roles(fabric) or _follows_racks(fabric):
                raise_if_any(problems)  # It cannot be sized without the fabrics before it.
            try:
                self._add(fabric)
            except InputError as error:
                problems += error.problems
            self.waiting.pop(0)
        raise_if_any([*problems, *self._shared_port_groups()])
        batches = self._batches()
        batches += self._others(batches)
        raise_if_any(check_claims(self.design, batches))
        return Cluster(self.sized, self.tiers, tuple(batches))

    def _add(self, fabric: Fabric) -> None:
        """Sizes one fabric, and names its switches."""
        known_so_far = self._batches()
        placed = dict.fromkeys([*self.pins.places, *(position.name for position in self.design.positions.values())])
        taken = {name for batch in known_so_far for name in batch.names}
        pending = [batch for each in self.waiting for batch in stand_ins(each, (n for n in placed if n not in taken))]
        others = self._others([*known_so_far, *pending])
        access = plan_access(fabric, self._members([*known_so_far, *others]))
        if not access.pools:
            raise fabric.refusal("attaches no device, as no other fabric has switches with those `roles`", "attach")
        racks: Mapping[str, Sequence[str]] = {}
        if _follows_racks(fabric):
            racks = self.racks_of([*known_so_far, *others, *(replace(batch, turn=self.turn + 1) for batch in pending)])
            self.turn += 1
        sized = _sized(fabric, access, racks)
        self.links += sized.switch_links + sum(len(each.hosts.names) * len(each.ports) for each in access.attachments)
        if self.links > MAX_LINKS:
            message = f"brings the links to {self.links:,}, over the limit of {MAX_LINKS:,}; plan them in parts"
            raise fabric.refusal(message)
        self.sized[fabric.name] = sized
        follows = self._followed_roles(fabric)
        self.tiers[fabric.name] = {
            tier: self._with_headroom(replace(tier_batch(sized, tier, racks, self.turn), follows=follows), "", fabric)
            for tier in sized.counts
        }

    def _batches(self) -> list[Batch]:
        tiers = [batch for name in self.design.keys.fabrics for batch in self.tiers.get(name, {}).values()]
        return [*(batch for batches in self.hosts.values() for batch in batches), *tiers]

    def _others(self, batches: Sequence[Batch]) -> list[Batch]:
        return [self._with_headroom(batch, "") for batch in unclaimed(self.design, batches)]

    def _members(self, batches: Sequence[Batch]) -> dict[str, list[Batch]]:
        return {
            name: [batch for batch in batches if batch.role in group.roles] if group.roles else self.hosts[name]
            for name, group in self.design.hosts.items()
        }

    def _groups(self, fabric: Fabric) -> list[str]:
        return [known(group, self.design.hosts) for group in fabric.keys.attach]

    def _attached_roles(self, fabric: Fabric) -> list[str]:
        return [role for group in self._groups(fabric) for role in self.design.hosts[group].roles]

    def _followed_roles(self, fabric: Fabric) -> tuple[str, ...]:
        """Those of the devices whose racks it is sized from."""
        return ("host", *self._attached_roles(fabric)) if _follows_racks(fabric) else ()

    def _headroom(self, fabric: Fabric) -> Headroom:
        access = plan_access(fabric, {name: group.batches for name, group in self.design.hosts.items()})
        if not access.pools:
            return headroom(fabric, None, None)
        return headroom(fabric, access, _switches(fabric, access)[fabric.edge])

    def _with_headroom(self, batch: Batch, group: str, owner: Fabric | None = None) -> Batch:
        """The batch, asking its racks for room for the leaves that will stand with it. `owner` is its own fabric."""
        joined = [
            each
            for fabric, each in self.headrooms.items()
            if group in self._groups(fabric) or (batch.role in self._attached_roles(fabric) and fabric is not owner)
        ]
        return replace(batch, headroom=tuple(joined))

    def _shared_port_groups(self) -> Iterator[Problem]:
        users: dict[tuple[str, str], str] = {}
        for name, sized in self.sized.items():
            for attachment, ports in ((each, own) for each in sized.access.attachments for own in each.port_groups):
                group, path = ports.cages.name, ("fabrics", name, "attach", attachment.group)
                taken = [host for host in attachment.hosts.names if (host, group) in users]
                if taken:
                    message = f"the {group} ports of {taken[0]} are already in fabric {users[taken[0], group]}"
                    yield Problem(self.design.file.place(*path), f"{message}; attach other ports")
                users |= {(host, group): name for host in attachment.hosts.names}


def _follows_racks(fabric: Fabric) -> bool:
    return bool(fabric.keys.racks_per_unit or fabric.keys.tiers[fabric.edge].is_with_hosts)


def _sized(fabric: Fabric, access: Access, racks: Mapping[str, Sequence[str]]) -> Sized:
    try:
        switches = _switches(fabric, access)
        leaf = switches[fabric.edge]
        host_slots = restore_host_slots(fabric, access, leaf, racks) or assign_host_slots(fabric, access, leaf, racks)
        if fabric.keys.topology == "dragonfly":
            return size_dragonfly(fabric, access, switches["switch"], host_slots)
        return size_clos(fabric, access, switches, host_slots)
    except InputError:
        # More spines or rails are no remedy for a leaf of the wrong speed.
        if (used := access.attachments[0].leaf_mode_ports).are_service_ports:
            message = only_service_ports(fabric.design, used, fabric.keys.protocol)
            raise fabric.refusal(message, fabric.edge, "model") from None
        raise


def _switches(fabric: Fabric, access: Access) -> dict[str, Switch]:
    if fabric.keys.topology == "dragonfly":
        return {"switch": dragonfly_switch(fabric, access)}
    return switches_of_tiers(fabric, access)
