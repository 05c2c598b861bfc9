"""Kernel: whole maps, as the water carries and spreads what is in it."""

import cython
from cython.cimports.libc.math import exp, sqrt
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import (
    CELLS,
    COLS,
    HEIGHT,
    ROWS,
    WIDTH,
    Map,
    Maps,
    cell_size,
    larger,
    sample,
)

SHAPE: tuple[int, int] = (ROWS, COLS)
SIZE: tuple[int, int] = (WIDTH, HEIGHT)
CELL: float = cell_size()


def carry(
    plankton: Map, flow: Maps, wet: Map, diffusion: float, loss: float, dt: float, steps: cython.int
) -> None:
    """Drift, diffuse and decay. Stable while no cell trades more than it holds in a step."""
    before = cython.declare(cython.float[CELLS])
    after: cython.p_float = cython.address(plankton[0, 0])
    flow_x: cython.p_float = cython.address(flow[0, 0, 0])
    flow_y: cython.p_float = cython.address(flow[1, 0, 0])
    is_wet: cython.p_float = cython.address(wet[0, 0])
    # All in float32, so that the compiler can take several cells at once.
    drift: cython.float = dt / cell_size()
    spread: cython.float = diffusion * drift / cell_size()
    kept: cython.float = 1 - loss * dt
    zero: cython.float = 0
    trace: cython.float = 1e-6
    i: cython.int
    for _ in range(steps):
        memcpy(before, after, cython.sizeof(before))
        for i in range(COLS, CELLS - COLS):
            here = before[i]
            west, east = before[i - 1], before[i + 1]
            south, north = before[i - COLS], before[i + COLS]
            u, v = drift * flow_x[i], drift * flow_y[i]
            # A cell takes from its upstream neighbours, and evens out with its wet ones.
            brought = u * (west - here if u > zero else here - east)
            brought += v * (south - here if v > zero else here - north)
            sides = is_wet[i - 1] + is_wet[i + 1] + is_wet[i - COLS] + is_wet[i + COLS]
            evened = spread * (west + east + south + north - sides * here)
            value = (here + brought + evened) * kept * is_wet[i]
            # Mere traces go: denormal numbers are very slow.
            after[i] = value if value > trace else zero


def mix(layers: Maps, amounts: cython.float[::1], out: Map) -> None:
    """The sum of each layer times its amount."""
    total: cython.p_float = cython.address(out[0, 0])
    count = out.shape[0] * out.shape[1]
    memset(total, 0, count * cython.sizeof(cython.float))
    for index in range(layers.shape[0]):
        layer: cython.p_float = cython.address(layers[index, 0, 0])
        amount = amounts[index]
        if amount != 0:
            for i in range(count):
                total[i] += amount * layer[i]


def blur(source: Map, taps: cython.float[::1], out: Map) -> None:
    """Blur down the columns and along the rows, with nothing beyond the map."""
    radius: cython.int = taps.shape[0] // 2
    # One row with a margin of zeros, so that every loop has a fixed length.
    margined = cython.declare(cython.float[CELLS])
    line: cython.p_float = cython.address(margined[radius])
    memset(margined, 0, (COLS + 2 * radius) * cython.sizeof(cython.float))
    row: cython.int
    for row in range(ROWS):
        lowest: cython.int = max(-radius, -row)
        count: cython.int = min(radius + 1, ROWS - row) - lowest
        first_tap = cython.address(taps[radius + lowest])
        _weigh(cython.address(source[row + lowest, 0]), COLS, first_tap, count, line)
        _weigh(margined, 1, cython.address(taps[0]), taps.shape[0], cython.address(out[row, 0]))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _weigh(
    rows: cython.p_float,
    apart: cython.int,
    taps: cython.p_float,
    count: cython.int,
    out: cython.p_float,
) -> cython.void:
    """The sum of `count` rows that start `apart` cells apart, each times its tap."""
    total = cython.declare(cython.float[COLS])
    memset(total, 0, cython.sizeof(total))
    index: cython.int
    col: cython.int
    for index in range(count):
        tap, row = taps[index], rows + index * apart
        for col in range(COLS):
            total[col] += tap * row[col]
    memcpy(out, total, cython.sizeof(total))


def spread(source: Map, allowed: Map, fade: float, out: Map) -> None:
    """Give each allowed cell the strongest source that reaches it through allowed cells.

    A source weakens by 1/e over the length `fade`. One sweep up and one down find every path
    that does not turn back on itself.
    """
    straight: cython.float = exp(-cell_size() / fade)
    slanted: cython.float = exp(-sqrt(2) * cell_size() / fade)
    row: cython.int
    col: cython.int
    for row in range(ROWS):
        for col in range(COLS):
            out[row, col] = source[row, col] * allowed[row, col]
    for row in range(1, ROWS - 1):
        cells: cython.p_float = cython.address(out[row, 0])
        _reach_row(cells, cells - COLS, cython.address(allowed[row, 0]), straight, slanted)
    for row in range(ROWS - 2, 0, -1):
        cells = cython.address(out[row, 0])
        _reach_row(cells, cells + COLS, cython.address(allowed[row, 0]), straight, slanted)


@cython.cfunc
@cython.exceptval(check=False)
def _reach_row(
    cells: cython.p_float,
    last: cython.p_float,
    allowed: cython.p_float,
    straight: cython.float,
    slanted: cython.float,
) -> cython.void:
    col: cython.int
    for col in range(1, COLS - 1):
        reached = larger(last[col] * straight, larger(last[col - 1], last[col + 1]) * slanted)
        cells[col] = larger(cells[col], reached * allowed[col])
    # Both ways along the row at once: each scan waits on its last cell, but not on the other.
    eastward, westward = cells[0], cells[COLS - 1]
    for col in range(1, COLS - 1):
        back: cython.int = COLS - 1 - col
        eastward = larger(cells[col], eastward * (straight * allowed[col]))
        cells[col] = eastward
        westward = larger(cells[back], westward * (straight * allowed[back]))
        cells[back] = westward


def distances(points: cython.double[:, ::1], out: Map) -> None:
    """The distance from each cell's centre to the nearest of `points`."""
    row: cython.int
    col: cython.int
    for row in range(ROWS):
        for col in range(COLS):
            nearest: float = 1e6
            for index in range(points.shape[0]):
                dx = points[index, 0] - (col + 0.5) * cell_size()
                dy = points[index, 1] - (row + 0.5) * cell_size()
                nearest = min(nearest, dx * dx + dy * dy)
            out[row, col] = sqrt(nearest)


def value_at(cells: Map, x: float, y: float) -> float:
    value: float = sample(cython.address(cells[0, 0]), x, y)
    return value
