"""Other tools' marks within a paragraph, rewritten as plain Markdown: HTML, roles and attributes."""

import html
import re
from collections.abc import Callable

from explorer.lessons.notes.equations import REFERENCE, EquationNumbers
from explorer.lessons.notes.lines import Line, check_characters, joined
from explorer.lessons.notes.spans import CODE_SPAN, FORMULA, PICTURE, picture_markup

_ATTRIBUTES = r"\{ *(?:[#.:]|[\w-]+=)[^{}\n]{0,300}\}"
_BLOCK_TAGS = "blockquote|center|details|div|figcaption|figure|hr|ol|p|section|ul"
_TAGS = (
    f"{_BLOCK_TAGS}|a|b|big|br|code|em|font|h[1-6]|i|iframe|img|kbd|li|mark|small|source|span|strong|summary"
    "|tt|u|video"
)
_MARK_OF_TAG = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`", "kbd": "`", "tt": "`"}
_LINK_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]^\n]{1,200})\]: *<?([^\s>]+)", re.MULTILINE)
# Where several could match, the first in this table does. Each name is that of a method of `Inline`.
_PATTERNS = {
    "unseen_line": r"^(?::(?:label|eqlabel|width|height|end_tab):.*|\([\w:.-]+\)=|\+\+\+.*|\{:.*\}) *$",
    "caption": r"^: .{1,300}\{#tbl-[^{}\n]*\} *$",
    "role": r"(?:(?<!\w):(?:[a-z_]+:){1,2}|\{[a-z:-]{2,20}\})`[^`\n]{1,300}`",
    "code": CODE_SPAN,
    "escaped_formula": r"\\\\\((?:(?!\\\\\()[^`]){1,1000}?\\\\\)|\\\\\[(?:(?!\\\\\[)[^`]){1,3000}?\\\\\]",
    "formula": rf"(?:{FORMULA})(?: *\{{#[\w:-]+\}})?",
    "reference": REFERENCE,
    "escape": r"\\.",
    "unseen": r"<!--(?:(?!<!--)[\s\S]){0,5000}?-->|\{%[^{}\n]{0,300}%\}|\{\{< *pagebreak *>\}\}",
    "shortcode": r"\{\{<[^{}\n]{0,300}>\}\}",
    "picture": rf"{PICTURE}(?:{_ATTRIBUTES})?",
    "picture_by_label": r"!\[[^\[\]]{0,1000}\]\[[^\[\]\n]{0,200}\]",
    "link_by_label": r"\[[^\[\]]{1,300}\]\[[^\[\]\n]{0,200}\]",
    "span": rf"\[[^\[\]]{{0,1000}}\]{_ATTRIBUTES}",
    "link_attributes": rf"(?<=\)){_ATTRIBUTES}|(?<=[.?!:] )\{{#[\w:-]+\}}$",
    "footnote": r"\[\^[\w-]{1,40}\]:?",
    "alert": r"(?<=> )\[![A-Z]{3,10}\]",
    "table": r"(?i:<table\b(?:(?!<table\b)[\s\S]){0,50000}?</table>)",
    "script": r"<su[bp]>[^<>$\\{}\n]{1,40}</su[bp]>",
    "tag": rf"(?i:</?(?:{_TAGS})(?:\s+[\w-]+\s*=[^<>]{{0,2000}})?\s*/?>)\s*",
    "slide_mark": r"[\[(](?:\*\*|~~)|(?:\*\*|~~)[\])]",
}
_ANY_MARK = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()), re.MULTILINE
)


