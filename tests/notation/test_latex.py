"""Reading LaTeX: every part of a formula is kept, or the formula is refused with its cause."""

import dataclasses
import random
import unicodedata

import pytest

from explorer.messages import InputError
from explorer.notation.latex.atoms import Kind, Symbol, Words
from explorer.notation.latex.parser import parse


def printed(part):
    """All the characters in a formula, in the order in which they are stored."""
    if isinstance(part, Symbol | Words):
        return dataclasses.astuple(part)[0]
    if dataclasses.is_dataclass(part):
        return printed(tuple(vars(part).values()))
    return "".join(map(printed, part)) if isinstance(part, tuple) else ""


def plain(source, *definitions):
    return unicodedata.normalize("NFKC", printed(parse(source, definitions)))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\mathop{\arg\max}\limits_{k} z_k", "argmaxkzk"),
        (r"\underset{t\to 0}{\mathop{\lim}} a", "limt→0a"),
        (r"\operatorname*{argmax}_k z", "argmaxkz"),
        (r"s = t \\\\", "s=t"),
        (r"s\text{}t \label{eq:one} \tag{1}", "st(1)"),
        (r"\begin{cases} 1 & \text{对} \\ 0 & \text{if $k$ errs} \end{cases}", "1对0if k errs"),
        (r"\begin{align*} a &= b \nonumber \\[2pt] &= c \\[d] \end{align*}", "a=b=c[d]"),
        (r"W^\top \sim \frac12", "W⊤∼12"),
        (r"L\_i = f\_{y\_i}", "Li=fyi"),
        (r"x\_train", "x_train"),
        ("a = 50% \n + b % a remark\n + c", "a=50%+b+c"),
        (r"\newcommand{\d}[2][x]{\frac{#2}{#1}} \d{L} \d[z]{J}", "LxJz"),
        (r"\def\v#1{#1^2} \DeclareMathOperator*{\soft}{soft} \soft\v{a}", "softa2"),
    ],
)
def test_a_formula_keeps_all_of_its_parts(source, expected):
    assert plain(source) == expected


def test_each_alphabet_has_letters_of_its_own():
    source = r"1 \mathbf{1} \mathbb{1} h \mathrm{h} \mathbb{R} \mathcal{L} \bm\theta \Delta \epsilon \nabla"
    assert printed(parse(source)) == "1𝟏𝟙ℎhℝℒ𝜽Δ𝜖∇"


def test_a_colour_covers_its_term_and_leaves_a_sign_a_sign():
    row = parse(r"\textcolor{class2}{a =} b \color{target} c")
    assert [atom.colour for atom in row] == ["class2", "class2", "", "target"]
    assert row[1].kind == Kind.RELATION


def test_a_faulty_definition_elsewhere_spoils_nothing():
    assert plain(r"\x", r"\newcommand{\y}{", r"\newcommand{\x}{w}") == "w"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\frac{a}{b} + \foo x", r"\foo is not a known command"),
        (r"\text{a \foo}", r"\foo is not a known command"),
        (r"\frac{a}", r"\frac lacks an argument"),
        ("a^", "^ lacks an argument"),
        ("{a", "{ has no }"),
        ("a} b", "} has no { before it"),
        (r"\left( a", r"\left has no \right"),
        (r"\left a \right)", r"\left must be followed by a bracket"),
        ("a_1_2", "_ twice"),
        (r"\begin{tikzcd} a \end{tikzcd}", "tikzcd is not a known environment"),
        (r"\begin{cases} a \end{matrix}", r"has no \end{cases}"),
        (r"\textcolor{clas0}{a}", "clas0 is not a known colour"),
        (r"\hspace{9999in}", "cannot take 9999in"),
        ("a" * 4001, "at most 4000 characters"),
        (r"\frac{1}{1+" * 31 + "x" + "}" * 31, "nested more than 30 deep"),
        (r"\hat" * 900 + " x", "nested more than 30 deep"),
        (r"\text" + "{" * 900 + "}" * 900, "nested more than 30 deep"),
        (r"\begin{matrix}" + "1&" * 20 + r"1\end{matrix}", "50 rows and 20 columns"),
        (r"1\\" * 51, "50 rows and 20 columns"),
        (r"\def\a{\a\a}\a", r"\a expands to more than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(InputError) as refusal:
        parse(source)
    assert cause in str(refusal.value)


PIECES = r"""
    { } { } {# } {#} {#} {#} # # ^ _ ' & \\ [ ] $ \frac \sqrt \left( \right) \middle| \big[ \mathop \limits
    \mathbf \text \operatorname* \underset \overbrace \hat \not \over \color{red} \textcolor{class1}
    \displaystyle \tag \substack \begin{cases} \end{cases} \begin{aligned} \end{aligned} \hline \xrightarrow
    \boxed \sum \binom \foo
""".split()  # noqa: SIM905


def random_formulas(count):
    """Pieces of LaTeX in any order, with a different Cyrillic letter at each #."""
    generator = random.Random(0)
    for _ in range(count):
        letters = iter("абвгдежзиклмнопрстуф")
        pieces = " ".join(generator.choices(PIECES, k=generator.randint(1, 8)))
        yield "".join(next(letters) if sign == "#" else sign for sign in pieces)


def test_no_letter_of_any_formula_vanishes_silently():
    accepted = 0
    for source in random_formulas(8000):
        try:
            result = printed(parse(source))
        except InputError:
            continue
        accepted += 1
        assert {letter for letter in source if not letter.isascii()} <= set(result), source
    assert accepted > 500
