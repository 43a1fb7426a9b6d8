"""The entries of a catalog file that become no part, and that a catalog keeps as they are written."""

from typing import Annotated, get_args

from pydantic import Field

from cableplan.catalog.forms import Fec, GradeField, Light
from cableplan.catalog.sourced import Sourced
from cableplan.core.fields import (
    Amount,
    Count,
    Listed,
    Name,
    Size,
    Speed,
    Text,
    one_of,
)


class StandardEntry(Sourced):
    """An optical class."""

    light: Annotated[Light, one_of(get_args(Light))]
    """multimode or single-mode."""
    lanes: Count
    """Its optical lanes."""
    lane_gbps: Speed
    """The rate of each."""
    wavelengths: Listed[Count]
    """The wavelengths on each fiber, in nm."""
    reach: Annotated[dict[GradeField, Size], Field(min_length=1)]
    """Its reach on each fiber grade."""
    budget_db: dict[GradeField, Amount] = {}
    """Its loss budget on each fiber grade."""
    fec: Annotated[Fec, one_of(get_args(Fec))] | None = None
    """Its error correction, where that is not the usual one for its lane rate."""
    needs: Text | None = None
    """What its reach and budget rest on that cableplan does not plan, such as amplifiers."""


class IncompleteEntry(Sourced):
    """A part that is known to exist, but not well enough to plan with. It is listed, and never chosen."""

    description: Text
    """What is known of it."""
    missing: Text
    """What is not."""
    order_number: Name | None = None
    """The maker's ordering number."""
