"""The editor: the scene as the room will see it, the lists under it, and the forms beside it."""

import dataclasses
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.messages import Message
from explorer.ui.lessons.editor.exercise import ExerciseForm
from explorer.ui.lessons.editor.lists import ScenesForm, StepsForm
from explorer.ui.lessons.editor.notes import NotesForm
from explorer.ui.lessons.editor.text import TextForm
from explorer.ui.lessons.scene_text import SceneText
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import MainButton, ViewTab
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, padded, row
from explorer.values import replace

# The preview is a projector's picture, made smaller.
_PROJECTOR_WIDTH = 1280
_PROJECTOR_HEIGHT = 720
_PREVIEW_SCALE = 0.65
# The author is warned when a scene's text has to be smaller than this on the projector.
_SMALLEST_READABLE_TYPE = 18
# This is about three lines. With more, the plots of a whole view have hardly any height left.
_TALLEST_TEXT_OVER_A_VIEW = 135


class LessonEditor(Panel):
    """What the window shows in place of the stage while a lesson is being written."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self._preview = self._build_preview()
        # Each form by its tab. One form is shown at a time.
        self._forms: dict[ViewTab, Panel] = {}
        text_form = TextForm(context)
        self._add_form(Message("Text"), text_form)
        self._add_form(Message("Exercise"), ExerciseForm(context))
        self._add_form(Message("Notes"), NotesForm(context))
        self._crowded_warning = Label(look, "", look.tiny, look.colours.warning, name="crowded")
        preview_and_lists = column(self._preview, (self._build_lists(), 1), gap=2)
        layout = row(preview_and_lists, (self._build_side(), 1), gap=4)
        self.setLayout(padded(layout, across=look.px(6), down=look.px(4)))
        self._show_form(text_form)

    def _build_preview(self) -> Stage:
        small = dataclasses.replace(self.look, scale=self.look.scale * _PREVIEW_SCALE, presenting=True)
        preview = self.add(Stage(replace(self.context, look=small)))
        preview.setFixedSize(small.px(_PROJECTOR_WIDTH), small.px(_PROJECTOR_HEIGHT))
        return preview

    def _add_form(self, name: Message, form: Panel) -> None:
        tab = ViewTab(self.look, name, partial(self._show_form, form))
        self._forms[tab] = self.add(form)

    def _build_lists(self) -> QWidget:
        scenes = self.add(ScenesForm(self.context))
        steps = self.add(StepsForm(self.context))
        return Plate(self.look, row((scenes, 2), (steps, 3)), across=8, down=5)

    def _build_side(self) -> QWidget:
        """The forms under their tabs."""
        close_editor = partial(self.store.requested.emit, "edit-lesson")
        done = MainButton(self.look, Message("Done"), close_editor, Message("Close the editor"), height=30)
        tabs = row(*self._forms, None, done, gap=2)
        forms = [(form, 1) for form in self._forms.values()]
        return Plate(self.look, column(tabs, *forms, self._crowded_warning, gap=5), across=10, down=6)

    def refresh(self) -> None:
        super().refresh()
        advice = self._advice_on_crowding()
        self._crowded_warning.show_text(advice)
        self._crowded_warning.setVisible(bool(advice))

    def _advice_on_crowding(self) -> str:
        """What to tell the author if the text or the cards are too small on a projector. Else it is empty."""
        look = self._preview.look
        shown_texts = [text for text in self._preview.findChildren(SceneText) if text.isVisible()]
        if any(text.type_size < look.px(_SMALLEST_READABLE_TYPE) for text in shown_texts):
            return Message("The text has had to shrink. Shorten it, or show fewer cards.")
        is_whole_view = self.store.scene.cards is None
        if is_whole_view and any(text.height() > look.px(_TALLEST_TEXT_OVER_A_VIEW) for text in shown_texts):
            return Message("The text leaves the cards too little room. Shorten it, or show fewer cards.")
        return ""

    def _show_form(self, chosen: Panel) -> None:
        for tab, form in self._forms.items():
            tab.setChecked(form is chosen)
            form.setVisible(form is chosen)
        chosen.refresh()
