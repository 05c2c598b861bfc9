"""Install system packages in a bare Debian container."""

import os
import subprocess
from pathlib import Path


def can_install() -> bool:
    return Path("/etc/debian_version").exists() and os.geteuid() == 0


def install(*arguments: str) -> None:
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *arguments], check=True)
