"""Reading Markdown with formulas in it. The formulas are lifted out first, so Markdown cannot cut them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from explorer.messages import InputError, Message
from explorer.notation.latex.environments import check_table_size
from explorer.notation.latex.tokens import DEFINING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# The types of the tokens for a formula: in a line, in a line but at full size, and on a line of its own.
INLINE = "math_inline"
LARGE_INLINE = "math_inline_double"
DISPLAYED = "math_block"
FORMULAS = (INLINE, LARGE_INLINE, DISPLAYED)
# The type of a token for something that is past a limit. Its meta has the "cause".
REFUSED = "refused"
MAX_LIST_NESTING = 8
MAX_FORMULAS = 300

_LONGEST_ADDRESS = 80
_LEADS_OUTSIDE = re.compile(r"/|\.\./|[a-zA-Z]+:")
_CHINESE = re.compile("[\u4e00-\u9fff]")
# While the Markdown is read, a formula's number stands in its place between two private characters.
_PLACEHOLDER = re.compile("\ue002([0-9]+)\ue003")
_DEFINING = "|".join(map(re.escape, DEFINING))
# One character or escape within a paragraph.
_NEXT = r"(?:\\.|[^\\\n]|\n(?![ \t]*\n))"
_FORMULA_OR_CODE = re.compile(
    rf"""
      ^[ ]*```math[ ]*\n(?P<fenced>.*?)\n[ ]*```[ ]*$
    | ^[ \t>]*(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+).*?(?:^[ \t>]*(?P=fence)|\Z)
    | \$`(?P<quoted>[^`\n]+)`\$
    | (?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n))+?(?<!`)(?P=ticks)(?!`)
    | \]\([^\s()]*\)
    | \$\$(?P<dollars>[ ]*\n(?:\\.|[^\\])*?(?=\$\$)|{_NEXT}*?)\$\$
    | \\\\\((?P<jekyll>(?:(?!\\\\\()[^\n])+?)\\\\\)
    | \\\((?P<round>(?:(?!\\\(){_NEXT})+?)\\\)
    | \\\[(?P<square>(?:(?!\\\[){_NEXT})+?)\\\]
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    | ^(?P<definition>(?:{_DEFINING})(?![a-zA-Z])[^\n]*)
    | \$(?P<dollar>(?>\\text[a-z]*\{{[^{{}}]*\}}|(?![$`]){_NEXT})++)\$
    | \\[^a-zA-Z]
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_TYPES = {
    **dict.fromkeys(("quoted", "jekyll", "round", "dollar"), INLINE),
    **dict.fromkeys(("fenced", "square", "environment", "definition"), DISPLAYED),
    "dollars": LARGE_INLINE,
}
_SIGN_OF_MATHEMATICS = re.compile(r"[\\_^=<>+]|\{\{")
_WORD = re.compile(r"[^\W\d]{2}")


class _Formula(NamedTuple):
    """A formula that has been lifted out of the text."""

    type: str
    source: str
    # The same with its delimiters, for where it turns out to be code.
    written: str


@lru_cache(maxsize=256)
def read_markdown(text: str) -> list["Token"]:
    """markdown-it's tokens for a text, among which are those of the types in FORMULAS, and REFUSED."""
    # The opening scene has no text, and loading the parser would slow every launch.
    if not text:
        return []
    text, formulas = _without_formulas(re.sub("[\ue002\ue003]", "\ufffd", text.replace("\r\n", "\n")))
    if len(formulas) > MAX_FORMULAS:
        cause = Message("a text can have at most {limit} formulas between pauses", limit=MAX_FORMULAS)
        return [_refusal(_as_written(text, formulas), cause)]
    tokens: list[Token] = []
    for token in _parser().parse(text):
        token.content = _as_written(token.content, formulas)
        if token.children:
            token.children = [piece for child in token.children for piece in _with_formulas(child, formulas)]
        tokens.append(token)
        if token.type == "paragraph_close":
            tokens[-3:] = _split_paragraph(*tokens[-3:])
    return tokens


def all_tokens(text: str) -> Iterator["Token"]:
    """Every token of a text, with those inside its paragraphs, headings and cells."""
    for token in read_markdown(text):
        yield token
        yield from token.children or ()


def definitions_in(texts: Iterable[str]) -> tuple[str, ...]:
    """The formulas in these texts that define commands, with \\newcommand and the like."""
    return tuple(
        token.content
        for text in texts
        if re.search(_DEFINING, text)
        for token in all_tokens(text)
        if token.type in FORMULAS and re.search(_DEFINING, token.content)
    )


def missing_picture(address: str, is_stored: bool = False) -> Message:
    """Why a picture is not shown: the lesson does not hold it, or else it cannot be decoded."""
    name = unquote(address)[:_LONGEST_ADDRESS]
    if is_stored:
        return Message("this picture is damaged or too large: {name}", name=name)
    if _LEADS_OUTSIDE.match(address):
        return Message("a picture outside the lesson's folder is not read: {name}", name=name)
    return Message("no such picture in this lesson: {name}", name=name)


# Lifting the formulas out


