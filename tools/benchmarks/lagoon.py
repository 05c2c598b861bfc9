"""The lagoon's speed."""

from collections.abc import Callable
from typing import Any

from pylagoon import Run
from pylagoon.worlds.lagoon.kernels.practice import STEPS_PER_SECOND
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS
from pylagoon.worlds.lagoon.rules.grid import TICKS_PER_SECOND
from pylagoon.worlds.lagoon.species import RAY_COUNT

SEED = 9001
TICKS = 90
GENERATIONS_WITH_A_CHECK = 4


def measure(quickest: Callable[..., float]) -> dict[str, float]:
    run = Run("lagoon", seed=SEED)
    run.advance(20 * GENERATION_TICKS)
    world: Any = run.world
    ticks = GENERATIONS_WITH_A_CHECK * GENERATION_TICKS
    everything = quickest(lambda: run.advance(ticks))

    def live() -> None:
        for _ in range(TICKS):
            world.lagoon.tick(world.trainer.habits)

    return {
        "lagoon_swim_steps_per_s": _swim_steps(quickest, "classic"),
        "lagoon_keen_swim_steps_per_s": _swim_steps(quickest, "default"),
        "lagoon_tick_ms": 1000 * quickest(live) / TICKS,
        # With training, the world model, the checks and the twin.
        "lagoon_times_real_time": ticks / TICKS_PER_SECOND / everything,
    }


def _swim_steps(quickest: Callable[..., float], preset: str) -> float:
    """Whole generations: copying, forecasting, swimming and the update."""
    run = Run("lagoon", seed=SEED, preset=preset)
    run.advance(10 * GENERATION_TICKS)
    world: Any = run.world

    def generation() -> None:
        for _ in range(GENERATION_TICKS):
            world.trainer.tick()

    steps: float = RAY_COUNT * run.settings["swims"] * run.settings["horizon"] * STEPS_PER_SECOND
    return steps / quickest(generation)
