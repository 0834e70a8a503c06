"""Generated loops, cars and recipes: each is refused, or is judged as shapely judges it."""

import dataclasses
import json
import math
import random

import numpy as np
import pytest
import shapely

import pcg
from pcg.kinds.track import Track, TrackKind
from pcg.kinds.track.plane import pairs
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from support import outside, tracks
from support.damage import blame, damaged
from support.tracks import circle, track_of, turtle


def seeds(quick, slow):
    return pytest.mark.parametrize(
        "seeds", [range(quick), pytest.param(range(quick, slow), marks=pytest.mark.slow)]
    )


def odd_car(rng):
    ranges = {"mass": (1, 1e5), "width": (0.1, 10), "top_speed": (2, 300), "drag": (0, 100)}
    ranges |= {"grip": (0.5, 100), "cornering": (0.5, 100)}
    car = {name: rng.choice(ends) for name, ends in ranges.items() if rng.random() < 0.4}
    return car | rng.choice([{}, {"engine": [[0, 0]]}, {"engine": [[0, 100], [1000, 0]]}])


def odd_track(seed):
    """A scribble, a line, a coil, a staircase or a ring, of any size, width and height."""
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    count = rng.choice([8, 9, 30, 200])
    noise, steps = numbers.normal(size=(count, 2)) @ [1, 1j], np.arange(count)
    shapes = [noise, noise.real + 0j, 1j * abs(steps - count / 2), np.exp(1j * steps)]
    shapes += [noise.cumsum().round(), circle(1, count), circle(count, count) + noise]
    points = rng.choice(shapes)
    points = points * rng.choice([101, 700, 9000]) / abs(points - np.roll(points, 1)).sum()
    line = pairs(points + rng.choice([0, 0, 9e7 + 5e6j]))
    if rng.random() < 0.4:
        line = np.column_stack([line, numbers.random(count) * rng.choice([5, 1e4, 1e8])])
    widths = np.tile(rng.choice([[6, 6], [0.011, 0], [0, 100], [100, 100]]), (count, 1))
    widths = widths + rng.choice([0, 0, 1]) * numbers.random((count, 2)) * (100 - widths)
    return {"centerline": line.tolist(), "widths": widths.tolist(), "car": odd_car(rng)}


@seeds(12, 200)
@pytest.mark.filterwarnings("error")
def test_any_loop_can_be_checked_and_written(seeds, tmp_path):
    for seed in seeds:
        with blame(seed):
            track = TrackKind().from_json(odd_track(seed))
            report = pcg.check(track)
            assert all(map(math.isfinite, report.metrics.values()))
            track.save(tmp_path / "t.png", width=200, route=True)
            assert "S" in track.kind.preview(track, 80)
            for suffix in ("json", "csv", "svg", "glb", "xml"):
                track.save(tmp_path / f"t.{suffix}")
            assert track.steps.max() <= 5 or not report.ok
            again = pcg.load(tmp_path / "t.json")
            assert again == track if report.ok else again.kind.verify(again)
            assert not any('"nan' in (tmp_path / f"t.{s}").read_text() for s in ("svg", "xml"))


@seeds(150, 3000)
def test_a_damaged_csv_file_is_read_or_refused(seeds, tmp_path):
    track_of(circle(30)).save(path := tmp_path / "t.csv")
    for seed, data in damaged(path.read_bytes(), "lines", len(seeds), seeds.start):
        path.write_bytes(data)
        with blame(seed, data):
            assert all(map(math.isfinite, pcg.check(path).metrics.values()))


@pytest.mark.parametrize("gene", [0, 1, 3, 5, -1])
@pytest.mark.parametrize("value", [np.nan, 1e300])
def test_a_row_that_could_crash_a_kernel_is_at_fault(gene, value):
    genome = Resolver(pcg.Recipe("track")).setup(0).generator.genome
    rows = genome.sample(2, stream(1))
    rows[1, gene] = value
    assert genome.fault(rows) and not genome.fault(rows[:1])


