"""Asking where a file should go, and writing it whole or not at all."""

import errno
import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from explorer.messages import InputError
from explorer.ui.widgets.styled_window import StyledWindow

_DRAFT_PREFIX = ".softmax-explorer-"
# A draft lives for a moment. One that nothing has written to for this long was left by a crash.
_DRAFT_SECONDS = 30
_DRAFT_ID_LENGTH = 12


def remove_old_drafts(folder: Path) -> None:
    """Delete the hidden drafts that were left in a folder when the app was killed while it saved."""
    with suppress(OSError):
        for draft in folder.glob(f"{_DRAFT_PREFIX}*.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Write a hidden draft beside the file, and then put it in the file's place.

    QSaveFile does the same, but it garbles a name that is not UTF-8 and does not say why a write failed.
    """
    target = Path(os.path.realpath(path))
    remove_old_drafts(target.parent)
    draft = target.parent / f"{_DRAFT_PREFIX}{uuid.uuid4().hex[:_DRAFT_ID_LENGTH]}.tmp"
    try:
        # Renaming would replace even a read-only file, so that is refused here.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # A new file has no mode to keep, and some disks have no modes.
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError("Cannot write {path}: {cause}", path=path, cause=error.strerror) from error


def ask(
    window: StyledWindow, question: str, *buttons: QMessageBox.StandardButton, labels: tuple[str, ...] = ()
) -> int:
    """Ask a question in a message box, and return the button that was pressed.

    The first button is the default, and Cancel is always there. `labels` rename the first buttons.
    """
    box = QMessageBox(QMessageBox.Icon.Question, "Softmax Explorer", question, parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for button in (*buttons, QMessageBox.StandardButton.Cancel):
        box.addButton(button)
    for button, label in zip(buttons, labels, strict=False):
        box.button(button).setText(label)
    box.setDefaultButton(buttons[0])
    answer = box.exec()
    box.deleteLater()
    return answer


def tell(window: StyledWindow, text: str) -> None:
    """Say something in a message box, which stays until it has been read. Its text can be copied."""
    box = QMessageBox(QMessageBox.Icon.Information, "Softmax Explorer", text, parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.exec()
    box.deleteLater()


def ask_where_to_save(
    window: StyledWindow, title: str, suggestion: Path, kinds: dict[str, str]
) -> Path | None:
    """Ask for the path of a file to write. The answer is None if the person cancels.

    `kinds` gives a description for each suffix. A name with none of them gets that of the chosen kind.
    """
    suffix_by_filter = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    dialog = QFileDialog(window, title, str(suggestion), ";;".join(suffix_by_filter))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffix_by_filter[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    suffix = f".{dialog.defaultSuffix()}"
    dialog.deleteLater()
    if path is None or path.suffix.lower() in kinds:
        return path
    # Qt takes the end of "Week 1.2" for a suffix. So it has added none, nor asked about the file with one.
    path = path.with_name(path.name + suffix)
    if os.path.lexists(path) and not _may_replace(window, path):
        return None
    return path


def _may_replace(window: StyledWindow, path: Path) -> bool:
    question = window.look.tr("{name} already exists. Replace it?", name=path.name)
    buttons = QMessageBox.StandardButton
    return ask(window, question, buttons.No, buttons.Yes) == buttons.Yes
