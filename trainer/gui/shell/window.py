"""The main window. It builds each page when it is first wanted."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from trainer import figures
from trainer.gui import theme
from trainer.gui.keys import Action, Presses, place_of
from trainer.gui.links import Place
from trainer.gui.notices import NEW_SESSION
from trainer.gui.page import Page
from trainer.gui.pages.play.page import PlayPage
from trainer.gui.shell.context import AppContext
from trainer.gui.shell.help import show_about, show_glossary, show_keys
from trainer.gui.shell.menus import MenuKeys, add_item
from trainer.gui.shell.messages import Banner, Toast
from trainer.gui.shell.pages import Pages
from trainer.gui.shell.rail import Rail
from trainer.gui.widgets.controls import as_caption, as_tooltip, button, enter_presses_focus, label
from trainer.gui.widgets.layout import EmptyState, boxed, column, row

#: The Lab opens from a menu.
RAIL = (Place.PLAY, Place.LEARN, Place.REVIEW, Place.STRATEGY, Place.MACHINES)
_PAGE_KEYS = {str(number): name for number, name in enumerate(RAIL, start=1)}
#: The smallest fits a 1920×1080 screen at 175%, with its frame.
_SMALLEST, _USUAL, _FRAME = QSize(1080, 580), QSize(1280, 720), QSize(16, 37)
#: The most that the game's name takes of the header; and the margins, gaps and return.
_GAME_NAME_PX, _HEADER_REST_PX = 330, 225


P = TypeVar("P", bound=Page)


class MainWindow(QMainWindow):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context, self._prefs, self._session = context, context.prefs, context.session
        theme.dress(self)
        self._prefs.settings_changed.connect(lambda: theme.dress(self))
        context.links.places = self._places = Pages(self._build, self.open_page)
        #: Those that have been built so far.
        self.pages: dict[Place, Page] = {}
        self.current = Place.PLAY
        self.rail = Rail(RAIL, self.open_page, self.show_settings, self._main_jobs())
        self.title, self.banner = label("", "title"), Banner(context.notices)
        self.game_button = button("", self.choose_game)
        self._toolbars, self._stack = row(), QStackedWidget()
        self.end_button = button("", self._end_run)
        self.veil = EmptyState(
            "No looking things up just now",
            "This page could give answers away, so it opens again when you stop.",
            button("Back to the cards", lambda: self.open_page(self._run_place), "primary"),
            self.end_button,
        )
        self._stack.addWidget(self.veil)
        header = row(self.title, self._toolbars, None, self.game_button, spacing=20)
        header.addStrut(38)
        self._header, self._is_bare, self._presses = boxed(header), False, Presses()
        body = column(self._header, self.banner, (self._stack, 1))
        body.setContentsMargins(18, 8, 18, 14)
        self.setCentralWidget(boxed(row(self.rail, (body, 1), spacing=0)))
        self.toast = Toast(self)
        self._build_menus()

        context.levels.changed.connect(self._show_due)
        context.session.watch(self._show_due)
        context.notices.notified.connect(self.toast.say)
        context.best.changed.connect(self._show_game)
        self._prefs.machine_changed.connect(self._show_game)
        self._prefs.settings_changed.connect(self.update)
        self._prefs.settings_changed.connect(self._show_frame)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._focus_moved)
        self._is_veiling = False
        context.session.watch(self._follow_run)
        context.logbook.reloading.connect(self._leave_pages)

        self.setMinimumSize(_SMALLEST)
        self.resize(_USUAL.boundedTo(self.screen().availableSize() - _FRAME))
        self.banner.refresh()
        self._show(self.page(Place.PLAY))
        # Last, because a maximized or full screen sends events that need the whole window.
        self.restoreGeometry(
            QByteArray.fromBase64(self._prefs.settings.window.encode(errors="ignore"))
        )

    @property
    def play(self) -> PlayPage:
        return self._places.play

    def page(self, place: Place) -> Page:
        return self._places[place]

    def _build(self, place: Place, page_type: Callable[..., P]) -> P:
        self.pages[place] = page = self.context.build(page_type)
        page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._stack.addWidget(page)
        if page.toolbar:
            page.toolbar.hide()
            self._toolbars.addWidget(page.toolbar)
        return page

    def open_page(self, place: Place) -> Page:
        page = self.page(place)
        self.current = place
        self._prefs.update_settings(page=str(place))
        self._show(page)
        return page

    def restore_page(self, name: Place) -> None:
        """Go back to the page of last time, unless the player has already begun something."""
        if self.current == Place.PLAY and self.play.machine.table.round is None:
            self.open_page(name)

    def _show(self, page: Page) -> None:
        veiled = self._session.hides_answers and self.current != self._run_place
        self.end_button.setText(
            "End the test" if self._run_place == Place.PLAY else "Pause the exam"
        )
        shown = self.veil if veiled else page
        self._stack.setCurrentWidget(shown)
        for other in self.pages.values():
            if other.toolbar:
                other.toolbar.setVisible(other is page and not veiled)
        self.rail.show_current(self.current)
        self.title.setText(self.current.capitalize())
        self._show_game()
        shown.setFocus()

    def _show_frame(self) -> None:
        """On a full screen, the Casino look leaves only the machine and the verdict."""
        bare = self.isFullScreen() and theme.look.is_casino and self.current == Place.PLAY
        if bare != self._is_bare:
            self._is_bare = bare
            for part in (self.menuBar(), self.rail, self._header):
                part.setVisible(not bare)
            if bare:
                self.toast.say("Esc brings back the rest of the trainer.")
        self.play.set_bare(self._game_caption if bare else "")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.WindowStateChange:
            self._show_frame()

    def choose_game(self) -> None:
        from trainer.gui.widgets.game_picker import GamePicker

        prefs, enter_paytable = self._prefs, self._main_jobs()["Enter a paytable"]
        GamePicker(
            prefs,
            self.context.runner,
            self,
            prefs.set_game,
            on_machine=prefs.set_machine,
            on_unlisted=enter_paytable,
        ).open()

    def show_settings(self) -> None:
        from trainer.gui.shell.settings_dialog import SettingsDialog

        SettingsDialog(self._prefs, self.context.notices, self).open()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, action = self._stack.currentWidget(), self._prefs.action_for(event)
        if not self._presses.is_new(event) or enter_presses_focus(self, event):
            return
        place = place_of(event)
        if event.key() == Qt.Key.Key_Escape and page:
            page.setFocus()
            if self._is_bare:
                self.toggle_full_screen()
        elif action is Action.MUTE:
            self._toggle_sound()
        elif action and isinstance(page, Page):
            page.act(action)
        elif event.modifiers() == Qt.KeyboardModifier.ControlModifier and place in _PAGE_KEYS:
            self.open_page(_PAGE_KEYS[place])  # Where a digit needs Shift, the menu's key misses.
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._presses.note_release(event)

    def _focus_moved(self) -> None:
        self._presses.forget()

    def _toggle_sound(self) -> None:
        muted = not self._prefs.settings.muted
        self._prefs.update_settings(muted=muted)
        self.context.speaker.hush()
        self.toast.say("Sound is off." if muted else "Sound is on.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_game()
        self.toast.place()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(page.may_close() for page in self.pages.values()):
            event.ignore()
            return
        self._leave_pages()
        self._prefs.update_settings(window=bytes(self.saveGeometry().toBase64().data()).decode())
        self.context.close()

    def _leave_pages(self) -> None:
        for page in self.pages.values():
            page.leave()

    @property
    def _run_place(self) -> Place:
        """Where the run that hides answers is being played."""
        run = self._session.run
        return Place.PLAY if run is None or run.is_test else Place.LEARN

    def _end_run(self) -> None:
        self.open_page(self._run_place)
        self._session.end_run()

    def _follow_run(self) -> None:
        if self._is_veiling != self._session.hides_answers:
            self._is_veiling = not self._is_veiling
            self.open_page(self.current)

    def _new_session(self) -> None:
        self._session.renew()
        self.context.notices.notify(NEW_SESSION)

    def _unless_hidden(self, action: Callable[[], object]) -> Callable[[], object]:
        """During a test or the exam, the veil is shown in place of doing this."""
        return lambda: self.open_page(Place.REVIEW) if self._session.hides_answers else action()

    def _main_jobs(self) -> dict[str, Callable[[], object]]:
        """With practising, these are what most players come for, so each is one click away."""
        links = self.context.links
        return {
            "Enter a paytable": self._unless_hidden(lambda: links.to_machines().enter_paytable()),
            "My mistakes": self._unless_hidden(lambda: links.to_review().show_mistakes()),
        }

    def _build_menus(self) -> None:
        prefs, home, links = self._prefs, self.context.logbook.home, self.context.links
        jobs, guarded, review = self._main_jobs(), self._unless_hidden, links.to_review
        file = self.menuBar().addMenu("&File")
        add_item(file, "&New session", self._new_session, "Ctrl+N")
        add_item(file, "Choose a &game or machine…", self.choose_game, "Ctrl+G")
        add_item(file, "Enter a &paytable…", jobs["Enter a paytable"])
        file.addSeparator()
        add_item(file, "&Export the log…", guarded(lambda: review().export_log()), "Ctrl+E")
        add_item(file, "&Back up everything…", guarded(lambda: review().back_up()))
        add_item(file, "&Restore a backup…", guarded(lambda: review().restore()))
        file.addSeparator()
        add_item(file, "&Settings…", self.show_settings, "Ctrl+,")
        add_item(file, "&Quit", self.close, "Ctrl+Q")
        view = self.menuBar().addMenu("&View")
        for number, name in _PAGE_KEYS.items():
            add_item(view, name.capitalize(), partial(self.open_page, name), f"Ctrl+{number}")
        view.addSeparator()
        add_item(view, "My &mistakes", jobs["My mistakes"])
        add_item(view, "The &chart", guarded(lambda: links.to_strategy().show_chart()), "Ctrl+6")
        add_item(view, "What to &bring", guarded(lambda: links.to_machines().show_trip()), "Ctrl+7")
        add_item(view, "&Lab", partial(self.open_page, Place.LAB), "Ctrl+8")
        view.addSeparator()
        add_item(view, "&Full screen", self.toggle_full_screen, "F11")
        assistance = self.menuBar().addMenu("&Help")
        add_item(assistance, "&Glossary", lambda: show_glossary(self))
        add_item(assistance, "&Keys", lambda: show_keys(self, prefs.keys, self.show_settings), "F1")
        add_item(assistance, "&About vptrainer", lambda: show_about(self, home))
        for menu in (file, view, assistance):
            self.addActions(menu.actions())  # Or their keys would stop when the bar is hidden.
        MenuKeys(self)

    def _show_game(self) -> None:
        machine, value = self._prefs.machine, self.context.best.value
        metrics = self.game_button.fontMetrics()
        beside = (
            self.rail.width() + self.title.sizeHint().width() + self._toolbars.sizeHint().width()
        )
        room = min(_GAME_NAME_PX, self.width() - beside - _HEADER_REST_PX)
        name = metrics.elidedText(machine.title, Qt.TextElideMode.ElideMiddle, room)
        shown = "…" if value is None else figures.percent(value + machine.cashback)
        self._game_caption = f"{name}  ·  {shown}"
        self.game_button.setText(as_caption(f"{self._game_caption}  ▾"))
        self._show_frame()
        self.game_button.setAccessibleName(f"Machine: {machine.title}, return {shown}")
        coins = figures.counted(machine.coins, "coin")
        tip = f"What {machine.game.name} pays back with perfect play at {coins}, counting any "
        tip += "meters and cash back. Click to change."
        self.game_button.setToolTip(as_tooltip(tip))
        # Qt reads "[*]" in a title as a placeholder unless it is doubled.
        self.setWindowTitle(f"{machine.title.replace('[*]', '[*][*]')} – vptrainer")

    def _show_due(self) -> None:
        if not self._session.hides_answers:
            self.rail.buttons[Place.LEARN].show_badge(self.context.levels.due_count)
