"""How soon the published site starts, with an empty cache: on loopback, and on a slow line."""

import gzip
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from playwright.sync_api import Browser

from pylagoon.cli import site
from tools.browser import serving

BYTES_PER_SECOND = 20e6 / 8
PACKET_BYTES = 16_384
VISITS = 3
WHEN_READY = """async () => {
    await pylagoon.ready;
    const [water] = performance.getEntriesByName("first draw");
    return [performance.now() / 1000, water.startTime / 1000];
}"""


class _Line(ThreadingHTTPServer):
    """Sends every file with gzip, through one line that all requests share."""

    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        files = [path for path in folder.rglob("*") if path.is_file()]
        self.packed = {path: gzip.compress(path.read_bytes(), 6) for path in files}
        self.bytes_sent = 0
        self._free_at = 0.0
        self._lock = Lock()

    def carry(self, count: int) -> None:
        with self._lock:
            self.bytes_sent += count
            self._free_at = max(self._free_at, time.monotonic()) + count / BYTES_PER_SECOND
            arrival = self._free_at
        time.sleep(max(arrival - time.monotonic(), 0))


class _Handler(SimpleHTTPRequestHandler):
    server: _Line

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        content = self.server.packed[path]
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(content), PACKET_BYTES):
            packet = content[start : start + PACKET_BYTES]
            self.server.carry(len(packet))
            with suppress(ConnectionError):  # the page is closed as soon as it is ready
                self.wfile.write(packet)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def measure(browser: Browser) -> dict[str, float]:
    with serving(site.server(0)) as url:
        ready, water = min(_visit(browser, url) for _ in range(VISITS))
    with TemporaryDirectory() as folder:
        site.write(Path(folder))
        line = _Line(Path(folder))
        with serving(line) as url:
            slowly, _ = min(_visit(browser, url) for _ in range(VISITS))
    return {
        "startup_s": ready,
        "first_water_s": water,
        "startup_at_20_mbit_s": slowly,
        "download_mb": line.bytes_sent / VISITS / 1e6,
    }


def _visit(browser: Browser, url: str) -> list[float]:
    with browser.new_page(viewport={"width": 480, "height": 300}) as page:
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.pylagoon", polling=50)
        seconds: list[float] = page.evaluate(WHEN_READY)
        return seconds
