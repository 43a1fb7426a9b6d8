"""`extends`: a model that is another one, with changes. It is written out in full before it is validated."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cableplan.catalog.models import Model, find_model, no_model
from cableplan.core.errors import refusal, suggest
from cableplan.core.words import squeezed
from cableplan.core.yamlfile import YamlFile

_SECTIONS = ("ports", "slots")
_REMOVED = "none"


def with_whole_models(file: YamlFile, known: Mapping[str, Model]) -> YamlFile:
    """The file with every key that its models inherit. One may extend a known model, or one above it in the file."""
    written = file.tree.get("models")
    if not isinstance(written, dict):
        return file
    whole: dict[str, Any] = {}
    above: dict[str, str] = {}  # the names of those in `whole`, by their loose spelling
    for name, keys in written.items():
        base = keys.get("extends") if isinstance(keys, dict) else None
        if not isinstance(keys, dict) or not isinstance(base, str) or not base:
            whole[name], above[squeezed(name)] = keys, name
            continue
        if own := above.get(squeezed(base)):
            base, inherited = own, whole[own] if isinstance(whole[own], dict) else {}
        elif found := find_model(base, known):
            base, inherited = found, known[found].model_dump(mode="json", exclude_unset=True, exclude_none=True)
        else:
            is_below = squeezed(base) in (squeezed(other) for other in written if other != name)
            message = f"{base} is written below it; move that up" if is_below else no_model(base, known, whole)
            raise refusal(file.place("models", name, "extends"), message)
        # The base's source does not vouch for what is changed here.
        inherited = {key: value for key, value in inherited.items() if key not in ("evidence", "source", "note")}
        whole[name] = _with_groups(file, name, inherited, keys) | {"extends": base}
        above[squeezed(name)] = name
    return replace(file, tree=file.tree | {"models": whole})


def _with_groups(file: YamlFile, name: str, inherited: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
    """A port group may also be removed, or move between `ports` and `slots`."""
    model: dict[str, Any] = _merged(inherited, keys)
    if isinstance(caveats := inherited.get("unconfirmed"), list) and "unconfirmed" not in keys:
        model["unconfirmed"] = [key for key in caveats if key not in keys] or None
    groups = {section: model[section] for section in _SECTIONS if isinstance(model.get(section), dict)}
    stated: dict[str, dict[str, Any]] = {
        section: keys[section] if isinstance(keys.get(section), dict) else {} for section in _SECTIONS
    }
    had = [group for section in _SECTIONS for group in inherited.get(section, ())]
    for section, other in (_SECTIONS, _SECTIONS[::-1]):
        for group, value in stated[section].items():
            if value == _REMOVED and group not in had:
                message = f'the {keys["extends"]} has no port group "{group}" to remove; {suggest(group, had)}'
                raise refusal(file.place("models", name, section, group), message)
        gone = stated[other].keys() - stated[section].keys()
        if section in groups:
            model[section] = {g: value for g, value in groups[section].items() if g not in gone and value != _REMOVED}
    return model


def _merged(base: Any, changes: Any) -> Any:
    """Mappings merge key by key. Anything else, a list too, is replaced whole."""
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    # Cages have a form or a built-in optic, and a new form has its own top.
    has_new_form = changes.get("form", base.get("form")) != base.get("form")
    dropped = ("optic", "top") if has_new_form else ("form", "top") if "optic" in changes else ()
    kept = {key: value for key, value in base.items() if key not in dropped}
    return kept | {key: _merged(base.get(key), value) for key, value in changes.items()}
