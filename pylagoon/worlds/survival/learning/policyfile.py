"""The policy file: a trained network of either kind, and the settings that it learned under."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import asdict

from pylagoon.core import archive
from pylagoon.core.archive import Archive
from pylagoon.core.errors import BadInput
from pylagoon.core.schema import parse
from pylagoon.core.state import Array, State
from pylagoon.core.streams import Stream
from pylagoon.learn.policy import Policy, draw
from pylagoon.worlds.survival.learning.brain import SHAPES, AgentBrain
from pylagoon.worlds.survival.learning.players import new_policy
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

FORMAT = "pylagoon-policy"
VERSION = 1
# Far above any trained weight, yet too small for a network's sums to overflow.
LARGEST_WEIGHT = 1000
# A trainer may keep arrays of its own in the file, under names that begin with this.
TRAINING = "training."


class Header(msgspec.Struct, frozen=True):
    observation: Literal["compact", "full"]
    samples: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    settings: dict[str, Any]
    # What a trainer needs to go on. Playing ignores it.
    training: dict[str, Any] | None = None
    format: str = FORMAT
    version: int = VERSION


class TrainedPolicy(NamedTuple):
    """Its `act` is a player of what its `observe` sees."""

    network: Policy | AgentBrain
    settings: Settings
    samples: int

    @property
    def observation(self) -> Literal["compact", "full"]:
        return "full" if isinstance(self.network, AgentBrain) else "compact"

    @property
    def weights(self) -> State:
        if isinstance(self.network, AgentBrain):
            return self.network.weights
        return {"weights": self.network.network.weights}

    @property
    def header(self) -> Header:
        return Header(self.observation, self.samples, asdict(self.settings))

    def observe(self, worlds: Worlds) -> Any:
        return worlds.full() if self.observation == "full" else worlds.compact()

    def act(self, senses: Any, masks: Array, stream: Stream) -> Array:
        chances, _ = self.network.judge(senses, masks)
        return draw(chances, stream)


def write(policy: TrainedPolicy, path: Path) -> None:
    archive.write(policy.header, policy.weights, path)


def policy_in(file: Archive) -> TrainedPolicy:
    header = file.header_as(Header, FORMAT, VERSION)
    try:
        settings = parse(Settings, header.settings, "setting")
    except BadInput as error:
        raise BadInput(f"{file.name} has a damaged header: {error}") from None
    weights = {name: array for name, array in file.arrays.items() if not name.startswith(TRAINING)}
    if header.observation == "full":
        require_fit(file.name, weights, SHAPES)
        return TrainedPolicy(AgentBrain(weights), settings, header.samples)
    policy = new_policy(settings, 0)
    require_fit(file.name, weights, {"weights": policy.network.weights.shape})
    policy.network.weights[:] = weights["weights"]
    return TrainedPolicy(policy, settings, header.samples)


def require_fit(source: str, arrays: State, shapes: Mapping[str, tuple[int, ...]]) -> None:
    """Refuse anything but these arrays, in these shapes, of moderate float32 numbers."""

    def unfit(name: str, fault: str) -> BadInput:
        return BadInput(f"{source} holds no fit policy: {name[:40]} {fault}.")

    if odd := set(arrays) ^ set(shapes):
        raise unfit(min(odd), "is missing or unexpected")
    for name, array in arrays.items():
        if array.shape != shapes[name] or array.dtype != np.float32:
            raise unfit(name, f"must be float32, in the shape {shapes[name]}")
        # NaN fails the comparison too.
        if not (np.abs(array) <= LARGEST_WEIGHT).all():
            raise unfit(name, f"must hold finite numbers, none beyond {LARGEST_WEIGHT:,}")
