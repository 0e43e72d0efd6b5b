"""The widget that shows the text of the scene on screen."""

from explorer.lessons.scene import Scene
from explorer.ui.lessons.prose import Prose
from explorer.ui.live.panel import Panel


class SceneText(Prose):
    """The text of the scene on screen, as far as the clicks have shown it."""

    def __init__(self, panel: Panel, size: int, most_height: int = 0) -> None:
        super().__init__(panel, "scene-text", size, most_height)
        panel.watch(self._show_scene)

    def _show_scene(self, scene: Scene) -> None:
        self.show_text(scene.text, scene.lines_to_come(self.look.language.code))
