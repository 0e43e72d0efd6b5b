"""The editor: the scene as the room will see it, the lists under it, and the forms beside it."""

import dataclasses
from functools import partial

from explorer.messages import Message
from explorer.ui.lessons.editor.exercise import ExerciseForm
from explorer.ui.lessons.editor.lists import Scenes, Steps
from explorer.ui.lessons.editor.text import NotesForm, TextForm
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import MainButton, ViewTab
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
        side = Plate(
            look,
            column(row(*self._forms, None, done, gap=2), *((form, 1) for form in forms.values()), gap=5),
            10,
            6,
        )
        lists = Plate(look, row((self.add(Scenes(context)), 2), (self.add(Steps(context)), 3)), 8, 5)
        self.setLayout(
            padded(row(column(preview, (lists, 1), gap=2), (side, 1), gap=4), look.px(6), look.px(4))
        )
        self._open(forms[Message("Text")])

    def _open(self, chosen: Panel) -> None:
        for tab, form in self._forms.items():
            tab.setChecked(form is chosen)
            form.setVisible(form is chosen)
        chosen.refresh()
