"""Kernel: the arithmetic of an Adam step, which would take NumPy fourteen passes."""

import cython
from cython.cimports.libc.math import sqrt

MEAN_MEMORY = 0.9
SQUARE_MEMORY = 0.999


def update(
    gradient: cython.floating[::1],
    mean: cython.floating[::1],
    square: cython.floating[::1],
    steps: float,
    rate: float,
    out: cython.floating[::1],
) -> None:
    """Move both averages toward `gradient`, and write the step. All have the same length."""
    mean_share: cython.floating = 1 - MEAN_MEMORY
    square_share: cython.floating = 1 - SQUARE_MEMORY
    # Both averages start at zero, and are corrected for it.
    mean_filled: cython.floating = 1 - MEAN_MEMORY**steps
    square_filled: cython.floating = 1 - SQUARE_MEMORY**steps
    size: cython.floating = rate
    tiny: cython.floating = 1e-8
    for i in range(out.shape[0]):
        mean[i] += mean_share * (gradient[i] - mean[i])
        square[i] += square_share * (gradient[i] * gradient[i] - square[i])
        spread: cython.floating = sqrt(square[i] / square_filled)
        out[i] = size * (mean[i] / mean_filled) / (spread + tiny)
