"""Which entities are mechanisms. A game may use the same types for objects of its own."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

MECHANISM_TYPES = ("one_way", "secret", "portal", "switch", "gate")
IS_INERT = "inert"
"""A property that takes a mechanism's rule away, if it is true."""
PLAIN_COLOR = "iron"
"""The colour of switches and gates where a text map or a graph names none."""

_DIRECTIONS = ("U", "D", "L", "R", "UP", "DOWN", "LEFT", "RIGHT")


def lacking(type: str, properties: Mapping[str, Any]) -> str:
    """What an entity of a mechanism's type needs before it has the rule, or nothing."""
    if type == "one_way" and str(properties.get("direction")).upper() not in _DIRECTIONS:
        return "direction = U, D, L or R"
    if type == "portal":
        to = properties.get("to")
        is_pair = isinstance(to, list | tuple) and len(to) == 2
        if not (is_pair and all(isinstance(n, int | float) for n in properties["to"])):
            return "to = [x, y]"
    if type == "gate" and not isinstance(properties.get("open"), bool):
        return "open = true or false"
    if type in ("switch", "gate") and not isinstance(properties.get("color"), str):
        return "a color"
    return ""


def role_of(type: str, properties: Mapping[str, Any]) -> str:
    """The type whose rule an entity has: its own, or "inert" if it only shares a mechanism's."""
    if type in MECHANISM_TYPES and (properties.get(IS_INERT) is True or lacking(type, properties)):
        return "inert"
    return type


def predates_rule(type: str, properties: Mapping[str, Any], provenance: object) -> bool:
    """Whether it looks like a mechanism in a file of 0.1.0, which had none, and must stay inert."""
    if IS_INERT in properties or role_of(type, properties) not in MECHANISM_TYPES:
        return False
    return isinstance(provenance, dict) and provenance.get("pcg") == "0.1.0"
