"""A scene in full: the lesson's heading, its exercise, and the page. The window and figures show this."""

from explorer.ui.cards.page import PagePanel
from explorer.ui.lessons.exercise_bar import ExerciseBar
from explorer.ui.lessons.heading import SceneHeading
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.widgets.layout import column, padded


class Stage(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        heading = self.add(self.when(lambda _: self.store.document.scenes, SceneHeading(context)))
        exercise = self.add(self.control(ExerciseBar(context), None, lambda scene: scene.script.exercise))
        pages = self.add(Switch(context, lambda scene: scene.page, lambda page: PagePanel(context, page)))
        self.setLayout(
            padded(column(heading, exercise, (pages, 1), gap=6), self.look.px(12), self.look.px(7))
        )
