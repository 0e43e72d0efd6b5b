# PyInstaller's recipe, which package.py runs. It is one folder, so that Qt's libraries can be replaced.

import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT, NAME = Path(SPECPATH).parent, "Softmax Explorer"
sys.path.insert(0, str(ROOT))
from explorer.version import __version__

# What optional imports would drag in. readline is GPL.
EXCLUDED = "IPython PIL hf_xet matplotlib ml_dtypes pandas pytest readline scipy setuptools sklearn tkinter torch"
UNUSED = re.compile(
    r"translations/(?!qtbase_(es|zh_CN)\.)[^/]*\.qm|libqgtk3|libgtk|libgdk|libreadline|opengl32sw|Qt6?(Quick|Qml|Pdf|VirtualKeyboard)"
    r"|imageformats/(lib)?q(pdf|tiff|webp|tga|wbmp|icns)|qtvirtualkeyboard|egldeviceintegrations|pyqtgraph/(examples|colors/maps)"
)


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


def pythons_licence():
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(path for place in places for path in place.glob("LICENSE*.txt")).read_text("utf-8")


def write_licences(folder, modules):
    shutil.copytree(ROOT / "assets" / "licences", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder / "Softmax-Explorer.txt")
    (folder / "Python.txt").write_text(pythons_licence(), "utf-8")
    owners = metadata.packages_distributions()
    for name in {owner for module in modules for owner in owners.get(module.partition(".")[0], ())}:
        library = metadata.distribution(name)
        for file in library.files or ():
            # Some libraries name their licence only in their metadata.
            is_a_notice = re.match(r"(?i)licen[cs]e|copying|notice|ofl|metadata$", file.name)
            if is_a_notice and file.suffix not in (".py", ".pyc"):
                target = folder / f"{name}-{library.version}" / "-".join(file.parts[1:])
                target.parent.mkdir(exist_ok=True)
                shutil.copy(file.locate(), target)


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "LICENSE"), "."),
        *files_under("assets", "*.md", "*.mo", "*.npz", "*.json", "*.csv", "*.svg", "*.txt"),
        *files_under("explorer", "*.softmax"),
        *(file for package in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(package)),
    ],
    hiddenimports=[*own_modules(), "ziamath.fonts", "ziafont.fonts"],
    excludes=EXCLUDED.split(),
)
binaries, datas = (
    [entry for entry in table if not UNUSED.search(entry[0].replace("\\", "/"))]
    for table in (analysis.binaries, analysis.datas)
)
archive, picture = PYZ(analysis.pure), icon()
# On Windows a program has either a console or none, so the commands get a program of their own.
consoles = {NAME: False, "softmax-explorer": True} if sys.platform == "win32" else {NAME: sys.platform != "darwin"}
programs = [
    EXE(archive, analysis.scripts, name=name, console=console, exclude_binaries=True, icon=picture if sys.platform != "linux" else None)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name=NAME)
result = Path(DISTPATH) / NAME
if sys.platform == "darwin":
    lesson = {"CFBundleTypeName": "Lesson", "CFBundleTypeExtensions": ["softmax"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name=f"{NAME}.app", icon=picture, version=__version__, info_plist={"CFBundleDocumentTypes": [lesson]})
    shutil.rmtree(result)
    result.mkdir()
    shutil.move(result.with_suffix(".app"), result)
elif sys.platform == "linux":
    shutil.copy(picture, result)
write_licences(result / "licences", [name for name, *_ in analysis.pure])
