"""Maps as Tiled saves them, and as designers edit and draw them."""

import base64
import gzip
import json
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

import numpy as np
import pytest
import zstandard

import pcg
from pcg.art.tiles.tileset import tileset
from pcg.formats.tiled.reader import read_tiled
from pcg.kinds.grid.level import Terrain
from support.damage import blame, damaged
from support.drawn_maps import flipped
from support.editors import crypt, dungeon, edited, paint, resaved, run

SUFFIXES = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.fixture
def path(tmp_path):
    crypt().save(tmp_path / "crypt.tmx")
    return tmp_path / "crypt.tmx"


def numbers(data):
    return np.array(data.text.split(","), "<u4")


def thing(root, id):
    return root.find(f".//objectgroup/object[@id='{id}']")


@SUFFIXES
@pytest.mark.parametrize("infinite", [0, 1])
@pytest.mark.parametrize("compression", [None, *PACKERS])
def test_each_encoding_as_tiled_saves_it(path, suffix, compression, infinite):
    with edited(path) as root:
        root.set("infinite", str(infinite))
        for data in root.iter("data") if compression is not None else ():
            data.text = base64.b64encode(PACKERS[compression](numbers(data).tobytes())).decode()
            data.attrib = {"encoding": "base64", "compression": compression}
    copy = resaved(path, path.with_name(f"copy{suffix}"))
    text = copy.read_text()
    assert ("chunk" in text, "base64" in text) == (bool(infinite), compression is not None)
    assert not compression or f'"{compression}"' in text
    level = pcg.load(copy)
    assert level == crypt()
    assert (level.solution, level.provenance) == (crypt().solution, crypt().provenance)


@SUFFIXES
def test_flipped_tiles_in_nested_groups_with_an_embedded_tileset(path, suffix):
    with edited(path) as root:
        for data in root.iter("data"):
            tiles = numbers(data)
            flips = np.arange(len(tiles), dtype="<u4") % 8 << 29
            data.text = ",".join(map(str, np.where(tiles, tiles | flips, 0)))
        thing(root, 3).set("gid", str(int(thing(root, 3).get("gid")) | 1 << 31))
        layers = root.findall("layer") + root.findall("objectgroup")
        outer = SubElement(root, "group", name="all", offsetx="32")
        inner = SubElement(outer, "group", name="inner", offsetx="-32")
        for layer in layers:
            root.remove(layer)
            inner.append(layer)
    copy = resaved(path, path.with_name(f"copy{suffix}"), "--embed-tilesets")
    path.with_name("pcg-tileset.tsx").unlink()
    assert pcg.load(copy) == crypt()


def test_a_json_tileset_and_a_map_that_ends_in_json(path):
    run(
        "tiled",
        "--export-tileset",
        "json",
        path.with_name("pcg-tileset.tsx"),
        path.with_name("t.tsj"),
    )
    path.write_text(path.read_text().replace("pcg-tileset.tsx", "t.tsj"))
    assert pcg.load(resaved(path, path.with_name("web.json"))) == crypt()


def test_a_key_moved_behind_its_lock_is_caught_with_its_place(path, cli):
    assert cli("check", path).exit_code == 0
    with edited(path) as root:
        thing(root, 3).attrib |= {"x": str(13 * 16 + 3), "y": str(10 * 16 - 5)}
    result = cli("check", resaved(path, path.with_name("moved.tmx")), "--json")
    assert result.exit_code == 1
    assert [13, 9] in [problem["at"] for problem in json.loads(result.stdout)[0]["problems"]]


def test_painted_terrain_counts(path):
    tiles = tileset()
    with edited(path) as root:
        paint(root, "terrain", 10, 3, tiles["wall"])
        paint(root, "terrain", 8, 1, tiles["moss"])
        paint(root, "features", 1, 1, tiles["lava"])
        paint(root, "features", 2, 1, tiles["water"])
        paint(root, "features", 3, 1, tiles["treasure"])
    level = pcg.load(path)
    assert (level.tiles[3][10], level.tiles[1][8], level.tiles[1][2]) == ("#", ".", "~")
    assert level.legend[level.tiles[1][1]] == Terrain("lava", False)
    assert (3, 1) in [entity.at for entity in level.find("treasure")]


