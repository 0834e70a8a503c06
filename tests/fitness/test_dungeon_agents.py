import collections
import random

import pytest

import pcg
from pcg.kinds.dungeon import fights
from pcg.kinds.dungeon.archetypes import BEHAVIORS
from pcg.kinds.dungeon.settings import Hero
from pcg.verbs import play as playing
from support import outside, referee
from support.dungeons import drawn, hall, scattered

PERSONAS = ("runner", "survivalist", "killer", "collector")
AGENTS = ("astar", "goap", *PERSONAS, "novice", "expert")
MINIDUNGEONS = {"E": "start", "X": "exit", "r": "treasure", "m": "enemy", "p": "potion"}
CHOICES = """
    S..m..E
    .#####.
    .......
    #m###$#
    """


def outcomes(level, agent, runs, seed=0):
    return collections.Counter(
        play.outcome for play in playing.Playtest(level, agent).play(seed, runs)
    )


def test_every_agent_plays_by_the_rules_and_reports_what_happened():
    rng, wins = random.Random(3), collections.Counter()
    for _ in range(120):
        level = scattered(rng, BEHAVIORS)
        for agent in AGENTS:
            play = pcg.play(level, agent)
            judged = referee.replay(level, play.moves)
            assert judged.outcome == (
                play.outcome if play.outcome in ("won", "died") else "playing"
            )
            assert judged.hp == play.figures["hp"]
            wins[agent] += play.outcome == "won"
        wins["possible"] += referee.can_be_won(level)
    assert wins["astar"] == wins["possible"] > 50
    assert min(wins.values()) > 0.9 * wins["possible"]


@pytest.mark.parametrize(
    ("agent", "moves", "kills", "treasures"),
    [("runner", 6, 1, 0), ("survivalist", 10, 0, 0), ("collector", 12, 0, 1), ("killer", 18, 2, 0)],
)
def test_each_persona_follows_its_taste(agent, moves, kills, treasures):
    figures = pcg.play(drawn(CHOICES), agent).figures
    assert (figures["moves"], figures["kills"], figures["treasures"]) == (moves, kills, treasures)


def test_personas_play_the_minidungeons_maps_differently():
    totals = {agent: collections.Counter() for agent in PERSONAS}
    for path in sorted(outside.data("minidungeons").glob("map*.txt")):
        level = pcg.load(path, legend=MINIDUNGEONS)
        plays = {agent: pcg.play(level, agent) for agent in PERSONAS}
        assert {play.outcome for play in plays.values()} == {"won"}
        assert len({play.moves for play in plays.values()}) >= 3
        assert pcg.check(level).metrics["persona_difference"] > 0.2
        for agent, play in plays.items():
            totals[agent].update(play.figures)
    for agent, figure, sign in zip(
        PERSONAS, ("moves", "hp", "kills", "treasures"), (-1, 1, 1, 1), strict=True
    ):
        assert max(PERSONAS, key=lambda other: sign * totals[other][figure]) == agent


def test_a_recipe_changes_an_agent_or_adds_one():
    agents = {"runner": {"health": 9}, "miser": {"like": "runner", "treasure": 50}}
    recipe = pcg.Recipe("dungeon", agents=agents)
    assert pcg.play(drawn(CHOICES), "runner", recipe=recipe).figures["kills"] == 0
    assert pcg.play(drawn(CHOICES), "miser", recipe=recipe).figures["treasures"] == 1


def test_a_believable_player_does_not_know_what_is_out_of_sight():
    """Its first moves are the same, whichever end the exit is at."""
    agents = {"expert": {"mistakes": 0}}
    hall = "." * 12 + "S" + "." * 12
    one, other = (pcg.play(drawn(t, agents=agents), "expert") for t in (f"E{hall}.", f".{hall}E"))
    assert one.moves[:5] == other.moves[:5]
    assert one.outcome == other.outcome == "won"


