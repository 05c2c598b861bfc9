"""State is arrays, so one walk over a world can copy it, hash it and restore it."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pylagoon.core.errors import BadInput

Array = NDArray[Any]
State = dict[str, Array]

_SCALARS = {bool: np.bool_, int: np.int64, float: np.float64}
# No run counts so far, and counting on from here cannot overflow.
_MOST_COUNT = 2**53
_MOST_SIZE = np.float64(1e30)


class Stateful:
    """A part of a world. Its state is its public arrays, numbers and other parts.

    Arrays keep their shape and dtype for life. Any other attribute, and any whose name starts
    with an underscore, must follow from the seed and settings or be scratch space.
    """


def _leaves(part: Stateful, prefix: str = "") -> Iterator[tuple[str, Stateful, str]]:
    """Yield the path, owner and name of every array and number."""
    for name, value in vars(part).items():
        path = prefix + name
        if name.startswith("_"):
            continue
        if isinstance(value, np.ndarray) or type(value) in _SCALARS:
            yield path, part, name
        elif isinstance(value, Stateful):
            yield from _leaves(value, f"{path}.")
        elif isinstance(value, list) and all(isinstance(item, Stateful) for item in value):
            for index, item in enumerate(value):
                yield from _leaves(item, f"{path}.{index}.")
        elif value is None or isinstance(value, list | dict | set | str | np.generic):
            raise TypeError(f"{path} would be lost on saving: use an array or a Python number")


def _as_array(value: Any) -> Array:
    return np.asarray(value, _SCALARS.get(type(value)))


def live_state(part: Stateful) -> State:
    """Everything that changes in `part`, by dotted path. The arrays are its own, to read now."""
    return {path: _as_array(getattr(owner, name)) for path, owner, name in _leaves(part)}


def at_paths(part: Stateful, paths: Iterable[str]) -> State:
    """The same, without whatever a user has since hung on `part` or on its parts."""

    def child(owner: Any, name: str) -> Any:
        return owner[int(name)] if isinstance(owner, list) else getattr(owner, name)

    return {path: _as_array(reduce(child, path.split("."), part)) for path in paths}


def state_of(part: Stateful) -> State:
    """The live state as a copy."""
    return {path: array.copy() for path, array in live_state(part).items()}


def restore(part: Stateful, state: Mapping[str, Array]) -> None:
    """Put `state` into `part`, in place. A state that does not fit changes nothing."""
    leaves = list(_leaves(part))
    odd = {path for path, _, _ in leaves} ^ set(state)
    if odd:
        raise BadInput(f"The state does not fit this world: {min(odd)} is missing or unexpected.")
    for path, owner, name in leaves:
        here, given = _as_array(getattr(owner, name)), state[path]
        if (here.shape, here.dtype) != (given.shape, given.dtype):
            raise BadInput(
                f"The state does not fit this world: {path} has the wrong shape or type."
            )
        if type(getattr(owner, name)) is int and not -_MOST_COUNT < given < _MOST_COUNT:
            raise BadInput(f"The state does not fit this world: {path} is out of range.")
    for path, owner, name in leaves:
        if isinstance(getattr(owner, name), np.ndarray):
            getattr(owner, name)[...] = state[path]
        else:
            setattr(owner, name, state[path].item())


def digest(state: Mapping[str, Array]) -> str:
    """A hash that changes when any bit of the state does."""
    hasher = hashlib.blake2b(digest_size=16)
    for path in sorted(state):
        hasher.update(path.encode())
        hasher.update(state[path].tobytes())
    return hasher.hexdigest()


def record_dtype(blank: Mapping[str, float]) -> np.dtype[np.void]:
    """The dtype of a kernel's struct of doubles and long longs, which Cython gives as a dict."""
    return np.dtype([(name, _SCALARS[type(value)]) for name, value in blank.items()])


def is_finite(part: Stateful) -> bool:
    """Whether no number in the state is NaN, infinite, or so large that it soon would be."""
    return all(
        (abs(array[column] if column else array) < _MOST_SIZE).all()
        for array in live_state(part).values()
        for column in array.dtype.names or [""]
    )


def within(indices: Array | int, count: int) -> bool:
    """Whether every index is from 0 to `count` - 1. For checking state that came from a file."""
    return bool(np.all((indices >= 0) & (indices < count)))
