"""What a visitor can do on the map that is shown. None of it reaches the training maps."""

from typing import Annotated, Literal

from msgspec import Struct

from pylagoon.core.schema import about, by_name
from pylagoon.worlds.survival.rules.names import MOST_AGENTS, SIDE

AtX = Annotated[int, about("From the west", 0, SIDE - 1, unit="cells")]
AtY = Annotated[int, about("From the north", 0, SIDE - 1, unit="cells")]
Action = Literal[
    "north", "south", "east", "west",
    "forage", "hunt", "drink", "eat", "rest", "sleep", "store", "retrieve",
]  # fmt: skip


class Berries(Struct):
    """Put a full bush on an open cell."""

    x: AtX
    y: AtY


class Wolf(Struct):
    """Let a wolf loose on an open cell. It stays until the predators change."""

    x: AtX
    y: AtY


class Play(Struct):
    """Take over an agent and choose its next action. Between commands, it rests."""

    agent: Annotated[int, about("Which agent", 0, MOST_AGENTS - 1)]
    action: Annotated[Action, about("What it does next")] = "rest"


class Release(Struct):
    """Give the played agent back to the policy."""


COMMANDS = by_name(Berries, Wolf, Play, Release)
