"""Random histories of builds, recipe changes, edits, deletions and kills.

After every step, all that a person wrote is still there. After every build that passes, each
readable file passes `check`, and the levels that nobody edited are those of a fresh build.
"""

import collections
import json
import os
import random
import re

import pytest

import pcg
from pcg.output.manifest import MANIFEST
from pcg.recipe.toml_text import document
from support.builds import Project, contents, kill, survives
from support.drawn_rooms import SIZES, draw_art, tiled_room, tiled_rooms

READABLE = re.compile(r"a-\d{3}\.(json|txt|tmx|tmj|ldtk|csv)")
GRID_FORMATS = ["json", "txt", "tmx", "tmj", "ldtk", "csv", "png"]
KINDS = {
    "maze": {
        "size": [[11, 9]],
        "require": [{}, {"path_length": {"min": 12}}],
        "formats": GRID_FORMATS,
    },
    "dungeon": {
        "size": [[30, 24]],
        "require": [{}, {"rooms": {"min": 4}}, {"enemies": 12}],
        "hero": [{"hp": 60}, {"hp": 200}],
        "formats": GRID_FORMATS,
    },
    "drawn rooms": {
        "generator": ["dungeon"],
        "size": [[40, 34]],
        "options": [{"templates": ["../rooms"]}],
        "art": [0, 1, 2],
        "formats": GRID_FORMATS,
    },
    "track": {
        "require": [{}, {"length": {"min": 1500}}],
        "options": [{}, {"direction": "clockwise"}],
        "formats": ["json", "csv", "svg"],
    },
}


def with_a_wall_changed(data, rng):
    level = json.loads(data)
    if "tiles" not in level:
        return json.dumps(level | {"title": rng.random()}).encode()
    y, x = rng.randrange(1, level["height"] - 1), rng.randrange(1, level["width"] - 1)
    row = level["tiles"][y]
    level["tiles"][y] = row[:x] + ("#" if row[x] == "." else ".") + row[x + 1 :]
    return json.dumps(level).encode()


def with_a_tile_changed(data, rng, old, new):
    places = [found.start() for found in re.finditer(re.escape(old), data)]
    at = rng.choice(places or [0])
    return data[:at] + new + data[at + len(old) :]


