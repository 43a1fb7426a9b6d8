"""`cableplan diff`, and plans of one phase."""

import csv
import json

import openpyxl
import pypdfium2
import pytest
from support import SAMPLES, counts, load, messages, plan, refusal, run, save
from support.revisions import HOST, PARTS, STRUCTURED, changes, issued, link_ids, small

import cableplan
from cableplan.result.difference.compare import difference


def written(tree, folder, name, *flags):
    assert (
        run("plan", save(tree, folder, f"{name}.yaml"), "-o", folder / name, "--only", "tables", *flags).exit_code == 0
    )
    return folder / name


def test_the_migration_sample_swaps_spines_and_their_links_and_nothing_else(tmp_path):
    old, new, order = (tmp_path / name for name in ("old", "new", "order"))
    run("plan", SAMPLES / "migration-before.yaml", "-o", old, "--only", "tables")
    run("plan", SAMPLES / "migration.yaml", "-o", new, "--only", "tables", "--baseline", old)
    summary = json.loads(run("diff", old, new, "-o", order, "--json").stdout)
    # 8 leaves have 32 uplinks each. The 256 host cages and their splitters stay.
    assert summary["links"] == {"kept": 512, "remove": 256, "add": 256}
    assert summary["equipment"]["device"] == {"remove": 4, "add": 2}
    assert (summary["buy"]["7060X6-64PE"], summary["freed"]["7060DX5-64S"]) == (2, 4)
    assert summary["cables"]["kept"] == 256
    with (order / "changes.csv").open() as file:
        rows = list(csv.DictReader(file))
    labeled = {row["cable"] for row in rows if row["change"] != "remove"}
    assert len(labeled) == 256 and min(labeled) == "C000513"
    text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(order / "labels.pdf"))
    assert {word for word in text.split() if word.startswith("C00")} == labeled
    book = openpyxl.load_workbook(order / "work-order.xlsx", data_only=True)
    assert {"Summary", "Equipment", "Buy", "Freed", "Power"} <= set(book.sheetnames)
    assert sum(book[name].max_row - 1 for name in ("Remove", "Move", "Add") if name in book) == len(rows)


def test_a_plan_does_not_differ_from_itself(tmp_path):
    plan = written(small([1, 2]), tmp_path, "a")
    result = run("diff", plan, plan, "-o", tmp_path / "order")
    assert result.exit_code == 0 and "not planned against" not in result.stdout
    assert (tmp_path / "order" / "changes.csv").read_text().count("\n") == 1
    assert not (tmp_path / "order" / "labels.pdf").exists()


def test_without_a_baseline_cables_that_stay_are_relabeled(tmp_path):
    old, new = (written(small(names, parts=PARTS[1]), tmp_path, f"p{len(names)}") for names in ([1], [1, 2]))
    result = run("diff", old, new)
    assert "2 kept, 2 add, 8 relabel" in result.stdout and "not planned against" in result.stdout


def test_a_renamed_device_needs_only_labels():
    old, new = (plan(small([name], parts=PARTS[1])) for name in (1, 7))
    found = difference(old, new)
    assert changes(old, new) == {"relabel": 2} and found.equipment.empty and found.parts.empty


def test_freed_modules_are_used_again_and_freed_cables_are_not():
    old = plan(small([1], parts=PARTS[1], gpu={"racks": "A01"}))
    new = plan(small([2], parts=PARTS[1], gpu={"racks": "A12"}), old)
    parts = difference(old, new).parts.groupby("category")[["needed", "freed", "buy", "left_over"]].sum()
    assert parts.loc["module"].tolist() == [2, 2, 0, 0]
    assert parts.loc["cable"].tolist() == [2, 2, 2, 2]


def test_an_edited_work_order_is_not_overwritten(tmp_path):
    old = written(small([1]), tmp_path, "a")
    new = written(small([1, 9]), tmp_path, "b", "--baseline", old)
    order = tmp_path / "order"
    assert [run("diff", old, new, "-o", order).exit_code for _ in range(2)] == [0, 0]
    assert run("diff", old, new, "-o", order / "changes.csv").exit_code == 2
    (order / "work-order.xlsx").write_text("signed off")
    assert "has been edited" in run("diff", old, new, "-o", order).stderr
    assert run("diff", old, old, "-o", order, "--force").exit_code == 0
    assert not (order / "labels.pdf").exists()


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
    assert run("plan", path, "-o", out, "--phase", 1).exit_code == 0
    first = set(cableplan.load_plan(out).cables.cable)
    assert run("plan", path, "-o", out, "--phase", 2).exit_code == 0
    text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out / "labels.pdf"))
    assert {word for word in text.split() if word.startswith("C00")} == set(
        cableplan.load_plan(out).cables.cable
    ) - first
    assert "there is no phase 3; choose from 1, 2" in run("check", path, "--phase", 3).stderr


def test_a_device_is_in_one_phase():
    assert "phase 1 already installs h02" in refusal(small([1, 2], phases={"1": "h0[1-2]", "2": "h02"}))


def test_existing_links_stay_out_of_the_order():
    existing = {"status": "existing"}
    keys = {"gpu": dict(existing), "parts": PARTS[1]}
    unsaid = plan(small([1], f={"leaf": existing | {"racks": "N*"}}, **keys))
    assert "2 links between existing devices" in messages(unsaid, "existing-ends")[0]
    said = plan(small([1], f={"leaf": existing | {"racks": "N*", "parts": existing}}, **keys))
    assert said.bom.groupby("category").quantity.sum().to_dict() == {"device": 4, "module": 16, "cable": 8}
    assert not messages(said, "existing-ends")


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


def test_the_work_order_empties_a_device_before_it_goes():
    old = plan(small([1, 2], parts=PARTS[1]))
    equipment = difference(old, plan(small([1], parts=PARTS[1]), old)).equipment
    assert list(equipment.category[equipment.device == "h02"]) == ["module", "module", "device"]


def test_a_device_replaced_under_its_name_has_its_cables_and_modules_moved_over():
    before = small([1], parts=PARTS[1])
    after = small([1], parts=PARTS[1], gpu={"model": "H2"})
    after["models"]["H2"] = HOST
    old = plan(before)
    found = difference(old, plan(after, old))
    # The host has two ports, each with a module and a cord.
    assert counts(found.changes.reason) == {"its device is replaced": 2} and set(found.changes.change) == {"move"}
    assert list(found.changes.cable) == list(found.changes.old_cable)
    summary = found.summary()
    assert summary["equipment"] == {"device": {"remove": 1, "add": 1}, "module": {"move": 2}}
    assert (summary["buy"], summary["freed"]) == ({"GEN-H2": 1}, {"GEN-H": 1})
