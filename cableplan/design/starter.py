"""Starting a design from a sample."""

import json
import re
from pathlib import Path

from cableplan.core.errors import Place, refusal, suggest
from cableplan.core.shipped import shipped
from cableplan.core.staging import move_into_place, staging


def write_starter(name: Path, sample: str) -> Path:
    samples = {path.stem: path for path in sorted(shipped("samples").glob("*.yaml"))}
    wanted = sample.casefold().removesuffix(".yaml")
    if wanted not in samples:
        raise refusal(Place("--from"), f'no sample "{sample}"; {suggest(wanted, samples)}')
    if name.name in ("", ".."):
        raise refusal(Place(str(name)), "is no name for a project; give one such as hall-a")
    path = name if name.suffix.casefold() in (".yaml", ".yml") else name.with_name(f"{name.name}.yaml")
    # A JSON string is a YAML string too.
    project = path.stem if re.fullmatch(r"\w[\w.-]*", path.stem) else json.dumps(path.stem, ensure_ascii=False)
    text = re.sub(r"(?m)^name: .*$", lambda line: f"name: {project}", samples[wanted].read_text(encoding="utf-8"))
    with staging(path.parent) as scratch:
        if path.exists():
            raise refusal(Place(str(path)), "already exists; choose another name, or remove it")
        (scratch / path.name).write_text(text, encoding="utf-8")
        move_into_place(scratch, path.parent, [path.name])
    return path
