"""Objects in drawn rooms: marks, spawners with a budget, and the game's own."""

import collections
import random

import numpy as np
import pytest

import pcg
from pcg.core.errors import GenerationError, ImpossibleError, InputError
from pcg.generators.dungeon.library.files import read_template
from support import referee
from support.tiled_rooms import HEIGHT, WIDTH, picture, shape, write_room

FLOOR = [(x, y) for x in range(1, WIDTH - 1) for y in range(1, HEIGHT - 1)]
WORDS = ["start", "exit", "key", "item", "potion", "treasure", "enemy", "boss"]
BOSS = {"rat": {"role": "enemy", "attack": 1}, "king": {"role": "enemy", "weight": 0, "attack": 2}}


def generate(folder, generator="dungeon", options=None, **keys):
    options = {"templates": str(folder)} | (options or {})
    keys = {"seed": 1, "size": (56, 44), "objectives": {}, "search": {"budget": 2000}} | keys
    return pcg.generate(pcg.Recipe(generator, options=options, **keys))[0]


def as_drawn(level, entity):
    """The room that holds an entity, and its tile in that room's file. NumPy does the turning."""
    tiles = np.arange(WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
    for room in level.rooms:
        turns = ["none", "r90", "r180", "r270"].index(room.transform.removeprefix("flip-"))
        placed = np.rot90(np.fliplr(tiles) if "flip" in room.transform else tiles, -turns)
        x, y = entity.x - room.origin[0], entity.y - room.origin[1]
        if 0 < y < len(placed) - 1 and 0 < x < len(placed[0]) - 1:
            return room, divmod(int(placed[y, x]), WIDTH)[::-1]
    raise AssertionError(f"{entity} is in no room")


def random_room(dice):
    """Its objects; the words of each marked tile; the game's own tiles; and its spawners' tiles."""
    objects, marks, tiles = [], {}, iter(dice.sample(FLOOR, len(FLOOR)))
    for _ in range(dice.randint(0, 7)):
        at, words = next(tiles), dice.sample(WORDS, dice.choice([1, 1, 2]))
        by_type = len(words) == 1 and dice.random() < 0.5
        objects.append(
            shape(words[0], *at) if by_type else shape("pad", *at, mark=", ".join(words))
        )
        marks[at] = set(words)
    spawners = [next(tiles) for _ in range(dice.randint(0, 2))]
    own = [next(tiles) for _ in range(dice.randint(0, 30))]
    objects += [shape("spawner", *at) for at in spawners]
    objects += [shape(dice.choice(["light", "chest", "spawn", "stairs", ""]), *at) for at in own]
    return [*objects, shape("trigger", 1, 1, 9, 7)], marks, {*own, *spawners}, spawners


@pytest.mark.parametrize("count", [30, pytest.param(1000, marks=pytest.mark.slow)])
def test_marks_and_the_games_objects_are_honoured_in_random_rooms(count, tmp_path):
    made, used, transforms = 0, collections.Counter(), set()
    for seed in range(count):
        dice = random.Random(seed)
        rooms = {name: random_room(dice) for name in ("a", "b", "c", "lair")}
        for name, (objects, *_) in rooms.items():
            write_room(tmp_path / f"{name}.tmj", objects, tags="boss" if name == "lair" else "any")
        generator = dice.choice(["dungeon.rooms", "dungeon.tree", "dungeon.templates"])
        keys = {"seed": seed, "fights": dice.random() < 0.5, "entities": BOSS}
        try:
            level = generate(tmp_path, generator, require={"keys": dice.randint(0, 3)}, **keys)
        except (GenerationError, ImpossibleError):
            continue
        made += 1
        assert referee.broken_guarantees(level, generated=True) == set()
        assert referee.replay(level).outcome == "won"
        assert referee.fewest_moves(level) == level.metrics["path_length"]
        things = [entity for entity in level.entities if entity.type not in ("lock", "spawner")]
        for thing in things:
            room, at = as_drawn(level, thing)
            _, marks, own, _ = rooms[room.template]
            word = "boss" if thing.properties.get("name") == "king" else thing.type
            words = {word, "item"} if word in ("potion", "treasure") else {word}
            meant = [tile for tile, said in marks.items() if said & words]
            assert at in meant if meant else at not in {*marks, *own}, (seed, thing)
            used[word] += bool(meant)
            transforms.add(room.transform)
        placed = [as_drawn(level, spawner) for spawner in level.find("spawner")]
        assert placed == [(room, at) for room in level.rooms for at in rooms[room.template][3]]
    assert made > 0.9 * count and len(transforms) == 8
    assert all(used[word] for word in WORDS if word != "item")


def test_a_key_seeks_a_room_with_a_mark_and_items_fill_theirs_first(tmp_path):
    write_room(tmp_path / "bare.tmj", [])
    write_room(tmp_path / "vault.tmj", [shape("plinth", 2, 2, Mark="KEY")], tags="vault", limit=1)
    write_room(tmp_path / "store.tmj", [shape("item", x, 2) for x in (2, 4)], tags="store", limit=1)
    graph = ["start - hall - exit", "start - vault", "start - store", "start - other"]
    require = {"keys": 1, "treasures": 2, "potions": 0}
    for seed in range(3):
        level = generate(tmp_path, options={"graph": graph}, require=require, seed=seed)
        found = [as_drawn(level, thing) for thing in level.find("key") + level.find("treasure")]
        places = {(room.template, at) for room, at in found}
        assert places == {("vault", (2, 2)), ("store", (2, 2)), ("store", (4, 2))}


def test_a_picture_takes_all_of_its_tiles_and_a_zone_none(tmp_path):
    objects = [picture("rug", 2, 2, 3, 2), shape("trigger", 1, 1, 9, 7), shape("cat", 7, 5, 1, 1)]
    template = read_template(write_room(tmp_path / "room.tmj", objects))
    assert set(template.taken) == {(7, 5), *((x, y) for x in (2, 3, 4) for y in (2, 3))}
    assert not (template.marks or template.prizes or template.posts or template.spawners)


def test_a_room_that_is_full_of_the_games_objects_gets_nothing(tmp_path):
    write_room(tmp_path / "full.tmj", [picture("rug", 1, 1, 9, 7)])
    write_room(tmp_path / "bare.tmj", [])
    level = generate(tmp_path, require={"keys": 1})
    homes = {as_drawn(level, e)[0].template for e in level.entities if e.type != "lock"}
    assert homes == {"bare"} and "full" in {room.template for room in level.rooms}


@pytest.mark.parametrize(
    ("options", "first", "last"),
    [({}, 10, 30), ({"spawn_budget": [4, 100]}, 4, 100), ({"floor": 5}, 16, 48)],
)
def test_a_budget_rises_evenly_with_depth(options, first, last, tmp_path):
    nest = shape("nest", 2, 2, mark="spawner", enemy="imp", delay=1.5) | {"name": "west"}
    write_room(tmp_path / "room.tmj", [nest, shape("spawner", 8, 6, budget=7)])
    level = generate(tmp_path, options=options | {"graph": ["start - a - b - c - exit", "a - d"]})
    assert len(level.find("nest")) == len(level.find("spawner")) == 6
    for spawner in level.find("nest"):
        budget = first + (last - first) * as_drawn(level, spawner)[0].depth // 4
        own = {"name": "west", "mark": "spawner", "enemy": "imp", "delay": 1.5}
        assert spawner.properties == own | {"budget": budget}
    assert {spawner.properties["budget"] for spawner in level.find("spawner")} == {7}


@pytest.mark.parametrize("format", ["json", "tmx", "tmj", "ldtk", "csv"])
def test_budgets_reach_every_format(format, tmp_path):
    (tmp_path / "rooms").mkdir()
    in_wall = shape("spawner", 2, 0, count=2)
    write_room(tmp_path / "rooms/room.tmj", [shape("spawner", 2, 2, enemy="imp"), in_wall])
    level = generate(tmp_path / "rooms", size=(36, 28))
    level.save(tmp_path / f"level.{format}")
    again = pcg.load(tmp_path / f"level.{format}")
    assert again.find("spawner") == level.find("spawner") and pcg.check(again).ok
    assert {10, 30} <= {spawner.properties["budget"] for spawner in again.find("spawner")}


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ([shape("pad", 2, 3, mark="kye")], r"the pad at \(2, 3\).*'kye'.*key"),
        ([shape("enemy", 2, 3, mark="spawner")], "a spawner cannot have the type 'enemy'"),
        ([shape("altar", 0, 2, mark="key")], r"(?<=tmj): the altar at \(0, 2\) is not on floor"),
        ([shape("spawner", 20, 2)], r"the spawner at \(20, 2\) is outside the room"),
        ([shape("spawner", 2, 2)] * 64, "64 spawners, and the limit is 63"),
    ],
)
def test_a_faulty_object_is_refused_by_its_place(objects, message, tmp_path):
    with pytest.raises(InputError, match=rf"room\.tmj.*{message}"):
        read_template(write_room(tmp_path / "room.tmj", objects))


def test_a_budget_without_a_spawner_is_refused():
    with pytest.raises(InputError, match=r"options\.spawn_budget: no room in use has a spawner"):
        pcg.generate("dungeon", options={"spawn_budget": [1, 5]})
