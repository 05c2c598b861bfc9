"""The names of what the kernels number (kernels/records.pxd) and observe (kernels/senses.py)."""

from pylagoon.worlds.survival.kernels.engine import SIZES

SIDE, VIEW, FULL = SIZES["side"], SIZES["view"], SIZES["full"]
WOLF_SLOTS, AMPLE, FEELER = SIZES["wolf_slots"], SIZES["ample"], SIZES["feeler"]
MOST_AGENTS, MOST_PREY = SIZES["most_agents"], SIZES["most_prey"]

TERRAINS = ("water", "grass", "forest", "mountain")
SOILS = ("poor", "normal", "fertile")
STOCKS = ("berries", "wood", "stone")
PLANES = ("terrain", "soil", *STOCKS, *(f"{stock}_limit" for stock in STOCKS))
SEASONS = ("spring", "summer", "autumn", "winter")
ANIMALS = ("nobody", "rabbit", "deer", "wolf")
MOVES = ("north", "south", "east", "west")
ACTIONS = (*MOVES, "forage", "hunt", "drink", "eat", "rest", "sleep", "store", "retrieve")
MEMORIES = ("food", "water", "danger")
CAUSES = ("thirst", "hunger", "exhaustion", "wolves", "wounds")
FATES = ("living", "survived", *CAUSES)
LIVING, SURVIVED = 0, 1
EVENTS = (
    *("born", "picked", "hunted", "drank", "ate", "slept_at_home", "stored", "retrieved"),
    *("chased", "bitten", "escaped", "provided", "wintered", "ended"),
)

NEEDS = ("health", "hunger", "thirst", "tiredness")
GRID = (*TERRAINS, *SOILS, *STOCKS, "agents", "prey", "wolves", "home", "off_the_map")
SELF = (*NEEDS, "berries", "meat", "store", "at_home", "distance_home", *SEASONS, "day_of_year")
_BEARING = ("distance", "east", "south")
MEMORY = (
    *(f"{kind}_{part}" for kind in MEMORIES for part in _BEARING),
    *(f"{kind}_count" for kind in MEMORIES),
)


def _landmarks(*things: str) -> list[str]:
    return [f"{thing}_{part}" for thing in things for part in (*_BEARING, "nearness")]


COMPACT = (
    *SELF,
    *_landmarks("home", *MEMORIES, "prey"),
    *(f"jaws_{move}" for move in (*MOVES, "here")),
    *_landmarks("wolf", "second_wolf"),
    *(f"open_{move}" for move in MOVES),
    *(f"heading_{move}" for move in MOVES),
)

PROFILES = ("none", "light", "normal", "harsh")

# Training never sees a seed outside its pool. Checks and evaluations count up from the first
# validation seed.
TRAINING_SEEDS = range(900_000)
VALIDATION_SEEDS = range(900_001, 900_011)
STORY_SEEDS = range(999_001, 999_006)


def unseen_seeds(count: int) -> range:
    return range(VALIDATION_SEEDS.start, VALIDATION_SEEDS.start + count)
