import pytest

import pcg
from pcg.engine.sequence import LevelSequence
from pcg.kinds.maze import Maze
from pcg.verbs.generate.levels import describe_failures, resolve


def outcome(**keys):
    recipe = pcg.Recipe("maze", **{"size": (21, 21), "seed": 1} | keys)
    return LevelSequence(resolve(recipe)).search(0)


def test_when_a_search_stops():
    easy = {"require": {"path_length": {"min": 10}}, "search": {"budget": 5000}}
    assert outcome(**easy, objectives={}).evaluations == 1
    assert 2000 <= outcome(**easy).evaluations < 2200
    assert outcome(**easy, objectives={"turns": "max"}).evaluations == 5000
    hit = outcome(**easy, objectives={"turns": {"target": 30}, "dead_ends": {"target": 20}})
    assert hit.evaluations < 5000
    assert (hit.level.metrics["turns"], hit.level.metrics["dead_ends"]) == (30, 20)


def test_weights_decide_between_objectives():
    def dead_ends(weight):
        wishes = {"path_length": "max", "dead_ends": {"goal": "max", "weight": weight}}
        return outcome(objectives=wishes, search={"budget": 4000}).level.metrics["dead_ends"]

    assert dead_ends(10) > 2 * dead_ends(0.1)


def test_a_drawn_target_differs_from_level_to_level():
    mazes = pcg.generate("maze", seed=1, count=6, objectives={"turns": {"draw": [20, 60]}})
    turns = {maze.metrics["turns"] for maze in mazes}
    assert len(turns) > 3 and min(turns) >= 20 and max(turns) <= 60


def test_a_winner_that_fails_verification_is_dropped():
    class Fussy(Maze):
        name = "maze"

        def verify(self, level, *, generated=False):
            return [pcg.Problem("odd", "the route is odd")] * (len(level.solution) % 2)

    for objectives in ({}, {"path_length": "max"}):
        keys = {"objectives": objectives, "search": {"budget": 1000}, "plugins": [Fussy]}
        assert all(len(m.solution) % 2 == 0 for m in pcg.generate("maze", seed=1, count=6, **keys))
    assert "the route is odd" in outcome(plugins=[Fussy], require={"path_length": 31}).failure


def test_a_front_has_no_dominated_level():
    wishes = {"path_length": "max", "dead_ends": "max"}
    front = pcg.generate("maze", size=(15, 15), seed=1, objectives=wishes, front=True)
    points = [(level.metrics["path_length"], level.metrics["dead_ends"]) for level in front]
    assert len(points) > 5
    assert [length for length, _ in points] == sorted(
        {length for length, _ in points}, reverse=True
    )
    assert [ends for _, ends in points] == sorted({ends for _, ends in points})


def test_the_error_carries_the_levels_that_were_found():
    hopeless = {"1": {"require": {"turns": 200}, "search": {"budget": 100}}}
    with pytest.raises(
        pcg.GenerationError, match=r"level 1: .*turns=200 \(closest: \d+\)"
    ) as caught:
        pcg.generate("maze", size=(21, 21), seed=1, count=3, level=hopeless)
    assert [level.provenance["index"] for level in caught.value.levels] == [0, 2]
    assert list(caught.value.failures) == [1]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"require": "path_length>=5000"}, "21x21 maze has room for no more"),
        ({"require": "floor_share>=0.95"}, "at most 0.818"),
        ({"require": "loops<=-1"}, "at least 0"),
        ({"require": "loops=2", "options": {"perfect": True}}, "a perfect maze has none"),
        (
            {"require": "path_length=41", "options": {"start": [1, 1], "exit": [19, 19]}},
            "even length",
        ),
        (
            {"require": "path_length<=30", "options": {"start": [1, 1], "exit": [19, 19]}},
            "least 36",
        ),
    ],
)
def test_the_plainly_impossible_is_refused_without_a_search(keys, reason):
    with pytest.raises(pcg.ImpossibleError, match=reason):
        resolve(pcg.Recipe("maze", size=(21, 21), **keys))


def test_a_grid_that_stays_empty_is_a_failure_like_any_other():
    keys = {"search": {"algorithm": "map-elites", "budget": 50}, "objectives": {}}
    with pytest.raises(pcg.GenerationError, match="no maze met turns=190"):
        pcg.generate("maze", size=(21, 21), require={"turns": 190}, front=True, **keys)


def test_a_long_run_of_failures_is_named_by_its_ends():
    failures = dict.fromkeys([0, 1, *range(5, 100_000), 100_001], "no luck")
    assert describe_failures(failures) == "levels 0, 1, 5-99999, 100001: no luck"


def test_a_fixed_exit_that_stays_cut_off_is_said_to_be():
    keys = {"options": {"start": [1, 1], "exit": [99, 99]}, "search": {"budget": 1}}
    with pytest.raises(pcg.GenerationError, match="there is no way from the start to the exit"):
        pcg.generate("maze.negative", size=(101, 101), seed=1, **keys)
