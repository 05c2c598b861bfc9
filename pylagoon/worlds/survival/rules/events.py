"""What happened in the last tick, as records."""

from typing import NamedTuple

from pylagoon.worlds.survival.rules.names import CAUSES, EVENTS, SEASONS, SURVIVED
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

# The kernels' last event, "ended", is told as the fate that it was.
_ENDED = EVENTS.index("ended")
KINDS = (*EVENTS[:_ENDED], "survived", *(f"died_of_{cause}" for cause in CAUSES))


class Event(NamedTuple):
    tick: int
    day: int  # the first is 1
    season: str
    agent: int
    place: tuple[int, int]
    kind: str


def event_at(settings: Settings, tick: int, agent: int, x: int, y: int, kind: int) -> Event:
    days = tick // settings.day_ticks
    season = SEASONS[days // settings.season_days % len(SEASONS)]
    return Event(tick, days + 1, season, agent, (x, y), KINDS[kind])


def latest(worlds: Worlds, index: int, settings: Settings) -> list[Event]:
    """The events of one map's last tick, or its births if it has not ticked."""
    tick = int(worlds.headers["tick"][index])
    events = []
    for who, (bits, x, y, fate) in enumerate(
        worlds.agents[["events", "x", "y", "fate"]][index].tolist()
    ):
        kinds = [kind for kind in range(_ENDED) if bits >> kind & 1]
        if bits >> _ENDED & 1:
            kinds.append(_ENDED + fate - SURVIVED)
        events += [event_at(settings, tick, who, x, y, kind) for kind in kinds]
    return events
