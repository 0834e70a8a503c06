"""Tiled's documents are built as XML, and spelled as XML or as JSON."""

from __future__ import annotations

import copy
import functools
import json
import re
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import msgspec

from ...core.errors import InputError
from ..editor.things import number_in
from ..json import MAX_DEPTH, MAX_PARTS, too_deep

VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
MAX_SIDE = 2048

_TYPE_NAMES = {bool: "bool", int: "int", float: "float"}
_TEXTS = {"name", "type", "class", "source", "template", "image", "version", "tiledversion"}
_FLAGS = {"visible", "infinite", "hflip", "vflip", "rotate", "preferuntransformed"}
_LAYERS = {"layer", "objectgroup", "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_LISTS |= {"wangcolor": "colors", "wangtile": "wangtiles", "chunk": "chunks"}
_PLACED = {"name": "", "x": 0, "y": 0, "visible": True}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "map": {"type": "map"},
    "tileset": {"margin": 0, "spacing": 0},
    "layer": _PLACED | {"type": "tilelayer", "opacity": 1},
    "objectgroup": _PLACED | {"type": "objectgroup", "opacity": 1, "draworder": "topdown"},
    "object": _PLACED | {"type": "", "width": 0, "height": 0, "rotation": 0},
}
"""What XML may leave out, and JSON may not."""


def parse_xml(text: str) -> Element:
    if text.count("<") > MAX_PARTS:
        raise InputError(f"it holds more than the limit of {MAX_PARTS:,} tags")
    if declared := re.search("<!(ENTITY|ATTLIST)", text):  # Either can swell without bound.
        raise InputError(f"it declares an XML {declared[1]}, which Tiled never does", "remove it")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(f"it is not valid XML: {error}") from None
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep()
    return root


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


def as_json(root: Element, tileset: Mapping[str, Any]) -> bytes:
    """With its tileset embedded. A line for each of the map's keys, and for each layer."""
    dump = msgspec.json.encode
    data = as_table(root) | {"tilesets": [{"firstgid": 1, **tileset}]}
    layers = b",\n".join(map(dump, data.pop("layers")))
    lines = [dump(key) + b":" + dump(value) for key, value in data.items()]
    return b"{" + b",\n".join([*lines, b'"layers":[\n' + layers + b"]"]) + b"}\n"


def as_table(element: Element) -> dict[str, Any]:
    """What Tiled's JSON would have. A value that is not what it should be stays text."""
    defaults = {} if element.get("template") else _DEFAULTS.get(element.tag, {})
    table = defaults | {k: _value(k, v) for k, v in element.items()}
    lists: dict[str, list[Any]] = {"objects": []} if element.tag == "objectgroup" else {}
    for child in element:
        tag = child.tag
        if tag in _LAYERS and element.tag != "tile":
            lists.setdefault("layers", []).append(as_table(child))
        elif tag in _LISTS and element.tag != "template":
            lists.setdefault(_LISTS[tag], []).append(as_table(child))
        elif tag == "properties":
            table[tag] = [_property(entry) for entry in child]
        elif tag in ("wangsets", "animation"):
            table[tag] = [as_table(entry) for entry in child]
        elif tag == "image":
            names = {"source": "image", "trans": "transparentcolor"}
            table |= {names.get(k, f"image{k}"): _value(k, v) for k, v in child.items()}
        elif tag == "data":
            table |= _tile_data(child)
        elif tag in ("polygon", "polyline"):
            points = (point.partition(",") for point in child.get("points", "").split())
            table[tag] = [{"x": number_in(x), "y": number_in(y)} for x, _, y in points]
        else:
            table[tag] = tag in ("ellipse", "point") or as_table(child)
    return table | lists


def _tile_data(data: Element) -> dict[str, Any]:
    if data.find(".//tile") is not None:
        raise InputError("its Tile Layer Format is XML", "choose another in Tiled's Map Properties")

    def content(part: Element) -> dict[str, Any]:
        if data.get("encoding") == "base64":
            return {"data": part.text or ""}
        try:
            return {"data": msgspec.json.decode(f"[{part.text or ''}]", type=list[int])}
        except msgspec.DecodeError:
            return {"data": [None]}

    chunks = [as_table(chunk) | content(chunk) for chunk in data]
    packing = {key: value for key, value in data.items() if key == "compression"}
    return packing | ({"chunks": chunks} if chunks else content(data))


@functools.lru_cache(maxsize=4096)
def _value(name: str, text: str) -> Any:
    if name in _FLAGS:
        return text == "1"
    if name == "wangid":
        return [number_in(colour) for colour in text.split(",")]
    if name == "trans":
        return "#" + text.removeprefix("#")
    return text if name in _TEXTS else number_in(text)


def _property(entry: Element) -> dict[str, Any]:
    type, text = entry.get("type", "string"), entry.get("value", entry.text or "")
    value: Any = text
    if type == "class":
        members = map(_property, entry.iterfind("properties/property"))
        value = {member.get("name", ""): member["value"] for member in members}
    elif type == "bool":
        value = text == "true"
    elif type in ("int", "float", "object"):
        value = number_in(text)
    return {**entry.attrib, "type": type, "value": value}
