import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import design, run, save

import cableplan
from cableplan.core import staging
from cableplan.outputs import deliverables

FLOOR = {"rows": [{"racks": "NA,007,N", "x": 0, "y": 0}]}


def small(hosts=2, gpu_names=None, **top):
    return design(
        hosts,
        {"spine": None, "leaf": {"racks": "N"}},
        gpu={"per_rack": 2} | ({"names": gpu_names} if gpu_names else {}),
        floor=FLOOR,
        **top,
    )


def snapshot(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def replan(tmp_path):
    return lambda tree, *flags: run("plan", save(tree, tmp_path), "-o", tmp_path / "out", *flags)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    assert run("plan", save(small(), folder), "-o", folder / "out").exit_code == 0
    return folder / "out"


@pytest.fixture
def out(written, tmp_path):
    return shutil.copytree(written, tmp_path / "out")


def test_an_untouched_plan_may_be_rewritten_and_extended(out, replan):
    (out / "notes.txt").write_text("mine")
    assert replan(small()).exit_code == 0
    assert replan(small(4)).exit_code == 0
    assert cableplan.load_plan(out).racks.rack.tolist() == ["NA", "007", "N"]
    assert (out / "notes.txt").read_text() == "mine"


def test_an_edited_file_is_not_overwritten_without_force(out, replan):
    (out / "cut-sheets.xlsx").write_bytes(b"an installer's ticks")
    before = snapshot(out)
    result = replan(small())
    assert (result.exit_code, snapshot(out)) == (2, before)
    assert "cut-sheets.xlsx: has been edited" in result.stderr
    assert replan(small(), "--only", "labels").exit_code == 0
    assert replan(small()).exit_code == 2
    assert replan(small(), "--force").exit_code == 0


@pytest.mark.parametrize("name", ["labels.pdf", "plan.json"])
def test_a_foreign_file_is_not_overwritten(name, tmp_path, replan):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("{}")
    assert replan(small()).exit_code == 2
    assert snapshot(tmp_path / "out") == {name: b"{}"}


def test_ids_never_come_to_mean_other_cables(out, replan):
    before = snapshot(out)
    result = replan(small(parts={"media": ["single-mode"]}))
    assert (result.exit_code, snapshot(out)) == (2, before)
    assert "16 ids mean or meant other cables" in result.stderr


def test_ids_that_were_dropped_are_not_used_again(out, replan):
    assert replan(small(1)).exit_code == 0
    assert "8 ids mean or meant other cables (C000009," in replan(small(gpu_names="gpu-001,other")).stderr
    assert replan(small(), "--force").exit_code == 0


def test_outputs_left_from_an_earlier_plan_are_named(out, replan):
    assert json.loads(replan(small(), "--only", "tables", "--json").stdout)["outdated_files"] == []
    assert "earlier plan: cut-sheets.pdf, cut-sheets.xlsx" in replan(small(3), "--only", "labels").stdout
    assert json.loads(replan(small(3), "--json").stdout)["outdated_files"] == []


def test_an_interrupted_run_leaves_the_old_files_whole(out, replan, monkeypatch):
    def interrupted(plan, path):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    before = snapshot(out)
    monkeypatch.setitem(deliverables.DELIVERABLES["procurement"], "procurement.xlsx", interrupted)
    assert replan(small(4)).exit_code != 0
    assert snapshot(out) == before


def test_a_file_that_is_open_elsewhere_undoes_the_whole_move(out, replan, monkeypatch):
    def locked(path, target, move=Path.replace):
        if path == out / "procurement.xlsx":
            raise PermissionError(13, "Permission denied", str(path), None, str(target))
        return move(path, target)

    before = snapshot(out)
    monkeypatch.setattr(Path, "replace", locked)
    result = replan(small(4))
    assert (result.exit_code, snapshot(out)) == (2, before)
    assert "cannot write procurement.xlsx" in result.stderr


def test_readers_ignore_unknown_columns(out):
    path = out / "tables" / "racks.csv"
    path.write_text("".join(f"{line},extra\n" for line in path.read_text().splitlines()))
    assert "extra" not in cableplan.load_plan(out).racks


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("plan.json", lambda text: text.replace('"format": 1', '"format": 2'), "upgrade cableplan"),
        ("plan.json", lambda text: text[:50], "not valid JSON"),
        ("plan.json", lambda text: "[]", "is damaged"),
        ("plan.json", lambda text: re.sub(r'"cable": 17', '"cable": 16', text), r"is damaged \(next_ids"),
        ("plan.json", lambda text: text.replace('"link": 17', '"x": 17'), r"is damaged \(next_ids"),
        ("plan.json", lambda text: text.replace('"name": "QM9700"', '"name": "x"'), r"is damaged \(parts"),
        ("plan.json", lambda text: text.replace('"QM9700": {', '"x": {'), r"is damaged \(models"),
        ("tables/links.csv", lambda text: text.replace("a_port", "port"), "no column a_port"),
        ("tables/links.csv", lambda text: text.replace(",400,", ",fast,"), "is damaged"),
        ("tables/links.csv", lambda text: "".join(text.splitlines(keepends=True)[:-1]), "has 15 rows"),
        ("tables/links.csv", lambda text: "", "is damaged"),
    ],
)
def test_a_damaged_or_newer_plan_is_refused(out, name, damage, cause):
    (out / name).write_text(damage((out / name).read_text()))
    with pytest.raises(cableplan.InputError, match=cause):
        cableplan.load_plan(out)


