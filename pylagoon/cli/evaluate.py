"""`pylagoon eval`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from pylagoon import worlds
from pylagoon.cli import comparison, output, survival
from pylagoon.cli.inputs import (
    Address,
    AsJson,
    Assignments,
    Config,
    WorldName,
    given_settings,
    require_apart,
    require_writable,
    seed_list,
)
from pylagoon.cli.jobs import on_cluster, on_processes
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Each, Table

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def evaluate(
    world: WorldName,
    seeds: Annotated[str | None, typer.Option(help="Such as 1,2,3.")] = None,
    policy: Annotated[Path | None, typer.Option(help="Measure a trained survival policy.")] = None,
    compare: Annotated[
        list[str] | None, typer.Option(metavar="KEY=A,B", help="Compare values of one setting.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=1024, help="Processes to measure on.")] = 1,
    address: Address = None,
    csv: Annotated[Path | None, typer.Option(help="Write the figures.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw a comparison: PNG, SVG or PDF.")] = None,
    assignments: Assignments = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Train from nothing on several seeds, and measure what was learned."""
    given = given_settings(config, assignments)
    evaluation = worlds.evaluation(world)
    chosen = None if seeds is None else seed_list(seeds)
    if policy and (world != "survival" or chosen or compare is not None):
        raise BadInput(
            "--policy is for survival, and trains nothing, so it takes no --seeds or --compare."
        )
    require_writable(csv, plot)
    require_apart(csv, plot, keep=(policy, config))
    if plot and plot.suffix.lower() not in PLOT_SUFFIXES:
        raise BadInput(f"--plot {plot} must end in one of: {', '.join(PLOT_SUFFIXES)}.")
    if address is not None and jobs > 1:
        raise BadInput("Give --jobs for this machine or --address for a cluster, not both.")
    place = on_processes(jobs) if address is None else on_cluster(address)
    if compare is not None:
        _compare(comparison.plan(world, given, compare), chosen, place, csv, plot, as_json)
        return
    if plot:
        raise BadInput("--plot draws a comparison, so it needs --compare KEY=A,B.")

    settings = worlds.settings_for(world, given)
    with place as each:
        if policy:
            results = survival.evaluate_saved(policy, given, each)
        else:
            results = evaluation.evaluate(chosen or evaluation.SEEDS, settings, each)
    with _then_printing(results, evaluation.tables(results), as_json):
        if csv:
            figures = dict(_flattened(results))
            output.write_csv(csv, {"figure": list(figures), "value": list(figures.values())})


def _compare(
    plan: comparison.Plan,
    seeds: list[int] | None,
    place: AbstractContextManager[Each],
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    if plot:
        # Before the work, since Matplotlib may be missing.
        from pylagoon.cli.plot import write as write_plot
    with place as each:
        found = comparison.carry_out(plan, seeds, each)
    with _then_printing(found.as_json(), found.tables(), as_json):
        if csv:
            output.write_csv(csv, found.columns())
        if plot:
            write_plot(found, plot)
    if found.changes_nothing():
        warning = (
            f"Every {plan.setting} gave the same figures. The evaluation may fix or ignore it."
        )
        print(f"pylagoon: {warning}", file=sys.stderr)


@contextmanager
def _then_printing(
    results: dict[str, Any], tables: Sequence[Table], as_json: bool
) -> Iterator[None]:
    """Write files within this: then neither a closed pipe nor a full disk loses the results."""
    try:
        yield
    finally:
        output.print_results(results, tables, as_json)


def _flattened(results: Any, *path: str) -> Iterator[tuple[str, Any]]:
    """Every figure under its dotted path, such as `shocks.learner.structured_interval.0`."""
    if not isinstance(results, dict | list):
        yield ".".join(path), results
        return
    for key, part in results.items() if isinstance(results, dict) else enumerate(results):
        yield from _flattened(part, *path, str(key))
