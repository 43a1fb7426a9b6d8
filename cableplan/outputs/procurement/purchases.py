"""The bill of materials, with formulas for its prices."""

import math

import numpy as np
import pandas as pd

from cableplan.catalog.forms import GENERIC
from cableplan.core.plan_tables import Bom, Racks
from cableplan.core.prices import purchase, whole_packs
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.tables import Bools, Floats, Ints, arrays, texts
from cableplan.outputs.bom_flags import line_flags
from cableplan.outputs.common_fields import COUNT, if_any, money_format
from cableplan.outputs.labels import stock_needed
from cableplan.outputs.wording import worded
from cableplan.outputs.workbook import Cover, Field, Formula, Sheet, Tone, equal_to
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import Quantities, quantities
from cableplan.result.totals.cost import offers_of
from cableplan.result.totals.items import Items, items

_TONES: dict[str, Tone] = {
    "end of life": "bad",
    **dict.fromkeys(("unlisted", "unconfirmed", "to confirm", "no number"), "warn"),
}
_IN_PACKS = "CEILING(MAX({Order},{Minimum order}),MAX({Pack size},1))"
_PLURALS = {"accessory": "Accessories", "labels": "Label stock"}


def bom_sheet(plan: Plan) -> Sheet:
    line = arrays(Bom.concat([plan.bom, _label_stock(plan)]))
    number, flag, confirm = line_flags(line)
    money, (pack, minimum) = money_format(plan.manifest.currency), _terms(plan, len(flag))
    is_packed = bool((pack > 1).any() or minimum.any())
    terms = [
        Field("Pack size", pack, COUNT, entry=True, note="The cost is that of whole packs."),
        Field("Minimum order", minimum, COUNT, entry=True),
        Field("Unit", np.full(len(flag), "each", object)),
    ]
    fields = [
        Field("Line", np.arange(len(flag)) + 1),
        Field("Category", line[Bom.category]),
        Field("Maker", np.where(line[Bom.vendor] == GENERIC, "any", line[Bom.vendor])),
        Field("Part", line[Bom.part]),
        Field("Order number", number, note="Empty for a generic part, and for a model whose number is not known."),
        Field("Specification", line[Bom.description], widest=56),
        Field("Installed", line[Bom.quantity], COUNT, note="Those to buy. Existing and supplied ones are not here."),
        Field("Spares", line[Bom.spares], COUNT),
        Field("Order", line[Bom.order_quantity], COUNT),
        *(terms if is_packed else []),
        Field("Unit price", line[Bom.unit_price], money, entry=True, narrowest=15, note="Of one piece."),
        _cost(
            _in_packs(line[Bom.order_quantity], pack, minimum) * line[Bom.unit_price],
            money,
            _IN_PACKS if is_packed else "{Order}",
        ),
        Field("Flag", flag, tones=_TONES),
        Field("Confirm before ordering", confirm, widest=42),
    ]
    return Sheet("BOM", fields, "A line for each part to buy, with its specification and price.", 4, "Category")


def _terms(plan: Plan, lines: int) -> tuple[Ints, Ints]:
    """Each line's pack size and minimum order, such that they come to the pieces that its cost is for."""
    records = {(record.vendor, record.part): record for record in plan.manifest.parts}
    pack, minimum = np.ones(lines, np.int64), np.zeros(lines, np.int64)
    for row, line in enumerate(plan.bom.to_dict("records")):
        if offers := offers_of(records[line[Bom.vendor], line[Bom.part]]):
            needed, pack[row] = line[Bom.order_quantity], math.gcd(*(offer.pack for offer in offers))
            pieces = purchase(offers, needed).pieces
            minimum[row] = pieces * (pieces > whole_packs(needed, pack[row]))
    return pack, minimum


def _in_packs(order: Ints, pack: Ints, minimum: Ints) -> Floats:
    return np.ceil(np.maximum(order, minimum) / pack) * pack


def _cost(values: Floats, money: str, pieces: str) -> Field:
    """A line with no price has no cost, which is not a cost of 0."""
    formula = f'IF(ISNUMBER({{Unit price}}),{pieces}*{{Unit price}},"")'
    return Field("Cost", values, money, narrowest=20, formula=formula)


def _label_stock(plan: Plan) -> pd.DataFrame:
    needed, stock = stock_needed(plan), plan.manifest.labels.stock
    count = needed.sheets or needed.labels
    unit = f"Sheets of {stock.description}" if needed.sheets else f"Single labels, from {stock.description}"
    row = {
        Bom.category: "labels",
        Bom.part: needed.stock,
        Bom.description: f"{unit}. Enough to print the {needed.labels:,} labels once",
        Bom.quantity: count,
        Bom.spares: 0,
        Bom.order_quantity: count,
    }
    return Bom.of_rows([row] if count else [])


def _plural(category: str) -> str:
    return _PLURALS.get(category, f"{category.capitalize()}s")


def _money_of(sheet: Sheet) -> str:
    return sheet.fields[sheet.column("Cost")].format


