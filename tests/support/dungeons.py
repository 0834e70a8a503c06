"""Dungeons for tests: drawn as text, or small and random."""

import random
import textwrap

from pcg.kinds.dungeon import Dungeon

GLYPHS = {
    "S": {"type": "start"},
    "E": {"type": "exit"},
    "k": {"type": "key"},
    "L": {"type": "lock"},
    "r": {"type": "key", "color": "red"},
    "R": {"type": "lock", "color": "red"},
    "b": {"type": "key", "color": "blue"},
    "B": {"type": "lock", "color": "blue"},
    "m": {"type": "enemy"},
    "p": {"type": "potion"},
    "$": {"type": "treasure"},
    ">": {"type": "one_way", "direction": "R"},
    "<": {"type": "one_way", "direction": "L"},
    "v": {"type": "one_way", "direction": "D"},
    "^": {"type": "one_way", "direction": "U"},
    "%": {"type": "secret"},
    "!": {"type": "switch", "color": "red"},
    "=": {"type": "gate", "color": "red", "open": False},
    "_": {"type": "gate", "color": "red", "open": True},
}


def drawn(text, glyphs=None, **keys):
    """`glyphs` adds entities, such as {"c": {"type": "enemy", "behavior": "chase"}}."""
    meanings = GLYPHS | (glyphs or {})
    rows = textwrap.dedent(text).strip().split("\n")
    entities = [
        meanings[glyph] | {"x": x, "y": y}
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph not in "#."
    ]
    tiles = ["".join("#" if glyph == "#" else "." for glyph in row) for row in rows]
    return Dungeon().from_json({"tiles": tiles, "entities": entities, **keys})


def hall(side, enemies=0, behaviors=("guard",), gate=0):
    """An open square strewn with enemies and potions. Guards and two locks bar the way out."""
    rng = random.Random(side)
    places = iter(rng.sample([(x, y) for x in range(5, side) for y in range(side)], enemies + 32))
    things = [("start", (0, 0), {}), ("exit", (side + 6, 0), {})]
    things += [("enemy", (side + n, 0), {"attack": 15}) for n in range(gate)]
    for x, color in ((side + 4, "red"), (side + 5, "blue")):
        things += [("key", next(places), {"color": color}), ("lock", (x, 0), {"color": color})]
    things += [("potion", next(places), {}) for _ in range(30)]
    things += [("enemy", at, {"behavior": rng.choice(behaviors), "attack": 6}) for at in places]
    tiles = ["." * side + ("#" if y else ".") * 7 for y in range(side)]
    entities = [{"type": type, "x": x, "y": y} | more for type, (x, y), more in things]
    return Dungeon().from_json({"tiles": tiles, "entities": entities})


def scattered(rng, behaviors=("guard",), side=6):
    """A small level that is broken more often than not. Things may share a tile."""
    width, height = rng.randint(3, side), rng.randint(2, side)
    tiles = [(x, y) for x in range(width) for y in range(height)]
    rng.shuffle(tiles)
    floor = tiles[: max(4, round(len(tiles) * rng.uniform(0.6, 0.95)))]
    if rng.random() < 0.7:
        floor = _dug(rng, width, height)
    start, exit = rng.sample(floor, 2)
    entities = [("start", start, {}), ("exit", exit, {})]
    colors = rng.choice([[None], [None], ["red", "blue"], [None, "red"]])
    free = set(floor) - {start}
    for _ in range(rng.randint(0, 4)):
        color = rng.choice(colors)
        x, y = rng.choice(floor)
        dx, dy = rng.choice([(0, 0)] * 4 + [(1, 0), (0, 1)])
        properties = {"color": color} if color else {}
        if {(x, y), (x + dx, y + dy)} <= free:
            free -= {(x, y), (x + dx, y + dy)}
            entities.append(("lock", (x, y), properties | {"width": 1 + dx, "height": 1 + dy}))
        if rng.random() < 0.8:
            entities.append(("key", rng.choice(floor), properties))
    for _ in range(rng.randint(0, 3)):
        stats = {"hp": rng.randint(1, 14), "attack": rng.randint(0, 9), "armor": rng.randint(0, 2)}
        habits = {"behavior": rng.choice(behaviors), "sight": rng.randint(0, 4)}
        if len(behaviors) > 1:
            habits["wave"] = rng.choice([1, 1, 2])
        entities.append(("enemy", rng.choice(floor), stats | habits))
    for _ in range(rng.randint(0, 2)):
        type = rng.choice(["potion", "potion", "treasure"])
        entities.append((type, rng.choice(floor), {"heal": rng.randint(1, 9)}))
    rows = ["".join("#."[(x, y) in floor] for x in range(width)) for y in range(height)]
    return Dungeon().from_json(
        {
            "tiles": rows,
            "entities": [{"type": t, "x": x, "y": y} | more for t, (x, y), more in entities],
            "hero": {"hp": rng.randint(5, 20), "attack": 5, "armor": rng.randint(0, 1)},
        }
    )


def with_mechanisms(rng, level, fights=True):
    """A `scattered` level with a few mechanisms, which may lie under its other things."""
    data = level.kind.to_json(level)
    floor = [(x, y) for y, row in enumerate(level.tiles) for x, g in enumerate(row) if g == "."]
    free = set(floor) - {level.start}
    free -= {at for lock in level.find("lock") for at in level.kind.covered(lock)}
    for _ in range(rng.randint(1, 3)):
        color = rng.choice([{}, {"color": "red"}, {"color": "red"}, {"color": "bombs"}])
        switched = {"color": "iron"} | color
        gates = [{"type": "gate", "open": rng.random() < 0.5} | switched for _ in range(2)]
        for thing in rng.choice(
            [
                [{"type": "one_way", "direction": rng.choice("UDLR")}],
                [{"type": "secret"}],
                [{"type": "portal", "to": list(rng.choice(floor))}],
                [{"type": "switch"} | switched, *gates[: rng.randint(1, 2)]],
            ]
        ):
            (x, y), (dx, dy) = rng.choice(floor), rng.choice([(0, 0)] * 4 + [(1, 0), (0, 1)])
            if {(x, y), (x + dx, y + dy)} <= free:
                free -= {(x, y), (x + dx, y + dy)}
                size = {"width": 2} if dx else {"height": 2} if dy else {}
                data["entities"].append(thing | {"x": x, "y": y} | size)
    return Dungeon().from_json(data | {"fights": fights})


def _dug(rng, width, height):
    """Joined floor that is mostly corridors, so that locks and enemies stand in the way."""
    floor = [(0, 0), (1, 0)]
    for _ in range(20 * width * height):
        x, y = rng.randrange(width), rng.randrange(height)
        ways = sum(at in floor for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        if (x, y) not in floor and (ways == 1 or (ways and rng.random() < 0.01)):
            floor.append((x, y))
    return floor
