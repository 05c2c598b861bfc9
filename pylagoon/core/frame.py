"""A frame is one buffer of named arrays. The page builds its views from the same declaration."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Field(NamedTuple):
    name: str
    dtype: Literal["float32", "int32", "int16", "uint8"]
    shape: tuple[int, ...]
    # How the page shows a moment between two ticks. Only float32 fields can be blended.
    blend: Literal["step", "linear", "angle"] = "step"


class Layout:
    """Where each field lies in the buffer."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = fields
        self._dtype = np.dtype([(f.name, f.dtype, f.shape) for f in fields], align=True)

    def describe(self) -> list[dict[str, Any]]:
        places = self._dtype.fields
        assert places
        return [{**field._asdict(), "offset": places[field.name][1]} for field in self._fields]

    def pack(self, values: Mapping[str, ArrayLike]) -> bytes:
        record = np.zeros((), self._dtype)
        for field in self._fields:
            record[field.name] = values[field.name]
        return record.tobytes()
