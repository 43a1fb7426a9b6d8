from collections import Counter

import pytest
from support.deliverables import Written, picked, split_three_ways, through_panels, two_hosts


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    tree = two_hosts()
    tree["floor"]["rack"] = {"blocked_u": "47-48"}
    tree["floor"]["rows"][1]["height_u"] = 42
    return Written(tree, tmp_path_factory.mktemp("small"), "handoff")


def test_sheets_have_a_row_for_each_row_of_the_tables(small):
    for sheet in ("Links", "Cables", "Modules", "Devices", "Racks"):
        assert len(small.rows("handoff", sheet)) == len(getattr(small.plan, sheet.lower()))
    assert sum(row["Length (m)"] for row in small.rows("handoff", "Cables")) == small.plan.cables.length_m.sum()
    assert [row["Fill"] for row in small.rows("handoff", "Tray fill")] == small.plan.segments.fill.tolist()


def test_sheets_are_flat_filtered_and_frozen(small):
    for sheet in small.open("handoff.xlsx").worksheets[1:]:
        assert sheet.auto_filter.ref == sheet.dimensions
        assert sheet.freeze_panes.endswith("2")
        assert not sheet.merged_cells.ranges


def test_a_gpu_leads_to_its_cable(small):
    """NVIDIA's table for the DGX H100 has GPU 0 on mlx5_0, which is ibp24s0 and OSFP4P2."""
    row = small.rows("handoff", "Host ports")[0]
    assert picked(row, "Host", "GPU", "Rail") == ("gpu-001", 0, 0)
    assert picked(row, "OS name", "RDMA name", "Faceplate") == ("ibp24s0", "mlx5_0", "OSFP4P2")
    assert picked(row, "Cable", "Far device", "Far port", "Far rack") == ("C000008", "f-leaf-001", "IB1/1/1", "N")


def test_every_port_of_a_switch_is_listed_with_its_state(small):
    ports = [row for row in small.rows("handoff", "Ports") if picked(row, "Device", "Form") == ("f-leaf-001", "OSFP")]
    assert Counter(row["State"] for row in ports) == {"used": 2, "free": 62}
    assert picked(ports[1], "Port", "Faceplate", "Mode", "Far device") == ("IB1/1/2", "1/2", "2x400G", "gpu-002")


def test_a_shared_module_lists_the_links_that_drop(tmp_path):
    written = Written(split_three_ways(), tmp_path, "handoff")
    shared = next(row for row in written.rows("handoff", "Modules") if row["Rack"] == "N")
    assert picked(shared, "Link count", "Links that drop") == (3, "L000001, L000002, L000003")
    assert shared["Ports that drop"] == "swp1s0, swp1s1, swp1s2"
    assert shared["Far ports that drop"] == "gpu-001 p1, gpu-002 p1, gpu-003 p1"
    assert [row["Links"] for row in written.rows("handoff", "Cables")] == ["L000001, L000002", "L000003"]


def test_an_elevation_accounts_for_every_unit(small):
    units = [row for row in small.rows("handoff", "Elevations") if row["Rack"] == "A"]
    assert [row["U"] for row in units] == [f"U{u:02}" for u in range(48, 0, -1)]
    held = ["blocked"] * 2 + ["free"] * 30 + ["gpu-002"] * 8 + ["gpu-001"] * 8
    assert [row["Device"] or row["Use"] for row in units] == held
    assert picked(small.rows("handoff", "Racks")[0], "Used (U)", "Blocked (U)", "Free (U)") == (16, 2, 30)


def test_a_low_rack_lacks_the_units_that_are_blocked_above_it(small):
    assert Counter(row["Use"] for row in small.rows("handoff", "Elevations") if row["Rack"] == "N") == {
        "leaf": 8,
        "free": 34,
    }
    assert picked(small.rows("handoff", "Racks")[1], "Blocked (U)", "Free (U)") == (0, 34)


def test_serial_numbers_and_notes_are_left_for_operations(small):
    for sheet in ("Cables", "Modules", "Devices"):
        assert {picked(row, "Serial number", "As-built notes") for row in small.rows("handoff", sheet)} == {("", "")}


def test_each_link_can_be_followed_through_its_panels(tmp_path):
    written = Written(through_panels(), tmp_path, "handoff")
    traces = written.rows("handoff", "Panel traces")
    ports = {picked(row, "Panel", "Port"): row for row in written.rows("handoff", "Panel ports")}
    cables = {row["Link"]: row["Cables"] for row in written.rows("handoff", "Links")}
    assert len(traces) == 16 and sum(port["State"] == "used" for port in ports.values()) == 2 * 16
    for trace in traces:
        assert cables[trace["Link"]] == ", ".join(picked(trace, "A cord", "Trunk", "Z cord"))
        for near, far, rack in ("AZA", "ZAN"):
            port = ports[picked(trace, f"{near} panel", f"{near} panel port")]
            assert port["Rack"] == rack
            assert picked(port, "Cord", "Trunk", "Links") == picked(trace, f"{near} cord", "Trunk", "Link")
            assert picked(port, "Far panel", "Far port or slot") == picked(trace, f"{far} panel", f"{far} panel port")
