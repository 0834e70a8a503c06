import numpy as np
import pytest

from pcg import rng


def test_it_is_splitmix64():
    state = np.array([1234567], np.uint64)
    assert [rng.bits(state) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_distributions_have_their_closed_forms():
    state = rng.stream("test")
    assert np.bincount(rng.integers(state, 3, 30_000)) == pytest.approx([10_000] * 3, rel=0.03)
    assert rng.uniforms(state, 30_000).var() == pytest.approx(1 / 12, rel=0.03)
    assert np.std([rng.normal(state) for _ in range(10_000)]) == pytest.approx(1, rel=0.03)
    counts = np.bincount([rng.heavy_tailed(state, 3) for _ in range(18_000)])
    assert counts == pytest.approx([0, 12_000, 4_000, 2_000], rel=0.06)
