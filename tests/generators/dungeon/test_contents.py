import collections

import pytest

import pcg
from pcg.core.errors import ImpossibleError, InputError
from pcg.grid import find_path
from pcg.kinds.dungeon import fights
from pcg.kinds.dungeon.solver import solver_of
from support import referee

CAST = {
    "drone": {"role": "enemy", "weight": 9, "hp": 6, "attack": 1, "behavior": "patrol"},
    "turret": {"role": "enemy", "hp": 14, "attack": 4, "sound": "servo.ogg"},
    "medkit": {"role": "potion", "heal": 15},
    "core": {"role": "treasure", "weight": 0},
    "lamp": {"role": "inert"},
}


def generate(generator="dungeon", **keys):
    return pcg.generate(generator, **{"seed": 1, "objectives": {}, "workers": 1} | keys)


def names(level):
    return collections.Counter(entity.properties.get("name") for entity in level.entities)


def enemies_by_room(level):
    return [
        [e for e in level.find("enemy") if x <= e.x < x + width and y <= e.y < y + height]
        for x, y, width, height in (room.bounds for room in level.rooms)
    ]


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.cave", "dungeon.direct"])
def test_a_recipes_own_entities_come_in_the_required_numbers(generator):
    for level in generate(generator, count=3, entities=CAST, require=["turret=2", "core=3"]):
        count = names(level)
        assert (count["turret"], count["core"]) == (2, 3) and count["drone"] and count["lamp"]
        assert set(count) <= {None, *CAST}
        turret = next(e for e in level.entities if e.properties.get("name") == "turret")
        assert turret.properties["sound"] == "servo.ogg"
        assert len({entity.at for entity in level.entities}) == len(level.entities)


def test_the_floor_raises_the_cap_and_brings_waves():
    fullest, total, waves = {}, {}, {}
    for floor in (1, 8):
        levels = generate(count=6, options={"floor": floor})
        fullest[floor] = max(len(room) for level in levels for room in enemies_by_room(level))
        total[floor] = sum(level.metrics["enemies"] for level in levels)
        waves[floor] = max(e.properties.get("wave", 1) for v in levels for e in v.find("enemy"))
        assert all(referee.replay(level).outcome == "won" for level in levels)
        assert not any(enemies_by_room(level)[0] for level in levels)
    assert fullest[1] == 3 < fullest[8] <= 10
    assert total[8] > 1.5 * total[1] and waves[1] == 1 < waves[8]


def test_rooms_may_all_stay_empty_but_for_the_boss():
    [level] = generate(options={"empty_rooms": 1})
    assert [enemy.properties["name"] for enemy in level.find("enemy")] == ["dragon"]


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.tree"])
def test_there_is_no_way_round_the_boss(generator):
    for level in generate(generator, count=10, options={"empty_rooms": 1}):
        [boss] = level.find("enemy")
        walkable = level.walkable.copy()
        walkable[boss.y, boss.x] = False
        assert find_path(walkable, level.start, level.exit) is None
        assert len({entity.at for entity in level.entities}) == len(level.entities)


def test_enemy_templates_of_ones_own(tmp_path):
    path = tmp_path / "packs.toml"
    path.write_text('[swarm]\nenemies = ["rat"]\ncount = [3, 3]\n')
    [level] = generate(options={"encounters": str(path)}, require="boss_rooms=0")
    assert names(level)["rat"] == level.metrics["enemies"] > 6
    assert sorted(map(len, filter(None, enemies_by_room(level))))[1:] == [3] * (
        (level.metrics["enemies"] - 1) // 3
    )
    path.write_text("")
    with pytest.raises(InputError, match="give from 1 to"):
        generate(options={"encounters": str(path)})
    path.write_text('[swarm]\nenemies = ["ratt"]\n')
    with pytest.raises(InputError, match=r"packs\.toml: swarm: .*'ratt'"):
        generate(options={"encounters": str(path)})


def test_a_weak_hero_can_still_win():
    for level in generate(count=5, hero={"hp": 2}):
        assert level.find("enemy") and referee.replay(level).outcome == "won"


@pytest.mark.parametrize("low", [0.05, 0.45, 0.8])
def test_difficulty_is_steered_in_few_evaluations(low):
    band = {"min": low, "max": low + 0.1}
    [level] = generate(require={"difficulty": band}, search={"budget": 400})
    assert low <= level.metrics["difficulty"] <= low + 0.1
    assert referee.replay(level).outcome == "won"


def test_enemies_that_are_too_weak_for_a_difficulty_are_named():
    with pytest.raises(ImpossibleError, match="too weak to kill this hero"):
        generate(hero={"hp": 100, "attack": 10, "armor": 1}, require="difficulty=0.3..0.4")


def has_a_key_at_hand(level):
    x, y, width, height = level.rooms[0].bounds
    return any(x <= k.x < x + width and y <= k.y < y + height for k in level.find("key"))


@pytest.mark.parametrize("more", ["loops=2", "path_length=150"])
def test_a_key_seldom_lies_in_the_starts_room_even_without_style(more):
    assert sum(map(has_a_key_at_hand, generate(count=100, require=["keys=3", more]))) <= 2


def test_a_key_lies_in_the_starts_room_if_a_recipe_leaves_no_other():
    [level] = generate(require=["rooms=4", "keys=3", "loops=0"])
    assert has_a_key_at_hand(level)


def test_a_route_that_dies_on_guards_is_mended_without_the_fight_search(monkeypatch):
    monkeypatch.setattr(fights, "win", lambda *_: pytest.fail("the fights were searched"))
    levels = generate(count=100)
    mended = [level for level in levels if level.solution != solver_of(level).route_moves]
    assert mended and all(referee.replay(level).outcome == "won" for level in mended)
