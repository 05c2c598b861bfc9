"""Kernel: the observations. They only read. rules/names.py names every number, in order."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.pylagoon.core.maths import clamp
from cython.cimports.pylagoon.worlds.survival.kernels.memory import count_memories, recall
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    AMPLE,
    BERRIES,
    FAR,
    FEELER,
    FULL,
    HORIZON,
    LIVING,
    MEMORIES,
    SEASONS,
    SIGHT,
    SOIL,
    SOILS,
    STOCKS,
    STONE,
    TERRAIN,
    TERRAINS,
    VIEW,
    WANDERINGS,
    WOLF_SLOTS,
    WOOD,
    Agent,
    Sighting,
    World,
    at,
    in_view,
    is_barren,
    is_home,
    is_open,
    nearer,
    nearest_prey,
    on_map,
    prey_about,
    sighting,
    step_x,
    step_y,
    unknown,
)


@cython.cfunc
@cython.exceptval(check=False)
def see_self(world: cython.pointer[World], who: cython.int, out: cython.p_float) -> cython.void:
    agent, rules = world.agents + who, world.rules
    out[0], out[1] = agent.health / FULL, agent.hunger / FULL
    out[2], out[3] = agent.thirst / FULL, agent.tiredness / FULL
    plenty: float = min(rules.carry_limit, AMPLE)
    out[4], out[5] = clamp(agent.berries / plenty, 0, 1), clamp(agent.meat / plenty, 0, 1)
    out[6] = clamp(agent.store, 0, AMPLE) / AMPLE
    out[7] = is_home(agent)
    out[8] = _how_far(_way_home(agent))
    season: cython.int
    for season in range(SEASONS):
        out[9 + season] = world.header.season == season
    year = SEASONS * rules.season_days
    out[13] = cython.cast(cython.double, world.header.tick // rules.day_ticks % year) / year


@cython.cfunc
@cython.exceptval(check=False)
def _way_home(agent: cython.pointer[Agent]) -> Sighting:
    return sighting(agent.home_x - agent.x, agent.home_y - agent.y)


@cython.cfunc
@cython.exceptval(check=False)
def _how_far(thing: Sighting) -> float:
    share: float = cython.cast(float, min(thing.distance, HORIZON)) / HORIZON
    return share


@cython.cfunc
@cython.exceptval(check=False)
def _bearing(thing: Sighting, out: cython.p_float) -> cython.void:
    """Distance, east and south. What is unknown is far, and in no direction."""
    steps: float = max(thing.distance, 1)
    out[0] = _how_far(thing)
    out[1], out[2] = thing.dx / steps, thing.dy / steps


@cython.cfunc
@cython.exceptval(check=False)
def see_memory(world: cython.pointer[World], who: cython.int, out: cython.p_float) -> cython.void:
    kind: cython.int
    for kind in range(MEMORIES):
        _bearing(recall(world, who, kind), out + 3 * kind)
        count: float = count_memories(world, who, kind)
        out[3 * MEMORIES + kind] = count / world.place_count


@cython.cfunc
@cython.exceptval(check=False)
def _landmark(thing: Sighting, out: cython.p_float) -> cython.p_float:
    """A bearing, and a nearness that tells one step from two. Returns the place after them."""
    _bearing(thing, out)
    out[3] = 2.0 * (thing.distance != FAR) / (2 + thing.distance)
    return out + 4


@cython.cfunc
@cython.exceptval(check=False)
def see_compact(world: cython.pointer[World], who: cython.int, out: cython.p_float) -> cython.void:
    agent = world.agents + who
    slot: cython.int
    direction: cython.int
    see_self(world, who, out)
    out += 14
    out = _landmark(_way_home(agent), out)
    for slot in range(MEMORIES):
        out = _landmark(recall(world, who, slot), out)

    prey = unknown()
    slot = nearest_prey(world, agent.x, agent.y, world.rules.sight)
    if slot >= 0:
        prey = sighting(world.prey[slot].x - agent.x, world.prey[slot].y - agent.y)
    out = _landmark(prey, out)

    # For a step each way, and for staying: how many wolves could then bite.
    jaws = out
    memset(jaws, 0, WANDERINGS * cython.sizeof(cython.float))
    wolf, second_wolf = unknown(), unknown()
    for slot in range(WOLF_SLOTS):
        seen = sighting(world.wolves[slot].x - agent.x, world.wolves[slot].y - agent.y)
        if not (world.wolves[slot].kind and in_view(world, seen)):
            continue
        second_wolf = wolf if seen.distance < wolf.distance else nearer(second_wolf, seen)
        wolf = nearer(wolf, seen)
        for direction in range(WANDERINGS):
            after = sighting(seen.dx - step_x(direction), seen.dy - step_y(direction))
            jaws[direction] += after.distance <= 1
    out = _landmark(second_wolf, _landmark(wolf, out + WANDERINGS))

    for direction in range(4):
        out[direction] = _open_ahead(world, agent, direction) / cython.cast(float, FEELER)
        out[4 + direction] = agent.heading == direction


@cython.cfunc
@cython.exceptval(check=False)
def _open_ahead(
    world: cython.pointer[World], agent: cython.pointer[Agent], direction: cython.int
) -> cython.int:
    count: cython.int = 0
    is_clear: cython.int = True
    steps: cython.int
    for steps in range(1, FEELER + 1):
        x, y = agent.x + steps * step_x(direction), agent.y + steps * step_y(direction)
        is_clear &= is_open(world, x, y)
        count += is_clear
    return count


@cython.cfunc
@cython.exceptval(check=False)
def see_grid(world: cython.pointer[World], who: cython.int, out: cython.p_float) -> cython.void:
    """Fifteen pictures of the view, with north at the top. What is out of sight is blank."""
    agent, rules = world.agents + who, world.rules
    area: cython.int = VIEW * VIEW
    stocks = out + (TERRAINS + SOILS) * area
    others = stocks + STOCKS * area
    prey, wolves, home, beyond = (
        others + area,
        others + 2 * area,
        others + 3 * area,
        others + 4 * area,
    )
    memset(out, 0, (beyond + area - out) * cython.sizeof(cython.float))
    berry: cython.float = 0 if is_barren(world) else 1.0 / rules.most_berries
    log: cython.float = 1.0 / rules.most_wood
    stone: cython.float = 1.0 / rules.most_stone
    margin: cython.int = SIGHT - rules.sight
    row: cython.int
    column: cython.int
    slot: cython.int
    for row in range(margin, VIEW - margin):
        for column in range(margin, VIEW - margin):
            x, y, cell = agent.x + column - SIGHT, agent.y + row - SIGHT, row * VIEW + column
            if not on_map(x, y):
                beyond[cell] = 1
                continue
            out[at(world, TERRAIN, x, y)[0] * area + cell] = 1
            out[(TERRAINS + at(world, SOIL, x, y)[0]) * area + cell] = 1
            stocks[cell] = at(world, BERRIES, x, y)[0] * berry
            stocks[area + cell] = at(world, WOOD, x, y)[0] * log
            stocks[2 * area + cell] = at(world, STONE, x, y)[0] * stone
    for slot in range(world.agent_count):
        if slot != who and world.agents[slot].fate == LIVING:
            _mark(world, others, agent, world.agents[slot].x, world.agents[slot].y)
    for slot in range(prey_about(world)):
        if world.prey[slot].kind:
            _mark(world, prey, agent, world.prey[slot].x, world.prey[slot].y)
    for slot in range(WOLF_SLOTS):
        if world.wolves[slot].kind:
            _mark(world, wolves, agent, world.wolves[slot].x, world.wolves[slot].y)
    _mark(world, home, agent, agent.home_x, agent.home_y)


@cython.cfunc
@cython.exceptval(check=False)
def _mark(
    world: cython.pointer[World],
    picture: cython.p_float,
    agent: cython.pointer[Agent],
    x: cython.int,
    y: cython.int,
) -> cython.void:
    seen = sighting(x - agent.x, y - agent.y)
    if in_view(world, seen):
        picture[(seen.dy + SIGHT) * VIEW + seen.dx + SIGHT] = 1
