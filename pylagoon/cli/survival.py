"""The commands that take a trained survival policy: `story`, `export` and `eval --policy`."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer
from msgspec.structs import asdict
from rich.console import Console

from pylagoon import worlds
from pylagoon.cli import output
from pylagoon.cli.inputs import (
    AsJson,
    Assignments,
    Config,
    given_settings,
    require_apart,
    require_writable,
)
from pylagoon.core import archive, runfile
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Each
from pylagoon.run import Run
from pylagoon.worlds.survival import evaluation
from pylagoon.worlds.survival.learning import policyfile
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.rules.names import STORY_SEEDS
from pylagoon.worlds.survival.settings import Settings
from pylagoon.worlds.survival.story import live
from pylagoon.worlds.survival.world import SurvivalWorld

PolicySource = Annotated[
    Path, typer.Argument(metavar="F", help="A policy file, a checkpoint or a saved survival run.")
]


def story(
    file: PolicySource,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Let a trained policy live on each story seed, and tell what happened."""
    policy = _load(file)
    settings = changed_settings(policy.settings, given_settings(config, assignments))
    lives = [live(policy.act, settings, seed, policy.observe) for seed in STORY_SEEDS]
    if as_json:
        told = [{**life._asdict(), "events": [e._asdict() for e in life.events]} for life in lives]
        output.print_json({"lives": told})
        return
    console = Console(highlight=False, markup=False)
    for life in lives:
        console.rule(f"{life.name}, world {life.seed}", align="left")
        console.print(*life.paragraphs, sep="\n\n", end="\n\n", width=min(console.width, 90))


def export(file: PolicySource, target: Annotated[Path, typer.Argument(metavar="POLICY")]) -> None:
    """Write a checkpoint's policy alone, for `eval`, `story` and the page."""
    require_writable(target)
    require_apart(target, keep=[file])
    policyfile.write(_load(file), target)
    print(f"The policy is in {target}")


def evaluate_saved(file: Path, given: dict[str, Any], each: Each) -> dict[str, Any]:
    policy = _load(file)
    results = evaluation.compare([policy], changed_settings(policy.settings, given), each)
    return {"samples": policy.samples, **results}


def changed_settings(settings: Settings, given: dict[str, Any]) -> Settings:
    """A file's own settings or a given preset's, and then the other given ones."""
    own = {} if "preset" in given else asdict(settings)
    return cast("Settings", worlds.settings_for("survival", {**own, **given}))


def _load(path: Path) -> TrainedPolicy:
    file = archive.read(path)
    if file.format != runfile.FORMAT:
        return policyfile.policy_in(file)
    run = Run.unpack(file)
    if not isinstance(run.world, SurvivalWorld):
        raise BadInput(f"{path} holds {run.name}, and has no survival policy.")
    return run.world.own
