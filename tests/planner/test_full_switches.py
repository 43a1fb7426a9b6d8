"""A dead port on a device that has none to spare."""

import pytest
from support import design, figures, plan
from support.revisions import changes
from support.site import refused, revised

import cableplan

FULL = design(32)  # 8 leaves with 32 ports down and 32 up, under 4 spines with 64


@pytest.fixture(scope="module")
def full():
    return plan(FULL)


@pytest.fixture(scope="module")
def without_a_host(full):
    uplink = full.links.query("tier == 'spine'").iloc[0]
    return revised(design(32, gpu={"omit": "gpu-[007-008]"}), full, f"{uplink.a_device}:{uplink.a_port},dead-port")


@pytest.mark.parametrize(("device", "has_hosts"), [("f-leaf-001", True), ("f-spine-001", False), ("gpu-001", False)])
def test_to_omit_a_host_is_advised_only_where_that_frees_a_port(full, device, has_hosts):
    end = full.ends[full.ends.device == device].iloc[0]
    message = refused(FULL, full, f"{device}:{end.ports.split(';')[0]},dead-port")
    assert ("`omit`" in message) == has_hosts
    assert "remove this row" in message


def test_an_omitted_host_whose_port_serves_a_moved_link_leaves_no_room(without_a_host):
    assert figures(without_a_host)["more_hosts"] == 0


def test_a_dead_uplink_costs_both_host_ports_of_the_cage_that_it_moves_to():
    tree = design(30, {"spine": {"count": 8}})
    first = plan(tree)
    uplink = first.links.query("tier == 'spine'").iloc[0]
    second = revised(tree, first, f"{uplink.a_device}:{uplink.a_port},dead-port")
    assert (figures(first)["more_hosts"], figures(second)["more_hosts"]) == (2, 0)
    grown = revised(design(31, {"spine": {"count": 8}}), second)
    assert set(changes(second, grown)) == {"add"}
    assert figures(grown)["switches"]["leaf"] == 16


def test_the_id_of_a_removed_cable_is_said_to_be_of_an_earlier_revision(full, without_a_host):
    cable = full.ends.cable[full.ends.device == "gpu-008"].iloc[0]
    with pytest.raises(cableplan.InputError, match=f"{cable} is an id of an earlier revision"):
        cableplan.explain(without_a_host, cable)
    with pytest.raises(cableplan.InputError, match="no cable C009999"):
        cableplan.explain(without_a_host, "C009999")
