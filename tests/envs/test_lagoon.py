import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import parallel_api_test, parallel_seed_test

from pylagoon import BadInput
from pylagoon.envs import lagoon_parallel_env
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Lagoon

STILL = np.zeros(2)


def follow_the_scent(senses):
    return np.array([np.tanh(senses[:6].sum()), 0.5])


def eaten_by_ray(players, seed, steps=300):
    env = lagoon_parallel_env(max_cycles=steps, fish=0)
    seen, _ = env.reset(options={"world_seed": seed})
    eaten = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        actions = {ray: follow_the_scent(seen[ray]) if ray in players else STILL for ray in seen}
        seen, _, _, _, infos = env.step(actions)
        for ray, info in infos.items():
            eaten[ray] += info["eaten"]
    return eaten


def test_it_passes_pettingzoos_checks():
    parallel_api_test(lagoon_parallel_env(max_cycles=30), num_cycles=50)
    parallel_seed_test(lagoon_parallel_env)


def test_zero_actions_are_the_untrained_rays_of_the_live_lagoon():
    env, lagoon = lagoon_parallel_env(weather="rain"), Lagoon(3, "rain", 78)
    habits = UNTRAINED._replace(keen=True)
    env.reset(options={"world_seed": 3})
    lagoon.tick(habits)
    lagoon.eaten[:] = 0
    totals = np.zeros(4)
    while env.agents:
        seen, rewards, _, truncated, infos = env.step(dict.fromkeys(env.agents, STILL))
        for _ in range(3):
            lagoon.tick(habits)
        for ray, info in infos.items():
            terms = [info[name] for name in ("eaten", "stung", "effort", "edge")]
            assert rewards[ray] == pytest.approx(np.dot(terms, [1, -8, -0.01, -0.05]))
            totals += terms
    assert all(truncated.values())
    assert (np.array(list(seen.values())) == lagoon.senses[:7].astype(np.float32)).all()
    eaten, stung, effort, edge = totals
    assert eaten == pytest.approx(lagoon.eaten.sum())
    # A sting lasts a second, and an untrained ray swims at 0.65 of its top speed.
    assert stung == pytest.approx(lagoon.stings.sum(), abs=1.5) and stung > 0
    assert effort == pytest.approx(7 * 60 * 0.65**2, rel=0.2)
    assert 0 < edge < 7 * 30


def test_a_ray_that_follows_its_senses_eats_more_and_leaves_less():
    skilled = {"eagle_ray_0", "eagle_ray_1", "eagle_ray_2"}
    totals = np.zeros((2, 2))
    for seed in range(3):
        for row, players in zip(totals, ({"manta_0"}, {"manta_0", *skilled}), strict=True):
            eaten = eaten_by_ray(players, seed)
            row += sum(eaten[ray] for ray in skilled), eaten["manta_0"]
    (untrained, unrivalled), (steered, rivalled) = totals
    assert steered > 1.3 * untrained
    assert rivalled < unrivalled


def test_the_gymnasium_ray_is_one_of_pettingzoos():
    single = gymnasium.make("pylagoon/Lagoon-v0", species="eagle_ray")
    parallel = lagoon_parallel_env()
    senses, _ = single.reset(seed=4)
    parallel.reset(seed=4)
    for _ in range(50):
        action = follow_the_scent(senses)
        senses, reward, *_ = single.step(action)
        actions = {**dict.fromkeys(parallel.agents, STILL), "eagle_ray_0": action}
        seen, rewards, *_ = parallel.step(actions)
        assert (senses == seen["eagle_ray_0"]).all()
        assert reward == pytest.approx(rewards["eagle_ray_0"])


def test_every_ray_needs_a_sound_action_in_an_episode_under_way():
    env = lagoon_parallel_env(max_cycles=1, render_mode="rgb_array")
    good = dict.fromkeys(env.possible_agents, STILL)
    env.reset(seed=0)
    for bad in ({}, {**good, "shark_0": STILL}, {**good, "manta_1": [0, np.nan]}, [STILL] * 7):
        with pytest.raises(BadInput):
            env.step(bad)
    env.step(good)
    assert env.render().shape == (480, 768, 3)
    with pytest.raises(ResetNeeded):
        env.step(good)
