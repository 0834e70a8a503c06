"""Goal-oriented action planning: facts, actions with preconditions, effects and costs, and A*.

The map is cut into places: each guard, each shut lock, the exit, and the stretches of floor between
them. Facts say which places have been reached, and which things have been taken.

With mechanisms, a place that was reached may be lost again, so such facts do not hold. An action is
then a walk to the next thing, and the rules themselves say what it needs and does.
"""

from __future__ import annotations

import collections
import functools
import heapq
import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import BoolArray, IntArray
from pcg.grid.directions import offsets, to_letters
from pcg.kinds.dungeon.archetypes import ENEMY, GUARD, KEY, POTION, TREASURE
from pcg.kinds.dungeon.board import GONE, HERO_HP, HERO_TILE, NOTHING, SOLID, THING_TILES
from pcg.kinds.dungeon.fights import plan_walks
from pcg.kinds.dungeon.fixtures import keys_spent
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.level import display_name
from pcg.kinds.dungeon.level_batch import level_point
from pcg.kinds.dungeon.records import as_tuples
from pcg.kinds.dungeon.rules import follow
from pcg.kinds.dungeon.solver import solver_of
from pcg.kinds.dungeon.walks import distances_from, moves_to
from pcg.kinds.dungeon.walkthrough import walkthrough

MAX_STATES = 5_000
_MAX_WALKS = 50_000
_MAX_EFFORT = 20_000_000
"""The actions that all the plans of a game may weigh. A flood counts as several."""
_TILES_PER_ACTION = 64
ESCAPED = "escaped"
Facts = frozenset[Hashable]


class World(NamedTuple):
    facts: Facts
    hp: int
    small_keys: int


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    tiles: tuple[int, ...]
    """It is done by walking to the nearest of these."""
    place: Hashable
    """The fact that it needs in order to be tried at all."""
    adds: Facts
    key: Hashable = None
    """The fact that it needs of a coloured key."""
    damage: int = 0
    heal: int = 0
    small_keys: int = 0

    @property
    def cost(self) -> int:
        return 1 + self.damage

    def lacks(self, world: World) -> str | None:
        """The precondition that does not hold, other than its place."""
        if self.key is not None and self.key not in world.facts:
            return "its key"
        if world.small_keys + self.small_keys < 0:
            return "a small key"
        return f"over {self.damage} hit points" if world.hp <= self.damage else None


class NoPlanError(Exception):
    """Its arguments are an outcome and the reason."""


def play(game: Game) -> tuple[str, str]:
    """Plan, and act until the world is not as planned; then plan again. Returns how it ended."""
    if game.board.has_mechanisms:
        return _play_by_walks(game)
    done: list[str] = []
    planner = GoapPlanner(game)
    try:
        while game.outcome == "playing":
            guards = planner.guards()
            for action, expected in planner.plan():
                if not _walk(game, action, planner):
                    break
                done.append(action.name)
                if game.hp != expected.hp or not planner.guards().keys() <= guards.keys():
                    break
    except NoPlanError as error:
        outcome, reason = error.args
        return outcome, reason
    return game.outcome, "; ".join(done)


def _play_by_walks(game: Game) -> tuple[str, str]:
    board, solver = game.board, solver_of(game.level)
    if not solver.route:
        problem = solver.problems(None, generated=False)[0]
        return "gave_up" if problem.code == "undecided" else "stuck", problem.message
    roles = board.things["role"]
    roams = (roles == ENEMY) & (board.things["behavior"] != GUARD)
    unplanned = THING_TILES + np.flatnonzero(roams | (roles == TREASURE))
    while game.outcome == "playing":
        expected = game.state.copy()
        expected[unplanned] = GONE
        plan = plan_walks(board, expected, [tile for tile, _ in solver.route], _MAX_WALKS)
        if plan is None:
            return "gave_up", f"no plan was found in {_MAX_WALKS:,} states"
        if plan.moves is None:
            return "stuck", "to leave, it needs more hit points, which nothing supplies"
        for move in plan.moves:
            follow(board, expected, move)
            game.move(move)
            if game.hp != expected[HERO_HP]:
                break
    return game.outcome, "; ".join(walkthrough(game.level, game.moves))


def _walk(game: Game, action: Action, planner: GoapPlanner) -> bool:
    """Whether the hero got there before anything else happened."""
    board = game.board
    distance = planner.flood(game.state.item(HERO_TILE), planner.open_floor())
    moves = np.empty(len(distance), np.uint8)
    routes = (to_letters(moves[: moves_to(t, distance, board.stride, moves)]) for t in action.tiles)
    route, hp = min(filter(None, routes), key=len, default=""), game.hp
    for count, move in enumerate(route, 1):
        if not game.move(move) or (count < len(route) and game.hp != hp):
            return False
    return True


