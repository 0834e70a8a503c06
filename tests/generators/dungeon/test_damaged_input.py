"""Whatever a dungeon recipe and its files say, the result is a sound level or a refusal."""

import json
import random

import numpy as np
import pytest

import pcg
from pcg.core.errors import PcgError
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from support import referee
from support.damage import blame, damaged, in_tree
from support.dungeons import drawn

ROOM = """\
tags: shrine, boss
limit: 3
weight: 50
rotate: no
solid: K = idol
walkable: k = straw

####+####
##K...K##
#..=?=.k#
+.e===e.+
##.....##
####+####
"""
ENCOUNTERS = """\
[swarm]
enemies = ["rat", "bat"]
behaviors = ["wander"]
count = [3, 5]
weight = 2.0
floor = 1
waves = 2
"""
SKETCH = "\n".join(
    row.ljust(30, "?")
    for row in ["", "?#####", "?#S.$?", "?#.m.#", "?##.##", *[""] * 9, "?" * 22 + "E..", *[""] * 5]
)
SETTINGS = {
    "hero": {"hp": 30, "attack": 6, "armor": 1},
    "entities": {
        "imp": {"role": "enemy", "glyph": "i", "weight": 2.0, "hp": 8, "behavior": "chase"},
        "tonic": {"role": "potion", "heal": 5, "smell": ["mint"]},
    },
    "agents": {"novice": {"sight": 3, "mistakes": 0.2}, "miser": {"like": "expert", "treasure": 9}},
    "require": {"imp": {"min": 2, "max": 9}, "keys": 2, "locks": 3, "hp_left": {"min": 0}},
    "objectives": {"tonic": {"target": 2}, "loops": {"target": 1}, "small_keys": {"target": 1}},
}
OPTIONS = {"floor": 3, "empty_rooms": 0.2, "corridor_width": 2, "templates": ["plain", "caves"]}
GRAPH = ["start - hall - boss - exit", "hall - shop - garden2 - hall"]
GENERATORS = ["dungeon.rooms", "dungeon.tree", "dungeon.cave", "dungeon.templates"]

sizes = pytest.mark.parametrize("count", [24, pytest.param(600, marks=pytest.mark.slow)])


def generate_soundly(generator, **keys):
    keys = {"seed": 1, "workers": 1, "objectives": {}, "search": {"budget": 40}} | keys
    [level] = pcg.generate(generator, **keys)
    assert referee.replay(level).outcome == "won"
    assert referee.broken_guarantees(level, generated=True) == set()


@sizes
@pytest.mark.parametrize(
    ("option", "good", "syntax"),
    [("templates", ROOM, "lines"), ("encounters", ENCOUNTERS, "toml"), ("sketch", SKETCH, "lines")],
    ids=["templates", "encounters", "sketch"],
)
def test_damaged_files(tmp_path, option, good, syntax, count):
    path, made = tmp_path / "file.txt", 0
    options = {"templates": ["plain", str(path)] if option == "templates" else "plain"}
    keys = {"options": {option: str(path)} | options}
    keys |= {} if option == "sketch" else {"size": (40, 30)}
    for seed, data in damaged(good.encode(), syntax, count):
        path.write_bytes(data)
        with blame(seed, data, PcgError):
            generate_soundly("dungeon" if option == "sketch" else GENERATORS[seed % 4], **keys)
            made += 1
    assert 0 < made < count


@sizes
@pytest.mark.parametrize("good", [SETTINGS, {"options": OPTIONS}, {"options": {"graph": GRAPH}}])
def test_damaged_settings(good, count):
    made = 0
    for seed in range(count):
        keys = in_tree(good, random.Random(seed))
        if keys.keys() <= good.keys():
            with blame(seed, repr(keys).encode(), PcgError):
                generate_soundly(GENERATORS[seed % 4], size=(56, 40), **keys)
                made += 1
    assert 0 < made < count


@sizes
def test_damaged_levels_are_checked_and_played(tmp_path, count):
    glyphs = {
        "W": {"type": "lock", "color": "red", "width": 1, "height": 2},
        "c": {"type": "enemy", "behavior": "chase", "sight": 3, "wave": 2, "hp": 7, "armor": 1},
        "p": {"type": "potion", "heal": 4},
    }
    rooms = [
        {"bounds": [0, 0, 4, 2], "tags": ["start"], "doors": [{"x": 3, "y": 0, "to": 1}]},
        {"bounds": [3, 0, 6, 2], "template": "hall", "neighbours": [0], "depth": 1},
    ]
    keys = {"rooms": rooms, "hero": SETTINGS["hero"], "agents": SETTINGS["agents"]}
    level = drawn("SrmW.ckLE\n$.p....##", glyphs, solution="RRRRRRRR", **keys)
    path, played = tmp_path / "level.json", 0
    level.save(path)
    good = json.loads(path.read_text())
    for seed in range(5 * count):
        part = random.Random(seed).choice(["entities", "entities", *keys, "solution"])
        data = json.dumps(good | in_tree({part: good[part]}, random.Random(seed)))
        path.write_text(data)
        with blame(seed, data.encode()):
            report = pcg.check(path)
            for agent in ("goap", "killer", "astar"):
                play = pcg.play(path, agent)
            assert play.outcome == "won" or not report.ok
            played += 1
    assert 0 < played < 5 * count


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.tree"])
def test_rows_that_a_plug_in_damaged_are_refused_or_safe(generator):
    setup = Resolver(pcg.Recipe(generator, seed=1)).setup(0)
    genome, rng, faults = setup.generator.genome, random.Random(1), set()
    for row in genome.sample(500, stream(1)):
        rows = row[None].copy()
        genes = rows.view(np.int16)[0]
        for _ in range(3):
            genes[rng.randrange(len(genes) - 2)] = rng.choice(
                [-2, -1, 0, 1, 2, rng.randrange(16), 60, 30_000]
            )
        faults.add(fault := genome.fault(rows))
        if not fault:
            genome.mutate(rows, stream(1))
            assert not genome.fault(rows) and len(setup.generator.express(rows)) == 1
    assert len(faults) == 5
