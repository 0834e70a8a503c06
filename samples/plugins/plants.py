"""Plants from L-systems, evolved until their leaves fill a shape.

This sample shows a kind with a table of its own in the recipe, `[garden]`.
"""

import cmath
import dataclasses
import functools
import math
from typing import Annotated, Literal

import numpy as np
from PIL import Image, ImageDraw

import pcg

# F grows a step, + and - turn, and [ ] hold a branch. The buds A and B are rewritten by the rules,
# and those that are left at the end are leaves.
PIECES = ["", "", "F", "F", "[+A]", "[-A]", "[+B]", "[-B]", "[++B]", "[--B]", "[+A][-A]"]
PIECES += ["[+B][-B]", "[++A][--A]", "[+++B][---B]", "+F-", "-F+"]
MOST_SYMBOLS = 2500
CELLS = 16
# Where the leaves should be. The plant's root is at (0, 0), and its top at y = 1.
SHAPES = {
    "ball": lambda x, y: x**2 + (y - 0.62) ** 2 < 0.38**2,
    "cone": lambda x, y: (y > 0.18) & (abs(x) < 0.45 * (1 - y)),
    "column": lambda x, y: (x / 0.17) ** 2 + ((y - 0.56) / 0.44) ** 2 < 1,
    "umbrella": lambda x, y: (y > 0.62) & ((x / 0.52) ** 2 + ((y - 0.62) / 0.38) ** 2 < 1),
}

Shape = Literal[tuple(SHAPES)]
Rule = Annotated[str, pcg.about("What a bud becomes", pattern=r"^[-+FAB\[\]]{1,100}$")]


@dataclasses.dataclass(eq=False, kw_only=True)
class Plant(pcg.Level):
    a: Rule
    b: Rule
    trunk: Annotated[int, pcg.about("Steps below the first bud", ge=1, le=12)]
    angle: Annotated[int, pcg.about("Degrees of a turn", ge=1, le=90)]
    shrink: Annotated[int, pcg.about("A branch's steps, in percent of its parent's", ge=10, le=99)]
    shape: Shape

    def grown(self):
        return grow(self.a, self.b, self.trunk, self.angle, self.shrink)


@functools.lru_cache(maxsize=256)
def grow(a, b, trunk, angle, shrink):
    """Stems as (from, to) and leaves, in complex numbers, scaled to a height of 1."""
    word, rules = "F" * trunk + "A", str.maketrans({"A": a, "B": b})
    for _ in range(6):
        if len(longer := word.translate(rules)) <= MOST_SYMBOLS:
            word = longer
    turn = cmath.rect(1, math.radians(angle))
    place, step, forks, stems, leaves = 0j, 1j, [], [], []
    for symbol in word:
        if symbol == "F":
            stems.append((place, place + step))
            place += step
        elif symbol == "[":
            forks.append((place, step))
            step *= shrink / 100
        elif symbol == "]":
            place, step = forks.pop() if forks else (place, step)
        elif symbol in "+-":
            step = step * turn if symbol == "+" else step / turn
        else:
            leaves.append(place + step)
            stems.append((place, place + step))
    stems = np.array(stems)
    return stems / stems.imag.max(), np.array(leaves, complex) / stems.imag.max()


class Garden(pcg.Table):
    shape: Annotated[Shape, pcg.about("What the leaves should fill")] = "ball"


class Plants(pcg.Kind):
    """A plant that grows from two rewriting rules."""

    name = "plant"
    level_type = Plant
    default_formats = ("json", "png")
    headline = ("fit", "leaves")

    class Settings(pcg.Table):
        garden: Garden = Garden()

    def with_settings(self, level, settings):
        return dataclasses.replace(level, shape=settings.garden.shape)

    def verify(self, level, *, generated=False):
        if any(rule.count("[") != rule.count("]") for rule in (level.a, level.b)):
            return [pcg.Problem("unbalanced", "each [ of a rule needs its ]")]
        if level.grown()[0].imag.min() < 0:
            return [pcg.Problem("buried", "a branch grows into the ground")]
        return []

    def picture(self, level, *, width=None, route=False):
        y, x = np.mgrid[1.1:-0.1:1200j, -0.6:0.6:1200j]
        image = Image.new("RGB", (1200, 1200), "#f6f1e2")
        image.paste("#e4e6cc", mask=Image.fromarray(SHAPES[level.shape](x, y)))
        pen = ImageDraw.Draw(image)
        pen.rectangle((0, 1100, 1200, 1200), "#b9a884")
        stems, leaves = (1000 * part.conj() + (600 + 1100j) for part in level.grown())
        longest = abs(stems[0, 1] - stems[0, 0])
        for start, end in stems:
            girth = 3 + 20 * (abs(end - start) / longest) ** 2 * end.imag / 1100
            pen.line((start.real, start.imag, end.real, end.imag), "#5e3f2a", round(girth))
        for n, leaf in enumerate(leaves):
            pen.circle((leaf.real, leaf.imag), 12, ("#3f8f45", "#62ad4e", "#2c7440")[n % 3])
        return image.resize((width or 450,) * 2, Image.Resampling.LANCZOS)


class Rules(pcg.Generator):
    """Each rule is a step, five pieces and a bud, so its brackets always match."""

    name = "plant.rules"
    search = {"algorithm": "ga", "budget": 3000}
    style_budget = 600
    genome = pcg.Integers([1, 12, 45] + [0] * 12, [8, 40, 90] + ([len(PIECES) - 1] * 5 + [1]) * 2)

    def style(self):
        return {"fit": "max"}

    def build(self, genome):
        trunk, angle, shrink, *genes = genome.tolist()
        a, b = (
            "F" + "".join(PIECES[gene] for gene in rule[:5]) + "AB"[rule[5]]
            for rule in (genes[:6], genes[6:])
        )
        shape = self.brief.settings.garden.shape
        return Plant(kind=self.kind, a=a, b=b, trunk=trunk, angle=angle, shrink=shrink, shape=shape)


@pcg.metric(kinds=("plant",), unit="share", low=0, high=1, costly=False)
def fit(plant):
    """Cells that are leafy and in the shape ÷ those that are either."""
    places = np.round(plant.grown()[1] * CELLS, 6) + (0.5 + 0.5j)
    leafy = np.unique(np.floor(places.real) + 1j * np.floor(places.imag)) / CELLS
    y, x = np.mgrid[0 : CELLS + 1, -CELLS : CELLS + 1] / CELLS
    inside = SHAPES[plant.shape]
    both = inside(leafy.real, leafy.imag).sum()
    return both / (len(leafy) + inside(x, y).sum() - both)


@pcg.metric(kinds=("plant",), whole=True, costly=False)
def leaves(plant):
    """Buds that are left when it has grown."""
    return len(plant.grown()[1])
