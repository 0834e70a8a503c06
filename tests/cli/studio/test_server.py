import contextlib
import io
import socket
import sqlite3
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import pcg
from pcg.recipe.toml_text import document
from support import outside
from support.mazes import confirm
from support.studio import Studio


def unpacked(response, folder):
    zipfile.ZipFile(io.BytesIO(response.content)).extractall(folder)
    return sorted(folder.iterdir())


def refusal(studio, path, status=400, **body):
    response = studio.http.post(path, json=body)
    assert response.status_code == status
    return response.json()["error"]


def test_a_pick_is_kept_and_going_back_starts_a_branch(studio):
    first = studio.generation()
    studio.mark(first["levels"][4], picked=True)
    second = studio.generation(parent=first["id"])
    assert studio.content(second["levels"][0]) == studio.content(first["levels"][4])
    studio.mark(second["levels"][2], rating=5)
    assert studio.get(f"generations/{second['id']}/taste")["choices"] == 2
    branch = studio.generation(parent=first["id"], steer=False)
    assert {level["origin"] for level in branch["levels"]} == {"kept", "relative"}
    assert studio.get(f"generations/{branch['id']}/taste")["choices"] == 1


def test_edits_and_pins_hold_in_the_gallery_the_map_and_the_saved_recipe(studio, cli, tmp_path):
    first = studio.generation()
    studio.mark(first["levels"][0], picked=True)
    sketch = ["?" * 21] * 5 + ["?????" + "." * 5 + "?" * 11] * 3 + ["?" * 21] * 7
    edits = {"require": {"path_length": None, "turns": 14}, "sketch": sketch}
    second = studio.generation(parent=first["id"], edits=edits)
    chart = studio.generation(f"generations/{second['id']}/map", features=["spread", "dead_ends"])
    widths = chart["grid"]["widths"]
    assert len(chart["levels"]) > 9 and chart["grid"]["cells"] == [
        [level["metrics"]["spread"] // widths[0], level["metrics"]["dead_ends"] // widths[1]]
        for level in chart["levels"]
    ]
    shown = [(studio.content(x)["tiles"], x["metrics"]) for x in second["levels"] + chart["levels"]]

    saved = unpacked(studio.http.get(f"generations/{second['id']}/recipe?taste=1"), tmp_path)
    assert cli("generate", saved[1], "-o", "out").exit_code == 0
    made = pcg.load(next(tmp_path.glob("out/*-000.json")))
    assert "taste" in made.metrics and made.provenance["recipe"]["require"] == {"turns": 14}
    for tiles, metrics in [*shown, (made.tiles, made.metrics)]:
        assert metrics["turns"] == 14 and {row[5:10] for row in tiles[5:8]} == {"....."}


def test_a_recipe_survives_being_written():
    data = {"a b": 'x"\\\n\x7f😀', "size": [3, 4], "objectives": {}, "o": {"rows": ["#" * 60] * 3}}
    data["level"] = {"17": {"require": {"keys": {"min": 1.5}}, "on": True}}
    assert tomllib.loads(document(data)) == data


def test_a_broken_painting_is_shown_but_not_kept(studio):
    generation = studio.generation()
    level = studio.content(generation["levels"][0])
    path = f"generations/{generation['id']}"
    assert studio.post(f"{path}/levels", level=level)["origin"] == "painted"
    x, y = (level["entities"][1][axis] for axis in "xy")
    level["tiles"][y] = level["tiles"][y][:x] + "#" + level["tiles"][y][x + 1 :]
    assert studio.post(f"{path}/check", level=level)["problems"][0]["at"] == [x, y]
    assert "cannot be kept" in refusal(studio, f"{path}/levels", level=level)


def test_every_format_exports(studio, tmp_path):
    ids = ",".join(str(level["id"]) for level in studio.generation()["levels"][:2])
    formats = studio.get("project")["formats"]
    response = studio.http.get("v1/export", params={"levels": ids, "formats": ",".join(formats)})
    files = unpacked(response, tmp_path)
    assert len(files) >= 2 * len(formats)
    tiled = next(file for file in files if file.suffix == ".tmx")
    confirm(tiled.with_suffix(".json"))
    assert pcg.load(tiled) == pcg.load(tiled.with_suffix(".json"))


def test_a_persons_plays_become_metrics_and_an_agents_do_not(studio, tmp_path):
    generation = studio.generation()
    for level in generation["levels"][:3]:
        solution = studio.content(level)["solution"]
        back = dict(zip("UDLR", "DURL", strict=True))[solution[0]]
        game = studio.post(f"levels/{level['id']}/games")
        end = studio.post(f"games/{game['id']}", moves=solution[0] + back + solution)
        assert end["outcome"] == "won"
        studio.post(f"games/{game['id']}", give_up=True)
    game = studio.post(f"levels/{level['id']}/games", agent="astar")
    assert studio.post(f"games/{game['id']}", moves=game["script"])["outcome"] == "won"
    played = studio.get(f"levels/{level['id']}")
    assert played["plays"] == 1 and played["merit"] > 0
    assert played["play_metrics"]["backtracking"] == round(2 / (len(solution) + 2), 4)
    model = tmp_path / "model.json"
    model.write_bytes(
        studio.http.get(f"generations/{generation['id']}/models/backtracking").content
    )
    [maze] = pcg.generate("maze", size=(21, 15), seed=1, metrics={"lost": {"model": model}})
    assert -0.2 < maze.metrics["lost"] < 0.3


def test_a_game_gets_the_level_that_generate_gives_and_can_check_it(studio, recipe):
    level = studio.post("v1/generate", seed=5, require={"turns": 12})["level"]
    [same] = pcg.generate(recipe, seed=5, require={"turns": 12})
    assert tuple(level["tiles"]) == same.tiles
    assert studio.post("v1/check", level=level)["ok"]
    report = studio.post("v1/check", level=level, require={"turns": 13})
    assert [problem["code"] for problem in report["problems"]] == ["requirement"]
    assert "impossible" in refusal(studio, "v1/generate", 422, require={"path_length": 5000})


def test_no_part_of_a_request_is_silently_ignored(studio, tmp_path):
    assert "name the player" in refusal(studio, "v1/generate", win_rate=0.3)
    assert "name the player" in refusal(studio, "v1/generate", metric="turns")
    one, two = (studio.post("v1/generate")["id"] for _ in range(2))
    both = studio.http.get(f"v1/export?levels={one}&levels={two}&formats=json, txt")
    assert [path.suffix for path in unpacked(both, tmp_path)] == [".json", ".txt"] * 2
    assert "did you mean 'formats'" in studio.http.get(f"v1/export?levels={one}&format=tmx").text
    assert "missing key 'levels'" in studio.http.get("v1/export").text


def test_each_player_is_steered_by_their_own_results(studio):
    values = {}
    for player, outcome in (("ace", "won"), ("'; DROP TABLE plays", "gave_up")):
        for _ in range(4):
            answer = studio.post("v1/generate", player=player, win_rate=0.5)
            studio.post("v1/plays", level=answer["id"], player=player, outcome=outcome, seconds=3)
        values[outcome] = len(answer["level"]["solution"])
    assert 30 <= values["gave_up"] < 45 and 75 < values["won"] <= 90


def test_long_searches_show_progress_block_nothing_and_can_be_cancelled(studio):
    level = studio.generation()["levels"][0]
    before = studio.get("generations")["generations"]
    jobs = [studio.post("generations", budget=1_000_000)["job"] for _ in range(4)]
    assert "running already" in refusal(studio, "generations", 429)
    assert studio.mark(level, favourite=True)["favourite"]
    while (news := studio.get(f"jobs/{jobs[0]}"))["evaluations"] == 0:
        pass
    assert news["evaluations"] < news["budget"]
    for job in jobs:
        studio.call("DELETE", f"jobs/{job}")
    assert all(studio.wait({"job": job})["cancelled"] for job in jobs)
    assert studio.get("generations") == {"generations": before, "running": []}


def test_two_tabs_at_once_lose_nothing_even_to_kill_9(recipe, tmp_path):
    with Studio(tmp_path, recipe, "--db", "work.db") as studio:
        first = studio.generation()

        def tab(marks):
            for level in first["levels"]:
                studio.mark(level, **marks)
            child = studio.generation(parent=first["id"], budget=200)
            studio.mark(child["levels"][3], picked=True)
            return child["id"]

        with ThreadPoolExecutor() as pool:
            children = set(pool.map(tab, [{"picked": True}, {"rating": 4}]))
    with Studio(tmp_path, recipe, "--db", "work.db") as studio:
        levels = studio.get(f"generations/{first['id']}")["levels"]
        assert {(level["picked"], level["rating"]) for level in levels} == {(True, 4)}
        assert len(children) == 2
        for child in children:
            levels = studio.get(f"generations/{child}")["levels"]
            assert [level["picked"] for level in levels] == [n == 3 for n in range(9)]
        assert studio.generation(parent=child)["levels"][0]["origin"] == "kept"
    # Under another recipe, the old genomes would mean something else.
    with Studio(tmp_path, "--db", "work.db") as studio:
        assert {level["origin"] for level in studio.generation(parent=child)["levels"]} == {"fresh"}


def test_it_listens_on_loopback_only(studio):
    connections = outside.module("psutil").Process(studio.process.pid).net_connections()
    assert [one.laddr.ip for one in connections if one.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_is_refused(studio, headers):
    for method in ("GET", "POST"):
        response = studio.http.request(method, "generations", headers=headers)
        assert response.status_code == 403 and "foreign" in response.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"plugins": ["mine.py"]}, "unknown key 'plugins'"),
        ({"metrics": {"m": {"command": ["true"]}}}, "unknown key 'metrics'"),
        ({"options": {"sketch": "map.txt"}}, "unknown key 'options'"),
        ({"search": {"start_from": "map.txt"}}, "unknown key 'search'"),
        ({"sketch": "map.txt"}, "sketch: expected a list"),
        ({"sketch": ["map.txt"]}, "sketch[0]"),
        ({"generator": "other.toml"}, "unknown generator"),
        ({"require": {"turns": {"python": "mine.py:f"}}}, "unknown key 'python'"),
        ({"win_rate": 1}, "win_rate"),
    ],
)
def test_a_request_names_no_code_or_file(studio, body, cause):
    assert cause in refusal(studio, "v1/generate", **body)
    refusal(studio, "generations", edits=body)


