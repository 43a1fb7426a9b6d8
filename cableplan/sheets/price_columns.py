"""Working out what one piece costs, from a table's prices, discounts, packs and line totals."""

from functools import partial

import numpy as np

from cableplan.core.codes import PartCode
from cableplan.core.errors import some
from cableplan.core.notices import notice
from cableplan.core.rows import each
from cableplan.core.tables import Bools, Floats, Texts
from cableplan.core.units import METERS_IN
from cableplan.sheets import money, price_terms
from cableplan.sheets.headings import words
from cableplan.sheets.price_headings import BREAK, is_in_thousands, meters_priced, pieces_priced
from cableplan.sheets.rows import Rows

MONEY = ("net", "unit", "list", "pack_price", "per_meter", "break_price", "total")
_NO_PACK_SIZE = "is for a pack of no stated size; give it in a column Pack size"


def money_fields(rows: Rows) -> list[str]:
    return [field for field in rows.columns if field in MONEY or field.startswith(BREAK)]


def note(rows: Rows, where: Bools, field: str, message: str) -> None:
    """Says once how these rows were read."""
    if len(found := rows.numbers[where]):
        others = f" (also on rows {some(map(str, found[1:] + 1))})" if len(found) > 1 else ""
        notice(PartCode.PRICE_READING, rows.grid.place(int(found[0]), rows.columns.get(field)), message + others)


