import io
import json
from pathlib import Path

import pytest
from PIL import Image

import pcg
from pcg.art import playthrough
from support.dungeons import drawn

DUNGEON = "S.1#m.\n.m.①.E\n"


@pytest.mark.parametrize(("text", "moves"), [("S.#\n..E\n", 3), (DUNGEON, 6)])
def test_it_prints_the_outcome_and_draws_the_game(cli, text, moves):
    Path("map.txt").write_text(text, encoding="utf-8")
    result = cli("play", "map.txt", "--heatmap", "out/heat.png", "--gif", "out/game.gif")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"astar: won after {moves} moves")
    with Image.open("out/game.gif") as gif, Image.open("out/heat.png") as heat:
        assert (gif.n_frames, gif.size) == (moves + 1, heat.size)


def test_danger_is_drawn_round_enemies_and_nowhere_else(cli):
    Path("map.txt").write_text("S.....m.......E")
    assert cli("play", "map.txt", "--danger", "danger.png").exit_code == 0
    with Image.open("danger.png") as image:
        tile = image.width // 15
        reds = [image.getpixel((x * tile + tile // 2, tile // 2))[0] for x in (2, 5, 7, 10)]
    assert min(reds[1:3]) > 200 > max(reds[0], reds[3])


def test_many_runs_as_json_are_the_same_each_time(cli):
    Path("map.txt").write_text(DUNGEON, encoding="utf-8")
    args = "play", "map.txt", "--agent", "novice", "--runs", 20, "--json"
    report = json.loads(cli(*args).stdout)
    assert (report["agent"], report["outcomes"]) == ("novice", {"won": 20})
    assert json.loads(cli(*args).stdout) == report != json.loads(cli(*args, "--seed", 20).stdout)


@pytest.mark.parametrize(
    ("text", "args", "message"),
    [
        (DUNGEON, ["--agent", "novise"], "did you mean 'novice'"),
        (DUNGEON, ["--runs", 0], "runs"),
        (DUNGEON, ["--heatmap", "a.png", "--danger", "a.png"], "a file each"),
        (DUNGEON, ["--gif", "map.txt"], "must end in .gif"),
        ("S.m", [], "map.txt: it cannot be played: there is no exit"),
    ],
)
def test_bad_input_is_one_line(cli, text, args, message):
    Path("map.txt").write_text(text, encoding="utf-8")
    result = cli("play", "map.txt", *args)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_long_game_is_animated_in_so_many_frames_and_pixels(monkeypatch):
    level = drawn("S" + "." * 22 + "E")
    play = pcg.Playthrough("gave_up", "RRRLLL" * 16_000 + "R", {})
    monkeypatch.setattr(playthrough, "_MOST_PIXELS", 9 * 384 * 16)
    with Image.open(io.BytesIO(playthrough.animation(level, play, "me"))) as gif:
        first = gif.info["duration"]
        gif.seek(10)
        assert gif.n_frames == 11 and gif.info["duration"] > 10 * first
