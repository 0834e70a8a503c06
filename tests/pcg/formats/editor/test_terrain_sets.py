"""Terrain (Wang) sets. Their tiles are drawn here, so we know what Tiled must show."""

import itertools
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import pcg
from support import outside
from support.editors import rendered

COLOURS = {"Rock": (90, 60, 30), "Sand": (240, 220, 160), "Grass": (0, 160, 0)}
ROCK, SAND, GRASS = 1, 2, 3
PAINT = np.array([(0, 0, 0), *COLOURS.values()], np.uint8)
ROWS, COLUMNS = [0, 0, 1, 2, 2, 2, 1, 0], [1, 2, 2, 2, 1, 0, 0, 0]
"""Where each of a Wang tile's eight colours lies, in a tile of 3x3 patches."""
SIDE = 6
BOTH = {"wall": "Rock", "floor": "Sand"}
MAZE = """\
###########
#S..#.....#
#.#.#.#.#.#
#.#...#...#
#.#####.###
#.#...#...#
#...#####E#
###########
"""
FIELD = "\n".join(["#" * 102, "#S" + "." * 98 + "E#", *["#" + "." * 100 + "#"] * 99, "#" * 102])


def level_of(folder, text=MAZE):
    (folder / "drawn.txt").write_text(text)
    return pcg.load(folder / "drawn.txt")


def corner(top_left, top_right, bottom_left, bottom_right):
    """A tile: its Wang colours, and its picture as a small grid of colours."""
    ids = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]
    return ids, np.array([[top_left, top_right], [bottom_left, bottom_right]])


def edge(sides, on):
    """Its middle has whichever of its colours is not the one that it is drawn `on`."""
    picture = np.full((3, 3), on)
    picture[ROWS[::2], COLUMNS[::2]] = sides
    picture[1, 1] = next((side for side in sides if side != on), on)
    return [colour for side in sides for colour in (side, 0)], picture


def blobs(colour, on):
    """The 47 shapes of a mixed set. The last has no sides, and so is all background."""
    for filled in itertools.product((True, False), repeat=8):
        if all(filled[p - 1] and filled[p - 7] for p in (1, 3, 5, 7) if filled[p]):
            picture = np.full((3, 3), colour if any(filled) else on)
            picture[ROWS, COLUMNS] = ids = np.where(filled, colour, on)
            yield ids, picture


def edges(on, *colours):
    return [edge(sides, on) for sides in itertools.product((on, *colours), repeat=4)]


