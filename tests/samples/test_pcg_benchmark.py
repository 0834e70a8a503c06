"""The benchmark's own code judges these in `make bench`; here, plain searches do."""

import json

import pytest

import pcg
from support.mazes import bfs
from support.outside import ROOT


def generated(name, cli, tmp_path):
    recipe = ROOT / f"samples/pcg_benchmark/{name}.toml"
    assert cli("generate", recipe, "--count", 12, "-o", "out").exit_code == 0
    for file in sorted(tmp_path.glob("out/*-0*.json")):
        level = json.loads(file.read_text())
        rows = level["content"]
        tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile}
        assert bfs(tiles, min(tiles)).keys() == tiles.keys()
        yield tiles, level["control"], len(rows) + len(rows[0])


@pytest.mark.parametrize("name", ["binary-v0", "binary-large-v0"])
def test_binary_levels_are_feasible_controlled_and_unique(name, cli, tmp_path):
    floors = []
    for tiles, control, sides in generated(name, cli, tmp_path):
        first = bfs(tiles, min(tiles, key=lambda tile: tile[::-1]))
        far = min(first, key=lambda tile: (-first[tile], tile[::-1]))
        path = max(bfs(tiles, far).values())
        assert path >= sides and abs(path - control["path"]) <= sides // 4
        assert all(len(tiles.keys() ^ other) >= 0.4 * (sides // 2) ** 2 for other in floors)
        floors.append(set(tiles))
    assert len(floors) == 12


@pytest.mark.parametrize(("name", "enemies"), [("zelda-v0", 3), ("zelda-large-v0", 8)])
def test_zelda_levels_are_feasible_and_controlled(name, enemies, cli, tmp_path):
    for tiles, control, sides in generated(name, cli, tmp_path):
        [player], [key], [door] = ([at for at in tiles if tiles[at] == t] for t in (2, 3, 4))
        legs = bfs(tiles.keys() - {door}, player)[key], bfs(tiles, key)[door]
        assert sum(legs) >= sides and list(tiles.values()).count(5) == enemies
        assert all(abs(a - b) <= sides // 8 for a, b in zip(legs, control.values(), strict=True))


def test_a_drawn_requirement_is_uniform_and_depends_only_on_the_seed_and_the_number():
    def drawn(count, generator):
        keys = {"size": (9, 9), "seed": 1, "count": count, "objectives": {}}
        levels = pcg.generate(generator, require={"path_length": {"draw": [5, 7]}}, **keys)
        return [len(level.solution) for level in levels]

    lengths = drawn(300, "maze")
    assert [lengths.count(n) for n in (5, 6, 7)] == pytest.approx([100] * 3, abs=25)
    assert drawn(20, "maze.direct") == lengths[:20]
