"""Importing this registers the worlds with Gymnasium. See docs/environments.md."""

from pylagoon.core.extras import needs_extra

with needs_extra("gym"):
    import gymnasium

gymnasium.register(
    "pylagoon/Survival-v0",
    entry_point="pylagoon.envs.survival:SurvivalEnv",
    vector_entry_point="pylagoon.envs.survival:SurvivalVectorEnv",
)
