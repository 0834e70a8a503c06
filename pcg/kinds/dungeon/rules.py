"""The rules of play. The solver, the agents, `check` and `Game` all move through `move`."""

from __future__ import annotations

import numpy as np

from ...core.arrays import ByteArray, IntArray
from ...core.errors import InputError
from ...core.kernel import kernel
from .archetypes import CHASE, ENEMY, GUARD, KEY, POTION
from .board import (
    AT,
    BEHAVIOR,
    COLOR,
    GONE,
    HOME,
    HP,
    NEXT,
    NOTHING,
    OPEN,
    POINTS,
    ROLE,
    ROOM,
    SIGHT,
    SOLID,
    TURN,
    WAITING,
    WAVE,
    WHERE,
    Board,
    wide,
)
from .settings import MAX_SIGHT

PLAYING, WON, DIED, REFUSED = range(4)

LETTERS = "RDLU"
"""The moves by number, clockwise."""
DX, DY = np.array([1, 0, -1, 0]), np.array([0, 1, 0, -1])
_TO_NUMBERS = bytes.maketrans(LETTERS.encode(), bytes(range(4)))
MAX_TURNS = 2_000_000_000

AWAKE = 10
"""Enemies stand still while the hero is more tiles away than this, across or down."""
NEAR_MOVES = 8
"""For how many moves one list of the enemies `nearby` holds."""
_HERO_SIGHT = wide(MAX_SIGHT)

# The steps that each behaviour repeats while it has not seen the hero. An enemy's mood is its place
# in its beat, or RETURNING; while it is WAITING, how many of its room's earlier waves still live.
_BEAT = 12
_BEATS = np.array(
    [[LETTERS.find(step) for step in beat] for beat in ("-" * 12, "RRRLLLLLLRRR", "RDLLULUURRDD")]
)
RETURNING = _BEAT


def follow(board: Board, state: IntArray, moves: str) -> tuple[int, int]:
    """`replay` for moves in letters, of which a file may bring any number."""
    if len(moves) * len(board.actors) > MAX_TURNS:
        raise InputError(
            f"{len(moves):,} moves among {len(board.actors):,} enemies that move or wait are more "
            f"than the limit of {MAX_TURNS:,} enemy turns",
            "make some of them guards",
        )
    numbers = bytearray(moves.encode().translate(_TO_NUMBERS))
    return replay(board, state, np.frombuffer(numbers, np.uint8), np.empty_like(board.actors))


def spelled(moves: ByteArray) -> str:
    return np.frombuffer(LETTERS.encode(), np.uint8).take(moves).tobytes().decode()


@kernel(allocates=False)
def replay(board: Board, state: IntArray, moves: ByteArray, near: IntArray) -> tuple[int, int]:
    """Make moves until the game ends or one is refused. Returns why, and how many were made."""
    count = nearby(board, state, near)
    outcome, made = arrive(board, state, near[:count]), 0
    while outcome == PLAYING and made < len(moves):
        outcome = move(board, state, wide(moves[made]), near[:count])
        made += outcome != REFUSED
        if made % NEAR_MOVES == 0:
            count = nearby(board, state, near)
    return outcome, made


@kernel(allocates=False)
def nearby(board: Board, state: IntArray, near: IntArray) -> int:
    """List in `near` the actors that can wake or appear within NEAR_MOVES, and count them."""
    hero, reach, count = wide(state[AT]), AWAKE + NEAR_MOVES, 0
    for actor in range(len(board.actors)):
        where = wide(state[WHERE + board.actors[actor]])
        near[count] = actor
        if where <= GONE:
            count += where == WAITING
        elif abs(where - hero) < (reach + 1) * board.stride:
            count += abs(offset(board, hero, where)[0]) <= reach
    return count


@kernel(allocates=False)
def move(board: Board, state: IntArray, direction: int, near: IntArray) -> int:
    """One turn: the hero's step, and then each `near` enemy's. A refused move changes nothing."""
    tile = state[AT] + DX[direction] + DY[direction] * board.stride
    if not can_enter(board, state, tile):
        return REFUSED
    lock = board.locks[tile]
    if lock != NOTHING and state[WHERE + lock] != GONE:
        state[WHERE + lock] = GONE
        state[board.purse] -= board.things[lock, COLOR] == 0
    state[AT] = tile
    outcome = arrive(board, state, near)
    if outcome != PLAYING:
        return outcome
    for actor in near:
        enemy = board.actors[actor]
        where = state[WHERE + enemy]
        if where == WAITING:
            home = board.things[enemy, HOME]
            if state[board.moods + actor] == 0 and not sees(board, tile, home, _HERO_SIGHT):
                state[WHERE + enemy] = home
        elif where != GONE and abs(where - tile) < (AWAKE + 1) * board.stride:
            _act(board, state, actor)
            if state[WHERE + enemy] == tile:
                _fight(board, state, enemy)
    return PLAYING if state[HP] > 0 else DIED


