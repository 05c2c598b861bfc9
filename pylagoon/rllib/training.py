"""RLlib's PPO on survival, an iteration at a time."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.tune import register_env

from pylagoon.core.state import State
from pylagoon.core.streams import Stream
from pylagoon.envs.survival import SETTINGS, SurvivalVectorEnv
from pylagoon.learn.ppo import LONGEST_GRADIENT
from pylagoon.rllib import checkpoint
from pylagoon.rllib.checkpoint import MOMENTS, Checkpoint
from pylagoon.rllib.module import AgentBrainModule
from pylagoon.rllib.settings import Tuning
from pylagoon.worlds.survival.learning.brain import AgentBrain
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.settings import Settings

ENV_NAME = "pylagoon-survival"


class RunnerEnv(SurvivalVectorEnv):
    """RLlib seeds its runners n, n + 1 and so on, and Gymnasium does the same with a batch's
    environments. Left at that, every runner would play nearly the same maps."""

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        spread = seed * self.num_envs if isinstance(seed, int) else seed
        return super().reset(seed=spread, options=options)


def ppo_config(settings: Settings, tuning: Tuning, seed: int) -> PPOConfig:
    register_env(ENV_NAME, lambda arguments: RunnerEnv(**arguments))
    return (
        PPOConfig()
        .environment(
            ENV_NAME,
            env_config={name: getattr(settings, name) for name in SETTINGS},
            # It would leave discrete actions as they are, and take time over it.
            normalize_actions=False,
        )
        .env_runners(
            num_env_runners=tuning.runners,
            num_envs_per_env_runner=tuning.envs_per_runner,
            gym_env_vectorize_mode="vector_entry_point",
            # After a minute, RLlib would throw a slow runner's batch away.
            sample_timeout_s=None,
        )
        .learners(num_gpus_per_learner=int(torch.cuda.is_available()))
        .rl_module(rl_module_spec=RLModuleSpec(AgentBrainModule))
        .training(
            train_batch_size_per_learner=tuning.batch,
            minibatch_size=tuning.minibatch,
            num_epochs=tuning.epochs,
            lr=tuning.learning_rate,
            gamma=tuning.discount,
            lambda_=tuning.gae_lambda,
            clip_param=tuning.clip,
            entropy_coeff=tuning.entropy_weight,
            vf_loss_coeff=tuning.value_weight,
            grad_clip=LONGEST_GRADIENT,
            # A clipped value error gives no gradient, just where there is most to learn.
            vf_clip_param=math.inf,
            use_kl_loss=False,
        )
        .debugging(seed=seed, log_sys_usage=False)
    )


class Training:
    """Needs `cluster.connected`. The learner works in this process."""

    def __init__(
        self, settings: Settings, tuning: Tuning, seed: int, saved: Checkpoint | None = None
    ) -> None:
        self.settings, self.tuning, self.seed = settings, tuning, seed
        self.samples = self._samples_before = saved.policy.samples if saved else 0
        # A resumed training must not play its first maps over again.
        fresh_seed = int(Stream(seed, "rllib", self.samples).below(1, 2**30)[0])
        self.algorithm = ppo_config(settings, tuning, fresh_seed).build_algo()
        (learned,) = self.algorithm.learner_group.foreach_learner(_module_and_optimiser)
        self._module, self._adam = learned.get()
        if saved:
            self._restore(saved)

    @property
    def budget(self) -> float:
        return self.tuning.budget

    @property
    def predators(self) -> str:
        return self.settings.predators

    def iterate(self) -> None:
        played = self.algorithm.train()["env_runners"]["num_env_steps_sampled_lifetime"]
        self.samples = self._samples_before + int(played)

    def policy(self) -> TrainedPolicy:
        weights = {name: _array(tensor) for name, tensor in self._module.named_parameters()}
        return TrainedPolicy(AgentBrain(weights), self.settings, self.samples)

    def save(self, path: Path) -> None:
        moments: State = {}
        for name, weights in self._module.named_parameters():
            # Adam has no state until its first step.
            state = self._adam.state.get(weights, {})
            for moment in MOMENTS:
                moments[f"{moment}.{name}"] = _array(state.get(moment, torch.zeros_like(weights)))
        steps = int(state.get("step", 0))
        checkpoint.write(Checkpoint(self.policy(), self.tuning, self.seed, steps, moments), path)

    def details(self) -> dict[str, Any]:
        return {"device": str(next(self._module.parameters()).device)}

    def _restore(self, saved: Checkpoint) -> None:
        self._module.set_state(saved.policy.weights)
        for name, weights in self._module.named_parameters():
            self._adam.state[weights] = {
                "step": torch.tensor(float(saved.adam_steps)),
                **{each: weights.new_tensor(saved.moments[f"{each}.{name}"]) for each in MOMENTS},
            }
        self.algorithm.env_runner_group.sync_weights(
            from_worker_or_learner_group=self.algorithm.learner_group, timeout_seconds=None
        )

    def close(self) -> None:
        self.algorithm.stop()


def _module_and_optimiser(learner: Any) -> tuple[AgentBrainModule, torch.optim.Adam]:
    return learner.module[DEFAULT_MODULE_ID], learner.get_optimizer()


def _array(tensor: torch.Tensor) -> np.ndarray[Any, Any]:
    return np.array(tensor.numpy(force=True))
