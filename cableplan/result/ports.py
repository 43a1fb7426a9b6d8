"""Every port of a plan's devices, used or not. It follows from the stored links and models."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.catalog.port_groups import CageSet, Mode
from cableplan.core.fields import Protocol
from cableplan.core.plan_tables import Devices, Fittings, Links, Reserved, Site
from cableplan.core.rows import group_ids, index_of, rank_within, take
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Table, Texts, Values, arrays, number, text, texts, whole
from cableplan.result.plan import Plan

BESIDE_A_SPLIT = "beside a cage in mode"


class Ports(Table):
    """A port. A cage that is not in use has the ports of its group's usual mode."""

    device = text("Its device.")
    group = text("Its port group.")
    cage = text("Its cage.")
    port = text("The operating system's name for it.")
    label = text("What the faceplate says.")
    form = text("The cage's form factor.")
    mode = text("The cage's mode.")
    port_index = whole("Its position in the cage, from 0.")
    speed_gbps = whole("Its speed in that mode.")
    state = text("used, free, reserved or disabled.")
    purpose = text("What it is reserved for, or why it is disabled.")
    fec = text("What it is set to: that of its link, unless its module or gearbox runs that itself.")
    link = text("Its link.")
    rdma_name = text("Its RDMA device.")
    gpu = number("The GPU that it serves, from 0, where the model says.")
    rail = number("For a host's port in a fabric with several rails, its rail, from 0.")
    aliases = text("Its other names.")
    sonic_name = text("Its name under SONiC, where another system gives that name to another port.")


class PortUse(Table):
    """One end of a link. All the A ends come first."""

    row = whole("A row of the links.")
    device = whole("A row of the devices.")
    cage = text("The cage there.")
    port = text("The port there.")
    mode = text("The cage's mode.")
    protocol = text("The link's protocol.")


def port_uses(plan: Plan) -> pd.DataFrame:
    link = arrays(plan.links)

    def both(a: str, z: str) -> Values:
        return np.concatenate([link[a], link[z]])

    return PortUse.frame(
        {
            PortUse.row: np.tile(np.arange(len(plan.links)), 2),
            PortUse.device: index_of(plan.devices[Devices.device], both(Links.a_device, Links.z_device)),
            PortUse.cage: both(Links.a_cage, Links.z_cage),
            PortUse.port: both(Links.a_port, Links.z_port),
            PortUse.mode: both(Links.a_mode, Links.z_mode),
            PortUse.protocol: both(Links.protocol, Links.protocol),
        }
    )


