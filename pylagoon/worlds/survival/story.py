"""Lives in words. Every sentence comes from a life's events, or from its map."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pylagoon.core.streams import Stream
from pylagoon.worlds.survival.learning.players import Player
from pylagoon.worlds.survival.learning.trial import Observe
from pylagoon.worlds.survival.rules import events
from pylagoon.worlds.survival.rules.events import Event
from pylagoon.worlds.survival.rules.names import TERRAINS
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

NAMES = (
    *("Ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Greta", "Hugo", "Ines", "Jory", "Kaia"),
    *("Lev", "Mira", "Nils", "Oona", "Pim", "Runa", "Sami", "Tove", "Ulf", "Vera", "Wren", "Yara"),
)
DEEDS = {
    "born": "was born",
    "picked": "picked berries",
    "hunted": "hunted",
    "drank": "drank",
    "ate": "ate",
    "slept_at_home": "slept at home",
    "stored": "put food by",
    "retrieved": "drew on the store",
    "chased": "was chased by a wolf",
    "bitten": "was bitten",
    "escaped": "got away from a wolf",
    "provided": "began the winter with a store",
    "wintered": "lived through the hard winter",
    "survived": "lived a whole life",
    "died_of_thirst": "died of thirst",
    "died_of_hunger": "starved",
    "died_of_exhaustion": "died of exhaustion",
    "died_of_wolves": "was killed by a wolf",
    "died_of_wounds": "died of a hunting wound",
}
# What a season's paragraph counts, by the days on which it happened.
ROUTINE = ("drank", "ate", "hunted", "stored", "retrieved", "slept_at_home")
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Life(NamedTuple):
    seed: int
    name: str
    paragraphs: list[str]
    events: list[Event]


def name_of(life: int) -> str:
    return NAMES[life % len(NAMES)]


def sentence(*deeds: Event) -> str:
    """Of one life's events."""
    return f"{name_of(deeds[0].agent)} {_listed([DEEDS[event.kind] for event in deeds])}."


def live(player: Player, settings: Settings, seed: int, observe: Observe = Worlds.compact) -> Life:
    """Play one life on the map of `seed`, and tell it."""
    worlds, stream = Worlds(settings, [seed]), Stream(seed, "story")
    happened = events.latest(worlds, 0, settings)
    while not worlds.finished():
        worlds.step(player(observe(worlds), worlds.masks(), stream))
        happened += events.latest(worlds, 0, settings)
    name = name_of(seed)
    x, y = happened[0].place
    terrain = TERRAINS[worlds.plane("terrain")[0, y, x]]
    seasons = [list(group) for _, group in groupby(happened[:-1], lambda event: event.season)]
    paragraphs = [
        _beginning(name, terrain, happened),
        *(_season(name, season, _days_lived(season, happened[-1], settings)) for season in seasons),
        _end(name, happened, int(worlds.agents["store"][0, 0])),
    ]
    return Life(seed, name, paragraphs, happened)


def _beginning(name: str, terrain: str, life: Sequence[Event]) -> str:
    where = "among the trees" if terrain == "forest" else "on open grass"
    opening = f"{name} was born in spring, in a hut {where}"
    drink = next((event for event in life if event.kind == "drank"), None)
    if drink is None:
        return f"{opening}, and never once drank."
    return f"{opening}. The first drink came on day {drink.day}, {_where(drink, life[0])}."


def _days_lived(season: Sequence[Event], end: Event, settings: Settings) -> int:
    earlier = (season[0].day - 1) // settings.season_days * settings.season_days
    return min(end.day - earlier, settings.season_days)


def _season(name: str, season: Sequence[Event], days_lived: int) -> str:
    days = Counter(kind for kind, _ in {(event.kind, event.day) for event in season})
    by_days: dict[int, list[str]] = {}
    for kind in ROUTINE:
        if days[kind]:
            by_days.setdefault(days[kind], []).append(DEEDS[kind])
    clauses = [
        f"{_listed(deeds)} {_how_often(count, days_lived)}"
        for count, deeds in sorted(by_days.items(), reverse=True)
    ]
    routine = ", and ".join(clauses) or "went without food or water"
    return f"In {season[0].season}, {name} {routine}. {_wolves(name, season)}"


def _how_often(days: int, days_lived: int) -> str:
    return "every day" if days == days_lived > 1 else f"on {_counted(days, 'day')}"


def _wolves(name: str, season: Sequence[Event]) -> str:
    counts = Counter(event.kind for event in season)
    first = next((event for event in season if event.kind in ("chased", "bitten")), None)
    if first is None:
        return "No wolf gave chase."
    harm = f"was bitten {_times(counts['bitten'])}" if counts["bitten"] else "was never bitten"
    flight = f"got away {_times(counts['escaped'])}" if counts["escaped"] else "did not get away"
    return f"A wolf gave chase on day {first.day}. That season {name} {flight}, and {harm}."


def _end(name: str, life: Sequence[Event], store: int) -> str:
    last = life[-1]
    left = f" The store still held {_counted(store, 'meal')}." if store else ""
    if last.kind == "survived":
        return f"On day {last.day} {name} was still alive, after all {last.tick:,} ticks.{left}"
    return f"On day {last.day}, {_where(last, life[0])}, {name} {DEEDS[last.kind]}.{left}"


def _where(event: Event, birth: Event) -> str:
    east, south = event.place[0] - birth.place[0], event.place[1] - birth.place[1]
    if not (east or south):
        return "at home"
    way = "east" if east > 0 else "west"
    if abs(south) > abs(east):
        way = "south" if south > 0 else "north"
    return f"{_counted(abs(east) + abs(south), 'step')} {way} of home"


def _counted(count: int, noun: str) -> str:
    number = NUMBERS[count] if count < len(NUMBERS) else count
    return f"{number} {noun}{'' if count == 1 else 's'}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or _counted(count, "time")


def _listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
