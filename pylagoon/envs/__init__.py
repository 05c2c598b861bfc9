"""Importing this registers the worlds with Gymnasium. See docs/environments.md."""

from typing import TYPE_CHECKING, Any

from pylagoon.core.extras import needs_extra

with needs_extra("gym"):
    import gymnasium
    import PIL  # noqa: F401

if TYPE_CHECKING:
    from pylagoon.envs.parallel import LagoonParallelEnv

# A minute in the lagoon, and as long as the automaton's evaluation. A life has a limit of its own.
EPISODE_STEPS = {"Lagoon": 600, "Automaton": 300, "Survival": None}

for _name, _steps in EPISODE_STEPS.items():
    gymnasium.register(
        f"pylagoon/{_name}-v0",
        entry_point=f"pylagoon.envs.{_name.lower()}:{_name}Env",
        vector_entry_point=f"pylagoon.envs.{_name.lower()}:{_name}VectorEnv",
        max_episode_steps=_steps,
    )


def lagoon_parallel_env(
    max_cycles: int | None = EPISODE_STEPS["Lagoon"], **settings: Any
) -> "LagoonParallelEnv":
    """The lagoon for PettingZoo: every ray is an agent."""
    with needs_extra("gym"):
        from pylagoon.envs.parallel import LagoonParallelEnv

    return LagoonParallelEnv(max_cycles, **settings)
