"""Odd recipes for any generator, drawn from what the plug-ins declare."""

import functools
import math
import random
import re

from msgspec import inspect

import pcg
from pcg.core.registry import Registry
from pcg.recipe.resolver import Resolver

REGISTRY = Registry()
GENERATORS = [generator.name for generator in REGISTRY.generators()]
FORMULAS = ["{} + {}", "{} - 2 * {}", "{} / max(1, {})", "({} > {}) * 5", "{} ** 2 % (7 + {} ** 2)"]
FORMULAS += ["sqrt(abs({})) * 1e12 - {}", "min({}, {}) // 3", "{} * 1e-12 + 0 * {}", "{} / {}"]
FORMULAS += ["{} * 1e200 - {} * 1e200"]


@functools.cache
def usual(generator):
    """The plan of a generator's default recipe, and the metrics of one such level."""
    recipe = pcg.Recipe(generator, seed=1, objectives={})
    return Resolver(recipe).setup(0), pcg.generate(recipe)[0].metrics


def take_out_what_is_refused(recipe):
    """As a user would, so that most recipes get as far as a search. Returns whether it did."""
    try:
        pcg.stream(recipe)
    except pcg.PcgError as error:
        words = set(re.findall(r"\w+", str(error)))
        for keys in (recipe, *recipe.get("level", {}).values()):
            for table in (keys["options"], keys["require"]):
                for key in sorted(table.keys() & words)[:1]:
                    del table[key]
                    return True
        return recipe.pop("size", None)
    return False


