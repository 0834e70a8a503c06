"""One finished dungeon, solved: its shortest route, moves that win, and its problems."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ...core.arrays import BoolArray, Point
from ...core.level import Problem
from ...grid.directions import offsets
from ..grid.kind import floor_problems, joined_floor, wall_problems
from ..grid.level import WIDE_TYPES
from . import fights
from .archetypes import GATE, LOCK, ONE_WAY
from .batch import DungeonBatch
from .board import HERO_TILE, NOTHING, SOLID, Board, set_up
from .key_search import KeySearch, UndecidedError
from .level import IS_SHORTCUT, DungeonLevel, display_name
from .level_batch import LevelBatch, level_point
from .map_mission import MapMission, settled
from .mission import MAX_STATES, NEEDS_SECRET, STRANDS, UNSOLVABLE, Decision, decide
from .rules import WON, follow
from .walks import distances_from, distances_to
from .walkthrough import walkthrough

QUICK_STATES = 2_000
"""How long a generated level's fights are searched before it is given up."""
_ITEMS = ("key", "potion", "treasure")
_MOST_LISTED = 20
_WHY_SHUT = {
    LOCK: "no key for it can be had",
    GATE: "no switch leaves it open on the way there",
    ONE_WAY: "it cannot be entered from this side",
}


@dataclass(frozen=True)
class _Content:
    identity: bytes
    level: DungeonLevel = field(compare=False)


def solver_of(level: DungeonLevel) -> Solver:
    """A level is finished, verified and measured in a row, and all three need the same search."""
    return _latest(_Content(level.kind.identity(level), level))


@functools.lru_cache(maxsize=1)
def _latest(content: _Content) -> Solver:
    return Solver(content.level)


def _search_of(board: Board, start: int) -> KeySearch | MapMission:
    return MapMission(board, start) if board.has_mechanisms else KeySearch(board, start)


def fewest_moves(batch: DungeonBatch, row: int) -> float:
    """The exact `path_length` of one of a generator's dungeons, or NaN if none is found."""
    try:
        route = MapMission(set_up(batch, row)[0], batch.starts.item(row)).route(shortest=True)
    except UndecidedError:
        return np.nan
    return route[-1][1] if route else np.nan


