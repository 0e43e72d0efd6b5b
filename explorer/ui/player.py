"""Keeps both models in step with the scene, and trains them at a pace that people can follow."""

from PySide6.QtCore import QObject, Signal

from explorer.limits import MAX_EPOCHS
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import DEFAULT_EPOCHS
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work
from explorer.scenes.scene import changed
from explorer.scenes.views import SPEEDS
from explorer.ui.clock import FRAME_MS
from explorer.ui.jobs import SLICE, Job
from explorer.ui.language import tr
from explorer.ui.store import Store
from explorer.values import replace

TRAINING_PAGES = ("boundaries", "network")


def epochs_per_second(epoch: int) -> float:
    """Slow at first, when each step changes the most. A boundary forms in about ten seconds."""
    return min(4 + 0.4 * epoch, 240)


class Player(QObject):
    # The store's scene or the models have changed, and the two agree.
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store = store
        self.playing = False
        self._run: Run | None = None
        self._snapshot: Snapshot | None = None
        self._followed: Experiment | None = None
        self._job = Job(self, store.clock)
        self._frames = store.clock.timer(self, self._frame, repeating=True)
        self._owed = self._last_frame = 0.0
        self._catching_up = False
        store.changed.connect(self._follow)

    @property
    def snapshot(self) -> Snapshot:
        """Computed on demand, so that the other pages never pay for it."""
        experiment = self.store.scene.experiment
        if self._snapshot is None or experiment is not self._followed:
            self._catch_up(experiment)
        assert self._snapshot is not None
        return self._snapshot

    @property
    def busy(self) -> bool:
        return self._job.busy

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        if self.playing or not self._can_train():
            return
        experiment = self.store.scene.experiment
        if experiment.epoch_limit is not None and experiment.epoch >= experiment.epoch_limit:
            limit = min(experiment.epoch + DEFAULT_EPOCHS, MAX_EPOCHS)
            self.store.show(experiment=replace(experiment, epoch_limit=limit))
        self.playing, self._owed, self._last_frame = True, 0.0, self.store.clock.now()
        self._frames.start(FRAME_MS)
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._stop()
            if self.snapshot.scores is not None:
                self._job.cancel()
            self.changed.emit()

    def step(self) -> None:
        self.pause()
        if self._can_train() and not self.busy:
            self._job.start(self._train(1, None), self._arrive)

    def step_back(self) -> None:
        self.go_to(max(self.store.scene.experiment.epoch - 1, 0))

    def go_to(self, epoch: int) -> None:
        self.pause()
        if epoch != self.store.scene.experiment.epoch:
            self.store.edit(lambda scene: changed(scene, "experiment", epoch=epoch, checkpoint=None))

    def reset(self) -> None:
        self.store.edit(lambda scene: replace(scene, experiment=scene.experiment.reset()))

    def close(self) -> None:
        self._stop()
        self._job.cancel()
        self._followed = None

    def _can_train(self) -> bool:
        if not self.snapshot.data.can_train:
            self.store.notify(tr("Training needs points of at least two classes."))
        return self.snapshot.data.can_train

    def _stop(self) -> None:
        self.playing = False
        self._frames.stop()

    def _follow(self) -> None:
        if self.store.scene.experiment is not self._followed:
            self._job.cancel()
        if self.store.scene.page not in TRAINING_PAGES:
            self.close()
        self.changed.emit()

    def _catch_up(self, experiment: Experiment) -> None:
        self._run = self._run or Run(experiment)
        self._followed, self._snapshot = experiment, self._run.glimpse(experiment)
        self._catching_up = True
        try:
            self._job.start(self._run.reach(experiment), self._arrive)
        finally:
            self._catching_up = False

    def _arrive(self, snapshot: Snapshot) -> None:
        self._snapshot, self._followed = snapshot, snapshot.experiment
        limit = snapshot.experiment.epoch_limit or MAX_EPOCHS
        if snapshot.diverged or snapshot.epoch >= limit:
            self._stop()
        document = replace(
            self.store.document, scene=replace(self.store.scene, experiment=snapshot.experiment)
        )
        if self._catching_up:
            # Whoever asked for the snapshot is in the middle of drawing it.
            self.store.document = document
        else:
            self.store.set(document)

    def _frame(self) -> None:
        now, snapshot = self.store.clock.now(), self.snapshot
        elapsed, self._last_frame = min(now - self._last_frame, 0.1), now
        if self.busy or not snapshot.data.can_train:
            return
        speed = SPEEDS[self.store.scene.maps.speed]
        self._owed += MAX_EPOCHS if speed is None else speed * epochs_per_second(snapshot.epoch) * elapsed
        if self._owed >= 1:
            left = (snapshot.experiment.epoch_limit or MAX_EPOCHS) - snapshot.epoch
            count, self._owed = min(int(self._owed), left), self._owed % 1
            self._job.start(self._train(count, now + SLICE * 0.8), self._arrive)

    def _train(self, epochs: int, deadline: float | None) -> Work[Snapshot]:
        snapshot = self.snapshot
        assert self._run is not None
        for _ in range(min(epochs, MAX_EPOCHS - snapshot.epoch)):
            snapshot = yield from self._run.advance(snapshot)
            if snapshot.diverged or (deadline and self.store.clock.now() > deadline):
                break
        return snapshot
