"""The one list of the things in a plan. The BOM, phases, work orders and pick lists all count it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from cableplan.core.plan_tables import PLAN_TABLES, Cables, Cards, Devices, Ends, Fittings, Modules, Provided
from cableplan.core.rows import group_ids, index_of, rank_within
from cableplan.core.tables import Arrays, Bools, Ints, Table, Texts, Values, arrays, text, texts, whole
from cableplan.result.manifest import Category
from cableplan.result.plan import Plan


class Items(Table):
    """One device, card, panel, fitting, module or cable."""

    record = whole("Its part: a position in the manifest's parts, which tell two makers' numbers apart.")
    device = text("The device that it is, or is in. For a cable, that at its first end.")
    cage = text("The cage or slot that it is in.")
    fabric = text("Its fabric, or all those of its device.")
    phase = whole("The phase that installs it.")
    status = text("new, existing or supplied. Only `new` is in the BOM.")
    provider = text("Its status, but for what an earlier phase installed, the status that it had then.")
    rules = whole("The `parts` keys that govern it, or -1 if they give it no spares.")
    table = text(
        "The plan's table that lists it. `adapters` come and go with their modules, `systems` with their trays."
    )
    row = whole("Its row there.")


_READ = (
    *Items.columns,
    *(Provided.earlier_status, Devices.model, Devices.fabrics, Cards.slot),
    *(Modules.vendor, Modules.part, Modules.adapter),
)


def items(plan: Plan) -> Arrays:
    """Items. A co-packaged optic is part of its switch, and so is none."""
    return _with_whole_racks(plan, _joined(list(_by_table(plan))))


def of_records(plan: Plan, field: str, item: Arrays) -> Texts:
    """A field of each item's record, such as its vendor or part."""
    return texts(getattr(record, field) for record in plan.manifest.parts)[item[Items.record]]


def spares_held(plan: Plan, item: Arrays, among: Bools | bool = True) -> Ints:
    """For each record, the spares on the shelf once these items are installed, with those of earlier phases.

    Each item that is bought brings a share, and the sum is rounded up once.
    """
    counts, records = (item[Items.provider] == "new") & among, len(plan.manifest.parts)
    record, least = item[Items.record][counts], np.zeros(records)
    fewest = np.array([*(rules.spares.min for rules in plan.manifest.settings.rules), 0])
    np.maximum.at(least, record, fewest[item[Items.rules][counts]])
    shares = np.bincount(record, spare_shares(plan, item)[counts], records)
    rounded_up = np.ceil(shares.round(6))  # or 20 shares of 5% would add up to a little over 1, and give 2
    return np.asarray(np.maximum(rounded_up, least), np.int64)


def spare_shares(plan: Plan, item: Arrays) -> Values:
    """The share of a spare that each item calls for. Rules may differ by fabric or tier."""
    shares = np.array([*((rules.spares.module, rules.spares.cable) for rules in plan.manifest.settings.rules), (0, 0)])
    return np.asarray(shares[item[Items.rules], (item[Items.table] == "cables").astype(np.int64)])


def as_earlier(plan: Plan, item: Arrays, chosen: Bools) -> Plan:
    """The plan with these items as existing, because they were there before its phase."""
    return _restated(plan, item.at(chosen), "existing", keep_provider=True)


def as_new(plan: Plan, item: Arrays, chosen: Bools) -> Plan:
    """The plan with these items to be bought."""
    return _restated(plan, item.at(chosen), "new", keep_provider=False)


def _restated(plan: Plan, item: Arrays, status: str, keep_provider: bool) -> Plan:
    tables: dict[str, Any] = {}
    for name in set(item[Items.table]) & PLAN_TABLES.keys():
        frame, rows = getattr(plan, name), item[Items.row][item[Items.table] == name]
        column = arrays(frame, np.arange(len(frame)))  # a copy, to change
        if keep_provider:
            column[Provided.earlier_status][rows] = column[Cables.status][rows]
        column[Cables.status][rows] = status
        tables[name] = PLAN_TABLES[name].frame(column)
    return replace(plan, **tables)


