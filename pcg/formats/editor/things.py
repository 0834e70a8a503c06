"""A level's entities and rooms as an editor's objects, and back again.

Editors hold only text, numbers and booleans, under names that their libraries leave free. Whatever
does not fit travels in one more field, `json`, so that nothing is lost on the way.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from ...art.tiles.tileset import tileset
from ...core.errors import InputError, located
from ...core.validation import convert
from ...kinds.grid.kind import MAX_ENTITIES
from ...kinds.grid.level import Entity, GridLevel
from ...kinds.grid.mechanisms import MECHANISM_TYPES, role_of
from ..json import parse_json

ROOM, DOORWAY = "room", "doorway"
MAX_LAYERS = 1000
MAX_THINGS = 2 * MAX_ENTITIES
"""Rooms and their doorways are objects too."""
REST = "json"
IS_ENTITY = "pcg_entity"
"""A field that says whether an object of the game's own type is part of the level."""
GODOT_TYPE = "godot_node_type"
ENTITY_TYPES = (
    "start",
    "exit",
    "key",
    "lock",
    "enemy",
    "potion",
    "treasure",
    "checkpoint",
    "inert",
    *MECHANISM_TYPES,
)
LINKS = {"key": ("opens",), "lock": ("key",), ROOM: ("neighbour",), DOORWAY: ("room", "to")}
"""The fields, by type of object, that point at other objects."""
RULED = ("color", "hp", "attack", "armor", "behavior", "sight", "wave", "heal", "tags", "depth")
"""Fields that may be typed in any letter case."""

TYPE_SYNONYMS = dict.fromkeys(("player", "hero", "spawn", "playerstart", "player_start"), "start")
TYPE_SYNONYMS |= {"goal": "exit", "stairs": "exit", "monster": "enemy", "chest": "treasure"}
SOLID = ("wall", "walls", "collision", "collisions", "solid", "solids", "obstacle", "obstacles")

_DESTINATION = ("to_x", "to_y")
_OF_MECHANISMS = ("direction", "open", "to", *_DESTINATION)
_ORIGIN = ("origin_x", "origin_y")
_MOST_FIELDS = 128
"""LDtk and CSV give every object a place for each, so they cannot be without number."""
_SPELLINGS = {"colour": "color", "armour": "armor", "behaviour": "behavior"}
_TAKEN = re.compile(
    "id|name|type|class|x|y|width|height|rotation|gid|visible|template|image|closed|parent|points"
    rf"|properties|sprite|{REST}|{IS_ENTITY}|{GODOT_TYPE}|(opens|key)(_\d+)?"
)
"""pytmx refuses a map whose object has a property named like one of its own attributes."""
_IDENTIFIER = re.compile("[A-Za-z][A-Za-z0-9_]*")
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?")

Id = int | str
Real = Annotated[float, msgspec.Meta(gt=-(2**31), lt=2**31)]
Whole = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]


@dataclass
class Thing:
    """An object on a map. Its place and size are in tiles."""

    id: Id
    type: str
    x: int
    y: int
    width: int = 1
    height: int = 1
    name: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    links: dict[str, list[Id]] = field(default_factory=dict)

    @property
    def is_entity(self) -> bool:
        return self.type not in (ROOM, DOORWAY)

    @property
    def role(self) -> str:
        """Its type, or nothing if it is the game's own object under a mechanism's type."""
        if self.type in MECHANISM_TYPES and role_of(self.type, _fields(self)) != self.type:
            return ""
        return self.type

    def __str__(self) -> str:
        return f"the {self.type} at ({self.x}, {self.y})"


def things_of(
    level: GridLevel, types: dict[tuple[str, str], type] | None = None
) -> tuple[list[Thing], list[Thing]]:
    """The level's entities, in order, and its rooms with their doorways. Ids count from 1.

    A field has one type in all things of a type. Levels that share `types` agree on it.
    """
    types = {} if types is None else types
    entities = [_of_entity(n, entity, types) for n, entity in enumerate(level.entities, 1)]
    for thing in entities:
        if thing.type not in ENTITY_TYPES and not level.walkable[thing.y, thing.x]:
            thing.fields[IS_ENTITY] = True
    keys = {thing.fields.get("color"): thing for thing in entities[::-1] if thing.type == "key"}
    for lock in entities:
        if lock.type == "lock" and (colour := lock.fields.get("color")) and colour in keys:
            lock.links["key"] = [keys[colour].id]
            keys[colour].links.setdefault("opens", []).append(lock.id)
    return entities, _of_rooms(level.kind.to_json(level).get("rooms", []), len(entities) + 1)


