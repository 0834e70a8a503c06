"""One-way doors, secrets, portals, switches, gates and named items, from a file to a picture."""

import itertools
import random

import numpy as np
import pytest

import pcg
from pcg.art.tiles.sprites import Sprites
from pcg.kinds.dungeon import map_mission, mission
from pcg.kinds.dungeon.archetypes import BEHAVIORS, GATE, KEY, LOCK, SECRET, SWITCH
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.board import HERO_TILE
from pcg.kinds.dungeon.game import Game
from pcg.kinds.dungeon.level_batch import LevelBatch
from pcg.kinds.dungeon.room_mission import ROOM_LINK, ROOM_THING, mission_of_rooms
from pcg.kinds.dungeon.rules import step
from pcg.kinds.dungeon.solver import fewest_moves
from pcg.kinds.dungeon.walkthrough import walkthrough
from pcg.kinds.grid.level import strokes_of
from pcg.verbs.studio.games import TimedGame
from support import referee
from support.dungeons import drawn, scattered, with_mechanisms
from support.editors import edited

AGENTS = ("astar", "goap", "runner", "survivalist", "killer", "collector", "novice", "expert")


def quest():
    glyphs = {
        "P": {"type": "portal", "to": [15, 7]},
        "Q": {"type": "portal", "to": [3, 7]},
        "o": {"type": "key", "color": "bombs", "fuse": 3},
        "O": {"type": "lock", "color": "bombs", "name": "cracked wall"},
        "W": {"type": "gate", "color": "red", "open": False, "height": 2},
    }
    text = """
        #################
        #....#....#.....#
        #.S..O..!.W..E..#
        #....#..........#
        #....<....#.....#
        ##_####%#########
        #....#...##.....#
        #.P..#.$.##.o.Q.#
        #################
    """
    return drawn(text, glyphs)


def problems_of(text, glyphs=None):
    return [str(problem) for problem in pcg.check(drawn(text, glyphs)).problems]


def test_a_drop_without_the_key_is_caught_with_its_moves():
    assert problems_of("r.S.>.RE") == [
        "soft_lock at (5, 0): the exit can no longer be reached after the moves RRR "
        "(go through the one-way door at (4, 0))"
    ]


def test_a_switch_that_shuts_the_hero_in_is_caught_with_its_moves():
    assert problems_of("E.S._!") == [
        "soft_lock at (5, 0): the exit can no longer be reached after the moves RRR "
        "(flip the red switch at (5, 0))"
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("r%S.RE", "needs_secret at (1, 0): the exit cannot be reached without a secret"),
        ("S.<E", "unsolvable at (2, 0): the one-way door bars the way to the exit"),
        ("S.=E", "unsolvable at (2, 0): the red gate bars the way to the exit"),
        ("SP#E", "unsolvable at (2, 0): the portal at (1, 0) leads into a wall"),
    ],
)
def test_what_bars_the_way_is_named(text, said):
    assert problems_of(text, {"P": {"type": "portal", "to": [2, 0]}})[0].startswith(said)


@pytest.mark.parametrize(
    ("entity", "said"),
    [
        ({"type": "portal", "to": [9, 0]}, "does not lie within"),
        ({"type": "secret", "Width": 2}, "write it as 'width'"),
        ({"type": "switch", "color": "red", "width": 9}, "does not lie within"),
    ],
)
def test_a_mechanism_that_the_rules_cannot_read_is_refused(entity, said):
    with pytest.raises(pcg.InputError, match=said):
        drawn("S.X.E", {"X": entity})


