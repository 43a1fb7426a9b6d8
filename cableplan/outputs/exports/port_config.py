"""Each Ethernet switch's breakouts, speeds, FEC and descriptions, as commands of its operating system."""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from cableplan.core.errors import Place, refusal, some
from cableplan.core.plan_tables import Devices
from cableplan.outputs.exports.export import Export, file_name, links_of, stamp, text_file
from cableplan.outputs.exports.wired_ports import WiredPorts, wired_ports
from cableplan.result.plan import Plan
from cableplan.result.ports import BESIDE_A_SPLIT


class _Port(NamedTuple):
    name: str
    gbps: int
    lanes: int  # 0 if unknown
    fec: str
    description: str  # empty for a free port


class _Cage(NamedTuple):
    mode: str  # empty if a neighbor's split disables it
    lanes: int
    is_twisted_pair: bool  # which negotiates its own speed
    ports: Sequence[_Port]


def _cumulus(cages: Sequence[_Cage]) -> Iterator[str]:
    yield "# Stages the settings. Review them with `nv config diff`, and then run `nv config apply`."
    for cage in cages:
        count, lanes = len(cage.ports), cage.ports[0].lanes
        command = f"nv set interface {re.sub(r's[0-9]+$', '', cage.ports[0].name)} link"
        if not cage.mode:
            yield f"{command} breakout disabled"
            continue
        yield ""
        if cage.lanes > 1:
            yield f"{command} breakout {count}x" + f" lanes-per-port {lanes}" * bool(count > 1 and lanes)
        if count == 1 and 0 < lanes < cage.lanes:
            yield f"{command} lanes {lanes}"
        for port in (port for port in cage.ports if port.description):
            command = f"nv set interface {port.name}"
            yield f"{command} description {shlex.quote(port.description)}"
            if not cage.is_twisted_pair:
                yield f"{command} link speed {port.gbps}G"
                if port.fec:
                    yield f"{command} link fec {'off' if port.fec == 'none' else 'rs'}"
            yield f"{command} link state up"


def _eos(cages: Sequence[_Cage]) -> Iterator[str]:
    yield "! Paste in configuration mode. A port's speed sets its cage's breakout."
    for cage in (cage for cage in cages if cage.mode):
        for port in cage.ports:
            yield f"interface {port.name}"
            if port.description:
                yield f"   description {port.description}"
            if not cage.is_twisted_pair:
                yield f"   speed {port.gbps}g" + f"-{port.lanes}" * bool(port.gbps >= 50 and port.lanes)
                fec = "no error-correction encoding" if port.fec == "none" else "error-correction encoding reed-solomon"
                if port.fec:
                    yield f"   {fec}"
            if port.description:
                yield "   no shutdown"
            yield "!"


def _sonic(cages: Sequence[_Cage]) -> Iterator[str]:
    yield "# Takes effect as it runs. Run it as root, and then `config save`."
    yield "# Set each MODE variable to what `show interfaces breakout` calls the mode, such as '2x400G[200G]'."
    used = [cage for cage in cages if cage.mode]
    variables = {cage.mode: "MODE_" + cage.mode.replace(".", "_") for cage in used if cage.lanes > 1}
    yield from (f': "${{{variable}:={mode}}}"' for mode, variable in variables.items())
    for cage in used:
        yield ""
        if cage.lanes > 1:
            yield f'config interface breakout {cage.ports[0].name} "${variables[cage.mode]}" -y'
        for port in (port for port in cage.ports if port.description):
            yield f"sonic-db-cli CONFIG_DB hset 'PORT|{port.name}' description {shlex.quote(port.description)}"
            if not cage.is_twisted_pair:
                yield f"config interface speed {port.name} {port.gbps * 1000}"
                if port.fec:
                    yield f"config interface fec {port.name} {'none' if port.fec == 'none' else 'rs'}"
            yield f"config interface startup {port.name}"


