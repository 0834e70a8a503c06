"""Particle weapons (after Galactic Arms Race), bred by how much each is used.

This sample shows implicit fitness. Run it to watch a simulated player shape their own drops:

    python samples/plugins/weapons.py spread
"""

import colorsys
import functools
import random
import sys
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import pcg
from pcg.fitness.interactive import breed

# In: a particle's age, its lane, and how far out that lane is. Out: thrust, steering and hue.
NETWORK = pcg.Cppn(inputs=3, outputs=3, hidden=5)
LANES = np.linspace(-1, 1, 8)[:, None]
AGES = np.linspace(-1, 1, 40)

Gene = Annotated[float, pcg.about("A gene of the network", ge=-1, le=1)]
Genes = Annotated[
    tuple[Gene, ...], pcg.about("The network", min_length=NETWORK.width, max_length=NETWORK.width)
]


@dataclass(eq=False, kw_only=True)
class Weapon(pcg.Level):
    network: Genes


@functools.lru_cache(maxsize=1024)
def flight(network):
    """Each particle's x, y and hue, as [lane, age]. The ship is at (0, 0), and fires up."""
    thrust, steering, hue = NETWORK(network, AGES, np.abs(LANES) * 2 - 1, np.abs(LANES) * AGES)
    x = np.cumsum(0.6 * steering * np.sign(LANES) + 0.1 * LANES, axis=1) / len(AGES)
    y = np.cumsum(0.55 + 0.45 * thrust, axis=1) / len(AGES)
    return x, y, (network[0] + 0.15 * hue) % 1


class Weapons(pcg.Kind):
    """A volley of particles that a network steers. It always gets clear of the ship."""

    name = "weapon"
    level_type = Weapon
    default_formats = ("json", "png")
    headline = ("reach", "spread", "sway")

    def verify(self, level, *, generated=False):
        return [] if reach(level) >= 0.3 else [pcg.Problem("dud", "the particles go nowhere")]

    def picture(self, level, *, width=None, route=False):
        image = Image.new("RGB", (900, 900), "#0b0c1c")
        pen = ImageDraw.Draw(image)
        xs, ys, hues = flight(level.network)
        for x, y, hue in zip(450 + 700 * xs, 790 - 740 * ys, hues, strict=True):
            for age, place in enumerate(zip(x, y, strict=True)):
                rgb = colorsys.hsv_to_rgb(hue[age], 0.75, 150 + 2.6 * age)
                pen.circle(place, 3 + age / 8, tuple(map(int, rgb)))
            pen.circle(place, 6, "white")
        image = ImageChops.add(image, image.filter(ImageFilter.GaussianBlur(14)))
        ship = [(450, 785), (490, 875), (450, 852), (410, 875)]
        ImageDraw.Draw(image).polygon(ship, "#dfe4f5", "#6b74a8", 4)
        return image.resize((width or 450,) * 2, Image.Resampling.LANCZOS)


class Networks(pcg.Generator):
    """A CPPN that gives each particle its velocity and its colour."""

    name = "weapon.cppn"
    genome = NETWORK

    def build(self, genome):
        return Weapon(kind=self.kind, network=tuple(genome.round(4).tolist()))


@pcg.metric(kinds=("weapon",), costly=False)
def reach(weapon):
    """How far ahead the particles end up, on average; 1 is the most."""
    return round(flight(weapon.network)[1][:, -1].mean(), 4)


@pcg.metric(kinds=("weapon",), costly=False)
def spread(weapon):
    """How far to the side they end up."""
    return round(np.abs(flight(weapon.network)[0][:, -1]).mean(), 4)


@pcg.metric(kinds=("weapon",), costly=False)
def sway(weapon):
    """The sideways travel that they take back again, by weaving."""
    x = flight(weapon.network)[0]
    return round((np.abs(np.diff(x)).sum(axis=1) - np.abs(x[:, -1] - x[:, 0])).mean(), 4)


def simulated_player(style, seed):
    """Stands in for a game: it is handed weapons, and reports the shots fired with each."""
    dice = random.Random(seed)

    def play(weapons):
        shots = [0] * len(weapons)
        for _ in range(30):
            # In each fight it tries two weapons, and keeps to the worse one time in five.
            two = sorted(
                dice.sample(range(len(weapons)), 2), key=lambda n: weapons[n].metrics[style]
            )
            shots[two[dice.random() > 0.2]] += dice.randint(5, 15)
        return shots

    return play


def drops(play, seed, rounds=10):
    """The weapons that drop after some rounds of play. The most used are each round's parents."""
    recipe = pcg.Recipe("weapon", plugins=[__file__], seed=seed)
    return breed(recipe, play, rounds=rounds, budget=1, learn=False).gallery


if __name__ == "__main__":
    style = sys.argv[1] if sys.argv[1:] else "spread"
    if style not in Weapons.headline:
        sys.exit(f"choose a style from {', '.join(Weapons.headline)}")
    for rounds in (1, 4, 10):
        dropped = drops(simulated_player(style, seed=1), seed=1, rounds=rounds)
        print(f"round {rounds}: mean {style} {np.mean([w.metrics[style] for w in dropped]):.2f}")
