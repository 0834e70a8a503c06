"""Dungeons of rooms that were drawn in Tiled, as Tiled and other readers see them."""

import base64
import json
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.core.errors import InputError
from pcg.kinds.grid.picture import Scene
from support import editors, outside
from support.drawn_rooms import (
    ARCH,
    CRACKED,
    FACE,
    FLOOR,
    GRID,
    SIZES,
    STEPS,
    assert_rooms_shown,
    generate,
    tiled_room,
    tiled_rooms,
)
from support.studio import browser


def art_by_tiled(path):
    """Tiled's picture of a map, without the outlines and texts that only an editor shows."""
    bare = path.with_name(f".bare-{path.name}")  # Tiled's renderer opens no object template.
    tree = ElementTree.parse(editors.resaved(path, bare, "--detach-templates"))
    for group in tree.findall(".//objectgroup[@name]"):
        group[:] = [one for one in group if one.get("gid")]
    tree.write(bare)
    picture, root = editors.rendered(bare), tree.getroot()
    offsets = [
        (float(one.get("offsetx", 0)), float(one.get("offsety", 0)))
        for one in root.iter()
        if one.tag in ("layer", "imagelayer")
    ]
    left, top = (-np.min([(0, 0), *offsets], axis=0)).astype(int)
    return picture[top:, left:][: int(root.get("height")) * GRID, : int(root.get("width")) * GRID]


@pytest.fixture(scope="module")
def dungeon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    rooms = tiled_rooms(folder)
    levels = generate(rooms, count=4, size=(96, 80), require={"rooms": 20, "keys": 2})
    level = max(levels, key=lambda level: len({room.transform for room in level.rooms}))
    level.save(folder / "out" / "level.tmx")
    return level, rooms, folder / "out" / "level.tmx"


def test_tiled_shows_each_room_as_it_was_drawn_in_all_eight_transforms(dungeon):
    level, rooms, path = dungeon
    assert len({room.transform for room in level.rooms}) == 8
    own = {name: art_by_tiled(rooms / f"{name}.tmx") for name in SIZES}
    assert_rooms_shown(level, art_by_tiled(path), own)
    level.save(path.with_suffix(".tmj"))
    back = editors.resaved(path.with_suffix(".tmj"), path.with_name("from-json.tmx"))
    assert_rooms_shown(level, art_by_tiled(back), own)


def test_our_picture_is_tileds(dungeon):
    level, _, path = dungeon
    ours, theirs = np.asarray(Scene(level).terrain), art_by_tiled(path)
    drawn = theirs.any(axis=-1)
    assert 0.3 < drawn.mean() < 0.9
    assert np.abs(ours - theirs)[drawn].max() <= 2  # A layer's opacity is rounded otherwise.
    assert len(np.unique(ours[~drawn], axis=0)) == 1


def objects_by_tiled(path):
    copy = editors.resaved(path, path.with_name(f".{path.stem}.json"), "--detach-templates")
    layers = json.loads(copy.read_text())["layers"]
    return {layer["name"]: layer["objects"] for layer in layers if "objects" in layer}


def corners(shape):
    """Of its outline, in pixels."""
    width, height = shape["width"], -shape["height"] if "gid" in shape else shape["height"]
    points = shape.get("polygon") or shape.get("polyline")
    points = [(p["x"], p["y"]) for p in points or ()] or [
        (0, 0),
        (width, 0),
        (0, height),
        (width, height),
    ]
    turn = np.exp(1j * math.radians(shape["rotation"]))
    return np.array([complex(*point) for point in points]) * turn + complex(shape["x"], shape["y"])


def placed_points(points, room):
    width, height = np.array(SIZES[room.template]) * GRID
    if room.transform.startswith("flip"):
        points = width - points.conj()
    for _ in range(["none", "r90", "r180", "r270"].index(room.transform.removeprefix("flip-"))):
        points, width, height = points * 1j + height, height, width
    return points + complex(*room.origin) * GRID


def said(shape):
    return {own["name"]: own["value"] for own in shape.get("properties", ())}


