"""Parts and phrases that several pages share."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.notation.numbers import show_logit
from explorer.notation.prediction import Prediction
from explorer.scenes.library import examples, shown_example, with_example
from explorer.scenes.scene import Scene
from explorer.scenes.script import PAGES
from explorer.text import Text
from explorer.ui.controls.buttons import MenuButton, Stepper, add_option
from explorer.ui.controls.label import Label
from explorer.ui.controls.layout import column, group
from explorer.ui.language import say, tr
from explorer.ui.panel import Binding, Panel
from explorer.ui.store import Store
from explorer.ui.theme import colours, look, px


def names_of(names: Sequence[Text]) -> list[str]:
    return [" ".join(say(name).split()) for name in names]


def short(name: str, length: int = 16) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def exponent_text(z: float, temperature: float) -> str:
    return show_logit(z) + ("" if temperature == 1 else f"/{temperature:g}")


def prediction_words(prediction: Prediction, names: list[str], target: int) -> str:
    winners = [short(names[index]) for index in prediction.winners]
    if len(winners) == 1:
        verdict = tr("Predicts {name}.", name=winners[0])
    elif len(winners) <= 3:
        verdict = tr("A tie: {names}.", names=", ".join(winners))
    else:
        verdict = tr("A tie between {count} classes.", count=len(winners))
    if prediction.winners == [target]:
        return f"{verdict} {tr('That is right.')}"
    return f"{verdict} {tr('The true class is {name}.', name=short(names[target]))}"


def fill_examples(store: Store, menu: QMenu) -> None:
    """This page's examples, and the other pages' in submenus."""
    current = shown_example(store.scene)
    for page in sorted(PAGES, key=lambda page: page != store.scene.page):
        target = menu if page == store.scene.page else menu.addMenu(say(PAGES[page]))
        for name, example in examples().items():
            if example.page == page:
                choose = partial(store.edit, partial(with_example, name=name))
                add_option(target, say(example.title), choose, example is current)
        if target is menu:
            menu.addSeparator()


def examples_button(panel: Panel, named: bool = True) -> QWidget:
    button = MenuButton(tr("Examples"), partial(fill_examples, panel.store))

    def name_example(scene: Scene) -> None:
        example = shown_example(scene)
        button.show_text(
            (tr("Example: {title}", title=say(example.title)) if example else tr("Examples")) + " ▾"
        )

    if named:
        panel.watch(name_example)
    return panel.control(button, "examples")


def classes_stepper(
    panel: Panel, binding: Binding[int], condition: Callable[[Scene], object] = lambda _: True
) -> QWidget:
    return panel.control(
        Stepper(panel, tr("Classes"), binding, range(MIN_CLASSES, MAX_SHOWN_CLASSES + 1)),
        "classes",
        condition,
    )


def example_note(panel: Panel) -> QWidget:
    """The example's point, and its pitfall. A lesson has its own note instead."""
    point, pitfall = Label(size=px(15)), Label(size=px(15), colour=colours().warning)

    def show(scene: Scene) -> None:
        example = None if panel.store.document.scenes else shown_example(scene)
        point.setText(say(example.note) if example else "")
        pitfall.setText(say(example.pitfall) if example else "")

    panel.watch(show)
    note = group((column(point, panel.when(lambda _: pitfall.text(), pitfall), gap=0), 1))
    note.setFixedHeight(px(38))
    return note


def toolbar(panel: Panel, classes: Binding[int], *last: QWidget) -> QWidget:
    bar = group(
        examples_button(panel), classes_stepper(panel, classes), (example_note(panel), 1), *last, gap=14
    )
    names = {"examples", "classes", "options"}
    return panel.control(bar, "", lambda scene: not names <= set(scene.script.hidden_controls))


def hero(name: str = "") -> Label:
    return Label(size=px(54 if look().presenting else 50), bold=True, name=name)
