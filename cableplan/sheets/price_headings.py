"""The headings of price lists and quotes."""

import re
from collections.abc import Sequence

from cableplan.core.units import METERS_IN, UNIT_SPELLINGS
from cableplan.sheets.headings import Candidates, Kind, Vocabulary, best, words
from cableplan.sheets.money import currencies_in

OTHER_NUMBERS = ("part_2", "part_3", "part_4")
BREAK = "from_"  # and then the quantity, for a column of prices such as `10-49` or `Price 50+`

_REQUEST_ONLY = ("jacketrating", "leglength", "pullingeye")  # the buyer's own words, which need no reading
_VOCABULARY = Vocabulary(
    {
        "part": (
            "customerpart customerpn yourpart requestedpart",
            "part pn mpn mfrpart mfgpart mfrpn mfgpn manufacturerpart manufacturerpn makerpart partcode",
            "sku opn ordercode vendorpart vendorpn supplierpart supplierpn",
            "model product productcode",
            "article family class",
        ),
        "item": ("item",),  # a part, or the number of a line
        "offered": ("offeredpart partoffered quotedpart alternatepart alternativepart substitute",),
        "offered_maker": ("offeredmaker offeredmanufacturer",),
        "maker": ("maker manufacturer mfr mfg make brand",),
        "vendor": ("vendor",),
        "line": ("line lineitem pos",),
        "description": ("description specification itemdescription productdescription desc",),
        **{field: (field,) for field in _REQUEST_ONLY},
        "net": ("unitnetprice netunitprice netpriceeach", "netprice yourprice discountedprice", "net"),
        "unit": (
            "unitprice priceeach priceperunit priceunit each priceea priceperpiece pieceprice pricepiece",
            "price",
            "unitcost costeach",
            "cost",
        ),
        "pack_price": ("packprice priceperpack pricepack boxprice priceperbox",),
        "list": ("listprice unitlistprice listunitprice msrp",),
        "discount": ("discount disc",),
        "total": (
            "linetotal extendedprice extprice extendednetprice extnetprice totalnetprice nettotal totalnet netamount",
            "total totalprice totalcost amount extended extension extendedcost lineamount subtotal netvalue",
        ),
        "offered_quantity": ("quantityoffered offeredquantity qtyoffered offeredqty quotedqty qtyquoted quoted",),
        "quantity": ("orderqty orderquantity qtyordered", "qty quantity", "pieces pcs packs units order"),
        "uom": ("uom um unitmeasure unitofmeasure salesunit", "unit"),
        "pack": (
            "packsize packqty packquantity qtyperpack perpack piecesperpack pcsperpack unitsperpack pcspack qtypack "
            "packagesize packageqty boxqty spq",
            "pack",
        ),
        "multiple": ("ordermultiple multiple multiples",),
        "minimum": ("moq minorder minimumorder minorderqty minimumorderqty minorderquantity minimumorderquantity",),
        "break": (
            "breakqty breakquantity qtybreak quantitybreak pricebreakqty pricebreakquantity fromqty qtyfrom "
            "fromquantity quantityfrom minqty minquantity minimumqty minimumquantity",
            "pricebreak break minimum",
        ),
        "per": ("per priceper pricebase",),
        "break_price": ("breakprice breakunitprice volumeprice",),
        "currency": ("currency ccy curr cur",),
        "lead": (
            "leadtime lead leadtimeweeks leadtimedays leadweeks leaddays leadtimewks deliverytime deliveryweeks",
            "delivery availability",
        ),
    }
)
_NUMBER_RANKS = 3  # a model or an item may be something else than the part, such as the switch that it fits
_VAGUE_RANK = 4  # of the headings that give way to `Item`
_PER_LENGTH = re.compile(r"(?i)(?:(?<![a-z])per[ _]?|/ ?)(m|met(?:er|re)|ft|foot)(?![a-z])")
_RANGE = re.compile(
    r"(?i)(?:(?:unit )?price|qty)?[ _(]*(?:(?:@|>=|≥|from) ?(\d+)|(\d+) ?(?:\+|[-\u2013] ?\d+))(?: pcs)?\)?"
)
_PER_PIECES = re.compile(r"(?i)(?:\bper ?|(?<!\d)/ ?)([1-9]\d{0,3})(?: ?(?:pcs?|pieces|units|ea))?(?= ?[()\[\]]|$)")
_IN_THOUSANDS = re.compile(r"(?i)(?<![a-z])(k ?([$€£]|usd|eur|gbp)|([$€£]|usd|eur|gbp) ?k|thousands?)(?![a-z])")
_ONE_COLUMN_ONLY = ("unit", "net", "pack_price", "per_meter", "quantity", "pack", "currency")


