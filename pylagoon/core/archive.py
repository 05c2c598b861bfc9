"""pylagoon's files: a NumPy .npz archive of plain arrays, one of which holds a JSON header."""

import math
import os
import shutil
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from pylagoon.core.errors import BadInput
from pylagoon.core.state import Array, State

MOST_BYTES = 512 * 2**20
MOST_ARRAYS = 2000
_MOST_PREAMBLE = 10_000  # NumPy's limit on the bytes that give an array's shape and type
# What the zip, .npy and JSON readers raise at a file that is not what they expect.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, tokenize.TokenError, EOFError, KeyError, OSError,
    RuntimeError, SyntaxError, TypeError, ValueError,
)  # fmt: skip

Header = TypeVar("Header", bound=msgspec.Struct)


class _Label(msgspec.Struct):
    """What every header has."""

    format: str
    version: int


class Archive(NamedTuple):
    """A file that has been read. `name` is for messages."""

    name: str
    format: str
    version: int
    header: bytes
    arrays: State

    def header_as(self, kind: type[Header], format: str, version: int) -> Header:
        """The header, if the file has this format in no newer a version."""
        if self.format != format:
            raise BadInput(f"{self.name} is a {self.format[:40]} file, not a {format} file.")
        if self.version > version:
            raise BadInput(f"{self.name} was saved by a newer pylagoon. Upgrade to open it.")
        try:
            return msgspec.json.decode(self.header, type=kind)
        except msgspec.DecodeError as error:
            raise BadInput(f"{self.name} has a damaged header: {error}.") from None


def write(header: msgspec.Struct, arrays: State, path: Path) -> None:
    """`header` must have the fields `format` and `version`."""
    with replacing(path) as partial, partial.open("wb") as file:
        pack(header, arrays, file)
        file.flush()
        os.fsync(file.fileno())


def pack(header: msgspec.Struct, arrays: State, file: IO[bytes], compressed: bool = True) -> None:
    text = np.frombuffer(msgspec.json.encode(header), np.uint8)
    if sum(array.nbytes + _MOST_PREAMBLE for array in (text, *arrays.values())) > MOST_BYTES:
        raise BadInput(f"This would not open again: a file holds at most {MOST_BYTES >> 20} MB.")
    save = np.savez_compressed if compressed else np.savez
    save(file, allow_pickle=False, header=text, **arrays)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place beside `path`, renamed at the end, so that a crash never costs the old file."""
    target = path.resolve()  # a symbolic link stays one
    if target.exists() and not target.is_file():
        raise BadInput(f"Cannot write {path}: it is a folder or a device, not a file.")
    partial = target.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        yield partial
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def read(path: Path) -> Archive:
    with path.open("rb") as file:
        return unpack(file, path.name)


def unpack(file: IO[bytes], name: str) -> Archive:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise BadInput(f"{name} would unpack to more than {MOST_BYTES >> 20} MB.")
            if len(members) > MOST_ARRAYS:
                raise BadInput(f"{name} holds more than {MOST_ARRAYS:,} arrays.")
            arrays = {m.filename.removesuffix(".npy"): _array(archive, m) for m in members}
        header = arrays.pop("header").tobytes()
        label = msgspec.json.decode(header, type=_Label)
    except BadInput:
        raise
    except _DAMAGE:
        raise BadInput(f"{name} is not a pylagoon file, or is damaged.") from None
    return Archive(name, label.format, label.version, header, arrays)


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Array:
    # Only these two are unpacked a piece at a time, and so stop at the size that they declare.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unknown compression")
    with archive.open(member) as file:
        # NumPy allocates what the shape asks for before it reads.
        np.lib.format.read_magic(file)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        if math.prod(shape) * dtype.itemsize != member.file_size - file.tell():
            raise ValueError("the shape and the size disagree")
        file.seek(0)
        array: np.ndarray[Any, Any] = np.lib.format.read_array(file)
        return array
