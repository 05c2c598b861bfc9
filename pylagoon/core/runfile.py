"""The run file: an archive of a run's state, with how it got there in the header."""

from pathlib import Path
from typing import Any

import msgspec

from pylagoon.core import archive
from pylagoon.core.archive import Archive
from pylagoon.core.state import State

FORMAT = "pylagoon-run"
VERSION = 1


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """One command of the log, and the tick after which it was sent."""

    tick: int
    name: str
    args: dict[str, Any]


class Header(msgspec.Struct, frozen=True):
    world: str
    seed: int
    # As they were at tick 0. Later changes are `set` commands in the log.
    settings: dict[str, Any]
    tick: int
    log: tuple[Entry, ...]
    format: str = FORMAT
    version: int = VERSION


class Snapshot(msgspec.Struct, frozen=True):
    """A whole run at one moment."""

    header: Header
    state: State


def write(snapshot: Snapshot, path: Path) -> None:
    archive.write(snapshot.header, snapshot.state, path)


def snapshot_in(file: Archive) -> Snapshot:
    return Snapshot(file.header_as(Header, FORMAT, VERSION), file.arrays)
