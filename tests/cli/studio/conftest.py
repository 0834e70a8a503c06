import pytest

from support.studio import Studio

NAME = "<img src=x onerror=alert(1)>"
RECIPE = """
generator = "maze"
size = [21, 15]
seed = 3

[require]
path_length = { min = 30, max = 90 }
"""


@pytest.fixture(scope="session")
def recipe(tmp_path_factory):
    """Its name is markup, which must stay text wherever it is shown."""
    path = tmp_path_factory.mktemp("recipe") / f"{NAME}.toml"
    path.write_text(RECIPE)
    return path


@pytest.fixture(scope="session")
def studio(recipe, tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("studio"), recipe) as studio:
        yield studio
