"""Moving between worlds, and staying for long."""

import re

import pytest
from playwright.sync_api import expect

from pylagoon.worlds import NAMES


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


@pytest.fixture
def tab(new_tab):
    with new_tab(size=(96, 60)) as tab:
        tab.page.route("**/runtime/pyodide.js", expose_pyodide)
        yield tab.open("capture&swims=2&horizon=2&check_pairs=2")


def heap_bytes(tab):
    return tab.page.workers[0].evaluate("pyodide._module.HEAPU8.length")


@pytest.mark.slow
def test_the_workers_memory_stays_flat_over_an_hour(tab):
    def pass_minutes(minutes):
        # Three frames a second: if they leaked, they would soon outgrow the heap.
        script = "async (count) => { while (count--) await pylagoon.session.advance(10); }"
        tab.page.evaluate(script, 180 * minutes)
        return heap_bytes(tab)

    tab.page.evaluate("() => { pylagoon.view.draw = () => {}; }")
    assert pass_minutes(2) == pass_minutes(58)


@pytest.mark.slow
def test_memory_stays_flat_over_fifty_switches(tab):
    def switch(times):
        for world in NAMES * (times // len(NAMES)):
            tab.page.evaluate("world => pylagoon.app.visit(world)", world)
            tab.advance(1)
        return heap_bytes(tab), tab.page.evaluate("({...pylagoon.app.stage.renderer.info.memory})")

    assert switch(9) == switch(51)
