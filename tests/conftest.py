import signal

import numpy as np
import pytest
from hypothesis import settings

from pylagoon.core.streams import Stream
from pylagoon.worlds.survival.learning import policyfile
from pylagoon.worlds.survival.learning.brain import SHAPES, AgentBrain
from pylagoon.worlds.survival.learning.players import new_policy
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.rules.names import ACTIONS
from pylagoon.worlds.survival.settings import Settings

# Seeded and quick: the same examples on every run, and no limit on the time that one takes.
settings.register_profile(
    "pylagoon", derandomize=True, deadline=None, max_examples=25, database=None
)
settings.load_profile("pylagoon")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def browser():
    """The one Chromium of the tests: Playwright cannot be started twice in a thread."""
    # Imported here, so that the Python tests also run where Playwright is not installed.
    from tools.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def untrained():
    """`untrained("compact")` or `untrained("full")` is a survival policy with random weights."""

    def policy(observation):
        world, stream = Settings(hidden=24, predators="light", episode_ticks=20), Stream(5)
        if observation == "compact":
            return TrainedPolicy(new_policy(world, 5), world, 77)
        weights = {name: stream.normal(shape) / 10 for name, shape in SHAPES.items()}
        weights = {name: array.astype(np.float32) for name, array in weights.items()}
        return TrainedPolicy(AgentBrain(weights), world, 77)

    return policy


@pytest.fixture
def sleeper(untrained, tmp_path):
    """The file of an AgentBrain that only ever sleeps."""
    policy = untrained("full")
    policy.weights["policy.bias"][ACTIONS.index("sleep")] = 100
    policyfile.write(policy, tmp_path / "sleeper.npz")
    return tmp_path / "sleeper.npz"
