"""Keeping the focus, and any half-typed text, while widgets are replaced by ones with another look."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.fields import Field


def tab_stops(root: QWidget) -> list[QWidget]:
    widgets = root.findChildren(QWidget)
    return [w for w in widgets if w.isVisibleTo(root) and w.focusPolicy() & Qt.FocusPolicy.TabFocus]


def _kin(root: QWidget, kind: type[QWidget], name: str) -> list[QWidget]:
    """Hidden ones too, if their parent shows: a crowded chart shows some fields only while in use."""
    found = root.findChildren(kind)
    return [w for w in found if w.objectName() == name and (w.parentWidget() or w).isVisibleTo(root)]


def remember_focus(old: QWidget) -> Callable[[QWidget], None]:
    """Returns what gives the focus to the same widget under a new root."""
    focused = old.window().focusWidget()
    if focused is None or not old.isAncestorOf(focused):
        return lambda new: new.setFocus()
    resume = focused.hand_over() if isinstance(focused, Field) else None
    parent = focused.parentWidget()
    owner = parent if isinstance(parent, EditableTable) else focused
    kind, name = type(owner), owner.objectName()
    kin = _kin(old, kind, name)
    place = kin.index(owner) if owner in kin else len(kin)
    cell = owner.current if isinstance(owner, EditableTable) else (0, 0)

    def restore(new: QWidget) -> None:
        heir = next(iter(_kin(new, kind, name)[place:]), new)
        if isinstance(heir, EditableTable):
            heir.current = cell
            if resume:
                heir.open_editor()
                heir = heir.editor
        if resume:
            heir.show()
        heir.setFocus()
        if resume and isinstance(heir, Field):
            resume(heir)

    return restore