class Inline:
    """Rewrites the paragraphs of one file. `name_for` gives the lesson's name for a picture's address."""

    def __init__(self, file_name: str, whole_text: str, name_for: Callable[[str], str]) -> None:
        self.file_name = file_name
        self._name_for = name_for
        self._characters = 0
        self._equations = EquationNumbers(whole_text)
        self._addresses = {label.lower(): address for label, address in _LINK_DEFINITION.findall(whole_text)}
        # Notes for a Markdown that knows no maths, such as Jekyll's, write \\(x\_i\\) for \(x_i\).
        self._escapes_formulas = "\\\\(" in whole_text and "\\\\)" in whole_text
        # A book made with d2lbook marks the words for its slides as [**words**] or (**words**).
        self._marks_slides = "\n:label:`" in whole_text

    def rewrite(self, lines: list[Line]) -> list[Line]:
        """Some lines that hold no fence, as plain Markdown. Each keeps the place that it came from."""
        if not lines:
            return []
        text = joined(lines)
        self._characters += len(text)
        check_characters(self._characters)
        rows: list[list[str]] = [[]]
        places = [0]

        def add(piece: str, place: int, is_copied: bool) -> None:
            first, *others = piece.split("\n")
            rows[-1].append(first)
            for offset, other in enumerate(others, 1):
                rows.append([other])
                places.append(place + offset if is_copied else place)

        place = 0
        done = 0
        for match in _ANY_MARK.finditer(text):
            add(text[done : match.start()], place, is_copied=True)
            place += text.count("\n", done, match.start())
            rewritten = getattr(self, f"_{match.lastgroup}")(match[0])
            add(rewritten, place, is_copied=rewritten.count("\n") == match[0].count("\n"))
            place += match[0].count("\n")
            done = match.end()
        add(text[done:], place, is_copied=True)
        return [lines[place]._replace(text="".join(row)) for row, place in zip(rows, places, strict=True)]

    # Each of these methods is given what its pattern matched, and returns what is to stand in its place.

    def _code(self, text: str) -> str:
        return text

    def _escape(self, text: str) -> str:
        return text

    def _unseen(self, _: str) -> str:
        return ""

    _unseen_line = _unseen
    _link_attributes = _unseen

    def _formula(self, text: str) -> str:
        formula = re.sub(r" *\{#[\w:-]+\}$", "", text)
        formula = self._equations.numbered(formula)
        return re.sub(r"\\([_*])", r"\1", formula) if self._escapes_formulas else formula

    def _reference(self, text: str) -> str:
        return self._equations.reference(text)

    def _escaped_formula(self, text: str) -> str:
        return re.sub(r"\\([_*\\])", r"\1", text) if self._escapes_formulas else text

    def _role(self, text: str) -> str:
        """A role of Sphinx or MyST, such as {ref}`the loss <sec-loss>`. Nothing is known of its target."""
        role, content, _ = text.split("`")
        name = role.strip(":{}")
        if name == "math":
            return f"${content.strip()}$"
        if name == "begin_tab":
            return f"\n**{content}**\n"
        words, has_target, _ = content.partition(" <")
        if has_target or name == "term":
            return words
        return f"[{content}]" if name.startswith("cite") else f"`{content}`"

    def _shortcode(self, text: str) -> str:
        """One of Quarto's shortcodes, which would bring in another file or a video. It is only named."""
        return f"`{text.strip('{<>} ')}`"

    def _picture(self, text: str) -> str:
        picture = re.match(PICTURE, text)
        assert picture is not None
        return picture_markup(picture["description"], self._name_for(picture["address"].strip("<>")))

    def _picture_by_label(self, text: str) -> str:
        description, label = text[2:-1].split("][")
        address = self._addresses.get((label or description).lower())
        return picture_markup(description, self._name_for(address)) if address else text

    def _link_by_label(self, text: str) -> str:
        """A link whose address is defined elsewhere, and so perhaps in another scene."""
        words, label = text[1:-1].split("][")
        return words if (label or words).lower() in self._addresses else text

    def _caption(self, text: str) -> str:
        return text[len(": ") : text.rindex("{")].strip()

    def _span(self, text: str) -> str:
        return text[1 : text.index("]")]

    def _footnote(self, text: str) -> str:
        return f"[{text.strip('[^]:')}]"

    def _alert(self, text: str) -> str:
        return f"**{text.strip('[!]').capitalize()}.**"

    def _slide_mark(self, text: str) -> str:
        return "" if self._marks_slides else text

    def _script(self, text: str) -> str:
        """A subscript or a superscript."""
        sign = "_" if text.startswith("<sub") else "^"
        return rf"\({{}}{sign}{{\text{{{text[len('<sub>') : -len('</sub>')]}}}}}\)"

    def _table(self, text: str) -> str:
        rows = []
        for row in re.split(r"(?i)<tr\b[^<>]*>", text)[1:]:
            cells = re.split(r"(?i)<t[dh]\b[^<>]*>", re.sub(r"(?i)</t\w+>|<t(?:body|foot)>", "", row))[1:]
            plain_cells = (joined(self.rewrite([Line(" ".join(cell.split()), 0)])) for cell in cells)
            rows.append([" ".join(cell.split()) for cell in plain_cells])
        if not any(rows):
            return ""
        columns = max(map(len, rows))
        rows[0] += [""] * (columns - len(rows[0]))
        rows.insert(1, ["---"] * columns)
        return "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"

    def _tag(self, text: str) -> str:
        """An HTML tag, with the space after it. Markdown would take an indented line after one for code."""
        tag = text.rstrip()
        space = text[len(tag) :]
        if "\n" in space:
            space = "\n" * space.count("\n")
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        is_closing = tag.startswith("</")
        if name in ("img", "iframe", "video", "source") and (address := _attribute(tag, "src")):
            shown = self._name_for(address) if name == "img" else address
            return picture_markup(re.sub(r"[\[\]]", "", _attribute(tag, "alt")), shown) + space
        if name == "br":
            return space or " "
        if name == "li":
            return "" if is_closing else "\n- "
        if re.fullmatch("h[1-6]", name):
            return "\n\n" if is_closing else f"\n\n{'#' * int(name[1])} "
        if name == "summary":
            return "**\n\n" if is_closing else "**"
        if re.fullmatch(_BLOCK_TAGS, name):
            return "\n\n"
        mark = _MARK_OF_TAG.get(name, "")
        return mark + space if is_closing else space + mark


def _attribute(tag: str, name: str) -> str:
    """The value of one of an HTML tag's attributes. It is empty if the tag has no such attribute."""
    found = re.search(rf"""\s{name}\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", tag, re.IGNORECASE)
    return html.unescape(found[1].strip("\"'")) if found else ""
