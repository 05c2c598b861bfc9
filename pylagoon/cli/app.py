"""The commands."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from pylagoon import worlds
from pylagoon.cli import output, site, survival
from pylagoon.cli.inputs import (
    AsJson,
    Assignments,
    Config,
    WorldName,
    given_settings,
    open_run,
    require_writable,
    seed_list,
)
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Table
from pylagoon.run import DEFAULT_SEED

TICKS_BETWEEN_UPDATES = 50

app = typer.Typer(
    help="Small worlds that teach themselves while you watch.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Serve the site to this computer alone."""
    with site.server(port) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"pylagoon is at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)", flush=True)
        server.serve_forever()


@app.command("site")
def write_site(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the static site to a folder, for any web server."""
    site.write(folder)
    print(f"The site is in {folder}")


@app.command("run")
def run_world(
    world: WorldName,
    seed: Annotated[int | None, typer.Option(help=f"{DEFAULT_SEED} if not given.")] = None,
    ticks: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Steps to take.")] = 2700,
    resume: Annotated[Path | None, typer.Option(help="Go on from a saved run.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the run at the end.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the metrics over time.")] = None,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Run a world without a picture, and print its metrics."""
    require_writable(save, csv)
    if csv and csv.resolve() in (path.resolve() for path in (save, resume) if path):
        raise BadInput(f"--csv {csv} would overwrite the saved run. Give it a file of its own.")
    run = open_run(world, seed, resume, given_settings(config, assignments))
    for done in output.with_progress(range(0, ticks, TICKS_BETWEEN_UPDATES), "Running"):
        run.advance(min(TICKS_BETWEEN_UPDATES, ticks - done))
    if save:
        run.save(save)
    if csv:
        output.write_csv(csv, run.history.columns())
    figures: dict[str, str | float | None] = {**run.metrics()}
    figures.update(tick=run.tick, digest=run.digest())
    if as_json:
        output.print_json(figures)
    else:
        title = f"{run.name}, seed {run.seed}"
        output.print_tables([Table(title, ("Metric", "Value"), list(figures.items()))])


@app.command("eval")
def evaluate(
    world: WorldName,
    seeds: Annotated[str | None, typer.Option(help="Such as 1,2,3.")] = None,
    policy: Annotated[Path | None, typer.Option(help="Measure a saved survival run.")] = None,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Train from nothing on several seeds, and measure what was learned."""
    given = given_settings(config, assignments)
    evaluation = worlds.evaluation(world)
    if policy is None:
        chosen = evaluation.SEEDS if seeds is None else seed_list(seeds)
        results = evaluation.evaluate(chosen, worlds.settings_for(world, given), output.each)
    elif world == "survival" and seeds is None:
        results = survival.evaluate_saved(policy, given)
    else:
        raise BadInput("--policy is for survival, and trains nothing, so it takes no --seeds.")
    if as_json:
        output.print_json(results)
    else:
        output.print_tables(evaluation.tables(results))


app.command()(survival.train)
app.command()(survival.story)


def main() -> None:
    try:
        app()
    except BadInput as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(message: str) -> None:
    print(f"pylagoon: {message}", file=sys.stderr)
    sys.exit(2)
