"""Kernel: a float32 matrix product, in tiles small enough to stay in vector registers."""

import cython
from cython.cimports.libc.stdlib import calloc, free


def multiply(
    left: cython.float[:, :], right: cython.float[:, :], out: cython.float[:, ::1]
) -> None:
    """`out = left @ right`, eight columns at a time."""
    depth: cython.Py_ssize_t = right.shape[0]
    side: cython.Py_ssize_t
    inner: cython.Py_ssize_t
    c: cython.int
    # The columns are copied side by side, however `right` is laid out.
    panel = cython.cast(cython.p_float, calloc(8 * depth + 1, cython.sizeof(cython.float)))
    if panel == cython.NULL:
        raise MemoryError
    for side in range(0, right.shape[1], 8):
        width: cython.int = 8 if side + 8 <= right.shape[1] else right.shape[1] - side
        for inner in range(depth):
            for c in range(width):
                panel[8 * inner + c] = right[inner, side + c]
        _multiply_panel(left, panel, out, side, width)
    free(panel)


@cython.cfunc
@cython.exceptval(check=False)
def _multiply_panel(
    left: cython.float[:, :],
    panel: cython.p_float,
    out: cython.float[:, ::1],
    side: cython.Py_ssize_t,
    width: cython.int,
) -> cython.void:
    # Four rows of eight.
    tile = cython.declare(cython.float[32])
    rows = cython.declare(cython.Py_ssize_t[4])
    last: cython.Py_ssize_t = left.shape[0] - 1
    top: cython.Py_ssize_t
    r: cython.int
    c: cython.int
    for top in range(0, left.shape[0], 4):
        # A tile that hangs over the end works on the last row again.
        for r in range(4):
            rows[r] = top + r if top + r < last else last
            for c in range(8):
                tile[8 * r + c] = 0
        for inner in range(left.shape[1]):
            for r in range(4):
                factor: cython.float = left[rows[r], inner]
                for c in range(8):
                    tile[8 * r + c] += factor * panel[8 * inner + c]
        # Loops of a fixed length keep the tile in registers.
        if width == 8:
            for r in range(4):
                for c in range(8):
                    out[rows[r], side + c] = tile[8 * r + c]
        else:
            for r in range(4):
                for c in range(8):
                    if c < width:
                        out[rows[r], side + c] = tile[8 * r + c]
