"""The base of everything that draws a scene, and the links between a control and its part of the scene."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QStackedLayout, QWidget

from explorer.scenes.scene import Scene, changed, value_at
from explorer.ui.player import Player
from explorer.ui.theme import look
from explorer.values import replace

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
P = TypeVar("P", bound="Panel")


@dataclass(frozen=True)
class Binding(Generic[T]):
    get: Callable[[Scene], T]
    set: Callable[[Scene, T], Scene]


def at(path: str) -> Binding[Any]:
    """A field of the scene, such as "maps.regions"."""
    part, _, name = path.rpartition(".")
    return Binding(lambda scene: value_at(scene, path), lambda scene, v: changed(scene, part, **{name: v}))


def setting(name: str) -> Binding[Any]:
    """A training setting: live ones join the run as events, and the others start it again."""

    def set_value(scene: Scene, value: Any) -> Scene:
        experiment = scene.experiment.with_settings(
            replace(scene.experiment.current_settings, **{name: value})
        )
        experiment.current_settings.check()
        return replace(scene, experiment=experiment)

    return Binding(lambda scene: getattr(scene.experiment.current_settings, name), set_value)


def veiled(scene: Scene, readout: str, text: str) -> str:
    """A question mark for a readout that the lesson has not revealed yet."""
    return "?" if readout in scene.script.covered else text


class Panel(QWidget):
    """It holds no state: `refresh` draws the store's scene again, skipping whatever is hidden."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.store = player, player.store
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

    def control(self, widget: W, name: str = "", condition: Callable[[Scene], object] = lambda _: True) -> W:
        """Left out of figures, and of scenes that hide the controls with this name."""
        return self.when(
            lambda scene: not look().figure and name not in scene.script.hidden_controls and condition(scene),
            widget,
        )

    def change(self, binding: Binding[T], value: T, source: QWidget | None = None) -> bool:
        return self.store.edit(lambda scene: binding.set(scene, value), source)


class Switch(Panel):
    """One of several panels, each built the first time that it is needed."""

    def __init__(
        self, player: Player, key: Callable[[Scene], Hashable], build: Callable[[Any], Panel]
    ) -> None:
        super().__init__(player)
        self._key, self._build = key, build
        self._built: dict[Hashable, Panel] = {}
        self._stack = QStackedLayout(self)

    @property
    def current(self) -> Panel:
        key = self._key(self.store.scene)
        if key not in self._built:
            self._built[key] = self._build(key)
            self._stack.addWidget(self._built[key])
        return self._built[key]

    def draw(self, scene: Scene) -> None:
        self.current.refresh()
        self._stack.setCurrentWidget(self.current)
