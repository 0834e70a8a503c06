"""Dungeon generation: the README's recipe, a tight one against retrying, and a large map."""

import statistics

from harness import Row, deadline, duration, race, timed

import pcg
from pcg.core.errors import GenerationError

SHOWPIECE = ["rooms=14..18", "keys=3", "loops>=2", "path_length=200..210"]

MISSION = {
    "graph": [
        "start - a1 - a2 - a3 -[bombs]- b1 - b2 - b3 -[small]- c1 - c2 -[hookshot]- d1",
        "d1 - d2 -[red-gate]- d3 -[bow]- e1 -[small]- e2 -[hammer]- boss - exit",
        "a1 - a4 - a5",
        "a2 -[secret]- shrine",
        "b1 - b4 - b5",
        "b2 - b6 - b7",
        "c1 - c3 - c4",
        "d1 - d4",
        "d2 - d5 - d6",
        "e1 - e3",
        "d3 - shop",
        "b3 -> a2",
        "d2 -> c1",
    ],
    "contents": {
        "a5": ["bombs"],
        "b5": ["small"],
        "c4": ["hookshot"],
        "d4": ["red-switch"],
        "d6": ["bow", "small"],
        "e3": ["hammer"],
        "boss": ["dragon"],
    },
}


def seconds_each(count, generator="dungeon", **keys):
    """The time of each level, verification included, and how many were found."""
    levels = pcg.stream(generator, seed=1, **keys)

    def found():
        try:
            return next(levels) is not None
        except GenerationError:
            return False

    found()
    times, successes = zip(*(timed(found) for _ in range(count)), strict=True)
    return times, sum(successes)


def bench_showpiece():
    pcg.generate("dungeon", seed=0, count=30, objectives={}, workers=1)  # Loads every kernel.
    for name, keys, most in (("with", {}, 0.25), ("without", {"objectives": {}}, 0.01)):
        times, found = seconds_each(50, require=SHOWPIECE, **keys)
        assert found == 50
        work = f"A 64x48 dungeon of 14-18 rooms, 3 keys and 200-210 moves, {name} style"
        row = deadline(f"{work} (slowest of 50)", max(times), most)
        row.result = f"mean {duration(statistics.mean(times))}"
        yield row


def bench_mission():
    times, found = seconds_each(30, options=MISSION, require="rooms=30")
    assert found == 30
    work = "A mission of 30 rooms, 4 items, 2 small keys, a switch and 2 shortcuts, with style"
    row = deadline(f"{work} (slowest of 30)", max(times), 0.25)
    row.result = f"mean {duration(statistics.mean(times))}"
    yield row


def bench_tight():
    for moves in (401, 601):
        keys = {"require": ["rooms=16", "loops=3", "keys=3", f"path_length={moves}"]}
        keys["objectives"] = {}
        times, found = seconds_each(100, **keys)
        ours, work = statistics.mean(times), f"Exactly {moves} moves, 16 rooms, 3 loops, 3 keys"
        yield Row(work, "", duration(ours), f"{found} of 100", "100 of 100", found == 100)
        for generator, runs in (
            ("dungeon.rooms", 50 if moves == 401 else 8),
            ("dungeon.templates", 5),
        ):
            times, found = seconds_each(runs, generator, search={"algorithm": "random"}, **keys)
            peer = f"retrying {generator}, which met {found} of {runs}:"
            row = race(work, peer, statistics.mean(times), ours, 20)
            row.met = row.met or found == 0
            yield row


def bench_large():
    times, found = seconds_each(3, size=(256, 256), require="rooms=200")
    assert found == 3
    yield deadline("A 256x256 dungeon of 200 rooms, verified (slowest of 3)", max(times), 10)
