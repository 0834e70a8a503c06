"""Past each limit, a server that is capped in memory and CPU time refuses, and carries on."""

import json

import pytest

from support.studio import InProcess, Studio

PLAY = {"level": 1, "player": "a", "outcome": "won"}


@pytest.fixture(scope="module")
def capped(recipe, tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("capped"), recipe) as studio:
        studio.post("v1/generate")
        studio.cap()
        yield studio


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("v1/check", b" " * (2**20 + 1), "at most 1 MiB"),
        ("v1/check", [b" " * 2**19] * 3, "at most 1 MiB"),
        ("v1/check", b"[" * 100_000, "nested"),
        ("v1/generate", b'{"require": {"turns": %s}}' % (b"[" * 500 + b"]" * 500), "nested"),
        ("v1/check", {"level": {"tiles": ["#" * 257] * 3, "entities": []}}, "over 256 tiles"),
        ("v1/generate", {"size": [257, 9]}, "<= 256"),
        ("v1/generate", {"sketch": ["?" * 9] * 257}, "<= 256"),
        ("generations", {"edits": {"size": [4096, 4096]}}, "<= 256"),
        ("generations", {"budget": 1_000_001}, "<= 1000000"),
        ("v1/generate", {"require": dict.fromkeys(map(str, range(65)), 1)}, "<= 64"),
        ("v1/plays", PLAY | {"moves": "R" * 200_001}, "<= 200000"),
        ("v1/plays", PLAY | {"player": "a" * 101}, "<= 100"),
        ("v1/export?levels=" + ",".join("1" * 501), None, "<= 500"),
        ("levels/1/picture?width=2049", None, "<= 2048"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_request_past_a_limit_is_refused(capped, path, body, message):
    content = json.dumps(body) if isinstance(body, dict) else body
    response = capped.http.request("POST" if body else "GET", path, content=content)
    assert response.status_code == (413 if "MiB" in message else 400)
    assert message in response.json()["error"]


def test_a_game_in_the_page_has_a_last_move(capped):
    first = capped.content({"id": 1})["solution"][0]
    there_and_back = first + dict(zip("UDLR", "DURL", strict=True))[first]
    game = "games/" + capped.post("levels/1/games")["id"]
    capped.post(game, moves=there_and_back)
    assert "200,000 moves" in capped.http.post(game, json={"moves": there_and_back * 10**5}).text


def test_an_export_has_a_size_and_a_level_is_in_it_once(recipe, tmp_path, monkeypatch):
    with InProcess(recipe, tmp_path / "work.db") as studio:
        studio.post("v1/generate"), studio.post("v1/generate")
        size = len(studio.http.get("v1/export?levels=1").content)
        monkeypatch.setattr("pcg.verbs.studio.export.MAX_EXPORT_BYTES", size)
        assert len(studio.http.get("v1/export?levels=1,1").content) == size
        assert "choose fewer levels" in studio.http.get("v1/export?levels=1,2").text


def test_a_levels_metrics_come_from_its_latest_plays(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr("pcg.verbs.studio.store.PLAYS_COUNTED", 2)
    with InProcess(recipe, tmp_path / "work.db") as studio:
        studio.post("v1/generate")
        *_, last = (studio.post("v1/plays", seconds=seconds, **PLAY) for seconds in (90, 2, 4))
    assert (last["plays"], last["metrics"]["play_time"]) == (3, 3)
