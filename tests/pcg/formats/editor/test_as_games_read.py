"""What is solid and where things stand, in a corridor from (1, 1) to (5, 1) of 32 px tiles."""

import dataclasses
import random

import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.formats.editor.shapes import Outline, cover_of
from support.drawn_maps import flipped
from support.editors import rendered

START = '<object id="1" type="start" x="32" y="32" width="32" height="32"/>'
BOX = 'x="96" y="32" width="32" height="32"'
SHAPE = '<objectgroup><object id="1" x="{}" y="0" width="{}" height="32"/></objectgroup>'


def flag(name, value, type="bool"):
    return f'<properties><property name="{name}" type="{type}" value="{value}"/></properties>'


def layer(attributes, within="", x=3):
    gids = ["3" if n == 7 + x else "0" for n in range(21)]
    data = f'<data encoding="csv">{",".join(gids)}</data>'
    return f'<layer {attributes} width="7" height="3">{within}{data}</layer>'


def objects(name, *shapes):
    return f'<objectgroup name="{name}">{"".join(shapes)}</objectgroup>'


def corridor(folder, more="", tile="", start=START, tileset="", middle=2):
    """Tile 1 is a wall, and 2 means nothing. `tile` describes the third."""
    base = f"{'1,' * 8}2,2,{middle},2,2{',1' * 8}"
    (path := folder / "map.tmx").write_text(
        '<map orientation="orthogonal" width="7" height="3" tilewidth="32" tileheight="32">'
        '<tileset firstgid="1" name="t" tilewidth="32" tileheight="32">'
        f'<image source="t.png" width="96" height="32"/><tile id="0">{flag("collides", "true")}'
        f'</tile><tile id="2">{tile}</tile>{tileset}</tileset><layer name="Base" width="7" '
        f'height="3"><data encoding="csv">{base}</data></layer>{more}<objectgroup>{start}'
        '<object id="2" type="exit" x="160" y="32" width="32" height="32"/></objectgroup></map>'
    )
    return path


GRASS = """<wangsets><wangset name="w" type="corner"><wangcolor name="Grass"/>
<wangcolor name="Cliff"/>
<wangtile tileid="2" wangid="0,1,0,1,0,0,0,0"/></wangset></wangsets>"""
OLD_WATER = """<wangsets><wangset name="w"><wangcornercolor name="Water"/>
<wangtile tileid="2" wangid="0x10101010"/></wangset></wangsets>"""
BLOCKED = {
    "colliders": {"more": objects("Colliders", f"<object {BOX}/>")},
    "typed": {"more": objects("Collision", f'<object type="rock" {BOX}/>')},
    "ellipse": {"more": objects("Walls", f"<object {BOX}><ellipse/></object>")},
    "turned": {
        "more": objects("Walls", '<object x="112" y="30" width="26" height="26" rotation="45"/>')
    },
    "line": {
        "more": objects("Walls", '<object x="100" y="0"><polyline points="0,0 0,96"/></object>')
    },
    "flagged object": {"more": objects("Props", f"<object {BOX}>{flag('solid', 'true')}</object>")},
    "group": {"more": f'<group name="Walls">{layer("name=" + repr("Stone"))}</group>'},
    "group of shapes": {
        "more": f'<group name="Collision">{objects("a", f"<object {BOX}/>")}</group>'
    },
    "layer's class": {"more": layer('name="Stone" class="wall"')},
    "layer's property": {"more": layer('name="Stone"', flag("collides", "true"))},
    "true as text": {"middle": 3, "tile": flag("collides", "true", "string")},
    "tile object": {
        "more": objects("Props", '<object gid="3" x="96" y="64"/>'),
        "tile": flag("collides", "true"),
    },
    "trunk of a wide tree": {
        "more": objects(
            "Props", '<object type="tree" gid="3" x="64" y="64" width="96" height="32"/>'
        ),
        "tile": SHAPE.format(12, 8),
    },
    "torch": {"middle": 1, "more": layer('name="Decor"'), "tile": flag("collides", "false")},
    "grass with a shape": {"middle": 3, "tile": SHAPE.format(0, 32), "tileset": GRASS},
    "old terrain set": {"middle": 3, "tileset": OLD_WATER},
}


@pytest.mark.parametrize("case", BLOCKED)
def test_anything_solid_blocks_and_can_be_opened(tmp_path, case):
    level = pcg.load(path := corridor(tmp_path, **BLOCKED[case]))
    assert level.walkable[1].tolist() == [0, 1, 1, 0, 1, 1, 0]
    flipped(level, (3, 1)).save(path)
    assert pcg.check(path).ok