@pytest.mark.parametrize(
    ("entity", "needs"),
    [
        ({"type": "one_way", "direction": "north"}, "direction = U, D, L or R"),
        ({"type": "portal", "to": "town"}, "to = [x, y]"),
        ({"type": "gate", "color": "red", "open": "ajar"}, "open = true or false"),
        ({"type": "gate", "open": False}, "a color"),
        ({"type": "secret", "inert": True}, None),
    ],
)
def test_without_its_properties_it_is_the_games_own_and_check_says_so(entity, needs, cli, tmp_path):
    drawn("S.X.E", {"X": entity}).save(tmp_path / "own.json")
    result = cli("check", str(tmp_path / "own.json"))
    said = " ".join((result.stdout + result.stderr).split())
    assert result.exit_code == 0
    assert f"at (2, 0) has no rule without {needs}" in said if needs else "no rule" not in said


def test_at_its_limit_the_search_is_undecided(monkeypatch):
    monkeypatch.setattr(map_mission, "MAX_STATES", 3)
    report = pcg.check(drawn("k.k.k.S>.L.L.L.E"))
    assert "undecided" in {problem.code for problem in report.problems}
    assert "path_length" not in report.metrics


def test_the_walkthrough_tells_the_shortest_route():
    level = quest()
    assert pcg.check(level).ok
    moves = level.kind.finish(level).solution
    assert len(moves) == referee.fewest_moves(level)
    assert [clause.split(" at ")[0] for clause in walkthrough(level, moves)] == [
        *("enter the portal", "take the bombs key", "enter the portal", "open the cracked wall"),
        *("flip the red switch", "leave"),
    ]


def test_a_route_is_drawn_in_strokes_that_end_in_portals():
    level = drawn("S.P#..E", {"P": {"type": "portal", "to": [4, 0]}})
    strokes = strokes_of(level.kind.path(level, "RRRR"), "RRRR")
    assert [stroke[:, 0].tolist() for stroke in strokes] == [[0, 1, 2], [4, 5, 6]]


def test_gates_are_shown_as_they_stand():
    game = Game(drawn("S!=_E"))
    game.move("R")
    gates = [entity for entity in game.entities if entity.type == "gate"]
    assert [gate.properties["open"] for gate in gates] == [True, False]
    assert len({Sprites(gates).of(gate).tile for gate in gates}) == 2


def test_a_step_needs_only_the_board_and_the_state():
    rng = random.Random(3)
    for _ in range(50):
        game = Game(with_mechanisms(rng, scattered(rng, BEHAVIORS)))
        state = game.state.copy()
        while game.outcome == "playing" and len(game.moves) < 20 and rng.random() < 0.98:
            direction = rng.randrange(4)
            game.move("RDLU"[direction])
            step(game.board, state, direction)
            assert state[HERO_TILE] == game.state[HERO_TILE] and (state == game.state).all()


@pytest.mark.parametrize("agent", AGENTS)
def test_every_agent_finishes_sound_levels(agent):
    rng, levels = random.Random(4), [quest()]
    while len(levels) < 40:
        level = with_mechanisms(rng, scattered(rng), fights=False)
        if not referee.broken_guarantees(level):
            levels.append(level)
    for level in levels:
        play = pcg.play(level, agent)
        assert play.outcome == referee.replay(level, play.moves).outcome == "won", level


@pytest.mark.parametrize("format", ["json", "tmx", "tmj", "ldtk", "csv"])
def test_editors_files_keep_every_mechanism(tmp_path, format):
    level = quest()
    path = tmp_path / f"quest.{format}"
    level.save(path)
    assert pcg.load(path).entities == level.entities


def test_text_has_glyphs_for_all_but_portals(tmp_path):
    text = "S→←↑↓&!=_ⓐⒷ⒞E\n"
    (tmp_path / "a.txt").write_text(text, "utf-8")
    level = pcg.load(tmp_path / "a.txt")
    assert level.entities[-2].properties == {"open": True, "color": "green"}
    level.save(tmp_path / "b.txt")
    assert (tmp_path / "b.txt").read_text("utf-8") == text
    with pytest.raises(pcg.InputError, match="no glyph for the portal"):
        drawn("SPE", {"P": {"type": "portal", "to": [2, 0]}}).save(tmp_path / "c.txt")


