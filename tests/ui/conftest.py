"""A person at the real window: they click, drag and type, and read what is on screen."""

import json
import os
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QAccessible, QFont, QFontDatabase, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QWidget,
)
from shiboken6 import isValid

from explorer.lessons.document import Document
from explorer.lessons.library import on_page, open_lesson, opening_scene
from explorer.runs.experiment import Experiment
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.network.state import with_source
from explorer.topics.training.options import SPEEDS
from explorer.ui.files import shelf
from explorer.ui.live.jobs import Job
from explorer.ui.shell.application import Launch, open_window
from explorer.ui.shell.lines import ReplayLine
from explorer.ui.widgets.table import NumberTable
from explorer.values import replace
from tests.ui.driven_clock import DrivenClock

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, window):
        self.window, self.clock = window, window.store.clock
        # What to answer in the next dialogs that block: a path, or a message box's button.
        self.answers = []
        # The text of the last message box.
        self.last_box = ""
        # What they type when they are asked for their name.
        self.name = "Student A"
        # How often they have agreed to lose something.
        self.consents = 0
        # Whether they press "Stop here" as soon as a long replay offers it.
        self.is_impatient = False
        # On a slow machine the timer can tick again before a dialog has taken its answer.
        self._is_accepting = False
        self._responder = QTimer(interval=10)
        self._responder.timeout.connect(self._respond)
        self._responder.start()
        # The offscreen platform's screen is small, and the window has filled it.
        window.showNormal()
        window.resize(1280, 720)
        self.focus()

    @property
    def scene(self):
        return self.window.store.scene

    @property
    def document(self):
        return self.window.store.document

    def focus(self, window=None):
        (window or self.window).activateWindow()
        self.pump()

    def pump(self):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, condition):
        """Let frames pass on the window's clock. Only a worker thread takes real time."""
        deadline = time.process_time() + 60
        while not condition():
            assert time.process_time() < deadline, "it never happened"
            self.elapse(0.016)
        self.pump()

    def elapse(self, seconds):
        self.clock.advance(seconds)
        self.pump()

    def settle(self):
        self.elapse(0.016)
        self.wait(self._has_settled)

    def _has_settled(self):
        if self.is_impatient and self.window.player.busy:
            for line in self.visible(ReplayLine):
                line.findChild(QAbstractButton).click()
        return not self.window.player.busy

    def rest(self):
        self.elapse(0.3)
        self.wait(lambda: not any(job.busy for job in self.window.findChildren(Job)))

    def visible(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def find(self, name, kind=QWidget):
        found = [w for w in self.visible(kind) if name in (w.objectName(), w.accessibleName())]
        assert found, f"nothing on screen is called {name}"
        # A control comes before the label that stands beside it and says the same.
        return min(found, key=lambda each: isinstance(each, QLabel) and each.objectName() != name)

    def read(self, name):
        return self.find(name).text()

    def table(self, name):
        """Its columns, by title."""
        return {
            title: cells for title, *cells in zip(*self.find(name, NumberTable).rows_of_text(), strict=True)
        }

    def numbers(self, card):
        """What a card shows when it is turned over, by column."""
        return {title: cells for title, *cells in zip(*self.find(f"card-{card}").said_numbers(), strict=True)}

    def within(self, card, name, kind=QWidget):
        found = self.find(f"card-{card}").findChildren(kind)
        return next(widget for widget in found if widget.accessibleName() == name)

    def hears(self, target, kind=QAccessible.Text.Description):
        """What a screen reader is told."""
        widget = self.find(target) if isinstance(target, str) else target
        return QAccessible.queryAccessibleInterface(widget).text(kind)

    def wheel(self, widget, notches=1):
        at, nothing = QPointF(widget.rect().center()), Qt.MouseButton.NoButton
        keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(
            widget, QWheelEvent(at, at, QPoint(), QPoint(0, 120 * notches), nothing, keys, phase, False)
        )
        self.settle()

    def resize(self, width, height):
        self.window.resize(width, height)
        self.pump()
        self.elapse(0.1)

    def click(self, target, at=None, button=LEFT):
        widget = self.find(target, QAbstractButton) if isinstance(target, str) else target
        QTest.mouseClick(widget, button, pos=at or widget.rect().center())
        self.settle()

    def drag(self, widget, *shares, button=LEFT):
        """Through points given as shares of the widget's width and height."""
        points = [QPoint(round(x * widget.width()), round(y * widget.height())) for x, y in shares]
        QTest.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, button, pos=points[-1])
        self.settle()

    def press(self, keys):
        combination = QKeySequence(keys)[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.settle()

    def type(self, target, text):
        field = self.find(target, QLineEdit) if isinstance(target, str) else target
        field.setFocus()
        field.selectAll()
        if text.isascii() and text:
            QTest.keyClicks(field, text)
        else:
            field.insert(text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def click_cell(self, name, row, column):
        table = self.find(name, NumberTable)
        self.click(table, table.cell_rect(row, column).center().toPoint())
        return table

    def type_cell(self, name, row, column, text):
        self.type(self.click_cell(name, row, column).editor, text)

    def choose(self, button, *path):
        """From the menu of a button, or from the one that is open."""
        if button:
            self.click(button)
        for text in path:
            menu = QApplication.activePopupWidget()
            action = next(action for action in menu.actions() if action.text().partition("\t")[0] == text)
            menu.setActiveAction(action)
            if not (action.menu() and action.menu().isVisible()):
                QTest.keyClick(menu, Qt.Key.Key_Return)
            self.settle()
        self.focus(QApplication.activeModalWidget())

    def go_to(self, position):
        """Through the overview."""
        self.press("O")
        scenes = self.find("Scenes")
        item = next(
            item
            for item in map(scenes.item, range(scenes.count()))
            if item.text().startswith(f"{position + 1}. ")
        )
        scenes.scrollToItem(item)
        self.click(scenes.viewport(), scenes.visualItemRect(item).center())
        # A click at the same place any sooner would be taken for the second half of a double click.
        self.elapse(QApplication.doubleClickInterval() / 1000)
        self.focus()

    def present(self, width=1280, height=720):
        self.press("F5")
        self.resize(width, height)
        self.focus()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def train(self, epochs):
        """At full speed."""
        scene = self.scene
        self.window.store.show(scene.with_map_options(replace(scene.map_options, speed=SPEEDS.index(None))))
        self.click("play")
        self.wait(lambda: self.scene.experiment.epoch >= epochs or not self.window.player.playing)
        if self.window.player.playing:
            self.click("play")

    def leave(self):
        if not isValid(self.window):
            return
        self.answers = [QMessageBox.StandardButton.Discard]
        self.window.close()
        self._responder.stop()
        self.window.deleteLater()
        self.pump()

    def _respond(self):
        dialog = QApplication.activeModalWidget()
        if dialog not in self.window.findChildren(QDialog):
            return
        if isinstance(dialog, QMessageBox):
            self.last_box = dialog.text()
            answer = self.answers.pop(0) if self.answers else None
            button = dialog.button(answer) if isinstance(answer, QMessageBox.StandardButton) else None
            self.consents += bool(button) and answer == QMessageBox.StandardButton.Discard
            (button.click if button else dialog.close)()
        elif isinstance(dialog, QInputDialog):
            dialog.setTextValue(self.name)
            dialog.accept()
        elif dialog and dialog.objectName() == "deck-options":
            for name in self.answers.pop(0) if self.answers and isinstance(self.answers[0], tuple) else ():
                self.find(name).click()
            dialog.accept()
        elif dialog and dialog.objectName() == "practice-options":
            # A message box's button is a kind of int too.
            has_count = self.answers and type(self.answers[0]) is int
            dialog.count.setValue(self.answers.pop(0) if has_count else 1)
            dialog.accept()
        elif isinstance(dialog, QProgressDialog) and self.answers[:1] == [QProgressDialog]:
            self.answers.pop(0)
            dialog.findChild(QAbstractButton).click()
        elif isinstance(dialog, QFileDialog) and not self._is_accepting:
            if self.answers:
                dialog.findChild(QAbstractItemView, "listView").clearSelection()
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.answers.pop(0)))
                # Later, since it may open a message box that this timer must be free to answer.
                self._is_accepting = True
                QTimer.singleShot(0, lambda: self._accept(dialog))
            else:
                dialog.reject()

    def _accept(self, dialog):
        self._is_accepting = False
        dialog.accept()


