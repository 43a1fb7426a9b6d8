import json

from support import OSFP, SAMPLES, apart, design, run, save, stored

import cableplan


def test_check_prints_the_summary_and_writes_nothing(tmp_path):
    result = run("check", save((SAMPLES / "superpod-127.yaml").read_text(), tmp_path))
    assert result.exit_code == 0
    assert "48 (32 leaf, 16 spine)" in result.stdout
    assert "34,748 W maximum" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["design.yaml"]


def test_a_plan_with_errors_is_written_and_exits_1(tmp_path):
    result = run("plan", save(apart(60, OSFP, OSFP, "800G", media=["dac"]), tmp_path))
    assert result.exit_code == 1
    assert "error no-media [L000001]" in result.stdout
    assert {path.name for path in (tmp_path / "design-plan").iterdir()} == {
        *(
            "cut-sheets.xlsx",
            "cut-sheets.pdf",
            "labels.pdf",
            "handoff.xlsx",
            "procurement.xlsx",
            "report.html",
            "plan.json",
            "tables",
        )
    }
    assert cableplan.load_plan(tmp_path / "design-plan").has_errors


def test_bad_input_exits_2_and_writes_nothing(tmp_path):
    result = run("plan", save(design(1, switch="QM970"), tmp_path), "--json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["problems"][0]["key"] == "fabrics.f.leaf.model"
    assert not (tmp_path / "design-plan").exists()


def test_only_names_the_near_output(tmp_path):
    result = run("plan", save(design(1), tmp_path), "--only", "tables,label")
    assert (result.exit_code, "did you mean labels" in result.stderr) == (2, True)


def test_new_writes_a_design_that_plans_and_never_overwrites(tmp_path):
    assert run("new", tmp_path / "hall #2").exit_code == 0
    path = tmp_path / "hall #2.yaml"
    assert cableplan.load_design(path).name == "hall #2"
    assert run("check", path).exit_code == 0
    before = path.read_bytes()
    assert run("new", tmp_path / "hall #2", "--from", "budget").exit_code == 2
    assert path.read_bytes() == before
    assert "superpod-127" in run("new", tmp_path / "other", "--from", "superpod-12").stderr


def test_notes_are_folded_into_a_count_unless_verbose():
    design = SAMPLES / "migration.yaml"
    notes = [
        each for each in json.loads(run("check", design, "--json").stdout)["findings"] if each["severity"] == "note"
    ]
    folded, verbose = run("check", design).stdout, run("check", design, "--verbose").stdout
    assert f"{len(notes)} notes (" in folded
    assert notes and all(note["message"] in verbose and note["message"] not in folded for note in notes)


def test_help_lists_the_commands_in_the_order_of_the_work():
    lines = run("--help").stdout.splitlines()
    steps = [line for line in lines if line.endswith(":") and not line.startswith(" ")]
    assert steps == ["Options:", "Choose:", "Design:", "Buy:", "Install:", "Accept:", "Operate:"]
    assert lines[lines.index("Accept:") + 1].split()[0] == "verify"


def test_a_first_word_that_is_a_category_lists_that_category_alone():
    assert {entry["category"] for entry in json.loads(run("catalog", "list", "Form", "--json").stdout)} == {"form"}


def test_even_force_writes_no_output_over_the_plan_that_is_read(tmp_path):
    plan = stored(design(1, {"spine": None}), tmp_path)
    quote, bom = save("part,price\nQM9700,1\n", tmp_path, "quote.csv"), plan / "tables" / "bom.csv"
    before = bom.read_bytes()
    for command in (("quotes", plan, quote), ("labels", plan), ("verify", plan / "plan.json", SAMPLES / "captures")):
        assert "is part of the plan" in run(*command, "-o", bom, "--force").stderr
    assert "is the quote itself" in run("quotes", plan, quote, "-o", quote, "--force").stderr
    assert bom.read_bytes() == before
