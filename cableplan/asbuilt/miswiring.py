"""Working out which plugs are in the wrong ports.

A capture shows which ports are joined, not which cable joins them, so a wrong link could be wrong at either end. The
likelier reading is the one that leaves the plugs closest to where they belong, since that is how hands slip.
"""

from collections import Counter, defaultdict
from math import inf

import numpy as np

from cableplan.asbuilt.comparison import Comparison
from cableplan.asbuilt.matching import PLANNED, UNTOLD_PORT, Found, PortNames, SeenEnds
from cableplan.asbuilt.planned import Places, Planned, PlannedLinks, PlannedPorts

WHOLE_DEVICE = 3  # from this many links with one symptom, the device is likelier at fault than its cables

SAME_CAGE, SAME_DEVICE, SAME_RACK, OTHER_RACK, ELSEWHERE = range(5)
SAME_PLUG = inf  # one plug serves both ports, so no hand could have mixed them up


class Miswiring:
    """The miswired links. Ports are rows of the seen ends."""

    def __init__(self, planned: Planned, found: Found, comparison: Comparison) -> None:
        self._planned, self._found, self._comparison = planned, found, comparison
        self._device: list[int] = found.ends[SeenEnds.device].tolist()
        self._standing: list[int] = found.ends[SeenEnds.standing].tolist()
        self._racks, self._labels = planned.places[Places.rack].tolist(), planned.ports[PlannedPorts.label].tolist()
        wrong = comparison.status == "miswired"
        a, z = (planned.links[end].to_numpy()[wrong].tolist() for end in (PlannedLinks.a, PlannedLinks.z))
        self.partner: dict[int, int] = dict(zip(a + z, z + a, strict=True))  # as planned
        self.leads_to = self._found_peers(a + z, np.r_[comparison.from_a[wrong], comparison.from_z[wrong]].tolist())
        self.is_in_place: dict[int, bool] = {}  # whether the plug that belongs in a port is taken to be there
        for ends in zip(a, z, strict=True):
            if ends[0] not in self.is_in_place:
                self._read_chain(*ends)

    def distance(self, due: int, now: int | None) -> float:
        """From the port where a plug belongs to the one that it is in."""
        if now is None or self._device[now] < 0:
            return ELSEWHERE
        if self._device[due] != self._device[now]:
            rack = self._racks[self._device[due]]
            return SAME_RACK if rack and rack == self._racks[self._device[now]] else OTHER_RACK
        if self._standing[now] != PLANNED or self._found.cages[due] != self._found.cages[now]:
            return SAME_DEVICE
        return SAME_PLUG if self._labels[due] == self._labels[now] else SAME_CAGE

    def stand_ins(self, ports: PortNames) -> dict[int, int]:
        """For each device whose every cable ends on the same port of one other device, one of those ends."""
        end = self._found.ends
        pairs = [(self.partner[port], far) for port, far in self.leads_to.items()]
        due, far = np.array(pairs, np.int64).reshape(-1, 2).T
        device, names = end[SeenEnds.device].to_numpy(), end[SeenEnds.name].to_numpy()
        is_same_port = ports.find(device[due], end[SeenEnds.port].to_numpy()[far]) == due
        votes = Counter(zip(device[due][is_same_port].tolist(), names[far][is_same_port], strict=True))
        is_up = (self._comparison.from_a >= 0) | (self._comparison.from_z >= 0)
        up = np.bincount(device[self._planned.links[[PlannedLinks.a, PlannedLinks.z]].to_numpy()[is_up]].ravel())
        return {
            self._device[own]: other
            for own, other in pairs
            if WHOLE_DEVICE <= votes[self._device[own], names[other]] == up[self._device[own]]
        }

    def _found_peers(self, ports: list[int], peers: list[int]) -> dict[int, int]:
        """A far port that gives only its address is taken for the one that is planned between the two devices."""
        between = defaultdict(list)
        for port, partner in self.partner.items():
            between[self._device[port], self._device[partner]].append(partner)
        leads_to = {port: far for port, far in zip(ports, peers, strict=True) if far >= 0}
        for port, far in list(leads_to.items()):
            planned = between.get((self._device[port], self._device[far]), [])
            if self._standing[far] == UNTOLD_PORT and len(planned) == 1:
                leads_to[port] = planned[0]
                leads_to.setdefault(planned[0], port)
        return leads_to

    def _read_chain(self, a: int, z: int) -> None:
        """Links that hold each other's ports must all be read from one side, or their fixes would undo each other."""
        chain = {a: z}
        for start, is_forward in ((a, True), (z, False)):
            port = start
            while (now := self.leads_to.get(port)) in self.partner and now not in chain:
                if (port := self.partner[now]) in chain:
                    break
                chain |= {port: now} if is_forward else {now: port}
        keeping_a = sum(self.distance(due, self.leads_to.get(kept)) for kept, due in chain.items())
        keeping_z = sum(self.distance(due, self.leads_to.get(kept)) for due, kept in chain.items())
        for one, other in chain.items():
            self.is_in_place[one], self.is_in_place[other] = keeping_a <= keeping_z, keeping_a > keeping_z
