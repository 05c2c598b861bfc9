"""Kernel: the hodgepodge rule, and the counts that its statistics are made of."""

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


def count_cells(cells: Plane, changed: Plane) -> tuple[int, ...]:
    """Live cells, changed cells, those beside another, and the sums of states and squares."""
    size: cython.int = cells.shape[0]
    totals = cython.declare(cython.int[5], [0, 0, 0, 0, 0])
    x: cython.int
    y: cython.int
    for y in range(size):
        row = cython.address(cells[y, 0])
        below = cython.address(changed[y, 1])
        level = cython.address(changed[y + 1, 1])
        above = cython.address(changed[y + 2, 1])
        live: cython.ushort = 0
        moved: cython.ushort = 0
        together: cython.ushort = 0
        states: cython.ushort = 0
        squares: cython.int = 0
        for x in range(size):
            beside: Byte = level[x - 1] | level[x + 1] | below[x] | above[x]
            live += row[x] != 0
            moved += level[x]
            together += level[x] & beside
            states += row[x]
        for x in range(size):
            state: cython.short = row[x]
            squares += state * state
        totals[0] += live
        totals[1] += moved
        totals[2] += together
        totals[3] += states
        totals[4] += squares
    return totals[0], totals[1], totals[2], totals[3], totals[4]


def count_pairs(cells: Plane) -> tuple[int, ...]:
    """Unequal adjacent pairs, and the sum of their squared differences."""
    size: cython.int = cells.shape[0]
    totals = cython.declare(cython.int[2], [0, 0])
    y: cython.int
    for y in range(size):
        row = cython.address(cells[y, 0])
        _compare(row, row + 1, size - 1, totals)
        if y > 0:
            _compare(row, row - size, size, totals)
    return totals[0], totals[1]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _compare(
    these: cython.p_uchar, those: cython.p_uchar, count: cython.int, totals: cython.p_int
) -> cython.void:
    unequal: cython.ushort = 0
    squares: cython.int = 0
    x: cython.int
    for x in range(count):
        unequal += these[x] != those[x]
    for x in range(count):
        gap: cython.short = these[x] - those[x]
        squares += gap * gap
    totals[0] += unequal
    totals[1] += squares
