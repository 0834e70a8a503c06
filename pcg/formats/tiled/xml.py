"""Tiled's XML, and its conversion to and from the tables that Tiled's JSON has.

Nothing is lost either way. An element that we do not know is kept as text under the key `xml`, and
a key that no attribute can hold is kept as JSON in the attribute `json`. Tiled ignores both.
"""

from __future__ import annotations

import copy
import functools
import re
from collections.abc import Mapping
from typing import Any, TypeGuard
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import msgspec

from ...core.errors import InputError
from ..editor.things import as_text, number_in
from ..json import MAX_DEPTH, MAX_PARTS, parse_json, too_deep
from .properties import Table, are_tables, properties_element, properties_in

VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
MAX_SIDE = 2048

_TEXTS = {"name", "type", "class", "source", "template", "image", "version", "tiledversion"}
_TEXTS |= {"fontfamily", "target", "format"}
_NUMBERS = re.compile(
    "[xy]|.*(width|height|id|offset[xy]|parallax.*|count)|rotation|opacity|probability"
)
_FLAGS = {"visible", "infinite", "locked", "repeatx", "repeaty"}
_FLAGS |= {"hflip", "vflip", "dflip", "rotate", "preferuntransformed"}
_FLAGS |= {"wrap", "bold", "italic", "underline", "strikeout", "kerning"}
_ATTRIBUTE = re.compile(r"(\{[^{}\s]+\})?(?!xml)[A-Za-z_][A-Za-z0-9_.-]*")

_LAYER_TAGS = {"tilelayer": "layer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_LISTS |= {"wangcolor": "colors", "wangtile": "wangtiles"}
_LIST_TAGS = {key: tag for tag, key in _LISTS.items()}
_LISTS |= {"wangcornercolor": "colors", "wangedgecolor": "colors"}  # Before Tiled 1.5.
_WRAPPED = {"wangsets": "wangset", "animation": "frame"}
_SINGLES = {"editorsettings", "chunksize", "export", "tileoffset", "grid", "transformations"}
_SINGLES |= {"objectgroup", "text"}
_MARKS = {"ellipse", "point", "capsule"}
_IMAGE = {"source": "image", "trans": "transparentcolor"}
_IMAGE |= {"width": "imagewidth", "height": "imageheight"}
_FLATTENED = {"image": _IMAGE, "data": ("encoding", "compression"), "properties": ()}
_FLATTENED |= dict.fromkeys(("polygon", "polyline"), ("points",))
_FLATTENED |= dict.fromkeys((*_MARKS, *_WRAPPED), ())
"""The elements that have no table in JSON, with the attributes that Tiled gives them."""

_PLACED = {"name": "", "x": 0, "y": 0, "visible": True}
DEFAULTS: dict[str, Table] = {
    "map": {"type": "map"},
    "tileset": {"margin": 0, "spacing": 0},
    "layer": _PLACED | {"type": "tilelayer", "opacity": 1},
    "objectgroup": _PLACED | {"type": "objectgroup", "opacity": 1, "draworder": "topdown"},
    "imagelayer": _PLACED | {"type": "imagelayer", "opacity": 1, "image": ""},
    "group": _PLACED | {"type": "group", "opacity": 1},
    "object": {"name": "", "type": "", "visible": True, "width": 0, "height": 0, "rotation": 0},
}
"""What XML may leave out, and JSON may not."""


def parse_xml(text: str, *, comments: bool = False) -> Element:
    if text.count("<") > MAX_PARTS:
        raise InputError(f"it holds more than the limit of {MAX_PARTS:,} tags")
    if declared := re.search("<!(ENTITY|ATTLIST)", text):  # Either can swell without bound.
        raise InputError(f"it declares an XML {declared[1]}, which Tiled never does", "remove it")
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=comments))
    try:
        root = ElementTree.fromstring(text.lstrip(), parser)
    except ElementTree.ParseError as error:
        raise InputError(f"it is not valid XML: {error}") from None
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep()
    return root


