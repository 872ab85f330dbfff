"""The results of a game's past exams."""

from trainer import figures
from trainer.app import level_words
from trainer.app.exam import past_exams
from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.view import VERDICT_MARKS, LevelView
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import column
from trainer.practice.exam.result import ExamResult
from trainer.storage.filing import filing_id

_COLUMNS = (
    Column("Exam"),
    Column("Hands", figures=True),
    Column("An hour", figures=True, tip="What you gave up then, at this machine’s bet and pace."),
    Column("Of your bets", figures=True),
    Column("Range", figures=True, tip="It holds the true figure about 9 times in 10."),
    Column("Verdict"),
    Column("Costliest habit", stretch=True, optional=True),
)


class PastExams(LevelView):
    def __init__(self, prefs: Preferences, levels: CurrentLevel) -> None:
        super().__init__(prefs, levels)
        self.grid = Grid("Past exams", _COLUMNS)
        self.setLayout(column(self.grid))

    def refresh(self) -> None:
        exams = past_exams(filing_id(self.prefs.machine.game))
        self.grid.show_rows([self._cells(exam) for exam in reversed(exams)])

    def _cells(self, exam: ExamResult) -> list[Cell | str]:
        day, readiness = (
            exam.time.astimezone(),
            exam.estimate.readiness(self.prefs.settings.ready_loss),
        )
        mark, tone = VERDICT_MARKS[readiness]
        habits = [habit.choice.title for habit in exam.leaks]
        return [
            f"{day:%b} {day.day}, {day.year}",
            f"{exam.hands:,}",
            self.an_hour(exam.loss),
            figures.percent(exam.loss),
            level_words.range_words(exam.estimate),
            Cell(f"{mark} {level_words.readiness_words(readiness)}", tone=tone),
            Cell(habits[0] if habits else "", tip="\n".join(habits)),
        ]
