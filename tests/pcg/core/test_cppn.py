import numpy as np
import pytest

import pcg
from pcg.rng import stream


def test_a_network_with_one_link_is_a_straight_line():
    network = pcg.Cppn(inputs=2, outputs=1, hidden=0)
    ramp, bias, strong, absent = 1, 0.25, 0.55, 0.2
    [out] = network([ramp, bias, strong, absent], np.array([-2, -0.5, 0, 0.5]), 100)
    assert out == pytest.approx([-1, -0.25, 0.25, 0.75])


def test_outputs_are_bounded_and_take_the_shape_of_the_inputs():
    network, line = pcg.Cppn(inputs=2, outputs=3), np.linspace(-5, 5, 9)
    for genes in network.sample(50, stream(1)):
        out = np.array(network(genes, line, line[:4, None]))
        assert out.shape == (3, 4, 9) and np.abs(out).max() <= 1
    with pytest.raises(ValueError, match="2 inputs"):
        network(genes, line)
