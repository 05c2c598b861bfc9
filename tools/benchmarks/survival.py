"""Survival's speed."""

from collections.abc import Callable
from itertools import count

from pylagoon import Run
from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.learn.policy import draw
from pylagoon.worlds.survival.learning.trainer import Trainer
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

SEED = 9001
# Longer than most random lives, so that every timing holds its share of resets.
STEPS = 300
TICKS = 30
UPDATES = 8


def measure(quickest: Callable[..., float]) -> dict[str, float]:
    run = Run("survival", seed=SEED)
    run.advance(5 * TICKS)
    return {
        "survival_env_steps_per_s": _steps(quickest, 256, lambda w: (w.compact(), w.masks())[1]),
        "survival_full_steps_per_s": _steps(quickest, 64, lambda w: w.full()["action_mask"]),
        "survival_ppo_samples_per_s": _samples(quickest),
        # With training, the checks and the camp.
        "survival_times_real_time": 1 / quickest(lambda: run.advance(TICKS)),
    }


def _steps(quickest: Callable[..., float], maps: int, observe: Callable[[Worlds], Array]) -> float:
    """Random allowed actions among normal wolves. Lives are short, so resets are many."""
    worlds, stream = Worlds(Settings(), range(maps)), Stream(SEED)
    seeds = count(maps)

    def play() -> None:
        for _ in range(STEPS):
            worlds.step(draw(observe(worlds), stream))
            for index in worlds.finished():
                worlds.reset(index, next(seeds), "normal")

    play()
    return maps * STEPS / quickest(play)


def _samples(quickest: Callable[..., float]) -> float:
    """Whole updates: the rollout, the advantages and every epoch."""
    trainer = Trainer(SEED, Settings(curriculum=False))

    def update() -> None:
        goal = trainer.ppo.updates + UPDATES
        while trainer.ppo.updates < goal:
            trainer.work()

    update()
    return UPDATES * trainer.ppo.actions.size / quickest(update)
