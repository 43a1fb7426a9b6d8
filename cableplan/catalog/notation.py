"""How forms, plugs and connectors are written in a catalog."""

import re
from collections.abc import Callable
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, PlainValidator, ValidationInfo

from cableplan.catalog.forms import Top
from cableplan.catalog.mating import Mating
from cableplan.catalog.parts import Connector, End, Plug
from cableplan.core.fields import Text, scalar

_TOPS: dict[str, Top] = {top: top for top in get_args(Top)}
_POLISH = re.compile(r"\s(apc|upc)\b", re.IGNORECASE)


def _read_plug(text: str, mating: Mating) -> Plug:
    match = re.fullmatch(r"(\S+)(?:\s+(finned|flat))?\s+([1-9]\d?)\s*x\s*([1-9]\d{0,2})g", text, re.IGNORECASE)
    form = mating.form(match[1]) if match else ""
    if not match or mating.forms[form].tops != bool(match[2]):
        raise ValueError(f'cannot read "{text}" as a plug; write it like "OSFP finned 8x100G" or "QSFP56 4x50G"')
    if int(match[3]) > (most := mating.forms[form].lanes):
        raise ValueError(f'"{text}" has more lanes than the {most} of {form}; correct the form or the lanes')
    return Plug(form, _TOPS.get((match[2] or "").casefold()), int(match[3]), int(match[4]))


def read_connector(text: str, mating: Mating) -> Connector:
    if text.casefold() == "rj45":
        raise ValueError("RJ45 is no optical connector; write an RJ45 module under `port_adapters`, with `cage: RJ45`")
    match = re.fullmatch(r"(\S+)\s+(apc|upc)(?:\s+(male|female))?", text, re.IGNORECASE)
    if not match or (match[3] and not mating.connectors[mating.connector(match[1])].pins):
        raise ValueError(f'cannot read "{text}" as a connector; write it like "MPO-12 APC female" or "LC-duplex UPC"')
    return _connector_of(match[1], mating, match[2].upper(), (match[3] or "").casefold())


def _connector_of(written: str, mating: Mating, polish: str = "", gender: str = "") -> Connector:
    name = mating.connector(written)
    entry = mating.connectors[name]
    mates = tuple(map(mating.connector, entry.mates or ()))
    return Connector(name, polish, gender, entry.fibers, entry.lanes or entry.fibers // 2, entry.pins, mates)


def _end(text: str, mating: Mating) -> End:
    is_connector = _POLISH.search(text) or text.split()[0].casefold() in map(str.casefold, mating.connectors)
    return read_connector(text, mating) if is_connector else _read_plug(text, mating)


def _read_by(read: Callable[[str, Mating], object]) -> PlainValidator:
    def validate(value: Any, info: ValidationInfo) -> object:
        mating = Mating.of(info)
        assert mating, "parts are validated with `Catalog.context`"
        return read(scalar(value), mating)

    return PlainValidator(validate, json_schema_input_type=str)


def _form(written: str, info: ValidationInfo) -> str:
    mating = Mating.of(info)
    return mating.form(written) if mating and written else written


def _connector_text(written: str, info: ValidationInfo) -> str:
    mating = Mating.of(info)
    return str(read_connector(written, mating)) if mating else written


def code_of(end: End) -> str:
    """How an end is spelled in the name of a family's member."""
    if isinstance(end, Plug):
        return end.form.replace("-", "") + {"finned": "FIN", "flat": "FLAT", None: ""}[end.top]
    return end.type.removesuffix("-duplex").replace("-", "") + end.polish


PlugField = Annotated[Plug, _read_by(_read_plug)]
ConnectorField = Annotated[Connector, _read_by(read_connector)]
ConnectorTypeField = Annotated[Connector, _read_by(_connector_of)]
EndField = Annotated[End, _read_by(_end)]
# Models are stored in plans, so they keep their forms and connectors as text.
FormField = Annotated[str, AfterValidator(_form)]
ConnectorText = Annotated[Text, AfterValidator(_connector_text)]
