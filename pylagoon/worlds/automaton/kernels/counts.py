"""Kernel: the counts that a grid's statistics are made of.

A plane is read as one long row, in blocks whose sums fit two bytes. Squares are summed in loops
of their own, which the compiler turns into dot products.
"""

import cython
from cython.cimports.pylagoon.worlds.automaton.kernels.plane import BLOCK, ILL, STAGES, Byte, Plane

STAGE_COUNT: int = STAGES


def count_cells(cells: Plane) -> tuple[int, int, int]:
    """Live cells, and the sums of the states and of their squares."""
    area: cython.int = cells.shape[0] * cells.shape[1]
    living: cython.int = 0
    states: cython.int = 0
    squares: cython.int = 0
    start: cython.int
    x: cython.int
    for start in range(0, area, BLOCK):
        block = cython.address(cells[0, 0]) + start
        live: cython.ushort = 0
        state: cython.ushort = 0
        for x in range(_length(start, area)):
            live += block[x] != 0
            state += block[x]
        living += live
        states += state
    first = cython.address(cells[0, 0])
    for x in range(area):
        wide: cython.short = first[x]
        squares += wide * wide
    return living, states, squares


def count_changes(changed: Plane) -> tuple[int, int]:
    """Changed cells, and those beside another. The plane has a border of zeros."""
    width: cython.int = changed.shape[1]
    area: cython.int = (changed.shape[0] - 2) * width
    all_moved: cython.int = 0
    all_together: cython.int = 0
    start: cython.int
    x: cython.int
    for start in range(0, area, BLOCK):
        block = cython.address(changed[1, 0]) + start
        below, above = block - width, block + width
        moved: cython.ushort = 0
        together: cython.ushort = 0
        for x in range(_length(start, area)):
            moved += block[x]
            beside: Byte = block[x - 1] | block[x + 1] | below[x] | above[x]
            together += block[x] & beside
        all_moved += moved
        all_together += together
    return all_moved, all_together


def count_pairs(cells: Plane) -> tuple[int, int]:
    """Unequal adjacent pairs, and the sum of their squared differences."""
    size: cython.int = cells.shape[0]
    totals = cython.declare(cython.int[2], [0, 0])
    first = cython.address(cells[0, 0])
    y: cython.int
    _compare(first, first + size, size * (size - 1), totals)
    _compare(first, first + 1, size * size - 1, totals)
    # The end of one row is not beside the start of the next.
    for y in range(1, size):
        gap: cython.int = cells[y, 0] - cells[y - 1, size - 1]
        totals[0] -= gap != 0
        totals[1] -= gap * gap
    return totals[0], totals[1]


def most_in_common(samples: Plane, sample: Byte[::1]) -> int:
    """The most live cells that any row of `samples` has in the same state as `sample` has."""
    most: cython.int = 0
    x: cython.int
    y: cython.int
    for y in range(samples.shape[0]):
        these, those = cython.address(samples[y, 0]), cython.address(sample[0])
        same: cython.ushort = 0
        for x in range(sample.shape[0]):
            same += (these[x] == those[x]) & (those[x] != 0)
        most = same if same > most else most
    return int(most)


def sample_course(cells: Plane, before: Plane, stride: cython.int) -> list[float]:
    """From every `stride`th row: the share of cells in each stage of sickness, then its pace.

    The pace is the mean rise in state of the cells that were infected and still are, or else 0.
    """
    size: cython.int = cells.shape[0]
    totals = cython.declare(cython.int[STAGES], [0, 0, 0, 0])
    rows: cython.int = (size + stride - 1) // stride
    span: Byte = (ILL + STAGES - 1) // STAGES
    worsening: cython.int = 0
    rise: cython.int = 0
    stage: cython.int
    x: cython.int
    y: cython.int
    for y in range(rows):
        row = cython.address(cells[y * stride, 0])
        was = cython.address(before[y * stride + 1, 1])
        for stage in range(STAGES):
            first: Byte = 1 + stage * span
            count: cython.ushort = 0
            for x in range(size):
                # An earlier state wraps around.
                along: Byte = row[x] - first
                count += along < span
            totals[stage] += count
        stayed: cython.short = 0
        rose: cython.short = 0
        for x in range(size):
            stays: Byte = (was[x] != 0) & (row[x] != 0) & (row[x] != ILL)
            stayed += stays
            rose += stays * (row[x] - was[x])
        worsening += stayed
        rise += rose
    sampled: float = rows * size
    pace: float = rise / float(worsening) if worsening else 0.0
    return [totals[stage] / sampled for stage in range(STAGES)] + [pace]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _length(start: cython.int, area: cython.int) -> cython.int:
    return BLOCK if start + BLOCK < area else area - start


@cython.cfunc
@cython.exceptval(check=False)
def _compare(
    these: cython.p_uchar, those: cython.p_uchar, count: cython.int, totals: cython.p_int
) -> cython.void:
    start: cython.int
    x: cython.int
    for start in range(0, count, BLOCK):
        here, there = these + start, those + start
        unequal: cython.ushort = 0
        for x in range(_length(start, count)):
            unequal += here[x] != there[x]
        totals[0] += unequal
    squares: cython.int = 0
    for x in range(count):
        gap: cython.short = these[x] - those[x]
        squares += gap * gap
    totals[1] += squares
