import random

import pytest

import pcg
from pcg.core.registry import Registry
from pcg.recipe.recipe import Recipe
from pcg.recipe.resolver import Resolver
from support.mazes import confirm_level, floor_of

GENERATORS = [g.name for g in Registry().generators() if g.name.startswith("maze.")]
SKETCH = [
    "?????????????????????",
    "?S???????????????????",
    "?????????????????????",
    "?????????????????????",
    "??????####.####??????",
    "??????#.......#??????",
    "??????#..#E#..#??????",
    "??????#.......#??????",
    "??????#########???C??",
    "?????????????????????",
    "?????????????????????",
    "?????????????????????",
    "?????????????????????",
]
QUICK = {"seed": 1, "objectives": {}}


def assert_pinned(level, sketch):
    assert confirm_level(level)
    drawn = {(e.x, e.y): e.type[0].upper() for e in level.entities}
    for y, (row, pins) in enumerate(zip(level.tiles, sketch, strict=True)):
        for x, (tile, pin) in enumerate(zip(row, pins, strict=True)):
            assert pin in ("?", drawn.get((x, y), tile)), (x, y)


@pytest.mark.parametrize("generator", GENERATORS)
def test_pinned_tiles_are_unchanged_in_every_level(generator):
    keys = {"options": {"sketch": SKETCH}, "require": {"path_length": {"min": 24}}}
    for level in pcg.generate(generator, count=5, **QUICK, **keys):
        assert_pinned(level, SKETCH)
        assert len(level.solution) >= 24


@pytest.mark.parametrize("generator", ["maze.tree", "maze.direct"])
def test_scattered_pins_are_kept_or_the_run_fails(generator):
    rng, made = random.Random(0), 0
    for _ in range(25):
        width, height = rng.randint(7, 16), rng.randint(7, 12)
        inner = ["".join(rng.choices("?#.", (14, 2, 1), k=width - 2)) for _ in range(height - 2)]
        sketch = ["#" * width, *(f"#{row}#" for row in inner), "?" * width]
        try:
            [level] = pcg.generate(generator, **QUICK, options={"sketch": sketch})
        except pcg.GenerationError:
            continue
        assert_pinned(level, sketch)
        made += 1
    assert made >= 23


def test_a_lattice_loses_no_branch_to_pinned_walls():
    cells = {(x, y) for x in range(1, 21, 2) for y in range(1, 13, 2) if SKETCH[y][x] == "?"}
    for level in pcg.generate("maze.seed", count=5, seed=1, options={"sketch": SKETCH}):
        assert cells <= floor_of(level.tiles)


def test_a_file_rows_and_text_are_the_same_sketch(tmp_path):
    (tmp_path / "s.txt").write_bytes(b"\xef\xbb\xbfVault\r\n\r\n" + "\r\n".join(SKETCH).encode())
    forms = (SKETCH, "\n  ".join(SKETCH), tmp_path / "s.txt")
    rows, text, file = (pcg.generate("maze", **QUICK, options={"sketch": s}) for s in forms)
    assert rows == text == file


@pytest.mark.parametrize("suffix", ["json", "tmx"])
def test_regions_of_a_finished_level_can_be_pinned(tmp_path, suffix):
    [old] = pcg.generate("maze", size=(21, 13), seed=7, options={"start": (1, 1), "exit": (19, 11)})
    old.save(path := tmp_path / f"old.{suffix}")
    for regions in ({"pin": [(0, 0, 11, 13)]}, {"unpin": [(11, 0, 10, 13)]}):
        [new] = pcg.generate("maze", **QUICK, options={"sketch": path, **regions})
        assert [row[:11] for row in new.tiles] == [row[:11] for row in old.tiles]
        assert new.start == old.start
        assert new.tiles != old.tiles