def test_objects_as_designers_make_them(path):
    blue_key = str(tileset()["key"] + 1)
    path.with_name("key.tx").write_text(
        '<template><tileset firstgid="1" source="pcg-tileset.tsx"/>'
        f'<object gid="{blue_key}" width="16" height="16"/></template>'
    )
    with edited(path) as root:
        root.remove(root.findall("objectgroup")[0])
        layer = SubElement(SubElement(root, "group", name="mine"), "objectgroup", name="things")
        layer.extend(
            ElementTree.fromstring(f"""<o>
            <object id="50" name="Player" x="20" y="20"><point/></object>
            <object id="51" class="Exit" x="31" y="15" width="18" height="18"/>
            <object id="52" gid="{blue_key}" x="48" y="32" width="16" height="16"/>
            <object id="53" template="key.tx" x="64" y="32"/>
            <object id="54" type="lock" x="96" y="16" width="32" height="16" rotation="90">
             <properties><property name="Colour" type="color" value="#ff0000ff"/></properties>
            </object>
            <object id="55" name="remember this" x="0" y="0" width="9" height="9"/>
            </o>""")
        )
    assert read_tiled(path).entities == [
        {"type": "start", "x": 1, "y": 1},
        {"type": "exit", "x": 2, "y": 1},
        {"type": "key", "x": 3, "y": 1, "color": "blue"},
        {"type": "key", "x": 4, "y": 1, "color": "blue"},
        {"type": "lock", "x": 5, "y": 1, "color": "#0000ff", "height": 2},
    ]


@SUFFIXES
@pytest.mark.parametrize("template", ["gate.tx", "gate.tj"])
def test_an_object_overrides_its_template_as_in_tiled(path, suffix, template):
    hinge = {"name": "hinge", "type": "string", "value": "left"}
    gate = {"type": "lock", "name": "gate", "width": 16, "height": 16, "properties": [hinge]}
    path.with_name("gate.tj").write_text(json.dumps({"type": "template", "object": gate}))
    path.with_name("gate.tx").write_text(
        '<template><object type="lock" name="gate" width="16" height="16"><properties>'
        '<property name="hinge" value="left"/></properties></object></template>'
    )
    with edited(path) as root:
        wide = {"id": "50", "template": template, "x": "16", "y": "16", "width": "32"}
        SubElement(root.find("objectgroup"), "object", wide, height="16")
    kept = resaved(path, path.with_name(f"kept{suffix}"))
    detached = resaved(path, path.with_name(f"detached{suffix}"), "--detach-templates")
    assert template in kept.read_text() and template not in detached.read_text()
    assert pcg.load(kept) == pcg.load(detached)
    assert pcg.load(kept).entities[-1].properties == {"name": "gate", "hinge": "left", "width": 2}


def test_a_deleted_room_takes_its_links_with_it(path):
    with edited(path) as root:
        root.find("objectgroup[@name='rooms']").remove(thing(root, 11))
    rooms = pcg.load(path).rooms
    assert [(room.template, room.neighbours) for room in rooms] == [
        ("hall", (1,)),
        ("mess", (0,)),
        ("garden", ()),
    ]


def test_a_collision_layer_that_was_left_behind_blocks_and_is_noted(path):
    crypt().save(path, collision=True)
    assert pcg.load(path) == crypt()
    with edited(path) as root:
        paint(root, "terrain", 8, 1, tileset()["moss"])
    level = pcg.load(path)
    assert level.tiles[1][8] == "#"
    assert "(8, 1)" in level.provenance["note"]


def foreign(path, layers, tiles="", more="", infinite=0):
    """A 4x2 map that pcg had no part in, with 32 px tiles."""
    body = "".join(
        f'<layer name="{name}" width="4" height="2"><data encoding="csv">{data}</data></layer>'
        for name, data in layers.items()
    )
    path.write_text(
        '<map version="1.10" tiledversion="1.11.0" orientation="orthogonal" width="4" height="2" '
        f'renderorder="right-down" tilewidth="32" tileheight="32" infinite="{infinite}" '
        'nextlayerid="9" nextobjectid="9"><tileset firstgid="1" name="art" tilewidth="32" '
        f'tileheight="32" tilecount="4" columns="2">{tiles}</tileset>{body}{more}</map>'
    )
    return path


