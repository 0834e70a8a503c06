import pytest

import pcg
from pcg.kinds.dungeon import Dungeon
from pcg.kinds.dungeon.archetypes import color_name
from pcg.kinds.dungeon.settings import Hero
from support import referee
from support.dungeons import drawn

ENTITIES = {
    "kobold": {"role": "enemy", "glyph": "g", "hp": 6, "attack": 1, "loot": ["tooth", 2]},
    "shrine": {"role": "inert", "glyph": "^"},
}


def loaded(tmp_path, text, **keys):
    (tmp_path / "map.txt").write_text(text, encoding="utf-8")
    return pcg.load(tmp_path / "map.txt", **keys)


def test_a_text_map_keeps_colours_and_wide_locks(tmp_path):
    text = "S1#.#.#m\n..①.L..p\n.k①.L.$.\n..#.#.#E\n"
    level = loaded(tmp_path, text)
    locks = [(lock.at, dict(lock.properties)) for lock in level.find("lock")]
    assert locks == [((2, 1), {"color": "red", "height": 2}), ((4, 1), {"height": 2})]
    assert pcg.check(level).ok
    level.save(tmp_path / "again.txt")
    assert (tmp_path / "again.txt").read_text("utf-8") == text


def test_locks_one_after_another_in_a_corridor_stay_apart(tmp_path):
    assert len(loaded(tmp_path, "#######\nSkkLL.E\n#######").find("lock")) == 2


def test_a_legend_names_types_colours_and_entities(tmp_path):
    legend = {"E": "start", "X": "exit", "a": "blue-key", "A": "Blue-Lock", "o": "orc"}
    level = loaded(tmp_path, "EaAoX", legend=legend)
    assert [thing.properties.get("color") for thing in level.things] == ["blue", "blue", None]
    assert pcg.play(level).figures["hp"] == 34


def test_a_recipe_gives_a_text_map_its_entities_and_hero(tmp_path):
    recipe = pcg.Recipe("dungeon", entities=ENTITIES, hero={"hp": 9})
    level = loaded(tmp_path, "Sgg^E", recipe=recipe)
    metrics = pcg.check(level, recipe).metrics
    assert (metrics["kobold"], metrics["shrine"], metrics["enemies"]) == (2, 1, 2)
    assert pcg.play(level, recipe=recipe).figures["hp"] == 7


def test_text_refuses_to_drop_a_lock_that_it_has_no_glyph_for(tmp_path):
    level = drawn("SG.E", {"G": {"type": "lock", "color": "gold"}})
    with pytest.raises(pcg.InputError, match=r"no glyph for the lock at \(1, 0\)"):
        level.save(tmp_path / "map.txt")


def test_entities_hero_and_agents_travel_in_the_file(tmp_path):
    [level] = pcg.generate(
        "dungeon",
        seed=1,
        entities=ENTITIES,
        hero={"hp": 25},
        agents={"novice": {"mistakes": 0.3}},
        require={"kobold": 7, "shrine": 2, "hp_left": {"min": 0}},
        objectives={},
    )
    level.save(tmp_path / "level.json")
    again = pcg.load(tmp_path / "level.json")
    assert again == level
    assert again.hero == Hero(hp=25)
    assert [enemy.properties["loot"] for enemy in again.find("enemy")] == [["tooth", 2]] * 7
    assert pcg.check(again).metrics["hp_left"] == level.metrics["hp_left"]
    assert referee.replay(again).outcome == "won"


@pytest.mark.parametrize(
    ("entity", "keys", "message"),
    [
        ({"type": "enemy", "hp": 0}, {}, r"entities\[1\]: hp"),
        ({"type": "enemy", "attack": 10**30}, {}, r"entities\[1\]: attack"),
        ({"type": "enemy", "behavior": "chaser"}, {}, "did you mean 'chase'"),
        ({"type": "enemy", "HP": 3}, {}, "write it as 'hp'"),
        ({"type": "key", "colour": "red"}, {}, "write it as 'color'"),
        ({"type": "key", "color": 3}, {}, "color: expected text"),
        ({"type": "lock", "width": 9}, {}, "does not lie within the 3x1 map"),
        ({"type": "key"}, {"hero": {"hp": -1}}, "hero.hp"),
        ({"type": "key"}, {"rooms": [{"bounds": [0, 0, 4, 1]}]}, r"rooms\[0\]: the room"),
        ({"type": "key"}, {"rooms": [{"bounds": [0, 0, 1, 1], "neighbours": [1]}]}, "no room 1"),
        ({"type": "key"}, {"agents": {"novice": {"sight": 99}}}, "agents.novice: sight"),
    ],
)
def test_a_bad_level_file_is_refused_with_the_place(entity, keys, message):
    with pytest.raises(pcg.InputError, match=message):
        drawn("S*E", {"*": entity}, **keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"entities": {"imp": {}}}, "entities.imp: missing key 'role'"),
        ({"entities": {"imp": {"role": "enemy", "glyph": "#"}}}, "stands for wall"),
        ({"entities": {"imp": {"role": "enemy", "x": 1}}}, "its own use for 'x'"),
        ({"entities": {"imp": {"role": "enemy", "odds": float("nan")}}}, "odds"),
        ({"entities": {"keys": {"role": "inert"}}}, "metric already"),
        ({"agents": {"novise": {"sight": 3}}}, "did you mean 'novice'"),
        ({"agents": {"novice": {"mistake": 0.5}}}, "did you mean 'mistakes'"),
    ],
)
def test_bad_settings_are_refused_with_the_place(keys, message):
    with pytest.raises(pcg.InputError, match=message):
        pcg.generate("dungeon", seed=1, **keys)


def test_a_letter_in_both_cases_is_not_guessed_to_mean_one_thing(tmp_path):
    assert pcg.check(loaded(tmp_path, "sK.le")).metrics["path_length"] == 4
    with pytest.raises(pcg.InputError, match="column 4: unknown glyph 'R'"):
        loaded(tmp_path, "Sr.RE", legend={"r": "red-key"})


def test_what_a_generator_builds_is_held_to_the_limits_of_a_file():
    level = drawn("SkLE")
    level.entities[2].properties["width"] = 9
    with pytest.raises(pcg.InputError, match="does not lie within"):
        level.kind.admit(level)


@pytest.mark.parametrize("text", ["S.%.E", "SmCpE"])
def test_a_glyph_of_another_kind_is_not_read_as_an_inert_thing(tmp_path, text):
    with pytest.raises(pcg.InputError, match=r"line 1, column 3: .* does not have"):
        loaded(tmp_path, text)


def test_text_holds_twenty_colours_and_refuses_more(tmp_path):
    def corridor(colors):
        pairs = [(type, color_name(n + 1)) for n in range(colors) for type in ("key", "lock")]
        things = [{"type": "start"}, *({"type": t, "color": c} for t, c in pairs), {"type": "exit"}]
        entities = [thing | {"x": x, "y": 0} for x, thing in enumerate(things)]
        return Dungeon().from_json({"tiles": ["." * len(things)], "entities": entities})

    corridor(20).save(tmp_path / "map.txt")
    assert pcg.load(tmp_path / "map.txt").entities == corridor(20).entities
    with pytest.raises(pcg.InputError, match=r"no glyph for the lock at \(42, 0\); use json"):
        corridor(21).save(tmp_path / "map.txt")
