"""What the name of a column says about its job, in the app's three languages."""

import re

# A column with one of these names is the label. If a table has several, the earliest here wins.
LABEL_NAMES = (
    *("label", "labels", "target", "etiqueta", "标签"),
    *("class", "classes", "clase", "类别", "分类"),
    *("category", "categoría", "categoria"),
)
# These name what is usually predicted. They make a column the label only if its values could be classes.
OUTCOME_NAMES = (
    *("outcome", "diagnosis", "survived", "diagnóstico", "诊断"),
    *("species", "variety", "especie", "variedad", "物种", "品种"),
)
_ID_NAME = re.compile(
    r"(?i:#|id|idx|index|row|row[ _.]?(number|names?|id)|no\.?|n[º°o]\.?|nr|unnamed: 0"
    r"|índice|indice|fila|序号|编号|学号|.*[ _.-]id|id[ _.-].*)|.*[a-z]I[dD]"
)
_SERIAL_NAME = re.compile(r"(?i).*\b(code|number|no|serial|key|sample|record|código|número)\b.*|.*号")


def is_a_label_name(name: str) -> bool:
    return name.lower() in LABEL_NAMES


def is_an_id_name(name: str) -> bool:
    """Whether a name such as `id`, `row.names` or `PassengerId` says that the column identifies rows."""
    return bool(_ID_NAME.fullmatch(name))


def may_be_an_id_name(name: str) -> bool:
    """Whether a name such as `Sample code number` would suit an id, though it proves nothing."""
    return bool(_SERIAL_NAME.fullmatch(name.replace("_", " ")))
