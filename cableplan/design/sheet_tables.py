"""Reading the sheets of links that a design names."""

import numpy as np
import pandas as pd

from cableplan.core.errors import refusal
from cableplan.design.resolved import Design
from cableplan.design.schema.placed_keys import NamePattern
from cableplan.sheets.link_cells import name_unknown_types
from cableplan.sheets.link_table import HasPorts, SheetLinks
from cableplan.sheets.links import read_links
from cableplan.sheets.rows import place_of


def listed_links(design: Design) -> dict[str, pd.DataFrame]:
    """SheetLinks, by fabric. Fabrics that name the same sheet share out its rows by `fabric` and `protocol`."""
    fabrics = design.keys.fabrics
    links: dict[str, pd.DataFrame] = {}
    for source in dict.fromkeys(fabric.links for fabric in fabrics.values() if fabric.links):
        path = source.path(design.file.name)
        sheet = read_links(path, source.sheet, design.keys.length_unit, None, source.encoding, _has_ports(design))
        name_unknown_types(sheet)
        names = [name for name, fabric in fabrics.items() if fabric.links == source]
        stated, protocol = sheet[SheetLinks.fabric].map(str.casefold), sheet[SheetLinks.protocol]
        is_named = stated.isin([name.casefold() for name in fabrics])
        takes = np.array(
            [(~is_named | (stated == name.casefold())) & protocol.isin(("", fabrics[name].protocol)) for name in names]
        )
        if (takes.sum(axis=0) != 1).any():
            row = int(np.argmax(takes.sum(axis=0) != 1))
            takers = [name for name, taken in zip(names, takes[:, row], strict=True) if taken]
            message = (
                f"could be in fabric {' or '.join(takers)}; say which in a `fabric` column"
                if takers
                else f"is not of the fabric or protocol of {' or '.join(names)}; add a fabric that names this sheet too"
            )
            raise refusal(place_of(sheet, row), message)
        links |= {name: sheet[rows] for name, rows in zip(names, takes, strict=True) if rows.any()}
    return links


def _has_ports(design: Design) -> HasPorts:
    """The tiers are not sized yet, so any name that one of them could give counts."""
    models = {name: position.model for name, position in design.positions.items()}
    for group in design.hosts.values():
        models |= {name.casefold(): batch.model_name for batch in group.batches for name in batch.names}
    patterns = []
    for fabric, keys in design.keys.fabrics.items():
        for tier, tier_keys in keys.tiers.items():
            if isinstance(tier_keys.names, tuple):
                models |= dict.fromkeys(map(str.casefold, tier_keys.names), "")
            else:
                written = tier_keys.names.text if tier_keys.names else f"{fabric}-{tier}-{{n}}"
                patterns.append(NamePattern(written.casefold()))

    def has_ports(device: str) -> bool:
        name = device.casefold()
        if model := design.catalog.models.get(models.get(name, "")):
            return bool(model.ports or model.slots)
        return name in models or any(pattern.matches(name) for pattern in patterns)

    return has_ports
