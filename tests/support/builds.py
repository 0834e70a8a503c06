"""A folder of recipes to build, and ways to look at what a build leaves."""

import itertools
import json
import os
import signal
import sys
from pathlib import Path

from pcg import InputError
from pcg.verbs.build.project import build

MAZES = """generator = "maze"
size = [15, 11]
seed = 3
count = 3
[objectives]
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def stamps(folder):
    return {p.name: (p.stat().st_mtime_ns, p.stat().st_ino) for p in Path(folder).iterdir()}


class Project:
    def __init__(self, root):
        self.root, self.recipes, self.out = root, root / "recipes", root / "out"
        self.recipes.mkdir()
        self.write(MAZES)

    def write(self, text, name="a.toml"):
        (self.recipes / name).parent.mkdir(exist_ok=True)
        (self.recipes / name).write_text(text)

    def build(self, **options):
        return build([self.recipes], self.out, workers=1, **options)

    def written(self, **options):
        report = self.build(**options)
        assert report.ok, report
        return [stem for recipe in report.recipes for stem in recipe.written]

    def clean(self):
        """What a build from nothing gives."""
        folder = self.root / f"clean-{len(list(self.root.iterdir()))}"
        assert build([self.recipes], folder, workers=1).ok
        return contents(folder)

    def edit(self, name="a-001.json", breaking=False):
        """Knock a hole between two corridors; or wall up the first step."""
        data = json.loads((self.out / name).read_text())
        rows = [list(row) for row in data["tiles"]]
        if breaking:
            start = next(entity for entity in data["entities"] if entity["type"] == "start")
            move = data["solution"][0]
            x, y = start["x"] + (move == "R") - (move == "L"), start["y"]
            rows[y + (move == "D") - (move == "U")][x] = "#"
        else:
            y = next(y for y in range(2, len(rows) - 1, 2) if "#" in rows[y][1:-1:2])
            rows[y][1 + 2 * rows[y][1:-1:2].index("#")] = "."
        (self.out / name).write_text(json.dumps(data | {"tiles": list(map("".join, rows))}))
        return (self.out / name).read_bytes()


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def survives(project, step, accident):
    """Whether a build, in a process of its own, ends before its `step`th change to the folder."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 1, -signal.SIGKILL)
        return status == 0
    steps = itertools.count()

    def audit(event, args):
        changes = event in ("os.rename", "os.remove") or (event == "open" and args[2] & os.O_CREAT)
        if changes and str(args[0]).startswith(str(project.out)) and next(steps) == step:
            accident()

    status = 3  # A traceback.
    try:
        sys.addaudithook(audit)
        project.build()
        status = int(next(steps) > step)
    except (InputError, KeyboardInterrupt):
        status = 1
    finally:
        os._exit(status)