def _by_table(plan: Plan) -> Iterator[Arrays]:
    device, card, fitting, module, cable = (
        arrays(table, only=[name for name in _READ if name in table])
        for table in (plan.devices, plan.cards, plan.fittings, plan.modules, plan.cables)
    )
    yield _listed(
        "devices",
        device,
        record=_records(plan, ["device", "panel"], device[Devices.model]),
        fabric=device[Devices.fabrics],
    )
    yield _listed(
        "cards",
        card,
        record=_records(plan, ["device"], card[Cards.model]),
        cage=texts(f"slot {slot}" for slot in card[Cards.slot].tolist()),
        fabric=device[Devices.fabrics][index_of(device[Devices.device], card[Cards.device])],
    )
    yield _listed(
        "fittings",
        fitting,
        record=_records(plan, ["accessory"], fitting[Fittings.part], fitting[Fittings.vendor]),
        cage=fitting[Fittings.slot],
    )
    record = _records(plan, ["module"], module[Modules.part], module[Modules.vendor])
    modules = _listed("modules", module, record=record)
    is_built_in = module[Modules.status] == "built-in"
    yield modules.at(~is_built_in) if is_built_in.any() else modules
    adapted = np.flatnonzero(module[Modules.adapter] != "")
    yield _listed(
        "adapters", module.at(adapted), record=_records(plan, ["accessory"], module[Modules.adapter][adapted])
    )
    yield _listed(
        "cables",
        cable,
        record=_records(plan, ["cable"], cable[Cables.part], cable[Cables.vendor]),
        device=_first_devices(plan),
    )


def _first_devices(plan: Plan) -> Texts:
    """For each cable, the device at the first of its ends that is plugged in."""
    device = plan.ends[Ends.device].to_numpy()
    plugged = np.flatnonzero(device != "")
    first = np.full(len(plan.cables), len(device))
    np.minimum.at(first, index_of(plan.cables[Cables.cable], plan.ends[Ends.cable])[plugged], plugged)
    return np.asarray(device[first])


def _with_whole_racks(plan: Plan, item: Arrays) -> Arrays:
    """A rack-scale system is bought by the rack, with its first tray. The devices that come in it are supplied."""
    models = plan.manifest.models
    sold_as = {name: model.system.sold_as for name, model in models.items() if model.system and model.system.sold_as}
    if not sold_as:
        return item
    device = arrays(plan.devices)
    first_trays: dict[tuple[str, str], int] = {}
    by_phase = np.argsort(device[Devices.phase], kind="stable").tolist()
    for row in (row for row in by_phase if device[Devices.model][row] in sold_as):
        first_trays.setdefault((device[Devices.rack][row], sold_as[device[Devices.model][row]]), row)
    # The devices are the first items, so a row of theirs is one of the items too.
    racks = item.at(np.array(list(first_trays.values()), np.int64))
    racks[Items.record] = _records(plan, ["device"], texts(name for _, name in first_trays))
    racks[Items.table][:], racks[Items.cage][:] = "systems", "whole rack"

    counts = {(rack, model): count for rack, name in first_trays for model, count in models[name].includes.items()}
    room = np.array([counts.get(key, 0) for key in zip(device[Devices.rack], device[Devices.model], strict=True)])
    is_included = rank_within(group_ids(device[Devices.rack], device[Devices.model])[0]) < room
    comes = index_of(device[Devices.device][is_included], item[Items.device]) >= 0
    comes &= (item[Items.table] == "devices") | (item[Items.table] == "cards")
    for column in (Items.status, Items.provider):
        item[column][comes & (item[column] == "new")] = "supplied"
    return _joined([item, racks])


def _joined(tables: list[Arrays]) -> Arrays:
    """Empties the tables as it goes, so that a large plan's items are not in memory twice."""
    return Arrays({name: np.concatenate([table.pop(name) for table in tables]) for name in Items.columns})


def _listed(table: str, column: Arrays, **given: Any) -> Arrays:
    """Items of a table's rows. The tables name most of their columns as Items does."""
    status, earlier = column[Items.status], column[Provided.earlier_status]
    values = {Items.rules: -1} | {name: column[name] for name in Items.columns if name in column} | given
    values |= {Items.table: table, Items.row: np.arange(len(status))}
    values[Items.provider] = np.where(earlier == "", status, earlier)
    return Items.arrays(values)


def _records(plan: Plan, categories: list[Category], names: Texts, makers: Texts | None = None) -> Ints:
    """A model has its name to itself. A part's number may be another maker's too."""
    keys = [names] if makers is None else [names, makers]
    records = enumerate(plan.manifest.parts)
    known = {(each.name, each.vendor)[: len(keys)]: n for n, each in records if each.category in categories}
    alike, first = group_ids(*keys)
    return np.array([known[tuple(key[row] for key in keys)] for row in first], np.int64)[alike]
