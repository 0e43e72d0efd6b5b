"""The editor: the scene as the room will see it, the lists under it, and the forms beside it."""

import dataclasses
from functools import partial

from explorer.messages import Message
from explorer.ui.lessons.editor.exercise import ExerciseForm
from explorer.ui.lessons.editor.lists import Scenes, Steps
from explorer.ui.lessons.editor.text import NotesForm, TextForm
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import MainButton, ViewTab
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, padded, row

_PREVIEW_SCALE = 0.65


class LessonEditor(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        small = dataclasses.replace(look, scale=look.scale * _PREVIEW_SCALE, presenting=True)
        preview = self.add(Stage(dataclasses.replace(context, look=small)))
        preview.setFixedSize(small.px(1280), small.px(720))
        forms = {
            Message("Text"): TextForm(context),
            Message("Exercise"): ExerciseForm(context),
            Message("Notes"): NotesForm(context),
        }
        self._forms = {
            ViewTab(look, name, partial(self._open, form)): self.add(form) for name, form in forms.items()
        }
        done = MainButton(
            look,
            Message("Done"),
            partial(self.store.requested.emit, "edit-lesson"),
            Message("Close the editor"),
            30,
        )
        self._preview, advice = (
            preview,
            Message("The text has had to shrink. Shorten it, or show fewer cards."),
        )
        self._crowded = Label(look, advice, look.tiny, look.colours.warning, name="crowded")
        tabs = row(*self._forms, None, done, gap=2)
        side = Plate(look, column(tabs, *((form, 1) for form in forms.values()), self._crowded, gap=5), 10, 6)
        lists = Plate(look, row((self.add(Scenes(context)), 2), (self.add(Steps(context)), 3)), 8, 5)
        self.setLayout(
            padded(row(column(preview, (lists, 1), gap=2), (side, 1), gap=4), look.px(6), look.px(4))
        )
        self._open(forms[Message("Text")])

    def refresh(self) -> None:
        super().refresh()
        texts, smallest = self._preview.findChildren(Prose, "scene-text"), self._preview.look.px(18)
        self._crowded.setVisible(any(text.isVisible() and text.type_size < smallest for text in texts))

    def _open(self, chosen: Panel) -> None:
        for tab, form in self._forms.items():
            tab.setChecked(form is chosen)
            form.setVisible(form is chosen)
        chosen.refresh()
