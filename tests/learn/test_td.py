import math

import pytest

from pylagoon.learn.td import ValueTable


def test_an_update_worked_out_by_hand():
    table = ValueTable(3, rate=0.15, discount=0.92)
    table.values[:] = [1.0, 2.0, 7.0]
    table.learn(0, reward=0.5, following=1)
    assert table.values.tolist() == pytest.approx([1 + 0.15 * (0.5 + 1.84 - 1), 2, 7])


def test_values_settle_on_the_discounted_return_of_a_cycle():
    table = ValueTable(2, rate=0.3, discount=0.5)
    for _ in range(200):
        table.learn(0, reward=3.0, following=1)
        table.learn(1, reward=0.0, following=0)
    assert table.values.tolist() == pytest.approx([4, 2])


@pytest.mark.parametrize("reward", [math.nan, math.inf, -math.inf])
def test_a_reward_that_is_no_number_changes_nothing(reward):
    table = ValueTable(2, rate=0.5, discount=0.9)
    table.learn(0, reward, following=1)
    assert table.values.tolist() == [0, 0]
