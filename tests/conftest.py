import pytest
from hypothesis import settings

# Seeded and quick: the same examples on every run, and no limit on the time that one takes.
settings.register_profile(
    "pylagoon", derandomize=True, deadline=None, max_examples=25, database=None
)
settings.load_profile("pylagoon")


@pytest.fixture(scope="session")
def browser():
    """The one Chromium of the tests: Playwright cannot be started twice in a thread."""
    # Imported here, so that the Python tests also run where Playwright is not installed.
    from tools.browser import chromium

    with chromium() as browser:
        yield browser
