"""Controls that edit the lesson itself, and not only the scene on screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.scenes.document import Document
from explorer.text import MAX_TEXT, Text, rewritten
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.fields import Field
from explorer.ui.controls.label import control_label
from explorer.ui.controls.layout import group
from explorer.ui.language import language, say
from explorer.ui.panel import Panel
from explorer.ui.theme import look, px


class Form(Panel):
    def field(
        self, name: str, get: Callable[[Document], str], put: Callable[[Document, str], Document]
    ) -> QWidget:
        field: Field = Field(
            name, lambda typed: self.store.edit_document(lambda d: put(d, typed), field), look().control
        )
        field.setMaxLength(MAX_TEXT)
        field.setFixedHeight(px(32))
        self.watch(lambda _: field.show_text(get(self.store.document)))
        return group(control_label(name), (field, 1))

    def text(
        self, name: str, get: Callable[[Document], Text], put: Callable[[Document, Text], Document]
    ) -> QWidget:
        """It edits the present language, and keeps the others."""
        return self.field(
            name, lambda d: say(get(d)), lambda d, typed: put(d, rewritten(get(d), language(), typed))
        )

    def toggle(
        self, name: str, get: Callable[[Document], bool], flip: Callable[[Document], Document]
    ) -> Button:
        button = Button(name, lambda: self.store.edit_document(flip), height=30)
        button.setCheckable(True)
        self.watch(lambda _: button.setChecked(get(self.store.document)))
        return button
