"""Works out the coming step, once for all panels. A large one takes a while; they are then drawn again."""

import shiboken6
from PySide6.QtCore import QObject

from explorer.lessons.scene import Scene
from explorer.runs.inspection import StepTrace, trace_step
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.ui.live.jobs import Job
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player


class Tracer(QObject):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player, self._job = player, Job(self, player.store.clock)
        self._panels: list[Panel] = []
        self._asked: object = None
        self._trace: StepTrace | None = None
        self._asking = False

    @classmethod
    def serving(cls, panel: Panel) -> "Tracer":
        tracer = panel.player.findChild(cls) or cls(panel.player)
        tracer._panels = [*filter(shiboken6.isValid, tracer._panels), panel]
        return tracer

    def trace(self, scene: Scene) -> StepTrace | None:
        snapshot, model = self._player.snapshot, scene[NETWORK_OPTIONS].model
        asked = snapshot.networks[model], scene.map_options.probe_in(snapshot.data)[0]
        if asked != self._asked:
            self._asked, self._trace, self._asking = asked, None, True
            self._job.cancel()
            if snapshot.data.can_train:
                self._job.start(trace_step(snapshot, model, asked[1]), self._arrive)
            self._asking = False
        return self._trace

    def _arrive(self, trace: StepTrace) -> None:
        self._trace = trace
        for panel in () if self._asking else self._panels:
            if shiboken6.isValid(panel) and panel.isVisible():
                panel.refresh()
