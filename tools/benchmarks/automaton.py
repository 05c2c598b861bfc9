"""The automaton's speed: whole runs, with statistics, learning and decisions, and no symmetry."""

from collections.abc import Callable

from pylagoon import Run

SEED = 9001
# A browser takes a few seconds of work to optimise WebAssembly.
WARM_UP_TICKS = 10_000


def measure(quickest: Callable[..., float]) -> dict[str, float]:
    def ticks_per_second(ticks: int, **settings: object) -> float:
        run = Run("automaton", seed=SEED, symmetry="none", **settings)
        run.advance(ticks)
        return ticks / quickest(lambda: run.advance(ticks))

    Run("automaton", seed=SEED).advance(WARM_UP_TICKS)
    return {
        "automaton_ticks_per_s": ticks_per_second(50),
        "automaton_classic_ticks_per_s": ticks_per_second(50, preset="classic"),
        "automaton_512_ticks_per_s": ticks_per_second(10, size=512),
        "automaton_1024_ticks_per_s": ticks_per_second(10, size=1024),
    }
