"""Our PPO and sb3-contrib's MaskablePPO: the CPU time that each takes to reach 80% survival.

Both get the compact observation, the same network, maps without wolves, and the plain reward.
`make bench-peers` runs it.
"""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Annotated, Any, NamedTuple, Protocol

import numpy as np
import torch
import typer
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

from pylagoon.cli import output
from pylagoon.cli.inputs import AsJson, Assignments, given_settings, seed_list
from pylagoon.core.evaluation import Table
from pylagoon.core.schema import parse
from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.envs.survival import SurvivalBatch, SurvivalEnv
from pylagoon.learn.product import one_thread
from pylagoon.worlds.survival.evaluation import WORLDS
from pylagoon.worlds.survival.learning.trainer import Trainer
from pylagoon.worlds.survival.learning.trial import Trial
from pylagoon.worlds.survival.rules.names import LIVING, SURVIVED, unseen_seeds
from pylagoon.worlds.survival.settings import Settings

GOAL = 0.8
SAMPLES_BETWEEN_CHECKS = 16_384
MOST_SAMPLES = 2_000_000
WORLD: dict[str, Any] = {"predators": "none"}
# Without our early bonus and our retries of fatal maps, which MaskablePPO would not have.
PLAIN = {**WORLD, "homing": 0, "retry": 0}
# For each, the quickest of the same nine tunings on seeds 101 to 103.
OUR_TUNING = {"learning_rate": 0.008, "discount": 0.99, "worlds": 128, "rollout": 64}
THEIR_TUNING = {"learning_rate": 0.008, "discount": 0.99, "worlds": 256, "rollout": 32}


class Learner(Protocol):
    def learn(self, until_samples: int) -> None: ...

    def act(self, senses: Array, masks: Array, stream: Stream) -> Array: ...


class Ours:
    def __init__(self, seed: int, settings: Settings) -> None:
        self._trainer = Trainer(seed, settings)

    def learn(self, until_samples: int) -> None:
        while self._trainer.ppo.samples < until_samples:
            self._trainer.work()

    def act(self, senses: Array, masks: Array, stream: Stream) -> Array:
        return self._trainer.ppo.policy.act(senses, masks, stream)


class Theirs:
    def __init__(self, make_maps: Callable[[int], VecEnv], seed: int, settings: Settings) -> None:
        self._model = MaskablePPO(
            "MlpPolicy",
            make_maps(settings.worlds),
            n_steps=settings.rollout,
            batch_size=settings.minibatch,
            n_epochs=settings.epochs,
            learning_rate=settings.learning_rate,
            gamma=settings.discount,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip,
            ent_coef=settings.entropy_weight,
            vf_coef=settings.value_weight,
            policy_kwargs={
                "features_extractor_class": Trunk,
                "features_extractor_kwargs": {"hidden": settings.hidden},
                "net_arch": [],
                "optimizer_kwargs": {"fused": True, "eps": 1e-5},
            },
            seed=seed,
            device="cpu",
        )
        # The default logger makes a folder for each call of `learn`.
        self._model.set_logger(Logger(None, []))

    def learn(self, until_samples: int) -> None:
        self._model.learn(until_samples - self._model.num_timesteps, reset_num_timesteps=False)

    def act(self, senses: Array, masks: Array, stream: Stream) -> Array:
        actions: Array = self._model.predict(senses, action_masks=masks)[0]
        return actions


class Trunk(BaseFeaturesExtractor):
    """Two hidden layers that policy and value share, as in our network."""

    def __init__(self, space: Any, hidden: int) -> None:
        super().__init__(space, hidden)
        self.layers = torch.nn.Sequential(
            torch.nn.Linear(space.shape[0], hidden),
            torch.nn.ReLU(),
            torch.nn.Linear(hidden, hidden),
            torch.nn.ReLU(),
        )

    def forward(self, observations: Any) -> Any:
        return self.layers(observations)


def looped_maps(count: int) -> VecEnv:
    """Stable-Baselines3's usual way: a loop over single environments."""
    return make_vec_env(SurvivalEnv, count, env_kwargs={"observation": "compact", **WORLD})


