"""The roguelite sample builds its levels, and Chromium plays them with the keyboard."""

import dataclasses
import functools
import http.server
import json
import shutil
import threading

import numpy as np
import pytest

import pcg
from pcg.grid import find_path
from pcg.kinds.grid.level import moves_along
from support import outside
from support.studio import browser

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the sample, built with a smaller pool."""
    folder = tmp_path_factory.mktemp("sample") / "roguelite"
    made = shutil.ignore_patterns("levels", "node_modules")
    shutil.copytree(outside.ROOT / "samples/roguelite", folder, ignore=made)
    recipe = folder / "keep.toml"
    recipe.write_text(recipe.read_text().replace("count = 20", "count = 6"))
    built = outside.pcg_process("build", "keep.toml", "-o", "levels", "--workers", 1, cwd=folder)
    assert built.returncode == 0, built.stdout + built.stderr
    return folder


@pytest.fixture(scope="module")
def address(folder):
    packages = outside.ROOT / ".ci/phaser/node_modules"
    if not packages.exists():
        outside.missing("Phaser is not installed; run .ci/setup/maps.sh")
    (folder / "node_modules").symlink_to(packages)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Game:
    def __init__(self, page, folder):
        self.page, self._folder = page, folder

    def read(self, expression):
        return self.page.evaluate(f"import('./game.js').then(({{scene}}) => {expression})")

    def level_of(self, floor):
        """Wait until that floor is shown, and load the file that the game picked for it."""
        self.page.get_by_text(f"Floor {floor} ").wait_for()
        return pcg.load(self._folder / "levels" / self.read("scene.level.files.tmj"))

    def press(self, moves):
        for move in moves:
            self.page.keyboard.press(ARROWS[move])

    def hero(self):
        return tuple(self.read("[scene.at.x / 16, scene.at.y / 16]"))


@pytest.fixture
def game(folder, address):
    errors = []
    with browser() as chromium:
        page = chromium.new_page(viewport={"width": 480, "height": 300})
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfailed", lambda request: errors.append(request.url))
        page.add_init_script(
            "Math.random = (seed => () => (seed = seed * 16807 % 65537) / 65537)(1)"
        )
        page.goto(address)
        yield Game(page, folder)
    assert errors == []


def test_the_index_has_levels_for_five_floors(folder):
    levels = json.loads((folder / "levels/keep-index.json").read_text())["levels"]
    assert [repr(level["options"]["floor"]) for level in levels] == list("123345")


def test_the_solution_typed_on_the_keyboard_leads_down_to_the_next_floor(game):
    level = game.level_of(1)
    solid = game.read("scene.layers.map(l => l.layer.data.map(row => row.map(t => t.collides)))")
    drawn = game.read("scene.layers.map(l => l.layer.data.map(row => row.map(t => t.index > 0)))")
    assert (np.any(drawn, axis=0) & ~np.any(solid, axis=0) == level.walkable).all()

    game.press(level.solution[:-1])
    [key] = level.find("key")
    assert f"Floor 1 · keys: {key.properties['color']} " in game.page.inner_text("#status")
    assert game.read("scene.things.filter(t => ['key', 'lock'].includes(t.type)).length") == 0
    game.press(level.solution[-1])

    below = game.level_of(2)
    assert below.provenance["index"] == 1
    assert game.hero() == below.find("start")[0].at
    assert "keys: none" in game.page.inner_text("#status")


def test_walls_and_a_lock_without_its_key_stop_the_hero(game):
    level = game.level_of(1)
    [start], [key], [lock] = (level.find(type) for type in ("start", "key", "lock"))
    x, y = start.at
    wall = x + int(level.walkable[y, x:].argmin())
    game.press("R" * (wall - x + 2))
    assert game.hero() == (wall - 1, y)

    round_the_key = level.walkable.copy()
    round_the_key[key.y, key.x] = False
    path = [tuple(tile) for tile in find_path(round_the_key, game.hero(), lock.at)]
    width, height = (lock.properties.get(side, 1) for side in ("width", "height"))
    covered = {(lock.x + dx, lock.y + dy) for dx in range(width) for dy in range(height)}
    reached = next(step for step, tile in enumerate(path) if tile in covered)
    game.press(moves_along(np.array(path[: reached + 1])))
    assert game.hero() == path[reached - 1]


def test_corridors_get_no_scraps_of_the_rooms_decoration(folder):
    for path in sorted((folder / "levels").glob("*.tmj")):
        level, layers = pcg.load(path), json.loads(path.read_text())["layers"]
        outside_rooms = np.ones_like(level.walkable)
        for x, y, width, height in (room.bounds for room in level.rooms):
            outside_rooms[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1] = False
        assert level.walkable[outside_rooms].any()
        for name in ("props", "glow"):
            [tiles] = (layer["data"] for layer in layers if layer["name"] == name)
            assert not np.reshape(tiles, outside_rooms.shape)[outside_rooms].any(), (path, name)


def test_a_picture_shows_no_sprite_for_a_spawner(folder):
    [level] = pcg.generate(folder / "keep.toml", count=1)
    others = tuple(entity for entity in level.entities if entity.type != "spawner")
    assert len(others) < len(level.entities)
    without = dataclasses.replace(level, entities=others)
    assert level.kind.picture(level).tobytes() == level.kind.picture(without).tobytes()


def test_the_corridor_piece_is_no_room(folder):
    options = {"graph": ["start - a - b - c - d - e - exit"]}
    levels = pcg.generate(folder / "keep.toml", count=3, options=options, objectives={})
    assert "passage" not in {room.template for level in levels for room in level.rooms}


def test_without_a_size_or_a_graph_the_map_grows_with_the_rooms(folder):
    options = {"templates": [str(folder / "rooms")]}
    [level] = pcg.generate("dungeon", seed=1, fights=False, options=options, objectives={})
    assert len(level.rooms) >= 7 and level.width > 64
