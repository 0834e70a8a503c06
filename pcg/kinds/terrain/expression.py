"""The language of terrains. Every expression gives each place a value from about 0 to 1.

A tree is a list of nodes in prefix order. As text, a node's numbers follow its operands:
`mix(hills(3, 17), peaks(ridges(4, 902)), 60)`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ...core.errors import InputError, unknown

MAX_NODES = 127
MAX_CHARACTERS = 8_000

Node: TypeAlias = tuple[int, int, int]
"""The primitive's place in `PRIMITIVES`, and its two numbers; 0 for those that it does not take."""
Tree: TypeAlias = list[Node]


class Number(NamedTuple):
    name: str
    low: int
    high: int


class Primitive(NamedTuple):
    name: str
    operands: int
    numbers: tuple[Number, ...] = ()


_SEED = Number("seed", 0, 9999)
_FREQUENCY = Number("frequency", 2, 6)

PRIMITIVES = (
    Primitive("hills", 0, (_FREQUENCY, _SEED)),
    Primitive("ridges", 0, (_FREQUENCY, _SEED)),
    Primitive("island", 0, (Number("radius", 40, 70), _SEED)),
    Primitive("coast", 0, (Number("bearing", 0, 15), _SEED)),
    Primitive("peaks", 1),
    Primitive("cliff", 1, (Number("level", 30, 70),)),
    Primitive("terraces", 1, (Number("steps", 3, 7),)),
    Primitive("mix", 2, (Number("percent", 15, 85),)),
    Primitive("product", 2),
    Primitive("higher", 2),
    Primitive("lower", 2),
    Primitive("carve", 2, (Number("width", 10, 40),)),
    Primitive("blend", 3),
)
HILLS, RIDGES, ISLAND, COAST, PEAKS, CLIFF, TERRACES = range(7)
MIX, PRODUCT, HIGHER, LOWER, CARVE, BLEND = range(7, len(PRIMITIVES))
_CODES = {primitive.name: code for code, primitive in enumerate(PRIMITIVES)}


def end_of(tree: Tree, root: int) -> int:
    """The place after the last node of the subtree at `root`."""
    wanted = 1
    while wanted:
        wanted += PRIMITIVES[tree[root][0]].operands - 1
        root += 1
    return root


def text_of(tree: Tree) -> str:
    stack: list[str] = []
    for code, *numbers in reversed(tree):
        name, operands, declared = PRIMITIVES[code]
        arguments = [stack.pop() for _ in range(operands)] + [*map(str, numbers[: len(declared)])]
        stack.append(f"{name}({', '.join(arguments)})")
    return stack[0]


def parse(text: str) -> Tree:
    """The tree that text stands for. It is read, and never run."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"it is longer than the limit of {MAX_CHARACTERS} characters")
    try:
        tree = list(_nodes(ast.parse(" ".join(text.lower().split()), mode="eval").body))
    except SyntaxError as error:
        raise InputError(error.msg, "write it as in mix(hills(3, 1), ridges(4, 2), 50)") from None
    except (RecursionError, MemoryError):
        raise InputError("it is nested too deeply") from None
    if len(tree) > MAX_NODES:
        raise InputError(f"it has {len(tree)} primitives, and the limit is {MAX_NODES}")
    return tree


def _nodes(call: ast.expr) -> Iterator[Node]:
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise InputError(f"expected a primitive such as hills(3, 1), got {ast.unparse(call):.40}")
    if call.func.id not in _CODES:
        raise unknown("primitive", call.func.id, _CODES)
    name, operands, declared = PRIMITIVES[_CODES[call.func.id]]
    if call.keywords or len(call.args) != operands + len(declared):
        usage = ", ".join([*"abc"[:operands], *(number.name for number in declared)])
        raise InputError(f"write {name} as {name}({usage})")
    numbers = [0, 0]
    for place, (number, written) in enumerate(zip(declared, call.args[operands:], strict=True)):
        value = written.value if isinstance(written, ast.Constant) else None
        if type(value) is not int or not number.low <= value <= number.high:
            raise InputError(
                f"the {number.name} of {name} is a whole number from {number.low} to {number.high}"
            )
        numbers[place] = value
    yield _CODES[name], numbers[0], numbers[1]
    for operand in call.args[:operands]:
        yield from _nodes(operand)
