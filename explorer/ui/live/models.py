"""The trained models that belong to the scene on screen, kept up to date without freezing the window."""

from PySide6.QtCore import QObject, Signal

from explorer.limits import MAX_EPOCHS
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work
from explorer.topics.training.keys import Training
from explorer.ui.live.jobs import Job
from explorer.ui.live.store import Store
from explorer.values import replace

# How long a replay lasts before its progress is shown, and how often that is brought up to date.
_PROGRESS_MS = 400


class LiveModels(QObject):
    """Keeps a snapshot of both models in step with the scene's experiment.

    It works in both directions. When an edit changes the experiment, it replays the training up to the
    experiment's epoch. When it is asked to train further, it writes the new epoch into the scene.
    """

    # The store's scene or the models have changed, and the two agree.
    changed = Signal()
    # A long replay has come further.
    replaying = Signal()
    # The window has gone to another run, or to a page with none.
    run_switched = Signal()
    # Something other than training has changed the experiment, so the models are about to be replayed.
    experiment_changed = Signal()
    # A new snapshot is about to be shown. With it comes the one on screen, if that is one epoch earlier.
    arrived = Signal(object, object)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        # Each page's run keeps its checkpoints while another page is shown.
        self._runs: dict[Training, Run] = {}
        self._training: Training | None = None
        self._snapshot: Snapshot | None = None
        # The experiment that the snapshot shows, or is on its way to.
        self._followed: Experiment | None = None
        self._job = Job(self, store.clock)
        self._progress_timer = store.clock.timer(self, self._report_replay)
        self._replay_is_long = False
        # True during the first slice of a replay, which runs before the change behind it is announced.
        self._in_first_slice = False
        store.changed.connect(self._follow_scene)
        self._follow_scene()

    @property
    def snapshot(self) -> Snapshot:
        """The models as they are now. Only a page that trains may ask, since no other page makes them."""
        assert self._snapshot is not None
        return self._snapshot

    @property
    def busy(self) -> bool:
        """Whether a replay or some training is under way."""
        return self._job.busy

    @property
    def is_catching_up(self) -> bool:
        """Whether a lesson speaks of later models than the snapshot's, which must then not be shown.

        Someone who drags the timeline is not misled, and needs to see where they are.
        """
        scene = self._store.scene
        if not (self.busy and self._store.document.scenes and scene.topic.trainings):
            return False
        return self._store.before_drag is None and self.snapshot.epoch < scene.experiment.epoch

    @property
    def replayed(self) -> Snapshot | None:
        """How far a replay has come, once it has lasted long enough to be worth showing."""
        if not (self._replay_is_long and self.busy and self._store.scene.topic.trainings):
            return None
        return self._run.replayed or self.snapshot

    def train(self, epochs: int, deadline: float | None = None) -> None:
        """Train for so many epochs more. No further epoch is begun once the clock has passed `deadline`."""
        self._job.start(self._training_work(epochs, deadline), self._arrive)

    def cancel_training(self) -> None:
        """Drop the epochs that are being trained. A replay goes on, since the scene is waiting for it."""
        is_scored = self.snapshot.scores is not None
        if is_scored and self.snapshot.epoch == self._store.scene.experiment.epoch:
            self._job.cancel()

    def close(self) -> None:
        """Stop all work. A finished snapshot is kept, and with it the news that the run diverged."""
        if self._job.busy:
            self._followed = None
        self._job.cancel()
        self._progress_timer.stop()

    @property
    def _run(self) -> Run:
        scene = self._store.scene
        if scene.training not in self._runs:
            self._runs[scene.training] = Run(scene.experiment)
        return self._runs[scene.training]

    def _follow_scene(self) -> None:
        scene = self._store.scene
        training = scene.topic.training_in(scene.states)
        if training is not self._training:
            self._training = training
            self.run_switched.emit()
            self.close()
        if self._training is None:
            self._store.mark_goal(None)
        else:
            if scene.experiment is not self._followed:
                self._replay(scene.experiment)
            self._store.mark_goal(self._snapshot)
        self.changed.emit()

    def _replay(self, experiment: Experiment) -> None:
        """Show the nearest checkpoint at once, and train from there to the experiment's epoch."""
        self._snapshot = self._run.glimpse(experiment)
        self._followed = experiment
        self.experiment_changed.emit()
        self._in_first_slice = True
        try:
            self._job.start(self._run.replay(self._snapshot, experiment.epoch), self._arrive)
        finally:
            self._in_first_slice = False
            self._replay_is_long = False
        if self.busy:
            self._progress_timer.start(_PROGRESS_MS)

    def _report_replay(self) -> None:
        self._replay_is_long = self.busy and self.snapshot.epoch < self._store.scene.experiment.epoch
        if self._replay_is_long:
            self._progress_timer.start(_PROGRESS_MS)
        self.replaying.emit()

    def _training_work(self, epochs: int, deadline: float | None) -> Work[Snapshot]:
        snapshot = self.snapshot
        for _ in range(min(epochs, MAX_EPOCHS - snapshot.epoch)):
            snapshot = yield from self._run.advance(snapshot)
            if snapshot.diverged:
                break
            if deadline is not None and self._store.clock.now() > deadline:
                break
        return snapshot

    def _arrive(self, snapshot: Snapshot) -> None:
        """Take the result of a replay or of some training, and write its experiment into the scene."""
        self._progress_timer.stop()
        self._replay_is_long = False
        is_next_epoch = snapshot.epoch == self.snapshot.epoch + 1 and not self._in_first_slice
        self.arrived.emit(snapshot, self.snapshot if is_next_epoch else None)
        scene = self._store.scene.with_experiment(snapshot.experiment)
        document = replace(self._store.document, scene=scene)
        self._snapshot = snapshot
        self._followed = scene.experiment
        if self._in_first_slice:
            # The change that set this off is about to be announced.
            self._store.set_quietly(document)
        else:
            self._store.set(document)
