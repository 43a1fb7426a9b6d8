"""Printing what `cableplan explain` found of a device, panel or rack."""

import typer

from cableplan.cli.explained_lines import gpu_of, place_of
from cableplan.cli.terminal import print_section
from cableplan.core.plan_tables import Devices, Ends, Power, Racks
from cableplan.core.words import counted, padded, unit_name
from cableplan.result.explanation.records import Facts
from cableplan.result.link_ends import Peers
from cableplan.result.ports import Ports
from cableplan.result.totals.power import RackPower


def print_device(device: Facts, drops: list[str]) -> None:
    typer.echo(
        f"{device[Devices.role].capitalize()} {device[Devices.device]}: {device[Devices.model]}, {place_of(device)}"
    )
    if device[Devices.loopback] or device[Devices.asn]:
        asn = device[Devices.asn] and f"AS {device[Devices.asn]:.0f}"
        loopback = device[Devices.loopback] and f"loopback {device[Devices.loopback]}"
        typer.echo(f"  {', '.join(filter(None, (loopback, asn)))}")
    typer.echo(f"  Taking it out drops {counted(len(drops), 'link')}.")
    if device["ports"]:
        print_section("Ports", [["port", "cage", "module", "link", "cable", "to", ""], *map(_port, device["ports"])])
    else:
        ends = sorted(device["ends"], key=lambda end: (padded(end[Ends.label]), end[Ends.receptacle]))
        print_section("Plugged in", [_end(end) for end in ends])


def print_rack(rack: Facts, drops: list[str]) -> None:
    room = f" in {rack[Racks.room]}" * bool(rack[Racks.room])
    load = "at least " * bool(rack[RackPower.unknown_devices]) + f"{rack[RackPower.total_max_w]:,.0f} W"
    limit = "" if rack[RackPower.limit_w] is None else f" of {rack[RackPower.limit_w]:,.0f} W"
    typer.echo(f"Rack {rack[Racks.rack]}{room}: {load}{limit}")
    typer.echo(f"  Losing it drops {counted(len(drops), 'link')}.")
    print_section("Devices", [_mounted(device) for device in rack["devices"]])


def _port(port: Facts) -> list[str]:
    far = f"{port[Peers.peer_device]} {port[Peers.peer_port]}" if port[Ports.link] else port[Ports.purpose]
    link = port[Ports.link] or port[Ports.state]
    return [port[Ports.port], port[Ports.cage], port["module"], link, port[Peers.cable], far, gpu_of(port)]


def _end(end: Facts) -> list[str]:
    return [
        end[Ends.label],
        end[Ends.receptacle],
        f"{end[Ends.cable]} {end[Ends.end]}",
        ", ".join(end["links"]) or "spare",
    ]


def _mounted(device: Facts) -> list[str]:
    watts = "" if device[Power.total_max_w] is None else f"{device[Power.total_max_w]:,.0f} W"
    return [unit_name(device[Devices.u]), device[Devices.device], device[Devices.model], watts]
