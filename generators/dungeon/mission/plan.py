"""What a graph's marks and `options.contents` ask for, as entities that have no place yet."""

from __future__ import annotations

import collections
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pcg.core.brief import Brief
from pcg.core.errors import InputError, located, unknown
from pcg.kinds.dungeon.archetypes import COLORS, Archetype, Catalog
from pcg.kinds.dungeon.level import IS_SHORTCUT
from pcg.kinds.grid.level import Entity
from pcg.kinds.grid.mechanisms import PLAIN_COLOR

from ..contents.spawning import BOSS_COLOR
from ..layout.graph import PORTAL_MARK, Graph, Way, read_graph, walk
from ..layout.slots import ABSENT, START
from ..options import RoomOptions

SMALL, SECRET = "small", "secret"
OPENERS = ("key", "switch")
MAX_PIECES = 2_000

_SWITCH = re.compile("(?:([a-z0-9_]+)-)?switch")
_GATE = re.compile("(?:(?!open-gate)([a-z0-9_]+)-)?(open-)?gate")


class Piece(NamedTuple):
    entity: Entity
    room: int
    toward: int = ABSENT
    """The room that its portal leads to, or that lies beyond the door which it covers."""


class MissionPlan:
    def __init__(self, graph: Graph, contents: Mapping[str, Sequence[str]], catalog: Catalog):
        self.graph = graph
        self._archetypes = {archetype.name.lower(): archetype for archetype in catalog.archetypes}
        self.tags: list[str] = []
        """The keys of `contents` that stand for all the rooms of a tag."""
        with located("options.contents"):
            self.contents = list(self._read_contents(contents))
        with located("options.graph"):
            self.barriers = {way: self._barrier(way) for way in graph.ways if way.is_barred}
            """The lock, gate or secret of each link that has one."""
        held = sorted(self.contents, key=lambda piece: piece.entity.type != "key")
        self.pieces = [*held, *self._built_in()]
        """All that is to be placed. Keys come first, and so get a room's best places."""
        if len(self.pieces) > MAX_PIECES:
            cause = f"the mission has more than the limit of {MAX_PIECES:,} things"
            raise InputError(cause, place="options")

    @classmethod
    def of(cls, brief: Brief, options: RoomOptions) -> MissionPlan | None:
        if not options.graph:
            if options.contents:
                cause = "it needs a graph that names the rooms"
                raise InputError(cause, "add options.graph", place="options.contents")
            return None
        with located("options.graph"):
            graph = read_graph(options.graph)
        contents = {
            room: [names] if isinstance(names, str) else names
            for room, names in options.contents.items()
        }
        return cls(graph, contents, Catalog.of(brief.settings))

    @property
    def decides_locks(self) -> bool:
        """Whether it is the whole mission. If not, the generator adds its own keys and locks."""
        is_marked = any(way.mark or way.is_one_way for way in self.graph.ways)
        return is_marked or any(piece.entity.type in OPENERS for piece in self.contents)

    def places_needed(self) -> collections.Counter[int]:
        """How many things each room must have floor for, its start or exit included."""
        rooms = [piece.room for piece in self.contents]
        rooms += [room for way in self.graph.ways if way.is_portal for room in way.rooms]
        return collections.Counter(rooms + [end for end in (0, 1) if end in rooms])

    def _read_contents(self, contents: Mapping[str, Sequence[str]]) -> Iterator[Piece]:
        names = self.graph.names
        stems = [name.rstrip("0123456789_") for name in names]
        for place, things in contents.items():
            word = place.lower()
            rooms = [n for n, name in enumerate(names) if name == word]
            rooms = rooms or [n for n, stem in enumerate(stems) if stem == word]
            if not rooms:
                error = unknown("room", place, names)
                error.hint += " (a tag stands for the rooms that are named after it)"
                raise error
            if word in stems:
                self.tags.append(word)
            with located(place):
                entities = [self._thing(name.strip().lower()) for name in things]
            yield from (Piece(entity, room) for room in rooms for entity in entities)

    def _thing(self, name: str) -> Entity:
        marks = {way.mark for way in self.graph.ways if way.is_barred and way.mark != SECRET}
        if name == SMALL:
            return Entity("key", 0, 0)
        if archetype := self._archetypes.get(name):
            if archetype.type == "lock":
                hint = f"put it on a link, as in a -[{name}]- b"
                raise InputError(f"{name!r} is a lock", hint)
            return _entity_of(archetype)
        if switch := _SWITCH.fullmatch(name):
            if switch[1] == BOSS_COLOR:
                raise InputError("that is the colour of a boss's own gate", "choose another")
            return Entity("switch", 0, 0, {"color": switch[1] or PLAIN_COLOR})
        if name in COLORS:
            return Entity("key", 0, 0, {"color": name})
        declared = {_color(a) for a in self._archetypes.values() if a.type == "lock"}
        items = {mark for mark in marks if not _GATE.fullmatch(mark)} | declared - {""}
        if name in items:
            return Entity("key", 0, 0, {"name": name, "color": name})
        error = unknown("thing", name, {*self._archetypes, *items, SMALL, "switch"} - {"lock"})
        error.hint += " (an item needs a link that it opens, or a table in [entities])"
        raise error

    def _barrier(self, way: Way) -> Entity:
        if way.mark == SECRET:
            return Entity("secret", 0, 0)
        if gate := _GATE.fullmatch(way.mark):
            color = gate[1] or PLAIN_COLOR
            if color not in self._colors_held("switch"):
                switch = "switch" if color == PLAIN_COLOR else f"{color}-switch"
                hint = f'put "{switch}" in a room, with options.contents'
                raise InputError(f"no switch works the {way.mark}", hint)
            return Entity("gate", 0, 0, {"color": color, "open": bool(gate[2])})
        lock = self._lock(way.mark)
        plain = [way.rooms for way in self.graph.ways if not (way.mark or way.is_one_way)]
        if way.target in walk(len(self.graph.names), plain, way.source):
            return Entity("lock", 0, 0, {**lock.properties, IS_SHORTCUT: True})
        return lock

    def _lock(self, mark: str) -> Entity:
        if mark == SMALL:
            return Entity("lock", 0, 0)
        named, held = self._archetypes.get(mark), self._colors_held("key") - {""}
        if named and named.type == "lock" and _color(named):
            return _entity_of(named)
        color = _color(named) if named and named.type == "key" else mark
        if color not in held:
            error = unknown("mark", mark, [*held, SMALL, SECRET, PORTAL_MARK, "gate", "open-gate"])
            error.hint += " (an item must lie in a room, by options.contents)"
            raise error
        for archetype in self._archetypes.values():
            if archetype.type == "lock" and _color(archetype) == color:
                return _entity_of(archetype)
        return Entity("lock", 0, 0, {"color": color})

    def _colors_held(self, type: str) -> set[str]:
        return {color_of(piece.entity) for piece in self.contents if piece.entity.type == type}

    def _built_in(self) -> Iterator[Piece]:
        """A barrier lies on the side from which the hero comes. A one-way door lies at the far end
        of its link, so that a hero whom the barrier stops can still turn back.
        """
        ways = self.graph.ways
        both_ways = [way.rooms for way in ways if not way.is_one_way]
        onward = [way.rooms for way in ways if way.is_one_way]
        nearest = walk(len(self.graph.names), both_ways, START, onward)
        ranks = {room: rank for rank, room in enumerate(nearest)}
        for way in ways:
            near, far = way.rooms
            if not way.is_one_way and ranks.get(far, 0) < ranks.get(near, 0):
                near, far = far, near
            if way.is_portal:
                portal = Entity("portal", 0, 0, {"to": [0, 0]})
                yield Piece(portal, near, far)
                if not way.is_one_way:
                    yield Piece(portal, far, near)
                continue
            if way.is_barred:
                yield Piece(self.barriers[way], near, far)
            if way.is_one_way:
                yield Piece(Entity("one_way", 0, 0, {"direction": "R"}), far, near)


def color_of(entity: Entity) -> str:
    return str(entity.properties.get("color") or "").lower()


def _color(archetype: Archetype) -> str:
    return color_of(_entity_of(archetype))


def _entity_of(archetype: Archetype) -> Entity:
    return Entity(archetype.type, 0, 0, archetype.properties)
