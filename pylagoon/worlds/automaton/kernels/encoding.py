"""Kernel: situations and moves as the inputs of the default model."""

import cython

# g sets the period of the grid's pulse, so each g up to this has its own copy of the phase.
PERIODS = 8


def encode(
    plain: cython.double[:, ::1],
    usual: cython.double[::1],
    scale: cython.double[::1],
    phases: cython.int,
    out: cython.float[:, ::1],
) -> None:
    """Bring each row of `plain` to unit size. It starts with `phases` columns, and then g.

    After it come 1 and the phases for each period, weighted by how near to that period g is.
    """
    width: cython.int = plain.shape[1]
    periods: cython.int = PERIODS
    row: cython.int
    column: cython.int
    period: cython.int
    for row in range(plain.shape[0]):
        for column in range(width):
            out[row, column] = (plain[row, column] - usual[column]) * scale[column]
        g: float = plain[row, phases]
        g = 1.0 if g < 1 else periods if g > periods else g
        for period in range(periods):
            weight: float = 2 * max(1 - abs(g - period - 1), 0.0)
            start: cython.int = width + period * (1 + phases)
            out[row, start] = weight
            for column in range(phases):
                out[row, start + 1 + column] = weight * out[row, column]
