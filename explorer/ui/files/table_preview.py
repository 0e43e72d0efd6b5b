"""Looking at a table, and choosing its columns, before it becomes the data."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QTableWidget, QTableWidgetItem

from explorer.data.dataset import Dataset
from explorer.data.tables.features import TooFewNumbersError
from explorer.data.tables.labels import TooManyClassesError
from explorer.data.tables.reader import Choices, Features
from explorer.data.tables.sources import ENCODINGS
from explorer.data.tables.table import Table
from explorer.messages import Message
from explorer.ui.files.feature_list import FeatureList
from explorer.ui.files.preview_plot import PreviewPlot
from explorer.ui.files.table_request import Outcome, Request, answer, with_its_way_out
from explorer.ui.live.jobs import Worker
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, group, padded, row
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.ui.widgets.table import Cell, Column, NumberTable, class_column

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 40
_MORE_ENCODINGS = [
    "big5",
    "shift_jis",
    "cp1250",
    "cp1251",
    "mac_roman",
    "cp850",
    "utf-16le",
    "utf-16be",
    "utf-32",
]
_SEPARATORS = {
    ",": Message("comma"),
    ";": Message("semicolon"),
    "\t": Message("tab"),
    " ": Message("spaces"),
    **{sign: sign for sign in "|，:"},
}


class _Chooser(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__(minimumContentsLength=8)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)


class TablePreview(QDialog):
    chosen = Signal(object, object)

    def __init__(self, parent: StyledWindow, request: Request, unasked: bool = False) -> None:
        """If `unasked`, a table that reads well is taken at once."""
        super().__init__(parent)
        self.look = parent.look
        self.setWindowTitle(self.look.tr("Import a table"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._request, self._unasked, self._outcome, self._worker = request, unasked, Outcome(), Worker(self)
        self.rows, self.scatter = QTableWidget(), PreviewPlot(self.look)
        self.classes = NumberTable(self.look, Message("Classes"), size=self.look.small, tallest_row=34)
        self.rows.setAccessibleName(self.look.tr("Preview"))
        self.rows.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.rows.setTabKeyNavigation(False)
        names = ("x", "y", Message("Label"), Message("Sheet"), Message("Encoding"), Message("Separator"))
        self.boxes = [_Chooser(self.look.say(name)) for name in names]
        *self.columns, self.sheet, self.encoding, self.separator = self.boxes
        self._groups = [
            group(control_label(self.look, name), (box, 1))
            for name, box in zip(names, self.boxes, strict=True)
        ]
        for role, box in enumerate(self.columns):
            box.activated.connect(partial(self._choose_column, role))
        self.sheet.textActivated.connect(lambda name: self._reread(replace(self._request, sheet=name)))
        self.encoding.addItems(list(dict.fromkeys(ENCODINGS + _MORE_ENCODINGS)))
        self.encoding.textActivated.connect(lambda name: self._reread(replace(self._request, encoding=name)))
        for sign, name in _SEPARATORS.items():
            self.separator.addItem(self.look.say(name), sign)
        self.separator.activated.connect(
            lambda _: self._reread(replace(self._request, separator=self.separator.currentData()))
        )
        self.keep_case = QCheckBox(self.look.tr("Keep labels such as AA, Aa and aa apart"))
        self.keep_case.setChecked(request.choices.keep_case)
        self.keep_case.clicked.connect(lambda on: self._choose(replace(self._choices, keep_case=on)))
        self.group = QCheckBox(self.look.tr("Keep the nine largest classes, and group the rest"))
        self.group.hide()
        self.group.clicked.connect(lambda on: self._choose(replace(self._choices, group=on)))
        self.way_out = MainButton(
            self.look, Message("Use the columns that there are"), self._take_the_way_out
        )
        self.way_out.hide()
        self.features = FeatureList(self.look)
        self.features.chosen.connect(self._choose_features)
        self.notes = Label(self.look, size=self.look.small, lines=4, name="notes")
        self.use = Button(self.look, Message("Use these points"), self._use)
        self.use.setDefault(True)
        layout = column(
            row(*((each, 1) for each in self._groups), gap=14),
            (
                row(
                    self.features,
                    (self.rows, 4),
                    (Plate(self.look, row((self.scatter, 2), (self.classes, 1))), 5),
                ),
                1,
            ),
            self.notes,
            row(
                self.way_out,
                self.group,
                self.keep_case,
                None,
                Button(self.look, Message("Cancel"), self.reject),
                self.use,
            ),
        )
        self.setLayout(padded(layout, 14, 14))
        self.resize(self.look.px(1200), self.look.px(580))
        self.finished.connect(lambda: self._worker.close(wait=False))
        self._groups[3].hide()
        self._choose(request.choices)

    @property
    def _choices(self) -> Choices:
        return self._request.choices

    def _reread(self, request: Request) -> None:
        """The columns may be others now."""
        self._outcome, self._request = Outcome(), request
        self._choose(Choices(keep_case=self.keep_case.isChecked()))

    def _choose(self, choices: Choices) -> None:
        self._request = request = replace(self._request, choices=choices)
        self.use.setEnabled(False)
        self.notes.show_text(Message("Reading…"), self.look.colours.muted)
        self._worker.start(partial(answer, request, self._outcome.table), self._show)

    def _choose_column(self, role: int, index: int) -> None:
        """Taking a column that has another role swaps the two."""
        columns = list(self._chosen_columns())
        if index in columns:
            columns[columns.index(index)] = columns[role]
        columns[role] = index
        (x, y, label), features = columns, self._choices.features
        if features not in (None, "all"):
            features = tuple(each for each in features or () if each != index)
        if features is not None:
            x = y = None
        self._choose(replace(self._choices, x=x, y=y, label=label, features=features))

    def _choose_features(self, features: Features) -> None:
        self._choose(
            replace(self._choices, x=None, y=None, label=self._chosen_columns()[2], features=features)
        )

    def _take_the_way_out(self) -> None:
        if isinstance(self._outcome.problem, TooFewNumbersError):
            self._choose_features(self._outcome.problem.way_out)

    def _chosen_columns(self) -> tuple[int | None, ...]:
        reading = self._outcome.reading
        if reading is None:
            given = self._choices.x, self._choices.y, self._choices.label
            return tuple(each if isinstance(each, int) else None for each in given)
        is_a_pair = self._choices.features is None and len(reading.features) == 2
        return *(reading.features if is_a_pair else (None, None)), reading.label

    def _show(self, future: Future[Outcome]) -> None:
        self._outcome = outcome = future.result()
        dataset = outcome.reading.dataset if outcome.reading else None
        if self._unasked and outcome.reading and not outcome.reading.is_a_guess:
            self._use()
            return
        self._unasked = False
        self._show_table(outcome.table)
        self._show_features(outcome)
        self.keep_case.setVisible(self._choices.keep_case or outcome.case_matters)
        problem = outcome.problem
        self.way_out.setVisible(isinstance(problem, TooFewNumbersError) and bool(problem.way_out))
        self.group.setVisible(isinstance(problem, TooManyClassesError) or self._choices.group)
        self.group.setChecked(self._choices.group)
        self.scatter.show_dataset(dataset, outcome.axes)
        self._show_classes(dataset)
        self.use.setEnabled(dataset is not None)
        if dataset:
            summary = self.look.tr(
                "{count} points. Classes: {names}.",
                count=len(dataset.labels),
                names=", ".join(map(self.look.say, dataset.class_names)),
            )
            notes = [summary, *map(self.look.say, dataset.notes)]
            if self._choices.features is None and self.features.list.count() > 2:
                notes.append(
                    self.look.tr("The models see only x and y. To give them more, tick them or press All.")
                )
            if outcome.reading and outcome.reading.is_a_guess:
                notes[0] = self.look.tr("Check the label, in the box at the top.") + f"\n{summary}"
            self.notes.show_text(" ".join(notes), self.look.colours.ink)
        elif problem:
            self.notes.show_text(with_its_way_out(problem), self.look.colours.warning)

    def _show_features(self, outcome: Outcome) -> None:
        columns, label = outcome.table.columns if outcome.table else [], self._chosen_columns()[2]
        names = {k: self.look.say(columns[k].name)[:60] for k in outcome.usable if k != label}
        names = {
            k: name if columns[k].is_numeric else self.look.tr("{name} (one-hot)", name=name)
            for k, name in names.items()
        }
        ticked = outcome.reading.features if outcome.reading else self._choices.features or ()
        self.features.show_columns(names, set() if ticked == "all" else set(map(int, ticked)))
        for each in self._groups[:2]:
            each.setVisible(self._choices.features is None)

    def _show_classes(self, dataset: Dataset | None) -> None:
        self.classes.setVisible(dataset is not None)
        if dataset:
            counts = [Cell(str(count)) for count in np.bincount(dataset.labels)]
            self.classes.show_columns(
                [
                    class_column(Message("Classes"), dataset.class_names, 2),
                    Column(Message("Points"), counts, 1),
                ]
            )

    def _show_table(self, table: Table | None) -> None:
        columns, lines = (table.columns, table.lines[:_PREVIEW_ROWS]) if table else ([], [])
        names = [self.look.say(each.name)[:60] for each in columns]
        for box, index in zip(self.columns, self._chosen_columns(), strict=True):
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(-1 if index is None else index)
        self.rows.setColumnCount(min(len(columns), _PREVIEW_COLUMNS))
        self.rows.setRowCount(len(lines))
        self.rows.setHorizontalHeaderLabels(names)
        self.rows.setVerticalHeaderLabels([str(line) for line in lines])
        for each in columns[:_PREVIEW_COLUMNS]:
            for place, cell in enumerate(each.cells[:_PREVIEW_ROWS]):
                self.rows.setItem(place, each.index, QTableWidgetItem(cell[:100]))
        self.rows.resizeColumnsToContents()
        if table and table.source.sheets:
            self.sheet.clear()
            self.sheet.addItems(table.source.sheets)
            self.sheet.setCurrentText(table.source.sheet)
        self.encoding.setCurrentIndex(
            self.encoding.findText(table.source.encoding if table else self._request.encoding or "")
        )
        self._groups[3].setVisible(self.sheet.count() > 0)
        self._groups[4].setVisible(self.sheet.count() == 0 and isinstance(self._request.source, Path))
        separator = table.source.separator if table else self._request.separator
        self.separator.setCurrentIndex(self.separator.findData(separator))
        self._groups[5].setVisible(bool(separator) or not (table or self.sheet.count()))

    def _use(self) -> None:
        if self._outcome.reading:
            self.chosen.emit(self._request, self._outcome.reading.dataset)
            self.accept()
