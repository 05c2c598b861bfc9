"""The one error that means "the user can fix this"."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_QUOTED = 80


class BadInput(ValueError):
    """A setting, command or file was refused. The message says why, and nothing was changed."""


class Caveat(UserWarning):
    """A file or link opens, but will not go on quite as it would have where it was made."""


def quoted(value: object) -> str:
    """A user's value for a message, cut if it is long."""
    text = repr(value)
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"


def unknown(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    nearest = get_close_matches(str(name), names, n=1)
    start = f"Unknown {kind} {quoted(name)}."
    if nearest:
        return BadInput(f"{start} Did you mean {nearest[0]!r}?")
    return BadInput(f"{start} Choose from: {', '.join(names) or 'nothing'}.")
