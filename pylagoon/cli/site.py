"""Find the built site, serve it on loopback, or write it to a folder."""

import hashlib
import html
import json
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pylagoon.core.errors import BadInput

_PACKAGE = Path(__file__).parent.parent
_MARK = "vendor/manifest.json"
_PYTHON = "vendor/python"
_PAGES = "page-" + "[0-9a-f]" * 12
_AT_TOP = ("preview.jpg", "vendor/LICENSES.txt")


def folder() -> Path:
    """The site that a wheel carries, or the `web` folder of a checkout."""
    for site in (_PACKAGE / "site", _PACKAGE.parent / "web"):
        if (site / _MARK).exists():
            return site
        if (site / "MISSING").exists():
            reason = (site / "MISSING").read_text()
            raise BadInput(f"pylagoon was built without its site. {reason} Then reinstall it.")
    raise BadInput("The site has not been built. Run `make setup` in the checkout.")


def write(target: Path, address: str | None = None) -> None:
    """Copy the site into a folder that is new, empty, or holds an earlier copy of it.

    The page's own files go in a folder that is named by their content, as Python's already are.
    So a cache may keep them for ever, and cannot mix two versions.
    """
    source = folder().resolve()
    _check_target(source, target)
    page = f"page-{_fingerprint(source)}"
    for old in (*target.glob(_PAGES), target / _PYTHON):
        shutil.rmtree(old, ignore_errors=True)
    (target / _MARK).parent.mkdir(parents=True, exist_ok=True)
    manifest = json.loads((source / _MARK).read_bytes())
    (target / _MARK).write_text(json.dumps({**manifest, "page": page}))
    shutil.copytree(source / _PYTHON, target / _PYTHON)
    for path in _page_files(source):
        (target / page / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / path, target / page / path)
    for path in map(Path, _AT_TOP):
        shutil.copyfile(source / path, target / path.name)
    index = (source / "index.html").read_text("utf-8")
    index = index.replace("<title>", f'<base href="{page}/" />\n    <title>')
    if address:
        preview = html.escape(f"{address.rstrip('/')}/preview.jpg")
        index = index.replace('content="preview.jpg"', f'content="{preview}"')
    (target / "index.html").write_text(index, "utf-8")
    (target / ".nojekyll").touch()  # GitHub Pages then serves the files as they are


def _check_target(source: Path, target: Path) -> None:
    if target.resolve().is_relative_to(source):
        raise BadInput(f"{target} is inside the site itself. Choose another folder.")
    visible = [path for path in target.glob("*") if not path.name.startswith(".")]
    is_earlier_copy = any(target.glob(f"{_PYTHON}/*/pylagoon-*.whl")) and any(target.glob(_PAGES))
    if visible and not is_earlier_copy:
        raise BadInput(
            f"{target} holds other files, which could be overwritten. Give a new folder."
        )


def _page_files(source: Path) -> list[Path]:
    files = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    apart = (_PYTHON, _MARK, "index.html", *_AT_TOP)
    return [path for path in files if not any(map(path.is_relative_to, apart))]


def _fingerprint(source: Path) -> str:
    hasher = hashlib.sha256((source / "index.html").read_bytes())
    for path in _page_files(source):
        hasher.update(path.as_posix().encode() + (source / path).read_bytes())
    return hasher.hexdigest()[:12]


class _Handler(SimpleHTTPRequestHandler):
    # Connections stay open, which shortens the start.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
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

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # that is only a tab closing
            super().handle_error(request, client_address)


def server(port: int) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder()))
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError as error:
        hint = "Choose another with --port, or PORT= for make."
        raise BadInput(f"Cannot serve on port {port}: {error.strerror}. {hint}") from None
