"""A real Chromium, and the real site on a plain static server, under a sub-path."""

import base64
from functools import cached_property, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pylagoon.cli import site
from tools.browser import serving

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PATIENCE_MS = 120_000
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromBase64(text)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
LOSE_CONTEXT = """async () => {
    const { canvas, renderer } = pylagoon.app.stage;
    const next = (type) => new Promise((done) => canvas.addEventListener(type, done));
    renderer.forceContextLoss();
    await next("webglcontextlost");
    await pylagoon.advance(0);
    renderer.forceContextRestore();
    await next("webglcontextrestored");
}"""
expect.set_options(timeout=PATIENCE_MS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class PlainServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *args):
        """A page that closes in mid-download is no error."""


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    site.write(root / "a/b")
    with serving(PlainServer(("127.0.0.1", 0), partial(QuietHandler, directory=root))) as url:
        yield f"{url}a/b/"


class Tab:
    """One page of the site. Closing it fails if a script threw or another host was asked."""

    def __init__(self, browser, site_url, size=(640, 400), **options):
        self.site_url = site_url
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        self.page.set_default_timeout(PATIENCE_MS)
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(error.message))
        self.page.on("request", self._note_strangers)

    def _note_strangers(self, request):
        if not request.url.startswith((self.site_url, "data:", "blob:")):
            self.problems.append(f"asked for {request.url}")

    def open(self, query=""):
        self.page.goto(f"{self.site_url}?{query}")
        self.page.evaluate("pylagoon.ready")
        return self

    def advance(self, ticks):
        self.page.evaluate("ticks => pylagoon.advance(ticks)", ticks)

    def send(self, name, **args):
        self.page.evaluate("([name, args]) => pylagoon.send(name, args)", [name, args])

    def metrics(self):
        return self.page.evaluate("pylagoon.metrics()")

    def settings(self):
        return self.page.evaluate("pylagoon.session.report()")["settings"]

    def digest(self):
        return self.page.evaluate("pylagoon.digest()")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, action):
        self.button("More").click()
        self.button(action).click()

    def download(self, action):
        with self.page.expect_download() as download:
            self.choose(action)
        return download.value

    def drop(self, name, content):
        self.page.evaluate(DROP, [name, base64.b64encode(content).decode()])

    def wait_for_tick(self, tick):
        """Until the picture shows just this tick."""
        self.page.wait_for_function("tick => pylagoon.session.frame.tick === tick", arg=tick)

    def start_over(self):
        self.page.evaluate("pylagoon.app.startOver()")

    def lose_and_regain_webgl(self):
        self.page.evaluate(LOSE_CONTEXT)

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *pixels):
        """A touchStart, touchMove, touchEnd or touchCancel, with a pixel for each finger."""
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def accessibility_faults(self):
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run()")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious]

    def layout_faults(self):
        return self.page.evaluate(Path(__file__).with_name("layout_faults.js").read_text())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.page.close()
        assert not self.problems


@pytest.fixture(scope="session")
def new_tab(browser, site_url):
    """`with new_tab(size=..., has_touch=...) as tab: tab.open("capture")`"""
    return partial(Tab, browser, site_url)
