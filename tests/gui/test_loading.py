import json
import subprocess
import sys
import threading
from importlib import import_module
from pathlib import Path

import pytest

from trainer.gui.loading import load
from trainer.gui.runner import Task

WIDGETS = """
import threading
from PySide6.QtWidgets import QWidget
from tests.gui.test_loading import entered

entered.set()

class Plain:
    thread_ = threading.current_thread()

class Widget(QWidget):
    thread_ = threading.current_thread()
"""

# A Qt class that appears between two of the window's calls is one that a worker would have made.
EVERY_PAGE = """
import json, os, sys
from PySide6.QtWidgets import QApplication
from shiboken6 import Shiboken
from trainer.gui import loading
from trainer.gui.shell.window import PAGES, page_module

def classes():
    found, unseen = set(), [Shiboken.Object]
    while unseen:
        found.add(last := unseen.pop())
        unseen += type.__subclasses__(last)
    return found

def on_window(_runner, call, unless=None):
    global known
    strays.extend(classes() - known)
    result = call()
    known = classes()
    return result

application = QApplication([])
first = known = classes()
strays, loading._on_window = [], on_window
for module in ["trainer.gui.play.report", *map(page_module, PAGES)]:
    loading.load(application, module)
on_window(None, print)
print(json.dumps([len(known - first), [stray.__name__ for stray in strays]]), flush=True)
os._exit(0)
"""

entered = threading.Event()


@pytest.fixture
def widgets(tmp_path, monkeypatch):
    """A module that is not imported yet."""
    (tmp_path / "some_widgets.py").write_text(WIDGETS)
    monkeypatch.syspath_prepend(tmp_path)
    entered.clear()
    yield "some_widgets"
    sys.modules.pop("some_widgets", None)


def test_only_the_qt_classes_are_made_on_the_windows_thread(context, player, widgets):
    Task(context.runner, context).start(lambda _job: load(context.runner, widgets), print)
    player.settle()
    module = sys.modules[widgets]
    assert module.Widget.thread_ is threading.main_thread()
    assert module.Plain.thread_ is not threading.main_thread()


def test_the_window_can_import_what_a_worker_is_loading(context, widgets, monkeypatch):
    monkeypatch.setattr("trainer.gui.loading._QT_MODULES", ())
    worker = threading.Thread(target=load, args=(context.runner, widgets), daemon=True)
    worker.start()
    assert entered.wait(30)
    assert import_module(widgets).Widget.thread_ is worker


def test_loading_ends_when_the_window_has_closed(context, widgets):
    context.runner.close()
    worker = threading.Thread(target=load, args=(context.runner, widgets), daemon=True)
    worker.start()
    worker.join(30)
    assert sys.modules[widgets].Widget.thread_ is worker


def test_no_page_makes_a_qt_class_on_the_worker():
    output = subprocess.check_output(
        [sys.executable, "-c", EVERY_PAGE], cwd=Path(__file__).parents[2]
    )
    made, strays = json.loads(output)
    assert made > 500
    assert strays == []