class GroupUse:
    """How one port group is used on all the devices of its model. Grids have a row for each, and a column a cage."""

    def __init__(self, plan: Plan, cages: CageSet, devices: Ints, uses: pd.DataFrame) -> None:
        self.cages, self.devices = cages, devices
        column = index_of(cages.cage_names, uses[PortUse.cage])
        self.uses = arrays(uses, column >= 0)
        self.at = np.searchsorted(devices, self.uses[PortUse.device]), column[column >= 0]  # each use's row and column

        # A setting is a mode with a protocol. The commonest comes first, as free cages are shown in it.
        modes, protocols = self.uses[PortUse.mode], self.uses[PortUse.protocol]
        setting, first = group_ids(modes, protocols)
        by_use = np.argsort(-np.bincount(setting), kind="stable")
        self.settings = [(self._mode(modes[row], protocols[row]), protocols[row]) for row in first[by_use]]
        self.setting = np.full((len(devices), len(cages)), -1)  # a position in settings
        self.setting[self.at] = np.argsort(by_use)[setting]

        self.state = np.where(self.setting < 0, "free", "used").astype(object)
        self.purpose = np.full(self.setting.shape, "", object)
        self._mark_reserved(plan)
        self._mark_disabled()
        self._dead = self._dead_lanes(plan)
        for cage, lanes in self._dead.items():
            if self.setting[cage] < 0 and len(lanes) == cages.group.lanes:
                self.state[cage], self.purpose[cage] = "disabled", "dead"

    def dead_ports(self) -> Iterator[tuple[int, int, int]]:
        """The row and column of each that the site has reported, and its position in its cage."""
        for (row, column), lanes in self._dead.items():
            mode = [*self.settings, self.usual][self.setting[row, column]][0]
            yield from ((row, column, n) for n in range(mode.ports) if not lanes.isdisjoint(mode.lanes_of(n)))

    @property
    def usual(self) -> tuple[Mode, Protocol]:
        """The setting that a free cage is shown in."""
        protocol = self.cages.protocols[0]
        modes = [mode for mode in self.cages.group.resolved_modes if mode.entry.protocol in (None, protocol)]
        harmless = (setting for setting in self.settings if setting[0].entry.takes_cages == 1)
        return next(harmless, ((modes or self.cages.group.resolved_modes)[0], protocol))

    @property
    def has_card(self) -> Bools:
        """For each device and slot."""
        return np.asarray((self.setting >= 0).reshape(len(self.devices), len(self.cages.slots), -1).any(axis=2))

    def _mode(self, name: str, protocol: Protocol) -> Mode:
        return next(
            m for m in self.cages.group.resolved_modes if str(m) == name and m.entry.protocol in (None, protocol)
        )

    def _mark_reserved(self, plan: Plan) -> None:
        row = index_of(plan.devices[Devices.device].to_numpy()[self.devices], plan.reserved[Reserved.device])
        column = index_of(self.cages.cage_names, plan.reserved[Reserved.cage])
        here = (row >= 0) & (column >= 0)
        self.state[row[here], column[here]] = "reserved"
        self.purpose[row[here], column[here]] = plan.reserved[Reserved.purpose].to_numpy()[here]

    def _dead_lanes(self, plan: Plan) -> dict[tuple[int, int], set[int]]:
        """By row and column."""
        dead: dict[tuple[int, int], set[int]] = {}
        if len(plan.site):
            is_dead = plan.site[Site.event].isin(("dead-port", "dead-cage")) & (plan.site[Site.state] == "holds")
            event = arrays(plan.site, is_dead.to_numpy())
            rows = index_of(plan.devices[Devices.device].to_numpy()[self.devices], event[Site.device])
            columns = index_of(self.cages.cage_names, event[Site.cage])
            for row, column, lanes in zip(rows.tolist(), columns.tolist(), event[Site.lanes], strict=True):
                if min(row, column) >= 0:
                    own = map(int, lanes.split(";")) if lanes else range(1, self.cages.group.lanes + 1)
                    dead.setdefault((row, column), set()).update(own)
        return dead

    def _mark_disabled(self) -> None:
        if self.cages.card:
            bare = ~self.has_card.repeat(self.cages.group.cages, axis=1) & (self.state == "free")
            self.state[bare], self.purpose[bare] = "disabled", "no card in its slot"
        # Some modes take the lanes of the cages after theirs too.
        for index, (mode, _) in enumerate(self.settings):
            for step in range(1, mode.entry.takes_cages):
                lost = self.setting[:, :-step] == index
                self.state[:, step:][lost], self.purpose[:, step:][lost] = "disabled", f"{BESIDE_A_SPLIT} {mode}"


def group_uses(plan: Plan, switches_only: bool = False) -> Iterator[GroupUse]:
    uses, models = port_uses(plan), plan.manifest.models
    model = index_of(list(models), plan.devices[Devices.model])
    for index, entry in enumerate(models.values()):
        if (entry.kind == "switch" or not switches_only) and len(devices := np.flatnonzero(model == index)):
            own = uses[model[uses[PortUse.device]] == index]
            yield from (GroupUse(plan, cages, devices, own) for cages in entry.cage_sets(models).values())


def ports_of(plan: Plan) -> pd.DataFrame:
    """Device by device, then in the order of the model's groups and cages. Panels have no ports."""
    # They are made one group and setting at a time, each with its device, group and cage as the keys to sort by.
    frames, keys = [Ports.of_rows([])], [np.zeros((0, 3), np.int64)]
    for position, use in enumerate(group_uses(plan)):
        for index, (mode, protocol) in [*enumerate(use.settings), (-1, use.usual)]:
            row, column = (found.repeat(mode.ports) for found in np.nonzero(use.setting == index))
            port = column * mode.ports + np.arange(len(row)) % mode.ports
            frames.append(_ports(plan, use, mode, protocol, row, port))
            keys.append(np.stack([use.devices[row], np.full(len(row), position), column], axis=1))
    order = np.lexsort(np.concatenate(keys).T[::-1])
    # Each column is popped as it is copied, so that a large plan's ports are not in memory three times.
    return Ports.frame({name: np.concatenate([frame.pop(name) for frame in frames])[order] for name in Ports.columns})


