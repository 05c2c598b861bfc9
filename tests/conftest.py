from hypothesis import settings

# Seeded and quick: the same examples on every run, and no limit on the time that one takes.
settings.register_profile(
    "pylagoon", derandomize=True, deadline=None, max_examples=25, database=None
)
settings.load_profile("pylagoon")
