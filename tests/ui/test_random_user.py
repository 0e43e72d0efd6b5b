"""A seeded random user works every control, with training running. `--actions 20000` makes it a long run."""

import itertools
import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
)
from scipy.special import log_softmax

from explorer.lessons.authoring import for_students
from explorer.lessons.files import from_bytes, to_bytes
from explorer.nn.network import forward
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import read_shown, show_percent
from explorer.runs.run import Run
from explorer.topics.boundaries.state import MAPS
from explorer.topics.loss.batch import BATCH
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import temperature_in
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.plot import Plot
from explorer.ui.live.preferences import preferences
from explorer.ui.shell.commands import COMMANDS
from explorer.ui.widgets.table import NumberTable

TYPED = [
    "0",
    "1",
    "2",
    "3",
    "0.5",
    "0,01",
    "-4",
    "50",
    "720",
    "1e-320",
    "1e300",
    "-1e300",
    "-inf",
    "",
    "nan",
    "<b>&猫",
    "x" * 90,
]
WRITTEN = ["\n\n. . .\n\n", "$$e^{z_k}$$", "$", "{{loss}}", "{{accuracy-hidden}} ", "**", "![](x)"]
PASTED = [
    "[2, 1, 0.1]",
    "0.5 0.5",
    "[1e300, -inf, 0, 5]",
    "hello",
    "1,2,a\n3,5,b\n4,1,a\n",
    "a,b,c,d,label\n1,2,0,7,p\n3,5,0,1,q\n4,1,0,2,p\n",
    "x;y;clase\n1e90;0;a\n-1e90;0;b\n1e-9;0;c\n",
]
KEYS = [key for name, command in COMMANDS.items() if name != "quit" for key in command.keys]
KEYS += [
    "Tab",
    "Tab",
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Space",
    "+",
    "-",
    "0",
    "Ctrl+Z",
    "Ctrl+Z",
    "P",
    "P",
]


class RandomUser:
    def __init__(self, user, seed, folder):
        self.user, self.rng, self.folder, self.files = user, random.Random(seed), folder, itertools.count()
        (folder / "table.csv").write_text("x,y,label\n1,2.5,a\n2,1,b\n7,5,a\n")

    def act(self):
        user, rng = self.user, self.rng
        saved = (
            self.folder / f"{next(self.files)}{rng.choice(['.softmax', '.softmax', '.svg', '.pdf', '.png'])}"
        )
        path = rng.choice(
            [saved, saved, *rng.sample([*self.folder.glob("*.softmax"), self.folder / "table.csv"], 1)]
        )
        user.answers = [path] if rng.random() < 0.7 else [QMessageBox.StandardButton.Discard]
        if menu := QApplication.activePopupWidget():
            self.pick(menu)
            return
        self.window = QApplication.activeModalWidget() or user.window
        user.focus(self.window)
        actions = [self.click, self.slide, self.type, self.point, self.press, self.paste, self.rare]
        rng.choices(actions, [35, 10, 12, 18, 20, 2, 3])[0]()

    def any(self, *kinds):
        found = [
            w
            for kind in kinds
            for w in self.user.visible(kind)
            if w.window() is self.window and w.isEnabled()
        ]
        return self.rng.choice(found) if found else None

    def share(self):
        return self.rng.random(), self.rng.random()

    def pick(self, menu):
        options = [a for a in menu.actions() if a.isEnabled() and a.text() and "Ctrl+Q" not in a.text()]
        if options:
            menu.setActiveAction(self.rng.choice(options))
        QTest.keyClick(menu, Qt.Key.Key_Return if options else Qt.Key.Key_Escape)

    def click(self):
        if button := self.any(QAbstractButton):
            self.user.click(button)

    def slide(self):
        if slider := self.any(QSlider):
            self.user.drag(slider, self.share(), self.share())
        elif box := self.any(QComboBox, QListWidget):
            QTest.keyClick(box, Qt.Key.Key_Down)

    def type(self):
        if (box := self.any(QPlainTextEdit)) and self.rng.random() < 0.5:
            box.insertPlainText(self.rng.choice(WRITTEN))
        elif field := self.any(QLineEdit):
            self.user.type(field, self.rng.choice(TYPED))

    def point(self):
        if widget := self.any(Chart, NumberTable):
            button = self.rng.choice([Qt.MouseButton.LeftButton] * 4 + [Qt.MouseButton.RightButton])
            self.user.drag(widget, *(self.share() for _ in range(self.rng.randint(1, 3))), button=button)
            if isinstance(editor := QApplication.focusWidget(), QLineEdit):
                self.user.type(editor, self.rng.choice(TYPED))

    def press(self):
        self.user.press(self.rng.choice(KEYS))

    def paste(self):
        self.user.paste(self.rng.choice(PASTED))

    def rare(self):
        widget = self.any(Plot, NumberTable, QSlider) or self.window
        at = widget.rect().center()
        if self.rng.random() < 0.5:
            QApplication.sendEvent(
                widget,
                QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)),
            )
        elif self.rng.random() < 0.6:
            self.user.wheel(widget, self.rng.choice([-50, -1, 1, 50]))
        else:
            self.user.resize(*self.rng.choice([(1280, 720), (960, 560), (1600, 900)]))


def assert_near(text, value):
    if "^" not in text:
        assert float(read_shown(text)) == pytest.approx(value, rel=0.006, abs=6e-4)


def check_readouts(user):
    """Against values worked out afresh from the scene."""
    scene = user.scene
    labels = {widget.objectName(): widget for widget in user.visible()}
    shown = {
        name: widget.text()
        for name, widget in labels.items()
        if name.startswith(("loss", "cost", "accuracy"))
    }
    for name, text in shown.items():
        if text in ("?", "—", "…", ABSENT):
            continue
        with np.errstate(all="ignore"):
            if (
                name == "loss"
                and scene.view != "overflow"
                and (T := temperature_in(scene.states, scene.view))
            ):
                z = scene[LOGITS].z
                assert_near(text, -log_softmax((z - z.max()) / T)[scene[LOGITS].target])
            elif name == "cost":
                values, y = scene[BATCH].values.values, scene[BATCH].targets.values
                logs = log_softmax(values, axis=1) if scene[BATCH].kind == "logits" else np.log(values)
                assert_near(text, -(y * np.where(y > 0, logs, 0)).sum() / len(y))
            elif name.startswith("accuracy"):
                model = name.removeprefix("accuracy-").replace("network", scene[NETWORK_OPTIONS].model)
                model = model.replace("inspected", scene[MAPS].inspected)
                snapshot = Run(scene.experiment).glimpse(scene.experiment)
                judged = snapshot.encoded.judged
                guesses = forward(snapshot.networks[model], snapshot.encoded.inputs[:, judged])[-1].argmax(
                    axis=0
                )
                assert text == show_percent(np.mean(guesses == snapshot.data.labels[judged]))


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
@pytest.mark.parametrize("page", ["softmax", "boundaries", "next-word"])
def test_random_user(start, request, tmp_path, tiny_model, page):
    preferences().setValue("model_folder", str(tiny_model))
    user = start(page)
    user.press("P")
    monkey = RandomUser(user, request.config.getoption("--user-seed"), tmp_path)
    for action in range(request.config.getoption("--actions")):
        monkey.act()
        user.settle()
        if not user.window.player.busy:
            check_readouts(user)
        if action % 20 == 0:
            document = user.window.store.document
            assert from_bytes(to_bytes(document)).scene == for_students(document).scene
    for dialog in user.visible(QDialog):
        dialog.reject()
