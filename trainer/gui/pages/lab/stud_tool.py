"""One-Card Stud: the rules, the deals, and the matrix to guess."""

from random import Random

from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from trainer.errors import InputError
from trainer.gui.pages.lab.stud_play import StudPlay
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.field import Field
from trainer.gui.widgets.grid import Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, column, row, scrolled, steady
from trainer.gui.widgets.painting import CENTRE
from trainer.lab.expression import read_number
from trainer.lab.notation import decimal_text, fraction_text
from trainer.lab.stud import ALL_ACTIONS, Actions, Stud, StudAction, equilibria, solution_text

_INVITATION = "Guess your average profit for each pair of choices, then check."


def _names(cell: Actions) -> tuple[str, str]:
    return f"You {cell[0].name.lower()}", f"they {cell[1].name.lower()}"


class StudTool(QWidget):
    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._game = Stud()
        self._revealed = False
        self.ante, self.bet = Field("Ante", "1"), Field("Bet", "1")
        self.aces = Field("Share of aces", "1/2")
        self.problem = steady(label("", "small", wrap=True, tone="bad"), 0, 30)
        choices = [Column(",\n".join(_names(cell)), figures=True) for cell in ALL_ACTIONS]
        columns = [Column("You v\nthem", stretch=True), Column("Chance", True), *choices]
        self.deals = Grid("Your profit on each deal", columns, row_px=26)
        self.deals.setMinimumHeight(156)
        self.deals.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        rules = row(self.ante, self.bet, self.aces)
        deals = Panel(
            row(label("Every deal", "heading"), 8, (self.problem, 1)),
            rules,
            (self.deals, 1),
            spacing=6,
        )

        self.guesses = {cell: QLineEdit(placeholderText="?") for cell in ALL_ACTIONS}
        self.marks = {cell: label("", "small") for cell in ALL_ACTIONS}
        self.check = button("Check my guess", self._check, "primary")
        self.reveal = button("Show the answer", self._toggle_answer)
        self.verdict = label(_INVITATION, wrap=True)
        self._matrix_panel = Panel(
            None,
            self._lay_out_matrix(),
            None,
            self.verdict,
            row(self.check, self.reveal, None),
            title="The expected payoff matrix",
        )
        self.play = StudPlay(rng)
        left = column(
            (steady(deals, 420, 262), 1), (steady(self._matrix_panel, 420, 250), 1), spacing=GAP
        )
        steady(self.play, 480, 440)
        self.setLayout(
            column(scrolled(row((left, 20), (self.play, 21), spacing=GAP), sideways=True))
        )
        for field in (self.ante, self.bet, self.aces):
            field.changed.connect(self._read_rules)
        self._read_rules()

    def _lay_out_matrix(self) -> QGridLayout:
        grid = QGridLayout()
        for action in StudAction:
            word = action.name.lower()
            grid.addWidget(label(f"You {word}", "muted"), 1 + action, 0)
            grid.addWidget(label(f"They {word}", "muted"), 0, 1 + 2 * action, CENTRE)
            grid.setColumnStretch(2 + 2 * action, 1)
        for cell, guess in self.guesses.items():
            guess.setAccessibleName(", ".join(_names(cell)))
            guess.setAlignment(CENTRE)
            guess.setProperty("role", "large")
            guess.setFixedWidth(96)
            guess.returnPressed.connect(self._check)
            guess.textEdited.connect(self.marks[cell].clear)
            self.marks[cell].setMinimumWidth(76)
            grid.addWidget(guess, 1 + cell[0], 1 + 2 * cell[1])
            grid.addWidget(self.marks[cell], 1 + cell[0], 2 + 2 * cell[1])
        return grid

    def _read_rules(self) -> None:
        problem = ""
        try:
            self._game = Stud(self.ante.number(), self.bet.number(), self.aces.number())
        except InputError as error:
            problem = f"✕ {error}"
        self.problem.setText(problem)
        for part in (self.deals, self._matrix_panel, self.play):
            part.setEnabled(not problem)
        game = self._game
        rows = [
            [
                " v ".join(card.name[0] for card in cards),
                fraction_text(chance),
                *(decimal_text(game.payoff(cards, cell), signed=True) for cell in ALL_ACTIONS),
            ]
            for cards, chance in game.deals().items()
        ]
        self.deals.show_rows([] if problem else rows)
        if not problem:
            self.play.start(game)
            self._show_matrix()

    def _toggle_answer(self) -> None:
        self._revealed = not self._revealed
        for guess in self.guesses.values():
            guess.clear()
        self._show_matrix()

    def _show_matrix(self) -> None:
        matrix = self._game.matrix()
        for cell, guess in self.guesses.items():
            guess.setReadOnly(self._revealed)
            settled = self._revealed and cell in equilibria(matrix)
            self._mark(cell, "★ Equilibrium" if settled else "", "accent")
            if self._revealed:
                guess.setText(decimal_text(matrix[cell[0]][cell[1]], signed=True))
        self.check.setEnabled(not self._revealed)
        self.reveal.setText("Hide the answer" if self._revealed else "Show the answer")
        self.verdict.setText(solution_text(matrix) if self._revealed else _INVITATION)

    def _check(self) -> None:
        if self._revealed:
            return
        matrix, right = self._game.matrix(), 0
        for cell, guess in self.guesses.items():
            try:
                error = read_number(guess.text(), "Guess") - matrix[cell[0]][cell[1]]
            except InputError:
                self._mark(cell, "? No number", "warn")
                continue
            right += not error
            mark = f"✕ Too {'high' if error > 0 else 'low'}" if error else "✓ Right"
            self._mark(cell, mark, "bad" if error else "good")
        self.verdict.setText(
            f"All four are right. {solution_text(matrix)}"
            if right == len(self.guesses)
            else f"{right} of 4 right. Weigh each profit in a column above by its chance, and add."
        )

    def _mark(self, cell: Actions, text: str, tone: str) -> None:
        self.marks[cell].setText(text)
        set_tone(self.marks[cell], tone)
