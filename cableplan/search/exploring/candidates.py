"""The candidates of one switch: each combination of choices as a design, and sized."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import ceil, prod
from typing import NamedTuple

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import InputError
from cableplan.core.units import format_speed
from cableplan.core.yamlfile import Tree, YamlFile
from cableplan.design.overrides import with_overrides
from cableplan.design.references import tree_at
from cableplan.design.schema.fabric_keys import FabricKeys
from cableplan.floor.layout import racks_of
from cableplan.result.exploration import Optics, Placement, Score, Shape
from cableplan.search.exploring.bounds import best_score, links_of_a_receptacle, takes_lpo
from cableplan.search.exploring.space import UPLINK_KEYS, Family, Space
from cableplan.search.exploring.start import CLOS_TIERS, resolve_with_prices
from cableplan.topology.cluster import Cluster, size
from cableplan.topology.sized import Sized

Changes = Mapping[str, object]  # to keys of the fabric; None removes one


class Candidate(NamedTuple):
    file: YamlFile
    shape: Shape  # planning settles its oversubscription, and whether any link takes LPO
    bound: Score  # no plan of it scores better, by any measure
    links: int
    adds_lpo: bool


class _Sizing(NamedTuple):
    changes: Changes
    cluster: Cluster
    sized: Sized


def candidates_of(space: Space, family: Family) -> tuple[list[Candidate], str]:
    """With the reason, where there are none."""
    sizer = _FamilySizer(space, family)
    distinct: dict[object, Candidate] = {}
    for candidate, build in sizer.candidates():
        distinct.setdefault(build, candidate)
    return list(distinct.values()), sizer.refusals[max(sizer.refusals)] if sizer.refusals else ""


def reason_of(error: InputError) -> str:
    """Without its place, which is in a design that the user has not seen."""
    return error.problems[0].message


def _links_between_switches(sized: Sized) -> Iterator[float]:
    """From a leaf to each of its spines, and from a spine to each of its cores."""
    leaf_uplinks = sized.host_slots.uplinks
    yield leaf_uplinks / sized.pod_counts["spine"]
    if "core" in sized.counts:
        spine_uplinks = (sized.switch_links - sized.counts["leaf"] * leaf_uplinks) / sized.counts["spine"]
        yield spine_uplinks / sized.pod_counts["core"]


class _FamilySizer:
    def __init__(self, space: Space, family: Family) -> None:
        self.space, self.start, self.family = space, space.start, family
        self.refusals: dict[int, str] = {}  # the first at each count of tiers. The highest is the one to report

    def candidates(self) -> Iterator[tuple[Candidate, object]]:
        """Each with what it builds, by which two that asked for different things may turn out to be the same."""
        for ratio, rails in product(self.space.ratios, self.space.rails):
            for sizing in self._tier_counts(ratio, rails):
                for placement in self._placements(rails):
                    try:
                        yield from self._with_optics(self._placed(sizing, placement), placement)
                    except InputError as error:
                        self.refusals.setdefault(len(CLOS_TIERS) + 1, reason_of(error))

    def _tier_counts(self, ratio: float | None, rails: int | None) -> Iterator[_Sizing]:
        """For each count of tiers, the fewest planes of each series that reach all the hosts."""
        space = self.space
        for tiers in space.tier_counts:
            is_reached = False
            for series in space.plane_series(self.family.gbps, tiers, rails):
                sizings = (self._try_size(self._changes(tiers, planes, rails, ratio), tiers) for planes in series)
                if (sizing := next(filter(None, sizings), None)) and self._is_sensible(sizing.sized):
                    is_reached |= sizing.sized.fabric.keys.planes == series[0]
                    yield self._with_servable_uplinks(self._with_even_units(sizing))
            if is_reached and space.states_tiers:
                return

    def _is_sensible(self, sized: Sized) -> bool:
        """Not with a top tier that joins nothing, nor with rails that nothing joins, unless the user asks for that."""
        keys, tiers = sized.fabric.keys, len(sized.counts)
        if tiers == 1:
            is_sensible = sized.counts["leaf"] == keys.planes or bool(keys.tiers["leaf"].peer)
            if not is_sensible:
                self.refusals.setdefault(1, "one tier does not join a host's rails to each other; add spine")
            return is_sensible
        is_asked_for = self.space.is_fixed("tiers") or tiers == self.space.tier_counts[0]
        return is_asked_for or (sized.pods > 1 if tiers == 3 else sized.counts["leaf"] > keys.planes)

    def _changes(self, tiers: int, planes: int, rails: int | None, ratio: float | None) -> Changes:
        family, kept = self.family, CLOS_TIERS[:tiers]
        links = {"protocol": family.protocol, "speed": format_speed(family.gbps)}
        changes: dict[str, object] = {
            key: value for key, value in links.items() if not self.start.states(key) or key in self.start.fixed
        }
        if planes != self.space.keys.planes:
            changes["planes"] = planes
        if rails or "rails" in self.start.fixed:
            changes["rails"] = rails
        changes |= {f"{tier}.model": family.switch for tier in kept if not self.space.has_switch(tier)}
        if ratio:
            changes |= {"leaf.uplinks": None, "leaf.oversubscription": f"{ratio:.10g}:1"}
        unwanted = [*CLOS_TIERS[tiers:], *(f"{kept[-1]}.{key}" for key in UPLINK_KEYS)]
        return changes | dict.fromkeys([*unwanted, *(("units_per_pod", "pods_by_rail") if tiers < 3 else ())])

    def _file(self, changes: Changes) -> YamlFile:
        start = self.start
        applying = [
            (key, value) for key, value in changes.items() if value is not None or start.states(*key.split("."))
        ]
        file = with_overrides(start.file, [(f"fabrics.{start.fabric}.{key}", new) for key, new in applying], "--set")
        fabrics, keys = file.tree["fabrics"], tree_at(file.tree, "fabrics", start.fabric)
        assert isinstance(fabrics, dict) and isinstance(keys, dict)
        in_order: Tree = {key: keys[key] for key in FabricKeys.model_fields if key in keys}
        return replace(file, tree=file.tree | {"fabrics": fabrics | {start.fabric: in_order}})

    def _size(self, changes: Changes) -> _Sizing:
        design, pins = resolve_with_prices(self._file(changes), self.start.design.price_list), BaselinePins()
        cluster = size(design, pins, lambda batches: racks_of(design, batches, pins))
        return _Sizing(changes, cluster, cluster.fabrics[self.start.fabric])

    def _try_size(self, changes: Changes, tiers: int) -> _Sizing | None:
        try:
            return self._size(changes)
        except InputError as error:
            self.refusals.setdefault(tiers, reason_of(error))
            return None

    def _with_even_units(self, sizing: _Sizing) -> _Sizing:
        """A partly filled unit gets all its uplinks. Spreading the hosts evenly may need fewer, and fewer spines."""
        sized = sizing.sized
        is_stated = any(map(self.start.states, ("hosts_per_unit", "racks_per_unit")))
        is_stated |= bool(sized.fabric.stated_count("leaf"))
        if is_stated or len(sized.counts) == 1 or len(sized.access.attachments) > 1 or self.space.hosts.model.system:
            return sizing
        even = ceil(sized.access.host_count / len(sized.host_slots.units) / 2) * 2  # two hosts often share a cage
        if even < sized.host_slots.hosts_per_unit:
            with suppress(InputError):
                other = self._size({**sizing.changes, "hosts_per_unit": even})
                is_no_larger = sum(other.sized.counts.values()) <= sum(sized.counts.values())
                return other if is_no_larger and other.sized.switch_links < sized.switch_links else sizing
        return sizing

    def _with_servable_uplinks(self, sizing: _Sizing) -> _Sizing:
        """The links of one receptacle must go to one switch. Where they would not, they become one faster link."""
        sized, up = sizing.sized, sizing.sized.switches["leaf"].up
        if not up or any(self.start.states("leaf", key) for key in ("uplink_speed", "uplinks")):
            return sizing
        together = links_of_a_receptacle(sized, up)
        if any(links % together for links in _links_between_switches(sized)):
            with suppress(InputError):
                return self._size({**sizing.changes, "leaf.uplink_speed": format_speed(together * up.mode.gbps)})
        return sizing

    def _placements(self, rails: int | None) -> list[Placement]:
        """One rail is tried as top-of-rack."""
        is_varied = rails == 1 and not self.space.is_fixed("rails") and not self.space.is_fixed("placement")
        return ["with-hosts"] if is_varied and "with-hosts" in self.space.placements else self.space.placements

    def _placed(self, sizing: _Sizing, placement: Placement) -> _Sizing:
        start, racks = self.start, None if placement == "any-rack" else ",".join(self.space.network_racks) or None
        unplaced = [
            tier
            for tier in sizing.sized.counts
            if not start.states(tier, "racks") and not start.states(tier, "devices")
        ]
        changes: dict[str, object] = {**sizing.changes, **{f"{tier}.racks": racks for tier in unplaced}}
        if placement != "as-stated":
            changes["leaf.racks"] = "with-hosts" if placement == "with-hosts" else racks
        # The places of the leaves change no count, unless the units follow the racks.
        return self._size(changes) if start.states("racks_per_unit") else sizing._replace(changes=changes)

    def _with_optics(self, sizing: _Sizing, placement: Placement) -> Iterator[tuple[Candidate, object]]:
        sized, space = sizing.sized, self.space
        kinds: list[Optics] = ["dsp", "lpo"] if space.allows_lpo or takes_lpo(sized) else ["dsp"]
        if any(switch.down.cages.optic for switch in sized.switches.values()):
            kinds = ["cpo"]
        if not (kinds := [kind for kind in kinds if kind in space.optics]):
            raise sized.fabric.refusal(f"it takes no {' or '.join(kind.upper() for kind in space.optics)} optics")
        bound = best_score(sized, sizing.cluster, self.start.terms)
        links = sized.switch_links + sum(len(each.hosts.names) * len(each.ports) for each in sized.access.attachments)
        for optics in kinds:
            lpo = {} if optics == "cpo" or (optics == "lpo") == space.allows_lpo else {"parts.lpo": optics == "lpo"}
            shape = self._shape(sized, placement, optics)
            candidate = Candidate(self._file({**sizing.changes, **lpo}), shape, bound, links, any(lpo.values()))
            yield candidate, (shape._replace(oversubscription=0), *sized.counts.values(), links, bound)

    def _shape(self, sized: Sized, placement: Placement, optics: Optics) -> Shape:
        keys, family = sized.fabric.keys, self.family
        return Shape(
            switch=" under ".join(dict.fromkeys(switch.down.model_name for switch in sized.switches.values())),
            protocol=family.protocol,
            speed_gbps=family.gbps,
            tiers=len(sized.counts),
            planes=keys.planes,
            rails=sized.access.pools[0].rails,
            oversubscription=prod(tier.oversubscription or 1 for tier in keys.tiers.values()),
            placement=placement,
            optics=optics,
            parts_gpus=self.space.hosts.model.gpus > 1 and keys.planes > self.space.ports_of_gpu(family.gbps),
        )
