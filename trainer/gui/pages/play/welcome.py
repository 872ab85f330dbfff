"""The offer at first launch: to be taught, or just to play."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import KeyButton, Segments, button, label
from trainer.gui.widgets.layout import GAP, Panel, column, row, rule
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
            (self.teach, "Short lessons, from how the machine works to ready for the casino."),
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
