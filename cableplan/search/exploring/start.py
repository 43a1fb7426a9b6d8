"""What an exploration starts from: the hosts, the fabric to vary, and the prices."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from cableplan.catalog.library import Catalog, find
from cableplan.catalog.models import find_model, no_model
from cableplan.catalog.port_groups import CageSet
from cableplan.core.errors import Place, refusal
from cableplan.core.prices import INDICATIVE_SHEET, PriceList
from cableplan.core.ranges import count_names
from cableplan.core.shipped import shipped
from cableplan.core.yamlfile import Tree, YamlFile, parse_yaml, yaml_text
from cableplan.design.batches import Batch
from cableplan.design.load import resolve, without_devices
from cableplan.design.overrides import with_overrides, with_settings
from cableplan.design.references import list_at, text_at, tree_at
from cableplan.design.resolved import Design, known
from cableplan.result.exploration import Terms
from cableplan.search.exploring.choices import Fixed, split_settings

CLOS_TIERS = ("leaf", "spine", "core")
INDICATIVE_PRICES = shipped("catalogs") / INDICATIVE_SHEET

_MOST_GPUS, _MOST_HOSTS = 262_144, 65_536
_HOST, _ANY_SWITCH = "Generic GPU server", "Generic 51.2T switch"
_GPUS_A_RACK = 32  # four servers of about 10 kW, within the 45 kW of an assumed rack
_BLANK = "format: 1\nname: GPU cluster\n"
_TARIFF, _TARIFF_SUITS = "0.1", ("", "$", "USD", "EUR", "GBP")


class Request(NamedTuple):
    output: Path
    design: Path | None = None
    gpus: int | None = None
    host: str | None = None
    prices: Path | None = None
    years: float = 5
    settings: Sequence[str] = ()


@dataclass(frozen=True)
class Start:
    text: str  # the design as it was written
    file: YamlFile  # with all that the request says. Its fabric may lack keys
    design: Design  # the same, with stand-ins for those keys
    fabric: str
    fixed: Fixed
    terms: Terms
    notes: tuple[str, ...]

    def states(self, *path: str) -> bool:
        """Whether the user has written this key of the fabric."""
        return bool(tree_at(self.file.tree, "fabrics", self.fabric, *path))

    @property
    def attached(self) -> tuple[Batch, list[CageSet]]:
        """The hosts that the fabric is for, and their ports in it."""
        return next(_attached(self.design, self.fabric))


def start_from(request: Request) -> Start:
    if request.gpus and request.gpus > _MOST_GPUS:
        raise _too_large(Place("--gpus"), f"{request.gpus:,} is", f"{_MOST_GPUS:,} GPUs")
    fixed, settings = split_settings(request.settings)
    text = yaml_text(request.design).replace("\r\n", "\n") if request.design else _BLANK
    file = parse_yaml(text, str(request.design or "explore"))
    adds_hosts = not file.tree.get("hosts")
    blanks = {"hosts": {"gpu": {"model": _HOST}}, "fabrics": {"compute": {}}}
    file = with_overrides(file, [pair for pair in blanks.items() if not file.tree.get(pair[0])], "explore")
    file = with_settings(replace(file, set_paths=()), settings)
    if file.tree.get("baseline"):
        remedy = "to compare new builds on its floor, give --set baseline="
        raise refusal(file.place("baseline"), f"explore does not revise an issued plan; {remedy}")
    file, notes = _with_hosts(file, request)
    if request.prices:
        file = _with_prices(file, request.prices)
    design = resolve(_with_stand_ins(file))
    _check_size(design)
    if adds_hosts and (per_rack := _assumed_per_rack(design)):
        file = with_overrides(file, [("hosts.gpu.per_rack", per_rack)], "--set")
        design = resolve(_with_stand_ins(file))
        notes.append(f"The hosts' watts are unknown, so a rack is taken to hold {per_rack} (hosts.gpu.per_rack).")
    if request.prices == INDICATIVE_PRICES:  # The options get a copy, which will outlast this installation.
        file = _with_prices(file, request.output / INDICATIVE_PRICES.name)
    if not request.design and text_at(file.tree, "name") == design.name == "GPU cluster" and gpus_of(design):
        file = with_overrides(file, [("name", f"{gpus_of(design):,} GPUs")], "--set")
    if (terms := _terms(design, request.years)).is_assumed:
        file = with_overrides(file, [("power.tariff", _TARIFF)], "--set")
    return Start(text, file, design, _fabric_to_vary(design, _unfinished_fabric(file)), fixed, terms, tuple(notes))


def resolve_with_prices(file: YamlFile, prices: PriceList) -> Design:
    """Without reading its price sheet once more."""
    if tree_at(file.tree, "parts", "prices"):
        file = with_overrides(file, [("parts.prices", "")], "--set")
    return replace(resolve(file), price_list=prices)


def gpus_of(design: Design) -> int:
    return sum(len(batch.devices) * batch.model.gpus for group in design.hosts.values() for batch in group.batches)


def _names_in(tree: Tree) -> list[str]:
    return list(tree) if isinstance(tree, dict) else []


def _with_hosts(file: YamlFile, request: Request) -> tuple[YamlFile, list[str]]:
    """--gpus and --host apply to the first group with GPUs, which is also what a fabric attaches by default."""
    catalog = _catalog(file)
    groups = _names_in(file.tree.get("hosts", ""))
    models = {group: find_model(text_at(file.tree, "hosts", group, "model"), catalog.models) for group in groups}
    group = next((group for group, name in models.items() if name and catalog.models[name].gpus), "".join(groups[:1]))
    name = models.get(group)
    notes: list[str] = []
    if request.host:
        if not (name := find_model(request.host, catalog.models)):
            raise refusal(Place("--host"), no_model(request.host, catalog.models))
        file = with_overrides(file, [(f"hosts.{group}.model", name)], "--set")
    if request.gpus:
        if not name and not text_at(file.tree, "hosts", group, "devices"):
            return file, []  # Loading names the fault.
        file, notes = _with_gpus(file, group, name or "", request.gpus, catalog)
    elif _names_in(tree_at(file.tree, "hosts", group)) == ["model"]:
        raise refusal(Place("explore"), "needs to know how large the cluster is; give --gpus N, or a design with hosts")
    fabric = _unfinished_fabric(file)
    if name and fabric and not tree_at(file.tree, "fabrics", fabric, "attach"):
        ports = catalog.cage_sets(name)
        widest = max(ports, key=lambda own: (own == "compute", _gbps(ports[own])), default="")
        file = with_overrides(file, [(f"fabrics.{fabric}.attach", {group: widest})], "--set")
    return file, notes


def _with_gpus(file: YamlFile, group: str, name: str, gpus: int, catalog: Catalog) -> tuple[YamlFile, list[str]]:
    names = tree_at(file.tree, "hosts", group, "names")
    if name and count_names(",".join(list_at(file.tree, "hosts", group, "names"))) * catalog.models[name].gpus == gpus:
        return file, []
    if tree_at(file.tree, "hosts", group, "devices") or (names and "{" not in str(names)):
        remedy = f"leave --gpus out, and change them with --set hosts.{group}.{'names' if names else 'devices'}=..."
        raise refusal(Place("--gpus"), f"the design names each host of {group}; {remedy}")
    model = catalog.models[name]
    if not model.gpus:
        remedy = f"name a GPU server with --host, or count these with --set hosts.{group}.count=N"
        raise refusal(Place("--gpus"), f"the {name} has no GPUs; {remedy}")
    step, noun = (len(model.system.u), "racks") if model.system else (1, "hosts")
    count = ceil(gpus / model.gpus / step) * step
    rounded = f"{gpus:,} GPUs are rounded up to {count * model.gpus:,}, which fill whole {noun}."
    return with_overrides(file, [(f"hosts.{group}.count", count)], "--set"), [rounded] * (count * model.gpus != gpus)


def _assumed_per_rack(design: Design) -> int | None:
    """Hosts of unknown watts would fill an assumed rack to the top, which shortens the links and flatters copper."""
    keys = design.keys.hosts.get("gpu")
    if not keys or not keys.model or keys.per_rack or not design.floor.is_assumed:
        return None
    model = design.model(keys.model)[1]
    return max(_GPUS_A_RACK // model.gpus, 1) if model.gpus and model.max_w is None and not model.system else None


def _catalog(file: YamlFile) -> Catalog:
    """With the design's own models, although the rest of it may not be whole yet."""
    tree = {key: file.tree[key] for key in ("format", "name", "length_unit", "models", "parts") if key in file.tree}
    fabric: Tree = {"protocol": "ethernet", "speed": "400G", "topology": "listed", "links": "unread.csv"}
    return without_devices(replace(file, tree=tree | {"fabrics": {"any": fabric}})).catalog


