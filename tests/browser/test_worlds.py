"""Moving between worlds, and staying for long."""

import re

import pytest
from playwright.sync_api import expect

from pylagoon.worlds import NAMES

HEAP_BYTES = "pyodide._module.HEAPU8.length"
ON_GPU = "({...pylagoon.app.stage.renderer.info.memory})"


def test_the_switcher_visits_every_world_on_one_python(new_tab):
    with new_tab(size=(860, 200)) as tab:
        tab.open("capture&world=lagoon")
        first = tab.digest()
        for world in sorted(NAMES, key="lagoon".__eq__):
            tab.page.get_by_role("navigation").get_by_role("button", name=world.title()).click()
            expect(tab.page).to_have_url(re.compile(f"world={world}"))
            assert tab.metrics()["tick"] == 0
            assert tab.layout_faults() == []
        assert (tab.digest(), len(tab.page.workers)) == (first, 1)


def expose_pyodide(route):
    source = route.fetch().text().replace("return pyodide;", "return globalThis.pyodide = pyodide;")
    route.fulfill(body=source, content_type="text/javascript")


@pytest.mark.slow
def test_memory_stays_flat_over_an_hour_and_fifty_switches(new_tab):
    def pass_minutes(minutes):
        # A frame for every sixth of a second: one leaked would soon outgrow the heap.
        script = "async (count) => { while (count--) await pylagoon.session.advance(5); }"
        tab.page.evaluate(script, 360 * minutes)

    def switch(times):
        for world in [*NAMES * (times // len(NAMES)), "lagoon"]:
            tab.page.evaluate("world => pylagoon.app.visit(world)", world)
            tab.advance(1)
        return worker.evaluate(HEAP_BYTES), tab.page.evaluate(ON_GPU)

    with new_tab(size=(96, 60)) as tab:
        tab.page.route("**/runtime/pyodide.js", expose_pyodide)
        tab.open("capture&swims=2&horizon=2&check_pairs=2")
        (worker,) = tab.page.workers
        pass_minutes(2)
        heap = worker.evaluate(HEAP_BYTES)
        pass_minutes(58)
        assert worker.evaluate(HEAP_BYTES) == heap
        assert switch(12) == switch(51)
