"""A level of the game, read from a Tiled map, and the rules that it is played by."""

import json
from pathlib import Path

from pytmx import TiledMap, TiledObject, TiledTileLayer, load_pygame

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}

Tile = tuple[int, int]


class World:
    def __init__(self, path: Path) -> None:
        self.map: TiledMap = load_pygame(str(path))
        self.layers = [ly for ly in self.map.visible_layers if isinstance(ly, TiledTileLayer)]
        self.things: list[TiledObject] = list(self.map.get_layer_by_name("entities"))
        self.solution: str = self.map.properties.get("solution", "")
        hero = json.loads(self.map.properties.get("hero", "{}"))
        self.hero = {"hp": 40, "attack": 5, "armor": 0} | hero
        self.fights = self.map.properties.get("fights") not in (False, "false")
        self.hp: int = self.hero["hp"]
        self.at = next(self.tiles_of(thing)[0] for thing in self.things if thing.type == "start")
        self.keys: list[TiledObject] = []
        self.treasure = 0
        self.won = False

    def tiles_of(self, thing: TiledObject) -> list[Tile]:
        """A lock can cover several."""
        size = self.map.tilewidth
        x, y, across, down = (
            round(n / size) for n in (thing.x, thing.y, thing.width, thing.height)
        )
        return [(x + dx, y + dy) for dy in range(down) for dx in range(across)]

    def is_solid(self, tile: Tile) -> bool:
        """The topmost tile that says so decides: a bridge can be crossed, and its water cannot."""
        x, y = tile
        if 0 <= x < self.map.width and 0 <= y < self.map.height:
            for layer in reversed(self.layers):
                properties = self.map.get_tile_properties_by_gid(layer.data[y][x]) or {}
                if "collides" in properties:
                    return bool(properties["collides"])
        return True

    def move(self, direction: str) -> bool:
        """Take a step, if it can be taken."""
        to = self.at[0] + STEPS[direction][0], self.at[1] + STEPS[direction][1]
        if self.won or self.hp <= 0 or self.is_solid(to):
            return False
        there = [thing for thing in self.things if to in self.tiles_of(thing)]
        if not all(self._unlock(thing) for thing in there if thing.type == "lock"):
            return False
        self.at = to
        for thing in sorted(there, key=lambda thing: thing.type != "enemy"):
            if self.hp > 0:
                self._meet(thing)
        return True

    def _unlock(self, lock: TiledObject) -> bool:
        """A coloured key is kept. A plain one is spent."""
        colour = lock.properties.get("color")
        key = next((key for key in self.keys if key.properties.get("color") == colour), None)
        if key and not colour:
            self.keys.remove(key)
        return key is not None

    def _meet(self, thing: TiledObject) -> None:
        if thing.type == "enemy" and self.fights:
            self._fight(thing.properties)
        elif thing.type == "key":
            self.keys.append(thing)
        elif thing.type == "potion":
            self.hp = min(self.hero["hp"], self.hp + thing.properties.get("heal", 10))
        elif thing.type == "treasure":
            self.treasure += 1
        elif thing.type != "lock":
            self.won = thing.type == "exit"
            return
        self.things.remove(thing)

    def _fight(self, stats: dict[str, int]) -> None:
        """To the end, and the hero strikes first."""
        enemy = {"hp": 10, "attack": 10, "armor": 0} | stats
        blows_taken = (enemy["hp"] - 1) // max(1, self.hero["attack"] - enemy["armor"])
        self.hp = max(0, self.hp - blows_taken * max(1, enemy["attack"] - self.hero["armor"]))
