"""Colours, sizes and language, as one value that each widget is given when it is built."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from PySide6.QtGui import QColor, QPalette

from explorer.messages import Message
from explorer.text import Text
from explorer.ui.style.language import Language
from explorer.values import Record

# Petroff's colour-blind-safe sequence.
_CLASS_COLOURS = (
    *("#3f90da", "#ffa90e", "#bd1f01", "#832db6", "#94a4a2"),
    *("#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd"),
)
# Its darkest three vanish on a dark card, and its yellow turns brown.
_LIGHTENED = {"#bd1f01": "#e8492c", "#832db6": "#b06be0", "#717581": "#7f8493", "#ffa90e": "#ffc93c"}
# In the dark, an even mix with the card turns yellow to mud. A share raised to this power keeps it a colour.
_DARK_TINT_POWER = 0.62


class Colours(Record, frozen=True):
    """A theme's colours, apart from those of the classes."""

    # The window behind the cards, and a card.
    ground: QColor
    card: QColor
    # The edge of a control, and the paler colour of a grid or of an empty bar.
    line: QColor
    track: QColor
    # Text and marks, from the strongest to the weakest.
    ink: QColor
    muted: QColor
    faint: QColor
    # What is wrong, and what is right.
    warning: QColor
    good: QColor
    # The sign of a weight or a derivative. No class has either colour.
    positive: QColor
    negative: QColor


_LIGHT = Colours(
    ground=QColor("#f4f5f7"),
    card=QColor("#ffffff"),
    line=QColor("#d5d9e0"),
    track=QColor("#e9ecf1"),
    ink=QColor("#1c2330"),
    muted=QColor("#586174"),
    faint=QColor("#a3aab8"),
    warning=QColor("#b3261e"),
    good=QColor("#17703d"),
    positive=QColor("#0b7a75"),
    negative=QColor("#d6408f"),
)
_DARK = Colours(
    ground=QColor("#14171d"),
    card=QColor("#1f242d"),
    line=QColor("#3a4250"),
    track=QColor("#2d3440"),
    ink=QColor("#eef1f6"),
    muted=QColor("#a9b2c2"),
    faint=QColor("#69738a"),
    warning=QColor("#ff9c8f"),
    good=QColor("#74d69b"),
    positive=QColor("#45d0c3"),
    negative=QColor("#f27ab8"),
)


@dataclass(frozen=True)
class Look:
    """How a widget should look: its language, its theme, its size, and whom it is for."""

    language: Language = field(default_factory=Language)
    dark: bool = False
    # How much larger everything is than on a 1280x720 window.
    scale: float = 1.0
    # Whether it is on a projector, where type is larger.
    presenting: bool = False
    # Whether it is an exported figure, which is on white and has no controls.
    figure: bool = False

    def say(self, text: Text) -> str:
        """A text in this look's language."""
        if type(text) is str and text.isprintable():
            # Most texts are numbers, which need nothing done to them.
            return text
        return self.language.say(text)

    def tr(self, template: str, /, **arguments: object) -> str:
        """An English template, translated and filled in."""
        return self.language.say(Message(template, **arguments))

    @cached_property
    def colours(self) -> Colours:
        return _DARK if self.dark else _LIGHT

    @cached_property
    def classes(self) -> list[QColor]:
        """Each class's colour."""
        if self.dark:
            return [QColor(_LIGHTENED.get(name, name)) for name in _CLASS_COLOURS]
        return [QColor(name) for name in _CLASS_COLOURS]

    def pale(self, colour: QColor, share: float) -> QColor:
        """A tint of a colour: the card's own colour at a share of 0, and the full colour at 1."""
        if self.dark:
            share **= _DARK_TINT_POWER
        return mixed(self.colours.card, colour, share)

    def signed_tint(self, share: float) -> QColor:
        """A tint from the negative colour at −1, through the card's at 0, to the positive one at 1."""
        colour = self.colours.positive if share > 0 else self.colours.negative
        return self.pale(colour, min(abs(share), 1.0))

    def px(self, length: float) -> int:
        """A length on a 1280x720 window, grown to this one."""
        return round(length * self.scale)

    @cached_property
    def tiny(self) -> int:
        """The size of type for ticks and captions."""
        return self._type_size(usual=14, presenting=20)

    @cached_property
    def small(self) -> int:
        """The size of type for remarks and the headers of tables."""
        return self._type_size(usual=16, presenting=20)

    @cached_property
    def value(self) -> int:
        """The size of type for the numbers and class names on a chart."""
        return self._type_size(usual=18, presenting=20)

    @cached_property
    def body(self) -> int:
        """The size of type for ordinary text."""
        return self._type_size(usual=19, presenting=23)

    @cached_property
    def key(self) -> int:
        """The size of type for a card's most important number."""
        return self._type_size(usual=28, presenting=32)

    @cached_property
    def control(self) -> int:
        """The size of type on buttons and beside sliders."""
        return self._type_size(usual=15, presenting=17)

    def _type_size(self, usual: int, presenting: int) -> int:
        return self.px(presenting if self.presenting else usual)

    def palette(self) -> QPalette:
        """The colours for the widgets that Qt paints itself."""
        colours = self.colours
        roles = QPalette.ColorRole
        window = colours.card if self.figure else colours.ground
        palette = QPalette(colours.card, window)
        for role in (roles.WindowText, roles.Text, roles.ButtonText):
            palette.setColor(role, colours.ink)
            palette.setColor(QPalette.ColorGroup.Disabled, role, colours.faint)
        for role in (roles.Highlight, roles.ToolTipText, roles.Accent):
            palette.setColor(role, colours.ink)
        for role in (roles.Base, roles.HighlightedText, roles.ToolTipBase):
            palette.setColor(role, colours.card)
        palette.setColor(roles.AlternateBase, colours.track)
        palette.setColor(roles.PlaceholderText, colours.muted)
        return palette

    def tick_box_palette(self) -> QPalette:
        """The colours for check boxes and radio buttons, whose outlines vanish on a dark ground."""
        palette = self.palette()
        if self.dark:
            palette.setColor(QPalette.ColorRole.Base, mixed(self.colours.line, self.colours.faint, 0.4))
        return palette


def mixed(base: QColor, other: QColor, share: float) -> QColor:
    """The base colour with a share of another mixed in.

    It is opaque, so it draws faster than a translucent colour and prints the same everywhere.
    """
    return _mixed(base.rgb(), other.rgb(), round(share * 255))


@lru_cache(maxsize=4096)
def _mixed(base_rgb: int, other_rgb: int, level: int) -> QColor:
    """The same, from plain numbers that a cache can hold. `level` is the share, from 0 to 255."""
    base = QColor(base_rgb)
    other = QColor(other_rgb)

    def mix(start: int, end: int) -> int:
        return round(start + (end - start) * level / 255)

    return QColor(
        mix(base.red(), other.red()), mix(base.green(), other.green()), mix(base.blue(), other.blue())
    )
