"""The game's own spawners as entities, each with a budget that rises with its room's depth."""

from __future__ import annotations

from collections.abc import Iterator

from pcg.core.errors import InputError
from pcg.kinds.dungeon.records import Records, as_tuples
from pcg.kinds.grid.level import Entity

from ..library.shapes import Library
from ..options import USUAL_BUDGET, RoomOptions
from .spawning import growth_by


class SpawnBudgets:
    def __init__(self, library: Library, options: RoomOptions) -> None:
        self._library = library
        self._any = any(template.spawners for template in library.templates)
        if options.spawn_budget and not self._any:
            raise InputError(
                "no room in use has a spawner",
                "draw an object of the type spawner in one, or leave this out",
                place="options.spawn_budget",
            )
        self._first, self._last = options.spawn_budget or USUAL_BUDGET
        self._growth = growth_by(options.floor)

    def spawners_in(self, rooms: Records) -> Iterator[Entity]:
        """Those of one dungeon. One that was drawn with a `budget` keeps it."""
        if not self._any:
            return
        shapes, deepest = self._library.shapes, max(rooms["depth"].tolist(), default=0) or 1
        for room in as_tuples(rooms):
            spawners = self._library.templates[room.template].spawners
            end = shapes.table["first_spot"][room.shape]
            places = as_tuples(shapes.spots[end - len(spawners) : end])
            budget = self._first + (self._last - self._first) * room.depth / deepest
            for spawner, place in zip(spawners, places, strict=True):
                properties = dict(spawner.properties)
                if "budget" not in map(str.lower, properties):
                    properties["budget"] = int(budget * self._growth + 0.5)
                yield Entity(spawner.type, room.x + place.x, room.y + place.y, properties)
