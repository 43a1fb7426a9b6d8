"""The best that a sized fabric could score, wherever its devices stand.

Any pluggable link might be passive copper, which costs and draws next to nothing. So the bounds count only the
switches, and the modules that face co-packaged optics. Other fabrics can only add to them.
"""

from collections.abc import Iterator
from math import isnan

from cableplan.catalog.parts import Module
from cableplan.core.plan_tables import Draw
from cableplan.design.batches import Batch
from cableplan.media.fit import misfit
from cableplan.planner.cabling.watts import draw
from cableplan.planner.prices import switch_ware
from cableplan.result.exploration import Score, Terms
from cableplan.topology.cluster import Cluster
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.sized import Sized


def best_score(sized: Sized, cluster: Cluster, terms: Terms) -> Score:
    """Raises InputError if the hosts have no module that links to the leaves' built-in optics."""
    tiers = cluster.tiers[sized.fabric.name].values()
    switches = [batch.model for batch in tiers for _ in batch.devices]
    unknown = [model for model in switches if model.max_w is None]
    watts = sum(model.known_w for model in switches) + sum(_facing_watts(sized))
    prices = [_least_price(sized, batch) for batch in tiers]
    cost = None
    if sized.fabric.design.price_list.lines and None not in prices:
        typical_w = sum((model.max_w or 0) if model.typical_w is None else model.typical_w for model in switches)
        cost = sum(filter(None, prices)) + terms.cost(typical_w)
    return Score.of(cost, sum(model.typical_w is None for model in unknown), watts, len(unknown), _most_gbps(sized))


def takes_lpo(sized: Sized) -> bool:
    used = (ports for switch in sized.switches.values() for ports in (switch.down, switch.up) if ports)
    return any(module.lpo for ports in used for module in _modules_for(sized, ports))


def links_of_a_receptacle(sized: Sized, ports: ModePorts) -> int:
    """The fewest that share one, in any module that suits these ports."""
    modules = [ports.cages.optic] if ports.cages.optic else _modules_for(sized, ports)
    receptacles = max((len(module.connectors) for module in modules), default=ports.mode.ports)
    return max(ports.mode.ports // receptacles, 1)


def _modules_for(sized: Sized, ports: ModePorts) -> list[Module]:
    cage, fabric = ports.cage_type(None), sized.fabric
    return [m for m in fabric.design.catalog.modules if not misfit(m, m.plug, cage, fabric.keys.protocol)]


def _facing_watts(sized: Sized) -> Iterator[float]:
    """Those of each kind of host cage that faces a built-in optic, with the coolest module that could be allowed."""
    catalog = sized.fabric.design.catalog
    for attachment in sized.access.attachments:
        optic = attachment.leaf_mode_ports.cages.optic
        for ports in attachment.port_groups:
            if not optic or ports.cages.optic:
                continue
            modules = [module for module in _modules_for(sized, ports) if module.signal == optic.signal]
            if not modules:
                lacking = f"no module for the {ports.model_name} at this speed has those"
                raise sized.fabric.refusal(f"its built-in optics have {optic.signal}, and {lacking}")
            watts = (draw(module, module.plug, catalog)[Draw.budget_max_w] for module in modules)
            cages = len(attachment.hosts.devices) * ports.cages_for(ports.capacity)
            yield cages * min(0 if isnan(w) else w for w in watts)


def _least_price(sized: Sized, batch: Batch) -> float | None:
    """That of a tier's new switches, at their best price break. None if they have no price."""
    design = sized.fabric.design
    if not (bought := sum(batch.status_of(name) == "new" for name in batch.devices)):
        return 0
    levels = design.price_list.levels(switch_ware(design.catalog, batch.model_name))
    return bought * min(line.price for line in levels[0]) if levels else None


def _most_gbps(sized: Sized) -> float:
    """The bisection: half of what the leaves can pass on, or where no traffic goes above them, of what they take."""
    fillers = sum(len(e.hosts.names) * len(e.ports) * e.leaf_mode_ports.mode.gbps for e in sized.access.fillers)
    omitted = {"", *(name for each in sized.access.attachments for name in each.hosts.omitted)}
    up = sized.switches["leaf"].up
    is_crossed = up and sized.counts["leaf"] > sized.fabric.keys.planes
    most = sized.host_slots.uplinks * up.mode.gbps if up and is_crossed else float("inf")
    passed = (
        unit.pool.leaves * min(most, sum(load.gbps for load, host in unit.slots if host not in omitted))
        for unit in sized.host_slots.units
    )
    return (sum(passed) + fillers) / 2
