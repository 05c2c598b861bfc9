"""A small network: tanh or ReLU layers and a linear output, with a hand-written gradient."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.learn import loops
from pylagoon.learn.product import product


class Mlp(Stateful):
    """All its weights are one flat array, which is what an optimiser steps."""

    def __init__(
        self,
        sizes: Sequence[int],
        stream: Stream,
        output_scale: float = 1.0,
        dtype: DTypeLike = np.float32,
        *,
        relu: bool = False,
    ) -> None:
        # In the browser, tanh costs more than the matrix product before it. ReLU needs float32.
        self._relu = relu
        self._shapes = list(pairwise(sizes))
        self.weights = np.zeros(sum((ins + 1) * outs for ins, outs in self._shapes), dtype)
        self._layers = self._split(self.weights)
        for matrix, _ in self._layers:
            matrix[:] = stream.normal(matrix.shape) / math.sqrt(len(matrix))
        self._layers[-1][0][:] *= output_scale

    def _split(self, flat: Array) -> list[tuple[Array, Array]]:
        """Each layer's matrix and bias, as views."""
        layers, start = [], 0
        for ins, outs in self._shapes:
            layer = flat[start : start + (ins + 1) * outs].reshape(ins + 1, outs)
            layers.append((layer[:-1], layer[-1]))
            start += layer.size
        return layers

    def forward(self, inputs: Array) -> list[Array]:
        """Every layer's activations for a batch of rows: the inputs first, the outputs last."""
        activations = [inputs]
        for depth, (matrix, bias) in enumerate(self._layers, start=1):
            sums = product(activations[-1], matrix)
            is_hidden = depth < len(self._layers)
            if is_hidden and self._relu:
                loops.rectify(sums, bias)
            else:
                sums += bias
                if is_hidden:
                    np.tanh(sums, out=sums)
            activations.append(sums)
        return activations

    def gradient(self, activations: Sequence[Array], slopes: Array) -> Array:
        """Of a loss by the weights, given its `slopes` by the outputs of that forward pass."""
        gradient = np.empty_like(self.weights)
        for index, (by_matrix, by_bias) in reversed(list(enumerate(self._split(gradient)))):
            by_matrix[:] = product(activations[index].T, slopes)
            by_bias[:] = slopes.sum(axis=0)
            if index > 0:
                slopes = product(slopes, self._layers[index][0].T)
                if self._relu:
                    loops.gate(slopes, activations[index])
                else:
                    slopes *= 1 - activations[index] ** 2
        return gradient
