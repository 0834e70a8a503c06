"""Play the maps in levels/, in the order of their names. Run `make`, which builds them first."""

import sys
from pathlib import Path

import pygame
from world import STEPS, World

CANVAS = 768, 544
BAR = 32
BACKGROUND, TEXT, HEALTH, HINT = "#14131f", "#f4ecd8", "#e23d3d", "#e8590c"
CONTROLS = {
    "U": (pygame.K_UP, pygame.K_w),
    "D": (pygame.K_DOWN, pygame.K_s),
    "L": (pygame.K_LEFT, pygame.K_a),
    "R": (pygame.K_RIGHT, pygame.K_d),
}


class Game:
    def __init__(self, paths: list[Path]) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("pcg sample game")
        self.screen = pygame.display.set_mode(CANVAS, pygame.SCALED | pygame.RESIZABLE)
        pygame.key.set_repeat(180, 70)
        self.font = pygame.Font(size=22)
        self.paths = paths
        self.load(0)

    def load(self, number: int) -> None:
        self.number, self.hinting = number, False
        self.world = World(self.paths[number])
        self.route = [self.world.at]
        for dx, dy in map(STEPS.get, self.world.solution):
            self.route.append((self.route[-1][0] + dx, self.route[-1][1] + dy))

    def press(self, key: int) -> None:
        if key == pygame.K_r:
            self.load(self.number)
        self.hinting ^= key == pygame.K_h
        for direction, keys in CONTROLS.items():
            if key in keys:
                self.world.move(direction)
        if self.world.won and self.number + 1 < len(self.paths):
            self.load(self.number + 1)

    def draw(self) -> None:
        self.screen.fill(BACKGROUND)
        view, room = self._view(), pygame.Rect(0, BAR, CANVAS[0], CANVAS[1] - BAR)
        zoom = min(room.width / view.width, room.height / view.height)
        view = pygame.transform.scale_by(view, int(zoom) or zoom)
        self.screen.blit(view, view.get_rect(center=room.center))
        self._draw_bar()
        pygame.display.flip()

    def _view(self) -> pygame.Surface:
        world, size = self.world, self.world.map.tilewidth
        view = pygame.Surface((world.map.width * size, world.map.height * size))
        for layer in world.layers:
            view.blits((image, (x * size, y * size)) for x, y, image in layer.tiles())
        if self.hinting and self.route[1:]:
            points = [((x + 0.5) * size, (y + 0.5) * size) for x, y in self.route]
            pygame.draw.lines(view, HINT, False, points, 2)
        for thing in world.things:
            view.blits((thing.image, (x * size, y * size)) for x, y in world.tiles_of(thing))
        tiles = world.map.tile_properties.items()
        hero = next(gid for gid, properties in tiles if properties.get("type") == "hero")
        view.blit(world.map.get_tile_image_by_gid(hero), (world.at[0] * size, world.at[1] * size))
        return view

    def _draw_bar(self) -> None:
        world = self.world
        pygame.draw.rect(self.screen, HEALTH, (8, 9, 100 * world.hp / world.hero["hp"], 14))
        pygame.draw.rect(self.screen, TEXT, (8, 9, 100, 14), 1)
        self.screen.blits((key.image, (118 + 18 * n, 8)) for n, key in enumerate(world.keys))
        news = "You died. Press R" if world.hp <= 0 else "R restarts, H hints"
        text = f"Level {self.number + 1} of {len(self.paths)}     Treasure {world.treasure}     "
        label = self.font.render(text + ("You got out!" if world.won else news), True, TEXT)
        self.screen.blit(label, label.get_rect(midright=(CANVAS[0] - 8, BAR // 2)))

    def run(self) -> None:
        while True:
            self.draw()
            event = pygame.event.wait()
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key:
                self.press(key)


if __name__ == "__main__":
    levels = sorted(Path(__file__).parent.glob("levels/*.tmx"))
    Game(levels).run() if levels else sys.exit("There are no levels yet; run: make levels")
