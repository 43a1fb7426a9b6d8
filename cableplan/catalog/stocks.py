"""Label stock: the geometry of a sheet of labels."""

from typing import Self

from pydantic import model_validator

from cableplan.core.fields import Count, Length, Size, Text
from cableplan.core.schema import Schema


class Stock(Schema):
    """A sheet of labels. Pairs are across, then down."""

    page: tuple[Size, Size]
    """The size of the sheet."""
    label: tuple[Size, Size]
    """The size of one label."""
    grid: tuple[Count, Count]
    """Columns and rows."""
    origin: tuple[Length, Length]
    """From the sheet's top left corner to that of the first label."""
    pitch: tuple[Size, Size]
    """From an edge of one label to the same edge of the next."""
    source: Text | None = None
    """Where its figures come from."""

    @model_validator(mode="after")
    def _fits_its_page(self) -> Self:
        for page, label, count, origin, pitch in zip(
            self.page, self.label, self.grid, self.origin, self.pitch, strict=True
        ):
            if origin + (count - 1) * pitch + label > page + 1e-5 or (count > 1 and label > pitch + 1e-5):
                raise ValueError("its labels overlap or run off the page; check the sizes and their units")
        return self
