"""The button that sends a trained model's logits to the Confidence view."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.library import with_model_logits
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.model_logits import held_out_logits
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button


def confidence_button(panel: Panel, view: str) -> QWidget:
    """It sends the inspected model's logits for the test points, and appears only on the given view."""

    def with_test_logits(scene: Scene) -> Scene:
        logits = held_out_logits(panel.player.snapshot, scene.run_options.inspected, scene.page)
        return with_model_logits(scene, logits)

    def send() -> None:
        panel.player.pause()
        panel.store.edit(with_test_logits, button)

    name = Message("See this model's confidence on the test points")
    button = Button(panel.look, Message("Confidence →"), send, name)
    return panel.control(button, "options", lambda scene: scene.view == view)
