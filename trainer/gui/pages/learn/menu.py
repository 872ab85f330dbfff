"""Choosing a drill: its kind, the choices for that kind, the length and the clock."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QStackedWidget, QWidget

from trainer import figures
from trainer.app.drills import DrillRequest
from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.pages.learn.chart_setup import ChartSetup
from trainer.gui.pages.learn.deal_setups import CloseSetup, MineSetup, SwitchSetup
from trainer.gui.pages.learn.exam_setup import ExamSetup
from trainer.gui.pages.learn.leak_setups import DueSetup, LeakSetup
from trainer.gui.pages.learn.path_setup import PathSetup
from trainer.gui.pages.learn.setup import Services, Setup, ordering
from trainer.gui.widgets.controls import DropDown, KeyButton, label, set_tone
from trainer.gui.widgets.layout import GAP, Panel, column, row, rule
from trainer.gui.widgets.painting import paint_box, paint_text
from trainer.gui.workers.runner import Lane, Task
from trainer.storage import drills
from trainer.storage.learning import is_on_path

SETUPS: tuple[type[Setup], ...] = (
    PathSetup, ExamSetup, LeakSetup, DueSetup, CloseSetup, ChartSetup, SwitchSetup, MineSetup,
)  # fmt: skip
_LENGTHS, _CLOCKS_S = (5, 10, 20, 30, 50, 100, 200), (0, 3, 5, 8, 10, 15, 20, 30, 60)
_TILE_PX = 250


class _Tile(QAbstractButton):
    def __init__(self, kind: type[Setup]) -> None:
        super().__init__()
        self.setText(kind.TITLE)
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedWidth(_TILE_PX)
        self.setMinimumHeight(50)
        self.setMaximumHeight(96)
        self.show_summary(kind.SUMMARY)

    def show_summary(self, text: str, tone: str = "muted") -> None:
        self.summary, self._tone = text, tone
        self.setAccessibleDescription(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, lit = self.isChecked(), self.isChecked() or self.hasFocus()
        fill = "selected" if chosen else "raised" if self.underMouse() else "panel"
        edge = "text" if self.hasFocus() else "accent" if chosen else "line"
        line = QRectF(18, self.height() / 2 - 21, self.width() - 30, 22)
        with QPainter(self) as painter:
            box = QRectF(self.rect())
            paint_box(painter, box, 12, theme.colour(fill), theme.colour(edge), 2 if lit else 1)
            ink = theme.colour("accent" if chosen else "text")
            paint_text(painter, line, self.text(), ink, 16, bold=True)
            paint_text(painter, line.translated(0, 22), self.summary, theme.colour(self._tone), 13)


class Menu(QWidget):
    start_requested = Signal()
    result_requested = Signal(object)

    def __init__(self, kit: Services) -> None:
        super().__init__()
        self._kit = kit
        self._task = Task(kit.runner, self, Lane.THREAD)
        #: None until the history has suggested one, or the player has chosen.
        self.setup: Setup | None = None
        self._setups: dict[type[Setup], Setup] = {}
        self.tiles = {kind: _Tile(kind) for kind in SETUPS}
        group = QButtonGroup(self)
        for kind, tile in self.tiles.items():
            group.addButton(tile)
            tile.clicked.connect(partial(self._clicked, kind))
        self._title, self._about = label("", "title"), label("", "muted", wrap=True)
        self._stack = QStackedWidget()
        self.length: DropDown[int] = DropDown("Hands in the drill")
        self.length.chosen.connect(lambda hands: kit.prefs.update_settings(drill_hands=hands))
        self.clock: DropDown[int] = DropDown("Time for each hand")
        self.clock.chosen.connect(lambda seconds: kit.prefs.update_settings(drill_clock_s=seconds))
        self.message = label("", wrap=True)
        self.start = KeyButton("Start", self.start_requested.emit, "primary")
        self.start.setFixedSize(220, 44)
        footer = row(self.length, self.clock, 4, (self.message, 1), 4, self.start)
        panel = Panel(
            self._title, self._about, 2, (self._stack, 1), rule(), footer, spacing=10, margin=18
        )
        tiles = column(*((tile, 100) for tile in self.tiles.values()), None, spacing=8)
        self.setLayout(row(tiles, (panel, 1), spacing=GAP + 4))

    def refresh(self) -> None:
        settings = self._kit.prefs.settings
        hands, seconds = settings.drill_hands, settings.drill_clock_s
        lengths, clocks = sorted({*_LENGTHS, hands}), sorted({*_CLOCKS_S, seconds})
        self.length.show_options([(n, figures.counted(n, "hand")) for n in lengths], hands)
        self.clock.show_options(
            [(s, f"{s} s a hand" if s else "No clock") for s in clocks], seconds
        )
        self.start.set_key(self._kit.prefs.keys[Action.DEAL])
        self.say("")

        def work(order: DrillRequest) -> tuple[int, drills.PlayerStatus, bool]:
            standing = drills.standing(order.history, order.spot)
            return drills.due_count(order.history, order.clock), standing, is_on_path(order.spot)

        self._task.ask(work, ordering(self._kit), lambda found: self._suggest(*found))
        if self.setup:
            self.setup.refresh()

    def choose(self, kind: type[Setup]) -> Setup:
        if self.setup:
            self.setup.stop_loading()
        if kind not in self._setups:
            self._setups[kind] = made = kind(self._kit)
            made.start_requested.connect(self.start_requested)
            made.caption_changed.connect(self.start.setText)
            if isinstance(made, ExamSetup):
                made.result_requested.connect(self.result_requested)
            self._stack.addWidget(made)
        self.setup = self._setups[kind]
        self._stack.setCurrentWidget(self.setup)
        self.tiles[kind].setChecked(True)
        self._title.setText(kind.TITLE)
        self._about.setText(kind.ABOUT)
        self.start.setText("Start")
        self.length.setVisible(kind.IS_DRILL)
        self.clock.setVisible(kind.IS_DRILL)
        self._order_tabs(self.setup)
        self.setup.refresh()
        return self.setup

    def say(self, text: str, tone: str = "muted") -> None:
        self.message.setText(text)
        set_tone(self.message, tone)

    def _clicked(self, kind: type[Setup], _checked: bool = False) -> None:
        self.say("")
        self.choose(kind)

    def _order_tabs(self, setup: Setup) -> None:
        """A setup is built after the footer, but comes before it."""
        inside = [
            w for w in setup.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        chain = [self.tiles[SETUPS[-1]], *inside, self.length, self.clock, self.start]
        for before, after in pairwise(chain):
            self.setTabOrder(before, after)

    def _suggest(self, due: int, standing: drills.PlayerStatus, is_following: bool) -> None:
        due_now = f"● {figures.counted(due, 'leak')} due"
        self.tiles[DueSetup].show_summary(*((due_now, "warn") if due else (DueSetup.SUMMARY,)))
        welcome = ("New here? Start with this", "good")
        is_new = not (standing.has_played or is_following)
        self.tiles[PathSetup].show_summary(*(welcome if is_new else (PathSetup.SUMMARY,)))
        if self.setup is None and (is_new or is_following):
            self.choose(PathSetup)
        elif self.setup is None:
            self.choose(DueSetup if due else LeakSetup if standing.has_leaks else CloseSetup)
