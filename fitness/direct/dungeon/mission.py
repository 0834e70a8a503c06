"""Metrics of a dungeon's mission: what its doors hide, and in what order the hero meets them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pcg.core.arrays import BoolArray, IntArray
from pcg.core.kernel import kernel
from pcg.core.metric import Metric, batch_metric
from pcg.grid.directions import from_letters, offsets
from pcg.kinds.dungeon.archetypes import (
    ENEMY,
    INERT,
    KEY,
    LOCK,
    ONE_WAY,
    PORTAL,
    POTION,
    SECRET,
    TREASURE,
)
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.board import SOLID, Board, set_up
from pcg.kinds.dungeon.fixtures import SMALL
from pcg.kinds.dungeon.key_search import UndecidedError
from pcg.kinds.dungeon.map_mission import MapMission
from pcg.kinds.dungeon.records import as_tuples
from pcg.kinds.dungeon.rules import sees, tiles_along
from pcg.kinds.dungeon.settings import MAX_SIGHT
from pcg.kinds.dungeon.walks import distances_from

from .rooms import DUNGEON

MAX_TILES, MAX_FIXTURES = 514 * 514, 100
"""Some of these metrics search the level once for each lock or door."""
_COUNT: dict[str, Any] = {"whole": True, "scale": 5.0}
_SHARE: dict[str, Any] = {"unit": "share", "high": 1, "scale": 1.0}


class MissionFacts:
    """What play can reach in one dungeon, with and without some of its ways."""

    def __init__(self, batch: DungeonBatch, row: int) -> None:
        self.board, self.start = set_up(batch, row)[0], batch.starts.item(row)
        self.things, self.rooms = as_tuples(self.board.things), as_tuples(batch.rooms.of(row))
        self.boss_tag = 1 << batch.tags.index("boss") if "boss" in batch.tags else 0

    @functools.cached_property
    def search(self) -> MapMission:
        return MapMission(self.board, self.start)

    @functools.cached_property
    def reached(self) -> BoolArray:
        return self.search.stood_on(self.search.explored())

    def each(self, *roles: int) -> Iterator[tuple[int, Any]]:
        return ((n, thing) for n, thing in enumerate(self.things) if thing.role in roles)

    def links_onto(self, *fixtures: int) -> BoolArray:
        return np.isin(self.search.regions.mission.links["thing"], fixtures)

    def reached_without(self, *fixtures: int) -> BoolArray:
        return self.search.stood_on(self.search.explored(without=self.links_onto(*fixtures)))

    def inside(self, room: Any) -> IntArray:
        """The tiles within a room's walls."""
        rows = np.arange(room.y + 1, room.y + room.height - 1) * self.board.stride
        return np.ravel(rows[:, None] + np.arange(room.x + 1, room.x + room.width - 1))

    @functools.cached_property
    def optional_locks(self) -> list[BoolArray]:
        """For each lock that can be opened but need not be, the tiles that only it leads to."""
        kept_shut = (
            self.reached_without(number)
            for number, _ in self.each(LOCK)
            if self.reached[self.board.fixtures == number].any()
        )
        return [self.reached & ~reached for reached in kept_shut if reached[self.board.exit]]

    def can_avoid(self, tiles: IntArray) -> bool:
        """Whether some order of play reaches the exit without setting foot on any of these."""
        board = self.board
        if self.start in tiles or board.exit in tiles:
            return False
        ground, things = board.ground.copy(), board.things.copy()
        ground[tiles] = SOLID
        for number, portal in self.each(PORTAL):
            if portal.points in tiles:
                ground[board.fixtures == number] = SOLID
                things["points"][number] = self.start
        search = MapMission(board._replace(ground=ground, things=things), self.start)
        return search.route(shortest=False) is not None


def _facts_of_each(batch: DungeonBatch) -> list[MissionFacts | None]:
    is_playable = np.isfinite(batch.path_lengths)
    return [MissionFacts(batch, row) if ok else None for row, ok in enumerate(is_playable)]


