"""Dividing the cables on each route into bundles."""

from dataclasses import replace

import numpy as np

from cableplan.core.plan_tables import Cables, Routes
from cableplan.core.rows import group_ids, index_of, rank_within, take
from cableplan.core.tables import Texts, arrays
from cableplan.planner.ids import serial
from cableplan.planner.manifest import with_manifest
from cableplan.result.difference.matching import ROUTE_KEY, same_rows
from cableplan.result.plan import Plan


def with_bundles(plan: Plan, baseline: Plan | None) -> Plan:
    """An issued bundle may already be made, so it keeps its cables and gains none. New ones are numbered by route."""
    cable = arrays(plan.cables)
    bundle = _issued_bundles(plan, baseline) if baseline else np.full(len(plan.cables), "", object)

    # Cables are tied together only if they are installed together.
    loose = np.flatnonzero(bundle == "")
    loose = loose[np.lexsort((cable[Cables.phase][loose], cable[Cables.route][loose]))]
    together, _ = group_ids(
        cable[Cables.route][loose], cable[Cables.phase][loose], cable[Cables.status][loose] == "existing"
    )
    new, firsts = group_ids(together, rank_within(together) // plan.manifest.settings.bundles.max_cables)

    first_id = baseline.manifest.next_ids["bundle"] if baseline else 1
    bundle[loose] = serial("bundle", first_id, len(firsts))[new]
    next_ids = plan.manifest.next_ids | {"bundle": first_id + len(firsts)}
    return with_manifest(replace(plan, cables=Cables.frame(cable | {Cables.bundle: bundle})), next_ids=next_ids)


def with_phase_bundles(whole: Plan, phase: Plan) -> Plan:
    """The end state that an issued phase is part of. It keeps its own bundles unless that phase had others."""
    issued = _issued_bundles(whole, phase)
    is_same = ((issued == "") | (issued == whole.cables[Cables.bundle].to_numpy())).all()
    return whole if is_same and whole.manifest.next_ids == phase.manifest.next_ids else with_bundles(whole, phase)


def _issued_bundles(plan: Plan, baseline: Plan) -> Texts:
    """For each cable that still runs between the same rack sides, its bundle in the baseline; empty for the rest."""
    was = index_of(baseline.cables[Cables.cable], plan.cables[Cables.cable])
    as_issued = take(baseline.routes[Routes.route], same_rows(plan.routes, baseline.routes, ROUTE_KEY), -1)
    route = as_issued[index_of(plan.routes[Routes.route], plan.cables[Cables.route])]
    stays = route == take(baseline.cables[Cables.route], was, -1)
    return np.where(stays, take(baseline.cables[Cables.bundle], was, ""), "").astype(object)
