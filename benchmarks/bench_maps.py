"""Pictures, which every default run draws, and editors' maps."""

import tempfile
from pathlib import Path

from harness import Row, deadline, duration, side_by_side

import pcg


def bench_picture():
    [level] = pcg.generate("dungeon", seed=1)
    [seconds] = side_by_side(lambda: level.kind.picture(level))
    yield deadline("Draw a 64x48 dungeon", seconds, 0.05)


def bench_editors():
    [level] = pcg.generate("dungeon", seed=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("tmx", "tmj", "ldtk"):
            path = Path(folder, f"level.{name}")
            times = side_by_side(lambda p=path: level.save(p), lambda p=path: pcg.load(p))
            both = " / ".join(map(duration, times))
            yield Row(f"Write / read a 64x48 dungeon as {name}", "", both, "")
