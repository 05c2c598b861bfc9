"""The commands that only survival has: `train`, `story`, and `eval --policy`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import monotonic
from typing import Annotated, Any, cast

import typer
from msgspec.structs import asdict
from rich.console import Console
from rich.progress import Progress

from pylagoon import worlds
from pylagoon.cli import output
from pylagoon.cli.inputs import (
    AsJson,
    Assignments,
    Config,
    given_settings,
    open_run,
    require_writable,
)
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Each, Table
from pylagoon.run import DEFAULT_SEED, Run
from pylagoon.worlds.survival import evaluation
from pylagoon.worlds.survival.learning.trial import Trial, summary
from pylagoon.worlds.survival.rules.names import PROFILES, STORY_SEEDS, VALIDATION_SEEDS
from pylagoon.worlds.survival.settings import Settings
from pylagoon.worlds.survival.story import live
from pylagoon.worlds.survival.world import SurvivalWorld

DEFAULT_CHECKPOINT = Path("survival.npz")
CHECKPOINT_SECONDS = 30
INTERRUPTED = 130


def train(
    world: Annotated[str, typer.Argument(metavar="WORLD", help="survival")],
    seed: Annotated[int | None, typer.Option(help=f"{DEFAULT_SEED} if not given.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on from a checkpoint.")] = None,
    save: Annotated[
        Path | None, typer.Option(help=f"The checkpoint: the resumed one, or {DEFAULT_CHECKPOINT}.")
    ] = None,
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
    require_writable(checkpoint)
    run = open_run(world, seed, resume, given_settings(config, assignments))
    survival = cast("SurvivalWorld", run.world)
    if survival.settings.practice == 0:
        raise BadInput("With practice=0 nothing is learned, so training would never end.")

    with _interruption() as interrupted:
        _practise(run, checkpoint, interrupted)
        run.save(checkpoint)
    samples = survival.trainer.ppo.samples
    validation = {profile: _validate(survival, profile) for profile in PROFILES}
    if as_json:
        ending = {"tick": run.tick, "digest": run.digest(), "checkpoint": str(checkpoint)}
        output.print_json({"samples": samples, "validation": validation, **ending})
    else:
        title = f"Saved to {checkpoint} after {samples:,} samples. On the validation seeds:"
        rows = [(name, row["survival_rate"], row["mean_ticks"]) for name, row in validation.items()]
        output.print_tables([Table(title, ("Predators", "Survival", "Mean ticks"), rows)])
    if interrupted.is_set():
        raise typer.Exit(INTERRUPTED)


def _practise(run: Run, checkpoint: Path, interrupted: Event) -> None:
    world = cast("SurvivalWorld", run.world)
    trainer, goal = world.trainer, world.settings.budget * 1e6
    saved = monotonic()
    with Progress(console=Console(stderr=True)) as progress:
        progress.print(f"Training to {goal:,.0f} samples. Ctrl-C saves and stops.")
        bar = progress.add_task("Training", total=goal)
        while trainer.ppo.samples < goal and not interrupted.is_set():
            run.advance(1)
            progress.update(bar, completed=trainer.ppo.samples)
            if monotonic() - saved > CHECKPOINT_SECONDS:
                run.save(checkpoint)
                saved = monotonic()
                rate = _validate(world, trainer.predators)["survival_rate"]
                progress.print(
                    f"{trainer.ppo.samples:,} samples: {rate:.0%} survive the validation seeds "
                    f"with predators={trainer.predators}"
                )


def _validate(world: SurvivalWorld, predators: str) -> dict[str, Any]:
    return summary(Trial(world.settings, VALIDATION_SEEDS, predators).play(world.policy.act))


@contextmanager
def _interruption() -> Iterator[Event]:
    """Turn Ctrl-C into a flag, so that it cannot cut a tick or a save in half."""
    interrupted = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def story(
    file: Annotated[Path, typer.Argument(metavar="F", help="A checkpoint or saved survival run.")],
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Let a trained policy live on each story seed, and tell what happened."""
    world, settings = _load(file, given_settings(config, assignments))
    lives = [live(world.policy.act, settings, seed) for seed in STORY_SEEDS]
    if as_json:
        told = [{**life._asdict(), "events": [e._asdict() for e in life.events]} for life in lives]
        output.print_json({"lives": told})
        return
    console = Console(highlight=False, markup=False)
    for life in lives:
        console.rule(f"{life.name}, world {life.seed}", align="left")
        console.print(*life.paragraphs, sep="\n\n", end="\n\n", width=min(console.width, 90))


def evaluate_saved(file: Path, given: dict[str, Any], each: Each) -> dict[str, Any]:
    world, settings = _load(file, given)
    results = evaluation.compare([world.policy], settings, each)
    return {"samples": world.trainer.ppo.samples, **results}


def _load(file: Path, given: dict[str, Any]) -> tuple[SurvivalWorld, Settings]:
    """A saved world, and the settings to play by: its own or a given preset's, then the given."""
    run = Run.load(file)
    if not isinstance(run.world, SurvivalWorld):
        raise BadInput(f"{file} holds {run.name}, and has no survival policy.")
    own = {} if "preset" in given else asdict(run.world.settings)
    return run.world, cast("Settings", worlds.settings_for(run.name, {**own, **given}))
