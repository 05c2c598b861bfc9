"""Kernel: make a map from its seed, and let its stocks regrow."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.pylagoon.core.random import Seed, below, uniform
from cython.cimports.pylagoon.worlds.survival.kernels.records import AUTUMN, BERRIES, Byte, CELLS, FOREST, GRASS, PLANES, SIDE, SOIL, SOILS, SPRING, STOCKS, STONE, SUMMER, TERRAIN, WATER, WOOD, World, at, is_open, sighting, step_x, step_y

TREES_IN_FOREST = cython.declare(cython.double, 0.6)
TREES_ON_GRASS = cython.declare(cython.double, 0.03)
STONY_GROUND = cython.declare(cython.double, 0.04)
# Agents that share a map have their homes within so many steps of the first.
CAMP = cython.declare(cython.int, 7)


@cython.cfunc
@cython.exceptval(check=False)
def generate(world: cython.pointer[World]) -> cython.void:
    """Fill the planes and choose the homes. Nothing else has drawn from the stream yet."""
    heights = cython.declare(cython.int[CELLS])
    stream: cython.pointer[Seed] = cython.address(world.header.stream)
    rules = world.rules
    cell: cython.int
    memset(world.planes, 0, PLANES * CELLS)
    world.header.regrowing = 0
    _hills(stream, rules.smoothing, heights)
    low, high = heights[0], heights[0]
    for cell in range(CELLS):
        low, high = min(low, heights[cell]), max(high, heights[cell])
    for cell in range(CELLS):
        height = (heights[cell] - low) / (high - low + 1.0)
        terrain: cython.int = height >= rules.water_level
        terrain += height >= rules.forest_level
        terrain += height >= rules.mountain_level
        world.planes[TERRAIN * CELLS + cell] = terrain
        world.planes[SOIL * CELLS + cell] = below(stream, SOILS)
        if terrain in (GRASS, FOREST):
            wooded = terrain == FOREST
            bushes = rules.forest_berries if wooded else rules.grass_berries
            _sow(world, BERRIES, cell, bushes, rules.most_berries)
            _sow(world, WOOD, cell, TREES_IN_FOREST if wooded else TREES_ON_GRASS, rules.most_wood)
            _sow(world, STONE, cell, STONY_GROUND, rules.most_stone)
    _choose_homes(world)


@cython.cfunc
@cython.exceptval(check=False)
def _hills(stream: cython.pointer[Seed], radius: cython.int, heights: cython.p_int) -> cython.void:
    """Noise, box-blurred three times each way. Integers give the same map on every platform."""
    sums = cython.declare(cython.int[CELLS])
    share: cython.float = 1.0 / (2 * radius + 1)
    cell: cython.int
    shift: cython.int
    for cell in range(CELLS):
        heights[cell] = below(stream, 1 << 16)
    for _ in range(6):
        memset(sums, 0, cython.sizeof(sums))
        for shift in range(-radius, radius + 1):
            # Whole rows slide past each other, and wrap around.
            split: cython.int = (shift * SIDE + CELLS) % CELLS
            for cell in range(CELLS - split):
                sums[cell] += heights[cell + split]
            for cell in range(split):
                sums[CELLS - split + cell] += heights[cell]
        # Turning the map over makes the next pass blur the other way.
        for cell in range(CELLS):
            heights[cell % SIDE * SIDE + cell // SIDE] = cython.cast(cython.int, sums[cell] * share)


@cython.cfunc
@cython.exceptval(check=False)
def _sow(world: cython.pointer[World], stock: cython.int, cell: cython.int, chance: float, most: cython.int) -> cython.void:
    stream: cython.pointer[Seed] = cython.address(world.header.stream)
    amount: cython.int = 1 + below(stream, most)
    amount *= uniform(stream) < chance
    world.planes[stock * CELLS + cell] = amount
    world.planes[(stock + STOCKS) * CELLS + cell] = amount


@cython.cfunc
@cython.exceptval(check=False)
def _choose_homes(world: cython.pointer[World]) -> cython.void:
    """Flood outward from the water, so that every home has a way to it."""
    queue = cython.declare(cython.short[CELLS])
    reached = cython.declare(Byte[CELLS])
    memset(reached, 0, CELLS)
    end: cython.int = 0
    cell: cython.int
    direction: cython.int
    for cell in range(CELLS):
        if world.planes[TERRAIN * CELLS + cell] == WATER:
            queue[end] = cell
            end += 1
    lakes: cython.int = end
    head: cython.int = 0
    while head < end:
        for direction in range(4):
            x: cython.int = queue[head] % SIDE + step_x(direction)
            y: cython.int = queue[head] // SIDE + step_y(direction)
            if is_open(world, x, y) and not reached[y * SIDE + x]:
                reached[y * SIDE + x] = True
                queue[end] = y * SIDE + x
                end += 1
        head += 1

    first = world.agents
    for who in range(world.agent_count):
        agent = world.agents + who
        for _ in range(CELLS):
            cell = queue[min(lakes + below(cython.address(world.header.stream), end - lakes), end - 1)]
            agent.home_x, agent.home_y = cell % SIDE, cell // SIDE
            apart = sighting(agent.home_x - first.home_x, agent.home_y - first.home_y).distance
            if who == 0 or (apart <= CAMP and reached[cell]):
                break
        reached[cell] = False


@cython.cfunc
@cython.exceptval(check=False)
def growth(world: cython.pointer[World]) -> float:
    """The chance that a stock regrows this tick."""
    season = world.header.season
    if season == SPRING:
        return world.rules.spring_growth
    if season == SUMMER:
        return world.rules.summer_growth
    return world.rules.autumn_growth if season == AUTUMN else world.rules.winter_growth


@cython.cfunc
@cython.exceptval(check=False)
def take(world: cython.pointer[World], stock: cython.int, x: cython.int, y: cython.int, wanted: cython.int) -> cython.int:
    """Take up to `wanted` of a stock, and return how much that was."""
    amount = at(world, stock, x, y)
    taken: cython.int = min(wanted, amount[0])
    was_whole = amount[0] == amount[STOCKS * CELLS]
    if taken and was_whole and world.header.regrowing < STOCKS * CELLS:
        world.regrowing[world.header.regrowing] = amount - at(world, BERRIES, 0, 0)
        world.header.regrowing += 1
    amount[0] -= taken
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
        if amount[0] >= amount[STOCKS * CELLS]:
            header.regrowing -= 1
            world.regrowing[chosen] = world.regrowing[header.regrowing]
