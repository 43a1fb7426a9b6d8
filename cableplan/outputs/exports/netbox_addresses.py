"""A plan's addresses and AS numbers, as NetBox imports them."""

from ipaddress import ip_interface

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Links
from cableplan.core.tables import Arrays, Texts, arrays, texts
from cableplan.outputs.exports.netbox_cables import LONGEST_DESCRIPTION, text_table
from cableplan.outputs.wording import spans
from cableplan.result.plan import Plan

_REGISTRY = "RFC 6996"  # NetBox files every AS number under one
_LOOPBACK_NAMES = {"eos": "Loopback0", "sonic": "Loopback0", "nx-os": "loopback0", "junos": "lo0"}


def loopback_interfaces(plan: Plan) -> pd.DataFrame:
    device, name = _loopbacks(plan)
    return text_table({"device": device[Devices.device], "name": name, "type": "virtual", "mgmt_only": "false"})


def address_tables(plan: Plan) -> dict[str, pd.DataFrame]:
    link, (device, loopback) = arrays(plan.links, plan.links[Links.a_ip].to_numpy() != ""), _loopbacks(plan)
    members = plan.devices.groupby(Devices.asn)[Devices.device].agg(spans)
    of_link, of_device = (np.where(rows[Links.status] == "existing", "active", "reserved") for rows in (link, device))
    described = "link " + link[Links.link]
    registry = [_REGISTRY] * bool(len(members))
    return {
        "rirs": text_table({"name": registry, "slug": "rfc-6996", "is_private": "true"}),
        "asns": text_table(
            {
                "asn": members.index.astype(np.int64),
                "rir": _REGISTRY,
                "description": [names[:LONGEST_DESCRIPTION] for names in members],
            }
        ),
        "prefixes": text_table(
            {
                "prefix": [ip_interface(address).network for address in link[Links.a_ip]],
                "status": of_link,
                "description": described,
            }
        ),
        "ip-addresses": text_table(
            {
                "address": [*link[Links.a_ip], *link[Links.z_ip], *map(ip_interface, device[Devices.loopback])],
                "status": np.r_[of_link, of_link, of_device],
                "role": [""] * 2 * len(described) + ["loopback"] * len(loopback),
                "device": np.r_[link[Links.a_device], link[Links.z_device], device[Devices.device]],
                "interface": np.r_[link[Links.a_port], link[Links.z_port], loopback],
                "description": [*described, *described, *[""] * len(loopback)],
            }
        ),
    }


def _loopbacks(plan: Plan) -> tuple[Arrays, Texts]:
    """The devices that have one, and what their systems call it."""
    device = arrays(plan.devices, plan.devices[Devices.loopback].to_numpy() != "")
    systems = ((plan.manifest.models[model].os or "").casefold() for model in device[Devices.model])
    return device, texts(_LOOPBACK_NAMES.get(system, "lo") for system in systems)
