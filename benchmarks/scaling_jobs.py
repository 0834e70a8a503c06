"""The wide benchmark's jobs: one for each generator, metric, agent, search, format and command.

They are read from the registry, so a new plug-in is timed without a line here. Each function
yields pairs of a name and a function from the scale (0.1, 1 or 10) to a `Job`.
"""

import dataclasses
import functools
import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pcg
from pcg.core.registry import Registry
from pcg.recipe.toml_text import document

REGISTRY = Registry()
USUAL_LAP = 4000
SIZES = {"dungeon.direct": (32, 24)}  # It is for small puzzles.
LEAST_SIDE = {"strategy": 32}


class Job(NamedTuple):
    call: Callable[[], object]
    """The job through the Python API."""
    words: list
    """The same through the command line."""


def sized(generator, scale, seed):
    """A recipe for so many times the usual area, or the usual length of a lap."""
    kind = REGISTRY.kind(generator.partition(".")[0])
    keys = {"generator": generator, "seed": seed, "output": {"formats": ["json"]}}
    if kind.name == "track":
        return keys | {"require": {"length": max(600, round(USUAL_LAP * scale))}}
    usual = SIZES.get(generator, kind.default_size)
    least = LEAST_SIDE.get(kind.name, 0)
    return keys | {"size": [max(least, round(side * scale**0.5)) for side in usual]}


def generating(keys):
    Path("recipe.toml").write_text(document(keys), "utf-8")
    words = ["generate", "recipe.toml", "--workers", 1]
    return Job(lambda: pcg.generate(keys, workers=1), words)


@functools.cache
def example(kind, scale, seed):
    """A level of the kind's best generator, and the file that it is saved in."""
    [level] = pcg.generate(sized(kind.name, scale, seed))
    path = Path(f"{kind.name}-{scale}.json").resolve()
    level.save(path)
    return level, path


def fresh(level):
    """A copy that remembers nothing that was worked out for the last call."""
    return dataclasses.replace(level)


def generators(seed):
    def job(name, scale):
        return generating(sized(name, scale, seed))

    for generator in REGISTRY.generators():
        yield generator.name, functools.partial(job, generator.name)


def recipes(seed):
    """Recipes that nobody has tuned to: the headline of another seed's level, give or take 10%."""

    def job(kind, scale):
        metrics = example(kind, scale, seed)[0].metrics
        bands = {
            name: {"min": metrics[name] * 0.9, "max": metrics[name] * 1.1}
            for name in kind.headline[:3]
        }
        return generating(sized(kind.name, scale, seed + 1) | {"require": bands, "count": 3})

    for kind in REGISTRY.kinds():
        yield kind.name, functools.partial(job, kind)


def metrics(seed):
    """Through the API, the metric alone on one level. As a command, a short search for its most."""

    def job(kind, metric, scale):
        level, _ = example(kind, scale, seed)
        wish = {"objectives": {metric.name: "max"}, "search": {"budget": 64}}
        words = generating(sized(kind.name, scale, seed) | wish).words
        return Job(lambda: metric(kind.batch([fresh(level)])), words)

    for kind in REGISTRY.kinds():
        applicable = pcg.check(example(kind, 1, seed)[0]).metrics
        for name, metric in sorted(REGISTRY.metrics(kind).items()):
            if name in applicable:
                yield f"{kind.name} {name}", functools.partial(job, kind, metric)


def agents(seed):
    def job(kind, name, scale):
        level, path = example(kind, scale, seed)
        return Job(lambda: pcg.play(fresh(level), name), ["play", path, "--agent", name])

    for kind in REGISTRY.kinds():
        for agent in REGISTRY.agents(kind):
            yield f"{kind.name} {agent.name}", functools.partial(job, kind, agent.name)


def searches(seed):
    """The size of a search's job is its budget."""
    maze = {"generator": "maze", "objectives": {"path_length": "max", "dead_ends": "max"}}
    track = {"generator": "track.polar", "objectives": {"speed_entropy": "max"}}

    def job(search, scale):
        keys, budget = maze, 20_000 * scale
        if search.complete:  # 512, 4,096 and 32,768 genomes.
            width = {0.1: 5, 1: 6, 10: 7}[scale]
            ends = {"start": [1, 1], "exit": [width - 2, 3]}
            keys = maze | {"generator": "maze.direct", "size": [width, 5], "options": ends}
        elif search.genomes == (pcg.Reals,):
            keys, budget = track, 2_000 * scale
        table = {"algorithm": search.name, "budget": round(budget)}
        return generating(keys | {"seed": seed, "search": table, "output": {"formats": ["json"]}})

    for search in REGISTRY.searches():
        yield search.name, functools.partial(job, search)


def formats(seed):
    def writing(kind, format, scale):
        level, path = example(kind, scale, seed)
        words = ["export", path, "--format", format.name, "-o", "out"]
        return Job(lambda: fresh(level).save(f"level{format.suffix}", format.name), words)

    def reading(kind, format, scale):
        level, _ = example(kind, scale, seed)
        path = Path(f"level{format.suffix}")
        if kind.is_among(format.writes):
            level.save(path, format.name)
        elif format.name == "tiled-json":
            level.save(path, "tmj")
        else:
            rows = ["".join("@."[free] for free in row) for row in level.walkable.tolist()]
            head = f"type octile\nheight {level.height}\nwidth {level.width}\nmap\n"
            path.write_text(head + "\n".join(rows) + "\n", "utf-8")
        return Job(lambda: pcg.load(path), ["export", path, "--format", "json", "-o", "out"])

    for kind, format in itertools.product(REGISTRY.kinds(), REGISTRY.formats()):
        if kind.is_among(format.writes):
            yield f"{kind.name} to {format.name}", functools.partial(writing, kind, format)
        # A Moving AI map is a maze, whatever it was drawn from.
        if kind.is_among(format.reads) and (format.name != "movingai" or kind.name == "maze"):
            yield f"{kind.name} from {format.name}", functools.partial(reading, kind, format)


def commands(seed):
    """Checks grow with the level, and batches with their count."""

    def checking(kind, scale):
        level, path = example(kind, scale, seed)
        return Job(lambda: pcg.check(fresh(level)), ["check", path])

    def repairing(kind, scale):
        """A wall across the whole level, halfway along the route."""
        level, _ = example(kind, scale, seed)
        data = {"format": "pcg-level", "version": 1, "kind": kind.name} | kind.to_json(level)
        taken = {entity["x"] for entity in data["entities"]}
        x = min(set(range(level.width)) - taken, key=lambda x: abs(2 * x - level.width))
        data["tiles"] = [f"{row[:x]}#{row[x + 1 :]}" for row in data["tiles"]]
        data.pop("solution")
        Path("cut.json").write_text(json.dumps(data), "utf-8")
        return Job(lambda: pcg.repair("cut.json"), ["repair", "cut.json", "-o", "out"])

    def batch(generator, count, difference, scale):
        keys = sized(generator, 1, seed) | {"count": round(count * scale), "objectives": {}}
        return generating(keys | {"variety": {"min_difference": difference}})

    for kind in REGISTRY.kinds():
        yield f"check {kind.name}", functools.partial(checking, kind)
    for name in ("maze", "dungeon"):
        yield f"repair {name}", functools.partial(repairing, REGISTRY.kind(name))
    yield "500 mazes", functools.partial(batch, "maze.seed", 500, 0)
    for name in ("maze", "dungeon", "track"):
        yield f"30 {name}s, each unlike all others", functools.partial(batch, name, 30, 0.05)


GROUPS = generators, recipes, metrics, agents, searches, formats, commands
