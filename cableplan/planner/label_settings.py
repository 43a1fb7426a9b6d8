"""What a stored plan keeps of the design's `labels`."""

from cableplan.catalog.forms import MEDIA
from cableplan.catalog.library import find, shipped_catalog
from cableplan.core.errors import suggest
from cableplan.design.resolved import Design, known
from cableplan.result.manifest import LabelSettings

_DEFINED_IN_PLACE = "own stock"


def label_settings(design: Design) -> LabelSettings:
    keys, listed = design.keys.labels, design.catalog.stocks
    own = {name: stock for name, stock in listed.items() if stock != shipped_catalog().stocks.get(name)}
    name = known(keys.stock, listed) if isinstance(keys.stock, str) else _DEFINED_IN_PLACE
    return LabelSettings(
        stock_name=name,
        stocks=own | {name: listed[name] if isinstance(keys.stock, str) else keys.stock},
        code=keys.code,
        lines=keys.lines or (),
        band=keys.band,
        colors={_fabric_or_medium(design, written): color for written, color in keys.colors.items()},
        kinds=keys.kinds,
        nudge_m=keys.nudge,
        font=_font(design, keys.font) if keys.font else "",
    )


def _fabric_or_medium(design: Design, written: str) -> str:
    names = [*design.keys.fabrics, *MEDIA]
    if name := find(written, names):
        return name
    raise design.refusal(("labels", "colors", written), f"is neither a fabric nor a medium; {suggest(written, names)}")


def _font(design: Design, written: str) -> str:
    path = design.path(written)
    if not path.is_file():
        raise design.refusal(("labels", "font"), f"there is no file {path}; name a TrueType file (.ttf)")
    return str(path.resolve())
