"""The two ways to train a survival policy, as `pylagoon train` drives them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol, cast

from msgspec.structs import asdict

from pylagoon.cli.inputs import open_run, seed_apart
from pylagoon.cli.survival import changed_settings
from pylagoon.core import archive
from pylagoon.core.errors import BadInput
from pylagoon.core.extras import needs_extra
from pylagoon.core.schema import parse
from pylagoon.rllib import checkpoint, cluster
from pylagoon.rllib.settings import Tuning, divided
from pylagoon.run import DEFAULT_SEED
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.settings import Settings
from pylagoon.worlds.survival.world import SurvivalWorld


class Engine(Protocol):
    @property
    def samples(self) -> int: ...

    @property
    def budget(self) -> float:
        """In millions of samples."""

    @property
    def predators(self) -> str:
        """The profile in training now."""

    def iterate(self) -> None:
        """A piece of work, after which it can be saved."""

    def policy(self) -> TrainedPolicy: ...

    def save(self, path: Path) -> None: ...

    def details(self) -> dict[str, Any]:
        """What `--json` says of this engine alone."""


class NumpyEngine:
    """The world's own PPO. Its checkpoint is a saved run."""

    def __init__(self, seed: int | None, resume: Path | None, given: dict[str, Any]) -> None:
        self._run = open_run("survival", seed, resume, given)
        self._world = cast("SurvivalWorld", self._run.world)
        if self._world.settings.practice == 0:
            raise BadInput("With practice=0 nothing is learned, so training would never end.")

    @property
    def samples(self) -> int:
        return self._world.trainer.ppo.samples

    @property
    def budget(self) -> float:
        return self._world.settings.budget

    @property
    def predators(self) -> str:
        return self._world.trainer.predators

    def iterate(self) -> None:
        self._run.advance(1)

    def policy(self) -> TrainedPolicy:
        return self._world.own

    def save(self, path: Path) -> None:
        self._run.save(path)

    def details(self) -> dict[str, Any]:
        return {"tick": self._run.tick, "digest": self._run.digest()}


@contextmanager
def rllib_engine(
    seed: int | None, resume: Path | None, given: dict[str, Any], address: str | None
) -> Iterator[Engine]:
    """Everything is checked before Ray starts."""
    saved = checkpoint.checkpoint_in(archive.read(resume)) if resume else None
    seed, given = seed_apart(seed, given)
    if saved and seed not in (None, saved.seed):
        raise BadInput(f"{resume} was trained with seed {saved.seed}, and keeps it.")
    if seed is None:
        seed = saved.seed if saved else DEFAULT_SEED
    of_world, of_training = divided(given)
    settings = changed_settings(saved.policy.settings if saved else Settings(), of_world)
    tuning = parse(Tuning, asdict(saved.tuning if saved else Tuning()) | of_training, "setting")
    with cluster.connected(address, cpus=tuning.runners):
        with needs_extra("rllib"):
            from pylagoon.rllib.training import Training
        with closing(Training(settings, tuning, seed, saved)) as training:
            yield training
