"""Metrics of how agents fare in a dungeon.

A finished level gets `RUNS` playthroughs, seeded by its content. A search gets a few, with other
seeds for every batch, so it cannot fit them; and its winner is measured again as a finished level.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.metric import Metric, batch_metric
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.board import HERO_TILE, set_up
from pcg.kinds.dungeon.danger import danger_map
from pcg.kinds.dungeon.rules import DIED, WON, tiles_along
from pcg.kinds.dungeon.settings import Hero, Settings, temperaments
from pcg.rng import Rng, stream

from .play.player import Player, Result

RUNS = 200
SEARCH_RUNS = 32
FIRST_RUNS = 10
"""A search stops after this many playthroughs if they all ended alike."""
MAX_TILES, MAX_THINGS = 514 * 514, 2_000
PERSONAS = ("runner", "survivalist", "killer", "collector")
_STRETCHES = 10
_STEPS = {"step": 1 / RUNS, "search_step": 1 / SEARCH_RUNS}
_OF_FIGHTS = {"needs": Settings.require_fights}


class Trials:
    """The playthroughs of one dungeon, each played when a metric first asks for it."""

    def __init__(self, batch: DungeonBatch, row: int) -> None:
        self.board, self._first = set_up(batch, row)
        self._trial = batch.trial
        self._temperaments = batch.shared(_temperaments)

    def _player(self, name: str) -> tuple[Player, Rng]:
        board = self.board
        content = board.ground.tobytes(), board.things.tobytes(), self._first.tobytes()
        rng = stream(self._trial) if self._trial else stream(name, *content)
        return Player(board, self._first, self._temperaments[name]), rng

    def _results(self, name: str) -> Any:
        """A `Result` in which each field is an array, with a value for each playthrough."""
        player, rng = self._player(name)
        results = [player.play(rng) for _ in range(FIRST_RUNS)]
        if not self._trial or len({result.outcome for result in results}) > 1:
            count = SEARCH_RUNS if self._trial else RUNS
            results += [player.play(rng) for _ in range(count - FIRST_RUNS)]
        return Result(*np.array(results).T)

    @cached_property
    def novice(self) -> Any:
        return self._results("novice")

    @cached_property
    def expert(self) -> Any:
        return self._results("expert")

    def route(self, name: str) -> IntArray:
        """The tiles that an agent stands on, in order."""
        player, rng = self._player(name)
        moves = player.moves[: player.play(rng).moves]
        return tiles_along(self.board, self._first.item(HERO_TILE), moves)

    @cached_property
    def runner_route(self) -> IntArray:
        return self.route("runner")

    @cached_property
    def tension(self) -> FloatArray:
        """The mean danger in each tenth of the runner's route."""
        danger = danger_map(self.board)[self.runner_route]
        return np.asarray(np.repeat(danger, _STRETCHES).reshape(_STRETCHES, -1).mean(axis=1))


def _temperaments(batch: DungeonBatch) -> Any:
    return temperaments(batch.settings.agents)


def _trials(batch: DungeonBatch) -> list[Trials | None]:
    return [None if flaw else Trials(batch, row) for row, flaw in enumerate(batch.flaws)]


def played(**fields: Any) -> Callable[[Callable[[Trials], Any]], Metric]:
    """Declare a metric as a function of one dungeon's playthroughs."""
    defaults = {"kinds": ("dungeon",), "costly": True, "unit": "share", "low": 0, "high": 1}

    def declare(measure: Callable[[Trials], Any]) -> Metric:
        def function(batch: DungeonBatch) -> list[float] | None:
            if "needs" in fields and not batch.settings.has_fights:
                return None
            if batch.floor[0].size > MAX_TILES or batch.things.counts.max() > MAX_THINGS:
                return None
            return [float(measure(t)) if t else np.nan for t in batch.shared(_trials)]

        function.__name__, function.__doc__ = measure.__name__, measure.__doc__
        return batch_metric(**defaults | {"scale": 1.0} | fields)(function)

    return declare


@played(**_STEPS, **_OF_FIGHTS)
def difficulty(trials: Trials) -> Any:
    """The share of 200 playthroughs in which the novice dies."""
    return np.mean(trials.novice.outcome == DIED)


@played(**_STEPS, **_OF_FIGHTS)
def expert_difficulty(trials: Trials) -> Any:
    """The share of 200 playthroughs in which the expert dies."""
    return np.mean(trials.expert.outcome == DIED)


@played(**_STEPS)
def gave_up(trials: Trials) -> Any:
    """The share of the novice's playthroughs that run out of moves, or of places to go."""
    return np.mean((trials.novice.outcome != DIED) & (trials.novice.outcome != WON))


@played(
    unit="hit points", high=np.inf, scale=lambda b: (b.settings.hero or Hero()).hp, **_OF_FIGHTS
)
def hp_left(trials: Trials) -> Any:
    """The novice's mean hit points at the end of a playthrough. A death counts as 0."""
    return np.mean(trials.novice.hp)


@played()
def explored(trials: Trials) -> Any:
    """The mean share of the floor that the novice sees in a playthrough."""
    return np.mean(trials.novice.seen) / np.count_nonzero(trials.board.ground)


@played()
def backtracking(trials: Trials) -> Any:
    """The share of the runner's moves that are onto a tile where it has been before."""
    route = trials.runner_route
    return (len(route) - len(np.unique(route))) / max(1, len(route) - 1)


@played()
def persona_difference(trials: Trials) -> Any:
    """The share of the tiles that either of two personas walks on and the other does not, as a
    mean over the six pairs."""
    walked = [set(trials.route(name).tolist()) for name in PERSONAS]
    return np.mean([len(a ^ b) / len(a | b) for a, b in itertools.combinations(walked, 2)])


@played(unit="", low=-1, scale=2.0, **_OF_FIGHTS)
def pacing(trials: Trials) -> Any:
    """How steadily danger rises along the runner's route: from -1, falling, to 1, rising."""
    tension = trials.tension - trials.tension.mean()
    progress = np.arange(_STRETCHES) - (_STRETCHES - 1) / 2
    spread = np.sqrt((tension**2).sum() * (progress**2).sum())
    return round((tension * progress).sum() / spread, 6) if spread > 1e-9 else 0.0


@played(**_OF_FIGHTS)
def climax(trials: Trials) -> Any:
    """How far along the runner's route its most dangerous tenth lies."""
    return (trials.tension.round(6).argmax() + 0.5) / _STRETCHES
