"""Survival: one policy learns by PPO to stay alive in generated worlds."""
