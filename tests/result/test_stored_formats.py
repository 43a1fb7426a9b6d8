"""Designs and plans of every released format must go on opening. Never write tests/stored/ again; add to it."""

import json
import shutil

import pytest
from support import ROOT, counts, run

import cableplan

FORMAT_1 = ROOT / "tests" / "stored" / "format-1"


def test_a_format_1_plan_opens_whole():
    plan = cableplan.load_plan(FORMAT_1 / "plan")
    # 3 hosts of 2 ports on 2 leaves, which have 2 uplinks each; and 3 hosts and 3 switches on the management switch.
    assert counts(plan.links.fabric) == {"data": 6 + 4, "oob": 6}
    assert {"dac", "fiber", "trunk", "twisted-pair"} <= set(plan.cables.kind)
    assert (plan.name, plan.has_errors, list(plan.racks.rack)) == ("stored", False, ["010", "NA"])
    for name, rows in json.loads((FORMAT_1 / "plan" / "plan.json").read_text())["rows"].items():
        assert len(getattr(plan, name)) == rows > 0


@pytest.mark.parametrize(
    "command",
    ["explain plan C000001", "labels plan -o l.pdf", "export plan --to netbox -o netbox", "diff plan plan -o order"],
)
def test_later_commands_need_only_a_format_1_plan(command, tmp_path, monkeypatch):
    shutil.copytree(FORMAT_1 / "plan", tmp_path / "plan")
    monkeypatch.chdir(tmp_path)
    assert run(*command.split()).exit_code == 0


def test_a_format_1_design_revises_its_plan_with_no_work(tmp_path):
    assert run("plan", FORMAT_1 / "design.yaml", "--baseline", FORMAT_1 / "plan", "-o", tmp_path).exit_code == 0
    found = json.loads(run("diff", FORMAT_1 / "plan", tmp_path, "--json").stdout)
    assert found["cables"]["kept"] == len(cableplan.load_plan(tmp_path).cables) and found["is_revision"]
    assert (found["buy"], found["freed"]) == ({}, {})


@pytest.mark.parametrize(("old", "new", "exit_code"), [(b"\n", b"\r\n", 0), (b"C000002", b"C000020", 2)])
def test_an_edited_table_is_refused_and_other_line_ends_are_not(old, new, exit_code, tmp_path):
    path = shutil.copytree(FORMAT_1 / "plan", tmp_path / "plan") / "tables" / "cables.csv"
    path.write_bytes(path.read_bytes().replace(old, new))
    result = run("explain", tmp_path / "plan", "C000001")
    assert result.exit_code == exit_code and ("edited or damaged" in result.stderr) == bool(exit_code)