def test_a_recipe_gives_an_item_its_glyph_and_properties(tmp_path):
    entities = {
        "bombs": {"role": "key", "glyph": "b", "fuse": 3},
        "crack": {"role": "lock", "glyph": "c", "color": "bombs"},
    }
    (tmp_path / "a.txt").write_text("b.S.c.E\n")
    recipe = {"generator": "dungeon", "entities": entities, "require": {"bombs": 1}}
    report = pcg.check(tmp_path / "a.txt", recipe)
    assert report.ok and report.metrics["path_length"] == 8


@pytest.mark.parametrize("row", ["r.S.>.RE", "E.S.._!#", "r%S...RE", "S...=..E", "SP#.#..E"])
def test_repair_mends_a_mission(row):
    text = f"##########\n#{row}#\n##########"
    level = drawn(text, {"P": {"type": "portal", "to": [3, 1]}})
    assert not pcg.check(level).ok
    assert not referee.broken_guarantees(pcg.repair(level).level)


def test_a_sketch_that_pins_a_mechanism_is_refused():
    sketch = ["#########", "#S.←....#", "#???????#", "#??????E#", "#########"]
    with pytest.raises(pcg.InputError, match=r"the one_way at \(3, 1\) cannot be pinned"):
        list(pcg.generate({"generator": "dungeon.direct", "options": {"sketch": sketch}}))


def measured(level, *names):
    recipe = {"generator": "dungeon", "require": {name: {"min": 0} for name in names}}
    metrics = pcg.check(level, recipe).metrics
    return [metrics[name] for name in names]


def test_the_metrics_of_a_mission():
    counts = "one_way_doors", "secrets", "portals", "switches", "gates"
    assert measured(quest(), *counts) == [1, 1, 2, 1, 2]
    assert measured(quest(), "shortcuts", "locks_seen_first", "optional_locks") == [1, 1, 0]
    assert measured(drawn("S>.E"), "shortcuts") == [0]
    assert measured(drawn("Sr..........RE"), "locks_seen_first") == [0]
    level = drawn("$R.rSb.E\n####B###\n####.###")
    assert measured(level, "optional_locks", "rewarded_locks") == [2, 0.5]


@pytest.mark.parametrize(("side", "bypassed"), [("#", 0), (".", 1)])
def test_a_boss_in_a_wide_doorway_can_be_walked_round(side, bypassed):
    text = f"###########\n#.%S#..m.E#\n#.#....{side}..#\n###########"
    rooms = [{"bounds": [0, 0, 3, 4]}, {"bounds": [4, 0, 4, 4], "tags": ["boss"]}]
    level = drawn(text, rooms=rooms)
    assert measured(level, "bypassed_bosses", "rooms_behind_secrets") == [bypassed, 1]


def test_rooms_that_portals_join_are_neighbours():
    glyphs = {"P": {"type": "portal", "to": [6, 1]}, "Q": {"type": "portal", "to": [3, 1]}}
    rooms = [{"bounds": [0, 0, 5, 3]}, {"bounds": [5, 0, 5, 3]}]
    level = drawn("##########\n#S.P##Q.E#\n##########", glyphs, rooms=rooms)
    finished = level.kind.finish(level)
    assert [(room.neighbours, room.depth) for room in finished.rooms] == [((1,), 0), ((0,), 1)]
    assert finished.solution == "RRRR" and measured(level, "loops") == [0]


def test_a_generators_batch_gets_exact_lengths():
    rng = random.Random(5)
    for _ in range(100):
        level = with_mechanisms(rng, scattered(rng), fights=False)
        length = fewest_moves(LevelBatch([level]), 0)
        assert np.nan_to_num(length) == (referee.fewest_moves(level) or 0)


