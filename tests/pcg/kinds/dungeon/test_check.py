"""Each broken guarantee is caught, with its place."""

import pytest

import pcg
from pcg.kinds.dungeon import fights, key_search
from pcg.kinds.dungeon.archetypes import BEHAVIORS
from pcg.kinds.grid.level import Entity
from support import referee
from support.dungeons import drawn, hall

BOSS = {"D": {"type": "enemy", "hp": 100, "attack": 50}}
CHASER = {"c": {"type": "enemy", "behavior": "chase", "sight": 2, "hp": 100}}


def problems(level, **keys):
    return [(p.code, p.at, p.message) for p in level.kind.verify(level, **keys)]


def test_a_key_behind_its_own_lock():
    assert problems(drawn("S.R.r.E"))[:2] == [
        (
            "unsolvable",
            (2, 0),
            "the red lock bars the way to the exit, and no key for it can be had",
        ),
        ("unreachable", (4, 0), "the red key lies behind a lock that cannot be opened"),
    ]


def test_a_walled_in_key():
    assert ("unreachable", (0, 0), "the red key is walled in") in problems(drawn("r#S.R.E"))


def test_a_key_beyond_the_exit_though_floor_may_be():
    assert problems(drawn("S.E.b.")) == [
        ("unreachable", (4, 0), "the blue key lies beyond the exit")
    ]
    assert problems(drawn("S.E...")) == []


def test_a_small_key_that_can_be_wasted():
    message = "opening the lock at (1, 0) leaves too few small keys to reach the exit"
    assert problems(drawn("$LSk.L.E")) == [("soft_lock", (1, 0), message)]


def test_the_order_that_strands_ends_with_the_mistake():
    level = drawn(
        """
        Sk.L.k.L.E
        #####L####
        #####kL$##
        """
    )
    [(code, at, message)] = problems(level)
    assert (code, at) == ("soft_lock", (6, 2))
    assert "(3, 0), then at (5, 1), then at (6, 2)" in message


def test_the_same_layout_is_safe_with_coloured_keys():
    assert problems(drawn("$RS.rRbBE")) == []


@pytest.mark.parametrize(
    ("text", "at"), [("S.D.E", (2, 0)), ("Smmmm.E", (4, 0)), ("S..c.E", (2, 0))]
)
def test_a_fight_that_cannot_be_won(text, at):
    assert [p[:2] for p in problems(drawn(text, BOSS | CHASER))] == [("unwinnable", at)]


def test_a_potion_must_be_left_until_it_is_needed():
    level = drawn(
        """
        #p######
        S.mmmm.E
        """
    )
    level = level.kind.finish(level)
    assert referee.replay(level).outcome == "won"
    assert len(level.solution) > referee.fewest_moves(level)


def test_one_deadly_guard_is_found_among_many_that_move():
    hall = ["S" + "." * 19 + "###", *[".w" * 10 + "###"] * 6, "." * 20 + "D.E"]
    rat = {"w": {"type": "enemy", "behavior": "wander", "attack": 1}}
    assert [p[:2] for p in problems(drawn("\n".join(hall), BOSS | rat))] == [
        ("unwinnable", (20, 7))
    ]


def test_a_stored_solution_is_replayed_and_not_trusted():
    assert problems(drawn("S.D.E", BOSS, solution="RRRR"))[0][0] == "unwinnable"
    assert problems(drawn("S..E", solution="LLUU")) == []


def test_at_a_limit_the_answer_is_undecided(monkeypatch):
    monkeypatch.setattr(fights, "_WORK_PER_STATE", 0)
    assert [p[0] for p in problems(drawn("pSmmmmm.E"))] == ["undecided"]
    monkeypatch.setattr(key_search, "MAX_STATES", 2)
    report = pcg.check(drawn("rbSRBE"))
    assert [p.code for p in report.problems] == ["undecided"]
    assert "path_length" not in report.metrics


def test_a_level_can_be_proved_sound_though_its_shortest_route_is_out_of_reach(monkeypatch):
    monkeypatch.setattr(key_search, "MAX_STEPS", 100_000)
    rows = ["S" + ".k" * 15 + "#" * 31, "k." * 15 + "." + "L" * 30 + "E"]
    level = drawn("\n".join(rows))
    report = pcg.check(level)
    assert report.ok and "path_length" not in report.metrics
    assert referee.replay(level, pcg.play(level).moves).outcome == "won"


@pytest.mark.parametrize(
    ("behaviors", "enemies", "gate"),
    [(["guard"], 1500, 0), (BEHAVIORS, 300, 0), (BEHAVIORS, 60, 3)],
)
def test_a_way_is_found_through_a_large_hall_full_of_enemies(behaviors, enemies, gate):
    """A gate of three costs 45 hit points, so the hero must go back for a potion between them."""
    level = hall(200, enemies, behaviors, gate)
    assert problems(level) == []
    assert referee.replay(level, pcg.play(level).moves).outcome == "won"


def test_a_lock_across_a_wide_doorway_takes_one_key_and_counts_once():
    level = drawn("SkW.E\n.....", {"W": {"type": "lock", "height": 2}})
    report = pcg.check(level)
    assert report.ok
    assert (report.metrics["locks"], report.metrics["path_length"]) == (1, 4)
    assert "needless_lock" not in [p[0] for p in problems(level, generated=True)]
    assert "needless_lock" in [p[0] for p in problems(drawn("SkL.E\n....."), generated=True)]


def test_locks_that_overlap():
    level = drawn("SkWL.E", {"W": {"type": "lock", "width": 2}})
    assert [p[:2] for p in problems(level)] == [("overlap", (3, 0))]


def test_sixteen_small_locks_are_decided_though_any_set_of_them_can_be_opened():
    cells = ["k#" * 15 + "#", "L#" * 15 + "#", "Sk" + "." * 27 + "LE"]
    assert problems(drawn("\n".join(cells))) == []
    cells[0] = "$" + cells[0][1:]
    [(code, at, _)] = problems(drawn("\n".join(cells)))
    assert (code, at) == ("soft_lock", (0, 1))


def test_guards_that_wear_the_hero_down_are_caught_among_many_that_can_be_passed():
    hall = ["S" + "m." * 20, "." * 41, "ppp" + "." * 38, "#" * 40 + ".", "E" + "." * 36 + "DDDD"]
    level = drawn("\n".join(hall), {"D": {"type": "enemy", "attack": 30}}, hero={"hp": 90})
    assert [code for code, _, _ in problems(level)] == ["unwinnable"]


def test_an_item_on_the_exit_cannot_be_had_before_it():
    level = drawn("S.E")
    level.entities += (Entity("treasure", 2, 0),)
    assert problems(level) == [("unreachable", (2, 0), "the treasure lies on the exit")]
