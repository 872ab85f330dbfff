"""Review: how good the player is, the hands that they played, and their sessions."""

from PySide6.QtWidgets import QMenu

from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.habit_list import HabitList
from trainer.gui.level.headline import LevelHeadline
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.review.hands import HandsView
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.pages.review.scope_picker import ScopePicker
from trainer.gui.pages.review.sessions import SessionsView
from trainer.gui.pages.review.transfer import Transfer
from trainer.gui.preferences import Preferences
from trainer.gui.tabbed_page import TabbedPage
from trainer.gui.widgets.controls import button
from trainer.gui.widgets.layout import GAP, column
from trainer.gui.workers.runner import Runner
from trainer.practice.session import Session

LEVEL, HANDS, SESSIONS = "Level", "Hands", "Sessions"


class ReviewPage(TabbedPage):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        levels: CurrentLevel,
    ) -> None:
        self.headline, self.habits = LevelHeadline(prefs, levels), HabitList(prefs, levels, links)
        level = Page()
        level.toolbar = button("Take the exam", lambda: links.to_learn().show_exam())
        level.setLayout(column(self.headline, (self.habits, 1), spacing=GAP))
        self.picker = ScopePicker(logbook, session)
        services = prefs, runner, logbook, notices, links, session, self.picker
        self.hands, self.sessions = HandsView(*services), SessionsView(*services)
        super().__init__({LEVEL: level, HANDS: self.hands, SESSIONS: self.sessions})
        self.transfer = Transfer(prefs, runner, logbook, notices, self)
        self.sessions.export_button.setMenu(menu := QMenu(self))
        menu.addAction("Every hand of these sessions…", lambda: self.export_log())
        menu.addAction("Their mistakes in Play…", lambda: self.export_log(mistakes=True))
        if self.toolbar and (tools := self.toolbar.layout()):
            tools.addWidget(self.picker)
        self.sessions.opened.connect(self._show_every_hand)
        self.show_view(LEVEL)

    def show_view(self, caption: str) -> None:
        super().show_view(caption)
        if self.picker.parent():  # It has none until the toolbar is built.
            self.picker.setVisible(caption != LEVEL)

    def may_close(self) -> bool:
        if job := LongJob.running_in(self):
            job.ask_to_quit()
        return job is None

    def show_mistakes(self) -> None:
        self.picker.choose("all")
        self.hands.show_all(mistakes_only=True)
        self.show_view(HANDS)

    def back_up(self) -> None:
        self.transfer.ask_back_up()

    def restore(self) -> None:
        self.transfer.ask_restore()

    def export_log(self, *, mistakes: bool = False) -> None:
        """Export the sessions that are chosen."""
        self.transfer.ask_export(self.picker.scope, self.picker.title, mistakes=mistakes)

    def _show_every_hand(self) -> None:
        self.hands.show_all(mistakes_only=False)
        self.show_view(HANDS)