def test_every_object_is_there_with_its_shape_and_properties(dungeon):
    level, rooms, path = dungeon
    layers = objects_by_tiled(path)
    ids = [shape["id"] for shapes in layers.values() for shape in shapes]
    assert len(set(ids)) == len(ids)
    drawn = {name: objects_by_tiled(rooms / f"{name}.tmx")["things"] for name in SIZES}
    placed = iter(layers["things"])
    for room in level.rooms:
        pairs = [(own, next(placed)) for own in drawn[room.template]]
        ids = {own["id"]: shape["id"] for own, shape in pairs}
        for own, shape in pairs:
            expected = np.sort_complex(placed_points(corners(own), room).round(2))
            assert np.allclose(np.sort_complex(corners(shape).round(2)), expected, atol=0.02)
            for key in ("name", "type", "point", "ellipse", "text", "visible"):
                assert shape.get(key) == own.get(key)
            wanted = said(own)
            if "opens" in wanted:
                wanted |= {"opens": ids[wanted["opens"]], "sound": "hum.ogg"}
            if own["type"] == "spawner":
                wanted["budget"] = said(shape)["budget"]
            assert said(shape) == wanted
    assert next(placed, None) is None
    assert "spawner" not in {shape["type"] for shape in layers["entities"]}
    assert (path.parent / "hum.ogg").read_bytes() == b"a sound"
    ours = [said(shape) for shape in layers["rooms"] if shape["type"] == "room"]
    assert [(own["music"], own["map_depth"], own["depth"]) for own in ours] == [
        (room.template, "deep", room.depth) for room in level.rooms
    ]


def test_layers_keep_their_names_groups_and_order_and_tiles_their_animations(dungeon):
    root = ElementTree.parse(dungeon[2]).getroot()
    names = [one.get("name") for one in root if one.get("name")]
    assert names == [
        "ground",
        "stonework",
        "extras",
        "open doors",
        "things",
        "entities",
        "rooms",
        "route",
    ]
    assert {one.get("name") for one in root.find("group")} == {"litter", "hanging", "mural"}
    assert root.find("group")[0].get("name") == "litter"
    assert sorted(one.get("source") for one in root.iter("tileset")) == ["props.tsx", "stone.tsx"]
    assert len(ElementTree.parse(dungeon[2].with_name("props.tsx")).findall(".//frame")) == 2
    assert 'template="urn.tx"' in dungeon[2].read_text()


def ids_of(path, name):
    """A layer's ids in the tileset `stone`, with -1 for none."""
    root = ElementTree.parse(path).getroot()
    first = int(root.find("tileset[@source='stone.tsx']").get("firstgid"))
    gids = np.array(root.find(f".//layer[@name='{name}']/data").text.split(","), np.int64)
    return np.where(gids, (gids & 0xFFFFFFF) - first, -1).reshape(int(root.get("height")), -1)


def assert_walks_as(level, path):
    """As a game does: each layer collides by itself, and nothing stops one in empty space."""
    map = outside.module("pytmx").TiledMap(str(path))
    blocked = np.zeros(level.walkable.shape, bool)
    for layer in map.layers:
        for x, y, gid in layer.iter_data() if hasattr(layer, "data") else ():
            blocked[y, x] |= bool(
                gid and (map.get_tile_properties_by_gid(gid) or {}).get("collides")
            )
    assert_stopped_by(blocked, level)
    assert pcg.load(path) == level


def assert_stopped_by(blocked, level):
    reached, queue = {level.start}, [level.start]
    for x, y in queue:
        for step in {(x + dx, y + dy) for dx, dy in STEPS} - reached:
            if not blocked[step[::-1]]:
                reached.add(step)
                queue.append(step)
    assert reached == {(x, y) for y, x in np.argwhere(level.walkable).tolist()}


def test_it_reads_back_as_exactly_the_level(dungeon):
    level, _, path = dungeon
    assert_walks_as(level, path)
    assert "note" not in pcg.load(path).provenance


PHASER_SCENE = """([json, images]) => new Promise((done, fail) => {
window.onerror = (...said) => fail(said[4]);
setTimeout(() => fail(new Error("the scene did not start")), 20000);
new Phaser.Game({
  type: Phaser.CANVAS, width: 64, height: 64, banner: false, audio: {noAudio: true},
  scene: {
    preload() {
      this.load.tilemapTiledJSON("map", json);
      for (const name in images) this.load.image(name, images[name]);
    },
    create() {
      const map = this.make.tilemap({key: "map"});
      const sets = Object.keys(images).map(name => map.addTilesetImage(name, name));
      const layers = map.layers.map((_, index) => map.createLayer(index, sets));
      layers.forEach(layer => layer.setCollisionByProperty({collides: true}));
      done(layers.map(layer => layer.layer.data.map(row => row.map(tile => tile.collides))));
    },
  },
})})"""


def test_phaser_lets_a_player_reach_exactly_the_floor(dungeon):
    phaser = outside.ROOT / ".ci/phaser/node_modules/phaser/dist/phaser.min.js"
    if not phaser.exists():
        outside.missing("Phaser is not installed; run .ci/setup/maps.sh")
    level, path = dungeon[0], dungeon[2].with_suffix(".tmj")
    level.save(path)
    images = {name: path.with_name(f"{name}.png").read_bytes() for name in ("stone", "props")}
    links = {n: f"data:image/png;base64,{base64.b64encode(d).decode()}" for n, d in images.items()}
    with browser() as chromium:
        page = chromium.new_page()
        page.add_script_tag(path=phaser)
        solid = page.evaluate(PHASER_SCENE, [json.loads(path.read_text()), links])
    assert_stopped_by(np.any(solid, axis=0), level)


