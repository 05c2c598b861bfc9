"""Find the built site, serve it on loopback, or write it to a folder."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pylagoon.core.errors import BadInput

_PACKAGE = Path(__file__).parent.parent
_MARK = "vendor/manifest.json"


def folder() -> Path:
    """The site that a wheel carries, or the `web` folder of a checkout."""
    for site in (_PACKAGE / "site", _PACKAGE.parent / "web"):
        if (site / _MARK).exists():
            return site
        if (site / "MISSING").exists():
            reason = (site / "MISSING").read_text()
            raise BadInput(f"pylagoon was built without its site. {reason} Then reinstall it.")
    raise BadInput("The site has not been built. Run `make setup` in the checkout.")


def write(target: Path) -> None:
    """Copy the site into a folder that is new, empty, or holds an earlier copy of it."""
    source = folder().resolve()
    if target.resolve().is_relative_to(source):
        raise BadInput(f"{target} is inside the site itself. Choose another folder.")
    visible = [path for path in target.glob("*") if not path.name.startswith(".")]
    if visible and not any(target.glob("vendor/pylagoon-*.zip")):
        raise BadInput(
            f"{target} holds other files, which could be overwritten. Give a new folder."
        )
    for old_archive in target.glob("vendor/pylagoon-*.zip"):
        old_archive.unlink()
    shutil.copytree(source, target, dirs_exist_ok=True)


class _Handler(SimpleHTTPRequestHandler):
    # Systems get these wrong, and then a browser refuses the files.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every file would bury the address."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for dozens of modules at once


def server(port: int) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder()))
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError as error:
        hint = "Choose another with --port, or PORT= for make."
        raise BadInput(f"Cannot serve on port {port}: {error.strerror}. {hint}") from None
