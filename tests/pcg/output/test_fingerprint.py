import shutil

import pytest

from pcg.output.fingerprint import fingerprint, input_files
from pcg.output.manifest import MANIFEST

FILES = {
    "rooms/out/drawn-beside-the-levels.txt": "###",
    "plug.py": "one\ntwo\n",
    "mine.py": "def scary(level): ...\n",
    "rooms/deep/hall.txt": "###\n#.#\n",
    "rooms/vault.tmj": '{"tilesets": [{"source": "../art/other.tsj"}]}',
    "art/other.tsj": '{"image": "other.png"}',
    "art/other.png": "pixels",
    "art/set.tsx": '<tileset><image source="a &amp; b.png"/><x source="set.tsx"/></tileset>',
    "art/a & b.png": "pixels",
}
UNRELATED = ["maze/x.txt", "png", "rooms/.swap", "rooms/__pycache__/a.pyc", "rooms/out/a.json"]
RECIPE = {
    "generator": "maze",
    "plugins": ["plug.py"],
    "options": {"templates": "rooms", "title": "x" * 5000, "odd": ["", "/", "a\0b"]},
    "metrics": {"scary": {"python": "mine.py:scary"}},
    "output": {"formats": ["png"], "tmx": {"tileset": "art/set.tsx"}},
}


@pytest.fixture
def folder(tmp_path):
    for name in [*FILES, *UNRELATED, f"rooms/out/{MANIFEST}"]:
        (tmp_path / "a" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "a" / name).write_text(FILES.get(name, ""))
    (tmp_path / "a/rooms/out" / MANIFEST).write_text('{"files": {"a.json": ""}}')
    return tmp_path / "a"


def test_it_finds_the_inputs_and_nothing_else(folder):
    assert {path.resolve() for path in input_files(RECIPE, folder)} == {folder / n for n in FILES}


@pytest.mark.parametrize("name", FILES)
def test_every_input_counts(folder, name):
    before = fingerprint(RECIPE, folder)
    (folder / name).write_text(FILES[name] + " ")
    assert fingerprint(RECIPE, folder) != before


def test_place_and_line_endings_do_not_count_but_the_recipe_does(folder):
    copy = shutil.copytree(folder, folder.with_name("b"))
    (copy / "plug.py").write_bytes(b"one\r\ntwo\r\n")
    assert fingerprint(RECIPE, copy) == fingerprint(RECIPE, folder)
    assert fingerprint(RECIPE | {"seed": 1}, folder) != fingerprint(RECIPE, folder)
