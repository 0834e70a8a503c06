import subprocess
import sys

import numpy as np
import pytest

import pcg

CALLER = """
import logging, callee, pcg

@pcg.kernel
def twice(x):
    return 2 * callee.shifted(x)

logging.basicConfig(level="INFO")
print(twice(1))
"""
CALLEE = """
import pcg
SHIFT = {shift}

@pcg.kernel(allocates=False)
def shifted(x):
    return x {sign} SHIFT
"""


def test_the_cache_is_used_and_notices_edits_in_another_file(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)

    def run(**fields):
        (tmp_path / "callee.py").write_text(CALLEE.format(**fields))
        command = sys.executable, "-B", "caller.py"
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return int(done.stdout), "compiling" in done.stderr

    assert run(shift=10, sign="+") == (22, True)
    assert run(shift=10, sign="+") == (22, False)
    assert run(shift=20, sign="+") == (42, True)
    assert run(shift=20, sign="-") == (-38, True)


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
