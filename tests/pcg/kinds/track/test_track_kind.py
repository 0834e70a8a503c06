import dataclasses
import json

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import pcg
from pcg.kinds.track.plane import pairs
from support import tracks
from support.tracks import CIRCUITS, circle, circuit, generated, stadium, track_of, turtle


def codes(track):
    return {problem.code for problem in pcg.check(track).problems}


def waisted(gap):
    """Two lobes, whose centre lines come within `gap` metres at x = 0."""
    angles = np.linspace(0, 2 * np.pi, 600, endpoint=False)
    return 500 * np.cos(angles) + 1j * np.sin(angles) * (gap / 2 + 600 * np.cos(angles) ** 2)


@pytest.mark.parametrize("name", sorted({*CIRCUITS} - {"Suzuka"}))
def test_real_circuits_pass(name):
    assert pcg.check(circuit(name)).problems == []


def test_suzukas_crossing_is_reported_with_its_place():
    [problem] = pcg.check(circuit("Suzuka")).problems
    line = np.loadtxt(tracks.circuit_path("Suzuka"), delimiter=",")[:, :2]
    crossing = shapely.LineString(line[:700]).intersection(shapely.LineString(line[701:]))
    assert problem.code == "overlap"
    assert crossing.distance(shapely.Point(problem.at)) < 10


def test_roads_overlap_exactly_when_their_edges_touch():
    assert codes(track_of(waisted(12.2))) == set()
    [problem] = pcg.check(track_of(waisted(11.8))).problems
    assert problem.code == "overlap"
    assert problem.at == approx((0, 5.9), abs=5)


@pytest.mark.parametrize(("right", "left", "expected"), [(11, 1, set()), (1, 11, {"overlap"})])
def test_each_side_has_its_own_width(right, left, expected):
    track = track_of(waisted(16))
    assert codes(dataclasses.replace(track, widths=track.widths * 0 + [right, left])) == expected


def test_a_thin_road_that_crosses_between_two_points_overlaps():
    angles = np.linspace(0.003, 2 * np.pi, 800, endpoint=False)
    assert codes(track_of(400 * np.cos(angles) + 200j * np.sin(2 * angles), 0.2)) == {"overlap"}


@given(st.integers(0, 10**6), st.floats(1, 40))
def test_overlaps_agree_with_shapely(seed, width):
    waves = np.random.default_rng(seed).normal(size=(9, 2)) @ [1, 1j] * 18
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    points = circle(300, 400) + np.exp(1j * np.outer(angles, np.arange(-4, 5))) @ waves
    found = codes(track_of(points, width))
    assert tracks.is_valid(track_of(points, width * 0.97)) or found
    assert not (tracks.is_valid(track_of(points, width * 1.03)) and "overlap" in found)


def test_a_bend_is_too_tight_for_a_road_wider_than_its_diameter():
    rounded_square = turtle(*[100, (15, 90), 100] * 4)
    assert codes(track_of(rounded_square, 28)) == set()
    assert codes(track_of(rounded_square, 32)) == {"too_tight"}


