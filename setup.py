"""The parts of the build that pyproject.toml cannot express: the kernels and the site."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))

from tools.build import kernels, prerequisites, site


class BuildWithSite(build_py):
    """A wheel carries the built site. An editable install serves `web/`, which make builds."""

    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        target = Path(self.build_lib, "pylagoon", "site")
        shutil.rmtree(target, ignore_errors=True)
        if problem := prerequisites.node_problem():
            # The Python API still works, and `pylagoon serve` will pass this on.
            target.mkdir()
            (target / "MISSING").write_text(problem)
            return
        shutil.copytree(site.WEB, target, ignore=shutil.ignore_patterns("vendor"))
        site.install_npm_packages()
        site.build(target / "vendor")


setup(
    cmdclass={"build_py": BuildWithSite},
    ext_modules=kernels.extensions(checked="PYLAGOON_CHECKED" in os.environ),
    options={
        "bdist_wheel": {"py_limited_api": "cp311"},
        "build_ext": {"parallel": str(os.cpu_count() or 1)},
    },
)