def edited(name, data, rng):
    """Most edits leave a file readable, and many leave its level valid."""
    if rng.random() < 0.1:
        return data[: len(data) // 2]
    if rng.random() < 0.5:
        if name.endswith(".json") and data.rstrip().endswith(b"}"):
            return with_a_wall_changed(data, rng)
        if name.endswith(".txt"):
            return with_a_tile_changed(data, rng, b".#.", b"...")
        if name.endswith(".csv"):
            return with_a_tile_changed(data, rng, b"0,1,0", b"0,0,0")
        if name.endswith(".tmx"):
            return data.replace(b"</map>", b'<objectgroup id="900" name="notes"/></map>')
    return data + b"\n"


class History:
    def __init__(self, root, kind, seed):
        self.project, self.rng, self.choices = Project(root), random.Random(seed), KINDS[kind]
        self.out = self.project.out
        self.recipe = {"generator": kind, "objectives": {}}
        self.theirs, self.before_edits = {}, {}
        self.left = set()
        """Edits that the build said it has left, since the recipe no longer makes such a file."""
        self.steps, self.seen = [], collections.Counter()
        for key in ("seed", "count", *self.choices):
            self.change_the_recipe(key)
        self.build()

    def step(self):
        actions = [self.build] * 5 + [self.edit] * 3 + [self.change_the_recipe] * 2
        action = self.rng.choice([*actions, self.delete, self.undo, self.kill])
        self.steps.append(action.__name__)
        action()
        for name, data in self.theirs.items():
            assert (self.out / name).read_bytes() == data, (name, self.steps)

    def change_the_recipe(self, key=None):
        key = key or self.rng.choice(["seed", "count", "formats", *self.choices])
        if key == "art":
            self.repaint(self.rng.choice(self.choices[key]))
        elif key == "formats":
            formats = self.rng.sample(self.choices[key], self.rng.randint(1, 3))
            self.recipe["output"] = {"formats": formats, "index": self.rng.random() < 0.5}
        else:
            self.recipe[key] = self.rng.choice(self.choices.get(key, [1, 2, 3]))
        self.steps.append({key: self.recipe.get(key, self.recipe.get("output"))})
        self.project.write(document(self.recipe))

    def repaint(self, seed):
        """New images, and other tiles in one room."""
        rooms = tiled_rooms(self.project.root, plain=True, rotate=False)
        draw_art(self.project.root / "art", seed)
        tiled_room(rooms / "hall.tmx", SIZES["hall"], seed, plain=True, rotate=False)

    def any_file(self):
        names = sorted(path.name for path in self.out.iterdir() if path.name[0] != ".")
        if "art" in self.choices:  # Or the many tilesets and images would get most edits.
            names += 5 * list(filter(READABLE.fullmatch, names))
        self.steps.append(name := self.rng.choice(names or [""]))
        return name

    def edit(self):
        if name := self.any_file():
            data = (self.out / name).read_bytes()
            self.before_edits.setdefault(name, data)
            new = edited(name, data, self.rng)
            self.theirs[name] = new + b"\n" * (new == data)
            (self.out / name).write_bytes(self.theirs[name])

    def delete(self, name=None):
        if name := name or self.any_file():
            (self.out / name).unlink(missing_ok=True)
            self.theirs.pop(name, None)
            self.before_edits.pop(name, None)

    def undo(self):
        """A file of an older recipe that is put back is as much the person's as an edit."""
        if self.theirs:
            name = self.rng.choice(sorted(self.theirs))
            listed = json.loads((self.out / MANIFEST).read_text())["files"]
            before = self.before_edits[name]
            (self.out / name).write_bytes(before)
            self.theirs[name] = before
            if listed.get(name) == pcg.core.files.digest(before):
                del self.theirs[name], self.before_edits[name]

    def kill(self):
        survives(self.project, self.rng.randrange(12), kill)

    def build(self):
        report = self.project.build()
        [recipe] = report.recipes
        self.left = self.left - set(self.built_files()) | set(report.left)
        self.seen["passed" if report.ok else "failed"] += 1
        self.seen["passed with an edit"] += report.ok and "edited by hand" in recipe.kept.values()
        if report.ok:
            self.verify()
            return
        assert not self.project.build(check=True).ok, self.steps
        assert self.theirs, (report, self.steps)
        if self.rng.random() < 0.7:
            for name in [*recipe.invalid, self.rng.choice(sorted(self.theirs))]:
                self.delete(name)

    def built_files(self):
        records = json.loads((self.out / MANIFEST).read_text())["made"].values()
        return [name for record in records for name in record["files"]]

    def verify(self):
        assert self.project.build(check=True).ok, self.steps
        built, fresh = contents(self.out), self.project.clean()
        stems = {f"a-{index:03}" for index in range(self.recipe["count"])}
        for name in filter(READABLE.fullmatch, built):
            if name[:5] in stems and name not in self.left:
                for recipe in (None, self.project.recipes / "a.toml"):
                    assert pcg.check(self.out / name, recipe).problems == [], (name, self.steps)
        touched = {name[:5] for name in self.theirs}
        for name in fresh.keys() - self.theirs.keys():
            if name[:5] in stems - touched or (not self.theirs and name != MANIFEST):
                assert built.get(name) == fresh[name], (name, self.steps)


def run(tmp_path, kind, seeds, steps):
    seen = collections.Counter()
    for seed in seeds:
        (root := tmp_path / str(seed)).mkdir()
        history = History(root, kind, seed)
        for _ in range(steps):
            history.step()
        seen += history.seen
    assert min(seen["passed with an edit"], seen["failed"]) > 0, seen
    print(kind, dict(seen))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize("kind", KINDS)
def test_a_few_histories(tmp_path, kind):
    run(tmp_path, kind, range(2 if "art" in KINDS[kind] else 4), 25)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_many_histories(tmp_path, kind):
    run(tmp_path, kind, range(100, 140), 40)
