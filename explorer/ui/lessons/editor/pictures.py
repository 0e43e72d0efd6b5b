"""Reading a picture that an author puts into a lesson."""

import hashlib
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from explorer.messages import InputError

# A projector shows no more than this.
_LARGEST_PICTURE = QSize(1920, 1080)
_JPEG_QUALITY = 90
_QT_DEFAULT_QUALITY = -1
# How many hexadecimal digits of the content's hash make a picture's name.
_NAME_LENGTH = 8


class Picture(NamedTuple):
    """A picture as a lesson stores it: a PNG or JPEG file, under a name that follows from its content."""

    name: str
    content: bytes


def read_picture(path: str) -> Picture:
    """The picture in a file, scaled down if it is large. A JPEG stays a JPEG, and all else becomes a PNG."""
    reader = QImageReader(path)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.boundedTo(_LARGEST_PICTURE) != size:
        reader.setScaledSize(size.scaled(_LARGEST_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
    suffix = "jpg" if reader.format().data() == b"jpeg" else "png"
    image = reader.read()
    if image.isNull():
        raise InputError("Cannot read {path}: {cause}", path=path, cause=reader.errorString())
    content = _encoded(image, suffix)
    stem = hashlib.sha256(content).hexdigest()[:_NAME_LENGTH]
    return Picture(f"{stem}.{suffix}", content)


def _encoded(image: QImage, suffix: str) -> bytes:
    quality = _JPEG_QUALITY if suffix == "jpg" else _QT_DEFAULT_QUALITY
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, suffix, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
