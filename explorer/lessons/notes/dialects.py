"""The blocks of Quarto, Pandoc, MyST and HTML, rewritten as the plain Markdown that a scene can show.

A fence or a div that belongs to the lesson format, such as ```click or ::: notes, is left as it is.
"""

import re
from collections.abc import Iterator

from explorer.lessons.markdown.sections import BLOCKS
from explorer.lessons.notes.inline import Inline
from explorer.lessons.notes.lines import Line, as_code, joined
from explorer.messages import InputError, Message
from explorer.notation.markdown import definitions_in

MAX_NESTING = 20
_FENCE = re.compile(r"(?P<indent>[ \t]*)(?P<mark>`{3,}(?=[^`]*$)|~{3,})[ \t]*(?P<info>.*)")
_DIV_START = re.compile(r"[ \t]*:{3,}[ \t]*(?P<info>[^:\s].*)")
_DIV_END = re.compile(r"[ \t]*:{3,}\s*")
_HIDDEN_START = re.compile(r" {0,3}(?:<!--|<(script|style)\b)", re.IGNORECASE)
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.*)")
# MyST's {note} Title, Quarto's {python} and R Markdown's {r name, echo=FALSE}. Pandoc's {.python} too.
_DIRECTIVE = re.compile(r"\{\s*(?P<name>[.=]?[\w:-]+)(?P<options>[^}]*)\}\s*(?P<argument>.*)")
_MYST_OPTION = re.compile(r"\s*:[\w-]+:(?:\s.*)?")
_CELL_OPTION = re.compile(r"\s*(?:#|//|%%) ?\|")
_NOT_INCLUDED = re.compile(r"\|\s*include:\s*false|include\s*=\s*F|:tags:.*remove[-_]cell")
_SPEAKER_NOTES = re.compile(r"notes\b|\{.*\.notes\b")
_CALLOUT = re.compile(r"callout-(\w+)")
_TITLE = re.compile(r"""title=(["'])(.*?)\1""")

_CODE_DIRECTIVES = {"code", "code-block", "code-cell", "sourcecode"}
_UNSEEN_DIRECTIVES = {"bibliography", "contents", "index", "raw", "tableofcontents", "toctree"}
_LAYOUT_DIRECTIVES = {"card", "container", "div", "grid", "grid-item", "margin", "only", "sidebar", "tab-set"}
# These have their title after their name, and the next have their name for a title.
_TITLED_DIRECTIVES = {"admonition", "dropdown", "epigraph", "grid-item-card", "tab-item", "table", "topic"}
_ADMONITIONS = {
    *("attention", "caution", "danger", "error", "exercise", "hint", "important", "note", "seealso"),
    *("solution", "tip", "warning", "definition", "example", "lemma", "proof", "remark", "theorem"),
}


def plain_markdown(lines: list[Line], inline: Inline, depth: int = 0) -> list[Line]:
    """The lines as plain Markdown. `depth` is the number of divs and directives that they are inside."""
    if depth > MAX_NESTING:
        raise InputError("Blocks are nested more deeply than the limit of {limit}", limit=MAX_NESTING)
    result: list[Line] = []
    prose: list[Line] = []
    remaining = iter(lines)
    for line in remaining:
        if fence := _FENCE.fullmatch(line.text):
            block = _fenced(line, fence, remaining, inline, depth)
        elif div := _DIV_START.fullmatch(line.text):
            block = _div(line, div["info"], _div_body(remaining), inline, depth)
        elif hidden := _HIDDEN_START.match(line.text):
            prose += _after_hidden(line, hidden, remaining, inline.file_name)
            continue
        else:
            prose.append(line)
            continue
        result += inline.rewrite(prose) + block
        prose = []
    return result + inline.rewrite(prose)


def _after_hidden(first: Line, start: re.Match[str], remaining: Iterator[Line], file_name: str) -> list[Line]:
    """Pass over a comment, a script or a style sheet, and return what is left of its last line."""
    end = re.compile(f"</{start[1]}>" if start[1] else "-->", re.IGNORECASE)
    line: Line | None = first
    while line is not None:
        if found := end.search(line.text):
            rest = line.text[found.end() :].strip()
            return line.saying(rest) if rest else []
        line = next(remaining, None)
    # What was never closed is more likely a slip than a wish to hide the rest of the notes.
    raise first.error(file_name, Message("{mark} is never closed", mark=start[0].strip()))


def _fence_body(mark: str, remaining: Iterator[Line]) -> tuple[list[Line], list[Line]]:
    """The lines inside a fence, and the line that closes it if there is one."""
    body: list[Line] = []
    for line in remaining:
        text = line.text.strip()
        if text.startswith(mark) and not text.strip(mark[0]):
            return body, [line]
        body.append(line)
    return body, []


def _div_body(remaining: Iterator[Line]) -> list[Line]:
    """The lines inside a div, which may hold code and other divs."""
    body: list[Line] = []
    open_divs = 1
    for line in remaining:
        if _DIV_END.fullmatch(line.text):
            open_divs -= 1
        elif _DIV_START.fullmatch(line.text):
            open_divs += 1
        if open_divs == 0:
            break
        body.append(line)
        if fence := _FENCE.fullmatch(line.text):
            code, closing = _fence_body(fence["mark"], remaining)
            body += code + closing
    return body


