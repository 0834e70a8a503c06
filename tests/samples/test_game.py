"""The sample game builds its levels with make, and plays them through its own loader."""

import importlib
import shutil
import subprocess
import sys

import pytest

import pcg
from support import referee
from support.outside import ROOT, module, program

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer")


def make(folder, target):
    command = [program("make"), "-C", folder, target, f"PYTHON={sys.executable}"]
    return subprocess.run(command, capture_output=True).returncode


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample") / "game"
    shutil.copytree(ROOT / "samples/game", folder, ignore=shutil.ignore_patterns("levels"))
    assert make(folder, "check") != 0
    assert make(folder, "levels") == make(folder, "check") == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.syspath_prepend(folder)
        pygame, _ = module("pygame"), module("pytmx")
        yield importlib.import_module("game").Game(sorted(folder.glob("levels/*.tmx")))
        pygame.quit()


def test_the_solutions_typed_on_the_keyboard_win_the_whole_game(game):
    pygame = module("pygame")
    keys = {"U": pygame.K_UP, "D": pygame.K_DOWN, "L": pygame.K_LEFT, "R": pygame.K_RIGHT}
    assert len(game.paths) == 5
    for number in range(5):
        assert (game.number, game.world.won) == (number, False)
        world = game.world
        for move in world.solution:
            assert not world.won
            game.press(keys[move])
        assert world.won
        game.draw()
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_r))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    game.run()
    assert not game.world.won


def test_the_game_keeps_to_the_rules_off_the_solution_too(game):
    """From along each solution, the hero makes for every enemy in turn, through any lock."""
    from pcg.grid import find_path
    from pcg.kinds.grid.level import moves_along

    hurt = barred = False
    for number, path in enumerate(game.paths):
        level = pcg.load(path)
        for share in (0, 0.9):
            game.load(number)
            world, rules = game.world, referee.Game(level)
            solid = [
                [world.is_solid((x, y)) for x in range(level.width)] for y in range(level.height)
            ]
            assert solid == (~level.walkable).tolist()
            moves = world.solution[: int(share * len(world.solution))]
            for goal in [*level.find("enemy"), *level.find("exit"), None]:
                for move in moves:
                    moved = world.move(move)
                    assert moved == rules.move(move)
                    assert (world.at, world.hp) == (rules.at, rules.hp)
                    barred |= not moved
                    hurt |= world.hp < world.hero["hp"]
                moves = goal and moves_along(find_path(level.walkable, world.at, goal.at))
    assert hurt
    assert barred
