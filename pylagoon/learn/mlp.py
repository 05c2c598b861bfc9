"""A small network: tanh layers and a linear output, with its gradient worked out by hand."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream


class Mlp(Stateful):
    """All its weights are one flat array, which is what an optimiser steps."""

    def __init__(
        self,
        sizes: Sequence[int],
        stream: Stream,
        output_scale: float = 1.0,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self._shapes = list(pairwise(sizes))
        self.weights = np.zeros(sum((ins + 1) * outs for ins, outs in self._shapes), dtype)
        self._layers = self._split(self.weights)
        for matrix, _ in self._layers:
            matrix[:] = stream.normal(matrix.shape) / math.sqrt(len(matrix))
        self._layers[-1][0][:] *= output_scale

    def _split(self, flat: Array) -> list[tuple[Array, Array]]:
        """Each layer's matrix and bias, as views."""
        layers = []
        for ins, outs in self._shapes:
            layer, flat = np.split(flat, [(ins + 1) * outs])
            layers.append((layer[:-outs].reshape(ins, outs), layer[-outs:]))
        return layers

    def forward(self, inputs: Array) -> list[Array]:
        """Every layer's activations for a batch of rows: the inputs first, the outputs last."""
        activations = [inputs]
        for matrix, bias in self._layers[:-1]:
            activations.append(np.tanh(activations[-1] @ matrix + bias))
        matrix, bias = self._layers[-1]
        return [*activations, activations[-1] @ matrix + bias]

    def gradient(self, activations: Sequence[Array], slopes: Array) -> Array:
        """Of a loss by the weights, given its `slopes` by the outputs of that forward pass."""
        gradient = np.empty_like(self.weights)
        for index, (by_matrix, by_bias) in reversed(list(enumerate(self._split(gradient)))):
            by_matrix[:] = activations[index].T @ slopes
            by_bias[:] = slopes.sum(axis=0)
            if index > 0:
                slopes = (slopes @ self._layers[index][0].T) * (1 - activations[index] ** 2)
        return gradient
