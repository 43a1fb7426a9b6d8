"""The cable lengths that Oracle's Recovery Appliance guide publishes for adjacent racks cabled under the floor.

The guide states no geometry, so the depth of the tray is fitted. Every other term is a default.
"""

import numpy as np
import pytest
from support import model, plan_with

# By the number of racks: the cables of up to 3, 5 and 10 m.
PUBLISHED = {
    2: [16, 16, 0],
    3: [18, 30, 0],
    4: [16, 40, 8],
    5: [20, 42, 18],
    6: [24, 46, 26],
    7: [28, 44, 40],
    8: [16, 52, 60],
}
QSFP28 = {"form": "QSFP28", "lanes": 4, "lane_gbps": [25], "modes": ["1x100G"]}


@pytest.mark.parametrize("racks", PUBLISHED)
def test_routed_lengths_fall_into_the_published_bins(racks):
    devices, links, used = ["device,model,rack,u"], ["a_device,a_port,z_device,z_port"], [0] * racks
    for rack in range(racks):
        devices += [f"{name}-{rack},S,R{rack},{u}" for name, u in (("spine", 1), ("lower", 18), ("upper", 24))]
        for leaf in ("lower", "upper"):
            for uplink in range(8):  # dealt over the spines, starting at the leaf's own rack
                spine = (rack + uplink) % racks
                used[spine] += 1
                links.append(f"{leaf}-{rack},p{uplink + 1},spine-{spine},p{used[spine]}")
    tree = {
        "format": 1,
        "name": "recovery-appliance",
        "floor": {"tray": {"height": -0.25}, "rows": [{"racks": f"R[0-{racks - 1}]", "x": 0, "y": 0}]},
        "lengths": {"service_loop": 1},
        "devices": "devices.csv",
        "fabrics": {"roce": {"topology": "listed", "protocol": "ethernet", "speed": "100G", "links": "links.csv"}},
        "models": {"S": model("switch", 36, QSFP28)},
    }
    routed = plan_with(tree, devices="\n".join(devices), links="\n".join(links)).cables.routed_m
    assert np.bincount(np.searchsorted([3, 5, 10], routed), minlength=3).tolist() == PUBLISHED[racks]
