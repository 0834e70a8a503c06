import dataclasses
import json
import random

import pytest
from PIL import Image

import pcg
from pcg import repair
from support import referee
from support.dungeons import drawn
from support.mazes import bfs, confirm, confirm_level, floor_of

WALLED = "#######\n#S.#..#\n##.#.##\n#..#.E#\n#######\n"


def flipped(level, tiles):
    rows = [list(row) for row in level.tiles]
    for x, y in tiles:
        rows[y][x] = "#" if rows[y][x] == "." else "."
    return dataclasses.replace(level, tiles=tuple(map("".join, rows)), solution=None)


def mazes(count, size=(15, 11)):
    return pcg.generate("maze", size=size, seed=2, count=count, objectives={})


def maze(tmp_path, text):
    (tmp_path / "m.txt").write_text(text.replace(" ", "\n"))
    return pcg.load(tmp_path / "m.txt")


def test_it_needs_no_more_edits_than_it_took_to_break_the_maze():
    rng = random.Random(0)
    for number, level in enumerate(mazes(8, (21, 15))):
        floor = sorted(floor_of(level.tiles) - {level.start, level.exit})
        damage = rng.sample(floor, 1 + number % 4)
        broken = flipped(level, damage)
        result = repair(broken, require={"path_length": len(level.solution)})
        assert confirm_level(result.level)["path_length"] == len(level.solution)
        assert len(result.changes) <= len(damage)
        tiles = [change.at for change in result.changes if change.action == "tile"]
        assert flipped(broken, tiles).tiles == result.level.tiles


def test_where_one_tile_would_do_it_changes_one():
    rng = random.Random(1)
    for level in mazes(6):
        floor, lengths = floor_of(level.tiles), set()
        for tile in ((x, y) for x in range(1, 14) for y in range(1, 10)):
            lengths.add(bfs(floor | {tile}, level.start)[level.exit])
        wanted = rng.choice(sorted(lengths - {len(level.solution)}))
        result = repair(level, require={"path_length": wanted})
        assert confirm_level(result.level)["path_length"] == wanted
        assert [change.action for change in result.changes] == ["tile"]


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("######### #S.E###.# #########", ["make (7, 1) wall"]),
        ("######### #S.E#...# #########", ["make (4, 1) floor"]),
        ("##### #S.## #####", ["add a new exit at (2, 1)"]),
        ("###### #SE#E# ######", ["remove the exit at (4, 1)", "make (4, 1) wall"]),
    ],
)
def test_it_fills_digs_adds_and_removes(tmp_path, text, changes):
    result = repair(maze(tmp_path, text))
    assert confirm_level(result.level)
    found = list(map(str, result.changes))
    assert found == changes or (len(found) == 2 and found[0].startswith("remove the exit"))


@pytest.mark.parametrize(
    ("rows", "changes"),
    [
        (["#S...R.r.E#", "####.#.####"], [("move", "key")]),
        (["#S..R.b.B.r.E#"], [("move", "key")]),
        (["#S...R.B.rb.E#"], [("move", "key")] * 2),
        (["#S...R..E#"], [("add", "key")]),
        (["#..L.Sk.L.E#"], [("add", "key")]),
        (["#S...E.$#"], [("move", "treasure")]),
    ],
)
def test_a_dungeon_is_mended_without_spoiling_its_locks(rows, changes):
    wall = "#" * len(rows[0])
    broken = drawn("\n".join([wall, *rows, wall]))
    assert referee.broken_guarantees(broken)
    result = repair(broken, budget=2000)
    assert [(change.action, change.what) for change in result.changes] == changes
    assert referee.broken_guarantees(result.level, generated=True) == set()
    assert referee.replay(result.level).outcome == "won"


def test_it_digs_no_way_round_two_locks():
    broken = drawn("#########\n#S.b.B..#\n#######.#\n#E.r..R.#\n#########")
    assert [(change.action, change.what) for change in repair(broken).changes] == [("move", "key")]


def test_a_fight_that_cannot_be_won_is_moved_out_of_the_way():
    ogre = {"O": {"type": "enemy", "hp": 500, "attack": 50}}
    broken = drawn("#######\n#S.O.E#\n##.####\n#######", ogre)
    assert not referee.can_be_won(broken)
    assert referee.replay(repair(broken, budget=500).level).outcome == "won"


