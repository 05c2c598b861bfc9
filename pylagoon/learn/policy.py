"""One network that gives the chances of the allowed actions, and the value of a situation."""

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.learn import loops
from pylagoon.learn.mlp import Mlp

# Low enough that its exponential is exactly 0, yet finite, so that 0 times it is 0 too.
FORBIDDEN = -1e9


class Policy(Stateful):
    """The outputs are a logit for each action, then the value. A mask must allow some action."""

    def __init__(self, senses: int, hidden: int, actions: int, stream: Stream) -> None:
        # Small outputs make it start as the random policy.
        sizes = (senses, hidden, hidden, actions + 1)
        self.network = Mlp(sizes, stream, output_scale=0.01, relu=True)

    def judge(self, senses: Array, masks: Array) -> tuple[Array, Array]:
        """Each row's chance of each action, and its value."""
        outputs = self.network.forward(senses)[-1]
        chances, _ = masked_softmax(outputs[:, :-1], masks)
        return chances, outputs[:, -1]

    def act(self, senses: Array, masks: Array, stream: Stream | None = None) -> Array:
        """Draw an action for each row or, with no stream, take the likeliest."""
        chances, _ = self.judge(senses, masks)
        return chances.argmax(axis=1) if stream is None else draw(chances, stream)


def masked_softmax(logits: Array, masks: Array) -> tuple[Array, Array]:
    """The chances, and their logarithms."""
    # NumPy reduces many short rows slowly, so work with an action to a row.
    logs = np.where(masks, logits, FORBIDDEN).T.copy()
    logs -= logs.max(axis=0)
    weights = np.exp(logs)
    totals = weights.sum(axis=0)
    return (weights / totals).T, (logs - np.log(totals)).T


def draw(weights: Array, stream: Stream) -> Array:
    """A column of each row, in proportion to its weight. One of weight 0 is never drawn."""
    columns = np.empty(len(weights), np.int32)
    loops.pick(weights.astype(np.float32), stream.uniform(len(weights)), columns)
    return columns