class PriceColumns:
    """Each array has a value for each row, in pieces. `sums` are the amounts on the table's rows of totals."""

    def __init__(self, rows: Rows, sums: dict[str, list[str]]) -> None:
        self.rows, self._sums = rows, sums
        marks = money.decimal_marks(cell for field in money_fields(rows) for cell in rows[field])
        self._amount = partial(money.amount, marks=marks)
        self._total = each(rows["total"], self._amount_if_any, float)
        written = np.where(rows["offered_quantity"] != "", rows["offered_quantity"], rows["quantity"])
        is_break = each(written, price_terms.is_range, bool)
        counted = rows.figures("offered_quantity", price_terms.lowest)
        counted = np.where(np.isnan(counted), rows.figures("quantity", price_terms.lowest), counted)
        self._count = np.where(is_break, np.nan, counted)

        # A quantity and a price may each be of pieces or of packs: `in_count` and `in_price` are the pieces in one.
        unit = rows.read("uom", price_terms.unit)
        pack = self._pack(unit)
        self._per = rows.figures("per", price_terms.pack_size)
        price = self._price()
        in_count, in_price = self._pieces_in_units(unit, pack, price)
        self._check_totals(self._count * in_count * price / in_price)

        def pieces(field: str) -> Floats:
            said = price_terms.unit_in(rows.heading(field))
            size = pack if said == "pack" else 1 if said else in_count
            return np.nan_to_num(rows.figures(field, price_terms.lowest)) * size

        meters = each(unit, lambda name: METERS_IN.get(name, np.nan), float)
        by_length = ~np.isnan(meters)
        rows.fault(by_length & (self._count > 1), "uom", "counts a length; give pieces, with a column headed per_meter")
        per_length = rows.figures("per_meter", self._amount) / (meters_priced(rows.heading("per_meter")) or 1)
        self.per_meter = np.where(by_length & ~np.isnan(price), price / meters, per_length)
        self.price = np.where(by_length, np.nan, self._or_from_pack(price / in_price, pack))
        self.quantity = np.where(by_length, np.nan, self._count * in_count)
        self.pack = np.fmax(pack, pieces("multiple"))
        self.minimum = np.fmax(pieces("minimum"), np.where(is_break, counted * in_count, 0))
        self.breaks = [  # each the pieces from which a lower price holds, and that price
            (int(field.removeprefix(BREAK)) * in_count, rows.figures(field, self._amount) / in_price)
            for field in rows.columns
            if field.startswith(BREAK)
        ]
        if "break_price" in rows:
            lower = rows.figures("break_price", self._amount) / in_price
            rows.fault(~np.isnan(lower) & (pieces("break") == 0), "break_price", "needs its break quantity; add it")
            self.breaks.append((pieces("break"), lower))
        else:
            self.minimum = np.fmax(self.minimum, pieces("break"))

    def _amount_if_any(self, text: str) -> float:
        """A total only checks the price, so one that cannot be read stops nothing."""
        try:
            return self._amount(text)
        except ValueError:
            return np.nan

    def _pack(self, unit: Texts) -> Floats:
        rows = self.rows
        stated = rows.figures("pack", price_terms.pack_size)
        has_size = (unit == "pack") & each(rows["uom"], lambda cell: any(map(str.isdecimal, cell)), bool)
        in_unit = each(np.where(has_size, rows["uom"], ""), lambda cell: price_terms.pack_in(_as_pack(cell)), float)
        rows.fault(abs(stated - in_unit) > 0, "pack", f'disagrees with "{rows.heading("uom")}"; correct one of them')
        pack = np.fmax(stated, in_unit)
        described = each(rows["description"], price_terms.pack_in, float)
        is_described = np.isnan(pack) & (described > 1)
        # A distributor's "each" is often one such pack.
        message = "is described as a pack, and sold each; add a column Pack size, and write pack or each as its unit"
        rows.fault(is_described & (unit == "piece"), "description", message)
        note(
            rows, is_described & (unit != "piece"), "description", "the size of the pack was read from the description"
        )
        pack = np.where(is_described, described, pack)
        is_pack = (unit == "pack") | (price_terms.unit_in(rows.heading("unit")) == "pack")
        field = "uom" if "uom" in rows else "unit"
        rows.fault(is_pack & np.isnan(pack), field, _NO_PACK_SIZE)
        return np.nan_to_num(pack, nan=1)

    def _price(self) -> Floats:
        """As it is written, for a piece or a pack: the net price, else the other less its discount."""
        rows = self.rows
        gross_field = "unit" if "unit" in rows else "list"
        gross, net = (self._for_one(field) for field in (gross_field, "net"))
        is_above = net > gross * 1.001  # A discount cannot raise a price, so these may be line totals.
        is_odd = is_above & ~(net <= gross * self._count * 1.001)
        if is_odd.any():
            doubt = f'is above "{rows.heading(gross_field)}", and is not the quantity times that'
            remedy = "head the price of one Unit price, and the price of the line Total"
            if rows.in_design:
                note(rows, is_odd, "net", f"{doubt}, but was taken as the price of one; if it is not, {remedy}")
            else:
                rows.fault(is_odd, "net", f"{doubt}; {remedy}")
        elif is_above.any():
            note(rows, is_above, "net", f'"{rows.heading("net")}" was read as the total of each line')
            net = net / self._count
        # Beside a list price, a unit price has the discount taken off already.
        if "discount" in rows and not ("unit" in rows and "list" in rows) and np.isnan(net).any():
            off = rows.figures("discount", partial(price_terms.share_off, heading=rows.heading("discount")))
            is_off = np.isnan(net) & (off > 0) & ~_near(gross * self._count, self._total)
            note(rows, is_off, "discount", f'the discount was taken off "{rows.heading(gross_field)}"')
            gross = np.where(is_off, gross * (1 - off), gross)
        price = np.where(np.isnan(net), gross, net)
        if rows.columns["price"] != rows.columns.get("total"):
            return price
        rows.fault(~np.isnan(self._total) & ~(self._count > 0), "total", "needs its quantity, or a Unit price")
        return rows.figures("total", self._amount) / np.where(self._count > 0, self._count, np.nan)

    def _or_from_pack(self, price: Floats, pack: Floats) -> Floats:
        """For the rows that leave the price of a piece empty, and give that of a pack."""
        of_pack = self.rows.figures("pack_price", self._amount)
        is_needed = np.isnan(price) & ~np.isnan(of_pack)
        self.rows.fault(is_needed & (pack == 1), "pack_price", _NO_PACK_SIZE)
        return np.where(is_needed, of_pack / pack, price)

    def _for_one(self, field: str) -> Floats:
        """A column that the table adds up holds line totals, unless its heading says that it is the price of one."""
        heading = self.rows.heading(field)
        if is_in_thousands(heading):
            self.rows.fault(self.rows[field] != "", field, f'is in thousands, under "{heading}"; write it out in full')
        amounts = self.rows.figures(field, self._amount) / np.fmax(self._per, pieces_priced(heading))
        is_summed = any(
            _near(self._amount_if_any(cell), float(np.nansum(amounts))) for cell in self._sums.get(field, ())
        )
        is_alone = sum(name in self.rows for name in ("unit", "net", "total")) == 1
        is_of_one = bool({"unit", "each", "ea", "per"} & {*words(heading)})
        if is_of_one or not (is_summed and is_alone and (self._count > 1).any()):
            return amounts
        message = f'"{self.rows.heading(field)}" is added up below, so it was read as the total of each line'
        note(self.rows, self._count > 1, field, message)
        return amounts / np.fmax(self._count, 1)

    def _pieces_in_units(self, unit: Texts, pack: Floats, price: Floats) -> tuple[Floats, Floats]:
        """The pieces in one of the quantity, and those that the price is for."""
        rows = self.rows
        of_price = price_terms.unit_in(rows.heading("net") or rows.heading("unit"))
        of_price = of_price or ("piece" if "pack_price" in rows else "")
        of_count = price_terms.unit_in(rows.heading("offered_quantity") or rows.heading("quantity"))
        sold_by = np.where(unit != "", unit, of_price or of_count or "pack")
        in_count, in_price = (np.where((said or sold_by) == "pack", pack, 1) for said in (of_count, of_price))
        # A line total that only adds up with the pack shows that one of the two counts pieces.
        is_open = (pack > 1) & ~_near(self._count * price, self._total)
        counts_packs = is_open & _near(self._count * pack * price, self._total)
        prices_packs = is_open & _near(np.ceil(self._count / pack) * price, self._total)
        is_assumed = (pack > 1) & (unit == "") & ~counts_packs & ~prices_packs & (not (of_price or of_count))
        message = "the price and quantities were read as those of packs; if they are of pieces, add a column UOM: each"
        note(rows, is_assumed, "pack", message)
        return (
            np.select([counts_packs, prices_packs], [pack, 1], in_count),
            np.select([counts_packs, prices_packs], [1, pack], in_price),
        )

    def _check_totals(self, expected: Floats) -> None:
        # A price that is printed to the cent may be half a cent off for each piece.
        is_wrong = abs(expected - self._total) > 0.005 * self._count + 0.011
        note(
            self.rows,
            is_wrong,
            "total",
            "is not the quantity times the price; the price was used, so ask which is right",
        )


def _as_pack(unit: str) -> str:
    return f"pack of {''.join(filter(str.isdecimal, unit))}" if unit else ""


def _near(one: Floats | float, other: Floats | float) -> Bools:
    return np.isclose(one, other, rtol=1e-4, atol=0.011)
