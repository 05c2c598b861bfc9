"""Find and start Chromium, for tests, benchmarks and films. Run as a script, it installs one."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

from tools import debian

ON_PATH = ("chromium", "google-chrome", "chromium-browser")
# macOS and Windows keep their browsers off the PATH.
INSTALLED = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "$PROGRAMFILES/Google/Chrome/Application/chrome.exe",
    "$LOCALAPPDATA/Google/Chrome/Application/chrome.exe",
    "${PROGRAMFILES(X86)}/Microsoft/Edge/Application/msedge.exe",
)
FLAGS = [
    *("--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--disable-quic"),
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]
# Headless Chromium draws in software unless it is told otherwise.
GPU_FLAGS = ("--enable-gpu",)


def find(playwright: Playwright) -> str | None:
    """$CHROMIUM, else one on the PATH or in its usual place, else Playwright's own."""
    if named := os.environ.get("CHROMIUM"):
        if not Path(named).exists():
            sys.exit(f"CHROMIUM is set to {named}, which does not exist.")
        return named
    for place in (
        *map(shutil.which, ON_PATH),
        *map(os.path.expandvars, INSTALLED),
        playwright.chromium.executable_path,
    ):
        if place and Path(place).exists():
            return place
    return None


@contextmanager
def chromium(path: Path | str | None = None, flags: Sequence[str] = ()) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = path or find(playwright)
        if not path:
            sys.exit("No Chromium was found. Run `make setup`, or set CHROMIUM to its path.")
        with playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags]) as browser:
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
    if debian.can_install():
        # A bare container lacks Chromium's libraries too, and Debian's package brings them.
        debian.install("chromium")
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