@pytest.fixture(scope="session")
def qapp(qapp):
    """On Windows the offscreen platform skips font collections, and takes any font for the default."""
    if sys.platform == "win32":
        for path in Path(os.environ["QT_QPA_FONTDIR"]).glob("*.ttc"):
            QFontDatabase.addApplicationFont(str(path))
        qapp.setFont(QFont(next(filter(QFontDatabase.hasFamily, ("DejaVu Sans", "Segoe UI")))))
    return qapp


@pytest.fixture
def start(qapp, qtbot, tmp_path, monkeypatch, no_model):
    """Opens a window. Taking qtbot makes an exception in any slot or paint fail the test."""
    qapp.setStyle("Fusion")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr(shelf, "data_folder", lambda: tmp_path / "data")
    users = []

    def start(page=None, example=None, lesson=None, language="en", view=None, launch=None):
        document = open_lesson(lesson) if lesson else Document(opening_scene())
        launch = launch or Launch(on_page(document, page, example, view))
        users.append(User(open_window(replace(launch, language=language), DrivenClock())))
        users[-1].settle()
        return users[-1]

    yield start
    for user in users:
        user.leave()


def untrained_scene():
    """New work in which the spiral on Boundaries is untrained, and Network shows its Diagram."""
    scene = replace(opening_scene(), views={"network": "diagram"}).having(EXPERIMENT, Experiment())
    return scene.edited(lambda states: with_source(states, "boundaries"))


@pytest.fixture
def start_untrained(start):
    """Opens a window as `start` does, but on the untrained spiral."""

    def opened(page=None, example=None, view=None, **options):
        if "lesson" in options or "launch" in options:
            return start(page, example, view=view, **options)
        return start(launch=Launch(on_page(Document(untrained_scene()), page, example, view)), **options)

    return opened


@pytest.fixture
def lesson(start, tmp_path):
    def opened(*scenes, **rest):
        file = {
            "format": "softmax-explorer",
            "version": 2,
            "scenes": [{"title": "T"} | each for each in scenes],
        }
        (tmp_path / "l.softmax").write_text(json.dumps(file | rest))
        return start(lesson=tmp_path / "l.softmax")

    return opened


@pytest.fixture
def launch(start):
    """Opens a file or a built-in lesson as the command line does, so that its progress is kept."""
    return lambda source, **options: start(launch=Launch(open_lesson(source), source), **options)
