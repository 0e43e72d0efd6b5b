"""Finds the strings that need translating. Run it to list those that a catalogue lacks."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
TRANSLATED = ("es", "zh")


def source_phrases():
    """The first argument of every tr, Message and InputError outside the English-only command line."""
    phrases = {}
    for path in sorted((ROOT / "explorer").rglob("*.py")):
        if path.parent.name == "cli":
            continue
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", "") in ("tr", "Message", "InputError"):
                assert not isinstance(call.args[0], ast.JoinedStr), (
                    f"{path}: an f-string cannot be translated"
                )
                if isinstance(call.args[0], ast.Constant):
                    phrases[call.args[0].value] = None
    return list(phrases)


def catalogue(language):
    text = (ROOT / "assets" / "translations" / f"{language}.po").read_text("utf-8")
    entries = re.findall(r'^msgid (".+")\nmsgstr (".*")$', text, re.MULTILINE)
    return {ast.literal_eval(source): ast.literal_eval(translation) for source, translation in entries}


if __name__ == "__main__":
    for language in TRANSLATED:
        for phrase in source_phrases():
            if not catalogue(language).get(phrase):
                print(f'{language}: msgid "{phrase}"')
