"""Fill the site's `vendor` folder: Pyodide, the wheels, and the page's libraries and fonts."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.build import kernels

WEB = Path("web")
MODULES = Path("node_modules")
WHEELS = {"numpy": "2.6.0", "msgspec": "0.23.0"}
BROWSER = ["--python-version=3.14", "--implementation=cp", "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
FROM_NPM = {
    "three/three.module.js": "three/build/three.module.js",
    "three/three.core.js": "three/build/three.core.js",
    "three/LICENSE": "three/LICENSE",
    "uplot/uplot.js": "uplot/dist/uPlot.esm.js",
    "uplot/uplot.css": "uplot/dist/uPlot.min.css",
    "uplot/LICENSE": "uplot/LICENSE",
    "icons/LICENSE": "lucide-static/LICENSE",
    "fonts/figtree.woff2": "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2",
    "fonts/figtree-LICENSE": "@fontsource-variable/figtree/LICENSE",
    "fonts/fraunces.woff2": "@fontsource-variable/fraunces/files/fraunces-latin-wght-normal.woff2",
    "fonts/fraunces-LICENSE": "@fontsource-variable/fraunces/LICENSE",
}
# Parts of a wheel that a browser has no use for.
UNUSED = re.compile(r"/tests/|/f2py/|/include/|/_examples/|\.(pyi|pxd|h|a|c|pyx)$")
# The worker reads no terminal, serves no site and has no extras.
NOT_FOR_BROWSER = ("cli", "envs", "rllib", "site")


def build(vendor: Path) -> None:
    """Needs `npm ci` to have run."""
    packages = {name: _slimmed(_download(name, version)) for name, version in WHEELS.items()}
    packages["pylagoon"] = _zipped(_own_files())

    shutil.rmtree(vendor, ignore_errors=True)
    pyodide = json.loads((MODULES / "pyodide/package.json").read_text("utf-8"))
    runtime = f"pyodide-{pyodide['version']}"
    copies = {**FROM_NPM, **{f"{runtime}/{name}": f"pyodide/{name}" for name in PYODIDE_FILES}}
    for target, source in copies.items():
        (vendor / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(MODULES / source, vendor / target)
    _write_icons(vendor / "icons/icons.js")

    # Named by their content, so that no cache can serve old code.
    archives = []
    for name, content in packages.items():
        archives.append(f"{name}-{hashlib.sha256(content).hexdigest()[:12]}.zip")
        (vendor / archives[-1]).write_bytes(content)
    lock = json.loads((MODULES / "pyodide/pyodide-lock.json").read_text("utf-8"))
    manifest = {
        "runtime": runtime,
        "runtime_files": PYODIDE_FILES,
        "lock": {"info": lock["info"], "packages": {}},
        "archives": archives,
        "worlds": sorted(view.parent.name for view in WEB.glob("worlds/*/view.js")),
    }
    (vendor / "manifest.json").write_text(json.dumps(manifest, indent=2))


def install_npm_packages() -> None:
    if not (MODULES / ".package-lock.json").exists():
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "ci", "--omit=dev"], check=True)


def _download(name: str, version: str) -> Path:
    folder = kernels.BUILD / "wheels" / f"{name}-{version}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *BROWSER, "--dest", folder, f"{name}=={version}"], check=True)
    return next(folder.glob("*.whl"))


def _slimmed(wheel: Path) -> bytes:
    slim = wheel.with_suffix(".zip")
    if not slim.exists() or slim.stat().st_mtime < Path(__file__).stat().st_mtime:
        with zipfile.ZipFile(wheel) as archive:
            kept = (name for name in archive.namelist() if not UNUSED.search(name))
            slim.write_bytes(_zipped((name, archive.read(name)) for name in kept))
    return slim.read_bytes()


def _own_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(kernels.PACKAGE.rglob("*.py")):
        if path.parts[1] not in NOT_FOR_BROWSER:
            yield path.as_posix(), path.read_bytes()
    for place, library in kernels.compile_for_browser().items():
        yield place, library.read_bytes()


def _zipped(files: Iterator[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            # A ZipInfo has a fixed date, so the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _write_icons(path: Path) -> None:
    """A module of the icons that the page's icons.txt files list."""
    names = sorted(name for file in WEB.rglob("icons.txt") for name in file.read_text().split())
    icons = {
        name: (MODULES / f"lucide-static/icons/{name}.svg").read_text("utf-8") for name in names
    }
    path.write_text(f"export default {json.dumps(icons)};\n")


if __name__ == "__main__":
    build(WEB / "vendor")
