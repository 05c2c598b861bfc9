"""Time every world, under CPython or, with --browser, in Chromium."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).parent.parent))

from pylagoon import worlds
from pylagoon.cli import output, site
from pylagoon.cli.inputs import AsJson
from pylagoon.core.evaluation import Table
from tools.benchmarks import startup, timing
from tools.browser import chromium, run_in_pyodide, serving

BENCHMARKS = Path(timing.__file__).parent
TIMED_WORLDS = [name for name in worlds.NAMES if (BENCHMARKS / f"{name}.py").exists()]


def natively(names: list[str]) -> dict[str, float]:
    figures = {}
    for name in output.with_progress(names, "Timing"):
        figures.update(import_module(f"tools.benchmarks.{name}").measure(timing.quickest))
    return figures


def in_browser(names: list[str]) -> dict[str, float]:
    with serving(site.server(0)) as url, chromium() as browser:
        figures = {}
        if "lagoon" in names:
            figures = startup.measure(browser) | _time_page(browser, url)
        for name in output.with_progress(names, "Timing"):
            sources = [(BENCHMARKS / f"{module}.py").read_text() for module in ("timing", name)]
            source = "\n".join([*sources, "import json", "json.dumps(measure(quickest))"])
            figures.update(run_in_pyodide(browser, url, source))
    return figures


def _time_page(browser: Browser, url: str) -> dict[str, float]:
    """The front page as a visitor watches it."""
    with browser.new_page(viewport={"width": 480, "height": 300}) as page:
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.pylagoon")
        figures: dict[str, float] = page.evaluate((BENCHMARKS / "page.js").read_text())
        return figures


def main(
    browser: Annotated[bool, typer.Option("--browser", help="Time Pyodide in Chromium.")] = False,
    world: Annotated[list[str] | None, typer.Option(help="Only this world.")] = None,
    scaling: Annotated[bool, typer.Option("--scaling", help="Time ten times the work.")] = False,
    as_json: AsJson = False,
) -> None:
    names = ["scaling"] if scaling else world or TIMED_WORLDS
    figures = in_browser(names) if browser else natively(names)
    if as_json:
        output.print_json(figures)
    else:
        title = "Pyodide in Chromium" if browser else "CPython"
        output.print_tables([Table(title, ("Benchmark", "Figure"), list(figures.items()))])


if __name__ == "__main__":
    typer.run(main)
