"""Those who can play: the learner's policy, and the two baselines that it is measured against."""

from collections.abc import Callable

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.learn.policy import Policy, draw
from pylagoon.worlds.survival.rules.names import ACTIONS, COMPACT, MOVES
from pylagoon.worlds.survival.settings import Settings

# From compact observations and masks to actions.
Player = Callable[[Array, Array, Stream], Array]

OPPOSITES = [MOVES.index(move) for move in ("south", "north", "west", "east")]


def new_policy(settings: Settings, seed: int) -> Policy:
    return Policy(len(COMPACT), settings.hidden, len(ACTIONS), Stream(seed, "weights"))


def random(senses: Array, masks: Array, stream: Stream) -> Array:
    """Any allowed action."""
    return draw(masks, stream)


def script(senses: Array, masks: Array, stream: Stream) -> Array:
    """Hand-written good sense: each rule votes, and the best allowed action wins."""
    sense = dict(zip(COMPACT, senses.T, strict=True))
    votes = np.zeros((len(ACTIONS), len(senses)))
    vote = dict(zip(ACTIONS, votes, strict=True))
    steps = votes[: len(MOVES)]

    def toward(thing: str) -> Array:
        east, south = sense[f"{thing}_east"], sense[f"{thing}_south"]
        return np.array([-south, south, east, -east])

    def each_way(name: str) -> Array:
        return np.array([sense[f"{name}_{move}"] for move in MOVES])

    # Where to go. Features are shares: a distance of 0.35 is about 11 steps.
    at_home = sense["at_home"] > 0
    food = sense["berries"] + sense["meat"]
    is_winter = sense["winter"] > 0
    threatened = sense["wolf_distance"] < 0.35
    knows_water = sense["water_nearness"] > 0
    desperate = sense["thirst"] > 0.9
    passing_water = ~at_home & (sense["water_distance"] < 0.1)
    thirsty = sense["thirst"] > np.where(passing_water, 0.15, 0.4)
    stocking = (sense["autumn"] > 0) & (sense["store"] < 0.8)
    wants_food = ((food == 0) & ((sense["hunger"] > 0.3) | stocking)) & (sense["food_nearness"] > 0)
    hiding = threatened & ~desperate & (sense["hunger"] < 0.95)
    to_water = thirsty & ~hiding
    to_food = wants_food & ~hiding & ~to_water
    to_home = ~to_water & ~to_food

    steps += toward("water") * to_water + toward("food") * to_food + toward("home") * to_home
    # Keeping its heading, with a little chance, takes it around obstacles and on to new water.
    steps += each_way("heading") * np.where(to_water & ~knows_water, 0.9, 0.3)
    steps -= 1.2 * each_way("heading")[OPPOSITES]
    steps += 3 + stream.uniform(steps.shape) - 2.5 * each_way("jaws")

    # What to do on the spot. These outvote any step, the most urgent last.
    safe = sense["jaws_here"] == 0
    worn = (sense["tiredness"] > 0.6) | (sense["health"] < 0.7)
    vote["sleep"] += np.where((at_home & to_home) | (worn & ~threatened & ~desperate), 6, 0.1)
    vote["store"] += 7 * stocking
    vote["retrieve"] += 7 * ((food == 0) & (sense["hunger"] > 0.5) & (is_winter | hiding))
    vote["forage"] += 8 * ((sense["food_distance"] == 0) & (food < 0.6) & safe)
    vote["eat"] += 9 * (sense["hunger"] > np.where(safe | at_home, 0.4, 0.95))
    vote["drink"] += 10 * (sense["thirst"] > np.where(safe, 0.1, 0.7))
    actions: Array = np.where(masks.T, votes, -np.inf).argmax(axis=0)
    return actions


BASELINES: dict[str, Player] = {"script": script, "random": random}
