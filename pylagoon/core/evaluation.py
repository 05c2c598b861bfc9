"""What a world's `evaluation` module offers to `pylagoon eval`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

Case = TypeVar("Case")
Outcome = TypeVar("Outcome")
# By name. A figure that a seed does not have is None.
Headlines = dict[str, float | None]


class Each(Protocol):
    """Measures every case, in order. The caller decides where, and shows the progress.

    That may be in another process, so `measure`, the cases and the outcomes must pickle.
    """

    def __call__(
        self, measure: Callable[[Case], Outcome], cases: Sequence[Case], label: str
    ) -> list[Outcome]: ...


def in_turn(measure: Callable[[Case], Outcome], cases: Sequence[Case], label: str) -> list[Outcome]:
    """The plainest `Each`: here, and in silence."""
    return [measure(case) for case in cases]


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | float | None]]


class Evaluation(Protocol):
    SEEDS: Sequence[int]

    def evaluate(self, seeds: Sequence[int], settings: Any, each: Each) -> dict[str, Any]:
        """The results, as JSON values."""

    def tables(self, results: dict[str, Any]) -> Sequence[Table]:
        """The same results, for people."""

    def headlines(self, seed: int, settings: Any) -> Headlines:
        """The learner's main figures on one seed, by which settings are compared."""