@pytest.mark.parametrize("degrees", [30, 45, 90])
@pytest.mark.parametrize("side", [290, 411])
def test_a_short_bend_that_folds_is_not_smoothed_away(degrees, side, tmp_path):
    def polygon(radius):
        """Tenths of a metre apart."""
        return turtle(*[10 * side, (10 * radius, degrees)] * (360 // degrees)) / 10

    assert codes(track_of(polygon(6.3))) == set()
    track_of(polygon(5.7)).save(tmp_path / "t.json")
    assert codes(tmp_path / "t.json") == {"too_tight"}


def test_a_sharp_corner_and_a_cusp_are_too_tight():
    side = np.arange(0, 200, 5.0)
    square = np.concatenate([side, 200 + 1j * side, 200 + 200j - side, 200j - 1j * side])
    assert codes(track_of(square)) == {"too_tight"}
    assert "too_tight" in codes(track_of(np.concatenate([side, 200 - side]) + 0j))


def test_an_open_loop_is_reported_unless_the_first_point_is_repeated():
    line = stadium()[:-200]
    [problem] = pcg.check(track_of(line)).problems
    assert (problem.code, problem.at) == ("open_loop", approx((-200, 0), abs=1))
    assert codes(track_of(np.append(line, line[0]))) == set()


def test_a_last_step_of_five_metres_closes_a_loop_of_shorter_ones():
    assert codes(track_of(stadium()[:-4])) == set()
    assert codes(track_of(stadium()[:-5])) == {"open_loop"}


def test_a_track_that_starts_in_a_cusp_can_be_drawn(tmp_path):
    side = np.arange(0, 200, 5.0)
    track_of(np.concatenate([side, 200 - side]) + 0j).save(tmp_path / "t.svg")
    assert "nan" not in (tmp_path / "t.svg").read_text().replace("dominant", "")


def test_only_a_generated_track_must_start_on_a_straight():
    track = track_of(np.roll(stadium(), -340))
    assert track.kind.verify(track) == []
    assert "start" in track.kind.verify(track, generated=True)[0].message


@pytest.mark.parametrize("count", [24, 100, 377, 20_000])
def test_sparse_and_dense_points_measure_the_same(count):
    track = track_of(circle(300, count))
    assert track.steps.max() <= 5
    assert track.steps.sum() == approx(2 * np.pi * 300, rel=1e-3)
    assert 1 / track.curvature == approx(300, rel=0.03)
    assert dataclasses.replace(track) == track


def test_difference_ignores_place_turn_and_start():
    first, *others = generated()
    moved = track_of(np.roll(first.points, 333) * np.exp(1j) + 5000)
    assert first.kind.difference(first, moved) < 0.01
    for other in others:
        assert 0.25 < first.kind.difference(first, other) == first.kind.difference(other, first) < 1


@pytest.mark.parametrize("name", ["Monza", "Spa", "Zandvoort"])
def test_the_racing_line_keeps_to_the_road_and_is_about_as_quick_as_tums(name):
    track = circuit(name)
    line = track.racing_line @ [1, 1j]
    leftwards = ((line - track.points) / track.headings).imag
    assert (leftwards <= track.widths[:, 1] - 1).all()
    assert (-leftwards <= track.widths[:, 0] - 1).all()
    theirs = pcg.check(tracks.circuit_path(name, "racelines")).metrics["lap_time"]
    assert pcg.check(track_of(line)).metrics["lap_time"] < 1.03 * theirs


def test_the_level_file_has_a_grid_checkpoints_and_numbered_corners(tmp_path):
    track = generated()[0]
    track.save(tmp_path / "t.json")
    file = json.loads((tmp_path / "t.json").read_text())
    ring = shapely.LinearRing(file["centerline"])
    ahead = np.subtract(file["centerline"][1], file["centerline"][0]) @ [1, 1j]
    assert len(file["grid"]) == 20
    for slot in file["grid"]:
        assert 1 < ring.distance(shapely.Point(slot["at"])) < 5
        assert 0 < ring.length - ring.project(shapely.Point(slot["at"])) < 220
        assert np.exp(1j * np.radians(slot["heading"])) == approx(ahead / abs(ahead), abs=0.05)
    for gate in file["checkpoints"]:
        assert ring.crosses(shapely.LineString([gate["right"], gate["left"]]))
        assert ring.project(shapely.Point(gate["at"])) == approx(gate["distance"], abs=0.1)
    corners = file["corners"]
    assert [c["number"] for c in corners] == list(range(1, track.metrics["corners"] + 1))
    assert corners == sorted(corners, key=lambda corner: corner["distance"])
    assert sum(c["class"] == "slow" for c in corners) == track.metrics["slow_corners"]
    assert len(file["racing_line"]) == len(file["centerline"])


def test_the_car_travels_in_the_file_and_a_recipe_can_replace_it(tmp_path):
    [track] = pcg.generate("track", seed=1, car={"top_speed": 40}, objectives={})
    track.save(tmp_path / "t.json")
    assert pcg.check(tmp_path / "t.json").metrics["top_speed"] == 40
    assert pcg.check(tmp_path / "t.json", "track").metrics["top_speed"] == 40
    assert (
        pcg.check(tmp_path / "t.json", pcg.Recipe("track", car="kart")).metrics["top_speed"] == 30
    )


def test_a_point_that_is_not_a_number_is_refused():
    with pytest.raises(pcg.InputError, match="point 64 is at"):
        track_of(np.append(circle(50), np.nan))


LINE = pairs(circle(50)).tolist()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"centerline": []}, "from 8 to 500,000 points; got 0"),
        ({"centerline": [[1e300, 0], *LINE[1:]]}, "point 0 is at"),
        ({"centerline": [*LINE[:-1], [1, 2, 3]]}, "a height, or none"),
        ({"centerline": [[x / 1e4, y / 1e4] for x, y in LINE]}, "give x and y in metres"),
        ({"centerline": [[0, 0]] * (len(LINE) - 1) + [[200, 0]]}, "different points"),
        ({"widths": [[6, 6]]}, "for each of the 64 points"),
        ({"widths": [[-1, 6]] * len(LINE)}, "point 0 has the widths"),
        ({"car": "cart"}, "did you mean 'kart'"),
        ({"car": {"mass": 0}}, "car.mass"),
        ({"car": {"engine": [[30, 2], [10, 5]]}}, "rising speed"),
    ],
)
def test_a_bad_level_file_is_refused_with_the_cause(tmp_path, changes, message):
    data = {"kind": "track", "centerline": LINE, "widths": [[6, 6]] * len(LINE)} | changes
    (tmp_path / "t.json").write_text(json.dumps(data))
    with pytest.raises(pcg.InputError, match=message):
        pcg.load(tmp_path / "t.json")
