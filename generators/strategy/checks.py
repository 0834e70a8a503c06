"""Holding a finished strategy map, hand-made ones too, to its options."""

from __future__ import annotations

import numpy as np

from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem
from pcg.core.wording import counted
from pcg.kinds.grid.level import GridLevel
from pcg.kinds.strategy.batch import BASE, RESOURCES

from .symmetry import SYMMETRIES, Name, images, needs_a_square


def player_problems(level: GridLevel, players: int) -> list[Problem]:
    bases = len(level.find(BASE))
    if bases == players:
        return []
    return [OptionProblem("players", counted(players, "base"), f"the map has {bases}")]


def deposit_problems(level: GridLevel, resource: str, each: int) -> list[Problem]:
    bases, deposits = len(level.find(BASE)), len(level.find(resource))
    if deposits == each * bases:
        return []
    wanted = f"{counted(each, 'deposit')} for each player"
    return [OptionProblem(resource, wanted, f"the map has {deposits} for {counted(bases, 'base')}")]


def symmetry_problems(level: GridLevel, symmetry: Name) -> list[Problem]:
    """Rock, bases and deposits must all be symmetric."""
    width, height = level.width, level.height
    if width != height and needs_a_square(symmetry):
        return [OptionProblem("symmetry", symmetry, f"the map is {width}x{height}, not square")]
    names = ("rock", "open ground", f"a {BASE}", *RESOURCES)
    contents = level.walkable.astype(np.int8)
    for code, type in enumerate((BASE, *RESOURCES), 2):
        for entity in level.find(type):
            contents[entity.y, entity.x] = code
    flat = contents.ravel()
    for image in images(symmetry, len(SYMMETRIES[symmetry].copies), (width, height))[1:]:
        if (differs := flat != flat[image]).any():
            tile = int(differs.argmax())
            twin = int(image[tile])
            at, twin_at = (tile % width, tile // width), (twin % width, twin // width)
            found = f"{at} has {names[flat[tile]]} and {twin_at} has {names[flat[twin]]}"
            return [OptionProblem("symmetry", symmetry, found, at)]
    return []
