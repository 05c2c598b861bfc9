"""One file with the licence of everything that the site bundles."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.build import wheels

FROM_NPM = {
    "three.js": "three",
    "uPlot": "uplot",
    "Lucide icons": "lucide-static",
    "The Figtree font": "@fontsource-variable/figtree",
    "The Fraunces font": "@fontsource-variable/fraunces",
}
# Its npm package has no licence file.
PYODIDE = (
    b"Pyodide is under the Mozilla Public License 2.0, whose text is given under micropip.\n"
    b"Its source, with that of the libraries in it, is at https://github.com/pyodide/pyodide.\n"
)


def text() -> bytes:
    rule = b"=" * 80
    return b"\n".join(b"\n".join([rule, title.encode(), rule, body]) for title, body in _all())


def _all() -> Iterator[tuple[str, bytes]]:
    yield "pylagoon", Path("LICENSE").read_bytes()
    yield "Pyodide", PYODIDE
    yield "Python", Path(__file__).with_name("python-licence.txt").read_bytes()
    for title, package in FROM_NPM.items():
        yield title, Path("node_modules", package, "LICENSE").read_bytes()
    for name in wheels.VERSIONS:
        with zipfile.ZipFile(wheels.download(name)) as wheel:
            for path in wheel.namelist():
                _, found, inner = path.partition(".dist-info/licenses/")
                if found and not path.endswith("/"):
                    yield f"{name}: {inner}", wheel.read(path)
