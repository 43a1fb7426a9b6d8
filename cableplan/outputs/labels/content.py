"""Which labels a print job holds, and in what order.

A label starts as a row of `Labels`, whose fields cables.py and racks.py word. This module chooses and sorts the rows.
Next, lines.py turns each row into lines of text.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.label_fields import LabelKind
from cableplan.core.plan_tables import Cables, Devices, Ends, Racks
from cableplan.core.rows import index_of, take
from cableplan.core.tables import Bools, arrays, texts
from cableplan.outputs.labels.cables import bundle_tags, end_labels
from cableplan.outputs.labels.racks import device_labels, panel_strips, rack_labels
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.labels.trunks import JACKET_LABELS, with_jackets
from cableplan.result.crews import crews_of
from cableplan.result.link_ends import ends_to_patch
from cableplan.result.plan import Plan

_SECTIONS = ("cables", "racks and devices", "existing cables")
_IN_RACKS = {"rack": rack_labels, "device": device_labels, "panel": panel_strips}


@dataclass(frozen=True)
class LabelChoice:
    """With no racks, cables or crew, the whole plan."""

    kinds: Collection[LabelKind]
    racks: Collection[str] | None = None  # what is in them, and both ends of the cables that reach them
    cables: Collection[str] | None = None
    with_existing: bool = True
    crew: str = ""  # what is in its racks, and both ends of the cables that it pulls


class StockNeeded(NamedTuple):
    stock: str
    labels: int
    sheets: int  # 0 for a roll


def whole_plan(plan: Plan, crew: str = "") -> LabelChoice:
    """What labels.pdf holds. What earlier phases installed has its labels."""
    return LabelChoice(plan.manifest.labels.kinds, with_existing=plan.manifest.phase < 2, crew=crew)


def chosen_labels(plan: Plan, choice: LabelChoice) -> pd.DataFrame:
    """Cables to pull, then racks. Cables that are already in place come last, so that their sheets can be skipped."""
    chosen, is_existing = _chosen_cables(plan, choice), _is_existing(plan)
    chosen &= _has_end_to_patch(plan) | choice.with_existing
    ends = with_jackets(plan, end_labels(plan, chosen & ("cable" in choice.kinds)))
    in_place = ends[Labels.cable].isin(plan.cables[Cables.cable][is_existing]).to_numpy()
    tags, mounted = _tags(plan, choice, chosen), _in_racks(plan, choice)

    # A bundle's tags go half a step before its first label, or after all the labels if it has none.
    bundle_starts = ends[Labels.bundle][~in_place].drop_duplicates()
    tag_position = take(bundle_starts.index, index_of(bundle_starts, tags[Labels.bundle]), len(ends)) - 0.5
    position = np.concatenate([np.arange(len(ends)), tag_position, np.arange(len(mounted))])
    to_pull, in_racks, existing = range(len(_SECTIONS))
    section = np.concatenate(
        [np.where(in_place, existing, to_pull), np.full(len(tags), to_pull), np.full(len(mounted), in_racks)]
    )
    order = np.lexsort((position, section))

    # Each column is popped as it is copied, so that a large plan's labels are not in memory twice.
    columns = {
        name: np.concatenate([part.pop(name) for part in (ends, tags, mounted)])[order] for name in Labels.columns
    }
    return Labels.frame(columns | {Labels.section: texts(_SECTIONS)[section[order]]})


def stock_needed(plan: Plan) -> StockNeeded:
    """What labels.pdf takes, counted without wording the cables' labels."""
    settings = plan.manifest.labels
    choice, is_existing = whole_plan(plan), _is_existing(plan)
    ends = np.bincount(index_of(plan.cables[Cables.cable], plan.ends[Ends.cable]), minlength=len(plan.cables))
    on_cable = (ends + JACKET_LABELS * (plan.cables[Cables.kind].to_numpy() == "trunk")) * ("cable" in choice.kinds)
    on_cable *= _has_end_to_patch(plan) | choice.with_existing
    to_pull, in_place = int(on_cable[~is_existing].sum()), int(on_cable[is_existing].sum())
    tags = _tags(plan, choice, ~is_existing)
    sections = [to_pull + len(tags), len(_in_racks(plan, choice)), in_place]
    sheets = sum(ceil(labels / settings.stock.per_page) for labels in sections)
    return StockNeeded(settings.stock_name, sum(sections), sheets if settings.stock.page else 0)


def _is_existing(plan: Plan) -> Bools:
    return np.asarray(plan.cables[Cables.status] == "existing")


def _has_end_to_patch(plan: Plan) -> Bools:
    """An existing breakout has one when a spare leg comes into use, and its labels then no longer say the truth."""
    return np.asarray(plan.cables[Cables.cable].isin(plan.ends[Ends.cable][ends_to_patch(plan)]))


def _chosen_cables(plan: Plan, choice: LabelChoice) -> Bools:
    if choice.crew:
        return np.array(plan.cables[Cables.crew] == choice.crew)
    if choice.racks is None and choice.cables is None:
        return np.ones(len(plan.cables), bool)
    devices = plan.devices[Devices.device][plan.devices[Devices.rack].isin(choice.racks or ())]
    reaching = plan.ends[Ends.cable][plan.ends[Ends.device].isin(devices)]
    return np.array(plan.cables[Cables.cable].isin([*reaching, *(choice.cables or ())]))


def _tags(plan: Plan, choice: LabelChoice, chosen: Bools) -> pd.DataFrame:
    """A tag counts all of its bundle's cables to pull, also where only some are chosen."""
    to_pull, bundle = ~_is_existing(plan), plan.cables[Cables.bundle]
    return bundle_tags(plan, to_pull & bundle.isin(bundle[chosen & to_pull]).to_numpy() & ("bundle" in choice.kinds))


def _in_racks(plan: Plan, choice: LabelChoice) -> pd.DataFrame:
    """Rack by rack: its own labels, then those of its devices and panels from the top down."""
    labels = Labels.concat(make(plan) for kind, make in _IN_RACKS.items() if kind in choice.kinds)
    if choice.racks is not None or choice.cables is not None:
        labels = labels[labels[Labels.rack].isin(choice.racks or ())]
    if choice.crew:
        labels = labels[crews_of(plan, labels[Labels.rack]) == choice.crew]
    if not choice.with_existing:
        labels = labels[~_is_on_existing(plan, labels)]
    # A rack's own label has no u, and comes first.
    height = np.array([int(u.removesuffix("U")) if u else np.inf for u in labels[Labels.u]])
    return Labels.frame(arrays(labels, np.lexsort((-height, index_of(plan.racks[Racks.rack], labels[Labels.rack])))))


def _is_on_existing(plan: Plan, labels: pd.DataFrame) -> Bools:
    """A rack exists if one of its devices does. A panel's strip goes with its trunk."""
    devices, kind = plan.devices[plan.devices[Devices.status] == "existing"], labels[Labels.kind]
    return np.asarray(
        ((kind == "rack") & labels[Labels.rack].isin(devices[Devices.rack]))
        | ((kind == "device") & labels[Labels.device].isin(devices[Devices.device]))
        | labels[Labels.cable].isin(plan.cables[Cables.cable][_is_existing(plan)])
    )
