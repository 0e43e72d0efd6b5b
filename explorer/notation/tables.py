"""Numbers as a table of text, and that table for other programs. A user's words stay words in each."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

Rows = Sequence[Sequence[str]]
_NUMBER = re.compile(r"[-−+]?(\d+\.?\d*(e[-+]?\d+)?|∞)")
_FORMULA = re.compile(r"'*(\s*[=+@-]|[\t\r])")
_MATH_SIGNS = {
    **{"<": "<", ">": ">", "|": "|", "−": "-", "×": r"\times", "·": r"\cdot", "∞": r"\infty"},
    **{"∂": r"\partial", "Σ": r"\Sigma", "η": r"\eta", "δ": r"\delta", "≈": r"\approx", "→": r"\to"},
    **{"✓": r"\surd", "✗": r"\times", "ₖ": "_k", "ⱼ": "_j", "ᶻ": "^z", "²": "^2"},
    **{sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_LATEX = str.maketrans(
    {
        **{special: "\\" + special for special in "&%$#_{}"},
        **{sign: f"${code}$" for sign, code in _MATH_SIGNS.items()},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        # Either would be read as an option of the line break before it.
        **{"[": "{[}", "*": "{*}", "\n": " "},
    }
)


def as_csv(rows: Iterable[Sequence[object]], spell: Callable[[str], str] | None = None) -> str:
    text, spell = io.StringIO(), spell or _shown_cell
    csv.writer(text).writerows([spell(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue()


def _shown_cell(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return cell.replace("−", "-").replace("-∞", "−∞").replace("+∞", "∞")
    return guarded(cell)


def guarded(name: str) -> str:
    """With an apostrophe, if a spreadsheet would run it as a formula or `unguarded` would take one away."""
    return "'" + name if _FORMULA.match(name) and not re.fullmatch(r"[-+][0-9.]+", name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_markdown(rows: Rows) -> str:
    escaped = [
        [re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", " ".join(cell.split())) for cell in row] for row in rows
    ]
    rule = [":--", *["--:"] * (len(rows[0]) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [escaped[0], rule, *escaped[1:]])


def as_latex(rows: Rows) -> str:
    header, *body = [" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in rows]
    opening = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    return "\n".join([opening, header, r"\hline", *body, r"\end{tabular}", ""])


TABLE_FORMATS: dict[str, Callable[[Rows], str]] = {"Markdown": as_markdown, "LaTeX": as_latex, "CSV": as_csv}
