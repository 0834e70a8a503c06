"""Missions in a graph: what is refused, what is built, and what holds an edited level to it."""

import collections
import dataclasses
import random
import re
import xml.etree.ElementTree as ET

import networkx
import pytest

import pcg
from support import missions, outside, referee

REFUSALS = (pcg.InputError, pcg.ImpossibleError)
TEMPLE = {
    "graph": [
        "start - hall - armoury",
        "hall -[bombs]- vault -[small]- boss - exit",
        "vault -> start",
        "hall -[secret]- shrine",
        "armoury -[portal]- tower",
    ],
    "contents": {"armoury": ["bombs"], "tower": ["small"], "boss": ["dragon"]},
}


def recipe_of(options, generator="dungeon", **keys):
    return {"generator": generator, "seed": 1, "objectives": {}, "options": options} | keys


def generate(*args, **keys):
    return pcg.generate(recipe_of(*args, **keys))[0]


def built_or_refused(links, contents, generator="dungeon", seed=1, **options):
    """The level, or else the fault that brute force and the refusal agree on."""
    options |= missions.options_of(links, contents)
    if fault := missions.fault_of(links, contents):
        with pytest.raises(REFUSALS, match=fault):
            generate(options, generator)
        return fault
    is_plain = not any(mark or is_one_way for _, _, mark, is_one_way in links)
    keys = {"seed": seed, "require": {"keys": 0} if is_plain else {}, "search": {"budget": 1_000}}
    try:
        level = generate(options, generator, **keys)
    except pcg.GenerationError as error:  # Wall to wall, a short loop may not close.
        if options.get("joins") == "doors" and "found no place" in str(error):
            return "no layout"
        raise
    missions.assert_built_as_asked(level, links, contents, is_cave=generator == "dungeon.cave")
    assert referee.replay(level).outcome == "won"
    return level


@pytest.mark.parametrize("count", [60, pytest.param(5_000, marks=pytest.mark.slow)])
def test_random_missions_are_built_as_asked_or_refused_for_a_true_reason(count):
    rng, outcomes = random.Random(count), collections.Counter()
    variants = [{}, {}, {"joins": "doors"}, {"corridor_width": 2}, {"generator": "dungeon.cave"}]
    while outcomes["built"] < count:
        mission, variant = missions.random_mission(rng), rng.choice(variants)
        outcome = built_or_refused(*mission, seed=outcomes.total(), **variant)
        outcomes[outcome if isinstance(outcome, str) else "built"] += 1
    print(outcomes)
    assert len(outcomes) >= 4 and outcomes["no layout"] <= count / 200


@pytest.mark.parametrize("generator", ["rooms", "tree", "templates", "cave"])
def test_the_temple_is_sound_by_brute_force_on_its_tiles(generator):
    level = generate(TEMPLE, f"dungeon.{generator}", require={"bypassed_bosses": 0})
    assert not referee.broken_guarantees(level)
    assert level.metrics["path_length"] == referee.fewest_moves(level)
    assert [e.properties["name"] for e in level.find("enemy")].count("dragon") == 1


def test_a_search_meets_the_length_of_a_missions_route():
    level = generate(TEMPLE, require={"path_length": {"min": 150, "max": 154}})
    assert 150 <= referee.fewest_moves(level) <= 154