def as_xml(root: Element) -> bytes:
    root = copy.deepcopy(root)
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _defaults(tag: str, said: Mapping[str, Any]) -> Table:
    """An instance of a template, or a link to a tileset, says only what is its own."""
    defaults = {} if said.get("template") or said.get("source") else DEFAULTS.get(tag, {})
    if tag == "object" and "class" in said:  # Tiled 1.9's name for its type.
        return {key: value for key, value in defaults.items() if key != "type"}
    return defaults


def as_table(element: Element) -> Table:
    """What Tiled's JSON would have. A value that is not what it should be stays text."""
    table = {name: _value(name, text) for name, text in element.items()}
    table |= {k: v for k, v in _defaults(element.tag, table).items() if k not in table}
    if element.get("json", "").startswith('{"'):
        table |= parse_json(table.pop("json"))
    if element.tag == "text":
        table["text"] = element.text or ""
    empty = {"objectgroup": "objects", "group": "layers", "map": "layers"}.get(element.tag)
    lists: dict[str, list[Any]] = {empty: []} if empty else {}
    for child in element:
        tag = child.tag
        if tag in _LAYER_TAGS.values() and element.tag != "tile":
            lists.setdefault("layers", []).append(as_table(child))
        elif tag in _SINGLES or (tag in _LISTS and element.tag == "template"):
            table[tag] = as_table(child)
        elif tag in _LISTS:
            lists.setdefault(_LISTS[tag], []).append(as_table(child))
        elif tag in _FLATTENED and not (tag == "image" and len(child)):
            table |= _flattened(child)
            table |= {f"{tag}.{k}": v for k, v in child.items() if k not in _FLATTENED[tag]}
        else:
            lists.setdefault("xml", []).append(ElementTree.tostring(child, "unicode").strip())
    if element.find("wangedgecolor") is None and element.find("wangcornercolor") is not None:
        table.setdefault("type", "corner")
    return table | lists


def _flattened(element: Element) -> Table:
    tag = element.tag
    if tag == "properties":
        return {tag: properties_in(element)}
    if tag in _WRAPPED:
        return {tag: [as_table(entry) for entry in element.iterfind(_WRAPPED[tag])]}
    if tag == "image":
        return {_IMAGE[k]: _value(k, v) for k, v in element.items() if k in _IMAGE}
    if tag == "data":
        return _tile_data(element)
    if tag in _MARKS:
        return {tag: True}
    points = (point.partition(",") for point in element.get("points", "").split())
    return {tag: [{"x": number_in(x), "y": number_in(y)} for x, _, y in points]}


def _tile_data(data: Element) -> Table:
    if data.find(".//tile") is not None:
        raise InputError("its Tile Layer Format is XML", "choose another in Tiled's Map Properties")
    is_base64 = data.get("encoding") == "base64"

    def content(part: Element) -> Table:
        text = (part.text or "") + "".join(comment.tail or "" for comment in part)
        if is_base64:
            return {"data": text.strip()}
        try:
            return {"data": msgspec.json.decode(f"[{text}]", type=list[int])}
        except msgspec.DecodeError:
            return {"data": [None]}

    chunks = [as_table(chunk) | content(chunk) for chunk in data.iterfind("chunk")]
    packing = (
        {"encoding": "base64", "compression": data.get("compression", "")} if is_base64 else {}
    )
    is_blank = not "".join(data.itertext()).strip()
    return packing | ({"chunks": chunks} if chunks or is_blank else content(data))


@functools.lru_cache(maxsize=4096)
def _value(name: str, text: str) -> Any:
    if name in _FLAGS:
        return text in ("1", "true")
    if name == "wangid":
        if re.fullmatch("0x[0-9a-fA-F]{1,8}", text):  # Before Tiled 1.5: a digit for each place.
            return [int(digit, 16) for digit in text[2:].zfill(8)[::-1]]
        return [number_in(colour) for colour in text.split(",")]
    if name == "trans":
        return "#" + text.removeprefix("#")
    number = text if name in _TEXTS else number_in(text)
    return number if _NUMBERS.fullmatch(name) or _spelled(number) == text else text


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_spelled, value))
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return str(int(value) if is_whole else value)


