"""A `Table` made visible and playable."""

from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner
from trainer.gui.table.card_row import CardRow, Face
from trainer.gui.table.glass import Glass
from trainer.gui.table.other_hands import OtherHands
from trainer.gui.table.remarks import Remark, best_to_show, remark_on, result_of
from trainer.gui.table.verdict_bar import ResultLine, VerdictBar
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import KeyButton
from trainer.gui.widgets.layout import column, row
from trainer.practice.record import Mode
from trainer.practice.table import Phase, Round, Table
from trainer.rules.cards import HAND_SIZE, HOLD_ALL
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
    """It holds and draws. Its page decides what is dealt next."""

    #: Deal was pressed with no hand in play.
    deal_requested = Signal()
    changed = Signal()

    def __init__(
        self, table: Table, prefs: Preferences, runner: Runner, notices: Notices, links: Links
    ) -> None:
        super().__init__()
        self._prefs, self._notices, self._links, self.table = prefs, notices, links, table
        self.table.stopwatch.set_running(False)
        #: What the table says while it is empty, and what the big button says between hands.
        self.idle_remark, self.deal_caption = Remark(""), "Deal"
        self._open: Round | None = None
        self._turned: tuple[Round | None, bool] = (None, False)
        self.glass, self.others = Glass(runner), OtherHands()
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
        self.buttons[Action.HINT].setVisible(table.hints)
        self.card_row.toggled.connect(lambda place: self.act(HOLD_ACTIONS[place]))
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
            self._links.look_into(Decision.of(round_), action, self)
        self.refresh()

    def refresh(self) -> None:
        """Show the table as it stands. Its page calls this when the session changes."""
        round_ = self.table.round
        left, self._open = self._open, self.table.open_round
        if left and left.record and round_ is None:
            outcomes = left.stake.outcomes(left.deal, left.held, left.upcoming)
            result = result_of(left, outcomes, self._prefs)
            self._notices.notify(f"Your open hand was played out. {result}.")
        stake = round_.stake if round_ else self._prefs.stake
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

    def _show_round(self, round_: Round) -> None:
        stake, keys, drawn = round_.stake, self._prefs.keys, round_.phase is Phase.DRAWN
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
        self.result.show_result(result_of(round_, outcomes, self._prefs), won=won)
        self.verdict.show_remark(remark_on(round_, self._prefs))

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
            self.card_row.turn_over(fresh, ANIMATION_MS[self._prefs.settings.animation])

    def _show_buttons(self, round_: Round | None) -> None:
        phase = round_.phase if round_ else None
        revealed = round_ is not None and best_to_show(round_) is not None
        may_help = self.table.hints and round_ is not None and round_.mode is not Mode.TEST
        enabled = {
            Action.HINT: may_help and phase in (Phase.HOLDING, Phase.STOPPED),
            Action.ALL_HOLDS: revealed,
            Action.WHY: revealed,
            Action.MISCLICK: self.table.markable is not None,
            Action.DEAL: True,
        }
        for action, key_button in self.buttons.items():
            if key_button.hasFocus() and not enabled[action]:
                self.setFocus()  # Or Qt would pass it, and Space with it, to the next button.
            key_button.setEnabled(enabled[action])
            key_button.set_key(self._prefs.keys[action])
        self.buttons[Action.HINT].setText("Hold best" if phase is Phase.STOPPED else "Hint")
        self.buttons[Action.MISCLICK].setChecked(bool(round_ and round_.misclick))
        self.buttons[Action.DEAL].setText("Draw" if self.table.open_round else self.deal_caption)

    def _toggle_misclick(self) -> None:
        if round_ := self.table.markable:
            self.table.set_misclick(round_, not round_.misclick)
            if round_ is not self.table.round:
                state = "is marked a mis-click" if round_.misclick else "counts again"
                self._notices.notify(f"Your last hand {state}.")

    def event(self, event: QEvent) -> bool:
        """Time counts only while the table is in view, and no dialog or other program is in use."""
        if (running := _IN_USE.get(event.type())) is not None:
            self.table.stopwatch.set_running(running and self.isVisible())
        return super().event(event)
