"""The dialog in which a person looks at a table, and chooses its columns, before it becomes the data."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog

from explorer.data.dataset import Dataset
from explorer.data.tables.choices import Choices, Features, TooFewNumbersError
from explorer.data.tables.classes import TooManyClassesError
from explorer.messages import Message
from explorer.ui.files.feature_list import FeatureList
from explorer.ui.files.preview_parts import FirstRows, OptionBox, QuestionBanner, encoding_names, shown_name
from explorer.ui.files.preview_plot import PreviewPlot
from explorer.ui.files.table_request import Outcome, Request, advice_in_the_preview, read_request
from explorer.ui.live.jobs import Worker
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, padded, row
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.ui.widgets.table import Cell, Column, NumberTable, class_column

_SEPARATOR_NAMES: dict[str, str] = {
    ",": Message("comma"),
    ";": Message("semicolon"),
    "\t": Message("tab"),
    " ": Message("spaces"),
    "|": "|",
    "，": "，",
    ":": ":",
}


class TablePreview(QDialog):
    """A dialog with a table's first rows, the points that they make, and controls for reading it otherwise.

    Each change of a control makes a new `Request`. A worker thread reads it, and its `Outcome` is shown.
    """

    # It carries the final request and its data set.
    chosen = Signal(object, object)
    # The table holds a model's logits instead. It carries the request, and the table if that could be read.
    logits_wanted = Signal(object, object)

    def __init__(self, parent: StyledWindow, request: Request, unasked: bool = False) -> None:
        """If the preview is `unasked`, a table that reads well and leaves no doubt is taken at once."""
        super().__init__(parent)
        self.look = parent.look
        self._request = request
        self._outcome = Outcome()
        self._unasked = unasked
        self._worker = Worker(self)
        self.finished.connect(lambda: self._worker.close(wait=False))
        self.setWindowTitle(self.look.tr("Import a table"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._make_option_boxes()
        self._make_views()
        self._make_buttons()
        self._lay_out()
        self._choose(request.choices)

    def _make_option_boxes(self) -> None:
        self.x_box = OptionBox(self.look, "x")
        self.x_box.picked.connect(partial(self._choose_column, "x"))
        self.y_box = OptionBox(self.look, "y")
        self.y_box.picked.connect(partial(self._choose_column, "y"))
        self.label_box = OptionBox(self.look, Message("Label"))
        self.label_box.picked.connect(partial(self._choose_column, "label"))
        self.sheet_box = OptionBox(self.look, Message("Sheet"))
        self.sheet_box.picked.connect(lambda name: self._reread(replace(self._request, sheet=name)))
        self.sheet_box.hide()
        self.encoding_box = OptionBox(self.look, Message("Encoding"), characters=20)
        self.encoding_box.picked.connect(lambda name: self._reread(replace(self._request, encoding=name)))
        self.separator_box = OptionBox(self.look, Message("Separator"))
        self.separator_box.picked.connect(lambda sign: self._reread(replace(self._request, separator=sign)))

    def _make_views(self) -> None:
        self.encoding_question = QuestionBanner(self.look, "encoding-question")
        self.label_question = QuestionBanner(self.look, "label-question")
        self.features = FeatureList(self.look)
        self.features.chosen.connect(self._choose_features)
        self.rows = FirstRows(self.look)
        self.scatter = PreviewPlot(self.look)
        self.classes = NumberTable(self.look, Message("Classes"), size=self.look.small, tallest_row=34)
        self.notes = Label(self.look, size=self.look.small, lines=4, name="notes")

    def _make_buttons(self) -> None:
        self.way_out = MainButton(
            self.look, Message("Use the columns that there are"), self._take_the_way_out
        )
        self.way_out.hide()
        self.group = QCheckBox(self.look.tr("Keep the nine largest classes, and group the rest"))
        self.group.clicked.connect(lambda on: self._choose(replace(self._choices, group=on)))
        self.group.hide()
        self.keep_case = QCheckBox(self.look.tr("Keep labels such as AA, Aa and aa apart"))
        self.keep_case.setChecked(self._choices.keep_case)
        self.keep_case.clicked.connect(lambda on: self._choose(replace(self._choices, keep_case=on)))
        self.as_logits = Button(self.look, Message("These are logits"), self._hand_over)
        self.cancel = Button(self.look, Message("Cancel"), self.reject)
        self.use = Button(self.look, Message("Use these points"), self._use)
        self.use.setDefault(True)

    def _lay_out(self) -> None:
        options = row(
            (self.x_box, 2),
            (self.y_box, 2),
            (self.label_box, 2),
            (self.sheet_box, 2),
            (self.encoding_box, 3),
            (self.separator_box, 2),
            gap=14,
        )
        points = Plate(self.look, row((self.scatter, 2), (self.classes, 1)))
        views = row(self.features, (self.rows, 4), (points, 5))
        buttons = row(self.way_out, self.group, self.keep_case, None, self.as_logits, self.cancel, self.use)
        layout = column(self.encoding_question, self.label_question, options, (views, 1), self.notes, buttons)
        self.setLayout(padded(layout, 14, 14))
        self.resize(self.look.px(1200), self.look.px(580))

    @property
    def _choices(self) -> Choices:
        return self._request.choices

    def _choose(self, choices: Choices) -> None:
        """Start reading the table with these choices."""
        self._request = replace(self._request, choices=choices)
        self.use.setEnabled(False)
        self.notes.show_text(Message("Reading…"), self.look.colours.muted)
        self._worker.start(partial(read_request, self._request, self._outcome.table), self._show)

    def _reread(self, request: Request) -> None:
        """Read the source afresh. It may have other columns now, so the choices among them are dropped."""
        self._request = request
        self._outcome = Outcome()
        self._choose(Choices(keep_case=self.keep_case.isChecked()))

    def _choose_column(self, role: str, index: int) -> None:
        """Give a column the role "x", "y" or "label". If it has another role, the two columns swap."""
        roles = self._roles()
        for other_role, other_index in roles.items():
            if other_index == index:
                roles[other_role] = roles[role]
        roles[role] = index
        features = self._choices.features
        if features is not None and features != "all":
            features = tuple(each for each in features if each != index)
        self._choose(
            replace(self._choices, x=roles["x"], y=roles["y"], label=roles["label"], features=features)
        )

    def _choose_features(self, features: Features) -> None:
        self._choose(replace(self._choices, x=None, y=None, label=self._roles()["label"], features=features))

    def _take_the_way_out(self) -> None:
        if isinstance(self._outcome.problem, TooFewNumbersError):
            self._choose_features(self._outcome.problem.way_out)

    def _use(self) -> None:
        if self._outcome.dataset:
            self.chosen.emit(replace(self._request, holds_points=True), self._outcome.dataset)
            self.accept()

    def _hand_over(self) -> None:
        self.reject()
        self.logits_wanted.emit(self._request, self._outcome.table)

    @property
    def _has_x_and_y(self) -> bool:
        """Whether the features are two numeric columns, rather than a list or one-hot text."""
        if self._choices.features is not None:
            return False
        reading = self._outcome.reading
        return reading is None or not any(feature.is_one_hot for feature in reading.features)

    def _roles(self) -> dict[str, int | None]:
        """The indices of the columns that are "x", "y" and "label", as far as they are known."""
        given = {"x": self._choices.x, "y": self._choices.y, "label": self._choices.label}
        roles = {role: choice if isinstance(choice, int) else None for role, choice in given.items()}
        if self._outcome.label:
            roles["label"] = self._outcome.label.column.index
        if self._outcome.reading and self._has_x_and_y:
            x, y = self._outcome.reading.features
            roles["x"] = x.column.index
            roles["y"] = y.column.index
        return roles

    def _show(self, future: Future[Outcome]) -> None:
        self._outcome = future.result()
        if self._outcome.looks_like_logits:
            self._hand_over()
            return
        if self._unasked and not self._outcome.needs_checking:
            self._use()
            return
        self._unasked = False
        self.encoding_question.ask(self._outcome.encoding_question)
        self.label_question.ask(self._outcome.label_question)
        self._show_column_boxes()
        self._show_source_boxes()
        self._show_features()
        self.rows.show_table(self._outcome.table)
        self.scatter.show_dataset(self._outcome.dataset, self._outcome.axes)
        self._show_classes(self._outcome.dataset)
        self._show_notes()
        self._show_buttons()

    def _show_column_boxes(self) -> None:
        columns = self._outcome.table.columns if self._outcome.table else []
        names = {each.index: shown_name(self.look, each) for each in columns}
        roles = self._roles()
        self.x_box.show_options(names, roles["x"])
        self.y_box.show_options(names, roles["y"])
        self.label_box.show_options(names, roles["label"])
        self.x_box.setVisible(self._has_x_and_y)
        self.y_box.setVisible(self._has_x_and_y)

    def _show_source_boxes(self) -> None:
        """Show the sheet of a workbook, or the encoding and the separator of text."""
        source = self._outcome.table.source if self._outcome.table else None
        # A sheet that cannot be read leaves the list of sheets as it was, so that another can be chosen.
        if source and source.sheets:
            self.sheet_box.show_options({name: name for name in source.sheets}, source.sheet)
        is_a_workbook = self.sheet_box.box.count() > 0
        self.sheet_box.setVisible(is_a_workbook)

        encoding = source.encoding if source else self._request.encoding
        self.encoding_box.show_options(encoding_names(), encoding)
        self.encoding_box.setVisible(isinstance(self._request.source, Path) and not is_a_workbook)

        separator = source.separator if source else self._request.separator
        self.separator_box.show_options(_SEPARATOR_NAMES, separator)
        is_unreadable_text = source is None and not is_a_workbook
        self.separator_box.setVisible(bool(separator) or is_unreadable_text)

    def _show_features(self) -> None:
        names = {}
        label = self._roles()["label"]
        if table := self._outcome.table:
            for index in self._outcome.usable:
                name = shown_name(self.look, table.columns[index])
                if not table.columns[index].is_numeric:
                    name = self.look.tr("{name} (one-hot)", name=name)
                if index != label:
                    names[index] = name
        self.features.show_columns(names, self._ticked_features())

    def _ticked_features(self) -> set[int]:
        if self._outcome.reading:
            return {feature.column.index for feature in self._outcome.reading.features}
        return {each for each in self._choices.features or () if isinstance(each, int)}

    def _show_classes(self, dataset: Dataset | None) -> None:
        self.classes.setVisible(dataset is not None)
        if dataset:
            names = class_column(Message("Classes"), dataset.class_names, 2)
            sizes = [Cell(str(size)) for size in np.bincount(dataset.labels)]
            self.classes.show_columns([names, Column(Message("Points"), sizes, 1)])

    def _show_notes(self) -> None:
        if problem := self._outcome.problem:
            self.notes.show_text(advice_in_the_preview(problem), self.look.colours.warning)
        elif dataset := self._outcome.dataset:
            class_names = ", ".join(map(self.look.say, dataset.class_names))
            summary = Message(
                "{count} points. Classes: {names}.", count=len(dataset.labels), names=class_names
            )
            notes = [summary, *dataset.notes]
            if self._has_x_and_y and self.features.list.count() > 2:
                notes.append(
                    Message("The models see only x and y. To give them more, tick them or press All.")
                )
            self.notes.show_text(" ".join(map(self.look.say, notes)), self.look.colours.ink)

    def _show_buttons(self) -> None:
        problem = self._outcome.problem
        self.way_out.setVisible(isinstance(problem, TooFewNumbersError) and bool(problem.way_out))
        self.group.setVisible(isinstance(problem, TooManyClassesError) or self._choices.group)
        self.group.setChecked(self._choices.group)
        self.keep_case.setVisible(self._choices.keep_case or self._outcome.case_matters)
        self.use.setEnabled(self._outcome.dataset is not None)
