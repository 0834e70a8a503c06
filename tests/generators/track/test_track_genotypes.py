import numpy as np
import pytest
import shapely
from pytest import approx

import pcg
from pcg.generators.track import fillets
from support import tracks
from support.tracks import REAL_RANGES, generated, is_valid

BOTH = pytest.mark.parametrize("generator", ["track.corners", "track.polar"])


def one(generator="track", **keys):
    [track] = pcg.generate(generator, seed=2, **keys)
    assert is_valid(track)
    return track


def in_real_ranges(track):
    found = tracks.survey(track.centerline)
    return all(low <= found[name] <= high for name, (low, high) in REAL_RANGES.items())


def test_a_hundred_default_tracks_pass_for_real_circuits():
    ours = generated(count=100)
    assert all(map(is_valid, ours))
    assert sum(not tracks.is_star_shaped(track.centerline) for track in ours) >= 95
    assert sum(map(in_real_ranges, ours)) >= 90
    for track in ours:
        assert abs(np.roll(tracks.curvature(track.points), 40)[:70]).max() < 1 / 500
        assert 4.5 < track.steps.min() <= track.steps.max() <= 5


def test_default_tracks_vary_as_much_as_real_ones():
    real = tracks.mean_procrustes_distance([tracks.circuit(n).centerline for n in tracks.CIRCUITS])
    ours = tracks.mean_procrustes_distance([track.centerline for track in generated(count=100)])
    assert ours == approx(real, rel=0.05)


def test_polar_tracks_are_valid():
    assert all(map(is_valid, generated("track.polar", 3)))


@BOTH
def test_length_lap_time_and_straight_are_met_together(generator):
    require = ["length=4950..5050", "lap_time=134.5..135.5", "longest_straight>=700"]
    track = one(generator, require=require)
    found = tracks.survey(track.centerline)
    assert 4950 <= found["length"] <= 5050
    assert found["longest_straight"] > 690
    assert 134.5 <= pcg.check(track).metrics["lap_time"] <= 135.5


@pytest.mark.parametrize(("length", "width", "corners"), [(600, 6, 6), (20_000, 12, 30)])
def test_kart_tracks_and_road_courses(length, width, corners):
    track = one(require={"length": length})
    assert shapely.LinearRing(track.centerline).length == approx(length, rel=0.01)
    assert (track.widths == width / 2).all()
    assert track.metrics["corners"] >= corners


@BOTH
def test_tracks_are_valid_without_style(generator):
    assert all(map(is_valid, pcg.generate(generator, seed=3, count=12, objectives={}, workers=1)))


@BOTH
@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
def test_the_options(generator, direction):
    options = {"width": 9, "area": [500, 800], "direction": direction, "hills": 20}
    track = one(generator, options=options, objectives={})
    ring = shapely.LinearRing(track.centerline[:, :2])
    assert shapely.box(-0.01, -0.01, 500, 800).contains(ring.buffer(4.5))
    assert ring.is_ccw == (direction == "counterclockwise")
    assert (track.widths == 4.5).all()
    assert (track.heights.min(), track.heights.max()) == (0, 20)
    rises = np.roll(track.heights, -1) - track.heights
    assert np.hypot(track.steps, rises).max() <= 5
    assert (abs(rises) / track.steps).max() <= 0.18


@pytest.mark.parametrize("area", [(2000, 120), (120, 2000)])
def test_a_lap_stretches_along_a_narrow_area(area):
    for track in pcg.generate("track", seed=1, count=3, size=area, workers=1):
        assert is_valid(track)
        assert (track.centerline.max(axis=0) <= np.subtract(area, 6)).all()
        assert track.metrics["length"] > 2400
        assert track.metrics["corners"] >= 8


@pytest.mark.parametrize("keys", [{"size": (120, 80)}, {"require": "length=300"}])
def test_a_short_polar_lap_has_fewer_control_points(keys):
    one("track.polar", **keys)


@pytest.mark.parametrize("aside", [0, 1e-5, -1e-3, 0.1])
def test_vertices_in_line_leave_no_gap_in_the_lap(aside):
    vertices = [[0, 0, 50], [400, aside, 50], [800, 0, 50], [800, 400, 50], [0, 400, 50]]
    row, points = np.array([[2000, 5, 0, *np.ravel(vertices)]]), np.zeros((1, 500), complex)
    fillets.trace(row, np.array([500]), points, 1.0, np.empty(5, fillets.CORNER))
    assert abs(points - np.roll(points, 1))[0] == approx(4, abs=0.01)


def test_a_long_lap_folds_into_a_small_area():
    track = one(size=(900, 600), require="length=4000")
    assert (track.centerline.max(axis=0) <= [894, 594]).all()


@pytest.mark.parametrize(
    "require",
    [
        "climb=60",
        "corners=28",
        "corners<=6",
        "min_radius>=60",
        "lap_time=60",
        "difficulty=0.7..0.8",
    ],
)
def test_the_defaults_follow_what_is_required(require):
    assert pcg.check(one(require=require), require=require).ok


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"require": ["length=5000", "lap_time<=60"]}, "top speed"),
        ({"require": ["length<=1000", "longest_straight>=600"]}, "raise the length"),
        ({"require": "length=120"}, "starting grid"),
        ({"require": "longest_straight<=20"}, "starting grid"),
        ({"require": "min_radius<=5"}, "options.width"),
        ({"require": "corners>=5000"}, "room for no more"),
        ({"require": "top_speed>=80"}, "car.top_speed"),
        ({"require": "length=5000", "options": {"area": [100, 100]}}, "Raise the area"),
        ({"require": "climb>=10", "options": {"hills": 0}}, "options.hills"),
    ],
)
def test_the_plainly_impossible_is_refused_with_the_reason(keys, reason):
    with pytest.raises(pcg.ImpossibleError, match=reason):
        pcg.generate("track", **keys)


def test_a_size_in_tiles_is_refused():
    with pytest.raises(pcg.InputError, match="size: it is in metres"):
        pcg.generate("track", size=(41, 31))


@pytest.mark.parametrize("name", ["Catalunya", "Monza", "Zandvoort"])
def test_a_search_can_start_from_a_real_circuit(name):
    real = tracks.circuit(name)
    lap_time = 1.06 * pcg.check(real).metrics["lap_time"]
    track = one(search={"start_from": real}, require={"lap_time": lap_time}, objectives={})
    assert tracks.mean_procrustes_distance([real.centerline, track.centerline]) < 0.15
    assert np.sign(track.curvature.sum()) == np.sign(real.curvature.sum())


def test_the_front_of_the_two_entropies(cli, tmp_path):
    goals = "--maximize", "curvature_entropy", "--maximize", "speed_entropy"
    options = "--search", "nsga2", "--front", "--budget", 1500, "--seed", 1, "--format", "json"
    assert cli("generate", "track", *goals, *options, "-o", "out").exit_code == 0
    assert list(tmp_path.glob("out/*front*.png"))
    front = [pcg.check(path).metrics for path in tmp_path.glob("out/track-[0-9]*.json")]
    points = sorted((m["curvature_entropy"], m["speed_entropy"]) for m in front)
    assert len(points) > 1
    assert (np.diff(points, axis=0)[:, 1] < 0).all()
