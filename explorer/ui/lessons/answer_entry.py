"""Where a student types an answer, and sees how it is read before it is handed in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.messages import InputError, Message
from explorer.notation.expressions import Reading, readings_of
from explorer.notation.numbers import show_exact
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import row
from explorer.ui.widgets.spoken import announce

MAX_ANSWER_LENGTH = 120
# An entry with more readings than this needs brackets rather than a choice.
_MAX_CHOICES = 4
_SIGNIFICANT_DIGITS = 6
_LANGUAGES_WITH_A_DECIMAL_COMMA = ("es",)
_NAME = Message("Your answer")


class _AnswerField(Field):
    """A field whose text is handed in only by Enter. Looking elsewhere never costs an attempt."""

    def __init__(self, look: Look, check: Callable[[], None]) -> None:
        super().__init__(look, _NAME, lambda _: True, look.body)
        self._check = check
        self.setObjectName("answer")
        self.setMaxLength(MAX_ANSWER_LENGTH)
        self.setFixedSize(look.px(250), look.px(32))

    def enter(self) -> None:
        self._check()

    def commit(self) -> None:
        """Typing that is interrupted stays in the field as it is."""


class AnswerEntry(QWidget):
    """The answer's field, its Check button, and a line that says how the entry is read.

    `submit` is called only with a text that `parse_answer` reads in exactly one way. An entry with several
    readings offers each as a button, and one with none says why. Neither is submitted.
    """

    # `is_explaining` may have changed.
    changed = Signal()

    def __init__(self, look: Look, submit: Callable[[str], object]) -> None:
        super().__init__()
        self._look = look
        self._submit = submit
        self._question_key: object = None
        # The answer on record, as `show_answer` last gave it.
        self._given = ""
        # What was last submitted for the text that is now in the field.
        self._submitted: str | None = None
        # Whether Check was pressed for this text, and it could not be submitted.
        self._is_held_back = False
        self._offered: list[Reading] = []

        self.field = _AnswerField(look, self.check)
        self._explanation = Label(look, size=look.value, name="answer-reading")
        self._choices = [self._make_choice(index) for index in range(_MAX_CHOICES)]
        check = Button(look, Message("Check"), self.check)
        typing = row(control_label(look, _NAME), self.field, check, gap=6)
        self.setLayout(row(typing, self._explanation, *self._choices, None, gap=14))
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(self._on_new_text)
        self._explain()

    @property
    def is_explaining(self) -> bool:
        """Whether it is speaking of an entry that is not handed in, to which no earlier verdict applies."""
        return bool(self.field.text().strip()) and (self.field.is_edited or self._is_held_back)

    def show_answer(self, question_key: object, given: str) -> None:
        """Shows the answer on record. Another `question_key` resets the entry; otherwise typing is kept."""
        if question_key != self._question_key:
            self._question_key = question_key
            self._given = given
            self._start_from(given)
        elif given != self._given:
            self._given = given
            if given == self._submitted:
                self._settle()
            elif not self.field.is_edited:
                self._start_from(given)

    def begin_typing(self, text: str) -> None:
        """Takes the focus and types `text`: in place of an answer that was marked, or after a draft."""
        self.field.setFocus(Qt.FocusReason.OtherFocusReason)
        if self.field.is_edited:
            self.field.end(False)
        else:
            self.field.selectAll()
        self.field.insert(text)

    def check(self) -> None:
        """Submits the entry if it has one reading. Otherwise it points at the question or the problem."""
        typed = self.field.text().strip()
        if not typed:
            return
        try:
            readings = self._readings()
        except InputError:
            self.field.show_rejected(True)
            self._hold_back()
            return
        if len(readings) > 1:
            self._hold_back()
        elif len(readings_of(typed)) == 1:
            self._hand_in(typed)
        else:
            # The language has settled what a comma means, and whoever marks the text will not know it.
            self._hand_in(readings[0].text)

    def showEvent(self, event: QShowEvent) -> None:
        """Takes over the draft of the entry that this one replaces.

        The window builds its contents anew for another theme, language or size. It carries over the typing
        in the focused field, but a draft may be waiting here while the student works on a card.
        """
        for other in self.window().findChildren(AnswerEntry):
            if other is not self and other._question_key == self._question_key and other.field.is_edited:
                self.field.setText(other.field.text())

    def _readings(self) -> list[Reading]:
        decimal_comma = self._look.language.code in _LANGUAGES_WITH_A_DECIMAL_COMMA
        return readings_of(self.field.text().strip(), decimal_comma)

    def _make_choice(self, index: int) -> Button:
        button = Button(self._look, "", partial(self._choose, index), height=32)
        button.setObjectName(f"answer-reading-{index}")
        return button

    def _choose(self, index: int) -> None:
        if self._choices[index].hasFocus():
            # The button is about to be hidden, and Qt would pass the focus to whatever comes next.
            self.field.setFocus()
        self._hand_in(self._offered[index].text)

    def _hand_in(self, text: str) -> None:
        self._submitted = text
        if text == self._given:
            # The same answer again is not another attempt.
            self._settle()
        else:
            self._submit(text)

    def _hold_back(self) -> None:
        self._is_held_back = True
        self._explain()
        announce(self.field)

    def _settle(self) -> None:
        """The entry is on record. It stays as it was typed, selected so that the next one replaces it."""
        self._is_held_back = False
        self.field.reset(self.field.text())
        if self.field.hasFocus():
            self.field.selectAll()
        self._explain()

    def _start_from(self, given: str) -> None:
        self.field.reset(given[:MAX_ANSWER_LENGTH])
        self._on_new_text()

    def _on_new_text(self) -> None:
        self._submitted = None
        self._is_held_back = False
        self._explain()

    def _explain(self) -> None:
        """Brings the line and the buttons beside the field up to date with its text."""
        self._offered = []
        words = ""
        if self.is_explaining:
            try:
                readings = self._readings()
            except InputError as error:
                words = error.message
            else:
                words = _describe(readings)
                if 1 < len(readings) <= _MAX_CHOICES:
                    self._offered = readings
        self._show_words(words)
        self._show_choices()
        self.changed.emit()

    def _show_words(self, words: str) -> None:
        colours = self._look.colours
        self._explanation.show_text(words, colours.warning if self._is_held_back else colours.muted)
        self._explanation.fit_text()
        self._explanation.setVisible(bool(words))
        spoken = [self._explanation.text(), *map(_with_value, self._offered)]
        self.field.setAccessibleDescription("\n".join(spoken))

    def _show_choices(self) -> None:
        for index, button in enumerate(self._choices):
            is_offered = index < len(self._offered)
            if is_offered:
                button.show_text(_with_value(self._offered[index]))
                button.setAccessibleName(button.label)
            button.setVisible(is_offered)


def _describe(readings: list[Reading]) -> Message:
    if len(readings) == 1:
        return Message("Read as {reading}", reading=_with_value(readings[0]))
    if len(readings) <= _MAX_CHOICES:
        return Message("Which do you mean?")
    return Message("This can be read in several ways. Add brackets.")


def _with_value(reading: Reading) -> str:
    """Such as "1/4 = 0.25" or "−ln(1/4) ≈ 1.38629". A plain number stands alone."""
    if reading.is_plain_number:
        return reading.text
    value = show_exact(reading.value, _SIGNIFICANT_DIGITS)
    if value == show_exact(reading.value):
        return f"{reading.text} = {value}"
    return f"{reading.text} ≈ {value}"
