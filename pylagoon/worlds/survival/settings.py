"""Survival's settings. Those that the kernels read have the same names in `records.pxd`."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from pylagoon.core.schema import about
from pylagoon.worlds.survival.rules.names import FEELER, MOST_AGENTS, MOST_PREY, VIEW, WOLF_SLOTS

Wolves = Annotated[int, about("Wolves on a map, with those predators", 0, WOLF_SLOTS)]
Range = Annotated[int, about("They chase what is this near", 0, 128, unit="cells")]
Bite = Annotated[int, about("Health lost to their bite", 0, 100)]
SleeperBite = Annotated[int, about("How much more a sleeper loses", 0, 100)]


class Pack(NamedTuple):
    wolves: int
    range: int
    bite: int
    sleeper_bite: int


class Settings(Struct, frozen=True):
    preset: Annotated[
        Literal["default", "hard_winter"], about("Mild seasons, or a winter with nothing to eat")
    ] = "default"
    predators: Annotated[
        Literal["none", "light", "normal", "harsh"],
        about("How many wolves there are, and how fierce", live=True),
    ] = "normal"
    agents: Annotated[int, about("Agents on the map that is shown", 1, MOST_AGENTS)] = 4

    # The land. Heights run from 0 to 1.
    smoothing: Annotated[int, about("The radius of the land's blur", 1, 6, unit="cells")] = 2
    water_level: Annotated[float, about("Below this height lies water", 0.05, 0.4)] = 0.25
    forest_level: Annotated[float, about("Above this height grows forest", 0.4, 0.6)] = 0.55
    mountain_level: Annotated[float, about("Above this height stand mountains", 0.6, 1)] = 0.75
    grass_berries: Annotated[float, about("The share of grass with berries", 0, 1)] = 0.4
    forest_berries: Annotated[float, about("The share of forest with berries", 0, 1)] = 0.2
    grass_trees: Annotated[float, about("The share of grass with trees", 0, 1)] = 0.03
    forest_trees: Annotated[float, about("The share of forest with trees", 0, 1)] = 0.6
    stony_ground: Annotated[float, about("The share of open ground with stone", 0, 1)] = 0.04
    most_berries: Annotated[int, about("Berries on the best bush", 1, 100)] = 5
    most_wood: Annotated[int, about("Wood in the largest tree", 1, 100)] = 10
    most_stone: Annotated[int, about("Stone in the largest heap", 1, 100)] = 8
    spring_growth: Annotated[float, about("A stock's chance to regrow, a tick", 0, 1)] = 0.005
    summer_growth: Annotated[float, about("The same in summer", 0, 1)] = 0.003
    autumn_growth: Annotated[float, about("The same in autumn", 0, 1)] = 0.002
    winter_growth: Annotated[float, about("The same in winter", 0, 1)] = 0.0
    barren_winter: Annotated[bool, about("Berries and prey are gone all winter")] = False

    # Time.
    day_ticks: Annotated[int, about("The length of a day", 4, 1000, unit="ticks")] = 96
    season_days: Annotated[int, about("The length of a season", 1, 100, unit="days")] = 3
    episode_ticks: Annotated[int, about("A whole life", 10, 20_000, unit="ticks")] = 1000

    # Prey.
    rabbits: Annotated[int, about("Rabbits on a map", 0, MOST_PREY // 2)] = 20
    deer: Annotated[int, about("Deer on a map", 0, MOST_PREY // 2)] = 10
    rabbit_meat: Annotated[int, about("Meat from a rabbit", 0, 20)] = 1
    deer_meat: Annotated[int, about("Meat from a deer", 0, 20)] = 3
    flight_range: Annotated[int, about("Prey flees what is this near", 0, 20, unit="cells")] = 5

    # Wolves, for each choice of `predators`.
    light_wolves: Wolves = 1
    light_range: Range = 5
    light_bite: Bite = 8
    light_sleeper_bite: SleeperBite = 4
    normal_wolves: Wolves = 3
    normal_range: Range = 10
    normal_bite: Bite = 15
    normal_sleeper_bite: SleeperBite = 10
    harsh_wolves: Wolves = 6
    harsh_range: Range = 15
    harsh_bite: Bite = 20
    harsh_sleeper_bite: SleeperBite = 15

    # The body. Health and the needs run from 0 to 100.
    hunger_rate: Annotated[float, about("Hunger gained a tick", 0, 10)] = 0.3
    thirst_rate: Annotated[float, about("Thirst gained a tick", 0, 10)] = 0.5
    tiredness_rate: Annotated[float, about("Tiredness gained a tick", 0, 10)] = 0.2
    hunger_harm: Annotated[float, about("Health lost a tick at full hunger", 0, 100)] = 2.0
    thirst_harm: Annotated[float, about("Health lost a tick at full thirst", 0, 100)] = 3.0
    tiredness_harm: Annotated[float, about("Health lost a tick at full tiredness", 0, 100)] = 1.0
    step_effort: Annotated[float, about("Tiredness gained by a step", 0, 10)] = 0.15
    hunt_harm: Annotated[float, about("Health lost in a hunt", 0, 100)] = 2.0
    handful: Annotated[int, about("Berries picked at once", 1, 20)] = 2
    carry_limit: Annotated[int, about("The most food that can be carried", 1, 10_000)] = 10_000
    drink_relief: Annotated[float, about("Thirst lost by a drink", 0, 100)] = 40.0
    meat_relief: Annotated[float, about("Hunger lost by eating meat", 0, 100)] = 40.0
    berry_relief: Annotated[float, about("Hunger lost by eating a berry", 0, 100)] = 25.0
    rest_relief: Annotated[float, about("Tiredness lost by resting", 0, 100)] = 5.0
    sleep_relief: Annotated[float, about("Tiredness lost by sleeping", 0, 100)] = 20.0
    home_relief: Annotated[float, about("Tiredness lost by sleeping at home", 0, 100)] = 30.0
    rest_healing: Annotated[float, about("Health gained by resting", 0, 100)] = 0.5
    sleep_healing: Annotated[float, about("Health gained by sleeping", 0, 100)] = 2.0
    home_healing: Annotated[float, about("Health gained by sleeping at home", 0, 100)] = 3.0

    # The mind.
    sight: Annotated[int, about("How far it sees each way", FEELER, VIEW // 2, unit="cells")] = 10
    memory_places: Annotated[int, about("Places remembered, of each kind", 1, 100)] = 20
    memory_fade: Annotated[float, about("The share of a memory lost a tick", 0, 1)] = 0.02

    # The reward. A living tick never earns less than 0, whatever the costs.
    alive_reward: Annotated[float, about("For each tick alive", 0, 0.1, live=True)] = 0.01
    hunger_cost: Annotated[float, about("Lost a tick at full hunger", 0, 0.1, live=True)] = 0.001
    thirst_cost: Annotated[float, about("Lost a tick at full thirst", 0, 0.1, live=True)] = 0.0025
    tiredness_cost: Annotated[
        float, about("Lost a tick when wholly tired out", 0, 0.1, live=True)
    ] = 0.0005
    death_cost: Annotated[float, about("Lost by dying", 0, 10, live=True)] = 2.0
    store_reward: Annotated[
        float, about("For each tick with a well-stocked home", 0, 0.1, live=True)
    ] = 0.0

    # The learner.
    practice: Annotated[
        int, about("Samples played or studied in a tick", 0, 100_000, live=True)
    ] = 4608
    curriculum: Annotated[bool, about("Bring in the wolves only as survival rises")] = True
    pass_mark: Annotated[float, about("The survival that brings fiercer wolves", 0, 1)] = 0.8
    homing: Annotated[float, about("An early bonus for being near home", 0, 0.1, live=True)] = 0.02
    hoarding: Annotated[
        float, about("An early bonus for a tick with a store", 0, 0.1, live=True)
    ] = 0.0
    weaning: Annotated[
        float,
        about("Samples by which those bonuses are gone", 0.1, 1000, unit="million"),
    ] = 7.0
    retry: Annotated[float, about("The chance to try a fatal map again", 0, 0.95)] = 0.8
    rehearsal: Annotated[float, about("The share of practice begun in autumn", 0, 1)] = 0.0
    worlds: Annotated[int, about("Maps that train at once", 1, 1024)] = 256
    company: Annotated[int, about("Agents on each training map", 1, MOST_AGENTS)] = 1
    rollout: Annotated[int, about("Steps between updates", 2, 128)] = 32
    hidden: Annotated[int, about("Units in each of the two hidden layers", 8, 512)] = 64
    epochs: Annotated[int, about("Passes over each rollout", 1, 20, live=True)] = 2
    minibatch: Annotated[int, about("Samples in a gradient step", 16, 16_384, live=True)] = 1024
    learning_rate: Annotated[float, about("Adam's first step size", 0, 0.03, live=True)] = 0.002
    settling: Annotated[
        float,
        about("Samples that halve step size and entropy bonus", 0.1, 1000, unit="million"),
    ] = 12.0
    discount: Annotated[float, about("What the next tick counts for", 0, 1, live=True)] = 0.995
    gae_lambda: Annotated[float, about("How far advantages look ahead", 0, 1, live=True)] = 0.95
    clip: Annotated[float, about("How far an update may move a chance", 0.01, 1, live=True)] = 0.2
    entropy_weight: Annotated[float, about("The pull toward trying things", 0, 0.3, live=True)] = (
        0.01
    )
    value_weight: Annotated[float, about("The value loss's weight", 0, 10, live=True)] = 0.5
    check_worlds: Annotated[int, about("Unseen worlds in each check", 1, 200)] = 50
    budget: Annotated[
        float,
        about("Samples that `train` and `eval` learn from", 0, 10_000, unit="million", live=True),
    ] = 30.0

    def pack(self, predators: str) -> Pack:
        if predators == "none":
            # A wolf that a visitor drops still needs a temper.
            return self.pack("light")._replace(wolves=0)
        return Pack(*(getattr(self, f"{predators}_{part}") for part in Pack._fields))


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "hard_winter": {
        "season_days": 6,
        "episode_ticks": 2400,
        "barren_winter": True,
        "carry_limit": 2,
        # A store pays only hundreds of ticks later.
        "discount": 0.998,
        "rehearsal": 0.7,
        "hoarding": 0.01,
        "weaning": 5.0,
    },
}
