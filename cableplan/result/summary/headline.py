"""A plan's headline figures, as `--json` prints them. The keys are stable."""

from collections import Counter
from copy import deepcopy
from math import isnan
from typing import Literal

from cableplan.catalog.forms import MEDIA
from cableplan.core.plan_tables import Cables, Devices, Ends, Links, Modules, Power, Racks
from cableplan.core.tables import records
from cableplan.result.plan import Plan
from cableplan.result.summary.fabric_figures import FabricFigures, fabric_figures
from cableplan.result.summary.provision import Provision, ordered_length_m, provision
from cableplan.result.totals.power import WATTS, Energy, Network, energy, network_power, power_by


class Summary(Energy, Network):
    name: str
    assumed_floor: bool
    racks: int
    hosts: int
    gpus: int
    pdus: int
    switches: int
    panels: int
    switches_by_role: dict[str, int]
    links: int
    links_by_media: dict[str, int]
    unresolved_links: int
    cables: int
    installed_length_m: float
    ordered_length_m: float  # what is bought, with its spares
    pieces: dict[str, Provision]  # by category of the BOM
    trunks: int
    spare_legs: int
    modules: int  # the pluggable ones
    built_in_optics: int
    capped_receptacles: int
    least_loss_margin_db: float | None
    optics_max_w: float
    optics_typical_w: float
    estimated_w: float
    power_by_fabric: dict[str, dict[str, float]]
    power_by_room: dict[str, dict[str, float]]
    fabrics: dict[str, FabricFigures]
    findings: list[dict[str, str]]


def summarize(plan: Plan) -> Summary:
    roles, media = Counter(plan.devices[Devices.role]), Counter(plan.links[Links.media].tolist())
    hosts, panels = roles.pop("host", 0), roles.pop("panel", 0)
    models = Counter(plan.devices[Devices.model])
    pdus = sum(models[name] for name, model in plan.manifest.models.items() if model.kind == "pdu")
    built_in = int((plan.modules[Modules.status] == "built-in").sum())
    margin = float(plan.links[Links.loss_margin_db].min())
    return Summary(
        name=plan.name,
        assumed_floor=plan.manifest.assumed_floor,
        racks=len(plan.racks),
        hosts=hosts - pdus,
        pdus=pdus,
        gpus=sum(model.gpus * models[name] for name, model in plan.manifest.models.items()),
        panels=panels,
        switches=roles.total(),
        switches_by_role=dict(roles),
        links=len(plan.links),
        links_by_media={name: media[name] for name in MEDIA if media[name]},
        unresolved_links=media[""],
        cables=len(plan.cables),
        installed_length_m=round(float(plan.cables[Cables.length_m].sum()), 3),
        ordered_length_m=ordered_length_m(plan),
        pieces=provision(plan),
        trunks=int((plan.cables[Cables.kind] == "trunk").sum()),
        spare_legs=int((plan.ends[Ends.device] == "").sum()),
        modules=len(plan.modules) - built_in,
        built_in_optics=built_in,
        capped_receptacles=sum(capped.count(";") + 1 for capped in plan.modules[Modules.capped].tolist() if capped),
        least_loss_margin_db=None if isnan(margin) else margin,
        optics_max_w=round(float(plan.power[Power.optics_max_w].sum()), 3),
        optics_typical_w=round(float(plan.power[Power.optics_typical_w].sum()), 3),
        estimated_w=round(float(plan.power[Power.estimated_w].sum()), 3),
        power_by_fabric=_watts_by(plan, "fabric"),
        power_by_room=_watts_by(plan, "room") if plan.racks[Racks.room].any() else {},
        **energy(plan),
        **network_power(plan),
        fabrics=deepcopy(fabric_figures(plan)),  # since those are remembered, and a caller may change these
        findings=records(plan.findings),
    )


def _watts_by(plan: Plan, key: Literal["fabric", "room"]) -> dict[str, dict[str, float]]:
    rows = power_by(plan, key).to_dict("records")
    return {row[key]: {name: row[name] for name in WATTS.values()} for row in rows if row[key]}
