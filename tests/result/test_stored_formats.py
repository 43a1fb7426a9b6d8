"""Designs and plans of every release must go on opening. Never write tests/stored/ again; add to it.

The plan in format-1-with-columns was written by release 0.2.0, and the others by 0.1.0.
"""

import csv
import json
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from support import ROOT, counts, csv_rows, run

import cableplan
from cableplan.core.plan_tables import PLAN_TABLES, Cables
from cableplan.core.tables import Table, number, text, whole
from cableplan.result.storage import load
from cableplan.result.storage.older import completed

STORED = ROOT / "tests" / "stored"
FORMAT_1 = STORED / "format-1"
PROJECTS = sorted(folder.name for folder in STORED.iterdir())


def manifest(folder):
    return json.loads((folder / "plan.json").read_text())


def as_written(folder):
    pass


def with_crlf(folder):
    for path in [folder / "plan.json", *folder.glob("tables/*.csv")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def with_own_column(folder):
    """Saved as Excel does. In `cables` it has the name of a column that `later_release` adds."""
    for path in folder.glob("tables/*.csv"):
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([["added_text", *header], *(["mine, not yours", *row] for row in rows)])


@pytest.fixture
def this_release():
    pass


@pytest.fixture
def later_release(monkeypatch):
    """One that declares three more columns of `cables`."""
    added = {
        "added_text": text("New.").added("9.0", older="none"),
        "added_whole": whole("New.").added("9.0", older=1),
        "added_number": number("New.").added("9.0", older=float("nan")),
    }
    first, *others = Cables.columns.items()
    monkeypatch.setattr(Cables, "columns", dict([first, *added.items(), *others]))


@pytest.fixture
def project(request, tmp_path):
    return shutil.copytree(STORED / getattr(request, "param", "format-1"), tmp_path / "project")


def test_a_format_1_plan_opens_whole():
    plan = cableplan.load_plan(FORMAT_1 / "plan")
    # 3 hosts of 2 ports on 2 leaves, which have 2 uplinks each; and 3 hosts and 3 switches on the management switch.
    assert counts(plan.links.fabric) == {"data": 6 + 4, "oob": 6}
    assert {"dac", "fiber", "trunk", "twisted-pair"} <= set(plan.cables.kind)
    assert (plan.name, plan.has_errors, list(plan.racks.rack)) == ("stored", False, ["010", "NA"])
    for name, rows in manifest(FORMAT_1 / "plan")["rows"].items():
        assert len(getattr(plan, name)) == rows > 0


def test_its_settings_and_parts_are_typed():
    stored = cableplan.load_plan(STORED / "format-1-assumed-floor" / "plan").manifest
    assert (stored.settings.power.pue, stored.settings.rules[0].spares.min) == (1.3, 1)
    assert {part.name: part.unit_price for part in stored.parts if part.unit_price} == {
        "DGX H100": 2000,
        "QM9700": 1000,
    }


@pytest.mark.parametrize("name", PLAN_TABLES)
def test_a_column_that_the_first_release_lacked_says_what_older_plans_hold(name):
    path = FORMAT_1 / "plan" / "tables" / f"{name}.csv"
    released = path.read_text().splitlines()[0].split(",") if path.exists() else []
    assert PLAN_TABLES[name].first_columns() == released, "declare a new column with .added(release, older=value)"


@pytest.mark.parametrize(
    ("project", "saved", "release"),
    [
        *((project, as_written, "this_release") for project in PROJECTS),
        *((project, with_own_column, "later_release") for project in PROJECTS),
        ("format-1", with_crlf, "this_release"),
        ("format-1", with_own_column, "this_release"),
        ("format-1", as_written, "later_release"),
        ("format-1-with-columns", with_crlf, "later_release"),
    ],
    indirect=["project"],
)
def test_a_stored_plan_opens_and_its_design_revises_it_with_no_work(project, saved, release, request, tmp_path):
    request.getfixturevalue(release)
    folder = project / "plan"
    recorded, cables = manifest(folder), csv_rows(folder / "tables" / "cables.csv")
    saved(folder)

    old = cableplan.load_plan(folder)
    assert list(old.cables.columns) == list(Cables.columns)
    assert list(zip(old.cables.cable, old.cables.part, strict=True)) == [(row["cable"], row["part"]) for row in cables]

    design = cableplan.load_design(project / "design.yaml")
    cableplan.write(cableplan.plan(design, baseline=old, phase=recorded["phase"] or None), tmp_path / "new", "tables")
    assert manifest(tmp_path / "new")["parent"] == recorded["hash"]
    found = cableplan.diff(old, cableplan.load_plan(tmp_path / "new"))
    assert found.changes.empty and found.orders.empty


@pytest.mark.parametrize("project", PROJECTS, indirect=True)
def test_no_table_of_a_revision_or_phase_names_a_link_or_cable_that_it_lacks(project):
    old = cableplan.load_plan(project / "plan")
    new = cableplan.plan(cableplan.load_design(project / "design.yaml"), baseline=old, phase=old.manifest.phase or None)
    for column, ids in (("link", new.links.link), ("cable", new.cables.cable)):
        for name in (name for name, table in PLAN_TABLES.items() if column in table.columns):
            assert set(getattr(new, name)[column]) <= {"", *ids}, name


@pytest.mark.usefixtures("later_release")
@pytest.mark.parametrize("saved", [as_written, with_own_column])
def test_an_added_column_has_its_declared_value_in_an_older_plan(project, saved):
    saved(project / "plan")
    cables = cableplan.load_plan(project / "plan").cables
    assert (set(cables.added_text), set(cables.added_whole), cables.added_number.isna().all()) == ({"none"}, {1}, True)


@pytest.mark.usefixtures("later_release")
@pytest.mark.parametrize("saved", [as_written, with_crlf])
def test_an_older_plan_is_not_taken_for_edited_when_it_is_written_over(project, saved):
    saved(project / "plan")
    result = run("plan", project / "design.yaml", "-o", project / "plan", "--only", "tables")
    assert result.exit_code == 0, result.output
    assert "added_whole" in csv_rows(project / "plan" / "tables" / "cables.csv")[0]


def test_a_column_of_the_users_own_is_not_written_over(project):
    with_own_column(project / "plan")
    result = run("plan", project / "design.yaml", "-o", project / "plan", "--only", "tables")
    assert result.exit_code == 2 and "cables.csv: has been edited" in result.stderr


@pytest.mark.usefixtures("later_release")
@pytest.mark.parametrize("project", PROJECTS, indirect=True)
def with_keys_of(original, copy):
    """Without the keys that a later release adds."""
    return {key: with_keys_of(original[key], copy[key]) for key in original} if isinstance(original, dict) else copy


def test_an_older_plan_is_written_again_as_it_was(project, tmp_path):
    cableplan.write(cableplan.load_plan(project / "plan"), tmp_path / "copy", only="tables")
    for path in (project / "plan").glob("tables/*.csv"):
        assert (tmp_path / "copy" / "tables" / path.name).read_bytes() == path.read_bytes()
    copied, original = manifest(tmp_path / "copy"), manifest(project / "plan")
    assert with_keys_of(original, copied | {"files": original["files"]}) == original


def test_a_plan_of_a_later_release_opens_here(project, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(Cables, "columns", Cables.columns | {"added": number("New.").added("9.0", older=0.5)})
        assert run("plan", project / "design.yaml", "-o", project / "later", "--only", "tables").exit_code == 0
    with_crlf(project / "later")
    opened, design = cableplan.load_plan(project / "later"), cableplan.load_design(project / "design.yaml")
    pd.testing.assert_frame_equal(opened.cables, cableplan.plan(design).cables)
    assert cableplan.diff(opened, cableplan.plan(design, baseline=opened)).changes.empty


def test_an_added_table_is_empty_in_an_older_plan(monkeypatch):
    class Crews(Table):
        crew = text("New.").added("9.0", older="")

    monkeypatch.setitem(PLAN_TABLES, "crews", Crews)
    monkeypatch.setitem(load.TABLE_FILES, "crews", "tables/crews.csv")
    table = load.read_table(FORMAT_1 / "plan", "crews", load.read_manifest(FORMAT_1 / "plan"))
    assert (list(table.columns), len(table)) == (["crew"], 0)


@pytest.mark.parametrize(
    "command",
    ["explain plan C000002", "labels plan -o l.pdf", "export plan --to netbox -o netbox", "diff plan plan -o order"],
)
@pytest.mark.parametrize("project", PROJECTS, indirect=True)
def test_later_commands_need_only_the_stored_plan(command, project, monkeypatch):
    (project / "design.yaml").unlink()
    monkeypatch.chdir(project)
    assert run(*command.split()).exit_code == 0


@pytest.mark.parametrize("release", ["this_release", "later_release"])
def test_an_edited_table_is_refused(project, release, request):
    request.getfixturevalue(release)
    path = project / "plan" / "tables" / "cables.csv"
    path.write_bytes(path.read_bytes().replace(b"C000002", b"C000020"))
    result = run("explain", project / "plan", "C000001")
    assert result.exit_code == 2 and "cables.csv: has been edited or damaged" in result.stderr


@pytest.mark.parametrize("saved", [lambda text: text.replace(",", ";"), lambda text: "Our cables\n" + text])
def test_a_table_saved_in_another_layout_is_refused_with_that_cause(project, saved):
    path = project / "plan" / "tables" / "cables.csv"
    path.write_text(saved(path.read_text()))
    with pytest.raises(cableplan.InputError, match=r"cables\.csv: has been saved with another separator than commas"):
        cableplan.load_plan(project / "plan")


def test_an_older_phase_buys_the_card_that_it_puts_into_an_earlier_chassis():
    leaf, spine = {"model": "SN4600C", "uplinks": 16}, {"model": "QFX10008"}
    fabric = {"protocol": "ethernet", "speed": "100G", "attach": {"h": "data"}, "rails": 1, "hosts_per_unit": 4}
    tree = {"format": 1, "name": "cards", "hosts": {"h": {"model": "Generic 100G server", "names": "h[1-8]"}}}
    tree |= {"fabrics": {"data": fabric | {"leaf": leaf, "spine": spine}}, "phases": {1: "h[1-4]", 2: "h[5-8]"}}
    second = cableplan.plan(cableplan.design_from_dict(tree), phase=2)
    stored = replace(second, manifest=second.manifest.model_copy(update={"columns": {}}))
    assert completed(stored).cards.status.tolist() == ["existing", "new"]
