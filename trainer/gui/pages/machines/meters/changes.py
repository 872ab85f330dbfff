"""What to change in the player's chart as a meter rises."""

from trainer.app.machine_draft import MachineDraft
from trainer.app.machines import threshold_text
from trainer.app.meters import MeterAdvice, advice_sentence, meter_advice
from trainer.app.printing import machine_card
from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.meters import Meter
from trainer.strategy.charts.changes import Change, MeterCard

_COLUMNS = (
    Column("From", figures=True, tip="The amount on the meter from which to make the change."),
    Column("Change", stretch=True),
    Column("Example", tip="One such deal, with its new hold. Double-click it to see why."),
)
_ROW_PX, _HEADING_PX = 52, 42


class ChangesPanel(Panel):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        links: Links,
        draft: MachineDraft,
    ) -> None:
        self.sentence, self.limit = label("", "strong", wrap=True), label("", "small", wrap=True)
        self.grid = Grid("The changes", _COLUMNS, row_px=_ROW_PX)
        self.grid.setWordWrap(True)
        self.drill = button("Drill these changes", self._drill, "primary")
        self.print = button("Print the card…", self._print)
        top = row((self.sentence, 1), self.print, self.drill)
        super().__init__(top, self.grid, self.limit, margin=12)
        self._prefs, self._runner, self._notices, self._links = prefs, runner, notices, links
        self._draft, self._task = draft, Task(runner, self)
        self.grid.opened.connect(self._explain)

    def show_meter(self, meter: Meter | None) -> None:
        self.setVisible(meter is not None)
        self._task.cancel()
        self._show_changes([])
        self.sentence.setText("Working out what to change in your play…")
        if meter:
            self._task.ask(
                meter_advice, lambda: (self._draft.machine, meter), self._show, self._refuse
            )

    def _show(self, advice: MeterAdvice) -> None:
        card, machine = advice.card, self._draft.machine
        self.sentence.setText(advice_sentence(machine, advice, self._prefs.settings.currency))
        self._show_changes(
            [
                self._cells(card, change, applies=at < advice.changes_now)
                for at, change in enumerate(card.changes)
            ]
        )
        worst = self._prefs.cost(machine.hourly_micros(card.worst_loss))
        self.limit.setText(
            f"From {self._amount(card, card.low)} to {self._amount(card, card.high)}, this card "
            f"gives up at most {worst} an hour."
        )

    def _show_changes(self, rows: list[list[Cell]]) -> None:
        self.limit.clear()
        self.grid.show_rows(rows)
        self.grid.setFixedHeight(_HEADING_PX + _ROW_PX * len(rows))
        self.grid.setVisible(bool(rows))
        self.drill.setEnabled(bool(rows))

    def _cells(self, card: MeterCard, change: Change, *, applies: bool) -> list[Cell]:
        is_always, tone = change.from_jackpot <= card.low, "" if applies else "muted"
        start = "Any amount" if is_always else self._amount(card, change.from_jackpot)
        return [
            Cell(start if applies else f"{start}\nnot yet", tone=tone),
            Cell(change.text, tone=tone, tip=change.text),
            Cell(ShownHand(change.example.deal, card.report.spot.deck, change.example.hold)),
        ]

    def _amount(self, card: MeterCard, coins: int) -> str:
        return threshold_text(coins * card.coin, self._prefs.settings.currency)

    def _refuse(self, error: Exception) -> None:
        self.sentence.setText(str(error))
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)

    def _explain(self, at: int) -> None:
        if advice := self._task.answer:
            change = advice.card.changes[at]
            spot = self._draft.machine.spot
            if at >= advice.changes_now:
                spot = advice.card.spot_at(advice.card.high)
            decision = Decision(change.example.deal, spot, change.old_hold)
            self._links.look_into(decision, Action.WHY, self)

    def _drill(self) -> None:
        if advice := self._task.answer:
            self._links.to_learn().drill_meter_changes(advice.card)

    def _print(self) -> None:
        from trainer.gui.printing.dialog import PrintDialog

        asked = self._draft.machine, self._prefs.settings.currency
        PrintDialog(
            self, self._runner, self._notices, "A card to carry", machine_card, asked
        ).open()
