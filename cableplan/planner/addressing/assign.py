"""Filling in a plan's addresses. A revision keeps each one that is still within its pool."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from ipaddress import ip_network

import numpy as np

from cableplan.core.codes import RevisionCode
from cableplan.core.errors import raise_if_any, some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Devices, Links
from cableplan.core.rows import group_ids, index_of, take
from cableplan.core.tables import Bools, Ints, Values, arrays
from cableplan.design.resolved import Design
from cableplan.planner.addressing.pools import AddressPool, AsnPool, address_faults, asn_faults, dealt
from cableplan.planner.addressing.systems import Routed
from cableplan.result.difference.followed import followed_links
from cableplan.result.plan import Plan


def with_addresses(plan: Plan, design: Design, baseline: Plan | None) -> tuple[Plan, list[Finding]]:
    columns = _Columns(plan, baseline or plan)  # The plan itself has no addresses yet, and so none to keep.
    pools: list[AddressPool] = []
    asn_pools: list[AsnPool] = []
    steps: list[Callable[[], None]] = []  # They wait until all the pools are known to be large enough, and apart.
    is_taken = np.zeros(len(plan.devices), bool)
    for name, fabric in design.keys.fabrics.items():
        if not (keys := fabric.addressing):
            continue
        routed, path = Routed(plan, name), ("fabrics", name, "addressing")
        # A switch that two fabrics reach belongs to the first that gives it anything.
        switches = routed.from_the_top(routed.switches[~is_taken[routed.switches]])
        is_taken[switches] = bool(keys.loopbacks or keys.asn)
        uses: dict[str, tuple[Ints, Callable[[AddressPool, Ints], None]]] = {
            "links": (routed.switch_links, partial(columns.address_links, z_is_upper=True)),
            "hosts": (routed.host_links, partial(columns.address_links, z_is_upper=routed.has_switch_at_z)),
            "loopbacks": (switches, columns.address_switches),
        }
        for key, (rows, fill) in uses.items():
            if network := getattr(keys, key):
                place, width = design.file.place(*path, key), 1 if key == "loopbacks" else 2
                pools.append(AddressPool(".".join((*path, key)), place, ip_network(network), width, len(rows)))
                steps.append(partial(fill, pools[-1], rows))
        if keys.asn:
            systems = routed.systems[switches]
            pool = AsnPool(".".join((*path, "asn")), design.file.place(*path, "asn"), keys.asn, len(set(systems)))
            asn_pools.append(pool)
            steps.append(partial(columns.number_systems, pool, asn_pools, switches, systems))
    raise_if_any([*address_faults(pools), *asn_faults(asn_pools)])
    for step in steps:
        step()
    return replace(plan, links=Links.frame(columns.link), devices=Devices.frame(columns.device)), [*columns.changes()]


class _Columns:
    """The plan's links and devices, to be filled in, and row for row what the baseline gave them."""

    def __init__(self, plan: Plan, baseline: Plan) -> None:
        self.link, self.device = (arrays(table, np.arange(len(table))) for table in (plan.links, plan.devices))
        self._issued_link, self._issued_device = arrays(baseline.links), arrays(baseline.devices)
        link = followed_links(plan, baseline)
        device = index_of(baseline.devices[Devices.device], self.device[Devices.device])
        self._was: dict[str, Values] = {
            **{name: take(self._issued_link[name], link, "") for name in (Links.a_ip, Links.z_ip)},
            Devices.loopback: take(self._issued_device[Devices.loopback], device, ""),
            Devices.asn: take(self._issued_device[Devices.asn], device, np.nan),
        }

    def address_links(self, pool: AddressPool, rows: Ints, z_is_upper: Bools | bool) -> None:
        """The upper end has the even address, and a host the odd one."""
        was = self._was[Links.a_ip][rows]
        kept = list(map(pool.block_of, was))
        blocks = dealt(kept, pool.blocks(), _blocks_in(pool, self._issued_link[Links.a_ip]))
        a_is_odd = np.broadcast_to(z_is_upper, len(rows)).tolist()
        for row, block, is_odd in zip(rows, blocks, a_is_odd, strict=True):
            self.link[Links.a_ip][row] = pool.address(block, is_odd)
            self.link[Links.z_ip][row] = pool.address(block, not is_odd)

    def address_switches(self, pool: AddressPool, rows: Ints) -> None:
        kept = list(map(pool.block_of, self._was[Devices.loopback][rows]))
        blocks = dealt(kept, pool.blocks(), _blocks_in(pool, self._issued_device[Devices.loopback]))
        self.device[Devices.loopback][rows] = list(map(pool.address, blocks))

    def number_systems(self, pool: AsnPool, pools: list[AsnPool], rows: Ints, systems: Ints) -> None:
        """A switch keeps its own number, and a new one takes that of its system's other switches."""
        numbers, was = pool.numbers(pools), self._was[Devices.asn][rows]
        is_kept = (was >= numbers.start) & (was < numbers.stop)
        system, first = group_ids(systems)
        kept: dict[int, int] = {}  # by system, the number of its first switch that keeps one
        for number, asn in zip(system[is_kept].tolist(), was[is_kept].tolist(), strict=True):
            kept.setdefault(number, int(asn))
        issued = {int(asn) for asn in self._issued_device[Devices.asn] if numbers.start <= asn < numbers.stop}
        # All the kept numbers follow those of the systems, so that none of them is given out again.
        given = dealt([*map(kept.get, range(len(first))), *map(int, was[is_kept])], numbers, issued)
        self.device[Devices.asn][rows] = np.where(is_kept, was, np.array(given, float)[system])

    def changes(self) -> Iterator[Finding]:
        def changed(name: str, now: Values) -> Bools:
            was = self._was[name]
            return np.asarray((was != now) & (was != "") if was.dtype == object else abs(was - now) > 0)

        links = self.link[Links.link][changed(Links.a_ip, self.link[Links.a_ip])]
        is_changed = changed(Devices.loopback, self.device[Devices.loopback])
        is_changed |= changed(Devices.asn, self.device[Devices.asn])
        if names := [*self.device[Devices.device][is_changed], *links]:
            message = (
                f"{some(names)} had addresses or AS numbers outside today's `addressing`, and lose them. "
                "To keep them, make each pool hold the one before it."
            )
            yield Finding(RevisionCode.READDRESSED, names[0], message)


def _blocks_in(pool: AddressPool, addresses: Values) -> set[int]:
    return {block for block in map(pool.block_of, addresses[addresses != ""]) if block is not None}
