import contextlib
import json
import random
import shutil

import numpy as np
import pytest

import pcg
from pcg.core.errors import GenerationError, ImpossibleError, InputError
from pcg.core.registry import Registry
from pcg.generators.dungeon.library.doorways import DoorArea, Doorway, Interior
from pcg.generators.dungeon.library.files import from_text, read_template
from pcg.generators.dungeon.library.shapes import WALKABLE, Fitting, Library, library_of
from pcg.grid.directions import DOWN, STEPS, UP
from support import referee
from support.outside import ROOT

CROSS = "###+###\n#.....#\n#.....#\n+..?..+\n#.....#\n#.....#\n###+###\n"
CELL = "#####\n#...#\n#...+\n#...#\n#####\n"
ELL = "###+###\n#...###\n#.&.###\n#.....#\n#.....+\n#.....#\n#######\n"


@pytest.fixture
def make(tmp_path):
    """Generates from a folder that holds these files."""

    def generate(files, generator="dungeon", **keys):
        for name, text in files.items():
            (tmp_path / f"{name}.txt").write_text(text)
        options = {"templates": str(tmp_path), **keys.pop("options", {})}
        return pcg.generate(generator, **{"seed": 1, "objectives": {}, "options": options} | keys)

    return generate


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tags: a\n\n#####\n#...#\n#####\n", "line 3: the room has no door"),
        ("##+##\n#...#\n#..#\n#####\n", "line 3 has 4 tiles, but most have 5"),
        ("##+##\n#...#\n#....\n#####\n", "line 3: the wall has a gap at x = 4"),
        ("+####\n#...#\n#####\n", "line 1: the door at x = 0 leads nowhere"),
        ("##+###\n#..#.#\n######\n", "line 2: the floor at x = 4 is cut off"),
        ("##+##\n#.K.#\n#####\n", "line 2: unknown glyph 'K'"),
        ("wieght: 2\n" + CELL, "line 1: unknown key 'wieght'; did you mean 'weight'"),
        ("tags: a\nlimit: 1.5\n" + CELL, "line 2: limit: expected a whole number"),
        ("weight: nan\n" + CELL, "line 1: weight"),
        ("solid: # = cage\n" + CELL, "line 1: solid: '#' has a fixed meaning"),
        ("tags: a\n", "line 2: there is no room here"),
        ("#+#\n" + "#.#\n" * 200 + "###\n", "line 1: a room is at most 128 tiles a side"),
    ],
)
def test_a_faulty_template_is_named_with_its_line(make, text, message):
    with pytest.raises(InputError, match=rf"bad\.txt: {message}"):
        make({"good": CROSS, "bad": text})


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.tree", "dungeon.templates"])
def test_a_set_that_can_never_connect_is_named(make, generator):
    with pytest.raises(ImpossibleError, match=r"cell\.txt: line 1: .*can never connect"):
        make({"cell": CELL}, generator)


def test_doors_that_never_face_each_other_are_named(make):
    with pytest.raises(ImpossibleError, match=r"ell\.txt: line 3: .*can never connect"):
        make({"ell": "rotate: no\nmirror: no\n" + ELL}, "dungeon.templates")


def test_a_required_room_that_cannot_fit_is_named(make):
    wall = "#" * 40
    hall = f"tags: throne\n{wall}\n+{'.' * 38}+\n{wall}\n"
    message = r"hall\.txt: line 2: the required throne room is \d+x\d+, and does not fit a 30x30"
    with pytest.raises(ImpossibleError, match=message):
        make({"cross": CROSS, "hall": hall}, size=(30, 30), require="throne_rooms=1")


@pytest.mark.parametrize("generator", ["rooms", "tree", "templates", "cave"])
def test_a_tiny_map_is_refused_before_any_search(generator):
    with pytest.raises(ImpossibleError, match="does not fit a 7x7 map"):
        pcg.generate(f"dungeon.{generator}", size=(7, 7))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "# The old cell\n\n" + text + "\n\n",
        lambda text: text.replace("\n", "  \n    "),
        lambda text: text.replace("tags: shop, old", 'Tags = ["Shop"; "old"]'),
    ],
)
def test_a_file_as_people_save_it_is_the_same_template(tmp_path, saved):
    text = "tags: shop, old\nweight: 0.5\nrotate: No\n" + CROSS
    (tmp_path / "room.txt").write_bytes(saved(text).encode())
    template = read_template(tmp_path / "room.txt")
    assert template.rows == tuple(CROSS.replace("?", ".").split())
    assert (template.header.tags, template.header.weight) == (("shop", "old"), 0.5)
    assert template.prizes == ((3, 3),) and not template.header.rotate


@pytest.mark.parametrize(
    ("header", "count"),
    [("", 8), ("mirror: no\n", 4), ("rotate: no\n", 2), ("rotate: no\nmirror: no\n", 1)],
)
def test_orientations(header, count):
    assert len(Library([from_text(header + ELL, "ell")], Fitting()).shapes.table) == count
    assert len(Library([from_text(header + CROSS, "cross")], Fitting()).shapes.table) == 1


