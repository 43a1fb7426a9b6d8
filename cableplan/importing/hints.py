"""What the words of a row suggest of its link's speed and cages, where no column or model says."""

import re
from functools import cache
from typing import NamedTuple

import pandas as pd

from cableplan.sheets.cable_types import NamedPlug, describe
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import SheetLinks

FORM_LANES = dict.fromkeys(("RJ45", "SFP", "SFP+", "SFP28", "SFP56", "SFP112"), 1)
FORM_LANES |= dict.fromkeys(("QSFP+", "QSFP28", "QSFP56", "QSFP112"), 4) | {"SFP-DD": 2, "QSFP-DD": 8, "OSFP": 8}
NO_PLUG = NamedPlug("", "")

_PORT_GBPS = {
    re.compile(rf"(?i)({names}) ?\d"): gbps
    for names, gbps in (
        (r"gi|gig|gige|gigabitethernet|ge-?", 1),
        (r"te|tengige|tengigabitethernet|xe-|xge", 10),
        (r"twe|twentyfivegige", 25),
        (r"fo|fortygige|fortygigabitethernet", 40),
        (r"hu|hundredgige|hundredgigabitethernet", 100),
        (r"fourhundredgige", 400),
    )
}


class Hint(NamedTuple):
    gbps: int  # 0 if nothing suggests one
    of_cable: int  # the speed that the cable is sold for, which may be that of several links
    plugs: tuple[NamedPlug, NamedPlug]  # at each end
    cable_plugs: tuple[NamedPlug, ...]  # in no known order
    is_twisted_pair: bool
    is_fiber: bool


def hints(links: pd.DataFrame) -> list[Hint]:
    ports = (links[f"{end}_port"].map(cache(_port_gbps)).tolist() for end in ENDS)
    ends = (links[f"{end}_{field}"].tolist() for field in ("interface", "module") for end in ENDS)
    return list(map(cache(_hint), links[SheetLinks.media].tolist(), *ports, *ends))


def _port_gbps(port: str) -> int:
    return next((gbps for pattern, gbps in _PORT_GBPS.items() if pattern.match(port)), 0)


def _hint(media: str, a_gbps: int, z_gbps: int, *words: str) -> Hint:
    """`words` are the types of the two interfaces, and then the two modules."""
    cable, ends = describe(media), list(map(describe, words))
    rates = [a_gbps, z_gbps, *(rate for end in ends[:2] for rate in end.rates)]
    sold_for = {rate for said in (cable, *ends[2:]) for rate in said.rates}
    plugs = [[plug for end in ends[side::2] for plug in end.plugs if plug.form in FORM_LANES] for side in (0, 1)]
    media_named = {said.media for said in (cable, *ends) if said.media}
    return Hint(
        gbps=min(filter(None, rates), default=0),
        of_cable=min(sold_for, default=0),
        plugs=(next(iter(plugs[0]), NO_PLUG), next(iter(plugs[1]), NO_PLUG)),
        cable_plugs=tuple(plug for plug in cable.plugs if plug.form in FORM_LANES),
        is_twisted_pair=("twisted-pair",) in media_named,
        is_fiber=any("twisted-pair" not in media for media in media_named),
    )