def order_totals(bom: Sheet) -> Cover:
    """The cover's totals, as formulas, so that they follow the prices that are typed in."""
    (categories,), (orders,), (prices,), (costs,) = map(bom.ranges, ("Category", "Order", "Unit price", "Cost"))
    category, order, cost = bom.values("Category"), bom.values("Order"), bom.values("Cost")
    priced = int(np.isfinite(cost).sum())
    pieces = [
        (
            _plural(name),
            Formula(f'=SUMIF({categories},"{name}",{orders})', int(order[category == name].sum())),
        )
        for name in dict.fromkeys(category)
    ]
    total = round(float(np.nansum(cost)), 6) if priced else "no prices yet"
    return [
        *pieces,
        (
            "Cost of the priced lines",
            Formula(f'=IF(COUNT({prices}),SUM({costs}),"no prices yet")', total, _money_of(bom)),
        ),
        ("Lines with no price", Formula(f"=COUNT({orders})-COUNT({prices})", len(bom) - priced)),
    ]


def quantities_sheet(plan: Plan, bom: Sheet) -> Sheet:
    found = quantities(plan)
    line = index_of_rows((plan.bom[Bom.vendor], plan.bom[Bom.part]), (found[Quantities.vendor], found[Quantities.part]))
    # Hosts are in several fabrics. They come after the single ones, which are in the design's order.
    fabrics = list(dict.fromkeys([*plan.manifest.fabrics, *found[Quantities.fabric]]))
    rooms = list(dict.fromkeys(plan.racks[Racks.room]))
    order = np.lexsort((line, index_of(rooms, found[Quantities.room]), index_of(fabrics, found[Quantities.fabric])))
    share, line = arrays(found, order), line[order]
    to_order, money = share[Quantities.quantity] + share[Quantities.spares], _money_of(bom)
    price = (bom.values("Cost") / bom.values("Order"))[line]
    cost, ordered = (
        f"INDEX({bom.ranges(header)[0]},MATCH({{BOM line}},{bom.ranges('Line')[0]},0))" for header in ("Cost", "Order")
    )
    looked_up = f'IF(ISNUMBER({cost}),{cost}/MAX({ordered},1),"")'
    fields = [
        Field("Fabric", worded(lambda names: names.replace(";", " + ") or "none", share[Quantities.fabric]), widest=36),
        *if_any(Field("Room", share[Quantities.room])),
        Field("BOM line", line + 1),
        *(Field(header, bom.values(header)[line]) for header in ("Category", "Maker", "Part")),
        Field("Installed", share[Quantities.quantity], COUNT),
        Field("Spares", share[Quantities.spares], COUNT, note="Its share of the spares on its line of the BOM."),
        Field("Order", to_order, COUNT),
        Field(
            "Unit price", price, money, narrowest=15, formula=looked_up, note="With its share of any part-used pack."
        ),
        _cost(to_order * price, money, "{Order}"),
    ]
    about = "The BOM by fabric and room. A cable counts in the room of its first end."
    return Sheet("By fabric and room", fields, about, ruled_by="Fabric")


def all_parts_sheets(plan: Plan) -> list[Sheet]:
    """No sheet if everything is bought."""
    item, records = items(plan), plan.manifest.parts
    count = {
        status: np.bincount(item[Items.record][item[Items.status] == status], minlength=len(records))
        for status in ("new", "existing", "supplied")
    }
    if not (count["existing"].any() or count["supplied"].any()):
        return []
    names = {name: texts(getattr(record, name) for record in records) for name in (Bom.category, Bom.vendor, Bom.part)}
    line = index_of_rows([plan.bom[name] for name in names], list(names.values()))
    spares, installed = take(plan.bom[Bom.spares], line, 0), count["new"] + count["existing"] + count["supplied"]
    is_used = installed > 0
    fields = [
        *(
            Field(header, values[is_used])
            for header, values in zip(("Category", "Maker", "Part"), names.values(), strict=True)
        ),
        Field("To buy", count["new"][is_used], COUNT),
        Field("Spares to buy", spares[is_used], COUNT),
        Field("Existing", count["existing"][is_used], COUNT, note="With what earlier phases installed."),
        Field("Supplied", count["supplied"][is_used], COUNT, note="By others, or with a rack that is bought whole."),
        Field("In the plan", installed[is_used], COUNT, note="Without spares."),
    ]
    return [
        Sheet("All parts", fields, "Every part of the plan: to buy, spare, existing and supplied.", ruled_by="Category")
    ]


def costs_sheet(shares: Sheet) -> Sheet:
    """`shares` is the sheet of quantities, whose costs this adds up."""
    (fabrics,), (categories,), (costs,), (prices,) = map(shares.ranges, ("Fabric", "Category", "Cost", "Unit price"))
    row, names = pd.factorize(shares.values("Fabric"))
    category, cost, own = shares.values("Category"), shares.values("Cost"), f"{fabrics},{equal_to('Fabric')}"

    def total(header: str, wanted: Bools | bool, criteria: str) -> Field:
        values = np.bincount(row, np.nan_to_num(cost) * wanted, len(names))
        return Field(header, values, _money_of(shares), narrowest=20, formula=f"SUMIFS({costs},{criteria})")

    unpriced, count = np.bincount(row, np.isnan(cost), len(names)), f'COUNTIFS({own})-COUNTIFS({own},{prices},">=0")'
    fields = [
        Field("Fabric", names, widest=36),
        *(total(_plural(name), category == name, f'{own},{categories},"{name}"') for name in dict.fromkeys(category)),
        total("Cost of the priced lines", True, own),
        Field("Lines with no price", unpriced, COUNT, formula=count, tones={"*": "warn"}),
    ]
    return Sheet("Cost by fabric", fields, "What each fabric costs, with its spares and without label stock.")
