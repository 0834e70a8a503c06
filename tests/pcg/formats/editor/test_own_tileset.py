"""Export with the user's tileset. Its tiles are drawn here, so we know what Tiled must show."""

import dataclasses
import itertools
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pcg
from support import outside
from support.damage import blame, damaged
from support.drawn_maps import flipped
from support.editors import crypt, edited, paint, rendered, resaved

SIDE = 12
ROCK, SAND, WATER, GOLD = (90, 60, 30), (240, 220, 160), (0, 80, 255), (255, 200, 0)
THIRDS = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
"""Where each of a Wang tile's eight colours lies, in a tile of 3x3 patches."""
SUFFIXES = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])


def write_tileset(folder, patches, more="", attributes=""):
    """A tile for each small grid of colours, in one row, with a margin and spacing."""
    sheet = Image.new("RGB", (len(patches) * (SIDE + 2), SIDE + 2), "magenta")
    for id, colours in enumerate(patches):
        tile = Image.fromarray(np.array(colours, np.uint8, ndmin=3))
        sheet.paste(tile.resize((SIDE, SIDE), Image.Resampling.NEAREST), (1 + id * (SIDE + 2), 1))
    (folder / "sets").mkdir(parents=True)
    sheet.save(folder / "a & b.png")
    (folder / "sets/cave.tsx").write_text(
        f'<tileset name="cave" tilewidth="{SIDE}" tileheight="{SIDE}" spacing="2" margin="1" '
        f'tilecount="{len(patches)}" columns="{len(patches)}" {attributes}><image '
        f'source="../a &amp; b.png" width="{sheet.width}" height="{sheet.height}"/>{more}</tileset>'
    )
    return str(folder / "sets/cave.tsx")


def wang_tileset(folder, type):
    """Every combination of rock (1) and sand (2)."""
    places = {"corner": [1, 3, 5, 7], "edge": [0, 2, 4, 6], "mixed": range(8)}[type]
    patches, tiles = [], ""
    for id, chosen in enumerate(itertools.product((1, 2), repeat=len(places))):
        ids = np.zeros(8, int)
        ids[list(places)] = chosen
        if type == "corner":
            grid = ids[[[7, 1], [5, 3]]]
        else:
            grid = np.full((3, 3), min(chosen))
            for place, (x, y) in enumerate(THIRDS):
                grid[y, x] = ids[place] or 2
        patches.append(np.array([ROCK, SAND])[grid - 1])
        tiles += f'<wangtile tileid="{id}" wangid="{",".join(map(str, ids))}"/>'
    colour = '<wangcolor name="{}" color="#ff0000" tile="-1" probability="1"/>'
    colours = colour.format("Rock") + colour.format("Sand")
    wang = f'<wangset name="Cave" type="{type}" tile="-1">{colours}{tiles}</wangset>'
    return write_tileset(folder, patches, f"<wangsets>{wang}</wangsets>")


def exported(tmp_path, level, suffix, **options):
    """Saved, and then parted from the tileset that it was made with."""
    level.save(tmp_path / "first" / f"level{suffix}", **options)
    shutil.rmtree(tmp_path / "art")
    return shutil.move(tmp_path / "first", tmp_path / "moved") / f"level{suffix}"


def enlarged(colours, side=SIDE):
    return colours.repeat(side, 0).repeat(side, 1)


def plain(level):
    return np.where(level.walkable[..., None], SAND, ROCK)


def hide_entities(path):
    path.write_text(
        path.read_text()
        .replace('name="entities"', 'name="entities" visible="0"')
        .replace(
            '"name":"entities","x":0,"y":0,"visible":true',
            '"name":"entities","x":0,"y":0,"visible":false',
        )
    )
    return path


