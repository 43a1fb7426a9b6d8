"""The cells of the link sheets that go with their links to the handoff."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.core.plan_tables.extras import Extras
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Ints, Texts
from cableplan.design.resolved import Design


def extras_table(design: Design, wires: pd.DataFrame, link_ids: Texts) -> pd.DataFrame:
    return Extras.concat(_by_fabric(design, wires, link_ids) if design.links else ())


def listed_wires(wires: pd.DataFrame, fabric: str) -> Ints:
    """The wire of each row of the fabric's link sheet."""
    sheet_row = wires[Wires.sheet_row].to_numpy()
    listed = np.flatnonzero((wires[Wires.fabric].to_numpy() == fabric) & (sheet_row >= 0))
    return listed[sheet_row[listed].argsort()]


def _by_fabric(design: Design, wires: pd.DataFrame, link_ids: Texts) -> Iterator[pd.DataFrame]:
    from cableplan.sheets import extras
    from cableplan.sheets.link_table import SheetLinks

    as_listed = {"Cable type": SheetLinks.media} | {
        f"{end.upper()} {field}": f"{end}_{field}" for end in "az" for field in ("interface", "module")
    }
    for fabric, sheet in design.links.items():
        links = link_ids[listed_wires(wires, fabric)]
        # The plan holds to these, but keeps only what it understood of their words.
        worded = extras.pack(((heading, sheet[name].to_numpy()) for heading, name in as_listed.items()), len(sheet))
        rows, headings, values = extras.unpack(worded + sheet[SheetLinks.extras].to_numpy())
        yield Extras.frame({Extras.link: links[rows], Extras.heading: headings, Extras.value: values})
