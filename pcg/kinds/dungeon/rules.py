"""The rules of play. The solver, the agents, `check` and `Game` all move through `move`."""

from __future__ import annotations

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.errors import InputError
from ...core.kernel import kernel
from ...grid.directions import LETTERS, from_letters, offset, offsets
from .archetypes import CHASE, ENEMY, GUARD, KEY, LOCK, PORTAL, POTION
from .board import GONE, HERO_HP, HERO_TILE, NOTHING, OPEN, SOLID, THING_TILES, WAITING, Board
from .fixtures import admits, held_after
from .records import int64
from .settings import MAX_SIGHT

PLAYING, WON, DIED, REFUSED = range(4)

MAX_TURNS = 2_000_000_000

AWAKE = 10
"""Enemies stand still while the hero is more tiles away than this, across or down."""
NEAR_MOVES = 8
"""For how many moves one list of the enemies `nearby` holds."""

# The steps that a guard, a patrol and a wanderer repeat until they see the hero. An enemy's phase
# is its place in those steps, or RETURNING. While it is WAITING, its phase counts the enemies of
# earlier waves that still live in its room.
_ROUTINES = ("------------", "RRRLLLLLLRRR", "RDLLULUURRDD")
_ROUTINE_STEPS = np.array([[LETTERS.find(letter) for letter in steps] for steps in _ROUTINES])
RETURNING = len(_ROUTINES[0])


def follow(board: Board, state: IntArray, moves: str) -> tuple[int, int]:
    """`replay` for moves in letters, of which a file may bring any number."""
    if len(moves) * len(board.actors) > MAX_TURNS:
        raise InputError(
            f"{len(moves):,} moves among {len(board.actors):,} enemies that move or wait are more "
            f"than the limit of {MAX_TURNS:,} enemy turns",
            "make some of them guards",
        )
    return replay(board, state, from_letters(moves), np.empty_like(board.actors))


def tiles_along(board: Board, start: int, moves: ByteArray) -> IntArray:
    """The tiles that the hero stands on, `start` included, if none of the moves is refused."""
    steps = offsets(board.stride)[moves]
    if not board.has_mechanisms:
        return np.cumsum([start, *steps])
    tiles = [start]
    for ahead in steps.tolist():
        tile = tiles[-1] + ahead
        is_fixture = 0 <= tile < len(board.fixtures) and board.fixtures.item(tile) != NOTHING
        tiles.append(landing(board, tile) if is_fixture else tile)
    return np.array(tiles)


@kernel(allocates=False)
def replay(board: Board, state: IntArray, moves: ByteArray, near: IntArray) -> tuple[int, int]:
    """Make moves until the game ends or one is refused. Returns why, and how many were made."""
    count = nearby(board, state, near)
    outcome, made = arrive(board, state, near[:count]), 0
    while outcome == PLAYING and made < len(moves):
        outcome = move(board, state, int64(moves[made]), near[:count])
        made += outcome != REFUSED
        if made % NEAR_MOVES == 0:
            count = nearby(board, state, near)
    return outcome, made


@kernel(allocates=False)
def nearby(board: Board, state: IntArray, near: IntArray) -> int:
    """List in `near` the actors that can wake or appear within NEAR_MOVES, and count them."""
    hero, reach, count = int64(state[HERO_TILE]), AWAKE + NEAR_MOVES, 0
    for actor in range(len(board.actors)):
        where = int64(state[THING_TILES + board.actors[actor]])
        near[count] = actor
        if where <= GONE:
            count += where == WAITING
        elif board.has_mechanisms:  # A portal may take the hero anywhere.
            count += 1
        elif abs(where - hero) < (reach + 1) * board.stride:
            count += abs(displacement(board, hero, where)[0]) <= reach
    return count


@kernel(allocates=False)
def step(board: Board, state: IntArray, direction: int) -> int:
    """`move` with every enemy taking part: a whole turn, from the board and the state alone."""
    return move(board, state, direction, range(len(board.actors)))  # type: ignore[arg-type]


@kernel(allocates=False)
def move(board: Board, state: IntArray, direction: int, near: IntArray) -> int:
    """One turn: the hero's step, and then each `near` enemy's. A refused move changes nothing."""
    tile = state[HERO_TILE] + offset(direction, board.stride)
    if not can_enter(board, state, tile, direction):
        return REFUSED
    if board.fixtures[tile] != NOTHING:
        _use(board, state, int64(board.fixtures[tile]))
        tile = landing(board, tile)
    state[HERO_TILE] = tile
    outcome = arrive(board, state, near)
    if outcome != PLAYING:
        return outcome
    for actor in near:
        enemy = board.actors[actor]
        where = state[THING_TILES + enemy]
        if where == WAITING:
            home = board.things[enemy].home
            if state[board.phases_at + actor] == 0 and not sees(board, tile, home, MAX_SIGHT):
                state[THING_TILES + enemy] = home
        elif where != GONE and abs(where - tile) < (AWAKE + 1) * board.stride:
            _act(board, state, actor)
            if state[THING_TILES + enemy] == tile:
                _fight(board, state, enemy)
    return PLAYING if state[HERO_HP] > 0 else DIED


