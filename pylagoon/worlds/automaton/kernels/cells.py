"""Kernel: the hodgepodge rule."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.pylagoon.worlds.automaton.kernels.plane import (
    BORDERED,
    ILL,
    WIDEST,
    Byte,
    Plane,
    Planes,
    mask,
    quotient,
)

ILL_STATE: int = ILL
LARGEST_SIZE: int = WIDEST


def step(cells: Plane, rule: Planes, wraps: cython.bint, before: Plane, changed: Plane) -> None:
    """Advance `cells` by each one's g, k1 and k2. The last two planes have a border of one."""
    size: cython.int = cells.shape[0]
    sums = cython.declare(Byte[BORDERED])
    lives = cython.declare(Byte[BORDERED])
    ills = cython.declare(Byte[BORDERED])
    after = cython.declare(Byte[WIDEST])
    x: cython.int
    y: cython.int
    _surround(cells, wraps, before)
    for y in range(size):
        below = cython.address(before[y, 0])
        level = cython.address(before[y + 1, 0])
        above = cython.address(before[y + 2, 0])
        for x in range(size + 2):
            sums[x] = below[x] + level[x] + above[x]
            lives[x] = (below[x] != 0) + (level[x] != 0) + (above[x] != 0)
            ills[x] = (below[x] == ILL) + (level[x] == ILL) + (above[x] == ILL)
        g = cython.address(rule[0, y, 0])
        k1 = cython.address(rule[1, y, 0])
        k2 = cython.address(rule[2, y, 0])
        for x in range(size):
            # Totals over the 3 x 3 block. A healthy cell adds nothing to its own.
            total: Byte = sums[x] + sums[x + 1] + sums[x + 2]
            live: Byte = lives[x] + lives[x + 1] + lives[x + 2]
            ill: Byte = ills[x] + ills[x + 1] + ills[x + 2]
            caught: Byte = quotient(live - ill, k1[x]) + quotient(ill, k2[x])
            worsened: Byte = quotient(total, live) + g[x]
            is_healthy: Byte = mask(level[x + 1] == 0)
            state: Byte = (caught & is_healthy) | (worsened & ~is_healthy)
            state = state if state < ILL else ILL
            after[x] = state & mask(level[x + 1] != ILL)
        differs = cython.address(changed[y + 1, 1])
        for x in range(size):
            differs[x] = after[x] != level[x + 1]
        memcpy(cython.address(cells[y, 0]), after, size)


@cython.cfunc
@cython.exceptval(check=False)
def _surround(cells: Plane, wraps: cython.bint, out: Plane) -> cython.void:
    """Copy `cells` into a border: their mirror image, or the opposite edge."""
    size: cython.int = cells.shape[0]
    first: cython.int = size - 1 if wraps else 0
    last: cython.int = size - 1 - first
    y: cython.int
    for y in range(size):
        memcpy(cython.address(out[y + 1, 1]), cython.address(cells[y, 0]), size)
        out[y + 1, 0] = cells[y, first]
        out[y + 1, size + 1] = cells[y, last]
    memcpy(cython.address(out[0, 0]), cython.address(out[first + 1, 0]), size + 2)
    memcpy(cython.address(out[size + 1, 0]), cython.address(out[last + 1, 0]), size + 2)