def surveyed(needs_rooms: bool = False, **fields: Any) -> Callable[[Any], Metric]:
    """Declare a metric as a function of one dungeon's facts."""

    def declare(measure: Callable[[MissionFacts], float]) -> Metric:
        def value(facts: MissionFacts | None) -> float:
            try:
                return float(measure(facts)) if facts else np.nan
            except UndecidedError:
                return np.nan

        def function(batch: DungeonBatch) -> list[float] | None:
            roles = batch.catalog.roles
            fixtures = batch.count((roles == LOCK) | (roles > INERT)).max()
            if batch.floor[0].size > MAX_TILES or fixtures > MAX_FIXTURES:
                return None
            if needs_rooms and not (batch.rooms.counts.any() or batch.tags):
                return None
            return [value(facts) for facts in batch.shared(_facts_of_each)]

        function.__name__, function.__doc__ = measure.__name__, measure.__doc__
        return batch_metric(kinds=DUNGEON, costly=True, on_request=True, low=0, **fields)(function)

    return declare


@surveyed(needs_rooms=True, **_COUNT)
def rooms_behind_secrets(facts: MissionFacts) -> float:
    """Rooms that can be entered only by way of a secret."""
    secrets = [number for number, _ in facts.each(SECRET)]
    if not secrets:
        return 0
    in_sight, insides = facts.reached_without(*secrets), map(facts.inside, facts.rooms)
    return sum(1 for tiles in insides if facts.reached[tiles].any() and not in_sight[tiles].any())


@surveyed(**_COUNT)
def optional_locks(facts: MissionFacts) -> float:
    """Locks that can be opened, but which the hero can leave shut and still reach the exit."""
    return len(facts.optional_locks)


@surveyed(**_SHARE)
def rewarded_locks(facts: MissionFacts) -> float:
    """The share of optional locks that are the only way to a key, potion or treasure; or 1."""
    rewards = [thing.home for _, thing in facts.each(KEY, POTION, TREASURE)]
    return float(np.mean([behind[rewards].any() for behind in facts.optional_locks] or 1))


@surveyed(**_SHARE)
def locks_seen_first(facts: MissionFacts) -> float:
    """Of the items and coloured keys on the shortest route, the share that are found after one of
    their locks has come in sight; or 1."""
    board, search = facts.board, facts.search
    moves = from_letters(search.moves_along(search.route(shortest=True) or []))
    walked, seen = tiles_along(board, facts.start, moves).tolist(), []
    for color in {lock.color for _, lock in facts.each(LOCK)} - {SMALL}:
        homes = [key.home for _, key in facts.each(KEY) if key.color == color]
        if found := [walked.index(home) for home in homes if home in walked]:
            locks = [number for number, lock in facts.each(LOCK) if lock.color == color]
            targets = np.flatnonzero(np.isin(board.fixtures, locks))
            seen.append(_sees_any(board, np.array(walked[: min(found) + 1]), targets))
    return float(np.mean(seen or 1))


@kernel(allocates=False)
def _sees_any(board: Board, places: IntArray, targets: IntArray) -> bool:
    for place in places:
        for target in targets:
            if sees(board, place, target, MAX_SIGHT):
                return True
    return False


@surveyed(**_COUNT)
def shortcuts(facts: MissionFacts) -> float:
    """One-way doors that fold back: without one, the hero still gets to both of its sides, and to
    the side that it leads to first."""
    board, search, count = facts.board, facts.search, 0
    for number, door in facts.each(ONE_WAY):
        depth = search.fewest_stops(search.explored(without=facts.links_onto(number)))
        tiles, ahead = np.flatnonzero(board.fixtures == number), offsets(board.stride)[door.points]
        passable = (board.ground != SOLID) & (board.fixtures != number)
        moves = distances_from(facts.start, passable, board.stride)
        # Within one region, the side that is the shorter walk from the start comes first.
        to, behind = ((depth[s].min(), moves[s].max()) for s in (tiles + ahead, tiles - ahead))
        count += bool(to < behind and behind[0] < np.inf)
    return count


@surveyed(needs_rooms=True, **_COUNT)
def bypassed_bosses(facts: MissionFacts) -> float:
    """Rooms with the tag boss whose costliest enemy can be walked round on the way to the exit.
    Without fights, or without an enemy, it is the room that counts."""
    count, (y, x) = 0, np.divmod(facts.board.things["home"], facts.board.stride)
    for room in facts.rooms:
        if room.tags & facts.boss_tag:
            tiles = facts.inside(room)
            within = (
                (room.x <= x)
                & (x < room.x + room.width)
                & (room.y <= y)
                & (y < room.y + room.height)
            )
            if enemies := [enemy for number, enemy in facts.each(ENEMY) if within[number]]:
                tiles = np.array([max(enemies, key=lambda enemy: enemy.points).home])
            count += facts.can_avoid(tiles)
    return count
