"""Motion and sound. They follow what the table shows, so they can give nothing else away."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.sound.cues import Cue
from trainer.gui.table.pays import PayWords
from trainer.gui.table.remarks import Remark
from trainer.gui.table.stage import Stage
from trainer.gui.table.wins import celebration_for
from trainer.practice.record import HandOrigin
from trainer.practice.round import Phase, Round
from trainer.rules.cards import HAND_SIZE
from trainer.storage.settings import ANIMATION_MS

#: The hands of drills and of the exam win nothing, so no win is celebrated.
_UNPAID = (HandOrigin.DRILLED, HandOrigin.EXAMINED, HandOrigin.SAMPLED)


class Effects(QObject):
    #: A win is to be counted up, over this many milliseconds.
    won = Signal(int)

    def __init__(self, stage: Stage, prefs: Preferences, notices: Notices) -> None:
        super().__init__(stage)
        self._stage, self._prefs, self._sound = stage, prefs, notices.sounded.emit
        self._round: Round | None = None
        self._held, self._is_drawn, self._has_buzzed = 0, False, False

    def follow(self, round_: Round | None, pays: PayWords, remark: Remark) -> None:
        """Mark whatever has happened since the last call."""
        if round_ is not self._round:
            self._round, self._held, self._is_drawn, self._has_buzzed = round_, 0, False, False
            self._stage.win_sign.end()
            if round_:
                self._turn(range(HAND_SIZE), Cue.DEAL)
            if round_ and round_.stake.spot.feature.display(round_.stake.spot).banner:
                self._sound(Cue.BONUS)
        if round_ is None:
            return
        if round_.held != self._held:
            self._sound(Cue.HOLD if round_.held & ~self._held else Cue.RELEASE)
            self._held = round_.held
        if round_.phase is Phase.DRAWN and not self._is_drawn:
            self._is_drawn = True
            self._turn([n for n in range(HAND_SIZE) if not round_.held >> n & 1], Cue.DRAW)
            if round_.stake.spot.feature.display(round_.stake.spot).draw_banner:
                self._sound(Cue.BONUS)
            if round_.record and round_.record.payout_coins and round_.kind not in _UNPAID:
                self._win(round_, round_.record.payout_coins, pays)
        if remark.is_mistake and not self._has_buzzed:
            self._has_buzzed = True
            self._sound(Cue.MISTAKE)

    @property
    def _turn_ms(self) -> int:
        return ANIMATION_MS[self._prefs.settings.animation]

    def _turn(self, places: Sequence[int], cue: Cue) -> None:
        self._stage.card_row.turn_over(places, self._turn_ms)
        self._sound(cue)

    def _win(self, round_: Round, coins: Fraction, pays: PayWords) -> None:
        spot, outcomes = round_.stake.spot, round_.outcomes
        line = max(set(outcomes), key=lambda outcome: spot.game.pay(outcome, spot.coins))
        celebration = celebration_for(
            coins / (spot.wager * len(outcomes)), spot.game.pay(line, spot.coins) / spot.coins
        )
        self._sound(celebration.cue)
        self.won.emit(celebration.turns * self._turn_ms)
        if celebration.has_sign:
            amount = pays.win(line, coins) + ("" if line in pays.metered else " COINS")
            self._stage.win_sign.begin(
                spot.game.lines[line].title, amount, celebration.turns * self._turn_ms
            )
