"""What a world's `evaluation` module offers to `pylagoon eval`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

Case = TypeVar("Case")
Outcome = TypeVar("Outcome")


class Each(Protocol):
    """Measures every case, in order. The caller decides where, and shows the progress."""

    def __call__(
        self, measure: Callable[[Case], Outcome], cases: Sequence[Case], label: str
    ) -> list[Outcome]: ...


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