def _of_entity(id: int, entity: Entity, types: dict[tuple[str, str], type]) -> Thing:
    thing = Thing(id, entity.type, entity.x, entity.y, *entity.span)
    rest = with_plain_destination({**entity.properties, "type": entity.type})
    del rest["type"]
    if not _IDENTIFIER.fullmatch(entity.type) or entity.type in (
        *TYPE_SYNONYMS,
        *SOLID,
        ROOM,
        DOORWAY,
    ):
        thing.type, rest["type"] = "inert", entity.type
    if isinstance(rest.get("name"), str) and _fits(rest["name"]):
        thing.name = rest.pop("name")
    for key, size in (("width", thing.width), ("height", thing.height)):
        if size > 1:
            del rest[key]
    for key, value in list(rest.items()):
        room = (thing.type, key) in types or len(types) < _MOST_FIELDS
        free = (
            room
            and _IDENTIFIER.fullmatch(key)
            and not _TAKEN.fullmatch(key)
            and usual_name(key) == key
        )
        if (
            free
            and _fits(value)
            and types.setdefault((thing.type, key), type(value)) is type(value)
        ):
            thing.fields[key] = rest.pop(key)
    if rest:
        thing.fields[REST] = as_text(rest)
    return thing


def with_plain_destination(entity: dict[str, Any]) -> dict[str, Any]:
    """A portal's `to` as two numbers, which every editor has a field for."""
    if role_of(entity["type"], entity) != "portal":
        return entity
    others = {key: value for key, value in entity.items() if key != "to"}
    return others | dict(zip(_DESTINATION, entity["to"], strict=True))


def _read_mechanism(fields: dict[str, Any]) -> dict[str, Any]:
    """Its fields as a level file has them, however an editor or a person has put them."""
    own = {k.lower() if k.lower() in _OF_MECHANISMS else k: v for k, v in fields.items()}
    if own.keys() >= set(_DESTINATION):
        own["to"] = [number_in(str(own.pop(key))) for key in _DESTINATION]
    elif isinstance(to := own.get("to"), str):
        own["to"] = [number_in(part) for part in to.strip("[]() ").split(",")]
    elif isinstance(to, dict) and to.keys() == {"cx", "cy"}:  # LDtk's Point.
        own["to"] = [to["cx"], to["cy"]]
    if isinstance(own.get("open"), str):
        own["open"] = {"true": True, "false": False}.get(own["open"].lower(), own["open"])
    return own


def _of_rooms(rooms: list[dict[str, Any]], first: int) -> list[Thing]:
    things: list[Thing] = []
    doorways: list[Thing] = []
    for id, room in enumerate(rooms, first):
        thing = Thing(id, ROOM, *room["bounds"])
        thing.name, tags = room["template"], ", ".join(room["tags"])
        thing.fields = {"tags": tags, "depth": room["depth"]}
        thing.fields |= dict(zip(_ORIGIN, room.get("origin", ()), strict=False))
        if "transform" in room:
            thing.fields["transform"] = room["transform"]
        if not _is_plain(thing.name + tags) or _split(tags) != room["tags"]:
            thing.name, thing.fields["tags"] = "", ""
            thing.fields[REST] = as_text({key: room[key] for key in ("template", "tags")})
        thing.links["neighbour"] = [first + other for other in room["neighbours"]]
        things.append(thing)
        for door in room["doors"]:
            doorway = Thing(first + len(rooms) + len(doorways), DOORWAY, door["x"], door["y"])
            doorway.width, doorway.height = door.get("width", 1), door.get("height", 1)
            doorway.links = {"room": [id], "to": [first + door["to"]]}
            doorways.append(doorway)
    return things + doorways


def field_name_on_room(name: str, taken: Collection[str]) -> str:
    """What a property of a drawn room's map is called on its room object. Its tags are there
    already, so they get no name."""
    if name.lower() == "tags":
        return ""
    ours = ("bounds", "doors", "origin", "transform", *_ORIGIN, *taken)
    is_link = re.fullmatch(r"neighbours?(_\d+)?", name)
    return f"map_{name}" if name.lower() in ours or is_link or _TAKEN.fullmatch(name) else name


def map_fields(level: GridLevel) -> dict[str, str]:
    """What is neither terrain nor an object. Tables are JSON text."""
    data: dict[str, Any] = {"kind": level.kind.name} | level.kind.to_json(level)
    for key in ("width", "height", "tiles", "entities", "rooms"):
        data.pop(key, None)
    for glyph, group in tileset().terrain_groups(level.legend).items():
        data["legend"][glyph]["tile"] = group.name
    provenance = {key: value for key, value in level.provenance.items() if key != "note"}
    data |= {"metrics": dict(level.metrics), "provenance": provenance}
    said = {key: value for key, value in data.items() if value or value is False}
    return {key: v if isinstance(v, str) else as_text(v) for key, v in said.items()}


