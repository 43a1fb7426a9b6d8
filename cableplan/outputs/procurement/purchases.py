"""The bill of materials, with formulas for its prices."""

import numpy as np
import pandas as pd

from cableplan.catalog.forms import GENERIC
from cableplan.core.plan_tables import Bom, Racks
from cableplan.core.rows import index_of, index_of_rows
from cableplan.core.tables import Bools, Floats, arrays
from cableplan.outputs.common_fields import COUNT, if_any
from cableplan.outputs.labels import stock_needed
from cableplan.outputs.wording import worded
from cableplan.outputs.workbook import Cover, Field, Formula, Sheet, Tone, equal_to
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import Quantities, quantities

FLAGS = {
    "end of life": "reported to be no longer for sale.",
    "unlisted": "missing from the maker's current list.",
    "unconfirmed": "the number or a figure has not been seen in print.",
    "secondhand": "the number comes from a copy of the maker's documents.",
    "no number": "the catalog has no order number, so ask the maker for that of your configuration.",
    "to tender": "any maker's part that meets the specification will do.",
}
_TONES: dict[str, Tone] = {"end of life": "bad", "unlisted": "warn", "unconfirmed": "warn", "no number": "warn"}
_PLURALS = {"accessory": "Accessories", "labels": "Label stock"}
_MONEY = "#,##0.00"


def bom_sheet(plan: Plan) -> Sheet:
    line = arrays(Bom.concat([plan.bom, _label_stock(plan)]))
    # A model's name is not something that can be ordered, and nor is a generic part's.
    is_orderable = (line[Bom.category] != "device") & (line[Bom.vendor] != GENERIC)
    number = np.where((line[Bom.order_number] == "") & is_orderable, line[Bom.part], line[Bom.order_number])
    flag = worded(_flag, line[Bom.lifecycle], line[Bom.evidence], line[Bom.confirm], number)
    confirm = np.where(flag == "no number", "its order number", np.where(flag == "to tender", "", line[Bom.confirm]))
    fields = [
        Field("Line", np.arange(len(flag)) + 1),
        Field("Category", line[Bom.category]),
        Field("Maker", np.where(line[Bom.vendor] == GENERIC, "any", line[Bom.vendor])),
        Field("Part", line[Bom.part]),
        Field("Order number", number, note="Empty for a generic part, and for a model whose number is not known."),
        Field("Specification", line[Bom.description], widest=56),
        Field("Installed", line[Bom.quantity], COUNT),
        Field("Spares", line[Bom.spares], COUNT),
        Field("Order", line[Bom.order_quantity], COUNT),
        Field("Unit price", line[Bom.unit_price], _MONEY, entry=True, narrowest=13),
        _cost(line[Bom.order_quantity] * line[Bom.unit_price]),
        Field("Flag", flag, tones=_TONES),
        Field("Confirm before ordering", confirm, widest=42),
    ]
    return Sheet("BOM", fields, "A line for each part to buy, with its specification and price.", 4, "Category")


def _cost(values: Floats) -> Field:
    """A line with no price has no cost, which is not a cost of 0."""
    return Field("Cost", values, _MONEY, narrowest=17, formula='IF(ISNUMBER({Unit price}),{Order}*{Unit price},"")')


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


def _flag(lifecycle: str, evidence: str, confirm: str, number: str) -> str:
    """The gravest key of FLAGS that applies to a line, or nothing."""
    if lifecycle in ("end-of-life", "unlisted"):
        return lifecycle.replace("-", " ")
    if evidence in ("unconfirmed", "secondhand"):
        return evidence
    if evidence == "generic":
        return "to tender"
    return "unconfirmed" if confirm else "" if number else "no number"


def _plural(category: str) -> str:
    return _PLURALS.get(category, f"{category.capitalize()}s")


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
        ("Cost of the priced lines", Formula(f'=IF(COUNT({prices}),SUM({costs}),"no prices yet")', total, _MONEY)),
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
    to_order, price = share[Quantities.quantity] + share[Quantities.spares], bom.values("Unit price")[line]
    looked_up = f"INDEX({bom.ranges('Unit price')[0]},MATCH({{BOM line}},{bom.ranges('Line')[0]},0))"
    fields = [
        Field("Fabric", worded(lambda names: names.replace(";", " + ") or "none", share[Quantities.fabric]), widest=36),
        *if_any(Field("Room", share[Quantities.room])),
        Field("BOM line", line + 1),
        *(Field(header, bom.values(header)[line]) for header in ("Category", "Maker", "Part")),
        Field("Installed", share[Quantities.quantity], COUNT),
        Field("Spares", share[Quantities.spares], COUNT, note="Its share of the spares on its line of the BOM."),
        Field("Order", to_order, COUNT),
        Field("Unit price", price, _MONEY, narrowest=13, formula=f'IF(ISNUMBER({looked_up}),{looked_up},"")'),
        _cost(to_order * price),
    ]
    about = "The BOM by fabric and room. A cable counts in the room of its first end."
    return Sheet("By fabric and room", fields, about, ruled_by="Fabric")


def costs_sheet(shares: Sheet) -> Sheet:
    """`shares` is the sheet of quantities, whose costs this adds up."""
    (fabrics,), (categories,), (costs,), (prices,) = map(shares.ranges, ("Fabric", "Category", "Cost", "Unit price"))
    row, names = pd.factorize(shares.values("Fabric"))
    category, cost, own = shares.values("Category"), shares.values("Cost"), f"{fabrics},{equal_to('Fabric')}"

    def total(header: str, wanted: Bools | bool, criteria: str) -> Field:
        values = np.bincount(row, np.nan_to_num(cost) * wanted, len(names))
        return Field(header, values, _MONEY, narrowest=17, formula=f"SUMIFS({costs},{criteria})")

    unpriced, count = np.bincount(row, np.isnan(cost), len(names)), f'COUNTIFS({own})-COUNTIFS({own},{prices},">=0")'
    fields = [
        Field("Fabric", names, widest=36),
        *(total(_plural(name), category == name, f'{own},{categories},"{name}"') for name in dict.fromkeys(category)),
        total("Cost of the priced lines", True, own),
        Field("Lines with no price", unpriced, COUNT, formula=count, tones={"*": "warn"}),
    ]
    return Sheet("Cost by fabric", fields, "What each fabric costs, with its spares and without label stock.")
