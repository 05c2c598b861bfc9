"""AgentBrain in PyTorch. Nothing here starts Ray."""

import numpy as np
import pytest
import torch
from ray.rllib.core.columns import Columns

from pylagoon.core.streams import Stream
from pylagoon.rllib.module import AgentBrainModule
from pylagoon.rllib.training import RunnerEnv
from pylagoon.worlds.survival.learning.brain import SHAPES, AgentBrain
from pylagoon.worlds.survival.learning.players import random
from pylagoon.worlds.survival.rules.names import GRID, VIEW
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings


@pytest.fixture
def module():
    """With no weight or bias so small that a mistake in it would not show."""
    torch.manual_seed(0)
    module = AgentBrainModule()
    with torch.no_grad():
        for weights in module.parameters():
            weights += 0.05 * torch.randn_like(weights)
    return module


@pytest.fixture
def seen():
    worlds, stream = Worlds(Settings(), range(16), agents=2), Stream(1)
    for _ in range(30):
        worlds.step(random(worlds.compact(), worlds.masks(), stream))
    return worlds.full()


def batch(seen):
    return {Columns.OBS: {name: torch.tensor(part) for name, part in seen.items()}}


def chances(outputs):
    return outputs[Columns.ACTION_DIST_INPUTS].softmax(dim=1).numpy(force=True)


def test_numpy_judges_as_pytorch_does(module, seen):
    weights = module.get_state()
    assert {name: array.shape for name, array in weights.items()} == SHAPES
    numpy_chances, numpy_values = AgentBrain(weights).judge(seen, seen["action_mask"])
    values = module.compute_values(batch(seen)).numpy(force=True)
    assert values.std() > 0.01
    np.testing.assert_allclose(numpy_values, values, atol=1e-5)
    torch_chances = chances(module.forward_inference(batch(seen)))
    np.testing.assert_allclose(numpy_chances, torch_chances, atol=1e-5)


@pytest.mark.parametrize("way", ["forward_inference", "forward_exploration", "forward_train"])
def test_a_masked_action_has_no_chance(module, seen, way):
    assert not seen["action_mask"].all()
    assert ((chances(getattr(module, way)(batch(seen))) > 0) == seen["action_mask"]).all()


def test_a_wolf_looks_different_in_every_cell_of_the_view(module, seen):
    cells = VIEW * VIEW
    same = {name: part[:1].repeat(cells + 1, axis=0) for name, part in seen.items()}
    same["local_grid"][:, GRID.index("wolves")] = np.eye(cells + 1, cells).reshape(-1, VIEW, VIEW)
    thoughts = module.forward_train(batch(same))[Columns.EMBEDDINGS].detach()
    assert torch.pdist(thoughts).min() > 1e-3


def test_runners_with_neighbouring_seeds_share_no_map():
    first, second = (set(RunnerEnv(8).reset(seed=seed)[1]["world_seed"]) for seed in (41, 42))
    assert len(first | second) == 16
