"""The bill of materials with its spares, counted from a plan's own tables. Only what is `new` is bought."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Bom, Cables, Devices, Ends, Fittings, Links, Modules
from cableplan.core.rows import group_ids, index_of, rank_within
from cableplan.core.tables import Arrays, Ints, Table, Texts, Values, arrays, number, text, texts, whole
from cableplan.result.lookups import racks_of, rooms_of
from cableplan.result.manifest import Category
from cableplan.result.plan import Plan
from cableplan.result.ports import cards_of


class Quantities(Table):
    """What is bought of one part for one fabric and room."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    category = text("As in the BOM.")
    fabric = text("Its fabric, or all those of a host or panel.")
    room = text("Its room; for a cable, that of its first end.")
    quantity = whole("The number installed.")
    spares = whole("Its share of the part's spares.")


class _Pieces(Table):
    """One thing that is bought."""

    record = whole("A position in the manifest's parts.")
    fabric = text("As in Quantities.")
    device = text("The device that it is in, or ends at.")
    share = number("The share of a spare that it calls for.")
    least = number("The fewest spares of its part.")


def bill_of_materials(plan: Plan) -> pd.DataFrame:
    piece, records = arrays(_pieces(plan)), plan.manifest.parts
    quantities = np.bincount(piece[_Pieces.record], minlength=len(records)).tolist()
    return Bom.of_rows(
        record.columns_for(Bom) | {Bom.quantity: quantity, Bom.spares: spares, Bom.order_quantity: quantity + spares}
        for record, quantity, spares in zip(
            records, quantities, _rounded_spares(piece, len(records)).tolist(), strict=True
        )
        if quantity
    )


def quantities(plan: Plan) -> pd.DataFrame:
    """The BOM by fabric and room."""
    piece, records = arrays(_pieces(plan)), plan.manifest.parts
    room = rooms_of(plan, racks_of(plan, piece[_Pieces.device]))
    fabric = _own_fabrics(plan, piece[_Pieces.device], piece[_Pieces.fabric])
    row, first = group_ids(piece[_Pieces.record], fabric, room)
    record, quantity = piece[_Pieces.record][first], np.bincount(row)

    # A row gets the spares that its pieces call for. Those that only `spares.min` calls for follow the quantities.
    called_for = np.bincount(row, piece[_Pieces.share])
    weight = np.where(np.bincount(record, called_for)[record] > 0, called_for, quantity)
    columns = Arrays(
        {
            Quantities.vendor: texts(each.vendor for each in records)[record],
            Quantities.part: texts(each.part for each in records)[record],
            Quantities.category: texts(each.category for each in records)[record],
            Quantities.fabric: fabric[first],
            Quantities.room: room[first],
            Quantities.quantity: quantity,
            Quantities.spares: _dealt(_rounded_spares(piece, len(records)), record, weight),
        }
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


def descriptions(plan: Plan) -> dict[str, str]:
    """Of every part number and model in the plan, bought or not."""
    return {record.name: record.description for record in plan.manifest.parts}


def _own_fabrics(plan: Plan, devices: Texts, fabrics: Texts) -> Texts:
    """A switch that another fabric manages counts under the one that most of its links are in."""
    switches = plan.devices.loc[~plan.devices[Devices.role].isin(("host", "panel")), Devices.device]
    ends = plan.links.melt(Links.fabric, [Links.a_device, Links.z_device], value_name=Devices.device)
    counts = ends[ends[Devices.device].isin(switches)].value_counts([Devices.device, Links.fabric], ascending=True)
    own = dict(counts.index.tolist())
    return texts(
        own.get(device, names) if ";" in names else names for device, names in zip(devices, fabrics, strict=True)
    )


def _rounded_spares(piece: Arrays, records: int) -> Ints:
    """For each record. Rules may differ by fabric or tier, so each piece brings a share, and the sum is rounded up."""
    least = np.zeros(records)
    np.maximum.at(least, piece[_Pieces.record], piece[_Pieces.least])
    shares = np.bincount(piece[_Pieces.record], piece[_Pieces.share], records)
    rounded_up = np.ceil(shares.round(6))  # or 20 shares of 5% would add up to a little over 1, and give 2
    return np.asarray(np.maximum(rounded_up, least), np.int64)


def _pieces(plan: Plan) -> pd.DataFrame:
    return _Pieces.concat([*_devices(plan), *_parts(plan)])


def _devices(plan: Plan) -> Iterator[pd.DataFrame]:
    device, cards = arrays(plan.devices), cards_of(plan)
    rows = np.array([*range(len(plan.devices)), *(row for row, _, _ in cards)], np.int64)
    models = np.array([*device[Devices.model], *(card for _, _, card in cards)], object)
    new = device[Devices.status][rows] == "new"
    records = {r.name: n for n, r in enumerate(plan.manifest.parts) if r.category in ("device", "panel")}
    yield _Pieces.frame(
        {_Pieces.record: [records[model] for model in models[new]], _Pieces.share: 0, _Pieces.least: 0}
        | {_Pieces.fabric: device[Devices.fabrics][rows[new]], _Pieces.device: device[Devices.device][rows[new]]}
    )


def _parts(plan: Plan) -> Iterator[pd.DataFrame]:
    plugged = plan.ends.loc[plan.ends[Ends.device] != "", [Ends.cable, Ends.device]].drop_duplicates(Ends.cable)
    first_device = plugged[Ends.device].to_numpy()[index_of(plugged[Ends.cable], plan.cables[Cables.cable])]
    yield _new(plan, "module", plan.modules, plan.modules[Modules.device].to_numpy())
    yield _new(plan, "cable", plan.cables, first_device)
    yield _new(plan, "accessory", plan.fittings, plan.fittings[Fittings.device].to_numpy())


def _new(plan: Plan, category: Category, table: pd.DataFrame, devices: Texts) -> pd.DataFrame:
    """The pieces of the modules, cables or fittings, whose tables name these columns alike."""
    new = table[Cables.status].to_numpy() == "new"
    vendor, part, fabric = (table[name].to_numpy()[new] for name in (Cables.vendor, Cables.part, Cables.fabric))
    records = {(r.category, r.vendor, r.name): n for n, r in enumerate(plan.manifest.parts)}
    alike, first = group_ids(vendor, part)
    record = np.array([records[category, vendor[row], part[row]] for row in first], np.int64)[alike]
    share = least = np.zeros(len(record))
    if category != "accessory":
        spares, rule = [each.spares for each in plan.manifest.settings.rules], table[Cables.rules].to_numpy()[new]
        share = np.array([each.module if category == "module" else each.cable for each in spares], float)[rule]
        least = np.array([each.min for each in spares], float)[rule]
    return _Pieces.frame(
        {_Pieces.record: record, _Pieces.fabric: fabric, _Pieces.device: devices[new]}
        | {_Pieces.share: share, _Pieces.least: least}
    )
