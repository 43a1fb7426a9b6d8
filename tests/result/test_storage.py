import json
from pathlib import Path

import pytest
from support import design, run, save

import cableplan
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


@pytest.fixture
def out(replan, tmp_path):
    assert replan(small()).exit_code == 0
    return tmp_path / "out"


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