@pytest.mark.parametrize(
    ("sketch", "keys", "message"),
    [
        ("nowhere.txt", {}, "options.sketch: .*nowhere.txt: cannot read it"),
        (SKETCH, {"size": (41, 31)}, "it is 21x13, but the size is 41x31"),
        ([row.replace("?", "#") for row in SKETCH], {}, "every tile is pinned"),
        (["." * 21, *SKETCH[1:]], {}, r"floor at \(0, 0\) is on the edge"),
        ([row.replace("C", "S") for row in SKETCH], {}, r"second start at \(18, 8\)"),
        ([row.replace("C", "x") for row in SKETCH], {}, "line 9, column 19: unknown glyph 'x'"),
        ([row.replace("####.####", "#" * 9) for row in SKETCH], {}, "leave a door"),
        (SKETCH, {"options": {"pin": [(5, 5, 50, 1)]}}, "is not inside its 21x13 tiles"),
        (SKETCH, {"options": {"exit": (3, 3)}}, r"the sketch has it at \(10, 6\)"),
        (SKETCH, {"options": {"checkpoints": [(6, 4)]}}, "is a pinned wall"),
        (None, {"options": {"pin": [(1, 1, 2, 2)]}}, "pin and unpin need a map"),
    ],
)
def test_a_bad_sketch_is_refused_before_any_search(sketch, keys, message):
    with pytest.raises(pcg.PcgError, match=message):
        Resolver(Recipe("maze", options={"sketch": sketch}).override(**keys)).validate()


@pytest.mark.parametrize("options", [{}, {"start": (1, 1)}, {"exit": (1, 1)}])
@pytest.mark.parametrize("size", [(15, 11), (14, 12)])
@pytest.mark.parametrize(
    ("source", "generator"),
    [("maze.tree", "maze.tree"), ("maze.chromatic", "maze.direct"), ("maze.direct", "maze.direct")],
)
def test_an_encoded_level_is_expressed_as_itself(source, generator, size, options):
    keys = QUICK | {"size": size, "options": options}
    setup = Resolver(Recipe(generator, **keys)).setup(0)
    for level in pcg.generate(source, count=4, require={"loops": {"min": 1}}, **keys):
        assert setup.finish(setup.generator.encode(level), 0)[0] == level


@pytest.mark.parametrize("algorithm", ["es", "ga"])
@pytest.mark.parametrize("generator", ["maze.tree", "maze.direct"])
def test_a_search_from_a_level_gives_its_relatives(tmp_path, generator, algorithm):
    [old] = pcg.generate("maze", size=(25, 17), seed=9, require={"path_length": 60})
    old.save(tmp_path / "old.txt")
    search = {"algorithm": algorithm, "start_from": tmp_path / "old.txt"}
    kin = pcg.generate(generator, count=4, **QUICK, search=search, require={"path_length": 64})
    stranger = pcg.generate(generator, size=(25, 17), **QUICK)[0]
    assert [confirm_level(level)["path_length"] for level in kin] == [64] * 4
    assert max(old.kind.difference(old, level) for level in kin) < 0.1
    assert old.kind.difference(old, stranger) > 0.2


def test_levels_take_their_starts_in_turn():
    old = pcg.generate("maze", size=(15, 11), seed=9, count=2)
    new = pcg.generate("maze", count=3, **QUICK, search={"start_from": old})
    assert new[:2] == old
    assert new[2] not in old


@pytest.mark.parametrize(
    ("generator", "keys", "message"),
    [
        ("maze.tree", {}, r"cannot give the tile at \(\d+, \d+\); use maze.direct"),
        ("maze.seed", {}, "cannot encode an existing level; use maze.direct or maze.tree"),
        ("maze.direct", {"size": (9, 9)}, "it is 15x11, but the size is 9x9"),
        ("track", {}, "is a maze, not a track"),
    ],
)
def test_a_start_that_cannot_be_encoded_is_refused(generator, keys, message):
    caves = pcg.generate("maze.direct", size=(15, 11), **QUICK)
    with pytest.raises(pcg.InputError, match=f"search.start_from: .*{message}"):
        pcg.generate(generator, search={"start_from": caves}, **keys)
