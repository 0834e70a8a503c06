"""The mistakes that the authors of plug-ins make."""

import json
import subprocess
import sys

import numpy as np
import pytest

import pcg
from pcg.kinds.grid.level import Entity, GridLevel

WORD = """\
import dataclasses, numpy as np, pcg

@dataclasses.dataclass(eq=False, kw_only=True)
class Word(pcg.Level):
    letters: list[int]

class Words(pcg.Kind):
    name, level_type = "word", Word

class Letters(pcg.Generator):
    name = "word.letters"
    genome = pcg.Integers(0, 9, 6)
    def build(self, row):
        return Word(kind=self.kind, letters=row.tolist())

class Mine(pcg.Search):
    name = "mine"
    def run(self, task):
        while True:
            task.evaluate(task.genome.sample(4, task.rng))

@pcg.metric
def total(level):
    return add(level.letters)

def add(letters):
    return sum(letters)
"""
RECIPE = """\
plugins = ["word.py"]
generator = "word"
seed = 1
objectives = { total = "max" }
search = { algorithm = "mine", budget = 40 }
"""


@pytest.fixture
def recipe_with(tmp_path):
    def write(old, new):
        assert WORD.count(old) == 1
        (tmp_path / "word.py").write_text(WORD.replace(old, new))
        (tmp_path / "word.toml").write_text(RECIPE)
        return tmp_path / "word.toml"

    return write


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pcg.Integers(0, 9, 6)", "pcg.Integers", "word.letters needs a `genome`"),
        ("pcg.Integers(0, 9, 6)", "pcg.Bits(0)", "at least one gene"),
        ("pcg.Integers(0, 9, 6)", "pcg.Reals(0, np.inf)", "must be finite"),
        ("pcg.Integers(0, 9, 6)", "pcg.Integers(0, 2**40)", "(word.py, line 12)"),
        ('"word.letters"', '"letters"', "starts with its kind"),
        ('"mine"', '"mine"\n    class Options: n = 1', "subclass of pcg.Table"),
        ("return Word", "Word", "build: it must return a Word, not NoneType"),
        ("task.genome.sample(4, task.rng)", "np.zeros((4, 3))", "rows of 6 genes"),
        ("task.genome.sample(4, task.rng)", "np.zeros(6)", "the shape (6,)"),
        ("task.genome.sample(4, task.rng)", "np.eye(6) * 10", "gene 0 is 10, outside 0 to 9"),
        ("task.genome.sample(4, task.rng)", "exit(0)", "raised SystemExit"),
        ("@pcg.metric", "@pcg.metric(scale=-1)", "scale must be above 0"),
        ("sum(letters)", "1 / 0", "division by zero (word.py, line 27)"),
    ],
)
def test_a_mistake_is_named_on_one_line(cli, recipe_with, old, new, message):
    result = cli("generate", recipe_with(old, new))
    assert result.exit_code == 2 and message in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("letters", ["row", "list(row)"])
def test_numpy_values_are_saved_as_plain_ones(recipe_with, tmp_path, letters):
    [word] = pcg.generate(recipe := recipe_with("row.tolist()", letters))
    word.save(tmp_path / "word.json")
    assert pcg.load(tmp_path / "word.json", recipe=recipe).letters == list(word.letters)


def test_a_build_that_changes_its_row_does_not_change_the_genome(recipe_with):
    in_place = pcg.generate(recipe_with("row.tolist()", "np.add(row, 1, out=row).tolist()"))
    assert in_place == pcg.generate(recipe_with("row.tolist()", "(row + 1).tolist()"))


def test_what_a_plugin_prints_stays_out_of_the_result(cli, recipe_with):
    recipe = recipe_with("sum(letters)", "print('adding') or sum(letters)")
    made = cli("generate", recipe, "--json")
    [file] = json.loads(made.stdout)["levels"][0]["files"]
    checked = cli("check", file, "--recipe", recipe, "--json")
    assert json.loads(checked.stdout)[0]["ok"]
    assert "adding" in made.stderr and "adding" in checked.stderr


def test_a_metric_is_never_silently_hidden_by_a_built_in_one():
    with pytest.raises(pcg.InputError, match="'turns' is the name of a maze metric already"):
        pcg.generate("maze", plugins=[pcg.metric(name="turns")(lambda level: 1)])


def test_a_hook_that_raises_outside_the_search_gives_no_traceback(recipe_with, tmp_path):
    recipe = recipe_with('"word", Word', '"word", Word\n    def limits(self, brief): brief.sise')
    command = [sys.executable, "-m", "pcg", "generate", recipe]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2 and "'sise' (word.py, line 9)" in line


@pytest.mark.parametrize(
    ("row", "extra", "message"),
    [
        ("#.X.#", [], "unknown glyph 'X'"),
        ("#..#", [], "row 1 has 4 tiles"),
        ("#...#", [Entity("key", 2, 1)], "no rules for the key"),
        ("#...#", [Entity("checkpoint", 2, 10**8)], "outside the 5x3 map"),
    ],
)
def test_a_built_maze_is_held_to_what_a_level_file_is(row, extra, message):
    class Mine(pcg.Generator):
        name, genome = "maze.mine", pcg.Bits(1)

        def build(self, _):
            entities = Entity("start", 1, 1), Entity("exit", 3, 1), *extra
            return GridLevel(kind=self.kind, tiles=("#####", row, "#####"), entities=entities)

    with pytest.raises(pcg.InputError, match=f"maze.mine: build: .*{message}"):
        pcg.generate(Mine)


@pytest.mark.parametrize(
    ("generator", "value", "message"),
    [
        ("maze.direct", 2, "a bit is 2"),
        ("maze.chromatic", 255, "gene 0 is -1, outside 0 to 5"),
        ("maze.tree", 0, "not a spanning tree"),
        ("maze.seed", 127, "in part 1, gene 0 is 2139062143, outside 1 to 39"),
        ("track.polar", float("nan"), "gene 0 is nan"),
    ],
)
def test_stray_genes_never_reach_a_kernel(generator, value, message):
    class Wild(pcg.Search):
        name = "wild"

        def run(self, task):
            task.evaluate(np.full((1, task.genome.width), value))

    with pytest.raises(pcg.PluginError, match=f"{generator} under wild: .*{message}"):
        pcg.generate(generator, plugins=[Wild], search={"algorithm": "wild"})


def test_a_wrong_encoding_is_refused(recipe_with):
    recipe = recipe_with(
        "    def build(", "    def encode(self, _): return [12] * 6\n    def build("
    )
    with pytest.raises(pcg.PluginError, match="encoded it wrongly: gene 0 is 12"):
        pcg.generate(recipe, search={"start_from": pcg.generate(recipe)})
