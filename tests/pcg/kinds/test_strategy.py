"""Strategy maps: their guarantees, their metrics against references, and the matches."""

import dataclasses
import itertools
import json
import random

import numpy as np
import pytest
from scipy import ndimage

import pcg
from pcg.fitness.simulation.strategy.wins import matches
from pcg.generators.strategy.symmetry import SYMMETRIES
from pcg.rng import stream
from support import outside
from support.damage import blame
from support.strategy import KIND, drawn, file_of, moves_from_bases, to_nearest

RECIPES = outside.ROOT / "samples/recipes"
DUEL = """
    #####################
    #.........#.........#
    #.........#.........#
    #..H..*...#...*..H..#
    #.........#.........#
    #...................#
    #...................#
    #..%.............%..#
    #.........#.........#
    #.........#.........#
    #####################
"""


def edited(*changes):
    rows = [list(row) for row in DUEL.split()]
    for x, y, glyph in changes:
        rows[y][x] = glyph
    return drawn(" ".join(map("".join, rows)))


def fresh_shares(level, count=1000):
    wins, draws = matches(KIND.batch([level]), 0, count, stream("unseen"))
    assert draws <= count / 100
    assert wins.sum() == pytest.approx(count)
    return wins / count


def test_a_small_map_measures_as_counted_by_hand():
    expected = {"base_distance": 18, "spread": 14, "choke_points": 1, "safe_resources": 2}
    expected |= {"contested_resources": 0, "resource_gap": 0, "fairness": 1}
    report = pcg.check(drawn(DUEL))
    assert report.ok
    assert report.metrics.items() >= expected.items()
    assert "win_share_3" not in report.metrics


@pytest.mark.parametrize(
    ("changes", "count"),
    [
        ([(10, 4, "."), (10, 8, ".")], 0),
        ([(10, 4, ".")], 1),
        ([(10, 1, ".")], 2),
        ([(10, 1, "."), (10, 9, "."), (10, 6, "#")], 4),
    ],
)
def test_choke_points_are_gaps_of_under_five_tiles(changes, count):
    assert pcg.check(edited(*changes)).metrics["choke_points"] == count


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ([(10, y, "#") for y in (5, 6, 7)], ["unreachable"] * 3),
        ([(5, 5, "#")], ["cramped"]),
        ([(4, 4, "*")], ["cramped"]),
        ([(17, 3, ".")], ["missing"]),
        ([(3, 3, "."), (17, 3, ".")], ["missing"]),
        ([(3, 7, "."), (17, 7, ".")], ["missing"]),
        ([(x, y, ".") for x, y in [(3, 7), (17, 7), (6, 3), (14, 3)]], ["missing"] * 2),
    ],
)
def test_check_names_what_is_broken_and_the_map_can_still_be_drawn(changes, codes):
    level = edited(*changes)
    report = pcg.check(level)
    assert [problem.code for problem in report.problems] == codes
    assert not {"fairness", "win_gap"} & report.metrics.keys()
    assert KIND.picture(level, route=True).size == (210, 110)


@pytest.mark.parametrize(("player", "message"), [(1, "has a base"), (9, "<= 8"), ("red", "whole")])
def test_a_bad_player_is_refused(player, message):
    data = KIND.to_json(drawn(DUEL))
    data["entities"][3]["player"] = player
    with pytest.raises(pcg.InputError, match=rf"entities\[3\].player: .*{message}"):
        KIND.from_json(data)


