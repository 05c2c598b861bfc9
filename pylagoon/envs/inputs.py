"""Checks of what a caller hands to an environment, before a kernel sees any of it."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Box, Discrete

from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.state import Array

MOST_ENVS = 16_384
OBSERVATIONS = ("compact", "full")
WORLD_SEEDS = range(2**32)
# The size of the seeds that NumPy and Gymnasium draw for themselves.
MOST_SEED = 2**128 - 1


def checked_actions(actions: Any, space: Space[Any], batch_shape: tuple[int, ...] = ()) -> Array:
    """`actions` as an array, if it holds one of `space` for each place in `batch_shape`."""
    if isinstance(space, Discrete):
        kinds, noun, low, high = "iu", "whole numbers", 0, int(space.n) - 1
    else:
        assert isinstance(space, Box)
        kinds, noun, low, high = "iuf", "numbers", space.low.flat[0], space.high.flat[0]
    shape = batch_shape + (space.shape or ())
    try:
        array = np.asarray(actions)
    except ValueError:
        raise BadInput(f"Actions must have the shape {shape}, but theirs is ragged.") from None
    if array.shape != shape:
        raise BadInput(f"Actions must have the shape {shape}, not {array.shape}.")
    if array.dtype.kind not in kinds or not _all_between(array, low, high):
        raise BadInput(f"Actions must be {noun} from {low:g} to {high:g}, not {actions!r}.")
    return array


def _all_between(array: Array, low: float, high: float) -> bool:
    """NaN is not. A single number is much quicker to compare in Python."""
    if array.size == 1:
        return bool(low <= array.item() <= high)
    return bool(((array >= low) & (array <= high)).all())


def checked_whole(name: str, value: Any, low: int, high: int) -> int:
    if not (isinstance(value, int | np.integer) and low <= value <= high):
        raise BadInput(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def checked_limit(name: str, steps: int | None) -> int:
    """`gymnasium.make` takes -1 for no limit."""
    return sys.maxsize if steps in (None, -1) else checked_whole(name, steps, 1, sys.maxsize)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise unknown("render_mode", mode, ["rgb_array"])
    return mode


def wants_full(observation: str) -> bool:
    if observation not in OBSERVATIONS:
        raise unknown("observation", observation, OBSERVATIONS)
    return observation == "full"


def checked_reset_mask(mask: Any, count: int) -> Array:
    if not (isinstance(mask, np.ndarray) and mask.dtype == np.bool_ and mask.shape == (count,)):
        raise BadInput(f"reset_mask must be an array of {count} booleans, not {mask!r}.")
    return mask


def each_seed(seed: Any, count: int) -> list[int | None]:
    """One number seeds `count` environments from that number up. None leaves one as it is."""
    if seed is None:
        return [None] * count
    if not _is_several(seed):
        first = checked_whole("seed", seed, 0, MOST_SEED)
        return list(range(first, first + count))
    if len(seed) != count:
        raise BadInput(f"Give one seed, or {count}: one for each environment.")
    return [None if each is None else checked_whole("seed", each, 0, MOST_SEED) for each in seed]


def chosen_worlds(options: Mapping[str, Any] | None, count: int) -> list[int | None]:
    """The world seed that `reset`'s options name for each of `count` environments, if any."""
    for name in options or {}:
        if name != "world_seed":
            raise unknown("option", name, ["world_seed"])
    seeds = (options or {}).get("world_seed")
    if seeds is None:
        return [None] * count
    seeds = list(seeds) if _is_several(seeds) else [seeds] * count
    if len(seeds) != count:
        raise BadInput(f"Give one world_seed, or {count}: one for each environment.")
    return [checked_whole("world_seed", seed, 0, WORLD_SEEDS[-1]) for seed in seeds]


def world_seed(chosen: int | None, pool: range, generator: np.random.Generator) -> int:
    return pool[generator.integers(len(pool))] if chosen is None else chosen


def _is_several(values: Any) -> bool:
    return isinstance(values, Sequence) or np.ndim(values) > 0
