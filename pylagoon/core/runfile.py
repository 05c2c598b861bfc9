"""The run file: a NumPy .npz archive of plain arrays, one of which holds a JSON header."""

import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from pylagoon.core.errors import BadInput
from pylagoon.core.state import State

FORMAT = "pylagoon-run"
VERSION = 1
MAX_UNPACKED_BYTES = 512 * 2**20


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
    """Write beside `path` and then rename, so that a crash never costs the old file."""
    header = np.frombuffer(msgspec.json.encode(snapshot.header), np.uint8)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, header=header, **snapshot.state)
        partial.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def read(path: Path) -> Snapshot:
    try:
        state = _unpack(path)
        header = msgspec.json.decode(state.pop("header").tobytes())
        if header["format"] != FORMAT:
            raise ValueError(header["format"])
        if header["version"] > VERSION:
            raise BadInput(f"{path} was saved by a newer pylagoon. Upgrade to open it.")
        return Snapshot(msgspec.convert(header, Header), state)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, MemoryError):
        raise BadInput(f"{path} is not a pylagoon run file, or is damaged.") from None


def _unpack(path: Path) -> State:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadInput(f"{path} would unpack to more than {MAX_UNPACKED_BYTES >> 20} MB.")
        state = {}
        for name in archive.namelist():
            with archive.open(name) as member:
                state[name.removesuffix(".npy")] = np.lib.format.read_array(member)
        return state
