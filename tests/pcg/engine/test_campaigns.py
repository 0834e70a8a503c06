import itertools

import pytest

import pcg
from pcg.recipe.resolver import Resolver
from support.mazes import confirm_level, floor_of

PLAIN = {"size": (15, 11), "seed": 5, "objectives": {}}


def difference(first, second):
    a, b = floor_of(first.tiles), floor_of(second.tiles)
    return len(a ^ b) / len(a | b)


def test_ramps_move_the_size_a_requirement_and_an_option():
    levels = pcg.generate(
        "maze",
        count=4,
        **PLAIN | {"size": {"from": [11, 11], "to": [21, 15]}},
        require={"path_length": {"from": 20, "to": 61}, "loops": {"min": {"from": 0, "to": 3}}},
        options={"start": {"from": [1, 1], "to": [7, 1]}},
    )
    assert [(level.width, level.height) for level in levels] == [
        (11, 11),
        (14, 12),
        (18, 14),
        (21, 15),
    ]
    assert [level.start for level in levels] == [(1, 1), (3, 1), (5, 1), (7, 1)]
    measured = [confirm_level(level) for level in levels]
    assert [m["path_length"] for m in measured] == [20, 34, 47, 61]
    assert all(m["loops"] >= least for least, m in enumerate(measured))


def test_a_real_ramp_is_not_rounded_and_keeps_its_margin():
    ramp = {"from": 0.3, "to": 0.6, "within": 0.01}
    levels = pcg.generate("maze.direct", count=3, **PLAIN, require={"floor_share": ramp})
    shares = [confirm_level(level)["floor_share"] for level in levels]
    assert shares == pytest.approx([0.3, 0.45, 0.6], abs=0.01)
    required = levels[1].provenance["recipe"]["require"]
    assert required == {"floor_share": {"target": 0.45, "within": 0.01}}


@pytest.mark.parametrize("kind", ["dungeon", "track"])
def test_a_share_of_200_trials_is_ramped_in_its_own_steps(kind):
    ramp = {"difficulty": {"from": 0.1, "to": 0.7}}
    assert Resolver(pcg.Recipe(kind, count=50, require=ramp)).resolved(1)["require"] == {
        "difficulty": 0.11
    }
    with pytest.raises(pcg.ImpossibleError, match=r"steps of 0\.005; ask for 0\.115"):
        pcg.generate(kind, require={"difficulty": 0.1122})


def test_a_range_finer_than_a_searchs_estimate_can_be_met():
    keys = {"size": (36, 28), "seed": 1, "search": {"budget": 3000}}
    [level] = pcg.generate("dungeon", **keys, require={"difficulty": {"min": 0.1, "max": 0.12}})
    assert 0.1 <= pcg.check(level).metrics["difficulty"] <= 0.12


def test_a_ramp_of_one_level_is_its_start():
    [level] = pcg.generate("maze", **PLAIN, require={"path_length": {"from": 20, "to": 40}})
    assert len(level.solution) == 20


def test_an_impossible_step_of_a_ramp_fails_alone():
    with pytest.raises(pcg.GenerationError, match=r"^level 1: path_length=27 is impos") as caught:
        pcg.generate(
            "maze.direct",
            count=3,
            **PLAIN,
            options={"start": (1, 1), "exit": (9, 9)},
            require={"path_length": {"from": 24, "to": 30}},
        )
    assert [len(level.solution) for level in caught.value.levels] == [24, 30]


def test_one_level_can_be_rerolled_or_given_other_keys():
    keys = PLAIN | {"count": 4, "require": {"path_length": 30}}
    plain = pcg.generate("maze", **keys)
    own = {1: {"seed": 6}, 2: {"generator": "maze.direct", "require": {"loops": 2}}}
    changed = pcg.generate("maze", **keys, level=own)
    assert [a == b for a, b in zip(plain, changed, strict=True)] == [True, False, False, True]
    assert confirm_level(changed[2]).items() >= {"path_length": 30, "loops": 2}.items()


def test_variety_holds_between_every_pair_whatever_the_count_or_workers():
    keys = PLAIN | {"variety": {"min_difference": 0.28}}
    plain = pcg.generate("maze", count=8, **PLAIN)
    varied = pcg.generate("maze", count=8, **keys)
    assert min(itertools.starmap(difference, itertools.combinations(plain, 2))) < 0.28
    assert min(itertools.starmap(difference, itertools.combinations(varied, 2))) >= 0.28
    assert pcg.generate("maze", count=6, workers=2, **keys) == varied[:6]


def test_too_much_variety_says_how_close_it_came():
    with pytest.raises(pcg.GenerationError, match=r"min_difference=0.9 \(closest: 0\.\d+\)") as c:
        pcg.generate("maze", count=2, **PLAIN, variety={"min_difference": 0.9})
    assert len(c.value.levels) == 1


def test_when_there_are_no_more_levels_none_is_repeated():
    """A 2x2 lattice has four spanning trees."""
    ends = {"start": (1, 1), "exit": (3, 3)}
    with pytest.raises(pcg.GenerationError, match=r"levels 4, 5: .*unlike those before") as caught:
        pcg.generate("maze.seed", size=(5, 5), seed=1, count=6, options=ends)
    assert len({level.tiles for level in caught.value.levels}) == 4


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"require": {"path_length": {"from": 9}}}, "require.path_length: missing key 'to'"),
        ({"require": {"loops": {"from": 1, "to": 2, "step": 1}}}, "unknown key 'step'"),
        ({"size": {"from": [9, 9], "to": 20}}, "lists of the same length"),
        ({"size": {"from": [9, 9], "to": [2, 9]}}, "level 2: size: a maze is from 5x5"),
        ({"level": {"first": {}}}, "expected a level's number"),
        ({"level": {"1": {}, "001": {}}}, "two tables name the same level"),
        ({"level": {1: {"count": 2}}}, "concerns the whole batch"),
        ({"level": {1: {"sede": 2}}}, "level 1: unknown key 'sede'; did you mean 'seed'"),
        ({"level": {1: {"generator": "track"}}}, "every level of this batch must be a maze"),
        ({"level": {1: {"generator": "maze.seed"}}, "options": {"perfect": True}}, "use maze.tree"),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(pcg.InputError, match=message):
        pcg.generate("maze", count=3, **PLAIN | keys)


def test_a_generator_that_cannot_pin_names_those_that_can():
    with pytest.raises(pcg.InputError, match=r"dungeon.tree has no such option; use dungeon.rooms"):
        pcg.generate("dungeon.tree", options={"sketch": "vault.txt"})


def test_levels_of_different_sizes_are_compared_from_their_top_left_corners():
    sizes = (9, 9), (64, 12), (15, 70), (130, 9)
    levels = [pcg.generate("maze.direct", seed=1, size=size, objectives={})[0] for size in sizes]
    for first, second in itertools.permutations(levels, 2):
        assert first.kind.difference(first, second) == pytest.approx(difference(first, second))
