"""Kernel: the order of a tick, over a batch of maps. `rules.worlds.Worlds` checks its inputs."""

from typing import Any

import cython
from cython.cimports.libc.string import memset
from cython.cimports.pylagoon.core.random import Seed, bits
from cython.cimports.pylagoon.worlds.survival.kernels.animals import (
    move_prey,
    move_wolves,
    release,
    release_prey,
)
from cython.cimports.pylagoon.worlds.survival.kernels.body import (
    act,
    feel_needs,
    list_allowed,
    settle,
)
from cython.cimports.pylagoon.worlds.survival.kernels.land import generate, mark_cells, regrow
from cython.cimports.pylagoon.worlds.survival.kernels.memory import remember
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    ACTIONS,
    AMPLE,
    BORN,
    EVENTS,
    FEELER,
    FULL,
    LIVING,
    MARKS,
    MEMORIES,
    MOST_AGENTS,
    MOST_PREY,
    NOBODY,
    PROVIDED,
    PROVISIONS,
    SEASONS,
    SIDE,
    VIEW,
    WINTER,
    WINTERED,
    WOLF,
    WOLF_SLOTS,
    Agent,
    Animal,
    Byte,
    Header,
    Memory,
    Row,
    Rules,
    World,
    is_barren,
    note,
)
from cython.cimports.pylagoon.worlds.survival.kernels.senses import (
    see_compact,
    see_grid,
    see_memory,
    see_self,
)

SIZES: dict[str, int] = {
    "side": SIDE,
    "view": VIEW,
    "wolf_slots": WOLF_SLOTS,
    "most_prey": MOST_PREY,
    "most_agents": MOST_AGENTS,
    "feeler": FEELER,
    "marks": MARKS,
    "full": FULL,
    "ample": AMPLE,
}


def blank_records() -> dict[str, Any]:
    """Each record of 8-byte fields as a dict, from which NumPy's dtype is made."""
    rules = cython.declare(Rules)
    header = cython.declare(Header)
    agent = cython.declare(Agent)
    memset(cython.address(rules), 0, cython.sizeof(rules))
    memset(cython.address(header), 0, cython.sizeof(header))
    memset(cython.address(agent), 0, cython.sizeof(agent))
    return {"rules": rules, "header": header, "agent": agent}


@cython.cfunc
@cython.exceptval(check=False)
def _begin_life(world: cython.pointer[World], who: cython.int) -> cython.void:
    agent = world.agents + who
    x, y = agent.home_x, agent.home_y
    memset(agent, 0, cython.sizeof(Agent))
    memset(world.days + who * EVENTS, 0, EVENTS * cython.sizeof(cython.int))
    memories = world.memories + who * MEMORIES * world.place_count
    memset(memories, 0, MEMORIES * world.place_count * cython.sizeof(Memory))
    agent.x, agent.y, agent.home_x, agent.home_y = x, y, x, y
    agent.health = FULL
    agent.action = agent.heading = ACTIONS
    note(agent, BORN)
    _count_days(world, who)
    remember(world, who)


@cython.cfunc
@cython.exceptval(check=False)
def _count_days(world: cython.pointer[World], who: cython.int) -> cython.void:
    agent = world.agents + who
    event: cython.int
    agent.news = agent.events & ~agent.today
    agent.today |= agent.events
    if agent.news:
        for event in range(EVENTS):
            world.days[who * EVENTS + event] += (agent.news >> event) & 1


@cython.cfunc
@cython.exceptval(check=False)
def _tick(world: cython.pointer[World], actions: cython.p_int) -> cython.void:
    header, rules = world.header, world.rules
    anyone_lives = False
    for who in range(world.agent_count):
        agent = world.agents + who
        agent.events = agent.news = 0
        agent.reward = 0
        if agent.fate == LIVING:
            anyone_lives = True
            act(world, agent, actions[who])
            feel_needs(world, agent)
    if not (anyone_lives or header.endless):
        return
    move_wolves(world)
    move_prey(world)
    regrow(world)

    was_barren = is_barren(world)
    was_winter: cython.bint = header.season == WINTER
    header.tick += 1
    header.season = header.tick // (rules.day_ticks * rules.season_days) % SEASONS
    for who in range(world.agent_count):
        agent = world.agents + who
        if header.tick % rules.day_ticks == 0:
            agent.today = 0
        if agent.fate != LIVING:
            continue
        if header.season == WINTER and not was_winter:
            agent.winter_store = agent.store
            if agent.store >= PROVISIONS:
                note(agent, PROVIDED)
        remember(world, who)
        settle(world, agent)
        thaws = was_barren and not is_barren(world)
        if thaws and agent.health > 0 and agent.age >= rules.day_ticks * rules.season_days:
            note(agent, WINTERED)
        _count_days(world, who)


