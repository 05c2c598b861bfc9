"""Kernel: what an agent may do, what comes of it, and what it earns."""

import cython
from cython.cimports.pylagoon.core.maths import clamp
from cython.cimports.pylagoon.worlds.survival.kernels.land import take
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    ACTIONS,
    AMPLE,
    ATE,
    BERRIES,
    BITTEN,
    CHASED,
    DRANK,
    DRINK,
    EAT,
    ENDED,
    ESCAPED,
    EXHAUSTION,
    FORAGE,
    FULL,
    HUNGER,
    HUNT,
    HUNTED,
    LIVING,
    MATERIALS,
    NOBODY,
    PICKED,
    RABBIT,
    REST,
    RETRIEVE,
    RETRIEVED,
    SLEEP,
    SLEPT_AT_HOME,
    STONE,
    STORE,
    STORED,
    SURVIVED,
    THIRST,
    WEST,
    WOLVES,
    WOOD,
    WOUNDS,
    Agent,
    Byte,
    World,
    has_berries,
    is_home,
    is_marked,
    is_open,
    is_water,
    nearest_prey,
    note,
    step_x,
    step_y,
)


@cython.cfunc
@cython.exceptval(check=False)
def list_allowed(
    world: cython.pointer[World], agent: cython.pointer[Agent], mask: cython.pointer[Byte]
) -> cython.void:
    allowed = _allowed(world, agent, True)
    action: cython.int
    for action in range(ACTIONS):
        mask[action] = allowed >> action & 1


@cython.cfunc
@cython.exceptval(check=False)
def _allowed(
    world: cython.pointer[World], agent: cython.pointer[Agent], might_hunt: cython.bint
) -> cython.int:
    """A bit for each allowed action. Looking for prey is slow, so it can be left out."""
    x, y = agent.x, agent.y
    allowed: cython.int = 1 << REST | 1 << SLEEP
    move: cython.int
    for move in range(WEST + 1):
        allowed |= is_open(world, x + step_x(move), y + step_y(move)) << move
        allowed |= is_water(world, x + step_x(move), y + step_y(move)) << DRINK
    allowed |= (is_marked(world, MATERIALS, x, y) | _can_pick(world, agent)) << FORAGE
    if might_hunt:
        allowed |= (nearest_prey(world, x, y, 1) >= 0) << HUNT
    has_food: cython.int = agent.berries + agent.meat > 0
    allowed |= has_food << EAT
    if is_home(agent):
        allowed |= has_food << STORE
        allowed |= ((agent.store > 0) & (_room(world, agent) > 0)) << RETRIEVE
    return allowed


