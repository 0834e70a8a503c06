"""Terrain: the evaluator against deap.gp, the metrics against scipy, and the exports."""

import itertools
import json
import random
from contextlib import nullcontext

import numpy as np
import pytest
from deap import gp
from PIL import Image
from scipy import ndimage

import pcg
from pcg.core.registry import Registry
from pcg.generators.terrain.gtp import Trees
from pcg.kinds.terrain.evaluator import evaluate
from pcg.kinds.terrain.expression import PRIMITIVES, parse, text_of
from pcg.kinds.terrain.level import Landscape
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from support import gltf, outside
from support.damage import blame, damage
from support.terrain import primitive_set

KIND, USUAL = Registry().kind("terrain"), Landscape()


def terrain(expression="mix(hills(3, 1), ridges(4, 2), 50)", width=33, height=33, **more):
    return KIND.from_json({"expression": expression, "width": width, "height": height} | more)


@pytest.mark.parametrize("nodes", [3, 15, 40])
def test_bred_trees_stay_well_formed_and_evaluate_as_under_deap(nodes):
    genome, rng, reference, used = Trees(nodes), stream(nodes), primitive_set(37), set()
    rows = genome.sample(25, rng)
    for _ in range(30):
        genome.crossover(rows, rows[::-1].copy(), rng)
        genome.mutate(rows, rng)
    for tree in map(genome.tree, rows):
        assert parse(text_of(tree)) == tree
        expected = gp.compile(gp.PrimitiveTree.from_string(text_of(tree), reference), reference)
        assert np.allclose(evaluate(tree, (37, 37), (37, 37)), expected, atol=2e-3)
        used |= {code for code, _, _ in tree}
    assert nodes < 40 or len(used) == len(PRIMITIVES)


@pytest.mark.parametrize("count", [4, pytest.param(20, marks=pytest.mark.slow)])
def test_scipy_confirms_the_metrics_from_the_exported_heightmaps(count, cli, tmp_path):
    recipe = outside.ROOT / "samples/recipes/landscapes.toml"
    flags = "--count", count, "--format", "json,png16", "--workers", 1
    assert cli("generate", recipe, *flags, "-o", ".").exit_code == 0
    maps = []
    for path in tmp_path.glob("landscapes-*.json"):
        metres = np.array(Image.open(path.with_suffix(".height.png"))) * (280 / 65535)
        slope = np.hypot(*np.gradient(metres, 2000 / 256))
        dry = metres >= 0.12 * 280
        largest = largest_walkable_area(metres, 2000 / 256)
        edges = (largest[1:] != largest[:-1]).sum() + (largest[:, 1:] != largest[:, :-1]).sum()
        assert 0.6 <= largest.mean() <= 0.7
        assert json.loads(path.read_text())["metrics"] == pytest.approx(
            {
                "accessible_share": largest.mean(),
                "edge_length": edges * 2000 / 256,
                "slope": np.degrees(np.arctan(slope[dry].mean())),
                "water_share": 1 - dry.mean(),
                "cliff_share": (slope > 1.5).mean(),
            }
        )
        maps.append(metres.ravel())
    assert len(maps) == count
    assert all(np.corrcoef(a, b)[0, 1] < 0.75 for a, b in itertools.combinations(maps, 2))


def test_a_finer_heightmap_is_the_same_terrain_with_more_between_its_samples(tmp_path):
    level = terrain(width=65, height=33)
    level.save(tmp_path / "fine.png", "png16", resolution=513)
    level.save(tmp_path / "fine.raw", resolution=513)
    fine = np.array(Image.open(tmp_path / "fine.png"))
    assert (fine.shape, fine.dtype) == ((257, 513), np.uint16)
    assert np.array_equal(fine[::8, ::8], level.samples)
    assert np.array_equal(np.fromfile(tmp_path / "fine.raw", "<u2"), fine[::-1].ravel())
    assert len(np.unique(fine)) > 20_000


def test_a_raw_file_is_for_unity_unless_it_is_told_otherwise(tmp_path):
    level = terrain(width=65, height=33)
    level.save(tmp_path / "land.raw", unity=False)
    assert np.array_equal(np.fromfile(tmp_path / "land.raw", "<u2"), level.samples.ravel())
    with pytest.raises(pcg.InputError, match=r"raw.resolution: .*4,097 samples.*unity = false"):
        level.save(tmp_path / "land.raw", resolution=4098)


