"""The base of everything that draws a scene."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.lessons.script import Control
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion
from explorer.ui.widgets.layout import column

T = TypeVar("T")
K = TypeVar("K")
W = TypeVar("W", bound=QWidget)
P = TypeVar("P", bound="Panel")


@dataclass(frozen=True)
class Context:
    """All that a panel is given."""

    player: Player
    look: Look

    @property
    def motion(self) -> Motion:
        store = self.player.store
        return Motion(store.clock, lambda: self.player.glides and store.before_drag is None)


class Panel(QWidget):
    """It holds no state and changes none: `refresh` draws the scene again, skipping whatever is hidden."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.look = context, context.look
        self.player, self.store = context.player, context.player.store
        self._watchers: list[Callable[[Scene], object]] = []
        self._panels: list[Panel] = []

    def draw(self, scene: Scene) -> None:
        """For what no watcher covers."""

    def refresh(self) -> None:
        for watcher in self._watchers:
            watcher(self.store.scene)
        self.draw(self.store.scene)
        for panel in self._panels:
            if panel.isVisibleTo(self):
                panel.refresh()

    def watch(self, watcher: Callable[[Scene], object]) -> None:
        self._watchers.append(watcher)

    def add(self, panel: P) -> P:
        self._panels.append(panel)
        return panel

    def when(self, condition: Callable[[Scene], object], widget: W) -> W:
        def update(scene: Scene) -> None:
            if widget.isHidden() == bool(wanted := condition(scene)) or not self.isVisible():
                widget.setVisible(bool(wanted))

        self.watch(update)
        return widget

    def offers(self, scene: Scene, control: Control | None) -> bool:
        """Controls are left out of figures, and of scenes that hide them."""
        return not self.look.figure and control not in scene.script.hidden_controls

    def control(
        self, widget: W, name: Control | None = None, condition: Callable[[Scene], object] = bool
    ) -> W:
        return self.when(lambda scene: self.offers(scene, name) and condition(scene), widget)

    def change(
        self, binding: Binding[T], value: T, source: QWidget | None = None, repeats: bool = False
    ) -> bool:
        return self.store.edit(lambda scene: binding.set(scene, value), source, repeats)


class Switch(Panel, Generic[K]):
    """One of several panels, each built the first time that it is needed."""

    def __init__(self, context: Context, key: Callable[[Scene], K], build: Callable[[K], Panel]) -> None:
        super().__init__(context)
        self._key, self._build = key, build
        self._built: dict[K, Panel] = {}
        self._shown: Panel | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def draw(self, scene: Scene) -> None:
        key = self._key(scene)
        if key not in self._built:
            self._built[key] = self._build(key)
            self._layout.addWidget(self._built[key])
            self._built[key].hide()
        previous, self._shown = self._shown, self._built[key]
        self._shown.refresh()
        if previous is not self._shown:
            if previous:
                _hide(previous)
            # First among the children, so that a search by objectName finds the widget that is on screen.
            self._shown.lower()
            self._shown.show()


def _hide(panel: Panel) -> None:
    focused = panel.window().focusWidget()
    if focused and panel.isAncestorOf(focused):
        # Or Qt would hand the focus to whichever control comes next.
        panel.window().setFocus()
    panel.hide()
