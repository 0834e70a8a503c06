"""Games in progress. The page only draws: every move is made here, by the dungeon's rules."""

from __future__ import annotations

import collections
import secrets
import threading
import time
from typing import Any

from pcg.art.tiles.sprites import Sprites
from pcg.art.tiles.tileset import COLUMNS, tileset
from pcg.core.errors import InputError
from pcg.core.level import Level
from pcg.fitness.interactive import Outcome, Play
from pcg.kinds.dungeon import Dungeon
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.grid.level import GridLevel

from .messages import MAX_MOVES, Move, Start
from .store import MissingError
from .workshop import Workshop

_GAMES_KEPT = 64
_LONGEST_PAUSE = 15.0
"""Seconds. A longer wait between two moves is a break, and not play."""


def is_playable(level: Level) -> bool:
    return isinstance(level, GridLevel) and bool(level.start and level.exit)


class Session:
    def __init__(self, id: int, level: Level, player: str | None) -> None:
        if not (isinstance(level, GridLevel) and is_playable(level)):
            raise InputError(f"a {level.kind.name} cannot be played in the page")
        self.level_id, self.player = id, player
        self.fights = isinstance(level, DungeonLevel)
        if not isinstance(level, DungeonLevel):
            grid: Any = {key: getattr(level, key) for key in ("tiles", "entities", "legend")}
            level = DungeonLevel(kind=Dungeon(), **grid)
        self.game = Game(level)
        self.lock = threading.Lock()
        self.result: Play | None = None
        self._sprites = Sprites(level.entities)
        self._seconds, self._last_move = 0.0, time.monotonic()

    def move(self, request: Move) -> None:
        if len(self.game.moves) + len(request.moves) > MAX_MOVES:
            raise InputError(f"a play is at most {MAX_MOVES:,} moves", "give up, or start again")
        now = time.monotonic()
        self._seconds += min(now - self._last_move, _LONGEST_PAUSE) if self.game.moves else 0
        self._last_move = now
        for move in request.moves:
            self.game.move(move)
        ends: dict[str, Outcome] = {"won": "won", "died": "died"}
        if self.game.outcome in ends or request.give_up:
            outcome = ends.get(self.game.outcome, "gave_up")
            self.result = Play(outcome, round(self._seconds, 2), self.game.moves)

    def view(self, since: int = 0) -> dict[str, Any]:
        """With the moves that were made after the first `since`."""
        game = self.game
        return {
            "at": game.at,
            "outcome": self.result.outcome if self.result else "playing",
            "moves": len(game.moves),
            "made": game.moves[since:],
            "seconds": self._seconds,
            "hp": [game.hp, game.level.hero.hp] if self.fights else None,
            "keys": game.keys,
            "entities": [[e.x, e.y, *e.span, *self._sprites.of(e)] for e in game.entities],
        }


class Arcade:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._sessions: collections.OrderedDict[str, Session] = collections.OrderedDict()

    def start(self, level_id: int, request: Start) -> dict[str, Any]:
        """With an agent, the answer holds its moves, and the play is not recorded as a person's."""
        level: Any = self._workshop.level(level_id)
        session = Session(level_id, level, None if request.agent else request.player)
        script = None
        if request.agent:
            agent = self._workshop.project.registry.agent(request.agent, level.kind)
            script = agent.play(level, secrets.randbelow(2**31)).moves
        id = secrets.token_hex(8)
        self._sessions[id] = session
        if len(self._sessions) > _GAMES_KEPT:
            self._sessions.popitem(last=False)
        art = {"columns": COLUMNS, "hero": tileset()["hero"], "size": (level.width, level.height)}
        return {"id": id, "script": script, "art": art} | session.view()

    def move(self, id: str, request: Move) -> dict[str, Any]:
        if (session := self._sessions.get(id)) is None:
            raise MissingError("that game is no longer running; start it again")
        with session.lock:
            before = len(session.game.moves)
            if session.result is None:
                session.move(request)
                if session.result is not None and session.player:
                    self._workshop.store.add_play(session.level_id, session.player, session.result)
            return session.view(before)
