"""The name of what is open, and what can be done with it: save, play, export and delete."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from trainer import figures
from trainer.app import games, machines
from trainer.app.machine_draft import MachineDraft
from trainer.app.meters import meter_questions
from trainer.errors import quoted
from trainer.files import write_atomically
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.dialogs import Prompt, ask_text, attempt, choose_file, confirm, tell
from trainer.gui.widgets.layout import row
from trainer.paytables.export import to_csv
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import DEFAULT_GAME
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.storage.paytables import delete_game, file_stem

_EXPORTS = {"toml": ("Trainer paytable", to_toml), "csv": ("Spreadsheet", to_csv)}
_MOST_NAMED = 5


class Header(QWidget):
    """`finish_entries` finishes any typing, and says what must be corrected, if anything."""

    game_change_asked = Signal()

    def __init__(
        self,
        prefs: Preferences,
        notices: Notices,
        links: Links,
        draft: MachineDraft,
        finish_entries: Callable[[], str],
    ) -> None:
        super().__init__()
        self._prefs, self._notices, self._links, self._draft = prefs, notices, links, draft
        self._finish_entries = finish_entries
        self.name = QLineEdit(maxLength=MAX_NAME_LENGTH)
        self.name.setProperty("role", "large")
        self.name.setAccessibleName("Name")
        self.state = label("", "small")
        self.save_button = button("", self._press_save)
        self.play_button = button("", self.play, "primary")
        more = button("More", role="choice")
        more.setMenu(self._more_menu())
        self.setLayout(row((self.name, 1), self.state, more, self.save_button, self.play_button))
        self.name.textEdited.connect(draft.rename)
        self.name.editingFinished.connect(self._finish_name)
        self.name.returnPressed.connect(lambda: self.save() if self._is_unsaved else None)

    def _more_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("What changes from the game that I play?", self._compare)
        menu.addSeparator()
        menu.addAction("Rename", self.start_renaming)
        menu.addAction("Save as a new machine…", self.save_as_machine)
        self._change_game = menu.addAction("Change its game…", self.game_change_asked.emit)
        self._copy = menu.addAction("Copy the paytable", self._draft.table.copy)
        for suffix, (kind, _) in _EXPORTS.items():
            text = f"Export as a {kind.lower()} (.{suffix})…"
            menu.addAction(text, partial(self._choose_export, suffix))
        menu.addSeparator()
        self._delete = menu.addAction("Delete…", self.delete)
        return menu

    @property
    def _is_unsaved(self) -> bool:
        draft = self._draft
        return draft.is_changed or not (draft.is_machine or draft.table.game.id)

    def show_draft(self) -> None:
        draft, machine, is_unsaved = self._draft, self._draft.machine, self._is_unsaved
        name = machine.name if draft.is_machine else machine.game.name
        if self.name.text() != name:
            self.name.setText(name)
            self.name.setCursorPosition(0)
        self.name.setPlaceholderText("Its name, or where it stands")
        is_own = games.is_own_game(machine.game)
        kind = "My machine" if draft.is_machine else "My paytable" if is_own else "Library"
        self.state.setText("Not saved" if is_unsaved else kind)
        set_tone(self.state, "warn" if is_unsaved else "")
        self.save_button.setText("Save" if is_unsaved or draft.is_machine else "Add to my machines")
        self.save_button.setEnabled(is_unsaved or not draft.is_machine)
        self.play_button.setText("Save and play" if is_unsaved else "Play it")
        self._change_game.setVisible(draft.is_machine)
        self._copy.setVisible(not draft.is_machine)
        self._delete.setEnabled(bool(machine.id) if draft.is_machine else is_own)

    def start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def save(self) -> None:
        self._once_checked(lambda: self._store(self._draft.save, lambda: None))

    def save_as_machine(self) -> None:
        def save(name: str) -> None:
            self._store(partial(self._draft.save_as_machine, name[:MAX_NAME_LENGTH]), lambda: None)

        prompt, name = "Its name, or where it stands:", self._draft.machine.title
        self._once_checked(lambda: ask_text(self, "Add to my machines", prompt, name, save))

    def play(self) -> None:
        def play() -> None:
            self._prefs.set_machine(self._draft.machine)
            self._links.to_play()

        self._once_checked(
            lambda: self._store(self._draft.save, play) if self._is_unsaved else play()
        )

    def delete(self) -> None:
        opened, game = self._draft.opened, self._draft.table.saved

        def delete() -> None:
            playing = self._prefs.machine
            if opened.id:
                machines.remove_machine(opened.id)
                if playing.id == opened.id:
                    self._prefs.set_game(playing.game)
            else:
                delete_game(game.id)
                if playing.game.id == game.id and not playing.id:
                    self._prefs.set_game(games.find_game(DEFAULT_GAME))
            self._draft.open(self._prefs.machine)
            self._prefs.games_changed.emit()

        text = "The hands that you played on it stay in your history."
        if not opened.id:
            text += " Machines that have this game keep their pays."
        title = f"Delete {quoted(opened.name or game.name)}?"
        confirm(self, title, text, "Delete", lambda: attempt(self, "It was not deleted", delete))

    def export(self, path: Path, suffix: str) -> None:
        def write() -> None:
            write_atomically(path, _EXPORTS[suffix][1](self._draft.table.game))
            self._notices.notify(f"Exported to {path.name}.")

        attempt(self, "The paytable was not exported", write)

    def _press_save(self) -> None:
        if self._is_unsaved:
            self.save()
        else:
            self.save_as_machine()

    def _once_checked(self, then: Callable[[], object]) -> None:
        """Refuse fields that cannot be read, and ask about a meter that is unlikely."""
        if to_correct := self._finish_entries():
            tell(self, "Something cannot be read", to_correct)
        elif questions := meter_questions(self._draft.machine, self._prefs.settings.currency):
            question = confirm(
                self, "Is the meter right?", "\n".join(questions.values()), "It is right", then
            )
            question.no.setText("Change it")
        else:
            then()

    def _store(self, save: Callable[[], object], then: Callable[[], object]) -> None:
        draft, prefs = self._draft, self._prefs
        changes_a_game = draft.table.is_changed and not draft.is_machine

        def store() -> None:
            save()
            machine, playing = draft.machine, prefs.machine
            if machine.id and machine.id == playing.id:
                prefs.set_machine(machine)
            elif changes_a_game and not playing.id and playing.game.id == machine.game.id:
                prefs.set_machine(playing.with_game(machine.game))
            prefs.games_changed.emit()
            self._notices.notify(f"Saved {quoted(machine.title)}.")
            then()
            if changes_a_game and games.is_own_game(machine.game):
                self._offer_to_update(machine.game)

        attempt(self, "It was not saved", store)

    def _offer_to_update(self, game: Paytable) -> None:
        def update() -> None:
            for machine in machines.update_machines(game):
                if machine.id == self._prefs.machine.id:
                    self._prefs.set_machine(machine)
            self._prefs.games_changed.emit()

        if names := [quoted(machine.name) for machine in machines.machines_out_of_step(game)]:
            listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if names[_MOST_NAMED:] else "")
            title = f"Update {figures.counted(len(names), 'machine')} with this game?"
            text = f"A machine keeps its own pays unless you update it: {listed}."
            question = Prompt(self.window(), title, text, "Update", role="primary")
            question.no.setText("Leave as it is" if len(names) == 1 else "Leave as they are")
            question.accepted.connect(lambda: attempt(self, "Nothing was updated", update))
            question.open()

    def _compare(self) -> None:
        self._links.to_strategy().show_changes(new=self._draft.machine)

    def _choose_export(self, suffix: str) -> None:
        kind = f"{_EXPORTS[suffix][0]} (*.{suffix})"
        name = f"{file_stem(self._draft.table.game.name)}.{suffix}"
        choose_file(self, "Export the paytable", kind, lambda path: self.export(path, suffix), name)

    def _finish_name(self) -> None:
        self._draft.table.end_step()
        self.show_draft()
