# PyInstaller's recipe, which package.py runs. It is one folder, so that Qt's libraries can be replaced.

import os
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT, NAME = Path(SPECPATH).parent, "Softmax Explorer"
sys.path[:0] = [str(ROOT), SPECPATH]
from explorer.version import __version__
from notices import write_notices

# What optional imports would drag in. readline is GPL.
EXCLUDED = "IPython PIL _pytest hf_xet matplotlib ml_dtypes pandas pytest readline scipy setuptools sklearn tkinter torch"
UNUSED = re.compile(
    r"translations/(?!qtbase_(es|zh_CN)\.)[^/]*\.qm|libqgtk3|libgtk|libgdk|libreadline|opengl32sw|Qt6?(Quick|Qml|Pdf|VirtualKeyboard)"
    r"|imageformats/(lib)?q(pdf|tiff|webp|tga|wbmp|icns)|qtvirtualkeyboard|egldeviceintegrations|pyqtgraph/(examples|colors/maps)"
    r"|plugins/(tls|networkinformation|generic)/|platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)"
    r"|Qt6?Network|ziafont/fonts/DejaVu"
)
# On Linux, a library that nothing links to is unused, unless it is loaded by its name.
SHARED_LIBRARY = re.compile(r"(^|/)lib[^/]*\.so")
LOADED_BY_NAME = re.compile(r"libpython")


def files_under(folder, *patterns):
    found = (path for pattern in patterns for path in (ROOT / folder).rglob(pattern))
    return [(str(path), str(path.parent.relative_to(ROOT))) for path in found]


def own_modules():
    """The pages are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "explorer").rglob("[!_]*.py"))
    return [".".join(path.parts) for path in paths]


def icon():
    reader, path = QImageReader(str(ROOT / "assets" / "icon.svg")), Path(workpath) / "icon.png"
    reader.setScaledSize(QSize(512, 512))
    assert reader.read().save(str(path)), reader.errorString()
    return str(path)


def wanted(entries):
    """The entries of one of PyInstaller's tables, without the parts that the app does not use."""
    return [entry for entry in entries if not UNUSED.search(entry[0].replace("\\", "/"))]


def without_orphans(binaries):
    """The compiled files, without the shared libraries that only the unused parts needed."""
    sources = {name: source for name, source, kind in binaries if kind != "SYMLINK"}
    libraries = {Path(name).name: name for name in sources if SHARED_LIBRARY.search(name) and "plugins" not in name}
    needed = set(sources) - set(libraries.values())
    needed |= {name for file, name in libraries.items() if LOADED_BY_NAME.match(file)}
    unread = list(needed)
    while unread:
        for imported, _ in get_imports(sources[unread.pop()]):
            name = libraries.get(Path(imported).name)
            if name and name not in needed:
                needed.add(name)
                unread.append(name)
    return [entry for entry in binaries if entry[0] in needed]


def without_dangling_links(entries):
    """The entries, without the links to files that have been left out."""
    names = {name for name, *_ in entries}
    return [
        (name, source, kind)
        for name, source, kind in entries
        if kind != "SYMLINK" or os.path.normpath(Path(name).parent / source) in names
    ]


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "LICENSE"), "."),
        *files_under("assets", "*.md", "*.mo", "*.npz", "*.json", "*.csv", "*.svg", "*.txt", "*.toml"),
        *files_under("assets/notebook", "*.py"),
        *files_under("explorer", "*.softmax"),
        *(file for package in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(package)),
    ],
    hiddenimports=[*own_modules(), "ziamath.fonts", "ziafont.fonts"],
    excludes=EXCLUDED.split(),
)
binaries = wanted(analysis.binaries)
if sys.platform == "linux":
    binaries = without_orphans(binaries)
contents = binaries + wanted(analysis.datas)
if sys.platform == "linux":
    contents = without_dangling_links(contents)
archive, picture = PYZ(analysis.pure), icon()
# On Windows a program has either a console or none, so the commands get a program of their own.
consoles = {NAME: False, "softmax-explorer": True} if sys.platform == "win32" else {NAME: sys.platform != "darwin"}
programs = [
    EXE(archive, analysis.scripts, name=name, console=console, exclude_binaries=True, icon=picture if sys.platform != "linux" else None)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, contents, name=NAME)
result = Path(DISTPATH) / NAME
if sys.platform == "darwin":
    lesson = {"CFBundleTypeName": "Lesson", "CFBundleTypeExtensions": ["softmax"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name=f"{NAME}.app", icon=picture, version=__version__, info_plist={"CFBundleDocumentTypes": [lesson]})
    shutil.rmtree(result)
    result.mkdir()
    shutil.move(result.with_suffix(".app"), result)
elif sys.platform == "linux":
    shutil.copy(picture, result)
modules = [name for name, *_ in analysis.pure]
write_notices(result / "licences", modules, [Path(source) for _, source, _ in binaries])
