"""A lesson's Markdown as the HTML that Moodle shows, with its formulas left for MathJax."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from markdown_it.token import Token

from explorer.lessons.notes.pictures import name_by_content, suffix_of
from explorer.notation.latex.symbols import CLASS_COLOURS, ROLE_COLOURS
from explorer.notation.markdown import FORMULAS, all_tokens, read_markdown
from explorer.ui.files.figures import png_of
from explorer.ui.files.moodle.bank import Html
from explorer.ui.files.waiting import Wait
from explorer.ui.style.look import Look
from explorer.ui.widgets.latex import term_colour
from explorer.ui.widgets.pictures import decoded

# Moodle puts the address of a question's own files in place of this.
_OWN_FILES = "@@PLUGINFILE@@"
# MathJax takes these for the start of a formula, unless a tag comes between their two characters.
_STARTS_A_FORMULA = re.compile(r"(\\(?=[(\[]|begin\b)|\$(?=\$))")
# Moodle would put the answer's field in place of a row of underscores, and an address in place of its mark.
_AS_ENTITIES = {ord("_"): "&#95;", ord("@"): "&#64;"}
_OWN_COLOUR = re.compile(
    rf"(?P<command>\\(?:text)?color) *\{{ *(?P<name>{'|'.join(CLASS_COLOURS + ROLE_COLOURS)}) *\}}",
    re.IGNORECASE,
)


def plain(text: str) -> str:
    """HTML that shows a text as it is, whatever it holds."""
    return _STARTS_A_FORMULA.sub(r"<span>\1</span>", _escaped(text))


def _escaped(text: str) -> str:
    return escape(text).translate(_AS_ENTITIES)


def paragraph(text: str) -> Html:
    """A paragraph of plain text. An empty text makes none."""
    return Html(f"<p>{plain(text)}</p>" if text else "")


def picture(content: bytes, description: str, width: int | None = None) -> Html:
    """A picture, which shrinks to fit a phone."""
    name = name_by_content(content)
    size = f' width="{width}"' if width else ""
    tag = f'<img src="{_OWN_FILES}/{name}" alt="{_escaped(description)}"{size} class="img-fluid">'
    return Html(tag, {name: content})


def from_markdown(markdown: str, pictures: Mapping[str, bytes], definitions: Sequence[str] = ()) -> Html:
    """Some Markdown as HTML. As in the window, HTML in it stays text, and a link is only its words.

    `definitions` are the formulas in which the lesson defines commands of its own.
    """
    html = _from_tokens(read_markdown(markdown), pictures)
    if definitions and any(token.type in FORMULAS for token in all_tokens(markdown)):
        # Moodle shows a question without the scenes before it, so each text brings the definitions along.
        hidden = escape(" ".join(definitions), quote=False)
        return Html(rf'<span style="display: none">\({hidden}\)</span>') + html
    return html


def _from_tokens(tokens: Sequence[Token], pictures: Mapping[str, bytes]) -> Html:
    return sum((_from_token(token, pictures) for token in tokens), Html())


def _from_token(token: Token, pictures: Mapping[str, bytes]) -> Html:
    if token.type == "inline":
        return _from_tokens(token.children or (), pictures)
    if token.type != "image":
        return Html(_markup_of(token))
    content = pictures.get(str(token.attrs["src"]), b"")
    if decoded(content).isNull():
        return Html(plain(token.content))
    if suffix_of(content) == ".svg":
        # A drawing can hold a script, which must not reach a student's browser.
        content = png_of(decoded(content), Wait())
    return picture(content, token.content)


def _markup_of(token: Token) -> str:
    match token.type:
        case "text":
            return plain(token.content)
        case "math_inline":
            return rf"\({_formula(token)}\)"
        case "math_inline_double":
            return rf"\[{_formula(token)}\]"
        case "math_block":
            return rf"<p>\[{_formula(token)}\]</p>"
        case "code_inline":
            return f"<code>{_escaped(token.content)}</code>"
        case "fence" | "code_block" | "refused":
            return f"<pre>{_escaped(token.content.rstrip())}</pre>"
        case "softbreak":
            return " "
        case "link_open" | "link_close":
            return ""
        case "ordered_list_open":
            return f'<ol start="{int(token.attrs.get("start", 1))}">'
        case "table_open":
            return '<table class="table">'
    # Any other token is a bare tag, and none of the text's own attributes comes with it.
    if token.hidden or not token.tag:
        return ""
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"


def _formula(token: Token) -> str:
    return escape(_OWN_COLOUR.sub(_as_hexadecimal, token.content.strip()), quote=False)


def _as_hexadecimal(colour: re.Match[str]) -> str:
    """A command such as \\textcolor{class0}, with the colour written so that MathJax knows it."""
    return f"{colour['command']}{{{term_colour(Look(), colour['name'].lower()).name()}}}"
