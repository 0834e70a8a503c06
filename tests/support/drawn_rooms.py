"""Rooms with art of their own, for Tiled and for LDtk. No tile is like its mirror image."""

import base64
import json
import zlib

import numpy as np
from PIL import Image

import pcg
from pcg.formats.ldtk.project import part

GRID = 8
WALL, FACE, CRATE, FLOOR, CRACKED, RUG, ARCH = 0, 16, 17, 18, 19, 20, 21
"""Ids in the tileset `stone`. The first 16 are walls, by the sides at which they join."""
SIZES = {"hall": (12, 10), "cell": (10, 11), "nook": (11, 9)}
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def noise(path, width, height, seed, holes=False):
    pixels = np.random.default_rng(seed).integers(40, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = np.where(holes & (pixels[..., 3] < 150), 0, 255)
    Image.fromarray(pixels).save(path)


def draw_art(folder, seed=0, terrain_set=True):
    folder.mkdir(parents=True, exist_ok=True)
    noise(folder / "stone.png", 8 * GRID, 3 * GRID, seed)
    noise(folder / "props.png", 3 + 4 * (GRID + 1), 3 + 2 * (GRID + 1), seed + 1, holes=True)
    noise(folder / "mural.png", 13, 10, seed + 2, holes=True)
    box = f'<objectgroup><object id="1" x="0" y="0" width="{GRID}" height="{GRID}"/></objectgroup>'
    solid = '<properties><property name="collides" type="bool" value="true"/></properties>'
    tiles = "".join(f'<tile id="{id}">{solid}{box}</tile>' for id in range(FLOOR))
    sides = (",".join(f"{1 if id >> n & 1 else 2},0" for n in range(4)) for id in range(16))
    wang = "".join(f'<wangtile tileid="{id}" wangid="{own}"/>' for id, own in enumerate(sides))
    colours = "".join(f'<wangcolor name="{name}" color="#ff0000" tile="-1"/>' for name in "AB")
    sets = f'<wangsets><wangset name="S" type="edge" tile="-1">{colours}{wang}</wangset></wangsets>'
    size = f'tilewidth="{GRID}" tileheight="{GRID}"'
    (folder / "stone.tsx").write_text(
        f'<tileset name="stone" {size} tilecount="24" columns="8">'
        f'<image source="stone.png" width="64" height="24"/>{tiles}{sets * terrain_set}</tileset>'
    )
    frames = '<frame tileid="2" duration="100"/><frame tileid="3" duration="200"/>'
    (folder / "props.tsx").write_text(
        f'<tileset name="props" {size} margin="2" spacing="1" tilecount="8" columns="4">'
        f'<image source="../{folder.name}/props.png" width="39" height="21"/>'
        f'<tile id="2"><animation>{frames}</animation></tile></tileset>'
    )
    (folder / "urn.tx").write_text(
        '<template><tileset firstgid="1" source="props.tsx"/>'
        f'<object name="urn" type="pot" gid="6" width="{GRID}" height="{GRID}"><properties>'
        '<property name="gold" type="int" value="5"/></properties></object></template>'
    )
    (folder / "hum.ogg").write_bytes(b"a sound")


def walls_of(width, height, face=0):
    """Ids, with -1 for none."""
    ring = np.ones((height, width), bool)
    ring[1:-1, 1:-1] = False
    padded = np.pad(ring, 1)
    joins = [padded[1 + dy :, 1 + dx :][:height, :width] << n for n, (dx, dy) in enumerate(STEPS)]
    walls = np.where(ring, sum(joins), -1)
    walls[1 : 1 + face, 1:-1] = FACE
    walls[-3, 2] = CRATE
    return walls


def doors_of(width, height, face=0):
    """In tiles: x, y, width and height."""
    return [(4, 0, 2, 1 + face), (5, height - 1, 2, 1), (0, 4, 1, 2), (width - 1, 4, 1, 2)]


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = (
        (name, *value) if isinstance(value, tuple) else (name, types[type(value)], value)
        for name, value in values.items()
    )
    spelled = (
        f'<property name="{n}" type="{t}" value="{json.dumps(v) if t == "bool" else v}"/>'
        for n, t, v in entries
    )
    return f"<properties>{''.join(spelled)}</properties>"


def _layer(name, gids, more="", packed=False):
    data = f'<data encoding="csv">{",".join(map(str, gids.ravel()))}</data>'
    if packed:
        text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
        data = f'<data encoding="base64" compression="zlib">{text}</data>'
    return f'<layer name="{name}" width="{len(gids[0])}" height="{len(gids)}" {more}>{data}</layer>'


def _objects(props):
    link = properties(opens=("object", 11), delay=1.5, sound=("file", "../art/hum.ogg"))
    return f"""
<object id="10" name="lever" type="switch" x="20" y="30" width="6" height="4">{link}</object>
<object id="11" name="gate" type="trigger" x="26" y="26"><polygon points="0,0 30,2 9,21"/></object>
<object id="12" name="lamp" type="light" x="12.5" y="3">{properties(r=9)}<point/></object>
<object id="13" name="pool" type="zone" x="30" y="28" width="25" height="9" rotation="30"><ellipse/>
</object>
<object id="14" name="walk" x="17" y="40" rotation="15"><polyline points="0,0 11,3 20,-4"/></object>
<object id="15" name="sign" x="16" y="24" width="30" height="10"><text>In &amp; out</text></object>
<object id="16" name="statue" gid="{props + 4 | 1 << 30}" x="41" y="45" width="16" height="8"/>
<object id="17" name="fallen" gid="{props + 1}" x="58" y="49" width="8" height="8" rotation="90"/>
<object id="18" template="../art/urn.tx" x="25" y="58"/>
<object id="19" name="imp" type="enemy" x="50" y="52">{properties(hp=3)}<point/></object>
<object id="20" name="nest" type="spawner" x="32" y="48">{properties(colour="red")}<point/></object>
"""


def tiled_room(path, size, number=0, face=0, plain=False, **said):
    """`plain` leaves out what LDtk cannot hold. Odd rooms list their tilesets in reverse."""
    (width, height), rng = size, np.random.default_rng(number)
    stone, props = (40, 1) if number % 2 else (1, 25)
    uses = sorted([(stone, "stone"), (props, "props")])
    floor = stone + rng.choice([FLOOR, CRACKED], (height, width), p=[0.8, 0.2])
    walls = walls_of(width, height, face)
    litter, hanging, arches = np.zeros((3, height, width), np.int64)
    litter[4, 2:8] = props + np.arange(6) | rng.integers(0, 8, 6) // 2 * 2 + (not plain) << 29
    hanging[5, 3:5] = props + 7
    doors = doors_of(width, height, face)
    for x, y, *_ in doors:
        arches[y, x] = stone + ARCH
    door_objects = "".join(
        f'<object id="{id}" type="door" x="{x}" y="{y}" width="{across}" height="{down}"/>'
        for id, (x, y, across, down) in enumerate(np.array(doors) * GRID, 1)
    )
    own = properties(music=path.stem, depth="deep", **said)
    mural = '<imagelayer name="mural" offsetx="11" offsety="13"><image source="../art/mural.png"/>'
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" '
        f'tilewidth="{GRID}" tileheight="{GRID}">{own}'
        + "".join(f'<tileset firstgid="{first}" source="../art/{n}.tsx"/>' for first, n in uses)
        + _layer("ground", floor, packed=number % 2)
        + _layer("stonework", np.where(walls < 0, 0, stone + walls))
        + f'<group name="extras">{_layer("litter", litter)}'
        + (_layer("hanging", hanging, 'offsetx="3" offsety="-2" opacity="0.5"') if number else "")
        + ("" if plain or number else f"{mural}</imagelayer>")
        + "</group>"
        + _layer("open doors", arches, 'visible="0"')
        + f'<objectgroup name="things">{door_objects}{_objects(props)}</objectgroup></map>'
    )


