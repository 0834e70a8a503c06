"""Games in progress. The page only draws: every move is made here, by the dungeon's rules."""

from __future__ import annotations

import secrets
import threading
import time
from typing import Any, TypeGuard, cast

from PIL import Image

from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import COLUMNS, atlas, tileset
from ...core.arrays import Point
from ...core.errors import InputError
from ...core.level import Level
from ...engine.interactive.plays import MAX_MOVES, Outcome, Play
from ...formats.png import encoded
from ...kinds.dungeon import Dungeon
from ...kinds.dungeon.game import Game
from ...kinds.dungeon.level import DungeonLevel
from ...kinds.grid.level import GridLevel
from ...kinds.grid.picture import Scene
from .messages import Move, Start
from .store import MissingError, Store

_GAMES_KEPT = 64
_LONGEST_PAUSE = 15.0
"""Seconds. A longer wait between two moves is a break, and not play."""


def is_playable(level: Level) -> TypeGuard[GridLevel]:
    return isinstance(level, GridLevel) and bool(level.start and level.exit)


class TimedGame:
    """One game of a stored level. Any grid with a start and an exit is played as a dungeon."""

    def __init__(self, level_id: int, level: Level, player: str | None) -> None:
        if not is_playable(level):
            raise InputError(f"a {level.kind.name} cannot be played in the page")
        self.level_id, self.player = level_id, player
        self._has_fights = isinstance(level, DungeonLevel) and level.fights
        if not isinstance(level, DungeonLevel):
            grid: Any = {key: getattr(level, key) for key in ("tiles", "entities", "legend")}
            level = DungeonLevel(kind=Dungeon(), **grid)
        self.game, self._sprites = Game(level), Sprites(level.entities)
        self._places: list[Point] = []
        self.lock = threading.Lock()
        self.result: Play | None = None
        self._seconds, self._last_move = 0.0, time.monotonic()

    def move(self, moves: str, give_up: bool) -> None:
        game, now = self.game, time.monotonic()
        if len(game.moves) + len(moves) > MAX_MOVES:
            raise InputError(f"a play is at most {MAX_MOVES:,} moves", "give up, or start again")
        self._seconds += min(now - self._last_move, _LONGEST_PAUSE) if game.moves else 0
        self._last_move = now
        for move in moves:
            if game.move(move):
                self._places.append(game.at)
        if game.outcome != "playing" or give_up:
            outcome = "gave_up" if game.outcome == "playing" else cast(Outcome, game.outcome)
            self.result = Play(outcome, round(self._seconds, 2), game.moves)

    def state(self, since: int = 0) -> dict[str, Any]:
        """What there is to draw, with the moves that were made after the first `since`."""
        game = self.game
        return {
            "at": game.at,
            "outcome": self.result.outcome if self.result else "playing",
            "moves": len(game.moves),
            "made": game.moves[since:],
            "places": self._places[since:],
            "seconds": self._seconds,
            "hp": [game.hp, game.level.hero.hp] if self._has_fights else None,
            "keys": game.keys,
            "entities": [[e.x, e.y, *e.span, *self._sprites.of(e)] for e in game.entities],
        }


class Games:
    """The latest games by their ids, and the art that they are drawn with."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._games: dict[str, TimedGame] = {}

    def start(self, level_id: int, request: Start) -> dict[str, Any]:
        """With an agent, the answer holds its moves, and the play is not recorded as a person's."""
        level: Any = self._store.level(level_id)
        game, script = TimedGame(level_id, level, None if request.agent else request.player), None
        if request.agent:
            bot = self._store.project.registry.agent(request.agent, level.kind)
            script = bot.play(level, secrets.randbelow(2**31)).moves
        id = secrets.token_hex(8)
        self._games[id] = game
        for old in list(self._games)[:-_GAMES_KEPT]:
            self._games.pop(old, None)
        art = {"columns": COLUMNS, "hero": tileset()["hero"], "size": (level.width, level.height)}
        return {"id": id, "script": script, "art": art} | game.state()

    def move(self, id: str, request: Move) -> dict[str, Any]:
        if (timed := self._games.get(id)) is None:
            raise MissingError("that game is no longer running", "start it again")
        with timed.lock:
            before = len(timed.game.moves)
            if timed.result is None:
                timed.move(request.moves, request.give_up)
                if timed.result is not None and timed.player:
                    self._store.add_play(timed.level_id, timed.player, timed.result)
            return timed.state(before)

    def terrain_png(self, level_id: int) -> bytes:
        """The level without the things that move or are taken."""
        if not isinstance(level := self._store.level(level_id), GridLevel):
            raise InputError(f"a {level.kind.name} has no tiles")
        return encoded(Scene(level).terrain)

    def atlas_png(self) -> bytes:
        return encoded(Image.fromarray(atlas()))
