"""Each row of the source beside its reading. The player answers what the importer cannot."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from trainer import figures
from trainer.gui.pages.machines.paytable.line_dialog import LineDialog
from trainer.gui.widgets.controls import DropDown, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Stat, clear, column, row, scrolled
from trainer.paytables.export import grouped_pay
from trainer.paytables.importer.entries import PayEntry
from trainer.paytables.importer.read import Preview
from trainer.paytables.importer.reading import IGNORED, MULTIPLIERS, Answers, Role
from trainer.paytables.library import DEFAULT_GAME, library, library_game
from trainer.rules.cards import DEUCE, Deck
from trainer.rules.lines import Line
from trainer.rules.paytable import MAX_BETS, Paytable
from trainer.rules.spot import Spot
from trainer.solver.appraisal import Appraisal

_DECKS = (Deck(), Deck(DEUCE), Deck(None, 1), Deck(None, 2), Deck(DEUCE, 1))
_BETS = (*range(1, MAX_BETS + 1), 40, 50, 100)
_MOST_NOTES, _MOST_WARNINGS, _MOST_PAYS = 12, 40, 5


class ImportPreview(QWidget):
    #: `answers` changed.
    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.answers = Answers()
        self._entries: tuple[PayEntry, ...] = ()
        self.game_return = Stat("Return")
        self.wilds: DropDown[Deck | None] = DropDown("Wild cards")
        self.tables: DropDown[int] = DropDown("Which table")
        self.bets: list[DropDown[int | None]] = []
        self.grid = Grid("Each row and its reading", (), row_px=24)
        self.menu = QMenu(self)
        self.remarks, self._bets_row = column(spacing=4), row(spacing=4)
        self._bets_area = scrolled(self._bets_row, sideways=True)
        self._bets_area.setFixedHeight(46)
        top = row((self.game_return, 1), self.tables, self.wilds)
        self.choices = row()
        remarks = scrolled(column(self.remarks, None))
        self.setLayout(
            column(top, self._bets_area, (self.grid, 4), (remarks, 1), self.choices, spacing=4)
        )
        self.wilds.chosen.connect(lambda deck: self._answer(replace(self.answers, deck=deck)))
        self.tables.chosen.connect(
            lambda at: self._answer(replace(self.answers, table=at, bets={}))
        )
        self.grid.clicked.connect(lambda index: self.ask_line(index.row()))
        self.grid.opened.connect(self.ask_line)

    def show_preview(self, found: Preview, appraisal: Appraisal | None) -> None:
        game = found.reading.game if found.reading else None
        self._entries = found.entries
        if game and appraisal:
            note = f"At {figures.counted(game.bets[-1], 'coin')}"
            note += ", from the rows that are understood" if found.questions else ""
            value = figures.percent(appraisal.returns[-1], 4)
            self.game_return.show_value(value, note, "muted" if found.questions else "accent")
        else:
            self.game_return.show_value("–", "Not until the questions below are settled")
        deck = game.deck if game else self.answers.deck
        decks = [(each, each.describe().capitalize()) for each in {*_DECKS, deck or Deck()}]
        options = [
            *sorted(decks, key=lambda pair: pair[0].wild_count),
            (None, "Work out the wild cards"),
        ]
        self.wilds.show_options(options, deck)
        self.tables.show_options(list(enumerate(found.tables)), self.answers.table)
        self.tables.setVisible(bool(found.tables))
        self._show_bets(found)
        self._show_rows(found, game)
        self._show_choices(found)
        clear(self.remarks)
        warnings = found.reading.warnings if found.reading and not found.questions else ()
        warnings += appraisal.warnings if appraisal and not found.questions else ()
        for text in (*found.questions[:1], *warnings[:_MOST_WARNINGS]):
            self.remarks.addWidget(label(f"⚠ {self._worded(text)}", wrap=True, tone="warn"))
        for note in (
            found.reading.notes[-_MOST_NOTES:] if found.reading and not found.questions else ()
        ):
            self.remarks.addWidget(label(note, "small", wrap=True))

    def ask_line(self, at: int) -> None:
        """Offer the lines that the table still lacks, the usual ones first."""
        if at >= len(self._entries) or not _can_pick(self._entries[at]) or self.menu.isVisible():
            return
        entry = self._entries[at]
        taken = {e.line for e in self._entries if e.role is Role.LINE and e is not entry}
        usual = library_game(DEFAULT_GAME).lines
        others = dict.fromkeys(
            line for game in library() for line in game.lines if line not in usual
        )
        self.menu.clear()
        for text, answers in entry.choices.items():
            self.menu.addAction(text, partial(self._answer, answers))
        self.menu.addSeparator()
        more = QMenu("More lines", self.menu)
        for menu, lines in ((self.menu, usual), (more, sorted(others, key=lambda line: line.name))):
            for line in (line for line in lines if line not in taken):
                menu.addAction(line.title, partial(self._set_line, entry, line))
        self.menu.addMenu(more)
        self.menu.addAction("Another line…", partial(self._ask_any_line, entry))
        self.menu.addSeparator()
        self.menu.addAction("Ignore this row", partial(self._set_line, entry, None))
        if not entry.amounts:  # With no pay, it can only be ignored.
            for action in self.menu.actions()[:-1]:
                action.setVisible(False)
        cell = self.grid.visualRect(self.grid.model().index(at, 1))
        self.menu.popup(self.grid.viewport().mapToGlobal(cell.bottomLeft()))

    def _ask_any_line(self, entry: PayEntry) -> None:
        start = entry.line if entry.name else library_game(DEFAULT_GAME).lines[0]
        LineDialog(self, start, lambda line, _pay: self._set_line(entry, line)).open()

    def _set_line(self, entry: PayEntry, line: Line | None) -> None:
        self._answer(replace(self.answers, lines={**self.answers.lines, entry.key: line}))

    def _set_bet(self, at: int, bet: int | None) -> None:
        bets = {column: coins for column, coins in self.answers.bets.items() if column != at}
        given = {} if bet is None or bet == MULTIPLIERS else {at: bet}
        self._answer(replace(self.answers, bets=bets | given))

    def _answer(self, answers: Answers) -> None:
        self.answers = answers
        self.answered.emit()

    def _worded(self, question: str) -> str:
        """What the command line can only advise, the player can do here."""
        asked = [entry for entry in self._entries if entry.question]
        unknown = [entry for entry in asked if not entry.name and entry.amounts]
        if question in (entry.question for entry in unknown):
            rows = figures.counted(len(unknown), "row")
            return f"No line is known for {rows}. Click a row to pick its line, or to ignore it."
        return question

    def _show_choices(self, found: Preview) -> None:
        """A button for each ready answer to the question that is being asked."""
        clear(self.choices)
        asked = (each for each in found.entries if (each.question,) == found.questions[:1])
        for text, answers in next((each.choices for each in asked), {}).items():
            self.choices.addWidget(button(text, partial(self._answer, answers)))
        self.choices.addStretch(1)

    def _show_bets(self, found: Preview) -> None:
        clear(self._bets_row)
        self.bets = []
        lines = [
            e for e in found.entries if e.role is Role.LINE and len(e.amounts) == len(found.bets)
        ]
        self._bets_row.addWidget(
            label("Columns" if found.bets[1:] else "The pays are for", "muted")
        )
        for at, bet in enumerate(found.bets):
            sample = ", ".join(entry.amounts[at].digits for entry in lines[:4])
            choice: DropDown[int | None] = DropDown(f"Column {at + 1} of numbers: {sample}…")
            bets = sorted({*_BETS, max(bet or 1, 1)})
            options = [(each, figures.counted(each, "coin")) for each in bets]
            if bet == MULTIPLIERS:
                options.append((MULTIPLIERS, "Multipliers"))
            choice.show_options([(None, "Which bet?"), (IGNORED, "Ignore"), *options], bet)
            choice.chosen.connect(partial(self._set_bet, at))
            self._bets_row.addWidget(choice)
            self.bets.append(choice)
        self._bets_row.addStretch(1)
        self._bets_area.setVisible(bool(found.bets))

    def _show_rows(self, found: Preview, game: Paytable | None) -> None:
        titles, figures_by_line = _figures_read(game) if game else ([], {})
        rows: list[list[Cell | str]] = []
        for entry in found.entries:
            own = figures_by_line.get(entry.line) if entry.role is Role.LINE else None
            rows.append([*_cells(entry, game), *(own or [""] * len(titles))])
        rows = rows or [[line.name, line.title, *own] for line, own in figures_by_line.items()]
        columns = [Column("Source", stretch=True), Column("Read as")]
        columns += (Column(title, figures=True) for title in titles)
        position, was = self.grid.verticalScrollBar().value(), self.grid.current()
        self.grid.show_rows(rows, columns)
        self.grid.verticalScrollBar().setValue(position)
        asked = (at for at, entry in enumerate(found.entries) if entry.question)
        if (at := next(asked, was)) is not None and at < len(rows):
            self.grid.pick(at)


def _figures_read(game: Paytable) -> tuple[list[str], dict[Line, list[str]]]:
    """The columns' titles, and for each line its pays and any multipliers that it earns."""
    bets = game.columns
    bets = (bets[0], *bets[1 - _MOST_PAYS :]) if len(bets) > _MOST_PAYS else bets
    places = range(len(game.lines))
    earned = {}
    if game.feature.display(Spot.of(game)).awards:
        for hands in game.feature.hand_counts:
            awards = game.feature.display(Spot.of(game, None, hands)).awards
            earned[f"{hands}-play"] = [f"{award}×" for award in awards[: len(places)]]
        bets = bets[-1:] if len(earned) > 1 else (bets[0], bets[-1])
    paid = {
        figures.counted(b, "coin"): [grouped_pay(game.pay(at, b)) for at in places] for b in bets
    }
    columns = paid | earned
    by_line = zip(game.lines, zip(*columns.values(), strict=True), strict=True)
    return list(columns), {line: list(texts) for line, texts in by_line}


def _can_pick(entry: PayEntry) -> bool:
    return bool(entry.amounts or entry.question) or entry.role is Role.IGNORED


def _cells(entry: PayEntry, game: Paytable | None) -> tuple[Cell, Cell]:
    source, tip = entry.row.text.replace("\t", "  "), entry.question or entry.warning
    role = Role.TITLE if game and source == game.name else entry.role
    reading = entry.line.title if role is Role.LINE else str(role or "Pick its line")
    tone = "warn" if tip else "" if role is Role.LINE else "muted"
    shown = f"{'⚠ ' if tip else ''}{reading}{'  ▾' if _can_pick(entry) else ''}"
    return (
        Cell(source, tone=tone if tone == "muted" else "", tip=source),
        Cell(shown, tone=tone, bold=bool(entry.question), tip=tip),
    )