def tiled_rooms(folder, terrain_set=True, **keys):
    draw_art(folder / "art", terrain_set=terrain_set)
    (folder / "rooms").mkdir(exist_ok=True)
    for number, (name, size) in enumerate(SIZES.items()):
        tiled_room(folder / "rooms" / f"{name}.tmx", size, number, **keys)
    return folder / "rooms"


def _field(uid, name, type, shown=None):
    own = {"identifier": name, "uid": uid, "type": f"F_{type}", "__type": shown or type}
    return part("field", own | {"isArray": bool(shown), "editorDisplayMode": "Hidden"})


def _value(definition, value):
    own = {"__identifier": definition["identifier"], "__type": definition["__type"], "__tile": None}
    return own | {"__value": value, "defUid": definition["uid"], "realEditorValues": []}


def ldtk_rooms(folder, **said):
    """One project. Its layer `Wall_tops` lies above its cells, and to the left."""
    draw_art(folder / "art")
    sheet = {"identifier": "Stone", "uid": 1, "relPath": "../art/stone.png", "tileGridSize": GRID}
    sheet |= {"__cWid": 8, "__cHei": 3, "pxWid": 64, "pxHei": 24}
    rule = part("rule", {"uid": 30, "size": 1, "pattern": [1], "tileRectsIds": [[0]]})
    rules = [part("rule_group", {"uid": 31, "name": "all", "rules": [rule]})]
    wall = {"value": 1, "identifier": "wall", "color": "#000000", "tile": None, "groupUid": 0}
    kinds = {
        "Things": ("Entities", {"tilesetDefUid": None}),
        "Open_doors": ("Tiles", {}),
        "Wall_tops": ("Tiles", {"pxOffsetX": -2, "pxOffsetY": -4}),
        "Solid": ("IntGrid", {"intGridValues": [wall], "autoRuleGroups": rules}),
        "Ground": ("Tiles", {}),
    }
    layers = [
        part("layer", {"identifier": name, "uid": uid, "type": type, "__type": type})
        | {"gridSize": GRID, "tilesetDefUid": 1}
        | own
        for uid, (name, (type, own)) in enumerate(kinds.items(), 2)
    ]
    fields = [_field(20, "opens", "EntityRef"), _field(21, "path", "Point", "Array<Point>")]
    entities = [
        part("entity", {"identifier": name, "uid": uid, "fieldDefs": own, "tags": []})
        | {"resizableX": True, "resizableY": True, "hollow": False, "renderMode": "Rectangle"}
        | {"exportToToc": name == "Lever"}
        for uid, (name, own) in enumerate({"Door": [], "Lever": fields, "Gate": []}.items(), 10)
    ]
    said = {"music": "drums"} | said
    types = {str: "String", bool: "Bool"}
    of_levels = [_field(40 + n, name, types[type(v)]) for n, (name, v) in enumerate(said.items())]
    defs = {"layers": layers, "entities": entities, "tilesets": [part("tileset", sheet)]}
    defs |= {"levelFields": of_levels, "enums": [], "externalEnums": []}
    levels = [_ldtk_level(number, name, defs) for number, name in enumerate(SIZES)]
    for level in levels:
        level["fieldInstances"] = [_value(one, said[one["identifier"]]) for one in of_levels]
    project = part("project", {"iid": "p", "dummyWorldIid": "w", "nextUid": 100})
    (folder / "rooms").mkdir(exist_ok=True)
    path = folder / "rooms" / "keep.ldtk"
    path.write_text(json.dumps(project | {"defs": defs, "levels": levels}))
    return path


