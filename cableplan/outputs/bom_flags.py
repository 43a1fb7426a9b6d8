"""What a buyer must know of each line of the BOM before ordering it."""

from typing import NamedTuple

import numpy as np

from cableplan.catalog.forms import GENERIC
from cableplan.core.plan_tables import Bom
from cableplan.core.tables import Arrays, Texts
from cableplan.outputs.wording import worded

FLAGS = {
    "end of life": "reported to be no longer for sale.",
    "unlisted": "missing from the maker's current list.",
    "unconfirmed": "the number or a figure has not been seen in print.",
    "secondhand": "the number comes from a copy of the maker's documents.",
    "to confirm": "the catalog names something to confirm with the maker first.",
    "no number": "the catalog has no order number, so ask the maker for that of your configuration.",
    "to tender": "any maker's part that meets the specification will do.",
}


class LineFlags(NamedTuple):
    number: Texts  # to order by, if there is one
    flag: Texts  # a key of FLAGS, or nothing
    confirm: Texts


def line_flags(line: Arrays) -> LineFlags:
    # A model's name is not something that can be ordered, and nor is a generic part's.
    is_orderable = (line[Bom.category] != "device") & (line[Bom.vendor] != GENERIC)
    number = np.where((line[Bom.order_number] == "") & is_orderable, line[Bom.part], line[Bom.order_number])
    flag = worded(_flag, line[Bom.lifecycle], line[Bom.evidence], line[Bom.confirm], number)
    confirm = np.where(flag == "no number", "its order number", np.where(flag == "to tender", "", line[Bom.confirm]))
    return LineFlags(number, flag, confirm)


def _flag(lifecycle: str, evidence: str, confirm: str, number: str) -> str:
    """The gravest key of FLAGS that applies to a line, or nothing."""
    if lifecycle in ("end-of-life", "unlisted"):
        return lifecycle.replace("-", " ")
    if evidence in ("unconfirmed", "secondhand"):
        return evidence
    if evidence == "generic":
        return "to tender"
    if confirm:
        return "to confirm"
    return "" if number else "no number"
