"""How many times as long ten times the work takes. No figure should be much over 10."""

from collections.abc import Callable

from pylagoon import Run, link_to, open_link
from pylagoon.worlds.lagoon.species import SPECIES

SEED = 9002
# Whole cycles of the lagoon's generations and checks.
TICKS = 180


def measure(quickest: Callable[..., float]) -> dict[str, float]:
    def ticks(run: Run) -> float:
        run.advance(TICKS)
        return quickest(lambda: run.advance(TICKS))

    def ratio(world: str, default: dict[str, int], tenfold: dict[str, int]) -> float:
        return ticks(Run(world, SEED, **tenfold)) / ticks(Run(world, SEED, **default))

    # Hardly any practice, which would hide the cost of the live lagoon.
    idle = {"swims": 2, "horizon": 2, "check_pairs": 2}
    links = [_link(strokes) for strokes in (500, 5000)]
    short, long = (quickest(lambda link=link: open_link(link)) for link in links)
    return {
        "creatures": ticks(_crowded(idle)) / ticks(Run("lagoon", SEED, **idle)),
        "fish": ratio("lagoon", {**idle, "fish": 78}, {**idle, "fish": 780}),
        "fish_again": ratio("lagoon", {**idle, "fish": 260}, {**idle, "fish": 2600}),
        "swims": ratio("lagoon", {"swims": 128}, {"swims": 1280}),
        "cells": ratio("automaton", {"size": 144}, {"size": 456}),
        "maps": ratio(
            "survival", {"worlds": 100, "practice": 460}, {"worlds": 1000, "practice": 4600}
        ),
        "link": long / short,
    }


def _crowded(settings: dict[str, int]) -> Run:
    """Ten times each species' starting number."""
    run = Run("lagoon", SEED, **settings)
    for species in SPECIES:
        for _ in range(9 * species.start):
            run.send("add", species=species.name)
    return run


def _link(strokes: int) -> str:
    """A run of as many ticks as commands."""
    run = Run("automaton", SEED, size=32)
    for stroke in range(strokes):
        run.send("paint", x=stroke % 97 / 100, y=stroke % 89 / 100)
        run.advance()
    return link_to(run)
