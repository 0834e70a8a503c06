"""Holding a finished dungeon, hand-made ones too, to the options that show in it."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from pcg.core.arrays import BoolArray
from pcg.core.brief import Brief
from pcg.core.generator import OptionCheck
from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem, Remedy
from pcg.core.wording import counted
from pcg.grid import distance_field
from pcg.grid.regions import tiles_of
from pcg.kinds.dungeon.level import LINKING, DungeonLevel, Room, linked_rooms
from pcg.kinds.dungeon.room_graph import with_current_rooms

from .layout.graph import Graph
from .library.shapes import Fitting, library_of
from .mission.checks import contents_problems, mark_problems
from .mission.plan import MissionPlan
from .mission.wishes import item_problems, items_of, locked_problems
from .options import RoomOptions

_ROOMS_LISTED = 10


def room_checks(brief: Brief, options: RoomOptions) -> dict[str, OptionCheck]:
    @functools.cache
    def template_names() -> set[str]:
        sources = (options.templates,) if isinstance(options.templates, str) else options.templates
        library = library_of(sources, brief.folder, Fitting.of(options))
        return {template.name for template in library.templates}

    checks: dict[str, OptionCheck] = {
        "corridor_width": functools.partial(width_problems, width=options.corridor_width),
        "templates": lambda level: _template_problems(level, template_names()),
    }
    if options.joins != "corridors":
        checks["joins"] = _corridor_problems
    if mission := MissionPlan.of(brief, options):
        checks["graph"] = functools.partial(_graph_problems, mission=mission)
        checks["contents"] = functools.partial(_contents_problems, mission=mission)
    if items := items_of(brief, options.items):
        checks["items"] = lambda level: list(item_problems(level, items))
    checks["locked"] = lambda level: list(locked_problems(level, options.locked))
    return checks


def width_problems(level: DungeonLevel, width: int, *, nooks: bool = False) -> list[Problem]:
    """A body `width` tiles square must reach all of the floor; or, where there may be `nooks`,
    every door and entity.
    """
    if width == 1:
        return []
    reached = _reached_by_a_body(level, width)
    narrow = level.walkable & ~reached
    missed = narrow & _doors_and_entities(level) if nooks else narrow
    if not missed.any():
        return []
    # The place is where the body gets stuck: the tile next to its own floor that leads on.
    x, y = tiles_of(missed)[0]
    steps = distance_field(narrow, (x, y))
    around = np.pad(reached, 1)
    edge = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    at = next(iter(tiles_of(edge & (steps >= 0))), (x, y))
    count = int(narrow.sum())
    found = f"a body of {width}x{width} tiles cannot reach {counted(count, 'floor tile')}"
    remedy = Remedy(distance=count, block=[at], widen=width)
    return [OptionProblem("corridor_width", f"passages {width} tiles wide", found, at, remedy)]


def _reached_by_a_body(level: DungeonLevel, width: int) -> BoolArray:
    """The tiles that it covers on its way from the start and from where portals lead, or from the
    nearest places that fit.
    """
    rows, columns = max(level.height - width + 1, 0), max(level.width - width + 1, 0)
    parts = [np.s_[y : y + rows, x : x + columns] for y in range(width) for x in range(width)]
    fits = np.logical_and.reduce([level.walkable[part] for part in parts])
    reached = np.zeros_like(level.walkable)
    ys, xs = np.nonzero(fits)
    landings = [portal.properties["to"] for portal in level.with_role("portal")]
    for first in (level.start or (0, 0), *landings) if len(xs) else ():
        x, y = (place - (width - 1) / 2 for place in first)
        nearest = np.maximum(abs(xs - x), abs(ys - y)).argmin()
        if reached[ys[nearest] : ys[nearest] + width, xs[nearest] : xs[nearest] + width].all():
            continue
        corners = distance_field(fits, (xs[nearest], ys[nearest])) >= 0
        for part in parts:
            reached[part] |= corners
    return reached


def _doors_and_entities(level: DungeonLevel) -> BoolArray:
    places = np.zeros_like(level.walkable)
    for entity in level.entities:
        places[entity.y, entity.x] = True
    for room in with_current_rooms(level).rooms:
        for door in room.doors:
            places[door.y, door.x] = True
    return places


def _corridor_problems(level: DungeonLevel) -> list[Problem]:
    outside = level.walkable.copy()
    for x, y, width, height in (room.bounds for room in level.rooms):
        outside[y : y + height, x : x + width] = False
    if not (tiles := tiles_of(outside)):
        return []
    found = f"the map has {counted(len(tiles), 'floor tile')} outside them"
    return [OptionProblem("joins", "rooms that lie wall to wall", found, tiles[0])]


def _template_problems(level: DungeonLevel, names: Collection[str]) -> list[Problem]:
    """A room that names no template was drawn by hand, and one that is pinned is the sketch's."""
    problems: list[Problem] = []
    for room in with_current_rooms(level).rooms:
        if room.template not in names and room.template not in ("", "pinned"):
            found = f"this one is made from {room.template!r}"
            problems.append(OptionProblem("templates", "its own rooms", found, room.middle))
    return problems[:_ROOMS_LISTED]