def test_the_recipe_inside_a_level_is_never_run(studio, tmp_path):
    level = studio.post("v1/generate")["level"]
    level["provenance"]["recipe"]["metrics"] = {"m": {"command": ["touch", str(tmp_path / "ran")]}}
    assert studio.post("v1/check", level=level)["ok"] and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("method", "path", "content", "status"),
    [
        ("POST", "v1/check", b'{"level": "\xff"}', 400),
        ("POST", "v1/plays", '{"level": 999999, "player": "a", "outcome": "won"}', 404),
        ("GET", "levels/" + "9" * 30, None, 400),
        ("GET", "v1/export?levels=1&formats=mine.py", None, 400),
        ("GET", "../store.py", None, 404),
        ("GET", "../..%2Fstore.py", None, 404),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_one_line(studio, method, path, content, status):
    response = studio.http.request(method, path, content=content)
    assert response.status_code == status and "\n" not in response.json()["error"]


@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE theirs (x)", "another program's database"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(cli, tmp_path, statements, cause):
    path = tmp_path / "other.db"
    path.write_text("" if statements else "Notes. " * 100)
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(statements or "")
    before = path.read_bytes()
    result = cli("studio", "maze", "--db", path, "--port", 0, "--no-browser")
    assert result.exit_code == 2 and cause in result.stderr and path.read_bytes() == before


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as mine:
        result = cli("studio", "maze", "--port", mine.getsockname()[1], "--no-browser")
    assert result.exit_code == 2 and "choose another --port" in result.stderr