@pytest.mark.parametrize(
    ("graph", "contents", "said"),
    [
        (
            ["start -[bombs]- a - exit"],
            {"a": "bombs"},
            "cannot be finished: begin in start, and the bombs lock from start to a stays shut",
        ),
        (
            ["a - start -[small]- exit", "a -[small]- b"],
            {"a": "small"},
            "take the small key in a, open the small lock from a to b, and the exit can no longer",
        ),
        (["start -> a -[bow]- exit"], {"start": "bow"}, "strand.* go one way from start to a, and"),
        (["start -> a - exit", "start -[bow]-> exit"], {"a": "bow"}, "can never be passed"),
        (["start -[secret]- exit"], {}, "needs a secret"),
        (["a -> start - exit"], {}, "never be entered: the link from start to a leads the other"),
        (["start -[bombz]- exit", "start -[bombs]- a"], {"start": "bombs"}, "unknown mark 'bombz'"),
        (["start -[red-gate]- exit"], {}, "no switch works the red-gate"),
        (["start -[]- exit"], {}, "empty mark"),
        (["start -[bombs- exit"], {}, "expected names"),
        (["start => exit"], {}, "expected names"),
        (["start - exit"], {"strat": "potion"}, "unknown room 'strat'"),
        (["start - exit"], {"start": "dargon"}, "unknown thing 'dargon'"),
        (["start - exit"], {"start": ["potion"] * 200}, "must hold 201 things"),
        ([], {"boss": "dragon"}, "needs a graph"),
    ],
)
def test_a_faulty_mission_is_refused(graph, contents, said):
    with pytest.raises(REFUSALS, match=said):
        generate({"graph": graph, "contents": contents})


def test_a_count_that_the_mission_decides_is_refused_if_it_differs():
    with pytest.raises(REFUSALS, match="decide how many"):
        generate(TEMPLE, require={"keys": 3})


def test_an_item_and_its_lock_have_their_own_names_and_properties():
    entities = {"charge": {"role": "key", "fuse": 3}, "rubble": {"role": "lock", "color": "charge"}}
    options = {"graph": ["start - a -[Charge]- exit"], "contents": {"A": "charge"}}
    level = generate(options, entities=entities, require={"charge": 1, "rubble": 1})
    assert level.find("key")[0].properties == {"name": "charge", "color": "charge", "fuse": 3}
    assert level.find("lock")[0].properties == {"name": "rubble", "color": "charge"}


def test_a_tag_stands_for_its_rooms_and_a_plain_graph_keeps_the_usual_locks():
    options = {"graph": ["start - crypt1 - a - crypt2 - exit"], "contents": {"crypt": "ogre"}}
    level = generate(options, require={"keys": 1})
    held = missions.traced(level)[1]
    assert held["crypt1"]["ogre"] and held["crypt2"]["ogre"] and len(level.find("lock")) == 1


def test_a_graph_that_is_not_planar_works_with_a_portal():
    links = [(a, b, "", False) for a in ("start", "a", "b") for b in ("c", "d", "exit")]
    with pytest.raises(REFUSALS, match=r"not planar.*make it a portal"):
        generate(missions.options_of(links, {}))
    assert built_or_refused([("start", "c", "portal", False), *links[1:]], {}).metrics["loops"] == 4


def test_an_arrow_each_way_is_a_passage():
    assert generate({"graph": ["start -> exit -> start"]}) == generate({"graph": ["start - exit"]})


@pytest.mark.parametrize("generator", ["rooms", "tree", "templates", "cave"])
def test_without_a_graph_items_come_in_order_among_the_required_mechanisms(generator):
    require = {"one_way_doors": 1, "rooms_behind_secrets": 1, "switches": 2, "optional_locks": 1}
    entities = {"bow": {"role": "key", "arrows": 9}}
    recipe = recipe_of({"items": ["bombs", "Bow"]}, f"dungeon.{generator}", entities=entities)
    for level in pcg.generate(recipe | {"require": require | {"bow": 1}, "count": 2}, workers=1):
        assert not referee.broken_guarantees(level)
        assert level.metrics["path_length"] == referee.fewest_moves(level)
        counts = collections.Counter(entity.type for entity in level.entities)
        assert [counts[type] for type in ("one_way", "secret", "gate", "lock")] == [1, 1, 2, 3]
        keys = {key.properties["color"]: key for key in level.find("key")}
        assert keys.keys() == {"bombs", "bow"} and keys["bow"].properties["arrows"] == 9
        without = [entity for entity in level.entities if entity is not keys["bombs"]]
        world = referee.Map(dataclasses.replace(level, entities=tuple(without)))
        assert keys["bow"].at not in {at for at, _ in world.states()[0]}


