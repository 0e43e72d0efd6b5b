"""What a calculator makes of written arithmetic, so that digits can be chosen to give the result shown."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal

_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def calculate(pattern: str, *operands: Decimal) -> Decimal:
    """`pattern` is the program's own, such as "{} − 0.5 × ({} − 1)", with a {} for each operand."""
    source = pattern.replace("−", "-").replace("×", "*").format(*(f"_{k}" for k in range(len(operands))))

    def value(node: ast.expr) -> Decimal:
        if isinstance(node, ast.BinOp):
            return _OPERATIONS[type(node.op)](value(node.left), value(node.right))
        return operands[int(node.id[1:])] if isinstance(node, ast.Name) else Decimal(ast.unparse(node))

    return value(ast.parse(source, mode="eval").body)
