"""The Help menu's dialogs: the glossary, the keys, and About."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from trainer.files import resource_dir
from trainer.gui.keys import DESCRIPTIONS, Action, shortcut_text
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog, tell
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, form, row, scrolled

_ABOUT = (
    "A video poker trainer that values all 32 holds of every deal exactly. It uses play money "
    "and never the network.\n\nIts advice is right for the paytable shown, so check that against "
    "the machine’s glass. Most games return less than 100% even when played perfectly.\n\n"
    "Your data is in {home}\n\nFree under the MIT license. Built with Qt for Python (LGPL v3), "
    "NumPy, Numba, pyqtgraph and miniaudio."
)


def show_glossary(window: QMainWindow) -> None:
    words = tomllib.loads((resource_dir() / "glossary.toml").read_text(encoding="utf-8"))
    entries = [
        boxed(column(label(word, "strong", tone="accent"), label(meaning, wrap=True), spacing=2))
        for word, meaning in words.items()
    ]
    dialog = Dialog(window, "Glossary")
    close = button("Close", dialog.accept, "primary")
    dialog.set_body((scrolled(column(*entries, None, spacing=12)), 1), row(None, close))
    dialog.resize(620, min(640, window.height() - 40))
    close.setFocus()
    dialog.open()


def show_keys(window: QMainWindow, keys: dict[Action, str], on_change: Callable[[], None]) -> None:
    keys[Action.DEAL] += " or Enter"
    playing = [(DESCRIPTIONS[action], key) for action, key in keys.items()]
    anywhere = [
        (
            action.text().replace("&", "").rstrip("…"),
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
        )
        for menu in window.menuBar().findChildren(QMenu)
        for action in menu.actions()
        if not action.shortcut().isEmpty()
    ]
    anywhere += [
        ("Next control", "Tab"),
        ("Press that control", "Space or Enter"),
        ("Back to the page’s keys", "Esc"),
        ("Sort a table", "Shift+Space"),
        ("Undo or save an edit", shortcut_text("Ctrl+Z, Ctrl+S")),
    ]
    panels = [
        Panel(
            form([(what, label(key, "strong", tone="accent")) for what, key in rows], 6),
            None,
            title=title,
        )
        for title, rows in (("At the table", playing), ("Anywhere", anywhere))
    ]
    dialog = Dialog(window, "Keys")
    change = button("Change keys…", dialog.accept)
    change.clicked.connect(on_change)
    close = button("Close", dialog.accept, "primary")
    dialog.set_body(row(*panels, spacing=GAP), row(change, None, close))
    close.setFocus()
    dialog.open()


def show_about(window: QMainWindow, home: Path) -> None:
    from importlib.metadata import version

    tell(window, f"vptrainer {version('vptrainer')}", _ABOUT.format(home=home))
