"""Writing a design again, with its switches in better places."""

from pathlib import Path

from cableplan.core.errors import Place, refusal
from cableplan.core.staging import staged_file
from cableplan.core.yamlfile import parse_yaml, yaml_text
from cableplan.design.editing import relocated
from cableplan.design.load import resolve
from cableplan.search.optimizing.goals import GoalName
from cableplan.search.optimizing.search import Optimized, optimize

__all__ = ["Optimized", "optimize_file"]


def optimize_file(design: Path, output: Path, goal: GoalName, seed: int, seconds: float, force: bool) -> Optimized:
    if output.is_dir() or (output.exists() and not force):
        raise refusal(Place(str(output)), "exists; name another file with -o, or overwrite it with --force")
    text = yaml_text(design).replace("\r\n", "\n")
    found = optimize(resolve(parse_yaml(text, str(design))), text, goal, seed, seconds)
    with staged_file(output) as path:
        path.write_text(relocated(found.text, design, output), encoding="utf-8")
    return found
