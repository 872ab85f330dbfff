"""Start here: the five steps of the path, and the next thing to do."""

from functools import partial

from PySide6.QtWidgets import QProgressBar

from trainer.app import course
from trainer.gui.leaks.words import game_title
from trainer.gui.pages.learn.setup import Services, Setup
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import column, row
from trainer.practice.course import CARD_HANDS, CourseProgress, NextStep, Step
from trainer.storage import learning

_COLUMNS = (Column(""), Column("Step"), Column("", stretch=True), Column("Progress"))
_STEPS = {
    Step.MACHINE: ("The machine", "Five minutes: what pays, which machine, and how much to bet."),
    Step.CHART: ("The chart", "What to hold, a few lines at a time, with hints that fade."),
    Step.CARD: ("Play with the card", f"{CARD_HANDS} real hands, with your chart beside you."),
    Step.EXAM: ("The exam", "What your play costs, and whether you are ready."),
    Step.UPKEEP: ("Upkeep", "Leaks as they come due, and the exam again after two weeks."),
}
#: For each move: the words on its button, and what the page says when it is the next one.
_MOVES = {
    NextStep.TOUR: ("Meet the machine", "Next: get to know the machine."),
    NextStep.LESSON: ("Next lesson", "Next: a few lines of your chart."),
    NextStep.CARD: ("Play", "Next: play real hands, with your chart beside you."),
    NextStep.EXAM: ("Start the exam", "Next: the exam."),
    NextStep.RESUME: ("Go on", "Next: finish your exam."),
    NextStep.FAULTS: (
        "Drill my habits",
        "Next: drill the habits that the exam found, then retake it.",
    ),
    NextStep.DUE: ("Drill my leaks", "You are ready. To stay so, drill the leaks that are due."),
    NextStep.RETAKE: ("Start the exam", "It is a while since you passed. Next: the exam again."),
    NextStep.PLAY: ("Play", "You are ready for the casino, and nothing is due."),
}


class PathSetup(Setup):
    TITLE, SUMMARY = "Start here", "From first hand to casino"
    ABOUT = "Five steps, kept for each game. Skip any that you know."
    IS_DRILL = False

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        self.journey: CourseProgress | None = None
        self.headline, self._where = (
            label("", "heading", wrap=True, tone="accent"),
            ElidedLabel("", "small"),
        )
        self._whole = QProgressBar(textVisible=False)
        self._whole.setAccessibleName("Progress on the path")
        self.leave = button("Leave the path", self._leave, "quiet")
        self.leave.setToolTip("Be graded against perfect play again. Your progress is kept.")
        self.carry = button(
            "A card to carry ›", lambda: kit.links.to_strategy().show_chart(), "quiet"
        )
        self.carry.setToolTip("Your chart, to print or to save for your phone.")
        self.grid = Grid("Steps of the path", _COLUMNS, row_px=44)
        self.grid.setWordWrap(True)
        self.grid.opened.connect(self.start_requested)
        self.grid.picked.connect(self._show_move)
        foot = row((self._where, 1), self.carry, self.leave)
        self.set_body(listing=column(self.headline, self._whole, (self.grid, 1), foot))
        self.say("Finding your place…", "")

    @property
    def step(self) -> Step | None:
        """The one that the player has picked, if it is not simply the next."""
        place = self.grid.current()
        is_next = self.journey is None or place in (None, self.journey.next_step)
        return None if is_next else Step(place or 0)

    def refresh(self) -> None:
        self.load(partial(course.journey, self.kit.prefs.settings.ready_loss), self._show)

    def _leave(self) -> None:
        if self.journey:
            mark = self.journey.bookmark._replace(is_followed=False)
            self.kit.keep(
                partial(learning.keep_bookmark, self.kit.prefs.spot, mark),
                self.kit.logbook.changed.emit,
            )

    def _show(self, journey: CourseProgress) -> None:
        self.journey, now = journey, journey.next_step
        rows = []
        for step, (title, about) in _STEPS.items():
            is_done = journey.share_done(step) >= 1
            tone = "good" if is_done else "accent" if step is now else "muted"
            mark = Cell(
                "✓" if is_done else "▸" if step is now else str(step + 1), tone=tone, bold=True
            )
            words = Cell(title, bold=True), Cell(about, tone="muted", tip=about)
            rows.append([mark, *words, Cell(journey.words(step), tone=tone)])
        self.grid.show_rows(rows)
        self.grid.pick(now)
        self.headline.setText(_MOVES[journey.move(now)][1])
        self._whole.setValue(round(100 * journey.share_of_path))
        is_followed = journey.bookmark.is_followed
        graded = " · you are graded against your chart" if is_followed and journey.lines else ""
        self._where.setText(f"Step {now + 1} of 5 in {game_title(self.kit.prefs.spot)}{graded}")
        self.leave.setVisible(is_followed)
        self.carry.setVisible(bool(journey.lines) and now > Step.CHART)
        self._show_move(now)

    def _show_move(self, place: int) -> None:
        if self.journey:
            self.caption_changed.emit(_MOVES[self.journey.move(Step(place))][0])