class BatchedMaps(VecEnv):
    """Our batch in Stable-Baselines3's terms, so that it is not held up by a loop over envs."""

    def __init__(self, count: int) -> None:
        self._batch = SurvivalBatch(count, observation="compact", **WORLD)
        super().__init__(count, self._batch.observation_space, self._batch.action_space)

    def reset(self) -> Any:
        self._chance = np.random.default_rng(self._seeds[0])
        for index in range(self.num_envs):
            self._restart(index)
        return self._batch.observe()

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        rewards, terminated, truncated = self._batch.step(self._actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{}] * self.num_envs
        for index in np.flatnonzero(ended).tolist():
            last = self._batch.worlds.compact(index)[0]
            infos[index] = {"terminal_observation": last, "TimeLimit.truncated": truncated[index]}
            self._restart(index)
        return self._batch.observe(), rewards, ended, infos

    def _restart(self, index: int) -> None:
        self._batch.reset(index, int(self._chance.integers(len(self._batch.training_seeds))))

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> Any:
        assert method_name == "action_masks"
        return self._batch.worlds.masks()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        pass


class Finish(NamedTuple):
    seconds: float
    samples: int


def race(learner: Learner) -> Finish:
    """At the first check that passes. Only learning is on the clock."""
    seconds = 0.0
    for samples in range(SAMPLES_BETWEEN_CHECKS, MOST_SAMPLES, SAMPLES_BETWEEN_CHECKS):
        start = process_time()
        learner.learn(samples)
        seconds += process_time() - start
        if passes(learner):
            return Finish(seconds, samples)
    raise SystemExit(f"{type(learner).__name__} did not finish in {MOST_SAMPLES:,} samples.")


def passes(learner: Learner) -> bool:
    trial = Trial(Settings(), unseen_seeds(WORLDS), **WORLD)
    while not trial.is_over:
        trial.step(learner.act)
        if np.isin(trial.worlds.fates, (LIVING, SURVIVED)).mean() < GOAL:
            return False
    return True


def entrants(given: dict[str, Any]) -> dict[str, Callable[[int], Learner]]:
    """Each makes a learner from a seed."""
    ours, theirs = (
        parse(Settings, {**PLAIN, **tuning, **given}, "setting")
        for tuning in (OUR_TUNING, THEIR_TUNING)
    )
    return {
        "pylagoon": partial(Ours, settings=ours),
        "MaskablePPO on our batch": partial(Theirs, BatchedMaps, settings=theirs),
        "MaskablePPO on make_vec_env": partial(Theirs, looped_maps, settings=theirs),
    }


def summary(finishes: list[Finish]) -> tuple[float, float, float, float]:
    seconds, samples = zip(*finishes, strict=True)
    return median(seconds), min(seconds), max(seconds), float(median(samples))


def main(
    seeds: Annotated[str, typer.Option(help="Such as 1,2,3.")] = "1,2,3,4,5,6,7,8,9",
    assignments: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """--set tries a PPO setting on every learner."""
    torch.set_num_threads(1)
    # PyTorch's checks of each distribution only cost time.
    torch.distributions.Distribution.set_default_validate_args(False)
    makers = entrants(given_settings(None, assignments))
    finishes: dict[str, list[Finish]] = {name: [] for name in makers}
    with one_thread():
        for make in makers.values():
            # What is loaded on first use is not learning.
            make(0).learn(1)
        # They take turns, so that a change in the machine's load falls on all.
        for seed in output.with_progress(seed_list(seeds), "Racing"):
            for name, make in makers.items():
                finishes[name].append(race(make(seed)))
    columns = ("Learner", "Median CPU s", "Least", "Most", "Median samples")
    rows = [(name, *summary(each)) for name, each in finishes.items()]
    results = {name: [finish._asdict() for finish in each] for name, each in finishes.items()}
    output.print_results(results, [Table(f"To {GOAL:.0%} survival", columns, rows)], as_json)


if __name__ == "__main__":
    typer.run(main)
