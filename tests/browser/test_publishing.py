"""The site as someone publishes it: cached for ever, updated, and inside another page."""

import gzip
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pylagoon.cli import site
from tools.browser import serving
from tools.build import wheels

SMALL = "?capture&world=automaton&size=32"


class ForEver(SimpleHTTPRequestHandler):
    """The worst host for an update: it lets every file be kept for a year."""

    def __init__(self, asked, *args, **options):
        self.asked = asked
        super().__init__(*args, **options)

    def end_headers(self):
        self.asked.append(self.path.split("?")[0])
        self.send_header("Cache-Control", "max-age=31536000")
        if self.path.endswith(".wasm"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()

    def send_head(self):
        # Its dates are whole seconds, and a test updates the site sooner than that.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *args):
        pass


def publish(folder):
    site.write(folder)
    # A test's browser keeps its cache in memory, which takes no file as large as this unpacked.
    (wasm,) = folder.rglob("*.wasm")
    wasm.write_bytes(gzip.compress(wasm.read_bytes(), 1))


@pytest.fixture
def host(tmp_path):
    publish(tmp_path / "www")
    asked = []
    handler = partial(ForEver, asked, directory=tmp_path / "www")
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as url:
        yield url, asked


def update(tmp_path, monkeypatch):
    newer = shutil.copytree(site.folder(), tmp_path / "newer")
    with (newer / "app.js").open("a") as app:
        app.write("window.isNewer = true;")
    monkeypatch.setattr(site, "folder", lambda: newer)
    publish(tmp_path / "www")


@pytest.mark.slow
def test_a_second_visit_is_cached_and_an_update_still_arrives(browser, host, tmp_path, monkeypatch):
    url, asked = host
    with browser.new_page(viewport={"width": 320, "height": 200}) as page:

        def visit():
            page.goto("about:blank")
            asked.clear()
            page.goto(url + SMALL)
            page.wait_for_function("window.pylagoon?.app?.timeline.moments[0]?.isPacked", timeout=0)

        visit()
        assert any(path.endswith(".whl") for path in asked)
        visit()
        assert asked == ["/vendor/manifest.json"]
        update(tmp_path, monkeypatch)
        visit()
        assert page.evaluate("window.isNewer")
        assert not any(path.endswith(".whl") for path in asked)


def test_a_changed_wheel_gets_a_changed_address(tmp_path):
    def place(code):
        wheel = wheels._write_wheel(tmp_path, "mine", {"mine.py": code}, needs=[])
        shutil.rmtree(tmp_path / "site", ignore_errors=True)
        return wheels._place(wheel, tmp_path / "site")

    assert place(b"a = 1") == place(b"a = 1") != place(b"a = 2")


@pytest.mark.slow
def test_it_runs_in_a_frame_of_another_site(browser, site_url, host, tmp_path):
    (tmp_path / "www/lesson.html").write_text(f'<iframe src="{site_url}{SMALL}"></iframe>')
    with browser.new_page() as page:
        page.goto(host[0].replace("127.0.0.1", "localhost") + "lesson.html")
        frame = page.frames[1]
        frame.evaluate("pylagoon.advance(5)")
        assert frame.evaluate("pylagoon.metrics()")["tick"] == 5


def test_the_folder_has_its_licences_and_its_preview(tmp_path):
    site.write(tmp_path, "https://example.org/lagoon")
    licences = (tmp_path / "LICENSES.txt").read_text("utf-8")
    for name in ("Mozilla Public License", "PYTHON SOFTWARE", "NumPy", "three.js", "Figtree"):
        assert name in licences
    assert '"https://example.org/lagoon/preview.jpg"' in (tmp_path / "index.html").read_text()
    assert (tmp_path / "preview.jpg").exists()
