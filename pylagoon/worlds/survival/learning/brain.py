"""AgentBrain, the network for the full observation, in NumPy. `pylagoon.rllib` trains it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pylagoon.core.state import Array, State
from pylagoon.learn.policy import masked_softmax
from pylagoon.learn.product import product
from pylagoon.worlds.survival.rules.names import ACTIONS, GRID, MEMORY, SELF

KERNEL = 3


class Layer(NamedTuple):
    inputs: int
    outputs: int
    # Only a convolution has one.
    stride: int | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        """Of its weights, in PyTorch's order."""
        window = (KERNEL, KERNEL) if self.stride else ()
        return (self.outputs, self.inputs, *window)


# Each part of the observation has its own layers. The strides take the view from 21 cells a side
# to 7, 3 and 1, so each place keeps weights of its own, and north does not look like south.
SENSES = {
    "local_grid": (
        Layer(len(GRID), 32, stride=3),
        Layer(32, 64, stride=2),
        Layer(64, 64, stride=1),
    ),
    "self_features": (Layer(len(SELF), 128), Layer(128, 64)),
    "memory_features": (Layer(len(MEMORY), 64), Layer(64, 32)),
}
TRUNK = (Layer(sum(layers[-1].outputs for layers in SENSES.values()), 256), Layer(256, 128))
HEADS = {"policy": Layer(TRUNK[-1].outputs, len(ACTIONS)), "value": Layer(TRUNK[-1].outputs, 1)}
STACKS = {**SENSES, "trunk": TRUNK}
# By the names that PyTorch gives them. A ReLU follows each layer but the heads.
LAYERS = {
    f"{stack}.{depth}": layer
    for stack, layers in STACKS.items()
    for depth, layer in enumerate(layers)
} | HEADS
SHAPES = {
    f"{name}.{part}": shape
    for name, layer in LAYERS.items()
    for part, shape in (("weight", layer.shape), ("bias", (layer.outputs,)))
}


class AgentBrain:
    """`weights` holds a float32 array for each of SHAPES."""

    def __init__(self, weights: State) -> None:
        self.weights = weights
        self._matrices = {
            name: np.ascontiguousarray(weights[f"{name}.weight"].reshape(layer.outputs, -1).T)
            for name, layer in LAYERS.items()
        }

    def judge(self, senses: Mapping[str, Array], masks: Array) -> tuple[Array, Array]:
        """Each row's chance of each action, and its value."""
        parts = [self._through(part, senses[part]).reshape(len(masks), -1) for part in SENSES]
        thought = self._through("trunk", np.concatenate(parts, axis=1))
        chances, _ = masked_softmax(self._weigh("policy", thought), masks)
        return chances, self._weigh("value", thought)[:, 0]

    def _through(self, stack: str, signal: Array) -> Array:
        for depth, layer in enumerate(STACKS[stack]):
            name = f"{stack}.{depth}"
            if layer.stride:
                signal = self._convolve(name, signal, layer.stride)
            else:
                signal = self._weigh(name, signal)
            signal = np.maximum(signal, 0)
        return signal

    def _weigh(self, name: str, rows: Array) -> Array:
        sums: Array = product(rows, self._matrices[name]) + self.weights[f"{name}.bias"]
        return sums

    def _convolve(self, name: str, pictures: Array, stride: int) -> Array:
        """One matrix product, with a row for each window. Pictures are by channel, y and x."""
        windows = sliding_window_view(pictures, (KERNEL, KERNEL), axis=(2, 3))
        by_place = np.moveaxis(windows[:, :, ::stride, ::stride], 1, 3)
        sums = self._weigh(name, by_place.reshape(-1, len(self._matrices[name])))
        return np.moveaxis(sums.reshape(*by_place.shape[:3], -1), 3, 1)