@pytest.mark.parametrize(("collision", "ground"), [(True, "ground-col"), (False, "ground")])
def test_godot_is_told_that_the_ground_is_solid_and_the_sea_is_not(collision, ground, tmp_path):
    terrain().save(tmp_path / "land.glb", collision=collision)
    scene = outside.module("trimesh").load(tmp_path / "land.glb")
    assert {*scene.graph.nodes_geometry} == {ground, "sea"}


def largest_walkable_area(metres, spacing, landscape=USUAL):
    slope = np.degrees(np.arctan(np.hypot(*np.gradient(metres, spacing))))
    areas, _ = ndimage.label((metres >= landscape.sea) & (slope <= landscape.max_slope))
    return areas == np.bincount(areas.ravel())[1:].argmax() + 1


@pytest.mark.parametrize("resolution", [33, 257])
def test_a_heightmap_is_written_exactly_if_it_meets_the_requirements(resolution, tmp_path):
    keys = {"size": (65, 65), "require": "accessible_share=0.6..0.7", "objectives": {}}
    verdicts = set()
    for level in pcg.generate("terrain", seed=5, count=12, workers=1, **keys):
        level.save(tmp_path / "any.raw", resolution=resolution, verify=False)
        metres = np.fromfile(tmp_path / "any.raw", "<u2").reshape(resolution, -1) * (280 / 65535)
        meets = 0.6 <= largest_walkable_area(metres, 2000 / (resolution - 1)).mean() <= 0.7
        verdicts.add(meets)
        fix = rf"is required, but it is 0\.\d+\. Generate it with size = \[{resolution}, "
        for name in ("raw", "png16", "glb"):
            with nullcontext() if meets else pytest.raises(pcg.GenerationError, match=fix):
                level.save(tmp_path / "checked", name, resolution=resolution)
    assert verdicts == {True, False}


@pytest.mark.parametrize("require", [{"my_own": 3}, {"slope": "steep"}, 7])
def test_a_requirement_that_cannot_be_measured_holds_only_at_the_terrains_size(require, tmp_path):
    level = terrain()
    level.provenance = {"recipe": {"require": require}}
    level.save(tmp_path / "land.raw", resolution=33)
    with pytest.raises(pcg.GenerationError, match=r"cannot be measured.*raw.verify = false"):
        level.save(tmp_path / "land.raw", resolution=65)


