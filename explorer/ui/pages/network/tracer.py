"""Works out the coming training step of a run, once for all the panels that show it."""

import shiboken6
from PySide6.QtCore import QObject

from explorer.lessons.scene import Scene
from explorer.runs.inspection import StepTrace, trace_step
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.ui.live.jobs import Job
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player


class Tracer(QObject):
    """Keeps the trace of the coming step. A large step takes a while, and the panels are then drawn again."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player = player
        self._job = Job(self, player.store.clock)
        self._panels: list[Panel] = []
        # The network and the selected point that the trace is for.
        self._question: object = None
        self._trace: StepTrace | None = None
        # A small step is done before the job's `start` returns, while a panel is still being drawn.
        self._is_starting = False

    @classmethod
    def serving(cls, panel: Panel) -> "Tracer":
        """The one tracer of the panel's player, which from now on refreshes this panel too."""
        tracer = panel.player.findChild(cls) or cls(panel.player)
        tracer._panels = [*filter(shiboken6.isValid, tracer._panels), panel]
        return tracer

    def trace(self, scene: Scene) -> StepTrace | None:
        """The coming step. It is None while that is being worked out, or if the data cannot be trained on."""
        snapshot = self._player.snapshot
        model = scene[NETWORK_OPTIONS].model
        point, _ = scene.map_options.probe_in(snapshot.data)
        question = (snapshot.networks[model], point)
        if question != self._question:
            self._question = question
            self._trace = None
            self._job.cancel()
            if snapshot.data.can_train:
                self._is_starting = True
                self._job.start(trace_step(snapshot, model, point), self._arrive)
                self._is_starting = False
        return self._trace

    def _arrive(self, trace: StepTrace) -> None:
        self._trace = trace
        if self._is_starting:
            return
        for panel in self._panels:
            if shiboken6.isValid(panel) and panel.isVisible():
                panel.refresh()
