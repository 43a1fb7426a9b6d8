"""Each Ethernet switch's breakouts, speeds, FEC, descriptions and addresses, as commands of its operating system."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from ipaddress import ip_interface
from itertools import groupby
from math import isnan
from typing import Any

import pandas as pd

from cableplan.core.errors import Place, refusal, some
from cableplan.core.plan_tables import Devices
from cableplan.outputs.exports.export import Export, file_name, links_of, stamp, text_file
from cableplan.outputs.exports.switch_commands import SYSTEMS, Cage, CommandSet, Port, Switch
from cableplan.outputs.exports.wired_ports import WiredPorts, wired_ports
from cableplan.outputs.wording import phrase
from cableplan.result.plan import Plan
from cableplan.result.ports import BESIDE_A_SPLIT

_SonicPorts = dict[tuple[str, str], tuple[str, str]]  # by port and mode, what SONiC calls the two


def port_config(plan: Plan, chosen_os: str) -> Export:
    """`chosen_os` is for the models that state none, and SONiC also for those that list its port names."""
    links_of(plan, "ethernet", "port-config")
    ports = wired_ports(plan)
    ports = ports[(ports[WiredPorts.is_host] == 0) & (ports[WiredPorts.protocol] == "ethernet")]
    ports = ports[ports[WiredPorts.is_management] == 0]
    devices = plan.devices.set_index(Devices.device).to_dict("index")
    sonic = {name: _sonic_ports(plan, name) for name in ports[WiredPorts.model].unique()}
    files, skipped = {}, defaultdict(list)
    for device, own in ports.groupby(WiredPorts.device, sort=False):
        if not (own[WiredPorts.link] != "").any():
            continue
        model, loopback, asn = (devices[device][n] for n in (Devices.model, Devices.loopback, Devices.asn))
        stated = (plan.manifest.models[model].os or "").casefold()
        is_chosen = not stated or (chosen_os == "sonic" and bool(sonic[model]))
        name = chosen_os if is_chosen else stated
        if not (system := SYSTEMS.get(name)):
            reason = f"runs {name}, for which there are no commands" if name else "states no `os`; add it, or give --os"
            skipped[f"the {model} {reason}"].append(str(device))
            continue
        cages, nameless = _cages(own, system, sonic[model] if name == "sonic" else {})
        if nameless:
            skipped[f"{name} has no port called {some(nameless, 2)}; give the {model} its names"].append(str(device))
        if any(cage.mode for cage in cages):
            head = f"{system.comment} {device}: {stamp(plan)}"
            switch = Switch(cages, loopback and str(ip_interface(loopback)), None if isnan(asn) else int(asn))
            files[file_name(str(device), system.suffix)] = text_file([head, *system.commands(switch)])
    notes = [f"Ports of {some(devices, 2)} are left out: {reason}." for reason, devices in skipped.items()]
    if not files:
        raise refusal(Place("--to port-config"), " ".join(["has nothing to write.", *notes]))
    return Export(files, notes)


def _sonic_ports(plan: Plan, model: str) -> _SonicPorts:
    found: _SonicPorts = {}
    for cages in plan.manifest.models[model].cage_sets(plan.manifest.models).values():
        group = cages.group
        # A model without `sonic_name` may have SONiC's names, which count lanes, among its others.
        pattern = group.sonic_name or next((p for p in (group.name, *(group.aliases or ())) if "{lane_id" in p), None)
        named = replace(cages, group=group.model_copy(update={"sonic_name": pattern}))
        for mode in group.resolved_modes if pattern else ():
            for port, name in zip(cages.port_names(mode, "ethernet"), named.sonic_names(mode), strict=True):
                # Where two modes have one name, the plan does not say which of their keys is meant.
                found[port, str(mode)] = name, "" if (port, str(mode)) in found else mode.entry.sonic or ""
    return found


def _cages(ports: pd.DataFrame, system: CommandSet, sonic: _SonicPorts) -> tuple[list[Cage], list[str]]:
    """The cages that need commands, and the used ports that the system has no name for."""
    cages, nameless = [], []
    for _, grouped in groupby(ports.to_dict("records"), key=lambda row: row[WiredPorts.cage]):
        rows = list(grouped)
        first, is_used = rows[0], any(row[WiredPorts.link] for row in rows)
        if not is_used and not first[WiredPorts.purpose].startswith(BESIDE_A_SPLIT):
            continue
        ports_in_mode = [(row[WiredPorts.port], row[WiredPorts.mode]) for row in rows]
        known = [sonic.get(port, ("", "")) if sonic else (port[0], "") for port in ports_in_mode]
        names = [name for name, _ in known]
        if not all(map(system.port_name.fullmatch, names)):
            nameless += [row[WiredPorts.port] for row in rows if row[WiredPorts.link]]
            continue
        own = list(map(_port, names, rows))
        mode = first[WiredPorts.mode] if is_used else ""
        cages.append(Cage(mode, first[WiredPorts.cage_lanes], first[WiredPorts.form] == "RJ45", own, known[0][1]))
    return cages, nameless


def _port(name: str, row: Mapping[Hashable, Any]) -> Port:
    far_end = f"{row[WiredPorts.peer_device]}:{row[WiredPorts.peer_port]}"
    return Port(
        name=name,
        gbps=row[WiredPorts.speed_gbps],
        lanes=row[WiredPorts.lanes],
        fec=row[WiredPorts.fec],
        description=phrase(far_end, row[WiredPorts.cable]) if row[WiredPorts.link] else "",
        address=row[WiredPorts.address],
    )
