"""A plug-in file imports the files beside it."""

import pytest

import pcg
from pcg.output.fingerprint import input_files
from pcg.recipe.user_code import load_file


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    return folder / f"{next(iter(files))}.py"


def test_each_folder_has_its_own_neighbours_even_when_they_are_imported_late(tmp_path):
    late = "def value():\n    import math, helpers as h\n    return h.VALUE"
    modules = [load_file(write(tmp_path / n, mine=late, helpers=f"VALUE = {n}")) for n in "12"]
    assert [module.value() for module in modules] == [1, 2]


def test_an_edit_to_a_neighbours_neighbour_is_noticed(tmp_path):
    path = write(tmp_path, mine="from b import N", b="from c import N", c="N = 1", other="")
    assert load_file(path).N == 1
    write(tmp_path, c="N = 2")
    assert load_file(path).N == 2
    inputs = input_files({"plugins": ["mine.py"]}, tmp_path)
    assert [file.name for file in inputs] == ["b.py", "c.py", "mine.py"]


def test_a_file_runs_once_though_it_is_a_plug_in_and_imported_in_a_circle(tmp_path):
    path = write(tmp_path, a="import b\nclass Level: ...", b="import a")
    assert load_file(path).b is load_file(tmp_path / "b.py")
    assert load_file(tmp_path / "b.py").a.Level is load_file(path).Level


def test_a_mistake_in_a_neighbour_names_both_files(tmp_path):
    with pytest.raises(pcg.PluginError, match=r"^a.py: b.py: loading it raised Zero.*line 2"):
        load_file(write(tmp_path, a="import b", b="\n1 / 0"))