BOTH, WALLS, GROUND = "2,1,1,1,1,1,2,2", "2,0,0,0,0,0,2,2", "1,1,1,1,1,1,1,1"
BOX = '<object id="1" x="{}" y="{}" width="{}" height="32"/>'
BOXES = BOX.format(0, 0, 32) + BOX.format(64, 32, 64)
FLAG = '<tile id="1"><properties><property name="{}" type="bool" value="{}"/></properties></tile>'


@pytest.mark.parametrize(
    ("layers", "tiles", "more", "legend"),
    [
        ({"Ground": GROUND, "Walls": WALLS}, "", "", {}),
        ({"Walls": WALLS}, "", "", {}),
        ({"Floor": "0,1,1,1,1,1,0,0"}, "", "", {}),
        ({"Art": BOTH, "Collision": WALLS}, "", "", {}),
        ({"Ground": BOTH}, FLAG.format("Collides", "true"), "", {}),
        ({"Art": BOTH}, FLAG.format("walkable", "false"), "", {}),
        ({"Art": BOTH}, '<tile id="1" class="Wall"/>', "", {}),
        (
            {"Art": BOTH},
            f'<tile id="1"><objectgroup>{BOX.format(0, 0, 32)}</objectgroup></tile>',
            "",
            {},
        ),
        (
            {"Art": BOTH},
            "",
            f'<objectgroup name="Collisions">{BOXES}</objectgroup>',
            {},
        ),
        ({"Art": BOTH}, "", "", {"1": "wall"}),
        (
            {"Art": GROUND, "Rocks": WALLS, "Old walls": GROUND},
            "",
            "",
            {"rocks": "wall", "Old walls": "ignore"},
        ),
    ],
)
def test_the_usual_ways_to_mark_walls(tmp_path, layers, tiles, more, legend):
    level = pcg.load(foreign(tmp_path / "own.tmx", layers, tiles, more), legend=legend)
    assert (level.kind.name, level.tiles) == ("maze", ("#...", "..##"))
    flipped(level, (1, 0), (3, 1)).save(tmp_path / "changed.tmj")
    assert pcg.load(tmp_path / "changed.tmj", legend=legend).tiles == ("##..", "..#.")


def test_an_infinite_map_that_grew_up_and_left(tmp_path):
    chunk = f'<chunk x="-2" y="-1" width="4" height="2">{WALLS}</chunk>'
    start = '<objectgroup><object id="1" type="start" x="-20" y="-20"/></objectgroup>'
    level = pcg.load(foreign(tmp_path / "own.tmx", {"Walls": chunk}, more=start, infinite=1))
    assert (level.tiles, level.start) == (("#...", "..##"), (1, 0))
    assert "(-2, -1)" in level.provenance["note"]


@SUFFIXES
@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.slow)])
def test_damage_to_what_only_designers_maps_have(tmp_path, suffix, count):
    """Chunks, compression, groups, templates and turned shapes."""
    packed = base64.b64encode(zlib.compress(np.array(WALLS.split(","), "<u4").tobytes())).decode()
    more = f"""<group name="all" offsetx="32" offsety="0"><layer name="Walls" width="4" height="2">
        <data encoding="base64" compression="zlib"><chunk x="-4" y="0" width="4" height="2">{packed}
        </chunk></data></layer><objectgroup name="Collisions">{BOXES}</objectgroup><objectgroup>
        <object id="7" template="start.tx" x="-96" y="32"/>
        <object id="8" type="exit" x="-64" y="9" width="9" rotation="30"><ellipse/></object>
        </objectgroup></group>"""
    (tmp_path / "t.tsx").write_text(
        '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
        '<image source="t.png" width="8" height="8"/><tile id="0" type="start"/></tileset>'
    )
    (tmp_path / "start.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="8" height="8"/>'
        "</template>"
    )
    path = foreign(tmp_path / "own.tmx", {}, FLAG.format("solid", "true"), more, infinite=1)
    path = path if suffix == ".tmx" else resaved(path, path.with_suffix(suffix))
    assert pcg.load(path).start
    for file in (path, tmp_path / "start.tx", tmp_path / "t.tsx"):
        good = file.read_bytes()
        for seed, data in damaged(good, "json" if file.suffix == ".tmj" else "xml", count):
            file.write_bytes(data)
            with blame(seed, data):
                pcg.load(path)
        file.write_bytes(good)


