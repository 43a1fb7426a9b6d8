"""Reading price lists and quotes."""

import openpyxl
import pytest
from support import save

from cableplan import InputError
from cableplan.core.notices import listening
from cableplan.sheets.design_prices import read_design_prices
from cableplan.sheets.price_lists import read_price_list


@pytest.fixture
def read(tmp_path):
    return lambda text: read_price_list(save(text, tmp_path, "quote.csv")).lines


@pytest.mark.parametrize(
    ("heading", "cells", "currency"),
    [
        ("Price", ["1250", "3.5"], ""),
        ("Unit Price", ["$1,250", "USD 3.50"], "USD"),
        ("Price (EUR)", ["1.250", "3,50 €"], "EUR"),
        ("Unit cost", ["CHF 1'250.00", "3.50"], "CHF"),
        ("Price £", ["1 250,00", "3,5"], "GBP"),
        ("Price SEK", ["1250", "3,5"], "SEK"),
    ],
)
def test_amounts_and_currencies(read, heading, cells, currency):
    lines = read(f"Quote 17\nPart Number;Qty;{heading}\nA;2;{cells[0]}\nB;1;{cells[1]}\nC;1;TBD\nTotal;;12")
    assert [(*line.names, line.price, line.currency) for line in lines] == [("A", 1250, currency), ("B", 3.5, currency)]


@pytest.mark.parametrize(
    ("sheet", "pieces", "price", "pack"),
    [
        ("Qty,UOM,Pack Size,Unit Price\nA,2,PK,10,1100", 20, 110, 10),
        ("Qty,UOM,Pack Size,Unit Price\nA,20,EA,10,110", 20, 110, 10),
        ("Qty,UOM,Unit Price\nA,2,Box of 10,1100", 20, 110, 10),
        ("Qty,Pack Size,Unit Price\nA,2,10,1100", 20, 110, 10),
        ("Qty,Pack Size,Price each\nA,20,10,110", 20, 110, 10),
        ("Pieces,Pack Size,Price per pack\nA,20,10,1100", 20, 110, 10),
        ("Pieces,Pack Size,Unit Price,Pack Price\nA,20,10,110,1100", 20, 110, 10),
        ("Pieces,Pack Size,Unit Price,Pack Price\nA,20,10,,1100", 20, 110, 10),
        ("Qty,Pack Size,Unit Price,Total\nA,20,10,1100,2200", 20, 110, 10),
        ("Qty,Pack Size,Unit Price,Total\nA,2,10,110,2200", 20, 110, 10),
        ("Description,Qty,Unit Price\nA,Cord (10-pack),2,1100", 20, 110, 10),
        ("Qty,Unit Price,Net Price\nA,4,900,3600", 4, 900, 1),
        ("Qty,Unit Price,Net Price\nA,4,900,3240", 4, 810, 1),
        ("Qty,List Price,Net Price\nA,4,900,810", 4, 810, 1),
        ("Qty,List Price,Discount\nA,4,900,10%", 4, 810, 1),
        ("Qty,List Price,Discount %,Unit Price\nA,4,900,10,810", 4, 810, 1),
        ("Qty,Unit Price,Discount,Total\nA,4,810,10%,3240", 4, 810, 1),
        ("Qty,Line Total\nA,4,3600", 4, 900, 1),
        ("Qty,Price\nA,4,3600\nB,2,100\nTotal,,3700", 4, 900, 1),
        ("Qty,Unit price\nA,4,900\nB,2,100\nTotal,6,1000", 4, 900, 1),
        ('Qty,Price\nA,"1,200",2.50', 1200, 2.5, 1),
    ],
)
def test_all_is_brought_to_the_piece(read, sheet, pieces, price, pack):
    line = read(f"Part,{sheet}")[0]
    assert (line.quantity, line.price, line.pack) == (pieces, pytest.approx(price), pack)


@pytest.mark.parametrize(
    "sheet",
    [
        "Min Qty,Price\nA,1,100\nA,10,90",
        "Qty,Price\nA,1-9,100\nA,10+,90",
        "Qty,Price\nA,1,100\nA,10,90",
        "1-9,10+\nA,100,90",
        "MOQ,Price,Break qty,Break price\nA,1,100,10,90",
    ],
)
def test_price_breaks(read, sheet):
    assert [(line.minimum, line.price) for line in read(f"Part,{sheet}")] == [(1, 100), (10, 90)]


