"""The docs show commands that run, link to pages that exist, and have a reference that is current."""

import inspect
import json
import re
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

import jsonschema
import pytest
import typer
from ruamel.yaml import YAML
from support import ROOT, SAMPLES, plan, run, save

import cableplan
from cableplan.cli.main import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = ROOT / "docs" / "reference"


def blocks(page, language):
    return re.findall(rf"```(?:{language})\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


class Example(NamedTuple):
    arguments: list[str]
    exit_code: int
    shown: list[str]


def examples(page):
    """Each command of a page, with the lines of its output that a `console` block shows under it."""
    found = []
    for block in blocks(page, "sh|console"):
        for command, shown in re.findall(r"^(?:\$ )?cableplan (.*)\n((?:(?!\$ |cableplan ).*\n)*)", block, re.M):
            exit_code = 1 if command.endswith("# exits with 1") else 0
            found.append(Example(shlex.split(command, comments=True), exit_code, shown.splitlines()))
    return found


def words(text):
    return " ".join(text.split())


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_the_commands_that_a_page_shows_run_and_print_what_it_shows(page, clone):
    for example in examples(page):
        result = run(*example.arguments)
        assert result.exit_code == example.exit_code, (example.arguments, result.output)
        for line in example.shown:
            assert words(line.removesuffix("...")) in words(result.output)


def test_the_readmes_design_is_what_its_command_writes_and_its_python_plans(clone, capsys):
    run(*examples("README.md")[0].arguments)
    yaml = YAML(typ="safe", pure=True)
    assert yaml.load(blocks("README.md", "yaml")[0]) == yaml.load(clone / "hall-a.yaml") | {"name": "budget"}
    exec(blocks("README.md", "python")[0], {})
    assert "MMA4Z00-NS" in capsys.readouterr().out


def test_the_python_pages_examples_run(clone, capsys):
    names = {}
    for block in blocks("docs/python.md", "python"):
        exec(block, names)
    # A DGX H100 has 8 GPUs. Its 8 links and 8 uplinks take 4 twin-port modules at each of their 4 ends.
    assert names["sweep"].gpus.tolist() == [256, 256, 512, 512]
    assert names["sweep"].modules.tolist() == [16 * hosts for hosts in (32, 32, 64, 64)]
    assert len(names["difference"].changes) > 0 and (clone / "out" / "work-order" / "work-order.xlsx").exists()
    assert 'overrides: fabrics.compute.leaf.model: no model "QM970"; did you mean QM9700' in capsys.readouterr().out


def test_the_python_page_lists_each_public_name_with_its_arguments():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `(\w+)(?:\((.*?)\))?` \|", page, re.MULTILINE))
    assert sorted(listed) == dir(cableplan)
    for name in (name for name in listed if listed[name]):
        arguments = [written.partition("=")[0] for written in listed[name].split(", ") if written != "*"]
        assert arguments == list(inspect.signature(getattr(cableplan, name)).parameters)


def test_the_tutorials_design_plans_from_the_template(clone):
    run("new", "hall-a")
    before = json.loads(run("check", "hall-a.yaml", "--json").stdout)
    after = json.loads(run("check", save(blocks("docs/tutorial.md", "yaml")[0], clone), "--json").stdout)
    assert (after["assumed_floor"], after["links"], after["ordered_length_m"]) == (
        False,
        512,
        before["ordered_length_m"],
    )


def test_the_example_server_goes_into_a_design():
    server = next(block for block in blocks("docs/catalogs.md", "yaml") if "kind: server" in block)
    result = plan((SAMPLES / "starter.yaml").read_text().replace("DGX H100", "Our server") + server)
    assert not result.has_errors and len(result.links) == 32 * 8 * 2


def test_the_example_catalog_is_sound(tmp_path):
    catalog = next(block for block in blocks("docs/catalogs.md", "yaml") if block.startswith("vendor:"))
    assert run("catalog", "check", save(catalog, tmp_path)).exit_code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_files_and_functions_that_the_architecture_names_exist():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/]+(?:\.py|/))(?::(\w+))?`", page)
    assert len(named) > 40
    for path, name in named:
        found = next((base / path for base in (ROOT / "cableplan", ROOT) if (base / path).exists()), None)
        assert found, path
        assert not name or re.search(rf"^ *(def |class )?{name}\b", found.read_text(encoding="utf-8"), re.M), name


def test_the_readme_lists_every_page_and_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
    rows = "".join(line for line in readme.splitlines() if line.startswith("|"))
    assert [name for name in typer.main.get_command(app).commands if f"`{name}`" not in rows] == []


def test_every_sample_is_listed():
    page = (ROOT / "docs" / "design-file.md").read_text(encoding="utf-8")
    assert [path.stem for path in SAMPLES.glob("*.yaml") if f"`{path.stem}`" not in page] == []


def test_the_reference_is_what_make_docs_writes(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs" / "generate.py", tmp_path], check=True)
    for page in (tmp_path / "reference").glob("*.md"):
        assert page.read_text(encoding="utf-8") == (REFERENCE / page.name).read_text(encoding="utf-8")
    # How pydantic lays a schema out varies with its version; the keys do not.
    written, kept = (json.loads((f / "design.schema.json").read_text()) for f in (tmp_path / "reference", REFERENCE))
    assert keys_of(written) == keys_of(kept)


def keys_of(schema):
    parts = {name: part.get("anyOf", [part])[0] for name, part in (schema["$defs"] | {"": schema}).items()}
    return {(name, key) for name, part in parts.items() for key in part["properties"]}


def test_the_json_schema_takes_the_samples_and_not_a_mistyped_key():
    validator = jsonschema.Draft202012Validator(json.loads((REFERENCE / "design.schema.json").read_text()))
    for sample in SAMPLES.glob("*.yaml"):
        tree = YAML(typ="safe", pure=True).load(sample)
        validator.validate(tree)
    assert not validator.is_valid(tree | {"lenghts": {}})