def as_element(tag: str, table: Table) -> Element:
    """The reverse of `as_table`."""
    element, defaults = Element(tag), _defaults(tag, table)
    left = {k: v for k, v in table.items() if k not in defaults or v != defaults[k]}
    if tag == "text" and isinstance(left.get("text"), str):
        element.text = left.pop("text")
    if isinstance(left.get("image"), str):
        said = {name: _spelled(left.pop(key)) for name, key in _IMAGE.items() if key in left}
        said |= {"trans": said["trans"].removeprefix("#")} if "trans" in said else {}
        element.append(Element("image", said))
    if tag == "layer":
        element.append(_data_element(left))
    for key in list(left):
        if (children := _children(key, left[key])) is not None:
            element.extend(children)
            del left[key]
    # Tiled needs a tileset before the layers that use it, and an image before its tiles.
    late = {"tileset": 2, "tile": 2, "wangcolor": 2} | dict.fromkeys(_LAYER_TAGS.values(), 3)
    late |= {"editorsettings": -1, "properties": 0, "wangsets": 3, "wangtile": 3, "object": 3}
    element[:] = sorted(element, key=lambda child: late.get(child.tag, 1))
    rest = {}
    for key, value in left.items():
        owner, _, name = key.partition(".")
        child = element.find(owner) if name and owner in _FLATTENED else None
        if child is not None and _ATTRIBUTE.fullmatch(name):
            child.set(name, str(value))
        elif _is_attribute(key, value):
            element.set(key, _spelled(value))
        else:
            rest[key] = value
    if rest:
        element.set("json", as_text(rest))
    return element


def _is_attribute(key: str, value: Any) -> bool:
    """Whether it would be read back as it is."""
    text = _spelled(value)
    if key == "version":  # Old JSON has it as a number.
        return text.isprintable()
    back = _value(key, text)
    is_same = back == value and (key in _FLAGS or not isinstance(value, bool))
    is_text = not re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", text)
    return is_same and is_text and key != "json" and bool(_ATTRIBUTE.fullmatch(key))


def _children(key: str, value: Any) -> list[Element] | None:
    """The elements that a key stands for, if it stands for any."""
    if key in _SINGLES and isinstance(value, dict):
        return [as_element(key, value)]
    if key in _MARKS and isinstance(value, bool):
        return [Element(key)] if value else []
    if key == "xml" and _are_texts(value):
        return list(parse_xml(f"<xml>{''.join(value)}</xml>", comments=True))
    if not are_tables(value):
        return None
    if key == "layers":
        return [as_element(_layer_tag(layer), layer) for layer in value]
    if key in _LIST_TAGS:
        return [as_element(_LIST_TAGS[key], entry) for entry in value]
    if key == "properties":
        return [properties_element(value)]
    if key in _WRAPPED:
        wrapper = Element(key)
        wrapper.extend(as_element(_WRAPPED[key], entry) for entry in value)
        return [wrapper]
    if key in ("polygon", "polyline"):
        points = (_spelled([point.get("x", 0), point.get("y", 0)]) for point in value)
        return [Element(key, points=" ".join(points))]
    return None


def _are_texts(value: Any) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _layer_tag(layer: Table) -> str:
    by_content = "objectgroup" if "objects" in layer else "group" if "layers" in layer else "layer"
    return _LAYER_TAGS.get(str(layer.get("type")), by_content)


def _data_element(layer: Table) -> Element:
    """It takes its keys out of the layer."""

    def fill(element: Element, tiles: Any, width: Any) -> None:
        if isinstance(tiles, str):
            data.set("encoding", "base64")
            element.text = tiles
        elif isinstance(tiles, list):
            step = width if isinstance(width, int) and width > 0 else len(tiles) or 1
            rows = (",".join(map(str, tiles[at : at + step])) for at in range(0, len(tiles), step))
            element.text = "\n" + ",\n".join(rows).replace(".0", "") + "\n"

    data = Element("data", encoding=str(layer.pop("encoding", "csv")))
    if compression := layer.pop("compression", ""):
        data.set("compression", str(compression))
    fill(data, layer.pop("data", None), layer.get("width"))
    for chunk in layer.pop("chunks") if are_tables(layer.get("chunks")) else ():
        data.append(as_element("chunk", {k: v for k, v in chunk.items() if k != "data"}))
        fill(data[-1], chunk.get("data"), chunk.get("width"))
    return data
