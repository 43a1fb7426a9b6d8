"""The fibers that are tested for loss: each one's id and limit.

A channel is tested from module to module, with the cords that stay. A trunk's leg is tested from the front of one panel
to the front of the other.
"""

from string import digits
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.forms import LOSS_DB_PER_KM
from cableplan.core.plan_tables import Cables, Ends, Fittings, Hops, Links
from cableplan.core.rows import each, group_ids, index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Floats, Ints, Table, Texts, arrays, number, text, whole
from cableplan.result.crews import patching_racks
from cableplan.result.link_ends import ends_to_patch, hop_ends
from cableplan.result.plan import Plan


class FiberTests(Table):
    """One measurement of loss. Links that share all their connectors share it."""

    test = text("Its id: the cord's, with the leg of a splitter (C000025-A2); or a trunk's, with the leg's number.")
    kind = text("channel or trunk leg.")
    link = text("The first link that a channel carries; empty for a trunk's leg.")
    a_end = whole("The row of the ends where it starts. The crew of that rack measures it.")
    z_end = whole("The row of the ends where it stops.")
    planned_db = number("Its planned loss.")
    limit_db = number("That plus the tester's two connections, and at most its modules' budget.")
    status = text("existing if all its cables are there and plugged in, and otherwise new.")


class TestedCables(Table):
    """A test's way through one cable."""

    test = whole("A row of FiberTests.")
    cable = whole("A row of the cables.")
    a_end = whole("The row of the ends where it enters the cable.")
    z_end = whole("That where it leaves.")


class FiberTesting(NamedTuple):
    tests: pd.DataFrame  # FiberTests: the channels, and then the trunks' legs
    cables: pd.DataFrame  # TestedCables

    def at(self, near: Ints, far: Ints) -> Ints:
        """The test that is measured at each near end, toward that far end of its cable; -1 unless there is just one."""
        way, test = arrays(self.cables), self.cables[TestedCables.test].to_numpy()
        a, z = way[TestedCables.a_end], way[TestedCables.z_end]
        starts = a == self.tests[FiberTests.a_end].to_numpy()[test]
        stops = z == self.tests[FiberTests.z_end].to_numpy()[test]
        here, there = np.append(a[starts], z[stops]), np.append(z[starts], a[stops])
        pair, first = group_ids(here, there)
        only = np.where(np.bincount(pair) == 1, np.append(test[starts], test[stops])[first], -1)
        return take(only, index_of_rows((here[first], there[first]), (near, far)), -1)


def fiber_tests(plan: Plan) -> FiberTesting:
    cable_of_end = index_of(plan.cables[Cables.cable], plan.ends[Ends.cable])
    entering, leaving = hop_ends(plan)
    channels, (channel, entered, left) = _channels(plan, cable_of_end, entering, leaving)
    legs = _trunk_legs(plan, cable_of_end, entering, leaving)
    test = Arrays({name: np.append(channels[name], legs[name]) for name in channels})
    way = {
        TestedCables.test: np.append(channel, len(channels[FiberTests.test]) + np.arange(len(legs[FiberTests.test]))),
        TestedCables.a_end: np.append(entered, legs[FiberTests.a_end]),
        TestedCables.z_end: np.append(left, legs[FiberTests.z_end]),
    }
    cable = cable_of_end[way[TestedCables.a_end]]
    is_due = ends_to_patch(plan)
    to_patch = np.bincount(way[TestedCables.test], is_due[way[TestedCables.a_end]] | is_due[way[TestedCables.z_end]])

    # So far the limit is the modules' budget. Testers and sheets show hundredths, so halves round up to one.
    allowed = np.round(test[FiberTests.planned_db] + 2 * plan.manifest.settings.tests.connector_loss + 1e-9, 2)
    test[FiberTests.limit_db] = np.fmin(allowed, test[FiberTests.limit_db])
    test[FiberTests.status] = np.where(to_patch > 0, "new", "existing")
    return FiberTesting(FiberTests.frame(test), TestedCables.frame(way | {TestedCables.cable: cable}))


def tests_to_do(plan: Plan, testing: FiberTesting, racks: Texts) -> pd.DataFrame:
    """The FiberTests that start in these racks and have something new in them, rack by rack."""
    rack = index_of(racks, patching_racks(plan))[testing.tests[FiberTests.a_end].to_numpy()]
    rows = np.flatnonzero((rack >= 0) & (testing.tests[FiberTests.status].to_numpy() != "existing"))
    return testing.tests.iloc[rows[np.argsort(rack[rows], kind="stable")]]