class Solver:
    def __init__(self, level: DungeonLevel) -> None:
        self.level = level
        self.unplayable = level.misplacements()
        """What stops any search: then nothing else here is set."""
        self.route: list[tuple[int, int]] | None = None
        """The stops of the shortest way to the exit, or of any way if that is not found."""
        self.length: int | None = None
        """The moves of the shortest way."""
        self._keys: KeySearch | MapMission | None = None
        self._undecided = ""
        if self.unplayable:
            return
        self.as_batch = LevelBatch([level])
        self.board, self._first = set_up(self.as_batch, 0)
        try:
            self._keys = _search_of(self.board, self._first.item(HERO_TILE))
            try:
                self.route = self._keys.route(shortest=True)
                self.length = self.route[-1][1] if self.route else None
            except UndecidedError:
                self.route = self._keys.route(shortest=False)
        except UndecidedError as error:
            self._undecided = str(error)

    def _point(self, tile: int) -> Point:
        return level_point(tile, self.board.stride)

    def wins(self, moves: str) -> bool:
        """Whether the hero steps on the exit with the last of these moves, alive."""
        return follow(self.board, self._first.copy(), moves) == (WON, len(moves))

    @functools.cached_property
    def route_moves(self) -> str:
        """Enemies aside. Empty if there is no way."""
        return self._keys.moves_along(self.route) if self._keys and self.route else ""

    def winning_moves(
        self, stored: str | None = None, limit: int = fights.MAX_STATES
    ) -> str | None:
        """The route if the hero survives it; or else `stored` moves, or any, that win."""
        try:
            return self._verdict(stored, limit).moves if self.route else None
        except UndecidedError:
            return None

    def _guesses(self, stored: str | None) -> Iterator[str | None]:
        """Moves that nearly always win, so that the fight search is seldom even compiled."""
        yield self.route_moves
        yield stored
        if self._keys and self.route:
            posts = self.board.things["home"][list(fights.avoidable_enemies(self.board))]
            yield self._keys.moves_along(self.route, shunned=posts.tolist())

    def _verdict(self, stored: str | None, limit: int) -> fights.Verdict:
        for moves in self._guesses(stored):
            if moves and self.wins(moves):
                return fights.Verdict(moves)
        return fights.win(
            functools.partial(set_up, self.as_batch, 0),
            [tile for tile, _ in self.route or ()],
            limit,
        )

    def problems(
        self, solution: str | None, *, generated: bool, limit: int = fights.MAX_STATES
    ) -> list[Problem]:
        if self.unplayable:
            return list(self.unplayable)
        problems: list[Problem] = []
        try:
            if self._keys is None:
                raise UndecidedError(self._undecided)
            if isinstance(self._keys, MapMission):
                problems += self._mission_problems(self._keys)
            else:
                problems += self._key_problems(self._keys)
            if generated:
                problems += wall_problems(self.level) + self._needless_locks()
            if self._undecided and not any(problem.code == "unsolvable" for problem in problems):
                raise UndecidedError(self._undecided)
            if self.route and not (solution and self.wins(solution)):
                problems += self._without_solution(generated, limit)
        except UndecidedError as error:
            problems.append(Problem("undecided", str(error), self.level.start))
        return problems

    def _key_problems(self, keys: KeySearch) -> list[Problem]:
        passable, stranded = keys.explore()
        reached, problems = self._reached(passable), []
        if stranded is not None:
            problems.append(self._soft_lock(stranded) if stranded else self._no_way(reached))
        return problems + self._out_of_reach(
            reached, lambda: self._reached(keys.explore(past_exit=True)[0]), stranded != ()
        )

    def _mission_problems(self, search: MapMission) -> list[Problem]:
        decision, problems = decide(search.regions.mission, MAX_STATES), []
        reached = self._as_map(search.stood_on(settled(decision.explored)))
        reached[self._point(self.board.exit)[::-1]] = False
        if decision.outcome == UNSOLVABLE:
            problems.append(self._no_way(reached))
        elif decision.outcome in (STRANDS, NEEDS_SECRET):
            problems.append(self._trap(search, decision))
        return problems + self._out_of_reach(
            reached,
            lambda: self._as_map(search.entered(search.explored(past_exit=True))),
            decision.outcome != UNSOLVABLE,
        )

    def _trap(self, search: MapMission, decision: Decision) -> Problem:
        moves = search.moves_of(search.regions, decision.order)
        peaceful = replace(self.level, fights=False)
        story = ", ".join(walkthrough(peaceful, moves))
        after = f"after the moves {moves}" + (f" ({story})" if story else "")
        if decision.outcome == STRANDS:
            place = self._point(search.regions.tiles.item(decision.order[-1]))
            return Problem("soft_lock", f"the exit can no longer be reached {after}", place)
        message = "the exit cannot be reached without a secret" + (f" {after}" if moves else "")
        return Problem("needs_secret", message, self.level.things[decision.secret].at)

    def _as_map(self, flat: BoolArray) -> BoolArray:
        return flat.reshape(-1, self.board.stride)[1:-1, 1:-1]

    def _without_solution(self, generated: bool, limit: int) -> list[Problem]:
        if generated:
            return [Problem("undecided", "no moves were found that win", self.level.start)]
        verdict = self._verdict(None, limit)
        if verdict.moves is not None:
            return []
        message = f"no order of fights and potions gets a hero of {self.board.full_hp} hp past here"
        return [Problem("unwinnable", message, self._point(verdict.last_stand))]

    def _reached(self, passable: BoolArray) -> BoolArray:
        """As [y, x]: the tiles that are joined to the start."""
        distance = distances_from(self._first.item(HERO_TILE), passable, self.board.stride)
        return self._as_map(distance >= 0)

    @functools.cached_property
    def _joined(self) -> BoolArray:
        """What could be reached if nothing were shut."""
        return joined_floor(self.level, self._point(self._first.item(HERO_TILE)))

    def _soft_lock(self, order: tuple[int, ...]) -> Problem:
        locks = ", then at ".join(str(self._point(tile)) for tile in order)
        message = f"opening the lock at {locks} leaves too few small keys to reach the exit"
        return Problem("soft_lock", message, self._point(order[-1]))

    def _no_way(self, reached: BoolArray) -> Problem:
        """Names the lock, gate or door, if any, at which the hero gets nearest to the exit."""
        board = self.board
        left = distances_to(board.exit, board)
        bars = np.append(np.isin(board.things["role"], list(_WHY_SHUT)), False)[board.fixtures]
        shut = np.flatnonzero(bars & (left >= 0) & ~np.pad(reached, 1).ravel())
        around = shut[:, None] + offsets(board.stride)
        met = shut[np.pad(reached, 1).ravel()[around].any(axis=1)]
        if not len(met):
            reason = "there is no way from the start to the exit"
            if self._joined[self._point(board.exit)[::-1]]:
                reason = "there are too few small keys to reach the exit"
                if board.has_mechanisms:
                    reason = "no order of keys, doors and switches leads to the exit"
            return Problem("unsolvable", reason, self.level.exit)
        tile = met.item(left[met].argmin())
        number = board.fixtures.item(tile)
        name, why = display_name(self.level.things[number]), _WHY_SHUT[board.things["role"][number]]
        message = f"the {name} bars the way to the exit, and {why}"
        return Problem("unsolvable", message, self._point(tile))

    def _out_of_reach(
        self, reached: BoolArray, reach_past_exit: Callable[[], BoolArray], solvable: bool
    ) -> list[Problem]:
        level = self.level
        if solvable and np.count_nonzero(level.walkable) == np.count_nonzero(reached) + 1:
            past_exit = level.walkable  # All but the exit's own tile is reached before the exit.
        else:
            past_exit = reach_past_exit()
        problems: list[Problem] = []
        on_floor = (*WIDE_TYPES, "enemy") if level.fights else WIDE_TYPES
        portals = level.with_role("portal")
        for thing in level.things:
            if len(problems) == _MOST_LISTED:
                break
            if thing.type in _ITEMS and not reached[thing.y, thing.x]:
                if not level.walkable[thing.y, thing.x]:
                    cause = "is not on floor"
                elif thing.at == level.exit:
                    cause = "lies on the exit"
                elif any(thing.at in level.kind.covered(one) for one in portals):  # type: ignore[attr-defined]
                    cause = "lies on a portal"
                elif past_exit[thing.y, thing.x]:
                    cause = "lies beyond the exit"
                elif self._joined[thing.y, thing.x]:
                    barrier = "a lock, gate or door" if self.board.has_mechanisms else "a lock"
                    cause = f"lies behind {barrier} that cannot be opened"
                else:
                    cause = "is walled in"
                problems.append(
                    Problem("unreachable", f"the {display_name(thing)} {cause}", thing.at)
                )
            elif thing.role in on_floor and not level.walkable[thing.y, thing.x]:
                message = f"the {display_name(thing)} is not on floor"
                problems.append(Problem("unreachable", message, thing.at))
        return problems + floor_problems(level, past_exit)

    def _needless_locks(self) -> list[Problem]:
        board = self.board
        floor = board.ground != SOLID
        unlocked, steps = floor & (board.fixtures == NOTHING), offsets(board.stride).tolist()
        problems = []
        for number, lock in enumerate(self.level.things):
            if lock.type == "lock" and not lock.properties.get(IS_SHORTCUT):
                tiles = np.flatnonzero(board.fixtures == number).tolist()
                around = {tile + step for tile in tiles for step in steps}
                sides = [t for t in sorted(around) if floor[t] and board.fixtures[t] != number]
                if len(sides) < 2 or (
                    unlocked[sides[0]]
                    and distances_from(sides[0], unlocked, board.stride)[sides].min() >= 0
                ):
                    message = f"there is a way round the {display_name(lock)}"
                    problems.append(Problem("needless_lock", message, lock.at))
        return problems
