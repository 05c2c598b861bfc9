"""The map that is shown. Its time never ends: when a life is over, another begins in that home."""

import numpy as np
from msgspec import Struct

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Array, Stateful, within
from pylagoon.core.streams import Stream
from pylagoon.worlds.survival import commands
from pylagoon.worlds.survival.learning.players import Player
from pylagoon.worlds.survival.learning.trial import Observe
from pylagoon.worlds.survival.rules import events, names
from pylagoon.worlds.survival.rules.events import KINDS, Event
from pylagoon.worlds.survival.rules.names import ACTIONS, EVENTS, LIVING
from pylagoon.worlds.survival.rules.worlds import MOST_TICKS, Worlds
from pylagoon.worlds.survival.settings import Settings

# Past the training pool and the reserved seeds.
FIRST_MAP = 1_000_000
MOURNING_STEPS = 12
DIARY_LENGTH = 200
NOBODY = -1
REST = ACTIONS.index("rest")


class Camp(Stateful):
    def __init__(self, seed: int, settings: Settings, predators: str) -> None:
        self.settings = settings
        self.worlds = Worlds(settings, [FIRST_MAP + seed], settings.agents, predators, endless=True)
        self.stream = Stream(seed, "camp")
        self.played, self.next_action = NOBODY, REST
        # Lives are numbered in order of birth.
        self.lives = np.arange(settings.agents, dtype=np.int32)
        self.mourned = np.zeros(settings.agents, np.int32)
        # Where the agents and then the animals stood before the last step.
        self.before = self.places()
        # Rows of tick, life, x, y and kind, newest last.
        self.diary = np.zeros((DIARY_LENGTH, 5), np.int64)
        self.entries = 0
        self._write_diary()

    @property
    def agents(self) -> Array:
        agents: Array = self.worlds.agents[0]
        return agents

    @property
    def tick(self) -> int:
        return int(self.worlds.headers["tick"][0])

    @property
    def predators(self) -> str:
        return names.PROFILES[int(self.worlds.headers["predators"][0])]

    def places(self) -> Array:
        groups = (self.agents, self.worlds.animals[0])
        return np.concatenate([np.stack([group["x"], group["y"]], axis=1) for group in groups])

    def step(self, player: Player, observe: Observe = Worlds.compact) -> None:
        self.before[:] = self.places()
        actions = player(observe(self.worlds), self.worlds.masks(), self.stream)
        if self.played != NOBODY:
            actions[self.played], self.next_action = self.next_action, REST
        self.worlds.step(actions)
        self.mourned += self.agents["fate"] != LIVING
        for who in np.flatnonzero(self.mourned > MOURNING_STEPS).tolist():
            self.worlds.begin_life(0, who)
            self.lives[who], self.mourned[who] = self.lives.max() + 1, 0
        self._write_diary()

    def _write_diary(self) -> None:
        for event in events.latest(self.worlds, 0, self.settings):
            if self._is_news(event):
                life = self.lives[event.agent]
                self.diary[:-1] = self.diary[1:]
                self.diary[-1] = event.tick, life, *event.place, KINDS.index(event.kind)
                self.entries += 1

    def _is_news(self, event: Event) -> bool:
        """The end of a life is, and anything else the first time in a day."""
        if event.kind not in EVENTS:
            return True
        return bool(self.agents["news"][event.agent] >> EVENTS.index(event.kind) & 1)

    def recent(self) -> list[Event]:
        """The diary, oldest first. Here an event's agent is the number of its life."""
        rows = self.diary[max(DIARY_LENGTH - self.entries, 0) :].tolist()
        return [events.event_at(self.settings, *row) for row in rows]

    def apply(self, command: Struct) -> None:
        match command:
            case commands.Berries(x, y):
                self._require_open(x, y)
                if self.worlds.is_barren(0):
                    raise BadInput("No berries last in this winter.")
                self.worlds.plant(0, x, y)
            case commands.Wolf(x, y):
                self._require_open(x, y)
                wolves = self.worlds.animals[0, : names.WOLF_SLOTS]
                if wolves["kind"].all():
                    raise BadInput(f"The map holds at most {names.WOLF_SLOTS} wolves.")
                slot = int(wolves["kind"].argmin())
                wolves[slot] = names.ANIMALS.index("wolf"), x, y
                self.before[len(self.agents) + slot] = x, y
            case commands.Play(agent, action):
                if agent >= len(self.agents):
                    raise BadInput(f"The agents are numbered from 0 to {len(self.agents) - 1}.")
                self.played, self.next_action = agent, ACTIONS.index(action)
            case commands.Release():
                self.played = NOBODY

    def _require_open(self, x: int, y: int) -> None:
        terrain = names.TERRAINS[self.worlds.plane("terrain")[0, y, x]]
        if terrain not in ("grass", "forest"):
            raise BadInput(f"That is {terrain}. Choose grass or forest.")

    def is_sound(self) -> bool:
        return (
            self.worlds.is_sound()
            and NOBODY <= self.played < len(self.agents)
            and within(self.next_action, len(ACTIONS))
            and within(self.diary[:, -1], len(KINDS))
            and within(self.before, names.SIDE)
            and within(self.mourned, MOURNING_STEPS + 1)
            and all(within(count, MOST_TICKS) for count in (self.lives, self.entries, self.diary))
        )
