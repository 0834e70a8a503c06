"""A dungeon played one move at a time."""

from __future__ import annotations

import dataclasses

from ...core.arrays import Point
from ...core.errors import InputError
from ...grid.directions import LETTERS
from ..grid.level import Entity
from .archetypes import ENEMY, GATE, KEY, LOCK, POTION, TREASURE
from .board import GONE, HERO_HP, HERO_TILE, THING_TILES, set_up
from .fixtures import admits
from .level import DungeonLevel
from .level_batch import LevelBatch, level_point
from .records import as_tuples
from .rules import DIED, WON, follow

_COUNTED = {"kills": ENEMY, "treasures": TREASURE, "potions": POTION, "keys": KEY, "locks": LOCK}


class Game:
    """The state of one game, under the rules that the solver and the agents play by.

    >>> from pcg.kinds.dungeon import Dungeon
    >>> things = [("start", 0), ("enemy", 1), ("exit", 2)]
    >>> entities = [{"type": type, "x": x, "y": 0} for type, x in things]
    >>> game = Game(Dungeon().from_json({"tiles": ["..."], "entities": entities}))
    >>> game.move("U"), game.move("RR"), game.outcome, game.hp
    (False, True, 'won', 30)
    """

    def __init__(self, level: DungeonLevel) -> None:
        if problems := level.misplacements():
            raise InputError(f"it cannot be played: {problems[0].message}")
        self.level = level
        self.board, self._first = set_up(LevelBatch([level]), 0)
        self.restart()

    def restart(self) -> None:
        self.state = self._first.copy()
        self.moves = ""
        self.outcome = "playing"
        """Then "won" or "died"."""
        self.move("")

    def move(self, moves: str) -> bool:
        """Make moves, each U, D, L or R. False if one is refused: the rest are then not made."""
        if not set(moves) <= set(LETTERS):
            raise InputError(f"a move is U, D, L or R; got {moves[:20]!r}")
        outcome, made = follow(self.board, self.state, moves)
        self.moves += moves[:made]
        self.outcome = {WON: "won", DIED: "died"}.get(outcome, "playing")
        return made == len(moves)

    @property
    def at(self) -> Point:
        return level_point(self.state.item(HERO_TILE), self.board.stride)

    @property
    def hp(self) -> int:
        return int(self.state[HERO_HP])

    @property
    def keys(self) -> dict[str, int]:
        """The keys in hand, by colour. Those without one are "small"."""
        held = {}
        for thing, row in zip(self.level.things, as_tuples(self.board.things), strict=True):
            if row.role == KEY and (count := self.state.item(self.board.keys_at + row.color)):
                held[(thing.properties.get("color") or "small").lower()] = count
        return held

    @property
    def figures(self) -> dict[str, float]:
        """The hit points left, the moves made, and what has been killed, taken and opened."""
        roles = self.board.things["role"]
        gone = roles[self.state[THING_TILES : THING_TILES + len(roles)] == GONE].tolist()
        counts = {name: gone.count(role) for name, role in _COUNTED.items()}
        figures: dict[str, float] = {"moves": len(self.moves), "hp": self.hp, **counts}
        if not self.level.fights:
            del figures["hp"], figures["kills"]
        return figures

    @property
    def entities(self) -> list[Entity]:
        """What is on the map now, with enemies and gates as they stand, and without the hero."""
        ends = self.level.find("start") + self.level.find("exit")
        places = enumerate(zip(self.level.things, self.state[THING_TILES:].tolist(), strict=False))
        return ends + [self._now(n, thing, tile) for n, (thing, tile) in places if tile > GONE]

    def _now(self, number: int, thing: Entity, tile: int) -> Entity:
        if thing.role == "gate":
            gate = self.board.things[number]
            flipped = self.state.item(self.board.keys_at + gate["color"])
            is_open = admits(GATE, int(gate["points"]), flipped, False, 0)
            return dataclasses.replace(thing, properties={**thing.properties, "open": is_open})
        x, y = level_point(tile, self.board.stride)
        return thing if (x, y) == thing.at else dataclasses.replace(thing, x=x, y=y)