def _unfinished_fabric(file: YamlFile) -> str | None:
    return next((name for name in _names_in(file.tree.get("fabrics", "")) if _open_keys(file, name)), None)


def _open_keys(file: YamlFile, fabric: str) -> dict[str, str]:
    """A stand-in for each key that an unfinished Clos lacks. It gets every tier, so that any may have uplinks."""
    keys = tree_at(file.tree, "fabrics", fabric)
    if (keys and not isinstance(keys, dict)) or text_at(keys, "topology").casefold() not in ("", "clos"):
        return {}
    stand_ins = {key: value for key, value in (("protocol", "ethernet"), ("speed", "400G")) if not tree_at(keys, key)}
    tiers = [tier for tier in CLOS_TIERS if not tree_at(keys, tier, "model") and not tree_at(keys, tier, "devices")]
    is_unfinished = stand_ins or not tree_at(keys, "attach") or {"leaf", *_names_in(keys)} & set(tiers)
    return stand_ins | {f"{tier}.model": _ANY_SWITCH for tier in tiers} if is_unfinished else {}


def _with_stand_ins(file: YamlFile) -> YamlFile:
    fabric = _unfinished_fabric(file)
    changes = [(f"fabrics.{fabric}.{key}", value) for key, value in _open_keys(file, fabric).items()] if fabric else []
    return replace(with_overrides(file, changes, "--set"), set_paths=file.set_paths)


