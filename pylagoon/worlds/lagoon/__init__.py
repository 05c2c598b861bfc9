"""Rays that learn to forage by practising in a model of their lagoon."""
