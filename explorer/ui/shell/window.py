"""The main window: a frame with its menus, its keys, and files dropped on it."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.topics.registry import PAGES
from explorer.ui.cards.page import enlarged_card
from explorer.ui.clock import Clock
from explorer.ui.files.autosave import abandoned
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.preferences import preferences
from explorer.ui.shell.commands import COMMANDS, run_command
from explorer.ui.shell.frame import Frame
from explorer.ui.shell.help import app_icon
from explorer.ui.shell.lines import OFFERED_COMMANDS, ExploringLine, OfferLine, ProblemLine, ReplayLine
from explorer.ui.shell.menus import MENUS, add_commands
from explorer.ui.shell.number_row import NumberRow
from explorer.ui.shell.top_bar import TopBar
from explorer.ui.widgets.buttons import pop_up
from explorer.ui.widgets.focus import tab_stops
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.spoken import serve_screen_readers


def _build_editor(context: Context) -> Panel:
    # Most people never open the editor, so it is not loaded at launch.
    from explorer.ui.lessons.editor.dock import LessonEditor

    return LessonEditor(context)


class Window(Frame):
    """The main window.

    It fills its frame with the top bar and the stage, and takes keys and dropped files.
    """

    def __init__(self, document: Document, language: str = "en", clock: Clock | None = None) -> None:
        serve_screen_readers()
        # The command that a line above the page offers, if any. The frame's constructor already reads it.
        self._offered: str | None = None
        super().__init__(document, language, clock or Clock())
        self.give_keys(self)
        self.store.requested.connect(partial(run_command, self))
        self.store.figure_requested.connect(self._export_card)
        self.store.markdown_requested.connect(self._copy_card_as_markdown)
        self.store.term_requested.connect(self._look_up)
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)

    def give_keys(self, window: QWidget) -> None:
        for name, command in COMMANDS.items():
            shortcut = QShortcut(window)
            shortcut.setKeys([QKeySequence(key) for key in command.keys])
            shortcut.activated.connect(partial(run_command, self, name))
        NumberRow(window, self._show_page_number)

    def _show_page_number(self, number: int) -> None:
        if number <= len(PAGES):
            run_command(self, PAGES[number - 1])

    def open_file(self, path: Path) -> None:
        """Open a lesson or a table, or say why it cannot be opened."""
        self.attempt(partial(self.files.open, path))

    def _look_up(self, term: str) -> None:
        # The glossary sets Markdown and formulas, which the launch does not wait for.
        from explorer.ui.lessons.glossary import look_up

        look_up(self, self.context, term)

    def _export_card(self, card: str, to_clipboard: bool) -> None:
        self.finish_typing()
        export = self.files.copy_figure if to_clipboard else self.files.save_figure
        self.attempt(partial(export, card))

    def _copy_card_as_markdown(self, card: str) -> None:
        self.finish_typing()
        self.attempt(partial(self.files.copy_markdown, card))

    # The contents

    def build_contents(self, context: Context) -> Panel:
        contents = Panel(context)
        bar = TopBar(context, {title: partial(fill, self) for title, fill in MENUS.items()})
        contents.add(contents.when(self._shows_top_bar, bar))
        stage = _build_editor(context) if self.store.editing else Stage(context)
        contents.add(stage)
        # A click on the stage ends any typing. One on a menu does not.
        stage.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        offers = [
            contents.when(
                partial(self._shows_offer, command), OfferLine(context, command, self._decline_offer)
            )
            for command in OFFERED_COMMANDS
        ]
        replay = contents.add(contents.when(lambda _: self.player.models.replayed, ReplayLine(context)))
        problem = ProblemLine(context, lambda: self.workspace.notes.problem)
        contents.add(contents.when(lambda _: self.workspace.notes.problem, problem))
        exploring = contents.when(lambda _: self.store.document.interrupted, ExploringLine(context))
        contents.setLayout(column(bar, contents.add(exploring), *offers, problem, replay, (stage, 1), gap=0))
        return contents

    def _shows_top_bar(self, scene: Scene) -> bool:
        """Whether there is room for the bar.

        An enlarged card takes its place, and so does a presented lesson.
        """
        return not enlarged_card(scene) and not self.presents_a_slide

    # The offer above the page

    def offer(self, command: str | None) -> None:
        """Offer one of the `OFFERED_COMMANDS` in a line above the page, or with None offer nothing."""
        self._offered = command
        self._refresh()

    def _decline_offer(self) -> None:
        if self._offered == "course":
            preferences().setValue("offer-course", False)
        self.offer(None)

    def _shows_offer(self, command: str, scene: Scene) -> bool:
        """Whether the line for this command is shown now. An offer that has lapsed is withdrawn for good."""
        if self._offered != command or self.presenting or scene.enlarged:
            return False
        if self._offer_has_lapsed():
            self._offered = None
            return False
        if command == "course":
            # Someone who has left the first page has found their own way in.
            return scene.page == PAGES[0]
        return True

    def _offer_has_lapsed(self) -> bool:
        """Whether there is nothing left to recover, or else whether the person has begun other work."""
        if self._offered == "recover":
            return not abandoned()
        document = self.store.document
        return bool(document.scenes) or document.scene.has_own_data

    # Qt's events

    def focusNextPrevChild(self, next: bool) -> bool:
        # Panels are built when they are first shown, and Qt would put their controls last.
        for first, second in pairwise(tab_stops(self.contents)):
            QWidget.setTabOrder(first, second)
        self.clicker_keys.lend()
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take a key that no control and no shortcut has wanted."""
        is_in_lesson = bool(self.store.document.scenes)
        if event.key() == Qt.Key.Key_Space:
            run_command(self, "play")
        elif is_in_lesson and event.key() == Qt.Key.Key_Right:
            run_command(self, "next")
        elif is_in_lesson and event.key() == Qt.Key.Key_Left:
            run_command(self, "previous")
        else:
            self._give_key_to_exercise(event.text())

    def _give_key_to_exercise(self, key: str) -> None:
        # It is not loaded at launch, since only a lesson has exercises.
        from explorer.ui.lessons.exercise_bar import ExerciseBar

        if shown := [bar for bar in self.contents.findChildren(ExerciseBar) if bar.isVisible()]:
            shown[0].take_key(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self._fill_context_menu, event.globalPos())

    def _fill_context_menu(self, menu: QMenu) -> None:
        add_commands(self, menu, "copy-page", "save-page", "copy-markdown", "paste")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        """Open the first file that was dropped. Dropped text is taken for a table."""
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.open_file(Path(files[0]))
        else:
            self.attempt(partial(self.files.import_table, event.mimeData().text()))
