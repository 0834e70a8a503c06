"""The edits that a repair tries: some aimed at a problem, and some at random."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from ...core.arrays import BoolArray, IntArray, Point
from ...core.level import Problem
from ...core.option_problem import OptionProblem, Remedy
from ...grid import distance_field, find_path
from ...grid.regions import tiles_of
from ...grid.tunnels import join_up
from ...kinds.grid.kind import joined_floor
from ...kinds.grid.level import WIDE_TYPES, Entity, GridLevel
from ...kinds.grid.mechanisms import MECHANISM_TYPES
from ...rng import Rng, below, heavy_tailed
from .draft import Draft

T = TypeVar("T")

_CROWD = 8
_ENDS = ("start", "exit")
_CAUSES = ("key", *WIDE_TYPES)
"""What can make a level unsolvable from far away from where that shows."""
_OPENS = {"key": "lock", "switch": "gate"}


def remedy_of(problem: Problem) -> Remedy | None:
    return problem.remedy if isinstance(problem, OptionProblem) else None


class Edits:
    """Each gives a draft near another, or the same one if it does not apply."""

    def __init__(self, original: GridLevel, pinned: BoolArray, rng: Rng) -> None:
        self._rng = rng
        self._pinned = pinned
        self._editable = np.pad(~pinned[1:-1, 1:-1], 1)
        kind: Any = original.kind
        meanings, unwanted = kind.meanings(None), {*_ENDS, "checkpoint", "inert", *MECHANISM_TYPES}
        self._types = sorted(
            {m for m in kind.glyphs.values() if meanings[m]["type"] not in unwanted}
        )

    def any(self, draft: Draft, problems: Sequence[Problem], by_play: bool) -> Draft:
        """`by_play` says that all it misses is measured by playing, which walls seldom change."""
        if by_play and self._types and not self._chance(4):
            return self._crowd(draft)
        if problems and self._chance(2):
            return self._mend(draft, self._one(problems))
        moves: list[Callable[[Draft], Draft]] = [self._close, self._shift]
        moves += [self._open, self._reroute] * 2
        if self._types:
            moves += [self._add, self._remove, self._crowd]
        moves += [self.undo] * min(draft.cost, 4)
        return self._one(moves)(draft)

    def undo(self, draft: Draft) -> Draft:
        """Take back an edit or a few, and join the floor up in another way."""
        edits = draft.edits()
        first = below(self._rng, len(edits))
        for edit in edits[first : first + heavy_tailed(self._rng, len(edits))]:
            draft = draft.undo(edit)
        return self._connect(draft)

    def bring_back(self, draft: Draft) -> Draft:
        """Put a moved entity somewhere nearer to where it was."""
        moved = [(n, was) for n, now in draft.placed.items() if now and (was := draft.was(n))]
        if not moved:
            return draft
        number, was = self._one(moved)
        return self._put(draft, number, was, self._near(draft, was.at, draft.travel - 1))

    def _mend(self, draft: Draft, problem: Problem) -> Draft:
        if remedy := remedy_of(problem):
            return self._apply(draft, remedy, problem.at)
        level = draft.level
        for end in _ENDS:
            if not level.find(end):
                return self._put(draft, None, Entity(end, 0, 0), self._vacant(draft))
        there = [n for n, entity in draft.entities.items() if entity.at == problem.at]
        if there and not level.walkable[draft.entities[there[0]].at[::-1]] and self._chance(2):
            draft = draft.flip([draft.entities[there[0]].at])
        for number, portal in draft.entities.items():
            if portal.role == "portal":
                x, y = portal.properties["to"]
                if not level.walkable[y, x]:
                    can_dig = self._editable[y, x] and self._chance(2)
                    return draft.flip([(x, y)]) if can_dig else self._remove(draft, number)
        if (connected := self._connect(draft)) != draft and not self._chance(4):
            return connected
        causes = [n for n, entity in draft.entities.items() if entity.role in _CAUSES]
        if causes and self._chance(4):
            return self._add(
                draft, "switch" if level.with_role("gate") and self._chance(2) else "key"
            )
        suspects = causes if causes and (not there or self._chance(2)) else there
        if not suspects or self._chance(8):
            return draft
        return (self._remove if self._chance(4) else self._shift)(draft, self._one(suspects))

    def _apply(self, draft: Draft, remedy: Remedy, at: Any) -> Draft:
        """One of the edits that an option's check suggests. The floor may then be joined up."""
        spare = None
        if remedy.entity:
            draft = self._restore(draft, remedy.entity)
        elif remedy.flip:
            spare = self._one(remedy.flip)
            draft = draft.flip(remedy.flip if self._chance(2) else [spare])
        elif remedy.widen and not (remedy.block and self._chance(4)):
            return self._widen(draft, at, remedy.widen)
        elif remedy.block:
            return self._block(draft, self._one(remedy.block))
        return self._connect(draft, spare) if self._chance(2) else draft

    def _restore(self, draft: Draft, entity: Entity) -> Draft:
        """Put an entity in its place, on floor: one of its type from elsewhere, or a new one."""
        if not draft.level.walkable[entity.y, entity.x]:
            draft = draft.flip([entity.at])
        alike = [n for n, other in draft.entities.items() if other.type == entity.type]
        if not alike or (entity.type not in _ENDS and self._chance(2)):
            return draft.add(entity)
        number = self._one(alike)
        properties = {**draft.entities[number].properties, **entity.properties}
        return draft.place(number, dataclasses.replace(entity, properties=properties))

    def _widen(self, draft: Draft, at: Point, side: int) -> Draft:
        """Dig out a square that covers a tile, or lies next to it."""
        left, top = (place + 1 - below(self._rng, side + 2) for place in at)
        square = np.zeros_like(self._editable)
        square[max(top, 0) : top + side, max(left, 0) : left + side] = True
        return draft.flip(tiles_of(square & self._editable & ~draft.level.walkable))

    def _block(self, draft: Draft, at: Point) -> Draft:
        """Wall up a tile, and either join up what that cuts off or fill it in."""
        only = np.zeros_like(self._editable)
        only[at[1], at[0]] = True
        return self._close(draft, only)

    def _connect(self, draft: Draft, spare: Point | None = None) -> Draft:
        """Tunnel to floor that is cut off, except through `spare`; or fill some of it in."""
        level = draft.level
        if level.start is None:
            return draft
        cut_off = level.walkable & ~joined_floor(level, level.start)
        if not cut_off.any() or not level.walkable[level.start[::-1]]:
            return draft
        floor = np.pad(level.walkable, 1).view(np.uint8)
        if self._chance(2):
            pocket = distance_field(cut_off, self._tile(cut_off) or level.start) >= 0
            if not (pocket & ~self._editable).any() and not any(
                pocket[entity.y, entity.x] for entity in level.entities
            ):
                floor[1:-1, 1:-1] &= ~pocket
        diggable = np.pad(self._editable, 1)
        if spare:
            diggable[spare[1] + 1, spare[0] + 1] = False
        # A wall at the end of a corridor is the likeliest to have been put there by mistake.
        dead_ends = _beside(floor.view(bool) & (_beside(floor) == 1))
        for least in range(below(self._rng, 3), -1, -1):
            join_up(floor[None], diggable & (dead_ends >= least), below(self._rng, floor.size))
        return draft.flip(tiles_of(floor[1:-1, 1:-1] != level.walkable))

    def _open(self, draft: Draft) -> Draft:
        floor = draft.level.walkable
        tile = self._tile(self._editable & ~floor & (_beside(floor) >= 1 + self._chance(2)))
        return draft.flip([tile] if tile else [])

    def _close(self, draft: Draft, among: BoolArray | None = None) -> Draft:
        tile = self._vacant(draft, self._editable if among is None else self._editable & among)
        return self._connect(draft.flip([tile]), tile) if tile else draft

    def _reroute(self, draft: Draft) -> Draft:
        """Block the shortest way, with or without opening another first."""
        return self._close(self._open(draft) if self._chance(3) else draft, _route(draft.level))

    def _shift(self, draft: Draft, number: int | None = None) -> Draft:
        number = self._entity(draft) if number is None else number
        if number is None:
            return draft
        entity = draft.entities[number]
        reach = 1 << below(self._rng, max(self._pinned.shape).bit_length() + 2)
        return self._put(draft, number, entity, self._near(draft, entity.at, reach))

    def _remove(self, draft: Draft, number: int | None = None) -> Draft:
        number = self._entity(draft) if number is None else number
        return (
            draft if number is None or self._is_pinned(draft, number) else draft.place(number, None)
        )

    def _add(self, draft: Draft, type: str | None = None) -> Draft:
        """Another of something that is there, a key or switch that is wanted, or a plain thing."""
        type = type or self._one(self._types)
        models = draft.level.find(type)
        if type in _OPENS:
            colours = (shut.properties.get("color") for shut in draft.level.with_role(_OPENS[type]))
            models = [Entity(type, 0, 0, {"color": colour} if colour else {}) for colour in colours]
        model = self._one(models) if models else Entity(type, 0, 0)
        return self._put(draft, None, model, self._vacant(draft))

    def _crowd(self, draft: Draft) -> Draft:
        """Several of one thing on the way, or several fewer: one seldom moves a death rate."""
        things = [e for e in draft.entities.values() if e.role not in (*_ENDS, *_CAUSES)]
        if not things:
            return self._add(draft)
        model, route, adding = self._one(things), _route(draft.level), self._chance(2)
        for _ in range(1 + below(self._rng, _CROWD)):
            if adding:
                draft = self._put(draft, None, model, self._vacant(draft, route))
            elif alike := [n for n, entity in draft.entities.items() if entity.type == model.type]:
                draft = self._remove(draft, self._one(alike))
        return draft

    def _put(self, draft: Draft, number: int | None, entity: Entity, at: Point | None) -> Draft:
        # Something that covers several tiles was made for its place.
        wide = entity.span != (1, 1)
        if at is None or wide or (number is not None and self._is_pinned(draft, number)):
            return draft
        entity = dataclasses.replace(entity, x=at[0], y=at[1])
        return draft.add(entity) if number is None else draft.place(number, entity)

    def _is_pinned(self, draft: Draft, number: int) -> bool:
        return bool(self._pinned[draft.entities[number].at[::-1]])

    def _entity(self, draft: Draft) -> int | None:
        """Any type is as likely as another, however many there are of each."""
        if not draft.entities:
            return None
        type = self._one(sorted({entity.type for entity in draft.entities.values()}))
        return self._one([n for n, entity in draft.entities.items() if entity.type == type])

    def _near(self, draft: Draft, at: Point, reach: int) -> Point | None:
        rows, columns = np.ogrid[: self._pinned.shape[0], : self._pinned.shape[1]]
        return self._vacant(draft, abs(columns - at[0]) + abs(rows - at[1]) <= reach)

    def _vacant(self, draft: Draft, among: BoolArray | bool = True) -> Point | None:
        vacant = draft.level.walkable & ~self._pinned & among
        for entity in draft.entities.values():
            vacant[entity.y, entity.x] = False
        return self._tile(vacant)

    def _tile(self, mask: BoolArray) -> Point | None:
        tiles = np.flatnonzero(mask)
        if not len(tiles):
            return None
        y, x = divmod(tiles.item(below(self._rng, len(tiles))), mask.shape[1])
        return x, y

    def _one(self, choices: Sequence[T]) -> T:
        return choices[int(below(self._rng, len(choices)))]

    def _chance(self, one_in: int) -> bool:
        return bool(below(self._rng, one_in) == 0)


def _beside(mask: BoolArray) -> IntArray:
    """How many of each tile's four neighbours are set."""
    around = np.pad(mask, 1).astype(np.int8)
    return around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]


def _route(level: GridLevel) -> BoolArray:
    """The tiles of the shortest way from the start to the exit, locks ignored."""
    route = np.zeros_like(level.walkable)
    if level.start and level.exit:
        path = find_path(level.walkable, level.start, level.exit)
        if path is not None:
            route[path[:, 1], path[:, 0]] = True
    return route