@kernel(allocates=False)
def can_enter(board: Board, state: IntArray, tile: int, direction: int) -> bool:
    number = board.fixtures[tile]
    if board.ground[tile] == SOLID:
        return False
    if number == NOTHING:
        return True
    thing, is_used = board.things[number], state[THING_TILES + number] == GONE
    held = int64(state[board.keys_at + thing.color])
    return admits(thing.role, thing.points, held, is_used, direction)


@kernel(allocates=False)
def landing(board: Board, tile: int) -> int:
    """Where a move onto a tile ends."""
    number = board.fixtures[tile]
    if number != NOTHING and board.things[number].role == PORTAL:
        return int(board.things[number].points)
    return tile


@kernel(allocates=False)
def _use(board: Board, state: IntArray, number: int) -> None:
    """Take a key, or pass a fixture that admits the hero."""
    thing, is_used = board.things[number], state[THING_TILES + number] == GONE
    held = board.keys_at + thing.color
    state[held] = held_after(thing.role, thing.color, int64(state[held]), is_used)
    if thing.role in (LOCK, KEY):
        state[THING_TILES + number] = GONE


@kernel(allocates=False)
def arrive(board: Board, state: IntArray, near: IntArray) -> int:
    """Fight whoever is on the hero's tile, and pick up what lies there, if anything is left."""
    tile = state[HERO_TILE]
    for actor in near:
        if state[THING_TILES + board.actors[actor]] == tile:
            _fight(board, state, board.actors[actor])
    thing = int64(board.first_thing[tile])
    while thing != NOTHING and state[HERO_HP] > 0:
        if state[THING_TILES + thing] != GONE:
            role = board.things[thing].role
            if role == ENEMY:
                _fight(board, state, thing)
            elif role == KEY:
                _use(board, state, thing)
            else:
                state[THING_TILES + thing] = GONE
                if role == POTION:
                    state[HERO_HP] = min(board.full_hp, state[HERO_HP] + board.things[thing].points)
        thing = board.things[thing].next
    return DIED if state[HERO_HP] == 0 else WON if tile == board.exit else PLAYING


@kernel(allocates=False)
def _fight(board: Board, state: IntArray, number: int) -> None:
    enemy = board.things[number]
    if state[HERO_HP] <= enemy.points:
        state[HERO_HP] = 0
        return
    state[HERO_HP] -= enemy.points
    state[THING_TILES + number] = GONE
    for actor in range(len(board.actors)):
        other = board.things[board.actors[actor]]
        if other.room == enemy.room and other.wave > enemy.wave:
            state[board.phases_at + actor] -= 1


@kernel(allocates=False)
def _act(board: Board, state: IntArray, actor: int) -> None:
    """An enemy's state machine: chase a hero in sight; else return home; else keep its routine."""
    enemy = board.actors[actor]
    behavior, home = board.things[enemy].behavior, board.things[enemy].home
    where, hero = int64(state[THING_TILES + enemy]), int64(state[HERO_TILE])
    dx, dy = displacement(board, where, hero)
    if behavior == GUARD or abs(dx) > AWAKE or abs(dy) > AWAKE:
        return
    phase, to = int64(state[board.phases_at + actor]), where
    if sees(board, where, hero, board.things[enemy].sight):
        to, phase = _towards(board, where, hero), RETURNING
    elif phase == RETURNING:
        to = _towards(board, where, home)
        phase = RETURNING if to != home and to != where else 0
    elif behavior != CHASE:
        direction = (_ROUTINE_STEPS[behavior, phase] + board.things[enemy].turns) & 3
        ahead = where + offset(direction, board.stride)
        if board.ground[ahead] == OPEN:
            to = ahead
        phase = 0 if phase == RETURNING - 1 and to == home else phase + 1
    state[THING_TILES + enemy], state[board.phases_at + actor] = to, phase


@kernel(allocates=False)
def _towards(board: Board, tile: int, goal: int) -> int:
    """A step along the longer way to go, across on a tie; or along the other if that is barred."""
    dx, dy = displacement(board, tile, goal)
    across, down = tile + (dx > 0) - (dx < 0), tile + ((dy > 0) - (dy < 0)) * board.stride
    can_cross = dx != 0 and board.ground[across] == OPEN
    if dy != 0 and board.ground[down] == OPEN and (abs(dy) > abs(dx) or not can_cross):
        return down
    return across if can_cross else tile


@kernel(allocates=False)
def sees(board: Board, tile: int, other: int, sight: int) -> bool:
    """Whether `other` is within `sight`, with only floor on the straight line between them."""
    dx, dy = displacement(board, tile, other)
    if dx * dx + dy * dy > sight * sight:
        return False
    steps = max(abs(dx), abs(dy))
    lag_x = lag_y = steps
    for _ in range(steps - 1):
        lag_x += 2 * abs(dx)
        lag_y += 2 * abs(dy)
        if lag_x >= 2 * steps:
            lag_x -= 2 * steps
            tile += 1 if dx > 0 else -1
        if lag_y >= 2 * steps:
            lag_y -= 2 * steps
            tile += board.stride if dy > 0 else -board.stride
        if board.ground[tile] == SOLID:
            return False
    return True


@kernel(allocates=False)
def displacement(board: Board, tile: int, other: int) -> tuple[int, int]:
    """(dx, dy) from one tile to another. Unsigned division is several times the quicker."""
    stride = np.uint32(board.stride)
    dy = int64(np.uint32(other) // stride) - int64(np.uint32(tile) // stride)
    return other - tile - dy * board.stride, dy