def _ports(plan: Plan, use: GroupUse, mode: Mode, protocol: Protocol, row: Ints, port: Ints) -> pd.DataFrame:
    """Those of one setting. `row` has each one's row of the grids, and `port` its number in the group."""
    cages, column = use.cages, port // mode.ports
    names = cages.port_names(mode, protocol)
    links = np.full((len(use.devices), len(names) + 1), -1)  # the last column takes the ports of other modes
    same_mode = use.uses[PortUse.mode] == str(mode)
    links[use.at[0], np.where(same_mode, index_of(names, use.uses[PortUse.port]), -1)] = use.uses[PortUse.row]
    link = links[row, port]
    state, purpose = use.state[row, column], use.purpose[row, column]
    for dead in use.dead_ports():
        is_dead = (np.stack([row, column, port % mode.ports], axis=1) == dead).all(axis=1)
        state[is_dead], purpose[is_dead] = "disabled", "dead"
    others = zip(names, *cages.aliases(mode), strict=True)
    gpus = np.array(cages.per_port(cages.group.rails, mode) or [np.nan] * len(names), float)

    def of_link(name: str) -> Texts:
        return take(plan.links[name], link, "")

    device = plan.devices[Devices.device].to_numpy()[use.devices[row]]
    is_host = plan.devices[Devices.role].to_numpy()[use.devices[row]] == "host"
    is_at_a = (of_link(Links.a_device) == device) & (of_link(Links.a_port) == texts(names)[port])
    return Ports.frame(
        {
            Ports.device: device,
            Ports.group: cages.name,
            Ports.cage: texts(cages.cage_names)[column],
            Ports.port: texts(names)[port],
            Ports.label: texts(cages.labels(mode))[port],
            Ports.form: cages.group.form,
            Ports.mode: str(mode),
            Ports.port_index: port % mode.ports,
            Ports.speed_gbps: mode.gbps,
            Ports.state: np.where((state == "used") & (link < 0), "free", state),
            Ports.purpose: purpose,
            Ports.fec: np.where(is_at_a, of_link(Links.a_fec), of_link(Links.z_fec)),
            Ports.link: of_link(Links.link),
            Ports.rdma_name: texts(cages.per_port(cages.group.rdma_names, mode) or [""] * len(names))[port],
            Ports.sonic_name: texts(cages.sonic_names(mode) or [""] * len(names))[port],
            Ports.gpu: gpus[port],
            Ports.rail: np.where(is_host, _rails(plan, gpus, port, of_link(Links.fabric)), np.nan),
            Ports.aliases: texts(";".join(list(dict.fromkeys(spellings))[1:]) for spellings in others)[port],
        }
    )


def _rails(plan: Plan, gpus: Floats, port: Ints, fabric: Texts) -> Floats:
    """A host's ports are dealt over the rails in the order of their GPUs or, if the model has none, in their own."""
    order = np.where(np.isnan(gpus), np.arange(len(gpus)), gpus)[port]
    rails = np.full(len(port), np.nan)
    for name, shape in plan.manifest.fabrics.items():
        if shape.rails > 1 and len(gpus) % (shape.rails * shape.planes) == 0:
            rails = np.where(fabric == name, order * shape.rails // len(gpus), rails)
    return rails


def panel_ports(plan: Plan) -> tuple[Arrays, Texts, Texts]:
    """For each port at the front of a panel: its fitting, its name, and that of the trunk's port behind it."""
    row = np.arange(len(plan.fittings)).repeat(plan.fittings[Fittings.ports])
    fitting = arrays(plan.fittings, row)
    front = fitting[Fittings.slot] + texts(map(str, rank_within(row) + 1))
    return fitting, front, np.where(fitting[Fittings.kind] == "cassette", fitting[Fittings.slot], front)
