"""YAML read as plain text, lists and mappings, with the line of every key."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from cableplan.core.errors import Place, Problem, refusal
from cableplan.core.limits import MAX_YAML_BYTES, MAX_YAML_DEPTH, MAX_YAML_NAMES, MAX_YAML_VALUES
from cableplan.core.ranges import count_names
from cableplan.core.textfile import read_text

Tree: TypeAlias = "str | list[Tree] | dict[str, Tree]"
KeyPath: TypeAlias = tuple[str | int, ...]

_SYNTAX_REMEDY = 'check the indentation and brackets, and put quotes around text that holds [ ] { } * or ": "'


@dataclass(frozen=True)
class YamlFile:
    name: str
    tree: dict[str, Tree]
    lines: dict[KeyPath, int]
    problems: tuple[Problem, ...]  # faults that did not stop the reading
    set_paths: tuple[KeyPath, ...] = ()  # the keys that were overridden
    set_by: str = "--set"  # what errors call the source of those

    def place(self, *path: str | int) -> Place:
        """Where a key is written; for a key that is not, the line of its nearest parent."""
        if any(path[: len(changed)] == changed for changed in self.set_paths):
            return Place(self.set_by, key=dotted(path))
        line = next((self.lines[path[:n]] for n in range(len(path), -1, -1) if path[:n] in self.lines), 1)
        return Place(self.name, line, dotted(path))


def read_yaml(path: Path) -> YamlFile:
    return parse_yaml(yaml_text(path), str(path))


def yaml_text(path: Path) -> str:
    return read_text(path, MAX_YAML_BYTES, "use ranges to shorten it")


def parse_yaml(text: str, name: str) -> YamlFile:
    try:
        try:
            tree = (builder := TreeBuilder(name)).document(YAML(typ="base").parse(text))
        except YAMLError:  # libyaml is much faster, but it refuses what users write, such as {oversubscription: 3:1}.
            tree = (builder := TreeBuilder(name)).document(YAML(typ="base", pure=True).parse(text))
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        started = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        remedy = "indent with spaces, not tabs" if "\\t" in str(error.problem) else _SYNTAX_REMEDY
        raise refusal(Place(name, mark.line + 1), f"not valid YAML: {error.problem}{started}; {remedy}") from None
    except (YAMLError, AssertionError):  # the parser asserts on a %YAML version that it does not know
        raise refusal(Place(name), "holds characters or directives that YAML forbids; save it as plain text") from None
    if not isinstance(tree, dict):
        raise refusal(Place(name, 1), "holds no keys; expected lines such as `name: hall-a`")
    return YamlFile(name, tree, builder.lines, tuple(builder.problems))


def quoted(text: str) -> str:
    """The text as it may be written in YAML. A JSON string is a YAML string too."""
    return text if re.fullmatch(r"\w[\w.-]*", text) else json.dumps(text, ensure_ascii=False)


def dotted(path: Sequence[str | int]) -> str:
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in path)


@dataclass
class TreeBuilder:
    """Builds the tree from parser events, so that limits apply before an alias or a nesting can grow."""

    name: str
    lines: dict[KeyPath, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    anchors: dict[str, tuple[Tree, int, int]] = field(default_factory=dict)  # each with its values and names
    values: int = 0
    names: int = 0

    def document(self, stream: Iterator[Any]) -> Tree:
        tree: Tree = ""
        for event in stream:
            if isinstance(event, events.NodeEvent):
                found = self.value(event, stream, ())
                if tree and found:
                    raise refusal(self.at(event), "a second document starts here; remove the --- line above it")
                tree = tree or found
        return tree

    def at(self, event: Any, path: KeyPath = ()) -> Place:
        return Place(self.name, event.start_mark.line + 1, dotted(path))

    def value(self, event: Any, stream: Iterator[Any], path: KeyPath) -> Tree:
        values, names = self.values, self.names
        if len(path) > MAX_YAML_DEPTH:
            raise refusal(self.at(event), f"nests deeper than {MAX_YAML_DEPTH} levels; flatten it")
        if isinstance(event, events.AliasEvent):
            return self.alias(event)
        tree: Tree
        if isinstance(event, events.ScalarEvent):
            tree = str(event.value).strip()
            self.grow(event, 1, count_names(tree) if "[" in tree else 0)
        elif isinstance(event, events.SequenceStartEvent):
            tree = self.sequence(stream, path)
        else:
            tree = self.mapping(stream, path)
        if event.anchor:
            self.anchors[event.anchor] = (tree, self.values - values + 1, self.names - names)
        return tree

    def alias(self, event: Any) -> Tree:
        if event.anchor not in self.anchors:
            raise refusal(self.at(event), f"*{event.anchor} refers to no anchor; if it is a name, put it in quotes")
        tree, values, names = self.anchors[event.anchor]
        self.grow(event, values, names)
        return tree

    def grow(self, event: Any, values: int, names: int) -> None:
        self.values += values
        self.names += names
        if self.values > MAX_YAML_VALUES:
            raise refusal(self.at(event), f"has over {MAX_YAML_VALUES:,} values, with aliases expanded; use fewer")
        if self.names > MAX_YAML_NAMES:
            raise refusal(self.at(event), f"its ranges stand for over {MAX_YAML_NAMES:,} names in all; narrow them")

    def sequence(self, stream: Iterator[Any], path: KeyPath) -> list[Tree]:
        items: list[Tree] = []
        while not isinstance(event := next(stream), events.SequenceEndEvent):
            self.lines[*path, len(items)] = event.start_mark.line + 1
            items.append(self.value(event, stream, (*path, len(items))))
        return items

    def mapping(self, stream: Iterator[Any], path: KeyPath) -> dict[str, Tree]:
        entries: dict[str, Tree] = {}
        merged: dict[str, Tree] = {}
        while not isinstance(event := next(stream), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                raise refusal(self.at(event, path), f"a key must be plain text; {_SYNTAX_REMEDY}")
            key = str(event.value).strip()
            if key in entries:
                message = f"is repeated (first on line {self.lines[*path, key]}); keep one"
                self.problems.append(Problem(self.at(event, (*path, key)), message))
            self.lines[*path, key] = event.start_mark.line + 1
            tree = self.value(next(stream), stream, (*path, key))
            if key == "<<" and isinstance(tree, dict):
                merged = tree
            else:
                entries[key] = tree
        return merged | entries
