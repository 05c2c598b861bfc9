"""Survival in numbers: flat metrics for charts and files, and details for the page's panels."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pylagoon.core.world import Metrics
from pylagoon.learn.ppo import Diagnostics
from pylagoon.worlds.survival import story
from pylagoon.worlds.survival.learning.checks import ARMS
from pylagoon.worlds.survival.learning.trial import ACHIEVEMENTS, FIGURES
from pylagoon.worlds.survival.rules import events, names
from pylagoon.worlds.survival.rules.events import Event

if TYPE_CHECKING:
    from pylagoon.worlds.survival.world import SurvivalWorld


def metrics(world: "SurvivalWorld") -> Metrics:
    ppo = world.trainer.ppo
    figures: Metrics = {
        "seconds": round(world.ticks / world.ticks_per_second, 3),
        "samples": ppo.samples,
        "updates": ppo.updates,
        "curriculum_level": world.trainer.level,
    }
    for suffix, check in (("", world.calm_check), ("_with_wolves", world.wolf_check)):
        for arm in ARMS:
            prefix = "" if arm == "learner" else f"{arm}_"
            for name in ("survival_rate", "mean_ticks"):
                figures[prefix + name + suffix] = check.figure(arm, name)
    diagnostics = dict(zip(Diagnostics._fields, ppo.diagnostics.tolist(), strict=True))
    diagnostics["explained_variance"] = ppo.explained_variance
    return figures | {name: value if ppo.updates else None for name, value in diagnostics.items()}


def details(world: "SurvivalWorld", focus: int | None) -> dict[str, Any]:
    camp = world.camp
    recent = camp.recent()
    now = events.event_at(world.settings, camp.tick, 0, 0, 0, 0)
    return {
        "day": now.day,
        "season": now.season,
        "guest": {"samples": world.guest.samples} if world.guest else None,
        "predators": camp.predators,
        "names": [story.name_of(life) for life in camp.lives.tolist()],
        "check": {arm: {name: _figure(world, arm, name) for name in FIGURES} for arm in ARMS},
        "news": story.sentence(recent[-1]) if recent and recent[-1].day == now.day else "",
        "diary": _diary(recent),
        "agent": _mind(world, focus)
        if focus is not None and 0 <= focus < len(camp.agents)
        else None,
    }


def _figure(world: "SurvivalWorld", arm: str, name: str) -> float | None:
    """Among wolves, but an achievement counts from either check.

    Early lives among wolves are too short to show a habit, and some habits only wolves call for.
    """
    checks = [world.wolf_check, world.calm_check] if name in ACHIEVEMENTS else [world.wolf_check]
    figures = (check.figure(arm, name) for check in checks)
    return max((figure for figure in figures if figure is not None), default=None)


def _diary(recent: Sequence[Event]) -> list[dict[str, Any]]:
    """Day by day, a sentence for each life."""
    days: dict[tuple[int, str], dict[int, list[Event]]] = {}
    for event in recent:
        lives = days.setdefault((event.day, event.season), {})
        lives.setdefault(event.agent, []).append(event)
    return [
        {"day": day, "season": season, "lines": [story.sentence(*life) for life in lives.values()]}
        for (day, season), lives in days.items()
    ]


def _mind(world: "SurvivalWorld", who: int) -> dict[str, Any]:
    camp = world.camp
    seen = camp.worlds.full()
    shown = world.guest or world.own
    chances, values = shown.network.judge(shown.observe(camp.worlds), seen["action_mask"])
    agent = camp.agents[who]
    return {
        **dict(zip(agent.dtype.names, agent.tolist(), strict=True)),
        "id": who,
        "allowed": seen["action_mask"][who],
        "chances": chances[who],
        "value": values[who],
        # The cells that are lit in each picture of its view.
        "view": [np.flatnonzero(picture) for picture in seen["local_grid"][who]],
        "memories": [
            {
                "kind": kind,
                "x": x,
                "y": y,
                "strength": (until - camp.tick) * camp.settings.memory_fade,
            }
            for kind, places in zip(names.MEMORIES, camp.worlds.memories[0, who], strict=True)
            for x, y, until in places.tolist()
            if until > camp.tick
        ],
    }
