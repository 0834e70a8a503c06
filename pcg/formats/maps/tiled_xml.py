"""Tiled's documents are built as XML, and spelled as XML or as JSON."""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...errors import InputError
from ...files import read_text

VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
MAX_SIDE = 2048

_TYPE_NAMES = {bool: "bool", int: "int", float: "float"}
_TEXTS = ("name", "type", "class", "source", "image", "version", "tiledversion", "value", "trans")
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_LISTS |= {"wangcolor": "colors", "wangtile": "wangtiles"}
_PLACED = {"name": "", "x": 0, "y": 0, "visible": True}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "map": {"type": "map"},
    "tileset": {"margin": 0, "spacing": 0},
    "layer": _PLACED | {"type": "tilelayer", "opacity": 1},
    "objectgroup": _PLACED | {"type": "objectgroup", "opacity": 1, "draworder": "topdown"},
    "object": _PLACED | {"type": "", "width": 0, "height": 0, "rotation": 0},
}
"""What XML may leave out, and JSON may not."""


def read_xml(path: Path) -> Element:
    try:
        return ElementTree.fromstring(read_text(path))
    except ElementTree.ParseError as error:
        raise InputError(f"it is not valid XML: {error}") from None


def node(tag: str, **attributes: object) -> Element:
    return Element(tag, {name: str(value) for name, value in attributes.items()})


def add(parent: Element, tag: str, **attributes: object) -> Element:
    parent.append(child := node(tag, **attributes))
    return child


def add_properties(
    parent: Element, fields: Mapping[str, Any], links: Mapping[str, Any] | None = None
) -> None:
    """`links` hold the ids of objects."""
    if fields or links:
        properties = add(parent, "properties")
        for name, value in fields.items():
            typed = {"type": _TYPE_NAMES[type(value)]} if type(value) in _TYPE_NAMES else {}
            add(
                properties,
                "property",
                name=name,
                **typed,
                value=json.dumps(value) if typed else value,
            )
        for name, id in (links or {}).items():
            add(properties, "property", name=name, type="object", value=id)


def as_xml(root: Element) -> bytes:
    root = copy.deepcopy(root)
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def as_json(root: Element) -> bytes:
    """A line for each of the map's keys, and for each layer."""
    dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    data = _table(root)
    layers = ",\n".join(map(dump, data.pop("layers")))
    lines = [f"{dump(key)}:{dump(value)}" for key, value in data.items()]
    return ("{" + ",\n".join([*lines, f'"layers":[\n{layers}]']) + "}\n").encode()


def _table(element: Element) -> dict[str, Any]:
    table = _DEFAULTS.get(element.tag, {}) | {k: _value(k, v) for k, v in element.items()}
    if element.tag == "objectgroup":
        table["objects"] = []
    for child in element:
        tag = child.tag
        if tag in _LAYERS and element.tag == "map":
            table.setdefault("layers", []).append(_table(child))
        elif tag in _LISTS:
            table.setdefault(_LISTS[tag], []).append(_table(child))
        elif tag == "properties":
            table[tag] = [_property(entry) for entry in child]
        elif tag in ("wangsets", "animation"):
            table[tag] = [_table(entry) for entry in child]
        elif tag == "image":
            names = {"source": "image", "trans": "transparentcolor"}
            table |= {names.get(k, f"image{k}"): _value(k, v) for k, v in child.items()}
        elif tag == "data":
            table[tag] = json.loads(f"[{child.text}]")
        elif tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.attrib["points"].split())
            table[tag] = [{"x": _value("x", x), "y": _value("y", y)} for x, y in points]
        else:
            table[tag] = tag in ("ellipse", "point") or _table(child)
    return table


def _value(name: str, text: str) -> Any:
    if name in ("visible", "infinite", "hflip", "vflip", "rotate", "preferuntransformed"):
        return text == "1"
    if name == "wangid":
        return [int(colour) for colour in text.split(",")]
    if name == "trans":
        return "#" + text.removeprefix("#")
    if name not in _TEXTS and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return text


def _property(entry: Element) -> dict[str, Any]:
    type, text = entry.get("type", "string"), entry.get("value", entry.text or "")
    value: Any = text
    if type == "class":
        members = map(_property, entry.iterfind("properties/property"))
        value = {member["name"]: member["value"] for member in members}
    elif type in ("bool", "int", "float", "object"):
        value = json.loads(text)
    return {**entry.attrib, "type": type, "value": value}
