import gc
import threading
import weakref

from trainer.gui.runner import Task


class Table:
    pass


def test_starting_again_drops_the_earlier_answer(context, player):
    gate, answers, task = threading.Event(), [], Task(context.runner, context)
    task.start(lambda _job: gate.wait() and "old", answers.append)
    task.start(lambda _job: "new", answers.append)
    gate.set()
    player.settle()
    assert answers == ["new"]


def test_a_job_that_fails_frees_its_tables_without_a_collection(context, player):
    tables, errors = [], []

    def work(_job):
        table = Table()
        tables.append(weakref.ref(table))
        raise LookupError

    gc.disable()
    try:
        Task(context.runner, context).start(work, print, errors.append)
        player.settle()
        assert (type(errors[0]), tables[0]()) == (LookupError, None)
    finally:
        gc.enable()
