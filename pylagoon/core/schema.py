"""Settings and commands are msgspec structs. This module describes and validates them."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import inspect

from pylagoon.core.errors import BadInput, quoted, unknown

S = TypeVar("S", bound=msgspec.Struct)

_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}


def about(
    help: str,
    low: float | None = None,
    high: float | None = None,
    *,
    unit: str = "",
    live: bool = False,
) -> msgspec.Meta:
    """Annotate a field. Numbers need a range; a `live` setting may change during a run."""
    return msgspec.Meta(ge=low, le=high, description=help, extra={"unit": unit, "live": live})


def by_name(*commands: type[msgspec.Struct]) -> dict[str, type[msgspec.Struct]]:
    """A command is sent under its class's name, in lower case."""
    return {command.__name__.lower(): command for command in commands}


class Option(msgspec.Struct, frozen=True):
    """One field of a struct, as the page's controls and the docs need it."""

    name: str
    kind: str  # "int", "float", "bool" or "choice"
    help: str
    unit: str
    live: bool
    default: Any
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()

    @property
    def allowed(self) -> str:
        if self.kind == "choice":
            return "one of " + ", ".join(map(str, self.choices))
        if self.kind == "bool":
            return "true or false"
        noun = "a whole number" if self.kind == "int" else "a number"
        return f"{noun} from {self.low} to {self.high}"


@cache
def options(struct: type[msgspec.Struct]) -> dict[str, Option]:
    """Describe every field of `struct`, in order."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: _describe(field) for field in info.fields}


def _describe(field: inspect.Field) -> Option:
    meta = field.type
    assert isinstance(meta, inspect.Metadata), f"annotate {field.name} with about()"
    assert meta.extra and meta.extra_json_schema
    common: dict[str, Any] = {
        "name": field.name,
        "help": meta.extra_json_schema["description"],
        "default": None if field.required else field.default,
        **meta.extra,
    }
    match meta.type:
        case inspect.BoolType():
            return Option(kind="bool", **common)
        case inspect.LiteralType(values):
            return Option(kind="choice", choices=values, **common)
        case inspect.IntType(ge=low, le=high) if None not in (low, high):
            return Option(kind="int", low=low, high=high, **common)
        case inspect.FloatType(ge=least, le=most) if None not in (least, most):
            return Option(kind="float", low=least, high=most, **common)
    raise TypeError(f"{field.name} must be a bool, a Literal, or a number with a range")


def parse(struct: type[S], values: Mapping[str, Any], noun: str) -> S:
    """Build `struct` from values or their text, as a URL, a shell or a program gives them."""
    known = options(struct)
    for name in values:
        if name not in known:
            raise unknown(noun, name, known)
    fields = {}
    for name, option in known.items():
        if name in values:
            fields[name] = _convert(values[name], struct.__annotations__[name], option)
        elif option.default is None:
            raise BadInput(f"The {noun} {name!r} is missing: give {option.allowed}.")
    return struct(**fields)


def _convert(value: Any, annotation: Any, option: Option) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str) and option.kind == "bool":
        value = _SWITCHES.get(value.lower(), value)
    try:
        if isinstance(value, str) and option.kind in ("int", "float"):
            # Python reads numbers as people type them (".5", "+3"); JSON's grammar does not.
            return msgspec.convert(float(value), annotation, strict=False)
        return msgspec.convert(value, annotation, strict=False)
    except (msgspec.ValidationError, ValueError):
        raise BadInput(f"{option.name} must be {option.allowed}, not {quoted(value)}.") from None
