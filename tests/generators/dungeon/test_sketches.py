import pytest

import pcg
from pcg.core.errors import InputError
from pcg.recipe.resolver import Resolver
from support import referee

HALL = ["#########", "#.......#", "#.#.S.#.#", "#.......?", "#.#.$.#.#", "#.......#", "####.####"]
PUZZLE = """\
#############
#S..#...#...#
#.#.L.m.#.#.#
#k#.#...L..E#
#...#.k.#.p.#
#############
"""


def sketch(path, *patches, size=(44, 32)):
    rows = [["?"] * size[0] for _ in range(size[1])]
    for left, top, patch in patches:
        for y, row in enumerate(patch, top):
            rows[y][left : left + len(row)] = row
    path.write_text("\n".join(map("".join, rows)))
    return {"sketch": str(path)}


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.cave", "dungeon.direct"])
def test_pinned_tiles_and_entities_are_in_every_level(tmp_path, generator):
    patches = (4, 3, HALL), (36, 25, ["E"]), (20, 12, ["#####"] * 4)
    options = sketch(tmp_path / "sketch.txt", *patches)
    for level in pcg.generate(generator, seed=1, count=3, options=options, objectives={}):
        for left, top, patch in patches:
            for y, row in enumerate(patch, top):
                for x, glyph in enumerate(row, left):
                    assert glyph == "?" or level.walkable[y, x] == (glyph != "#")
        assert (level.start, level.exit) == ((8, 5), (36, 25))
        assert (8, 7) in [treasure.at for treasure in level.find("treasure")]
        assert referee.broken_guarantees(level, generated=True) == set()


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        (["S..k."] * 1, r"the key at \(7, 3\) cannot be pinned"),
        ([".....", "S...E"], "has the start and the exit"),
    ],
)
def test_what_rooms_cannot_pin(tmp_path, patch, message):
    with pytest.raises(InputError, match=message):
        pcg.generate("dungeon", options=sketch(tmp_path / "sketch.txt", (4, 3, patch)))


def test_direct_encodes_a_hand_made_puzzle(tmp_path):
    (tmp_path / "puzzle.txt").write_text(PUZZLE)
    drawn = pcg.load(tmp_path / "puzzle.txt")
    recipe = pcg.Recipe("dungeon.direct", size=(13, 6), require="small_keys=2")
    made = Resolver(recipe).setup(0).generator
    batch = made.express(made.encode(drawn)[None])
    level = batch.level(0)
    assert level.tiles == drawn.tiles and batch.flaws[0] == 0
    assert {(e.type, e.at) for e in level.entities} == {(e.type, e.at) for e in drawn.entities}
    assert batch.path_lengths[0] == referee.fewest_moves(drawn)
    with pytest.raises(InputError, match="it is 13x6, but the size is 21x15"):
        Resolver(pcg.Recipe("dungeon.direct")).setup(0).generator.encode(drawn)
