"""The settings of training on RLlib. Those of the world itself stay in survival's own."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Struct

from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.extras import needs_extra
from pylagoon.core.schema import about, options
from pylagoon.worlds.survival.settings import Settings


class Tuning(Struct, frozen=True):
    budget: Annotated[float, about("Samples to learn from", 0, 10_000, unit="million")] = 2.0
    runners: Annotated[int, about("Processes that play. With 0, the learner's does", 0, 1024)] = 2
    envs_per_runner: Annotated[int, about("Maps that each runner plays at once", 1, 1024)] = 32
    batch: Annotated[int, about("Samples played between updates", 16, 262_144)] = 2048
    minibatch: Annotated[int, about("Samples in a gradient step", 16, 16_384)] = 256
    epochs: Annotated[int, about("Passes over each batch", 1, 20)] = 2
    learning_rate: Annotated[float, about("Adam's step size", 0, 0.03)] = 0.0005
    discount: Annotated[float, about("What the next tick counts for", 0, 1)] = 0.99
    gae_lambda: Annotated[float, about("How far advantages look ahead", 0, 1)] = 0.95
    clip: Annotated[float, about("How far an update may move a chance", 0.01, 1)] = 0.2
    entropy_weight: Annotated[float, about("The pull toward trying things", 0, 0.3)] = 0.01
    value_weight: Annotated[float, about("The value loss's weight", 0, 10)] = 0.5

    def __post_init__(self) -> None:
        if self.batch < max(self.minibatch, self.runners * self.envs_per_runner):
            raise BadInput("batch must be at least minibatch, and runners times envs_per_runner.")


def divided(given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings of the world, and those of Tuning. One that would be ignored is refused."""
    with needs_extra("rllib"):
        from pylagoon.envs.survival import SETTINGS

    known = [*options(Tuning), *SETTINGS]
    for name in given:
        if name in options(Settings) and name not in known:
            raise BadInput(f"The setting {name!r} has no effect on the rllib engine.")
        if name not in known:
            raise unknown("setting", name, known)
    of_training = {name: value for name, value in given.items() if name in options(Tuning)}
    return {name: value for name, value in given.items() if name not in of_training}, of_training
