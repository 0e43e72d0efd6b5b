"""Writes ids.md, the list of every id that a lesson can use. Run it after adding or renaming one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import inspect

from explorer.arrays import Frozen
from explorer.data.builtin import NAMES
from explorer.data.split import Recipe
from explorer.lessons.examples import examples_of
from explorer.lessons.glossary import terms
from explorer.lessons.markdown.typed import CHOICES, field_types
from explorer.lessons.problems.kinds import MAKERS
from explorer.lessons.script import CONTROLS
from explorer.lessons.slips import EXPLANATIONS
from explorer.runs.settings import Settings
from explorer.text import in_language
from explorer.topics.quantity import Quantity
from explorer.topics.registry import EXPERIMENTS, TOPICS
from explorer.topics.states import StateKey
from explorer.topics.topic import Topic
from explorer.ui.cards.page import load_page

FILE = Path(__file__).with_name("ids.md")
INTRODUCTION = """\
# The ids that a lesson can use

[Lessons in Markdown](lesson-format.md) says where each kind of id goes. You rarely need this page, because
**Copy as Markdown** writes the block for whatever is on screen. `python docs/make_ids.py` generates it.
"""
SCALARS = {
    inspect.BoolType: "true or false",
    inspect.IntType: "whole number",
    inspect.FloatType: "number",
    inspect.StrType: "text",
    inspect.NoneType: "null",
}
SETTING_CHOICES = CHOICES[Settings]


def code(ids: Iterable[object]) -> str:
    return ", ".join(f"`{each}`" if each != "" else "`''`" for each in ids)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table whose first column holds ids. It is empty if there are no rows."""
    lines = [
        " | ".join([f"`{first}`", *(cell.replace("|", r"\|") for cell in rest)]) for first, *rest in rows
    ]
    if not lines:
        return ""
    return "".join(
        f"| {line} |\n" for line in [" | ".join(header), " | ".join("---" for _ in header), *lines]
    )


def described(kind: inspect.Type) -> str:
    """A type in words. A value with fields of its own is given by their names."""
    match kind:
        case inspect.UnionType() if any(isinstance(each, inspect.StrType) for each in kind.types):
            return " or ".join(
                described(each) for each in kind.types if not isinstance(each, inspect.DictType)
            )
        case inspect.UnionType():
            return " or ".join(map(described, kind.types))
        case inspect.LiteralType():
            return code(kind.values)
        case inspect.CollectionType():
            return f"[{described(kind.item_type)}, …]"
        case inspect.TupleType():
            return f"[{', '.join(map(described, kind.item_types))}]"
        case inspect.NamedTupleType():
            return f"[{', '.join(field.name for field in kind.fields)}]"
        case inspect.DictType():
            return f"{{{described(kind.key_type)}: {described(kind.value_type)}}}"
        case inspect.StructType():
            return f"{{{code(field.encode_name for field in kind.fields)}}}"
        case inspect.CustomType():
            return "array" if kind.cls is Frozen else "data set"
    return SCALARS[type(kind)]


def fields_of(key: StateKey) -> str:
    if key in EXPERIMENTS:
        return "A run: see [Training](#training)"
    return "; ".join(f"**{name}**: {described(kind)}" for name, kind in field_types(key.kind).items())


def quantity_row(name: str, quantity: Quantity) -> list[str]:
    slips = code(dict.fromkeys(slip.id for slip in quantity.slips))
    return [name, quantity.label, "yes" if quantity.subjects else "", slips]


def page_section(topic: Topic) -> list[str]:
    cards = load_page(topic.id).cards
    examples = examples_of(topic.id)
    return [
        f"## {topic.title}: `{topic.id}`\n",
        table(["View", "Title"], topic.views.items()),
        table(["Card", "Title"], ([card.id, card.full_title or card.title] for card in cards)),
        table(
            ["Example", "Title"], ([name, in_language(each.title, "en")] for name, each in examples.items())
        ),
        table(["Readout", "What it covers"], topic.readouts),
        table(
            ["Quantity", "Label", "Takes a class or an index", "[Slips](#slips) that are recognised"],
            (quantity_row(*item) for item in topic.quantities.items()),
        ),
        table(["State", "Fields"], ([key.name, fields_of(key)] for key in topic.states)),
        table(
            ["Action", "Its argument"],
            ([action.name, described(inspect.type_info(action.argument_type))] for action in topic.actions),
        ),
    ]


def training_section() -> list[str]:
    settings = (
        [name, code(SETTING_CHOICES[name]) if name in SETTING_CHOICES else described(kind)]
        for name, kind in field_types(Settings).items()
    )
    run = next(iter(EXPERIMENTS)).kind
    return [
        "## Training\n",
        f"The built-in data sets are {code(NAMES)}.\n",
        table(
            ["Key of `data`", "Value"],
            ([name, described(kind)] for name, kind in field_types(Recipe).items()),
        ),
        table(["Key of `settings`", "Value"], settings),
        f"The fields of a run are {code(field_types(run))}. [The file format](format.md) explains them.\n",
    ]


def page() -> str:
    """The whole of ids.md."""
    parts = [INTRODUCTION]
    for topic in TOPICS.values():
        parts += page_section(topic)
    parts += training_section()
    parts += ["## Controls\n", table(["Control", "What `hide` takes away"], CONTROLS.items())]
    lit = ([card, topic.id, code(kinds)] for topic in TOPICS.values() for card, kinds in topic.parts.items())
    parts += ["## Parts\n", "`light` can name any whole card, as `card scores`, and these parts of one.\n"]
    parts += [table(["Card", "Page", "Parts"], lit)]
    parts += ["## Kinds of problem\n", code(MAKERS) + "\n"]
    parts += ["## Slips\n", table(["Slip", "What a student is told"], EXPLANATIONS.items())]
    parts += ["## Terms of the glossary\n", code(terms()) + "\n"]
    return "\n".join(part for part in parts if part)


if __name__ == "__main__":
    FILE.write_text(page(), "utf-8", newline="\n")
