"""The agents that play dungeons."""

from __future__ import annotations

from collections.abc import Iterator

from pcg.core.agent import Agent, Playthrough
from pcg.grid.directions import to_letters
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.dungeon.settings import temperaments
from pcg.kinds.dungeon.solver import solver_of
from pcg.rng import stream

from .play import goap
from .play.player import OUTCOMES, Player


def _playthrough(game: Game, outcome: str = "", note: str = "") -> Playthrough:
    return Playthrough(outcome or game.outcome, game.moves, game.figures, note)


class AStar(Agent):
    """Perfect play: A* over position and keys, and a search of the fights if that route kills."""

    name = "astar"
    kinds = ("dungeon",)

    def play(self, level: DungeonLevel, seed: int = 0) -> Playthrough:
        game, solver = Game(level), solver_of(level)
        game.move(solver.winning_moves(level.solution) or solver.route_moves)
        if game.outcome == "won":
            return _playthrough(game)
        causes = ("unsolvable", "unwinnable", "undecided")
        reason = "; ".join(str(p) for p in level.kind.verify(level) if p.code in causes)
        return _playthrough(game, "died" if game.outcome == "died" else "stuck", reason)


class Goap(Agent):
    """Plans from facts and actions, replans when surprised, and says why there is no plan."""

    name = "goap"
    kinds = ("dungeon",)

    def play(self, level: DungeonLevel, seed: int = 0) -> Playthrough:
        game = Game(level)
        return _playthrough(game, *goap.play(game))


class _Tempered(Agent):
    """An agent whose behaviour is all in its `[agents.NAME]` table."""

    kinds = ("dungeon",)

    def __init__(self, table: str = "") -> None:
        self._table = table or self.name

    @classmethod
    def called(cls, name: str, level: DungeonLevel) -> Agent | None:
        return cls(name) if level.agents.get(name, {}).get("like", name) == cls.name else None

    def play(self, level: DungeonLevel, seed: int = 0) -> Playthrough:
        return next(self.play_many(level, range(seed, seed + 1)))

    def play_many(self, level: DungeonLevel, seeds: range) -> Iterator[Playthrough]:
        game = Game(level)
        player = Player(game.board, game.state.copy(), temperaments(level.agents)[self._table])
        for seed in seeds:
            result = player.play(stream("play", seed))
            game.restart()
            game.move(to_letters(player.moves[: result.moves]))
            yield _playthrough(game, OUTCOMES[result.outcome])


class Runner(_Tempered):
    """A persona that makes for the exit, through whatever will not kill it."""

    name = "runner"


class Survivalist(_Tempered):
    """A persona that goes a long way round a fight, and drinks when hurt."""

    name = "survivalist"


class Killer(_Tempered):
    """A persona that fights every enemy that it can afford to."""

    name = "killer"


class Collector(_Tempered):
    """A persona that fetches every treasure that it can afford to."""

    name = "collector"


class Novice(_Tempered):
    """A believable beginner: explores by sight, forgets, reacts late, stumbles, and never flees."""

    name = "novice"


class Expert(_Tempered):
    """A believable good player: explores by sight, remembers, and weighs each fight."""

    name = "expert"
