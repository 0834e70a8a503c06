import importlib
import pkgutil
import subprocess
import sys

import numpy as np
import pytest

import pcg
from pcg.core.kernel import Kernel
from pcg.core.kernel_key import key_of

KERNEL = """
import logging, numpy as np, pcg, package.inner.values, used, wave

class Own(used.typing.NamedTuple):
    hp: int

    def power(self):
        return self.hp * 1000

NAME = "LIMIT"

@pcg.kernel
def run(hero):
    return {}

logging.basicConfig(level="INFO")
result = run(used.Hero(hp=1, attack=2))
print(result.power() if isinstance(result, tuple) else result)
"""
USED = """
import enum, numba, numba.extending, numpy as np, pcg, typing

class Hero(typing.NamedTuple):
    hp: int
    attack: int

class Weight(enum.IntEnum):
    HEAVY = 10

WORD = b"abc"
TABLES = (np.zeros(2000, np.int64),)
TABLES[0][1000] = 100
SHIFT = 30

@pcg.kernel(allocates=False)
def shifted(x, by=7):
    return x + SHIFT * by

@numba.njit("i8(f8)")
def helper(x):
    return x * 5

"""
OVERLOADS = """
@numba.extending.register_jitable
def opaque():
    return 60

@numba.extending.overload_method(numba.types.Array, "opaque")
def method(array):
    return lambda array: 80
"""
EDITS = {
    "a callee": ("used.shifted(1)", "x + SHIFT", "x - SHIFT", 211, -209),
    "a callee's constant": ("used.shifted(1)", "= 30", "= 40", 211, 281),
    "a callee's default": ("used.shifted(1)", "by=7", "by=8", 211, 241),
    "an enum": ("used.Weight.HEAVY.value", "= 10\n", "= 20\n", 10, 20),
    "an njit helper": ("used.helper(1.5)", "* 5", "* 6", 7, 9),
    "its signature": ("used.helper(1.5)", "i8(f8)", "i8(i8)", 7, 5),
    "a nested module": ("package.inner.values.LIMIT", "= 77", "= 78", 77, 78),
    "bytes": ("used.WORD[0]", "abc", "bbc", 97, 98),
    "an array in a tuple": ("used.TABLES[0][1000]", "= 100", "= 200", 100, 200),
    "an argument's fields": ("hero.hp", "hp: int\n    attack", "attack: int\n    hp", 1, 1),
    "a built tuple": ("used.Hero(3, 4).hp", "hp: int\n    attack", "attack: int\n    hp", 3, 4),
    "a name in getattr": ("getattr(package.inner.values, NAME)", "= 77", "= 78", 77, 78),
    "a module named like Python's": ("wave.LIMIT", "= 77", "= 78", 77, 78),
    "a class of the script": ("Own(1)", "* 1000", "* 2000", 1000, 2000),
    "an overloaded method": ("np.zeros(1).opaque()", "80", "81", 80, 81),
    "what it cannot see into": ("used.opaque()", "60", "61", 60, 61),
}


def run(folder, script):
    """What a fresh process prints, and whether it had to compile."""
    command = sys.executable, "-B", script
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), "compiling" in done.stderr


@pytest.mark.parametrize("what", EDITS)
def test_the_cache_is_used_until_an_edit_to(what, tmp_path):
    expression, old, new, before, after = EDITS[what]
    (tmp_path / "package/inner").mkdir(parents=True)
    sources = {"caller.py": KERNEL.format(expression), "used.py": USED}
    sources |= dict.fromkeys(("package/inner/values.py", "wave.py"), "LIMIT = 77")
    if "opaque" in expression:
        sources["used.py"] += OVERLOADS
    files = {tmp_path / name: text for name, text in sources.items()}
    is_cached = not any(word in expression for word in ("opaque", "helper", "Own"))
    for path, text in files.items():
        path.write_text(text)
    assert run(tmp_path, "caller.py") == (str(before), True)
    assert run(tmp_path, "caller.py") == (str(before), not is_cached)
    for path, text in files.items():
        path.write_text(text.replace(old, new))
    assert run(tmp_path, "caller.py") == (str(after), True)


FACTORY = """
import logging, sys, pcg

def scaled(factor):
    @pcg.kernel
    def step(x):
        return x * factor

    @pcg.kernel
    def twice(x):
        return step(step(x))

    return twice

@pcg.kernel
def other(x):
    return -x

logging.basicConfig(level="INFO")
print(*[scaled(factor)(1) for factor in {}], other(1))
"""


def test_kernels_of_one_factory_and_one_file_are_cached_side_by_side(tmp_path):
    """Each is compiled in a process of its own, where numba gives them the same symbols."""
    for factors, expected in (
        ([2], ("4 -1", True)),
        ([3], ("9 -1", True)),
        ([2, 3], ("4 9 -1", False)),
    ):
        (tmp_path / "my-game.py").write_text(FACTORY.format(factors))
        assert run(tmp_path, "my-game.py") == expected


def test_every_kernel_of_the_toolkit_can_be_cached():
    names = [module.name for module in pkgutil.walk_packages(pcg.__path__, "pcg.")]
    for package in map(importlib.import_module, ("pcg.generators", "pcg.fitness")):
        names += (m.name for m in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
    modules = [importlib.import_module(name) for name in names if name != "pcg.__main__"]
    kernels = {v for module in modules for v in vars(module).values() if isinstance(v, Kernel)}
    assert len(kernels) > 100
    assert [kernel.__name__ for kernel in kernels if key_of(kernel) is None] == []


def test_a_callee_can_print_allocate_and_raise(capsys):
    @pcg.kernel
    def squares(count):
        print(count)
        if count < 0:
            raise ValueError("negative")
        return np.array([n * n for n in range(count)])

    @pcg.kernel
    def total(count):
        return squares(count).sum()

    assert total(4) == 14 and capsys.readouterr().out == "4\n"
    with pytest.raises(ValueError, match="negative"):
        total(-1)


def test_a_kernel_that_does_not_allocate_can_have_a_function_inside():
    @pcg.kernel(allocates=False)
    def ends(values):
        def doubled(index):
            return 2 * values[index]

        return doubled(0) + doubled(-1)

    assert ends(np.arange(1, 5)) == 10
