import json
import re
import tomllib

import pytest

import pcg
from pcg.core.registry import Registry
from pcg.recipe.resolver import Resolver
from pcg.verbs.init import starter_recipe
from pcg.verbs.schema import level_schema, recipe_schema
from support.outside import ROOT, module

KINDS = [kind.name for kind in Registry().kinds()]


def validator(schema):
    checker = module("jsonschema").Draft202012Validator
    checker.check_schema(schema)
    return checker(schema)


@pytest.fixture(scope="module")
def recipes():
    return validator(recipe_schema(Registry()))


@pytest.fixture(scope="module")
def levels():
    return validator(level_schema(Registry()))


def test_every_sample_starter_and_documented_recipe_fits(recipes):
    texts = [path.read_text() for path in ROOT.glob("samples/**/*.toml")]
    texts += map(starter_recipe, KINDS)
    for page in ROOT.glob("docs/*.md"):
        texts += re.findall(r"```toml\n(.*?)```", page.read_text(), re.DOTALL)
    found = [data for data in map(tomllib.loads, texts) if "generator" in data]
    assert len(found) > 8
    for data in found:
        recipes.validate(data)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("size = { from = [9, 9], to = [15, 15] }", True),
        ("size = [9]", False),
        ("sede = 1", False),
        ("count = 0", False),
        ("require.loops = { min = { from = 1, to = 3 } }", True),
        ("require.loops = { from = 1, to = 3, within = 1 }", True),
        ("require.loops = { least = 1 }", False),
        ('objectives.loops = "most"', False),
        ("objectives.loops = { target = 2, weight = 0 }", False),
        ("options.perfect = true", True),
        ("options.perfect = 1", False),
        ("options.colour = 1", False),
        ('search = { algorithm = "es", lambda = 8, budget = 9 }', True),
        ('search = { algorithm = "ga", lambda = 8 }', False),
        ('search.algorithm = "luck"', False),
        ('output.formats = ["jpg"]', False),
        ("output.png.route = 3", False),
        ('metrics.m = { formula = "loops" }', True),
        ("level.0.seed = 2", True),
        ("level.0.count = 2", False),
        ("level.first.seed = 2", False),
        ("hero.hp = 9", False),
    ],
)
def test_the_schema_and_the_toolkit_agree(recipes, text, valid):
    data = tomllib.loads(f'generator = "maze"\n{text}')
    assert recipes.is_valid(data) == valid
    try:
        Resolver(pcg.Recipe(**data)).validate()
    except pcg.InputError:
        assert not valid
    else:
        assert valid


@pytest.mark.parametrize("kind", KINDS)
def test_a_level_fits_until_any_part_of_it_is_spoilt(levels, kind, tmp_path):
    pcg.generate(kind, seed=1, objectives={})[0].save(path := tmp_path / "level.json")
    data = json.loads(path.read_text())
    levels.validate(data)
    for key in data:
        path.write_text(json.dumps(spoilt := data | {key: 1.5}))
        try:
            pcg.load(path)
        except pcg.InputError:
            assert not levels.is_valid(spoilt), key
        else:
            assert levels.is_valid(spoilt), key


def test_the_command_adds_a_recipes_plug_ins(cli):
    assert '"melody"' not in cli("schema", "level").stdout
    result = cli("schema", "level", "--recipe", ROOT / "samples/recipes/melody.toml")
    assert '"melody"' in result.stdout
    assert json.loads(cli("schema", "recipe").stdout)["title"] == "pcg recipe"
