"""The Landscape view's controls: three menus above the cards, and a strip under them."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.weights.landscape.model import FLOWER_COUNT
from explorer.topics.weights.landscape.state import (
    DESCENT,
    MAX_STEPS,
    PINNED_PATHS,
    Descent,
    Scale,
    with_path_pinned,
    without_pins,
)
from explorer.topics.weights.landscape.words import OPTIMISER_NAMES, batch_name, feature_name
from explorer.ui.cards.training.transport import PlayButton
from explorer.ui.live.binding import bind, option
from explorer.ui.live.controls import Choice, Slider, slider_with_field
from explorer.ui.live.panel import Panel
from explorer.ui.pages.weights.landscape import pacing
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, group, row
from explorer.values import replace

RATE = option(DESCENT, lambda descent: descent.rate)
_RATES = (
    *(0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
    *(1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0),
    *(10.0, 11.0, 12.0, 14.0, 17.0, 20.0, 30.0, 50.0),
)
# Most happens in the first steps, so they have most of the timeline.
_TIMELINE_STOPS = (*range(30), *range(30, 100, 5), *range(100, MAX_STEPS + 1, 50))
_BATCH_NAMES: dict[int, Text] = {size: batch_name(size) for size in (FLOWER_COUNT, 20, 5, 1)}
# A scale and a shift.
_FeatureChoice = tuple[Scale, float]
_FEATURES: tuple[_FeatureChoice, ...] = (("standardised", 0.0), ("standardised", 4.0), ("centimetres", 0.0))
_FEATURE_NAMES: dict[_FeatureChoice, Text] = {
    choice: Message("Feature: {name}", name=feature_name(*choice)) for choice in _FEATURES
}
# The plot gives the amount. On the button, it would make the other buttons shift about during a drag.
_SHIFTED_BY_HAND: dict[Scale, Text] = {
    "standardised": Message("Feature: {name}", name=Message("shifted by hand")),
    "centimetres": Message("Feature: {name}", name=Message("in cm, shifted by hand")),
}


def _chosen_feature(descent: Descent) -> _FeatureChoice:
    return descent.scale, descent.shift


def _with_feature(descent: Descent, choice: _FeatureChoice) -> Descent:
    scale, shift = choice
    return replace(descent, scale=scale, shift=shift)


def _feature_options(scene: Scene) -> dict[_FeatureChoice, Text]:
    chosen = _chosen_feature(scene[DESCENT])
    if chosen in _FEATURE_NAMES:
        return _FEATURE_NAMES
    return _FEATURE_NAMES | {chosen: _SHIFTED_BY_HAND[scene[DESCENT].scale]}


def _batch_options(scene: Scene) -> dict[int, Text]:
    chosen = scene[DESCENT].batch_size
    if chosen in _BATCH_NAMES:
        return _BATCH_NAMES
    return _BATCH_NAMES | {chosen: batch_name(chosen)}


def menus(panel: Panel) -> list[QWidget]:
    """The choices of feature, optimiser and batch size, for the line of views."""

    def is_shown(scene: Scene) -> bool:
        return scene.view == "landscape"

    feature = Choice(
        panel, Message("Feature"), bind(DESCENT, _chosen_feature, _with_feature), _feature_options
    )
    optimiser = Choice(
        panel,
        Message("Optimiser"),
        option(DESCENT, lambda descent: descent.optimiser),
        lambda _: OPTIMISER_NAMES,
    )
    batch = Choice(
        panel, Message("Batch size"), option(DESCENT, lambda descent: descent.batch_size), _batch_options
    )
    return [
        panel.control(feature, "data", is_shown),
        panel.control(optimiser, "options", is_shown),
        panel.control(batch, "options", is_shown),
    ]


def strip(panel: Panel) -> QWidget:
    """Play, Step and Reset, the timeline, the learning rate and the pins."""
    look = panel.look
    player = panel.player
    play = PlayButton(panel, lambda: pacing.toggle_play(player), lambda: pacing.is_playing(player))
    step = Button(look, Message("Step"), lambda: pacing.step(player, 1))
    reset = Button(look, Message("Reset"), lambda: pacing.reset(player))
    count = Label(look, size=look.px(22), bold=True, room="8888", name="landscape-steps")
    panel.watch(lambda scene: count.show_text(str(scene[DESCENT].steps)))
    timeline = Slider(
        panel, Message("Timeline"), option(DESCENT, lambda descent: descent.steps), _TIMELINE_STOPS
    )
    rate = slider_with_field(panel, Message("Learning rate"), RATE, _RATES)
    layout = row(
        play,
        row(step, reset, gap=4),
        row(control_label(look, Message("Steps")), count, gap=6),
        (panel.control(timeline, "timeline"), 100),
        None,
        (panel.control(rate, "learning-rate"), 330),
        _pin_buttons(panel),
        gap=12,
    )
    return panel.control(Plate(look, layout, across=10, down=3, height=50))


def _pin_buttons(panel: Panel) -> QWidget:
    store = panel.store
    pin: Button = Button(
        panel.look, Message("Pin this path"), lambda: store.edit_states(with_path_pinned, pin)
    )
    unpin = Button(panel.look, Message("Unpin"), lambda: store.edit_states(without_pins))
    panel.watch(lambda scene: unpin.setEnabled(bool(scene[PINNED_PATHS].paths)))
    return group(pin, unpin, gap=4)
