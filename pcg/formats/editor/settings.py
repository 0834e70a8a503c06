"""The properties of a map that hold a level's settings, among those that are the game's own."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from ...core.errors import InputError
from ...core.kind import Kind
from .things import from_text, is_table

PREFIX = "pcg_"
"""Where the game uses the name of a setting for something else, the setting has this in front."""
ORDER = f"{PREFIX}order"
"""The ids of the objects in the level's order, where the map lists them in another."""
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class MapSettings:
    def __init__(self, properties: Mapping[str, Any]) -> None:
        self._spelled = {name.lower(): name for name in properties}
        self._values = {name.lower(): value for name, value in properties.items()}
        self._values |= {
            name.removeprefix(PREFIX): value
            for name, value in self._values.items()
            if name.startswith(PREFIX)
        }

    def text(self, name: str) -> str:
        value = self._values.get(name)
        return "" if value is None else str(value)

    def table(self, name: str) -> dict[str, Any]:
        """Empty unless the property is written as a JSON object."""
        return from_text(self._values, name) if is_table(self._values.get(name)) else {}

    def solution(self) -> str | None:
        return self.text("solution") if re.fullmatch("(?i)[UDLR]+", self.text("solution")) else None

    def tables(self, kind: Kind[Any]) -> dict[str, Any]:
        """Only one that the kind's level files have is an error if it cannot be read."""
        needed = {"provenance", *_keys_of(kind)}
        tables = {}
        for name in self._values.keys() - {"width", "height"}:
            try:
                tables[name] = self.table(name)
            except InputError:
                if name in needed:
                    raise
        return {name: table for name, table in tables.items() if table}

    def switches(self, kind: Kind[Any]) -> dict[str, Any]:
        """The kind's settings that are true or false, which a property may also hold as text."""
        fields = (field for type in kind.file_types() for field in msgspec.structs.fields(type))
        said = {f.name: self.text(f.name).strip().lower() for f in fields if f.type is bool}
        return {name: _TRUTHS[text] for name, text in said.items() if text in _TRUTHS}

    def is_the_games(self, name: str, kind: Kind[Any]) -> bool:
        """Whether the map has a property of this name that is not our setting."""
        if not self.text(name) or name in self.switches(kind):
            return False
        if name == "kind":
            return self.text(name).lower() != kind.name
        return not (self.solution() if name == "solution" else is_table(self._values[name]))

    def left_out(self, kind: Kind[Any]) -> list[str]:
        """The game's properties that could be mistaken for settings."""
        names = {"kind", *_keys_of(kind)} - {"width", "height", "tiles", "entities", "rooms"}
        return [name for name in sorted(names) if self.is_the_games(name, kind)]

    def property_for(self, name: str, kind: Kind[Any]) -> str:
        """The property to write a setting to."""
        if PREFIX + name in self._spelled or self.is_the_games(name, kind):
            name = PREFIX + name
        return self._spelled.get(name, name)


def _keys_of(kind: Kind[Any]) -> set[str]:
    return {key for type in kind.file_types() for key in type.__struct_fields__}