def test_only_used_doors_show_their_open_tiles(dungeon):
    level, _, path = dungeon
    arches = ids_of(path, "open doors") == ARCH
    doors = [door for room in level.rooms for door in room.doors]
    assert arches.sum() == len(doors) < 4 * len(level.rooms)
    assert all(arches[d.y : d.y + d.height, d.x : d.x + d.width].sum() == 1 for d in doors)


def outside_rooms(level):
    free = np.ones(level.walkable.shape, bool)
    for x, y, width, height in (room.bounds for room in level.rooms):
        free[y : y + height, x : x + width] = False
    return free


@pytest.mark.parametrize("terrain_set", [True, False])
def test_corridors_have_the_rooms_floor_faces_and_walls(tmp_path, terrain_set):
    for level in generate(tiled_rooms(tmp_path, terrain_set, face=2), count=2, size=(80, 70)):
        assert {room.transform for room in level.rooms} == {"none", "flip-none"}
        level.save(path := tmp_path / "out" / "level.tmx")
        assert_walks_as(level, path)
        free, walls, ground = (
            outside_rooms(level),
            ids_of(path, "stonework"),
            ids_of(path, "ground"),
        )
        floor = free & level.walkable
        assert set(ground[floor].tolist()) == {FLOOR, CRACKED}
        assert (ids_of(path, "litter")[free] == -1).all()
        below_wall = np.argwhere(floor & ~np.roll(level.walkable, 1, axis=0) & np.roll(free, 1, 0))
        assert len(below_wall)
        for y, x in below_wall:
            assert walls[y - 1, x] == walls[y - 2, x] == FACE and 0 <= walls[y - 3, x] < FACE
        shown = level.walkable | (walls == FACE)
        near = np.any([np.roll(shown, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1)], 0)
        assert ((walls >= 0) | (ground >= 0))[free].tolist() == near[free].tolist()
        tops = (walls >= 0) & (walls < FACE) & free
        for side, (dx, dy) in enumerate(STEPS) if terrain_set else ():
            joins = tops & (walls >> side & 1 > 0)
            beside = np.roll(walls, (-dy, -dx), (0, 1))
            assert ((beside >= 0) & (beside < FACE))[joins].all()
            back = joins & np.roll(tops, (-dy, -dx), (0, 1))
            assert (beside[back] >> (side + 2) % 4 & 1).all()


@pytest.mark.parametrize("joins", ["doors", "grid", "corridors"])
def test_every_way_of_joining_shows_the_rooms_as_drawn(tmp_path, joins):
    rooms = tiled_rooms(tmp_path)
    for name in ("cell", "nook") if joins == "grid" else ():
        (rooms / f"{name}.tmx").unlink()
    options = {
        "joins": joins,
        "graph": ["start - a - b - exit", "a - c"],
        "templates": [str(rooms)],
    }
    recipe = pcg.Recipe("dungeon", options=options, objectives={})
    level = pcg.generate(recipe, seed=1, count=2, workers=2)[1]
    level.save(path := tmp_path / "out" / "level.tmx")
    assert_walks_as(level, path)
    own = {file.stem: art_by_tiled(file) for file in rooms.glob("[a-z]*.tmx")}
    assert_rooms_shown(level, art_by_tiled(path), own)
    if joins != "corridors":
        assert (ids_of(path, "stonework")[outside_rooms(level)] == -1).all()


def test_text_rooms_among_drawn_ones_are_painted_like_corridors(tmp_path):
    rooms = tiled_rooms(tmp_path)
    pool = ["###++###", "#......#", "#.~~...#", "+.~~.=.+", "+....=.+", "#......#", "#!#++###"]
    (rooms / "pool.txt").write_text("\n".join(["tags: pool", "door_width: 2", *pool]))
    [level] = generate(rooms, require={"pool_rooms": 2})
    assert len({room.template for room in level.rooms}) > 2
    assert len(level.legend) > 2
    level.save(path := tmp_path / "out" / "level.tmx")
    assert_walks_as(level, path)
    assert not list(path.parent.glob("pcg-tileset*"))


