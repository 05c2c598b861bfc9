"""Train sb3-contrib's MaskablePPO on survival without wolves, and compare it with random play.

pip install sb3-contrib 'pylagoon[gym]'
python examples/maskable_ppo.py
"""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import pylagoon.envs  # noqa: F401

SAMPLES = 100_000
# Training never draws these.
UNSEEN_WORLDS = range(900_001, 900_021)


def make_env() -> gymnasium.Env[Any, Any]:
    return gymnasium.make("pylagoon/Survival-v0", observation="compact", predators="none")


def mean_life(choose: Callable[[Any, Any], Any]) -> float:
    """`choose` gives an action for an observation and a mask."""
    env, ticks = make_env(), 0
    for world_seed in UNSEEN_WORLDS:
        observation, info = env.reset(options={"world_seed": world_seed})
        while info["fate"] == "living":
            observation, _, _, _, info = env.step(choose(observation, info["action_mask"]))
            ticks += 1
    return ticks / len(UNSEEN_WORLDS)


def main() -> None:
    # More threads only slow so small a network.
    torch.set_num_threads(1)
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=64),
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        learning_rate=0.004,
        gamma=0.99,
        ent_coef=0.01,
        policy_kwargs={"activation_fn": torch.nn.ReLU},
        seed=1,
    )
    model.learn(SAMPLES)

    chance = np.random.default_rng(1)
    learned = mean_life(lambda seen, mask: model.predict(seen, action_masks=mask)[0])
    random = mean_life(lambda seen, mask: chance.choice(np.flatnonzero(mask)))
    print(f"Mean ticks alive: {learned:.0f} for MaskablePPO, {random:.0f} at random")


if __name__ == "__main__":
    main()
