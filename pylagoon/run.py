"""A run is a world, a seed, settings and a log of commands."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
import numpy as np
from msgspec.structs import asdict

from pylagoon import worlds
from pylagoon.core import archive, runfile, state
from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.history import CAPACITY, History
from pylagoon.core.runfile import Entry, Header, Snapshot
from pylagoon.core.schema import about, options, parse
from pylagoon.core.world import Metrics

DEFAULT_SEED = 1


class Start(msgspec.Struct):
    seed: Annotated[int, about("Picks the world and all that happens by chance", 0, 2**32 - 1)]


class Advance(msgspec.Struct):
    ticks: Annotated[int, about("Fixed steps to take", 0, 2**31 - 1)]


class Run(state.Stateful):
    """One world, stepped in fixed ticks. The same seed, settings and commands give the same run.

    >>> run = Run("lagoon", seed=7, weather="rain")
    >>> run.send("feed", x=8.0, y=5.0)
    >>> run.advance(90)
    >>> run.metrics()["generation"]
    2
    """

    def __init__(self, world: str, /, seed: int = DEFAULT_SEED, **settings: Any) -> None:
        self._name = world
        self._seed = parse(Start, {"seed": seed}, "argument").seed
        self._first_settings = self._settings = worlds.settings_for(world, settings)
        self._log: list[Entry] = []
        self.tick = 0
        self.world = worlds.world_class(world)(self._seed, self._settings)
        self.history = History(self.world.metrics(), self.world.history_every)

    @property
    def name(self) -> str:
        return self._name

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, as it is now."""
        return asdict(self._settings)

    @property
    def log(self) -> tuple[Entry, ...]:
        """The commands that were carried out, oldest first."""
        return tuple(self._log)

    def advance(self, ticks: int = 1) -> None:
        for _ in range(parse(Advance, {"ticks": ticks}, "argument").ticks):
            self.world.tick()
            self.tick += 1
            if self.tick % self.history.every == 0:
                self.history.add(self.tick, self.world.metrics())

    def send(self, name: str, /, **args: Any) -> None:
        """Carry out one of the world's commands now, or `set` to change live settings."""
        if name == "set":
            settings = self._changed(self._settings, args)
            self.world.retune(settings)
            self._settings = settings
            args = {key: getattr(settings, key) for key in args}
        elif name in self.world.commands:
            command = parse(self.world.commands[name], args, "argument")
            self.world.apply(command)
            args = asdict(command)
        else:
            raise unknown("command", name, ["set", *self.world.commands])
        self._log.append(Entry(self.tick, name, args))

    def _changed(self, settings: msgspec.Struct, changes: Mapping[str, Any]) -> msgspec.Struct:
        changed = parse(type(settings), {**asdict(settings), **changes}, "setting")
        for key in changes:
            differs = getattr(changed, key) != getattr(settings, key)
            if differs and not options(type(settings))[key].live:
                raise BadInput(f"{key} cannot change during a run. Start a new run with it.")
        return changed

    def metrics(self) -> Metrics:
        return self.world.metrics()

    def digest(self) -> str:
        """A hash of the whole state, and of the settings."""
        settings = np.frombuffer(msgspec.json.encode(self._settings), np.uint8)
        return state.digest({**state.state_of(self), "settings": settings})

    def snapshot(self) -> Snapshot:
        header = Header(self._name, self._seed, asdict(self._first_settings), self.tick, self.log)
        return Snapshot(header, state.state_of(self))

    def restore(self, snapshot: Snapshot) -> None:
        """Become the run that `snapshot` holds. If it is refused, nothing changes."""
        header = snapshot.header
        run = Run(header.world, header.seed, **header.settings)
        for entry in header.log:
            if entry.name == "set":
                run._settings = run._changed(run._settings, entry.args)
        run.world.retune(run._settings)
        run._log = list(header.log)
        state.restore(run, snapshot.state)
        if not (0 < run.history.count <= CAPACITY and run.history.every > 0):
            raise BadInput("The state does not fit this world: its history is out of range.")
        run.world.verify()
        vars(self).update(vars(run))

    def save(self, path: str | PathLike[str]) -> None:
        runfile.write(self.snapshot(), Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        run = cls.__new__(cls)
        run.restore(runfile.snapshot_in(archive.read(Path(path))))
        return run

    # `copy` and `multiprocessing` must go through a snapshot, or views of arrays would come loose.
    __getstate__ = snapshot
    __setstate__ = restore