@pytest.mark.parametrize("players", range(2, 9))
def test_guarantees_and_metrics_agree_with_scipy(players):
    recipe = {"size": (72, 60), "options": {"players": players}, "objectives": {}}
    for level in pcg.generate("strategy", seed=players, count=2, workers=1, **recipe):
        moves, bases = moves_from_bases(level), level.find("base")
        assert len(bases) == players
        assert (np.isfinite(moves) == level.walkable).all()
        assert all(level.walkable[b.y - 2 : b.y + 3, b.x - 2 : b.x + 3].sum() == 25 for b in bases)
        owners = []
        for thing in level.find("minerals") + level.find("gas"):
            d = moves[:, thing.y, thing.x]
            safety = [min(np.delete((d - mine) / (d + mine), i)) for i, mine in enumerate(d)]
            owners.append(np.argmax(safety) if max(safety) > 0.35 else None)
        nearest = [to_nearest(level, sort) for sort in ("minerals", "gas")]
        pairs = itertools.permutations(range(players), 2)
        expected = {
            "base_distance": min(moves[i, bases[j].y, bases[j].x] for i, j in pairs),
            "build_room": (moves <= 8).sum(axis=(1, 2)).min(),
            "contested_resources": owners.count(None),
            "safe_resources": min(map(owners.count, range(players))),
            "resource_gap": max(d.max() / d.min() - 1 for d in nearest),
        }
        assert {name: level.metrics[name] for name in expected} == pytest.approx(expected)
        roomy, _ = ndimage.label(ndimage.binary_erosion(level.walkable, np.ones((5, 5))))
        areas = (np.bincount(roomy.ravel())[1:] >= 20).sum()
        assert (level.metrics["choke_points"] > 0) == (areas > 1)


@pytest.mark.parametrize(
    ("symmetry", "players", "move"),
    [
        ("mirror", 2, np.fliplr),
        ("half-turn", 2, np.flip),
        ("two-mirrors", 4, np.flipud),
        ("quarter-turn", 4, np.rot90),
        ("kaleidoscope", 8, np.transpose),
    ],
)
def test_a_symmetric_map_is_fair_and_the_match_favours_no_seat(symmetry, players, move):
    options = {"symmetry": symmetry, "players": players}
    [level] = pcg.generate("strategy", seed=1, options=options, objectives={})
    everything = level.glyphs.copy()
    for entity in level.entities:
        everything[entity.y, entity.x] = ord(entity.type[0])
    assert np.array_equal(move(everything), everything)
    assert level.metrics["fairness"] == 1
    error = (1 / players * (1 - 1 / players) / 2000) ** 0.5
    assert fresh_shares(level, 2000) == pytest.approx(1 / players, abs=3.5 * error)


@pytest.mark.parametrize("seed", [1, *(pytest.param(s, marks=pytest.mark.slow) for s in (2, 3, 4))])
@pytest.mark.parametrize("players", [2, 4])
def test_a_map_is_fair_without_symmetry_on_seeds_that_the_search_never_saw(players, seed):
    [level] = pcg.generate(RECIPES / "skirmish.toml", seed=seed, options={"players": players})
    assert level.metrics["symmetry"] < 0.9
    for sort in ("minerals", "gas"):
        assert to_nearest(level, sort).max() < 1.05 * to_nearest(level, sort).min()
    assert fresh_shares(level) == pytest.approx(1 / players, abs=0.1)


@pytest.mark.parametrize(
    ("side", "least"), [(49, 0.75), pytest.param(256, 0.85, marks=pytest.mark.slow)]
)
def test_eight_players_get_fair_maps_by_default(side, least):
    keys = {"size": (side, side), "options": {"players": 8}, "count": 3, "workers": 1}
    levels = pcg.generate("strategy", seed=7, **keys)
    assert np.mean([level.metrics["fairness"] for level in levels]) > least


@pytest.mark.parametrize("count", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_whatever_the_recipe_scipy_confirms_the_guarantees(count):
    made = 0
    for seed in range(count):
        rng = random.Random(seed)
        symmetry = rng.choice([*SYMMETRIES])
        copies = len(SYMMETRIES[symmetry].copies)
        options = {"symmetry": symmetry, "players": rng.randrange(max(copies, 2), 9, copies)}
        options |= {sort: rng.choice([1, 2, 8]) for sort in ("minerals", "gas")}
        options |= {"ridges": rng.choice([0, 0, 1, 256])}
        size = rng.choice([(32, 32), (53, 53), (90, 90), (32, 150), (200, 41)])
        keys = {"size": size, "options": options, "objectives": {}, "search": {"budget": 200}}
        with blame(seed, repr(keys), allowed=(pcg.InputError, pcg.GenerationError)):
            [level] = pcg.generate("strategy", seed=seed, **keys)
            made += 1
            areas, found = ndimage.label(level.walkable)
            assert found == 1 and areas[1:-1, 1:-1].sum() == areas.sum()
            things = np.zeros_like(areas)
            for thing in level.entities:
                things[thing.y, thing.x] += 1
            assert (things <= areas).all()
            assert things.sum() == options["players"] * (1 + options["minerals"] + options["gas"])
            for base in level.find("base"):
                yard = np.s_[base.y - 2 : base.y + 3, base.x - 2 : base.x + 3]
                assert (areas[yard].sum(), things[yard].sum()) == (25, 1)
    assert made > count / 3


@pytest.mark.parametrize("rows", ["H", "H*%H", "H . H"])
@pytest.mark.parametrize("width", [None, 1])
def test_the_smallest_maps_can_be_drawn(rows, width):
    level = drawn(rows)
    assert KIND.picture(level, width=width, route=True).width == level.width * (width or 10)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["H" + "." * 512], "at most 512x512"),
        (["H" * 9], "at most 8 bases"),
        (["H" + "*" * 499, *["*" * 500] * 8], "4096 deposits"),
    ],
)
def test_a_file_past_a_limit_is_refused_within_caps(rows, message, tmp_path):
    (tmp_path / "map.json").write_text(json.dumps({"kind": "strategy"} | file_of(rows)))
    assert message in outside.refusal("check", tmp_path / "map.json")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [906, 913])