def _with_prices(file: YamlFile, sheet: Path) -> YamlFile:
    """The command line's path is relative to the current directory, and a design's to the design."""
    path, folder = sheet.resolve(), Path(file.name).parent.resolve()
    written = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
    return with_overrides(file, [("parts.prices", written)], "--set")


def _check_size(design: Design) -> None:
    hosts = sum(len(batch.names) for group in design.hosts.values() for batch in group.batches)
    for count, most, noun in ((gpus_of(design), _MOST_GPUS, "GPUs"), (hosts, _MOST_HOSTS, "hosts")):
        if count > most:
            raise _too_large(design.file.place("hosts"), f"{count:,} {noun} are", f"{most:,}")


def _too_large(place: Place, subject: str, limit: str) -> Exception:
    return refusal(place, f"{subject} over explore's limit of {limit}; explore one hall or building at a time")


def _attached(design: Design, fabric: str) -> Iterator[tuple[Batch, list[CageSet]]]:
    for group, keys in design.keys.fabrics[fabric].attach.items():
        for batch in () if keys.fill else design.hosts[known(group, design.hosts)].batches:
            own = design.cage_sets(batch.model_name)
            yield batch, [cages for name, cages in own.items() if find(name, keys.ports)]


def _gbps(cages: CageSet) -> int:
    return len(cages) * max(mode.ports * mode.gbps for mode in cages.group.resolved_modes)


def _fabric_to_vary(design: Design, unfinished: str | None) -> str:
    """The one that the user left unfinished, or else that with the most bandwidth from its hosts."""
    gbps = {
        name: sum(len(batch.names) * _gbps(cages) for batch, ports in _attached(design, name) for cages in ports)
        for name in design.keys.fabrics
    }
    name = unfinished or max(gbps, key=lambda name: gbps[name])
    if (topology := design.keys.fabrics[name].topology) != "clos":
        remedy = "set its variants side by side with `cableplan compare`, or start from --gpus"
        raise design.refusal(("fabrics", name), f"is a {topology} fabric, and explore varies a Clos; {remedy}")
    if not gbps[name]:
        raise design.refusal(("fabrics", name, "attach"), "attaches no ports of hosts; name a host group and its ports")
    return name


def _terms(design: Design, years: float) -> Terms:
    power, currency = design.keys.power, "".join(design.price_list.currencies)
    is_assumed = power.tariff is None and bool(design.price_list.lines)
    if is_assumed and currency not in _TARIFF_SUITS:
        remedy = "give the price of a kilowatt-hour with --set power.tariff=..."
        raise refusal(Place("explore"), f"the prices are in {currency}, and energy has none; {remedy}")
    return Terms(years, power.pue or 1, float(_TARIFF) if is_assumed else power.tariff, is_assumed)
