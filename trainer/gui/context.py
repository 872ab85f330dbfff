"""What the pages share: the game, the settings, the history, the credits and the runner."""

import random
import threading
import uuid
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from trainer import api, figures
from trainer.errors import InputError
from trainer.gui import theme
from trainer.gui.jobs import best_return
from trainer.gui.keys import Action, action_for, bindings
from trainer.gui.runner import Lane, Runner, Task
from trainer.practice.clock import Clock
from trainer.practice.grading import grade
from trainer.practice.record import HandRecord, Stake
from trainer.practice.table import Round, Table
from trainer.rules.cards import Hand, Hold
from trainer.rules.library import DEFAULT_GAME
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.history import History
from trainer.storage.settings import SettingsFile

if TYPE_CHECKING:
    from trainer.gui.page import Page
    from trainer.solver.hand import Solution

STARTING_CREDITS_MICROS = 200 * figures.MICROS_PER_UNIT
TOP_UP_WAGERS = 80
_SAVE_SETTINGS_MS, _RETRY_SAVES_MS = 300, 3000


def solve(deal: Hand, spot: Spot) -> "Solution":
    """For worker threads only: the first call loads the solver."""
    from trainer.solver.hand import Solution

    return Solution(deal, spot)


def graded(record: HandRecord) -> HandRecord:
    """The hand with a verdict, if it was saved without one. For worker threads only."""
    if record.verdict:
        return record
    solution = solve(record.deal, record.stake.spot)
    return replace(record, verdict=grade(solution, record.chosen, record.played))


