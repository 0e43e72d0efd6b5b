"""Filling in the outlines of the exported scripts, which are in assets/scripts.

An outline is Python with three additions:

    $name                                a blank for some code, which may have any number of lines
    #if name ... #else ... #end          lines that only some scripts have; these do not nest
    #include name                        the lines of another outline
"""

import re
from collections.abc import Mapping

from explorer.resources import ASSETS

_INCLUDE = re.compile(r"^#include (\w+)\n", re.MULTILINE)
_CHOICE = re.compile(
    r"^#if (?P<name>\w+)\n(?P<then>.*?)(?:^#else\n(?P<otherwise>.*?))?^#end\n", re.MULTILINE | re.DOTALL
)
_BLANK = re.compile(r"^(?P<indent> *)\$(?P<lines>\w+)\n|\$(?P<words>\w+)", re.MULTILINE)


def filled_outline(name: str, conditions: Mapping[str, bool], blanks: Mapping[str, str]) -> str:
    """The script that an outline gives, with its choices made and its blanks filled."""

    def choose(match: re.Match[str]) -> str:
        if conditions[match["name"]]:
            return match["then"]
        return match["otherwise"] or ""

    def fill(match: re.Match[str]) -> str:
        if match["words"]:
            return blanks[match["words"]]
        lines = blanks[match["lines"]].splitlines()
        return "".join(f"{match['indent']}{line}".rstrip() + "\n" for line in lines)

    outline = _INCLUDE.sub(lambda match: _read(match[1]), _read(name))
    # The blanks are filled last and in one pass, so that nothing in a user's names is taken for a blank.
    return _BLANK.sub(fill, _CHOICE.sub(choose, outline))


def _read(name: str) -> str:
    return (ASSETS / "scripts" / f"{name}.txt").read_text("utf-8")
