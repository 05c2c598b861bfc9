"""Where an evaluation's cases are measured."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import Any

from pylagoon.cli import output
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Case, Each, Outcome
from pylagoon.rllib import cluster

# Threads would crowd the cores, and their number can change the last bits of a matrix product.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def each_by(ordered_map: Callable[[Any, Any], Iterable[Any]]) -> Each:
    """An `Each` with a progress bar, from any function that works like `map`."""

    def each(
        measure: Callable[[Case], Outcome], cases: Sequence[Case], label: str
    ) -> list[Outcome]:
        return list(output.with_progress(ordered_map(measure, cases), label, len(cases)))

    return each


@contextmanager
def on_processes(jobs: int) -> Iterator[Each]:
    """Even one job gets a process of its own, so that every case is measured the same way."""
    os.environ.update(ONE_THREAD)
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, fresh, initializer=_serve_parent) as pool:
        try:
            yield each_by(partial(_map_on, pool))
        except BrokenExecutor:
            raise BadInput("A job was killed, perhaps for memory. Try fewer --jobs.") from None
        finally:
            # After Ctrl-C or an error, the pool would wait for the cases under way.
            for worker in multiprocessing.active_children():
                worker.terminate()


@contextmanager
def on_cluster(address: str) -> Iterator[Each]:
    with cluster.connected(address):
        yield each_by(partial(cluster.outcomes, environment=ONE_THREAD))


def _map_on(pool: ProcessPoolExecutor, measure: Any, cases: Any) -> Iterator[Any]:
    """Not `pool.map`: it cancels what waits, and Python 3.11 then fails to clear up the pool."""
    futures = [pool.submit(measure, case) for case in cases]
    return (future.result() for future in futures)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with the parent however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
