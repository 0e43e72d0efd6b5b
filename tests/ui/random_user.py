"""Someone who works every control of the window at random, and answers its questions at random."""

import itertools
import random

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
)

from explorer.lessons.files import from_bytes
from explorer.lessons.library import LESSONS
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.plot import Plot
from explorer.ui.lessons import clicker
from explorer.ui.pages.weights.tip_handle import TipHandle
from explorer.ui.shell.commands import COMMANDS, run_command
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
    "tensor([[2.0, 1.0, 0.1], [0.3, 0.2, 4.0]])",
    "p,q,label\n" + "".join(f"{k % 7},{k % 5},{'pq'[k % 3 % 2]}\n" for k in range(60)),
    "x;y;clase\n1e90;0;a\n-1e90;0;b\n1e-9;0;c\n",
]
# Pieces of a lecturer's notes, from which another program puts a file together. The last ones have errors.
NOTES = [
    "## Softmax\n\n```explorer\nlogits: {cat: 2, dog: 1}\n```\n\nCat has $a = {{probability 0}}$.\n",
    "## A question\n\n```explorer\npage: softmax\n```\n\n```question\nfind: loss\n```\n",
    "## Training\n\n```explorer\npage: boundaries\n```\n\nWatch.\n\n. . .\n\n```click\ntrain: 3\n```\n",
    "## Weights\n\n```explorer\npage: weights\n```\n",
    "# A chapter\n\n## Words\n\n" + "A long section flows on. " * 60 + "\n",
    "## A picture\n\n![gone](gone.png) and $\\nosuch{x}$\n",
    "## Misspelt\n\n```explorer\npage: sofmax\n```\n",
]
SUFFIXES = [".softmax", ".softmax", ".svg", ".pdf", ".png"]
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


def made_in(document):
    """Without what follows by itself on opening: the curves, and the tick of a goal that is met."""
    scenes = document.lesson.scenes
    return [(s.title, s.text, s.script.steps, s.script.exercise, s.chosen_states()) for s in scenes]


class RandomUser:
    def __init__(self, seed, folder):
        # The person at a window, once there is one.
        self.user = None
        self.seed = seed
        self.rng = random.Random(seed)
        self.folder = folder
        self.files = itertools.count()
        # For how many actions a menu or a dialog has been open.
        self.away = 0
        self.notes = folder / f"notes {seed}.md"
        self.save_notes(NOTES[:4])
        (folder / "table.csv").write_text("x,y,label\n1,2.5,a\n2,1,b\n7,5,a\n")

    def act(self):
        user, rng = self.user, self.rng
        assert self.notes.read_text("utf-8") == self.written, "the notes were written over"
        saved = self.new_file(rng.choice(SUFFIXES))
        path = rng.choice(
            [saved, saved, rng.choice([*self.lessons(), self.folder / "table.csv", self.notes])]
        )
        user.answers = [path] if rng.random() < 0.7 else [QMessageBox.StandardButton.Discard]
        is_away = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        self.away = self.away + 1 if is_away else 0
        assert self.away < 200, "there is no way back to the window"
        if menu := QApplication.activePopupWidget():
            self.pick(menu)
            return
        self.window = QApplication.activeModalWidget() or user.window
        user.focus(self.window)
        often = {self.click: 35, self.press: 20, self.point: 18, self.type: 12, self.slide: 10, self.go_on: 8}
        seldom = {
            self.rare: 3,
            self.paste: 2,
            self.paint: 1,
            self.save_and_reopen: 0.5,
            self.open_a_lesson: 0.3,
            self.edit_the_notes: 5 if user.window.workspace.source == self.notes else 0,
            self.answer: 5 if user.scene.script.exercise else 0,
            self.wait: 1,
        }
        weights = often | (seldom if self.window is user.window else {self.window.close: 8})
        rng.choices(list(weights), list(weights.values()))[0]()

    def new_file(self, suffix):
        return self.folder / f"{self.seed} {next(self.files)}{suffix}"

    def edit_the_notes(self):
        """Save the notes from another program, which replaces the file."""
        self.save_notes(self.rng.sample(NOTES, 3))
        self.wait()

    def save_notes(self, pieces):
        self.written = "\n".join(pieces)
        draft = self.notes.with_suffix(".draft")
        draft.write_text(self.written, "utf-8")
        draft.replace(self.notes)

    def wait(self):
        """Do nothing for long enough that the notes reload and the autosave is written."""
        for seconds in (0.3, 0.3, 2):
            self.user.elapse(seconds)

    def answer(self):
        fields = [each for each in self.user.visible(QLineEdit) if each.objectName() == "answer"]
        if fields and fields[0].isEnabled():
            self.user.type(fields[0], f"{self.rng.random():.2f}")
        else:
            self.user.press(self.rng.choice("123"))

    def lessons(self):
        return sorted(self.folder.glob("*.softmax"))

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
        if not options or self.rng.random() < 0.1:
            menu.close()
            return
        menu.setActiveAction(self.rng.choice(options))
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Return)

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
        if widget := self.any(Chart, NumberTable, Plot, TipHandle):
            button = self.rng.choice([Qt.MouseButton.LeftButton] * 4 + [Qt.MouseButton.RightButton])
            shares = [self.share() for _ in range(self.rng.randint(1, 3))]
            if isinstance(widget, TipHandle):
                # It is small, so the mouse goes many times its size away, and sometimes off the plot.
                shares += [(self.rng.gauss(0, 5), self.rng.gauss(0, 5)) for _ in range(2)]
            self.user.drag(widget, *shares, button=button)
            if isinstance(editor := QApplication.focusWidget(), QLineEdit):
                self.user.type(editor, self.rng.choice(TYPED))

    def press(self):
        self.user.press(self.rng.choice(KEYS))

    def go_on(self):
        if self.user.window.store.document.scenes:
            self.user.press("PgDown")
        else:
            self.click()

    def paint(self):
        name = self.user.window.look.tr("Paint")
        for button in self.user.visible(QAbstractButton):
            if button.accessibleName() == name and not button.isChecked():
                self.user.click(button)
                break
        if plot := self.any(Plot):
            self.user.drag(plot, self.share(), self.share())

    def open_a_lesson(self):
        run_command(self.user.window, self.rng.choice(list(LESSONS)))
        if scenes := self.user.window.store.document.scenes:
            clicker.jump(self.user.window.player, self.rng.randrange(len(scenes)))

    def save_and_reopen(self):
        window, path = self.user.window, self.new_file(".softmax")
        self.user.answers = [path]
        self.user.press("Ctrl+Shift+S")
        if path.exists():
            saved = from_bytes(path.read_bytes())
            self.user.answers = [path, QMessageBox.StandardButton.Discard]
            self.user.focus()
            self.user.press("Ctrl+O")
            assert made_in(window.store.document) == made_in(saved)
            # A test with no answers yet draws new numbers when it is opened.
            if not saved.lesson.draws_numbers:
                assert window.store.scene.chosen_states() == saved.scene.chosen_states()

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
