"""Options that several commands share, and how their text becomes values."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any

import typer
import yaml

from pylagoon.core.errors import BadInput, quoted
from pylagoon.core.schema import parse
from pylagoon.replay import open_link
from pylagoon.run import DEFAULT_SEED, Run, Start
from pylagoon.worlds import NAMES

WorldName = Annotated[str, typer.Argument(metavar="WORLD", help=f"One of: {', '.join(NAMES)}.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
]
Config = Annotated[Path | None, typer.Option(help="A YAML file of settings. --set overrides it.")]
Address = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Work on this Ray cluster.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")]


def given_settings(config: Path | None, assignments: list[str] | None) -> dict[str, Any]:
    settings = _read_yaml(config) if config else {}
    for assignment in assignments or []:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BadInput(f"--set takes KEY=VALUE, not {assignment!r}.")
        settings[key.strip()] = value.strip()
    return settings


def seed_list(text: str) -> list[int]:
    seeds = [parse(Start, {"seed": part}, "argument").seed for part in text.split(",")]
    if len(set(seeds)) < len(seeds):
        raise BadInput("--seeds names a seed twice, which would count it twice.")
    return seeds


def require_writable(*paths: Path | None) -> None:
    """Refuse now, rather than after the work is done."""
    for path in filter(None, paths):
        if path.is_dir() or not path.parent.is_dir():
            raise BadInput(f"Cannot write {path}: give a file in a folder that exists.")
        try:
            # A device, such as /dev/stdout, is written in place.
            if path.is_file() or not path.exists():
                TemporaryFile(dir=path.resolve().parent).close()
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def require_apart(*outputs: Path | None, keep: Iterable[Path | None]) -> None:
    """Refuse outputs that would overwrite each other, or a file to keep."""
    taken = {path.resolve() for path in keep if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise BadInput(f"That would overwrite {path}. Give each output a file of its own.")
        taken.add(path.resolve())


def seed_apart(seed: int | None, given: dict[str, Any]) -> tuple[int | None, dict[str, Any]]:
    """The seed of --seed or else of the settings, if either has one, and the other settings."""
    settings = dict(given)
    among_settings = settings.pop("seed", None)
    chosen = among_settings if seed is None else seed
    if chosen is None:
        return None, settings
    return parse(Start, {"seed": chosen}, "argument").seed, settings


def open_run(
    world: str,
    seed: int | None,
    resume: Path | None,
    settings: dict[str, Any],
    link: str | None = None,
) -> Run:
    """A new run, or a saved or shared one with any live settings changed."""
    seed, settings = seed_apart(seed, settings)
    if resume and link:
        raise BadInput("Give --resume or --link, and not both.")
    if link:
        run = open_link(link)
    elif resume:
        run = Run.load(resume)
    else:
        return Run(world, DEFAULT_SEED if seed is None else seed, **settings)
    if run.name != world or seed not in (None, run.seed):
        source = resume or "The link"
        raise BadInput(f"{source} holds {run.name} with seed {run.seed}, and keeps both.")
    if settings:
        run.send("set", **settings)
    return run


def _read_yaml(path: Path) -> dict[str, Any]:
    """Values stay text, to be read as those of --set are. YAML would take 010 for 8."""
    try:
        root = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput(f"{path} is not valid YAML: {error}") from None
    if root is None or not root.value:
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise BadInput(f"{path} must hold lines such as `weather: rain`.")
    settings = {}
    for key, value in root.value:
        place = f"{path}, line {key.start_mark.line + 1}"
        if not all(isinstance(node, yaml.ScalarNode) for node in (key, value)):
            raise BadInput(f"{place}: give one name and one value, such as `weather: rain`.")
        if key.value in settings:
            raise BadInput(f"{place}: {quoted(key.value)} is given twice.")
        settings[key.value] = value.value
    return settings
