"""Verifying dungeons, and the agents that play them."""

import dataclasses
import statistics

from harness import Row, deadline, side_by_side, timed

import pcg
from pcg.fitness.simulation.dungeon.play.player import Player
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.settings import temperaments
from pcg.rng import stream


def bench_verify():
    levels = pcg.generate("dungeon", seed=1, count=8, workers=1)

    def verify():
        for level in levels:
            finished = level.kind.finish(dataclasses.replace(level, solution=None))
            assert not level.kind.verify(finished, generated=True)

    [seconds] = side_by_side(verify)
    yield deadline("Solve and verify a 64x48 dungeon", seconds / len(levels), 0.002)


def bench_agents():
    games = [Game(level) for level in pcg.generate("dungeon", seed=1, count=8, workers=1)]
    for name, temperament in temperaments({}).items():
        players = [Player(game.board, game.state, temperament) for game in games]

        def play(players=players):
            rng = stream(1)
            return sum(player.play(rng).moves for player in players for _ in range(25))

        [seconds] = side_by_side(play, rounds=3)
        rate = play() / seconds / 1e6
        work = f"Moves a second of `{name}`, default dungeons"
        yield Row(work, "", f"{rate:.1f} million", "", "≥ 2 million", rate >= 2)


def bench_difficulty():
    def generate(seed):
        return pcg.generate("dungeon", seed=seed, require={"difficulty": {"min": 0.3, "max": 0.4}})

    generate(0)
    seconds = statistics.median(timed(lambda s=seed: generate(s))[0] for seed in range(1, 12))
    yield deadline("A dungeon with `difficulty=0.3..0.4`, median", seconds, 1.0)