class Author:
    """Writes recipes that fit the declared types, and lean towards the ends of every range.

    `daring` is the chance of taking a range's far end, which can be slow.
    """

    def __init__(self, generator, seed, budget=60, daring=0.0):
        self.rng, self.budget, self.daring = random.Random(f"{generator} {seed}"), budget, daring
        self.generator = generator
        self.setup, self.figures = usual(generator)
        self.size = self.setup.brief.size

    def chance(self, share):
        return self.rng.random() < share

    def recipe(self):
        rng, kind = self.rng, self.setup.kind
        self.names = sorted(self.setup.metrics if self.chance(0.2) else self.figures)
        recipe = {"generator": self.generator, "seed": rng.choice([0, 7, 2**63 - 1])}
        if self.chance(0.7 if any(self.size) else 0.2):
            recipe["size"] = self.size = self.sides()
            if self.chance(0.1):
                recipe["size"] = {"from": self.size, "to": self.sides()}
        if self.chance(0.25):
            formula = rng.choice(FORMULAS).format(*rng.choices(self.names, k=2))
            recipe["metrics"] = {"mine": {"formula": formula}}
            self.names += ["mine"] * (len(self.names) // 2)
        recipe |= self.table(kind.Settings, 0.3) | self.one_level()
        if self.chance(0.4):
            recipe["count"] = rng.choice([2, 3])
            if self.chance(0.3):
                recipe["variety"] = {"min_difference": rng.choice([0, 0.1, 0.5, 1])}
            recipe.setdefault("variety", {})["attempts"] = rng.choice([1, 3])
            if self.chance(0.4):
                recipe["level"] = {str(rng.randrange(4)): self.one_level() | {"seed": 3}}
        formats = [f for f in REGISTRY.formats() if kind.is_among(f.writes)]
        chosen = {f.name: self.table(f.Options, 0.15) for f in rng.sample(formats, 2)}
        recipe["output"] = chosen | {"formats": ["json", *chosen]}
        while self.chance(0.95) and take_out_what_is_refused(recipe):
            pass
        return recipe

    def one_level(self):
        options = self.table(self.setup.generator.Options, 0.2)
        for name, value in options.items():
            if type(value) in (int, float) and self.chance(0.15):
                options[name] = {"from": value, "to": self.rng.choice([value, value / 2, 3])}
        keys = {"options": options, "search": self.search()}
        keys["require"] = {name: self.requirement(name) for name in self.some(0, 0, 1, 1, 2, 3)}
        if self.chance(0.6):
            keys["objectives"] = {name: self.objective(name) for name in self.some(0, 1, 2, 2, 5)}
        return keys

    def some(self, *counts):
        return self.rng.choices(self.names, k=self.rng.choice(counts))

    def sides(self):
        most = 4 if self.chance(self.daring) else 1
        return [
            self.rng.randint(3, 24 if self.chance(0.25) else most * (side or 3000))
            for side in self.setup.brief.size
        ]

    def figure(self, name):
        usual = self.figures.get(name, 0.5)
        value = usual * self.rng.choice([0.1, 0.5, 0.9, 1, 1, 1.2, 2, 10])
        value = round(value) if isinstance(usual, int) else value
        return self.rng.choice([0, 1, 2, -1, 1e15, 5 / 3]) if self.chance(0.15) else value

    def requirement(self, name):
        low, high = sorted([self.figure(name), self.figure(name)])
        within = {"within": self.rng.choice([0, abs(high) / 4])}
        forms = [{"min": low}, {"max": high}, {"min": low, "max": high}] * 2
        forms += [low, {"target": high} | within, {"from": low, "to": high} | within]
        forms += [{"draw": [low, high]}, {"min": {"from": high, "to": low}}]
        return self.rng.choice(forms)

    def objective(self, name):
        target, other = self.figure(name), self.figure(name)
        weight = self.rng.choice([1e-9, 0.5, 1e6])
        forms = ["max", "min", {"goal": "max", "weight": weight}, {"target": target}]
        return self.rng.choice([*forms, {"draw": [target, other], "within": 1}])

    def search(self):
        keys = {"budget": self.rng.choice([1, 2, 7, self.budget, self.budget, self.budget])}
        if self.chance(0.3):
            return keys
        genome = self.setup.generator.genome
        suited = [s for s in REGISTRY.searches() if s.suits(genome) or self.chance(0.05)]
        search = self.rng.choice(suited)
        return keys | {"algorithm": search.name} | self.table(search.Options, 0.4)

    def table(self, declared, share):
        return self.fields(inspect.type_info(declared), share)

    def fields(self, struct, share):
        chosen = (field for field in struct.fields if field.required or self.chance(share))
        return {field.encode_name: self.value(field.type, field.default) for field in chosen}

    def value(self, type, default=None):
        rng = self.rng
        match type:
            case inspect.Metadata():
                return self.value(type.type, default)
            case inspect.UnionType():
                types = [t for t in type.types if not isinstance(t, inspect.NoneType)]
                # Text is mostly the name of a file, which there is none of.
                weights = [0.1 if isinstance(t, inspect.StrType) else 1 for t in types]
                return self.value(rng.choices(types, weights)[0], default)
            case inspect.StructType():
                return self.fields(type, 0.4)
            case inspect.IntType() | inspect.FloatType():
                return self.number(type, default)
            case inspect.BoolType():
                return self.chance(0.5)
            case inspect.LiteralType():
                return rng.choice(type.values)
            case inspect.TupleType():
                return [self.value(item) for item in type.item_types]
            case inspect.VarTupleType() | inspect.ListType():
                if isinstance(type.item_type, inspect.StrType):
                    return self.texts(default)
                return [self.value(type.item_type) for _ in range(rng.choice([0, 1, 1, 2, 5]))]
            case inspect.StrType():
                return default if isinstance(default, str) else rng.choice(self.names)
        return {}

    def number(self, type, default):
        whole = isinstance(type, inspect.IntType)
        low = next(end for end in (type.ge, type.gt, 0) if end is not None)
        low = low if type.gt is None else low + 1e-9
        high = next(end for end in (type.le, type.lt, min(self.size) * 2 // 3) if end is not None)
        if self.chance(self.daring):
            return high
        usual = default if isinstance(default, int | float) else math.sqrt((low + 1) * high)
        value = self.rng.choice([low, self.rng.uniform(low, min(high, max(4 * usual, low + 8)))])
        return round(value) if whole else value

    def texts(self, default):
        """Lists of text are names, a chain of rooms, or the rows of a sketch."""
        rng, (width, height) = self.rng, (min(side, 200) for side in self.size)
        if default:
            return rng.sample(default, rng.randint(0, len(default)))
        rows = [["?"] * width for _ in range(height)]
        for glyph in rng.choices("#..SE", k=rng.choice([1, 3, 20]) * bool(width)):
            rows[rng.randrange(height)][rng.randrange(width)] = glyph
        chain = " - ".join(["start", *rng.choices("abc", k=rng.randrange(4)), "exit"])
        return rng.choice([self.some(1, 2), [chain], ["".join(row) for row in rows]])

    def flags(self):
        """Arguments of `pcg generate` that override a recipe."""
        [name], figure = self.some(1), self.figure(self.rng.choice(self.names))
        flags = [
            ["--require", f"{name}{self.rng.choice(['=', '>=', '<=', '=0..'])}{figure}"],
            ["--maximize", ",".join(self.some(1, 2))],
            ["--minimize", name],
            ["--size", "{}x{}".format(*self.sides())],
            ["--search", self.search().get("algorithm", "es")],
            ["--budget", self.rng.randint(1, self.budget)],
            ["--seed", self.rng.choice([0, 10**30])],
            ["--front"],
            ["--route"],
        ]
        return [str(word) for flag in flags if self.chance(0.07) for word in flag]
