"""A bit for each tile and a place for each piece: small puzzles, without rooms."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from pcg.core.arrays import Array, Point
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError
from pcg.core.genome import Bits, Integers, Joined
from pcg.core.kind import Kind
from pcg.core.validation import about
from pcg.formats.sketch import SketchOptions
from pcg.grid import distance_field
from pcg.kinds.dungeon.archetypes import INERT, LOCK, rule_properties
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.dungeon.walks import FloodSpace
from pcg.kinds.grid.level import Entity
from pcg.rng import Rng, uniforms

from .contents.locks import trace_routes
from .contents.puzzle import PIECE, Puzzle, Work, arrange
from .contents.spawning import FULL_THREAT, ROLE_METRICS, Spawner
from .layout.pins import DungeonGenerator
from .options import ContentOptions, whole_band

_USUAL_SIZE = 21, 15
_MOST_TILES = 128 * 128
_STYLE_TILES = 2_000_000
_TILES_PER_ROOM = 32
_FRESH_WALLS = 0.3
_OF_ROOMS = (
    "rooms",
    "dead_end_rooms",
    "loops",
    "largest_void",
    "corridor_share",
    "room_variety",
    "exit_depth",
)
_SPARE_KEYS, _SPARE_THINGS = 2, 12


class Pieces(Integers):
    """A row of `puzzle`'s pieces: anywhere when fresh, and as many as the recipe calls for."""

    def __init__(self, size: Point, spawner: Spawner, rooms: int) -> None:
        self._spawn_table = spawner.spawn_table
        dials = spawner.dials.least.copy()
        dials["threat"] = min(spawner.dials.most["threat"].item(), FULL_THREAT // 3)
        self._keys, self.small = dials["keys"].item(), dials["small_keys"].item()
        counts = spawner.counts(dials, np.array([rooms]))[0]
        counts -= np.diff(self._spawn_table.quota_from)
        self._unasked = spawner.catalog.weights == 0
        self._unasked[[0, LOCK, *self._spawn_table.quota]] = False
        self._roles = np.repeat(np.arange(INERT + 1), counts)
        self.pairs = min(spawner.dials.most["keys"].item(), 16) + _SPARE_KEYS
        self.first_thing = 2 + 2 * self.pairs
        things = len(self._spawn_table.quota) + len(self._roles) + _SPARE_THINGS
        archetypes = len(self._spawn_table.roles) - len(spawner.pinned)
        most = [*[1] * self.first_thing, *[archetypes - 1] * things]
        high = np.array([(size[0] - 2, size[1] - 2, what) for what in most]).ravel()
        super().__init__(np.tile((1, 1, 0), len(most)), high)

    def sample(self, count: int, rng: Rng) -> Array:
        rows = super().sample(count, rng)
        what = rows.view(PIECE)["what"]
        what[:] = 0
        what[:, 2 : 2 + 2 * min(self._keys, self.pairs)] = 1
        drawn = self.first_thing + len(self._spawn_table.quota)
        what[:, self.first_thing : drawn] = self._spawn_table.quota
        totals = self._spawn_table.weights[self._roles]
        marks = uniforms(rng, count * len(totals)).reshape(count, -1) * totals[:, -1]
        what[:, drawn : drawn + len(totals)] = (totals <= marks[:, :, None]).sum(axis=2)
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        """An archetype without weight appears only where the recipe or a hand-made level has it."""
        what = rows.view(PIECE)["what"][:, self.first_thing :]
        before = what.copy()
        super().mutate(rows, rng)
        np.copyto(what, before, where=self._unasked[what])


class Direct(DungeonGenerator):
    """A bit for each tile, for small puzzles. It can start from a hand-made level."""

    name = "dungeon.direct"
    style_budget = 6_000

    class Options(SketchOptions):
        floor: Annotated[int, about("How deep it lies: more enemies", ge=1, le=1000)] = 1

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        if self.width * self.height > _MOST_TILES:
            raise InputError("dungeon.direct goes up to 128x128", "use dungeon.rooms", place="size")
        for name in (*brief.require, *brief.objectives):
            if name in _OF_ROOMS or (name.endswith("_rooms") and name not in brief.declared):
                raise InputError("dungeon.direct makes no rooms", "use dungeon.rooms", place=name)
        self._rooms = rooms = max(2, self.width * self.height // _TILES_PER_ROOM)
        contents = ContentOptions(floor=options.floor)
        self.spawner = Spawner(brief, contents, rooms, self.pinned_things)
        self._pieces = Pieces(brief.size, self.spawner, rooms)
        walls = Bits((self.width - 2) * (self.height - 2), _FRESH_WALLS)
        self.genome = self._genes = Joined([walls, self._pieces], [3, 1])
        pinned, ends = np.zeros((self.height, self.width), np.uint8), {"start": 0, "exit": 0}
        if self.sketch:
            pinned[:] = self.sketch.floor
            ends |= {end: y * self.width + x for end in ends for x, y in self.sketch.places(end)}
        pairs, small = self._pieces.pairs, self._pieces.small
        self._puzzle = Puzzle(pinned.ravel(), int(ends["start"]), int(ends["exit"]), pairs, small)
        budget = _STYLE_TILES // pinned.size
        self.style_budget = 0 if self.spawner.enemies_matter else min(self.style_budget, budget)

    @classmethod
    def size_for(cls, options: Any, kind: Kind[Any], folder: Path) -> Point | None:
        return super().size_for(options, kind, folder) or _USUAL_SIZE

    def style(self) -> Mapping[str, Any]:
        dials, span = self.spawner.dials.least, self.width + self.height
        counts = self.spawner.counts(dials, np.array([self._rooms]))[0]
        return {
            "path_length": {"draw": [1.8 * span, 2.8 * span], "weight": 0.5},
            "floor_share": {"target": 0.5, "weight": 4},
            "dead_ends": {"goal": "min", "weight": 0.5},
            "smallest_zone": "max",
            "key_distance": {"target": span // 6},
            "keys": {"target": dials["keys"].item(), "weight": 4},
            **{name: {"target": int(counts[role])} for role, name in ROLE_METRICS.items()},
        }

    def limits(self) -> Mapping[str, Limit]:
        pairs = min(self._pieces.pairs, whole_band(self.brief, "keys")[1])
        locks = Limit("dungeon.direct has one lock for each key; use dungeon.rooms", high=pairs)
        keys = Limit(
            "that is the limit of dungeon.direct; use dungeon.rooms", high=self._pieces.pairs
        )
        return {**self.spawner.limits(), "keys": keys, "locks": locks}

    def express(self, genomes: Array) -> DungeonBatch:
        walls, genes = self._genes.split(genomes)
        count, area = len(genomes), self.width * self.height
        pieces = genes.view(PIECE)
        floor = np.zeros((count, self.height, self.width), np.uint8)
        floor[:, 1:-1, 1:-1] = 1 - walls.reshape(count, self.height - 2, self.width - 2)
        if self.sketch:
            self.sketch.apply(floor)
        batch = DungeonBatch(self.kind, self.brief.settings, self.spawner.catalog, floor)
        contents = self.spawner.stock(batch, pieces.shape[1], self._pieces.pairs)
        passable, taken = np.empty((2, area), np.uint8)
        work = Work(passable, taken, np.empty(area, np.uint32), FloodSpace.of(area, self.width))
        arrange(floor.reshape(count, -1), pieces, self._puzzle, work, contents, batch.flaws)
        trace_routes(batch, contents.stops)
        return batch

    def encode(self, level: DungeonLevel) -> Array:
        """Keeps walls and places. A thing becomes the recipe's archetype of its name or role."""
        if (level.width, level.height) != self.brief.size:
            raise InputError(
                f"it is {level.width}x{level.height}, but the size is {self.width}x{self.height}",
                "set the recipe's size to match",
            )
        walls = (~level.walkable[1:-1, 1:-1]).astype(np.uint8).reshape(1, -1)
        placed = [(*(level.start or (1, 1)), 1), (*(level.exit or (1, 1)), 1)]
        placed += [(*piece.at, 1) for pair in _chain(level) for piece in pair]
        placed = placed[: self._pieces.first_thing]
        placed += [(1, 1, 0)] * (self._pieces.first_thing - len(placed))
        pinned = {entity.at for entity in self.pinned_things}
        archetypes = self.spawner.catalog.archetypes[: -len(pinned) or None]
        for thing in level.things:
            name = rule_properties(thing.type, thing.properties, fights=False).name
            like = [
                n
                for n, archetype in enumerate(archetypes)
                if n > LOCK and archetype.type == thing.type
            ]
            if like and thing.at not in pinned:
                placed.append((*thing.at, max(like, key=lambda n: archetypes[n].name == name)))
        genes = self._pieces.low.copy()
        genes[: np.size(placed)] = np.ravel(placed)[: len(genes)]
        genes = genes.clip(self._pieces.low, self._pieces.high)
        row: Array = self._genes.join([walls, genes[None]])[0]
        return row


def _chain(level: DungeonLevel) -> list[tuple[Entity, Entity]]:
    """Each lock with a key for it, those that the start reaches last coming first."""
    walkable, keys, locks = level.walkable.copy(), level.find("key"), level.find("lock")
    for lock in locks:
        walkable[lock.y, lock.x] = False
    pairs: list[tuple[Entity, Entity]] = []
    while level.start and keys and locks:
        distance = distance_field(walkable, level.start)
        key = min(keys, key=lambda key: (distance[key.y, key.x] < 0, distance[key.y, key.x]))
        color = key.properties.get("color")
        near = np.pad(distance >= 0, 1)
        lock = max(
            locks,
            key=lambda k: (
                k.properties.get("color") == color,
                near[k.y : k.y + 3, k.x : k.x + 3].any(),
            ),
        )
        walkable[lock.y, lock.x] = True
        keys.remove(key)
        locks.remove(lock)
        pairs.insert(0, (lock, key))
    return pairs
