"""The solver and the rules against the referee, on small random levels."""

import collections
import random
import re

import pytest

import pcg
from pcg.kinds.dungeon.archetypes import BEHAVIORS
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.solver import solver_of
from support import referee
from support.dungeons import scattered, with_mechanisms


def sizes(quick, full):
    return pytest.mark.parametrize("count", [quick, pytest.param(full, marks=pytest.mark.slow)])


@sizes(1500, 20_000)
@pytest.mark.parametrize("behaviors", [("guard",), BEHAVIORS])
def test_check_and_path_length_agree_with_brute_force(count, behaviors):
    rng, tally = random.Random(count), collections.Counter()
    for _ in range(count):
        level = scattered(rng, behaviors)
        expected, length = referee.broken_guarantees(level), referee.fewest_moves(level)
        if length and not referee.can_be_won(level):
            expected.add("unwinnable")
        assert {p.code for p in level.kind.verify(level)} == expected, level
        measured = level.kind.batch([level]).path_lengths[0]
        assert measured == length if length else measured != measured, level
        if length and "unwinnable" not in expected:
            assert referee.replay(level, solver_of(level).winning_moves()).outcome == "won"
        tally.update(expected or ["ok"])
    assert tally.keys() == {"ok", "unsolvable", "soft_lock", "unreachable", "unwinnable"}
    assert min(tally.values()) > count // 200


@sizes(400, 12_000)
@pytest.mark.parametrize("behaviors", [(), ("guard",), BEHAVIORS])
def test_levels_with_mechanisms_agree_with_brute_force(count, behaviors):
    rng, tally = random.Random(count + len(behaviors)), collections.Counter()
    for _ in range(count):
        level = with_mechanisms(rng, scattered(rng, behaviors or ("guard",)), bool(behaviors))
        data = level.kind.to_json(level)
        expected, length = referee.broken_guarantees(data), referee.fewest_moves(data)
        if length and behaviors and not referee.can_be_won(data):
            expected.add("unwinnable")
        problems, solver = level.kind.verify(level), solver_of(level)
        assert {p.code for p in problems} == expected, data
        assert solver.length == length and len(solver.route_moves) == (length or 0), data
        if length and "unwinnable" not in expected:
            assert referee.replay(data, solver.winning_moves()).outcome == "won", data
        for problem in problems:
            if found := re.search("after the moves ([UDLR]+)", problem.message):
                secret = problem.code == "needs_secret"
                assert referee.is_stranded(data, found[1], secret), data
                assert not referee.is_stranded(data, found[1][:-1], secret), data
        tally.update(expected or ["ok"])
    print(tally)
    assert tally.keys() >= {"ok", "unsolvable", "soft_lock", "needs_secret", "unreachable"}


def test_generated_levels_are_held_to_the_stricter_guarantees():
    rng, needless = random.Random(1), 0
    for _ in range(500):
        level = scattered(rng)
        found = {p.code for p in level.kind.verify(level.kind.finish(level), generated=True)}
        assert found - {"undecided"} == referee.broken_guarantees(level, generated=True), level
        needless += "needless_lock" in found
    assert 50 < needless < 450


@sizes(300, 5_000)
def test_every_move_has_the_effect_that_the_referee_gives_it(count):
    rng = random.Random(count)
    for _ in range(count):
        level = scattered(rng, BEHAVIORS, side=rng.choice([6, 18]))
        level = with_mechanisms(rng, level) if rng.random() < 0.5 else level
        game, judge = Game(level), referee.Game(level)
        for move in "".join(rng.choice("UDLR") * rng.randint(1, 4) for _ in range(30)):
            assert game.move(move) == judge.move(move), level
            assert (game.at, game.hp, game.outcome) == (judge.at, judge.hp, judge.outcome), level
            if game.outcome != "playing":
                break
            living = [at for n, at in judge.places.items() if at and n not in judge.gone]
            assert [e.at for e in game.entities if e.type == "enemy"] == living, level


def test_the_public_check_reports_the_same():
    rng = random.Random(2)
    for _ in range(30):
        level = scattered(rng)
        assert pcg.check(level).metrics.get("path_length") == referee.fewest_moves(level)
