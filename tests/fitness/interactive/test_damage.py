"""Saved tastes, plays and histories, damaged: each is refused, or gives finite figures."""

import math
import random

import pytest

import pcg
from pcg.fitness.interactive import Model, Play, Skill, forecast, play_metrics
from support.damage import blame, damaged, in_tree
from support.stored import TIMES


def test_a_damaged_taste_is_refused_or_scores_a_level(tmp_path):
    good = Model({"turns": [(1, 0), (9, 1), (30, -1)], "loops": [(0, 0), (2, 1)]}, "Turns.", 0.5)
    keys = {"size": (9, 9), "seed": 1, "objectives": {"taste": "max"}, "search": {"budget": 20}}
    scores = []
    for seed, data in damaged(good.text().encode(), "json", 100 * TIMES):
        (tmp_path / "m.json").write_bytes(data)
        with blame(seed, data, pcg.PcgError):
            [maze] = pcg.generate("maze", metrics={"taste": {"model": tmp_path / "m.json"}}, **keys)
            scores.append(maze.metrics["taste"])
    assert scores and all(map(math.isfinite, scores))


def from_a_history(history):
    return [Skill(0, 100, history).value_for(0.7)]


def from_a_play(fields):
    plays = [Play(*fields[:3] or [None]), Play("won", 4)]
    played = [({"length": n}, plays[n % 2 :]) for n in range(4)]
    return [*play_metrics(plays).values(), forecast("play_time", played, ["length"]).base]


@pytest.mark.parametrize(
    ("read", "good"),
    [(from_a_history, [[20, True], [50.5, False]]), (from_a_play, ["died", 12.5, "RRDL"])],
)
def test_a_damaged_trace_is_refused_or_gives_finite_figures(read, good):
    figures = []
    for seed in range(200 * TIMES):
        data = in_tree(good, random.Random(seed))
        with blame(seed, data):
            figures += read(data)
    assert figures and all(map(math.isfinite, figures))
