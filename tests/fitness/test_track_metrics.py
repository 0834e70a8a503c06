import dataclasses
import math

import numpy as np
import pytest
from pytest import approx

import pcg
from pcg.fitness.simulation.track import difficulty
from pcg.kinds.track.car import Car
from support import outside, tracks
from support.lap_oracle import oracle_lap_time
from support.tracks import CIRCUITS, circle, circuit, stadium, track_of, turtle


def metrics(points, **fields):
    return pcg.check(track_of(points, **fields)).metrics


def test_a_circle_has_the_closed_form():
    found = metrics(circle(100), car=Car(drag=0))
    assert found["lap_time"] == approx(2 * math.pi * 100 / math.sqrt(12 * 100), rel=1e-3)
    assert found["top_speed"] == approx(math.sqrt(12 * 100), rel=2e-3)
    assert found["min_radius"] == approx(100, rel=5e-3)
    for name in ("total_turning", "folding", "roundness"):
        assert found[name] == approx(1, abs=2e-3)
    assert found["elongation"] == approx(0, abs=0.01)
    for name in ("longest_straight", "speed_entropy", "difficulty", "side_by_side", "climb"):
        assert found[name] == 0


def test_on_a_circle_drag_takes_its_share_of_the_grip():
    # v² drag / mass = grip (1 - v² / (cornering radius))
    speed = math.sqrt(12 / (3 / 1200 + 1 / 100))
    found = metrics(circle(100), car=Car(drag=3))
    assert found["lap_time"] == approx(2 * math.pi * 100 / speed, rel=2e-3)


def test_a_stadium_has_the_closed_form():
    found = metrics(stadium(1000, 50), car=Car(drag=0, engine=((0, 4),), top_speed=200))
    slow = math.sqrt(12 * 50)
    fast = math.sqrt(slow**2 + 2 * 1000 * 4 * 12 / (4 + 12))
    on_throttle, braking, turning = (fast - slow) / 4, (fast - slow) / 12, math.pi * 50 / slow
    assert found["top_speed"] == approx(fast, rel=0.01)
    assert found["lap_time"] == approx(2 * (on_throttle + braking + turning), rel=0.01)
    assert found["full_throttle"] == approx(on_throttle / (on_throttle + braking + turning), 0.03)
    assert found["longest_straight"] == approx(1000, abs=15)
    assert (found["hairpins"], found["overtaking_spots"]) == (2, 2)
    share = 1000 / (1000 + math.pi * 50)
    two_bins = -share * math.log2(share) - (1 - share) * math.log2(1 - share)
    assert two_bins < found["curvature_entropy"] < two_bins + 0.35


def test_corners_are_counted_by_class_and_direction():
    half = 300, (20, 90), 200, (60, -45), 100, (150, 135)
    found = metrics(turtle(*half, *half))
    assert (found["corners"], found["left_corners"], found["right_corners"]) == (6, 4, 2)
    assert [found[f"{speed}_corners"] for speed in ("slow", "medium", "fast")] == [2, 2, 2]
    assert found["hairpins"] == 0
    assert found["total_turning"] == approx(1.5, rel=0.01)


def test_side_by_side_needs_another_part_of_the_track_close_by():
    assert metrics(stadium(2000, 20))["side_by_side"] > 0.85
    assert metrics(stadium(2000, 100))["side_by_side"] == 0


def test_climb_is_all_the_height_gained_and_a_hill_slows_the_car():
    flat = track_of(stadium(1000))
    heights = 40 * np.sin(np.linspace(0, 2 * np.pi, len(flat.points), endpoint=False)) ** 2
    hilly = dataclasses.replace(flat, centerline=np.column_stack([flat.centerline, heights]))
    assert pcg.check(hilly).metrics["climb"] == approx(80, abs=0.01)
    uphill = len(heights) // 10
    assert hilly.speeds[uphill] != approx(flat.speeds[uphill], abs=0.5)


@pytest.mark.parametrize("name", CIRCUITS)
def test_real_circuits_measure_as_they_do_independently(name):
    line = np.loadtxt(tracks.circuit_path(name), delimiter=",")
    found, expected = pcg.check(circuit(name)).metrics, tracks.survey(line)
    assert found["length"] == approx(expected["length"], rel=1e-3)
    assert found["folding"] == approx(expected["folding"], rel=2e-3)
    assert found["total_turning"] == approx(expected["total_turning"], rel=0.01)
    assert found["min_radius"] == approx(expected["min_radius"], rel=0.08)
    assert found["longest_straight"] == approx(expected["longest_straight"], abs=15)
    for share in ("straight_share", "gentle_share"):
        assert found[share] == approx(expected[share], abs=0.015)


@pytest.mark.parametrize("name", CIRCUITS)
def test_lap_times_agree_with_the_oracle(name):
    points = np.loadtxt(tracks.circuit_path(name), delimiter=",")[:, :2] @ [1, 1j]
    helpers = outside.module("trajectory_planning_helpers")
    expected = oracle_lap_time(helpers, tracks.curvature(points), abs(np.roll(points, -1) - points))
    assert pcg.check(circuit(name)).metrics["lap_time"] == approx(expected, rel=0.01)


def test_difficulty_rises_with_harder_braking_and_a_narrower_road():
    def share(straight, width):
        return metrics(stadium(straight, 15), width=width)["difficulty"]

    assert share(40, 12) < share(900, 12) < share(900, 5)
    assert share(900, 12) > share(900, 28)


def test_the_search_sees_the_mean_of_the_laps_that_check_plays():
    batch = tracks.generated()[0].kind.batch(tracks.generated())
    played = difficulty(batch)
    batch.trial = 1
    expected = difficulty(batch)
    assert not np.array_equal(played, expected)
    assert (abs(played - expected) < 3.5 * np.sqrt(expected * (1 - expected) / 200)).all()
