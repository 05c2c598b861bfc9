"""Proximal policy optimisation (Schulman and others, 2017), with action masks and GAE.

It works in small pieces, so that a caller can spread them over time and save between any two:
`act` and `record` until the rollout is full, then `improve` until it is empty again.
"""

from typing import NamedTuple, Protocol

import numpy as np

from pylagoon.core.state import Array, Stateful, is_finite, within
from pylagoon.core.streams import Stream
from pylagoon.learn.adam import Adam
from pylagoon.learn.policy import Policy, draw, masked_softmax

LONGEST_GRADIENT = 0.5
LARGE_BLOCK = 4 << 20  # bytes
# Far enough from the end of 64 bits that counting on can never reach it.
MOST_COUNTED = 2**53


class Tuning(Protocol):
    @property
    def learning_rate(self) -> float: ...
    @property
    def discount(self) -> float: ...
    @property
    def gae_lambda(self) -> float: ...
    @property
    def clip(self) -> float: ...
    @property
    def entropy_weight(self) -> float: ...
    @property
    def value_weight(self) -> float: ...
    @property
    def epochs(self) -> int: ...
    @property
    def minibatch(self) -> int: ...


class Samples(NamedTuple):
    senses: Array
    masks: Array
    actions: Array
    chances: Array  # of those actions, when they were taken
    advantages: Array
    returns: Array


class Diagnostics(NamedTuple):
    policy_loss: float
    value_loss: float
    entropy: float
    kl: float
    clip_fraction: float


def advantages(
    rewards: Array, values: Array, ended: Array, last_values: Array, discount: float, decay: float
) -> Array:
    """Generalised advantage estimates, by step and actor. Nothing flows back across an end."""
    estimates = np.empty_like(rewards)
    next_values, next_estimates = last_values, np.zeros_like(last_values)
    for step in reversed(range(len(rewards))):
        future = np.where(ended[step], 0, next_values + decay * next_estimates)
        estimates[step] = rewards[step] + discount * future - values[step]
        next_values, next_estimates = values[step], estimates[step]
    return estimates


def loss_gradient(
    policy: Policy, batch: Samples, tuning: Tuning, vigour: float = 1.0
) -> tuple[Array, Diagnostics]:
    """The gradient of policy loss + value_weight * value loss - entropy_weight * entropy.

    `vigour` scales the entropy's weight.
    """
    activations = policy.network.forward(batch.senses)
    outputs = activations[-1]
    chances, logs = masked_softmax(outputs[:, :-1], batch.masks)
    taken = np.arange(len(outputs)), batch.actions
    log_ratios = logs[taken] - np.log(batch.chances)
    ratios = np.exp(log_ratios)
    gains = ratios * batch.advantages
    clipped_gains = np.clip(ratios, 1 - tuning.clip, 1 + tuning.clip) * batch.advantages
    entropies = -(chances * logs).sum(axis=1)
    errors = outputs[:, -1] - batch.returns

    # Where the clipped gain is the smaller, it is flat and pulls no further.
    pulls = np.where(gains <= clipped_gains, gains, 0)
    spreading = vigour * tuning.entropy_weight * (logs + entropies[:, None])
    slopes = np.empty(outputs.shape, outputs.dtype)
    slopes[:, :-1] = chances * (pulls[:, None] + spreading)
    slopes[taken] -= pulls
    slopes[:, -1] = 2 * tuning.value_weight * errors

    diagnostics = Diagnostics(
        policy_loss=-float(np.minimum(gains, clipped_gains).mean()),
        value_loss=float((errors**2).mean()),
        entropy=float(entropies.mean()),
        kl=float((ratios - 1 - log_ratios).mean()),
        clip_fraction=float((gains > clipped_gains).mean()),
    )
    return policy.network.gradient(activations, slopes) / len(outputs), diagnostics


