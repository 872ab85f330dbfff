"""A choice between two kinds of hold: what a mistake is called."""

from typing import NamedTuple

from trainer.strategy.hold_kind import HoldKind, kind_with_id


class Choice(NamedTuple):
    """Holding one kind of hold when another was better. The two kinds can be the same."""

    chosen: HoldKind
    best: HoldKind

    @classmethod
    def with_ids(cls, chosen: str, best: str) -> "Choice":
        return cls(kind_with_id(chosen), kind_with_id(best))

    @property
    def ids(self) -> tuple[str, str]:
        return self.chosen.id, self.best.id

    @property
    def subject(self) -> str:
        """What is stored with a hand that was dealt to drill this choice."""
        return " for ".join(self.ids)

    @property
    def title(self) -> str:
        if self.chosen == self.best:
            return capitalized(f"{self.chosen.text}: the right idea, with the wrong cards")
        return capitalized(f"{self.chosen.text}, when {self.best.text} was better")

    @property
    def question(self) -> str:
        """A title that is the same whichever of the two kinds is right."""
        if self.chosen == self.best:
            return capitalized(f"{self.chosen.text}: which, if any?")
        return capitalized(" or ".join(sorted(kind.text for kind in self)) + "?")


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]
