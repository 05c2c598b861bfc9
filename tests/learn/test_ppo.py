from types import SimpleNamespace

import numpy as np
import pytest

from pylagoon.core.streams import Stream
from pylagoon.learn.policy import Policy, draw
from pylagoon.learn.ppo import Ppo, Samples, loss_gradient

TUNING = SimpleNamespace(
    learning_rate=0.01,
    discount=0.5,
    gae_lambda=0.5,
    clip=0.2,
    entropy_weight=0.05,
    value_weight=0.5,
    epochs=2,
    minibatch=32,
)


def learner(steps, actors):
    return Ppo(Policy(2, 8, 3, Stream(1)), (steps, actors, 2, 3), Stream(2))


def test_the_gradient_matches_finite_differences_of_a_plainly_written_loss():
    stream = Stream(1)
    policy = Policy(3, 5, 4, stream)
    weights = policy.network.weights
    weights += 0.3 * stream.normal(weights.shape)
    senses, masks = stream.normal((30, 3)).astype(np.float32), stream.uniform((30, 4)) < 0.6
    masks[:, 0] = True
    actions = draw(masks, stream)
    old = policy.judge(senses, masks)[0][np.arange(30), actions] * stream.uniform(30, 0.6, 1.5)
    batch = Samples(senses, masks, actions, old, stream.normal(30), stream.normal(30))

    def loss(index, nudge):
        nudged = weights.astype(np.float64)
        nudged[index] += nudge
        outputs = senses
        for depth, layer in enumerate(np.split(nudged, [4 * 5, 4 * 5 + 6 * 5])):
            layer = layer.reshape(-1, 5)
            outputs = (np.maximum(outputs, 0) if depth else outputs) @ layer[:-1] + layer[-1]
        total = 0
        for row, (_, mask, action, chance, advantage, goal) in zip(
            outputs, zip(*batch, strict=True), strict=True
        ):
            odds = np.exp(row[:-1]) / np.exp(row[:-1][mask]).sum()
            ratio = odds[action] / chance
            total -= min(ratio * advantage, np.clip(ratio, 0.8, 1.2) * advantage)
            total += 0.5 * (row[-1] - goal) ** 2 + 0.05 * (odds[mask] * np.log(odds[mask])).sum()
        return total / 30

    gradient, diagnostics = loss_gradient(policy, batch, TUNING)
    numerical = [(loss(i, 1e-6) - loss(i, -1e-6)) / 2e-6 for i in range(weights.size)]
    assert 0 < diagnostics.clip_fraction < 1
    np.testing.assert_allclose(gradient, numerical, atol=1e-5)


def test_returns_worked_by_hand_for_going_on_death_and_the_time_limit():
    ppo = learner(2, 3)
    senses, masks = np.zeros((3, 2), np.float32), np.ones((3, 3), bool)
    ppo.act(senses, masks, True)
    ppo.record(np.ones(3), np.array([False, True, True]), np.array([0, 0, 6]), TUNING)
    ppo.act(senses, masks, True)
    ppo.record(np.full(3, 3), np.zeros(3, bool), np.zeros(3), TUNING)
    ppo.values[:] = [[2], [4]]
    ppo.close(np.full(3, 10, np.float32), TUNING)
    # The second step's advantage is 3 + 10 / 2 - 4 = 4. Only the first actor inherits any of it.
    np.testing.assert_allclose(ppo.returns, [[1 + 4 / 2 + 4 / 4, 1, 1 + 6 / 2], [8, 8, 8]])


def test_neither_sampling_nor_greedy_play_takes_a_masked_action():
    policy = Policy(2, 8, 3, Stream(1))
    policy.network.weights[-4:-1] = 50, 0, 1
    senses, masks = np.zeros((2000, 2), np.float32), np.tile([False, True, True], (2000, 1))
    assert set(policy.act(senses, masks)) == {2}
    counts = np.bincount(policy.act(senses, masks, Stream(2)))
    assert counts[0] == 0
    assert counts[2] / 2000 == pytest.approx(np.e / (1 + np.e), abs=0.03)


def practise(ppo, reward, updates, present=True):
    senses = np.tile(np.eye(2, dtype=np.float32), (16, 1))
    masks = np.ones((32, 3), bool)
    for _ in range(updates):
        while not ppo.is_full:
            actions = ppo.act(senses, masks, present)
            ppo.record(reward(senses, actions), True, np.zeros(32), TUNING)
        ppo.close(np.zeros(32, np.float32), TUNING)
        while ppo.is_full:
            ppo.improve(TUNING)
    return ppo.policy.judge(senses[:2], masks[:2])


def test_it_learns_an_action_for_each_situation():
    chances, values = practise(learner(4, 32), lambda senses, acts: acts == 2 * senses[:, 0], 25)
    assert min(chances[0, 2], chances[1, 0], *values) > 0.8


def test_absent_actors_teach_nothing():
    ppo, present = learner(4, 32), np.arange(32) < 16
    chances, _ = practise(ppo, lambda _, acts: np.where(present, acts == 0, 9 * acts), 25, present)
    assert chances[:, 0].min() > 0.8
    assert ppo.samples == 25 * 4 * 16


def test_a_nan_reward_leaves_the_weights_finite():
    ppo = learner(2, 32)
    practise(ppo, lambda *_: np.full(32, np.nan), 2)
    assert np.isfinite(ppo.policy.network.weights).all()
