"""A compositional pattern-producing network, as a genome."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .arrays import FloatArray
from .genome import Reals

_STRENGTH = 4.0
_ABSENT = 0.3
"""A link whose gene is nearer to 0 than this is not there, so mutation adds and removes links."""


def _sigmoid(x: FloatArray) -> FloatArray:
    return np.asarray(x / np.sqrt(1 + x * x))


def _wave(x: FloatArray) -> FloatArray:
    phase = (x / 2 + 1) % 2 - 1
    return np.asarray(4 * phase * (1 - np.abs(phase)))


def _bell(x: FloatArray) -> FloatArray:
    return np.asarray(2 / (1 + x * x) - 1)


def _ramp(x: FloatArray) -> FloatArray:
    return np.clip(x, -1, 1)


# Plain arithmetic stands in for tanh, sin and exp, whose last digits differ between machines.
_ACTIVATIONS = (_sigmoid, _wave, _bell, _ramp)


class Cppn(Reals):
    """A small network that turns coordinates into smooth, regular patterns.

    Each hidden node and each output has a gene for its activation, one for its bias, and one for
    a link from each input and each hidden node before it.
    """

    def __init__(self, inputs: int, outputs: int, hidden: int = 6) -> None:
        self._sources = [inputs + min(node, hidden) for node in range(hidden + outputs)]
        self.inputs, self.outputs = inputs, outputs
        super().__init__(-1, 1, sum(2 + sources for sources in self._sources))

    def __call__(self, genes: ArrayLike, *inputs: ArrayLike) -> list[FloatArray]:
        """The outputs, each from -1 to 1, of the network `genes` over arrays of inputs."""
        genes = np.asarray(genes, float)
        if genes.shape != (self.width,) or len(inputs) != self.inputs:
            raise ValueError(f"this network takes {self.width} genes and {self.inputs} inputs")
        links = (np.sign(genes) * np.maximum(np.abs(genes) - _ABSENT, 0) * _STRENGTH).tolist()
        nodes, at = list(np.broadcast_arrays(*inputs)), 0
        for sources in self._sources:
            total = np.full(nodes[0].shape, genes[at + 1])
            for weight, node in zip(links[at + 2 : at + 2 + sources], nodes, strict=False):
                if weight:
                    total += weight * node
            choice = min(int((genes[at] + 1) / 2 * len(_ACTIVATIONS)), len(_ACTIVATIONS) - 1)
            nodes.append(_ACTIVATIONS[choice](total / np.sqrt(sources / self.inputs)))
            at += 2 + sources
        return nodes[-self.outputs :]
