"""What holds for every world."""

import copy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import pylagoon.envs  # noqa: F401
from pylagoon import BadInput

KINDS = {
    "lagoon": ("Lagoon", {"weather": "rain", "species": "stingray"}),
    "classic lagoon": ("Lagoon", {"preset": "classic", "fish": 0}),
    "automaton": ("Automaton", {"size": 24, "disturbance": "drift"}),
    "full automaton": ("Automaton", {"size": 24, "observation": "full"}),
    "survival": ("Survival", {"thirst_rate": 10, "thirst_harm": 100}),
    "compact survival": ("Survival", {"observation": "compact", "episode_ticks": 10}),
}


@pytest.fixture(params=KINDS)
def kind(request):
    name, settings = KINDS[request.param]
    return {"id": f"pylagoon/{name}-v0", **settings}


def started(env):
    env.action_space.seed(0)
    env.reset(seed=0)
    return env


def scribble(result):
    if isinstance(result, dict | tuple):
        for part in result.values() if isinstance(result, dict) else result:
            scribble(part)
    elif isinstance(result, np.ndarray):
        result[...] = 1


def test_it_passes_gymnasiums_checks(kind):
    check_env(gymnasium.make(**kind, render_mode="rgb_array").unwrapped)


def test_the_batch_plays_the_episodes_of_single_environments(kind):
    batched, looped = (
        DictInfoToList(
            gymnasium.make_vec(**kind, num_envs=3, vectorization_mode=mode, max_episode_steps=14)
        )
        for mode in (None, "sync")
    )
    assert not isinstance(batched.unwrapped, SyncVectorEnv)
    assert batched.observation_space == looped.observation_space
    batched.action_space.seed(0)
    np.testing.assert_equal(batched.reset(seed=7), looped.reset(seed=7))
    endings = 0
    for _ in range(32):
        actions = batched.action_space.sample()
        result = batched.step(actions)
        np.testing.assert_equal(result, looped.step(actions))
        assert result[0] in batched.observation_space
        endings += (result[2] | result[3]).sum()
    assert endings >= 6
    np.testing.assert_equal(batched.reset(), looped.reset())


def test_a_batch_resets_and_reseeds_only_the_environments_that_are_named(kind):
    def play(mode):
        envs = gymnasium.make_vec(**kind, num_envs=3, vectorization_mode=mode, max_episode_steps=3)
        actions = started(envs).action_space.sample()
        for _ in range(3):
            envs.step(actions)
        options = {"reset_mask": np.array([True, True, False])}
        seen, _ = envs.reset(seed=[5, None, 6], options=options)
        return [seen, *(envs.step(actions)[:4] for _ in range(5))]

    np.testing.assert_equal(play(None), play("sync"))


@pytest.mark.parametrize(
    "bad",
    [
        *({"seed": seed} for seed in (1.5, -1, [1], [1, -1])),
        *({"options": {"reset_mask": np.array(mask)}} for mask in ([True], [0, 1])),
    ],
)
def test_a_bad_reset_of_a_batch_is_refused_and_changes_nothing(bad):
    envs, spared = (gymnasium.make_vec("pylagoon/Survival-v0", 2) for _ in range(2))
    envs.reset(seed=np.array([3, 4]))
    spared.reset(seed=3)
    with pytest.raises(BadInput, match=r"seed|reset_mask"):
        envs.reset(**bad)
    np.testing.assert_equal(envs.reset(), spared.reset())


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_limit_of_minus_one_is_no_limit(make):
    env = started(make("pylagoon/Lagoon-v0", max_episode_steps=-1, fish=0))
    assert not any(env.step(env.action_space.sample())[3] for _ in range(601))


def test_gymnasium_can_keep_the_statistics_of_a_batch(kind):
    envs = gymnasium.make_vec(**kind, num_envs=2, max_episode_steps=3)
    envs = started(RecordEpisodeStatistics(envs))
    for _ in range(7):
        envs.step(envs.action_space.sample())
    assert list(envs.length_queue) == [3] * 4


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_results_are_the_callers_and_drawing_changes_nothing(kind, make):
    plain, meddled = started(make(**kind)), started(make(**kind, render_mode="rgb_array"))
    results, copies = [], []
    for _ in range(3):
        action = plain.action_space.sample()
        results.append(plain.step(action))
        copies.append(copy.deepcopy(results[-1]))
        result = meddled.step(action)
        assert data_equivalence(result, results[-1], exact=True)
        scribble(result)
    assert data_equivalence(tuple(results), tuple(copies), exact=True)
    picture = np.squeeze(meddled.render())
    assert picture.dtype == np.uint8 and picture.std() > 20
    assert data_equivalence(plain.step(action), meddled.step(action), exact=True)
    assert (np.squeeze(meddled.render()) != picture).any()


def test_a_copy_goes_on_alone_from_the_same_state(kind):
    env = started(gymnasium.make(**kind))
    actions = [env.action_space.sample() for _ in range(4)]
    env.step(actions[0])
    twin = copy.deepcopy(env)
    played = [env.step(action) for action in actions]
    np.testing.assert_equal([twin.step(action) for action in actions], played)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_action_is_refused_and_changes_nothing(kind, make):
    env, spared = started(make(**kind).unwrapped), started(make(**kind).unwrapped)
    good = env.action_space.sample()
    numbers = [np.full(np.shape(good), bad) for bad in (np.nan, np.inf, 1.5, -2, 12, 2**32)]
    for bad in (*numbers, [good, good], [[0], [0, 0]], [], None, "0"):
        with pytest.raises(BadInput, match="Actions must"):
            env.step(bad)
    np.testing.assert_equal(env.step(good), spared.step(good))


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_step_needs_a_reset_with_sound_options(kind, make):
    env = make(**kind).unwrapped
    for options in ({"world": 1}, {"world_seed": -1}, {"world_seed": 1.5}, {"world_seed": [1, 2]}):
        with pytest.raises(BadInput, match="world_seed"):
            env.reset(options=options)
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


def test_a_batch_takes_a_world_for_each_environment(kind):
    _, info = gymnasium.make_vec(**kind, num_envs=2).reset(options={"world_seed": range(5, 7)})
    assert info["world_seed"].tolist() == [5, 6]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("Survival", {"predators": "nromal"}, "predators must be one of"),
        ("Survival", {"observation": "compct"}, "Did you mean 'compact'"),
        ("Survival", {"learning_rate": 0.01}, "no effect"),
        ("Survival", {"agents": 2}, "no effect"),
        ("Survival", {"num_envs": 10**9}, "num_envs must be"),
        ("Lagoon", {"swim": 8}, "Choose from: preset, weather, fish, habit"),
        ("Lagoon", {"species": "nettle"}, "Unknown species"),
        ("Lagoon", {"render_mode": "human"}, "Unknown render_mode"),
        ("Automaton", {"sise": 32}, "Did you mean 'size'"),
    ],
)
def test_a_bad_setting_is_named(name, settings, message):
    with pytest.raises(BadInput, match=message):
        gymnasium.make_vec(f"pylagoon/{name}-v0", **settings)


def test_without_gymnasium_the_import_says_how_to_get_it():
    code = "import sys; sys.modules['gymnasium'] = None; import pylagoon.envs"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith("needs gymnasium. Install it with: pip install 'pylagoon[gym]'\n")
