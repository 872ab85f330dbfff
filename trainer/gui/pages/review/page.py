"""The Review page: a summary, the mistakes, the leaks and the sessions."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from trainer.gui.keys import Action
from trainer.gui.leaks.panel import LeaksPanel
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.pages.review.mistakes import MistakesTab
from trainer.gui.pages.review.scope_picker import ScopePicker
from trainer.gui.pages.review.sessions import SessionsTab, title_of
from trainer.gui.pages.review.summary import SummaryTab
from trainer.gui.pages.review.tab import Tab
from trainer.gui.pages.review.transfer import Transfer
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments, button
from trainer.gui.widgets.layout import boxed, row
from trainer.gui.workers.runner import Runner
from trainer.practice.session import Session
from trainer.storage.history.sessions import Scope, StoredSession

_TABS = ("summary", "mistakes", "leaks", "sessions")


class ReviewPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
    ) -> None:
        super().__init__()
        self.tabs = Segments("Review", [(name, name.capitalize()) for name in _TABS])
        self.tabs.chosen.connect(self.show_tab)
        self.picker = ScopePicker(logbook, session)
        self.picker.changed.connect(self.refresh)
        self.transfer = Transfer(prefs, runner, logbook, notices, self)
        self.toolbar = boxed(row(self.tabs, self.picker))
        shared = (prefs, runner, logbook, notices, links)
        self._builders: dict[str, Callable[[], QWidget]] = {
            "summary": lambda: SummaryTab(prefs, runner, logbook, links, self.show_tab),
            "mistakes": lambda: MistakesTab(*shared, session, self._data_button()),
            "leaks": lambda: LeaksPanel(*shared),
            "sessions": lambda: self._connect(SessionsTab(*shared, session, self._data_button())),
        }
        self._built: dict[str, QWidget] = {}
        self._tabs = QStackedLayout(self)
        logbook.reloaded.connect(lambda: self.picker.choose("all"))
        # The history's notice changes when waiting or recovered hands reach the file.
        self.refresh_on(logbook.changed, prefs.settings_changed, notices.changed)

    def refresh(self) -> None:
        name = self.tabs.value()
        # Leaks are drawn from all sessions.
        self.picker.setVisible(name != "leaks")
        tab = self.tab(name)
        self._tabs.setCurrentWidget(tab)
        if isinstance(tab, Tab):
            tab.show_scope(self.picker.scope)

    def act(self, action: Action) -> None:
        if isinstance(tab := self._tabs.currentWidget(), MistakesTab):
            tab.look_into(action)

    def may_close(self) -> bool:
        for job in self.findChildren(LongJob):
            if job.is_running and not job.was_stopped:
                job.ask_to_quit()
                return False
        return True

    def show_tab(self, name: str) -> None:
        self.tabs.set_value(name)
        self.refresh()

    def tab(self, name: str) -> QWidget:
        """Each is built when it is first wanted."""
        if name not in self._built:
            self._built[name] = self._builders[name]()
            self._tabs.addWidget(self._built[name])
        return self._built[name]

    def _connect(self, sessions: SessionsTab) -> SessionsTab:
        sessions.opened.connect(self._open_session)
        sessions.renamed.connect(self._rename_scope)
        sessions.deleted.connect(self._leave_scope)
        return sessions

    def back_up(self) -> None:
        self.transfer.ask_back_up()

    def restore(self) -> None:
        self.transfer.ask_restore()

    def export_log(self, *, mistakes: bool = False) -> None:
        """Export the sessions in view."""
        self.transfer.ask_export(self.picker.scope, self.picker.title, mistakes=mistakes)

    def _data_button(self) -> QWidget:
        made = button("Export", role="choice")
        made.setMenu(menu := QMenu(made))
        menu.addAction("Export every hand of these sessions…", lambda: self.export_log())
        menu.addAction("Export all their mistakes…", lambda: self.export_log(mistakes=True))
        menu.addSeparator()
        menu.addAction("Back up everything…", lambda: self.transfer.ask_back_up())
        menu.addAction("Restore a backup…", lambda: self.transfer.ask_restore())
        return made

    def _open_session(self, session: StoredSession) -> None:
        self.tabs.set_value("summary")
        self.picker.pick(Scope(session=session.uid), title_of(session))

    def _rename_scope(self, uid: str, title: str) -> None:
        if self.picker.scope.session == uid:
            self.picker.pick(self.picker.scope, title)

    def _leave_scope(self, uid: str) -> None:
        if self.picker.scope.session == uid:
            self.picker.choose("all")
