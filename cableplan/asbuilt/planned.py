"""What should have been built, from a stored plan or from link sheets."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.asbuilt.names import switch_port
from cableplan.catalog.port_spelling import is_infiniband_adapter, port_key
from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links
from cableplan.core.rows import ColumnLike, each, group_ids, index_of
from cableplan.core.tables import Arrays, Ints, Table, Texts, Values, arrays, number, text, texts, whole
from cableplan.core.words import unit_name
from cableplan.result.link_ends import hops_in_order, link_ports
from cableplan.result.lookup.port_names import PortNames
from cableplan.result.plan import Plan
from cableplan.result.port_numbers import infiniband_numbers
from cableplan.result.ports import Ports, ports_of
from cableplan.sheets.link_table import SheetLinks
from cableplan.sheets.links import read_links


class Places(Table):
    """A device, and where to find it."""

    device = text("Its name.")
    rack = text("Its rack.")
    place = text("Its rack and unit, such as N02 U41.")
    is_host = whole("1 if its ports are known to be separate adapters, between which nothing passes.")


class PlannedPorts(Table):
    """A port, in use or not, and the plug that belongs in it."""

    device = whole("A row of the places.")
    port = text("The operating system's name for it.")
    aliases = text("Its other names.")
    sonic_name = text("Its name under SONiC, where another system gives that name to another port.")
    cage = text("Its cage.")
    label = text("What the faceplate says where the plug goes in.")
    cable = text("The cable that belongs there.")
    plug = text("The same with its leg, if it has several.")
    fills_cage = whole("1 if that one plug serves the whole cage.")


class PlannedLinks(Table):
    """A link."""

    a = whole("A row of the ports.")
    z = whole("A row of the ports.")
    link = text("Its id.")
    fabric = text("Its fabric, or else its sheet.")
    protocol = text("infiniband or ethernet.")
    speed_gbps = number("Its speed.")
    cable = text("Its cables, from A to Z.")
    tag = text("The user's own ids of those cables.")
    has_panels = whole("1 if it runs through patch panels.")


@dataclass(frozen=True, eq=False)
class Planned:
    name: str
    places: pd.DataFrame
    ports: pd.DataFrame
    links: pd.DataFrame
    # From the port count that each device reports: each port's flat InfiniBand number or 0, and its cage.
    numbering: Callable[[Ints], tuple[Ints, Texts]]
    warnings: tuple[str, ...] = ()
    plan: Plan | None = None  # its links are these, row for row


class PortNaming(NamedTuple):
    ports: PortNames
    cages: Texts  # for each planned port
    radixes: Ints  # for each device, and a last for device -1


def port_naming(planned: Planned, device: Ints, radix: Ints, is_sonic: Ints, renamed: Mapping[str, str]) -> PortNaming:
    """How devices name their ports, from what they report: how many they have, and whether they run SONiC."""
    radixes = np.zeros(len(planned.places) + 1, np.int64)
    np.maximum.at(radixes, device, radix)
    numbers, cages = planned.numbering(radixes[:-1])
    port = arrays(planned.ports)
    names, aliases, sonic = port[PlannedPorts.port], port[PlannedPorts.aliases], port[PlannedPorts.sonic_name]
    runs_sonic = np.isin(port[PlannedPorts.device], device[is_sonic > 0]) & (sonic != "")
    if runs_sonic.any():
        # There Ethernet8 is a lane's number, and so no longer the eighth cage.
        others = each(names + ";" + aliases, lambda both: re.sub(r"\bEthernet\d+(?=;|$)", "", both))
        names, aliases = np.where(runs_sonic, sonic, names), np.where(runs_sonic, others, aliases)
    return PortNaming(PortNames(port[PlannedPorts.device], names, aliases, numbers, renamed), cages, radixes)


def _places(devices: ColumnLike, racks: ColumnLike, lowest_u: ColumnLike, is_host: ColumnLike) -> pd.DataFrame:
    places = [
        f"{rack} {unit_name(int(u))}" if rack and u > 0 else rack for rack, u in zip(racks, lowest_u, strict=True)
    ]
    return Places.frame({Places.device: devices, Places.rack: racks, Places.place: places, Places.is_host: is_host})


def from_plan(plan: Plan) -> Planned:
    ports, link = ports_of(plan), arrays(plan.links)
    port = arrays(ports)
    a, z = link_ports(plan, ports)
    hop, ends = hops_in_order(plan)
    link_of_hop = index_of(link[Links.link], hop[Hops.link])
    last_step = np.zeros(len(a), np.int64)
    np.maximum.at(last_step, link_of_hop, hop[Hops.step])
    plugs = _plugs(port[Ports.label], ends, (a[link_of_hop], z[link_of_hop]), hop[Hops.step], last_step[link_of_hop])
    tags = plan.cables[Cables.tag].to_numpy()[index_of(plan.cables[Cables.cable], hop[Hops.cable])]
    devices = plan.devices
    return Planned(
        plan.name,
        _places(devices[Devices.device], devices[Devices.rack], devices[Devices.u], devices[Devices.role] == "host"),
        PlannedPorts.frame(
            {
                PlannedPorts.device: index_of(devices[Devices.device], port[Ports.device]),
                PlannedPorts.port: port[Ports.port],
                PlannedPorts.aliases: port[Ports.aliases],
                PlannedPorts.sonic_name: port[Ports.sonic_name],
                PlannedPorts.cage: port[Ports.cage],
                **plugs,
            }
        ),
        PlannedLinks.frame(
            {
                PlannedLinks.a: a,
                PlannedLinks.z: z,
                PlannedLinks.link: link[Links.link],
                PlannedLinks.fabric: link[Links.fabric],
                PlannedLinks.protocol: link[Links.protocol],
                PlannedLinks.speed_gbps: link[Links.speed_gbps],
                PlannedLinks.cable: joined_by_row(len(a), link_of_hop, hop[Hops.cable], ";"),
                PlannedLinks.tag: joined_by_row(len(a), link_of_hop[tags != ""], tags[tags != ""], ";"),
                PlannedLinks.has_panels: last_step > 1,
            }
        ),
        lambda radixes: (infiniband_numbers(plan, ports, radixes), port[Ports.cage]),
        plan=plan,
    )


def joined_by_row(count: int, rows: Ints, values: Texts, separator: str) -> Texts:
    """For each of `count` rows, the distinct values that name it in `rows`, in order."""
    joined = [""] * count
    for row, value in zip(rows.tolist(), values, strict=True):
        if value not in joined[row].split(separator):
            joined[row] += separator + value if joined[row] else value
    return texts(joined)


def _plugs(
    labels: Texts, ends: Sequence[Arrays], ports: tuple[Ints, Ints], step: Ints, last_step: Ints
) -> dict[str, Values]:
    """The columns that say what goes into each port: the first cable of its link, or the last.

    `labels` has an entry for each port. The others have one for each hop, and `ports` are those of its link's A and Z.
    """
    (a_port, z_port), (entering, leaving) = ports, ends
    is_first, is_last = step == 1, step == last_step
    port = np.r_[a_port[is_first], z_port[is_last]]
    end = {column: np.r_[entering[column][is_first], leaving[column][is_last]] for column in entering}
    cable, leg = end[Ends.cable], end[Ends.end]
    plug = cable + each(leg, lambda name: f" leg {name}" if name[1:] else "")

    # Where one plug serves several ports, the installer goes by the plug's place on the faceplate, not the port's.
    label, fills_cage = labels.copy(), np.zeros(len(labels), bool)
    is_shared = each(end[Ends.ports], lambda served: ";" in served, bool)
    label[port[is_shared]] = end[Ends.label][is_shared]
    fills_cage[port] = is_shared & (end[Ends.receptacle] == "")
    return {
        PlannedPorts.label: label,
        PlannedPorts.cable: joined_by_row(len(labels), port, cable, "+"),
        PlannedPorts.plug: joined_by_row(len(labels), port, plug, "+"),
        PlannedPorts.fills_cage: fills_cage,
    }


def from_sheets(paths: Sequence[Path], mapping: Mapping[str, str], encoding: str | None) -> Planned:
    """A link that several sheets list counts once, for the first."""
    unneeded = {"length": "", "part": "", "status": ""}
    sheets = [read_links(path, mapping=unneeded | dict(mapping), encoding=encoding) for path in paths]
    link = arrays(SheetLinks.concat(sheets))
    file = texts(path.name for path in paths).repeat([len(sheet) for sheet in sheets])

    def both(column: str) -> Values:
        """At every A end, and then at every Z end."""
        return np.concatenate([link[f"a_{column}"], link[f"z_{column}"]])

    devices, names = both("device"), both("port")
    device, first_of_device = group_ids(each(devices, str.casefold))
    port, first_of_port = group_ids(device, each(names, port_key))
    a, z = port.reshape(2, -1)
    _, distinct = group_ids(np.minimum(a, z), np.maximum(a, z))
    ports = _sheet_ports(device[first_of_port], names[first_of_port], np.tile(link[SheetLinks.cable], 2)[first_of_port])

    # Some sheets give a device's place on one row only, so take its first row that has a rack.
    racks_first = np.lexsort((both("rack") == "", device))
    placed = racks_first[np.unique(device[racks_first], return_index=True)[1]]
    is_adapter = each(names, is_infiniband_adapter, bool)
    is_host = np.bincount(device, is_adapter) > 0

    is_infiniband = is_adapter.reshape(2, -1).any(axis=0)
    protocol = np.where((link[SheetLinks.protocol] == "") & is_infiniband, "infiniband", link[SheetLinks.protocol])
    links = {
        PlannedLinks.a: a,
        PlannedLinks.z: z,
        PlannedLinks.fabric: np.where(link[SheetLinks.fabric] != "", link[SheetLinks.fabric], file),
        PlannedLinks.protocol: protocol,
        PlannedLinks.speed_gbps: link[SheetLinks.speed_gbps],
        PlannedLinks.cable: link[SheetLinks.cable],
        PlannedLinks.tag: link[SheetLinks.cable],
    }
    twice = first_of_port[np.bincount(np.r_[a[distinct], z[distinct]]) > 1]
    booked = f"the sheet puts {len(twice):,} ports in more than one link: {some(devices[twice] + ' ' + names[twice])}"
    return Planned(
        " and ".join(path.name for path in paths),
        _places(devices[first_of_device], both("rack")[placed], both("u")[placed], is_host),
        ports,
        PlannedLinks.frame({name: column[distinct] for name, column in links.items()} | {PlannedLinks.has_panels: 0}),
        lambda radixes: _sheet_numbering(ports, radixes),
        (booked,) if len(twice) else (),
    )


def _sheet_ports(device: Ints, names: Texts, cables: Texts) -> pd.DataFrame:
    """With no model to go by, all is told from the name: 7 is also swp7, swp7s1 is in cage swp7, and Port 7 is 7."""
    return PlannedPorts.frame(
        {
            PlannedPorts.device: device,
            PlannedPorts.port: names,
            PlannedPorts.aliases: each(names, lambda name: f"swp{name}" * name.isdigit()),
            PlannedPorts.cage: each(names, lambda name: re.sub(r"(?i)^(swp\d+)s\d+$", r"\1", name)),
            PlannedPorts.label: each(names, lambda name: re.sub(r"(?i)^port\s*(?=\d)", "", name)),
            PlannedPorts.cable: cables,
            PlannedPorts.plug: cables,
            PlannedPorts.fills_cage: 0,
        }
    )


def _sheet_numbering(ports: pd.DataFrame, radixes: Ints) -> tuple[Ints, Texts]:
    """`Planned.numbering`, from the ports' names alone."""
    radix, names = radixes[ports[PlannedPorts.device]], ports[PlannedPorts.port].to_numpy()
    kind, first = group_ids(names, radix)
    number, cage = np.array([switch_port(names[row], int(radix[row])) for row in first], np.int64)[kind].T
    return number, np.where(cage > 0, cage.astype(str), ports[PlannedPorts.cage])
