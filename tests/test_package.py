"""The samples, and the package as a user installs it."""

import doctest
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import pcg
import pcg.grid
from support import outside
from support.mazes import confirm
from support.outside import ROOT

FOLDERS = {"pcg": "pcg", "generators": "pcg.generators", "fitness": "pcg.fitness", "cli": "pcg.cli"}


@pytest.mark.parametrize(
    ("arguments", "heavy"), [(["--help"], "numpy"), (["list", "metrics"], "numba")]
)
def test_quick_commands_stay_clear_of_heavy_imports(arguments, heavy):
    done = outside.pcg_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert f" {heavy}\n" not in done.stderr


def test_every_public_name_exists():
    assert all(getattr(pcg, name) for name in pcg.__all__)


@pytest.mark.parametrize("module", [pcg, pcg.grid])
def test_docstring_examples(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("path", sorted(ROOT.glob("samples/recipes/*.toml")), ids=lambda p: p.stem)
def test_sample_recipes(path, cli, tmp_path):
    result = cli("generate", path, "-o", "out")
    assert result.exit_code == 0, result.stderr
    levels = sorted(tmp_path.glob(f"out/{path.stem}-0*.json"))
    assert levels
    assert cli("check", *levels[:3], "--recipe", path).exit_code == 0


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The source as a git repository of its own."""
    git, copy = outside.program("git"), tmp_path_factory.mktemp("repository")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Everything"]):
        run(git, *step, cwd=copy)
    return copy


def test_installed_from_a_wheel_and_from_git_it_runs_read_only(repository, tmp_path):
    sources = {
        f"{name.replace('.', '/')}/{path.relative_to(repository / folder).as_posix()}"
        for folder, name in FOLDERS.items()
        for path in (repository / folder).rglob("*")
        if path.is_file()
    }
    pip = sys.executable, "-m", "pip"
    run(*pip, "wheel", "--no-deps", "-w", tmp_path, repository)
    [wheel] = tmp_path.glob("*.whl")
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name
    } == sources

    libraries = [path for path in sys.path if path.endswith("-packages")]
    for name, source in (("wheel", wheel), ("git", f"git+{repository.as_uri()}")):
        site = tmp_path / name
        run(*pip, "install", "--no-deps", "--no-compile", "--target", site, source)
        # Root writes whatever the mode, so a file also stands where each cache folder would go.
        for folder in [path for path in site.glob("pcg/**") if path.is_dir()]:
            (folder / "__pycache__").touch()
            folder.chmod(0o555)
        # The wheel has nowhere at all to cache its kernels; the other has the user's folder.
        home = tmp_path / "home" if name == "git" else wheel / "nowhere"
        env = {"PYTHONPATH": os.pathsep.join([str(site), *libraries]), "HOME": str(home)}
        command = "-m", "pcg", "generate", "maze.seed", "-o", f"{name}-levels"
        run(sys.executable, "-S", *command, env=env, cwd=tmp_path)
        confirm(tmp_path / f"{name}-levels/maze-000.json")
    assert list((tmp_path / "home").rglob("*.nbc"))
