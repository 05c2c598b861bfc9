"""Kernel: small float32 loops, each of which would take NumPy several slow passes."""

import cython


def rectify(sums: cython.float[:, :], bias: cython.float[::1]) -> None:
    """Add the bias to each row, and raise what is negative to 0. Rows must be contiguous."""
    zero: cython.float = 0
    for row in range(sums.shape[0]):
        units = cython.address(sums[row, 0])
        for unit in range(bias.shape[0]):
            units[unit] = max(units[unit] + bias[unit], zero)


def gate(slopes: cython.float[:, :], rectified: cython.float[:, :]) -> None:
    """No slope passes back through a unit that `rectify` held at 0."""
    for row in range(slopes.shape[0]):
        passing, units = cython.address(slopes[row, 0]), cython.address(rectified[row, 0])
        for unit in range(slopes.shape[1]):
            # For WebAssembly, a choice here became a branch, and one that is guessed badly.
            passing[unit] *= cython.cast(cython.float, units[unit] > 0)


def pick(weights: cython.float[:, :], luck: cython.double[::1], out: cython.int[::1]) -> None:
    """For each row, the column in which the running total passes `luck` times the whole."""
    for row in range(weights.shape[0]):
        whole: cython.float = 0
        for column in range(weights.shape[1]):
            whole += weights[row, column]
        total: cython.float = 0
        passed: cython.int = 0
        # Leaving out the last keeps the answer a column, even for NaN.
        for column in range(weights.shape[1] - 1):
            total += weights[row, column]
            passed += total <= luck[row] * whole
        out[row] = passed
