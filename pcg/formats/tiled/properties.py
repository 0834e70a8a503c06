"""Tiled's custom properties: in the tables of its JSON, and in its XML."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeGuard
from xml.etree.ElementTree import Element, SubElement

from ..editor.things import number_in

Table = dict[str, Any]

_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
_MEMBERS = "members"
"""Tiled's JSON gives a class's members no types. This key keeps those that its XML states."""


def are_tables(value: Any) -> TypeGuard[list[Table]]:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def type_of(value: Any) -> str:
    return _TYPES.get(type(value), "string")


def listed(fields: Mapping[str, Any]) -> list[Table]:
    return [
        {"name": name, "type": type_of(value), "value": value} for name, value in fields.items()
    ]


def set_property(owner: Table, name: str, value: Any, type: str = "") -> None:
    """None removes it. One that is there already keeps its type, if the value suits that."""
    properties = owner.setdefault("properties", [])
    present = next((entry for entry in properties if entry["name"] == name), None)
    if value is None:
        properties[:] = [entry for entry in properties if entry["name"] != name]
    elif present is None:
        properties.append({"name": name, "type": type or type_of(value), "value": value})
    elif not type and type_of(present.get("value")) == type_of(value) != "string":
        present["value"] = value
    elif present.get("value") != value:
        present |= {"type": type or type_of(value), "value": value}
    if not properties:
        del owner["properties"]


def values_of_type(properties: Any, type: str) -> Iterator[tuple[Table, str]]:
    """The table and the key of each value of a type, such as "file", at any depth."""
    for entry in properties if are_tables(properties) else ():
        yield from _values_of_type(entry, entry, "value", type)


def _values_of_type(said: Table, owner: Table, key: str, type: str) -> Iterator[tuple[Table, str]]:
    value = owner.get(key)
    if isinstance(value, dict):
        for name, member in _members(said).items():
            yield from _values_of_type(member, value, name, type)
    elif isinstance(value, list):
        yield from values_of_type(value, type)
    elif value is not None and said.get("type") == type:
        yield owner, key


def _members(entry: Table) -> dict[str, Table]:
    members = entry.get(_MEMBERS)
    return {str(member.get("name")): member for member in members} if are_tables(members) else {}


def properties_in(element: Element) -> list[Table]:
    return [_property(entry) for entry in element.iterfind("property")]


def _property(entry: Element) -> Table:
    type, text = entry.get("type", "string"), entry.get("value", entry.text or "")
    table: Table = {**entry.attrib, "type": type, "value": text}
    if type == "class":
        members = [_property(member) for member in entry.iterfind("properties/property")]
        table["value"] = {member.get("name", ""): member["value"] for member in members}
        stated = [
            {key: said for key, said in member.items() if key != "value"}
            for member in members
            if member["type"] != type_of(member["value"]) or len(member) > 3
        ]
        table |= {_MEMBERS: stated} if stated else {}
    elif type == "list":
        table["value"] = [_property(item) for item in entry.iterfind("item")]
    elif type == "bool":
        table["value"] = text.lower() in ("true", "1")
    elif type in ("int", "float", "object"):
        table["value"] = number_in(text)
    return table


def properties_element(properties: list[Table]) -> Element:
    element = Element("properties")
    for entry in properties:
        _add_property(element, "property", entry)
    return element


def _add_property(parent: Element, tag: str, entry: Table) -> None:
    value = entry.get("value", "")
    said = {"name": None, "type": type_of(value)} | entry
    attributes = {
        key: text
        for key, text in said.items()
        if isinstance(text, str) and key.isidentifier() and key != "value"
    }
    element = SubElement(parent, tag, attributes)
    if said["type"] == "string":
        del element.attrib["type"]
    if isinstance(value, dict):
        stated = _members(entry)
        members = [stated.get(name, {}) | {"name": name, "value": v} for name, v in value.items()]
        element.append(properties_element(members))
    elif are_tables(value):
        for item in value:
            _add_property(element, "item", item)
    elif isinstance(value, str) and "\n" in value and "\r" not in value:
        element.text = value
    else:
        element.set("value", value if isinstance(value, str) else json.dumps(value))
