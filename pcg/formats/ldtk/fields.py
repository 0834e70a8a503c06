"""LDtk's fields, which a level or an entity has one of for each that its definition declares."""

from __future__ import annotations

import json
import re
from typing import Any

Json = dict[str, Any]

SPRITE = "sprite"
"""The field that gives each entity its own tile."""
NAME = "pcg_name"
"""The field that keeps a level's name in a batch, since an identifier cannot hold every name."""

_TYPES = {bool: "Bool", int: "Int", float: "Float", str: "String", dict: "Tile", list: "EntityRef"}
_ALSO_HOLD = {("F_Text", "String"), ("F_Float", "Int")}


def type_of(value: Any) -> str:
    """A table is a tile's rectangle, and a list holds references to entities."""
    return _TYPES[type(value)]


def can_hold(definition: Json, value: Any) -> bool:
    if value is None:
        return True
    own, wanted = definition["type"], type_of(value)
    if wanted == "EntityRef":
        return own == "F_EntityRef" and (definition["isArray"] or len(value) < 2)
    return not definition["isArray"] and (own == f"F_{wanted}" or (own, wanted) in _ALSO_HOLD)


def instance(definition: Json, value: Any) -> Json:
    """Loaders read `__value`, and the editor reads `realEditorValues`."""
    type = definition["type"].removeprefix("F_")
    edited = [] if value is None else [value]
    if type == "EntityRef":
        edited = [reference["entityIid"] for reference in value or ()]
        value = value if definition["isArray"] else next(iter(value or ()), None)
    elif type == "Tile":
        edited = ["{x},{y},{w},{h}".format(**rectangle) for rectangle in edited]
    stored = f"V_{type}" if type in ("Bool", "Int", "Float") else "V_String"
    return {
        "__identifier": definition["identifier"],
        "__type": definition["__type"],
        "__value": [] if value is None and definition["isArray"] else value,
        "__tile": value if type == "Tile" else None,
        "defUid": definition["uid"],
        "realEditorValues": [{"id": stored, "params": [one]} for one in edited],
    }


def escaped(text: str) -> str:
    """JSON text without a backslash, which LDtk 1.5.3 would not escape as it saves the level.

    A character that needs one is written as in HTML, so a quotation mark is `&#34;`.
    """

    def spelled(found: re.Match[str]) -> str:
        character = json.loads(f'"{found[0]}"')
        return f"&#{ord(character)};"

    return re.sub(r'\\(u[0-9a-fA-F]{4}|["\\/bfnrt])|&(?=#[0-9]{1,5};)', spelled, text)


def unescaped(text: str) -> str:
    def spelled(found: re.Match[str]) -> str:
        return "&" if found[1] == "38" else f"\\u{int(found[1]):04x}"

    return re.sub("&#([0-9]{1,5});", spelled, text)
