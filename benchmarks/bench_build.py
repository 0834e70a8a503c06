"""Campaigns, a build with nothing to do, and memory. Each build is a process of its own."""

import functools
import subprocess
import tempfile
from pathlib import Path

from harness import PCG, Row, deadline, duration, side_by_side, timed, usage

RAMP = "require.difficulty = { from = 0.1, to = 0.7, within = 0.05 }\nseed = 1\n"
DUNGEONS = f'generator = "dungeon"\n{RAMP}variety.min_difference = 0.3\n'
TRACKS = f'generator = "track"\n{RAMP}'
MAZES = 'generator = "maze.seed"\nsize = [15, 11]\nseed = 1\noutput.formats = ["json"]\n'


def pcg(*args):
    subprocess.run([PCG, *args], capture_output=True, check=True)


def builder(scratch, recipe, count, *flags, run=pcg):
    """A call that builds `count` levels, after a build of one has compiled what it needs."""
    path = Path(tempfile.mkdtemp(dir=scratch), "levels.toml")
    for levels in (1, count):
        path.write_text(f"{recipe}count = {levels}\n")
        if levels == 1:
            pcg("build", path, "-o", path.with_name("warm"))
    return lambda: run("build", path, "-o", path.with_name("out"), *flags)


def bench_campaigns():
    with tempfile.TemporaryDirectory() as scratch:
        dungeons = builder(scratch, DUNGEONS, 50)
        yield deadline("Build 50 varied dungeons, difficulty 0.1 to 0.7", timed(dungeons)[0], 30)
        helping, again = side_by_side(lambda: pcg("--help"), dungeons, rounds=10)
        times = (
            f"pcg --help {duration(helping)}",
            duration(again),
            f"{again / helping:.2f}x as long",
        )
        yield Row("The same build, with nothing to do", *times, "≤ 2x", again <= 2 * helping)
        tracks = builder(scratch, TRACKS, 12)
        yield deadline("Build 12 tracks, difficulty 0.1 to 0.7", timed(tracks)[0], 30)


def bench_memory():
    with tempfile.TemporaryDirectory() as scratch:
        run = functools.partial(usage, PCG)
        builds = (builder(scratch, MAZES, n, "--workers", "1", run=run) for n in (1_000, 10_000))
        few, many = (build().megabytes for build in builds)
    peaks = f"1,000 of them {few:.0f} MB", f"{many:.0f} MB", f"{many / few:.2f}x"
    yield Row("Peak memory of a build of 10,000 small mazes", *peaks, "flat", many < 1.15 * few)
