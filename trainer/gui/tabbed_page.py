"""A place with a few views, one of which is shown at a time."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget

from trainer.gui.keys import Action
from trainer.gui.page import Page
from trainer.gui.widgets.controls import Segments
from trainer.gui.widgets.layout import boxed, column, row


class TabbedPage(Page):
    """The views are given by their captions. A view's own toolbar is shown beside the tabs."""

    def __init__(self, views: Mapping[str, Page]) -> None:
        super().__init__()
        self.views, self._stack = views, QStackedWidget()
        self.tabs = Segments("View", [(caption, caption) for caption in views])
        self.toolbar = boxed(row(self.tabs, *(v.toolbar for v in views.values() if v.toolbar)))
        for view in views.values():
            self._stack.addWidget(view)
        self.setLayout(column((self._stack, 1)))
        self.tabs.chosen.connect(self.show_view)
        self.show_view(next(iter(views)))

    def show_view(self, caption: str) -> None:
        self.view = self.views[caption]
        self.tabs.set_value(caption)
        self._stack.setCurrentWidget(self.view)
        for view in self.views.values():
            if view.toolbar:
                view.toolbar.setVisible(view is self.view)

    def act(self, action: Action) -> None:
        self.view.act(action)

    def leave(self) -> None:
        for view in self.views.values():
            view.leave()

    def may_close(self) -> bool:
        return all(view.may_close() for view in self.views.values())
