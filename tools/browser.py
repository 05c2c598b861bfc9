"""Find and start Chromium, for the tests and the benchmark. Run as a script, it installs one."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

ON_PATH = ("chromium", "google-chrome", "chromium-browser")
FLAGS = [
    *("--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--disable-quic"),
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]


def find(playwright: Playwright) -> str | None:
    """$CHROMIUM, else one on the PATH, else Playwright's own."""
    places = (os.environ.get("CHROMIUM"), *map(shutil.which, ON_PATH))
    for place in (*places, playwright.chromium.executable_path):
        if place and Path(place).exists():
            return place
    return None


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find(playwright)
        if not path:
            sys.exit("No Chromium was found. Run `make setup`, or set CHROMIUM to its path.")
        with playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
            yield browser


@contextmanager
def serving(server: ThreadingHTTPServer) -> Iterator[str]:
    """Run a server in the background, and give its address."""
    with server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def run_in_pyodide(browser: Browser, site_url: str, source: str) -> Any:
    """Run Python in a worker with the site's packages. Its last expression must be JSON text."""
    with browser.new_page() as page:
        page.goto(f"{site_url}vendor/manifest.json")
        script = Path(__file__).with_name("run_python.js").read_text()
        return json.loads(page.evaluate(script, {"site": site_url, "source": source}))


def install() -> None:
    with sync_playwright() as playwright:
        if find(playwright):
            return
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        # A bare container lacks Chromium's libraries too, and Debian's package brings them.
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
