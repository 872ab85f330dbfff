"""The window's pages. Each is imported and built when it is first wanted, to start quickly."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol, TypeVar

from trainer.gui.links import Place
from trainer.gui.links.lab import LabLink
from trainer.gui.links.learn import LearnLink
from trainer.gui.links.machines import MachinesLink
from trainer.gui.links.review import ReviewLink
from trainer.gui.links.strategy import StrategyLink
from trainer.gui.page import Page
from trainer.gui.pages.play.page import PlayPage

P = TypeVar("P", bound=Page)


class Builder(Protocol):
    def __call__(self, place: Place, page: Callable[..., P], /) -> P: ...


class Pages:
    def __init__(self, build: Builder, open_place: Callable[[Place], object]) -> None:
        self._build, self._open = build, open_place

    def open(self, place: Place) -> object:
        return self._open(place)

    def __getitem__(self, place: Place) -> Page:
        page: Page = getattr(self, place)
        return page

    @cached_property
    def play(self) -> PlayPage:
        return self._build(Place.PLAY, PlayPage)

    @cached_property
    def learn(self) -> LearnLink:
        from trainer.gui.pages.learn.page import LearnPage

        return self._build(Place.LEARN, LearnPage)

    @cached_property
    def review(self) -> ReviewLink:
        from trainer.gui.pages.review.page import ReviewPage

        return self._build(Place.REVIEW, ReviewPage)

    @cached_property
    def strategy(self) -> StrategyLink:
        from trainer.gui.pages.strategy.page import StrategyPage

        return self._build(Place.STRATEGY, StrategyPage)

    @cached_property
    def machines(self) -> MachinesLink:
        from trainer.gui.pages.machines.page import MachinesPage

        return self._build(Place.MACHINES, MachinesPage)

    @cached_property
    def lab(self) -> LabLink:
        from trainer.gui.pages.lab.page import LabPage

        return self._build(Place.LAB, LabPage)
