"""Keeps both models in step with the scene, and trains them at a pace that people can follow."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.limits import MAX_EPOCHS
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.runs.experiment import Experiment
from explorer.runs.inspection import between
from explorer.runs.run import Run
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work
from explorer.topics.training.keys import Training
from explorer.topics.training.options import SPEEDS
from explorer.ui.clock import FRAME_MS
from explorer.ui.live.animator import Animator
from explorer.ui.live.jobs import SLICE, Job
from explorer.ui.live.store import Store
from explorer.values import replace

_PROGRESS_MS = 400


class Player(QObject):
    # The store's scene or the models have changed, and the two agree.
    changed = Signal()
    # A long replay has come further.
    replaying = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store = store
        self.playing = False
        # The epoch at which Play will stop, if that is not the limit.
        self.goal: int | None = None
        # Whether changes glide, which a setting can turn off.
        self.glides = False
        self.animator = Animator(store)
        # While each epoch lasts several frames: the one before this.
        self._earlier: Snapshot | None = None
        self._runs: dict[Training, Run] = {}
        self._training: Training | None = None
        self._snapshot: Snapshot | None = None
        self._followed: Experiment | None = None
        self._job = Job(self, store.clock)
        self._frames = store.clock.timer(self, self._frame, repeating=True)
        self._replay_watch, self._replay_is_long = store.clock.timer(self, self._report_replay), False
        self._owed = self._last_frame = 0.0
        self._catching_up = False
        store.changed.connect(self._follow)
        self._follow()

    @property
    def snapshot(self) -> Snapshot:
        """Only on a page that trains: the others never pay for the models."""
        assert self._snapshot is not None
        return self._snapshot

    @property
    def shown_snapshot(self) -> Snapshot | None:
        return self._snapshot if self.store.scene.topic.training else None

    @property
    def epoch_drawn(self) -> float:
        """During Play, how far the pictures have come from the last epoch to this one, from 0 to 1."""
        return 1.0 if self._earlier is None else min(self._owed, 1)

    def drawn_network(self, model: ModelName) -> Network:
        now = self.snapshot.networks[model]
        return now if self._earlier is None else between(self._earlier.networks[model], now, self.epoch_drawn)

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def replayed(self) -> Snapshot | None:
        """How far a replay has come, once it has lasted long enough to be worth showing."""
        if not (self._replay_is_long and self.busy and self.store.scene.topic.training):
            return None
        return self._run.replayed or self.snapshot

    def stop_replay(self) -> None:
        if reached := self.replayed:
            self._stop()
            self.store.edit(lambda scene: scene.with_experiment(reached.experiment))

    def _report_replay(self) -> None:
        self._replay_is_long = self.busy and self.snapshot.epoch < self.store.scene.experiment.epoch
        if self._replay_is_long:
            self._replay_watch.start(_PROGRESS_MS)
        self.replaying.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self, goal: int | None = None) -> None:
        if self.playing or not self._can_train():
            return
        experiment, self.goal = self.store.scene.experiment, goal
        if goal is None and experiment.epoch_limit is not None and experiment.epoch >= experiment.epoch_limit:
            limit = min(experiment.epoch + self.store.scene.training.round_of_epochs, MAX_EPOCHS)
            self.store.show(self.store.scene.with_experiment(replace(experiment, epoch_limit=limit)))
        self.playing, self._owed, self._last_frame = True, 1.0, self.store.clock.now()
        self._frames.start(FRAME_MS)
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._stop()
            if self.snapshot.scores is not None and self.snapshot.epoch == self.store.scene.experiment.epoch:
                self._job.cancel()
            self.changed.emit()

    def step(self) -> None:
        self.pause()
        if self._can_train() and not self.busy:
            self._job.start(self._train(1, None), self._arrive)

    def step_by(self, direction: int) -> None:
        (self.step if direction > 0 else self.step_back)()

    def step_back(self) -> None:
        self.go_to(max(self.store.scene.experiment.epoch - 1, 0))

    def go_to(self, epoch: int, source: QWidget | None = None) -> None:
        self.pause()
        experiment = self.store.scene.experiment
        if epoch != experiment.epoch:
            self.store.edit(
                lambda scene: scene.with_experiment(replace(experiment, epoch=epoch, checkpoint=None)),
                source,
                repeats=bool(source),
            )

    def reset(self) -> None:
        self.store.edit(lambda scene: scene.with_experiment(scene.experiment.reset()))

    def close(self) -> None:
        self._stop()
        self.animator.stop()
        # A finished snapshot is kept, and with it the news that the run diverged.
        if self._job.busy:
            self._followed = None
        self._job.cancel()
        self._replay_watch.stop()

    @property
    def _run(self) -> Run:
        scene = self.store.scene
        if scene.training not in self._runs:
            self._runs[scene.training] = Run(scene.experiment)
        return self._runs[scene.training]

    def _can_train(self) -> bool:
        if not self.snapshot.data.can_train:
            self.store.notify(Message("Training needs points of at least two classes."))
        return self.snapshot.data.can_train

    def _stop(self) -> None:
        self.playing, self.goal, self._earlier = False, None, None
        self._frames.stop()

    def _follow(self) -> None:
        scene = self.store.scene
        if scene.topic.training is not self._training:
            self._training = scene.topic.training
            self.close()
        if self._training and scene.experiment is not self._followed:
            self._catch_up(scene.experiment)
        self.store.mark_goal(self.shown_snapshot)
        self.changed.emit()

    def _catch_up(self, experiment: Experiment) -> None:
        self._followed, self._snapshot = experiment, self._run.glimpse(experiment)
        self._catching_up, self._earlier = True, None
        try:
            self._job.start(self._run.reach(experiment), self._arrive)
        finally:
            self._catching_up = self._replay_is_long = False
        if self.busy:
            self._replay_watch.start(_PROGRESS_MS)

    def _arrive(self, snapshot: Snapshot) -> None:
        self._replay_watch.stop()
        self._replay_is_long = False
        follows = self._snapshot is not None and snapshot.epoch == self._snapshot.epoch + 1
        self._earlier = (
            self._snapshot if follows and self.playing and self.glides and not self._catching_up else None
        )
        limit = self._last_epoch(snapshot)
        if snapshot.diverged or snapshot.epoch >= limit:
            self._stop()
        document = replace(self.store.document, scene=self.store.scene.with_experiment(snapshot.experiment))
        self._snapshot, self._followed = snapshot, document.scene.experiment
        if self._catching_up:
            # The change that set this off is about to be announced.
            self.store.set_quietly(document)
        else:
            self.store.set(document)

    def _last_epoch(self, snapshot: Snapshot) -> int:
        return (snapshot.experiment.epoch_limit or MAX_EPOCHS) if self.goal is None else self.goal

    def _frame(self) -> None:
        now, snapshot = self.store.clock.now(), self.snapshot
        elapsed, self._last_frame = min(now - self._last_frame, 0.1), now
        if self.busy or not snapshot.data.can_train:
            return
        speed = SPEEDS[self.store.scene.run_options.speed]
        pace = self.store.scene.training.epochs_per_second(snapshot.epoch)
        self._owed += MAX_EPOCHS if speed is None else speed * pace * elapsed
        if self._owed >= 1:
            left = self._last_epoch(snapshot) - snapshot.epoch
            count, self._owed = min(int(self._owed), left), self._owed % 1
            self._job.start(self._train(count, now + SLICE * 0.8), self._arrive)
        elif self._earlier:
            self.changed.emit()

    def _train(self, epochs: int, deadline: float | None) -> Work[Snapshot]:
        snapshot = self.snapshot
        for _ in range(min(epochs, MAX_EPOCHS - snapshot.epoch)):
            snapshot = yield from self._run.advance(snapshot)
            if snapshot.diverged or (deadline and self.store.clock.now() > deadline):
                break
        return snapshot