@pytest.mark.parametrize(
    ("options", "require", "said"),
    [
        ({"items": ["bombs", "Bombs"]}, {}, "comes twice"),
        ({"items": ["dragon"]}, {}, "cannot be an item"),
        ({"items": ["bombs"]}, {"keys": 3}, "keys=3 is impossible"),
        ({}, {"one_way_doors": 2, "loops": 1}, "loops=1 is impossible"),
        ({"locked": ["boss"]}, {}, "only side rooms"),
        ({"locked": ["tresure"]}, {}, "unknown template tag 'tresure'"),
        (TEMPLE | {"items": ["bow"]}, {}, "put the items into options.contents"),
    ],
)
def test_wishes_that_cannot_be_met_are_refused(options, require, said):
    with pytest.raises(REFUSALS, match=said):
        generate(options, require=require)


def test_rooms_are_locked_by_their_tag():
    recipe = recipe_of({"locked": ["Treasure"]}, require={"treasure_rooms": 2}, count=3)
    for level in pcg.generate(recipe, workers=1):
        locks = {lock.at for lock in level.find("lock")}
        doors = [room.doors for room in level.rooms if "treasure" in room.tags]
        assert len(doors) == 2 and all((door.x, door.y) in locks for [door] in doors)


def test_a_required_shortcut_leads_towards_the_start_and_a_bosss_switch_counts():
    level = generate(
        {"corridor_width": 2}, require={"shortcuts": 1, "switches": 2, "boss_rooms": 1}
    )
    assert sorted(switch.properties["color"] for switch in level.find("switch")) == ["boss", "red"]
    [door] = level.find("one_way")
    room, link = next((r, d) for r in level.rooms for d in r.doors if (d.x, d.y) == door.at)
    (dx, dy), (x, y) = missions.STEPS[door.properties["direction"]], room.middle
    assert dx * (x - door.x) + dy * (y - door.y) > 0 and room.depth <= level.rooms[link.to].depth


def turned(door):
    direction = dict(zip("UDLR", "DURL", strict=True))[door.properties["direction"]]
    return [dataclasses.replace(door, properties={"direction": direction})]


@pytest.mark.parametrize(
    ("type", "edit", "said"),
    [
        ("lock", lambda e: [], "hall -[bombs]- vault, but no bombs lock bars all of it"),
        ("secret", lambda e: [], "hall -[secret]- shrine, but no secret bars"),
        ("one_way", lambda e: [], "vault -> start, but it does not lead that way alone"),
        ("one_way", turned, "vault -> start, but it does not lead that way alone"),
        ("portal", lambda e: [], "armoury -[portal]- tower, but a portal is missing"),
        ("key", lambda e: [], "options.contents asks for the bombs in the room 'armoury'"),
        ("key", lambda e: [e, e], "here is a further bombs"),
    ],
)
def test_an_edited_level_is_held_to_its_mission(type, edit, said):
    level = generate(TEMPLE)
    assert pcg.check(level, recipe_of(TEMPLE)).ok
    first = level.find(type)[0]
    entities = (*(e for e in level.entities if e is not first), *edit(first))
    problems = pcg.check(dataclasses.replace(level, entities=entities), recipe_of(TEMPLE)).problems
    assert said in problems[0].message


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.cave"])
@pytest.mark.parametrize("width", [1, 3])
def test_a_required_boss_cannot_be_walked_round(generator, width):
    require = {"boss_rooms": 1, "lich": 1}
    entities = {"imp": {"role": "enemy", "hp": 5}, "lich": {"role": "enemy", "hp": 11}}
    recipe = recipe_of({"corridor_width": width}, generator, require=require, entities=entities)
    for level in pcg.generate(recipe | {"count": 5, "size": [72, 60]}, workers=1):
        [lich] = (e for e in level.find("enemy") if e.properties["name"] == "lich")
        assert any("boss" in room.tags and room.holds(lich.at) for room in level.rooms)
        tiles = [list(row) for row in level.tiles]
        tiles[lich.y][lich.x] = "#"
        assert not referee.fewest_moves(
            dataclasses.replace(level, tiles=tuple(map("".join, tiles)))
        )


