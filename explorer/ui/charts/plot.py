"""The base of every chart with numeric axes: a pyqtgraph view in the app's look."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

from explorer.data.bounds import Bounds
from explorer.text import Text
from explorer.ui.charts.axes import Axes, Tick, bottom_margin, left_margin, round_ticks
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.layer import Layer
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import Spoken

ItemT = TypeVar("ItemT", bound=pg.GraphicsObject)
_SMALLEST_AREA = 10
# The room that a tick takes along its axis, as a multiple of the size of its type.
_X_TICK_ROOM = 4.5
_Y_TICK_ROOM = 3.2
_MOST_X_TICKS = 10
_MOST_Y_TICKS = 6


class _ViewBox(pg.ViewBox):  # type: ignore[misc]
    """A ViewBox that cuts its items off `overhang` pixels beyond its edge."""

    def __init__(self, overhang: int) -> None:
        self._overhang = overhang
        super().__init__(enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        # It has no border to paint.
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.borderRect.hide()

    def boundingRect(self) -> QRectF:
        overhang = self._overhang
        return QRectF(self.rect().adjusted(-overhang, -overhang, overhang, overhang))

    def screenGeometry(self) -> QRectF:
        """The same for every view, so that linked ones show equal ranges wherever they are on the screen."""
        return QRectF(0, 0, 1, 1)


class Plot(Spoken, pg.GraphicsView):  # type: ignore[misc]
    """A chart with two numeric axes. Its ViewBox holds the range, and cuts off what lies outside it.

    It is painted in four layers:

    1. the axes, the grid and whatever a subclass paints in `paint_still`, which are kept as a picture;
    2. whatever a subclass paints in `paint_under`;
    3. the items that it has given to `add`, such as a `Curve`, a `Picture` or `Markers`;
    4. whatever it paints in `paint_over`, such as labels, arrows and handles.

    A subclass adds its items once. When its reading changes, it gives them their data, and then calls
    `show_bounds` or `update`.
    """

    spoken_role = QAccessible.Role.Graphic
    # The room above the axes, as a multiple of the size of their type.
    headroom: ClassVar[float] = 0.7
    # A graph has grid lines, and a curve along its edge keeps its whole width. A map has a sharp edge.
    is_graph: ClassVar[bool] = True
    # Whether its items are all curves that hold still during most drags. They are then kept as a picture with
    # the axes, so `paint_under` has no place under them.
    has_still_curves: ClassVar[bool] = False

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(background=None)
        self.look = look
        self.setAccessibleName(look.say(name))
        self._set_up_the_view()
        self.view_box = _ViewBox(look.px(2) if self.is_graph else 0)
        self.addItem(self.view_box)
        # What is in view, in data units, and where that is on the widget, in pixels.
        self.bounds = Bounds(0, 1, 0, 1)
        self.area = QRectF(0, 0, 1, 1)
        self.x_title: Text = ""
        self.y_title: Text = ""
        self.axes = Axes([], [], "", "")
        self._added_items: list[pg.GraphicsObject] = []
        self._background = Layer(self)
        self._background_version = 0
        self._is_arranging = False
        self.view_box.sigRangeChanged.connect(self._arrange_unless_held)

    def _set_up_the_view(self) -> None:
        # Items only show things. The plot itself takes the mouse, as any other widget does.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCentralItem(None)
        # The plot is painted whole, so Qt need not track where each item is or has been.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        # Without a rectangle of its own, the scene would measure every item after each change.
        self.scene().setSceneRect(0, 0, 1, 1)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def add(self, item: ItemT) -> ItemT:
        """Put a pyqtgraph item on the plot, over those that are there already."""
        self.view_box.addItem(item, ignoreBounds=True)
        self._added_items.append(item)
        if self.has_still_curves:
            item.sigPlotChanged.connect(self.outdate_the_background)
        return item

    def show_titles(self, x_title: Text, y_title: Text = "") -> None:
        if (x_title, y_title) != (self.x_title, self.y_title):
            self.x_title = x_title
            self.y_title = y_title
            self._arrange_unless_held()

    def show_bounds(self, bounds: Bounds) -> None:
        """Bring this rectangle into view, and redraw."""
        bounds = bounds.roomy()
        if bounds != self.wanted_bounds():
            self.view_box.setRange(xRange=(bounds.left, bounds.right), yRange=(bounds.bottom, bounds.top))
        self.update()

    def keep_equal_aspect(self, equal: bool) -> None:
        """Make a unit as long across as up, so that circles look round. More may then come into view."""
        self.view_box.setAspectLocked(equal)

    def wanted_bounds(self) -> Bounds:
        """The rectangle that was asked for. With equal aspect, `bounds` is wider or taller than this."""
        x_range, y_range = self.view_box.targetRange()
        return Bounds(*x_range, *y_range)

    def point_at(self, pixel: QPointF) -> tuple[float, float]:
        """The point, in data units, that lies at a pixel of the widget."""
        bounds = self.bounds
        across = (pixel.x() - self.area.left()) / self.area.width()
        up = (self.area.bottom() - pixel.y()) / self.area.height()
        x = bounds.left + across * (bounds.right - bounds.left)
        y = bounds.bottom + up * (bounds.top - bounds.bottom)
        return x, y

    def update(self) -> None:
        """Paint the plot again soon. A graphics view paints on its viewport, which Qt would leave out."""
        self.viewport().update()

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        """About `count` ticks for this stretch of the x axis. A subclass may choose others."""
        return round_ticks(low, high, count)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        """About `count` ticks for this stretch of the y axis. A subclass may choose others."""
        return round_ticks(low, high, count)

    def ground_colour(self) -> QColor:
        """The colour of what the plot lies on."""
        return self.look.colours.card

    def view_changed(self) -> None:
        """Called when `bounds` or `area` has changed, for a subclass whose content depends on them."""

    def prepare(self) -> None:
        """Called just before each paint, for work that should be done once after several changes."""

    def is_hidden_by_items(self, rect: QRect) -> bool:
        """Whether a picture covers this part of the widget, so that nothing under it need be painted."""
        return False

    def paint_still(self, ink: Ink) -> None:
        """Paint what lies over the grid and seldom changes. When it does, call `outdate_the_background`."""

    def paint_under(self, ink: Ink) -> None:
        """Paint what lies over the grid and under the items."""

    def paint_over(self, ink: Ink) -> None:
        """Paint what lies over the items. It may reach into the margins."""

    def close(self) -> bool:
        """Close as any widget does. pyqtgraph would delete the items while the plot still holds them."""
        return QGraphicsView.close(self)

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(60), self.look.px(60))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph also calls this, with no event, before the plot has been built.
        if event is not None:
            self.arrange()

    @contextmanager
    def arranging_once(self) -> Iterator[None]:
        """Within this, the range may change several times. The axes are arranged for the last."""
        was_arranging = self._is_arranging
        self._is_arranging = True
        yield
        self._is_arranging = was_arranging
        self._arrange_unless_held()

    def _arrange_unless_held(self) -> None:
        if not self._is_arranging:
            self.arrange()

    def arrange(self) -> None:
        """Choose the ticks, and fit the ViewBox between the margins that they need."""
        self._is_arranging = True
        wanted = self.wanted_bounds()
        y_ticks = self._fit_the_area(wanted, least_margin=0)
        if self.bounds != wanted:
            # Equal aspect has brought more into view, and its numbers may be longer.
            y_ticks = self._fit_the_area(self.bounds, least_margin=round(self.area.left()))
        self._is_arranging = False
        x_count = min(self.area.width() / (_X_TICK_ROOM * self.look.tiny), _MOST_X_TICKS)
        x_ticks = self.x_ticks(self.bounds.left, self.bounds.right, x_count)
        y_ticks = [tick for tick in y_ticks if self._is_in_view(tick)]
        self.axes = Axes(x_ticks, y_ticks, self.x_title, self.y_title)
        self.outdate_the_background()
        self.view_changed()
        self.update()

    def _fit_the_area(self, bounds: Bounds, least_margin: int) -> list[Tick]:
        """Leave room beside the ViewBox for the y ticks of `bounds`, and return them."""
        look = self.look
        top = round(look.tiny * self.headroom)
        height = max(self.height() - top - bottom_margin(look, self.x_title), _SMALLEST_AREA)
        count = min(height / (_Y_TICK_ROOM * look.tiny), _MOST_Y_TICKS)
        ticks = self.y_ticks(bounds.bottom, bounds.top, count)
        left = max(left_margin(look, ticks, self.y_title), least_margin)
        width = max(self.width() - left - round(look.tiny * 0.8), _SMALLEST_AREA)
        self.area = QRectF(left, top, width, height)
        self.view_box.setGeometry(self.area)
        x_range, y_range = self.view_box.viewRange()
        self.bounds = Bounds(*x_range, *y_range)
        return ticks

    def _is_in_view(self, tick: Tick) -> bool:
        pixel = (self.bounds.top - self.bounds.bottom) / self.area.height()
        return self.bounds.bottom - pixel <= tick.place <= self.bounds.top + pixel

    def paintEvent(self, event: QPaintEvent) -> None:
        self.prepare()
        if not self.is_hidden_by_items(event.rect()):
            with Canvas(self.viewport(), self.look) as canvas:
                self._background.paint(canvas, self._paint_background, self._background_version)
                self.paint_under(Ink(canvas, self.bounds, self.area))
        if not self.has_still_curves and any(item.isVisible() for item in self._added_items):
            super().paintEvent(event)
        with Canvas(self.viewport(), self.look) as canvas:
            self.paint_over(Ink(canvas, self.bounds, self.area))

    def _paint_background(self, canvas: Canvas, _version: int) -> None:
        """Paint what seldom changes. It is kept as a picture until its version changes."""
        whole = QRectF(self.rect())
        if not self.look.figure:
            # At a density such as 1.5, the exact rectangle would cover only part of its edge pixels.
            canvas.fillRect(whole.adjusted(-1, -1, 1, 1), self.ground_colour())
        ink = Ink(canvas, self.bounds, self.area)
        self.axes.paint(ink, whole)
        if self.is_graph:
            self.axes.paint_grid(ink)
        self.paint_still(ink)
        if self.has_still_curves:
            self.scene().render(canvas, whole, whole)

    def outdate_the_background(self) -> None:
        self._background_version += 1
