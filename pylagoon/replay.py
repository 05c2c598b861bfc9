"""A link holds a run's world, seed, settings and commands. Opening it plays them again."""

import warnings
from urllib.parse import parse_qs

from pylagoon.core import link
from pylagoon.core.errors import BadInput, Caveat
from pylagoon.core.runfile import RUNTIME, Departure
from pylagoon.run import Run

LOCAL_SITE = "http://127.0.0.1:8000/"
_DEPARTURES: dict[Departure, str] = {
    "code": "Code has changed this run",
    "policy": "A policy file plays in this run",
    "rules": "This run began under earlier rules",
    "runtime": "This run has moved between the browser and Python",
}


def link_to(run: Run, site: str = LOCAL_SITE) -> str:
    """A link that plays `run` again on the site at this address."""
    if run.departure:
        cause = _DEPARTURES[run.departure]
        raise BadInput(f"{cause}, so a link cannot replay it. Save it as a file.")
    return f"{site}?world={run.name}#run={link.encode(run.header, run.digest())}"


def open_link(address: str) -> Run:
    """Play a link to its end.

    >>> run = Run("automaton", seed=3)
    >>> run.advance(20)
    >>> open_link(link_to(run)).digest() == run.digest()
    True
    """
    replay = Replay(address)
    run = replay.start()
    while not replay.is_over(run):
        replay.step(run)
    replay.confirm(run)
    return run


class Replay:
    """Sends a link's commands to a run, each at its tick. The run's own log is the cursor."""

    def __init__(self, address: str) -> None:
        parts = parse_qs(address.strip().partition("#")[2])
        if "run" not in parts:
            raise BadInput("This link holds no run: the part from #run= on is missing.")
        self._header, self._digest = link.decode(parts["run"][0])

    @property
    def end(self) -> int:
        return self._header.tick

    def start(self) -> Run:
        run = Run.at_start_of(self._header)
        self._send_due(run)
        if self._header.rules != run.world.rules_version:
            _caveat("This link was made under earlier rules, so it will play differently.")
        elif self._header.runtime != RUNTIME:
            _caveat("Python and the browser round differently, so this replay will drift.")
        return run

    def step(self, run: Run) -> None:
        run.step()
        self._send_due(run)

    def is_over(self, run: Run) -> bool:
        return run.tick >= self.end

    def confirm(self, run: Run) -> bool:
        """Whether the run ended as it was shared. An unexplained difference is a `Caveat`."""
        same = run.digest() == self._digest
        explained = (self._header.rules, self._header.runtime) != (run.world.rules_version, RUNTIME)
        if not (same or explained):
            _caveat("This replay did not end as the shared run did.")
        return same

    def _send_due(self, run: Run) -> None:
        log = self._header.log
        while run.commands_sent < len(log) and log[run.commands_sent].tick <= run.tick:
            entry = log[run.commands_sent]
            try:
                run.send(entry.name, **entry.args)
            except BadInput as error:
                raise BadInput(f"The link's command at tick {entry.tick} failed. {error}") from None


def _caveat(message: str) -> None:
    warnings.warn(message, Caveat, stacklevel=4)