def meters_priced(heading: str) -> float:
    """The length that a heading such as `Price per foot` gives the price of, or 0."""
    found = _PER_LENGTH.search(heading)
    return METERS_IN[UNIT_SPELLINGS.get(found[1].casefold(), found[1].casefold())] if found else 0


def pieces_priced(heading: str) -> int:
    """The pieces that a heading such as `Price per 100` gives the price of."""
    return int(found[1]) if (found := _PER_PIECES.search(heading)) else 1


def is_in_thousands(heading: str) -> bool:
    return bool(_IN_THOUSANDS.search(heading))


def _meaning(heading: str) -> tuple[str, int] | None:
    if meters_priced(heading):
        is_money = words(heading)[:1] == ("per",) or {"price", "cost"} & {*words(heading)} or currencies_in(heading)
        return ("per_meter", 0) if is_money else None
    if found := _RANGE.fullmatch(heading):
        return f"{BREAK}{int(found[1] or found[2])}", 0
    if words(heading) in (("order", "number"), ("ordering", "number")):  # `Order` alone is a quantity
        return "part", 2
    heading = _PER_PIECES.sub("", heading)
    named = {*map(str.casefold, currencies_in(heading))}
    return _VOCABULARY.of(heading) or _VOCABULARY.meaning([word for word in words(heading) if word not in named])


def _match(headings: Sequence[str]) -> Candidates:
    meanings = [(*meaning, column) for column, meaning in enumerate(map(_meaning, headings)) if meaning]
    found = {field: columns if field in _ONE_COLUMN_ONLY else columns[:1] for field, columns in best(meanings).items()}
    numbers = sorted((rank, column) for field, rank, column in meanings if field == "part" and rank < _NUMBER_RANKS)
    found |= {field: [column] for field, (_, column) in zip(OTHER_NUMBERS, numbers[1:], strict=False)}
    if "part" not in found and "item" in found:
        found["part"] = found.pop("item")
    elif any(field == "part" and rank < _VAGUE_RANK for field, rank, _ in meanings):
        found.pop("item", None)
    if "pack_price" in found and not {"unit", "net", "list"} & found.keys():
        found["unit"] = found.pop("pack_price")
    # Any one of these makes it a table of prices.
    priced = ("unit", "net", "list", "per_meter", *(field for field in found if field.startswith(BREAK)), "total")
    return found | next(({"price": found[field][:1]} for field in priced if field in found), {})


PRICES = Kind("prices", ("part", "price"), _match)

# All that release 0.1 read. Add nothing to it.
_BASIC_HEADINGS = Vocabulary(
    {
        "part": (
            "part pn mpn mfrpart mfgpart manufacturerpart partcode",
            "sku opn",
            "model product productcode",
            "item",
        ),
        "price": (
            "netprice unitnetprice netunitprice yourprice",
            "unitprice priceeach priceperunit priceunit each",
            "price",
            "unitcost costeach cost",
            "listprice unitlistprice msrp",
        ),
        "currency": ("currency ccy",),
    }
)
BASIC_PRICES = Kind("prices", ("part", "price"), _BASIC_HEADINGS.match)
