"""Keeping the focus, and any half-typed text, while widgets are replaced by ones with another look."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.fields import Field


def tab_stops(root: QWidget) -> list[QWidget]:
    """The widgets under `root` that the Tab key should visit, in order."""
    visible = [widget for widget in root.findChildren(QWidget) if widget.isVisibleTo(root)]
    return [widget for widget in visible if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]


def _namesakes(root: QWidget, kind: type[QWidget], name: str) -> list[QWidget]:
    """The widgets of this kind and name whose parents are shown.

    They may be hidden themselves, since a crowded chart shows some fields only while they are in use.
    """
    named = [widget for widget in root.findChildren(kind) if widget.objectName() == name]
    return [widget for widget in named if (widget.parentWidget() or widget).isVisibleTo(root)]


def remember_focus(old_root: QWidget) -> Callable[[QWidget], None]:
    """Note which widget has the focus, and return a function that gives it to its twin under a new root.

    The twin is the widget that has the same kind, the same name, and the same place among its namesakes.
    """
    focused = old_root.window().focusWidget()
    if focused is None or not old_root.isAncestorOf(focused):
        return lambda new_root: new_root.setFocus()
    resume_typing = focused.hand_over() if isinstance(focused, Field) else None
    # A table's editor is found again through its table.
    if isinstance(parent := focused.parentWidget(), EditableTable):
        focused = parent
    kind = type(focused)
    name = focused.objectName()
    namesakes = _namesakes(old_root, kind, name)
    place = namesakes.index(focused) if focused in namesakes else len(namesakes)
    cell = focused.current if isinstance(focused, EditableTable) else (0, 0)

    def restore(new_root: QWidget) -> None:
        candidates = _namesakes(new_root, kind, name)
        twin = candidates[place] if place < len(candidates) else new_root
        if isinstance(twin, EditableTable):
            twin.current = cell
            if resume_typing:
                twin.open_editor()
                twin = twin.editor
        if resume_typing:
            twin.show()
        twin.setFocus()
        if resume_typing and isinstance(twin, Field):
            resume_typing(twin)

    return restore
