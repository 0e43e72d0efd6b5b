"""From Python 3.14, annotations are read after their class is built, so a member hides a type of its name."""

import ast
from pathlib import Path

import explorer


def names_in(annotation):
    return {node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)}


def test_no_field_is_annotated_with_the_name_of_a_member_of_its_class():
    trees = (ast.parse(path.read_bytes()) for path in Path(explorer.__file__).parent.rglob("*.py"))
    for kind in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        fields = [node for node in kind.body if isinstance(node, ast.AnnAssign)]
        methods = {node.name for node in kind.body if isinstance(node, ast.FunctionDef)}
        members = methods | {field.target.id for field in fields}
        for field in fields:
            assert not members & names_in(field.annotation), kind.name
