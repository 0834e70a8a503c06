"""What keys and locks allow, enemies aside: the shortest route, and every order of opening locks.

This is for boards without mechanisms. There, keys and open locks only ever add to where the hero
can go, which lets it settle far larger levels than `mission.py` can, with nothing to compile.

Both searches run on stops, the few tiles where anything can change: the start, the exit, keys and
locks. What the hero holds is a bit mask, with a bit for each colour, small key and opened small
lock. A set of stops is a bit mask too.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray
from ...grid.directions import offsets, to_letters
from .archetypes import KEY, LOCK
from .board import NOTHING, OPEN, SOLID, THRESHOLD, Board
from .fixtures import keys_spent
from .records import as_tuples
from .walks import distances_from, moves_to

MAX_STATES = 500_000
MAX_STEPS = 5_000_000
"""Legs from one stop to another that a search may try."""
MAX_STOPS = 1_000
"""Keys, and tiles under locks and mechanisms."""
_MAX_FLOODED = 2**30
_START, _EXIT = 0, 1


class UndecidedError(Exception):
    """A search reached its limit. The message is a clause that says which."""


class Progress(NamedTuple):
    """How far the hero gets after spending small keys on some locks."""

    order: tuple[int, ...]
    """The tiles of those locks."""
    held: int
    reached: int
    met: int
    """The stops that the hero has come up against, shut or not."""
    free: int
    """The stops that the hero could step on without spending a key."""

    @property
    def wins(self) -> bool:
        return bool(self.reached >> _EXIT & 1)


def require_few_stops(count: int, board: Board) -> None:
    if count > min(MAX_STOPS, _MAX_FLOODED // len(board.ground)):
        raise UndecidedError("there are too many keys and locks to search")


def _members(stops: int) -> Iterator[int]:
    while stops:
        yield (stops & -stops).bit_length() - 1
        stops &= stops - 1


class KeySearch:
    def __init__(self, board: Board, start: int) -> None:
        assert not board.has_mechanisms
        self.board = board
        self._steps = 0
        self._open = board.ground == OPEN
        things = as_tuples(board.things)
        keys = [t for t in things if t.role == KEY and board.ground[t.home] != SOLID]
        thresholds = np.flatnonzero(board.ground == THRESHOLD).tolist()
        colors = {thing.color for thing in things if thing.role == LOCK}
        keys = [key for key in keys if key.color in colors]
        self.tiles = list(dict.fromkeys([start, board.exit, *thresholds, *(k.home for k in keys)]))
        require_few_stops(len(self.tiles), board)
        kept = {color for color in colors if not keys_spent(color)}

        # Bit n stands for colour n. Small keys and locks get the bits above the colours.
        fresh = (1 << bit for bit in itertools.count(max(colors, default=0) + 1))
        gains = dict.fromkeys(self.tiles, 0)
        self._small_keys = 0
        for key in keys:
            bit = 1 << key.color if key.color in kept else next(fresh)
            gains[key.home] |= bit
            self._small_keys |= 0 if key.color in kept else bit
        bits, self._small_locks = {NOTHING: 0}, 0
        for number, thing in enumerate(things):
            if thing.role == LOCK:
                bits[number] = 1 << thing.color if thing.color in kept else next(fresh)
                self._small_locks |= 0 if thing.color in kept else bits[number]
        self._gains = list(gains.values())
        self._needs = [bits[lock] for lock in board.fixtures[self.tiles].tolist()]
        self._legs = self._measure_legs()
        self._neighbours = [sum(1 << to for to, _ in legs) for legs in self._legs]
        self._unlocks = [
            self._needing(a | b) for a, b in zip(self._gains, self._needs, strict=True)
        ]

    def _needing(self, held: int) -> int:
        """The stops under the locks that these bits stand for."""
        return sum(1 << stop for stop, need in enumerate(self._needs) if need & held)

    def _measure_legs(self) -> list[list[tuple[int, int]]]:
        """For each stop, the others that it reaches without crossing a threshold, and how soon."""
        stride = self.board.stride
        around = np.array(self.tiles)[:, None] + offsets(stride)
        legs = []
        for stop, tile in enumerate(self.tiles):
            distance = distances_from(tile, self._open, stride).view(np.uint32)
            nearest = distance[around].min(axis=1).view(np.int32).tolist()
            legs.append([(to, d + 1) for to, d in enumerate(nearest) if d >= 0 and to != stop])
        return legs

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise UndecidedError(f"keys and locks were not settled in {MAX_STEPS:,} steps")

    def _spare_keys(self, held: int) -> int:
        return (held & self._small_keys).bit_count() - (held & self._small_locks).bit_count()

    def route(self, *, shortest: bool) -> list[tuple[int, int]] | None:
        """The stops of a route, each as its tile and the moves so far; or None.

        One that need not be the `shortest` takes whatever is nearest, and is soon found.
        """
        self._steps = 0
        board = self.board
        left = distances_from(board.exit, board.ground != SOLID, board.stride)[self.tiles].tolist()
        first = _START, self._gains[_START]
        best: dict[tuple[int, int], tuple[int, tuple[int, int] | None]] = {first: (0, None)}
        heap = [(0, 0, 0, first)]
        while heap:
            _, _, moves, state = heapq.heappop(heap)
            stop, held = state
            if stop == _EXIT:
                return self._trail(state, best)
            if moves > best[state][0]:
                continue
            self._spend(len(self._legs[stop]))
            if len(best) > MAX_STATES:
                raise UndecidedError(f"no route was found in {MAX_STATES:,} states")
            opens = self._small_locks if self._spare_keys(held) else 0
            for to, length in self._legs[stop]:
                need, gain = self._needs[to], self._gains[to]
                is_useful = need & (held | opens) if need else to == _EXIT or gain & ~held
                if is_useful:
                    after, total = (to, held | need | gain), moves + length
                    if after not in best or total < best[after][0]:
                        best[after] = total, state
                        greed = 0 if shortest else held.bit_count() + (to == _EXIT)
                        heapq.heappush(heap, (-greed, total + left[to], total, after))
        return None

    def _trail(
        self, last: tuple[int, int], best: dict[tuple[int, int], tuple[int, tuple[int, int] | None]]
    ) -> list[tuple[int, int]]:
        trail = []
        state: tuple[int, int] | None = last
        while state is not None:
            trail.append((self.tiles[state[0]], best[state][0]))
            state = best[state][1]
        return trail[::-1]

    def moves_along(self, route: list[tuple[int, int]], shunned: Sequence[int] = ()) -> str:
        """A leg that cannot keep off the `shunned` tiles is left out."""
        stride, passable = self.board.stride, self._open.copy()
        passable[list(shunned)] = False
        moves, legs = np.empty(len(passable), np.uint8), []
        for (tile, _), (goal, _) in itertools.pairwise(route):
            count = moves_to(goal, distances_from(tile, passable, stride), stride, moves)
            legs.append(to_letters(moves[:count]))
        return "".join(legs)

    def explore(self, *, past_exit: bool = False) -> tuple[BoolArray, tuple[int, ...] | None]:
        """The tiles that some order of play can cross, and an order that strands the hero.

        The order ends with the lock that was the mistake. It is empty if no order wins.
        """
        self._steps = 0
        first = self._advance(Progress((), 0, 0, 0, ~self._needing(~0)), _START, past_exit)
        entered, stranded, won = 0, None, False
        for progress, is_last in self._orders(first, past_exit):
            entered |= progress.reached
            won = won or progress.wins
            if is_last and not progress.wins and stranded is None:
                stranded = progress
        passable = self._open.copy()
        passable[[self.tiles[s] for s in _members(entered) if past_exit or s != _EXIT]] = True
        if stranded is None or not won:
            return passable, None if won else ()
        return passable, self._up_to_mistake(first, stranded.order, past_exit)

    def _up_to_mistake(
        self, progress: Progress, order: tuple[int, ...], past_exit: bool
    ) -> tuple[int, ...]:
        for tile in order:
            progress = self._advance(progress, self.tiles.index(tile), past_exit)
            if not any(later.wins for later, _ in self._orders(progress, past_exit)):
                break
        return progress.order

    def _orders(self, first: Progress, past_exit: bool) -> Iterator[tuple[Progress, bool]]:
        """Where each set of opened small locks leads, and whether no more can be opened there.

        Once every stop has been entered in some order, an order that wins is followed no further.
        """
        small = self._needing(self._small_locks)
        stack, seen, entered = [first], set(), 0
        while stack:
            progress = stack.pop()
            entered |= progress.reached
            spare = self._spare_keys(progress.held)
            choices = list(_members(progress.met & small & ~progress.reached)) if spare else []
            yield progress, not choices
            if progress.wins and entered.bit_count() == len(self.tiles):
                continue
            if spare >= (self._small_locks & ~progress.held).bit_count():
                del choices[1:]  # With a key for every lock, the order makes no difference.
            self._spend(len(choices))
            for stop in choices:
                opened = (progress.held & self._small_locks) | self._needs[stop]
                if opened not in seen:
                    seen.add(opened)
                    stack.append(self._advance(progress, stop, past_exit))
            if len(seen) > MAX_STATES:
                raise UndecidedError(f"there are over {MAX_STATES:,} ways to spend the small keys")

    def _advance(self, before: Progress, stop: int, past_exit: bool) -> Progress:
        """Step onto a stop, and take all that can then be had without spending a key."""
        order, held, reached, met, free = before
        ready = 1 << stop
        while ready:
            self._spend(ready.bit_count())
            reached |= ready
            for at in _members(ready):
                held |= self._gains[at] | self._needs[at]
                free |= self._unlocks[at]
                if past_exit or at != _EXIT:
                    met |= self._neighbours[at]
            ready = met & free & ~reached
        if stop != _START:
            order += (self.tiles[stop],)
        return Progress(order, held, reached, met, free)
