"""What the four sample kinds claim."""

import ast

import numpy as np
import pytest

import pcg
from pcg.fitness.interactive import breed
from pcg.recipe.user_code import load_file
from support import outside

SAMPLES = outside.ROOT / "samples"


@pytest.mark.parametrize("name", ["structures", "weapons", "flowers", "plants"])
def test_a_sample_imports_only_the_public_api(name):
    nodes = list(ast.walk(ast.parse((SAMPLES / f"plugins/{name}.py").read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
    assert {m for m in modules if m.startswith("pcg")} <= {"pcg", "pcg.fitness.interactive"}


def furthest_move(structure, seconds, step):
    """In a world that shares no code with the sample's."""
    pymunk = outside.module("pymunk")
    space = pymunk.Space()
    space.gravity, space.iterations, space.collision_slop = (0, -9.8), 25, 0.002
    shapes = [pymunk.Poly(space.static_body, [(-50, -5), (-50, 0), (99, 0), (99, -5)])]
    densities = {"wood": 0.7, "stone": 2.0, "ice": 0.9}
    pieces = [(b.x, b.y, b.width, b.height, densities[b.material]) for b in structure.blocks]
    pieces += [(x, y, 0.64, 0.64, 0.5) for x, y in structure.targets]
    for x, y, width, height, density in pieces:
        mass = density * width * height
        body = pymunk.Body(mass, pymunk.moment_for_box(mass, (width, height)))
        body.position = x, y
        shapes.append(pymunk.Poly.create_box(body, (width, height)))
        space.add(body)
    for shape in shapes:
        shape.friction = 0.9
    space.add(*shapes)
    for _ in range(round(seconds / step)):
        space.step(step)
    return max(s.body.position.get_distance(p[:2]) for s, p in zip(shapes[1:], pieces, strict=True))


@pytest.mark.parametrize("count", [2, pytest.param(12, marks=pytest.mark.slow)])
def test_structures_still_stand_after_a_longer_run_with_another_time_step(count):
    outside.module("pymunk")
    recipe = pcg.Recipe.load(SAMPLES / "recipes/structures.toml").override(count=count)
    for structure in pcg.generate(recipe, workers=1):
        assert furthest_move(structure, 40, 1 / 240) < 0.1
    unchecked = pcg.generate(recipe, require={"movement": {"min": 0}}, count=4, workers=1)
    assert max(furthest_move(structure, 4, 1 / 240) for structure in unchecked) > 1


@pytest.mark.parametrize("style", ["spread", "sway", "reach"])
def test_a_simulated_player_gets_more_of_their_style_than_random_drops_give(style):
    weapons = load_file(SAMPLES / "plugins/weapons.py")
    at_random = pcg.generate("weapon", plugins=[weapons], seed=1, count=100, workers=1)
    bar = np.quantile([weapon.metrics[style] for weapon in at_random], 0.75)
    bred = [w for s in range(3) for w in weapons.drops(weapons.simulated_player(style, s), s)]
    assert np.mean([weapon.metrics[style] > bar for weapon in bred]) > 0.6


def test_flowers_follow_the_picks():
    def richest(flowers):
        return max(flowers, key=lambda flower: flower.metrics["richness"])

    bred = breed(SAMPLES / "recipes/flowers.toml", richest, rounds=4, budget=300)
    assert bred.best.metrics["richness"] > max(0.8, bred.picks[0].metrics["richness"])


def test_a_plant_grows_as_its_rules_say():
    plants = load_file(SAMPLES / "plugins/plants.py")
    stems, leaves = plants.grow("F[+B][-B]", "B", 1, 90, 50)
    assert leaves == pytest.approx([-0.25 + 1j, 0.25 + 1j])
    assert stems[:2].ravel() == pytest.approx([0, 0.5j, 0.5j, 1j])


def test_plants_take_the_shape_that_is_asked_for():
    _, cone, umbrella = pcg.generate(SAMPLES / "recipes/plants.toml", workers=1)
    assert np.quantile(umbrella.grown()[1].imag, 0.1) > 0.55
    leaves = cone.grown()[1]
    assert np.ptp(leaves.real[leaves.imag < 0.5]) > 2 * np.ptp(leaves.real[leaves.imag > 0.7])
