"""Collects a licence notice for everything in the double-click app. A part without one stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The notices of the parts that come without one. A Python library's is named after the library.
KEPT_HERE = ROOT / ".ci" / "notices"
NOTICE_NAME = re.compile(r"(?i)licen[cs]e|copying|notice|ofl")
SYSTEM_FOLDERS = (Path("/lib"), Path("/lib64"), Path("/usr/lib"), Path("/usr/lib64"))


def write_notices(folder: Path, modules: Iterable[str], binaries: Iterable[Path]) -> None:
    """Fill a folder with the notices for the project, Python, these modules and these compiled files."""
    shutil.copytree(ROOT / "assets" / "licences", folder, dirs_exist_ok=True)
    shutil.copytree(KEPT_HERE, folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder / "Softmax-Explorer.txt")
    shutil.copy(pythons_licence(), folder / "Python.txt")
    owners = metadata.packages_distributions()
    packages = {module.partition(".")[0] for module in modules} - {"explorer"}
    # PyInstaller's start-up code is in every program that it builds.
    libraries = {"pyinstaller"}.union(*(owners.get(package, ()) for package in packages))
    for library in libraries:
        write_library_notices(folder, metadata.distribution(library))
    from_the_system = [path for path in binaries if is_a_system_library(path)]
    if from_the_system:
        write_system_notices(folder / "system", from_the_system)


def pythons_licence() -> Path:
    """Python's licence file. On Windows and macOS it also covers the libraries that come with Python."""
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(path for place in places for path in place.glob("LICENSE*.txt"))


def write_library_notices(folder: Path, library: metadata.Distribution) -> None:
    """Copy the licence files of a Python library, and its lists of the code by others that it contains."""
    files = [file for file in library.files or () if file.suffix not in (".py", ".pyc")]
    notices = [file for file in files if NOTICE_NAME.match(file.name) or "licenses" in file.parts]
    if not notices and not (KEPT_HERE / f"{library.name}.txt").exists():
        raise SystemExit(f"{library.name} has no licence file. Add one as {KEPT_HERE / library.name}.txt")
    contents = [file for file in files if "sboms" in file.parts and file.name.endswith("json")]
    for file in notices + contents:
        target = folder / f"{library.name}-{library.version}" / "-".join(file.parts[1:])
        target.parent.mkdir(exist_ok=True)
        shutil.copy(file.locate(), target)


def is_a_system_library(path: Path) -> bool:
    """Whether a compiled file was taken from the Linux system that builds the app."""
    return sys.platform == "linux" and any(path.is_relative_to(folder) for folder in SYSTEM_FOLDERS)


def write_system_notices(folder: Path, libraries: list[Path]) -> None:
    """Copy the copyright file of each library's Debian package, and list where the sources are."""
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    lines = ["These libraries are unchanged, and you may replace them. Each line ends with its source's name"]
    lines += ["and version, for `apt-get source` on the system that built the app.", ""]
    for library in sorted(libraries):
        # The pattern matches both /lib and /usr/lib, which are one folder under two names.
        real = library.resolve()
        package = ask_dpkg("--search", f"*/{real.parent.name}/{real.name}").partition(": ")[0]
        name = package.partition(":")[0]
        shutil.copy(Path("/usr/share/doc") / name / "copyright", folder / f"{name}.txt")
        source = ask_dpkg("--show", "--showformat=${source:Package}=${source:Version}", package)
        lines.append(f"{library.name}: {name}.txt, {source}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def ask_dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], check=True, capture_output=True, text=True).stdout
