"""Dungeons from real room graphs, against Edgar's recorded times for the same graphs and rooms.

The graphs are in the folder `graphs` of `PCG_TEST_DATA`. Edgar's times are scaled by a loop of
Python, which took `THEIR_LOOP` seconds on the machine that ran it.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from threading import Event, Timer

from harness import MissingPeerError, Row, race

import pcg
from pcg.core.errors import PcgError

TESTS = Path(__file__).parents[1] / "tests"
THEIR_LOOP, THEIR_LIMIT, SEEDS = 0.107, 4.0, 6
SIZES = (13, 13), (9, 9), (13, 19)


def loop_seconds():
    began, total = time.process_time(), 0
    for i in range(3_000_000):
        total += i * i % 7
    return time.process_time() - began


def seconds_for(options, seed, limit):
    """From the graph to a verified dungeon, or None if there is none within the limit."""
    cancel = Event()
    timer = Timer(limit, cancel.set)
    timer.start()
    began = time.process_time()
    try:
        pcg.generate("dungeon", seed=seed, options=options, objectives={}, cancel=cancel)
    except PcgError:
        return None
    finally:
        seconds = time.process_time() - began
        timer.cancel()
    return seconds if seconds <= limit else None


def bench_edgar():
    sys.path.insert(0, str(TESTS))
    from support.rooms import as_graph, sliding_room, write_rooms

    data = Path(os.environ.get("PCG_TEST_DATA", TESTS.parents[1] / "shared" / "data"), "graphs")
    if not data.exists():
        raise MissingPeerError("Edgar's graphs, in PCG_TEST_DATA")
    graphs = json.loads((data / "graphs.json").read_text())
    scale = min(loop_seconds() for _ in range(5)) / THEIR_LOOP
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        rooms = write_rooms(Path(folder), {f"{w}x{h}": sliding_room(w, h) for w, h in SIZES})
        options = {"templates": rooms, "joins": "doors"}
        for name, graph in graphs.items():
            options["graph"] = as_graph(graph["links"])
            if not times:
                seconds_for(options, SEEDS, 600)  # Loads every kernel.
            runs = [
                seconds_for(options, n, THEIR_LIMIT * scale) for n in range(graph["edgar"]["runs"])
            ]
            times[name] = [seconds or float("inf") for seconds in runs]
    for solved, words, share in ((True, "solves", 1), (False, "does not solve", 0.5)):
        names = [name for name, graph in graphs.items() if bool(graph["edgar"]["solved"]) == solved]
        ours = sum((max if solved else min)(times[name]) < float("inf") for name in names)
        work = (
            f"Room graphs that Edgar {words}, door to door, on {'every' if solved else 'some'} seed"
        )
        yield Row(
            work,
            "",
            "",
            f"{ours} of {len(names)}",
            f"{share * len(names):.0f}",
            ours >= share * len(names),
        )
    slow = [name for name, graph in graphs.items() if (graph["edgar"]["median_ms"] or 0) >= 50]
    theirs = statistics.geometric_mean(graphs[name]["edgar"]["median_ms"] for name in slow) / 1000
    ours = statistics.geometric_mean(statistics.median(times[name]) for name in slow)
    work = f"A verified dungeon from a graph, on the {len(slow)} that take Edgar 50 ms or more"
    yield race(work, "Edgar, scaled:", theirs * scale, ours, 20)
