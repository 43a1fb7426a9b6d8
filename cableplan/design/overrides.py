"""`--set KEY=VALUE` and `overrides`: changing a design's keys without a copy of its file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from itertools import islice, product

from cableplan.core.errors import Place, refusal, suggest
from cableplan.core.limits import MAX_YAML_DEPTH
from cableplan.core.python_tree import from_python
from cableplan.core.yamlfile import KeyPath, Tree, YamlFile, dotted, parse_yaml

_FLAG = "--set"
_BY_NAME = (("fabrics",), ("hosts",))  # One key alone never makes a new one of these, so its name is a slip.


def with_overrides(file: YamlFile, overrides: Iterable[tuple[str, object]], source: str) -> YamlFile:
    """A key is written as errors name it, such as floor.rows.1.x. An empty value removes it.

    `source` is what errors call the overrides.
    """
    for key, value in overrides:
        if not _is_key(key):
            raise refusal(Place(source), f'cannot read the key "{str(key)[:80]}"; write it like parts.media')
        tree, path = _changed(file.tree, key.strip().split("."), _tree(key, value, source), (), source)
        assert isinstance(tree, dict)
        file = replace(file, tree=tree, set_paths=(*file.set_paths, path), set_by=source)
    return file


def with_settings(file: YamlFile, settings: Iterable[str]) -> YamlFile:
    """Each is KEY=VALUE, from the command line."""
    return with_overrides(file, map(_split, settings), _FLAG)


def variants(settings: Sequence[str], most: int) -> list[tuple[str, ...]]:
    """The settings all together, once for each value of a key that is set several times."""
    by_key: dict[str, list[str]] = {}
    for setting in dict.fromkeys(settings):
        by_key.setdefault(_split(setting)[0], []).append(setting)
    return list(islice(product(*by_key.values()), most)) if settings else []


def _split(setting: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals or not _is_key(key):
        raise refusal(Place(_FLAG), f'cannot read "{setting[:80]}"; write KEY=VALUE, such as parts.media=single-mode')
    return key.strip(), value.strip()


def _is_key(key: object) -> bool:
    return isinstance(key, str) and key.count(".") <= MAX_YAML_DEPTH and all(step.strip() for step in key.split("."))


def _tree(key: str, value: object, source: str) -> Tree:
    """Text in brackets or quotes is YAML, unless it is a pattern of names such as {rack}-{n}."""
    text = value.strip() if isinstance(value, str) else ""
    if text[:1] + text[-1:] in ("[]", "{}", '""', "''") and not text.startswith(("{rack", "{n")):
        return parse_yaml(f"value: {text}", f"{source} {key}").tree["value"]
    if text and not isinstance(value, Enum):
        return text  # as typed, not normalized as a file is: issued plans have names that were set so
    (tree,) = from_python({key: value}, source).tree.values()
    return tree


def _changed(tree: Tree, steps: Sequence[str], value: Tree, path: KeyPath, source: str) -> tuple[Tree, KeyPath]:
    """A copy, since aliases share their trees, with the path to the first key that it did not have."""
    if not steps:
        return value, path
    place = Place(source, key=dotted(path))
    if isinstance(tree, list):
        if not (steps[0].isdecimal() and 1 <= int(steps[0][:9]) <= len(tree)):
            raise refusal(place, f'is a list of {len(tree)}, with no "{steps[0]}"; name an entry by its number, from 1')
        index = int(steps[0]) - 1
        item, path = _changed(tree[index], steps[1:], value, (*path, index), source)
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
    item, deeper = _changed(entries.get(key, ""), steps[count:], value, (*path, key), source)
    path = deeper if key in entries else (*path, key)
    return {name: each for name, each in (entries | {key: item}).items() if name != key or item != ""}, path