def test_mistakes_come_at_the_rate_that_is_set():
    level = drawn("S" + "." * 200 + "E", agents={"runner": {"mistakes": 0.4}})
    moves = "".join(play.moves for play in playing.Playtest(level, "runner").play(0, 20))
    assert 0.04 < moves.count("L") / len(moves) < 0.12  # In a corridor, one way in four is back.


def test_running_out_of_moves_is_not_dying():
    level = drawn("S" + "." * 60 + "\n" + ("." * 61 + "\n") * 2 + "." * 60 + "E")
    level.agents = {"novice": {"mistakes": 1}}
    metrics = pcg.check(level).metrics
    assert (metrics["difficulty"], metrics["gave_up"] > 0.9) == (0, True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S.R.r.E", "to open the red lock at (2, 0) it needs its key, which nothing supplies"),
        (
            "SkL.L.E",
            "to open the small lock at (4, 0) it needs a small key, which nothing supplies",
        ),
        ("Smmmm.E", "to fight at (4, 0) it needs over 10 hit points, which nothing supplies"),
        ("S.#.E", "to leave, it must reach the exit, and no action gets it there"),
    ],
)
def test_goap_says_which_precondition_nothing_supplies(text, note):
    play = pcg.play(drawn(text), "goap")
    assert (play.outcome, play.note) == ("stuck", note)


def test_goap_plans_again_after_an_ambush():
    text = "#p#######\nS..c.mm.E"
    chaser = {"c": {"type": "enemy", "behavior": "chase", "attack": 20}}
    play = pcg.play(drawn(text, chaser), "goap")
    assert play.outcome == "won"
    assert "drink the potion" in play.note


def test_backtracking_and_pacing_follow_the_route():
    assert pcg.check(drawn("r..S..R.E")).metrics["backtracking"] == pytest.approx(3 / 11)
    late, early = (pcg.check(drawn(f"S{t}E")).metrics for t in ("." * 17 + "m", "m" + "." * 17))
    assert (late["climax"], early["climax"]) == (0.95, 0.05)
    assert late["pacing"] == -early["pacing"] > 0.5


@pytest.mark.parametrize("count", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_difficulty_holds_on_fresh_seeds_and_the_expert_does_better(count):
    require = {"difficulty": {"min": 0.3, "max": 0.4}}
    for level in pcg.generate("dungeon", seed=4, count=count, require=require, workers=1):
        novice, expert = outcomes(level, "novice", 500), outcomes(level, "expert", 100)
        assert abs(novice["died"] / 500 - level.metrics["difficulty"]) <= 0.1
        assert expert["won"] / 100 > novice["won"] / 500
        assert pcg.check(level).metrics["difficulty"] == level.metrics["difficulty"]


def test_goap_spends_one_key_on_a_wide_lock_that_covers_the_exit():
    assert pcg.play(drawn("SkWE", {"W": {"type": "lock", "width": 2}}), "goap").moves == "RRR"


def test_astar_takes_a_stored_solution_that_the_search_would_not_find(monkeypatch):
    monkeypatch.setattr(fights, "_MAX_BYTES", 1)
    assert pcg.play(drawn("pSmmmmE")).note.startswith("undecided")
    assert pcg.play(drawn("pSmmmmE", solution="RLLRRRRRR")).outcome == "won"


def test_astar_says_where_it_is_stopped():
    assert pcg.play(drawn("$#Smmmm.E")).note.startswith("unwinnable at (6, 0)")


@pytest.mark.parametrize("agent", ["runner", "collector", "novice"])
def test_enemies_far_across_a_large_map_wake_when_the_rules_say(agent):
    level = hall(70, enemies=120, behaviors=BEHAVIORS)
    level.hero = Hero(hp=10_000)
    play = pcg.play(level, agent)
    judged = referee.replay(level, play.moves)
    assert (play.outcome, play.figures["hp"]) == (judged.outcome, judged.hp)
    assert play.figures["kills"] > 0