def test_a_damaged_plan_is_not_written_over_without_force(out, replan):
    (out / "plan.json").write_text((out / "plan.json").read_text()[:50])
    assert "plan.json: is damaged" in replan(small()).stderr
    assert replan(small(), "--force").exit_code == 0


def test_other_line_ends_are_no_edit(out, replan):
    for path in [*out.glob("tables/*.csv"), out / "plan.json", out / "report.html"]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert replan(small()).exit_code == 0


class Killed(BaseException):
    pass


@pytest.fixture
def killed(monkeypatch, tmp_path):
    """Writes a larger plan, and stops dead after so many moves: nothing is undone or cleared away."""
    monkeypatch.setattr(staging, "_LONGEST_MOVE_S", 0)

    def write(moves):
        done = []

        def replace(path, target, move=Path.replace):
            if len(done) == moves:
                raise Killed
            done.append(move(path, target))

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Path, "replace", replace)
            cableplan.write(cableplan.plan(cableplan.design_from_dict(small(4))), tmp_path / "out", only="report")

    return write


def test_the_next_run_undoes_a_kill_during_the_last_move(out, killed):
    before = snapshot(out)
    last_move = 2 * (len(list(out.glob("tables/*"))) + 2) - 1
    for moves in (1, 6, last_move):
        killed(moves)
        assert snapshot(out) != before
        assert len(cableplan.load_plan(out).links) == 16
        assert snapshot(out) == before


def test_a_file_that_was_saved_after_a_kill_stays(out, killed):
    killed(2 * (len(list(out.glob("tables/*"))) + 1))
    (out / "report.html").write_text("mine")
    os.utime(out / "report.html", (2**31, 2**31))
    assert len(cableplan.load_plan(out).links) == 16
    assert (out / "report.html").read_text() == "mine"


def test_a_single_file_replaces_only_an_empty_place_or_its_own_unedited_file(out, tmp_path):
    def compare(target, *flags):
        return run("compare", save(small(), tmp_path), "-o", target, *flags).exit_code

    mine = tmp_path / "mine.xlsx"
    mine.touch()
    assert [compare(mine), compare(mine)] == [0, 0]
    mine.write_text("ticks")
    assert (compare(mine), mine.read_text()) == (2, "ticks")
    assert compare(out / "cut-sheets.xlsx") == 2
    assert compare(mine, "--force") == 0


def test_a_terminal_that_lacks_the_letters_of_a_name_gives_no_traceback(tmp_path):
    command = [sys.executable, "-m", "cableplan", "check", save(small(name="東京ホール"), tmp_path)]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Racks" in done.stdout
