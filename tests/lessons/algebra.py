"""Works out the LaTeX of a derivation, so that its lines can be compared at random values."""

import math
import re

import numpy as np

# Each slope gets a letter, whose value the test supplies.
NAMES = {
    r"\\textcolor\{\w+\}\{(\w_\w)\}": r"\1",
    r"\\textcolor\{\w+\}": "",
    r"\\frac\{\\partial L\}\{\\partial z(_\w)?\}": r"G\1",
    r"\\frac\{\\partial L\}\{\\partial a(_\w)\}": r"A\1",
    r"\\frac\{\\partial a_(\w)\}\{\\partial z_(\w)\}": r"J_{\1\2}",
    r"\\delta": "D",
    r"y_1 \+ \\dots \+ y_K": r"\\sum_i y_i",
    r"\\left|\\right|\\,": "",
    r"\\cdot|\\times|×": "*",
    "−": "-",
}


def value_of(latex, known):
    for pattern, name in NAMES.items():
        latex = re.sub(pattern, name, latex)
    tokens = re.findall(r"\\[a-z]+|_\w|_\{\w+\}|\d+\.?\d*|\S", latex)
    formula = _sum(tokens)
    assert not tokens, f"{tokens} is left over in {latex}"
    return formula(known)


def _sum(tokens):
    terms = [_term(tokens)]
    while tokens and tokens[0] in "+-":
        terms.append(_term(tokens))
    return lambda known: sum(term(known) for term in terms)


def _term(tokens):
    sign = -1 if tokens[0] in "+-" and tokens.pop(0) == "-" else 1
    factors = [lambda _: sign]
    while tokens and tokens[0] not in "+-)}":
        divides = tokens[0] in "*/" and tokens.pop(0) == "/"
        factor = _power(tokens)
        factors.append((lambda known, f=factor: 1 / f(known)) if divides else factor)

    def product(known):
        result = 1
        for factor in factors:
            result = np.dot(result, factor(known))
        return result

    return product


def _power(tokens):
    base = _atom(tokens)
    if tokens[:1] != ["^"]:
        return base
    tokens.pop(0)
    exponent = _atom(tokens)
    return lambda known: base(known) ** exponent(known)


def _atom(tokens):
    token = tokens.pop(0)
    if token in "({":
        inside = _sum(tokens)
        tokens.pop(0)
        return inside
    if token == r"\frac":
        above, below = _atom(tokens), _atom(tokens)
        return lambda known: above(known) / below(known)
    if token == r"\ln":
        argument = _power(tokens)
        return lambda known: math.log(argument(known))
    if token in (r"\sum", r"\prod"):
        index, term, gather = tokens.pop(0)[1], _term(tokens), sum if token == r"\sum" else math.prod
        return lambda known: gather(term(known | {index: k}) for k in range(len(known["z"])))
    if token[0].isdigit():
        return lambda _: float(token)
    indices = tokens.pop(0).strip("_{}") if tokens and tokens[0][0] == "_" else ""

    def look_up(known):
        value = math.e if token == "e" else known[token]
        return value[tuple(int(i) - 1 if i.isdigit() else known[i] for i in indices)] if indices else value

    return look_up
