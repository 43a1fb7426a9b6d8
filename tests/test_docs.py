import re
import shlex

import pytest
from support import ROOT, plan, run, save

from cableplan.catalog import entries, models, stocks
from cableplan.core.findings import Code
from cableplan.core.schema import Schema
from cableplan.design import floor_keys, keys


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_readmes_design_and_commands_run(tmp_path, monkeypatch, capsys):
    assert not plan(blocks("README.md", "yaml")[0]).has_errors
    monkeypatch.chdir(tmp_path)
    for line in blocks("README.md", "sh")[1].splitlines():
        assert run(*shlex.split(line, comments=True)[1:]).exit_code == 0
    exec(blocks("README.md", "python")[0], {})
    assert "MMA4Z00-NS" in capsys.readouterr().out


def test_the_example_catalog_is_sound(tmp_path):
    assert run("catalog", "check", save(blocks("docs/catalogs.md", "yaml")[0], tmp_path)).exit_code == 0


@pytest.mark.parametrize(
    ("page", "modules"), [("design-file", (keys, floor_keys)), ("catalogs", (entries, models, stocks))]
)
def test_every_key_is_documented(page, modules):
    words = set(re.findall(r"\w+", (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")))
    names = {module.__name__ for module in modules}
    schemas = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Schema) and value.__module__ in names
    ]
    assert {key for schema in schemas for key in schema.model_fields} - words == set()


def test_every_finding_is_documented():
    text = (ROOT / "docs" / "outputs.md").read_text(encoding="utf-8")
    assert all(f"| `{code.text}` | {code.severity} | {code.meaning} |" in text for code in Code)
