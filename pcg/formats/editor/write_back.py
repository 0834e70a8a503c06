"""Writing a level into the editor's document that it came from, by changing only what differs.

Each step reads the document again and mends what is still unlike the level, so the reader alone
decides what a document means.
"""

from __future__ import annotations

import collections
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

import msgspec
import numpy as np

from ...core.document import Document, cannot_write_back
from ...core.errors import InputError
from ...kinds.grid.level import WIDE_TYPES, GridLevel
from .drawing import Drawing
from .settings import ORDER
from .things import (
    DOORWAY,
    IS_ENTITY,
    LINKS,
    REST,
    ROOM,
    Id,
    Thing,
    as_text,
    entity_of,
    map_fields,
    rest_of,
    things_of,
    usual_name,
    with_plain_destination,
)

_MOST_COMPARED = 100


class Editor(Protocol):
    """The edits that can be made to a document. A `thing` is one from the latest `drawing`."""

    document: Document

    def drawing(self) -> Drawing:
        """What the document shows now."""

    def set_property(self, name: str, text: str | None) -> None:
        """Of the map. None removes it."""

    def add(self, new: Thing, level: GridLevel, like: Thing | None) -> Id:
        """An object of this type, place and size, with the look of `like` if that is given."""

    def keep(self, thing: Thing, new: Thing, *, altered: bool) -> Id:
        """Move it to where `new` is. If it is `altered`, it must be able to hold fields."""

    def remove(self, things: list[Thing]) -> None:
        """With every reference to them."""

    def set_field(self, thing: Thing, name: str, value: Any) -> bool:
        """Returns whether it can hold that value. None removes it."""

    def set_links(self, thing: Thing, name: str, ids: list[Id]) -> None: ...

    def paint(self, was: GridLevel, level: GridLevel) -> None:
        """Give each tile the level's terrain."""


def write_back(level: GridLevel, editor: Editor) -> bool:
    """Returns whether anything had to change."""
    drawing = editor.drawing()
    was = drawing.level_as(level.kind)
    if was.glyphs.shape != level.glyphs.shape:
        raise cannot_write_back(editor.document, "it has another size")
    edited = was != level
    written = _write_settings(editor, drawing, was, level)
    if edited:
        ids = _place_things(editor, drawing, was, level)
        if drawing.room_notes:
            drawing.room_notes.follow_terrain(editor, level)
        editor.paint(was, level)
        if drawing.room_notes:
            drawing.room_notes.follow_spawners(editor, drawing.things, level, ids)
        _describe_things(editor, ids, was, level)
    return edited or written


@contextmanager
def explaining(document: Document) -> Iterator[None]:
    """The document was sound when it was read, so what goes wrong now is not the input's fault."""
    try:
        yield
    except InputError as error:
        raise cannot_write_back(document, ": ".join([*error.places, error.cause])) from None


def require_same(level: GridLevel, drawing: Drawing, document: Document) -> None:
    """Hold the `drawing` of what is about to be written to the level."""
    back = drawing.level_as(level.kind)
    if back == level and (back.solution or None) == (level.solution or None):
        return
    if back.glyphs.shape == level.glyphs.shape and back.tiles != level.tiles:
        y, x = np.argwhere(back.glyphs != level.glyphs)[0].tolist()
        terrain = level.legend.get(level.tiles[y][x])
        name = terrain.name if terrain else "floor" if level.walkable[y, x] else "wall"
        raise cannot_write_back(document, f"none of its tiles makes ({x}, {y}) {name}")
    ours, theirs = level.kind.to_json(level), level.kind.to_json(back)
    keys = [key for key in {**ours, **theirs} if as_text(ours.get(key)) != as_text(theirs.get(key))]
    raise cannot_write_back(document, f"it cannot hold its {' and '.join(keys)}")


def _write_settings(editor: Editor, drawing: Drawing, was: GridLevel, level: GridLevel) -> bool:
    before, after, settings = map_fields(was), map_fields(level), drawing.settings
    changes: dict[str, str | None] = dict.fromkeys(before.keys() - after.keys())
    changes |= {name: text for name, text in after.items() if text != before.get(name)}
    changes = {name: text for name, text in changes.items() if text != settings.text(name)}
    if changes or was != level:
        # A map may leave these to be worked out from what is on it, which an edit can change.
        changes |= {name: after[name] for name in ("kind", "legend") if name in after}
    if was != level and "metrics" not in after and not settings.is_the_games("metrics", level.kind):
        changes["metrics"] = None
    for name, text in sorted(changes.items()):
        editor.set_property(settings.property_for(name, level.kind), text)
    return bool(changes)


def _place_things(
    editor: Editor, drawing: Drawing, was: GridLevel, level: GridLevel
) -> dict[Id, Id]:
    """Remove, move and add objects. Returns the document's id for each of the level's things."""
    things, rooms = things_of(level)
    old = [thing for thing in drawing.placed(level.kind) if thing.is_entity]
    if level.kind.to_json(was).get("rooms") != level.kind.to_json(level).get("rooms"):
        old += [thing for thing in drawing.placed(level.kind) if not thing.is_entity]
        things += rooms
    pairs = _paired(old, things)
    models = {_look(thing): thing for thing in old}
    ids = {
        new.id: editor.add(new, level, models.get(_look(new)))
        for new in things
        if new.id not in pairs
    }
    kept = {thing.id for thing in pairs.values()}
    editor.remove([thing for thing in old if thing.id not in kept])
    for new in things:
        if thing := pairs.get(new.id):
            ids[new.id] = editor.keep(thing, new, altered=_said(thing) != _said(new))
    return ids


