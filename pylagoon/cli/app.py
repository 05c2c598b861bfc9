"""The commands."""

import contextlib
import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

from pylagoon.cli import evaluate, output, site, survival, train
from pylagoon.cli.inputs import (
    AsJson,
    Assignments,
    Config,
    WorldName,
    given_settings,
    open_run,
    require_apart,
    require_writable,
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
def write_site(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    url: Annotated[str | None, typer.Option(help="Where it will be, for link previews.")] = None,
) -> None:
    """Write the static site to a folder, for any web server."""
    site.write(folder, url)
    print(f"The site is in {folder}")


@app.command("run")
def run_world(
    world: WorldName,
    seed: Annotated[int | None, typer.Option(help=f"{DEFAULT_SEED} if not given.")] = None,
    ticks: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Steps to take.")] = 2700,
    resume: Annotated[Path | None, typer.Option(help="Go on from a saved run.")] = None,
    link: Annotated[str | None, typer.Option(help="Replay a shared link, and go on.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the run at the end.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the metrics over time.")] = None,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Run a world without a picture, and print its metrics."""
    require_writable(save, csv)
    require_apart(csv, keep=(save, resume))
    run = open_run(world, seed, resume, given_settings(config, assignments), link)
    for done in output.with_progress(range(0, ticks, TICKS_BETWEEN_UPDATES), "Running"):
        run.advance(min(TICKS_BETWEEN_UPDATES, ticks - done))
    if save:
        run.save(save)
    if csv:
        csv.write_bytes(run.csv())
    figures: dict[str, str | float | None] = {**run.metrics()}
    figures.update(tick=run.tick, digest=run.digest())
    table = Table(f"{run.name}, seed {run.seed}", ("Metric", "Value"), list(figures.items()))
    output.print_results(figures, [table], as_json)


app.command("eval")(evaluate.evaluate)
app.command()(train.train)
app.command()(survival.export)
app.command()(survival.story)


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"pylagoon: {message}\n"
    try:
        app()
    except BadInput as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(message: str) -> None:
    print(f"pylagoon: {message}", file=sys.stderr)
    sys.exit(2)
