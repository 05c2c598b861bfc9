"""Name what this machine lacks, before any long step. It must run on an old Python too."""

from __future__ import annotations

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20


def python_problem() -> str | None:
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        return f"Python 3.11 or newer is needed, not {found}. Try `make PYTHON=python3.12 ...`."
    if not importlib.util.find_spec("ensurepip"):
        return "Python's venv module is needed (on Debian and Ubuntu: python3-venv)."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's C headers are needed (on Debian and Ubuntu: python3-dev)."
    return None


def node_problem() -> str | None:
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return f"Node.js {OLDEST_NODE} or newer is needed, with npm, and was not found."
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        return f"Node.js {OLDEST_NODE} or newer is needed, not {version}."
    return None


def compiler_problem() -> str | None:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    if not shutil.which(compiler):
        return f"A C compiler is needed, and `{compiler}` was not found. Install gcc or clang."
    return None


if __name__ == "__main__":
    problems = (python_problem(), node_problem(), compiler_problem())
    sys.exit("\n".join(filter(None, problems)) or None)
