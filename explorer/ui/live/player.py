"""Play, Pause and Step: training at a pace that people can follow."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.limits import MAX_EPOCHS
from explorer.messages import Message
from explorer.nn.network import Network
from explorer.runs.events import ModelName
from explorer.runs.inspection import between
from explorer.runs.snapshot import Snapshot
from explorer.topics.training.options import SPEEDS
from explorer.ui.clock import FRAME_MS, LONGEST_FRAME_SECONDS
from explorer.ui.live.animator import Animator
from explorer.ui.live.jobs import SLICE_SECONDS
from explorer.ui.live.models import LiveModels
from explorer.ui.live.store import Store
from explorer.values import replace

# A frame begins no epoch after this long, so that its last one can still end within the job's first slice.
_TRAINING_SECONDS_PER_FRAME = 0.8 * SLICE_SECONDS


class Player(QObject):
    """Paces the training: on each frame of Play, it decides how many epochs are due.

    Its `models` do the training. Its `animator` paces any other number that moves by itself.
    """

    # The scene, the models or the state of Play have changed, so the window must be drawn again.
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store = store
        self.playing = False
        # The epoch at which Play will stop, if that is not the limit.
        self.goal: int | None = None
        # Whether changes glide, which a setting can turn off.
        self.glides = False
        self.animator = Animator(store)
        self._frames = store.clock.timer(self, self._frame, repeating=True)
        self._last_frame_time = 0.0
        # This grows with time, and each whole epoch in it is trained and taken off.
        self._epochs_due = 0.0
        # While an epoch lasts several frames, the pictures glide from this snapshot of the epoch before.
        self._previous_epoch: Snapshot | None = None
        self.models = LiveModels(store, self)
        self.models.changed.connect(self.changed)
        self.models.run_switched.connect(self._stop_all_motion)
        self.models.experiment_changed.connect(self._end_glide)
        self.models.arrived.connect(self._note_arrival)

    # What the cards draw

    @property
    def snapshot(self) -> Snapshot:
        """The models as they are now. Only a page that trains may ask."""
        return self.models.snapshot

    @property
    def shown_snapshot(self) -> Snapshot | None:
        """The models as they are now, or None on a page that does not train or is catching up."""
        if self.store.scene.topic.trainings and not self.models.is_catching_up:
            return self.snapshot
        return None

    @property
    def busy(self) -> bool:
        """Whether the models are being replayed or trained at this moment."""
        return self.models.busy

    @property
    def epoch_drawn(self) -> float:
        """During Play, how far the pictures have come from the last epoch to this one, from 0 to 1."""
        if self._previous_epoch is None:
            return 1.0
        return min(self._epochs_due, 1)

    def drawn_network(self, model: ModelName) -> Network:
        """The network that the pictures show. During Play, it may lie between two epochs."""
        network = self.snapshot.networks[model]
        if self._previous_epoch is None:
            return network
        return between(self._previous_epoch.networks[model], network, self.epoch_drawn)

    # What the buttons and keys do

    def toggle(self) -> None:
        """Pause, or else play. The trained run that a page opens with is played from its start."""
        if self.playing:
            self.pause()
            return
        scene = self.store.scene
        if scene.training.starts_again(scene.experiment):
            self.reset()
        self.play()

    def play(self, goal: int | None = None) -> None:
        """Train until the epoch `goal`, or else until the experiment's limit."""
        if self.playing or not self._check_can_train():
            return
        self.goal = goal
        if goal is None:
            self._raise_a_reached_limit()
        self.playing = True
        # The first epoch is due at once.
        self._epochs_due = 1.0
        self._last_frame_time = self.store.clock.now()
        self._frames.start(FRAME_MS)
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._stop_playing()
            self.models.cancel_training()
            self.changed.emit()

    def step(self) -> None:
        """Train for one epoch."""
        self.pause()
        if self._check_can_train() and not self.busy:
            self.models.train(1)

    def step_back(self) -> None:
        self.go_to(max(self.store.scene.experiment.epoch - 1, 0))

    def step_by(self, direction: int) -> None:
        """Go one epoch forward for a positive direction, and else one back."""
        if direction > 0:
            self.step()
        else:
            self.step_back()

    def go_to(self, epoch: int, source: QWidget | None = None) -> None:
        """Go to an epoch.

        Moves that one control, the `source`, makes in quick succession are one undo step.
        """
        self.pause()
        experiment = self.store.scene.experiment
        if epoch != experiment.epoch:
            moved = replace(experiment, epoch=epoch, checkpoint=None)
            self.store.edit(lambda scene: scene.with_experiment(moved), source, repeats=source is not None)

    def reset(self) -> None:
        """Go back to the first weights."""
        self.store.edit(lambda scene: scene.with_experiment(scene.training.restart(scene.experiment)))

    def stop_replay(self) -> None:
        """End a long replay at the epoch that it has reached."""
        reached = self.models.replayed
        if reached is not None:
            self._stop_playing()
            self.store.edit(lambda scene: scene.with_experiment(reached.experiment))

    def close(self) -> None:
        """Stop everything that moves or computes."""
        self._stop_all_motion()
        self.models.close()

    # Pacing

    def _check_can_train(self) -> bool:
        """Whether the data can be trained on. If it cannot, the person is told why."""
        can_train = self.snapshot.data.can_train
        if not can_train:
            self.store.notify(Message("Training needs points of at least two classes."))
        return can_train

    def _raise_a_reached_limit(self) -> None:
        """If the run stands at its epoch limit, give it another round of epochs."""
        scene = self.store.scene
        experiment = scene.experiment
        if experiment.epoch_limit is not None and experiment.epoch >= experiment.epoch_limit:
            limit = min(experiment.epoch + scene.training.round_of_epochs, MAX_EPOCHS)
            self.store.show(scene.with_experiment(replace(experiment, epoch_limit=limit)))

    def _last_epoch(self, snapshot: Snapshot) -> int:
        """The epoch at which Play stops."""
        if self.goal is not None:
            return self.goal
        return snapshot.experiment.epoch_limit or MAX_EPOCHS

    def _frame(self) -> None:
        now = self.store.clock.now()
        elapsed = min(now - self._last_frame_time, LONGEST_FRAME_SECONDS)
        self._last_frame_time = now
        snapshot = self.snapshot
        if self.busy or not snapshot.data.can_train:
            return
        self._epochs_due += self._epochs_in(elapsed)
        if self._epochs_due >= 1:
            epochs_left = self._last_epoch(snapshot) - snapshot.epoch
            epochs = min(int(self._epochs_due), epochs_left)
            self._epochs_due %= 1
            self.models.train(epochs, deadline=now + _TRAINING_SECONDS_PER_FRAME)
        elif self._previous_epoch is not None:
            self.changed.emit()

    def _epochs_in(self, seconds: float) -> float:
        """How many epochs so much time is worth at the chosen speed."""
        scene = self.store.scene
        speed = SPEEDS[scene.run_options.speed]
        if speed is None:
            # At full speed, only the frame's deadline limits the training.
            return MAX_EPOCHS
        return speed * scene.training.epochs_per_second(self.snapshot.epoch) * seconds

    def _note_arrival(self, snapshot: Snapshot, previous_epoch: Snapshot | None) -> None:
        """Glide to a snapshot that is one epoch on, and stop at the end of the run."""
        self._previous_epoch = previous_epoch if self.playing and self.glides else None
        if snapshot.diverged or snapshot.epoch >= self._last_epoch(snapshot):
            self._stop_playing()

    def _end_glide(self) -> None:
        self._previous_epoch = None

    def _stop_playing(self) -> None:
        self.playing = False
        self.goal = None
        self.store.click_is_training = False
        self._end_glide()
        self._frames.stop()

    def _stop_all_motion(self) -> None:
        self._stop_playing()
        self.animator.stop()
