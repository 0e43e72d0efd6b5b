"""For data with more than two features: choosing which two the maps show, and saying what that means."""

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
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import group, row

# With more features than this, any two of them say little.
_MANY_FEATURES = 10
_LONGEST_NAME = 24


class _SliceStrip(Panel):
    """A menu of the features for each axis, and a note on how to read a slice."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._note = Label(self.look, size=self.look.tiny, lines=2, name="slice-note")
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        across = self._axis_choice(0, Message("Across"))
        up = self._axis_choice(1, Message("Up"))
        self.setLayout(row(across, up, (self._note, 1), gap=12))

    def _axis_choice(self, side: int, name: Message) -> QWidget:
        def shown_feature(run: MappedRun) -> int:
            return run.maps.axes_in(run.experiment.data)[side]

        binding = of_mapped_run(shown_feature, partial(with_axis, side=side))
        choice = Choice(self, name, binding, _feature_names, 28)
        return self.control(group(control_label(self.look, name), choice, gap=4))

    def draw(self, scene: Scene) -> None:
        count = scene.experiment.data.features
        if count > _MANY_FEATURES:
            words = Message(
                "Two of {count} features seldom change the answer, so a map may be one colour: the others "
                "are held at the selected point's values. Accuracy and errors use them all.",
                count=count,
            )
        else:
            words = Message(
                "The colours are a slice: the other features are held at the selected point's values. "
                "Accuracy and errors use all {count}, so a point can be right on another class's colour.",
                count=count,
            )
        self._note.show_text(words)


def _feature_names(scene: Scene) -> dict[int, Text]:
    titles = axis_titles(scene.experiment.data)
    return {index: one_line(title, _LONGEST_NAME) for index, title in enumerate(titles)}


def slice_strip(view: Panel) -> QWidget:
    """The strip for a view that has maps. It shows only while they are a slice."""
    strip = view.add(_SliceStrip(view.context))
    return view.when(lambda scene: scene.experiment.data.features > 2, strip)
