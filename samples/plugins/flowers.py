"""Flowers (after Petalz), to breed by eye: `pcg studio samples/recipes/flowers.toml`.

This sample shows what the studio needs of a kind: a picture, and a few cheap metrics in whose
terms it can learn a taste.
"""

import functools
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from matplotlib.colors import hsv_to_rgb
from PIL import Image

import pcg

# In: how far across a petal, how far along it, and its layer. Out: length, hue and saturation.
NETWORK = pcg.Cppn(inputs=3, outputs=3, hidden=6)

Gene = Annotated[float, pcg.about("A gene of the network", ge=-1, le=1)]
Genes = Annotated[
    tuple[Gene, ...], pcg.about("The network", min_length=NETWORK.width, max_length=NETWORK.width)
]


@dataclass(eq=False, kw_only=True)
class Flower(pcg.Level):
    petals: Annotated[int, pcg.about("In each layer", ge=3, le=16)]
    layers: Annotated[int, pcg.about("Rings of petals", ge=1, le=4)]
    hue: Annotated[int, pcg.about("Degrees", ge=-170, le=60)]
    network: Genes


def petal(network, hue, layer, across, along):
    """A petal's length and colour (HSV) at places in it. Both count from 0 to 1."""
    length = NETWORK(network, across, 0, layer / 2)[0]
    _, tint, richness = NETWORK(network, across / 2, 1.5 * along - 0.75, layer / 2)
    rounded = 0.3 + 0.7 * np.sqrt(1 - across * across)
    colour = (hue / 360 + 0.08 * tint) % 1, 0.55 + 0.42 * richness, 0.93 - 0.07 * richness
    return rounded * (0.85 + 0.15 * length), np.stack(colour, axis=-1)


@functools.lru_cache(maxsize=1024)
def outer_petal(network, hue):
    """A coarse one, for the metrics."""
    return petal(network, hue, 0, *np.meshgrid(np.linspace(0, 1, 16), np.linspace(0.2, 1, 8)))


class Flowers(pcg.Kind):
    """Rings of petals, which a network shapes and colours in polar coordinates."""

    name = "flower"
    level_type = Flower
    default_formats = ("json", "png")
    headline = ("petals", "hue", "richness", "pattern", "frills")

    def picture(self, level, *, width=None, route=False):
        side = min(width or 400, 1000)
        y, x = np.mgrid[-1.06 : 1.06 : side * 1j, -1.06 : 1.06 : side * 1j]
        radius, turns = np.hypot(x, y), np.arctan2(x, -y) / (2 * np.pi)
        pixels = np.full((side, side, 3), (0.09, 0.16, 0.12))

        def lay(colour, beyond):
            """Paint where `beyond` is negative, with a soft edge and a shadow around it."""
            pixels[:] *= np.clip(0.6 + 5 * beyond, 0.6, 1)[..., None]
            pixels[:] += (colour - pixels) * np.clip(0.5 - beyond * side / 3, 0, 1)[..., None]

        steps = np.linspace(0, 1, 160)
        for layer in range(level.layers):
            across = np.abs((turns * level.petals + layer / 2 + 0.5) % 1 * 2 - 1)
            along = radius / 0.76**layer
            length, colour = petal(level.network, level.hue, layer, *np.meshgrid(steps, steps))
            rows, columns = ((share.clip(0, 1) * 159).astype(int) for share in (along, across))
            shade = (1 - 0.3 * across**6)[..., None]
            lay(
                hsv_to_rgb(colour)[rows, columns] * shade,
                along - np.interp(across, steps, length[0]),
            )
        seeds = 0.85 + 0.15 * np.cos(radius * 110) * np.cos(turns * 26 * np.pi)
        lay(np.multiply.outer(seeds, (1, 0.78, 0.2)), radius - 0.13)
        return Image.fromarray((pixels * 255).astype(np.uint8))


class Networks(pcg.Generator):
    """Three whole numbers beside a CPPN."""

    name = "flower.cppn"
    genome = pcg.Joined([pcg.Integers([5, 1, -170], [13, 4, 60]), NETWORK], weights=[1, 2])

    def build(self, genome):
        [numbers], [network] = self.genome.split(genome[None])
        petals, layers, hue = numbers.tolist()
        network = tuple(network.round(4).tolist())
        return Flower(kind=self.kind, petals=petals, layers=layers, hue=hue, network=network)


trait = pcg.metric(kinds=("flower",), costly=False)


@trait
def petals(flower):
    """Petals in all."""
    return flower.petals * flower.layers


@trait
def hue(flower):
    """From blue at -120, through red at 0, to yellow at 60."""
    return flower.hue


@trait
def richness(flower):
    """The mean saturation of the outer petals."""
    return round(outer_petal(flower.network, flower.hue)[1][..., 1].mean(), 4)


@trait
def pattern(flower):
    """How much that saturation varies."""
    return round(outer_petal(flower.network, flower.hue)[1][..., 1].std(), 4)


@trait
def frills(flower):
    """How much a petal's edge goes in and out."""
    return round(np.diff(outer_petal(flower.network, flower.hue)[0][0]).clip(0).sum(), 4)
