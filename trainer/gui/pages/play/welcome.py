"""The way from Play to the path: the offer at first launch, and the count of hands on it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import KeyButton, Segments, button, label
from trainer.gui.widgets.layout import GAP, Panel, column, row, rule
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.practice.course import CARD_HANDS
from trainer.rules.spot import Spot
from trainer.storage import learning
from trainer.storage.history import History
from trainer.storage.settings import THEMES

_WIDTH_PX = 480


class Welcome(Panel):
    """It lies over the cards and takes no keys, so that Deal still deals at once."""

    def __init__(
        self, stage: QWidget, prefs: Preferences, links: Links, deal: Callable[[], object]
    ) -> None:
        self.teach = button("Teach me", lambda: links.to_learn().teach(), "primary")
        self.deal = KeyButton("Just deal", deal)
        self.deal.set_key(prefs.keys[Action.DEAL])
        choices = []
        for choice, words in (
            (self.teach, "Five steps, from how the machine works to ready for the casino."),
            (self.deal, "Play at once, with a coach who stops your mistakes."),
        ):
            choice.setMinimumHeight(44)
            choices.append((column(choice, label(words, "muted", wrap=True), None), 1))
        title = label("New to video poker?", "title")
        self.looks = Segments("Look", [(name, name.capitalize()) for name in THEMES])
        self.looks.set_value(prefs.settings.theme)
        self.looks.chosen.connect(lambda name: prefs.update_settings(theme=name))
        look = row(label("Look", "muted"), self.looks, None)
        super().__init__(
            title, row(*choices, spacing=2 * GAP), rule(), look, spacing=GAP + 4, margin=24
        )
        self.setParent(stage)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.teach.clicked.connect(self.hide)
        stage.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWidget) and event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.resize(_WIDTH_PX, self.heightForWidth(_WIDTH_PX))
            self.move((watched.width() - self.width()) // 2, watched.height() - self.height())
            self.raise_()
        return False


class PathCount(QPushButton):
    """Shown while the player is at the path's third step. A click goes back to the path."""

    def __init__(self, prefs: Preferences, runner: Runner, logbook: Logbook, links: Links) -> None:
        super().__init__()
        self._prefs, self._logbook, self._task = prefs, logbook, Task(runner, self, Lane.THREAD)
        self.setProperty("role", "quiet")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: links.to_learn().show_path())
        self.hide()

    def refresh(self) -> None:
        self._task.ask(_card_hands, lambda: (self._logbook.history, self._prefs.spot), self._show)

    def _show(self, hands: int | None) -> None:
        self.setVisible(hands is not None)
        if hands is not None:
            count = f"Step 3: {hands} of {CARD_HANDS} hands ›"
            self.setText(count if hands < CARD_HANDS else "✓ Step 3 done. On to the exam ›")


def _card_hands(history: History, spot: Spot) -> int | None:
    mark = learning.bookmark(spot)
    if not (mark.is_followed and mark.card_since) or learning.past_exams(spot):
        return None
    from trainer.storage.drills import hands_since

    return hands_since(history, spot, mark.card_since)