@pytest.mark.parametrize("width", [1, 2, 3])
def test_every_door_of_every_built_in_shape_opens_on_floor(width):
    library = library_of(["built-in", "plain", "caves"], ROOT, Fitting(width))
    assert sum(bool(template.file) for template in library.templates) >= 30
    table, pixels, doors, *_ = library.shapes
    for row in table:
        floor = pixels[row["first_pixel"] :][: row[0] * row[1]].reshape(row[1], row[0]) >= WALKABLE
        for x, y, facing, *_ in doors[row["first_door"] : row["end_door"]].tolist():
            dx, dy = STEPS[facing]
            for n in range(width):
                assert not floor[y + n * abs(dx), x + n * abs(dy)]
                assert floor[y + n * abs(dx) - dy, x + n * abs(dy) - dx]


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.tree", "dungeon.templates"])
def test_limits_weights_and_tags(make, generator):
    files = {
        "common": "weight: 50\n" + CROSS,
        "rare": CROSS,
        "once": "weight: 1000\nlimit: 1\ntags: holy, R&D\n" + CROSS,
        "never": "weight: 0\n" + CROSS,
    }
    levels = make(
        files,
        generator,
        count=5,
        size=(48, 40),
        objectives={"rooms": "max"},
        search={"budget": 300},
    )
    names = [[room.template for room in level.rooms] for level in levels]
    assert all(used.count("once") == 1 and "never" not in used for used in names)
    assert sum(used.count("common") for used in names) > 3 * sum(u.count("rare") for u in names)
    assert all(
        {"holy", "r&d"} <= set(r.tags)
        for level in levels
        for r in level.rooms
        if r.template == "once"
    )


def test_terrain_of_a_templates_own_reaches_the_level(make):
    caged = "solid: O = cage\n" + CROSS.replace("#.....#", "#O....#", 1)
    [level] = make({"caged": caged, "pillared": CROSS.replace("#.....#", "#O....#", 1)})
    assert {"cage", "pillar"} <= {terrain.name for terrain in level.legend.values()}
    cage = next(glyph for glyph, terrain in level.legend.items() if terrain.name == "cage")
    count = sum(room.template == "caged" for room in level.rooms)
    assert np.count_nonzero(level.glyphs == ord(cage)) == count


@pytest.mark.parametrize("suffix", [".json", ".tmx", ".tmj"])
def test_a_template_may_be_a_map_in_another_format(tmp_path, suffix):
    entities = [{"type": "door", "x": 3, "y": 0}, {"type": "door", "x": 3, "y": 6}]
    entities += [{"type": "treasure", "x": 2, "y": 2}]
    tiles = CROSS.replace("?", ".").replace("+", "#").split()
    data = {"format": "pcg-level", "version": 1, "kind": "dungeon", "tiles": tiles}
    (tmp_path / "drawn.json").write_text(json.dumps(data | {"entities": entities}))
    rooms = tmp_path / "rooms"
    rooms.mkdir()
    if suffix == ".json":
        shutil.copy(tmp_path / "drawn.json", rooms)
    else:
        pcg.load(tmp_path / "drawn.json").save(rooms / f"drawn{suffix}")
    template = read_template(rooms / f"drawn{suffix}")
    assert template.doorways == [Doorway(3, 0, UP), Doorway(3, 6, DOWN)]
    assert [(mark.x, mark.y) for mark in template.marks] == [(2, 2)]
    [level] = pcg.generate("dungeon", seed=1, size=(30, 24), options={"templates": str(rooms)})
    assert {room.template for room in level.rooms} == {"drawn"}


def beside(tile, floor):
    return any((tile[0] + dx, tile[1] + dy) in floor for dx, dy in STEPS)


def scribble(dice):
    """A room of any shape: a random walk, with doors wherever one can go."""
    floor, (x, y) = set(), (9, 9)
    for _ in range(dice.randint(1, 60)):
        floor.add((x, y))
        dx, dy = dice.choice(STEPS)
        x, y = min(max(x + dx, 1), 17), min(max(y + dy, 1), 17)
    tiles = [(x, y) for y in range(19) for x in range(19)]
    doors = [t for t in tiles if t not in floor and beside(t, floor)]
    doors = [t for t in doors if Interior(floor, floor).doorway(DoorArea(*t))]
    glyphs = {tile: dice.choice("......?e") for tile in sorted(floor)}
    glyphs |= dict.fromkeys(dice.sample(doors, min(len(doors), dice.randint(2, 8))), "+")
    return "\n".join("".join(glyphs.get((x, y), "#") for x in range(19)) for y in range(19))


@pytest.mark.parametrize("sets", [12, pytest.param(400, marks=pytest.mark.slow)])
def test_rooms_of_any_shape_give_sound_dungeons(make, sets):
    made = 0
    for seed in range(sets):
        dice = random.Random(seed)
        files = {f"room{n}": scribble(dice) for n in range(4)}
        generator = f"dungeon.{('rooms', 'tree', 'templates', 'cave')[seed % 4]}"
        with contextlib.suppress(GenerationError):
            [level] = make(files, generator, size=(40, 30), search={"budget": 1000})
            assert referee.broken_guarantees(level, generated=True) == set()
            made += 1
    assert made >= 0.8 * sets


def test_no_metric_but_dead_ends_hides_the_count_of_a_tag():
    [level] = pcg.generate("dungeon", seed=1, objectives={})
    declared = Registry().metrics(level.kind)
    assert [name for name in declared if name.endswith("_rooms")] == ["dead_end_rooms"]
