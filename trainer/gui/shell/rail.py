"""The rail of pages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QFrame

from trainer.files import resource_dir
from trainer.gui import theme
from trainer.gui.links import Place
from trainer.gui.widgets.controls import button
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_text

_WIDTH = 84


class RailButton(QAbstractButton):
    def __init__(self, name: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.setText(name.capitalize())
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: on_click())
        self.badge = 0
        self._drawing = (resource_dir() / "icons" / f"{name}.svg").read_bytes()

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH - 12, 58)

    def nextCheckState(self) -> None:
        """The window decides which page is current."""

    def show_badge(self, count: int) -> None:
        if count != self.badge:
            self.badge = count
            self.setAccessibleDescription(f"{count} due" if count else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = theme.colour(
            "accent" if self.isChecked() else "text" if self.underMouse() else "muted"
        )
        middle = self.width() / 2
        with QPainter(self) as painter:
            fill = theme.colour("panel") if self.isChecked() or self.underMouse() else None
            edge = theme.colour("accent") if self.hasFocus() else None
            paint_box(painter, QRectF(self.rect()), 10, fill, edge, 2)
            drawing = QByteArray(self._drawing.replace(b"#000", ink.name().encode()))
            QSvgRenderer(drawing).render(painter, QRectF(middle - 12, 8, 24, 24))
            paint_text(painter, QRectF(2, 34, self.width() - 4, 18), self.text(), ink, 12, CENTRE)
            if self.badge:
                disc = QRectF(middle + 8, 3, 22, 17)
                paint_box(painter, disc, 8.5, theme.colour("gold"))
                count = str(min(self.badge, 99))
                paint_text(painter, disc, count, theme.colour("on_gold"), 11, CENTRE, bold=True)


class Rail(QFrame):
    def __init__(
        self,
        pages: Sequence[Place],
        open_page: Callable[[Place], object],
        settings: Callable[[], object],
        jobs: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self.setProperty("role", "rail")
        self.setFixedWidth(_WIDTH)
        self.buttons = {name: RailButton(name, partial(open_page, name)) for name in pages}
        #: Shortcuts into the places. A caption's last word goes on a second line.
        self.jobs = {
            text: button("\n".join(text.rsplit(" ", 1)), job, "shortcut")
            for text, job in jobs.items()
        }
        shortcuts = column(*self.jobs.values(), spacing=6)
        layout = column(
            *self.buttons.values(), None, shortcuts, RailButton("settings", settings), spacing=3
        )
        layout.setContentsMargins(6, 8, 6, 8)
        self.setLayout(layout)

    def show_current(self, name: str) -> None:
        for page, rail_button in self.buttons.items():
            rail_button.setChecked(page == name)