class Ppo(Stateful):
    def __init__(self, policy: Policy, shape: tuple[int, int, int, int], stream: Stream) -> None:
        """`shape` is a rollout's steps and actors, then the number of senses and of actions."""
        steps, actors, senses, actions = shape
        self.policy = policy
        self.stream = stream
        self.adam = Adam(policy.network.weights.size, np.float32)
        self.senses = np.zeros((steps, actors, senses), np.float32)
        self.masks = np.zeros((steps, actors, actions), np.bool_)
        self.actions = np.zeros((steps, actors), np.int32)
        self.chances, self.values, self.rewards, self.advantages, self.returns = np.zeros(
            (5, steps, actors), np.float32
        )
        self.present, self.ended = np.zeros((2, steps, actors), np.bool_)
        # The samples of the actors that were present, shuffled anew for each epoch.
        self.order = np.zeros(steps * actors, np.int32)
        self.size = 0
        # The cursor: steps recorded, then epochs done and samples used in this one.
        self.step = self.epoch = self.used = 0
        self.samples = self.updates = 0
        # Of the last minibatch of the last update.
        self.diagnostics = np.zeros(len(Diagnostics._fields))
        self.explained_variance = 0.0
        # glibc returns freed memory to the system, until it has seen one large block freed. Getting
        # it back for every minibatch took a quarter of the time (see M_MMAP_THRESHOLD in mallopt).
        np.empty(LARGE_BLOCK, np.uint8)

    @property
    def is_full(self) -> bool:
        return self.step == len(self.actions)

    def act(self, senses: Array, masks: Array, present: Array) -> Array:
        """Choose the next step's actions. Actors that are not `present` are not learned from."""
        chances, values = self.policy.judge(senses, masks)
        actions = draw(chances, self.stream)
        step = self.step
        self.senses[step], self.masks[step], self.present[step] = senses, masks, present
        self.actions[step], self.values[step] = actions, values
        self.chances[step] = chances[np.arange(len(actions)), actions]
        return actions

    def record(self, rewards: Array, ended: Array, unlived: Array, tuning: Tuning) -> None:
        """Note what came of `act`.

        `unlived` is the value of the last situation where a time limit ended the episode, and 0
        elsewhere: running out of time is not death.
        """
        self.rewards[self.step] = rewards + tuning.discount * unlived
        self.ended[self.step] = ended
        self.step += 1

    def close(self, last_values: Array, tuning: Tuning) -> None:
        """Prepare a full rollout for `improve`, given the values of what comes after it."""
        estimates = advantages(
            self.rewards, self.values, self.ended, last_values, tuning.discount, tuning.gae_lambda
        )
        self.returns[:] = estimates + self.values
        counted = estimates[self.present]
        self.advantages[:] = (estimates - counted.mean()) / (counted.std() + 1e-8)
        self.explained_variance = float(
            1 - counted.var() / (self.returns[self.present].var() + 1e-8)
        )
        self.size = len(counted)
        self.order[: self.size] = np.flatnonzero(self.present)

    def improve(self, tuning: Tuning, vigour: float = 1.0) -> None:
        """Step down one minibatch's loss. `vigour` scales the step and the entropy bonus."""
        order = self.order[: self.size]
        if self.used == 0:
            order[:] = order[np.argsort(self.stream.uniform(self.size))]
        chosen = order[self.used : self.used + tuning.minibatch]
        gradient, diagnostics = loss_gradient(self.policy, self._gather(chosen), tuning, vigour)
        length = float(np.linalg.norm(gradient))
        if np.isfinite(length):
            gradient *= LONGEST_GRADIENT / max(length, LONGEST_GRADIENT)
            self.policy.network.weights -= self.adam.step(gradient, vigour * tuning.learning_rate)

        self.used += len(chosen)
        if self.used >= self.size:
            self.used, self.epoch = 0, self.epoch + 1
        if self.epoch >= tuning.epochs:
            self.step = self.epoch = 0
            self.samples += self.size
            self.updates += 1
            self.diagnostics[:] = np.nan_to_num(diagnostics)

    def _gather(self, chosen: Array) -> Samples:
        columns: list[Array] = [getattr(self, name) for name in Samples._fields]
        flat = (column.reshape(-1, *column.shape[2:]) for column in columns)
        return Samples(*(column.take(chosen, axis=0) for column in flat))

    def is_sound(self) -> bool:
        counts = (self.adam.steps, self.epoch, self.samples, self.updates)
        return (
            within(self.step, len(self.actions) + 1)
            and within(self.size, self.order.size + 1)
            and within(self.used, self.size if self.is_full else 1)
            and all(within(count, MOST_COUNTED) for count in counts)
            and within(self.order, self.order.size)
            and within(self.actions, self.masks.shape[2])
            and bool((self.adam.square >= 0).all())
            and is_finite(self)
        )
