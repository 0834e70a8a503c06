"""A damaged file of any format and kind is refused clearly, or else is told the truth about."""

import contextlib
import functools
import json
import random
from pathlib import Path

import pytest

import pcg
from pcg.core.level_files import files_of, writers
from pcg.core.registry import Registry
from pcg.kinds.grid.level import GridLevel
from pcg.output.folder import OutputFolder
from pcg.verbs.export import Exporter
from pcg.verbs.repair.output import excerpts, picture
from support import referee
from support.damage import blame, damage
from support.editors import crypt_data
from support.mazes import bfs

SYNTAXES = dict.fromkeys((".json", ".tmj", ".ldtk"), "json") | {".tmx": "xml", ".tsx": "xml"}
SIZES = {"strategy": (32, 32), "terrain": (17, 17), "track": None}
SIGN = {"type": "sign", "x": 1, "y": 1, "name": "rules", "says": ["No", 1]}
KINDS = [Registry().kind(name) for name in ("dungeon", "maze", *SIZES)]
CASES = [(f, k) for f in Registry().formats() for k in KINDS if k.is_among(f.reads)]


@functools.cache
def good_level(kind):
    if kind not in SIZES:
        data = crypt_data()
        things = data["entities"] if kind == "dungeon" else [*data["entities"][:2], SIGN]
        return Registry().kind(kind).from_json(data | {"entities": things})
    return pcg.generate(kind, seed=1, size=SIZES[kind], objectives={})[0]


def written(level, name):
    formats = writers({"formats": [name]}, level.kind, Registry(), Path())
    files = files_of(level, "level", formats)
    return files.companions | files.own


def good_files(format, level):
    """Formats that are only read have their files made here."""
    if format.name == "tiled-json":
        return {"level.json": written(level, "tmj")["level.tmj"]}
    if format.name == "movingai":
        rows = ["".join("@."[open] for open in row) for row in level.walkable.tolist()]
        lines = ["type octile", f"height {level.height}", f"width {level.width}", "map", *rows]
        return {"level.map": "\n".join(lines).encode()}
    return {n: data for n, data in written(level, format.name).items() if not n.endswith(".png")}


def confirm(level, report):
    """What `check` passes must be playable by rules that share no code with it."""
    if report.ok and level.kind.name == "maze":
        floor = {(x, y) for y, row in enumerate(level.walkable) for x in row.nonzero()[0].tolist()}
        assert bfs(floor, level.start).keys() == floor
    if report.ok and level.kind.name == "dungeon":
        assert referee.replay(level.kind.finish(level)).outcome == "won"
    json.dumps(report.metrics, allow_nan=False)


def use(path, seed):
    """Everything that a command does with a file. Each step may refuse it."""
    level = pcg.load(path)
    report = pcg.check(level)
    confirm(level, report)
    for format in Registry().formats():
        if level.kind.is_among(format.writes):
            with contextlib.suppress(pcg.InputError):
                written(level, format.name)
    with OutputFolder(path.with_name("out"), force=True) as folder:
        [copy], _ = Exporter(["json"], [], None, {}).export(path, folder)
    try:
        again = pcg.load(copy)
    except pcg.InputError as error:
        raise AssertionError("its export cannot be read") from error
    if isinstance(level, GridLevel):  # A track is saved to the millimetre.
        assert again == level.kind.finish(level)  # Its rooms now follow its tiles.
    if agents := Registry().agents(level.kind):
        with contextlib.suppress(pcg.InputError):
            pcg.play(level, random.Random(seed).choice(agents).name)
    if isinstance(level, GridLevel) and not report.ok:
        with contextlib.suppress(pcg.GenerationError):
            repair = pcg.repair(level, budget=48)
            mended = repair.level
            excerpts(repair)
            picture(repair)
            again = pcg.check(mended)
            assert again.ok
            confirm(mended, again)


def trial(folder, files, format, seed):
    victim = random.Random(seed).choice(sorted(files))
    data = damage(files[victim], SYNTAXES.get(Path(victim).suffix, "lines"), seed)
    for name, content in (files | {victim: data}).items():
        (folder / name).write_bytes(content)
    with blame(seed, data):
        use(folder / f"level{format.suffix}", seed)


@pytest.mark.parametrize("count", [8, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("format", "kind"), CASES, ids=lambda plugin: plugin.name)
def test_it_is_refused_or_truly_reported(tmp_path, format, kind, count):
    files = good_files(format, good_level(kind.name))
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    pcg.load(tmp_path / f"level{format.suffix}")
    first = CASES.index((format, kind)) * 1000
    for seed in range(first, first + count):
        trial(tmp_path, files, format, seed)
