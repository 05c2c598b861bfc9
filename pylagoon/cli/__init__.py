"""The `pylagoon` command."""
