"""The card that shows one model's map, under its name and its accuracy."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.training.options import CAUSE, MODEL_READOUTS
from explorer.topics.training.readings import marker_key, read_performance, trouble
from explorer.topics.training.regions import Shading
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.architecture import architecture_button, model_words
from explorer.ui.cards.training.decision_map import DecisionMap, MapContent
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import RIGHT, TOP_LEFT
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group


class MapCard(Card):
    """A model's name and accuracy over its map. A subclass says which model it is."""

    # What programs know its widgets by, where that is not its id.
    widget_name: ClassVar[str] = ""
    # Whether the line under the title says what the model is. A page that draws the model itself has no need.
    describes_model: ClassVar[bool] = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        name = self.widget_name or self.id
        self._content: MapContent | None = None
        self.map = DecisionMap(self.player, look, self.title)
        self.map.setObjectName(f"map-{name}")
        self.accuracy = Label(
            look, size=look.key, bold=True, align=RIGHT, room="100%", name=f"accuracy-{name}"
        )
        # This says on which points the accuracy is measured.
        self.judged = small_print(look, align=RIGHT)
        self._description = small_print(look)
        self._slice_note = self.when(lambda scene: scene.experiment.data.features > 2, small_print(look))
        self._trouble = Label(look, size=look.tiny, lines=4, align=TOP_LEFT, name="trouble")
        self._trouble.hide()
        front = column(self._second_row(), self._slice_note, (self.map, 1), self._trouble, gap=2)
        self.lay_out(front, self.accuracy, across=12, down=6)

    def _second_row(self) -> QWidget:
        """What the model is, as a menu where it can be changed, and on which points it is judged."""
        look = self.look
        if not self.describes_model:
            self._key = small_print(look)
            line = group((self._key, 1), (self.judged, 1))
            line.setFixedHeight(round(look.tiny * 1.3))
            return line
        line = group(
            self.when(self._can_be_reshaped, architecture_button(self)),
            self.when(lambda scene: not self._can_be_reshaped(scene), self._description),
            (self.judged, 1),
        )
        line.setFixedHeight(look.px(28))
        return line

    def _can_be_reshaped(self, scene: Scene) -> bool:
        return (
            self.model(scene) == "hidden"
            and self.offers(scene, "architecture")
            and not scene.cover.hides(CAUSE)
        )

    def model(self, scene: Scene) -> ModelName:
        raise NotImplementedError

    def name_for(self, scene: Scene) -> Text:
        """The card's title, which is usually the name of its model."""
        return MODEL_READOUTS[self.model(scene)].label

    def colour_key(self, scene: Scene) -> Text:
        """What the colours mean, if they are not the model's predictions. It takes the accuracy's place."""
        return ""

    def network(self, scene: Scene) -> Network:
        """The weights that the map is drawn with."""
        return self.player.drawn_network(self.model(scene))

    def followed_point(self, scene: Scene) -> tuple[float, float] | None:
        """Where to draw the ring, if not on the selected point."""
        return None

    def marked_cell(self, scene: Scene) -> tuple[int, int] | None:
        """The cell of the confusion matrix whose points are ringed, if any."""
        return None

    def shading(self, scene: Scene) -> Shading:
        maps = scene.map_options
        return Shading(hard=maps.regions == "hard", only_class=maps.only_class)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        ring_at = self.followed_point(scene)
        content = self._content
        # Between two epochs of Play, only the weights change.
        is_same_moment = content is not None and content.scene is scene and content.snapshot is snapshot
        if content is None or not is_same_moment or content.ring_at != ring_at:
            content = MapContent(
                scene=scene,
                snapshot=snapshot,
                model=self.model(scene),
                shading=self.shading(scene),
                ring_at=ring_at,
                marked_cell=self.marked_cell(scene),
            )
            self._content = content
            self._write_the_labels(content)
        self.map.show_content(content, self.network(scene))

    def _write_the_labels(self, content: MapContent) -> None:
        snapshot = content.snapshot
        model = content.model
        colours = self.look.colours
        is_secret = content.scene.cover.hides(CAUSE)
        is_nameless = is_secret and content.scene.cover.hides(MODEL_READOUTS[model])
        self.heading.title.show_text(
            Message("Another model") if is_nameless else self.name_for(content.scene)
        )
        self.heading.title.fit_text()
        self._description.show_text("" if is_secret else model_words(snapshot.settings, model))
        self._description.fit_text()
        colour_key = self.colour_key(content.scene)
        if not self.describes_model:
            self._key.show_text(colour_key or marker_key(snapshot))
            self.accuracy.setHidden(bool(colour_key))
            self.judged.setHidden(bool(colour_key))
        performance = read_performance(snapshot, model, content.scene.cover)
        self.accuracy.show_text(performance.accuracy)
        self.judged.show_text(performance.accuracy_name)
        self._slice_note.show_text(Message("A slice: 2 of {count} features", count=snapshot.data.features))
        advice = trouble(snapshot, model, content.scene.cover)
        self._trouble.show_text(advice, colours.warning if snapshot.data.can_train else colours.ink)
        self._trouble.setVisible(bool(advice))

    def numbers(self, scene: Scene) -> Numbers:
        return read_performance(self.player.snapshot, self.model(scene), scene.cover).numbers()
