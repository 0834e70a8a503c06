import pytest

import pcg
from pcg.kinds.dungeon.game import Game
from support.dungeons import drawn


def enemies(game):
    return [entity.at for entity in game.entities if entity.type == "enemy"]


def test_a_fight_is_fought_out_at_once_hero_first():
    orc = {"o": {"type": "enemy", "hp": 7, "attack": 6, "armor": 2}}
    game = Game(drawn("So.pE", orc, hero={"hp": 20, "attack": 4, "armor": 1}))
    game.move("R")
    assert game.hp == 20 - 3 * 5
    game.move("RR")
    assert game.hp == 15
    assert game.figures["kills"] == game.figures["potions"] == 1


def test_a_coloured_key_is_kept_and_a_small_one_is_spent():
    game = Game(drawn("SrkRRLLE"))
    game.move("RR")
    assert game.keys == {"red": 1, "small": 1}
    assert not game.move("RRRRR")
    assert (game.at, game.keys, game.moves) == ((5, 0), {"red": 1}, "RRRRR")


def test_a_chaser_follows_what_it_sees_and_then_goes_home():
    chaser = {"c": {"type": "enemy", "behavior": "chase", "sight": 3}}
    game = Game(drawn("#.#E#\n#S###\n#...c", chaser))
    trail = []
    for move in "DUU":
        game.move(move)
        trail += enemies(game)
    assert trail == [(3, 2), (4, 2), (4, 2)]


def test_a_wave_appears_when_the_one_before_is_dead_and_the_hero_looks_away():
    game = Game(drawn("Sm..2\n#.###\n#..E#", {"2": {"type": "enemy", "wave": 2}}))
    assert enemies(game) == [(1, 0)]
    game.move("R")
    assert enemies(game) == []
    game.move("D")
    assert enemies(game) == [(4, 0)]


def test_waves_wait_only_for_their_own_room():
    rooms = [{"bounds": [0, 0, 2, 1]}, {"bounds": [2, 0, 3, 1]}]
    game = Game(drawn("Sm.2E", {"2": {"type": "enemy", "wave": 2}}, rooms=rooms))
    assert enemies(game) == [(1, 0), (3, 0)]


def test_danger_fades_from_an_enemy_and_stops_at_walls():
    level = drawn("S..m#.E")
    assert level.kind.danger(level).tolist() == [[0, 3.33, 6.66, 10, 0, 0, 0]]


def test_nothing_moves_once_the_game_is_over():
    game = Game(drawn("SE."))
    assert not game.move("RR")
    assert (game.outcome, game.moves) == ("won", "R")
    with pytest.raises(pcg.InputError, match="U, D, L or R"):
        game.move("x")


@pytest.mark.parametrize(("every", "xs"), [(1, [0, 1, 2, 3, 4]), (2, [0, 2, 4]), (3, [0, 3, 4])])
def test_frames_skip_moves_but_show_the_last(every, xs):
    level = drawn("S...E")
    assert [shown[-1].x for shown, _ in level.kind.frames(level, "RRRR", every)] == xs