class AppContext(QObject):
    settings_changed = Signal()
    #: The current game or the coins bet changed.
    game_changed = Signal()
    #: `game_return` arrived.
    return_changed = Signal()
    #: A hand was saved or changed, hands were deleted, or a session began.
    history_changed = Signal()
    #: Time to clear the tables: a hand left on one could be saved into the old session again.
    session_ending = Signal()
    #: A user paytable was saved or deleted.
    games_changed = Signal()
    credits_changed = Signal()
    notices_changed = Signal()
    #: A test began or ended.
    testing_changed = Signal()
    #: The data is about to be replaced by a backup; then it has been.
    reloading = Signal()
    reloaded = Signal()
    #: The player was shown these cards solved.
    answer_shown = Signal(object)
    #: A passing remark for the player.
    notified = Signal(str)

    #: Set by the window: go to a page by name, and return it.
    open_page: Callable[[str], "Page"]

    def __init__(self, home: Path, rng: random.Random, clock: Clock) -> None:
        super().__init__()
        self.home, self.rng, self.clock = home, rng, clock
        self.runner = Runner()
        #: Lasting messages for the banner, by their source.
        self.notices: dict[str, str] = {}
        #: While a test is on, nothing may give an answer away.
        self.testing = False
        #: The current game's return at the coins bet; None while it is being worked out.
        self.game_return: Fraction | None = None
        self._return_task = Task(self.runner, self)
        self._settings_file = SettingsFile(home)
        self._settings_timer = QTimer(self, singleShot=True, interval=_SAVE_SETTINGS_MS)
        self._settings_timer.timeout.connect(self._save_settings_soon)
        self._settings_lock = threading.Lock()
        self._retry_timer = QTimer(self, interval=_RETRY_SAVES_MS)
        self._retry_timer.timeout.connect(self._retry_saves)
        self._load()

    def _load(self) -> None:
        self.settings = self._settings_file.load()
        self._settings_unsaved = False
        self.set_notice("settings", self._settings_file.notice)
        theme.apply(self.settings)
        try:
            self.game = api.load_game(self.settings.game)
        except InputError as error:
            self.game = api.load_game(DEFAULT_GAME)
            self.set_notice("game", f"Your last game could not be opened. {error}")
        self.history = History(self.home)
        self.set_notice("history", self.history.notice)
        self.session = uuid.uuid4().hex
        stored = self.history.credits_micros
        self.credits_micros = STARTING_CREDITS_MICROS if stored is None else stored

    def start(self) -> None:
        """Begin the background work, once the window is up."""
        self._retry_timer.start()
        self._prepare_game()
        self.runner.grade(lambda: None, lambda _: self._grade_leftovers())

    def close(self) -> None:
        self._retry_timer.stop()
        self.save_settings()
        self.runner.close()
        self.history.close()

    def reload(self, replace_data: Callable[[], object]) -> None:
        """Close the stored data, let `replace_data` swap it, and open whatever is there then."""
        self.reloading.emit()
        self.save_settings()
        self.runner.analysis.end()  # It may have the history open.
        self.history.close()
        try:
            replace_data()
        finally:
            self._load()
            self.start()
            for signal in (
                self.reloaded, self.settings_changed, self.games_changed, self.game_changed,
                self.history_changed, self.credits_changed,
            ):  # fmt: skip
                signal.emit()

    # Settings and the game

    @property
    def spot(self) -> Spot:
        return Spot(self.game, self.settings.coins)

    @property
    def stake(self) -> Stake:
        settings = self.settings
        return Stake(self.game, settings.coins, settings.denomination_cents, settings.hands)

    @property
    def keys(self) -> dict[Action, str]:
        return bindings(self.settings.keys)

    def action_for(self, event: QKeyEvent) -> Action | None:
        return action_for(event, self.keys)

    def update_settings(self, **changes: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings == before:
            return
        self._settings_unsaved = True
        self._settings_timer.start()
        theme.apply(self.settings)
        if self.settings.coins != before.coins:
            self._prepare_game()
            self.game_changed.emit()
        if changes.keys() - {"page", "window", "game", "open_test"}:
            self.settings_changed.emit()

    def save_settings(self) -> None:
        """Save at once. Changes are otherwise saved by a worker, as the disk can be slow."""
        self._settings_timer.stop()
        self.set_notice("unsaved", self._write_settings())

    def _save_settings_soon(self) -> None:
        if self._settings_unsaved:
            show = partial(self.set_notice, "unsaved")
            self.runner.write(self._write_settings, show)

    def _write_settings(self) -> str:
        """From any thread. Returns what went wrong, if anything."""
        with self._settings_lock:
            unsaved, self._settings_unsaved = self._settings_unsaved, False
            try:
                if unsaved:
                    self._settings_file.save(self.settings)
            except OSError as error:
                self._settings_unsaved = True
                return f"Settings cannot be saved just now: {error.strerror}."
        return ""

    def set_game(self, game: Paytable) -> None:
        """Play this game. One with no id lasts only until the trainer closes."""
        if (game, game.name, game.id) != (self.game, self.game.name, self.game.id):
            self.game = game
            self.set_notice("game", "")
            self._prepare_game()
            self.game_changed.emit()
        if game.id:
            self.update_settings(game=game.id)

    def _prepare_game(self) -> None:
        """Grading gets ready first, with the cores to itself."""
        spot = self.spot

        def show_return(value: Fraction) -> None:
            self.game_return = value
            self.return_changed.emit()

        def find_return(_solution: "Solution") -> None:
            self._return_task.ask(best_return, lambda: (self.spot,), show_return)

        self.game_return = None
        self._return_task.cancel()
        self.runner.grade(lambda: solve((0, 4, 8, 12, 16), spot), find_return)

    # Hands and credits

    def new_table(self) -> Table:
        return Table(self.rng, self.clock, self.save_hand, lambda: self.session)

    def ask_solver(self, table: Table, round_: Round, answered: Callable[[], object]) -> None:
        """Have a round graded. The answer goes to that round, whatever is on the table by then."""
        stake, by_chart = round_.stake, self.settings.grade_by_chart

        def work() -> tuple["Solution", Hold | None]:
            solution = solve(round_.deal, stake.spot)
            if not by_chart:
                return solution, None
            from trainer.storage.charts import grading_chart

            chart = grading_chart(stake.spot)
            return solution, chart.hold(round_.deal) if chart else None

        def done(answer: tuple["Solution", Hold | None]) -> None:
            table.answer(round_, *answer)
            answered()

        def failed(error: Exception) -> None:
            table.answer_failed(round_)
            answered()
            self.runner.failed.emit(error)

        self.runner.grade(work, done, failed)

    def save_hand(self, record: HandRecord, previous: HandRecord | None) -> None:
        self.credits_micros += record.result_micros - (previous.result_micros if previous else 0)
        self.history.save(record, self.credits_micros)
        self.set_notice("history", self.history.notice)
        self.history_changed.emit()

    def top_up(self) -> None:
        """Add play money. It is no hand's payout, so it never counts as winnings."""
        amount = TOP_UP_WAGERS * self.stake.wager_micros
        self.credits_micros += amount
        self.history.set_credits(self.credits_micros)
        self.credits_changed.emit()
        self.notify(f"Added {self.money(amount)} of play money.")

    def new_session(self) -> None:
        self.session_ending.emit()
        self.session = uuid.uuid4().hex
        self.history_changed.emit()
        self.notify("A new session starts with your next hand.")

    def set_testing(self, testing: bool) -> None:
        if testing != self.testing:
            self.testing = testing
            self.testing_changed.emit()

    def _grade_leftovers(self) -> None:
        """Grade the hands that an earlier run saved before the solver answered."""
        history, session = self.history, self.session

        def save(records: list[HandRecord]) -> None:
            for record in records if history is self.history else ():
                self.save_hand(record, record)

        Task(self.runner, self, Lane.THREAD).ask(
            lambda: [graded(old) for old in history.ungraded() if old.session != session],
            tuple,
            save,
        )

    def _retry_saves(self) -> None:
        self.history.flush()
        self.set_notice("history", self.history.notice)
        self._save_settings_soon()

    # Words for the player

    def money(self, micros: figures.Number, *, signed: bool = False) -> str:
        return figures.money(micros, self.settings.currency, signed=signed)

    def cost(self, micros: figures.Number) -> str:
        return figures.cost(micros, self.settings.currency)

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def dismiss_notices(self) -> None:
        """Take down the news. A notice that hands cannot be saved stays until they can."""
        self.history.dismiss_notice()
        self.notices = {"history": self.history.notice}
        self.notices_changed.emit()

    def set_notice(self, source: str, text: str) -> None:
        """Show a lasting message in the banner, or with empty text take it down."""
        if self.notices.get(source, "") != text:
            self.notices[source] = text
            self.notices_changed.emit()
