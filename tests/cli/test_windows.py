"""What Windows does to files, pipes and the order of paths."""

import codecs
import tomllib
from pathlib import PurePath

import pytest

import pcg
from pcg.core.registry import Registry
from pcg.generators.dungeon.library.files import template_paths
from pcg.output.fingerprint import files_under, input_files
from pcg.verbs import init
from support.editors import crypt
from support.outside import pcg_process


def as_powershell_saves(path, text):
    path.write_bytes(codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"))


@pytest.mark.parametrize("suffix", ["json", "txt", "csv", "tmx", "tmj", "ldtk"])
def test_a_level_in_utf_16_is_the_same_level(tmp_path, suffix):
    crypt().save(path := tmp_path / f"level.{suffix}")
    expected = pcg.load(path)
    for file in tmp_path.iterdir():
        if file.suffix != ".png":
            as_powershell_saves(file, file.read_text("utf-8"))
    assert pcg.load(path) == expected


def test_a_recipe_that_powershell_saved_gives_the_same_levels(cli, tmp_path):
    text = cli("init", "maze").output
    (tmp_path / "plain.toml").write_text(text)
    as_powershell_saves(tmp_path / "wide.toml", text)
    plain, wide = (pcg.generate(tmp_path / f"{n}.toml", count=1) for n in ("plain", "wide"))
    assert wide[0].tiles == plain[0].tiles


@pytest.mark.parametrize("data", ["# caf\xe9".encode("cp1252"), "#S.E#".encode("utf-16")[:-1]])
def test_other_bytes_are_refused(tmp_path, data):
    (tmp_path / "level.txt").write_bytes(data)
    with pytest.raises(pcg.InputError, match="save it with the UTF-8 encoding"):
        pcg.load(tmp_path / "level.txt")


@pytest.mark.parametrize("generator", [generator.name for generator in Registry().generators()])
def test_init_prints_only_ascii(cli, generator):
    text = cli("init", generator).output
    assert text.isascii()
    assert "\\u" not in text
    assert tomllib.loads(text)["generator"] == generator


def test_init_escapes_a_value_that_is_not_ascii(monkeypatch):
    value = {"caf\xe9 \N{DRAGON}": 1}
    monkeypatch.setattr(init, "_declared", lambda table: [init.entry("names", value)])
    text = init.starter_recipe("maze")
    assert text.isascii()
    assert tomllib.loads(text)["names"] == value


@pytest.mark.parametrize(
    ("command", "status", "shown"),
    [
        ("list searches", 0, "keeps the best few"),
        ("generate maze --seed 1 --size 9x7", 0, "#########"),
        ("generate track --seed 1", 0, "*****"),
        ("check \u8ff7\u8def.txt", 0, "ok"),
        ("check \u7121.txt", 2, "cannot read it"),
    ],
)
def test_a_pipe_in_cp1252_takes_any_output(tmp_path, monkeypatch, command, status, shown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "\u8ff7\u8def.txt").write_text("#####\n#S.E#\n#####\n")
    done = pcg_process(*command.split(), env={"PYTHONIOENCODING": "cp1252"}, errors="replace")
    assert done.returncode == status, done.stderr
    assert shown in done.stdout + done.stderr


def test_files_come_in_the_same_order_where_paths_sort_without_case(tmp_path, monkeypatch):
    monkeypatch.setattr(PurePath, "__lt__", lambda a, b: str(a).lower() < str(b).lower())
    (folder := tmp_path / "rooms").mkdir()
    names = ["B.txt", "Z.txt", "_c.txt", "a.txt"]
    for name in names:
        (folder / name).touch()
    inputs = input_files({"templates": "rooms"}, tmp_path)
    for paths in (template_paths(folder), files_under(folder), inputs):
        assert [path.name for path in paths] == names


def test_a_build_sees_the_image_of_a_tileset_in_utf_16(tmp_path):
    text = '<?xml version="1.0" encoding="UTF-8"?><tileset><image source="a.png"/></tileset>'
    as_powershell_saves(tmp_path / "set.tsx", text)
    (tmp_path / "a.png").touch()
    assert tmp_path / "a.png" in input_files({"tileset": "set.tsx"}, tmp_path)
