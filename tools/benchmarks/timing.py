"""The stopwatch of every benchmark."""

from collections.abc import Callable
from time import perf_counter


def quickest(work: Callable[[], object], seconds: float = 1.5) -> float:
    """The least time that `work` takes, repeated for `seconds`. Noise only ever adds time."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)
