"""A `Table` made visible and playable."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.table.buttons import MachineButton
from trainer.gui.table.card_row import Face
from trainer.gui.table.effects import Effects
from trainer.gui.table.pays import PayWords
from trainer.gui.table.remarks import Remark, remark_on
from trainer.gui.table.result import result_of
from trainer.gui.table.scene import FACE_DOWN, Seat, scene_of
from trainer.gui.table.stage import Stage
from trainer.gui.table.verdict_bar import VerdictBar
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, KeyButton
from trainer.gui.widgets.layout import boxed, column, row
from trainer.gui.widgets.painting import RIGHT
from trainer.gui.workers.runner import Runner
from trainer.practice.record import Mode, Stake
from trainer.practice.round import Phase, Round
from trainer.practice.table import Table
from trainer.rules.cards import HAND_SIZE, Card, card_label

_IN_USE = {
    QEvent.Type.Show: True,
    QEvent.Type.WindowActivate: True,
    QEvent.Type.Hide: False,
    QEvent.Type.WindowDeactivate: False,
}


class TableView(QWidget):
    """It holds and draws. Its page decides what is dealt next."""

    #: Deal was pressed with no hand in play.
    deal_requested = Signal()
    changed = Signal()

    def __init__(
        self,
        table: Table,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        links: Links,
        console: QWidget | None = None,
    ) -> None:
        """A `console`, with the meters, goes beside the Deal button."""
        super().__init__()
        self._prefs, self._notices, self._links, self.table = prefs, notices, links, table
        self.table.stopwatch.set_running(False)
        #: What the table shows and says while it is empty, and what the big button says then.
        self.idle_stake, self.idle_remark, self.deal_caption = prefs.stake, Remark(""), "Deal"
        #: Whether to say what an unpaid hand is, as only the first lesson does.
        self.names_hands = False
        self._open: Round | None = None
        #: Where there are levels, those played so far.
        self._climbed: Sequence[Seat] = ()
        self.stage, self.verdict = Stage(runner), VerdictBar()
        self.effects = Effects(self.stage, prefs, notices)
        #: For the game's name, when nothing else in the window has it.
        self.plate = ElidedLabel("", "heading")
        self.plate.setAlignment(RIGHT)
        helpers = {
            action: KeyButton(text, partial(self.act, action))
            for action, text in (
                (Action.HINT, "Hint"),
                (Action.ALL_HOLDS, "All 32 holds"),
                (Action.WHY, "Why?"),
                (Action.MISCLICK, "Mis-click"),
                (Action.CARD, "Chart"),
            )
        }
        helpers[Action.HINT].setMinimumWidth(122)
        helpers[Action.MISCLICK].setCheckable(True)
        helpers[Action.CARD].setCheckable(True)
        deal = MachineButton("Deal", partial(self.act, Action.DEAL), main=True)
        self.buttons: dict[Action, KeyButton | MachineButton] = {**helpers, Action.DEAL: deal}
        foot = row(*helpers.values(), (self.plate, 1), spacing=6)
        body = column((self.stage, 430), (self.verdict, 70), foot, spacing=6)
        if console:
            deck = boxed(row((console, 56), (deal, 14), spacing=6))
            deck.setMinimumHeight(40)
            body.insertWidget(1, deck, 46)
        else:
            deal.setFixedSize(190, 40)
            keeps_room = QSizePolicy()  # The tour hides it, and nothing must move.
            keeps_room.setRetainSizeWhenHidden(True)
            deal.setSizePolicy(keeps_room)
            foot.addWidget(deal)
        self.setLayout(body)
        helpers[Action.HINT].setVisible(table.hints)
        self.stage.toggled.connect(lambda place: self.act(HOLD_ACTIONS[place]))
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
        elif action is Action.CARD:
            self._prefs.update_settings(show_card=not self._prefs.settings.show_card)
        elif action is Action.MISCLICK:
            self._toggle_misclick()
        elif round_:
            self._links.look_into(Decision.of(round_), action, self)
        self.refresh()

    def set_deal_caption(self, caption: str) -> None:
        """What the big button says when there is nothing to draw."""
        self.deal_caption = caption
        self.buttons[Action.DEAL].setText("Draw" if self.table.open_round else caption)

    def refresh(self) -> None:
        """Show the table as it stands. Its page calls this when the session changes."""
        round_ = self.table.round
        left, self._open = self._open, self.table.open_round
        if left and left.record and round_ is None:
            result = result_of(left, self._prefs)
            self._notices.notify(f"Your open hand was played out. {result}.")
        stake = round_.stake if round_ else self.idle_stake
        pays = PayWords.of(stake, self._prefs.machine, self._prefs.settings.currency)
        if round_:
            self._show_round(round_, pays)
        else:
            self._show_empty(stake, pays)
        self.verdict.show_remark(remark_on(round_, self._prefs) if round_ else self.idle_remark)
        self._show_buttons(round_)
        self.changed.emit()
        self.effects.follow(round_, pays, self.verdict.remark)

    def _show_empty(self, stake: Stake, pays: PayWords) -> None:
        self._climbed = ()
        self.stage.glass.show_spot(stake.spot, (), pays=pays)
        self.stage.show_scene(scene_of(stake.visible.spot, [FACE_DOWN] * stake.hands), stake.game)
        self.stage.result.show_result("")
        self.stage.show_faces([Face()] * HAND_SIZE, self._prefs.keys)

    def _show_round(self, round_: Round, pays: PayWords) -> None:
        stake, stage, outcomes = round_.shown_stake, self.stage, round_.outcomes
        is_drawn = round_.phase is Phase.DRAWN
        if not round_.kind.is_wagered:
            self._climbed = ()
        if is_drawn:
            scene = scene_of(stake.spot, round_.finals, outcomes, self._climbed, pays)
            cards, self._climbed = scene.seats[scene.main].cards, scene.seats[: scene.main + 1]
        else:
            cards = round_.deal
            kept = [card if round_.held >> n & 1 else None for n, card in enumerate(cards)]
            scene = scene_of(stake.spot, [kept] * stake.hands, (), self._climbed)
        stage.show_scene(scene, stake.game)
        stage.glass.show_spot(stake.spot, outcomes, pays=pays, tallied=is_drawn and stake.hands > 1)
        result = result_of(round_, self._prefs, self.names_hands)
        won = bool(scene.seats[scene.main].win) if stake.hands == 1 else round_.has_won
        stage.result.show_result(result, scene.news, won=won)
        stage.show_faces(_faces(round_, cards), self._prefs.keys)

    def _show_buttons(self, round_: Round | None) -> None:
        phase = round_.phase if round_ else None
        revealed = round_ is not None and round_.shown_best is not None
        may_help = self.table.hints and round_ is not None and round_.mode is not Mode.TEST
        enabled = {
            Action.HINT: may_help and phase in (Phase.HOLDING, Phase.STOPPED),
            Action.ALL_HOLDS: revealed,
            Action.WHY: revealed,
            Action.MISCLICK: self.table.markable is not None,
            Action.CARD: True,
            Action.DEAL: True,
        }
        for action, key_button in self.buttons.items():
            if key_button.hasFocus() and not enabled[action]:
                self.setFocus()  # Or Qt would pass it, and Space with it, to the next button.
            key_button.setEnabled(enabled[action])
            key_button.set_key(self._prefs.keys[action])
        self.buttons[Action.HINT].setText("Hold best" if phase is Phase.STOPPED else "Hint")
        self.buttons[Action.CARD].setChecked(self._prefs.settings.show_card)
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


def _faces(round_: Round, cards: Sequence[Card | None]) -> list[Face]:
    """After the draw a place may have a new card, so a best card that was thrown away is named."""
    can_hold = round_.phase in (Phase.HOLDING, Phase.STOPPED)
    starred, misheld, faces = round_.starred, round_.misheld, []
    for place, card in enumerate(cards):
        is_held, mistake = bool(round_.held >> place & 1), ""
        if misheld >> place & 1:
            mistake = "Not best" if is_held else f"Threw {card_label(round_.deal[place])}"
        is_best = bool(starred >> place & 1)
        faces.append(Face(card, round_.stake.game.deck, is_held, can_hold, is_best, mistake))
    return faces
