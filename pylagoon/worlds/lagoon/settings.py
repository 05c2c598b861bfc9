"""The lagoon's settings. The page's controls, URLs, `--set` and the docs all come from here."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from pylagoon.core.schema import about

MOST_SWIMS = 2048


class Settings(Struct, frozen=True):
    preset: Annotated[
        Literal["default", "classic"], about("The default learner, or the two-weight baseline")
    ] = "default"
    weather: Annotated[
        Literal["calm", "rain", "current", "whirlpool"], about("The weather", live=True)
    ] = "calm"
    fish: Annotated[int, about("Fish, in schools of 26", 0, 2600)] = 78
    twin: Annotated[bool, about("Run a twin lagoon whose rays never learn")] = True
    habit: Annotated[
        Literal["keen", "classic"],
        about("Keen senses that steer and set the speed, or the classic two weights", live=True),
    ] = "keen"
    world_model: Annotated[
        Literal["learned", "frozen", "exact"],
        about("What practice expects the water to do", live=True),
    ] = "learned"
    swims: Annotated[
        int, about("Practice swims for each species in a generation", 2, MOST_SWIMS, live=True)
    ] = 128
    horizon: Annotated[
        float, about("The length of a practice swim", 2, 40, unit="s", live=True)
    ] = 14.0
    exploration: Annotated[
        Literal["self_tuned", "fixed"],
        about("Whether the exploration size tunes itself or is held where it is", live=True),
    ] = "self_tuned"
    food_reward: Annotated[float, about("Score for each unit of plankton", 0, 4, live=True)] = 1.0
    sting_cost: Annotated[float, about("Score lost a second while stung", 0, 20, live=True)] = 8.0
    effort_cost: Annotated[float, about("Score lost a second at top speed", 0, 1, live=True)] = 0.01
    edge_cost: Annotated[
        float, about("Score lost a second at the edge of its water", 0, 4, live=True)
    ] = 0.05
    check_pairs: Annotated[int, about("Pairs of swims for each species in a check", 2, 400)] = 36
    first_check: Annotated[int, about("The generation of the first check", 1, 100)] = 2
    check_every: Annotated[float, about("The time between checks", 1, 600, unit="s")] = 6.0


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "classic": {
        "habit": "classic",
        "world_model": "frozen",
        "swims": 16,
        "horizon": 12.0,
        "sting_cost": 2.0,
        "effort_cost": 0.15,
        "edge_cost": 1.0,
        "check_pairs": 12,
        "first_check": 15,
        "check_every": 20.0,
    },
}
