"""Pictures, which every default run draws."""

from harness import deadline, side_by_side

import pcg


def bench_picture():
    [level] = pcg.generate("dungeon", seed=1)
    [seconds] = side_by_side(lambda: level.kind.picture(level))
    yield deadline("Draw a 64x48 dungeon", seconds, 0.05)
