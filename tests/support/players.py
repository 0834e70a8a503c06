"""Simulated players. A director sees only whether they won."""

import math
import random

import numpy as np

from pcg.core.registry import Registry
from pcg.fitness.interactive import Director


def explorer(patience):
    """Walks a maze depth first, mostly towards the exit; gives up after about `patience` moves."""

    def wins(maze, seed):
        rng = random.Random(seed)
        trail, seen = [maze.start], {maze.start}
        for _ in range(int(patience * rng.uniform(0.7, 1.3))):
            x, y = trail[-1]
            near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            if ways := [at for at in near if maze.walkable[at[::-1]] and at not in seen]:
                nearest = min(ways, key=lambda at: math.dist(at, maze.exit))
                trail.append(nearest if rng.random() < 0.85 else rng.choice(ways))
                seen.add(trail[-1])
            else:
                trail.pop()
            if trail[-1] == maze.exit:
                return True
        return False

    return wins


def agent(name):
    return lambda level, seed: Registry().agent(name, level.kind).play(level, seed).outcome == "won"


def settled(recipe, wins, win_rate, seeds, trials=20):
    """The player's true chance of winning levels 16 to 20, as a mean over the seeds."""
    chances = []
    for seed in seeds:
        director = Director(recipe, win_rate=win_rate, seed=seed)
        for number in range(20):
            level, first = director.next_level(), 10_000 * (20 * seed + number + 1)
            if number >= 15:
                chances += [wins(level, first + 1 + trial) for trial in range(trials)]
            director.report(level, wins(level, first))
    return np.mean(chances)
