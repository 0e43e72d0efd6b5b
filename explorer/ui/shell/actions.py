"""What the commands do, where that takes more than one call."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMessageBox

from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene
from explorer.topics.registry import PAGES
from explorer.ui.cards.page import load_page
from explorer.ui.files.shelf import shelved_points
from explorer.ui.files.writing import ask
from explorer.ui.lessons import clicker
from explorer.ui.lessons.overview import Overview
from explorer.ui.lessons.results import score_words
from explorer.ui.shell.frame import Frame

# The id of the term at which the glossary opens.
_FIRST_TERM = "softmax"


def is_in_lesson(window: Frame) -> bool:
    return bool(window.store.document.scenes)


def page_trains(window: Frame) -> bool:
    return bool(window.store.scene.topic.trainings)


def click(window: Frame, by: int) -> None:
    """Go forward (1) or back (−1) as a clicker does: through the lesson if there is one, or the pages."""
    window.clicker_keys.take_back()
    if window.blank.isVisible():
        window.blank.hide()
    elif not is_in_lesson(window):
        show_page(window, _neighbour(PAGES, window.store.scene.page, by))
    elif by < 0:
        clicker.back(window.player)
    elif window.look.presenting or not window.store.guard_the_answer():
        clicker.forward(window.player)


def explore_or_resume(window: Frame) -> None:
    """Open the scene's numbers with every page, view and control, or else go back to the scene."""
    if window.store.document.interrupted:
        clicker.resume(window.player)
    else:
        clicker.explore(window.player)


def show_page(window: Frame, page: str) -> None:
    """Go to a page. In a lesson, the scene waits meanwhile."""
    if window.store.document.is_on_a_slide:
        clicker.explore(window.player)
    window.store.show(window.store.scene.showing(page))


def turn_view(window: Frame, by: int) -> None:
    """Go to the page's next or previous view. In a lesson, the scene waits meanwhile."""
    if window.store.document.is_on_a_slide:
        clicker.explore(window.player)
    scene = window.store.scene
    view = _neighbour(list(scene.topic.views), scene.view, by)
    window.store.show(scene.showing(scene.page, view))


def _neighbour(names: Sequence[str], name: str, by: int) -> str:
    """The name that is so many places from this one, but not past either end."""
    index = names.index(name) + by
    return names[min(max(index, 0), len(names) - 1)]


def play_or_pause(window: Frame) -> None:
    load_page(window.store.scene.page).play(window.player)


def step(window: Frame, by: int) -> None:
    """Take one step forward or back, on a page that has steps."""
    page = load_page(window.store.scene.page)
    if page.step:
        page.step(window.player, by)


def open_overview(window: Frame) -> None:
    Overview(window, window.context).open()


def open_glossary(window: Frame) -> None:
    window.store.term_requested.emit(_FIRST_TERM)


def open_formula_sheet(window: Frame) -> None:
    # Loading it at the start would slow every launch.
    from explorer.ui.lessons.formula_sheet import FormulaSheet

    FormulaSheet(window, window.look, lambda: window.attempt(window.files.save_formula_sheet)).open()


def add_scene(window: Frame) -> None:
    """Make what is on screen a scene of the lesson, and open the editor on it."""
    clicker.add_scene(window.player, window.look)
    if is_in_lesson(window):
        window.edit_lesson(True)


def toggle_editor(window: Frame) -> None:
    """Open or close the editor. Outside a lesson, what is on screen begins a new one."""
    if is_in_lesson(window):
        window.edit_lesson(not window.store.editing)
    else:
        add_scene(window)


def start_lesson_again(window: Frame) -> None:
    """Go back to the lesson's beginning with no answers, if the person agrees."""
    tr = window.look.tr
    question = tr(
        "Start the lesson again? Your answers so far will no longer count. "
        "Lessons › Bring back my earlier answers undoes this."
    )
    yes = QMessageBox.StandardButton.Yes
    if ask(window, question, yes, labels=(tr("Start again"),)) == yes:
        clicker.start_again(window.player)


def bring_answers_back(window: Frame) -> None:
    """Take back every new start of this lesson, however long ago it was."""
    window.store.edit_document(Document.with_earlier_answers)
    window.store.notify(score_words(window.look, window.store.document))


def start_afresh(window: Frame) -> None:
    """Put the opening scene in place of whatever is open."""
    window.workspace.replace_with(Document(opening_scene()))


def bring_points_back(window: Frame) -> None:
    """Open the points that were set aside last."""
    window.workspace.open(shelved_points()[0])