OPEN = {
    "unsized tile object": {"start": '<object type="start" gid="3" x="32" y="64"/>'},
    "polygon": {"start": '<object type="start"><polygon points="32,32 64,32 64,64"/></object>'},
    "offset": {
        "start": '<object type="start" gid="3" x="-32" y="64" width="32" height="32"/>',
        "tileset": '<tileoffset x="64" y="0"/>',
    },
    "spawn point": {"start": '<object name="Spawn Point" x="48" y="48"><point/></object>'},
    "another's spawn point": {"more": objects("a", f'<object name="Spawn Point" {BOX}/>')},
    "stray": {"more": objects("a", '<object type="sign" x="-500"/><object type="key" y="900"/>')},
    "point in a wall layer": {
        "more": objects("Collision", '<object x="99" y="40"><point/></object>')
    },
    "no collision": {"more": layer('name="No collision"')},
    "navigation": {
        "middle": 3,
        "tile": SHAPE.format(0, 32).replace("id=", 'type="navigation" id='),
    },
    "the game's properties": {
        "more": '<properties><property name="kind" value="cave"/><property name="legend" '
        'value="{old} tale"/><property name="solution" value="Pull the lever"/></properties>'
    },
}


@pytest.mark.parametrize("case", OPEN)
def test_what_is_not_in_the_way_is_no_reason_to_refuse(tmp_path, case):
    level = pcg.load(corridor(tmp_path, **OPEN[case]))
    assert (level.kind.name, level.start, level.exit) == ("maze", (1, 1), (5, 1))
    assert pcg.check(level).ok


def test_a_tile_that_is_drawn_off_its_place_blocks_where_its_shape_is(tmp_path):
    offset = '<tileoffset x="32" y="0"/>'
    path = corridor(tmp_path, layer('name="a"', x=2), SHAPE.format(0, 32), tileset=offset)
    assert not pcg.load(path).walkable[1, 3]


@pytest.mark.parametrize("alignment", ["bottomleft", "center", "topright"])
def test_solid_tile_objects_lie_where_tiled_draws_them(tmp_path, alignment):
    Image.new("RGB", (16, 16), "white").save(tmp_path / "t.png")
    rng = random.Random(alignment)
    shapes = [
        f'<object gid="1" x="{x}" y="{y}" width="{rng.randint(40, 60)}" '
        f'height="{rng.randint(40, 60)}" rotation="{rng.randrange(360)}"/>'
        for x in (110, 280)
        for y in (110, 280)
    ]
    (path := tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="80" height="80" tilewidth="5" tileheight="5">'
        f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" '
        f'objectalignment="{alignment}">'
        f'<tileoffset x="3" y="-4"/><image source="t.png"/></tileset>'
        f"{objects('Walls', *shapes)}</map>"
    )
    drawn, solid = rendered(path)[2::5, 2::5, 0] > 127, ~pcg.load(path).walkable
    assert drawn.sum() > 250 and (drawn != solid).sum() <= 0.03 * drawn.sum()


def test_a_polygon_covers_the_middles_that_a_winding_count_finds():
    rng = np.random.default_rng(1)
    for _ in range(50):
        angles = np.sort(rng.uniform(0, 2 * np.pi, 7))
        points = 5 + 5j + rng.uniform(3, 8, 7) * np.exp(1j * angles)
        middles = (np.arange(12) + 0.5 + 1j * (np.arange(9)[:, None] + 0.5)).reshape(-1, 1)
        turns = np.angle((np.roll(points, 1) - middles) / (points - middles)).sum(axis=1)
        cover = cover_of(Outline(np.stack([points.real, points.imag], 1)), 12, 9)
        assert sorted(cover.inside) == np.flatnonzero(np.round(turns / 2 / np.pi) % 2).tolist()


def test_a_start_that_is_a_tile_of_the_only_layer_stands_on_floor_and_moves_as_a_tile(tmp_path):
    path = corridor(tmp_path, start="", middle=3)
    path.write_text(path.read_text().replace('<tile id="2">', '<tile id="2" type="start">'))
    level = pcg.load(path)
    assert (level.tiles[1], level.start) == ("#.....#", (3, 1))
    moved = dataclasses.replace(level.entities[0], x=1)
    dataclasses.replace(level, entities=(moved, level.entities[1])).save(path)
    assert "\n1,3,2,2,2,2,1,\n" in path.read_text()


def test_an_outline_round_a_room_takes_none_of_its_floor(tmp_path):
    outline = '<object x="32" y="32"><polyline points="0,0 160,0 160,32 0,32 0,0"/></object>'
    assert pcg.load(corridor(tmp_path, objects("Collision", outline))).tiles[1] == "#.....#"
