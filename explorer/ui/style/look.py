"""Colours, sizes and language, as one value that each widget is given when it is built."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from PySide6.QtGui import QColor, QPalette

from explorer.messages import Message
from explorer.text import Text
from explorer.ui.style.language import Language

# Petroff's colour-blind-safe sequence.
_CLASS_COLOURS = "#3f90da #ffa90e #bd1f01 #832db6 #94a4a2 #a96b59 #e76300 #b9ac70 #717581 #92dadd"
# Its darkest three vanish on a dark card, and its yellow turns brown.
_LIGHTENED = {"#bd1f01": "#e8492c", "#832db6": "#b06be0", "#717581": "#7f8493", "#ffa90e": "#ffc93c"}


@dataclass(frozen=True)
class Colours:
    ground: QColor
    card: QColor
    line: QColor
    track: QColor
    ink: QColor
    muted: QColor
    faint: QColor
    warning: QColor
    good: QColor
    # The sign of a weight or a slope; no class has either colour.
    positive: QColor
    negative: QColor


_LIGHT = "#f4f5f7 #ffffff #d5d9e0 #e9ecf1 #1c2330 #586174 #a3aab8 #b3261e #17703d #0b7a75 #d6408f"
_DARK = "#14171d #1f242d #3a4250 #2d3440 #eef1f6 #a9b2c2 #69738a #ff9c8f #74d69b #45d0c3 #f27ab8"


@dataclass(frozen=True)
class Look:
    language: Language = field(default_factory=Language)
    dark: bool = False
    scale: float = 1.0
    presenting: bool = False
    # A figure: on white, without controls.
    figure: bool = False

    def say(self, text: Text) -> str:
        return self.language.say(text)

    def tr(self, template: str, /, **arguments: object) -> str:
        return self.language.say(Message(template, **arguments))

    @cached_property
    def colours(self) -> Colours:
        return Colours(*map(QColor, (_DARK if self.dark else _LIGHT).split()))

    @cached_property
    def classes(self) -> list[QColor]:
        return [QColor(_LIGHTENED.get(name, name) if self.dark else name) for name in _CLASS_COLOURS.split()]

    def pale(self, colour: QColor, share: float) -> QColor:
        # In the dark, an even mix with the card turns yellow to mud. More of the colour keeps it a colour.
        return mixed(self.colours.card, colour, share**0.62 if self.dark else share)

    def signed_tint(self, share: float) -> QColor:
        """From the negative colour at −1, through the card's at 0, to the positive one at 1."""
        return self.pale(self.colours.positive if share > 0 else self.colours.negative, min(abs(share), 1.0))

    def px(self, length: float) -> int:
        """A length on a 1280x720 window, grown to this one."""
        return round(length * self.scale)

    @cached_property
    def tiny(self) -> int:
        """The size of type for ticks and captions."""
        return self.px(20 if self.presenting else 14)

    @cached_property
    def small(self) -> int:
        return self.px(20 if self.presenting else 16)

    @cached_property
    def value(self) -> int:
        """For the numbers and class names on a chart."""
        return self.px(20 if self.presenting else 18)

    @cached_property
    def body(self) -> int:
        return self.px(23 if self.presenting else 19)

    @cached_property
    def key(self) -> int:
        return self.px(32 if self.presenting else 28)

    @cached_property
    def control(self) -> int:
        return self.px(17 if self.presenting else 15)

    def palette(self) -> QPalette:
        """For the widgets that Qt paints itself."""
        c, role = self.colours, QPalette.ColorRole
        result = QPalette(c.card, c.card if self.figure else c.ground)
        for colour, roles in (
            (
                c.ink,
                (role.WindowText, role.Text, role.ButtonText, role.Highlight, role.ToolTipText, role.Accent),
            ),
            (c.card, (role.Base, role.HighlightedText, role.ToolTipBase)),
            (c.track, (role.AlternateBase,)),
            (c.muted, (role.PlaceholderText,)),
        ):
            for each in roles:
                result.setColor(each, colour)
        for each in (role.WindowText, role.Text, role.ButtonText):
            result.setColor(QPalette.ColorGroup.Disabled, each, c.faint)
        return result


def mixed(base: QColor, other: QColor, share: float) -> QColor:
    """An opaque tint, which draws faster than a translucent colour and prints the same everywhere."""
    return _mixed(base.rgb(), other.rgb(), round(share * 255))


@lru_cache(maxsize=4096)
def _mixed(base: int, other: int, level: int) -> QColor:
    channels = ((base >> shift & 255, other >> shift & 255) for shift in (16, 8, 0))
    red, green, blue = (round(a + (b - a) * level / 255) for a, b in channels)
    return QColor(red, green, blue)
