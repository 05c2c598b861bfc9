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
    if left.shape[1] != len(right):
        raise ValueError(f"Cannot multiply shapes {left.shape} and {right.shape}.")
    out = np.empty((len(left), right.shape[1]), np.float32)
    tiles.multiply(left, right, out)
    return out