def test_a_loop_too_small_for_curvature_to_show_still_overlaps():
    curl = turtle(1500, (18, 360), 1500, (900, 180), 3000, (900, 180)) / 10
    assert [problem.code for problem in pcg.check(track_of(curl, 1)).problems] == ["overlap"]


def edges_are_clear(track):
    edges = [shapely.LinearRing(pairs(track.across(share))) for share in (0, 1)]
    return all(edge.is_simple for edge in edges) and edges[0].disjoint(edges[1])


@seeds(60, 2000)
def test_a_road_of_uneven_width_is_passed_only_if_its_edges_are_clear(seeds):
    verdicts = set()
    for seed in seeds:
        numbers = np.random.default_rng(seed)
        angles = np.outer(np.linspace(0, 2 * np.pi, 400, endpoint=False), np.arange(-4, 5))
        waves = np.exp(1j * angles) @ (numbers.normal(size=(9, 3, 2)) @ [1, 1j])
        line = pairs(circle(300, 400) + 18 * waves[:, 0])
        widths = numbers.choice([0.5, 5, 30], 2) * (1 + np.sin(waves[:, 1:].real / 4))
        track = Track(kind=TrackKind(), centerline=line, widths=widths + 0.01)
        verdicts.add(passed := not track.kind.verify(track))
        assert edges_are_clear(track) or not passed, seed
    assert verdicts == {True, False}


@seeds(40, 600)
def test_whatever_the_recipe_a_track_is_valid_and_on_its_site(seeds):
    made = 0
    for seed in seeds:
        rng = random.Random(seed)
        choices = {
            "width": [1, 3.3, 25, 60],
            "area": [[100, 50], [300, 200], [90, 3000], [1e6, 1e6]],
            "direction": ["clockwise", "counterclockwise"],
            "hills": [0, 0.001, 8, 2000],
        }
        options = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}
        wishes = ["length=205", "length=900", "length>=9000", "hairpins>=4", "corners<=4"]
        wishes += ["min_radius>=45", "longest_straight>=400", "climb>=20", "lap_time<=40"]
        keys = {"options": options, "require": rng.sample(wishes, rng.randrange(3))}
        keys |= {"car": odd_car(rng), "search": {"budget": 100}, "seed": seed}
        with blame(seed, repr(keys), allowed=(pcg.InputError, pcg.GenerationError)):
            [track] = pcg.generate(rng.choice(["track.corners", "track.polar"]), **keys)
            ring, made = shapely.LinearRing(track.centerline[:, :2]), made + 1
            site = shapely.box(0, 0, *options.get("area", [1e9, 1e9])).buffer(0.01)
            assert tracks.is_valid(track) and site.contains(ring.buffer(track.widths[0, 0]))
            assert options.get("direction") != ("clockwise" if ring.is_ccw else "counterclockwise")
            assert dataclasses.replace(track) == track
            rises = np.roll(track.heights, -1) - track.heights
            assert (abs(rises) / track.steps).max() < 0.1801
            assert np.hypot(track.steps, rises).max() <= 5
            assert abs(tracks.curvature(track.points)[0]) < 1 / 490
    assert made >= len(seeds) / 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (lambda: circle(300, 500_001), "500,000"),
        (lambda: circle(16_000, 1000), "to 100 km"),
        (lambda: circle(300, 100) + 2e8, "within ±1e+08"),
    ],
)
def test_a_file_past_a_limit_is_refused_within_caps(line, message, tmp_path):
    np.savetxt(tmp_path / "t.csv", pairs(line()), "%.4f", ",")
    assert message in outside.refusal("check", tmp_path / "t.csv")


def test_an_engine_past_its_limit_is_refused_within_caps(tmp_path):
    data = odd_track(0) | {"kind": "track", "car": {"engine": [[v, 1] for v in range(257)]}}
    (tmp_path / "t.json").write_text(json.dumps(data))
    assert "<= 256" in outside.refusal("check", tmp_path / "t.json")
