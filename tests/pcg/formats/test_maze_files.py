import json

import pytest
from PIL import Image

import pcg
from support import outside

MAP = "#####\n#S..#\n###E#\n#####\n"


def load(tmp_path, text, name="map.txt", **options):
    (tmp_path / name).write_bytes(text.encode())
    return pcg.load(tmp_path / name, **options)


def test_a_text_map_goes_there_and_back(tmp_path):
    [maze] = pcg.generate("maze", seed=1, options={"checkpoints": [(3, 3)]})
    maze.save(tmp_path / "maze.txt")
    loaded = pcg.load(tmp_path / "maze.txt")
    assert loaded.tiles == maze.tiles
    assert sorted(loaded.entities, key=str) == sorted(maze.entities, key=str)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + MAP.replace("\n", "\r\n"),
        "The first level\n\n" + MAP + "\n\n",
        MAP.replace("\n", "  \n\n"),
        "".join(f"    {row}\n" for row in MAP.split()),
        MAP.lower().rstrip(),
    ],
)
def test_a_map_as_people_save_it_reads_the_same(text, tmp_path):
    assert load(tmp_path, text) == load(tmp_path, MAP)


def test_a_legend_gives_other_glyphs_their_meaning(tmp_path):
    text = MAP.translate(str.maketrans("#.SE", "W EX"))
    legend = {"W": "wall", " ": "floor", "E": "start", "X": "exit"}
    assert load(tmp_path, text, legend=legend) == load(tmp_path, MAP)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MAP.replace("#S..#", "#S.#"), "line 2 has 4 tiles"),
        (MAP.replace("S.", "S§"), "line 2, column 3: unknown glyph '§'"),
        ("\n", "empty"),
        ("." * 5000, "limit"),
    ],
)
def test_a_bad_map_is_refused_with_its_place(text, cause, tmp_path):
    with pytest.raises(pcg.InputError, match=rf"map\.txt: .*{cause}"):
        load(tmp_path, text)


LEVEL = {
    "format": "pcg-level",
    "version": 1,
    "kind": "maze",
    "width": 3,
    "height": 1,
    "tiles": ["..."],
    "entities": [{"type": "start", "x": 0, "y": 0}, {"type": "exit", "x": 2, "y": 0}],
}


@pytest.mark.parametrize(("walkable", "ok"), [(True, True), (False, False)])
def test_declared_terrain_and_not_stored_metrics_decide(walkable, ok, tmp_path):
    legend = {"~": {"name": "water", "walkable": walkable}}
    data = LEVEL | {"tiles": [".~."], "legend": legend, "metrics": {"path_length": 99}}
    report = pcg.check(load(tmp_path, json.dumps(data), "level.json"))
    assert (report.ok, report.metrics.get("path_length")) == (ok, 2 if ok else None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "upgrade"),
        ({"kind": "mase"}, "did you mean 'maze'"),
        ({"width": 4}, "3x1"),
        ({"tiles": ["...", ".."]}, "row 1"),
        ({"entities": [{"type": "start", "x": 3, "y": 0}]}, "outside"),
        ({"entities": [{"type": "start", "x": "0", "y": 0}]}, r"entities\[0\].x"),
        ({"entities": [{"type": "lock", "x": 1, "y": 0}]}, "dungeon"),
    ],
)
def test_a_bad_level_file_is_refused(change, cause, tmp_path):
    with pytest.raises(pcg.InputError, match=cause):
        load(tmp_path, json.dumps(LEVEL | change), "level.json")


def test_whole_numbers_may_have_a_point(tmp_path):
    resaved = json.dumps(json.loads(json.dumps(LEVEL), parse_int=float))
    assert load(tmp_path, resaved, "a.json") == load(tmp_path, json.dumps(LEVEL), "b.json")


def test_a_moving_ai_map_is_checked():
    path = outside.data("movingai") / "arena.map"
    report = pcg.check(path)
    assert report.ok
    assert report.metrics["floor_share"] == pytest.approx(path.read_text().count(".") / 49**2)


def test_the_picture_shows_the_route_on_request(tmp_path):
    maze = load(tmp_path, MAP)
    maze.save(tmp_path / "plain.png")
    maze.save(tmp_path / "route.png", route=True)
    plain, route = (
        Image.open(tmp_path / f"{name}.png").convert("RGB") for name in ("plain", "route")
    )
    assert plain.size == (80, 64)
    on_route, wall = (40, 24), (40, 40)
    assert len({plain.getpixel(on_route), route.getpixel(on_route), plain.getpixel(wall)}) == 3
    assert plain.getpixel(wall) == route.getpixel(wall)
