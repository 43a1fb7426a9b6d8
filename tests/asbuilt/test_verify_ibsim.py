"""The real ibnetdiscover and iblinkinfo, run against a simulated fabric with planted faults."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from uuid import uuid4

import pytest
from support import design, model, stored
from support.built import Built, faults, verify

PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
TOOLS = {name: shutil.which(name, path=PATH) for name in ("ibsim", "ibsim-run", "ibnetdiscover", "iblinkinfo")}
COMMANDS = ("ibnetdiscover", "ibnetdiscover -p", "iblinkinfo", "iblinkinfo --line")

pytestmark = pytest.mark.skipif(not all(TOOLS.values()), reason="needs the packages ibsim-utils and infiniband-diags")


@contextmanager
def simulated(text, folder):
    """Gives a function that runs a tool. The simulator listens on a Unix socket of its own."""
    (folder / "fabric.net").write_text(text)
    environment = os.environ | {"IBSIM_SOCKNAME": f"cableplan-{uuid4().hex[:8]}", "PATH": PATH}
    log = folder / "ibsim.log"
    with log.open("w") as file:
        command = ["stdbuf", "-oL", TOOLS["ibsim"], "-s", "-n", "fabric.net"]
        simulator = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)

    def ask(command):
        words = [TOOLS["ibsim-run"], *command.split()]
        return subprocess.check_output(words, cwd=folder, env=environment, text=True, timeout=60)

    try:
        for _ in range(600):
            if "simulator ready" in log.read_text() or simulator.poll() is not None:
                break
            time.sleep(0.05)
        assert "simulator ready" in log.read_text()
        yield ask
    finally:
        simulator.kill()
        simulator.wait()


def plant(built):
    """Swaps and gaps at a leaf and at a spine. Gives the status that each link should get."""
    hosts = built.links.index[built.links.z_device == "f-leaf-002"]
    uplinks = built.links.index[built.links.z_device == "f-spine-001"]
    swaps = [(hosts[0], hosts[1]), (hosts[2], hosts[7]), (uplinks[0], uplinks[-1])]
    gaps = [hosts[4], uplinks[3]]
    for swap in swaps:
        built.swap(*swap)
    for link in gaps:
        del built.wires[link]
    return {link: "miswired" for swap in swaps for link in swap} | dict.fromkeys(gaps, "missing")


def assert_found(folder, built, planted, actions, tmp_path):
    with simulated(built.text(), tmp_path) as ask:
        captures = {command: ask(command) for command in COMMANDS}
    for command, text in captures.items():
        result, rows = verify(tmp_path, folder, {"capture.txt": text})
        assert (result.exit_code, faults(rows)) == (1, planted), command
        assert len({row["action"] for row in rows} - {""}) == actions, command
    return result.output


def test_hdr_fabric_with_swaps_gaps_and_slow_links(tmp_path):
    ports = {"form": "QSFP56", "lanes": 4, "lane_gbps": [50], "modes": ["1x200G"], "first": 0, "name": "mlx5_{cage}"}
    tree = design(40, {"speed": "200G"}, host="H", switch="QM8700", models={"H": model("server", 2, ports)})
    folder = stored(tree, tmp_path)
    built = Built(folder, "4xHDR", radix=40)
    planted = plant(built)
    narrow, slower = (built.at("f-leaf-001", f"IB1/{cage}") for cage in (5, 6))
    built.wires[narrow][2], built.wires[slower][2] = "1xHDR", "4xEDR"
    assert_found(folder, built, planted | {narrow: "slow", slower: "slow"}, 3 + 2 + 2, tmp_path)


def test_ndr_fabric_with_twin_port_cages(tmp_path):
    """The simulator has no NDR, so its links come up at its default rate."""
    folder = stored(design(32, parts={"media": ["multimode"]}), tmp_path)
    built = Built(folder, "4xSDR")
    assert "every link reports SDR" in assert_found(folder, built, plant(built), 3 + 2, tmp_path)
