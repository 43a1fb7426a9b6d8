"""Recording what a plan was made from, so that it can be read without its design or catalog."""

from dataclasses import asdict
from datetime import date

from cableplan.core.version import __version__
from cableplan.design.resolved import Design, known
from cableplan.media.spread import Selection
from cableplan.planning.result import FabricShape, LabelSettings, Manifest
from cableplan.topology.cluster import Cluster


def describe(design: Design, cluster: Cluster, selection: Selection, next_ids: dict[str, int]) -> Manifest:
    keys = design.keys
    stock = known(keys.labels.stock, design.catalog.stocks)
    parts = [*selection.module_items, *dict.fromkeys(cable for cable, _ in selection.cable_items)]
    return Manifest(
        tool_version=__version__,
        name=design.name,
        date=date.today().isoformat(),
        length_unit=keys.length_unit,
        assumed_floor=not keys.floor.rows,
        settings={
            "floor": keys.floor.model_dump(exclude={"rows", "trays"}),
            "lengths": keys.lengths.model_dump(),
            "parts": design.part_rules().model_dump(),
        },
        labels=LabelSettings(stock_name=stock, stock=design.catalog.stocks[stock], code=keys.labels.code),
        fabrics={
            name: FabricShape(
                protocol=keys.fabrics[name].protocol,
                speed_gbps=keys.fabrics[name].speed,
                topology=keys.fabrics[name].topology,
                planes=clos.access.planes,
                rails=clos.access.rails,
                hosts_per_unit=clos.hosts_per_unit,
                units=clos.units,
                pods=clos.pods,
                switches={tier: len(batch.slots) for tier, batch in cluster.tiers[name].items()},
            )
            for name, clos in cluster.fabrics.items()
        },
        models={batch.model_name: batch.model for batch in cluster.batches},
        parts=[asdict(part) for part in parts],
        next_ids=next_ids,
    )
