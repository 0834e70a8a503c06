"""A flying lap of the centre line, after TUM's quasi-steady-state model.

The speed limit at a point is `min(top_speed, sqrt(cornering / |curvature|))`. What grip the bend
leaves over speeds the car up in a forward pass, and slows it in a backward one.
"""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, FloatArray, IntArray
from ...core.kernel import kernel
from .car import Car

THROTTLE, BRAKE = 1, -1
GRAVITY = 9.81
_CRAWL = 1.0
"""The least squared speed: a car that is too weak for a hill still gets round."""
_ENGINE_STEPS = 1024


class Lap(NamedTuple):
    times: FloatArray
    """Seconds, for each track."""
    speeds: FloatArray
    durations: FloatArray
    """Seconds to the next point."""
    pedals: Array
    """`THROTTLE` where it is full, `BRAKE`, or 0 where the car is held to its grip."""


class _Physics(NamedTuple):
    engine: FloatArray
    """Acceleration by squared speed, so that the passes need no square root."""
    top_speed_squared: float
    grip: float
    cornering: float
    drag_per_kg: float


def drive(
    car: Car, counts: IntArray, steps: FloatArray, curvature: FloatArray, rises: FloatArray
) -> Lap:
    shape = steps.shape
    lap = Lap(np.empty(len(counts)), np.zeros(shape), np.zeros(shape), np.zeros(shape, np.int8))
    _drive(counts, steps, curvature, rises, _physics(car), lap)
    return lap


@functools.lru_cache(maxsize=16)
def _physics(car: Car) -> _Physics:
    speeds = car.top_speed * np.sqrt((np.arange(_ENGINE_STEPS + 1) + 0.5) / _ENGINE_STEPS)
    engine = np.interp(speeds, *np.transpose(car.engine))
    return _Physics(
        engine, *map(float, (car.top_speed**2, car.grip, car.cornering, car.drag / car.mass))
    )


@kernel(allocates=False)
def _drive(
    counts: IntArray,
    steps: FloatArray,
    curvature: FloatArray,
    rises: FloatArray,
    car: _Physics,
    lap: Lap,
) -> None:
    """`lap.speeds` holds squared speeds until the last step."""
    engine, top, grip, cornering, drag = car
    times, speeds, durations, pedals = lap
    per_square, grip_cost = _ENGINE_STEPS / top, grip / cornering
    for track in range(len(counts)):
        count, square = counts[track], speeds[track]
        for i in range(count):
            square[i] = min(top, cornering / abs(curvature[track, i]))

        # Each pass runs on past the start line, until it meets the speeds that it left there.
        i = 0
        for done in range(8 * count):
            after, now = i + 1 if i + 1 < count else 0, square[i]
            spare = grip - now * (grip_cost * abs(curvature[track, i]))
            push = engine[int(now * per_square)]
            pedals[track, i] = THROTTLE if push <= spare else 0
            coasting = now * (1 - 2 * steps[track, i] * drag) - 2 * GRAVITY * rises[track, i]
            reached = coasting + 2 * steps[track, i] * min(push, spare)
            if reached < square[after]:
                square[after] = reached if reached > _CRAWL else _CRAWL
            elif done >= count:
                break
            i = after

        i = count - 1
        for done in range(8 * count):
            after = i + 1 if i + 1 < count else 0
            then = square[after]
            if then < square[i]:
                twice, slope = 2 * steps[track, i], 2 * GRAVITY * rises[track, i]
                # The brakes have the lesser grip of the step's two ends.
                use = grip_cost * abs(curvature[track, after]) - drag
                allowed = then + twice * (grip - then * use) + slope
                use = grip_cost * abs(curvature[track, i]) - drag
                allowed = min(allowed, then + twice * (grip - allowed * use) + slope)
                allowed = allowed if allowed > then else then
            else:
                allowed = top
            if allowed < square[i]:
                square[i], pedals[track, i] = allowed, BRAKE
            elif done >= count:
                break
            i = i - 1 if i else count - 1

        for i in range(count):
            speeds[track, i] = math.sqrt(square[i])
        times[track] = 0.0
        for i in range(count):
            both = speeds[track, i] + speeds[track, i + 1 if i + 1 < count else 0]
            durations[track, i] = 2 * steps[track, i] / both
            times[track] += durations[track, i]
