import json

import pytest

import pcg
from pcg.verbs import list as catalogue


def test_check_reports_each_file_with_places(cli, tmp_path):
    (tmp_path / "good.txt").write_text("S..\n#.E\n")
    (tmp_path / "cut.txt").write_text("S.#\n##E\n")
    result = cli("check", "good.txt", "cut.txt", "--json")
    good, cut = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (good["file"], good["ok"], good["metrics"]["path_length"]) == ("good.txt", True, 3)
    assert [(p["code"], p["at"]) for p in cut["problems"]] == [
        ("unsolvable", [2, 1]),
        ("unreachable", [2, 1]),
    ]


def test_check_holds_a_level_to_requirements(cli, tmp_path):
    (tmp_path / "map.txt").write_text("A..\n#.B\n")
    command = "check", "map.txt", "--legend", "A=start", "--legend", "B=exit", "--require"
    assert cli(*command, "path_length=3").exit_code == 0
    missed = cli(*command, "path_length>=4")
    assert missed.exit_code == 1
    assert "path_length>=4 is required, but it is 3" in missed.stdout


def test_check_holds_a_level_to_a_size_only_if_the_recipe_gives_one(cli, tmp_path):
    (tmp_path / "map.txt").write_text("S....\n" + ".....\n" * 4 + "....E\n")
    for size, problems in (("", []), ("size = [5, 6]", []), ("size = [6, 5]", ["size"])):
        (tmp_path / "r.toml").write_text(f'generator = "maze"\n{size}')
        [report] = json.loads(cli("check", "map.txt", "--recipe", "r.toml", "--json").stdout)
        assert [problem["code"] for problem in report["problems"]] == problems
    assert report["problems"][0]["message"] == "the recipe's size is 6x5, but the level's is 5x6"


def test_a_large_dungeon_is_played_only_on_request(cli, tmp_path):
    def metrics(side, *flags):
        (tmp_path / "hall.txt").write_text(
            "\n".join(["S$E".ljust(side, "."), *["." * side] * side])
        )
        return json.loads(cli("check", "hall.txt", "--json", *flags).stdout)[0]["metrics"]

    assert "difficulty" in metrics(9)
    assert "difficulty" not in metrics(71)
    assert metrics(71, "--require", "difficulty<=1")["difficulty"] == 0


def test_a_file_that_cannot_be_read_does_not_stop_the_others(cli, tmp_path):
    (tmp_path / "ragged.txt").write_text("S..\n#.\n..E\n")
    (tmp_path / "good.txt").write_text("SE")
    result = cli("check", "ragged.txt", "gone.json", "good.txt")
    assert result.exit_code == 2
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [
        " ragged.txt",
        " gone.json",
    ]
    assert "good.txt: ok" in result.stdout


@pytest.mark.parametrize("section", catalogue.SECTIONS)
def test_list(section, cli):
    entries = json.loads(cli("list", section, "maze", "--json").stdout)
    table = cli("list", section).stdout
    assert entries
    assert all(entry["summary"] and entry["name"] in table for entry in entries)


def test_a_slip_in_the_command_itself_gets_one_line(cli):
    assert cli("genrate").stderr == "error: unknown command 'genrate'; did you mean 'generate'?\n"
    assert len(cli("list").stderr.splitlines()) == 1


def test_check_finds_a_text_maps_place_on_a_ramp_by_its_name(cli, tmp_path):
    (tmp_path / "r.toml").write_text(
        'generator = "maze"\ncount = 3\nrequire.path_length = { from = 2, to = 4 }'
    )
    for name, moves in (("r-000", 2), ("r-001", 3), ("r-002", 4), ("other-002", 2)):
        (tmp_path / f"{name}.txt").write_text("S" + "." * (moves - 1) + "E")
        assert cli("check", f"{name}.txt", "--recipe", "r.toml").exit_code == 0
    (tmp_path / "r-002.txt").write_text("S.E")
    assert "path_length=4 is required" in cli("check", "r-002.txt", "--recipe", "r.toml").stdout


def test_check_refuses_the_list_that_generate_returns():
    with pytest.raises(pcg.InputError, match="expected one level or its path, got a list"):
        pcg.check(pcg.generate("maze", size=(5, 5), seed=1, objectives={}))