def _contents_problems(level: DungeonLevel, mission: MissionPlan) -> list[Problem]:
    """A room that is missing is the graph's to report."""
    rooms, names = with_current_rooms(level).rooms, mission.graph.names
    numbers = _rooms_by_name(rooms, names)
    if len(numbers) < len(names):
        return []
    return list(contents_problems(level, mission, [rooms[numbers[name]] for name in names]))


def _graph_problems(level: DungeonLevel, mission: MissionPlan) -> list[Problem]:
    rooms, graph = with_current_rooms(level).rooms, mission.graph
    if not rooms:
        return [OptionProblem("graph", counted(len(graph.names), "room"), "the level lists none")]
    numbers = _rooms_by_name(rooms, graph.names)
    problems: list[Problem] = [
        OptionProblem("graph", f"a room {name!r}", "no room has that tag")
        for name in graph.names
        if name not in numbers
    ]
    problems += [
        OptionProblem("graph", "only the rooms that it names", "here is another", rooms[n].middle)
        for n in sorted(set(range(len(rooms))) - set(numbers.values()))
        if not _is_linking(rooms, n)
    ]
    if problems:
        return problems[:_ROOMS_LISTED]
    for end, at in (("start", level.start), ("exit", level.exit)):
        x, y, width, height = rooms[numbers[end]].bounds
        if at and not (x <= at[0] < x + width and y <= at[1] < y + height):
            wanted = f"the {end} in the room {end!r}"
            problems.append(OptionProblem("graph", wanted, "it is outside", at, Remedy()))
    problems += _link_problems(level, rooms, graph, numbers)
    if mission.decides_locks and not problems:
        return list(mark_problems(level, mission, [rooms[numbers[name]] for name in graph.names]))
    return problems


def _is_linking(rooms: Sequence[Room], number: int) -> bool:
    """Whether a room only serves as a link between rooms of the graph."""
    beside = (rooms[other] for other in rooms[number].neighbours)
    return LINKING in rooms[number].tags and not any(LINKING in room.tags for room in beside)


def _rooms_by_name(rooms: Sequence[Room], names: Sequence[str]) -> dict[str, int]:
    """A room's name is its first tag. Failing that, it is any tag that no other room is named."""
    numbers: dict[str, int] = {}
    unclaimed = set(names)
    nameless = {number: room for number, room in enumerate(rooms) if LINKING not in room.tags}
    for tags_tried in (slice(1), slice(None)):
        for number, room in list(nameless.items()):
            if found := [tag.lower() for tag in room.tags[tags_tried] if tag.lower() in unclaimed]:
                numbers[found[0]] = number
                unclaimed.remove(found[0])
                del nameless[number]
    return numbers


def _link_problems(
    level: DungeonLevel, rooms: Sequence[Room], graph: Graph, numbers: dict[str, int]
) -> Iterator[Problem]:
    names = {number: name for name, number in numbers.items()}
    wanted = {frozenset(numbers[graph.names[end]] for end in way.rooms) for way in graph.ways}
    found = {frozenset((a, b)) for a in names for b in linked_rooms(rooms, a)}
    for a, b in sorted(map(sorted, wanted - found)):
        listed = (d for room in level.rooms if room.bounds == rooms[a].bounds for d in room.doors)
        walled_up = [(door.x, door.y) for door in listed if not level.walkable[door.y, door.x]]
        at = walled_up[0] if walled_up else rooms[a].middle
        link = f"the link {names[a]} - {names[b]}"
        yield OptionProblem("graph", link, "no passage joins them", at, Remedy(flip=walled_up))
    for a, b in sorted(map(sorted, found - wanted)):
        doors = [(door.x, door.y) for door in rooms[a].doors if door.to == b]
        at = doors[0] if doors else rooms[a].middle
        link = f"no link {names[a]} - {names[b]}"
        yield OptionProblem("graph", link, "a passage joins them", at, Remedy(block=doors))
