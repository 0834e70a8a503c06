import functools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image
from pytest import approx

import pcg
from support import gltf, tracks
from support.torcs import Torcs

RECIPES = {
    "default": {},
    "hills": {"options": {"hills": 40}},
    "kart": {"require": "length=600", "car": "kart"},
    "polar": {"generator": "track.polar"},
}
EACH = pytest.mark.parametrize("name", [*RECIPES, "Spa"])


@functools.cache
def track_named(name):
    if name not in RECIPES:
        return tracks.circuit(name)
    return pcg.generate(pcg.Recipe(**{"generator": "track", "seed": 6} | RECIPES[name]))[0]


def assert_races_in_torcs(track, folder):
    game = Torcs(folder, track)
    survey, result = game.survey(), game.race()
    assert np.linalg.norm([survey[f"Delta {axis}"] for axis in "XYZ"]) < 0.05
    assert abs(survey["Delta Ang"]) < 1e-4
    assert survey["length"] == approx(track.steps.sum(), rel=2e-3)
    assert survey["ZSize"] == approx(np.ptp(track.heights), abs=0.2)
    assert result["laps"] == 2
    assert result["best lap time"] < pcg.check(track, "track").metrics["lap_time"] * 1.1


@EACH
def test_a_torcs_bot_laps_it_and_it_closes(name, tmp_path):
    assert_races_in_torcs(track_named(name), tmp_path)


@pytest.mark.slow
def test_many_tracks_race_in_torcs(tmp_path):
    long = pcg.generate("track", seed=1, require="length=20000")
    for number, track in enumerate([*tracks.generated(count=30), *long]):
        assert_races_in_torcs(track, tmp_path / str(number))


@pytest.mark.slow
@EACH
def test_torcs_can_make_the_scenery(name, tmp_path):
    Torcs(tmp_path, track_named(name)).survey("-a")
    assert (tmp_path / "data/tracks/road/ours/ours-msh.ac").stat().st_size > 10_000


@EACH
def test_the_torcs_segments_follow_the_road(name, tmp_path):
    track = track_named(name)
    track.save(tmp_path / "t.xml")
    text = re.sub("&default-surfaces;", "", (tmp_path / "t.xml").read_text())
    points, heading = [0j], 1 + 0j
    for segment in ElementTree.fromstring(text).find(".//section[@name='Track Segments']"):
        values = {value.get("name"): value.get("val") for value in segment}
        if values["type"] == "str":
            points.append(points[-1] + heading * float(values["lg"]))
            continue
        side = 1j if values["type"] == "lft" else -1j
        turn = np.exp(side * float(values["arc"]))
        points.append(points[-1] + heading * side * float(values["radius"]) * (1 - turn))
        heading *= turn
    middle = track.across(0.5)
    ahead = middle[1] - middle[-1]
    placed = np.array(points) * ahead / abs(ahead) + middle[0]
    ring = shapely.LinearRing(np.column_stack([middle.real, middle.imag]))
    assert shapely.distance(ring, shapely.points(placed.real, placed.imag)).max() < 0.6


def test_a_files_name_stays_text_in_torcs(tmp_path):
    track_named("kart").save(tmp_path / 'a&b <"c">.xml')
    text = (tmp_path / 'a&b <"c">.xml').read_text().replace("&default-surfaces;", "")
    assert ElementTree.fromstring(text).get("name") == "a_b __c__"


@EACH
def test_the_glb_is_valid_and_is_the_road_facing_up(name, tmp_path):
    track = track_named(name)
    track.save(tmp_path / "t.glb")
    assert gltf.complaints(tmp_path / "t.glb") == []
    scene = trimesh.load(tmp_path / "t.glb")
    assert {*scene.geometry} == {"road", "right_kerbs", "left_kerbs", "start_line"}
    assert [node for node in scene.graph.nodes if node.endswith("-col")] == ["road-col"]
    for mesh in scene.geometry.values():
        assert mesh.face_normals[:, 1].min() > 0.9
        assert np.ptp(mesh.visual.uv, axis=0).min() >= 1
    road = scene.geometry["road"]
    assert road.area == approx((track.steps * track.widths.sum(axis=1)).sum(), rel=0.01)
    x, height, z = road.vertices.T
    ring = shapely.LinearRing(track.centerline[:, :2])
    assert shapely.distance(ring, shapely.points(x, -z)).max() < track.widths.max() + 0.01
    assert height.max() == approx(track.heights.max(), abs=1e-3)
    forwards = scene.graph["checkpoint_0"][0][:3, 2]
    assert forwards[0] - 1j * forwards[2] == approx(track.headings[0], abs=1e-3)


def test_the_svg_shows_the_corners_and_a_true_scale_bar(tmp_path):
    track = track_named("default")
    track.save(tmp_path / "t.svg")
    svg = ElementTree.parse(tmp_path / "t.svg").getroot()
    *numbers, scale, _, top = [text.text for text in svg.findall("{*}text")]
    assert top == "252 km/h"
    assert len(numbers) >= track.metrics["corners"] - 1
    lines = [np.array(re.split("[ ,]", e.get("points")), float) for e in svg.findall("{*}polyline")]
    pixels_a_metre = np.ptp(lines[0][::2]) / np.ptp(track.points.real)
    assert np.ptp(lines[-1][::2]) == approx(pixels_a_metre * int(scale.split()[0]), rel=1e-3)


@pytest.mark.parametrize("width", [0, 1, 300])
def test_the_png_has_the_asked_width(width, tmp_path):
    track_named("kart").save(tmp_path / "t.png", width=width, route=True)
    image = Image.open(tmp_path / "t.png")
    assert image.width == (width or 1200)
    if not width:
        assert (229, 50, 59) in {colour for _, colour in image.getcolors(2**20)}
