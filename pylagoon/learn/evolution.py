"""Evolution strategies with mirrored pairs (Salimans and others, 2017).

The arrays are tiny, so the time goes into calls. NumPy's methods are quicker than its functions.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.learn.adam import Adam

_MIRROR = np.array([[1.0], [-1.0]])


def rank_advantages(scores: Array) -> Array:
    """How far each pair's first trial outranks its second, among all trials. Ties rank equal."""
    ordered = scores.flatten()
    ordered.sort()
    ranks = ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right")
    advantages: Array = (ranks[:, 0] - ranks[:, 1]) / (2 * (scores.size - 1))
    return advantages


def score_advantages(scores: Array) -> Array:
    """The signed root of each pair's difference in score, scaled to about 1.

    A rare disaster weighs more than it would by rank, yet does not drown the small gains.
    """
    differences = scores[:, 0] - scores[:, 1]
    roots: Array = np.sign(differences) * np.sqrt(np.abs(differences))
    return roots / (math.sqrt(np.abs(differences).mean()) or 1)


@dataclass(frozen=True)
class Recipe:
    advantages: Callable[[Array], Array]
    rate: float
    decay: float  # the share of each weight lost in a generation
    weight_limit: float
    first_sigma: float
    sigma_range: tuple[float, float]
    # After so many generations the steps shrink, as far as a third, so that noise undoes less.
    settles_after: float = math.inf


class Evolution(Stateful):
    """Climbs a score that it can only sample. It tunes its own exploration size, `sigma`.

    >>> recipe = Recipe(rank_advantages, 0.1, 0.0, 4.0, 0.3, (0.1, 0.5))
    >>> evolution, stream = Evolution(1, recipe, most_pairs=8), Stream(1)
    >>> for _ in range(100):
    ...     trials = evolution.ask(8, stream)
    ...     evolution.tell(-((trials[..., 0] - 2) ** 2))
    >>> round(float(evolution.weights[0]))
    2
    """

    def __init__(self, size: int, recipe: Recipe, most_pairs: int) -> None:
        self._recipe = recipe
        self.weights = np.zeros(size)
        self.sigma = recipe.first_sigma
        self.noise = np.zeros((most_pairs, size))
        self.last_gradient = np.zeros(size)
        self.adam = Adam(size)

    def ask(self, pairs: int, stream: Stream) -> Array:
        """Weights to try, shaped (pairs, 2, size): each nudge, and its mirror image."""
        self.noise[:pairs] = stream.normal((pairs, self.weights.size))
        trials: Array = self.weights + self.sigma * self.noise[:pairs, None] * _MIRROR
        return trials

    def tell(self, scores: Array, *, tune_sigma: bool = True) -> None:
        """Learn from the scores of the last `ask`, shaped (pairs, 2)."""
        recipe, noise = self._recipe, self.noise[: len(scores)]
        finite = np.isfinite(scores)
        if not finite.all():
            # A pair with a score that is not a number says nothing.
            usable = finite.all(axis=1)
            scores, noise = scores[usable], noise[usable]
        if len(scores) == 0:
            return
        gradient = (recipe.advantages(scores)[:, None] * noise).sum(axis=0) / len(scores)
        pace = min(max(recipe.settles_after / (self.adam.steps + 1), 1 / 3), 1)
        self.weights += self.adam.step(gradient, pace * recipe.rate)
        self.weights *= 1 - pace * recipe.decay
        self.weights.clip(-recipe.weight_limit, recipe.weight_limit, out=self.weights)
        if tune_sigma:
            self._tune_sigma(gradient)
        self.last_gradient[:] = gradient

    def _tune_sigma(self, gradient: Array) -> None:
        """Explore further while successive gradients agree, and closer when they do not."""
        lengths = math.hypot(*gradient.tolist()) * math.hypot(*self.last_gradient.tolist())
        if lengths > 0:
            cosine = float((gradient * self.last_gradient).sum()) / lengths
            low, high = self._recipe.sigma_range
            self.sigma = min(max(self.sigma * math.exp(0.1 * cosine), low), high)