def as_text(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def number_in(text: str) -> Any:
    """The number that a text spells, or else the text."""
    if not (found := _NUMBER.fullmatch(text.strip())):
        return text
    number = float(found[0]) if found.lastindex else int(found[0])
    return number if math.isfinite(number) else text


def from_text(fields: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A field that holds a table as JSON text."""
    with located(f"the property {key!r}"):
        try:
            return convert(parse_json(str(fields.get(key) or "{}")), dict[str, Any])
        except InputError as error:
            raise InputError(f"it must hold a JSON object ({error})", "mend or delete it") from None


def is_table(value: object) -> bool:
    """Whether it is meant as a JSON object, unlike a game's "{name} enters"."""
    return isinstance(value, str) and bool(re.match(r'\s*\{(\s*\}|[^"]*")', value))


def rest_of(thing: Thing) -> dict[str, Any]:
    with located(thing):
        return from_text(thing.fields, REST) if is_table(thing.fields.get(REST)) else {}


def _is_plain(text: str) -> bool:
    """LDtk breaks a project when it saves a field that holds a backslash."""
    return text.isprintable() and "\\" not in text


def _fits(value: object) -> bool:
    if isinstance(value, str):
        return _is_plain(value) and value.strip() == value != ""
    return isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**31)


def usual_name(key: str) -> str:
    word = _SPELLINGS.get(key.lower(), key.lower())
    return word if word in RULED else key


def _split(tags: str) -> list[str]:
    return [tag.strip() for tag in tags.split(",") if tag.strip()]


def _fields(thing: Thing) -> dict[str, Any]:
    own = {
        usual_name(name): value
        for name, value in thing.fields.items()
        if name not in (IS_ENTITY, GODOT_TYPE) and value not in (None, "")
    }
    if is_table(own.get(REST)):
        del own[REST]
    if "type" in own:
        own["subtype"] = own.pop("type")
    if thing.type == ROOM and not isinstance(own.get("tags"), list):
        own["tags"] = _split(str(own.get("tags", "")))
    own |= rest_of(thing)
    if thing.type in MECHANISM_TYPES:
        read = _read_mechanism(own)
        return read if role_of(thing.type, read) == thing.type else own
    return own


def entity_of(thing: Thing) -> dict[str, Any]:
    """An entry of a level file's `entities`."""
    sizes = {key: size for key in ("width", "height") if (size := getattr(thing, key)) > 1}
    named = {"name": thing.name} if thing.name else {}
    return {"type": thing.type} | named | _fields(thing) | sizes | {"x": thing.x, "y": thing.y}


def false_links(things: Sequence[Thing]) -> list[Thing]:
    """The locks that point at a key whose colour does not say the same."""
    colours = {key.id: _fields(key).get("color") for key in things if key.type == "key"}
    return [
        lock
        for lock in things
        for id in lock.links.get("key", ())
        if id in colours and not (colours[id] and colours[id] == _fields(lock).get("color"))
    ]


def rooms_of(things: Sequence[Thing]) -> list[dict[str, Any]]:
    """A level file's `rooms`. Links to rooms that have been deleted are dropped."""
    rooms = [thing for thing in things if thing.type == ROOM]
    numbers = {room.id: number for number, room in enumerate(rooms)}
    if len(numbers) < len(rooms):
        raise InputError(
            "two rooms have the same id", "delete one, and draw it again in the editor"
        )

    def linked(thing: Thing, link: str) -> list[int]:
        return [numbers[id] for id in thing.links.get(link, ()) if id in numbers]

    entries: list[dict[str, Any]] = [
        {"template": room.name}
        | _fields(room)
        | {"bounds": [room.x, room.y, room.width, room.height]}
        | {"doors": [], "neighbours": linked(room, "neighbour")}
        for room in rooms
    ]
    for entry in entries:
        if entry.keys() >= set(_ORIGIN):
            entry["origin"] = [entry.pop(field) for field in _ORIGIN]
    for thing in things:
        if thing.type == DOORWAY:
            door = {"x": thing.x, "y": thing.y, "width": thing.width, "height": thing.height}
            for room, to in zip(linked(thing, "room"), linked(thing, "to"), strict=False):
                entries[room]["doors"].append(door | {"to": to})
    return entries


def require_size(width: int, height: int, most: int, editor: str) -> None:
    if not (0 < width <= most and 0 < height <= most):
        raise InputError(
            f"the map is {width}x{height} tiles, but {editor} maps may be 1x1 to {most}x{most}"
        )


def require_own_tiles(level: GridLevel) -> None:
    groups = tileset().terrain_groups(level.legend)
    if len({group.name for group in groups.values()}) < len(groups):
        raise InputError(
            "the built-in tileset has spare tiles for 16 solid and 16 walkable terrains of your "
            "own, and this level has more",
            "merge some of its legend",
        )
