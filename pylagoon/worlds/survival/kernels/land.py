"""Kernel: make a map from its seed, and let its stocks regrow."""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.pylagoon.core.random import Seed, below, uniform
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    AUTUMN,
    BERRIES,
    BERRIES_LIMIT,
    CELLS,
    FOREST,
    FRUITING,
    GRASS,
    MARKED_CELLS,
    MARKS,
    MATERIALS,
    OPEN,
    SEASONS,
    SIDE,
    SOIL,
    SOILS,
    SPRING,
    STOCKS,
    STONE,
    SUMMER,
    TERRAIN,
    WATER,
    WET,
    WINTER,
    WOOD,
    Byte,
    Row,
    World,
    at,
    is_open,
    is_water,
    roll,
    step_x,
    step_y,
)

# Agents that share a map have their homes among so many open cells, nearest to the first home.
CAMP = cython.declare(cython.int, 80)


@cython.cfunc
@cython.exceptval(check=False)
def generate(world: cython.pointer[World]) -> cython.void:
    """Fill the planes and choose the homes. Nothing else has drawn from the stream yet."""
    rules = world.rules
    world.header.regrowing = 0
    _shape(world)
    _sow(world, SOIL, 1, 1, 0, SOILS - 1)
    _sow(world, BERRIES, rules.grass_berries, rules.forest_berries, 1, rules.most_berries)
    _sow(world, WOOD, rules.grass_trees, rules.forest_trees, 1, rules.most_wood)
    _sow(world, STONE, rules.stony_ground, rules.stony_ground, 1, rules.most_stone)
    memcpy(at(world, BERRIES_LIMIT, 0, 0), at(world, BERRIES, 0, 0), STOCKS * CELLS)
    mark_cells(world)
    for _ in range(CELLS):
        if _try_homes(world):
            break


@cython.cfunc
@cython.exceptval(check=False)
def _shape(world: cython.pointer[World]) -> cython.void:
    """Terrain, from noise that is box-blurred three times each way."""
    heights = cython.declare(cython.float[CELLS])
    stream: Seed = world.header.stream
    cell: cython.int
    for cell in range(CELLS):
        heights[cell] = below(cython.address(stream), 1 << 16)
    world.header.stream = stream
    for _ in range(3):
        _blur(heights, world.rules.smoothing)
    _transpose(heights)
    for _ in range(3):
        _blur(heights, world.rules.smoothing)

    low, high = _extreme(heights, -1), _extreme(heights, 1)
    shore: cython.float = low + (high - low) * world.rules.water_level
    woods: cython.float = low + (high - low) * world.rules.forest_level
    rocks: cython.float = low + (high - low) * world.rules.mountain_level
    terrain = at(world, TERRAIN, 0, 0)
    for cell in range(CELLS):
        height = heights[cell]
        terrain[cell] = (height >= shore) + (height >= woods) + (height >= rocks)


@cython.cfunc
@cython.exceptval(check=False)
def _extreme(heights: cython.p_float, sign: cython.float) -> cython.float:
    """The highest or, with a sign of -1, the lowest. Columns come first, to run as vectors."""
    tops = cython.declare(cython.float[SIDE])
    x: cython.int
    y: cython.int
    for x in range(SIDE):
        tops[x] = sign * heights[x]
    for y in range(SIDE):
        for x in range(SIDE):
            tops[x] = max(tops[x], sign * heights[y * SIDE + x])
    for x in range(SIDE):
        tops[0] = max(tops[0], tops[x])
    return sign * tops[0]


