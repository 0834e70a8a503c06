"""Damaged requests and databases get one line each."""

import json
import random
import re
import shutil
from urllib.parse import quote

import pytest

from support.damage import blame, damaged, odd_value
from support.stored import TIMES, in_database
from support.studio import InProcess

MAZE = {"generator": "maze", "size": [11, 9], "seed": 1}
OTHERS = [
    {"generator": "dungeon", "size": [32, 24], "seed": 1},
    *({"generator": kind, "seed": 1} for kind in ("track", "strategy", "terrain")),
]
PLAY = {"player": "ann", "outcome": "won", "moves": "RL"}
READS = [
    *("project", "generations", "favourites", "generations/2", "generations/2/taste"),
    *("generations/2/recipe?taste=1", "generations/2/models/play_time", "levels/2"),
    *("levels/2/picture?width=64&route=1", "levels/2/terrain", "v1/export?levels=1,2&formats=json"),
]


def work_in(studio):
    """Two generations, with marks and plays."""
    for level in studio.generation(budget=20)["levels"][:3]:
        studio.mark(level, picked=True, rating=4, favourite=True)
        studio.post("v1/plays", level=level["id"], seconds=level["id"], **PLAY)
    return studio.generation(parent=1, budget=20)


def requests(studio, generation):
    """A good body for every route that takes one."""
    level, (first, second, *_) = studio.content({"id": 1}), generation["traits"]
    goals = {"require": {first: {"min": 0, "max": 10**4}}, "objectives": {second: {"target": 9}}}
    edits = goals | {"generator": generation["generator"], "size": generation["size"]}
    pinned = edits | {"sketch": ["?" * 11] * 4 + ["???S.#?????"] + ["?" * 11] * 4}
    asked = {"seed": 5, "budget": 20, "generation": 1}
    steered = asked | {"player": "ann", "win_rate": 0.5, "metric": first}
    breed = {"parent": 1, "fresh": False, "steer": True, "budget": 20}
    game = studio.http.post("levels/1/games").json().get("id")
    return [
        ("POST", "generations", breed | {"edits": edits}),
        ("POST", "generations", breed | {"edits": pinned}),
        ("POST", "generations/1/map", {"features": [first, second], "budget": 100}),
        ("POST", "generations/1/check", {"level": level}),
        ("POST", "generations/1/levels", {"level": level}),
        ("PATCH", "levels/1", {"picked": True, "rating": 3, "favourite": False}),
        ("POST", "levels/1/games", {"player": "ann", "agent": "astar"}),
        ("POST", f"games/{game}", {"moves": "UDLR", "give_up": False}),
        ("POST", "next", steered),
        ("POST", "v1/generate", asked | pinned),
        ("POST", "v1/generate", steered | edits),
        ("POST", "v1/check", {"level": level, "require": goals["require"]}),
        ("POST", "v1/plays", PLAY | {"level": 1, "seconds": 3}),
    ]


def ask(studio, method, path, content=None):
    """A search is given a moment, and then cancelled."""
    response = studio.http.request(method, path, content=content)
    if response.status_code != 200:
        assert response.status_code in (400, 404, 405, 422), response.text
        assert len(response.json()["error"].splitlines()) == 1
    elif response.content.startswith(b'{"job"'):
        job = response.json()["job"]
        studio.get(f"jobs/{job}")
        studio.call("DELETE", f"jobs/{job}")
        studio.wait({"job": job})
    return response.status_code


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch):
    monkeypatch.setattr("pcg.cli.studio.app.LONGEST_SEARCH", 1)


@pytest.mark.parametrize(
    "recipe",
    [MAZE, *(pytest.param(other, marks=pytest.mark.slow) for other in OTHERS)],
    ids=lambda recipe: recipe["generator"],
)
def test_no_request_gives_a_traceback(recipe, tmp_path):
    statuses = set()
    with InProcess(recipe, tmp_path / "work.db") as studio:
        for method, path, body in requests(studio, work_in(studio)):
            good = json.dumps(body).encode()
            assert ask(studio, method, path, good) == 200 or recipe is not MAZE, path
            for seed, data in damaged(good, "json", 12 * TIMES):
                with blame(seed, path.encode() + data, allowed=()):
                    statuses.add(ask(studio, method, path, data))
        for seed in range(40 * TIMES):
            rng = random.Random(seed)
            words = re.split("([/?=&,])", rng.choice(READS))
            at = rng.randrange(2 * (len(words) > 1), len(words), 2)
            words[at] = quote(str(odd_value(int(words[at]) if words[at].isdigit() else "", rng)))
            with blame(seed, path := "".join(words), allowed=()):
                statuses.add(ask(studio, "GET", path))
    assert {200, 400, 404} <= statuses


def test_no_damage_to_the_database_gives_a_traceback_or_another_level(tmp_path):
    with InProcess(MAZE, good := tmp_path / "good.db") as studio:
        work_in(studio)
        level = studio.content({"id": 2})
    refusals = 0
    for seed in range(25 * TIMES):
        path = shutil.copy(good, tmp_path / f"{seed}.db")
        with blame(seed, in_database(path, seed)), InProcess(MAZE, path) as studio:
            statuses = [ask(studio, "GET", address) for address in READS]
            assert studio.http.get("levels/2").json().get("content", level) == level
            statuses.append(ask(studio, "POST", "generations", '{"parent": 1, "budget": 20}'))
            statuses.append(ask(studio, "POST", "next", '{"player": "ann", "budget": 20}'))
            refusals += 400 in statuses
    assert refusals
