"""Controls that edit the lesson itself, and not only the scene on screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.lessons.document import Document
from explorer.text import MAX_TEXT, Text, rewritten
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import group


class Form(Panel):
    def field(
        self, name: Text, get: Callable[[Document], str], put: Callable[[Document, str], Document]
    ) -> QWidget:
        field: Field = Field(
            self.look,
            name,
            lambda typed: self.store.edit_document(lambda d: put(d, typed), field),
            self.look.control,
        )
        field.setMaxLength(MAX_TEXT)
        field.setFixedHeight(self.look.px(32))
        self.watch(lambda _: field.show_text(get(self.store.document)))
        return group(control_label(self.look, name), (field, 1))

    def text(
        self, name: Text, get: Callable[[Document], Text], put: Callable[[Document, Text], Document]
    ) -> QWidget:
        """It edits the present language, and keeps the others."""
        return self.field(
            name,
            lambda d: self.look.say(get(d)),
            lambda d, typed: put(d, rewritten(get(d), self.look.language.code, typed)),
        )

    def toggle(
        self, name: Text, get: Callable[[Document], bool], flip: Callable[[Document], Document]
    ) -> Button:
        button = Button(self.look, name, lambda: self.store.edit_document(flip), height=30)
        button.setCheckable(True)
        self.watch(lambda _: button.setChecked(get(self.store.document)))
        return button
