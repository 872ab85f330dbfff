"""The menu bar, the list of keys, and About."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from trainer.gui.keys import DESCRIPTIONS, Action
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog, tell
from trainer.gui.widgets.layout import GAP, Panel, form, row

if TYPE_CHECKING:
    from trainer.gui.review.page import ReviewPage
    from trainer.gui.shell.window import MainWindow

_ABOUT = (
    "A video poker trainer that values all 32 holds of every deal exactly. It uses play money "
    "and never the network.\n\nIts advice is right for the paytable shown, so check that against "
    "the machine’s glass. Most games return less than 100% even when played perfectly.\n\n"
    "Your data is in {home}\n\nBuilt with Qt for Python (LGPL v3), NumPy, Numba and pyqtgraph."
)


def build_menus(window: "MainWindow") -> None:
    context = window.context

    def add(menu: QMenu, text: str, on_trigger: Callable[[], object], *keys: str) -> None:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: on_trigger())

    def on_review(call: Callable[["ReviewPage"], object]) -> Callable[[], None]:
        def run() -> None:
            page = cast("ReviewPage", window.open_page("review"))
            if not context.testing:
                call(page)

        return run

    file = window.menuBar().addMenu("&File")
    add(file, "&New session", context.new_session, "Ctrl+N")
    add(file, "Choose a &game…", window.choose_game, "Ctrl+G")
    file.addSeparator()
    add(file, "&Export the log…", on_review(lambda page: page.export_log()), "Ctrl+E")
    add(file, "&Back up everything…", on_review(lambda page: page.back_up()))
    add(file, "&Restore a backup…", on_review(lambda page: page.restore()))
    file.addSeparator()
    add(file, "&Settings…", window.show_settings, "Ctrl+,")
    add(file, "&Quit", window.close, "Ctrl+Q")
    view = window.menuBar().addMenu("&View")
    for number, name in enumerate(window.rail.buttons, start=1):
        add(view, name.capitalize(), partial(window.open_page, name), f"Ctrl+{number}")
    view.addSeparator()
    add(view, "&Full screen", window.toggle_full_screen, "F11")
    assistance = window.menuBar().addMenu("&Help")
    add(assistance, "&Keys", lambda: _show_keys(window), "F1")
    add(assistance, "&About vptrainer", lambda: _show_about(window))


def _show_keys(window: "MainWindow") -> None:
    keys = window.context.keys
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
        ("Sort a table", "Ctrl+Space"),
        ("Undo or save an edit", "Ctrl+Z, Ctrl+S"),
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
    change.clicked.connect(window.show_settings)
    close = button("Close", dialog.accept, "primary")
    dialog.set_body(row(*panels, spacing=GAP), row(change, None, close))
    close.setFocus()
    dialog.open()


def _show_about(window: "MainWindow") -> None:
    from importlib.metadata import version

    tell(window, f"vptrainer {version('vptrainer')}", _ABOUT.format(home=window.context.home))
