"""`pylagoon train survival`: one loop that validates and saves, for either engine."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from threading import Event
from time import monotonic
from typing import Annotated, Any, NamedTuple

import typer
from rich.console import Console
from rich.progress import Progress

from pylagoon.cli import output
from pylagoon.cli.engines import Engine, NumpyEngine, rllib_engine
from pylagoon.cli.inputs import (
    Address,
    AsJson,
    Assignments,
    Config,
    given_settings,
    require_apart,
    require_writable,
)
from pylagoon.core import archive
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Table
from pylagoon.run import DEFAULT_SEED
from pylagoon.worlds.survival.learning import policyfile
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.learning.trial import Trial, summary
from pylagoon.worlds.survival.rules.names import PROFILES, VALIDATION_SEEDS

DEFAULT_CHECKPOINT = Path("survival.npz")
CHECKPOINT_SECONDS = 30
INTERRUPTED = 130


class EngineName(StrEnum):
    numpy = "numpy"
    rllib = "rllib"


class Point(NamedTuple):
    """One validation, among the predators that were then in training."""

    samples: int
    seconds: float
    survival_rate: float
    mean_ticks: float


def train(
    world: Annotated[str, typer.Argument(metavar="WORLD", help="survival")],
    seed: Annotated[int | None, typer.Option(help=f"{DEFAULT_SEED} if not given.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on from a checkpoint.")] = None,
    save: Annotated[
        Path | None, typer.Option(help=f"The checkpoint: the resumed one, or {DEFAULT_CHECKPOINT}.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Write each validation's result.")] = None,
    engine: Annotated[
        EngineName | None, typer.Option(help="The resumed checkpoint's, or numpy.")
    ] = None,
    runners: Annotated[int | None, typer.Option(help="RLlib: processes that play.")] = None,
    envs_per_runner: Annotated[int | None, typer.Option(help="RLlib: maps in each.")] = None,
    address: Address = None,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Train a policy until it has seen `budget` million samples. Ctrl-C saves and stops."""
    if world != "survival":
        raise BadInput("Only survival has a policy to train. The others learn in `pylagoon run`.")
    if not (save or resume) and DEFAULT_CHECKPOINT.exists():
        raise BadInput(f"{DEFAULT_CHECKPOINT} exists. Give --resume to go on, or --save.")
    checkpoint = save or resume or DEFAULT_CHECKPOINT
    require_writable(checkpoint, csv)
    require_apart(csv, keep=(checkpoint, resume))
    given = given_settings(config, assignments)
    flags = {"runners": runners, "envs_per_runner": envs_per_runner}
    layout = {name: value for name, value in flags.items() if value is not None}

    opened: AbstractContextManager[Engine]
    if _chosen(engine, resume) == EngineName.rllib:
        opened = rllib_engine(seed, resume, given | layout, address)
    elif layout or address is not None:
        raise BadInput("--runners, --envs-per-runner and --address need --engine rllib.")
    else:
        opened = nullcontext(NumpyEngine(seed, resume, given))
    with opened as trainer, _interruption() as interrupted:
        _practise(trainer, checkpoint, csv, interrupted)
        policy, details = trainer.policy(), trainer.details()
    _print_validation(policy, checkpoint, details, as_json)
    if interrupted.is_set():
        raise typer.Exit(INTERRUPTED)


def _chosen(engine: EngineName | None, resume: Path | None) -> EngineName:
    if not resume:
        return engine or EngineName.numpy
    is_policy = archive.read(resume).format == policyfile.FORMAT
    fitting = EngineName.rllib if is_policy else EngineName.numpy
    if engine not in (None, fitting):
        raise BadInput(f"{resume} is not a checkpoint of the {engine} engine.")
    return fitting


def _practise(engine: Engine, checkpoint: Path, csv: Path | None, interrupted: Event) -> None:
    goal, began = engine.budget * 1e6, monotonic()
    curve: list[Point] = []

    def is_over() -> bool:
        return engine.samples >= goal or interrupted.is_set()

    with Progress(console=Console(stderr=True)) as progress:
        progress.print(f"Training to {goal:,.0f} samples. Ctrl-C saves and stops.")
        bar = progress.add_task("Training", total=goal)
        while not (curve and is_over()):
            due = monotonic() + CHECKPOINT_SECONDS
            while monotonic() < due and not is_over():
                engine.iterate()
                progress.update(bar, completed=engine.samples)
            engine.save(checkpoint)
            played = _validate(engine.policy(), engine.predators)
            rate, ticks = played["survival_rate"], played["mean_ticks"]
            curve.append(Point(engine.samples, round(monotonic() - began, 1), rate, ticks))
            progress.print(
                f"{engine.samples:,} samples: {rate:.0%} survive validation "
                f"({ticks:,.0f} ticks) with predators={engine.predators}"
            )
            if csv:
                columns = zip(*curve, strict=True)
                output.write_csv(csv, dict(zip(Point._fields, columns, strict=True)))


def _validate(policy: TrainedPolicy, predators: str) -> dict[str, Any]:
    trial = Trial(policy.settings, VALIDATION_SEEDS, predators)
    return summary(trial.play(policy.act, policy.observe))


def _print_validation(
    policy: TrainedPolicy, checkpoint: Path, details: dict[str, Any], as_json: bool
) -> None:
    validation = {profile: _validate(policy, profile) for profile in PROFILES}
    results = {"samples": policy.samples, "validation": validation, "checkpoint": str(checkpoint)}
    title = f"Saved to {checkpoint} after {policy.samples:,} samples. On the validation seeds:"
    rows = [(name, row["survival_rate"], row["mean_ticks"]) for name, row in validation.items()]
    table = Table(title, ("Predators", "Survival", "Mean ticks"), rows)
    output.print_results(results | details, [table], as_json)


@contextmanager
def _interruption() -> Iterator[Event]:
    """Turn Ctrl-C into a flag, so that it cannot cut an iteration or a save in half."""
    interrupted = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
