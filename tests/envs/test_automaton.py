import gymnasium
import pytest

import pylagoon.envs  # noqa: F401
from pylagoon import Run
from pylagoon.worlds.automaton.rules.knobs import HOLD, MOVE_NAMES
from pylagoon.worlds.automaton.rules.statistics import interest

ID = "pylagoon/Automaton-v0"


@pytest.mark.parametrize("disturbance", ["shocks", "drift"])
def test_holding_is_the_world_without_its_controller(disturbance):
    settings = {"size": 32, "disturbance": disturbance, "edges": "wrap"}
    env = gymnasium.make(ID, observation="full", **settings)
    run = Run("automaton", seed=3, controller=False, rescue=False, **settings)
    env.reset(options={"world_seed": 3})
    grid = run.world.grid
    for _ in range(65):
        seen, reward, terminated, _, info = env.step(HOLD)
        run.advance(10)
        assert (seen["cells"] == grid.cells).all() and (info["knobs"] == grid.knobs).all()
        assert reward == interest(grid.lately)
        if terminated:
            break
    assert (grid.knobs + grid.offsets).tolist() != [4, 2, 2]


def test_a_lethal_rule_ends_the_episode():
    env = gymnasium.make(ID, size=32)
    env.reset(seed=0)
    for move in ["k1↑", "k2↑"] * 30:
        seen, _, terminated, truncated, info = env.step(MOVE_NAMES.index(move))
        assert seen in env.observation_space
        if terminated:
            break
    assert terminated and not truncated
    assert min(info["knobs"][1:]) >= 4