@cython.cfunc
@cython.exceptval(check=False)
def mark_cells(world: cython.pointer[World]) -> cython.void:
    """Work out every cell's marks from the planes."""
    flags = cython.declare(Byte[MARKED_CELLS])
    terrain, berries = at(world, TERRAIN, 0, 0), at(world, BERRIES, 0, 0)
    wood, stone = at(world, WOOD, 0, 0), at(world, STONE, 0, 0)
    cell: cython.Py_ssize_t
    mark: cython.Py_ssize_t
    y: cython.Py_ssize_t
    for cell in range(CELLS):
        flags[OPEN * CELLS + cell] = (terrain[cell] == GRASS) | (terrain[cell] == FOREST)
        flags[WET * CELLS + cell] = terrain[cell] == WATER
        flags[FRUITING * CELLS + cell] = berries[cell] != 0
        flags[MATERIALS * CELLS + cell] = (wood[cell] | stone[cell]) != 0
    for mark in range(MARKS):
        for y in range(SIDE):
            world.rows[mark * SIDE + y] = _pack(flags + mark * CELLS + y * SIDE)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _pack(flags: cython.pointer[Byte]) -> Row:
    """A row of 0s and 1s, as bits."""
    # Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    gather: Row = 0x0102040810204080
    eight: Row = 0
    row: Row = 0
    part: cython.Py_ssize_t
    for part in range(SIDE // 8):
        memcpy(cython.address(eight), flags + 8 * part, 8)
        row |= (eight * gather >> 56) << (8 * part)
    return row


@cython.cfunc
@cython.exceptval(check=False)
def _mark_stocks(world: cython.pointer[World], cell: cython.int) -> cython.void:
    """Bring one cell's marks up to date."""
    x: cython.int = cell % SIDE
    y: cython.int = cell // SIDE
    bit: Row = cython.cast(Row, 1) << x
    fruiting, materials = world.rows + FRUITING * SIDE + y, world.rows + MATERIALS * SIDE + y
    fruiting[0] = fruiting[0] | bit if at(world, BERRIES, x, y)[0] else fruiting[0] & ~bit
    has_materials: cython.bint = at(world, WOOD, x, y)[0] or at(world, STONE, x, y)[0]
    materials[0] = materials[0] | bit if has_materials else materials[0] & ~bit


@cython.cfunc
@cython.exceptval(check=False)
def _blur(heights: cython.p_float, radius: cython.int) -> cython.void:
    """Add to each row the rows around it, wrapping at the ends."""
    sums = cython.declare(cython.float[CELLS])
    memset(sums, 0, cython.sizeof(sums))
    shift: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    for shift in range(-radius, radius + 1):
        split: cython.Py_ssize_t = (shift * SIDE + CELLS) % CELLS
        for cell in range(CELLS - split):
            sums[cell] += heights[cell + split]
        for cell in range(split):
            sums[CELLS - split + cell] += heights[cell]
    memcpy(heights, sums, cython.sizeof(sums))


@cython.cfunc
@cython.exceptval(check=False)
def _transpose(heights: cython.p_float) -> cython.void:
    x: cython.int
    y: cython.int
    for y in range(SIDE):
        for x in range(y):
            here, there = y * SIDE + x, x * SIDE + y
            heights[here], heights[there] = heights[there], heights[here]


@cython.cfunc
@cython.exceptval(check=False)
def _sow(
    world: cython.pointer[World],
    plane: cython.int,
    on_grass: cython.float,
    in_forest: cython.float,
    least: cython.int,
    most: cython.int,
) -> cython.void:
    """Put from `least` to `most` on those shares of the grass and of the forest."""
    # Drawn first, so that the loop below runs as vectors.
    draws = cython.declare(cython.ushort[CELLS])
    roll(world, draws, CELLS)
    cell: cython.Py_ssize_t
    terrain, amounts = at(world, TERRAIN, 0, 0), at(world, plane, 0, 0)
    grass: cython.int = cython.cast(cython.int, on_grass * 65536)
    forest: cython.int = cython.cast(cython.int, in_forest * 65536)
    span: cython.ushort = most + 1 - least
    for cell in range(CELLS):
        share: cython.int = grass if terrain[cell] == GRASS else 0
        share = forest if terrain[cell] == FOREST else share
        # The draw's size says whether, and its last eight bits say how much.
        scaled: cython.ushort = (draws[cell] & 255) * span
        amounts[cell] = least + (scaled >> 8) if draws[cell] < share else 0


@cython.cfunc
@cython.exceptval(check=False)
def _try_homes(world: cython.pointer[World]) -> cython.bint:
    """Flood outward from a random cell. It will do if the flood finds water."""
    queue = cython.declare(cython.short[CELLS])
    reached = cython.declare(Byte[CELLS])
    memset(reached, 0, CELLS)
    queue[0] = below(cython.address(world.header.stream), CELLS)
    if not is_open(world, queue[0] % SIDE, queue[0] // SIDE):
        return False
    reached[queue[0]] = True
    found_water = False
    head: cython.int = 0
    end: cython.int = 1
    direction: cython.int
    while head < end and not (found_water and end >= CAMP):
        for direction in range(4):
            x: cython.int = queue[head] % SIDE + step_x(direction)
            y: cython.int = queue[head] // SIDE + step_y(direction)
            if is_open(world, x, y) and not reached[y * SIDE + x]:
                reached[y * SIDE + x] = True
                queue[end] = y * SIDE + x
                end += 1
            elif is_water(world, x, y):
                found_water = True
        head += 1
    for who in range(world.agent_count):
        cell = queue[who * min(end, CAMP) // world.agent_count]
        world.agents[who].home_x, world.agents[who].home_y = cell % SIDE, cell // SIDE
    return found_water


@cython.cfunc
@cython.exceptval(check=False)
def growth(world: cython.pointer[World]) -> float:
    """The chance that a stock regrows this tick."""
    rules = world.rules
    chances = cython.declare(cython.double[SEASONS])
    chances[SPRING], chances[SUMMER] = rules.spring_growth, rules.summer_growth
    chances[AUTUMN], chances[WINTER] = rules.autumn_growth, rules.winter_growth
    chance: float = chances[world.header.season]
    return chance


@cython.cfunc
@cython.exceptval(check=False)
def take(
    world: cython.pointer[World],
    stock: cython.int,
    x: cython.int,
    y: cython.int,
    wanted: cython.int,
) -> cython.int:
    """Take up to `wanted` of a stock, and return how much that was."""
    amount = at(world, stock, x, y)
    taken: cython.int = min(wanted, amount[0])
    was_whole: cython.bint = amount[0] == amount[STOCKS * CELLS]
    if taken and was_whole and world.header.regrowing < world.regrowing_room:
        world.regrowing[world.header.regrowing] = amount - at(world, BERRIES, 0, 0)
        world.header.regrowing += 1
    amount[0] -= taken
    _mark_stocks(world, y * SIDE + x)
    return taken


@cython.cfunc
@cython.exceptval(check=False)
def regrow(world: cython.pointer[World]) -> cython.void:
    """Draw which stocks grow, rather than ask each one: the chances come out the same."""
    header = world.header
    expected = header.regrowing * growth(world)
    while header.regrowing and uniform(cython.address(header.stream)) < expected:
        expected -= 1
        chosen = below(cython.address(header.stream), header.regrowing)
        amount = at(world, BERRIES, 0, 0) + world.regrowing[chosen]
        if amount[0] < amount[STOCKS * CELLS]:
            amount[0] += 1
            _mark_stocks(world, world.regrowing[chosen] % CELLS)
        if amount[0] >= amount[STOCKS * CELLS]:
            header.regrowing -= 1
            world.regrowing[chosen] = world.regrowing[header.regrowing]
