"""The Attention view's controls: the text, the head, and the rule with what comes of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.lessons.script import Control
from explorer.messages import Message
from explorer.topics.next_word.attention.heads import (
    HEADS_IN_A_LAYER,
    LAYERS,
    NAMED_HEADS,
    head_label,
    head_number,
)
from explorer.topics.next_word.attention.readings import RULE_NAMES, Outcome, read_outcome
from explorer.topics.next_word.attention.remarks import about_the_damage
from explorer.topics.next_word.attention.state import ATTENTION, OUTCOME, PRONOUN_TEXTS, Attention
from explorer.topics.next_word.attention.stored import STORED_TEXTS
from explorer.ui.live.binding import bind, option
from explorer.ui.live.controls import segmented
from explorer.ui.live.panel import Panel
from explorer.ui.pages.next_word.asking import GetTheModel, TextField
from explorer.ui.widgets.buttons import MenuButton, add_option, menu_text
from explorer.ui.widgets.label import Label, control_label, small_print
from explorer.ui.widgets.layout import Plate, column, row

_TEXT = bind(ATTENTION, lambda attention: attention.text, Attention.with_text)
_HEAD = bind(ATTENTION, lambda attention: attention.head_number, Attention.with_head)
_RULE = option(ATTENTION, lambda attention: attention.rule)
# The menu lists the layers in groups, so that it fits on a small screen.
_LAYERS_IN_A_GROUP = 10


class HeadMenu(MenuButton):
    """The button that names the chosen head. Its menu has the named heads, and then all by their layers."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel.look, "", self._list_heads, Message("Head"))
        self._panel = panel
        panel.watch(self._show)

    def _show(self, scene: Scene) -> None:
        label = self.look.say(head_label(_HEAD.get(scene)))
        self.show_text(label)
        self.setAccessibleDescription(label)

    def _list_heads(self, menu: QMenu) -> None:
        tr = self.look.tr
        for number in NAMED_HEADS:
            self._add_head(menu, number)
        menu.addSeparator()
        for first in range(0, LAYERS, _LAYERS_IN_A_GROUP):
            layers = range(first, first + _LAYERS_IN_A_GROUP)
            group = menu.addMenu(menu_text(tr("Layers {first} to {last}", first=first, last=layers[-1])))
            for layer in layers:
                heads = group.addMenu(menu_text(tr("Layer {layer}", layer=layer)))
                for head in range(HEADS_IN_A_LAYER):
                    self._add_head(heads, head_number(layer, head))

    def _add_head(self, menu: QMenu, number: int) -> None:
        is_chosen = number == _HEAD.get(self._panel.store.scene)
        choose = partial(self._panel.change, _HEAD, number, self)
        add_option(menu, self.look.say(head_label(number)), choose, is_chosen)


def text_strip(panel: Panel, at_the_end: QWidget, kind: Control | None = None) -> QWidget:
    """The strip in which the text is typed or chosen. A scene that hides this `kind` of control hides it."""
    look = panel.look

    def list_texts(menu: QMenu) -> None:
        for text in STORED_TEXTS:
            add_option(menu, text, partial(panel.change, _TEXT, text), text == _TEXT.get(panel.store.scene))

    field = TextField(panel, Message("Prompt"), _TEXT, look.body)
    pronouns = segmented(panel, _TEXT, {text: word for word, text in PRONOUN_TEXTS.items()}, height=30)
    panel.when(lambda scene: _TEXT.get(scene) in PRONOUN_TEXTS.values(), pronouns)
    stored = MenuButton(look, Message("Texts"), list_texts, Message("Stored texts"), height=30)
    get_the_model = GetTheModel(panel)
    # A long text gives way, so that the others keep their size.
    for widget in (stored, get_the_model, at_the_end):
        widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    contents = row(field, pronouns, stored, None, get_the_model, at_the_end)
    return panel.control(Plate(look, contents, down=4), kind)


def rule_strip(panel: Panel) -> QWidget:
    """The strip that replaces softmax in every head, and shows what the model then predicts."""
    look = panel.look
    choice = row(control_label(look, Message("In every head, use")), segmented(panel, _RULE, RULE_NAMES, 30))
    choice.addStretch()
    warning = small_print(look, name="attention-damage")

    def show_damage(scene: Scene) -> None:
        if damage := about_the_damage(scene.states, scene.cover):
            warning.show_text(damage, look.colours.warning)
        else:
            warning.show_text(Message("The model was trained with softmax."), look.colours.muted)
        warning.fit_text()

    panel.watch(show_damage)
    next_token = _result(panel, Message("Next token"), "attention-next", lambda outcome: outcome.next_token)
    loss = _result(panel, Message("Mean loss"), "attention-loss", lambda outcome: outcome.loss)
    contents = row(column(choice, warning, gap=2), None, next_token, loss, gap=look.px(24))
    return Plate(look, contents, down=6)


def _result(panel: Panel, title: Message, name: str, part: Callable[[Outcome], str]) -> QLayout:
    """One part of the outcome. Under it is what softmax gave, while another rule is chosen."""
    look = panel.look
    value = Label(look, size=look.px(22), bold=True, name=name)
    usual = Label(look, size=look.tiny, name=f"{name}-with-softmax")

    def show(scene: Scene) -> None:
        rule = _RULE.get(scene)
        value.show_text(part(read_outcome(scene.states, scene.cover, rule)))
        if rule == "softmax" or scene.cover.hides(OUTCOME):
            usual.show_text("")
        else:
            with_softmax = part(read_outcome(scene.states, scene.cover, "softmax"))
            usual.show_text(Message("With softmax: {value}", value=with_softmax))
        value.fit_text()
        usual.fit_text()

    panel.watch(show)
    return column(row(control_label(look, title), value, None, gap=8), usual, gap=2)
