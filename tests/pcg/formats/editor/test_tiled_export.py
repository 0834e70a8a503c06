"""Real consumers see our Tiled maps as the levels that they are."""

import base64
import json
import shutil

import numpy as np
import pytest
import pytiled_parser

import pcg
from support import outside
from support.editors import awkward, crypt, dungeon, rendered, resaved

SUFFIXES = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])


def saved(level, path, **options):
    level.save(path, **options)
    return path


def boxes(level):
    return [(e.type, e.x, e.y, *e.span) for e in level.entities]


@SUFFIXES
def test_tiled_draws_our_picture_after_the_folder_has_moved(tmp_path, suffix):
    level = crypt()
    saved(level, tmp_path / "first" / f"crypt{suffix}")
    shutil.move(tmp_path / "first", tmp_path / "moved")
    ours = np.asarray(level.kind.picture(level))
    difference = abs(rendered(tmp_path / "moved" / f"crypt{suffix}") - ours).max(axis=2)
    differing = {(x // 16, y // 16) for y, x in np.argwhere(difference > 2).tolist()}
    assert differing == {(16, 6), (17, 6), (18, 6)}, "only the wide lock, which Tiled stretches"


def test_pytmx_reads_collision_objects_links_and_the_solution(tmp_path):
    level = crypt()
    map = outside.module("pytmx").TiledMap(str(saved(level, tmp_path / "crypt.tmx")))

    def collides(x, y):
        said = (map.get_tile_properties(x, y, layer) for layer in (2, 1, 0))
        return next(tile["collides"] for tile in said if tile)

    assert [[not collides(x, y) for x in range(23)] for y in range(13)] == level.walkable.tolist()
    objects = map.get_layer_by_name("entities")
    seen = [(o.type, o.x / 16, o.y / 16, o.width / 16, o.height / 16) for o in objects]
    assert seen == boxes(level)
    key, lock, _, small_lock, goblin = objects[2:7]
    assert (key.color, int(key.opens), int(lock.key)) == ("red", lock.id, key.id)
    assert "color" not in small_lock.properties
    assert (goblin.name, goblin.hp, goblin.speed) == ("goblin", 6, 1.5)
    rooms = [o for o in map.get_layer_by_name("rooms") if o.type == "room"]
    assert (rooms[2].name, rooms[2].tags, rooms[2].width) == ("mess", "shop, safe", 7 * 16)
    assert map.properties["solution"] == level.solution
    assert map.get_object_by_name("solution").points[-1] == (17.5 * 16, 10.5 * 16)


@SUFFIXES
def test_pytiled_parser_reads_a_collision_layer_and_the_objects(tmp_path, suffix):
    level = crypt()
    map = pytiled_parser.parse_map(saved(level, tmp_path / f"crypt{suffix}", collision=True))
    layers = {layer.name: layer for layer in map.layers}
    assert ((np.array(layers["collision"].data) == 0) == level.walkable).all()
    assert [
        (o.class_, o.coordinates.x / 16, (o.coordinates.y - o.size.height) / 16)
        for o in layers["entities"].tiled_objects
    ] == [box[:3] for box in boxes(level)]


PHASER_SCENE = """([json, image]) => new Promise(done => new Phaser.Game({
  type: Phaser.CANVAS, width: 368, height: 208, banner: false, audio: {noAudio: true},
  scene: {
    preload() { this.load.tilemapTiledJSON("map", json); this.load.image("tiles", image); },
    create() {
      const map = this.make.tilemap({key: "map"});
      const tiles = map.addTilesetImage("pcg-tileset", "tiles");
      const layers = ["terrain", "decor", "features"].map(name => map.createLayer(name, tiles));
      layers.forEach(layer => layer.setCollisionByProperty({collides: true}));
      done({
        tiles: layers.map(layer => layer.layer.data.map(row => row.map(tile => tile.index))),
        solid: layers.map(layer => layer.layer.data.map(row => row.map(tile => tile.collides))),
        objects: map.getObjectLayer("entities").objects,
      });
    },
  },
}))"""


def test_phaser_reads_the_same_tiles_and_objects(tmp_path):
    phaser = outside.ROOT / ".ci/phaser/node_modules/phaser/dist/phaser.min.js"
    if not phaser.exists():
        outside.missing("Phaser is not installed; run .ci/setup/maps.sh")
    level = crypt()
    data = json.loads(saved(level, tmp_path / "crypt.tmj").read_text())
    image = base64.b64encode((tmp_path / "pcg-tileset.png").read_bytes()).decode()
    with outside.module("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=outside.program("chromium")).new_page()
        page.add_script_tag(path=phaser)
        seen = page.evaluate(PHASER_SCENE, [data, f"data:image/png;base64,{image}"])
    assert (~np.any(seen["solid"], axis=0) == level.walkable).all()
    written = [layer["data"] for layer in data["layers"][:3]]
    assert np.maximum(seen["tiles"], 0).reshape(3, -1).tolist() == written
    assert [
        (o["type"], o["x"] / 16, (o["y"] - o["height"]) / 16, o["width"] / 16, o["height"] / 16)
        for o in seen["objects"]
    ] == boxes(level)


@SUFFIXES
def test_any_text_stays_text(tmp_path, suffix):
    level = awkward()
    path = saved(level, tmp_path / f"odd{suffix}")
    assert pcg.load(path) == pcg.load(copy := resaved(path, tmp_path / "copy.tmx")) == level
    assert len(outside.module("pytmx").TiledMap(str(copy)).get_layer_by_name("entities")) == 26


def test_terrains_of_the_users_own_stay_apart_until_the_spare_tiles_run_out(tmp_path):
    def with_terrains(count):
        glyphs = "abcdefghijklmnopq"[:count]
        legend = {glyph: {"name": "water", "walkable": False} for glyph in glyphs[:1]}
        legend |= {glyph: {"name": f"thing {glyph}", "walkable": False} for glyph in glyphs[1:]}
        legend["z"] = {"name": "deep water", "walkable": False}
        return dungeon({"tiles": [f"{glyphs}z."], "legend": legend, "entities": []})

    assert pcg.load(saved(with_terrains(16), tmp_path / "many.tmx")) == with_terrains(16)
    with pytest.raises(pcg.InputError, match="spare tiles for 16"):
        with_terrains(17).save(tmp_path / "more.tmx")


@pytest.mark.parametrize(("suffix", "most"), [(".tmx", 2048), (".ldtk", 512)])
def test_a_map_too_large_to_read_back_is_refused(tmp_path, suffix, most):
    with pytest.raises(pcg.InputError, match=f"to {most}x{most}"):
        dungeon({"tiles": ["." * (most + 1)], "entities": []}).save(tmp_path / f"wide{suffix}")
