"""The pictures that some notes name. Only those in the notes' own folder, or inside the file, are read."""

import base64
import hashlib
import os
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from explorer.messages import InputError

# With this much in pictures, the lesson can still be saved as a .softmax file.
MAX_PICTURE_BYTES = 30_000_000
# A name that Markdown leaves as it is, and that is a path down from a folder on any system.
_PLAIN_NAME = re.compile(r"(?:[\w-][\w.-]{0,99}/){0,9}[\w-][\w.-]{0,99}\.[A-Za-z]{3,4}", re.ASCII)
_DATA_ADDRESS = re.compile(r"data:image/[\w+.-]{1,20};base64,([A-Za-z0-9+/=]+)")
_SUFFIX_BY_START = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"GIF8": ".gif"}
# An SVG file names its root element within so many bytes.
_START_BYTES = 2000
_NAME_LENGTH = 12


def suffix_of(content: bytes) -> str:
    """The suffix for a picture's file, by its first bytes. It is empty for what the app cannot show."""
    for start, suffix in _SUFFIX_BY_START.items():
        if content.startswith(start):
            return suffix
    is_xml = content[:_START_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    return ".svg" if is_xml and b"<svg" in content[:_START_BYTES] else ""


def is_plain_name(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is not None


def name_by_content(content: bytes) -> str:
    """A plain name that no other picture has, and that this picture has each time it is read."""
    return f"picture-{hashlib.sha256(content).hexdigest()[:_NAME_LENGTH]}{suffix_of(content) or '.png'}"


def inside(folder: Path, name: str) -> Path | None:
    """The path of this name in a folder. It is None if the name leads out of the folder in any way."""
    # This comes before any look at the disk, since on Windows //host/share is on the network.
    as_written = PureWindowsPath(os.path.normpath(name))
    if as_written.anchor or ":" in name or "\0" in name or ".." in as_written.parts:
        return None
    path = Path(os.path.realpath(folder.joinpath(*as_written.parts)))
    return path if path.is_relative_to(os.path.realpath(folder)) else None


class Pictures:
    """Collects the pictures of one file of notes, under names that a lesson's texts can use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.by_name: dict[str, bytes] = {}
        self._names_by_address: dict[str, str] = {}
        self._size = 0

    def name_for(self, address: str) -> str:
        """The name for the picture at an address. One that cannot be shown keeps its address."""
        if address in self.by_name:
            return address
        if address not in self._names_by_address:
            self._names_by_address[address] = self._add_file(address)
        return self._names_by_address[address]

    def with_data_taken_out(self, text: str) -> str:
        """The text with a short name in place of each picture that is written out in it, in base64."""
        return _DATA_ADDRESS.sub(lambda match: self.add_base64(match[1]), text)

    def add_base64(self, encoded: str) -> str:
        try:
            return self.add_embedded(base64.b64decode(encoded))
        except ValueError:
            return self.add_embedded(b"")

    def add_embedded(self, content: bytes) -> str:
        """Keep a picture that has no file, and return its name. A damaged one gets a name, but no picture."""
        name = name_by_content(content)
        if suffix_of(content) and name not in self.by_name:
            self._keep(name, content)
        return name

    def _add_file(self, address: str) -> str:
        content = self._read(address) or self._read(unquote(re.split("[?#]", address)[0]))
        if not content:
            return address
        if not is_plain_name(address):
            return self.add_embedded(content)
        self._keep(address, content)
        return address

    def _read(self, name: str) -> bytes:
        """The picture in the file of this name, as far as the limit. It is empty if there is none to read."""
        try:
            path = inside(self._folder, name)
            if path is None or not path.is_file():
                return b""
            with path.open("rb") as file:
                start = file.read(_START_BYTES)
                return start + file.read(MAX_PICTURE_BYTES) if suffix_of(start) else b""
        except (OSError, ValueError):
            return b""

    def _keep(self, name: str, content: bytes) -> None:
        self._size += len(content)
        if self._size > MAX_PICTURE_BYTES:
            raise InputError(
                "The pictures are larger than the limit of {limit} MB in all",
                limit=MAX_PICTURE_BYTES // 10**6,
            )
        self.by_name[name] = content
