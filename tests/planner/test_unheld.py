"""Links that release 0.1 issued keep their parts, whatever the columns that it did not read say."""

import shutil

import pytest
from support import ROOT, messages

import cableplan


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(ROOT / "tests" / "stored" / "format-1-unread-columns", tmp_path / "project")


def revised(project, baseline, name):
    old = cableplan.load_plan(project / baseline)
    design = cableplan.load_design(project / "design.yaml")
    cableplan.write(cableplan.plan(design, baseline=old), project / name, "tables")
    new = cableplan.load_plan(project / name)
    return new, cableplan.diff(old, new).changes


def media(plan):
    return dict(zip(plan.links.a_port, plan.links.media, strict=True))


def test_every_revision_keeps_them_and_names_the_rows(project):
    for baseline, name in (("plan", "second"), ("second", "third")):
        new, changes = revised(project, baseline, name)
        assert changes.empty and not new.has_errors
        (message,) = messages(new, "sheet-not-followed")
        assert "5 issued links, in row 3 (cable type OS2), row 4 (ordered length 3 m)" in message
        assert "row 7 (route length 80 m)" in message


@pytest.mark.parametrize("heading", ["Length mtr", "Cable Length LF", "length_yds"])
def test_a_length_in_a_unit_that_the_release_did_not_know_changes_no_cable(project, heading):
    sheet = project / "links.csv"
    sheet.write_text(sheet.read_text().replace("Route Length", heading).replace(",80", ",250"))
    new, changes = revised(project, "plan", "second")
    assert changes.empty and "row 7 (route length" in messages(new, "sheet-not-followed")[0]


def test_a_row_that_is_changed_or_added_later_is_followed(project):
    revised(project, "plan", "second")
    sheet = project / "links.csv"
    sheet.write_text(sheet.read_text().replace("OS2", "AOC") + "T7,s1,swp7,,s2,swp7,OS2,,\n")
    new, changes = revised(project, "second", "third")
    assert (media(new)["swp2"], media(new)["swp7"]) == ("aoc", "single-mode")
    assert sorted(changes.change) == ["add", "add", "remove"] and sorted(changes.tag) == ["T2", "T2", "T7"]
    assert "4 issued links" in messages(new, "sheet-not-followed")[0]


def test_a_new_plan_follows_the_sheet(project):
    new = cableplan.plan(cableplan.load_design(project / "design.yaml"))
    assert (media(new)["swp2"], media(new)["swp5"]) == ("single-mode", "")
    assert not messages(new, "sheet-not-followed")
