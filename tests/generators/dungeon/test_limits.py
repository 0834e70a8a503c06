"""Past each limit of docs/dungeons.md and docs/dungeon-rules.md, in a capped process."""

import json

import pytest

import pcg
from pcg.fitness.simulation.dungeon.play import goap, player
from support.dungeons import drawn, hall
from support.outside import refusal

ROOM = "#+#\n+.+\n#+#"
LARGE_ROOM = "\n".join(["#+" + "#" * 126, *["#" + "." * 126 + "#"] * 126, "#" * 128])
TEMPLATES = 'options.templates = "."'
SKETCH = 'options.sketch = "map.txt"'
ENCOUNTERS = 'options.encounters = "packs.toml"'


def framed(*rows):
    margin = ["?" * (len(rows[0]) + 6)] * 3
    return {"map.txt": "\n".join([*margin, *(f"???{row}???" for row in rows), *margin])}


def numbered(line, count):
    return "".join(line.format(n) for n in range(count))


RECIPES = {
    "at most 128 tiles a side": (TEMPLATES, {"a.txt": "?" * 1_000_000}),
    "1,000 lines above": (TEMPLATES, {"a.txt": "weight: 1\n" * 100_000 + ROOM}),
    "2,000 rooms": (TEMPLATES, {f"{n}.txt": ROOM for n in range(2001)}),
    "1,000,000 tiles": (TEMPLATES, {f"{n}.txt": LARGE_ROOM for n in range(70)}),
    "63 different tags": (TEMPLATES, {"a.txt": f"tags: {numbered('t{} ', 64)}\n{ROOM}"}),
    "1,000 encounters": (ENCOUNTERS, {"packs.toml": numbered("[e{}]\n", 50_000)}),
    "1,000 rooms": (f'options.graph = ["start{numbered("-r{}", 100_000)}-exit"]', {}),
    "entities: there are more": (numbered('entities.e{}.role = "inert"\n', 1001), {}),
    "2,852 that this dungeon can hold": (
        numbered('entities.e{0}.role = "inert"\nobjectives.e{0}.target = 1e6\n', 1000),
        {},
    ),
    "100,000 tiles of floor": (SKETCH, framed(*["." * 500] * 500)),
    "998 separate patches": (SKETCH, framed(*[".?????" * 40, *["??????" * 40] * 5] * 40)),
    "512 tiles across": (SKETCH, framed("." * 600)),
    "2,000 entities": (SKETCH, framed(*["$" * 50] * 50)),
}


@pytest.mark.parametrize("message", RECIPES)
def test_a_recipe_past_a_limit(tmp_path, message):
    keys, files = RECIPES[message]
    for name, text in (files | {"recipe.toml": f'generator = "dungeon"\n{keys}'}).items():
        (tmp_path / name).write_text(text)
    assert message in refusal("generate", "recipe.toml", cwd=tmp_path)


def things(count, type, **properties):
    return [{"type": type, "x": 3, "y": 0} | properties] * count


CHASERS = things(50_000, "enemy", behavior="chase", attack=50)
LEVELS = {
    "10,000 keys and locks": {"entities": things(10_001, "key")},
    "length <= 10000": {"rooms": [{"bounds": [0, 0, 1, 1]}] * 10_001},
    "268,435,456 tiles": {"rooms": [{"bounds": [0, 0, 500, 500]}] * 2_000},
    "2,000,000,000 enemy turns": {"entities": CHASERS, "solution": "DU" * 50_000},
    "too many keys and locks": {
        "entities": [{"type": "lock", "x": n % 400, "y": 2 + n // 400} for n in range(1001)]
    },
}


def saved(path, side, entities=(), **keys):
    ends = [{"type": "start", "x": 0, "y": 0}, {"type": "exit", "x": 9, "y": 0}]
    head = {"format": "pcg-level", "version": 1, "kind": "dungeon", "tiles": ["." * side] * side}
    path.write_text(json.dumps(head | {"entities": [*ends, *entities]} | keys))
    return path


@pytest.mark.parametrize("message", LEVELS)
def test_a_level_past_a_limit(tmp_path, message):
    assert message in refusal("check", saved(tmp_path / "a.json", 500, **LEVELS[message]))


def test_a_map_too_large_for_a_temperament(tmp_path):
    assert "2048x2048" in refusal("play", saved(tmp_path / "a.json", 2049), "--agent", "novice")


def test_agents_give_up_when_they_have_thought_for_too_long(monkeypatch):
    level = drawn("Sk.L.rR.E")
    monkeypatch.setattr(goap, "_MAX_EFFORT", 100)
    monkeypatch.setattr(player, "_MOST_THOUGHTS", 1)
    assert [pcg.play(level, agent).outcome for agent in ("goap", "runner")] == ["gave_up"] * 2


def test_a_large_level_is_played_only_when_that_is_asked_for():
    level = hall(80)
    assert "backtracking" not in pcg.check(level).metrics
    assert "backtracking" in pcg.check(level, require="backtracking>=0").metrics
