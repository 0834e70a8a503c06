import csv
import json

import numpy as np
import pytest

import pcg
from support.editors import awkward, crypt, dungeon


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


@pytest.mark.parametrize("level", [crypt, awkward])
def test_it_reads_back(tmp_path, level):
    level().save(tmp_path / "level.csv")
    assert pcg.load(tmp_path / "level.csv") == level()


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"delimiter": ","},
        {"fmt": "%.1f", "delimiter": ";"},
        {"fmt": "%3d"},
        {"fmt": "%+.2E", "delimiter": "\t"},
        {"delimiter": ",", "header": "2 3", "footer": "the end"},
    ],
)
def test_the_grid_as_numpy_saves_it(tmp_path, style):
    np.savetxt(tmp_path / "level.csv", tables(crypt(), tmp_path)[0], **style)
    assert pcg.load(tmp_path / "level.csv") == crypt()


def test_files_pasted_from_markdown_and_named_in_capitals(tmp_path):
    crypt().save(tmp_path / "level.csv")
    for file in list(tmp_path.iterdir()):
        file.write_text(f"```csv\n{file.read_text()}```\n")
        file.rename(file.with_name(file.name.upper()))
    assert pcg.load(tmp_path / "LEVEL.CSV") == crypt()


def test_a_mistyped_property_row_is_named(tmp_path):
    crypt().save(tmp_path / "level.csv")
    objects = tmp_path / "level.objects.csv"
    objects.write_text(objects.read_text().replace("property,", "propety,"))
    with pytest.raises(pcg.InputError, match=r"'propety' has no x and y.*terrain or property"):
        pcg.load(tmp_path / "level.csv")


def test_a_fraction_is_no_terrain(tmp_path):
    np.savetxt(tmp_path / "level.csv", tables(crypt(), tmp_path)[0] / 2)
    with pytest.raises(pcg.InputError, match=r"line 1, column 1: '5\.0+e-01' is no terrain's"):
        pcg.load(tmp_path / "level.csv")


def test_a_grid_without_its_objects_is_not_taken_for_a_track(tmp_path):
    np.savetxt(tmp_path / "level.csv", np.eye(5), "%.1f", ",")
    with pytest.raises(pcg.InputError, match=r"NAME\.objects\.csv"):
        pcg.load(tmp_path / "level.csv")


def test_text_that_looks_like_a_value_stays_text(tmp_path):
    said = {"a": "12", "b": 12, "c": "TRUE", "d": True, "e": -1.5, "value": 1, "value_": 2, "X": 3}
    level = dungeon({"tiles": ["."], "entities": [{"type": "terrain", "x": 0, "y": 0, **said}]})
    level.save(tmp_path / "level.csv")
    assert pcg.load(tmp_path / "level.csv").entities[0].properties == said


def test_the_columns_do_not_grow_with_the_entities(tmp_path):
    notes = [{"type": "inert", "x": 0, "y": 0, f"note{n}": n} for n in range(500)]
    level = dungeon({"tiles": ["."], "entities": notes})
    assert len(tables(level, tmp_path)[1][0]) < 150
    assert pcg.load(tmp_path / "level.csv") == level


def test_upper_case_headers_and_whole_numbers_with_a_point(tmp_path):
    crypt().save(tmp_path / "level.csv")
    for file in tmp_path.iterdir():
        rows = list(csv.reader(file.read_text().splitlines()))
        rows[0] = [cell if cell in ("speed", "cursed") else cell.upper() for cell in rows[0]]
        with file.open("w", newline="") as saved:
            csv.writer(saved).writerows([c + ".0" * c.isdecimal() for c in row] for row in rows)
    level = pcg.load(tmp_path / "level.csv")
    assert (level.tiles, level.entities, level.rooms) == (
        crypt().tiles,
        crypt().entities,
        crypt().rooms,
    )


def test_as_a_spreadsheet_saves_it_after_an_edit(tmp_path):
    crypt().save(path := tmp_path / "level.csv")
    for file in tmp_path.iterdir():
        rows = list(csv.reader(file.read_text().replace("true", "TRUE").splitlines()))
        rows[3][10] = "1" if file == path else rows[3][10]
        with file.open("w", encoding="utf-8-sig", newline="") as saved:
            csv.writer(saved, delimiter=";").writerows([["Crypt"], [], *([*r, ""] for r in rows)])
    level = pcg.load(path)
    assert np.argwhere(level.glyphs != crypt().glyphs).tolist() == [[3, 10]]
    assert (level.entities, level.rooms) == (crypt().entities, crypt().rooms)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("level.csv", "\n1,0,", "\n1,99,", "line 2, column 2: '99' is no terrain's number"),
        ("level.csv", "\n1,0,", "\n1,", "line 2 has 22 tiles, but most have 23"),
        ("level.objects.csv", "start,1,,4", "start,1,,four", "objects.csv: line 2: x: expected"),
        ("level.objects.csv", "type,", "", "name its columns in a header line"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, name, old, new, message):
    crypt().save(tmp_path / "level.csv")
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new, 1))
    with pytest.raises(pcg.InputError, match=message):
        pcg.load(tmp_path / "level.csv")


def test_the_objects_alone_are_no_level(cli):
    crypt().save("level.csv")
    assert "half of a level; name level.csv" in cli("check", "level.objects.csv").stderr


def test_a_track_is_read_beside_the_objects_of_the_grid_that_it_replaced(tmp_path):
    crypt().save(tmp_path / "level.csv")
    [track] = pcg.generate("track", seed=1, objectives={})
    track.save(tmp_path / "level.csv")
    assert pcg.load(tmp_path / "level.csv") == track


@pytest.mark.parametrize("text", ["", "1,1,1\n1,0,1\n1,1,1\n"])
def test_a_csv_of_no_known_form_is_told_the_forms(tmp_path, text):
    (tmp_path / "level.csv").write_text(text)
    with pytest.raises(pcg.InputError, match=r"none of what a \.csv can hold.*objects\.csv.*x_m"):
        pcg.load(tmp_path / "level.csv")
