"""What a page leads with."""

from PySide6.QtWidgets import QWidget

from trainer.gui.widgets.controls import label
from trainer.gui.widgets.layout import column


class Answer(QWidget):
    """The page's answer in a plain sentence, over the figures behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.detail = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.setLayout(column(self.headline, self.detail, None, spacing=2))

    def say(self, headline: str, detail: str) -> None:
        self.headline.setText(headline)
        self.detail.setText(detail)
