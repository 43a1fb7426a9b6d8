"""The table of what a link sheet says besides."""

from cableplan.core.tables import Table, text


class Extras(Table, added="0.2.0"):
    """A cell of a link sheet that is kept as it is written, for the handoff."""

    link = text("The link of its row.")
    heading = text("The heading of its column.")
    value = text("What it holds.")
