"""Co-packaged optics."""

from collections.abc import Mapping
from dataclasses import replace

from cableplan.catalog.entries import ModuleEntry
from cableplan.catalog.expand import expand_module
from cableplan.catalog.mating import Mating
from cableplan.catalog.models import Model
from cableplan.catalog.notation import read_connector
from cableplan.catalog.parts import Module, Plug
from cableplan.catalog.port_groups import CageSet
from cableplan.catalog.unexpanded import StandardEntry


def built_in_optic(
    name: str, model: Model, cages: CageSet, standards: Mapping[str, StandardEntry], mating: Mating
) -> Module:
    """The co-packaged optic of a port group, as a module whose plug has no form. `name` is the model's."""
    group = cages.group
    assert group.optic
    entry = ModuleEntry.model_construct(
        plug=(Plug("", None, group.lanes, max(group.lane_gbps)),),
        half_lanes=True,
        standard=group.optic.standard,
        connector=read_connector(group.optic.connector, mating),
        connectors=group.optic.connectors,
        reach=group.optic.reach,
        max_w=0,
        typical_w=0,
        protocols=cages.protocols,
        evidence=model.evidence,
        source=model.source,
    )
    (module,) = expand_module(f"{name} {cages.name} optic", entry, cages.vendor, standards)
    return replace(module, built_in=True)
