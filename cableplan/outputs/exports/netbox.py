"""NetBox's bulk-import files, numbered in the order that they must be loaded."""

import re
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.forms import GENERIC
from cableplan.core.csv_tables import write_table
from cableplan.core.errors import Place, refusal
from cableplan.core.plan_tables import Devices, Hops, Links, Modules, Racks
from cableplan.core.tables import arrays
from cableplan.core.words import counted, unit_name
from cableplan.outputs.exports.export import Export, refuse_names, stamp
from cableplan.outputs.exports.netbox_addresses import address_tables, loopback_interfaces
from cableplan.outputs.exports.netbox_cables import LONGEST_DESCRIPTION, cabling, text_table
from cableplan.outputs.exports.wired_ports import WiredPorts, wired_ports
from cableplan.outputs.wording import FORMULA_STARTS, phrase, worded
from cableplan.result.plan import Plan

_LONGEST_NAME, _LONGEST_DEVICE_NAME, _LONGEST_PART_NUMBER = 100, 64, 50
_ROLE_COLORS = {"host": "4caf50", "leaf": "2196f3", "spine": "3f51b5", "core": "9c27b0", "panel": "9e9e9e"}
_OTHER_COLOR = "00bcd4"

# Only slugs that every NetBox 4 has, but for 1.6T, which came in 4.6.
_INFINIBAND_BY_LANE = {25: "edr", 50: "hdr", 100: "ndr", 200: "xdr"}
_TWISTED_PAIR = {1: "1000base-t", 10: "10gbase-t"}
_BY_SPEED = {
    1: "1000base-x-sfp",
    10: "10gbase-x-sfpp",
    25: "25gbase-x-sfp28",
    40: "40gbase-x-qsfpp",
    50: "50gbase-x-sfp56",
    100: "100gbase-x-qsfp28",
    200: "200gbase-x-qsfp56",
    400: "400gbase-x-qsfp112",
    800: "800gbase-x-osfp",
    1600: "1.6tbase-x-osfp1600",
}
_DOUBLE_DENSITY = {gbps: f"{gbps}gbase-x-qsfpdd" for gbps in (200, 400, 800)}


def netbox(plan: Plan, site: str) -> Export:
    site = " ".join((site or plan.name).split())
    if len(site) > _LONGEST_NAME or site.startswith(FORMULA_STARTS):
        message = f"a site's name has at most {_LONGEST_NAME} characters, and none of = + - @ first; give another"
        raise refusal(Place("--site"), message)
    ports = wired_ports(plan)
    refuse_names(
        [*plan.devices[Devices.device], *ports[WiredPorts.port].unique()],
        lambda name: len(name) > _LONGEST_DEVICE_NAME or "," in name,
        "netbox",
        f"NetBox takes device and port names of up to {_LONGEST_DEVICE_NAME} characters, with no comma",
    )
    types = _device_types(plan)
    makers, roles = types["manufacturer"].unique(), plan.devices[Devices.role].unique()
    rooms = [room for room in plan.racks[Racks.room].unique() if room]
    rear_ports, front_ports, cables = cabling(plan, site)
    tables = {
        "sites": _named([site], status="planned", description=f"From cableplan: {stamp(plan)}"[:LONGEST_DESCRIPTION]),
        "locations": _named(rooms, site=site, status="planned"),
        "manufacturers": _named(makers),
        "device-roles": _named(roles, color=[_ROLE_COLORS.get(role, _OTHER_COLOR) for role in roles]),
        "device-types": types,
        "racks": _racks(plan, site),
        "devices": _devices(plan, site, types),
        "interfaces": pd.concat([_interfaces(plan, ports), loopback_interfaces(plan)]).fillna(""),
        "rear-ports": rear_ports,
        "front-ports": front_ports,
        "cables": cables,
        **address_tables(plan),
    }
    notes = [
        "Import the files in order, each on its own kind's Import page. Delete the rows of what NetBox already has."
    ]
    if bare := int((~plan.links[Links.link].isin(plan.hops[Hops.link])).sum()):
        notes.append(f"The plan has no cable for {counted(bare, 'link')}, and so these files have none.")
    return Export(
        {
            f"{n:02}-{name}.csv": partial(write_table, rows)
            for n, (name, rows) in enumerate(tables.items(), 1)
            if len(rows)
        },
        notes,
    )


def _slugs(names: Iterable[str]) -> list[str]:
    """Distinct, even where names differ only in punctuation or have no Latin letters."""
    slugs: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        slug = re.sub(r"[^a-z0-9_]+", "-", name.casefold()).strip("-")[: _LONGEST_NAME - 10]
        slugs[slug if slug and slug not in slugs else f"{slug or 'item'}--{number}"] = None
    return list(slugs)


def _named(names: Collection[str], **columns: Any) -> pd.DataFrame:
    return text_table({"name": list(names), "slug": _slugs(names), **columns})