@SUFFIXES
@pytest.mark.parametrize("alignment", ["", 'objectalignment="center"'])
def test_tile_ids(tmp_path, suffix, alignment):
    level = crypt()
    described = """<tile id="3"><animation><frame tileid="3" duration="99"/></animation>
    <objectgroup><object id="1" x="0.5" y="1"><polygon points="0,0 1.5,2 3,0"/></object>
    </objectgroup></tile>"""
    tileset = write_tileset(tmp_path / "art", [ROCK, SAND, SAND, WATER, GOLD], described, alignment)
    tiles = {"wall": 0, "floor": [1, 2], "water": 3} | {e.type: 4 for e in level.entities}
    path = exported(tmp_path, level, suffix, tileset=tileset, tiles=tiles)
    expected = plain(level)
    expected[level.glyphs == ord("~")] = WATER
    for x, y in [*(entity.at for entity in level.entities), (17, 6), (18, 6)]:
        expected[y, x] = GOLD
    assert (rendered(path) == enlarged(expected)).all()
    for back in (pcg.load(path), pcg.load(resaved(path, path.with_name("copy.tmx")))):
        assert (back.entities, back.rooms) == (level.entities, level.rooms)
        assert (back.walkable == level.walkable).all()
        assert back.tiles[2] == "#.#...#.#####..~~.~~..#"
        assert "note" not in back.provenance
    outside.module("pytmx").TiledMap(str(path.with_name("copy.tmx")))


@SUFFIXES
def test_a_corner_set_shows_every_wall_however_thin(tmp_path, suffix):
    level, tileset = crypt(), wang_tileset(tmp_path / "art", "corner")
    path = exported(
        tmp_path, level, suffix, tileset=tileset, tiles={"wall": "Rock", "floor": "Sand"}
    )
    expected = enlarged(plain(level))
    seen = rendered(hide_entities(path))
    assert (seen[: len(expected), : expected.shape[1]] == expected).all()
    assert (pcg.load(path).walkable == level.walkable).all()


@pytest.mark.parametrize("type", ["edge", "mixed"])
def test_edges_face_the_floor(tmp_path, type):
    [maze] = pcg.generate("maze", size=(15, 11), seed=2)
    tileset = wang_tileset(tmp_path / "art", type)
    tiles = {"wall": "Rock", "floor": "Sand"}
    path = exported(tmp_path, maze, ".tmx", tileset=tileset, tiles=tiles, collision=False)
    assert pcg.load(path) == maze
    is_rock = (rendered(hide_entities(path))[2::4, 2::4] == ROCK).all(axis=2)
    wall = np.pad(~maze.walkable, 1, constant_values=type == "mixed")
    for y, x, (across, down) in itertools.product(range(11), range(15), THIRDS):
        touched = wall[np.ix_([y + 1, y + down], [x + 1, x + across])]
        shown = touched.all() and (type == "mixed" or 1 in (across, down))
        assert is_rock[3 * y + down, 3 * x + across] == shown


def test_the_terrain_brush_on_a_corner_set_changes_the_level(tmp_path):
    tileset = wang_tileset(tmp_path / "art", "corner")
    path = exported(
        tmp_path, crypt(), ".tmx", tileset=tileset, tiles={"wall": "Rock", "floor": "Sand"}
    )
    with edited(path) as root:
        paint(root, "corners", 10, 3, 1)
    assert np.argwhere(pcg.load(path).walkable != crypt().walkable).tolist() == [[3, 10]]


@SUFFIXES
@pytest.mark.parametrize("type", ["corner", "edge", "mixed"])
def test_a_change_that_is_written_back_is_joined_up_with_the_terrain_set(tmp_path, type, suffix):
    options = {"tileset": wang_tileset(tmp_path / "art", type)}
    options["tiles"] = {"wall": "Rock", "floor": "Sand"}
    pcg.generate("maze", size=(15, 11), seed=2)[0].save(path := tmp_path / f"a{suffix}", **options)
    level = flipped(pcg.load(path), (2, 2), (6, 4), (7, 7), (9, 1), (10, 6), (14, 3))
    level.save(path, **options)
    dataclasses.replace(level, document=None).save(new := tmp_path / f"b{suffix}", **options)
    assert pcg.load(path) == level
    assert (rendered(path) == rendered(new)).all()


