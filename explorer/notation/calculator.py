"""Works out written arithmetic as a calculator would, from the rounded digits that are on screen.

This is how the app checks that it shows enough digits for a student to arrive at the result shown.
"""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def calculate(pattern: str, *operands: Decimal) -> Decimal:
    """The value of a pattern such as "{} − 0.5 × ({} − 1)", with one of `operands` in each {}.

    Patterns are written by the program. What a person types is read by `expressions.py`.
    """
    variables = {f"operand_{index}": operand for index, operand in enumerate(operands)}
    return _evaluate(_syntax_tree(pattern.format(*variables)), variables)


# A drag tries the same pattern many times on every frame.
@lru_cache(maxsize=64)
def _syntax_tree(arithmetic: str) -> ast.expr:
    python = arithmetic.replace("−", "-").replace("×", "*")
    return ast.parse(python, mode="eval").body


def _evaluate(node: ast.expr, variables: dict[str, Decimal]) -> Decimal:
    """The value of an operation, a variable or a number in Python's syntax tree."""
    if isinstance(node, ast.BinOp):
        operation = _OPERATIONS[type(node.op)]
        return operation(_evaluate(node.left, variables), _evaluate(node.right, variables))
    if isinstance(node, ast.Name):
        return variables[node.id]
    return _number(node)


@lru_cache(maxsize=64)
def _number(node: ast.expr) -> Decimal:
    return Decimal(ast.unparse(node))
