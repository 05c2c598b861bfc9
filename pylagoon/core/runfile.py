"""The run file: an archive of a run's state, with how it got there in the header."""

import sys
from typing import Any, Literal

import msgspec

from pylagoon.core.archive import Archive
from pylagoon.core.state import State

FORMAT = "pylagoon-run"
VERSION = 1
# Floating-point libraries differ between these, so a replay is exact only on the same one.
RUNTIME = "pyodide" if sys.platform == "emscripten" else "cpython"

# What has changed a run besides its logged commands.
Departure = Literal["code", "policy", "rules", "runtime"]


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """One command of the log, and the tick after which it was sent."""

    tick: int
    name: str
    args: dict[str, Any]


class Header(msgspec.Struct, frozen=True):
    world: str
    # The world's `rules_version`.
    rules: int
    seed: int
    # As they were at tick 0. Later changes are `set` commands in the log.
    settings: dict[str, Any]
    tick: int
    log: tuple[Entry, ...]
    departure: Departure | None = None
    runtime: str = RUNTIME
    format: str = FORMAT
    version: int = VERSION


class Snapshot(msgspec.Struct, frozen=True):
    """A whole run at one moment."""

    header: Header
    state: State


def snapshot_in(file: Archive) -> Snapshot:
    return Snapshot(file.header_as(Header, FORMAT, VERSION), file.arrays)
