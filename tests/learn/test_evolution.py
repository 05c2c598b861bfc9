import numpy as np
import pytest

from pylagoon.core.streams import Stream
from pylagoon.learn.adam import Adam
from pylagoon.learn.evolution import Evolution, Recipe, rank_advantages, score_advantages


@pytest.fixture(params=[rank_advantages, score_advantages])
def evolution(request):
    return Evolution(3, Recipe(request.param, 0.1, 0.0, 4.0, 0.3, (0.15, 0.5)), most_pairs=16)


def train(evolution, score, generations, **options):
    stream = Stream(1)
    for _ in range(generations):
        evolution.tell(score(evolution.ask(16, stream)), **options)


def distance_to_peak(trials):
    return -((trials - [1, -2, 0.5]) ** 2).sum(axis=-1)


def test_it_finds_a_peak(evolution):
    train(evolution, distance_to_peak, 200)
    assert evolution.weights == pytest.approx([1, -2, 0.5], abs=0.2)


def test_equal_scores_give_no_gradient(evolution):
    train(evolution, lambda trials: np.ones(trials.shape[:2]), 5)
    assert not evolution.weights.any()
    assert evolution.sigma == 0.3


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("spoiled", [1, 16])
def test_scores_that_are_not_numbers_leave_the_state_finite(evolution, bad, spoiled):
    def score(trials):
        scores = distance_to_peak(trials)
        scores[:spoiled, 0] = bad
        return scores

    train(evolution, score, 5)
    assert np.isfinite([*evolution.weights, *evolution.adam.square, evolution.sigma]).all()
    assert evolution.weights.any() == (spoiled < 16)


@pytest.mark.parametrize(("tune_sigma", "sigma"), [(True, 0.5), (False, 0.3)])
def test_on_an_endless_slope_sigma_and_the_weights_stop_at_their_limits(
    evolution, tune_sigma, sigma
):
    train(evolution, lambda trials: trials[..., 0], 80, tune_sigma=tune_sigma)
    assert (evolution.sigma, evolution.weights[0]) == (sigma, 4.0)


def test_centred_ranks_by_hand():
    # The ranks are 3, 0 and a tie of 1.5 each, over a span of 3.
    assert rank_advantages(np.array([[9.0, 1.0], [5.0, 5.0]])).tolist() == [1.0, 0.0]


def test_adams_first_step_is_the_rate_whatever_the_gradients_size():
    assert Adam(2).step(np.array([1e-3, -1e3]), 0.1) == pytest.approx([0.1, -0.1], rel=1e-4)
