"""Starting up, and every way in which that can fail."""

import json
import re

import pytest
from playwright.sync_api import expect


def test_the_site_boots_learns_by_itself_and_takes_a_feed(new_tab):
    with new_tab(size=(360, 400)) as tab:
        page = tab.page
        page.goto(f"{tab.site_url}?seed=5")
        expect(page.locator("#boot")).to_contain_text(re.compile("Python|NumPy|world"))
        page.evaluate("pylagoon.ready")
        expect(page.locator("#boot")).to_be_hidden()
        tab.button("Dive in").click()
        before = tab.metrics()
        page.evaluate("pylagoon.session.paused = true")
        page.keyboard.press("f")
        assert tab.metrics()["plankton"] > before["plankton"] + 0.5
        page.keyboard.press("Space")
        expect(page.locator(".badge")).to_contain_text("95%")
        assert tab.metrics()["generation"] >= 2

        tab.open("seed=5&fast")
        expect(page.get_by_text("These rays teach themselves")).to_be_hidden()
        expect(tab.button("Speed: max")).to_be_visible()
        expect(page.locator(".badge")).to_contain_text(re.compile(r"Eating [23]\.\d\d. untrained"))


def test_a_bad_address_gives_a_message_as_text_and_the_default_run(new_tab):
    with new_tab(size=(320, 200)) as tab:
        tab.open("capture&utm_source=x&weather=<b>snow</b>")
        expect(tab.page.locator(".notice")).to_contain_text("not '<b>snow</b>'")
        assert tab.settings()["weather"] == "calm"


def missing(pattern):
    return lambda page: page.route(pattern, lambda route: route.fulfill(status=404))


def mislabelled(pattern):
    return lambda page: page.route(pattern, lambda route: route.fulfill(content_type="text/plain"))


def script(source):
    return lambda page: page.add_init_script(source)


def without_numpy(page):
    def edit(route):
        manifest = route.fetch().json()
        manifest["lock"]["packages"]["pylagoon"]["depends"].remove("numpy")
        route.fulfill(body=json.dumps(manifest))

    page.route("**/manifest.json", edit)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (missing("**/vendor/**"), "not built.*make play"),
        (missing("**/main.js"), "scripts did not load"),
        (missing("**/three.core.js"), "did not load.*three.core.js"),
        (missing("**/runtime/worker.js"), "worker.js, did not load"),
        (missing("**/numpy-*.whl"), r"numpy-\S+\.whl did not load: the server answered 404"),
        (mislabelled("**/numpy-*.whl"), r"numpy-\S+\.whl did not load: it was cut short"),
        (missing("**/python_stdlib.zip"), "python_stdlib.zip did not load"),
        (mislabelled("**/*.wasm"), "asm.wasm as text/plain.*application/wasm"),
        (mislabelled("**/pyodide.mjs"), "pyodide.mjs as text/plain"),
        (script("delete window.WebAssembly"), "no WebAssembly"),
        (script("HTMLCanvasElement.prototype.getContext = () => null"), "no WebGL 2"),
        (without_numpy, r"ModuleNotFoundError[\s\S]*Traceback"),
    ],
)
def test_a_failure_is_explained(new_tab, spoil, message):
    with new_tab(size=(320, 200)) as tab:
        spoil(tab.page)
        tab.page.goto(f"{tab.site_url}?capture")
        expect(tab.page.get_by_role("alert")).to_be_visible()
        expect(tab.page.get_by_role("alert")).to_contain_text(re.compile(message))
        expect(tab.page.locator("#boot")).to_be_hidden()