class _CommandSet(NamedTuple):
    commands: Callable[[Sequence[_Cage]], Iterator[str]]
    port_name: re.Pattern[str]
    comment: str
    suffix: str


SYSTEMS = {
    "cumulus": _CommandSet(_cumulus, re.compile(r"swp\d+(s\d+)?"), "#", ".sh"),
    "eos": _CommandSet(_eos, re.compile(r"Ethernet\d+(/\d+)*"), "!", ".cfg"),
    "sonic": _CommandSet(_sonic, re.compile(r"Ethernet\d+"), "#", ".sh"),
}


def port_config(plan: Plan, chosen_os: str) -> Export:
    """`chosen_os` is for the models that state none, and SONiC also for those that list its port names."""
    links_of(plan, "ethernet", "port-config")
    ports = wired_ports(plan)
    ports = ports[(ports[WiredPorts.is_host] == 0) & (ports[WiredPorts.protocol] == "ethernet")]
    ports = ports[ports[WiredPorts.is_management] == 0]
    models = dict(zip(plan.devices[Devices.device], plan.devices[Devices.model], strict=True))
    files, skipped = {}, defaultdict(list)
    for device, own in ports.groupby(WiredPorts.device, sort=False):
        if not (own[WiredPorts.link] != "").any():
            continue
        model = models[device]
        stated = (plan.manifest.models[model].os or "").casefold()
        is_chosen = not stated or (chosen_os == "sonic" and own[WiredPorts.has_lane_name].any())
        name = chosen_os if is_chosen else stated
        if not (system := SYSTEMS.get(name)):
            reason = f"runs {name}, for which there are no commands" if name else "states no `os`; add it, or give --os"
            skipped[f"the {model} {reason}"].append(str(device))
            continue
        cages, nameless = _cages(own, system, by_alias=name != stated and bool(stated))
        if nameless:
            skipped[f"{name} has no port called {some(nameless, 2)}; give the {model} its names"].append(str(device))
        if any(cage.mode for cage in cages):
            head = f"{system.comment} {device}: {stamp(plan)}"
            files[file_name(str(device), system.suffix)] = text_file([head, *system.commands(cages)])
    notes = [f"Ports of {some(devices, 2)} are left out: {reason}." for reason, devices in skipped.items()]
    if not files:
        raise refusal(Place("--to port-config"), " ".join(["has nothing to write.", *notes]))
    return Export(files, notes)


def _cages(ports: pd.DataFrame, system: _CommandSet, by_alias: bool) -> tuple[list[_Cage], list[str]]:
    """The cages that need commands, and the used ports that the system has no name for."""
    cages, nameless = [], []
    columns = ports.to_dict("records")
    for _, grouped in groupby(columns, key=lambda row: row[WiredPorts.cage]):
        rows = list(grouped)
        first, is_used = rows[0], any(row[WiredPorts.link] for row in rows)
        if not is_used and not first[WiredPorts.purpose].startswith(BESIDE_A_SPLIT):
            continue
        spellings = [row[WiredPorts.aliases].split(";") if by_alias else [row[WiredPorts.port]] for row in rows]
        names = [next(filter(system.port_name.fullmatch, spelled), "") for spelled in spellings]
        if not all(names):
            nameless += [row[WiredPorts.port] for row in rows if row[WiredPorts.link]]
            continue
        own = [
            _Port(
                name,
                row[WiredPorts.speed_gbps],
                row[WiredPorts.lanes],
                row[WiredPorts.fec],
                f"{row[WiredPorts.peer_device]}:{row[WiredPorts.peer_port]} {row[WiredPorts.cable]}".strip()
                if row[WiredPorts.link]
                else "",
            )
            for name, row in zip(names, rows, strict=True)
        ]
        mode = first[WiredPorts.mode] if is_used else ""
        cages.append(_Cage(mode, first[WiredPorts.cage_lanes], first[WiredPorts.form] == "RJ45", own))
    return cages, nameless
