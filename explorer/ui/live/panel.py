"""The base of everything that draws a scene."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.lessons.script import Control
from explorer.ui.live.binding import Binding
from explorer.ui.live.player import Player
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Motion
from explorer.ui.widgets.layout import column
from explorer.values import Record

T = TypeVar("T")
K = TypeVar("K")
W = TypeVar("W", bound=QWidget)
P = TypeVar("P", bound="Panel")


class Context(Record, frozen=True):
    """All that a panel is given: the player, which leads to the store, and the look."""

    player: Player
    look: Look

    @property
    def motion(self) -> Motion:
        """What a chart needs in order to glide. Nothing glides during a drag."""
        store = self.player.store
        return Motion(store.clock, lambda: self.player.glides and store.before_drag is None)


class Panel(QWidget):
    """A widget that shows some part of the scene, and keeps no state of its own.

    A subclass shows the scene in `draw`, in watchers, or in the panels that it adds.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.look = context.look
        self.player = context.player
        self.store = context.player.store
        self._watchers: list[Callable[[Scene], object]] = []
        self._panels: list[Panel] = []

    def draw(self, scene: Scene) -> None:
        """Show whatever no watcher shows."""

    def refresh(self) -> None:
        """Show the present scene, here and in every added panel that is not hidden."""
        scene = self.store.scene
        for watcher in self._watchers:
            watcher(scene)
        self.draw(scene)
        for panel in self._panels:
            if panel.isVisibleTo(self):
                panel.refresh()

    def watch(self, watcher: Callable[[Scene], object]) -> None:
        """Have a function called with the scene at each refresh."""
        self._watchers.append(watcher)

    def add(self, panel: P) -> P:
        """Have a panel refreshed with this one, and return it."""
        self._panels.append(panel)
        return panel

    def when(self, condition: Callable[[Scene], object], widget: W) -> W:
        """Show a widget only while a condition holds, and return it."""

        def update(scene: Scene) -> None:
            is_wanted = bool(condition(scene))
            if is_wanted and widget.isVisible():
                return
            is_shown = not widget.isHidden()
            # Until the panel is on screen, a widget can be hidden only because it has never been shown.
            if is_shown != is_wanted or not self.isVisible():
                widget.setVisible(is_wanted)

        self.watch(update)
        return widget

    def offers(self, scene: Scene, control: Control | None) -> bool:
        """Whether a kind of control is shown. It is left out of figures, and of scenes that hide it."""
        return not self.look.figure and control not in scene.script.hidden_controls

    def control(
        self, widget: W, name: Control | None = None, condition: Callable[[Scene], object] = bool
    ) -> W:
        """Show a control only while it is offered and a condition holds, and return it."""
        return self.when(lambda scene: self.offers(scene, name) and condition(scene), widget)

    def change(
        self, binding: Binding[T], value: T, source: QWidget | None = None, repeats: bool = False
    ) -> bool:
        """Make an undoable edit through a binding, and say whether it was accepted."""
        return self.store.edit(lambda scene: binding.set(scene, value), source, repeats)


class Switch(Panel, Generic[K]):
    """Shows one of several panels. `key` says which a scene needs, and `build` makes it the first time."""

    def __init__(self, context: Context, key: Callable[[Scene], K], build: Callable[[K], Panel]) -> None:
        super().__init__(context)
        self._key = key
        self._build = build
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
        previous = self._shown
        self._shown = self._built[key]
        self._shown.refresh()
        if previous is not self._shown:
            if previous:
                _hide(previous)
            # First among the children, so that a search by objectName finds the widget that is on screen.
            self._shown.lower()
            self._shown.show()


def _hide(panel: Panel) -> None:
    """Hide a panel, and give the window any focus that it had."""
    focused = panel.window().focusWidget()
    if focused and panel.isAncestorOf(focused):
        # Or Qt would hand the focus to whichever control comes next.
        panel.window().setFocus()
    panel.hide()