def test_the_model_is_valid_faces_up_and_has_the_heightmaps_heights(tmp_path):
    level = terrain(width=65, height=33, landscape={"extent": 640, "relief": 100})
    level.save(tmp_path / "land.glb", resolution=129)
    meshes = outside.module("trimesh").load(tmp_path / "land.glb", process=False).geometry
    x, y, z = meshes["ground"].vertices.T
    rows, columns = np.rint((z + 160) / 5).astype(int), np.rint((x + 320) / 5).astype(int)
    assert len(y) == 129 * 65
    assert np.allclose(y, level.heightmap(129)[rows, columns] / 655.35, atol=1e-4)
    assert np.allclose(meshes["sea"].bounds, [[-320, 12, -160], [320, 12, 160]])
    assert all((mesh.face_normals[:, 1] > 0).all() for mesh in meshes.values())
    assert gltf.complaints(tmp_path / "land.glb") == []


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("hils(3, 1)", "did you mean 'hills'"),
        ("hills(3)", r"hills\(frequency, seed\)"),
        ("hills(300, 1)", "from 2 to 6"),
        ("coast(-1, 1)", "from 0 to 15"),
        ("peaks(3)", "expected a primitive"),
        ("open('x').read()", "expected a primitive"),
        ("peaks(hills(3, 1)", "never closed"),
        ("", "write it as in"),
        ("hills(3, 1)\0", "null"),
        ("peaks(" * 150 + "hills(3, 1)" + ")" * 150, "limit is 127"),
        ("peaks(" * 1000, "nested"),
        ("1+" * 3000 + "1", "nested"),
        ("x" * 9000, "longer"),
    ],
    ids=lambda value: value[:20].replace("\0", ""),
)
def test_a_bad_expression_is_refused(expression, message):
    with pytest.raises(pcg.InputError, match=f"expression: .*{message}"):
        terrain(expression)


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.slow)])
@pytest.mark.filterwarnings("error")
def test_a_damaged_expression_is_measured_or_refused(count):
    genome = Trees(9)
    texts = [text_of(genome.tree(row)).encode() for row in genome.sample(10, stream(1))]
    for seed in range(count):
        with blame(seed, data := damage(texts[seed % 10], "lines", seed)):
            level = terrain(data.decode(errors="replace"), 17, 17)
            assert parse(level.expression) == level.tree
            assert np.isfinite(list(pcg.check(level).metrics.values())).all()


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.filterwarnings("error")
def test_whatever_the_recipe_scipy_finds_the_required_ground(count, tmp_path):
    choices = {"extent": [1, 2000, 1e7], "relief": [0.1, 280, 1e6]}
    choices |= {"sea_level": [0, 0.3, 0.9], "max_slope": [1, 35, 80]}
    made = 0
    for seed in range(count):
        rng = random.Random(seed)
        landscape = {key: rng.choice(some) for key, some in choices.items() if rng.random() < 0.4}
        size, least = rng.choice([(17, 17), (17, 300), (64, 33)]), rng.choice([0, 0.4])
        keys = {"size": size, "landscape": landscape, "require": f"accessible_share>={least}"}
        keys |= {"options": {"nodes": rng.choice([3, 127])}, "search": {"budget": 10}}
        with blame(seed, repr(keys), allowed=pcg.GenerationError):
            [level] = pcg.generate("terrain", seed=seed, **keys)
            ground = largest_walkable_area(level.metres(), level.spacing(), level.landscape)
            assert ground.any() and ground.mean() >= least
            made += 1
            for suffix in ("png", "glb"):
                level.save(tmp_path / f"land.{suffix}")
            level.save(tmp_path / "land.png", width=1, route=True)
    assert made > count / 2


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"width": 2050}, [], "<= 2049"),
        ({"expression": "peaks(" * 10**6}, [], "limit of 8000"),
        ({}, ["--option", "raw.resolution=8194"], "<= 8193"),
        ({}, ["--option", "glb.resolution=2050"], "<= 2049"),
    ],
)
def test_what_is_past_a_limit_is_refused_within_caps(changes, options, message, tmp_path):
    file = tmp_path / "land.json"
    file.write_text(json.dumps({"kind": "terrain"} | KIND.to_json(terrain()) | changes))
    flags = "--format", "raw,glb", "-o", tmp_path / "out"
    assert message in outside.refusal("export", file, *flags, *options)


@pytest.mark.parametrize("code", [-1, 13, 12])
def test_a_row_that_is_no_tree_is_at_fault(code):
    assert Trees(3).fault(np.array([[code, 0, 0, 0, 3, 1, 0, 3, 1]]))


def test_an_expression_may_be_typed_loosely():
    assert terrain(" Mix( hills(3,1),\r\n\tRIDGES(4, 2), 50 )\n") == terrain()


def test_ground_that_cannot_be_walked_is_a_problem():
    report = pcg.check(terrain(landscape={"extent": 10, "max_slope": 1}))
    assert [problem.code for problem in report.problems] == ["unreachable"]


def test_a_search_can_start_from_a_terrain(tmp_path):
    terrain().save(tmp_path / "start.json")
    search = {"start_from": str(tmp_path / "start.json")}
    [level] = pcg.generate("terrain", size=(33, 33), seed=1, objectives={}, search=search)
    assert level == terrain()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"size": (4097, 4097)}, "resolution = 4097"),
        ({"require": ["water_share>=0.5", "accessible_share>=0.6"]}, "must be water"),
    ],
)
def test_what_cannot_be_made_is_refused_before_any_search(keys, message):
    with pytest.raises(pcg.PcgError, match=message):
        pcg.generate("terrain", **keys)


def test_default_terrains_are_mostly_land_that_can_be_walked():
    terrains = pcg.generate("terrain", seed=3, count=4)
    assert min(terrain.metrics["accessible_share"] for terrain in terrains) > 0.3
    assert max(terrain.metrics["water_share"] for terrain in terrains) < 0.4


@pytest.mark.parametrize(("side", "budget"), [(257, 10_000), (1025, 10_000), (2049, 2_502)])
def test_the_default_budget_falls_only_on_the_largest_maps(side, budget):
    assert Resolver(pcg.Recipe("terrain", size=(side, side))).setup(0).budget == budget
