import math
import random

import numpy as np
import pytest

import pcg
from pcg.fitness.interactive import Director, Play, Skill, forecast, play_metrics
from support import players

MAZE = {"generator": "maze", "size": (21, 21)}


def test_play_metrics_are_means_over_the_plays():
    plays = [Play("won", 10, "RRLR"), Play("died", 2, "RD"), Play("gave_up", 3), Play("died", 1)]
    expected = {"play_time": 4, "deaths": 0.5, "backtracking": 0.25, "giving_up": 0.25}
    assert play_metrics(plays) == expected
    assert play_metrics([]) == {}


def test_what_a_game_did_not_report_is_not_counted_as_zero():
    assert play_metrics([Play("won"), Play("won", 40)])["play_time"] == 40
    assert play_metrics([Play("died")]) == {"deaths": 1, "giving_up": 0}
    played = [({"length": n}, [Play("won", 30 * (n < 3))]) for n in range(6)]
    assert forecast("play_time", played, ["length"])({"length": 5}) == 30


def test_a_forecast_carries_play_over_to_unplayed_levels():
    rng = random.Random(1)
    levels = [{"length": rng.uniform(50, 250), "noise": rng.random()} for _ in range(60)]
    played = [(metrics, [Play("won", metrics["length"] / 4)]) for metrics in levels]
    model = forecast("play_time", played, ["length", "noise"])
    assert model({"length": 200, "noise": 0.9}) == pytest.approx(50, abs=1)
    with pytest.raises(pcg.InputError, match="at least 3"):
        forecast("play_time", played[:2], ["length"])


def test_skill_follows_a_simulated_player_who_improves():
    ends = []
    for seed in range(20):
        rng, skill = random.Random(seed), Skill(0, 100)
        for even_odds in [25] * 30 + [70] * 40:
            value = skill.value_for(0.5)
            skill.observe(value, rng.random() < 1 / (1 + math.exp((value - even_odds) / 8)))
        ends.append(value)
    assert np.mean(ends) == pytest.approx(70, abs=10)


@pytest.mark.parametrize("patience", [50, 140])
@pytest.mark.parametrize(
    ("win_rate", "seeds"),
    [(0.7, 8), *(pytest.param(rate, 40, marks=pytest.mark.slow) for rate in (0.4, 0.7))],
)
def test_simulated_maze_players_settle_at_the_win_rate(patience, win_rate, seeds):
    settled = players.settled(MAZE, players.explorer(patience), win_rate, range(seeds))
    print(f"patience {patience}: {settled:.2f} for {win_rate}")
    assert settled == pytest.approx(win_rate, abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["novice", "expert"])
def test_simulated_dungeon_players_settle_at_the_win_rate(name):
    settled = players.settled("dungeon", players.agent(name), 0.7, range(10))
    print(f"{name}: {settled:.2f} for 0.7")
    assert settled == pytest.approx(0.7, abs=0.1)


def test_a_director_keeps_to_the_recipe_and_carries_on_from_a_history():
    recipe = MAZE | {"seed": 1, "require": ["path_length=40..120", "dead_ends<=14"]}
    director, lengths = Director(recipe), []
    for _ in range(5):
        level = director.next_level()
        assert pcg.check(level, recipe).ok
        lengths.append(len(level.solution))
        director.report(level, won=True)
    assert lengths == sorted(set(lengths))
    assert Director(recipe, history=director.history).next_level() == director.next_level()


def test_a_challenge_that_cannot_change_is_refused():
    with pytest.raises(pcg.InputError, match="cannot adapt"):
        Director(MAZE, require="path_length=60")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Skill(0, 1).observe(0.5, "died"), "True or False"),
        (lambda: Skill(0, 1, [(math.nan, True)]), "finite"),
        (lambda: Skill(0, 1, [0.5]), r"history\[0\]"),
        (lambda: Play("won", math.nan), "seconds"),
        (lambda: Skill(5, 5), "below high"),
        (lambda: Skill(0, 1).value_for(70), "between 0 and 1"),
        (lambda: Director(MAZE, win_rate="0.7"), "between 0 and 1"),
    ],
)
def test_a_mistake_is_named_and_never_steers(mistake, cause):
    with pytest.raises(pcg.InputError, match=cause):
        mistake()
