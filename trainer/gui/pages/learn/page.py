"""Drill: choose a drill or a step of the path, play it, and see how it went."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QStackedLayout, QWidget

from trainer.app import course, drills
from trainer.app.drills import DrillBuilder, DrillRequest
from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.leaks.words import USUAL_PACE, game_title
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.learn.exam_report import ExamReport
from trainer.gui.pages.learn.exam_setup import ExamSetup
from trainer.gui.pages.learn.exam_view import ExamView
from trainer.gui.pages.learn.lesson_view import LessonView
from trainer.gui.pages.learn.menu import Menu
from trainer.gui.pages.learn.path_setup import PathSetup
from trainer.gui.pages.learn.setup import Services, ordering
from trainer.gui.pages.learn.sitting import SittingView
from trainer.gui.pages.learn.summary import Summary
from trainer.gui.pages.learn.tour_view import TourView
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, set_tone
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.course import CourseProgress, NextStep, Puzzle, Step
from trainer.practice.drill_run import DrillRun
from trainer.practice.drills.drill import Drill
from trainer.practice.drills.mine import retry_drill
from trainer.practice.exam.result import ExamResult
from trainer.practice.leaks import Choice
from trainer.practice.record import HandRecord, Mode
from trainer.practice.session import Session
from trainer.rules.spot import Spot
from trainer.storage import learning

if TYPE_CHECKING:
    from trainer.practice.exam.exam import Exam

T = TypeVar("T")

_GAME_NAME_PX = 480
_MAKING_CHART = "Making your chart for this very paytable…"


class LearnPage(Page):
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
        self._session, self._task = session, Task(runner, self)
        self._again: Callable[[], object] = self.show_menu
        self._kit = Services(prefs, runner, logbook, notices, links, session)
        self.menu = Menu(self._kit)
        self.menu.start_requested.connect(self._start_chosen)
        self.menu.result_requested.connect(lambda result: self._report(prefs.spot, result))
        #: The game of the hand on the table, which need not be the window's.
        self.toolbar = self.game_name = ElidedLabel("", "heading")
        self.game_name.setMaximumWidth(_GAME_NAME_PX)
        set_tone(self.game_name, "accent")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.menu)
        self.refresh_on(logbook.changed, prefs.game_changed, prefs.settings_changed)

    @cached_property
    def sitting(self) -> SittingView:
        sitting = SittingView(self._kit)
        sitting.dealt.connect(self._show_game)
        sitting.finished.connect(self._summarise)
        return sitting

    @cached_property
    def summary(self) -> Summary:
        summary = Summary(self._kit)
        summary.again_requested.connect(lambda: self._again())
        summary.menu_requested.connect(self.show_menu)
        summary.retry_requested.connect(self.retry)
        return summary

    @cached_property
    def tour(self) -> TourView:
        tour = TourView(self._kit)
        tour.finished.connect(lambda: self._kit.keep(lambda: None, self.show_path))
        return tour

    @cached_property
    def lesson(self) -> LessonView:
        lesson = LessonView(self._kit.prefs)
        lesson.start_requested.connect(self._deal)
        lesson.back_requested.connect(self.show_path)
        return lesson

    @cached_property
    def exam(self) -> ExamView:
        exam = ExamView(self._kit)
        exam.finished.connect(self._report)
        exam.paused.connect(self.show_menu)
        return exam

    @cached_property
    def report(self) -> ExamReport:
        report = ExamReport(self._kit)
        report.back_requested.connect(self.show_menu)
        return report

    @property
    def view(self) -> QWidget | None:
        return self._stack.currentWidget()

    def retry(self, records: Sequence[HandRecord]) -> None:
        """Replay these hands with the answers hidden. They count in no figure."""
        self.leave()
        try:
            self._begin(partial(self.retry, records), retry_drill(records))
        except InputError as error:
            self._refuse(error)

    def drill_leak(self, spot: Spot, choice: Choice) -> None:
        self.leave()
        self._start(partial(drills.leaks, spot, [choice]))

    def drill_changes(self, usual: Spot, today: Spot) -> None:
        self.leave()
        self._start(partial(drills.changes, usual, today))

    def show_path(self) -> None:
        self.menu.choose(PathSetup)
        self.show_menu()

    def show_exam(self) -> None:
        if not isinstance(self.view, ExamView):
            self.menu.choose(ExamSetup)
            self.show_menu()

    def teach(self) -> None:
        """Take the next step of the path."""
        self.show_path()
        self._follow(None)

    def show_menu(self) -> None:
        self.leave()
        self.menu.refresh()

    def refresh(self) -> None:
        if self.view is self.menu and not self._task.is_running:
            self.menu.refresh()

    def act(self, action: Action) -> None:
        if isinstance(self.view, SittingView):
            self.view.machine.act(action)
        elif isinstance(self.view, Summary | TourView | LessonView | ExamView):
            self.view.act(action)
        elif action is Action.DEAL and self.view is self.menu:
            self._start_chosen()

    def leave(self) -> None:
        self._task.cancel()
        self._session.stop_drill()
        if isinstance(self.view, ExamView):
            self.view.stop()
        self._show(self.menu)

    def _start_chosen(self) -> None:
        setup = self.menu.setup
        if isinstance(setup, PathSetup):
            self._follow(setup.step)
        elif isinstance(setup, ExamSetup):
            self._start_exam()
        elif setup:
            self._start(setup.plan())

    def _ask(
        self,
        work: Callable[[DrillRequest], T],
        done: Callable[[T], object],
        words: str,
        again: bool = False,
    ) -> None:
        """The answer names its own game, so it is used even if the window's changes meanwhile."""
        order = ordering(self._kit, again=again)()

        def advance(share: float) -> None:
            self.menu.say(f"{_MAKING_CHART} {share:.0%}")

        self.menu.say(words)
        self._task.ask(work, lambda: order, done, self._refuse, advance)

    def _start(self, plan: DrillBuilder, *, again: bool = False) -> None:
        begin = partial(self._begin, partial(self._start, plan, again=True))
        self._ask(plan, begin, "Finding hands…", again)

    def _begin(self, again: Callable[[], object], drill: Drill) -> None:
        self._again, self._drill = again, drill
        if drill.taught:
            self.lesson.show_drill(drill)
            self._show(self.lesson)
        else:
            self._deal()

    def _deal(self) -> None:
        self._show(self.sitting)
        self.sitting.begin(self._drill)

    def _follow(self, step: Step | None, only: NextStep | None = None) -> None:
        """Take a step of the path, or the next. If that is not the `only` move, show the path."""
        prefs = self._kit.prefs
        spot = prefs.spot

        def go(journey: CourseProgress) -> None:
            move = journey.move(journey.next_step if step is None else step)
            if (only and move is not only) or spot != prefs.spot:
                self.show_path()
                return
            mark = journey.bookmark._replace(is_followed=True)
            if move is NextStep.CARD and not mark.card_since:
                mark = mark._replace(card_since=journey.now)
            keep = partial(learning.keep_bookmark, spot, mark)
            self._kit.keep(keep, partial(self._make, move, journey))

        self._ask(partial(course.journey, prefs.settings.ready_loss), go, "One moment…")

    def _make(self, move: NextStep, journey: CourseProgress) -> None:
        prefs, settings = self._kit.prefs, self._kit.prefs.settings
        words = "One moment…" if journey.lines else _MAKING_CHART
        match move:
            case NextStep.TOUR:
                pace = settings.pace_per_hour or USUAL_PACE
                work = partial(course.tour, prefs.stake, settings.currency, pace)
                self._ask(work, partial(self._begin_tour, prefs.spot, journey), "One moment…")
            case NextStep.LESSON:
                again = partial(self._follow, None, NextStep.LESSON)
                self._ask(course.lesson, partial(self._begin, again), words)
            case NextStep.CARD | NextStep.PLAY:
                self._ask(course.choose_chart, lambda _: self._play(move), words)
            case NextStep.FAULTS:
                choices = [fault.choice for fault in journey.exams[-1].leaks]
                self._start(partial(drills.leaks, prefs.spot, choices, title="Your exam’s habits"))
            case NextStep.DUE:
                self._start(partial(drills.due, ""))
            case _:
                self._start_exam()

    def _begin_tour(self, spot: Spot, journey: CourseProgress, puzzles: list[Puzzle]) -> None:
        self._show(self.tour)
        self.tour.begin(spot, puzzles, journey.bookmark.tour_stops)
        # The chart takes some seconds, which the player can spend on the tour.
        order = ordering(self._kit)()
        self._task.ask(course.choose_chart, lambda: order, lambda _: None, lambda _: None)

    def _play(self, move: NextStep) -> None:
        prefs = self._kit.prefs
        if move is NextStep.CARD:
            mode = Mode.PRACTICE if prefs.settings.mode == Mode.PRACTICE else Mode.COACH
            prefs.update_settings(show_card=True, mode=mode.value)
        self.leave()
        self._kit.logbook.changed.emit()  # Play shows the path too.
        self._kit.links.to_play()

    def _start_exam(self) -> None:
        def begin(exam: "Exam") -> None:
            self._show(self.exam)
            self._show_game(exam.spot)
            self.exam.begin(exam)

        work = partial(course.exam, self._kit.prefs.settings.grade_by_chart)
        self._ask(work, begin, "Setting your exam…")

    def _report(self, spot: Spot, result: ExamResult) -> None:
        if isinstance(self.view, SittingView):  # The player has moved on; it is in the list.
            return
        self.report.show_result(spot, result)
        self._show(self.report)

    def _show_game(self, spot: Spot) -> None:
        self.game_name.setText(f"Playing {game_title(spot)}")

    def _refuse(self, error: Exception) -> None:
        self.show_menu()
        if isinstance(error, InputError):
            self.menu.say(str(error), "warn")
        else:
            self._kit.runner.failed.emit(error)

    def _summarise(self, run: DrillRun) -> None:
        if records := run.records:
            self.summary.show_drill(run.drill, records)
            self._show(self.summary)
        else:
            self.show_menu()

    def _show(self, view: QWidget) -> None:
        self.game_name.setText("")
        if self._stack.indexOf(view) < 0:
            self._stack.addWidget(view)
        self._stack.setCurrentWidget(view)
        if self.isVisible():
            self.setFocus()
