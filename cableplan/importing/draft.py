"""The design that a link list amounts to, made in memory for `import` to write and `review` to plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isnan
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.catalog.library import shipped_catalog
from cableplan.catalog.models import Model
from cableplan.core.errors import Place
from cableplan.core.tables import Bools, Ints, arrays, texts
from cableplan.core.units import MAX_RACK_U
from cableplan.core.yamlfile import Tree, YamlFile, parse_yaml
from cableplan.design.batches import StatedPosition
from cableplan.design.floor_plan import Floor, Rack
from cableplan.design.load import without_devices
from cableplan.design.naming import unclaimed
from cableplan.design.resolved import Design
from cableplan.design.schema.floor_keys import RackKeys
from cableplan.importing.design_text import design_text
from cableplan.importing.inventory import Inventory, Listed, take_inventory
from cableplan.importing.offers import Offers
from cableplan.importing.reading import ListOptions
from cableplan.importing.signals import Signals, work_out_signals
from cableplan.importing.stand_ins import stand_ins
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import SheetLinks
from cableplan.topology.listed import Lister, PortFault

_ASSUMED_PORT = "port1"  # of a stand-in, where the list names none
_NO_RACK, _APART_M = "no rack", 20


@dataclass(frozen=True)
class Draft:
    links: pd.DataFrame  # SheetLinks, each with its protocol and speed
    inventory: Inventory
    signals: Signals
    text: str  # of the design file
    bare: Design  # with its devices, and no links

    def rows_by_fabric(self, wanted: Bools) -> dict[str, Ints]:
        """Those of the wanted links, in the order in which a plan has them."""
        protocols = self.links[SheetLinks.protocol].to_numpy()
        found = {
            name: np.flatnonzero(wanted & (protocols == keys.protocol)) for name, keys in self.bare.keys.fabrics.items()
        }
        return {name: rows for name, rows in found.items() if len(rows)}

    def design(self, wanted: Bools) -> Design:
        links = {name: self.links.iloc[rows] for name, rows in self.rows_by_fabric(wanted).items()}
        return replace(self.bare, links=links)

    def port_faults(self) -> dict[int, PortFault]:
        """Of the links whose ports a plan would refuse."""
        every = np.ones(len(self.links), bool)
        design = self.design(every)
        lister = Lister(design, unclaimed(design, ()), ())
        return {
            int(rows[position]): fault
            for fabric, rows in self.rows_by_fabric(every).items()
            for position, fault in lister.resolve(fabric)[1].items()
        }


def make_draft(path: Path, links: pd.DataFrame, options: ListOptions, site: Design | None = None) -> Draft:
    """`site` gives the floor, allowances, models and parts, in place of assumed and shipped ones."""
    offers = Offers((site.catalog if site else shipped_catalog()).models)
    inventory = take_inventory(links, offers.models, site.floor if site else Floor(), _ASSUMED_PORT)
    link = arrays(links)
    for end in ENDS:
        is_unknown = np.isin(
            [inventory.model_of[name] for name in link[f"{end}_device"]], list(inventory.unknown_models)
        )
        link[f"{end}_port"] = np.where(is_unknown & (link[f"{end}_port"] == ""), _ASSUMED_PORT, link[f"{end}_port"])
    worked = work_out_signals(SheetLinks.frame(link), inventory, offers, options.gbps)
    link[SheetLinks.protocol] = texts(signal.protocol for signal in worked.signals)
    link[SheetLinks.speed_gbps] = np.array([signal.gbps for signal in worked.signals], float)
    models = list(stand_ins(inventory, worked, offers))
    text = design_text(path.stem[:200], options.unit, worked.signals, inventory, models)
    file = parse_yaml(text, str(path))
    on_floor = bool(site and site.floor.racks and (inventory.devices[Listed.rack] != "").any())
    bare = without_devices(_at_site(file, site.file, on_floor) if site else replace(file, lines={(): 0}))
    # The list has put its devices in their racks, whatever those should hold.
    unlimited = {"power_kw": None, "max_switches": None}
    racks = tuple(replace(rack, keys=rack.keys.model_copy(update=unlimited)) for rack in bare.floor.racks)
    devices = inventory.devices
    if on_floor:
        devices, spare = _in_spare_racks(devices, bare.catalog.models, racks)
        racks += tuple(spare)
    positions = {stated.name.casefold(): stated for stated in _positions(devices, Place(str(path)))}
    return Draft(
        SheetLinks.frame(link),
        inventory,
        worked,
        text,
        replace(bare, positions=positions, floor=bare.floor._replace(racks=racks)),
    )


def _in_spare_racks(
    devices: pd.DataFrame, models: Mapping[str, Model], floor: Sequence[Rack]
) -> tuple[pd.DataFrame, list[Rack]]:
    """The floor may have no room for devices that are in none of its racks, so they get a room of their own."""
    racks = devices[Listed.rack].to_numpy(copy=True)
    rackless = np.flatnonzero(racks == "")
    tallest = max([1, *(models[name].height_u for name in set(devices[Listed.model].iloc[rackless]))])
    racks[rackless] = [f"{_NO_RACK} {number // (MAX_RACK_U // tallest)}" for number in range(len(rackless))]
    keys, edge = RackKeys.model_construct(height_u=MAX_RACK_U, room=_NO_RACK), max(rack.x for rack in floor)
    names = dict.fromkeys(racks[rackless])
    spare = [Rack(name, keys, edge + _APART_M + keys.width * number) for number, name in enumerate(names)]
    return Listed.frame(arrays(devices) | {Listed.rack: racks}), spare


def _positions(devices: pd.DataFrame, place: Place) -> list[StatedPosition]:
    columns = (
        devices[name].tolist()
        for name in (Listed.device, Listed.rack, Listed.u, Listed.face, Listed.role, Listed.model)
    )
    return [
        StatedPosition(place, name, rack, None if isnan(u) else int(u), face, role=role, model=model, is_listed=True)
        for name, rack, u, face, role, model in zip(*columns, strict=True)
    ]


def _at_site(file: YamlFile, site: YamlFile, on_floor: bool) -> YamlFile:
    """The site's file, with the list's fabrics and stand-ins. Its own models only gain `side_by_side`."""
    models = dict(_mapping(site.tree.get("models")))
    for name, keys in _mapping(file.tree.get("models")).items():
        gained = {key: value for key, value in _mapping(keys).items() if key != "extends"}
        models[name] = _mapping(models[name]) | gained if name in models else keys
    floor = (site if on_floor else file).tree["floor"]
    return replace(site, tree=site.tree | {"fabrics": file.tree["fabrics"], "floor": floor, "models": models})


def _mapping(tree: object) -> dict[str, Tree]:
    return tree if isinstance(tree, dict) else {}