def test_the_picture_and_the_walkthrough_tell_the_mission(tmp_path):
    level = generate(TEMPLE)
    level.save(tmp_path / "a.mission.svg")
    svg = ET.parse(tmp_path / "a.mission.svg")
    texts = {text.text for text in svg.iterfind("{*}text")}
    assert texts >= {"armoury", "bombs", "bombs lock", "small lock", "secret", "portal", "dragon"}
    [arrow] = svg.iterfind("{*}polygon")
    tip = complex(*map(float, arrow.get("points").split()[0].split(",")))
    places = {
        t.text: complex(float(t.get("x")), float(t.get("y"))) for t in svg.iterfind("{*}text")
    }
    assert abs(places["start"] - tip) < abs(places["vault"] - tip)
    level.save(tmp_path / "a.walkthrough.txt")
    story = (
        "Take the bombs in armoury.*Open the bombs lock in hall.*Fight the dragon.*Leave in exit"
    )
    assert re.search(story, (tmp_path / "a.walkthrough.txt").read_text(), re.DOTALL)


def zelda(number):
    """A dungeon of the Video Game Level Corpus, whose labels are read as follows.

    Rooms: `s` is the start and `t` the exit; `k` holds a small key, and `I` the dungeon's item.
    The hero brings bombs, so they lie at the start, as does an item that no room holds.
    Links: `k`, `I` and `b` need those; `l` opens after a fight, so is plain; `s` cannot
    be passed. A link has the lock of either direction, and is one way if the other is missing.
    """
    text = (outside.data("zelda") / f"LoZ_{number}.dot").read_text()
    labels = {
        n: set(re.findall(r"\w+", words))
        for n, words in re.findall(r'(?m)^(\d+) \[label="([^"]*)"', text)
    }
    names = {
        n: "start" if "s" in own else "exit" if "t" in own else f"r{n}" for n, own in labels.items()
    }
    meanings = {"k": "small", "I": "item", "b": "bombs"}
    arcs = {
        (names[a], names[b]): next((meanings[w] for w in words.split(",") if w in meanings), "")
        for a, b, words in re.findall(r'(\d+) -> (\d+) \[label="([^"]*)"', text)
        if "s" not in words.split(",")
    }
    links = [
        (a, b, mark or arcs.get((b, a), ""), (b, a) not in arcs)
        for (a, b), mark in arcs.items()
        if a < b or (b, a) not in arcs
    ]
    marks = {mark for _, _, mark, _ in links}
    contents = {
        names[n]: [meanings[w] for w in sorted(own - {"b"}) if meanings.get(w) in marks]
        for n, own in labels.items()
    }
    contents["start"] += sorted(marks.difference(["", "small"], *contents.values()))
    return with_stairs(links), contents


def with_stairs(links):
    """The plain links that would cross others become portals."""
    graph, planar = networkx.Graph(), []
    for a, b, mark, is_one_way in sorted(links, key=lambda link: not link[2]):
        graph.add_edge(a, b)
        if not networkx.is_planar(graph):
            graph.remove_edge(a, b)
            mark = "portal"
        planar.append((a, b, mark, is_one_way))
    return planar


@pytest.mark.parametrize("number", range(1, 10))
def test_a_zelda_mission_is_built_or_refused_for_a_true_reason(number):
    outcome = built_or_refused(*zelda(number))
    print(number, outcome if isinstance(outcome, str) else f"{len(outcome.rooms)} rooms")
