"""AgentBrain in PyTorch, as RLlib trains it. `learning/brain.py` declares its layers."""

from typing import Any

import torch
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import Tensor, nn

from pylagoon.learn.policy import FORBIDDEN
from pylagoon.worlds.survival.learning.brain import HEADS, KERNEL, SENSES, STACKS, Layer

RELU_GAIN = nn.init.calculate_gain("relu")
# Small outputs make it start as the random policy.
HEAD_GAIN = 0.01


class AgentBrainModule(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        for stack, layers in STACKS.items():
            self.add_module(stack, nn.ModuleList(_built(layer, RELU_GAIN) for layer in layers))
        for head, layer in HEADS.items():
            self.add_module(head, _built(layer, HEAD_GAIN))

    def _forward(self, batch: dict[str, Any], **_: Any) -> dict[str, Tensor]:
        seen = batch[Columns.OBS]
        return {Columns.ACTION_DIST_INPUTS: self._logits(self._think(seen), seen)}

    def _forward_train(self, batch: dict[str, Any], **_: Any) -> dict[str, Tensor]:
        seen = batch[Columns.OBS]
        thought = self._think(seen)
        return {
            Columns.ACTION_DIST_INPUTS: self._logits(thought, seen),
            Columns.EMBEDDINGS: thought,
        }

    def compute_values(self, batch: dict[str, Any], embeddings: Tensor | None = None) -> Tensor:
        thought = self._think(batch[Columns.OBS]) if embeddings is None else embeddings
        return self.value(thought).squeeze(-1)

    def _logits(self, thought: Tensor, seen: dict[str, Tensor]) -> Tensor:
        return self.policy(thought).masked_fill(seen["action_mask"] == 0, FORBIDDEN)

    def _think(self, seen: dict[str, Tensor]) -> Tensor:
        parts = [self._through(part, seen[part]).flatten(1) for part in SENSES]
        return self._through("trunk", torch.cat(parts, dim=1))

    def _through(self, stack: str, signal: Tensor) -> Tensor:
        for layer in self.get_submodule(stack):
            signal = layer(signal).relu()
        return signal


def _built(layer: Layer, gain: float) -> nn.Module:
    if layer.stride:
        built = nn.Conv2d(layer.inputs, layer.outputs, KERNEL, layer.stride)
    else:
        built = nn.Linear(layer.inputs, layer.outputs)
    nn.init.orthogonal_(built.weight, gain)
    nn.init.zeros_(built.bias)
    return built
