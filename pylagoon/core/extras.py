"""What to say when a part of pylagoon needs packages that were not installed with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from pylagoon.core.errors import BadInput


class MissingExtra(BadInput, ModuleNotFoundError):
    """The command line prints it as one line, and a program can catch it as an `ImportError`."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of the packages that pyproject.toml lists under `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"This needs {error.name}. Install it with: pip install 'pylagoon[{extra}]'"
        raise MissingExtra(advice) from None