def _said(thing: Thing) -> bytes:
    """All but its place."""
    return msgspec.json.encode(entity_of(thing) | {"x": 0, "y": 0}, order="sorted")


def _called(thing: Thing) -> str:
    entry = entity_of(thing)
    return str(entry.get("name") or entry["type"]).lower()


def _look(thing: Thing) -> Hashable:
    return thing.type, _called(thing), str(entity_of(thing).get("color"))


_LIKENESSES: list[Callable[[Thing], Hashable]] = [
    lambda thing: (thing.x, thing.y, _said(thing)),
    _said,
    lambda thing: (thing.x, thing.y, _called(thing)),
    lambda thing: (thing.x, thing.y, thing.type),
    lambda thing: (_called(thing), str(entity_of(thing).get("color"))),
]
"""From the surest sign that two things are one, to the weakest."""


def _paired(old: list[Thing], new: list[Thing]) -> dict[Id, Thing]:
    """The thing of the document that each new one was, by the new one's id."""

    def shape(thing: Thing) -> Hashable:
        resizable = thing.role in (*WIDE_TYPES, ROOM, DOORWAY)
        return thing.is_entity, (thing.width, thing.height) if resizable else (1, 1)

    pairs: dict[Id, Thing] = {}
    for likeness in _LIKENESSES:
        waiting = collections.defaultdict(list)
        for thing in reversed(old):
            waiting[shape(thing), likeness(thing)].append(thing)
        for thing in new:
            if alike := waiting.get((shape(thing), likeness(thing))):
                pairs[thing.id] = _take_nearest(alike, thing)
        taken = {thing.id for thing in pairs.values()}
        old = [thing for thing in old if thing.id not in taken]
        new = [thing for thing in new if thing.id not in pairs]
    return pairs


def _take_nearest(alike: list[Thing], to: Thing) -> Thing:
    """Only the end of the list is searched, so that a map with very many objects stays quick."""
    last = range(len(alike))[::-1][:_MOST_COMPARED]
    return alike.pop(min(last, key=lambda n: abs(alike[n].x - to.x) + abs(alike[n].y - to.y)))


def _describe_things(
    editor: Editor, ids: Mapping[Id, Id], was: GridLevel, level: GridLevel
) -> None:
    """Give the objects, which are in their places, the level's fields, links and order."""
    drawing = editor.drawing()
    present = {thing.id: thing for thing in drawing.things}
    entities, rooms = things_of(level)
    wanted = [new for new in entities + rooms if ids.get(new.id) in present]
    relink = _links(was) != _links(level)
    for new in wanted:
        thing = present[ids[new.id]]
        _write_fields(editor, thing, new)
        for name in LINKS.get(new.type, ()) if relink or not new.is_entity else ():
            targets = [ids[id] for id in new.links.get(name, ())]
            if targets != thing.links.get(name, []):
                editor.set_links(thing, name, targets)
    # The floor may have come or gone beneath an object of the game's own.
    order = [ids[new.id] for new in wanted]
    in_level, read = set(order), {thing.id for thing in drawing.placed(level.kind)}
    for thing in drawing.things:
        if thing.is_entity and (thing.id in in_level) != (thing.id in read):
            editor.set_field(thing, IS_ENTITY, thing.id in in_level)

    def by_list(listed: list[Id]) -> list[Id]:
        return sorted(listed, key=lambda id: {ROOM: 1, DOORWAY: 2}.get(present[id].type, 0))

    if by_list([id for id in present if id in in_level]) != by_list(order):
        unlisted = [id for id in present if id not in in_level]
        editor.set_property(ORDER, " ".join(map(str, order + unlisted)))


def _links(level: GridLevel) -> list[Any]:
    """What decides which keys and locks are linked."""
    return [
        (entity.type, entity.properties.get("color"))
        for entity in level.entities
        if entity.type in ("key", "lock")
    ]


def _write_fields(editor: Editor, thing: Thing, new: Thing) -> None:
    """What is no plain field, such as another type, goes into the field `json`."""
    have, want = (with_plain_destination(entity_of(one)) for one in (thing, new))
    keys = have | want if new.is_entity else want
    spelled = {usual_name(name): name for name in thing.fields}
    plain = new.fields | ({"name": new.name} if new.name else {})
    rest = dict(before := rest_of(thing))
    for key in keys:
        if as_text(have.get(key)) != as_text(want.get(key)):
            rest.pop(key, None)
            if key not in want:
                editor.set_field(thing, spelled.get(key, key), None)
            elif key not in plain or not editor.set_field(thing, spelled.get(key, key), plain[key]):
                rest[key] = want[key]
    if as_text(rest) != as_text(before):
        editor.set_field(thing, REST, as_text(rest) if rest else None)
