"""The tables that the page's scripts read, packed as scripts/tables.js expects them."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator

import numpy as np
import pandas as pd
from shapely import LineString

from cableplan.core.memory import return_free_memory
from cableplan.core.plan_tables import (
    Cables,
    Devices,
    Ends,
    Findings,
    Fittings,
    Hops,
    LengthTerms,
    Links,
    Modules,
    Power,
    Racks,
    Routes,
    Segments,
    Site,
)
from cableplan.outputs.geometry import ROUTE_COLUMNS, FloorPlan
from cableplan.outputs.palette import cable_media
from cableplan.outputs.report.floor import drawn_points
from cableplan.result.plan import Plan
from cableplan.result.port_numbers import infiniband_numbers
from cableplan.result.ports import Ports, ports_of
from cableplan.result.totals.power import RackPower, rack_power

_DEVICES: list[str] = [Devices.device, Devices.model, Devices.role, Devices.fabrics, Devices.status, Devices.loopback]
_DEVICES += [Devices.asn, Devices.rack, Devices.u, Devices.height_u, Devices.face, Devices.side_by_side]
_PORTS: list[str] = [Ports.device, Ports.port, Ports.label, Ports.cage, Ports.state, Ports.purpose, Ports.link]
_PORTS += [Ports.rdma_name, Ports.aliases, Ports.gpu]
_LINKS: list[str] = [Links.link, Links.fabric, Links.protocol, Links.speed_gbps, Links.media, Links.fec, Links.length_m]
_LINKS += [Links.a_device, Links.a_port, Links.z_device, Links.z_port, Links.loss_db, Links.loss_limit_db]
_LINKS += [Links.a_ip, Links.z_ip]
_CABLES: list[str] = [Cables.cable, Cables.kind, Cables.vendor, Cables.part, Cables.status, Cables.fiber, Cables.tag]
_CABLES += [Cables.polarity, Cables.length_m, Cables.routed_m, Cables.bundle, Cables.fabric, Cables.route, Cables.crew]
_CABLES += [Cables.loss_db, *LengthTerms.columns]
_ENDS: list[str] = [Ends.cable, Ends.end, Ends.device, Ends.cage, Ends.label, Ends.ports, Ends.receptacle, Ends.side]
_ENDS += [Ends.connector, Ends.polish, Ends.gender, Ends.top]
_MODULES: list[str] = [Modules.device, Modules.cage, Modules.vendor, Modules.part, Modules.top, Modules.status]
_MODULES += [Modules.adapter]
_FITTINGS: list[str] = [Fittings.device, Fittings.slot, Fittings.kind, Fittings.vendor, Fittings.part, Fittings.ports]
_FITTINGS += [Fittings.loss_db]
_ROUTES: list[str] = [Routes.route, Routes.way, Routes.a_rack, Routes.z_rack, Routes.trays]
_SITE: list[str] = [Site.subject, Site.event, Site.value, Site.device, Site.cage, Site.name]


def embedded_tables(plan: Plan, parts: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """One at a time, so that only one is ever in memory as text."""
    watts = plan.power[[Power.device, Power.optics_max_w, Power.total_max_w]]
    heights = {Racks.height_u: plan.racks[Racks.height_u].to_numpy()}
    yield "racks", _packed(rack_power(plan).drop(columns=RackPower.headroom_w).assign(**heights))
    yield "devices", _packed(plan.devices[_DEVICES].merge(watts, how="left", validate="one_to_one"))
    yield "parts", _packed(parts)
    yield "segments", _packed(plan.segments[list(Segments.columns)])
    yield "findings", _packed(plan.findings[list(Findings.columns)])
    yield "ports", _packed(_ports(plan))
    yield "links", _packed(plan.links[_LINKS])
    yield "hops", _packed(plan.hops[list(Hops.columns)])
    yield "cables", _packed(plan.cables[_CABLES].assign(medium=cable_media(plan)))
    yield "ends", _packed(plan.ends[_ENDS])
    yield "modules", _packed(plan.modules[_MODULES])
    yield "fittings", _packed(plan.fittings[_FITTINGS])
    yield "routes", _packed(plan.routes[_ROUTES].assign(points=_points(plan)))
    yield "site", _packed(plan.site.loc[plan.site[Site.state] == "holds", _SITE])


def _ports(plan: Plan) -> pd.DataFrame:
    ports = ports_of(plan)
    return ports[_PORTS].assign(number=infiniband_numbers(plan, ports))


def _points(plan: Plan) -> list[str]:
    """The corners of each route on the drawing, whose y runs downward."""
    floor = FloorPlan(plan)
    routes = plan.routes[ROUTE_COLUMNS]
    lines = (
        LineString(floor.route_line(*route)).simplify(0.001, preserve_topology=False)
        for route in routes.to_numpy().tolist()
    )
    return [drawn_points((x, y) for x, y in line.coords) for line in lines]


def _packed(frame: pd.DataFrame) -> str:
    """A line of JSON with each column's distinct values, and then the columns' steps as bytes. Gzipped, in base64.

    A step leads from the index of one row's value to that of the next. Steps repeat, so they compress well.
    """
    return_free_memory()
    columns, blocks = [], []
    for name in frame.columns:
        codes, distinct = pd.factorize(frame[name].to_numpy())
        steps = np.diff(codes, prepend=0)
        size = next(size for size in (1, 2, 4) if np.abs(steps).max(initial=0) < 1 << (8 * size - 1))
        columns.append({"name": name, "values": distinct.tolist(), "size": size})
        blocks.append(steps.astype(f"<i{size}").tobytes())
    head = json.dumps({"rows": len(frame), "columns": columns}, separators=(",", ":"))
    return b64encode(gzip.compress(b"".join([head.encode(), b"\n", *blocks]), 6, mtime=0)).decode()
