"""Moves, told in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.arrays import Point
from ...grid.directions import LETTERS, STEPS
from .board import GONE, NOTHING, THING_TILES
from .game import Game
from .level import DungeonLevel, display_name

_ON_USE = {"key": "take", "lock": "open", "enemy": "fight", "potion": "drink", "treasure": "take"}
_ON_ENTRY = {"one_way": "go through", "secret": "find", "portal": "enter", "switch": "flip"}


class Deed(NamedTuple):
    words: str
    """As in "take the red key"."""
    at: Point
    type: str
    """Of the entity that it is done to."""


def walkthrough(level: DungeonLevel, moves: str) -> Iterator[str]:
    """A clause for each thing that these moves do, as in "take the red key at (3, 1)"."""
    return (f"{deed.words} at {deed.at}" for deed in deeds(level, moves))


def deeds(level: DungeonLevel, moves: str) -> Iterator[Deed]:
    game, things = Game(level), level.things
    board, places = game.board, game.state[THING_TILES : THING_TILES + len(things)]
    standing_on = NOTHING
    for move in moves:
        (x, y), (dx, dy), before = game.at, STEPS[LETTERS.index(move)], places.copy()
        if not game.move(move):
            return
        fixture = board.fixtures.item((y + dy + 1) * board.stride + x + dx + 1)
        type = "" if fixture == NOTHING else things[fixture].type
        if type in ("switch", "portal") or (type in _ON_ENTRY and fixture != standing_on):
            words = f"{_ON_ENTRY[type]} the {display_name(things[fixture])}"
            yield Deed(words, (x + dx, y + dy), type)
        standing_on = fixture
        for number in np.flatnonzero((places == GONE) & (before != GONE)).tolist():
            thing = things[number]
            yield Deed(f"{_ON_USE[thing.type]} the {display_name(thing)}", game.at, thing.type)
        if game.outcome == "won":
            yield Deed("leave", game.at, "exit")
