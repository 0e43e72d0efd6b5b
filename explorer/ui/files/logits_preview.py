"""The dialog in which a person checks how a table is read as a model's logits."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog

from explorer.data.logits.labelled import LogitsReading
from explorer.data.logits.table import default_label_column, logits_from_table
from explorer.data.tables.choices import Choices
from explorer.data.tables.table import Table
from explorer.messages import InputError, Message, in_thousands
from explorer.ui.files.preview_parts import FirstRows, OptionBox, QuestionBanner, encoding_names, shown_name
from explorer.ui.files.table_request import Request, requested_table
from explorer.ui.live.jobs import Worker
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, padded, row
from explorer.ui.widgets.styled_window import StyledWindow

_NAMES_SHOWN = 12


class _Outcome(NamedTuple):
    """How far the reading got: to a table, to its label's index, and to logits or else a problem."""

    table: Table | None = None
    label: int | None = None
    reading: LogitsReading | None = None
    problem: InputError | None = None


def _read(request: Request, table: Table | None, label: int | None) -> _Outcome:
    try:
        table = table or requested_table(request)
        if label is None:
            label = default_label_column(table).index
        return _Outcome(table, label, logits_from_table(table, label))
    except InputError as error:
        return _Outcome(table, label, problem=error)


class LogitsPreview(QDialog):
    """A table's first rows, the choice of its label, and what it holds when it is read as logits."""

    # It carries the reading.
    chosen = Signal(object)
    # The table holds points after all. It carries the request.
    points_wanted = Signal(object)

    def __init__(self, parent: StyledWindow, request: Request, table: Table | None = None) -> None:
        """If the `table` is given, the request's source is not read again."""
        super().__init__(parent)
        look = self.look = parent.look
        self._request = replace(request, choices=Choices(), holds_points=True)
        self._outcome = _Outcome(table)
        self._worker = Worker(self)
        self.finished.connect(lambda: self._worker.close(wait=False))
        self.setWindowTitle(look.tr("Import a model's logits"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lay_out()
        self._choose_label(None)

    def _lay_out(self) -> None:
        look = self.look
        question = QuestionBanner(look, "logits-question")
        self.label_box = OptionBox(look, Message("True label"), characters=16)
        self.label_box.picked.connect(self._choose_label)
        self.sheet_box = OptionBox(look, Message("Sheet"))
        self.sheet_box.picked.connect(lambda name: self._reread(replace(self._request, sheet=name)))
        self.sheet_box.hide()
        self.encoding_box = OptionBox(look, Message("Encoding"), characters=20)
        self.encoding_box.picked.connect(lambda name: self._reread(replace(self._request, encoding=name)))
        self.encoding_box.hide()
        self.rows = FirstRows(look)
        self.notes = Label(look, size=look.small, lines=4, name="notes")
        self.as_points = Button(look, Message("These are points to train on"), self._hand_over)
        self.cancel = Button(look, Message("Cancel"), self.reject)
        self.use = MainButton(look, Message("Use these logits"), self._use)
        self.use.setDefault(True)
        options = row(self.label_box, self.sheet_box, self.encoding_box, None, gap=14)
        buttons = row(self.as_points, None, self.cancel, self.use)
        self.setLayout(padded(column(question, options, (self.rows, 1), self.notes, buttons), 14, 14))
        question.ask(Message("Are these a model's logits? Each column of numbers will be one class."))
        self.resize(look.px(900), look.px(540))

    def _choose_label(self, index: int | None) -> None:
        self.use.setVisible(False)
        self.notes.show_text(Message("Reading…"), self.look.colours.muted)
        self._worker.start(partial(_read, self._request, self._outcome.table, index), self._show)

    def _reread(self, request: Request) -> None:
        self._request = request
        self._outcome = _Outcome()
        self._choose_label(None)

    def _show(self, future: Future[_Outcome]) -> None:
        self._outcome = future.result()
        table, label, reading, problem = self._outcome
        self.rows.show_table(table)
        columns = table.columns if table else []
        self.label_box.show_options({each.index: shown_name(self.look, each) for each in columns}, label)
        if table and table.source.sheets:
            self.sheet_box.show_options({name: name for name in table.source.sheets}, table.source.sheet)
            self.sheet_box.show()
        if table and (table.source.encoding_is_a_guess or self._request.encoding):
            self.encoding_box.show_options(encoding_names(), table.source.encoding)
            self.encoding_box.show()
        if problem:
            self.notes.show_text(problem.message, self.look.colours.warning)
        elif reading:
            self.notes.show_text(self._summary(reading), self.look.colours.ink)
            self.use.setVisible(True)
            self.use.setFocus()

    def _summary(self, reading: LogitsReading) -> str:
        logits = reading.logits
        names = [self.look.say(name) for name in logits.names[:_NAMES_SHOWN]]
        if len(logits.names) > _NAMES_SHOWN:
            names.append("…")
        summary = Message(
            "{rows} rows and {count} classes: {names}.",
            rows=in_thousands(len(logits)),
            count=in_thousands(len(logits.names)),
            names=", ".join(names),
        )
        return " ".join(map(self.look.say, (summary, *reading.notes)))

    def _use(self) -> None:
        if self._outcome.reading:
            self.accept()
            self.chosen.emit(self._outcome.reading)

    def _hand_over(self) -> None:
        self.reject()
        self.points_wanted.emit(self._request)
