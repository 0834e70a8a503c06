import json
import random
import shutil
import subprocess
import sys

import pytest

import pcg
from pcg import GenerationError, InputError
from pcg.engine.attempt import Attempt
from pcg.output.manifest import MANIFEST
from pcg.verbs.build import status, targets, update
from pcg.verbs.build.project import build
from support.builds import MAZES, Project, contents, stamps
from support.mazes import confirm
from support.outside import pcg_process

ALL = ["a-000", "a-001", "a-002"]
TSX = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="t.png" width="16" height="8"/></tileset>"""
OWN_TILES = (
    '[output]\nformats = ["json", "tmx"]\n'
    'tmx = { tileset = "%s/t.tsx", tiles = { wall = 0, floor = 1 } }\n'
)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def built(project):
    assert project.written() == ALL
    return project


@pytest.fixture
def searches(monkeypatch):
    """The numbers of the levels that have been searched for."""
    indices, run = [], Attempt.run
    monkeypatch.setattr(Attempt, "run", lambda self: indices.append(self.index) or run(self))
    return indices


def tileset(folder, colour):
    from PIL import Image

    folder.mkdir(exist_ok=True)
    (folder / "t.tsx").write_text(TSX)
    Image.new("RGB", (16, 8), colour).save(folder / "t.png")


def test_a_build_gives_what_generate_gives(built, cli):
    assert cli("generate", built.recipes / "a.toml", "-o", "gen").exit_code == 0
    assert contents(built.out) | {MANIFEST: b""} == contents("gen") | {MANIFEST: b""}
    assert confirm(built.out / "a-002.json")


def test_with_nothing_to_do_it_touches_nothing_and_imports_nothing_heavy(built):
    built.edit()
    assert built.written() == ["a-001"]
    built.write("# A comment changes nothing.\n" + MAZES)
    before = stamps(built.out)
    for flags in ([], ["--check"]):
        env = {"PYTHONPROFILEIMPORTTIME": "1"}
        done = pcg_process("build", built.recipes, "-o", built.out, *flags, env=env)
        assert done.returncode == 0
        assert done.stdout == "a: 3 levels, up to date\n  a-001 is kept: edited by hand\n"
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert "pcg.output.manifest" in imported
        assert not imported & {"numba", "numpy", "rich", "filelock", "PIL"}
    assert stamps(built.out) == before


@pytest.mark.parametrize(
    ("recipe", "searched"),
    [
        (MAZES + "[level.1]\nseed = 9", [1]),
        (MAZES.replace("count = 3", "count = 4"), [3]),
        (MAZES.replace("count = 3", "count = 1"), []),
        (MAZES + '[output]\nformats = ["json", "tmx"]', []),
        (MAZES + "[output.png]\nroute = true", []),
        (MAZES + "[require]\npath_length = 30", [0, 1, 2]),
    ],
)
def test_only_what_changed_is_searched_for_again(built, searches, recipe, searched):
    built.write(recipe)
    before = stamps(built.out)
    assert not built.build(check=True).ok
    assert stamps(built.out) == before
    built.written()
    assert searches == searched
    assert contents(built.out) == built.clean()
    assert built.build(check=True).ok


def test_a_plug_in_redoes_levels_but_a_tileset_only_their_files(project, searches):
    tileset(project.recipes / "art", "red")
    project.write("def mine(level): return 1", "m.py")
    project.write(MAZES + '[metrics]\nmine = { python = "m.py:mine" }\n' + OWN_TILES % "art")
    project.written()
    tileset(project.recipes / "art", "blue")
    assert project.written() == ALL
    assert searches == [0, 1, 2]
    assert (project.out / "t.png").read_bytes() == (project.recipes / "art/t.png").read_bytes()
    project.write("def mine(level): return 2", "m.py")
    assert project.written() == ALL
    assert json.loads((project.out / "a-000.json").read_text())["metrics"]["mine"] == 2


def test_two_tilesets_of_one_name_are_refused(project):
    for name, colour in (("a", "red"), ("b", "blue")):
        tileset(project.recipes / name, colour)
        project.write(MAZES + OWN_TILES % name, f"{name}.toml")
    with pytest.raises(InputError, match=r"a and b each have their own t\.png"):
        project.build()


def test_the_users_tileset_in_the_output_folder_never_becomes_ours(project):
    tileset(project.out, "red")
    before = contents(project.out)
    project.write(MAZES + OWN_TILES % "../out")
    project.written(force=True)
    project.write(MAZES)
    project.written()
    assert before.items() <= contents(project.out).items()


def test_any_run_of_changes_ends_as_a_build_from_nothing(project):
    """So small a maze makes levels collide, and so depend on those before them."""
    rng, seeds = random.Random(1), {}
    retried = 0
    for _ in range(14):
        seeds[rng.randrange(4)] = rng.randrange(3)
        formats = rng.choice([["json"], ["json"], ["json", "txt"], ["csv"], ["png"]])
        project.write(
            f'generator = "maze.seed"\nsize = [9, 7]\nseed = 1\ncount = {rng.choice([5, 6, 6])}\n'
            f"variety.min_difference = {rng.choice([0.2, 0.2, 0.2, 0])}\n"
            f"output.formats = {formats}\n"
            + "".join(f"level.{index}.seed = {seed}\n" for index, seed in seeds.items())
        )
        if project.out.exists():
            rng.choice(sorted(project.out.glob("a-*"))).unlink()
        project.written()
        assert contents(project.out) == project.clean()
        retried += (project.out / MANIFEST).read_text().count('"attempt"')
    assert retried


def test_a_checkout_elsewhere_with_other_line_endings_is_up_to_date(built, tmp_path_factory):
    copy = shutil.copytree(built.root, tmp_path_factory.mktemp("clone") / "game")
    for path in [*copy.rglob("*.json"), *copy.rglob("*.toml")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = stamps(copy / "out")
    for check in (True, False):
        [recipe] = build([copy / "recipes"], copy / "out", check=check).recipes
        assert recipe.ok
        assert (recipe.written, recipe.kept) == ([], {})
    assert stamps(copy / "out") == before
    assert str(built.root) not in (built.out / MANIFEST).read_text()


def test_an_edit_is_kept_until_it_is_undone_or_forced(built):
    original, edited = contents(built.out), built.edit()
    assert built.build(check=True).ok
    built.write(MAZES.replace("seed = 3", "seed = 4") + '[output]\nformats = ["json", "txt"]')
    assert built.written() == ALL
    assert (built.out / "a-001.json").read_bytes() == edited
    text = (built.out / "a-001.txt").read_text().translate(str.maketrans("SE", ".."))
    assert text.split() == json.loads(edited)["tiles"]
    (built.out / "a-001.json").write_bytes(original["a-001.json"])
    assert built.written() == ["a-001"]
    assert contents(built.out) == built.clean()
    built.edit()
    assert built.written(force=True) == ALL
    assert contents(built.out) == built.clean()


def test_a_broken_edit_fails_every_build_and_is_not_lost(built, cli):
    edited = built.edit(breaking=True)
    for flags in (["--check"], [], []):
        result = cli("build", built.recipes, "-o", built.out, *flags)
        assert result.exit_code == 1
        assert "a-001.json: unsolvable at (" in result.stdout
    data = json.loads(cli("build", built.recipes, "-o", built.out, "--json").stdout)
    assert not data["ok"]
    assert data["recipes"][0]["invalid"]["a-001.json"][0]["code"] == "unsolvable"
    assert (built.out / "a-001.json").read_bytes() == edited


def test_an_edit_that_is_repaired_in_place_is_still_kept(built, cli):
    built.edit()
    built.edit(breaking=True)
    assert cli("repair", built.out / "a-001.json", "-o", built.out, "--force").exit_code == 0
    repaired = (built.out / "a-001.json").read_bytes()
    built.written()
    assert (built.out / "a-001.json").read_bytes() == repaired


def test_an_edit_is_held_to_its_own_place_on_a_ramp(project):
    project.write(MAZES + "[require]\npath_length = { from = 10, to = 30 }")
    project.written()
    shutil.copy(project.out / "a-000.json", project.out / "a-001.json")
    [problem] = project.build().recipes[0].invalid["a-001.json"]
    assert problem.message == "path_length=20 is required, but it is 10"


def test_each_edit_that_cannot_be_read_is_named(built, cli):
    for name in ("a-sheet.png", "a-000.png", "a-001.json"):
        (built.out / name).write_bytes(b"{")
    codes = {name: found[0].code for name, found in built.build().recipes[0].invalid.items()}
    assert codes == {"a-sheet.png": "derived", "a-000.png": "derived", "a-001.json": "unreadable"}
    assert "3 levels, 3 invalid" in cli("build", "recipes", "-o", "out").stdout


def test_a_file_that_was_there_first_is_kept(project):
    project.out.mkdir()
    (project.out / "a-001.json").write_text("mine")
    assert list(project.build().recipes[0].invalid) == ["a-001.json"]
    assert (project.out / "a-001.json").read_text() == "mine"


def test_without_its_manifest_a_folder_is_adopted(built):
    before = contents(built.out)
    (built.out / MANIFEST).unlink()
    built.written()
    assert contents(built.out) == before


def test_another_versions_levels_are_kept_and_verified(built, searches, monkeypatch):
    before = contents(built.out)
    for module in (status, targets, update):
        monkeypatch.setattr(module, "__version__", "9.0")
    with monkeypatch.context() as stricter:
        problem = pcg.Problem("unsolvable", "a fault that is new to this version")
        stricter.setattr("pcg.kinds.maze.Maze.verify", lambda *_, **__: [problem])
        for check in (True, False):
            assert len(built.build(check=check).recipes[0].invalid) == 3
    (built.out / "a-001.png").unlink()
    for _ in range(2):
        [recipe] = built.build().recipes
        assert recipe.ok
        assert list(recipe.kept) == ALL
    assert searches == []
    assert contents(built.out) | {MANIFEST: b""} == before | {MANIFEST: b""}
    assert built.written(force=True) == ALL
    assert built.build().recipes[0].kept == {}


def test_it_removes_only_its_own_stale_files(built, cli):
    (built.out / "notes.txt").write_text("mine")
    (built.out / "a-007.json").write_text("mine")
    cli("generate", "maze.seed", "--format", "txt", "-o", built.out)
    (built.root / "b.toml").write_text(MAZES.replace("count = 3", 'output.formats = ["txt"]'))
    build([built.root / "b.toml"], built.out)
    built.edit()
    (built.recipes / "a.toml").unlink()
    stale = built.build(check=True).stale
    report = built.build()
    assert (report.removed, report.left) == (stale, ["a-001.json"])
    left = {MANIFEST, "notes.txt", "a-007.json", "maze-000.txt", "b-000.txt", "a-001.json"}
    assert contents(built.out).keys() == left


def test_what_generate_overwrites_is_built_again(built, cli):
    before = contents(built.out)
    cli("generate", built.recipes / "a.toml", "--seed", 8, "-o", built.out)
    assert built.written() == ALL
    assert contents(built.out) == before


def test_a_level_that_fails_leaves_the_others_and_is_tried_again(project, cli):
    project.write(MAZES + "[level.1]\nrequire.path_length = 68\nsearch.budget = 1")
    for _ in range(2):
        result = cli("build", project.recipes, "-o", project.out)
        assert result.exit_code == 1
        assert "error: a: level 1: no maze met path_length=68" in result.stderr
    assert sorted(p.stem for p in project.out.glob("a-*.json")) == ["a-000", "a-002"]


def test_a_level_that_a_format_refuses_fails_alone(built, monkeypatch):
    def write(self, level, stem):
        if stem != "a-002":
            raise GenerationError("too coarse")
        return b"fine"

    edited = built.edit()
    built.write(MAZES + '[output]\nformats = ["json", "txt"]')
    with monkeypatch.context() as coarse:
        coarse.setattr("pcg.formats.txt.Text.write", write)
        [recipe] = built.build().recipes
    assert (recipe.written, recipe.failures) == (["a-002"], {0: "too coarse", 1: "too coarse"})
    assert built.written() == ["a-000", "a-001"]
    assert (built.out / "a-001.json").read_bytes() == edited


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.toml", 'generator = "maze"', "b.toml: a build must be repeatable; add a line such as"),
        ("b.toml", MAZES + "[require]\npath_lenght = 9", "did you mean 'path_length'"),
        ("b.toml", MAZES.replace("generator", "generater"), "did you mean 'generator'"),
        ("more/A.toml", MAZES, "would write the same files"),
    ],
)
def test_a_bad_recipe_stops_the_build_before_it_writes(project, cli, name, text, message):
    project.write(text, name)
    result = cli("build", project.recipes, "-o", project.out)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not project.out.exists()


def test_other_toml_is_passed_over_and_check_makes_no_folder(project):
    project.write('[project]\nname = "game"', "pyproject.toml")
    assert [list(r.outdated) for r in project.build(check=True).recipes] == [ALL]
    assert not project.out.exists()


def test_a_merge_conflict_in_the_manifest_is_named(built):
    (built.out / MANIFEST).write_text("<<<<<<< HEAD")
    with pytest.raises(InputError, match="restore it, or delete it"):
        built.build()
    assert built.written(force=True) == ALL


def test_a_manifest_cannot_reach_outside_the_folder(built):
    outside = shutil.copy(built.out / "a-002.json", built.root / "outside.json")
    text = (built.out / MANIFEST).read_text()
    (built.out / MANIFEST).write_text(text.replace("a-002.json", "../outside.json"))
    built.write(MAZES.replace("count = 3", "count = 2"))
    with pytest.raises(InputError, match="not a plain file name"):
        built.build()
    assert outside.exists()


@pytest.mark.slow
def test_ten_thousand_levels_build_in_flat_memory(project):
    script = (
        "import resource, sys; from pathlib import Path; "
        "from pcg.verbs.build.project import build; "
        "assert build([Path(sys.argv[1])], Path(sys.argv[2]), workers=1).ok; "
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    peaks = []
    for count in (2, 1_000, 10_000):  # The first may have to compile.
        project.write(MAZES.replace("count = 3", f'count = {count}\noutput.formats = ["json"]'))
        command = [sys.executable, "-c", script, project.recipes, project.root / str(count)]
        peaks.append(int(subprocess.check_output(command)))
    assert len(list((project.root / "10000").glob("a-*.json"))) == 10_000
    assert peaks[2] < 1.15 * peaks[1]


def test_recipes_are_found_beside_a_manifest_and_through_links(tmp_path, cli):
    project = Project(tmp_path)
    project.write(MAZES, "forest/b.toml")
    cli("generate", project.recipes / "forest/b.toml", "-o", project.recipes / "forest")
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/c.toml").write_text(MAZES)
    (tmp_path / "shared/back").symlink_to(project.recipes)
    (project.recipes / "linked").symlink_to(tmp_path / "shared")
    assert [recipe.name for recipe in project.build().recipes] == ["a", "b", "c"]


def test_a_sketchs_objects_file_is_an_input(tmp_path):
    project = Project(tmp_path)
    pcg.generate("maze", seed=2, size=(15, 11))[0].save(project.recipes / "s.csv")
    project.write(MAZES + '[options]\nsketch = "s.csv"\nunpin = [[4, 2, 7, 7]]')
    project.written()
    file = project.recipes / "s.objects.csv"
    file.write_text(file.read_text().replace("start", "X").replace("exit", "start"))
    file.write_text(file.read_text().replace("X", "exit"))
    assert len(project.written()) == 3