@cython.cclass
class Engine:
    """Holds views of a batch's arrays, because taking them anew costs more than a tick."""

    rules: Rules[::1]
    headers: Header[::1]
    planes: Byte[:, :, :, ::1]
    rows: Row[:, :, ::1]
    regrowing: cython.short[:, ::1]
    animals: Animal[:, ::1]
    agents: Agent[:, ::1]
    memories: Memory[:, :, :, ::1]
    days: cython.int[:, :, ::1]

    def __init__(self, rules: Any, arrays: Any) -> None:
        self.rules, self.headers, self.planes = rules, arrays.headers, arrays.planes
        self.regrowing, self.animals, self.agents = arrays.regrowing, arrays.animals, arrays.agents
        self.memories, self.days, self.rows = arrays.memories, arrays.days, arrays.rows

    @cython.cfunc
    @cython.exceptval(check=False)
    def _world(self, index: cython.int) -> World:
        return World(
            rules=cython.address(self.rules[0]),
            header=cython.address(self.headers[index]),
            planes=cython.address(self.planes[index, 0, 0, 0]),
            rows=cython.address(self.rows[index, 0, 0]),
            regrowing=cython.address(self.regrowing[index, 0]),
            wolves=cython.address(self.animals[index, 0]),
            prey=cython.address(self.animals[index, 0]) + WOLF_SLOTS,
            agents=cython.address(self.agents[index, 0]),
            memories=cython.address(self.memories[index, 0, 0, 0]),
            days=cython.address(self.days[index, 0, 0]),
            agent_count=self.agents.shape[1],
            prey_count=self.animals.shape[1] - WOLF_SLOTS,
            place_count=self.memories.shape[3],
            regrowing_room=self.regrowing.shape[1],
        )

    def reset(self, index: cython.int, seed: Seed, wolves: cython.int) -> None:
        world = self._world(index)
        header = world.header
        header.seed = header.stream = seed
        header.stream = bits(cython.address(header.stream))
        header.tick = header.season = 0
        generate(cython.address(world))
        for slot in range(world.prey_count):
            release_prey(cython.address(world), slot)
        # Wolves come last, so that a seed gives one map and one start in every profile.
        memset(world.wolves, 0, WOLF_SLOTS * cython.sizeof(Animal))
        self.keep_wolves(index, wolves)
        for who in range(world.agent_count):
            _begin_life(cython.address(world), who)

    def set_temper(self, index: cython.int, predators: cython.int, pack: Any) -> None:
        header = self._world(index).header
        header.predators, header.wolf_range = predators, pack.range
        header.bite, header.sleeper_bite = pack.bite, pack.sleeper_bite

    def keep_wolves(self, index: cython.int, count: cython.int) -> None:
        world = self._world(index)
        slot: cython.int
        for slot in range(WOLF_SLOTS):
            if slot >= count:
                world.wolves[slot].kind = NOBODY
            elif not world.wolves[slot].kind:
                release(cython.address(world), world.wolves + slot, WOLF)

    def begin_life(self, index: cython.int, who: cython.int) -> None:
        world = self._world(index)
        _begin_life(cython.address(world), who)

    def mark_cells(self, index: cython.int) -> None:
        world = self._world(index)
        mark_cells(cython.address(world))

    def finished(self) -> list[int]:
        over = []
        for index in range(self.agents.shape[0]):
            for who in range(self.agents.shape[1]):
                if self.agents[index, who].fate == LIVING:
                    break
            else:
                over.append(index)
        return over

    def is_barren(self, index: cython.int) -> bool:
        world = self._world(index)
        return bool(is_barren(cython.address(world)))

    def step(self, actions: cython.int[:, ::1]) -> None:
        for index in range(self.headers.shape[0]):
            world = self._world(index)
            _tick(cython.address(world), cython.address(actions[index, 0]))

    def masks(self, first: cython.int, out: Byte[:, :, ::1]) -> None:
        """This and the observations fill `out` by map and agent, from the map `first` on."""
        for index in range(out.shape[0]):
            world = self._world(first + index)
            for who in range(world.agent_count):
                mask = cython.address(out[index, who, 0])
                list_allowed(cython.address(world), world.agents + who, mask)

    def compact(self, first: cython.int, out: cython.float[:, :, ::1]) -> None:
        for index in range(out.shape[0]):
            world = self._world(first + index)
            for who in range(world.agent_count):
                see_compact(cython.address(world), who, cython.address(out[index, who, 0]))

    def full(
        self,
        grids: cython.float[:, :, ::1],
        selves: cython.float[:, :, ::1],
        memories: cython.float[:, :, ::1],
    ) -> None:
        for index in range(grids.shape[0]):
            world = self._world(index)
            for who in range(world.agent_count):
                see_grid(cython.address(world), who, cython.address(grids[index, who, 0]))
                see_self(cython.address(world), who, cython.address(selves[index, who, 0]))
                see_memory(cython.address(world), who, cython.address(memories[index, who, 0]))
