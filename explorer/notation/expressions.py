"""An answer that is arithmetic, such as e^2+e+1."""

import ast
import math
import operator
import re
from collections.abc import Callable

from explorer.messages import InputError, quoted
from explorer.notation.typed import parse_number, plain

_LONGEST = 200
_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", ",": ".", "²": "**2", "³": "**3"})
# Powers are taken in floating point, where a huge one fails at once.
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt}


def parse_answer(text: str) -> float:
    try:
        return parse_number(text)
    except InputError:
        return _evaluated(text)


def _evaluated(text: str) -> float:
    from simpleeval import InvalidExpression, SimpleEval

    if "log" in text.lower():
        raise InputError("Write ln for the natural logarithm: log can mean several things")
    # People write ln 0.5 for ln(0.5).
    source = re.sub(r"\bln *(\d*\.?\d+)", r"ln(\1)", plain(text).translate(_SIGNS))
    try:
        if len(source) <= _LONGEST and re.fullmatch(r"([-+*/(). 0-9e]|exp|ln|sqrt|pi)+", source):
            return float(SimpleEval(_OPERATORS, _FUNCTIONS, {"e": math.e, "pi": math.pi}).eval(source))
    except (ArithmeticError, ValueError) as error:
        raise InputError("{text} has no value that can be worked out", text=quoted(text)) from error
    except (InvalidExpression, SyntaxError, SyntaxWarning, TypeError):
        pass
    raise InputError("{text} is neither a number nor arithmetic such as e^2 + 1", text=quoted(text))
