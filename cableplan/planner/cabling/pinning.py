"""Marking the wires that an issued plan has, with their parts and what the site has reported of them."""

import numpy as np

from cableplan.core.baseline_pins import BaselineHops, BaselineLinks, BaselinePins
from cableplan.core.rows import match_rows, take
from cableplan.core.site_pins import SiteHops, SiteModules
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Bools, Floats, Ints, Texts, arrays
from cableplan.media.pinned_parts import placed
from cableplan.media.pins import Step
from cableplan.topology.link_blocks import Wiring


def with_pins(wiring: Wiring, pins: BaselinePins) -> Wiring:
    if pins.links.empty:
        return wiring
    wire, link, device = arrays(wiring.wires), arrays(pins.links), wiring.cages[Cages.device].to_numpy()
    ends = [device[wire[Wires.a_cage]], wire[Wires.a_port], device[wire[Wires.z_cage]], wire[Wires.z_port]]
    columns = (BaselineLinks.a_device, BaselineLinks.a_port, BaselineLinks.z_device, BaselineLinks.z_port)
    baseline_link = match_rows(ends, [link[name] for name in columns])
    issued = {
        Wires.baseline_link: baseline_link,
        Wires.baseline_parts: take(link[BaselineLinks.parts], baseline_link, ""),
    }
    if len(pins.site.hops) or len(pins.site.modules):
        measured = site_lengths(pins, baseline_link)[Step.DIRECT]
        issued[Wires.measured_m] = np.where(np.isnan(measured), wire[Wires.measured_m], measured)
        issued[Wires.installed_parts] = take(_installed_parts(pins), baseline_link, "")
    return wiring._replace(wires=Wires.frame(wire | issued))


def site_lengths(pins: BaselinePins, baseline_link: Ints) -> Floats:
    """What the site has measured, or NaN: a row for each `Step`. A link's paths all take the same route."""
    # The last column is for the links that the baseline lacks, which are -1.
    hop, meters = arrays(pins.site.hops), np.full((len(Step), len(pins.links) + 1), np.nan)
    np.fmax.at(meters, (_steps(pins), hop[SiteHops.link]), hop[SiteHops.routed_m])
    return meters[:, baseline_link]


def is_installed(pins: BaselinePins, baseline_link: Ints) -> Bools:
    """Whether the site has put in another cable: a row for each `Step`."""
    hop, found = arrays(pins.site.hops), np.zeros((len(Step), len(pins.links) + 1), bool)
    has_part = hop[SiteHops.part] != ""
    found[_steps(pins)[has_part], hop[SiteHops.link][has_part]] = True
    return found[:, baseline_link]


def _steps(pins: BaselinePins) -> Ints:
    """The `Step` of each of the site's hops."""
    hop = arrays(pins.site.hops)
    return np.where(np.isin(hop[SiteHops.link], pins.hops[BaselineHops.link]), hop[SiteHops.step], Step.DIRECT)


def _installed_parts(pins: BaselinePins) -> Texts:
    """For each issued link, the text of a pin."""
    hop, module, words = arrays(pins.site.hops), arrays(pins.site.modules), np.full(len(pins.links), "", object)
    in_cages = zip(module[SiteModules.link], module[SiteModules.side], module[SiteModules.part], strict=True)
    for link, side, part in in_cages:
        words[link] += placed("z" if side else "a", part) + ";"
    on_hops = zip(hop[SiteHops.link], _steps(pins), hop[SiteHops.path], hop[SiteHops.part], strict=True)
    for link, step, path, part in on_hops:
        if part:
            words[link] += placed(Step(step), part, path=path) + ";"
    return words