def _device_types(plan: Plan) -> pd.DataFrame:
    kinds = plan.devices.drop_duplicates(Devices.model)
    names, models = kinds[Devices.model].tolist(), plan.manifest.models
    panels = {record.name: record.vendor for record in plan.manifest.parts if record.category == "panel"}
    vendors = [models[name].vendor if name in models else panels[name] for name in names]
    spelled = {vendor.casefold(): vendor for vendor in vendors} | {GENERIC: "Generic"}
    makers = [spelled[vendor.casefold()] for vendor in vendors]
    parts = [(models[name].order_number or "") if name in models else name for name in names]
    return text_table(
        {
            "manufacturer": makers,
            "model": names,
            "slug": _slugs(f"{maker} {name.removeprefix(maker)}" for maker, name in zip(makers, names, strict=True)),
            "part_number": [part if len(part) <= _LONGEST_PART_NUMBER else "" for part in parts],
            "u_height": kinds[Devices.height_u].to_numpy(),
            "is_full_depth": np.where(
                (kinds[Devices.role] == "panel") | (kinds[Devices.height_u] == 0), "false", "true"
            ),
        }
    )


def _racks(plan: Plan, site: str) -> pd.DataFrame:
    rack = arrays(plan.racks)
    is_built = np.isin(rack[Racks.rack], plan.devices[Devices.rack][plan.devices[Devices.status] == "existing"])
    return text_table(
        {
            "site": site,
            "location": rack[Racks.room],
            "name": rack[Racks.rack],
            "status": np.where(is_built, "active", "planned"),
            "width": 19,
            "u_height": rack[Racks.height_u],
            "outer_width": np.rint(rack[Racks.width_m] * 1000).astype(int),
            "outer_depth": np.rint(rack[Racks.depth_m] * 1000).astype(int),
            "outer_unit": "mm",
        }
    )


def _devices(plan: Plan, site: str, types: pd.DataFrame) -> pd.DataFrame:
    devices = plan.devices
    # NetBox refuses two devices at one position, so those beside the first have theirs in words.
    is_beside = (devices[Devices.u] > 0) & (devices[Devices.side_by_side] > 1)
    is_beside &= devices.duplicated([Devices.rack, Devices.u, Devices.face])
    is_mounted = (devices[Devices.u] > 0) & ~is_beside
    described = worded(_device_description, devices[Devices.u] * is_beside, devices[Devices.asn].fillna(0))
    return text_table(
        {
            "name": devices[Devices.device],
            "role": devices[Devices.role],
            "manufacturer": devices[Devices.model].map(types.set_index("model")["manufacturer"]),
            "device_type": devices[Devices.model],
            "status": np.where(devices[Devices.status] == "existing", "active", "planned"),
            "site": site,
            "location": devices[Devices.rack].map(plan.racks.set_index(Racks.rack)[Racks.room]),
            "rack": devices[Devices.rack],
            "position": devices[Devices.u].astype(str).where(is_mounted, ""),
            "face": devices[Devices.face].where(is_mounted, ""),
            **({"description": described} if described.any() else {}),
        }
    )


def _device_description(shared_u: int, asn: float) -> str:
    return "; ".join([f"shares {unit_name(shared_u)}"] * bool(shared_u) + [f"AS {asn:.0f}"] * bool(asn))


def _interface_type(protocol: str, form: str, top: str, gbps: int, lanes: int) -> str:
    """That of its cage where NetBox has one for its speed, else the speed's usual one."""
    if protocol == "infiniband":
        generation = _INFINIBAND_BY_LANE.get(gbps // (lanes or 4))
        return f"infiniband-{generation}" if generation else "other"
    if not form:  # a co-packaged port, which must not pass for a cage that takes a module
        return "other"
    if form == "RJ45":
        return _TWISTED_PAIR.get(gbps, "other")
    if form == "OSFP" and gbps == 400:
        return "400gbase-x-osfp-rhs" if top == "flat" else "400gbase-x-osfp"
    return (_BY_SPEED | _DOUBLE_DENSITY if form.startswith("QSFP-DD") else _BY_SPEED).get(gbps, "other")


def _interfaces(plan: Plan, ports: pd.DataFrame) -> pd.DataFrame:
    ports = ports[ports[WiredPorts.state] != "disabled"]
    port = arrays(ports)
    cage = [Modules.device, Modules.cage]
    modules = plan.modules[[*cage, Modules.part, Modules.adapter]]
    module = ports[cage].merge(modules, how="left", validate="many_to_one").fillna("")
    kind = (port[name] for name in (WiredPorts.protocol, WiredPorts.form, WiredPorts.top, WiredPorts.speed_gbps))
    about = (port[name] for name in (WiredPorts.form, WiredPorts.cage, WiredPorts.mode, WiredPorts.purpose))
    return text_table(
        {
            "device": port[WiredPorts.device],
            "name": port[WiredPorts.port],
            "label": np.where(port[WiredPorts.label] != port[WiredPorts.port], port[WiredPorts.label], ""),
            "type": worded(_interface_type, *kind, port[WiredPorts.lanes]),
            "speed": port[WiredPorts.speed_gbps] * 1_000_000,  # kb/s
            "mgmt_only": np.where(port[WiredPorts.is_management], "true", "false"),
            "description": worded(_interface_description, *about, module[Modules.part], module[Modules.adapter]),
        }
    )


def _interface_description(form: str, cage: str, mode: str, purpose: str, module: str, adapter: str) -> str:
    holder = f"{form} cage" if form else "co-packaged port"
    held = module and phrase(f"module {module}", adapter and f"in adapter {adapter}")
    return ", ".join(filter(None, (f"{holder} {cage} at {mode}", held, purpose and f"for {purpose}")))[
        :LONGEST_DESCRIPTION
    ]