def _fenced(
    first: Line, fence: re.Match[str], remaining: Iterator[Line], inline: Inline, depth: int
) -> list[Line]:
    body, closing = _fence_body(fence["mark"], remaining)
    info = fence["info"].strip()
    directive = _DIRECTIVE.fullmatch("{math}" if info == "math" else info)
    if directive is None or directive["name"].lstrip(".") in BLOCKS:
        return [first, *body, *closing]
    indent = fence["indent"]
    body = [line._replace(text=line.text.removeprefix(indent)) for line in body]
    rewritten = _directive(first, directive, body, inline, depth)
    if rewritten is None:
        rewritten = _code_cell(directive, body)
    return [line._replace(text=indent + line.text) for line in rewritten]


def _code_cell(directive: re.Match[str], body: list[Line]) -> list[Line]:
    """A cell of code without its options. One that they say is not to be included is left out."""
    name = directive["name"].lstrip(".")
    code = _without_myst_options(body) if name in _CODE_DIRECTIVES else body
    options = body[: len(body) - len(code)] + [line for line in code if _CELL_OPTION.match(line.text)]
    if _NOT_INCLUDED.search(directive["options"] + joined(options)):
        return []
    code = _without_blank_start([line for line in code if not _CELL_OPTION.match(line.text)])
    language = directive["argument"] if name in _CODE_DIRECTIVES else name
    return as_code(code, language)


def _directive(
    first: Line, directive: re.Match[str], body: list[Line], inline: Inline, depth: int
) -> list[Line] | None:
    """What one of MyST's directives shows. It is None if this one holds code, or is not known."""
    name = directive["name"].removeprefix("prf:")
    argument = directive["argument"].strip()
    body = _without_myst_options(body)
    if name in _UNSEEN_DIRECTIVES or (name.startswith("=") and name != "=html"):
        return []
    if name == "math":
        formula = [line for line in (*first.saying(argument), *body) if line.text.strip()]
        return inline.rewrite([*first.saying("", "$$"), *formula, *first.saying("$$", "")])
    if name in ("figure", "image"):
        start = f"![](<{argument}>)"
    elif name in _ADMONITIONS:
        start = _bold(name.capitalize() + ".") + f" {argument}"
    elif name in _TITLED_DIRECTIVES:
        start = _bold(argument)
    elif name in _LAYOUT_DIRECTIVES or name == "=html":
        start = ""
    else:
        return None
    return _under(first, start, _with_bold_headings(plain_markdown(body, inline, depth + 1)), inline)


def _div(first: Line, info: str, body: list[Line], inline: Inline, depth: int) -> list[Line]:
    """A div's content, under a bold title if it is a callout. Only speaker notes keep their colons."""
    directive = _DIRECTIVE.fullmatch(info)
    if directive and (rewritten := _directive(first, directive, body, inline, depth)) is not None:
        return rewritten
    if ".hidden" in info or (".content-hidden" in info and "=" not in info):
        # Quarto's notes define their own LaTeX commands in a hidden div.
        definitions = "".join(definitions_in([joined(body)]))
        return first.saying("", *f"$${definitions}$$".split("\n"), "") if definitions else []
    content = plain_markdown(body, inline, depth + 1)
    if _SPEAKER_NOTES.match(info):
        return [*first.saying("::: notes"), *content, *first.saying(":::")]
    callout = _CALLOUT.search(info)
    if callout is None:
        # A heading inside a column or a tab is no new scene.
        is_layout = "column" in info or "tabset" in info
        return _under(first, "", _with_bold_headings(content) if is_layout else content, inline)
    content = _without_blank_start(content)
    if title := _TITLE.search(info):
        start = _bold(title[2])
    elif content and _HEADING.fullmatch(content[0].text):
        start = ""
    else:
        start = _bold(callout[1].capitalize() + ".")
    return _under(first, start, _with_bold_headings(content), inline)


def _under(place: Line, start: str, content: list[Line], inline: Inline) -> list[Line]:
    """Some content after a first paragraph, set apart from what is around it."""
    return [*inline.rewrite(place.saying("", start.strip(), "")), *content, *place.saying("")]


def _bold(title: str) -> str:
    return f"**{title.strip('* ')}**" if title.strip("* ") else ""


def _with_bold_headings(lines: list[Line]) -> list[Line]:
    """The lines with a bold paragraph in place of each heading, so that none of them starts a scene."""
    result = []
    remaining = iter(lines)
    for line in remaining:
        if fence := _FENCE.fullmatch(line.text):
            code, closing = _fence_body(fence["mark"], remaining)
            result += [line, *code, *closing]
        elif heading := _HEADING.fullmatch(line.text):
            result += line.saying("", _bold(heading[1]), "")
        else:
            result.append(line)
    return result


def _without_myst_options(body: list[Line]) -> list[Line]:
    """A directive's body without its options, which are lines such as ":width: 50%" or a block of YAML."""
    texts = [line.text.strip() for line in body]
    if texts[:1] == ["---"] and "---" in texts[1:]:
        return body[texts.index("---", 1) + 1 :]
    start = next((index for index, text in enumerate(texts) if not _MYST_OPTION.fullmatch(text)), len(body))
    return body[start:]


def _without_blank_start(lines: list[Line]) -> list[Line]:
    start = next((index for index, line in enumerate(lines) if line.text.strip()), len(lines))
    return lines[start:]
