"""What a map of drawn rooms says of itself, so that it reads back as exactly its level."""

from __future__ import annotations

import collections
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
import numpy as np

from ...core.errors import located
from ...core.validation import convert
from ...grid.directions import AROUND
from ...kinds.grid.level import FLOOR, WALL, GridLevel
from .settings import PREFIX, MapSettings
from .things import ENTITY_TYPES, REST, as_text, entity_of

if TYPE_CHECKING:
    from .drawing import Drawing
    from .write_back import Editor

_SETTING = "room_art"
PROPERTY = PREFIX + _SETTING


class _StandIn(NamedTuple):
    """An object that does not read as exactly the entity that it stands for."""

    reads_as: dict[str, Any]
    entity: dict[str, Any]


class RoomNotes(msgspec.Struct):
    objects: str = ""
    """The ids of those that came with the rooms. They are the game's, whatever their types."""
    terrain: dict[str, list[tuple[int, int]]] = {}
    """The places of each glyph that the tiles do not tell from plain floor or wall, as a door's."""
    entities: dict[str, _StandIn] = {}
    """By the object's id. Once a person has changed the object, it reads as what it says."""

    @classmethod
    def of(cls, settings: MapSettings) -> RoomNotes | None:
        table = settings.table(_SETTING)
        with located(f"the property {PROPERTY!r}"):
            return convert(table, cls) if table else None

    def apply(self, drawing: Drawing) -> None:
        """A glyph is forgotten where an edit has made floor of its wall, or wall of its floor."""
        theirs, solid = set(self.objects.split()), drawing.solid()
        drawing.things[:] = [thing for thing in drawing.things if str(thing.id) not in theirs]
        for thing in drawing.things:
            if (own := self.entities.get(str(thing.id))) and own.reads_as == entity_of(thing):
                thing.x, thing.y = (convert(own.entity.get(axis), int, PROPERTY) for axis in "xy")
                thing.name, thing.fields = "", {REST: as_text(own.entity)}
        walkable = {glyph: terrain.walkable for glyph, terrain in drawing.legend.items()}
        walkable |= {WALL: False, FLOOR: True}
        for glyph, places in self.terrain.items():
            for x, y in places if glyph in walkable else ():
                is_within = 0 <= x < drawing.width and 0 <= y < drawing.height
                if is_within and solid[y, x] != walkable[glyph]:
                    drawing.glyphs[y, x] = ord(glyph)

    def follow(self, editor: Editor, level: GridLevel) -> None:
        """Forget the glyphs that the level no longer has, before its tiles are painted."""

        def has(glyph: str, x: int, y: int) -> bool:
            return 0 <= x < level.width and 0 <= y < level.height and level.tiles[y][x] == glyph

        terrain = {
            glyph: [place for place in places if has(glyph, *place)]
            for glyph, places in self.terrain.items()
        }
        if terrain != self.terrain:
            notes = msgspec.structs.replace(self, terrain=terrain)
            editor.set_property(PROPERTY, as_text(msgspec.to_builtins(notes)))


def add_notes(editor: Editor, level: GridLevel) -> set[int]:
    """To a map that has the rooms and none of the level's objects yet.

    An entity such as a spawner came from an object of a room, which then stands for it and gets
    its further properties. Returns the places of those among the level's entities.
    """
    drawing = editor.drawing()
    free, adopted = collections.defaultdict(list), {}
    for thing in drawing.things:
        free[thing.type, thing.x, thing.y].append(thing)
    for number, entity in enumerate(level.entities):
        # The middle of an object that lies between two tiles is in either, once it is turned.
        near = (free[entity.type, entity.x + dx, entity.y + dy] for dx, dy in ((0, 0), *AROUND))
        if entity.type not in ENTITY_TYPES and (found := next(filter(None, near), None)):
            adopted[(thing := found.pop(0)).id] = number
            for name, value in entity.properties.items():
                if name not in (*thing.fields, *entity_of(thing)) and isinstance(
                    value, int | float
                ):
                    editor.set_field(thing, name, value)
    drawing = editor.drawing() if adopted else drawing
    notes = RoomNotes(" ".join(str(one.id) for one in drawing.things if one.id not in adopted))
    for thing in drawing.things:
        if thing.id in adopted:
            own = level.entities[adopted[thing.id]]
            meant = {"type": own.type, "x": own.x, "y": own.y, **own.properties}
            if entity_of(thing) != meant:
                notes.entities[str(thing.id)] = _StandIn(entity_of(thing), meant)
    plain = np.isin(level.glyphs, (ord(WALL), ord(FLOOR)))
    differs = (drawing.glyphs != level.glyphs) & (~plain | (drawing.solid() != level.walkable))
    for y, x in np.argwhere(differs).tolist():
        notes.terrain.setdefault(level.tiles[y][x], []).append((x, y))
    editor.set_property(PROPERTY, as_text(msgspec.to_builtins(notes)))
    return set(adopted.values())