def _channels(plan: Plan, cable_of_end: Ints, entering: Ints, leaving: Ints) -> tuple[Arrays, tuple[Ints, Ints, Ints]]:
    """Also gives their ways through cables: for each, the channel and the ends where it enters and leaves."""
    link = index_of(plan.links[Links.link], plan.hops[Hops.link])
    hops = np.lexsort((plan.hops[Hops.step], plan.hops[Hops.path], link))
    hops = hops[plan.cables[Cables.kind].isin(["fiber", "trunk"]).to_numpy()[cable_of_end[entering[hops]]]]
    link, entering, leaving = link[hops], entering[hops], leaving[hops]

    # A path is the hops from one module to another. Paths between the same two connectors are one channel.
    path, first_hop = group_ids(link, plan.hops[Hops.path].to_numpy()[hops])
    last_hop = first_hop + np.bincount(path) - 1
    channel, first_path = group_ids(entering[first_hop], leaving[last_hop])
    planned, budget = np.full((2, len(first_path)), np.nan)
    np.fmax.at(planned, channel, plan.links[Links.loss_db].to_numpy()[link[first_hop]])
    np.fmin.at(budget, channel, plan.links[Links.loss_limit_db].to_numpy()[link[first_hop]])

    first, last = first_hop[first_path], last_hop[first_path]
    tests = Arrays(
        {
            FiberTests.test: _channel_ids(plan, (entering[first], leaving[first]), (entering[last], leaving[last])),
            FiberTests.kind: np.full(len(first), "channel", object),
            FiberTests.link: plan.links[Links.link].to_numpy()[link[first]],
            FiberTests.a_end: entering[first],
            FiberTests.z_end: leaving[last],
            FiberTests.planned_db: planned,
            FiberTests.limit_db: budget,
        }
    )
    _, ways = group_ids(channel[path], entering, leaving)
    return tests, (channel[path[ways]], entering[ways], leaving[ways])


def _channel_ids(plan: Plan, at_a: tuple[Ints, Ints], at_z: tuple[Ints, Ints]) -> Texts:
    """Through panels, a channel is named after its splitter if it has one, and otherwise after the cord at end A."""
    cable = plan.ends[Ends.cable].to_numpy()
    leg = each(plan.ends[Ends.end], lambda end: f"-{end}" if len(end) > 1 else "")
    a_leg, z_leg = (leg[entering] + leg[leaving] for entering, leaving in (at_a, at_z))
    a, z = cable[at_a[0]] + a_leg, cable[at_z[0]] + z_leg
    ids: Texts = np.where((a_leg == "") & (z_leg != ""), z, a)
    is_shared = pd.Series(ids, dtype=object).duplicated(keep=False).to_numpy()
    ids[is_shared] = a[is_shared] + "-" + z[is_shared]
    return ids


def _trunk_legs(plan: Plan, cable_of_end: Ints, entering: Ints, leaving: Ints) -> Arrays:
    """Spare legs are tested too. Leg A3 comes out as leg Z3."""
    ends = np.flatnonzero((plan.cables[Cables.kind] == "trunk").to_numpy()[cable_of_end])
    trunk, name = plan.ends[Ends.cable].to_numpy()[ends], plan.ends[Ends.end].to_numpy()[ends]
    leg = each(name, lambda end: f"-{end[1:]}" if len(end) > 1 else "")
    at_a = each(name, lambda end: end.startswith("A"), bool)
    ids, a = (trunk + leg)[at_a], ends[at_a]
    z = ends[~at_a][index_of((trunk + leg)[~at_a], ids)]

    cable = arrays(plan.cables, cable_of_end[a], only=(Cables.fiber, Cables.length_m, Cables.loss_db))
    db_per_km = take([*LOSS_DB_PER_KM.values()], index_of([*LOSS_DB_PER_KM], cable[Cables.fiber]), np.nan)
    own_db = cable[Cables.loss_db]  # a span's, as measured
    fiber_db = np.where(np.isnan(own_db), cable[Cables.length_m] / 1000 * db_per_km, own_db)
    budget = np.full(len(plan.ends), np.nan)
    link_budget = plan.links[Links.loss_limit_db].to_numpy()[index_of(plan.links[Links.link], plan.hops[Hops.link])]
    for rows in (entering, leaving):
        np.fmin.at(budget, rows, link_budget)
    return Arrays(
        {
            FiberTests.test: ids,
            FiberTests.kind: np.full(len(a), "trunk leg", object),
            FiberTests.link: np.full(len(a), "", object),
            FiberTests.a_end: a,
            FiberTests.z_end: z,
            FiberTests.planned_db: np.round(fiber_db + _cassette_db(plan, a) + _cassette_db(plan, z), 4),
            FiberTests.limit_db: budget[a],
        }
    )


def _cassette_db(plan: Plan, ends: Ints) -> Floats:
    """An adapter adds nothing: the connection in it is the one to the tester."""
    cassette = arrays(plan.fittings, (plan.fittings[Fittings.kind] == "cassette").to_numpy())
    end = arrays(plan.ends, ends, only=(Ends.device, Ends.cage))
    slot = each(end[Ends.cage], lambda cage: cage.rstrip(digits))
    row = index_of_rows((cassette[Fittings.device], cassette[Fittings.slot]), (end[Ends.device], slot))
    return take(cassette[Fittings.loss_db], row, 0.0)