def test_a_painted_tile_that_the_mapping_lacks_is_noted(tmp_path):
    tileset = write_tileset(tmp_path / "art", [ROCK, SAND, WATER])
    path = exported(tmp_path, crypt(), ".tmx", tileset=tileset, tiles={"wall": 0, "floor": 1})
    with edited(path) as root:
        paint(root, "terrain", 10, 3, 3)
    assert "(10, 3)" in pcg.load(path).provenance["note"]
    assert pcg.load(path, legend={"2": "wall"}).tiles[3][10] == "#"


@pytest.mark.parametrize("count", [25, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("type", ["corner", "edge"])
def test_a_damaged_tileset_is_refused_or_gives_a_map_of_the_same_level(tmp_path, type, count):
    level, tileset = crypt(), Path(wang_tileset(tmp_path / "art", type))
    for seed, data in damaged(tileset.read_bytes(), "xml", count):
        tileset.write_bytes(data)
        path = tmp_path / str(seed) / ("level.tmx", "level.tmj")[seed % 2]
        with blame(seed, data):
            level.save(path, tileset=str(tileset), tiles={"wall": "Rock", "floor": "Sand"})
        if path.exists():
            assert (pcg.load(path).walkable == level.walkable).all(), seed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tiles": {"wall": 0}}, r"tiles = \{ wall = 0, floor = 1 \}"),
        ({"tiles": {"wall": 0, "floor": 16}}, "tiles.floor: cave.tsx has no tile 16.*0 to 15"),
        ({"tiles": {"wall": 3, "floor": [2, 3]}}, "both have the tile 3"),
        ({"tiles": {"wall": "rock", "floor": 1}}, "tiles.wall: .*did you mean 'Rock'"),
        ({"tiles": {"wall": "Rock", "floor": 1}, "wang_set": "Caves"}, "did you mean 'Cave'"),
        ({"tiles": {"wall": 0, "floor": 1}, "tileset": "gone.tsx"}, "gone.tsx: cannot read it"),
        ({"tiles": {"wall": 0, "floor": 1}, "tileset": ""}, "for your own tileset"),
        ({"tiles": {"wall": 0, "floor": 1}, "wang_set": "Cave"}, "no tile is drawn from it"),
        ({"tiles": {"wall": "Rock", "floor": 15, "background": "Rock"}}, "its own colour"),
        ({"tiles": {"wall": "Rock", "floor": "Sand", "background": "Rock"}}, "floor is the back"),
    ],
)
def test_a_wrong_mapping_is_named(tmp_path, options, message):
    options = {"tileset": wang_tileset(tmp_path / "art", "corner")} | options
    with pytest.raises(pcg.InputError, match=f"output.tmx: .*{message}"):
        crypt().save(tmp_path / "level.tmx", **options)


@pytest.mark.parametrize(
    "solid",
    [
        '<objectgroup><object id="1" width="12" height="12"/></objectgroup>',
        '<properties><property name="collides" type="bool" value="true"/></properties>',
    ],
)
def test_a_floor_tile_that_collides_is_refused_and_reads_as_a_wall(tmp_path, solid):
    Image.new("RGB", (2 * SIDE, SIDE)).save(tmp_path / "two.png")
    text = f'<tileset name="two" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="2" columns="2">'
    text += f'<image source="two.png" width="{2 * SIDE}" height="{SIDE}"/>{{}}</tileset>'
    (tileset := tmp_path / "two.tsx").write_text(text.format(""))
    [maze] = pcg.generate("maze.seed", seed=1, size=(9, 9))
    options = {"tileset": str(tileset), "tiles": {"wall": 0, "floor": 1}}
    maze.save(tmp_path / "maze.tmx", **options)
    assert pcg.check(tmp_path / "maze.tmx").ok
    tileset.write_text(text.format(f'<tile id="1">{solid}</tile>'))
    assert not pcg.load(tmp_path / "maze.tmx").walkable.any()
    with pytest.raises(pcg.InputError, match=r"tiles\.floor: tile 1 of two\.tsx collides"):
        maze.save(tmp_path / "again.tmx", **options)
