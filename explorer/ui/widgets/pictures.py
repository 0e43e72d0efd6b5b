"""A lesson's pictures, decoded from their bytes. No picture can make the app read another file."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

MAX_PICTURE_PIXELS = 16_000_000
MAX_DRAWING_BYTES = 2_000_000
_KIND_BY_START = {b"\x89PNG": b"png", b"\xff\xd8": b"jpeg", b"GIF8": b"gif"}
# A drawing has no pixels of its own. It gets so many to each of its units, within this size.
_DRAWING_SCALE = 3
_LARGEST_DRAWING = QSize(2400, 1600)
# What a drawing may refer to: one of its own elements, or a picture that is written out in it.
_OWN_TARGETS = ("#", "data:image/png;base64,", "data:image/jpeg;base64,")


@lru_cache(maxsize=8)
def decoded(content: bytes) -> QImage:
    """The picture in these bytes. It is a null image unless they are PNG, JPEG, GIF or SVG of a sane size."""
    kind = next((kind for start, kind in _KIND_BY_START.items() if content.startswith(start)), None)
    if kind is None:
        return _drawn(content)
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer, QByteArray(kind))
    reader.setAutoDetectImageFormat(False)
    if reader.size().width() * reader.size().height() > MAX_PICTURE_PIXELS:
        return QImage()
    return reader.read()


def _drawn(content: bytes) -> QImage:
    """An SVG drawing as an image."""
    # Few lessons have a drawing, so this is not loaded at launch.
    from PySide6.QtSvg import QSvgRenderer

    drawing = _self_contained(content) if 0 < len(content) <= MAX_DRAWING_BYTES else b""
    if not drawing:
        return QImage()
    renderer = QSvgRenderer(QByteArray(drawing))
    natural = renderer.defaultSize()
    if not renderer.isValid() or natural.isEmpty():
        return QImage()
    room = natural.boundedTo(_LARGEST_DRAWING) * _DRAWING_SCALE
    size = natural.scaled(room.boundedTo(_LARGEST_DRAWING), Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def _self_contained(svg: bytes) -> bytes:
    """A drawing without its references to other files, which Qt would follow. It is empty if it is no SVG."""
    from xml.etree import ElementTree

    try:
        # The parser drops any instruction to load a style sheet.
        root = ElementTree.fromstring(svg)
        for element in root.iter():
            element.tag = _local(element.tag)
            attributes = {_local(name): value for name, value in element.attrib.items()}
            target = attributes.pop("href", "")
            # To a picture, #name would be the name of a file.
            own_targets = _OWN_TARGETS[1:] if "image" in element.tag.lower() else _OWN_TARGETS
            if target.startswith(own_targets):
                attributes["xlink:href"] = target
            element.attrib = attributes
        root.set("xmlns", "http://www.w3.org/2000/svg")
        root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        return ElementTree.tostring(root) if root.tag == "svg" else b""
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError):
        return b""


def _local(name: str) -> str:
    """The name of an element or an attribute without its namespace."""
    return name.rpartition("}")[2]
