"""A `Table` made visible and playable."""

from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from trainer.gui.context import AppContext
from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.table.card_row import CardRow, Face
from trainer.gui.table.glass import Glass
from trainer.gui.table.other_hands import OtherHands
from trainer.gui.table.remarks import Remark, best_to_show, remark_on, result_of
from trainer.gui.table.verdict_bar import ResultLine, VerdictBar
from trainer.gui.why.decision import Decision, look_into
from trainer.gui.widgets.controls import KeyButton
from trainer.gui.widgets.layout import column, row
from trainer.practice.record import Kind, Mode, Stake
from trainer.practice.table import Phase, Round
from trainer.rules.cards import HAND_SIZE, HOLD_ALL, Hand
from trainer.storage.settings import ANIMATION_MS

#: Shares of the height for the glass and for the cards: with one hand, and with several.
_SHARES = {False: (190, 262), True: (262, 190)}
_IN_USE = {
    QEvent.Type.Show: True,
    QEvent.Type.WindowActivate: True,
    QEvent.Type.Hide: False,
    QEvent.Type.WindowDeactivate: False,
}


class Machine(QWidget):
    """It holds, draws, grades and saves by itself. Its page decides what is dealt next."""

    #: Deal was pressed with no hand in play.
    deal_requested = Signal()
    #: A round has been both drawn and graded. Once for each, even if another is on the table.
    graded = Signal(object)
    changed = Signal()

    def __init__(self, context: AppContext, *, hints: bool = True) -> None:
        super().__init__()
        self.context, self._hints = context, hints
        self.table = context.new_table()
        self.table.stopwatch.set_running(False)
        #: What the table says while it is empty, and what the big button says between hands.
        self.idle_remark, self.deal_caption = Remark(""), "Deal"
        self._awaited: list[Round] = []
        self._previous: Round | None = None
        self._turned: tuple[Round | None, bool] = (None, False)
        self.glass, self.others = Glass(context.runner), OtherHands()
        self.result, self.card_row, self.verdict = ResultLine(), CardRow(), VerdictBar()
        self.buttons = {
            action: KeyButton(text, partial(self.act, action), role)
            for action, text, role in (
                (Action.HINT, "Hint", ""),
                (Action.ALL_HOLDS, "All 32 holds", ""),
                (Action.WHY, "Why?", ""),
                (Action.MISCLICK, "Mis-click", ""),
                (Action.DEAL, "Deal", "primary"),
            )
        }
        *helpers, deal = self.buttons.values()
        deal.setFixedSize(210, 44)
        self.buttons[Action.HINT].setMinimumWidth(122)
        self.buttons[Action.MISCLICK].setCheckable(True)
        self._column = column(
            row((self.glass, 1), (self.others, 2), spacing=10),
            (self.result, 28),
            self.card_row,
            (self.verdict, 72),
            row(*helpers, None, deal),
        )
        self.setLayout(self._column)
        self.buttons[Action.HINT].setVisible(hints)
        self.card_row.toggled.connect(lambda place: self.act(HOLD_ACTIONS[place]))
        context.settings_changed.connect(self.refresh)
        context.answer_shown.connect(self._saw_answer)
        self.refresh()

    def deal(
        self,
        stake: Stake,
        mode: Mode,
        cards: Hand | None = None,
        kind: Kind = Kind.ENTERED,
        topic: str = "",
    ) -> Round:
        self._previous = self.table.round
        round_ = self.table.deal(stake, mode, cards, kind, topic)
        self._awaited.append(round_)
        self.context.ask_solver(self.table, round_, self.refresh)
        self.refresh()
        return round_

    def clear(self) -> None:
        """Leave any open round, and turn the cards face down."""
        round_ = self.table.open_round
        self.table.leave()
        self.table.round = self._previous = None
        if round_ and round_.record:
            outcomes = round_.stake.outcomes(round_.deal, round_.held, round_.upcoming)
            result = result_of(round_, outcomes, self.context)
            self.context.notify(f"Your open hand was played out. {result}.")
        self.refresh()

    def act(self, action: Action) -> None:
        round_ = self.table.round
        self.table.stopwatch.set_running(self.isVisible())
        if action in HOLD_ACTIONS:
            self.table.toggle(HOLD_ACTIONS.index(action))
        elif action not in self.buttons or not self.buttons[action].isEnabled():
            return
        elif action is Action.DEAL and not self.table.open_round:
            self.deal_requested.emit()
        elif action is Action.DEAL:
            self.table.draw()
        elif action is Action.HINT:
            self.table.hint()
        elif action is Action.MISCLICK:
            self._toggle_misclick()
        elif round_:
            look_into(Decision.of(round_), action, self.context, self)
        self.refresh()

    def refresh(self) -> None:
        """Show the table as it stands. Call it after acting on `table` directly."""
        round_ = self.table.round
        self.table.thresholds = self.context.settings.thresholds
        stake = round_.stake if round_ else self.context.stake
        self.others.setVisible(stake.hands > 1)
        for place, share in zip((0, 2), _SHARES[stake.hands > 1], strict=True):
            self._column.setStretch(place, share)
        if round_:
            self._show_round(round_)
        else:
            self.glass.show_stake(stake, ())
            self.others.show_hands(stake, [[None] * HAND_SIZE] * (stake.hands - 1), ())
            self.result.show_result("", won=False)
            self.card_row.show_faces([Face()] * HAND_SIZE)
            self.verdict.show_remark(self.idle_remark)
        self._show_buttons(round_)
        self.changed.emit()
        ready = [r for r in self._awaited if r.phase is Phase.DRAWN and r.verdict]
        self._awaited = [
            r for r in self._awaited if r not in ready and (r.is_open or r.awaits_solver)
        ]
        for finished in ready:
            self.graded.emit(finished)

    def _show_round(self, round_: Round) -> None:
        stake, keys, drawn = round_.stake, self.context.keys, round_.phase is Phase.DRAWN
        held = [bool(round_.held >> place & 1) for place in range(HAND_SIZE)]
        hands = round_.finals if drawn else [round_.deal]
        played = (round_.held, round_.upcoming) if drawn else (HOLD_ALL, round_.upcoming[:1])
        outcomes = stake.outcomes(round_.deal, *played)
        self.glass.show_stake(stake, outcomes, tallied=drawn and stake.hands > 1)
        if drawn:
            self.others.show_hands(stake, hands[1:], outcomes[1:])
        else:
            kept = [card if keep else None for card, keep in zip(round_.deal, held, strict=True)]
            self.others.show_hands(stake, [kept] * (stake.hands - 1), ())
        won = bool(drawn and round_.record and round_.record.payout_coins)
        self.result.show_result(result_of(round_, outcomes, self.context), won=won)
        self.verdict.show_remark(remark_on(round_, self.context))

        # After the draw, a best card that was thrown away is shown in the verdict instead.
        best = (best_to_show(round_) or 0) & (round_.held if drawn else -1)
        can_hold = round_.phase in (Phase.HOLDING, Phase.STOPPED)
        self.card_row.show_faces(
            [
                Face(card, stake.game.deck, held[n], bool(best >> n & 1), keys[hold] * can_hold)
                for n, (card, hold) in enumerate(zip(hands[0], HOLD_ACTIONS, strict=True))
            ]
        )
        if self._turned != (round_, drawn):
            self._turned = (round_, drawn)
            fresh = [place for place in range(HAND_SIZE) if not (drawn and held[place])]
            self.card_row.turn_over(fresh, ANIMATION_MS[self.context.settings.animation])

    def _show_buttons(self, round_: Round | None) -> None:
        phase = round_.phase if round_ else None
        revealed = round_ is not None and best_to_show(round_) is not None
        may_help = self._hints and round_ is not None and round_.mode is not Mode.TEST
        enabled = {
            Action.HINT: may_help and phase in (Phase.HOLDING, Phase.STOPPED),
            Action.ALL_HOLDS: revealed,
            Action.WHY: revealed,
            Action.MISCLICK: self._markable() is not None,
            Action.DEAL: True,
        }
        for action, key_button in self.buttons.items():
            if key_button.hasFocus() and not enabled[action]:
                self.setFocus()  # Or Qt would pass it, and Space with it, to the next button.
            key_button.setEnabled(enabled[action])
            key_button.set_key(self.context.keys[action])
        self.buttons[Action.HINT].setText("Hold best" if phase is Phase.STOPPED else "Hint")
        self.buttons[Action.MISCLICK].setChecked(bool(round_ and round_.misclick))
        self.buttons[Action.DEAL].setText("Draw" if self.table.open_round else self.deal_caption)

    def _markable(self) -> Round | None:
        """A double tap deals past a slip, so the last hand can be marked until the next choice."""
        rounds = (self.table.round, self._previous)
        return next((round_ for round_ in rounds if round_ and round_.record), None)

    def _toggle_misclick(self) -> None:
        if round_ := self._markable():
            self.table.set_misclick(round_, not round_.misclick)
            if round_ is not self.table.round:
                state = "is marked a mis-click" if round_.misclick else "counts again"
                self.context.notify(f"Your last hand {state}.")

    def _saw_answer(self, cards: Hand) -> None:
        if self._hints and self.table.round and self.table.round.phase is Phase.HOLDING:
            self.table.saw_answer(cards)
            self.refresh()

    def event(self, event: QEvent) -> bool:
        """Time counts only while the table is in view, and no dialog or other program is in use."""
        if (running := _IN_USE.get(event.type())) is not None:
            self.table.stopwatch.set_running(running and self.isVisible())
        return super().event(event)
