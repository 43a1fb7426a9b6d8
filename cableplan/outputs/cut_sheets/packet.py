"""What one set of cut sheets covers: the whole plan, or the work in one crew's racks."""

from dataclasses import dataclass

import pandas as pd

from cableplan.core.plan_tables import Devices
from cableplan.core.tables import Ints, Texts
from cableplan.outputs.cable_ends import placed_ends
from cableplan.outputs.cut_sheets.picks import Picks, picks
from cableplan.outputs.cut_sheets.pulling import Pulls, pulls
from cableplan.outputs.cut_sheets.stagger import Stagger, staggers
from cableplan.result.crews import patching_racks, racks_in_use
from cableplan.result.fiber_tests import FiberTests, fiber_tests, tests_to_do
from cableplan.result.joins import device_order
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
    test_racks: Texts  # for each test to do, the rack whose crew makes it


def packet_of(plan: Plan, crew: str = "") -> Packet:
    """It leaves out the ends to patch, which take more memory than all the rest."""
    racks = racks_in_use(plan, crew)
    test_racks = patching_racks(plan)[tests_to_do(plan, fiber_tests(plan), racks)[FiberTests.a_end].to_numpy()]
    ends = placed_ends(plan)
    pulled = pulls(plan, ends, racks)
    picked = picks(plan, pulled)
    return Packet(
        plan=plan,
        crew=crew,
        racks=racks,
        devices=devices_in(plan, racks),
        picked=picked[picked[Picks.rack].isin(racks)],
        pulled=pulled,
        stagger=staggers(plan, ends, pulled),
        test_racks=test_racks,
    )


def devices_in(plan: Plan, racks: Texts) -> Ints:
    """Their rows of the devices, rack by rack from the top down."""
    order = device_order(plan)
    return order[plan.devices[Devices.rack].isin(racks).to_numpy()[order]]
