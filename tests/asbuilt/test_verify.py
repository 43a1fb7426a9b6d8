"""`cableplan verify` on a plan with planted faults."""

import json
from collections import Counter
from random import Random

import pytest
from support import design, run, save, stored
from support.built import Built, faults, verify
from support.deliverables import cells

LEAF, SPINE = "f-leaf-001", "f-spine-001"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Four hosts on two leaves and a spine, with a cord for each link."""
    tree = design(4, {"rails": 2, "hosts_per_unit": 4}, parts={"media": ["multimode"]})
    return stored(tree, tmp_path_factory.mktemp("verify"))


@pytest.fixture
def built(folder):
    return Built(folder)


@pytest.fixture
def check(folder, built, tmp_path):
    return lambda *options, text=None: verify(tmp_path, folder, {"ib.txt": text or built.text()}, *options)


def actions(rows):
    return {row["action"] for row in rows} - {""}


def test_a_fabric_as_planned(check):
    result, rows = check()
    assert (result.exit_code, faults(rows)) == (0, {})
    assert result.output.endswith("AS PLANNED: 64 of 64 planned links are as planned.\n")
    assert ",".join(rows[0]).startswith("status,a_device,a_port,z_device,z_port,found_device,found_port,cable,action")


@pytest.mark.parametrize(
    ("other", "fault", "remark"),
    [("3/1", "swapped-pair", ""), ("1/2", "crossed-legs", ": the legs of one cage are crossed")],
)
def test_a_swap_is_one_action(built, check, other, fault, remark):
    one, two = built.at(LEAF, "IB1/1/1"), built.at(LEAF, f"IB1/{other}")
    built.swap(one, two)
    result, rows = check()
    assert (result.exit_code, faults(rows)) == (1, {one: "miswired", two: "miswired"})
    action = f"swap {built.cable(one)} and {built.cable(two)} at {built.place(LEAF)}, ports 1/1 and {other} ({LEAF})"
    assert actions(rows) == {action + remark}
    assert result.output.count(action) == 1
    row = next(row for row in rows if row["link"] == one)
    assert (row["fault"], row["found_device"], row["found_port"]) == (fault, LEAF, f"IB1/{other}")


def test_a_swap_between_two_leaves_is_looked_for_at_the_host(built, check):
    host = built.links.a_device.iloc[0]
    one, two = built.at(host, "ibp24s0"), built.at(host, "ibp220s0")
    built.swap(one, two)
    (action,) = actions(check()[1])
    assert action.endswith(f"at {built.place(host)}, ports OSFP1P1 and OSFP4P2 ({host})")


def test_three_cables_in_each_others_ports_are_three_moves(built, check):
    links = [built.at(LEAF, f"IB1/{cage}/1") for cage in (1, 3, 5)]
    built.swap(links[0], links[1])
    built.swap(links[1], links[2])
    assert actions(check()[1]) == {
        f"move {built.cable(link)} at {built.place(LEAF)} from port {now}/1 to port {due}/1 ({LEAF})"
        for link, now, due in zip(links, (3, 5, 1), (1, 3, 5), strict=True)
    }


def test_a_cable_in_the_port_of_one_that_is_not_there(built, check):
    absent, moved = built.at(LEAF, "IB1/1/1"), built.at(LEAF, "IB1/3/1")
    built.wires[moved][1] = built.wires.pop(absent)[1]
    by_link = {row["link"]: row["action"] for row in check()[1]}
    assert by_link[moved] == f"move {built.cable(moved)} at {built.place(LEAF)} from port 1/1 to port 3/1 ({LEAF})"
    assert by_link[absent].startswith(f"connect {built.cable(absent)} between")


def test_whole_twin_port_cables_are_swapped_by_cage(tmp_path):
    folder = stored(
        design(4, {"rails": 2, "hosts_per_unit": 4}, parts={"media": ["dac", "acc", "multimode"]}), tmp_path
    )
    built = Built(folder)
    first, second = ([built.at(SPINE, f"IB1/{cage}/{port}") for port in (1, 2)] for cage in (1, 9))
    assert built.cable(first[0]) == built.cable(first[1])
    built.swap(first[0], second[0])
    built.swap(first[1], second[1])
    rows = verify(tmp_path, folder, {"ib.txt": built.text()})[1]
    cables = f"{built.cable(first[0])} and {built.cable(second[0])}"
    assert len(faults(rows)) == 4
    assert actions(rows) == {f"swap {cables} at {built.place(SPINE)}, ports 1 and 9 ({SPINE})"}


def test_gaps_slow_links_and_extra_links(built, check):
    gap, slow, moved = (built.at(LEAF, f"IB1/{cage}/1") for cage in (1, 2, 3))
    leaf = built.wires.pop(gap)[1][0]
    built.wires[slow][2] = "2xNDR"
    built.wires[moved][1] = leaf, 23
    built.wires["extra"] = [("stranger mlx5_0", 1), (leaf, 24), "4xNDR"]
    rows = check()[1]
    assert faults(rows) == {gap: "missing", slow: "slow", moved: "miswired", (LEAF, "IB1/12/2"): "unexpected"}
    assert f"move {built.cable(moved)} at {built.place(LEAF)} from port 12/1 to port 3/1 ({LEAF})" in actions(rows)
    assert any(action.endswith("it runs at 200G, not 400G") for action in actions(rows))


@pytest.mark.parametrize(("swaps", "gaps"), [(0, 1), (1, 0), (1, 6), (2, 2), (4, 3), (6, 0), (6, 6)])
def test_exactly_the_planted_faults_are_found(built, check, swaps, gaps):
    links = Random(10 * swaps + gaps).sample(list(built.links.index), 2 * swaps + gaps)
    swapped, missing = links[: 2 * swaps], links[2 * swaps :]
    for n in range(swaps):
        built.swap(links[2 * n], links[2 * n + 1])
    for link in missing:
        del built.wires[link]
    rows = check()[1]
    assert faults(rows) == dict.fromkeys(swapped, "miswired") | dict.fromkeys(missing, "missing")
    assert len(actions(rows)) == swaps + gaps


def test_a_renamed_host_is_one_action_and_names_puts_it_right(built, check, tmp_path):
    host = built.links.a_device.iloc[0]
    built.rename(host, "node7")
    result, rows = check()
    assert Counter(faults(rows).values()) == {"miswired": 8}
    assert actions(rows) == {
        f"check the name of {built.place(host)} ({host}): the device on all its cables calls itself node7"
    }
    assert "--names" in result.output
    assert check("--names", save(f"# hosts\nNODE7, {host}\n", tmp_path, "names.csv"))[0].exit_code == 0


def test_an_unmanaged_switch_is_unnamed_until_its_guid_is_given(built, check, tmp_path):
    text = built.text(lambda node: "Quantum Mellanox Technologies" if SPINE in node else node)
    result, rows = check(text=text)
    assert (result.exit_code, Counter(faults(rows).values())) == (1, {"unnamed": 32})
    assert check("--names", save(f'0x3 "{SPINE}"\n', tmp_path, "names.map"), text=text)[0].exit_code == 0


def test_a_switch_that_is_off_is_missing_with_its_hosts(built, check):
    built.wires = {link: wire for link, wire in built.wires.items() if LEAF not in str(wire)}
    rows = check()[1]
    assert Counter(faults(rows).values()) == {"missing": 32}
    assert actions(rows) == {f"check that {built.place(LEAF)} ({LEAF}) is on and cabled: none of its links is up"}


def test_a_switch_that_is_ready_to_split_numbers_its_ports_by_four(built, check):
    built.radix = 129
    for wire in built.wires.values():
        wire[:2] = [(node, 2 * port - 1) for node, port in wire[:2]]
    assert faults(check()[1]) == {}


def test_a_capture_of_one_switch_says_what_it_leaves_unseen(built, check):
    text = built.text().split("\n\n")[0]
    result, rows = check(text=text)
    assert (result.exit_code, Counter(faults(rows).values())) == (0, {"unseen": 32})
    assert "INCOMPLETE: 32 of 64 planned links are as planned; 32 NOT CHECKED" in result.output
    assert check("--complete", text=text)[0].exit_code == 1


def test_another_plane_is_unseen_not_missing(tmp_path):
    folder = stored(design(2, {"planes": 2, "rails": 1, "spine": None}), tmp_path)
    built = Built(folder)
    built.wires = {link: wire for link, wire in built.wires.items() if LEAF in str(wire)}
    assert Counter(faults(verify(tmp_path, folder, {"ib.txt": built.text()})[1]).values()) == {"unseen": 8}


def test_a_capture_of_another_site_matches_nothing(built, check):
    result, rows = check(text=built.text(lambda node: node.replace("f-", "x-").replace("gpu", "cpu")))
    assert (result.exit_code, Counter(row["status"] for row in rows)) == (1, {"unseen": 64, "unexpected": 64})
    assert "names no device of the plan" in result.output
    assert "NOTHING MATCHES: 0 of 64" in result.output


def test_json_and_workbook(folder, built, tmp_path):
    one, two = built.at(LEAF, "IB1/1/1"), built.at(LEAF, "IB1/3/1")
    built.swap(one, two)
    result = run("verify", folder, save(built.text(), tmp_path, "ib.txt"), "--json", "-o", tmp_path / "v.xlsx")
    report = json.loads(result.stdout)
    assert (report["verdict"], report["counts"]["ok"], report["fixes"][0]["links"]) == ("differences", 62, 2)
    assert {row["link"] for row in report["differences"]} == {one, two}
    book = cells(tmp_path / "v.xlsx")
    assert book["Fixes"][1][:3] == [
        built.place(LEAF),
        "miswired",
        report["fixes"][0]["action"],
    ]
    assert len(book["Links"]) == 65


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"notes.txt": "cabled on Monday"}, [], "notes.txt: is not a capture"),
        ({"empty.txt": ""}, [], "holds no capture"),
        ({}, ["absent.txt"], "absent.txt: cannot be read"),
        ({"ib.txt": 'Ca 1 "H-1" # "a b"'}, ["--fabric", "ff"], "did you mean f?"),
        ({"ib.txt": 'Ca 1 "H-1" # "a b"'}, ["--device", LEAF], "names the device of one LLDP table"),
        ({"ib.txt": ""}, ["-o", "out.pdf"], "ends in .xlsx or .csv"),
    ],
)
def test_bad_input(folder, tmp_path, files, options, message):
    result, rows = verify(tmp_path, folder, files, *options)
    assert (result.exit_code, rows) == (2, None)
    assert message in result.stderr
