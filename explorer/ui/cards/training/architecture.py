"""The shape of the network: its description in words, and the menu that changes it."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.lessons.scene import Scene
from explorer.limits import MAX_LAYERS
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.runs.settings import Settings
from explorer.text import Text
from explorer.ui.cards.training.setting import setting
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import MenuButton, add_option

ACTIVATION_NAMES: dict[str, Text] = {
    "relu": "ReLU",
    "tanh": "tanh",
    "sigmoid": Message("sigmoid"),
    "none": Message("no activation"),
}
_UNIT_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128)
# The size of a first hidden layer that is added to a network that had none.
_USUAL_UNITS = 16
_HIDDEN_SIZES = setting(lambda settings: settings.hidden)
_ACTIVATION = setting(lambda settings: settings.activation)


def model_words(settings: Settings, model: ModelName) -> Text:
    """A model in a few words, such as "2 layers of 16, ReLU"."""
    hidden = settings.hidden
    if model == "linear" or not hidden:
        return "softmax(Wx + b)"
    activation = ACTIVATION_NAMES[settings.activation]
    if len(hidden) > 1 and len(set(hidden)) == 1:
        return Message(
            "{count} layers of {size}, {activation}", count=len(hidden), size=hidden[0], activation=activation
        )
    sizes = "+".join(map(str, hidden))
    return Message("{sizes} units, {activation}", sizes=sizes, activation=activation)


def architecture_button(panel: Panel, height: int = 28) -> QWidget:
    """A button that describes the network, with a menu of its layers, units and activation."""
    button = MenuButton(panel.look, "", partial(_fill_menu, panel), Message("Layers and units"), height)

    def describe(scene: Scene) -> None:
        words = panel.look.say(model_words(scene.experiment.current_settings, "hidden"))
        if words != button.accessibleDescription():
            button.show_text(words)
            button.setAccessibleDescription(words)

    panel.watch(describe)
    return button


def _fill_menu(panel: Panel, menu: QMenu) -> None:
    look = panel.look
    scene = panel.store.scene
    sizes = _HIDDEN_SIZES.get(scene)
    layers_menu = menu.addMenu(look.tr("Layers"))
    for layers in range(MAX_LAYERS + 1):
        choose_layers = partial(panel.change, _HIDDEN_SIZES, _with_layers(sizes, layers))
        add_option(layers_menu, str(layers), choose_layers, checked=layers == len(sizes))
    units_menu = menu.addMenu(look.tr("Units"))
    for units in _UNIT_COUNTS:
        choose_units = partial(panel.change, _HIDDEN_SIZES, (units,) * max(len(sizes), 1))
        add_option(units_menu, str(units), choose_units, checked=units == max(sizes, default=_USUAL_UNITS))
    menu.addSection(look.tr("Activation"))
    for name, title in ACTIVATION_NAMES.items():
        choose_activation = partial(panel.change, _ACTIVATION, name)
        add_option(menu, look.say(title), choose_activation, checked=name == _ACTIVATION.get(scene))


def _with_layers(sizes: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The sizes of `count` hidden layers. Any new ones are as large as the last."""
    last = sizes[-1] if sizes else _USUAL_UNITS
    return (sizes + (last,) * count)[:count]
