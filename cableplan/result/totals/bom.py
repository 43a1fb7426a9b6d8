"""The bill of materials with its spares, counted from a plan's items. Only what is `new` is bought."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Bom, Devices, Links
from cableplan.core.rows import group_ids, index_of_rows, rank_within, take
from cableplan.core.tables import Arrays, Ints, Table, Texts, Values, text, texts, whole
from cableplan.result.joins import racks_of, rooms_of
from cableplan.result.plan import Plan
from cableplan.result.totals.cost import price_columns
from cableplan.result.totals.items import Items, items, of_records, spare_shares, spares_held


class Quantities(Table):
    """What is bought of one part for one fabric and room."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    category = text("As in the BOM.")
    fabric = text("Its fabric, or all those of a host or panel.")
    room = text("Its room; for a cable, that of its first end.")
    quantity = whole("The number installed.")
    spares = whole("Its share of the part's spares.")


def bill_of_materials(plan: Plan) -> pd.DataFrame:
    item, records = items(plan), plan.manifest.parts
    quantities = np.bincount(item[Items.record], item[Items.status] == "new", len(records)).astype(np.int64)
    return Bom.of_rows(
        record.columns_for(Bom)
        | {Bom.quantity: quantity, Bom.spares: spares, Bom.order_quantity: quantity + spares}
        | price_columns(record, quantity + spares)
        for record, quantity, spares in zip(records, quantities, spares_to_buy(plan, item), strict=True)
        if quantity or spares
    )


def spares_to_buy(plan: Plan, item: Arrays) -> Ints:
    """For each record. A phase tops up the spares of those before it, so that all the phases round only once."""
    return (spares_held(plan, item) - earlier_spares(plan, item)).clip(0)


def earlier_spares(plan: Plan, item: Arrays) -> Ints:
    """For each record, those that are there before the plan's phase."""
    called_for = spares_held(plan, item, among=item[Items.status] == "existing").tolist()
    recorded = (record.earlier_spares for record in plan.manifest.parts)
    return np.array([own if own is not None else n for own, n in zip(recorded, called_for, strict=True)], np.int64)


def quantities(plan: Plan) -> pd.DataFrame:
    """The BOM by fabric and room."""
    item, records = items(plan), plan.manifest.parts
    line = index_of_rows(
        [plan.bom[name] for name in (Bom.category, Bom.vendor, Bom.part)],
        [texts(getattr(each, name) for each in records) for name in (Bom.category, Bom.vendor, Bom.part)],
    )
    spares, bought = (take(plan.bom[name], line, 0) for name in (Bom.spares, Bom.quantity))
    # A part of which only spares are bought has its rows where the earlier phases put it.
    is_topped_up = ((spares > 0) & (bought == 0))[item[Items.record]]
    item = item.at((item[Items.status] == "new") | is_topped_up)
    room = rooms_of(plan, racks_of(plan, item[Items.device]))
    fabric = own_fabrics(plan, item[Items.device], item[Items.fabric])
    row, first = group_ids(item[Items.record], fabric, room)
    record = item[Items.record][first]

    # A row gets the spares that its items call for. Those that only `spares.min` calls for follow the quantities.
    called_for = np.bincount(row, spare_shares(plan, item))
    weight = np.where(np.bincount(record, called_for)[record] > 0, called_for, np.bincount(row))
    part = item.at(first)
    columns = Arrays(
        {name: of_records(plan, name, part) for name in (Quantities.vendor, Quantities.part, Quantities.category)}
        | {Quantities.fabric: fabric[first], Quantities.room: room[first]}
        | {Quantities.quantity: np.bincount(row, item[Items.status] == "new")}
        | {Quantities.spares: _dealt(spares, record, weight)}
    )
    return Quantities.frame(columns.at(np.argsort(record, kind="stable")))


def _dealt(spares: Ints, record: Ints, weight: Values) -> Values:
    """Each record's spares, dealt over its rows by weight. What rounding down leaves goes to the largest remainders."""
    exact = spares[record] * weight / np.bincount(record, weight)[record]
    dealt: Values
    dealt, remainder = np.divmod(exact.round(6), 1)
    left = spares - np.bincount(record, dealt, len(spares))
    order = np.argsort(-remainder, kind="stable")
    dealt[order] += rank_within(record[order]) < left[record[order]]
    return dealt


def own_fabrics(plan: Plan, devices: Texts, fabrics: Texts) -> Texts:
    """A switch that another fabric manages counts under the one that most of its links are in."""
    if len(plan.manifest.fabrics) < 2:
        return fabrics
    switches = plan.devices.loc[~plan.devices[Devices.role].isin(("host", "panel")), Devices.device]
    ends = plan.links.melt(Links.fabric, [Links.a_device, Links.z_device], value_name=Devices.device)
    counts = ends[ends[Devices.device].isin(switches)].value_counts([Devices.device, Links.fabric], ascending=True)
    own = dict(counts.index.tolist())
    return texts(
        own.get(device, names) if ";" in names else names for device, names in zip(devices, fabrics, strict=True)
    )
