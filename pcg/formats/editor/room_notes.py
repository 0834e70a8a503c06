"""What a map of drawn rooms says of itself, so that it reads back as exactly its level."""

from __future__ import annotations

import collections
from collections.abc import Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
import numpy as np

from ...core.errors import InputError, located
from ...core.validation import convert
from ...grid.directions import AROUND
from ...kinds.grid.level import FLOOR, WALL, Entity, GridLevel
from .settings import PREFIX, MapSettings
from .things import (
    ENTITY_TYPES,
    IS_ENTITY,
    REST,
    Id,
    Thing,
    as_text,
    entity_of,
    rest_of,
    things_of,
    usual_name,
)

if TYPE_CHECKING:
    from .drawing import Drawing
    from .write_back import Editor

_SETTING = "room_art"
PROPERTY = PREFIX + _SETTING


class _StandIn(NamedTuple):
    """A spawner whose object and entity say the same thing in different ways: `colour` for `color`,
    say, or a reference with the id that it had in its room.
    """

    reads_as: dict[str, Any]
    entity: dict[str, Any]


class RoomNotes(msgspec.Struct):
    objects: str = ""
    """The ids of the rooms' objects, spawners aside. They are no entities, whatever their types."""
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
                kept = {key: value for key, value in thing.fields.items() if key == IS_ENTITY}
                thing.name, thing.fields = "", kept | {REST: as_text(own.entity)}
        walkable = {glyph: terrain.walkable for glyph, terrain in drawing.legend.items()}
        walkable |= {WALL: False, FLOOR: True}
        for glyph, places in self.terrain.items():
            for x, y in places if glyph in walkable else ():
                is_within = 0 <= x < drawing.width and 0 <= y < drawing.height
                if is_within and solid[y, x] != walkable[glyph]:
                    drawing.glyphs[y, x] = ord(glyph)

    def follow_terrain(self, editor: Editor, level: GridLevel) -> None:
        """Forget the glyphs that the level no longer has, before its tiles are painted."""

        def has(glyph: str, x: int, y: int) -> bool:
            return 0 <= x < level.width and 0 <= y < level.height and level.tiles[y][x] == glyph

        terrain = {
            glyph: [place for place in places if has(glyph, *place)]
            for glyph, places in self.terrain.items()
        }
        if terrain != self.terrain:
            self.terrain = terrain
            self.save(editor)

    def follow_spawners(
        self, editor: Editor, before: Sequence[Thing], level: GridLevel, ids: Mapping[Id, Id]
    ) -> None:
        """Write to each spawner's object the properties that differ in the level, and no others.

        `before` has the map's objects as they were read. `ids` gives the object of each entity,
        which is already in its new place.
        """
        was = {thing.id: entity_of(thing) for thing in before}
        noted = {id: own.entity for id, own in self.entities.items() if was.get(id) == own.entity}
        if not noted:
            return
        types = {entity["type"] for entity in noted.values()}
        self.entities = {}
        self.save(editor)
        objects = {thing.id: thing for thing in editor.drawing().things}
        meant = {}
        for new, entity in zip(things_of(level)[0], level.entities, strict=True):
            id = ids[new.id]
            is_added = id not in was and entity.type in types
            if is_added or noted.get(str(id), {}).get("type") == entity.type:
                old = entity_of(objects[id]) if is_added else noted[str(id)]
                meant[id] = _entry(entity)
                _write_changes(editor, objects[id], old, meant[id], new.fields.keys())
        for thing in editor.drawing().things:
            if thing.id in meant and entity_of(thing) != meant[thing.id]:
                self.entities[str(thing.id)] = _StandIn(entity_of(thing), meant[thing.id])
        self.save(editor)

    def save(self, editor: Editor) -> None:
        editor.set_property(PROPERTY, as_text(msgspec.to_builtins(self)))


def _entry(entity: Entity) -> dict[str, Any]:
    return {"type": entity.type, "x": entity.x, "y": entity.y, **entity.properties}


def _write_changes(
    editor: Editor, thing: Thing, old: Mapping[str, Any], new: Mapping[str, Any], plain: Set[str]
) -> None:
    """A property keeps the name that the object has for it. A new one that is not among the
    `plain` ones, which any editor can hold, goes into the field `json`.
    """
    names = {"name": "name"} | {usual_name(name): name for name in thing.fields}
    names |= {"subtype": "type"} if "type" in thing.fields else {}
    rest = dict(rest_before := rest_of(thing))
    for key in {**old, **new}:
        value, name = new.get(key), names.get(usual_name(key))
        if key in ("type", "x", "y") or as_text(old.get(key)) == as_text(value):
            continue
        if key not in new and usual_name(key) in map(usual_name, new):
            continue  # Only its spelling differs.
        rest.pop(key, None)
        if name is None and key not in plain:
            rest |= {key: value} if key in new else {}
            continue
        if isinstance(value, list | dict) and editor.document.family == "tiled":
            value = as_text(value)
        if not editor.set_field(thing, name or key, value):
            raise InputError(f"the field {key!r} of {thing} cannot hold {as_text(value)}")
    if rest != rest_before:
        editor.set_field(thing, REST, as_text(rest) if rest else None)


def add_notes(editor: Editor, level: GridLevel, spawners: Sequence[Entity]) -> set[str]:
    """Add the notes to a map that has the rooms, and none of the level's objects yet.

    `spawners` are the entities that the rooms' spawners are, as they were drawn. Their objects
    then count as entities, so writing the level back moves, changes or removes them. Returns the
    types of those objects.
    """
    drawing = editor.drawing()
    solid, notes = drawing.solid(), RoomNotes()
    free = collections.defaultdict(list)
    for thing in drawing.things:
        free[thing.type, thing.x, thing.y].append(thing)
    for spawner in spawners:
        type = drawing.type_of(spawner.type)
        # The middle of an object that lies between two tiles is in either, once it is turned.
        near = (free[type, spawner.x + dx, spawner.y + dy] for dx, dy in ((0, 0), *AROUND))
        if spawner.type not in ENTITY_TYPES and (found := next(filter(None, near), None)):
            thing = found.pop(0)
            if type != spawner.type:  # Otherwise a `monster`, say, would be read as our enemy.
                thing.fields[REST] = as_text({"type": spawner.type})
                editor.set_field(thing, REST, thing.fields[REST])
            notes.entities[str(thing.id)] = _StandIn(entity_of(thing), _entry(spawner))
            if solid[spawner.y : spawner.y + 1, spawner.x : spawner.x + 1].any():
                editor.set_field(thing, IS_ENTITY, True)
    others = (str(thing.id) for thing in drawing.things if str(thing.id) not in notes.entities)
    notes.objects = " ".join(others)
    plain = np.isin(level.glyphs, (ord(WALL), ord(FLOOR)))
    differs = (drawing.glyphs != level.glyphs) & (~plain | (solid != level.walkable))
    for y, x in np.argwhere(differs).tolist():
        notes.terrain.setdefault(level.tiles[y][x], []).append((x, y))
    notes.save(editor)
    return {own.entity["type"] for own in notes.entities.values()}
