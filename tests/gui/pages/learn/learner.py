"""A player in Learn."""

from tests.gui.player import Player
from trainer.storage.history.rows import select_records


class Learner(Player):
    @property
    def page(self):
        return self.window.pages["learn"]

    @property
    def round(self):
        return self.page.run_view.machine.table.round

    def open(self, tab="course"):
        self.click(self.window.open_page("learn").tabs.buttons[tab])
        return self.page

    def click(self, button):
        assert button.isVisible() and button.isEnabled()
        button.click()
        self.settle()

    def take(self, step):
        self.click(self.page.course.rows[step].button)

    def answer(self, hands, right=True):
        """Play hands, and press on after each. A wrong answer is the worst hold."""
        for _ in range(hands):
            self.hold(self.round.solution.holds[0 if right else -1].mask)
            self.press("  ")

    def finish(self, right=True):
        while self.page.view is self.page.run_view:
            self.answer(1, right)

    def stored(self):
        with self.window.context.logbook.history.reading() as db:
            return list(select_records(db, "true ORDER BY id"))


def column(grid, number):
    return [row[number].shown for row in grid.rows]
