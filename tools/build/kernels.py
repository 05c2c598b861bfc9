"""Compile the kernels, the modules that import `cython`, natively and for WebAssembly."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension

# Relative, because setuptools takes no absolute paths. Every build starts in the project's root.
PACKAGE = Path("pylagoon")
BUILD = Path("build")
# Memoryview support, which every kernel would otherwise carry a copy of.
SHARED = "pylagoon.core._cython"
LIMITED_API = "0x030B0000"
# No fused multiply-add, so that native and WebAssembly arithmetic agree bit for bit.
FLAGS = ["-O3", "-g0", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off"]

# The limited API needs to know nothing more about a platform than this.
WASM_CONFIG = {
    **dict.fromkeys(["HAVE_WCHAR_H", "HAVE_ERRNO_H", "HAVE_UNISTD_H", "HAVE_SSIZE_T"], 1),
    **dict.fromkeys(["HAVE_SYS_TYPES_H", "HAVE_PTHREAD_H"], 1),
    **dict.fromkeys(["SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_VOID_P", "SIZEOF_SIZE_T"], 4),
    "SIZEOF_WCHAR_T": 4,
    "SIZEOF_LONG_LONG": 8,
}


def sources() -> list[Path]:
    imports_cython = re.compile(r"^import cython$", re.MULTILINE)
    modules = sorted(PACKAGE.rglob("*.py"))
    return [path for path in modules if imports_cython.search(path.read_text("utf-8"))]


def extensions(*, checked: bool = False) -> list[Extension]:
    """Translate the kernels to C. A `checked` build raises IndexError for a bad index."""
    folder = BUILD / ("c-checked" if checked else "c")
    modules = {".".join(path.with_suffix("").parts): path for path in sources()}
    modules[SHARED] = Path(*SHARED.split(".")).with_suffix(".c")
    wanted = [
        Extension(
            name,
            [path.as_posix()],
            define_macros=[("Py_LIMITED_API", LIMITED_API)],
            extra_compile_args=[] if os.name == "nt" else FLAGS,
            py_limited_api=True,
        )
        for name, path in modules.items()
    ]
    translated: list[Extension] = cythonize(  # type: ignore[no-untyped-call]
        wanted,
        build_dir=str(folder),
        shared_utility_qualified_name=SHARED,
        quiet=True,
        compiler_directives={
            "language_level": 3,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
            "cdivision": True,
            "infer_types": True,
            "binding": False,
        },
    )
    return translated


def compile_for_browser() -> dict[str, Path]:
    """Build each kernel with zig's clang. Returns the files by their place in the package."""
    headers = _wasm_headers()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            module.name.replace(".", "/") + ".abi3.so": pool.submit(_compile, module, headers)
            for module in extensions()
        }
    return {place: job.result() for place, job in jobs.items()}


def _wasm_headers() -> Path:
    headers = BUILD / "wasm" / "include"
    shutil.copytree(sysconfig.get_path("include"), headers, dirs_exist_ok=True)
    lines = [f"#define {name} {value}\n" for name, value in WASM_CONFIG.items()]
    (headers / "pyconfig.h").write_text("".join(lines))
    return headers


def _compile(module: Extension, headers: Path) -> Path:
    (source,) = map(Path, module.sources)
    library = BUILD / "wasm" / f"{module.name}.so"
    newest_input = max(source.stat().st_mtime, Path(__file__).stat().st_mtime)
    if library.exists() and library.stat().st_mtime > newest_input:
        return library
    zig = [sys.executable, "-m", "ziglang"]
    target = ["-target", "wasm32-wasi", "-mcpu=generic+simd128", "-fPIC", "-fvisibility=hidden"]
    defines = ["-DNDEBUG", f"-DPy_LIMITED_API={LIMITED_API}", f"-I{headers}"]
    compiled = str(library.with_suffix(".o"))
    subprocess.run(
        [*zig, "cc", *target, *FLAGS, *defines, "-c", source, "-o", compiled], check=True
    )
    linking = [
        "-shared",
        "--experimental-pic",
        "--unresolved-symbols=import-dynamic",
        "--strip-all",
    ]
    subprocess.run([*zig, "wasm-ld", *linking, compiled, "-o", library], check=True)
    return library
