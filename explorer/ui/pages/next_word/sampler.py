"""Temperature, top-k and top-p, in the order in which they act."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.typed import parse_whole
from explorer.topics.next_word.state import SAMPLER, Sampler
from explorer.topics.next_word.tally import without_samples
from explorer.topics.next_word.tokens import VOCABULARY
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Slider, number_field, typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import Item, Plate, column, group, row
from explorer.ui.widgets.slider import evenly

T = TypeVar("T")
# The values that the slider for top-k stops at.
_K_STOPS = (*range(1, 11), 12, 15, 20, 30, 40, 50, 75, 100, 200, 500, 1000, 2000, 5000, 10_000, VOCABULARY)


def sampler_setting(field: Callable[[Sampler], T]) -> Binding[T]:
    """The binding of one of the sampler's settings. A change clears the samples drawn so far."""
    plain = option(SAMPLER, field)

    def edit(scene: Scene, value: T) -> Scene:
        if value == plain.get(scene):
            return scene
        return plain.set(scene.edited(without_samples), value)

    return Binding(plain.get, edit)


TEMPERATURE = sampler_setting(lambda sampler: sampler.temperature)
TOP_K = sampler_setting(lambda sampler: sampler.top_k)
TOP_P = sampler_setting(lambda sampler: sampler.top_p)


def sampler_strip(panel: Panel) -> QWidget:
    """The three settings side by side, each with a slider and a field."""
    settings = [(part(panel), 1) for part in (_temperature, _top_k, _top_p)]
    strip = Plate(panel.look, row(*settings, gap=panel.look.px(26)), down=4, height=64)
    return panel.when(lambda scene: "temperature" not in scene.script.hidden_controls, strip)


def _temperature(panel: Panel) -> QWidget:
    name = Message("Temperature")
    slider = Slider(panel, name, TEMPERATURE, evenly(0, 3, 0.05))
    field = number_field(panel, name, TEMPERATURE)
    return _numbered_setting(panel, 1, name, Message("divides the logits"), slider, field)


def _top_k(panel: Panel) -> QWidget:
    word_for_all = panel.look.tr("all")

    def spell(k: int) -> str:
        return word_for_all if k == VOCABULARY else str(k)

    def parse(typed: str) -> int:
        if typed.strip().lower() in ("", "all", word_for_all):
            return VOCABULARY
        return parse_whole(typed)

    name = Message("Top k")
    slider = Slider(panel, name, TOP_K, _K_STOPS, spell)
    field = typed_field(panel, name, TOP_K, spell, parse)
    return _numbered_setting(panel, 2, name, Message("keeps the k likeliest"), slider, field)


def _top_p(panel: Panel) -> QWidget:
    name = Message("Top p")
    slider = Slider(panel, name, TOP_P, evenly(0, 1, 0.01))
    field = number_field(panel, name, TOP_P)
    return _numbered_setting(panel, 3, name, Message("keeps the likeliest, up to a total p"), slider, field)


def _numbered_setting(
    panel: Panel, number: int, name: Message, meaning: Message, slider: QWidget, field: QWidget
) -> QWidget:
    look = panel.look
    words: list[Item] = [Label(look, f"{number}  {look.say(name)}", look.control, bold=True)]
    if not look.presenting:
        words.append((small_print(look, meaning), 100))
    controls = row((panel.control(slider), 100), field, None)
    setting = group(column(row(*words, None, gap=8), controls, gap=0))
    setting.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return setting
