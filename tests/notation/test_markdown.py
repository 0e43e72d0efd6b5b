"""Reading Markdown: what is a formula, what stays text, and what is past a limit."""

import pytest

from explorer.notation.markdown import DISPLAYED, FORMULAS, REFUSED, all_tokens, definitions_in


def pieces(text):
    """The words, the code and the formulas. A formula is in ‹ ›, or in « » if it is displayed."""
    found = []
    for token in all_tokens(text):
        if token.type == DISPLAYED:
            found.append(f"«{token.content}»")
        elif token.type in FORMULAS:
            found.append(f"‹{token.content}›")
        elif token.type in ("text", "code_inline", "fence", "code_block"):
            found.append(token.content.strip())
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Take \(a_k\), so \[ L = s \] holds", ["Take", "‹a_k›", ", so", "«L = s»", "holds"]),
        ("$ a $ and $a_j = 0 $.", ["‹a›", "and", "‹a_j = 0›", "."]),
        (r"\\(x\_i\\) $`y`$", ["‹x_i›", "", "‹y›"]),
        (r"2$\times$3", ["2", r"‹\times›", "3"]),
        ("$5 for $x$", ["$5 for", "‹x›"]),
        (r"$\text{if $k$}$", [r"‹\text{if $k$}›"]),
        ("$a*b$ and $c*d$", ["‹a*b›", "and", "‹c*d›"]),
        ("So\n$$\nL\n=\ns\n- z\n$$\nand", ["So", "«L\n=\ns\n- z»", "and"]),
        ("So\r\n$$\r\nL\r\n$$ more\r\n\r\nlast $$w$$", ["So", "«L»", "more", "last", "‹w›"]),
        ("> $$\n> a\n> $$", ["«a»"]),
        ("```math\na\n```", ["«a»"]),
        ("\\begin{align}\na\n\\end{align}", ["«\\begin{align}\na\n\\end{align}»"]),
        ("|a|b|\n|-|-|\n|$P(k|x)$|last|", ["a", "b", "‹P(k|x)›", "last"]),
        ("`$a$` and\n\n```\n$$\n```\n\n    $b$\n\n$$c$$", ["$a$", "and", "$$", "$b$", "«c»"]),
    ],
)
def test_formulas_are_found_however_they_are_written(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize(
    "text", ["$5-$10", "US$3 and US$6", "5$ or 10$", "$ 5 or $ 6", "$HOME and $PATH", r"\$a\$", r"see \[1\]"]
)
def test_prices_and_brackets_stay_text(text):
    assert pieces(text) == [text.replace("\\", "")]


def test_commands_are_defined_in_a_formula_or_on_a_line_but_not_in_code():
    texts = ["\\newcommand{\\a}{x}\nwords", r"$\def\b{y}$ `\def\c{z}`"]
    assert definitions_in(texts) == (r"\newcommand{\a}{x}", r"\def\b{y}")


def table(rows, columns):
    return "\n".join(["|a" * columns + "|", "|-" * columns + "|", *["|1" * columns + "|"] * rows])


def nested_list(depth):
    return "\n".join("  " * level + f"- item {level + 1}" for level in range(depth))


def causes(text):
    return [token.meta["cause"] for token in all_tokens(text) if token.type == REFUSED]


def test_a_table_or_a_list_past_its_limit_is_refused_and_the_rest_is_kept():
    assert causes(table(50, 20)) == causes(nested_list(8)) == []
    assert pieces(nested_list(8))[-1] == "item 8"
    for text in (table(51, 2), table(1, 21), "Before\n" + table(1, 1000)):
        assert causes(text) == ["a table can have at most 50 rows and 20 columns"]
        assert pieces(text + "\n\nAfter")[-1] == "After"
    assert causes("$a$ " * 300) == []
    assert causes("$a$ " * 301) == ["a text can have at most 300 formulas between pauses"]
    for text in (nested_list(9), nested_list(30), ">" * 9 + " deep", ">" * 99 + " deep"):
        assert causes(text) == ["lists and quotations can be nested at most 8 deep"]
