"""The class in hand: the one whose logit is being dragged or typed. Crowded charts always label it."""

from PySide6.QtWidgets import QWidget

_PROPERTY = "logit_index"


def mark_as_logit_control(widget: QWidget, index: int) -> None:
    """Note that this slider or field edits the logit of the class with this index."""
    widget.setProperty(_PROPERTY, index)


def class_in_hand(widget: QWidget, class_count: int) -> int | None:
    """The class whose logit control has the focus in this widget's window, if any."""
    focused = widget.window().focusWidget()
    if focused is None:
        return None
    index: int | None = focused.property(_PROPERTY)
    # A control can outlive its class.
    if index is None or index >= class_count:
        return None
    return index
