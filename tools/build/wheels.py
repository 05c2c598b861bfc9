"""The Python that the browser loads: Pyodide, and wheels that are slimmed, compiled and locked."""

import hashlib
import json
import logging
import os
import py_compile
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pyodide_lock import PyodideLockSpec
from pyodide_lock.utils import add_wheels_to_spec

from tools.build import kernels

PYODIDE = Path("node_modules/pyodide")
RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
STDLIB = "python_stdlib.zip"
PYTHON = (3, 14)
PLATFORM = "pyemscripten_2026_0"
VERSIONS = {"numpy": "2.6.0", "msgspec": "0.23.0", "micropip": "0.11.1"}
# Bytecode is of one version of Python, so only the browser's own version can make it.
PRECOMPILES = sys.version_info[:2] == PYTHON

# Parts of a wheel that a browser has no use for.
UNUSED = re.compile(r"/tests/|/f2py/|/include/|/_examples/|/RECORD$|\.(pyi|pxd|h|a|c|pyx)$")
# Parts of NumPy and the standard library that no world needs. They come with the console.
FOR_CONSOLE = re.compile(
    r"(numpy/(random|fft|polynomial|testing)|email|multiprocessing|xml|xmlrpc|_pyrepl|unittest|"
    r"http|html|wsgiref|pdb|bdb|doctest|tarfile|pydoc|_pyio|_pydatetime|argparse|optparse|"
    r"pickletools|imaplib|smtplib|ftplib|poplib|mailbox|configparser|plistlib|sqlite3)[/.]"
)
# The worker reads no terminal, serves no site and has no extras.
NOT_FOR_BROWSER = ("cli", "envs", "rllib", "site")

Files = Mapping[str, bytes]


def build(folder: Path) -> dict[str, Any]:
    """Fill `folder`, and return what the worker must know of it. Every path names its content."""
    if not PRECOMPILES:
        print(
            "The site's Python is not precompiled, so it starts a few seconds later. "
            "That step needs a build under Python 3.14, such as `make play PYTHON=python3.14`."
        )
    archives = [*_libraries(), _own_wheel()]
    placed = {archive.name: _place(archive, folder) for archive in archives}
    stdlib = placed.pop(STDLIB)
    runtime = f"pyodide-{json.loads((PYODIDE / 'package.json').read_bytes())['version']}"
    (folder / runtime).mkdir()
    for name in RUNTIME_FILES:
        shutil.copyfile(PYODIDE / name, folder / runtime / name)
    return {
        "runtime": runtime,
        "runtime_files": RUNTIME_FILES,
        "stdlib": stdlib.relative_to(folder).as_posix(),
        "lock": _lock(list(placed.values()), folder),
        "precompiled": PRECOMPILES,
    }


def download(name: str) -> Path:
    folder = kernels.BUILD / "wheels" / f"{name}-{VERSIONS[name]}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary=:all:"]
        browser = [f"--python-version={PYTHON[0]}.{PYTHON[1]}", f"--platform={PLATFORM}_wasm32"]
        wanted = ["--implementation=cp", "--dest", str(folder), f"{name}=={VERSIONS[name]}"]
        subprocess.run([*pip, *browser, *wanted], check=True)
    return next(folder.glob("*.whl"))


def _libraries() -> list[Path]:
    """All but pylagoon itself. They are made again only when their recipe changes."""
    recipe = Path(__file__).read_bytes() + (PYODIDE / "package.json").read_bytes()
    folder = kernels.BUILD / "libraries" / f"{_hash(recipe)}-{sys.implementation.cache_tag}"
    if not folder.exists():
        draft = folder.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        _slim([PYODIDE / STDLIB, *map(download, VERSIONS)], draft)
        if PRECOMPILES:
            _precompile(draft)
        draft.rename(folder)
    return sorted(folder.iterdir())


def _slim(archives: list[Path], folder: Path) -> None:
    rest: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not UNUSED.search(name)]
            files = {name: archive.read(name) for name in names if not name.endswith("/")}
        rest |= {name: files.pop(name) for name in list(files) if FOR_CONSOLE.match(name)}
        _write_zip(folder / path.name, files)
    _write_wheel(folder, "console", rest, needs=["micropip"])


def _precompile(folder: Path) -> None:
    # Without docstrings, and with a fixed date so that the same input gives the same bytes.
    environment = {**os.environ, "PYTHONOPTIMIZE": "2", "SOURCE_DATE_EPOCH": "1700000000"}
    command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", str(folder)]
    subprocess.run([*command, "--compression-level=9"], check=True, env=environment)
    # It gives a pure wheel a tag that pyodide-lock does not accept.
    for wheel in folder.glob("*-cp314-none-any.whl"):
        wheel.rename(folder / wheel.name.replace("cp314", "py3"))


def _own_wheel() -> Path:
    files = dict(_own_files())
    return _write_wheel(kernels.BUILD, "pylagoon", files, needs=["numpy", "msgspec"])


def _own_files() -> Iterator[tuple[str, bytes]]:
    libraries = kernels.compile_for_browser()
    for place, library in libraries.items():
        yield place, library.read_bytes()
    for path in sorted(kernels.PACKAGE.rglob("*.py")):
        is_kernel = path.with_suffix(".abi3.so").as_posix() in libraries
        if path.parts[1] in NOT_FOR_BROWSER or is_kernel:
            continue
        # The source stays, for tracebacks and `help`.
        yield path.as_posix(), path.read_bytes()
        if PRECOMPILES:
            cached = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
            yield cached.as_posix(), _bytecode(path)


def _bytecode(source: Path) -> bytes:
    compiled = kernels.BUILD / "module.pyc"
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(compiled), doraise=True, invalidation_mode=unchecked)
    return compiled.read_bytes()


def _write_wheel(folder: Path, name: str, files: Files, needs: list[str]) -> Path:
    """A wheel for the site alone. Its path names its content, so its version is always 0."""
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 0"]
    metadata += [f"Requires-Dist: {need}" for need in needs]
    path = folder / f"{name}-0-cp311-abi3-{PLATFORM}_wasm32.whl"
    _write_zip(path, {**files, f"{name}-0.dist-info/METADATA": "\n".join(metadata).encode()})
    return path


def _write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            # A ZipInfo has a fixed date, so the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _place(archive: Path, folder: Path) -> Path:
    target = folder / _hash(archive.read_bytes()) / archive.name
    target.parent.mkdir(parents=True)
    return shutil.copyfile(archive, target)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _lock(wheels: list[Path], folder: Path) -> Any:
    """npm's lock file names Pyodide's own builds of packages, so only its `info` is kept."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    path = kernels.BUILD / "pyodide-lock.json"
    empty = {"info": {"version": "0", **info, "platform": PLATFORM}, "packages": {}}
    path.write_text(json.dumps(empty))
    # It looks for each wheel's import names, which the page never uses, and warns at bytecode.
    logging.getLogger("pyodide_lock").setLevel(logging.ERROR)
    add_wheels_to_spec(PyodideLockSpec.from_json(path), wheels, base_path=folder).to_json(path)
    return {"info": info, "packages": json.loads(path.read_bytes())["packages"]}