@cython.cfunc
@cython.exceptval(check=False)
def _room(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.int:
    return max(world.rules.carry_limit - agent.berries - agent.meat, 0)


@cython.cfunc
@cython.exceptval(check=False)
def _can_pick(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.bint:
    return has_berries(world, agent.x, agent.y) & (_room(world, agent) > 0)


@cython.cfunc
@cython.exceptval(check=False)
def act(
    world: cython.pointer[World], agent: cython.pointer[Agent], action: cython.int
) -> cython.void:
    """An action that is not allowed does nothing."""
    rules = world.rules
    if not _allowed(world, agent, action == HUNT) >> action & 1:
        agent.action = ACTIONS
        return
    agent.action = action
    if action <= WEST:
        agent.x += step_x(action)
        agent.y += step_y(action)
        agent.heading = action
        agent.tiredness += rules.step_effort
    elif action == FORAGE:
        _forage(world, agent)
    elif action == HUNT:
        _hunt(world, agent)
    elif action == DRINK:
        agent.thirst = max(agent.thirst - rules.drink_relief, 0.0)
        note(agent, DRANK)
    elif action == EAT:
        _eat(world, agent)
    elif action == REST:
        _recover(agent, rules.rest_relief, rules.rest_healing)
    elif action == SLEEP and is_home(agent):
        _recover(agent, rules.home_relief, rules.home_healing)
        note(agent, SLEPT_AT_HOME)
    elif action == SLEEP:
        _recover(agent, rules.sleep_relief, rules.sleep_healing)
    elif action == STORE:
        agent.store += agent.berries + agent.meat
        agent.stored_meat += agent.meat
        agent.berries = agent.meat = 0
        note(agent, STORED)
    else:
        _retrieve(agent)


@cython.cfunc
@cython.exceptval(check=False)
def _forage(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.void:
    x, y = agent.x, agent.y
    if _can_pick(world, agent):
        agent.berries += take(world, BERRIES, x, y, min(world.rules.handful, _room(world, agent)))
        note(agent, PICKED)
    elif take(world, WOOD, x, y, 1):
        agent.wood += 1
    else:
        agent.stone += take(world, STONE, x, y, 1)


@cython.cfunc
@cython.exceptval(check=False)
def _hunt(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.void:
    prey = world.prey + nearest_prey(world, agent.x, agent.y, 1)
    meat = world.rules.rabbit_meat if prey.kind == RABBIT else world.rules.deer_meat
    prey.kind = NOBODY
    agent.meat += min(meat, _room(world, agent))
    agent.health -= world.rules.hunt_harm
    note(agent, HUNTED)


@cython.cfunc
@cython.exceptval(check=False)
def _eat(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.void:
    if agent.meat:
        agent.meat -= 1
        agent.hunger = max(agent.hunger - world.rules.meat_relief, 0.0)
    else:
        agent.berries -= 1
        agent.hunger = max(agent.hunger - world.rules.berry_relief, 0.0)
    note(agent, ATE)


@cython.cfunc
@cython.exceptval(check=False)
def _retrieve(agent: cython.pointer[Agent]) -> cython.void:
    agent.store -= 1
    if agent.stored_meat:
        agent.stored_meat -= 1
        agent.meat += 1
    else:
        agent.berries += 1
    note(agent, RETRIEVED)


@cython.cfunc
@cython.exceptval(check=False)
def _recover(agent: cython.pointer[Agent], relief: float, healing: float) -> cython.void:
    agent.tiredness = max(agent.tiredness - relief, 0.0)
    # Otherwise sleep would cancel thirst, and a hermit would never need to drink.
    if agent.hunger < FULL and agent.thirst < FULL:
        agent.health = clamp(agent.health + healing, 0, FULL)


@cython.cfunc
@cython.exceptval(check=False)
def feel_needs(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.void:
    rules = world.rules
    agent.hunger = clamp(agent.hunger + rules.hunger_rate, 0, FULL)
    agent.thirst = clamp(agent.thirst + rules.thirst_rate, 0, FULL)
    agent.tiredness = clamp(agent.tiredness + rules.tiredness_rate, 0, FULL)
    agent.health -= rules.hunger_harm * (agent.hunger == FULL)
    agent.health -= rules.thirst_harm * (agent.thirst == FULL)
    agent.health -= rules.tiredness_harm * (agent.tiredness == FULL)


@cython.cfunc
@cython.exceptval(check=False)
def settle(world: cython.pointer[World], agent: cython.pointer[Agent]) -> cython.void:
    """End a tick: decide whether the life goes on, and pay its reward."""
    rules = world.rules
    agent.age += 1
    if agent.health <= 0:
        agent.health = 0
        agent.fate = _cause_of_death(agent)
        agent.reward = -rules.death_cost
    else:
        discomfort = rules.hunger_cost * agent.hunger + rules.thirst_cost * agent.thirst
        discomfort += rules.tiredness_cost * agent.tiredness
        security = rules.store_reward * clamp(agent.store, 0, AMPLE) / AMPLE
        agent.reward = max(rules.alive_reward - discomfort / FULL, 0.0) + security
        if agent.chased != agent.was_chased:
            note(agent, CHASED if agent.chased else ESCAPED)
        if agent.age >= rules.episode_ticks:
            agent.fate = SURVIVED
    agent.score += agent.reward
    agent.was_chased, agent.chased = agent.chased, False
    if agent.fate != LIVING:
        note(agent, ENDED)


@cython.cfunc
@cython.exceptval(check=False)
def _cause_of_death(agent: cython.pointer[Agent]) -> cython.int:
    if agent.events & (1 << BITTEN):
        return WOLVES
    if agent.thirst == FULL:
        return THIRST
    if agent.hunger == FULL:
        return HUNGER
    return EXHAUSTION if agent.tiredness == FULL else WOUNDS
