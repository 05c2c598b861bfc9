"""AgentBrain's speed in RLlib. With the rllib extra: `python -m tools.benchmarks.rllib`."""

from collections.abc import Callable
from contextlib import closing
from itertools import product
from time import perf_counter, process_time
from typing import Annotated

import typer

from pylagoon.cli import output
from pylagoon.core.evaluation import Table
from pylagoon.learn.product import one_thread
from pylagoon.rllib import cluster
from pylagoon.rllib.settings import Tuning
from pylagoon.worlds.survival.learning.brain import AgentBrain
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

SEED = 9001
WORLD = Settings(predators="none")
BATCHES = (1, 8, 32, 128, 512)
CPU_SECONDS = 1.5
ROLLOUT_STEPS = 32
ITERATIONS = 3


def calls_per_cpu_second(work: Callable[[], object]) -> float:
    work()
    start, calls = process_time(), 0
    while process_time() - start < CPU_SECONDS:
        work()
        calls += 1
    return calls / (process_time() - start)


def in_one_process(batch: int) -> list[float]:
    import torch
    from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner

    from pylagoon.rllib.training import ppo_config

    torch.set_num_threads(1)
    tuning = Tuning(runners=0, envs_per_runner=batch)
    runner = SingleAgentEnvRunner(config=ppo_config(WORLD, tuning, SEED))
    brain = AgentBrain(runner.module.get_state())
    seen = Worlds(WORLD, range(batch)).full()
    tensors = {"obs": {name: torch.tensor(part) for name, part in seen.items()}}
    rollout = batch * ROLLOUT_STEPS
    with one_thread():
        return [
            batch * calls_per_cpu_second(lambda: runner.module.forward_inference(tensors)),
            batch * calls_per_cpu_second(lambda: brain.judge(seen, seen["action_mask"])),
            rollout * calls_per_cpu_second(lambda: runner.sample(num_timesteps=rollout)),
        ]


def training(runners: int, envs_per_runner: int) -> float:
    """By the wall clock, as the work is spread over processes."""
    from pylagoon.rllib.training import Training

    tuning = Tuning(runners=runners, envs_per_runner=envs_per_runner)
    with closing(Training(WORLD, tuning, SEED)) as trainer:
        trainer.iterate()
        start, before = perf_counter(), trainer.samples
        for _ in range(ITERATIONS):
            trainer.iterate()
        return (trainer.samples - before) / (perf_counter() - start)


def main(
    runners: Annotated[list[int] | None, typer.Option(help="Time training with these.")] = None,
    envs_per_runner: Annotated[list[int] | None, typer.Option()] = None,
) -> None:
    """Time inference and rollouts or, with --runners, training."""
    with cluster.connected(None, cpus=max(runners or [1])):
        if runners:
            layouts = product(runners, envs_per_runner or [Tuning().envs_per_runner])
            rows = [(*layout, training(*layout)) for layout in layouts]
            table = Table("Samples a second", ("Runners", "Envs a runner", "Training"), rows)
        else:
            speeds = [(batch, *in_one_process(batch)) for batch in BATCHES]
            columns = ("Batch", "PyTorch", "NumPy", "Rollouts")
            table = Table("Samples a CPU second", columns, speeds)
    output.print_tables([table])


if __name__ == "__main__":
    typer.run(main)
