"""Simulated judges, each with a hidden taste, and the race of the model against plain breeding."""

import random

import numpy as np

import pcg
from pcg.engine.interactive.breeder import Breeder
from pcg.fitness.interactive.judging import breed
from pcg.recipe.resolver import Resolver
from pcg.rng import stream

MAZE = {"generator": "maze", "size": (31, 21)}
MINDED = (
    "path_length",
    "dead_ends",
    "decisions",
    "turns",
    "junctions",
    "spread",
    "dead_end_length",
)


def yardstick(recipe, names):
    """The mean and deviation of each metric over unstyled and styled levels."""
    levels = pcg.generate(recipe, seed=0, count=20, objectives={}, workers=1)
    levels += pcg.generate(recipe, seed=0, count=5, workers=1)
    values = {name: [level.metrics[name] for level in levels] for name in names}
    return {name: (np.mean(v), np.std(v)) for name, v in values.items()}


class SimulatedJudge:
    """Minds one to three metrics, each wanted high, low or near a value, with its own weight.

    One time in five it picks some level other than its favourite.
    """

    def __init__(self, seed, yardstick):
        self.rng, self.yardstick = random.Random(seed), yardstick
        names = self.rng.sample(sorted(yardstick), self.rng.randint(1, 3))
        self.taste = [
            (name, self.rng.choice([1, -1, 0]), self.rng.uniform(-2, 2), self.rng.uniform(0.5, 1))
            for name in names
        ]
        self.best_shown = []

    def liking(self, level):
        total = 0
        for name, sign, ideal, weight in self.taste:
            mean, deviation = self.yardstick[name]
            z = (level.metrics[name] - mean) / deviation
            total += weight * (sign * z if sign else -abs(z - ideal))
        return total

    def __call__(self, levels):
        likings = [self.liking(level) for level in levels]
        best = int(np.argmax(likings))
        self.best_shown.append(likings[best])
        if self.rng.random() < 0.2:
            return self.rng.choice([row for row in range(len(levels)) if row != best])
        return best


def pick_and_mutate(setup, first, rng, judge, rounds, mutations):
    """The textbook loop: the next gallery is the pick and eight mutated copies of it.

    It starts from the model's `first` gallery, and never shows a broken level.
    """
    shown = [(one.genome, one.level) for one in first]
    for _ in range(rounds):
        shown = [shown[judge([level for _, level in shown])]]
        while len(shown) < 9:
            child = shown[0][0][None].copy()
            for _ in range(mutations):
                setup.generator.genome.mutate(child, rng)
            level, problems = setup.finish(child[0], 0)
            shown += [] if problems else [(child[0], level)]


def race(recipe, yardstick, seed, strengths=(1, 4, 16)):
    """The judge's true liking of the best level that it was ever shown: in the first gallery, in 5
    rounds with the model, and in 20 rounds of pick-and-mutate at each strength of mutation.
    """
    judge = SimulatedJudge(seed, yardstick)
    breed(recipe, judge, rounds=5, seed=seed)
    figures = [judge.best_shown[0], max(judge.best_shown)]
    setup, rng = Resolver(pcg.Recipe(**recipe, seed=seed)).setup(0), stream(seed, "gallery", 0)
    first = Breeder(setup, rng).breed([], None)
    for mutations in strengths:
        judge = SimulatedJudge(seed, yardstick)
        pick_and_mutate(setup, first, rng.copy(), judge, 20, mutations)
        figures.append(max(judge.best_shown))
    return figures
