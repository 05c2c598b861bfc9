"""The worker's memory, on a long stay."""

import pytest

from pylagoon.worlds import NAMES

pytestmark = pytest.mark.slow

# Little work in a tick, so that an hour passes in a minute.
LIGHT = {
    "lagoon": "swims=2&horizon=2&check_pairs=2",
    "automaton": "size=32",
    "survival": "worlds=2&practice=8&minibatch=64&hidden=8&check_worlds=1&agents=1",
}
PASS_MINUTES = """async (minutes) => {
    const { session } = pylagoon;
    const end = session.status.tick + 60 * minutes * session.description.ticksPerSecond;
    // Several frames a second: if they leaked, they would soon outgrow the heap.
    while (session.status.tick < end) await session.advance(10);
}"""


def expose_pyodide(route):
    source = route.fetch().text().replace("return pyodide;", "return globalThis.pyodide = pyodide;")
    route.fulfill(body=source, content_type="text/javascript")


@pytest.fixture
def tab(new_tab):
    with new_tab(size=(96, 60)) as tab:
        tab.page.route("**/runtime/pyodide.js", expose_pyodide)
        yield tab


def heap_bytes(tab):
    return tab.page.workers[0].evaluate("pyodide._module.HEAPU8.length")


@pytest.mark.parametrize("world", NAMES)
def test_it_stays_flat_over_an_hour(tab, world):
    def pass_minutes(minutes):
        tab.page.evaluate(PASS_MINUTES, minutes)
        return heap_bytes(tab)

    tab.open(f"capture&world={world}&{LIGHT.get(world, '')}")
    tab.page.evaluate("() => { pylagoon.view.draw = () => {}; }")
    assert pass_minutes(2) == pass_minutes(58)


def test_it_stays_flat_over_fifty_switches_and_small_when_rewinding(tab):
    def switch(times):
        for world in NAMES * (times // len(NAMES)):
            tab.page.evaluate("world => pylagoon.app.visit(world)", world)
            tab.advance(1)
        return heap_bytes(tab), tab.page.evaluate("({...pylagoon.app.stage.renderer.info.memory})")

    tab.open("capture")
    assert switch(9) == switch(51)
    for world in NAMES:
        tab.page.evaluate("world => pylagoon.app.visit(world)", world)
        tab.advance(200)
        tab.page.evaluate("pylagoon.app.timeline.returnTo(pylagoon.app.timeline.moments[0])")
    # Python's own files take about 30 MB more, outside the heap.
    assert heap_bytes(tab) < 170e6
