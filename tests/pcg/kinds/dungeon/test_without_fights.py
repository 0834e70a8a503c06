"""`fights = false`: enemies are placed, and neither block nor hurt."""

import dataclasses
import random

import pytest

import pcg
from pcg.core.errors import InputError
from pcg.kinds.dungeon import fights
from pcg.kinds.dungeon.game import Game
from pcg.verbs.studio.games import TimedGame
from support import referee
from support.dungeons import drawn, scattered

GIANT = {"G": {"type": "enemy", "hp": 9000, "attack": 9000, "behavior": "chase"}}
GUARDED = """
    #########
    #SrG.R.E#
    #########
"""
OWN = {
    "gunner": {"role": "enemy", "behavior": "strafe", "hp": 2.5, "Armour": "tin", "glyph": "g"},
    "turret": {"role": "enemy"},
    "lich": {"role": "enemy", "weight": 0, "attack": 10**9},
    "medkit": {"role": "potion"},
}
OF_FIGHTS = ["difficulty", "expert_difficulty", "hp_left", "pacing", "climax"]
AGENTS = ["astar", "goap", "runner", "survivalist", "killer", "collector", "novice", "expert"]


def shooter(**more):
    keys = {"seed": 1, "fights": False, "entities": OWN, "objectives": {}} | more
    return pcg.Recipe("dungeon", **keys)


@pytest.fixture
def no_fight_search(monkeypatch):
    monkeypatch.setattr(fights, "win", lambda *_: pytest.fail("fights were searched"))


def test_only_keys_and_reachability_are_proved(no_fight_search):
    rng, sound = random.Random(1), 0
    for _ in range(400):
        level = scattered(rng, ("guard", "chase", "wander", "patrol"))
        level = dataclasses.replace(level, fights=False)
        codes = {problem.code for problem in level.kind.verify(level)}
        assert codes == referee.broken_guarantees(level)
        if not codes:
            game = referee.replay(level.kind.finish(level))
            assert (game.outcome, game.hp) == ("won", level.hero.hp)
            assert len(game.map.data["solution"]) == referee.fewest_moves(level)
            sound += 1
    assert sound > 30


@pytest.mark.parametrize("agent", AGENTS)
def test_every_agent_walks_through_a_giant(agent):
    played = pcg.play(drawn(GUARDED, GIANT, fights=False), agent)
    assert played.outcome == "won" and not {"hp", "kills"} & played.figures.keys()


def test_the_giant_stays_where_it_is_and_the_studio_shows_no_health():
    level = drawn(GUARDED, GIANT, fights=False)
    game = Game(level)
    assert game.move("RRRR") and [e.at for e in game.entities if e.type == "enemy"] == [(3, 1)]
    timed = TimedGame(0, level, None)
    timed.move("RRRRRR", give_up=False)
    assert (timed.state()["outcome"], timed.state()["hp"]) == ("won", None)


def test_metrics_of_fights_have_no_value():
    report = pcg.check(drawn(GUARDED, GIANT, fights=False))
    assert report.ok and report.metrics["enemies"] == 1 and "explored" in report.metrics
    assert not report.metrics.keys() & {*OF_FIGHTS}


def test_a_games_own_enemies_come_out_as_they_went_in(no_fight_search):
    [level] = pcg.generate(shooter(require={"enemies": 40, "boss_rooms": 1, "potions": 2}))
    assert len(level.find("enemy")) == 40 and referee.replay(level).outcome == "won"
    for thing in level.find("enemy") + level.find("potion"):
        name = thing.properties["name"]
        written = {key: value for key, value in OWN[name].items() if key not in ("role", "weight")}
        assert thing.properties == {"name": name, **written}
    [lich] = [enemy for enemy in level.find("enemy") if enemy.properties["name"] == "lich"]
    [(x, y, width, height)] = [room.bounds for room in level.rooms if "boss" in room.tags]
    assert x < lich.x < x + width and y < lich.y < y + height


@pytest.mark.parametrize("format", ["json", "tmx", "tmj", "ldtk", "csv"])
def test_the_file_says_so(format, tmp_path):
    [level] = pcg.generate(shooter(size=(32, 24)))
    path = tmp_path / f"level.{format}"
    level.save(path)
    again = pcg.load(path)
    assert again == level and not again.fights
    assert pcg.check(path).ok and pcg.check(path) == pcg.check(level)


def test_a_recipe_decides_only_if_it_says_so(tmp_path):
    def codes(level, **keys):
        return [p.code for p in pcg.check(level, recipe=pcg.Recipe("dungeon", **keys)).problems]

    with_fights, without = drawn(GUARDED, GIANT), drawn(GUARDED, GIANT, fights=False)
    assert "fights" not in with_fights.kind.to_json(with_fights)
    assert codes(with_fights, fights=False) == codes(without) == []
    assert codes(with_fights) == codes(without, fights=True) == ["unwinnable"]
    assert codes(without, hero={"hp": 50}) == ["unwinnable"]
    (tmp_path / "map.txt").write_text("#####\n#SgE#\n#####\n")
    assert codes(tmp_path / "map.txt", fights=False, entities=OWN) == []


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        *(({"require": {name: {"min": 0.5}}}, f"require.*{name}") for name in OF_FIGHTS),
        ({"objectives": {"pacing": "max"}}, "objectives.*pacing"),
        ({"metrics": {"ease": {"formula": "1 - difficulty"}}}, "metrics.*difficulty"),
        ({"search": {"algorithm": "map-elites", "features": ["keys", "climax"]}}, "climax"),
        ({"hero": {"hp": 9}}, "hero"),
        ({"agents": {"novice": {"sight": 3, "health": 2}}}, "agents.novice.health"),
    ],
)
def test_what_needs_fights_is_refused_by_name(keys, named):
    with pytest.raises(InputError, match=f"{named}: .*remove it, or remove fights = false"):
        pcg.generate(shooter(**keys))


def test_a_behaviour_of_the_games_own_suggests_the_setting():
    with pytest.raises(InputError, match="set fights = false"):
        pcg.generate(shooter(fights=True))


def test_repair_mends_the_lock_and_leaves_the_giant(no_fight_search):
    repaired = pcg.repair(drawn(GUARDED.replace("r", "."), GIANT, fights=False)).level
    assert not repaired.fights and [giant.at for giant in repaired.find("enemy")] == [(3, 1)]
    assert referee.replay(repaired).outcome == "won"
