"""Builds the app as a folder that runs without Python, for the system that this is run on, under dist/."""

import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


def python_with_the_tools() -> str:
    if find_spec("PyInstaller"):
        return sys.executable
    venv.create(BUILD / "venv", with_pip=True)
    python = str(BUILD / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python")
    subprocess.run([python, "-m", "pip", "install", "-q", "-e", f"{ROOT}[package]"], check=True)
    return python


if __name__ == "__main__":
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={ROOT / 'dist'}"]
    command = [python_with_the_tools(), "-m", "PyInstaller", *options, str(ROOT / ".ci" / "app.spec")]
    raise SystemExit(subprocess.run(command, check=False).returncode)
