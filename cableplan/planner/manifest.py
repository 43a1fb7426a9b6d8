"""Recording what a plan was made from, so that it can be read without its design or catalog."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from cableplan.core.plan_tables import PLAN_TABLES
from cableplan.core.version import __version__
from cableplan.design.resolved import Design
from cableplan.design.schema.fabric_keys import FabricKeys
from cableplan.design.schema.part_keys import PartKeys
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.label_settings import label_settings
from cableplan.planner.part_records import part_records
from cableplan.result.manifest import FabricShape, KeepOutRecord, Manifest
from cableplan.result.plan import Plan
from cableplan.result.settings import FloorSettings, Settings
from cableplan.topology.cluster import Cluster


def manifest_of(cabling: Cabling, cluster: Cluster, next_ids: dict[str, int]) -> Manifest:
    design = cabling.design
    keys = design.keys
    models = design.catalog.with_companions(batch.model_name for batch in cluster.batches)
    return Manifest(
        tool_version=__version__,
        name=design.name,
        date=date.today().isoformat(),
        length_unit=keys.length_unit,
        paper=keys.paper,
        assumed_floor=design.floor.is_assumed,
        keep_outs=tuple(KeepOutRecord(name=name, outline=outline) for name, outline in design.floor.keep_outs),
        settings=_settings(design, cabling.wiring.rules),
        labels=label_settings(design),
        fabrics={name: _shape(fabric, cluster, name) for name, fabric in keys.fabrics.items()},
        models=models,
        parts=part_records(models, cabling),
        next_ids=next_ids,
        columns={name: list(table.columns) for name, table in PLAN_TABLES.items()},
    )


def with_manifest(plan: Plan, **fields: object) -> Plan:
    """The plan with these fields of its manifest changed."""
    return replace(plan, manifest=plan.manifest.model_copy(update=fields))


def _settings(design: Design, rules: Iterable[PartKeys]) -> Settings:
    sections = dict.fromkeys(("lengths", "power", "tender", "bundles", "tests", "labor"), True)
    return Settings.model_validate(
        design.keys.model_dump(include={"floor": set(FloorSettings.model_fields), **sections})
        | {"parts": design.part_rules().model_dump(), "rules": [rule.model_dump(exclude_none=True) for rule in rules]}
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
