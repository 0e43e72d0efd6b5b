"""What is remembered about the person and the machine, rather than about the work."""

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    """The person's settings, which are kept in an INI file on every system."""
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "softmax-explorer", "preferences")
