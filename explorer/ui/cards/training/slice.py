"""With more than two features: which two the maps show, and what becomes of the others."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.topics.training.edits import with_axis
from explorer.topics.training.keys import MappedRun
from explorer.topics.training.readings import axis_titles
from explorer.ui.live.binding import of_mapped_run
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import group


def _axis_choice(panel: Panel, side: int, name: Message) -> QWidget:
    def names(scene: Scene) -> dict[int, Text]:
        return {k: one_line(title, 24) for k, title in enumerate(axis_titles(scene.experiment.data))}

    def shown(run: MappedRun) -> int:
        return (run.maps.axes_in(run.experiment.data) * 2)[side]

    choice = Choice(panel, name, of_mapped_run(shown, partial(with_axis, side=side)), names, 28)
    return panel.control(group(control_label(panel.look, name), choice, gap=4))


def slice_strip(view: Panel) -> QWidget:
    note = Label(view.look, size=view.look.tiny, lines=2, name="slice-note")

    def is_sliced(scene: Scene) -> bool:
        return scene.experiment.data.features > 2 and scene.view != "curves"

    def explain(scene: Scene) -> None:
        words = Message(
            "The colours are a slice: the features that are not shown are held at the ring's values. "
            "Accuracy and errors use all {count}, so a point can be right on another class's colour.",
            count=scene.experiment.data.features,
        )
        many = Message(
            "Two of {count} features seldom change the answer, so a map may be one colour: the others are "
            "held at the ring's values. Accuracy and errors use them all.",
            count=scene.experiment.data.features,
        )
        note.show_text(many if scene.experiment.data.features > 10 else words)

    view.watch(explain)
    note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    choices = _axis_choice(view, 0, Message("Across")), _axis_choice(view, 1, Message("Up"))
    return view.when(is_sliced, group(*choices, (note, 1), gap=12))