class GoapPlanner:
    """The actions that are open to the hero in a game as it stands."""

    def __init__(self, game: Game) -> None:
        self.game, self.board = game, game.board
        self._entities, self._things = game.level.things, as_tuples(game.board.things)
        self._locks = np.flatnonzero(
            (self.board.fixtures != NOTHING) & (self.board.ground != SOLID)
        )
        self._effort = 0

    def _spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > _MAX_EFFORT:
            raise NoPlanError("gave_up", "the dungeon is too large to plan for; use astar")

    def flood(self, tile: int, floor: BoolArray) -> IntArray:
        self._spend(len(floor) // _TILES_PER_ACTION)
        return distances_from(tile, floor, self.board.stride)

    def _present(self, role: int) -> Iterator[tuple[int, int]]:
        self._spend(len(self._things) // 4)
        for number, thing in enumerate(self._things):
            if thing.role == role and (tile := self.game.state.item(THING_TILES + number)) > GONE:
                yield number, tile

    def guards(self) -> dict[int, int]:
        """What each guarded tile costs."""
        costs: dict[int, int] = collections.Counter()
        for number, tile in self._present(ENEMY):
            if self._things[number].behavior == GUARD and self.board.ground[tile] != SOLID:
                costs[tile] += self._things[number].points
        return costs

    def _barriers(self) -> list[tuple[int, ...]]:
        """The tiles of each place that takes an action to enter. The exit is the last."""
        shut = collections.defaultdict(list)
        for tile in self._locks.tolist():
            lock = self.board.fixtures.item(tile)
            if self.game.state[THING_TILES + lock] != GONE and tile != self.board.exit:
                shut[lock].append(tile)
        taken = {self.board.exit, *(tile for tiles in shut.values() for tile in tiles)}
        guarded = [(tile,) for tile in self.guards() if tile not in taken]
        return [*map(tuple, shut.values()), *guarded, (self.board.exit,)]

    def open_floor(self) -> BoolArray:
        floor: BoolArray = self.board.ground != SOLID
        floor[[tile for tiles in self._barriers() for tile in tiles]] = False
        return floor

    def _world_and_actions(self) -> tuple[World, list[Action]]:
        board, state = self.board, self.game.state
        barriers, floor, guards = self._barriers(), self.open_floor(), self.guards()
        places = np.full(len(floor), NOTHING)
        for number, tiles in enumerate(barriers):
            places[list(tiles)] = number

        def place_of(tile: int) -> int:
            """Stretches of floor are numbered after the barriers, when they are first asked for."""
            if floor[tile] and places[tile] == NOTHING:
                places[self.flood(tile, floor) >= 0] = len(barriers) + tile
            return int(places[tile])

        goods = {tile for role in (KEY, POTION) for _, tile in self._present(role)}
        actions, steps = [], offsets(board.stride).tolist()
        for number, tiles in enumerate(barriers):
            around = {t + step for t in tiles for step in steps}
            sides = {place_of(tile) for tile in around} - {NOTHING, number}
            beyond = {side for side in sides if side >= len(barriers)}
            lock = board.fixtures.item(tiles[0])
            color = None
            verb = "fight"
            if lock != NOTHING and state[THING_TILES + lock] != GONE:
                verb = f"open the {display_name(self._entities[lock])}"
                color = self._things[lock].color
            if tiles == barriers[-1]:
                verb, adds = "leave", frozenset[Hashable]({ESCAPED})
            else:
                adds = frozenset({number, *beyond})
            name = f"{verb} at {level_point(tiles[0], board.stride)}"
            price = 0 if color is None else keys_spent(color)
            key = None if color is None or price else ("key", color)
            if len(sides) == len(beyond) == 1 and verb == "fight" and tiles[0] not in goods:
                continue  # A guard that can be walked round, and stands on nothing.
            damage = max(guards.get(tile, 0) for tile in tiles)
            # From another tile of a lock that covers the exit, its key is already spent.
            inside = {place_of(tile) for tile in around if board.fixtures[tile] == lock}
            for side in sorted(sides):
                spent = 0 if side in inside else price
                actions.append(Action(name, tiles, side, adds, key, damage, small_keys=-spent))
        for role, verb in ((KEY, "take"), (POTION, "drink")):
            for number, tile in self._present(role):
                color = self._things[number].color
                gained = frozenset({("taken", number) if keys_spent(color) else ("key", color)})
                name = f"{verb} the {display_name(self._entities[number])}"
                heal, small = self._things[number].points, keys_spent(color) if role == KEY else 0
                at = level_point(tile, board.stride)
                actions.append(
                    Action(f"{name} at {at}", (tile,), place_of(tile), gained, None, 0, heal, small)
                )
        keys_at = state[board.keys_at :].tolist()
        keys = (("key", color) for color, count in enumerate(keys_at) if color and count)
        return World(
            frozenset({place_of(state.item(HERO_TILE)), *keys}), self.game.hp, keys_at[0]
        ), actions

    def plan(self) -> list[tuple[Action, World]]:
        """Actions that reach the goal, each with the world that it should leave."""
        first, actions = self._world_and_actions()
        trails: dict[World, tuple[int, list[tuple[Action, World]]]] = {first: (0, [])}
        heap = [(0.0, 0.0, 0, first)]
        unmet: dict[Action, str] = {}
        # Only facts that an action needs can change an estimate, and most states differ in others.
        needed = {ESCAPED, *(fact for action in actions for fact in (action.place, action.key))}
        useful = [action for action in actions if action.adds & needed]

        @functools.cache
        def estimate(facts: Facts, small_keys: int) -> float:
            self._spend(4 * len(useful))
            return _estimate(facts, small_keys, useful)

        self._spend(20 * len(actions))
        while heap:
            world = heapq.heappop(heap)[-1]
            cost, trail = trails[world]
            if ESCAPED in world.facts:
                return trail
            if len(trails) > MAX_STATES:
                raise NoPlanError("gave_up", f"no plan was found in {MAX_STATES:,} states")
            self._spend(len(actions))
            for action in actions:
                if action.place not in world.facts or action.adds <= world.facts:
                    continue
                if lack := action.lacks(world):
                    unmet.setdefault(action, lack)
                    continue
                unmet[action] = ""
                hp = min(self.board.full_hp, world.hp - action.damage + action.heal)
                after = World(world.facts | action.adds, hp, world.small_keys + action.small_keys)
                if after not in trails and not (action.heal and hp == world.hp):
                    trails[after] = cost + action.cost, [*trail, (action, after)]
                    left = estimate(after.facts & needed, after.small_keys)
                    if left < math.inf:
                        heapq.heappush(heap, (cost + action.cost + left, left, len(trails), after))
        raise NoPlanError("stuck", self._explain(first, actions, unmet))

    def _explain(self, first: World, actions: list[Action], unmet: dict[Action, str]) -> str:
        """The precondition, nearest to the exit, that nothing supplies."""
        facts = _suppliers(first.facts, actions)
        if ESCAPED not in facts:
            tried = (action for action in actions if action.place in facts)
            unmet = {a: "its key" for a in tried if a.key is not None and a.key not in facts}
        board = self.board
        left = distances_from(board.exit, board.ground != SOLID, board.stride)
        blocked = [a for a, lack in unmet.items() if lack and left[a.tiles[0]] >= 0]
        if not blocked:
            return "to leave, it must reach the exit, and no action gets it there"
        action = min(blocked, key=lambda action: left[action.tiles[0]])
        return f"to {action.name} it needs {unmet[action]}, which nothing supplies"


def _estimate(facts: Facts, small_keys: int, actions: list[Action]) -> float:
    """For A*: the cost of a plan in which hit points never run out, and of its small keys."""
    suppliers = _suppliers(facts, actions)
    if ESCAPED not in suppliers:
        return math.inf
    plan: set[Action] = set()
    wanted: list[Hashable] = [ESCAPED]
    for fact in wanted:
        if (action := suppliers.get(fact)) and action not in plan:
            plan.add(action)
            wanted += [action.place, action.key]
    short_of = -small_keys - sum(action.small_keys for action in plan)
    return sum(action.cost for action in plan) + max(0, short_of)


def _suppliers(facts: Facts, actions: list[Action]) -> dict[Hashable, Action | None]:
    """The cheapest action for each fact that could be had if nothing were ever used up."""
    costs = dict.fromkeys(facts, 0)
    suppliers: dict[Hashable, Action | None] = dict.fromkeys(facts)
    changed = True
    while changed:
        changed = False
        for action in actions:
            if action.place in costs and (action.key is None or action.key in costs):
                cost = max(costs[action.place], costs.get(action.key, 0)) + action.cost
                for fact in action.adds:
                    if cost < costs.get(fact, math.inf):
                        costs[fact], suppliers[fact], changed = cost, action, True
    return suppliers
