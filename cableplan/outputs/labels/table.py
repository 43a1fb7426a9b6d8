"""The table that all kinds of label share."""

from functools import partial

import numpy as np

from cableplan.core.label_fields import LabelFields
from cableplan.core.tables import Floats, Ints, Texts, text
from cableplan.core.units import LengthUnit, format_length
from cableplan.core.words import unit_name
from cableplan.outputs.wording import worded

NO_UNIT = unit_name(0)  # the `u` of a device that takes none


class Labels(LabelFields):
    """A label. Other kinds than a cable's fill the fields that apply to them."""

    kind = text("cable, trunk (its jacket), bundle, panel, rack or device.")
    section = text("The crew's task that it is for. Each starts on a new sheet.")
    note = text("What a bundle or trunk holds, a panel's connectors, or the side of a rack or device.")


def lengths(meters: Floats, unit: LengthUnit) -> Texts:
    return worded(partial(format_length, unit=unit), meters)


def twice(rows: int) -> Ints:
    """0, 0, 1, 1 ..., for things that take a label at each of two places."""
    return np.arange(rows).repeat(2)
