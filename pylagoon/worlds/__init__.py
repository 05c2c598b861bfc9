"""The worlds: each folder here is one. A world is imported only when it is opened."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast

import msgspec
from msgspec.structs import asdict

from pylagoon.core.errors import unknown
from pylagoon.core.evaluation import Evaluation
from pylagoon.core.schema import parse
from pylagoon.core.world import Host, World

NAMES = tuple(folder.name for folder in iter_modules(__path__))


def _package(name: str) -> str:
    if name not in NAMES:
        raise unknown("world", name, NAMES)
    return f"{__name__}.{name}"


def world_class(name: str) -> type[World]:
    return cast("type[World]", import_module(f"{_package(name)}.world").WORLD)


def host() -> str:
    """The world that plays policy files."""
    return next(name for name in NAMES if issubclass(world_class(name), Host))


def evaluation(name: str) -> Evaluation:
    return cast("Evaluation", import_module(f"{_package(name)}.evaluation"))


def settings_for(name: str, given: Mapping[str, Any]) -> msgspec.Struct:
    """A world's settings: the defaults, then the preset's values, then the given ones."""
    world = world_class(name)
    chosen = asdict(parse(world.settings_type, given, "setting"))
    return parse(world.settings_type, {**_preset(name, chosen), **given}, "setting")


def unusual(name: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The fewest of `settings` from which `settings_for` gives them all."""
    usual = {**asdict(settings_for(name, {})), **_preset(name, settings)}
    return {key: value for key, value in settings.items() if value != usual[key]}


def _preset(name: str, settings: Mapping[str, Any]) -> Mapping[str, Any]:
    return world_class(name).presets.get(settings.get("preset", ""), {})