def _ldtk_level(number, name, defs):
    width, height = SIZES[name]
    walls, doors = walls_of(width, height), doors_of(width, height)

    def tile(x, y, id, f=0, rule=(), shift=0):
        own = {"px": [x * GRID + shift, y * GRID], "src": [id % 8 * GRID, id // 8 * GRID]}
        return own | {"f": f, "t": id, "d": [*rule, y * width + x], "a": 1}

    def entity(type, id, box, pivot=(0, 0), values=()):
        [definition] = [one for one in defs["entities"] if one["identifier"] == type]
        x, y, across, down = box
        px = [int(x + pivot[0] * across), int(y + pivot[1] * down)]
        own = {"__identifier": type, "iid": f"{name}-{id}", "px": px, "__pivot": pivot}
        own |= {"width": across, "height": down, "defUid": definition["uid"], "__tile": None}
        own |= {"__grid": [0, 0], "__tags": [], "__smartColor": "#ffffff"}
        return own | {"fieldInstances": list(map(_value, definition["fieldDefs"], values))}

    gate = {"entityIid": f"{name}-gate", "layerIid": "", "levelIid": name, "worldIid": "w"}
    things = [entity("Door", n, [side * GRID for side in box]) for n, box in enumerate(doors)]
    things.append(entity("Gate", "gate", (24, 16, 16, 8)))
    things.append(entity("Lever", "lever", (40, 40, 6, 4), (0.5, 1), [gate, [{"cx": 2, "cy": 3}]]))
    ground = [tile(x, y, FLOOR) for y in range(height) for x in range(width)]
    stones = [tile(x, y, id.item(), 0, [30]) for (y, x), id in np.ndenumerate(walls) if id >= 0]
    contents = [
        {"entityInstances": things},
        {"gridTiles": [tile(x, y, ARCH) for x, y, *_ in doors], "visible": False},
        {"gridTiles": [tile(3, 3, FACE, 1), tile(4, 3, FACE)]},
        {"intGridCsv": (walls >= 0).ravel().astype(int).tolist(), "autoLayerTiles": stones},
        {"gridTiles": [*ground, tile(6, 5, RUG, 2), tile(7, 6, CRACKED, 3, shift=3)]},
    ]
    layers = [
        part("layer_instance", {"__identifier": one["identifier"], "__type": one["type"]})
        | {"__cWid": width, "__cHei": height, "__gridSize": GRID, "layerDefUid": one["uid"]}
        | {"__pxTotalOffsetX": one["pxOffsetX"], "__pxTotalOffsetY": one["pxOffsetY"]}
        | {"__tilesetDefUid": one["tilesetDefUid"], "iid": f"{name}-{one['uid']}", "levelId": 50}
        | content
        for one, content in zip(defs["layers"], contents, strict=True)
    ]
    own = {"identifier": name, "iid": name, "uid": 50 + number, "layerInstances": layers}
    return part("level", own | {"pxWid": width * GRID, "pxHei": height * GRID})


def generate(*templates, seed=1, count=1, size=(72, 60), **keys):
    options = {"templates": list(map(str, templates))} | keys.pop("options", {})
    keys = {"objectives": {}, "fights": False} | keys
    return pcg.generate(
        pcg.Recipe("dungeon", options=options, size=size, **keys), seed=seed, count=count
    )


def as_placed(array, transform):
    """NumPy does the turning."""
    turns = ["none", "r90", "r180", "r270"].index(transform.removeprefix("flip-"))
    return np.rot90(np.fliplr(array) if transform.startswith("flip") else array, -turns)


def assert_rooms_shown(level, picture, own_pictures):
    """Each room is its own picture, pixel for pixel, but for the doors that it uses."""
    doorways = np.zeros(picture.shape[:2], bool)
    for door in (door for room in level.rooms for door in room.doors):
        doorways[door.y * GRID :, door.x * GRID :][: door.height * GRID, : door.width * GRID] = True
    for room in level.rooms:
        own = as_placed(own_pictures[room.template], room.transform)
        (x, y), (height, width) = np.array(room.origin) * GRID, own.shape[:2]
        there = np.s_[y : y + height, x : x + width]
        wrong = (picture[there] != own).any(axis=-1) & ~doorways[there]
        assert not wrong.any(), (
            room.template,
            room.transform,
            np.argwhere(wrong)[[0, -1]],
            wrong.sum(),
        )
