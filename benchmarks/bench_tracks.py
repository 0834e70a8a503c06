"""Tight track requirements, and the lap simulation against TUM's."""

import runpy
from pathlib import Path

from harness import deadline, peer, race, side_by_side, timed

import pcg
from pcg.kinds.track.batch import LoadedTracks

TIGHT = ["length=4950..5050", "lap_time=134.5..135.5", "longest_straight>=700"]
ORACLE = Path(__file__).parents[1] / "tests/support/lap_oracle.py"


def bench_tight_track():
    pcg.generate("track", seed=0, require=TIGHT)
    seconds, _ = timed(lambda: pcg.generate("track", seed=1, count=30, require=TIGHT, workers=1))
    yield deadline(f"A styled track with `{'`, `'.join(TIGHT)}`", seconds / 30, 0.2)


def bench_lap_simulation():
    helpers = peer("trajectory_planning_helpers")
    oracle = runpy.run_path(str(ORACLE))["oracle_lap_time"]
    [track] = pcg.generate("track", seed=1, require=TIGHT)

    def theirs():
        return oracle(helpers, track.curvature, track.steps)

    def ours():
        """Works out the curvature too, which the peer is given."""
        return LoadedTracks(track.kind, [track]).lap.times[0]

    assert abs(ours() / theirs() - 1) < 0.01
    times = side_by_side(theirs, ours, rounds=20)
    yield race("A lap of 5 km, within 1%", "trajectory-planning-helpers", *times, 100)