def test_a_map_that_marks_no_walls_is_not_guessed_at(tmp_path):
    for name in ("Tile Layer 1", "Ground"):
        with pytest.raises(pcg.InputError, match=r"which tiles are walls.*--legend 12=wall"):
            pcg.load(foreign(tmp_path / "own.tmx", {name: BOTH}))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("orthogonal", "isometric", "orientation is isometric"),
        ("orthogonal", "hexagonal", "orientation is hexagonal"),
        ("orthogonal", "staggered", "orientation is staggered"),
        ('width="23"', 'width="99999"', "99999x13 tiles"),
        ('tilewidth="16"', 'tilewidth="0"', "tilewidth: expected a whole number >= 1"),
        ("pcg-tileset.tsx", "gone.tsx", r"gone\.tsx: cannot read it"),
        ("</map>", "", "not valid XML.*line"),
        ('"csv">\n', '"csv">\n1,', "layer 'terrain': it does not hold 23x13"),
        ('"csv">\n', '"csv">\n99', r"layer 'terrain': no tileset has the tile 99\d"),
        ('"csv">', '"csv"><tile gid="1"/>', "Tile Layer Format is XML"),
        ('"csv">', '"base64" compression="zlib">', "it does not hold 23x13"),
        ('name="hp" type="int"', 'name="hp"', r"the enemy at \(14, 1\): hp: expected a whole"),
        ('x="64" y="64"', 'x="-40" y="64"', r"the start at \(-2, 3\) is outside"),
        ('x="64" y="64"', 'x="nan" y="64"', "object 1: x: expected a number"),
        ('value="dungeon"', 'value="dungen"', "'kind'.*did you mean 'dungeon'"),
        ("{&quot;hp", "{hp", "the property 'hero': it must hold a JSON object"),
    ],
)
def test_what_cannot_be_read_is_named(path, old, new, message):
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(pcg.InputError, match=rf"crypt\.tmx: .*{message}"):
        pcg.load(path)


@pytest.mark.parametrize("suffix", [".tmx", ".TMJ", ".ldtk"])
def test_a_byte_order_mark_and_windows_line_ends(tmp_path, suffix):
    crypt().save(path := tmp_path / f"crypt{suffix}")
    for file in set(tmp_path.iterdir()) - {tmp_path / "pcg-tileset.png"}:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert pcg.load(path) == crypt()


def test_a_link_that_the_colours_do_not_bear_out_is_noted(path):
    with edited(path) as root:
        thing(root, 4).find("properties/property[@name='key']").set("value", "5")
    assert "the lock at (16, 6) links to a key" in pcg.load(path).provenance["note"]


def test_a_room_template_drawn_in_tiled(tmp_path):
    door = {"+": {"name": "door", "walkable": True}, "o": {"name": "pillar", "walkable": False}}
    rows = ["###+###", "#.....#", "#.o.o.#", "+.....+", "#.o.o.#", "#.....#", "###+###"]
    dungeon({"tiles": rows, "legend": door, "entities": []}).save(tmp_path / "drawn.tmx")
    (tmp_path / "rooms").mkdir()
    resaved(tmp_path / "drawn.tmx", tmp_path / "hall.tmx", "--embed-tilesets").rename(
        tmp_path / "rooms/hall.tmx"
    )
    options = {"templates": str(tmp_path / "rooms")}
    [level] = pcg.generate("dungeon", seed=1, options=options, objectives={})
    [(x, y, *_), *_] = [room.bounds for room in level.rooms if room.template == "hall"]
    assert level.legend[level.tiles[y + 2][x + 2]].name == "pillar"


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("damage", [{"name": []}, {"wangtiles": [{"tileid": 0, "wangid": [[]]}]}])
def test_a_damaged_terrain_set_in_json_is_named(tmp_path, damage, external):
    crypt().save(path := tmp_path / "crypt.tmj")
    data = json.loads(path.read_text())
    data["tilesets"][0]["wangsets"][0] |= damage
    if external:
        (tmp_path / "t.tsj").write_text(json.dumps(data["tilesets"][0]))
        data["tilesets"] = [{"firstgid": 1, "source": "t.tsj"}]
    path.write_text(json.dumps(data))
    with pytest.raises(pcg.InputError, match=r"wangsets\[0\]"):
        pcg.load(path)
