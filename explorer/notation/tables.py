"""A table of texts as CSV, Markdown or LaTeX. Each is escaped, so that a user's words stay words."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

# The first row is the header.
Rows = Sequence[Sequence[str]]

_SHOWN_NUMBER = re.compile(r"[-−+]?(\d+\.?\d*(e[-+]?\d+)?|∞)")
_SIGNED_NUMBER = re.compile(r"[-+][0-9.]+")
# How a cell starts if a spreadsheet would run it as a formula, after any apostrophes that guard it.
_SPREADSHEET_FORMULA = re.compile(r"'*(\s*[=+@-]|[\t\r])")
_MARKDOWN_SPECIAL = re.compile(r"([\\`*_\[\]<>|&$~])")

# Signs that LaTeX sets only as mathematics. Spanish uses the italic letters, since a and y are also words.
_LATEX_MATHS = {
    "<": "<",
    ">": ">",
    "|": "|",
    "−": "-",
    "×": r"\times",
    "·": r"\cdot",
    "∞": r"\infty",
    "∂": r"\partial",
    "Σ": r"\Sigma",
    "η": r"\eta",
    "δ": r"\delta",
    "≈": r"\approx",
    "→": r"\to",
    "✓": r"\surd",
    "✗": r"\times",
    "𝑎": "a",
    "𝑦": "y",
    "ₖ": "_k",
    "ⱼ": "_j",
    "ᶻ": "^z",
    "²": "^2",
    **{subscript: f"_{digit}" for digit, subscript in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_LATEX_ESCAPES = str.maketrans(
    {
        **{special: "\\" + special for special in "&%$#_{}"},
        **{sign: f"${code}$" for sign, code in _LATEX_MATHS.items()},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "\n": " ",
        # At the start of a row, either would be read as an option of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)


def as_csv(rows: Iterable[Sequence[object]], spell: Callable[[str], str] | None = None) -> str:
    """The rows as CSV. `spell` rewrites each text cell; by default it makes it safe for a spreadsheet."""
    spell = spell or _for_a_spreadsheet
    output = io.StringIO()
    writer = csv.writer(output)
    for row in rows:
        writer.writerow([spell(cell) if isinstance(cell, str) else cell for cell in row])
    return output.getvalue()


def _for_a_spreadsheet(cell: str) -> str:
    """A shown number with the minus sign that a spreadsheet reads, or any other text guarded."""
    if not _SHOWN_NUMBER.fullmatch(cell):
        return guarded(cell)
    # Infinity is text to a spreadsheet, and text that starts with - or + would be run as a formula.
    return cell.replace("−", "-").replace("-∞", "−∞").replace("+∞", "∞")


def guarded(name: str) -> str:
    """`name` after an apostrophe, if a spreadsheet would run it or `unguarded` would take one away."""
    if _SPREADSHEET_FORMULA.match(name) and not _SIGNED_NUMBER.fullmatch(name):
        return "'" + name
    return name


def unguarded(cell: str) -> str:
    """The name that `guarded` turned into `cell`."""
    if _SPREADSHEET_FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


def as_markdown(rows: Rows) -> str:
    """The rows as a Markdown table, with the first column aligned left and the numbers right."""
    header, *body = [[_markdown_cell(cell) for cell in row] for row in rows]
    alignments = [":--"] + ["--:"] * (len(header) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, alignments, *body])


def _markdown_cell(cell: str) -> str:
    one_line = " ".join(cell.split())
    return _MARKDOWN_SPECIAL.sub(r"\\\1", one_line)


def as_latex(rows: Rows) -> str:
    """The rows as a LaTeX tabular, with the first column aligned left and the numbers right."""
    header, *body = [_latex_row(row) for row in rows]
    alignments = "l" + "r" * (len(rows[0]) - 1)
    lines = [r"\begin{tabular}{" + alignments + "}", header, r"\hline", *body, r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _latex_row(row: Sequence[str]) -> str:
    return " & ".join(cell.translate(_LATEX_ESCAPES) for cell in row) + r" \\"


TABLE_FORMATS: dict[str, Callable[[Rows], str]] = {"Markdown": as_markdown, "LaTeX": as_latex, "CSV": as_csv}
