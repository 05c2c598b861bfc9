"""Write docs/settings.md from the worlds' own declarations."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from pylagoon import worlds
from pylagoon.core.schema import options
from pylagoon.rllib.settings import Tuning

PAGE = Path(__file__).parent.parent / "docs/settings.md"
OPENING = """# Settings and commands

`tools/reference.py` writes this page from the code.

Give a setting in the page's URL (`?weather=rain`), with `--set weather=rain`, in a YAML file, or
to `Run`. A live one can also change during a run, with the command `set`.
"""


def _settings(title: str, declared: type[Struct]) -> Iterator[str]:
    yield f"## {title}\n"
    yield "| Setting | Default | Allowed | Live | Meaning |\n|---|---|---|---|---|"
    for option in options(declared).values():
        default = f"{option.default} {option.unit}".strip()
        live = "yes" if option.live else ""
        yield f"| `{option.name}` | {default} | {option.allowed} | {live} | {option.help} |"


def _world(name: str) -> Iterator[str]:
    world = worlds.world_class(name)
    yield from _settings(name, world.settings_type)
    for preset, values in world.presets.items():
        if values:
            changes = ", ".join(f"`{key}={value}`" for key, value in values.items())
            yield f"\n`preset={preset}` means {changes}, unless you give those too."
    yield "\n| Command | Arguments | Effect |\n|---|---|---|"
    for command, struct in world.commands.items():
        arguments = "; ".join(f"`{each.name}`: {each.allowed}" for each in options(struct).values())
        yield f"| `{command}` | {arguments} | {' '.join((struct.__doc__ or '').split())} |"
    yield ""


def text() -> str:
    of_worlds = [line for name in worlds.NAMES for line in _world(name)]
    return "\n".join([OPENING, *of_worlds, *_settings("Training on RLlib", Tuning), ""])


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
