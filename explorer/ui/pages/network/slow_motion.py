"""One training step in five captioned phases, with its real numbers."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.inspection import StepTrace, trace_step
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.network.readings import Flow, read_phase, read_step_flow
from explorer.topics.network.state import NETWORK_OPTIONS, PHASES, ChosenUnit
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import option
from explorer.ui.live.jobs import Job
from explorer.ui.live.panel import Context
from explorer.ui.live.player import Player
from explorer.ui.pages.network.inside import DiagramCard
from explorer.ui.pages.network.unit_sum import input_pager
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.table import Cell, Column, NumberTable

_PHASE = option(NETWORK_OPTIONS, lambda options: options.phase)
_PHASE_NAMES = (
    Message("Forward"),
    Message("Loss"),
    Message("Error at the output"),
    Message("Backward"),
    Message("Update"),
)


def turn_phase(player: Player, by: int) -> None:
    """Past the last phase the step is really taken; before the first, it is taken back."""
    player.pause()
    phase = _PHASE.get(player.store.scene) + by
    if phase < 0 and player.store.scene[EXPERIMENT].epoch == 0:
        return
    if not 0 <= phase < PHASES:
        player.step_by(by)
    player.store.edit(lambda scene: _PHASE.set(scene, phase % PHASES))


class _Tracer:
    """Works out the coming step for a card. A large one takes a while, and then the card is drawn again."""

    def __init__(self, card: Card) -> None:
        self._card, self._job = card, Job(card, card.store.clock)
        self._asked: object = None
        self._trace: StepTrace | None = None
        self._asking = False

    def trace(self, scene: Scene) -> StepTrace | None:
        snapshot, model = self._card.player.snapshot, scene[NETWORK_OPTIONS].model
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
        if not self._asking and self._card.isVisible():
            self._card.refresh()


class StepDiagramCard(DiagramCard):
    id = "step"
    title = Message("Backpropagation")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tracer = _Tracer(self)

    def flow(self, scene: Scene) -> Flow:
        trace = self._tracer.trace(scene)
        return (
            read_step_flow(self.player.snapshot, trace, _PHASE.get(scene), scene.cover)
            if trace
            else super().flow(scene)
        )


class PhaseCard(Card):
    id = "phase"
    title = Message("Slow motion")
    zoom = 1.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, self._tracer = self.look, _Tracer(self)
        self.words, self.table = (
            caption(look),
            NumberTable(look, self.title, size=max(look.small, look.px(17))),
        )
        buttons = group(
            self.when(lambda scene: _PHASE.get(scene) == PHASES - 1, group(input_pager(self))),
            Button(
                look,
                "‹ " + look.tr("Back"),
                lambda: turn_phase(self.player, -1),
                Message("Previous phase (Shift+S)"),
                26,
            ),
            Button(
                look,
                look.tr("Next") + " ›",
                lambda: turn_phase(self.player, 1),
                Message("Next phase (S)"),
                26,
            ),
        )
        self.lay_out(column(self.words, (self.table, 1), gap=1), self.control(buttons), down=4)

    def draw(self, scene: Scene) -> None:
        snapshot, trace, number = self.player.snapshot, self._tracer.trace(scene), _PHASE.get(scene)
        self.heading.title.show_text(f"{number + 1}/{PHASES}  {self.look.say(_PHASE_NAMES[number])}")
        self.heading.title.fit_text()
        if trace is None:
            self.words.show_text(
                "…" if snapshot.data.can_train else Message("Training needs points of at least two classes.")
            )
            self.table.show_columns([])
            return
        phase = read_phase(snapshot, trace, number, ChosenUnit.of(scene.states, scene.view))
        self.words.show_text(phase.words)
        columns = [Column("", [Cell(name, muted=True) for name, _ in phase.rows], 1.3, LEFT)]
        for index, heading in enumerate(phase.headings):
            columns.append(
                Column(heading, [Cell(row[1][index], bold=row is phase.rows[-1]) for row in phase.rows])
            )
        self.table.show_columns([*columns, Column("", [], max(8.01 - len(columns), 0.01))])

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