def tileset(folder, type, tiles, more="", grass_probability=1):
    sheet = np.hstack([np.kron(p, np.ones((SIDE // len(p),) * 2, int)) for _, p in tiles])
    Image.fromarray(PAINT[sheet]).save(folder / "set.png")
    colours = "".join(
        f'<wangcolor name="{name}" color="#ff0000" tile="-1" probability="{probability}"/>'
        for name, probability in zip(COLOURS, (1, 1, grass_probability), strict=True)
    )
    marks = "".join(
        f'<wangtile tileid="{id}" wangid="{",".join(map(str, ids))}"/>'
        for id, (ids, _) in enumerate(tiles)
    )
    # Like Tiled's oldest tilesets, it gives no tilecount, columns or size of its image.
    (folder / "set.tsx").write_text(
        f'<tileset name="set" tilewidth="{SIDE}" tileheight="{SIDE}"><image source="set.png"/>'
        f'{more}<wangsets><wangset name="Land" type="{type}" tile="-1">{colours}{marks}</wangset>'
        "</wangsets></tileset>"
    )
    return str(folder / "set.tsx")


def drawn(folder, level, tileset, tiles, patches=3):
    """The colours that Tiled shows, with `patches` to a tile's side. The map must read back."""
    path = folder / "out/level.tmx"
    level.save(path, tileset=tileset, tiles=tiles, collision=False)
    assert pcg.load(path).tiles == level.tiles
    path.write_text(path.read_text().replace('name="entities"', 'name="entities" visible="0"'))
    step = SIDE // patches
    picture = rendered(path)[: level.height * SIDE : step, : level.width * SIDE : step]
    return np.abs(picture[:, :, None].astype(int) - PAINT).sum(axis=3).argmin(axis=2)


def lines(here):
    """3x3 patches for each tile: its middle, and each side that has a like neighbour."""
    patches = np.zeros((3 * len(here), 3 * here.shape[1]), bool)
    patches[1::3, 1::3] = here
    patches[1::3, 2:-1:3] = patches[1::3, 3::3] = here[:, 1:] & here[:, :-1]
    patches[2:-1:3, 1::3] = patches[3::3, 1::3] = here[1:] & here[:-1]
    return patches


def numbers(folder, layer):
    data = ElementTree.parse(folder / "out/level.tmx").find(f"layer[@name='{layer}']/data")
    return np.array(data.text.split(","), np.int64)


@pytest.fixture
def maze(tmp_path):
    """Without a lone wall, which a set has no tile for unless a collision shape marks one."""
    return level_of(tmp_path, MAZE.replace("#.#.#.#.#.#", "#.#.#.###.#"))


@pytest.mark.parametrize("on", [ROCK, SAND, GRASS])
def test_the_pictures_tell_which_terrain_of_an_edge_set_is_drawn_on_which(tmp_path, maze, on):
    file = tileset(tmp_path, "edge", edges(on, *sorted({ROCK, SAND} - {on})))
    expected = np.select([lines(maze.walkable), lines(~maze.walkable)], [SAND, ROCK], on)
    assert (drawn(tmp_path, maze, file, BOTH) == expected).all()


def test_a_named_background_beats_the_pictures(tmp_path, maze):
    file = tileset(tmp_path, "edge", edges(SAND, ROCK))
    seen = drawn(tmp_path, maze, file, BOTH | {"background": "Rock"})
    assert ((seen[1::3, 2::3] == SAND) == lines(maze.walkable)[1::3, 2::3]).all()


def test_walls_are_drawn_on_a_colour_that_the_mapping_does_not_name(tmp_path):
    level, (_, picture), *tiles = level_of(tmp_path), *edges(GRASS, ROCK)
    picture[1, 1] = ROCK
    pillar, sand = ([GRASS, 0] * 4, picture), edge([SAND] * 4, SAND)
    solid = '<tile id="0"><objectgroup><object id="1" width="6" height="6"/></objectgroup></tile>'
    file = tileset(tmp_path, "edge", [pillar, *tiles, sand], solid)
    seen = drawn(tmp_path, level, file, {"wall": "Rock", "floor": 16})
    assert ((seen == ROCK) == lines(~level.walkable)).all()
    assert ((seen[::3, ::3] == SAND) == level.walkable).all()


@pytest.mark.parametrize(("colour", "on"), [(ROCK, SAND), (SAND, ROCK)])
def test_either_terrain_may_be_the_blob_of_a_mixed_set(tmp_path, maze, colour, on):
    seen = drawn(tmp_path, maze, tileset(tmp_path, "mixed", list(blobs(colour, on))), BOTH)
    here = np.pad(maze.walkable == (colour == SAND), 1, "edge")
    for y, x, down, across in np.ndindex(maze.height, maze.width, 3, 3):
        joined = here[np.ix_([y + 1, y + down], [x + 1, x + across])].all()
        assert seen[3 * y + down, 3 * x + across] == (colour if joined else on)


FEW_CORNERS = {
    'rotate="1"': ["1111", "2222", "1222", "1122", "2111"],
    'rotate="1" hflip="1"': ["1111", "2222", "2122", "1212", "1121"],
    'hflip="1" vflip="1"': ["1111", "2222", "1222", "1122", "1212", "2111"],
    'hflip="1"': ["1111", "2222", "1222", "2212", "1122", "2211", "1212", "2111", "1121"],
}


@pytest.mark.parametrize("allowed", FEW_CORNERS)
def test_flips_and_turns_complete_a_corner_set(tmp_path, allowed):
    level, tiles = level_of(tmp_path), [corner(*map(int, own)) for own in FEW_CORNERS[allowed]]
    file = tileset(tmp_path, "corner", tiles, f"<transformations {allowed}/>")
    expected = np.where(level.walkable, SAND, ROCK).repeat(2, 0).repeat(2, 1)
    assert (drawn(tmp_path, level, file, BOTH, patches=2) == expected).all()
    assert (numbers(tmp_path, "corners") >> 29 & 1).any() == ("rotate" in allowed)


def test_turns_complete_an_edge_set(tmp_path, maze):
    shapes = ["2222", "1222", "1122", "1212", "1112", "1111"]
    tiles = [edge([*map(int, sides)], SAND) for sides in shapes]
    file = tileset(tmp_path, "edge", tiles, '<transformations rotate="1"/>')
    assert ((drawn(tmp_path, maze, file, BOTH) == ROCK) == lines(~maze.walkable)).all()


@pytest.mark.parametrize(("preferred", "share"), [(0, 0.5), (1, 0)])
def test_flips_add_variety_unless_untransformed_tiles_are_preferred(tmp_path, preferred, share):
    flips = f'<transformations hflip="1" preferuntransformed="{preferred}"/>'
    file = tileset(tmp_path, "edge", edges(SAND, ROCK), flips)
    level_of(tmp_path, FIELD).save(tmp_path / "out/level.tmx", tileset=file, tiles=BOTH)
    assert (numbers(tmp_path, "floor") >> 31).mean() == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("floor", ["Sand", [1, 2, 3, 4]])
def test_tiles_come_as_often_as_their_probabilities_say(tmp_path, floor):
    tiles = [corner(*[ROCK] * 4)] + [corner(*[SAND] * 4)] * 4
    odds = "".join(
        f'<tile id="{id}" probability="{p}"/>' for id, p in {2: 0.07, 3: 0, 4: 3}.items()
    )
    options = {
        "tileset": tileset(tmp_path, "corner", tiles, odds),
        "tiles": BOTH | {"floor": floor},
    }
    for folder in ("out", "again"):
        level_of(tmp_path, FIELD).save(tmp_path / folder / "level.tmx", **options)
    assert (tmp_path / "out/level.tmx").read_bytes() == (tmp_path / "again/level.tmx").read_bytes()
    shares = np.bincount(numbers(tmp_path, "floor"))[2:] / 102**2
    assert shares == pytest.approx(np.array([1, 0.07, 0, 3]) / 4.07, rel=0.15)


@pytest.mark.parametrize("probability", [1, 3])
def test_a_colours_probability_decides_between_tiles_that_miss_as_much(tmp_path, probability):
    """Neither tile fits a straight wall: one has a side of grass too many, and one too few."""
    tiles = [edge([*map(int, sides)], GRASS) for sides in ["1111", "2222", "3133", "3111"]]
    file = tileset(tmp_path, "edge", tiles, grass_probability=probability)
    level = level_of(tmp_path, "\n".join(["S" + "." * 998 + "E", "#" * 1000]))
    mapping = {"wall": "Rock", "floor": 1, "background": "Grass"}
    level.save(tmp_path / "out/level.tmx", tileset=file, tiles=mapping)
    share = (numbers(tmp_path, "terrain")[1000:] == 3).mean()
    assert share == pytest.approx(probability**3 / (probability**3 + probability), abs=0.04)


def test_a_corner_set_never_covers_what_has_plain_tiles(tmp_path):
    level = level_of(tmp_path)
    tiles = [corner(*own) for own in itertools.product((GRASS, SAND), repeat=4)]
    file = tileset(tmp_path, "corner", [*tiles, corner(*[ROCK] * 4)])
    seen = drawn(tmp_path, level, file, {"wall": 16, "floor": "Sand"}, patches=1)
    assert (seen == np.where(level.walkable, SAND, ROCK)).all()


def test_loaders_get_the_tilecount_that_the_tileset_left_out(tmp_path, maze):
    file = tileset(tmp_path, "edge", edges(SAND, ROCK))
    for suffix in ("tmx", "tmj"):
        maze.save(tmp_path / f"out/level.{suffix}", tileset=file, tiles=BOTH)
    [embedded] = json.loads((tmp_path / "out/level.tmj").read_text())["tilesets"]
    assert (embedded["tilecount"], embedded["columns"], embedded["imagewidth"]) == (16, 16, 96)
    assert (
        outside.module("pytmx").TiledMap(str(tmp_path / "out/level.tmx")).tilesets[0].tilecount
        == 16
    )


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('<tile id="0" probability="-1"/>', "tile 0: probability is '-1'"),
        ('<tile id="0" probability="nan"/>', "tile 0: probability is 'nan'"),
        (
            '<tile id="0"><objectgroup><object id="1" width="6" height="6"/></objectgroup></tile>',
            "tiles.floor: no tile of 'Land' is wholly of this terrain, and without a collision",
        ),
    ],
)
def test_a_set_that_cannot_draw_a_floor_is_refused(tmp_path, maze, more, message):
    file = tileset(tmp_path, "edge", edges(SAND, ROCK), more)
    with pytest.raises(pcg.InputError, match=re.escape(message)):
        maze.save(tmp_path / "level.tmx", tileset=file, tiles=BOTH)
