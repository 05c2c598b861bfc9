"""Kernel: a float32 matrix product, in tiles small enough to stay in vector registers."""

import cython

TILE_COLUMNS = 8


def multiply(
    left: cython.float[:, :], right: cython.float[:, ::1], out: cython.float[:, ::1]
) -> None:
    """`out = left @ right`, where `right` has a multiple of TILE_COLUMNS columns."""
    # Four rows of eight.
    tile = cython.declare(cython.float[32])
    rows = cython.declare(cython.Py_ssize_t[4])
    last: cython.Py_ssize_t = left.shape[0] - 1
    top: cython.Py_ssize_t
    side: cython.Py_ssize_t
    r: cython.int
    c: cython.int
    for top in range(0, left.shape[0], 4):
        # A tile that hangs over the end works on the last row again.
        for r in range(4):
            rows[r] = top + r if top + r < last else last
        for side in range(0, right.shape[1], 8):
            for r in range(4):
                for c in range(8):
                    tile[8 * r + c] = 0
            for inner in range(left.shape[1]):
                for r in range(4):
                    factor: cython.float = left[rows[r], inner]
                    for c in range(8):
                        tile[8 * r + c] += factor * right[inner, side + c]
            for r in range(4):
                for c in range(8):
                    out[rows[r], side + c] = tile[8 * r + c]
