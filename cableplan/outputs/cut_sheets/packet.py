"""What one set of cut sheets covers: the whole plan, or the work in one crew's racks."""

from dataclasses import dataclass

import pandas as pd

from cableplan.core.plan_tables import Devices
from cableplan.core.tables import Ints, Texts
from cableplan.outputs.cable_ends import placed_ends
from cableplan.outputs.cut_sheets.patching import Patches, patches
from cableplan.outputs.cut_sheets.picks import Picks, picks
from cableplan.outputs.cut_sheets.pulling import Pulls, pulls
from cableplan.outputs.cut_sheets.stagger import Stagger, staggers
from cableplan.result.crews import patching_racks, racks_in_use, tests_to_do
from cableplan.result.fiber_tests import FiberTests, fiber_tests
from cableplan.result.lookups import device_order
from cableplan.result.plan import Plan


@dataclass(frozen=True)
class Packet:
    plan: Plan
    crew: str  # empty for the whole plan
    racks: Texts  # those in use, in floor order
    devices: Ints  # their rows of the devices, rack by rack from the top down
    picked: pd.DataFrame  # Picks
    pulled: Pulls
    stagger: Stagger  # row for row with the pulls
    patch: Patches
    test_racks: Texts  # for each test to do, the rack whose crew makes it


def packet_of(plan: Plan, crew: str = "") -> Packet:
    racks, ends, testing = racks_in_use(plan, crew), placed_ends(plan), fiber_tests(plan)
    devices, pulled = device_order(plan), pulls(plan, ends, racks)
    picked = picks(plan, pulled)
    return Packet(
        plan=plan,
        crew=crew,
        racks=racks,
        devices=devices[plan.devices[Devices.rack].isin(racks).to_numpy()[devices]],
        picked=picked[picked[Picks.rack].isin(racks)],
        pulled=pulled,
        stagger=staggers(plan, ends, pulled),
        patch=patches(plan, ends, racks, testing),
        test_racks=patching_racks(plan)[tests_to_do(plan, testing, racks)[FiberTests.a_end].to_numpy()],
    )
