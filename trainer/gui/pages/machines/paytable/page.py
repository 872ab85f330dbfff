"""Paytables: find any machine or enter it, and see what it returns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QStackedWidget,
)

from trainer.app.paytable_draft import Draft, blank_game
from trainer.errors import InputError, quoted
from trainer.files import write_atomically
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.paytable.compare_tab import CompareTab
from trainer.gui.pages.machines.paytable.editor import Editor
from trainer.gui.pages.machines.paytable.import_dialog import ImportDialog, can_import
from trainer.gui.pages.machines.paytable.library_list import LibraryList
from trainer.gui.pages.machines.paytable.progressive_tab import ProgressiveTab
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments, button, label, set_tone
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.widgets.layout import GAP, Panel, column, row
from trainer.gui.workers.runner import Runner
from trainer.paytables.export import to_csv
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import DEFAULT_GAME, library_game
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.storage.paytables import add_game, delete_game, file_stem, is_user_game, save_game

Tab = Editor | ProgressiveTab | CompareTab
_TABS: dict[str, type[Tab]] = {"Edit": Editor, "Progressive": ProgressiveTab, "Compare": CompareTab}
_EXPORTS = {"toml": ("Trainer paytable", to_toml), "csv": ("Spreadsheet", to_csv)}
_LIST_PX = 264


class PaytablesPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        super().__init__()
        self._prefs, self._runner, self._notices, self._links = prefs, runner, notices, links
        self.draft = Draft(prefs.game, self._show_draft)
        self._playing = prefs.game
        self.library = LibraryList(prefs, runner)
        self.editor = Editor(prefs, runner, notices, links, self.draft)
        self.tabs: dict[str, Tab] = {"Edit": self.editor}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.editor)
        self.toolbar = self.tab_bar = Segments("View", [(name, name) for name in _TABS])
        self.name = QLineEdit(maxLength=MAX_NAME_LENGTH, placeholderText="Name this paytable")
        self.name.setProperty("role", "large")
        self.name.setAccessibleName("The paytable's name")
        self.state = label("", "small")
        self.save_button = button("Save", self.save)
        self.play_button = button("Play it", self.play, "primary")
        more = button("More", role="choice")
        more.setMenu(self._more_menu())
        ways_in = row(
            button("New", self.start_blank), button("Import…", self.open_import), spacing=6
        )
        side = Panel((self.library, 1), ways_in, margin=8)
        side.setFixedWidth(_LIST_PX)
        header = row((self.name, 1), self.state, more, self.save_button, self.play_button)
        self.setLayout(row(side, (column(header, (self._stack, 1)), 1), spacing=GAP))
        self.setAcceptDrops(True)

        self.tab_bar.chosen.connect(self.show_tab)
        self.library.picked.connect(lambda game: self._leave_draft(lambda: self.draft.open(game)))
        self.name.textEdited.connect(self._rename)
        self.name.editingFinished.connect(self._finish_name)
        keys = QKeySequence.StandardKey
        for key, command in (
            (keys.Save, self.save),
            (keys.Undo, self.draft.undo),
            (keys.Redo, self.draft.redo),
            (keys.Find, self.library.search.setFocus),
            (keys.Open, self.open_import),
            (keys.Paste, self._paste),
        ):
            QShortcut(key, self, command, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.refresh_on(prefs.game_changed, prefs.games_changed, prefs.settings_changed)

    def _more_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("Make a copy", self.draft.copy)
        menu.addAction("Rename", self._start_renaming)
        for suffix, (kind, _) in _EXPORTS.items():
            text = f"Export as a {kind.lower()} (.{suffix})…"
            menu.addAction(text, partial(self._choose_export, suffix))
        menu.addSeparator()
        self._delete_action = menu.addAction("Delete…", self.delete)
        return menu

    def refresh(self) -> None:
        """The page follows a change of the current game, unless that would lose an edit."""
        game, was = self._prefs.game, self._playing
        self._playing = game
        self.library.reload()
        is_new = (game, game.id) != (was, was.id) and game.id != self.draft.game.id
        if is_new and not self.draft.is_changed:
            self.draft.open(game)
        else:
            self._show_draft()

    def show_tab(self, name: str) -> None:
        self.editor.grid.finish_typing()
        if name not in self.tabs:
            self.tabs[name] = _TABS[name](
                self._prefs, self._runner, self._notices, self._links, self.draft
            )
            self._stack.addWidget(self.tabs[name])
        self.tab_bar.set_value(name)
        self._stack.setCurrentWidget(self.tabs[name])
        self.tabs[name].refresh()

    def start_blank(self) -> None:
        def start() -> None:
            self.draft.open(blank_game())
            self.show_tab("Edit")
            self.editor.grid.pick(0, 1)
            self.editor.grid.setFocus()

        self._leave_draft(start)

    def open_import(self, data: QMimeData | None = None) -> None:
        dialog = ImportDialog(self._runner, self, self._save_import)
        dialog.open()
        if data is not None:
            dialog.receive(data)

    def save(self) -> bool:
        """Whether the table is now on disk, as a library game always is."""
        self.editor.grid.finish_typing()
        game = self.draft.game
        if game.id and not self.draft.is_changed:
            return True
        if (saved := self._stored(save_game, game)) is None:
            return False
        self.draft.mark_saved(saved)
        if self._prefs.game.id == saved.id:
            self._prefs.set_game(saved)
        return True

    def play(self) -> None:
        if self.save():
            self._prefs.set_game(self.draft.game)
            self._links.to_play()

    def delete(self) -> None:
        game = self.draft.saved

        def delete() -> None:
            try:
                delete_game(game.id)
            except OSError as error:
                tell(self, "The paytable was not deleted", f"{error.strerror or error}.")
                return
            if self._prefs.game.id == game.id:
                self._prefs.set_game(library_game(DEFAULT_GAME))
            self.draft.open(self._prefs.game)
            self._prefs.games_changed.emit()

        text = "The hands that you played on it stay in your history, graded as they were."
        confirm(self, f"Delete {quoted(game.name)}?", text, "Delete", delete)

    def export(self, path: Path, suffix: str) -> None:
        try:
            write_atomically(path, _EXPORTS[suffix][1](self.draft.game))
        except OSError as error:
            tell(self, "The paytable was not exported", f"{error.strerror or error}.")
        else:
            self._notices.notify(f"Exported to {path.name}.")

    def may_close(self) -> bool:
        def close() -> None:
            self.draft.open(self.draft.saved)
            self.window().close()

        if not self.draft.is_changed:
            return True
        self._links.to_machines()
        self._leave_draft(close)
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_import(event.mimeData())

    def _paste(self) -> None:
        self.open_import(QApplication.clipboard().mimeData())

    def _leave_draft(self, then: Callable[[], object]) -> None:
        self.editor.grid.finish_typing()
        if not self.draft.is_changed:
            then()
            return
        text = f"{quoted(self.draft.game.name)} has changes that are not saved."
        question = confirm(self, "Discard the changes?", text, "Discard", then)
        question.no.setText("Keep editing")
        question.rejected.connect(lambda: self.library.mark(self.draft.game.id))

    def _stored(self, store: Callable[[Paytable], Paytable], game: Paytable) -> Paytable | None:
        try:
            saved = store(game)
        except (OSError, InputError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            tell(self, "The paytable was not saved", reason)
            return None
        self._prefs.games_changed.emit()
        self._notices.notify(f"Saved {quoted(saved.name)}.")
        return saved

    def _save_import(self, game: Paytable) -> bool:
        if (saved := self._stored(add_game, game)) and not self.draft.is_changed:
            self.draft.open(saved)
        return saved is not None

    def _choose_export(self, suffix: str) -> None:
        kind, name = f"{_EXPORTS[suffix][0]} (*.{suffix})", file_stem(self.draft.game.name)
        choose_file(
            self,
            "Export the paytable",
            kind,
            lambda path: self.export(path, suffix),
            f"{name}.{suffix}",
        )

    def _start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self, text: str) -> None:
        if text.strip():
            self.draft.rename(text)

    def _finish_name(self) -> None:
        self.draft.end_step()
        self.name.setText(self.draft.game.name)

    def _show_draft(self) -> None:
        game = self.draft.game
        is_unsaved = self.draft.is_changed or not game.id
        if self.name.text() != game.name:
            self.name.setText(game.name)
            self.name.setCursorPosition(0)
        self.state.setText(
            "Not saved" if is_unsaved else "Yours" if is_user_game(game) else "Library"
        )
        set_tone(self.state, "warn" if is_unsaved else "")
        self.save_button.setEnabled(is_unsaved)
        self.play_button.setText("Save and play" if is_unsaved else "Play it")
        self._delete_action.setEnabled(is_user_game(game))
        self.library.mark(game.id)
        self.editor.grid.show_game()
        self.tabs[self.tab_bar.value()].refresh()
