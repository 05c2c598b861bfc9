import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import pylagoon.envs  # noqa: F401
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

ID = "pylagoon/Survival-v0"
REST = names.ACTIONS.index("rest")


def rest_until_the_end(env):
    env.reset(seed=0)
    while True:
        _, reward, terminated, truncated, info = env.step(REST)
        if terminated or truncated:
            return reward, terminated, truncated, info["fate"]


def test_death_terminates_and_the_time_limit_truncates():
    reward, *ending = rest_until_the_end(gymnasium.make(ID, predators="none"))
    assert reward < 0 and ending == [True, False, "thirst"]
    reward, *ending = rest_until_the_end(gymnasium.make(ID, predators="none", episode_ticks=20))
    assert reward > 0 and ending == [False, True, "survived"]


def test_a_named_world_is_the_one_that_evaluations_play():
    seed = names.VALIDATION_SEEDS[0]
    env, worlds = gymnasium.make(ID, observation="compact"), Worlds(Settings(), [seed])
    observation, info = env.reset(options={"world_seed": seed})
    env.action_space.seed(0)
    for _ in range(50):
        assert (observation == worlds.compact()[0]).all()
        assert (env.unwrapped.action_masks() == worlds.masks()[0]).all()
        action = env.action_space.sample(info["action_mask"])
        observation, reward, _, _, info = env.step(action)
        assert reward == worlds.step([action])[0]


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_there_is_no_mask_before_a_reset(make):
    with pytest.raises(ResetNeeded):
        make(ID).unwrapped.action_masks()


def test_no_seed_leads_to_a_reserved_world():
    envs = gymnasium.make_vec(ID, 100, observation="compact", episode_ticks=10)
    seen = set(envs.reset(seed=names.VALIDATION_SEEDS[0])[1]["world_seed"].tolist())
    for _ in range(40):
        seen.update(envs.step(np.full(100, REST))[-1]["world_seed"].tolist())
    assert len(seen) > 300
    assert all(seed in names.TRAINING_SEEDS for seed in seen)


@pytest.mark.parametrize("observation", ["full", "compact"])
def test_whole_lives_stay_within_the_observation_space(observation):
    envs = gymnasium.make_vec(ID, 8, observation=observation, predators="harsh")
    envs.action_space.seed(0)
    _, info = envs.reset(seed=0)
    deaths = 0
    for _ in range(400):
        seen, _, terminated, _, info = envs.step(
            envs.action_space.sample(tuple(info["action_mask"]))
        )
        assert seen in envs.observation_space
        deaths += terminated.sum()
    assert deaths >= 8
