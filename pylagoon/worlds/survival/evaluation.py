"""`pylagoon eval survival`: train from nothing, then play worlds that training never saw."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from pylagoon.core.evaluation import Each, Headlines, Table, in_turn
from pylagoon.learn.product import one_thread
from pylagoon.worlds.survival.learning.checks import ARMS
from pylagoon.worlds.survival.learning.players import BASELINES, Player
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy
from pylagoon.worlds.survival.learning.trainer import Trainer
from pylagoon.worlds.survival.learning.trial import ACHIEVEMENTS, Observe, Trial, summary
from pylagoon.worlds.survival.rules.names import CAUSES, PROFILES, unseen_seeds
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings

SEEDS = (1,)
WORLDS = 200


def train(settings: Settings, seed: int) -> TrainedPolicy:
    trainer = Trainer(seed, settings)
    with one_thread():
        while trainer.ppo.samples < settings.budget * 1e6:
            trainer.work()
    return TrainedPolicy(trainer.ppo.policy, settings, trainer.ppo.samples)


def evaluate(seeds: Sequence[int], settings: Settings, each: Each) -> dict[str, Any]:
    learners = each(partial(train, settings), seeds, f"Training on {settings.budget:g} M samples")
    return {
        "samples": learners[0].samples,
        "seeds": list(seeds),
        **compare(learners, settings, each),
    }


def compare(policies: Sequence[TrainedPolicy], settings: Settings, each: Each) -> dict[str, Any]:
    """Every arm in every profile. The learner's figures are means over `policies`."""
    players: list[tuple[Player, Observe]] = [
        *((policy.act, policy.observe) for policy in policies),
        *((baseline, Worlds.compact) for baseline in BASELINES.values()),
    ]
    games = [(profile, *player) for profile in PROFILES for player in players]
    played = each(partial(_play, settings), games, "Playing")
    by_profile = np.reshape(played, (len(PROFILES), len(players), -1))
    results: dict[str, Any] = {"worlds": WORLDS}
    for profile, rows in zip(PROFILES, by_profile, strict=True):
        learners, baselines = np.split(rows, [len(policies)])
        arms = zip(ARMS, [learners.mean(axis=0), *baselines], strict=True)
        results[profile] = {arm: summary(figures.tolist()) for arm, figures in arms}
        results[profile]["learner"]["survival_rate_by_seed"] = learners[:, 0].tolist()
    return results


def _play(settings: Settings, game: tuple[str, Player, Observe]) -> list[float]:
    profile, player, observe = game
    return Trial(settings, unseen_seeds(WORLDS), profile).play(player, observe)


def tables(results: dict[str, Any]) -> list[Table]:
    def outcome(arm: dict[str, Any]) -> str:
        return f"{arm['survival_rate']:.1%} ({arm['mean_ticks']:,.0f})"

    def shares(group: str, name: str) -> list[str]:
        return [f"{results[profile]['learner'][group][name]:.1%}" for profile in PROFILES]

    return [
        Table(
            f"Survival (mean ticks) in {results['worlds']} worlds, "
            f"after {results['samples']:,} samples",
            ("Player", *PROFILES),
            [[arm, *(outcome(results[profile][arm]) for profile in PROFILES)] for arm in ARMS],
        ),
        Table(
            "Mean food in store when winter began",
            ("Player", *PROFILES),
            [
                [arm, *(results[profile][arm]["winter_store"] for profile in PROFILES)]
                for arm in ARMS
            ],
        ),
        Table(
            "The learner's deaths",
            ("Cause", *PROFILES),
            [[cause, *shares("causes_of_death", cause)] for cause in CAUSES],
        ),
        Table(
            "The learner's achievements",
            ("Share of lives", *PROFILES),
            [[goal.label, *shares("achievements", name)] for name, goal in ACHIEVEMENTS.items()],
        ),
    ]


def headlines(seed: int, settings: Settings) -> Headlines:
    results = evaluate([seed], settings, in_turn)
    return {
        f"{profile}.{name}": results[profile]["learner"][name]
        for name in ("survival_rate", "mean_ticks")
        for profile in PROFILES
    }
