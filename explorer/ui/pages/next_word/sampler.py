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
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

T = TypeVar("T")
_K_STOPS = (*range(1, 11), 12, 15, 20, 30, 40, 50, 75, 100, 200, 500, 1000, 2000, 5000, 10_000, VOCABULARY)


def sampler_setting(field: Callable[[Sampler], T]) -> Binding[T]:
    """The samples so far came from another distribution, so a change clears them."""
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
    look = panel.look

    def spell_k(k: int) -> str:
        return look.tr("all") if k == VOCABULARY else str(k)

    def parse_k(text: str) -> int:
        return VOCABULARY if text.strip().lower() in ("", "all", look.tr("all")) else parse_whole(text)

    def part(
        number: int, name: Message, meaning: Message, slider: QWidget, field: QWidget
    ) -> tuple[QWidget, int]:
        title = Label(look, f"{number}  {look.say(name)}", look.control, bold=True)
        words = row(title, *[(small_print(look, meaning), 100)] * (not look.presenting), None, gap=8)
        whole = group(column(words, row((panel.control(slider), 100), field, None), gap=0))
        whole.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return whole, 1

    heat, k, p = Message("Temperature"), Message("Top k"), Message("Top p")
    parts = (
        part(
            1,
            heat,
            Message("divides the logits"),
            Slider(panel, heat, TEMPERATURE, evenly(0, 3, 0.05)),
            number_field(panel, heat, TEMPERATURE),
        ),
        part(
            2,
            k,
            Message("keeps the k likeliest"),
            Slider(panel, k, TOP_K, _K_STOPS, spell_k),
            typed_field(panel, k, TOP_K, spell_k, parse_k),
        ),
        part(
            3,
            p,
            Message("keeps the likeliest, up to a total p"),
            Slider(panel, p, TOP_P, evenly(0, 1, 0.01)),
            number_field(panel, p, TOP_P),
        ),
    )
    strip = Plate(look, row(*parts, gap=look.px(26)), down=4, height=64)
    return panel.when(lambda scene: "temperature" not in scene.script.hidden_controls, strip)
