"""The page's console, without the page."""

from pathlib import Path

import pytest

from pylagoon import Caveat, Run
from pylagoon.console import Console

EXAMPLES = [
    pytest.param(path.parent.name, cell.split("\n", 1)[1], id=cell.split("\n")[0])
    for path in sorted(Path(__file__).parents[1].glob("web/worlds/*/examples.py"))
    for cell in path.read_text().split("# %% ")[1:]
]


@pytest.fixture
def session(capsys):
    class Session:
        console = Console()

        def open(self, world, **settings):
            self.run = Run(world, **settings)
            self.console.attach(self.run)
            return self

        def execute(self, source):
            # Nothing here really waits, so one step of the coroutine finishes it.
            with pytest.raises(StopIteration):
                self.console.execute(source).send(None)
            return "".join(capsys.readouterr())

        def advance(self, ticks):
            for _ in range(ticks):
                self.run.step()
                self.console.after_tick()
            return "".join(capsys.readouterr())

    return Session().open("lagoon", swims=8)


def test_names_stay_and_the_last_value_is_shown(session):
    assert session.execute("async def twice(n): return 2 * n\nsize = np.int32(4)") == ""
    assert session.execute("print(run.tick)\nint(await twice(size))") == "0\n8\n"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x = 1\n1 / 0", "line 2, in <module>\n    1 / 0"),
        ("def", "SyntaxError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_shows_only_the_visitors_own_traceback(session, source, shown):
    printed = session.execute(source)
    assert shown in printed
    assert "console.py" not in printed


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("run.metrics(); run.world.trainer.habits.weights.sum()", False),
        ("run.world.trainer.habits.weights[0] = 1; 1 / 0", True),
        ("run.world.trainer.score = lambda eaten, **rest: eaten", True),
        ("every(1, print)", True),
        ("class Mine:\n    def __init__(self): self.best = 0", False),
    ],
)
def test_only_code_that_changes_the_run_marks_it(session, source, changes):
    session.execute(source)
    assert session.run.departure == ("code" if changes else None)


def test_a_changed_run_still_opens_and_says_what_it_has_not_kept(session, tmp_path):
    session.execute("run.best = 3; run.world.note = 'mine'; run.world.trainer.generation = 7")
    session.run.save(tmp_path / "run.npz")
    with pytest.warns(Caveat, match="not a schedule or a function"):
        run = Run.load(tmp_path / "run.npz")
    assert (run.departure, run.metrics()["generation"]) == ("code", 7)


def test_a_schedule_runs_until_it_is_stopped_or_fails(session):
    session.execute("every(0.1, lambda: print(run.tick))")
    assert session.advance(7) == "3\n6\n"
    session.execute("every(0.1, None); every(0.2, lambda: 1 / 0)")
    assert session.advance(20).count("ZeroDivisionError") == 1


def test_the_rays_learn_from_the_visitors_score(session):
    session.execute("run.world.trainer.score = lambda eaten, stung, effort, edge: 0 * eaten")
    session.advance(45)
    assert not session.run.world.trainer.habits.weights.any()
    session.execute("del run.world.trainer.score")
    session.advance(45)
    assert session.run.world.trainer.habits.weights.any()


@pytest.mark.parametrize(("world", "source"), EXAMPLES)
def test_every_example_prints_or_acts(session, world, source):
    printed = session.open(world).execute(source)
    printed += session.advance(100) if session.run.departure else ""
    assert printed or session.run.departure
    assert "Traceback" not in printed