@kernel(allocates=False)
def can_enter(board: Board, state: IntArray, tile: int) -> bool:
    lock = board.locks[tile]
    if board.ground[tile] == SOLID:
        return False
    if lock == NOTHING or state[WHERE + lock] == GONE:
        return True
    return bool(state[board.purse + board.things[lock, COLOR]])


@kernel(allocates=False)
def arrive(board: Board, state: IntArray, near: IntArray) -> int:
    """Fight whoever is on the hero's tile, and pick up what lies there, if anything is left."""
    tile = state[AT]
    for actor in near:
        if state[WHERE + board.actors[actor]] == tile:
            _fight(board, state, board.actors[actor])
    thing = wide(board.first[tile])
    while thing != NOTHING and state[HP] > 0:
        if state[WHERE + thing] != GONE:
            role = board.things[thing, ROLE]
            if role == ENEMY:
                _fight(board, state, thing)
            else:
                state[WHERE + thing] = GONE
                state[board.purse + board.things[thing, COLOR]] += role == KEY
                if role == POTION:
                    state[HP] = min(board.full_hp, state[HP] + board.things[thing, POINTS])
        thing = board.things[thing, NEXT]
    return DIED if state[HP] == 0 else WON if tile == board.exit else PLAYING


@kernel(allocates=False)
def _fight(board: Board, state: IntArray, enemy: int) -> None:
    things = board.things
    if state[HP] <= things[enemy, POINTS]:
        state[HP] = 0
        return
    state[HP] -= things[enemy, POINTS]
    state[WHERE + enemy] = GONE
    for actor in range(len(board.actors)):
        other = board.actors[actor]
        if things[other, ROOM] == things[enemy, ROOM] and things[other, WAVE] > things[enemy, WAVE]:
            state[board.moods + actor] -= 1


@kernel(allocates=False)
def _act(board: Board, state: IntArray, actor: int) -> None:
    """An enemy's state machine: chase a hero in sight; else return home; else walk its beat."""
    enemy = board.actors[actor]
    behavior, home = board.things[enemy, BEHAVIOR], board.things[enemy, HOME]
    where, hero = wide(state[WHERE + enemy]), wide(state[AT])
    dx, dy = offset(board, where, hero)
    if behavior == GUARD or abs(dx) > AWAKE or abs(dy) > AWAKE:
        return
    mood, to = wide(state[board.moods + actor]), where
    if sees(board, where, hero, board.things[enemy, SIGHT]):
        to, mood = _towards(board, where, hero), RETURNING
    elif mood == RETURNING:
        to = _towards(board, where, home)
        mood = RETURNING if to != home and to != where else 0
    elif behavior != CHASE:
        direction = (_BEATS[behavior, mood] + board.things[enemy, TURN]) & 3
        step = DX[direction] + DY[direction] * board.stride
        if board.ground[where + step] == OPEN:
            to += step
        mood = 0 if mood == _BEAT - 1 and to == home else mood + 1
    state[WHERE + enemy], state[board.moods + actor] = to, mood


@kernel(allocates=False)
def _towards(board: Board, tile: int, goal: int) -> int:
    """A step along the longer way to go, across on a tie; or along the other if that is barred."""
    dx, dy = offset(board, tile, goal)
    across, down = tile + (dx > 0) - (dx < 0), tile + ((dy > 0) - (dy < 0)) * board.stride
    can_cross = dx != 0 and board.ground[across] == OPEN
    if dy != 0 and board.ground[down] == OPEN and (abs(dy) > abs(dx) or not can_cross):
        return down
    return across if can_cross else tile


@kernel(allocates=False)
def sees(board: Board, tile: int, other: int, sight: int) -> bool:
    """Whether `other` is within `sight`, with only floor on the straight line between them."""
    dx, dy = offset(board, tile, other)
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
def offset(board: Board, tile: int, other: int) -> tuple[int, int]:
    """(dx, dy) from one tile to another. Unsigned division is several times the quicker."""
    stride = np.uint32(board.stride)
    dy = wide(np.uint32(other) // stride) - wide(np.uint32(tile) // stride)
    return other - tile - dy * board.stride, dy
