"""What is open in the Machines place: a machine or just a game, with any unsaved changes."""

from collections.abc import Callable
from dataclasses import replace

from trainer.app.games import library_twin, save_game
from trainer.app.machines import save_machine
from trainer.app.paytable_draft import Draft
from trainer.errors import InputError
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable


class MachineDraft:
    """A game is opened on an unsaved machine, so that its stake and meters can be tried out."""

    def __init__(self, machine: Machine, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        #: The pays.
        self.table = Draft(machine.game, on_change, lambda: self.machine.hands)
        #: The machine as it was opened or last saved.
        self.opened = machine
        #: Everything but the pays.
        self._setup = machine
        #: Whether it is in the player's list of machines, or is on its way there.
        self.is_machine = bool(machine.id)

    @property
    def machine(self) -> Machine:
        """With every change so far."""
        setup, game = self._setup, self.table.game
        if game is setup.game:
            return setup
        # A copy of a library game has no id yet, but is still the game that the meters are on.
        machine = replace(setup, meters=()).with_game(game)
        meters = setup.meters if machine.coins == setup.coins else ()
        try:
            return replace(machine, meters=tuple(m for m in meters if m.line in game.lines))
        except InputError:
            return machine

    @property
    def is_changed(self) -> bool:
        """Whether leaving it would lose something. A stake that is tried on a game is no loss."""
        if self.is_machine:
            return not self.opened.id or self.machine != self.opened
        return self.table.is_changed

    def open(self, machine: Machine, *, as_new_machine: bool = False) -> None:
        self.opened = self._setup = machine
        self.is_machine = as_new_machine or bool(machine.id)
        self.table.open(machine.game)

    def change(self, machine: Machine) -> None:
        """Take the stake, meters, cash back, pace and name from this."""
        if machine != self.machine:
            self._setup = machine
            self._on_change()

    def change_game(self, game: Paytable) -> None:
        """Put the machine on another game, without the old one's meters."""
        self._setup = self.machine.with_game(game)
        self.table.open(game)

    def rename(self, name: str) -> None:
        if self.is_machine:
            self.change(replace(self.machine, name=name))
        elif name.strip():
            self.table.rename(name)

    def save(self) -> None:
        """Raises InputError or OSError.

        A machine's changed pays stay its own. Only a table that is no game yet becomes one.
        """
        machine, game = self.machine, self.table.game
        if not game.id and (self.table.is_changed or not self.opened.id):
            twin = library_twin(game) if self.table.has_automatic_name else None
            game = twin or save_game(game)
        elif self.table.is_changed and not self.is_machine:
            game = save_game(game)
        self._setup = replace(machine, game=game)
        try:
            self.opened = save_machine(self._setup) if self.is_machine else self._setup
            self._setup = self.opened
        finally:
            self.table.mark_saved(game)

    def save_as_machine(self, name: str) -> None:
        """Add it to the list as a new machine. Raises InputError or OSError."""
        self._setup = self.opened = replace(self.machine, name=name, id="")
        self.is_machine = True
        self.save()
