"""Works out the coming step for a panel. A large one takes a while, and then the panel is drawn again."""

from explorer.lessons.scene import Scene
from explorer.runs.inspection import StepTrace, trace_step
from explorer.topics.boundaries.state import MAPS
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.ui.live.jobs import Job
from explorer.ui.live.panel import Panel


class Tracer:
    def __init__(self, panel: Panel) -> None:
        self._panel, self._job = panel, Job(panel, panel.store.clock)
        self._asked: object = None
        self._trace: StepTrace | None = None
        self._asking = False

    def trace(self, scene: Scene) -> StepTrace | None:
        snapshot, model = self._panel.player.snapshot, scene[NETWORK_OPTIONS].model
        asked = snapshot.networks[model], scene[MAPS].probe_in(snapshot.data)[0]
        if asked != self._asked:
            self._asked, self._trace, self._asking = asked, None, True
            self._job.cancel()
            if snapshot.data.can_train:
                self._job.start(trace_step(snapshot, model, asked[1]), self._arrive)
            self._asking = False
        return self._trace

    def _arrive(self, trace: StepTrace) -> None:
        self._trace = trace
        if not self._asking and self._panel.isVisible():
            self._panel.refresh()
