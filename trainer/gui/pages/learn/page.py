"""Learn: the course and the drills, and the runs that they start."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.app import course, drills, exam
from trainer.app.drills import DrillBuilder, DrillRequest
from trainer.app.level_words import game_title
from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.past_exams import PastExams
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.learn.course_view import CourseView
from trainer.gui.pages.learn.drills_view import DrillsView
from trainer.gui.pages.learn.lesson_view import LessonView
from trainer.gui.pages.learn.results_view import ResultsView
from trainer.gui.pages.learn.tour_view import TourView
from trainer.gui.preferences import Preferences
from trainer.gui.run.view import RunView
from trainer.gui.widgets.controls import ElidedLabel, Segments, label, set_tone
from trainer.gui.widgets.layout import boxed, column, row
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.course import CourseProgress, Step
from trainer.practice.drills.mine import retry_drill
from trainer.practice.level.result import Habit
from trainer.practice.questions import RunPlan
from trainer.practice.record import HandRecord
from trainer.practice.run import Run
from trainer.practice.session import Session
from trainer.practice.tour import Puzzle
from trainer.rules.spot import Spot
from trainer.storage.filing import filing_id
from trainer.strategy.charts.changes import ChartChanges, MeterCard

T = TypeVar("T")
V = TypeVar("V", bound=QWidget)

_GAME_NAME_PX = 420


class LearnPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        levels: CurrentLevel,
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook = prefs, runner, logbook
        self._notices, self._links, self._session, self._levels = notices, links, session, levels
        #: One task keeps the view up to date, and the other makes what the player asked for.
        self._loading, self._starting = Task(runner, self), Task(runner, self)
        #: Seeking habits in other games can be slow, so the last question is not asked again.
        self._seeking, self._sought = Task(runner, self), tuple[object, ...]()
        #: Starts a drill like the last one. None if that was a step of the course.
        self._again: Callable[[], object] | None = None
        self.course = CourseView(prefs, PastExams(prefs, levels))
        self.course.step_requested.connect(self.take_step)
        self.course.trip_requested.connect(lambda: links.to_machines().show_trip())
        self.course.discard_requested.connect(self._discard_exam)
        self.course.elsewhere.clicked.connect(
            lambda: prefs.set_machine(self._seeking.answer.machine)
        )
        self.tabs = Segments("View", [("course", "Course"), ("drills", "Drills")])
        self.tabs.chosen.connect(self.go_back)
        #: The game of the hand on the table, when it is not the window's.
        self.game_name = ElidedLabel("", "heading")
        self.game_name.setMaximumWidth(_GAME_NAME_PX)
        set_tone(self.game_name, "accent")
        self.toolbar = boxed(row(self.tabs, self.game_name))
        self.message, self._stack = label("", "strong", wrap=True), QStackedWidget()
        self.setLayout(column((self._stack, 1), self.message))
        self._show(self.course)
        self.refresh_on(logbook.changed, prefs.machine_changed, prefs.settings_changed)
        prefs.game_changed.connect(self._leave_old_game)

    @cached_property
    def drills(self) -> DrillsView:
        view = DrillsView(self._prefs)
        view.drill_requested.connect(self._start_drill)
        return view

    @cached_property
    def tour(self) -> TourView:
        view = TourView(self._session, self._prefs, self._runner, self._notices, self._links)
        view.stops_passed.connect(
            lambda game, stops: self._save(partial(course.pass_tour_stops, game, stops))
        )
        view.finished.connect(self.go_back)
        return view

    @cached_property
    def lesson(self) -> LessonView:
        view = LessonView(self._prefs)
        view.start_requested.connect(self._play)
        view.back_requested.connect(self.go_back)
        return view

    @cached_property
    def run_view(self) -> RunView:
        view = RunView(self._session, self._prefs, self._runner, self._notices, self._links)
        view.dealt.connect(self._name_game)
        view.finished.connect(self._report)
        return view

    @cached_property
    def results(self) -> ResultsView:
        view = ResultsView(
            self._prefs, self._runner, self._links, self._logbook.clock, self._levels
        )
        view.report.continued.connect(lambda: (self._again or self.teach)())
        view.report.retry_requested.connect(partial(self._retry, is_follow_up=True))
        view.more_hands.clicked.connect(lambda: self._start_exam(more_hands=True))
        view.back.clicked.connect(lambda: self.go_back())
        return view

    @property
    def view(self) -> QWidget | None:
        return self._stack.currentWidget()

    # What other places may ask

    def teach(self) -> None:
        self.take_step(None)

    def show_exam(self) -> None:
        if not (self._session.run and self._session.hides_answers):
            self.take_step(Step.EXAM)

    def retry(self, records: Sequence[HandRecord]) -> None:
        self._retry(records, is_follow_up=False)

    def drill_habit(self, spot: Spot, habit: Habit) -> None:
        self._start_drill(partial(drills.habits_drill, spot, (habit,)))
        self._again = None  # Its schedule says when to drill it again.

    def drill_changes(self, found: ChartChanges, count: int) -> None:
        self._start_drill(partial(drills.game_changes_drill, found, count))

    def drill_meter_changes(self, card: MeterCard) -> None:
        self._start_drill(partial(drills.meter_changes_drill, card))

    # What the window asks

    def refresh(self) -> None:
        if self.view is self.course:
            self._load(self._find_progress(), self._show_progress)
        elif isinstance(self.view, DrillsView):
            self.view.show_settings()
            chart = self._prefs.settings.drill_chart
            self._load(partial(drills.drill_choices, chart), self.view.show_choices)

    def act(self, action: Action) -> None:
        view = self.view
        assert isinstance(
            view, CourseView | DrillsView | TourView | LessonView | RunView | ResultsView
        )
        view.act(action)

    def leave(self) -> None:
        """Stop whatever is going on. An exam is paused."""
        view = self.view
        self._starting.cancel()
        self._show(self.course if self.tabs.value() == "course" else self.drills)
        if isinstance(view, RunView) and view.run:
            self._session.end_run()

    def go_back(self) -> None:
        self.leave()
        self._save(lambda: None)

    def _leave_old_game(self) -> None:
        """A run goes on in its own game. A report, a lesson or the tour would mislead."""
        self._sought = ()
        if isinstance(self.view, ResultsView | LessonView | TourView):
            self.leave()
        elif isinstance(self.view, RunView) and self.view.run:
            self._name_game(self.view.run)

    def _show_progress(self, progress: CourseProgress) -> None:
        self.course.show_progress(progress)
        asked = self._logbook.history, self._prefs.machine, self._levels.today
        if asked != self._sought:
            self._sought = asked
            self.course.show_elsewhere(None)
            work = partial(course.due_in_another_game, self._prefs.settings)
            self._seeking.ask(work, lambda: asked, self.course.show_elsewhere, self._say_error)

    # Starting things

    def take_step(self, step: Step | None) -> None:
        """With None, the step that is the most useful now."""
        self.tabs.set_value("course")
        self._stop_run()
        self._ask(self._find_progress(), partial(self._take, step), "One moment…")

    def _take(self, step: Step | None, progress: CourseProgress) -> None:
        self._again, level = None, progress.level
        match step or progress.next_step:
            case Step.TOUR:
                self._ask(course.tour, partial(self._begin_tour, progress), "One moment…")
            case Step.LESSON:
                self._ask(course.lesson, self._introduce, "Preparing your lesson…")
            case Step.PRACTICE:
                self._prefs.update_settings(show_card=True)
                self._ask(course.practice, self._play, "Getting your chart…")
            case Step.HABITS:
                work = partial(drills.habits_drill, level.spot, progress.due)
                self._ask(work, self._play, "Finding hands…")
            case Step.EXAM:
                self._start_exam(more_hands=progress.needs_more_exam_hands)
            case _ if self.view is not self.course:
                self.go_back()  # The course says why, before anything leads out of Learn.
            case Step.CHANGE_GAMES if level.source:
                self._links.to_strategy().show_changes(level.source.spot.game)
            case Step.BETTER_CHART:
                self._links.to_strategy().show_chart()
            case Step.CASINO:
                self._links.to_strategy().show_card()

    def _begin_tour(self, progress: CourseProgress, puzzles: list[Puzzle]) -> None:
        self._show(self.tour).begin(puzzles, progress.tour_stops)
        # Making the chart takes some seconds, which the player can spend on the tour.
        spot = self._prefs.machine.glass
        self._loading.ask(course.chart_to_teach, lambda: (spot,), lambda _: None, lambda _: None)

    def _introduce(self, lesson: RunPlan) -> None:
        self._levels.refresh()  # The lesson may have given the player a chart.
        self._show(self.lesson).show_lesson(lesson)

    def _start_exam(self, *, more_hands: bool) -> None:
        self._again = None
        ready_loss, now = self._prefs.settings.ready_loss, self._logbook.clock.now()
        work = partial(course.exam_plan, ready_loss, now, more_hands)
        self._ask(work, self._play, "Setting your exam…")

    def _start_drill(self, drill: DrillBuilder, following: DrillBuilder | None = None) -> None:
        self._stop_run()
        self._again = partial(self._start_drill, following or drill)
        self._ask(drill, self._play, "Finding hands…")

    def _retry(self, records: Sequence[HandRecord], *, is_follow_up: bool) -> None:
        """After retrying a run's misses, the player goes on as they would have from that run."""
        self.leave()
        if not is_follow_up:
            self._again = partial(self.retry, records)
        try:
            self._play(retry_drill(records))
        except InputError as error:
            self._refuse(error)

    def _stop_run(self) -> None:
        if not isinstance(self.view, ResultsView):
            self.leave()

    def _play(self, plan: RunPlan) -> None:
        self._played_on, self._sought = self._prefs.machine, ()
        run = self._session.start_run(plan, self._prefs.settings.drill_clock_s)
        self._show(self.run_view).begin(run)

    def _report(self, run: Run) -> None:
        if self.view is not self.run_view:
            return
        if not (run.is_complete if run.is_exam else run.records):
            self.go_back()
            return
        self._levels.catch_up()
        self._show(self.results).show_run(run, repeats=self._again is not None)
        ready_loss, now = self._prefs.settings.ready_loss, self._logbook.clock.now()
        if run.is_exam:
            work = partial(course.finish_exam, self._played_on, ready_loss, now)
        else:
            work = partial(course.outcome, run.records, ready_loss, now)
        self._load(work, self.results.show_outcome)

    def _discard_exam(self) -> None:
        self._save(partial(exam.discard_exam, filing_id(self._prefs.game)))

    # Background work

    def _request(self) -> DrillRequest:
        settings, seed = self._prefs.settings, self._session.rng.getrandbits(64)
        machine, history = self._prefs.machine, self._logbook.history
        return DrillRequest(history, machine, settings.currency, settings.drill_hands, seed)

    def _find_progress(self) -> Callable[[DrillRequest], CourseProgress]:
        now = self._logbook.clock.now()
        return partial(course.course_progress, self._prefs.settings.ready_loss, now)

    def _load(self, work: Callable[[DrillRequest], T], show: Callable[[T], object]) -> None:
        request = self._request()
        self._loading.ask(work, lambda: (request,), show, self._say_error)

    def _ask(
        self, work: Callable[[DrillRequest], T], done: Callable[[T], object], words: str
    ) -> None:
        request = self._request()

        def advance(share: float) -> None:
            self._say(f"{words} {share:.0%}")

        def finish(found: T) -> None:
            self._say("")
            if request.machine == self._prefs.machine:
                done(found)

        self._say(words)
        self._starting.ask(work, lambda: (request,), finish, self._refuse, advance)

    def _save(self, write: Callable[[], object]) -> None:
        """The view is refreshed after this write, and so after all that came before it."""
        self._runner.write(write, lambda _: self.refresh(), self._say_error)

    def _refuse(self, error: Exception) -> None:
        self.go_back()
        self._say_error(error)

    def _say_error(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._say(str(error), "warn")
        else:
            self._runner.failed.emit(error)

    def _say(self, text: str, tone: str = "info") -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
        set_tone(self.message, tone)

    def _name_game(self, run: Run) -> None:
        spot = run.question.spot if run.question else self._prefs.spot
        is_other = spot.game.name != self._prefs.game.name
        self.game_name.setText(f"Playing {game_title(spot)}" if is_other else "")

    def _show(self, view: V) -> V:
        self._say("")
        self.game_name.setText("")
        self.tabs.setVisible(isinstance(view, CourseView | DrillsView))
        if self._stack.indexOf(view) < 0:
            self._stack.addWidget(view)
        self._stack.setCurrentWidget(view)
        if self.isVisible():
            self.setFocus()
        return view
