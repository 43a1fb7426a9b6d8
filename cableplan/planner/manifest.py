"""Recording what a plan was made from, so that it can be read without its design or catalog."""

from datetime import date

from cableplan.core.version import __version__
from cableplan.design.resolved import Design
from cableplan.design.schema.fabric_keys import FabricKeys
from cableplan.planner.label_settings import label_settings
from cableplan.result.manifest import FabricShape, Manifest
from cableplan.topology.cluster import Cluster


def manifest_of(design: Design, cluster: Cluster, next_ids: dict[str, int]) -> Manifest:
    keys = design.keys
    models = dict.fromkeys(batch.model_name for batch in cluster.batches)
    models |= dict.fromkeys(cages.card for name in models for cages in design.cage_sets(name).values() if cages.card)
    return Manifest(
        tool_version=__version__,
        name=design.name,
        date=date.today().isoformat(),
        length_unit=keys.length_unit,
        paper=keys.paper,
        assumed_floor=design.floor.is_assumed,
        settings={
            "floor": keys.floor.model_dump(include={"rack", "tray", "pass_through", "aisles", "tiles"}),
            "lengths": keys.lengths.model_dump(),
            "parts": design.part_rules().model_dump(),
            "power": keys.power.model_dump(),
        },
        labels=label_settings(design),
        fabrics={name: _shape(fabric, cluster, name) for name, fabric in keys.fabrics.items()},
        models={name: design.catalog.models[name] for name in models},
        parts=[],
        next_ids=next_ids,
    )


def _shape(keys: FabricKeys, cluster: Cluster, name: str) -> FabricShape:
    sized = cluster.fabrics.get(name)
    stated = FabricShape(
        protocol=keys.protocol, speed_gbps=keys.speed, topology=keys.topology, workload=keys.workload or ""
    )
    if not sized:
        return stated
    host_slots, leaf = sized.host_slots, sized.switches.get("leaf")
    has_limit = leaf and leaf.up and (leaf.keys.oversubscription or not leaf.stated_uplinks)
    figures = {
        "planes": keys.planes,
        "rails": sized.access.pools[0].rails,
        "hosts_per_unit": host_slots.hosts_per_unit,
        "units": len(host_slots.units),
        "pods": sized.pods,
        "switches": dict(sized.counts),
        "leaves": list(cluster.tiers[name][sized.fabric.edge].names),
        "models": {tier: sized.fabric.model(tier) for tier in sized.counts},
        "ratio_limits": {"leaf": leaf.keys.oversubscription or 1} if leaf and has_limit else {},
        "kept": {**sized.pod_counts, "racks_per_unit": keys.racks_per_unit or 0},
        "more_hosts": sized.vacant_slots,
        "more_hosts_with_leaves": sized.vacant_slots + sized.room_for_units * host_slots.hosts_per_unit,
    }
    return stated.model_copy(update=figures)