def test_lucky_matches_do_not_keep_the_search_on_a_hopeless_map(seed):
    [level] = pcg.generate(RECIPES / "skirmish.toml", seed=seed, search={"budget": 4000})
    assert level.metrics["win_gap"] <= 0.06


def test_a_map_made_lopsided_scores_as_unfair():
    [even] = pcg.generate("strategy", seed=1, options={"symmetry": "mirror"})
    nearest = np.argmin(moves_from_bases(even), axis=0)
    ours = [e for e in even.entities if e.type != "base" and nearest[e.y, e.x] == 0]
    home = [ours[0], next(e for e in ours if e.type == "gas")]
    robbed = dataclasses.replace(even, entities=tuple(e for e in even.entities if e not in home))
    metrics = pcg.check(robbed).metrics
    assert metrics["fairness"] < 0.2 and metrics["resource_gap"] > 0.5
    assert metrics["win_share_1"] < 0.2
    assert metrics["win_gap"] == pytest.approx(metrics["win_share_2"] - 0.5)


def test_sms_emoa_writes_a_front_of_fairness_against_choke_points(cli, tmp_path):
    assert cli("generate", RECIPES / "fair-or-tight.toml", "--front", "-o", ".").exit_code == 0
    measured = [json.loads(path.read_text())["metrics"] for path in tmp_path.glob("fair*.json")]
    points = sorted((m["choke_points"], m["fairness"]) for m in measured)
    assert len(points) >= 3 and (tmp_path / "fair-or-tight-front.png").exists()
    assert all(a[0] < b[0] and a[1] > b[1] for a, b in itertools.pairwise(points))


@pytest.mark.parametrize("suffix", ["tmx", "tmj", "txt"])
def test_a_map_comes_back_from_an_editors_file(suffix, tmp_path):
    [level] = pcg.generate("strategy", seed=2, objectives={})
    level.save(tmp_path / f"map.{suffix}")
    loaded = pcg.load(tmp_path / f"map.{suffix}")
    assert (loaded.kind.name, loaded.tiles) == ("strategy", level.tiles)
    assert {(e.type, e.at) for e in loaded.entities} == {(e.type, e.at) for e in level.entities}
    if suffix == "tmx":
        read = outside.module("pytmx").TiledMap(str(tmp_path / "map.tmx"))
        bases = {o.player: (o.x // 16, o.y // 16) for o in read.objects if o.type == "base"}
        assert bases == {base.properties["player"]: base.at for base in level.find("base")}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"options": {"players": 3, "symmetry": "mirror"}}, "cannot make 3"),
        ({"size": (64, 48), "options": {"players": 4, "symmetry": "quarter-turn"}}, "square"),
        ({"size": (32, 32), "options": {"players": 8}}, "need 49x49"),
        ({"size": (600, 64)}, "to 512x512"),
        ({"require": "safe_resources>=6"}, "at most 5"),
    ],
)
def test_what_cannot_be_made_is_refused_before_any_search(keys, message):
    with pytest.raises(pcg.PcgError, match=message):
        pcg.generate("strategy", **keys)
