"""Starting or joining Ray, and measuring cases on it."""

import logging
import os
import pickle
import site
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Case, Outcome
from pylagoon.core.extras import needs_extra

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 10
# Ray reports nothing to its makers, and never starts itself with its own defaults.
DISCREET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_AUTO_CONNECT": "0"}


@contextmanager
def connected(address: str | None, cpus: int = 1) -> Iterator[None]:
    """Join the cluster at HOST:PORT or, with None, start a Ray that stays on loopback."""
    with _joined(address) if address is not None else _started(cpus):
        import ray

        available = ray.cluster_resources().get("CPU", 0)
        if available < cpus:
            raise BadInput(f"The cluster has {available:g} CPUs, and this needs {cpus}.")
        yield


def outcomes(
    measure: Callable[[Case], Outcome], cases: Sequence[Case], environment: dict[str, str]
) -> Iterator[Outcome]:
    """Measure every case on the connected cluster, and give the outcomes in order."""
    import ray

    # Left to Ray, arrays would arrive read-only, and kernels refuse those.
    task = ray.remote(runtime_env={"env_vars": environment})(_measure)
    pending = [task.remote(pickle.dumps((measure, case))) for case in cases]
    return (pickle.loads(ray.get(outcome)) for outcome in pending)


def _measure(job: bytes) -> bytes:
    measure, case = pickle.loads(job)
    return pickle.dumps(measure(case))


@contextmanager
def loopback_only() -> Iterator[None]:
    """The environment in which Ray neither listens nor looks beyond this machine."""
    with TemporaryDirectory() as home:
        # Without this file in its home, Ray asks the clouds' metadata servers where it is.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        environment = {
            **DISCREET,
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            # A head that `ray.init` did not start would still report that it reports nothing.
            "RAY_USAGE_STATS_REPORT_URL": "",
            "HOME": home,
            "PYTHONUSERBASE": site.getuserbase(),
        }
        with patch.dict(os.environ, environment):
            yield


@contextmanager
def _started(cpus: int) -> Iterator[None]:
    with loopback_only():
        with needs_extra("rllib"):
            from ray._private import ray_constants
        if ray_constants.ENABLE_RAY_CLUSTER:
            raise RuntimeError("Ray was imported too early to be kept on loopback.")
        with _session("local", num_cpus=cpus, include_dashboard=False, _node_ip_address=LOOPBACK):
            yield


@contextmanager
def _joined(address: str) -> Iterator[None]:
    host, _, port = address.rpartition(":")
    if not (host and "/" not in host and port.isdecimal() and int(port) < 2**16):
        raise BadInput(f"--address takes the HOST:PORT of a Ray cluster's head, not {address!r}.")
    with patch.dict(os.environ, DISCREET):
        with needs_extra("rllib"):
            import ray  # noqa: F401
        try:
            # Ray itself would keep trying for minutes.
            socket.create_connection((host.strip("[]"), int(port)), PATIENCE_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise BadInput(f"No Ray cluster answers at {address}: {error}") from None
        with _session(address):
            yield


@contextmanager
def _session(address: str, **options: Any) -> Iterator[None]:
    import ray

    # Ray passes on what its workers print, and stdout is for results.
    with redirect_stdout(sys.stderr):
        try:
            session = ray.init(address, logging_level=logging.ERROR, **options)
        except (OSError, RuntimeError, ray.exceptions.RayError) as error:
            raise BadInput(f"Could not connect to Ray at {address}: {error}") from None
        with session:
            yield
