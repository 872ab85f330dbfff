"""Colours and type. Every colour on screen is one of these roles."""

import tomllib
from dataclasses import dataclass
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette, QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget

from trainer.files import resource_dir
from trainer.storage.settings import Settings

FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Cantarell", "DejaVu Sans"]
BASE_PX = 13
#: Enough for the cards of a full 4K screen.
_PICTURES_KB = 12_000

#: Text, muted, accent, good, warn, bad and info meet WCAG AA on each surface; a test checks it.
THEMES = tomllib.loads((resource_dir() / "themes.toml").read_text(encoding="utf-8"))
SEVERITY_ROLES = {"none": "good", "slight": "info", "error": "warn", "blunder": "bad"}
SEVERITY_MARKS = {"none": "✓", "slight": "~", "error": "!", "blunder": "✕"}


@dataclass(slots=True)
class _Look:
    theme: str = ""
    four_colours: bool = False

    @property
    def is_casino(self) -> bool:
        """Whether the table is drawn with a machine's rules, bevels and outlined lettering."""
        return self.theme == "casino"


look = _Look()


def colour(role: str, alpha: float = 1.0) -> QColor:
    """Ask at paint time, so that a change of theme shows. It is shared: copy it to change it."""
    return _colour(look.theme or "dark", role, alpha)


@cache
def _colour(theme: str, role: str, alpha: float) -> QColor:
    chosen = QColor(THEMES[theme][role])
    chosen.setAlphaF(alpha * chosen.alphaF())
    return chosen


def font(size_px: float = BASE_PX, *, bold: bool = False) -> QFont:
    return QFont(_font(max(1, round(size_px)), bold))


@cache
def _font(size_px: int, bold: bool) -> QFont:
    made = QFont(FAMILIES)
    made.setPixelSize(size_px)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width, so that figures line up.
    return made


def apply(settings: Settings) -> None:
    look.four_colours = settings.four_colours
    application = QApplication.instance()
    if look.theme == settings.theme or not isinstance(application, QApplication):
        return
    if not look.theme:
        application.setStyle("Fusion")
        application.setFont(font())
        QPixmapCache.setCacheLimit(round(_PICTURES_KB * application.devicePixelRatio() ** 2))
    look.theme = settings.theme
    application.setPalette(_palette())


def dress(window: QWidget) -> None:
    """Give a window, and so its dialogs, the theme's style sheet.

    On the application, a sheet would restyle each new widget every time that it was nested deeper.
    """
    if window.property("theme") != look.theme:
        window.setProperty("theme", look.theme)
        sheet = Template((resource_dir() / "style.qss").read_text(encoding="utf-8"))
        icons = (resource_dir() / "icons").as_posix()
        window.setStyleSheet(sheet.substitute(THEMES[look.theme], icons=icons))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("raised"), colour("window"))
    inks = (role.WindowText, role.Text, role.ButtonText)
    for name, roles in {
        "panel": (role.Base, role.AlternateBase),
        "raised": (role.ToolTipBase,),
        "selected": (role.Highlight,),
        "muted": (role.PlaceholderText,),
        "accent": (role.Link, role.Accent),
        "text": (*inks, role.HighlightedText, role.ToolTipText),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour("faint"))
    return palette
