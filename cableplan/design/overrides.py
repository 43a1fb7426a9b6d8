"""`--set KEY=VALUE`: changing a design's keys without a copy of its file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, product

from cableplan.core.errors import Place, refusal, suggest
from cableplan.core.limits import MAX_YAML_DEPTH
from cableplan.core.yamlfile import KeyPath, Tree, YamlFile, parse_yaml

_FLAG = "--set"
_BY_NAME = (("fabrics",), ("hosts",))  # One key alone never makes a new one of these, so its name is a slip.


def with_overrides(file: YamlFile, settings: Iterable[str]) -> YamlFile:
    """A key is written as errors name it, such as floor.rows.1.x. An empty value removes it."""
    for setting in settings:
        key, value = _split(setting)
        tree, path = _changed(file.tree, key.split("."), _value(key, value), ())
        assert isinstance(tree, dict)
        file = replace(file, tree=tree, set_paths=(*file.set_paths, path))
    return file


def variants(settings: Sequence[str], most: int) -> list[tuple[str, ...]]:
    """The settings all together, once for each value of a key that is set several times."""
    by_key: dict[str, list[str]] = {}
    for setting in dict.fromkeys(settings):
        by_key.setdefault(_split(setting)[0], []).append(setting)
    return list(islice(product(*by_key.values()), most)) if settings else []


def _split(setting: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals or key.count(".") > MAX_YAML_DEPTH or not all(step.strip() for step in key.split(".")):
        raise refusal(Place(_FLAG), f'cannot read "{setting[:80]}"; write KEY=VALUE, such as parts.media=single-mode')
    return key.strip(), value.strip()


def _value(key: str, text: str) -> Tree:
    is_yaml = text[:1] + text[-1:] in ("[]", "{}", '""', "''") and not text.startswith(("{rack", "{n"))
    return parse_yaml(f"value: {text}", f"{_FLAG} {key}").tree["value"] if is_yaml else text


def _changed(tree: Tree, steps: Sequence[str], value: Tree, path: KeyPath) -> tuple[Tree, KeyPath]:
    """A copy, since aliases share their trees, with the path to the first key that it did not have."""
    if not steps:
        return value, path
    place = Place(_FLAG, key=".".join(str(step + 1) if isinstance(step, int) else step for step in path))
    if isinstance(tree, list):
        if not (steps[0].isdecimal() and 1 <= int(steps[0][:9]) <= len(tree)):
            raise refusal(place, f'is a list of {len(tree)}, with no "{steps[0]}"; name an entry by its number, from 1')
        index = int(steps[0]) - 1
        item, path = _changed(tree[index], steps[1:], value, (*path, index))
        return [*tree[:index], *[item] * (item != ""), *tree[index + 1 :]], path
    if tree and isinstance(tree, str):
        raise refusal(place, f'is the single value "{tree}"; set all of it, as in {place.key}="{{{steps[0]}: ...}}"')
    entries = dict(tree or {}) if isinstance(tree, dict) else {}
    known = {key.casefold(): key for key in entries}
    # A name may itself hold a dot.
    count = next((n for n in range(len(steps), 0, -1) if ".".join(steps[:n]).casefold() in known), 1)
    key = known.get(".".join(steps[:count]).casefold(), steps[0])
    if key not in entries and value == "":
        raise refusal(place, f'has no key "{key}" to remove; give it a value, or leave the setting out')
    if key not in entries and path in _BY_NAME and len(steps) > 1:
        raise refusal(place, f'has no "{key}"; {suggest(key, entries)}')
    item, deeper = _changed(entries.get(key, ""), steps[count:], value, (*path, key))
    path = deeper if key in entries else (*path, key)
    return {name: each for name, each in (entries | {key: item}).items() if name != key or item != ""}, path
