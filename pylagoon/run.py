"""A run is a world, a seed, settings and a log of commands."""

import io
import warnings
from collections.abc import Mapping
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import IO, Annotated, Any, Self

import msgspec
import numpy as np
from msgspec.structs import asdict

from pylagoon import worlds
from pylagoon.core import archive, runfile, state
from pylagoon.core.errors import BadInput, Caveat, unknown
from pylagoon.core.history import History
from pylagoon.core.runfile import RUNTIME, Departure, Entry, Header, Snapshot
from pylagoon.core.schema import about, options, parse
from pylagoon.core.world import Host, Metrics

DEFAULT_SEED = 1
# The array of a snapshot that holds an adopted policy file, byte for byte.
GUEST = "guest"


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
        self._guest = b""
        self._departure: Departure | None = None
        self.tick = 0
        self.world = worlds.world_class(world)(self._seed, self._settings)
        self.history = History(self.world.metrics(), self.world.history_every)
        self._paths = tuple(state.live_state(self))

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

    @property
    def commands_sent(self) -> int:
        return len(self._log)

    @property
    def departure(self) -> Departure | None:
        """What first changed the run besides its commands. After that no link can replay it."""
        return self._departure

    @property
    def header(self) -> Header:
        """How the run got here."""
        began = self._name, self.world.rules_version, self._seed, asdict(self._first_settings)
        return Header(*began, self.tick, self.log, self._departure)

    def advance(self, ticks: int = 1) -> None:
        for _ in range(parse(Advance, {"ticks": ticks}, "argument").ticks):
            self.step()

    def step(self) -> None:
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

    def adopt(self, path: str | PathLike[str]) -> None:
        """Show the policy in a policy file. The run's own goes on learning."""
        self._host(archive.read(Path(path)))
        self._guest = Path(path).read_bytes()
        self.depart("policy")

    def _host(self, policy: archive.Archive) -> None:
        if not isinstance(self.world, Host):
            raise BadInput(f"The {self._name} cannot play {policy.name}. Open its own world first.")
        self.world.adopt(policy)

    def depart(self, cause: Departure) -> None:
        """Note that something besides its commands has changed the run."""
        self._departure = self._departure or cause

    def metrics(self) -> Metrics:
        return self.world.metrics()

    def csv(self) -> bytes:
        """The metrics over time, up to this very tick."""
        return self.history.csv(self.tick, self.metrics())

    def digest(self) -> str:
        """A hash of the whole state, and of the settings."""
        settings = np.frombuffer(msgspec.json.encode(self._settings), np.uint8)
        return state.digest({**self._live_state(), "settings": settings})

    def _live_state(self) -> state.State:
        guest = {GUEST: np.frombuffer(self._guest, np.uint8)} if self._guest else {}
        return state.at_paths(self, self._paths) | guest

    def snapshot(self) -> Snapshot:
        arrays = {path: array.copy() for path, array in self._live_state().items()}
        return Snapshot(self.header, arrays)

    @classmethod
    def at_start_of(cls, header: Header) -> Self:
        """Tick 0 of the run that `header` tells of."""
        world = worlds.world_class(header.world)
        if header.rules > world.rules_version:
            raise BadInput("This run was made by a newer pylagoon. Upgrade to open it.")
        ticks = [0, *(entry.tick for entry in header.log), header.tick]
        if any(before > after for before, after in pairwise(ticks)):
            raise BadInput("This run's commands are out of order, or come after its last tick.")
        parse(Advance, {"ticks": header.tick}, "argument")
        for name in {entry.name for entry in header.log} - {"set", *world.commands}:
            raise unknown("command", name, ["set", *world.commands])
        settings = worlds.settings_for(header.world, header.settings)
        return cls(header.world, header.seed, **asdict(settings))

    def restore(self, snapshot: Snapshot) -> None:
        """Become the run that `snapshot` holds. If it is refused, nothing changes."""
        header, arrays = snapshot.header, dict(snapshot.state)
        run = Run.at_start_of(header)
        changes = [entry.args for entry in header.log if entry.name == "set"]
        newest = {key: value for change in changes for key, value in change.items()}
        run._settings = run._changed(run._settings, newest)
        run.world.retune(run._settings)
        run._log, run._departure = list(header.log), header.departure
        run._guest = arrays.pop(GUEST).tobytes() if GUEST in arrays else b""
        state.restore(run, arrays)
        if run.tick != header.tick or not run.history.is_sound():
            raise BadInput("The state does not fit this world: its tick or history is wrong.")
        run.world.verify()
        if run._guest:
            run._host(archive.unpack(io.BytesIO(run._guest), "the run's policy file"))
        if header.rules != run.world.rules_version:
            message = "This run was saved under earlier rules. It goes on under today's."
            warnings.warn(message, Caveat, stacklevel=2)
            run.depart("rules")
        if header.runtime != RUNTIME:
            run.depart("runtime")
        vars(self).update(vars(run))

    def save(self, path: str | PathLike[str]) -> None:
        archive.write(self.header, self._live_state(), Path(path))

    def pack(self, file: IO[bytes], compressed: bool = True) -> None:
        """Write the run file to a stream."""
        archive.pack(self.header, self._live_state(), file, compressed)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.unpack(archive.read(Path(path)))

    @classmethod
    def unpack(cls, file: archive.Archive) -> Self:
        snapshot = runfile.snapshot_in(file)
        run = cls.__new__(cls)
        try:
            run.restore(snapshot)
        except BadInput as error:
            raise BadInput(f"Cannot open {file.name}. {error}") from None
        if run.departure == "code":
            message = "Code changed this run. Its state is kept, but not a schedule or a function."
            warnings.warn(message, Caveat, stacklevel=2)
        return run

    # `copy` and `multiprocessing` must go through a snapshot, or views of arrays would come loose.
    __getstate__ = snapshot
    __setstate__ = restore
