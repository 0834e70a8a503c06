import csv
import json

import numpy as np

from support.editors import awkward, crypt


def tables(level, folder):
    level.save(folder / "level.csv")
    with (folder / "level.objects.csv").open(encoding="utf-8", newline="") as file:
        return np.loadtxt(folder / "level.csv", int, delimiter=","), list(csv.DictReader(file))


def test_the_two_tables_hold_the_level(tmp_path):
    level = crypt()
    grid, records = tables(level, tmp_path)
    walkable = [int(r["value"]) for r in records if r["walkable"] == "true"]
    assert (np.isin(grid, walkable) == level.walkable).all()
    assert (grid[0, 0], grid[1, 1]) == (1, 0)
    seen = [(r["type"], int(r["x"]), int(r["y"])) for r in records[:9]]
    assert seen == [(e.type, e.x, e.y) for e in level.entities]
    key, lock, goblin = records[2], records[3], records[6]
    assert (lock["width"], lock["color"], lock["key"]) == ("3", "red", key["id"])
    assert (goblin["hp"], json.loads(goblin["json"])) == ("6", {"loot": ["gold", 3]})
    assert {r["name"]: r["value"] for r in records}["solution"] == level.solution


def test_no_cell_is_a_formula(tmp_path):
    cells = [cell for record in tables(awkward(), tmp_path)[1] for cell in record.values()]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_reading_one_back_says_what_to_use_instead(cli):
    crypt().save("level.csv")
    assert "written but not read; use its .json" in cli("check", "level.csv").stderr
