"""A checkpoint of training on RLlib: a policy file that also holds the optimiser's state.

RLlib's own checkpoints are pickles, and opening one runs code.
"""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from pylagoon.core import archive
from pylagoon.core.archive import Archive
from pylagoon.core.errors import BadInput
from pylagoon.core.schema import parse
from pylagoon.core.state import State
from pylagoon.rllib.settings import Tuning
from pylagoon.worlds.survival.learning import policyfile
from pylagoon.worlds.survival.learning.brain import SHAPES
from pylagoon.worlds.survival.learning.policyfile import TRAINING, TrainedPolicy

# Adam's running means of the gradient and of its square, as PyTorch names them.
MOMENTS = ("exp_avg", "exp_avg_sq")

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Checkpoint(NamedTuple):
    policy: TrainedPolicy
    tuning: Tuning
    seed: int
    adam_steps: int
    # Each of MOMENTS for each array of weights, such as "exp_avg.policy.bias".
    moments: State


class _Training(msgspec.Struct):
    tuning: dict[str, Any]
    seed: Count
    adam_steps: Count


def write(saved: Checkpoint, path: Path) -> None:
    # Weights that have blown up must not replace the last good ones.
    policyfile.require_fit("The training", saved.policy.weights, SHAPES)
    training = _Training(asdict(saved.tuning), saved.seed, saved.adam_steps)
    header = replace(saved.policy.header, training=asdict(training))
    moments = {TRAINING + name: array for name, array in saved.moments.items()}
    archive.write(header, saved.policy.weights | moments, path)


def checkpoint_in(file: Archive) -> Checkpoint:
    policy = policyfile.policy_in(file)
    header = file.header_as(policyfile.Header, policyfile.FORMAT, policyfile.VERSION)
    if header.training is None or policy.observation != "full":
        raise BadInput(f"{file.name} is an exported policy. Only a checkpoint can be resumed.")
    try:
        training = msgspec.convert(header.training, _Training)
        tuning = parse(Tuning, training.tuning, "setting")
    except (msgspec.ValidationError, BadInput) as error:
        raise BadInput(f"{file.name} has a damaged header: {error}") from None
    moments = {
        name.removeprefix(TRAINING): array
        for name, array in file.arrays.items()
        if name.startswith(TRAINING)
    }
    shapes = {f"{moment}.{name}": shape for moment in MOMENTS for name, shape in SHAPES.items()}
    policyfile.require_fit(file.name, moments, shapes)
    if any((moments[f"exp_avg_sq.{name}"] < 0).any() for name in SHAPES):
        raise BadInput(f"{file.name} is damaged: a mean of squares is negative.")
    return Checkpoint(policy, tuning, training.seed, training.adam_steps, moments)