def _without_formulas(text: str) -> tuple[str, list[_Formula]]:
    """The text with a placeholder for each formula, and the formulas."""
    pieces = []
    formulas: list[_Formula] = []
    copied_to = 0
    position = 0
    while match := _FORMULA_OR_CODE.search(text, position):
        position = match.end()
        group = next((name for name in _TYPES if match[name] is not None), None)
        if group is None:
            continue
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if not _is_mathematics(group, match[group], before, text[position : position + 1]):
            position = match.start() + 1
            continue
        source = match[group]
        if before.lstrip().startswith(">"):
            source = re.sub(r"\n[ >]*", "\n", source)
        if group == "jekyll":
            source = re.sub(r"\\([\\_*|])", r"\1", source)
        token_type = DISPLAYED if group == "dollars" and "\n" in source else _TYPES[group]
        pieces.append(f"{text[copied_to : match.start()]}\ue002{len(formulas)}\ue003")
        formulas.append(_Formula(token_type, source.strip(), match[0]))
        copied_to = position
    return "".join(pieces) + text[copied_to:], formulas


def _is_mathematics(group: str, source: str, before: str, after: str) -> bool:
    """Whether what stands between two delimiters is a formula, and not prices or words in brackets."""
    has_signs = bool(_SIGN_OF_MATHEMATICS.search(source))
    if group == "square":
        # Markdown itself writes a square bracket as \[.
        return has_signs or (not before.strip() and after in ("", "\n"))
    if group != "dollar":
        return True
    if source == source.strip():
        is_a_range_of_prices = source[0].isdigit() and after.isdigit() and "\\" not in source
        return not is_a_range_of_prices
    ends_at_another_opening = source[-1].isspace() and after.isascii() and (after.isalnum() or after == "\\")
    follows_a_price = before[-1:].isdigit()
    if ends_at_another_opening or follows_a_price or not source.strip():
        return False
    return has_signs or not _WORD.search(source)


# Putting them back


def _as_written(text: str, formulas: list[_Formula]) -> str:
    return _PLACEHOLDER.sub(lambda match: _numbered(match[1], formulas).written, text)


def _numbered(number: str, formulas: list[_Formula]) -> _Formula:
    """The formula that a placeholder names. One that was typed as character references may name none."""
    if len(number) > len(str(len(formulas))) or int(number) >= len(formulas):
        return _Formula("text", number, number)
    return formulas[int(number)]


def _with_formulas(token: "Token", formulas: list[_Formula]) -> Iterator["Token"]:
    """A token of a paragraph, cut into its words and its formulas."""
    if token.type != "text":
        yield token.copy(content=_as_written(token.content, formulas))
        return
    for index, piece in enumerate(_PLACEHOLDER.split(token.content)):
        if index % 2:
            formula = _numbered(piece, formulas)
            yield token.copy(type=formula.type, content=formula.source)
        elif piece:
            yield token.copy(content=piece)


def _split_paragraph(opening: "Token", inline: "Token", closing: "Token") -> Iterator["Token"]:
    """A paragraph, as the formulas that have a line of their own and the paragraphs between those."""
    children = inline.children or []
    for index, child in enumerate(children):
        begins_a_line = index == 0 or children[index - 1].type in ("softbreak", "hardbreak")
        if child.type == LARGE_INLINE and begins_a_line:
            child.type = DISPLAYED
    for is_displayed, run in groupby(children, lambda child: child.type == DISPLAYED):
        tokens = list(run)
        if is_displayed:
            yield from tokens
            continue
        while tokens and tokens[-1].type in ("softbreak", "hardbreak"):
            tokens.pop()
        if tokens:
            yield from (opening, inline.copy(children=tokens), closing)


# The parser


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # The parser drops whatever is deeper than its own limit, for which a list and its item are a level each.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_LIST_NESTING + 4})
    parser.enable("table")
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.block.ruler.before("table", REFUSED, _refuse_past_limits)
    return parser


def _refuse_past_limits(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The parser's first rule, which takes a table that is too large or a block that is nested too deep."""
    from markdown_it.rules_block import table

    def line(number: int) -> str:
        return state.src[state.bMarks[number] : state.eMarks[number]]

    is_too_deep = state.level > MAX_LIST_NESTING and _nesting(state) > MAX_LIST_NESTING
    if not is_too_deep and not table(state, start, end, True):
        return False
    stop = start + 1
    while stop < end and not state.isEmpty(stop) and state.sCount[stop] >= state.blkIndent:
        stop += 1
    try:
        if is_too_deep:
            raise InputError(
                "lists and quotations can be nested at most {limit} deep", limit=MAX_LIST_NESTING
            )
        check_table_size(rows=stop - start - 2, columns=len(re.findall("-+", line(start + 1))))
    except InputError as error:
        state.tokens.append(_refusal("\n".join(map(line, range(start, stop))), error.message))
        state.line = stop
        return True
    return False


def _refusal(written: str, cause: Message) -> "Token":
    from markdown_it.token import Token

    return Token(REFUSED, "", 0, content=written, meta={"cause": cause}, block=True)


def _nesting(state: "StateBlock") -> int:
    """How many lists and quotations are open where the parser is."""
    return sum(token.nesting for token in state.tokens if token.tag in ("li", "blockquote"))


def _emphasis(state: "StateInline", silent: bool) -> bool:
    """The parser's rule for emphasis, which here may also begin or end beside a Chinese letter.

    CommonMark wants a space outside **[a link](…)** or **a colon：**, and Chinese has no spaces.
    """
    from markdown_it.rules_inline import emphasis

    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[max(start - 1, 0) : start].strip()
    after = state.src[state.pos : state.pos + 1].strip()
    stars = state.pos - start
    for delimiter in state.delimiters[-stars:]:
        if after and _CHINESE.match(before):
            delimiter.open = True
        if before and _CHINESE.match(after):
            delimiter.close = True
    return True
