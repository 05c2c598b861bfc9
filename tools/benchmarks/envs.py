"""The environments' speed beside Crafter's, in steps a CPU second. `make bench-peers` runs it.

Actions are uniform, and drawn before the clock starts. Every timing holds whole episodes' resets.
"""

from collections.abc import Callable, Sequence
from time import process_time
from typing import Any

import crafter
import gymnasium
import numpy as np
import typer

from pylagoon.cli import output
from pylagoon.cli.inputs import AsJson
from pylagoon.core.evaluation import Table
from pylagoon.envs import lagoon_parallel_env

SEED = 9001


def rate(reset: Callable[[], object], step: Callable[[Any], bool], actions: Sequence[Any]) -> float:
    """`step` says whether the episode has ended."""
    start, ended = process_time(), True
    for action in actions:
        if ended:
            reset()
        ended = step(action)
    return len(actions) / (process_time() - start)


def drawn(env: Any, steps: int) -> list[Any]:
    env.reset(seed=SEED)
    env.action_space.seed(SEED)
    return [env.action_space.sample() for _ in range(steps)]


def alone(name: str, steps: int, **settings: Any) -> float:
    env = gymnasium.make(f"pylagoon/{name}-v0", **settings)
    return rate(env.reset, lambda action: any(env.step(action)[2:4]), drawn(env, steps))


def batched(name: str, count: int, steps: int, **settings: Any) -> float:
    envs = gymnasium.make_vec(f"pylagoon/{name}-v0", count, **settings)

    def step(actions: Any) -> bool:
        envs.step(actions)
        return False

    return count * rate(envs.reset, step, drawn(envs, steps))


def all_rays(steps: int) -> float:
    env = lagoon_parallel_env()
    rows = np.random.default_rng(SEED).uniform(-1, 1, (steps, len(env.possible_agents), 2))
    actions = [dict(zip(env.possible_agents, row, strict=True)) for row in rows]
    return rate(env.reset, lambda action: any(env.step(action)[3].values()), actions)


def of_crafter(steps: int) -> float:
    env = crafter.Env(seed=SEED)
    actions = np.random.default_rng(SEED).integers(env.action_space.n, size=steps).tolist()
    return rate(env.reset, lambda action: env.step(action)[2], actions)


def main(as_json: AsJson = False) -> None:
    figures = {
        "survival_full": alone("Survival", 40_000),
        "survival_full_batch_64": batched("Survival", 64, 2000),
        "survival_compact": alone("Survival", 40_000, observation="compact"),
        "survival_compact_batch_256": batched("Survival", 256, 2000, observation="compact"),
        "lagoon": alone("Lagoon", 6000),
        "lagoon_batch_16": batched("Lagoon", 16, 600),
        "lagoon_pettingzoo": all_rays(6000),
        "automaton": alone("Automaton", 3000),
        "automaton_batch_16": batched("Automaton", 16, 300),
        "crafter": of_crafter(1000),
    }
    table = Table("Steps a second", ("Environment", "Figure"), list(figures.items()))
    output.print_results(figures, [table], as_json)


if __name__ == "__main__":
    typer.run(main)