@pytest.mark.parametrize(
    ("sheet", "price", "per_meter"),
    [("price,per_meter\nA,40,2", 40, 2), ("Price/ft (USD)\nA,0.6096", 0, 2), ("UOM,Price\nA,meter,2", 0, 2)],
)
def test_prices_by_length(read, sheet, price, per_meter):
    (line,) = read(f"Part,{sheet}")
    assert (line.price, line.per_meter) == (price, pytest.approx(per_meter))


def test_lead_times(read):
    cells = ["6", "4-8 weeks", "10 working days", "Stock", "ask"]
    with listening() as heard:
        lines = read("Part,Price,Lead time (weeks)\n" + "\n".join(f"P{n},1,{cell}" for n, cell in enumerate(cells)))
    assert [line.lead_days for line in lines] == [42, 56, 14, 0, None]
    assert "cell C6: is no lead time" in heard[0].message


def test_a_currency_above_the_table_or_in_the_format(read, tmp_path):
    assert read("All prices in EUR\nPart,Price\nA,5")[0].currency == "EUR"
    book = openpyxl.Workbook()
    book.active.append(["Part", "Price"])
    book.active.append(["A", 5])
    book.active["B2"].number_format = "#,##0.00\\ [$€-407]"
    book.save(tmp_path / "quote.xlsx")
    assert read_price_list(tmp_path / "quote.xlsx").currencies == ["EUR"]


def test_a_line_in_an_unknown_unit_is_named_and_stops_nothing(read):
    with listening() as heard:
        lines = read("Part,Qty,UOM,Price\nA,1,EA,5\nSUPPORT,1.5,YR,900")
    assert len(lines) == 1 and "cell C3: is no unit of parts" in heard[0].message


def test_what_is_left_out_or_does_not_add_up_is_named(read):
    with listening() as heard:
        read("Part,Description,Qty,Price,Total,Warranty\nA,,2,10,25,3 years\n,Freight,,,80,\n,Total,,,105,")
    said = " ".join(finding.message for finding in heard)
    assert '"Warranty"' in said and "cell E2: is not the quantity times the price" in said and '"Freight" of 80' in said


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("price\nA;1.250", 'cell B2: "1.250" could mean 1.25 or 1250'),
        ("price\nA;5\na;6", "cell B3: gives this part a second, different price"),
        ("price\nA;-5", "cannot read"),
        ("price\nA;$5\nB;5 €\nC;5", "cell B4: names no currency"),
        ("price;currency\nA;5 €;USD", "names two currencies"),
        ("UOM;price\nA;PK;5", "a pack of no stated size"),
        ("Qty;price\nA;2,5;5", 'cannot read "2,5" as a quantity'),
        ("Unit price;Net price\nA;5;20", "is not the quantity times that"),
        ("Price;Discount %\nA;50;0,5", "could mean 0.5% or 50%"),
        ("Price;Discount\nA;50;10", "write it like 15%"),
    ],
)
def test_what_is_unclear_is_refused(read, sheet, cause):
    with pytest.raises(InputError) as caught:
        read(f"part;{sheet}")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Qty", "lot"), ("Order", "PO-1234"), ("Pack", "Retail"), ("Discount", "A"), ("Unit", "USD"), ("UOM", "set")],
)
def test_a_designs_prices_are_read_beside_columns_that_mean_something_else(tmp_path, heading, cell):
    sheet = save(f"Class,Model,Price,{heading}\nswitch,A,100,{cell}", tmp_path, "prices.csv")
    assert [(line.names, line.price) for line in read_design_prices(sheet).lines] == [(("A",), 100)]


@pytest.mark.parametrize(
    "sheet",
    ["Price (per 100)\nA;250", "Price/100 pcs\nA;250", "Price;Per\nA;250;100", "Price (2026/27)\nA;2,50"],
)
def test_a_price_may_be_for_many_pieces(read, sheet):
    assert [(line.price, line.pack) for line in read(f"Part;{sheet}")] == [(2.5, 1)]


def test_a_price_in_thousands_or_of_nothing_does_not_pass_unnoticed(read):
    with pytest.raises(InputError, match="is in thousands"):
        read("Part;Unit price (k$)\nA;1,2")
    with listening() as heard:
        lines = read("Part;Price\nA;0\nB;free\nC;5")
    assert [(*line.names, line.price) for line in lines] == [("B", 0), ("C", 5)]
    assert "cell B2: is 0, so the part counts as not offered" in heard[0].message
