"""The matrix product: BLAS under CPython, and a kernel in Pyodide, whose NumPy has no BLAS."""

import sys
from contextlib import AbstractContextManager, nullcontext

import numpy as np

from pylagoon.core.state import Array
from pylagoon.learn import tiles

IN_BROWSER = sys.platform == "emscripten"
if not IN_BROWSER:
    from threadpoolctl import ThreadpoolController

    _THREAD_POOLS = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """For products as small as ours. On a busy machine, BLAS's threads made them 7 times slower."""
    return nullcontext() if IN_BROWSER else _THREAD_POOLS.limit(limits=1, user_api="blas")


def product(left: Array, right: Array) -> Array:
    if IN_BROWSER and left.ndim == 2 and left.dtype == right.dtype == np.float32:
        return tiled_product(left, right)
    result: Array = left @ right
    return result


def tiled_product(left: Array, right: Array) -> Array:
    inner, columns = right.shape
    if left.shape[1] != inner:
        raise ValueError(f"Cannot multiply shapes {left.shape} and {right.shape}.")
    if spare := -columns % tiles.TILE_COLUMNS:
        right = np.concatenate([right, np.zeros((inner, spare), np.float32)], axis=1)
    out = np.empty((len(left), columns + spare), np.float32)
    tiles.multiply(left, np.ascontiguousarray(right), out)
    return out[:, :columns]