def test_the_recipes_pins_are_left_alone(tmp_path):
    broken = maze(tmp_path, WALLED)
    sketch = ["???????", "???#???", "???#???", "???????", "???????"]
    result = repair(broken, pcg.Recipe("maze", options={"sketch": sketch}))
    assert list(map(str, result.changes)) == ["make (3, 3) floor"]


def test_the_command_shows_the_change_and_leaves_the_file_alone(cli, tmp_path):
    (tmp_path / "m.txt").write_text(WALLED)
    (tmp_path / "r.toml").write_text('generator = "maze"\nrequire.path_length = 6')
    result = cli("repair", "m.txt", "--recipe", "r.toml", "-o", "out")
    assert result.exit_code == 0
    assert "unsolvable at (5, 3)" in result.stdout
    assert result.stdout.count(" > ") == 1
    assert confirm(tmp_path / "out/m.json")["path_length"] == 6
    assert cli("check", "out/m.txt", "--recipe", "r.toml").exit_code == 0
    assert Image.open("out/m-changes.png").size == (2 * 7 * 16 + 16, 5 * 16)
    again = json.loads(cli("repair", "m.txt", "--recipe", "r.toml", "-o", "out", "--json").stdout)
    assert "make ({}, {}) floor".format(*again["changes"][0]["at"]) in result.stdout
    assert cli("repair", "m.txt", "-o", ".").exit_code == 2
    assert (tmp_path / "m.txt").read_text() == WALLED
    assert "nothing to repair" in cli("repair", "out/m.json", "-o", "same").stdout


def test_when_nothing_mends_it_the_miss_is_named_and_nothing_is_written(cli, tmp_path):
    (tmp_path / "m.txt").write_text(WALLED)
    result = cli("repair", "m.txt", "--require", "path_length=99", "--budget", 500, "-o", "out")
    assert result.exit_code == 1
    assert "m.txt: none of 500 edits repairs it; after the best, path_length=99" in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_budget_bounds_the_work_however_many_changes_there_are(tmp_path, monkeypatch):
    cells = ["#" * 41, "#." * 20 + "#"] * 20 + ["#" * 41]
    broken = maze(tmp_path, " ".join(cells).replace(".", "S", 1).replace(".", "E", 1))
    verified, verify = [], type(broken.kind).verify_draft
    monkeypatch.setattr(
        type(broken.kind), "verify_draft", lambda *args: verified.append(1) or verify(*args)
    )
    result = repair(broken, budget=48)
    assert confirm_level(result.level) and len(result.changes) > 300
    assert len(verified) <= 4 * 48


def test_a_level_of_another_size_than_the_recipes_is_refused_at_once(tmp_path):
    with pytest.raises(
        pcg.GenerationError, match="9x9, but the level's is 7x5, and a repair cannot"
    ):
        repair(maze(tmp_path, WALLED), pcg.Recipe("maze", size=(9, 9)))


def test_a_builds_folder_gets_nothing_but_the_level(cli, tmp_path):
    (tmp_path / "m.toml").write_text(
        'generator = "maze"\nseed = 1\nsize = [7, 5]\noutput.formats = ["txt"]'
    )
    assert cli("build", "m.toml", "-o", "game").exit_code == 0
    built = set((tmp_path / "game").iterdir())
    (tmp_path / "game/m-000.txt").write_text(WALLED)
    assert cli("repair", "game/m-000.txt", "-o", "game", "--force").exit_code == 0
    assert set((tmp_path / "game").iterdir()) == built
    assert pcg.check("game/m-000.txt").ok


def test_a_level_that_text_cannot_show_is_repaired_all_the_same(cli):
    drawn("#######\n#S.#zE#\n#######", {"z": {"type": "key", "color": "mauve"}}).save("m.json")
    result = cli("repair", "m.json", "-o", "out")
    assert (result.exit_code, "make (3, 1) floor" in result.stdout) == (0, True)


def test_a_track_is_refused():
    with pytest.raises(pcg.InputError, match="only maps of tiles can be repaired"):
        repair(pcg.generate("track", seed=1, objectives={})[0])
