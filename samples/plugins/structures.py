"""Structures for a slingshot game (after Ferreira and Toledo). It needs `pip install pymunk`.

This sample shows a costly metric: physics runs only on candidates that meet the cheap requirements.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

import pymunk
from PIL import Image, ImageDraw

import pcg

COLUMNS = STOREYS = 7
TARGET_RADIUS = 0.32
COLLAPSED = 2.0
"""Metres of movement after which there is no need to watch any longer."""
COLOURS = {"wood": "#d99a4e", "stone": "#9aa0ad", "ice": "#8fd6f2"}
DENSITIES = {"wood": 0.7, "stone": 2.0, "ice": 0.9}
# A storey is some blocks, each (x of its middle, y of its underside, width, height) in metres.
SHAPES = [
    [(-0.8, 0, 0.25, 1.3), (0.8, 0, 0.25, 1.3), (0, 1.3, 2.2, 0.25)],
    [(-0.5, 0, 0.25, 0.9), (0.5, 0, 0.25, 0.9), (0, 0.9, 1.5, 0.25)],
    [(-0.7, 0, 0.55, 0.55), (0.7, 0, 0.55, 0.55), (0, 0.55, 2.2, 0.25)],
    [(0, 0, 0.3, 1.1), (0, 1.1, 1.3, 0.25)],
    [(0, 0, 0.8, 0.8)],
    [(0, 0, 1.6, 0.4)],
]

Place = Annotated[float, pcg.about("Metres", ge=0, le=100)]
Length = Annotated[float, pcg.about("Metres", ge=0.05, le=20)]


class Block(pcg.Table):
    x: Place
    y: Place
    width: Length
    height: Length
    material: Literal["wood", "stone", "ice"]


@dataclass(eq=False, kw_only=True)
class Structure(pcg.Level):
    """Places are middles, and y counts up from the ground."""

    blocks: Annotated[list[Block], pcg.about("Boxes", max_length=500)]
    targets: Annotated[list[tuple[Place, Place]], pcg.about("Discs", max_length=50)]


class Structures(pcg.Kind):
    """Towers of blocks, with targets to knock down."""

    name = "structure"
    level_type = Structure
    default_formats = ("json", "png")
    headline = ("blocks", "targets", "height", "movement")
    example_require = {"movement": {"max": 0.3}}

    def verify(self, level, *, generated=False):
        if not (level.blocks and level.targets):
            return [pcg.Problem("missing", "a structure needs a block and a target")]
        return []

    def picture(self, level, *, width=None, route=False):
        across = max([12, 1.5 * height(level), *(b.x + b.width / 2 + 1 for b in level.blocks)])
        zoom, ground = 1500 / across, 1050
        image = Image.new("RGB", (1500, 1125), "#fdf0d5")
        pen = ImageDraw.Draw(image)
        pen.ellipse((-500, 760, 900, 1700), "#e2e9c4")
        pen.ellipse((500, 850, 2000, 1600), "#d0e2b0")
        pen.rectangle((-9, ground, 1509, 1134), "#7a5a3a", "#4f9a3f", 9)

        def box(x, y, wide, high):
            left, top = (x - wide / 2) * zoom, ground - (y + high / 2) * zoom
            return left, top, left + wide * zoom, top + high * zoom

        for b in level.blocks:
            pen.rectangle(box(b.x, b.y, b.width, b.height), COLOURS[b.material], "#3b3340", 3)
        for x, y in level.targets:
            for share, colour in ((2, "#e5413f"), (1.35, "white"), (0.7, "#e5413f")):
                pen.ellipse(box(x, y, share * TARGET_RADIUS, share * TARGET_RADIUS), colour)
        image.thumbnail((width or 600,) * 2, Image.Resampling.LANCZOS)
        return image


class Columns(pcg.Generator):
    """Up to 7 columns of up to 7 storeys, each with or without a target on top."""

    name = "structure.columns"
    search = {"algorithm": "es", "patience": 150, "budget": 5000}
    style_budget = 100

    # A column's genes: its storeys, whether it has a target, and then each storey's own three.
    HIGHEST = [STOREYS, 1] + [len(SHAPES) - 1, len(COLOURS) - 1, 4] * STOREYS
    genome = pcg.Integers(0, HIGHEST * COLUMNS)

    def style(self):
        return {"movement": "min"}

    def build(self, genome):
        blocks, targets, middle = [], [], -1
        for storeys, has_target, *genes in genome.reshape(COLUMNS, -1).tolist():
            if not storeys:
                continue
            middle, floor = middle + 2.7, 0
            for at in range(0, 3 * storeys, 3):
                shape, material, shift = genes[at : at + 3]
                x = middle + 0.1 * (shift - 2)
                for dx, dy, wide, high in SHAPES[shape]:
                    place = {"x": round(x + dx, 3), "y": round(floor + dy + high / 2, 3)}
                    blocks.append(
                        Block(**place, width=wide, height=high, material=list(COLOURS)[material])
                    )
                floor += dy + high
            if has_target:
                targets.append((round(x, 3), round(floor + TARGET_RADIUS, 3)))
        return Structure(kind=self.kind, blocks=blocks, targets=targets)


@pcg.metric(kinds=("structure",), whole=True, costly=False)
def blocks(structure):
    """Blocks."""
    return len(structure.blocks)


@pcg.metric(kinds=("structure",), whole=True, costly=False)
def targets(structure):
    """Targets."""
    return len(structure.targets)


@pcg.metric(kinds=("structure",), unit="metres", costly=False)
def height(structure):
    """The top of the highest block."""
    return max((block.y + block.height / 2 for block in structure.blocks), default=0)


@pcg.metric(kinds=("structure",), unit="metres", scale=1.0)
def movement(structure):
    """How far its pieces move, added up, in 8 seconds of being left alone."""
    space = pymunk.Space()
    space.gravity, space.iterations, space.collision_slop = (0, -9.8), 20, 0.001
    ground = pymunk.Segment(space.static_body, (-100, -1), (200, -1), 1)
    ground.friction = 1
    space.add(ground)
    pieces = [((b.x, b.y), (b.width, b.height), DENSITIES[b.material]) for b in structure.blocks]
    # A target is square as far as physics goes: a disc would roll off the slightest tilt.
    pieces += [(place, (2 * TARGET_RADIUS,) * 2, 0.5) for place in structure.targets]
    starts = {}
    for place, size, density in pieces:
        body = pymunk.Body()
        body.position = starts[body] = place
        box = pymunk.Poly.create_box(body, size)
        box.density, box.friction = density, 0.9
        space.add(body, box)
    for _ in range(8):
        for _ in range(100):
            space.step(1 / 100)
        moved = sum(body.position.get_distance(start) for body, start in starts.items())
        if moved > COLLAPSED:
            break
    return round(moved, 3)
