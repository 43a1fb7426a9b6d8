"""Plans of one phase."""

import pypdfium2
import pytest
from support import counts, load, messages, plan, refusal, run, save
from support.deliverables import rows
from support.revisions import PARTS, STRUCTURED, changes, issued, link_ids, small

import cableplan
from cableplan.result.difference.compare import difference

PHASES = {"1": "h[01-05]", "2": "h[06-16]"}


@pytest.mark.parametrize("parts", [*PARTS[:2], STRUCTURED])
def test_phases_buy_each_part_once_under_the_end_states_ids(parts):
    design = load(small(range(1, 17), phases=PHASES, parts=parts))
    whole, first, second = (cableplan.plan(design, phase=phase) for phase in (None, 1, 2))
    assert counts(first.devices.role[first.devices.role != "panel"]) == {"host": 5, "leaf": 2, "spine": 4}
    assert len(first.links) == 5 * 2 + 2 * 8
    assert link_ids(first) < link_ids(whole) == link_ids(second)
    assert issued(first) < issued(whole) == issued(second)
    bought = [plan.bom.set_index("part").quantity for plan in (whole, first, second)]
    assert bought[1].add(bought[2], fill_value=0).to_dict() == bought[0].to_dict()
    assert set(first.ends.device) <= {"", *first.devices.device}
    assert first.power.optics_max_w.sum() < second.power.optics_max_w.sum() == whole.power.optics_max_w.sum()
    summary = difference(first, second).summary()
    assert summary["buy"] == bought[2].to_dict() and summary["is_revision"]
    assert summary["cables"]["remove"] == summary["cables"]["move"] == 0
    assert "BOM is for this one alone" in messages(second, "phase")[0]


def test_the_next_phase_may_be_written_over_the_last_and_labels_only_its_own_cables(tmp_path):
    path, out = save(small(range(1, 17), phases=PHASES, parts=PARTS[1]), tmp_path), tmp_path / "out"
    assert run("plan", path, "-o", out, "--phase", 1, "--only", "labels").exit_code == 0
    first = set(cableplan.load_plan(out).cables.cable)
    assert run("plan", path, "-o", out, "--phase", 2, "--only", "labels").exit_code == 0
    text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out / "labels.pdf"))
    assert {word for word in text.split() if word.startswith("C00")} == set(
        cableplan.load_plan(out).cables.cable
    ) - first
    assert "there is no phase 3; choose from 1, 2" in run("check", path, "--phase", 3).stderr


def test_a_device_is_in_one_phase():
    assert "phase 1 already installs h02" in refusal(small([1, 2], phases={"1": "h0[1-2]", "2": "h02"}))


def scattered(last=16, keys=(), **top):
    """Phase 1 has the first unit and the third, so its leaves are not the first few."""
    keys = {"leaf": {"racks": "with-hosts"}} | dict(keys)
    return load(small(range(1, last + 1), 1, f=keys, phases={"1": "h01,h09", "2": f"h[02-08,10-{last}]"}, **top))


@pytest.mark.parametrize("parts", [PARTS[0], STRUCTURED])
def test_a_baseline_that_is_one_phase_keeps_the_end_states_ids(parts):
    design = scattered(parts=parts)
    second = cableplan.plan(design, baseline=cableplan.plan(design, phase=1), phase=2)
    assert issued(second) == issued(cableplan.plan(design))
    assert second.manifest.revision == 2 and not messages(second, "partial-baseline")


@pytest.mark.parametrize("keys", [{}, {"racks_per_unit": 1}])
def test_one_phase_of_another_end_state_stays_as_it_is(keys):
    first = cableplan.plan(scattered(16, keys), phase=1)
    grown = cableplan.plan(scattered(20, keys), baseline=first)
    assert counts(grown.devices.role)["leaf"] == 5
    assert issued(first) < issued(grown) and set(changes(first, grown)) == {"add"}
    assert "phase 1 of another end state" in messages(grown, "partial-baseline")[0]


def test_hosts_that_the_phases_leave_out_are_reported():
    (message,) = messages(plan(small(range(1, 5), phases={"1": "h01", "2": "h02"})), "unphased-hosts")
    assert "2 that no phase names (h03, h04)" in message


def test_a_leg_that_waited_for_its_host_is_labeled_patched_and_tested_in_that_phase(tmp_path):
    tree = {
        "format": 1,
        "name": "legs",
        "floor": {"rows": [{"racks": "A1,N1", "x": 0, "y": 0}]},
        "hosts": {"s": {"model": "Generic 25G server", "names": "s[1-2]", "racks": "A1"}},
        "fabrics": {
            "f": {"protocol": "ethernet", "speed": "25G", "attach": {"s": "data"}, "rails": 1}
            | {"leaf": {"model": "SN4600C", "racks": "N1"}, "parts": {"media": ["multimode"]}}
        },
        "phases": {"1": "s1", "2": "s2"},
    }
    out = tmp_path / "out"
    assert run("plan", save(tree, tmp_path), "-o", out, "--phase", 2, "--only", "cut-sheets,labels").exit_code == 0
    to_patch = [row for row in rows(out / "cut-sheets.xlsx", "Patch") if row["Status"] != "existing"]
    assert [(row["Device"], row["End"], row["Phase"]) for row in to_patch] == [("s2", "A3", 2), ("s2", "A4", 2)]
    assert (out / "test-ids.csv").read_text().split() == ["C000001-A3", "C000001-A4"]
    assert "C000001" in "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out / "labels.pdf")
    )

    assert run("asbuilt", out, out / "cut-sheets.xlsx", "-o", tmp_path / "record").exit_code == 1
    assert "seat ends A3 at s2 data0, A4 at s2 data1" in (tmp_path / "record" / "punch-list.csv").read_text()
    results = save("Cable ID,Loss (dB)\nC000001-A3,0.2\nC000001-A4,0.3", tmp_path, "results.csv")
    assert run("asbuilt", out, results, "-o", tmp_path / "record").exit_code == 0
