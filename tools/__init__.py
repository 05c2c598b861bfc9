"""Tools for building, timing and filming pylagoon."""