def test_walls_that_are_shapes_are_cut_at_doors_and_added_along_corridors(tmp_path):
    rooms = tiled_rooms(tmp_path)
    art = tmp_path / "art" / "stone.tsx"
    art.write_text(re.sub("<tile id.*</tile>", "", art.read_text()))
    for name, (width, height) in SIZES.items():
        boxes = [
            (0, 0, width, 1),
            (0, height - 1, width, 1),
            (0, 0, 1, height),
            (width - 1, 0, 1, height),
        ]
        shapes = "".join(
            f'<object id="{id}" x="{x}" y="{y}" width="{across}" height="{down}"/>'
            for id, (x, y, across, down) in enumerate(np.array(boxes) * GRID, 50)
        )
        text = (rooms / f"{name}.tmx").read_text()
        layer = f'<objectgroup name="collision">{shapes}</objectgroup></map>'
        (rooms / f"{name}.tmx").write_text(text.replace("</map>", layer))
    [level] = generate(rooms)
    level.save(path := tmp_path / "out" / "level.tmx")
    assert pcg.load(path) == level
    own = {name: art_by_tiled(rooms / f"{name}.tmx") for name in SIZES}
    assert_rooms_shown(level, art_by_tiled(path), own)


@pytest.mark.parametrize("form", ["tmj", "json", "infinite"])
def test_a_room_that_tiled_saved_in_another_form_gives_the_same_art(tmp_path, form):
    rooms = tiled_rooms(tmp_path)
    [level] = generate(rooms)
    for name in SIZES:
        path = rooms / f"{name}.tmx"
        if form == "infinite":
            size = 'x="0" y="0" width="{}" height="{}"'.format(*SIZES[name])
            text = re.sub(
                "(<data.*?>)(.*?)(</data>)", rf"\1<chunk {size}>\2</chunk>\3", path.read_text()
            )
            path.write_text(text.replace("<map ", '<map infinite="1" '))
        else:
            editors.resaved(path, path.with_suffix(f".{form}"), "--embed-tilesets")
            path.unlink()
        if form == "json":  # As a script may write it.
            path = path.with_suffix(".json")
            path.write_text(json.dumps(json.loads(path.read_text(), parse_int=float)))
    [again] = generate(rooms)
    assert again.tiles == level.tiles
    assert Scene(again).terrain == Scene(level).terrain


def test_our_marks_stand_out_on_the_art(dungeon):
    level = dungeon[0]
    picture = np.asarray(level.kind.picture(level, width=16 * level.width, route=True))
    for x, y in (level.start, level.exit, level.find("key")[0].at):
        assert (picture[y * 16 - 2 :, x * 16 - 2 :][:20, :20] == 255).all(axis=-1).sum() > 20


REFUSALS = {
    "8x16 pixels, but 8x8": ('tileheight="8">', 'tileheight="16">'),
    "both named stone": ("../art/stone", "../other/stone"),
    r"stone\.tsx: cannot read it": ("../art/stone", "../lost/stone"),
    r"mural\.png: cannot read it": (
        "<group",
        '<imagelayer><image source="mural.png"/></imagelayer><group',
    ),
    "wall_height": ("<properties>", '<properties><property name="wall_height" value="tall"/>'),
    "mirror: its layer 'litter' has tiles that do not fit": ("../art/props", "../other/large"),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_room_that_cannot_lie_with_the_others_is_refused_by_name(tmp_path, message):
    rooms = tiled_rooms(tmp_path)
    tiled_room(
        path := rooms / "nook.tmx",
        SIZES["nook"],
        2,
        **({"mirror": True} if "mirror" in message else {}),
    )
    (other := tmp_path / "other").mkdir()
    (other / "stone.tsx").write_bytes((tmp_path / "art" / "stone.tsx").read_bytes())
    Image.new("RGB", (64, 24)).save(other / "stone.png")
    large = '<tileset name="l" tilewidth="8" tileheight="12"><image source="stone.png"/></tileset>'
    (other / "large.tsx").write_text(large)
    text = path.read_text().replace(*REFUSALS[message], 1)
    if "pixels" in message:
        text = re.sub(
            r' (y|height)="(\d+)"(?=[^<]*/><obj)', lambda m: f' {m[1]}="{2 * int(m[2])}"', text
        )
    if "mirror" in message:
        text = text.replace("../art/stone", "../other/stone")
    path.write_text(text)
    with pytest.raises(InputError, match=rf"nook\.tmx.*{message}"):
        generate(rooms)


def test_repainting_a_room_changes_no_layout(tmp_path):
    rooms = tiled_rooms(tmp_path)
    before = generate(rooms, count=3)
    for number, (name, size) in enumerate(SIZES.items(), 3):
        tiled_room(rooms / f"{name}.tmx", size, number)
    after = generate(rooms, count=3)
    assert after == before
    assert Scene(after[0]).terrain != Scene(before[0]).terrain
