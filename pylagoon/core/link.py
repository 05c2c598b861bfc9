"""How a run's header, without its state, becomes the short text that a link carries."""

import base64
import binascii
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from pylagoon.core.errors import BadInput
from pylagoon.core.runfile import Entry, Header

VERSION = 1
# Browsers take more, but Safari stops at about 80,000.
MOST_CHARACTERS = 64_000
MOST_UNPACKED_BYTES = 2 * 2**20
MOST_COMMANDS = 100_000
_TOO_LONG = f"A link holds at most {MOST_CHARACTERS:,} characters and {MOST_COMMANDS:,} commands"
_MOST_DECIMALS = 4


class _Steps(msgspec.Struct, array_like=True):
    """Short decimals as whole steps from one to the next. A pointer's path packs well so."""

    decimals: Annotated[int, msgspec.Meta(ge=0, le=_MOST_DECIMALS)]
    steps: list[int]


class _Kind(msgspec.Struct, array_like=True):
    """Every command of one name and the same argument names, an argument to a column."""

    name: str
    columns: dict[str, dict[str, list[Any]] | _Steps]


class _Packed(msgspec.Struct):
    version: int
    header: Header
    digest: str
    kinds: list[_Kind]
    # For each command, its kind and the ticks since the one before.
    order: list[Annotated[int, msgspec.Meta(ge=0)]]
    waits: list[Annotated[int, msgspec.Meta(ge=0)]]


class _Label(msgspec.Struct):
    version: int


def encode(header: Header, digest: str) -> str:
    alike: dict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    for entry in header.log:
        alike[entry.name, *entry.args].append(entry.args)
    numbers = {shape: number for number, shape in enumerate(alike)}
    kinds = [
        _Kind(name, {key: _column([args[key] for args in rows]) for key in keys})
        for (name, *keys), rows in alike.items()
    ]
    order = [numbers[entry.name, *entry.args] for entry in header.log]
    waits = _differences([entry.tick for entry in header.log])
    packed = _Packed(VERSION, replace(header, log=()), digest, kinds, order, waits)
    unpacked = msgspec.json.encode(packed)
    text = base64.urlsafe_b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    fits = len(unpacked) <= MOST_UNPACKED_BYTES and len(order) <= MOST_COMMANDS
    if not fits or len(text) > MOST_CHARACTERS:
        raise BadInput(f"{_TOO_LONG}, and this run needs more. Save it as a file.")
    return text


def decode(text: str) -> tuple[Header, str]:
    """The header, and the digest that the run had at its last tick."""
    try:
        unpacked = _unpack(text)
        if msgspec.json.decode(unpacked, type=_Label).version > VERSION:
            raise BadInput("This link was made by a newer pylagoon. Upgrade to open it.")
        packed = msgspec.json.decode(unpacked, type=_Packed)
        if len(packed.order) > MOST_COMMANDS:
            raise BadInput(f"{_TOO_LONG}.")
        return replace(packed.header, log=tuple(_entries(packed))), packed.digest
    except BadInput:
        raise
    except (binascii.Error, zlib.error, ArithmeticError, LookupError, RuntimeError, ValueError):
        raise BadInput("This link is cut short or damaged.") from None


def _unpack(text: str) -> bytes:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"{_TOO_LONG}.")
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MOST_UNPACKED_BYTES + 1)
    if len(unpacked) > MOST_UNPACKED_BYTES:
        raise BadInput(f"This link would unpack to more than {MOST_UNPACKED_BYTES >> 20} MB.")
    if not unpacker.eof:
        raise ValueError("cut short")
    return unpacked


def _entries(packed: _Packed) -> Iterator[Entry]:
    readers = [
        (kind.name, {key: iter(_values(column)) for key, column in kind.columns.items()})
        for kind in packed.kinds
    ]
    for number, tick in zip(packed.order, accumulate(packed.waits), strict=True):
        name, columns = readers[number]
        yield Entry(tick, name, {key: next(values) for key, values in columns.items()})


def _column(values: list[Any]) -> dict[str, list[Any]] | _Steps:
    if all(isinstance(value, float) for value in values):
        for decimals in range(_MOST_DECIMALS + 1):
            steps = _Steps(decimals, _differences([round(v * 10**decimals) for v in values]))
            # As text, so that not even the sign of a zero is lost.
            if repr(_values(steps)) == repr(values):
                return steps
    return {"values": values}


def _values(column: dict[str, list[Any]] | _Steps) -> list[Any]:
    if isinstance(column, _Steps):
        return [whole / 10**column.decimals for whole in accumulate(column.steps)]
    return column["values"]


def _differences(numbers: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *numbers])]