def test_a_batch_writes_the_settings_of_its_mechanisms():
    batch = LevelBatch([drawn("S>_PbE", {"P": {"type": "portal", "to": [4, 0]}})])
    batch.things.rows["setting"][0, :2], batch.color_names = (3, 0), {2: "bombs"}
    things = DungeonBatch.level(batch, 0).things  # It has the border that the batch added.
    assert [dict(thing.properties) for thing in things] == [
        {"direction": "U"},
        {"color": "red", "open": False},
        {"to": [5, 1]},
        {"color": "bombs"},
    ]


def plain_outcome(links, things, exit):
    """A plan of rooms by brute force. A state is a room and the things taken, opened or flipped."""

    def onward(state, finds_secrets):
        room, used = state
        for n, (role, _, _, at) in enumerate(things):
            if at == room:
                yield room, used ^ {n} if role == SWITCH else used | {n}
        ways = [(a, b, n) for a, b, n, _ in links]
        ways += [(b, a, n) for a, b, n, one_way in links if not one_way]
        for a, b, n in ways:
            role, color, is_open, _ = things[n] if n >= 0 else (None,) * 4
            alike = [things[m][0] for m in used if things[m][1] == color]
            if a != room or (role == SECRET and not finds_secrets):
                continue
            if role == LOCK and n not in used:
                if alike.count(KEY) > (0 if color else alike.count(LOCK)):
                    yield b, used | {n}
            elif role != GATE or is_open != alike.count(SWITCH) % 2:
                yield b, used

    def reach(first, finds_secrets):
        seen = [first]
        for state in seen:
            seen += set(onward(state, finds_secrets)).difference(seen)
        return seen

    first = 0, frozenset()
    if all(room != exit for room, _ in reach(first, True)):
        return mission.UNSOLVABLE
    for finds_secrets, outcome in ((True, mission.STRANDS), (False, mission.NEEDS_SECRET)):
        for state in reach(first, finds_secrets):
            if all(room != exit for room, _ in reach(state, finds_secrets)):
                return outcome
    return mission.SOUND


def test_a_plan_of_rooms_is_decided_as_by_brute_force():
    rng, outcomes = random.Random(6), set()
    for _ in range(400):
        count, links, things = rng.randint(2, 5), [], []
        pairs = [(rng.randrange(room), room) for room in range(1, count)]
        for a, b in [*pairs, rng.sample(range(count), 2)]:
            role, color = rng.choice([None, None, LOCK, LOCK, GATE, SECRET]), rng.randint(0, 1)
            links.append((a, b, -1 if role is None else len(things), rng.random() < 0.25))
            if role is not None:
                things.append((role, color, rng.randint(0, 1), -1))
            if role in (LOCK, GATE):
                things.append((KEY if role == LOCK else SWITCH, color, 0, rng.randrange(count)))
        plan = mission_of_rooms(
            np.array(links, ROOM_LINK), np.array(things, ROOM_THING), 0, count - 1
        )
        decision = mission.decide(plan, mission.MAX_STATES)
        assert decision.outcome == plain_outcome(links, things, count - 1), (links, things)
        for first, second in itertools.pairwise(plan.links[decision.order]):
            assert first["target"] == second["source"]
        outcomes.add(decision.outcome)
    assert len(outcomes) == 4


def test_the_studio_is_told_where_a_portal_took_the_hero():
    game = TimedGame(1, drawn("S.P#..E", {"P": {"type": "portal", "to": [4, 0]}}), None)
    game.move("RURR", give_up=False)
    state = game.state(since=1)
    assert (state["made"], state["places"], state["at"]) == ("RR", [(4, 0), (5, 0)], (5, 0))


def test_a_portals_destination_is_edited_in_tiled(tmp_path):
    quest().save(path := tmp_path / "quest.tmx")
    with edited(path) as root:
        root.find(".//object[@type='portal']//property[@name='to_y']").set("value", "6")
    assert pcg.load(path).find("portal")[0].properties["to"] == [15, 6]
