"""Whatever becomes of a build's records, there is no traceback, and no edit is lost."""

import json
import shutil

import pytest

from pcg.output.fingerprint import MAX_FOLDER_FILES
from pcg.output.manifest import JOURNAL, MANIFEST
from support.builds import MAZES, Project
from support.damage import blame, damaged
from support.outside import refusal
from support.stored import TIMES

RECIPE = MAZES + '[variety]\nmin_difference = 0.1\n[output]\nformats = ["json", "tmx"]\n'


@pytest.mark.parametrize("name", [MANIFEST, JOURNAL])
def test_a_damaged_record_is_refused_or_built_past(tmp_path, name):
    project = Project(tmp_path)
    project.write(RECIPE)
    project.written()
    edited = project.edit()
    project.written()
    good, finished = shutil.copytree(project.out, tmp_path / "good"), 0
    record = json.dumps(json.loads((good / MANIFEST).read_text())).encode()
    for seed, data in damaged(record, "json", 25 * TIMES):
        shutil.rmtree(project.out)
        shutil.copytree(good, project.out)
        (project.out / name).write_bytes(data)
        project.write(RECIPE.replace("count = 3", f"count = {2 + seed % 3}"))
        with blame(seed, data):
            project.build(check=True)
            if project.build().ok:
                assert project.build(check=True).ok
                finished += 1
        assert (project.out / "a-001.json").read_bytes() == edited
    assert finished


def test_a_manifest_past_the_limit_is_not_read(tmp_path):
    project = Project(tmp_path)
    project.out.mkdir()
    with (project.out / MANIFEST).open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    assert f"cannot read {MANIFEST}" in refusal("build", project.recipes, "-o", project.out)


@pytest.mark.slow
def test_a_folder_of_too_many_files_is_refused(tmp_path):
    project = Project(tmp_path)
    for number in range(MAX_FOLDER_FILES):
        (project.recipes / str(number)).hardlink_to(project.recipes / "a.toml")
    assert "over 50,000 files" in refusal("build", project.recipes, "-o", project.out)
