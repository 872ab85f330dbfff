"""What the trainer says about a round: a prompt, a hint or the verdict."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from trainer.gui import theme
from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.grading import Verdict
from trainer.practice.record import HandOrigin, Mode
from trainer.practice.round import Phase, Round
from trainer.rules.cards import Hold
from trainer.strategy.holds import name_hold, titles_apart
from trainer.strategy.teaching.reason import reason_for
from trainer.strategy.teaching.rule import rule_for

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

_UNCOUNTED = {
    HandOrigin.HINTED: "With a hint, it does not count toward your level.",
    HandOrigin.SHOWN: "A shown hand does not count toward your level.",
    HandOrigin.ENTERED: "This hand does not count toward your level.",
}
MODE_HELP = {
    Mode.SHOW: "The best cards are held for you.",
    Mode.COACH: "Coach stops you before a costly mistake.",
    Mode.PRACTICE: "The verdict comes after the draw.",
    Mode.TEST: "Nothing is given away until the report.",
}


@dataclass(frozen=True, slots=True)
class Remark:
    headline: str
    detail: str = ""
    tone: str = "muted"
    #: A sign that says what the tone's color does.
    mark: str = ""
    #: Captioned hands to draw beside the words.
    hands: tuple[tuple[str, ShownHand], ...] = ()

    @property
    def is_mistake(self) -> bool:
        return self.tone != "good" and self.mark in theme.SEVERITY_MARKS.values()


def remark_on(round_: Round, prefs: Preferences) -> Remark:
    if round_.awaits_game and round_.awaits_solver and round_.mode is not Mode.TEST:
        wait = "Your verdict comes when it is done. This is needed only once for each game."
        return Remark(
            f"Solving {round_.stake.game.feature.name} for this paytable…", wait, mark="…"
        )
    if round_.phase is Phase.WAITING:
        return Remark("Coach is checking your hold…", "Your choice is saved. One moment.", mark="…")
    if round_.phase is Phase.HOLDING:
        return _before_the_choice(round_, prefs)
    if round_.mode is Mode.TEST:
        return Remark("Hold recorded", MODE_HELP[Mode.TEST])
    if round_.unanswered:
        return Remark("Not checked yet", "The hand is saved, and is checked at the next launch.")
    if round_.verdict is None:
        return Remark("Checking your hold…", "It is saved, so you can play on.", mark="…")
    if not round_.verdict.is_mistake:
        return _right(round_, round_.verdict, prefs)
    if round_.is_put_right:
        return _put_right(round_, round_.verdict, prefs)
    return _mistake(round_, round_.verdict, prefs)


def _before_the_choice(round_: Round, prefs: Preferences) -> Remark:
    keys, best = prefs.keys, round_.shown_best
    if best is not None and round_.solution:
        title = name_hold(round_.deal, best, round_.stake.game).title
        lead = "Best hold" if round_.mode is Mode.SHOW else "Hint"
        worth = _worth(round_, round_.solution[best].ev, prefs)
        return Remark(f"{lead}: {title}", _joined(worth, _footnote(round_)), "info", "★")
    if round_.mode is Mode.SHOW or (round_.wants_hint and round_.mode is not Mode.TEST):
        return Remark("Working out the best hold…", mark="…")
    holds = " ".join(keys[action] for action in HOLD_ACTIONS).replace("1 2 3 4 5", "1–5")
    how = f"Click them or press {holds}, then {keys[Action.DEAL]} to draw."
    return Remark("Choose the cards to hold", _joined(how, _footnote(round_)))


def _right(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    assert round_.solution and round_.chosen is not None
    title, best = titles_apart(round_.deal, round_.chosen, verdict.best, round_.stake.game)
    if verdict.loss_bets:
        more = prefs.cost(verdict.loss_bets * round_.stake.wager_micros)
        lead = "Your" if round_.chosen == verdict.chart else "At least as good as your"
        headline, detail = f"{lead} chart’s play", f"Perfect play is “{best}”, worth {more} more."
    else:
        headline = f"{'Tied for best' if round_.solution.best[1:] else 'Best hold'}: {title}"
        detail = _worth(round_, verdict.best_ev, prefs)
    return Remark(headline, _joined(detail, _footnote(round_)), "good", "✓")


def _put_right(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    title = name_hold(round_.deal, round_.held, round_.stake.game).title
    saved = prefs.cost(round_.stake.micros(verdict.saved_bets))
    detail = "Now draw." if round_.is_open else f"Coach saved you {saved}."
    counted = _footnote(round_) or "Your first choice is the one that counts."
    return Remark(f"Right: {title}", _joined(detail, counted), "good", "✓")


def _mistake(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    """The rule, then its reason, then the cost."""
    assert round_.chosen is not None and round_.solution
    deal, game = round_.deal, round_.stake.game
    severity = verdict.severity(prefs.settings.thresholds)
    rule, reason = _taught(round_.solution, verdict.best, round_.chosen)
    if round_.chart_line:
        rule = f"Your chart, line {round_.chart_line}: {rule}"
    cost = prefs.cost(verdict.loss_bets * round_.stake.wager_micros)
    price = f"This {severity.text.lower()} costs {cost} on average."
    detail = _joined(
        reason, price, _aside(round_, verdict), _after_a_mistake(round_, verdict, prefs)
    )
    hands = (
        ("Best", ShownHand(deal, game.deck, verdict.best)),
        ("Yours", ShownHand(deal, game.deck, round_.chosen)),
    )
    tone, mark = theme.SEVERITY_ROLES[severity], theme.SEVERITY_MARKS[severity]
    return Remark(f"{rule}.", detail, tone, mark, hands)


@lru_cache(maxsize=1)  # The table is shown again at each press of a key.
def _taught(solution: "Solution", best: Hold, chosen: Hold) -> tuple[str, str]:
    return rule_for(solution.deal, best, chosen, solution.game), reason_for(solution, best, chosen)


def _aside(round_: Round, verdict: Verdict) -> str:
    """There is room for one more thing, so this is the most useful."""
    game = round_.stake.game
    if verdict.chart is not None and verdict.chart_loss_bets:
        return f"Your chart’s play is “{name_hold(round_.deal, verdict.chart, game).title}”."
    if verdict.is_ordinary:
        return f"Yours is the ordinary play, but {game.feature.name} changes this hand."
    if round_.times_made > 1:
        times = "twice" if round_.times_made == 2 else f"{round_.times_made} times"
        return f"You have made it {times} this session."
    return ""


def _after_a_mistake(round_: Round, verdict: Verdict, prefs: Preferences) -> str:
    if round_.phase is Phase.STOPPED:
        return "Change it, or draw anyway."
    if footnote := _footnote(round_):
        return footnote
    if verdict.saved_bets > 0:
        return f"Coach saved you {prefs.cost(round_.stake.micros(verdict.saved_bets))}."
    return "It won, but is still a mistake." if round_.has_won and round_.kind.is_wagered else ""


def _worth(round_: Round, value: Fraction, prefs: Preferences) -> str:
    bet = round_.stake.wager_micros
    return f"Worth {prefs.money(value * bet)} on average, on a {prefs.money(bet)} bet."


def _footnote(round_: Round) -> str:
    return (
        "A mis-click, so it does not count." if round_.misclick else _UNCOUNTED.get(round_.kind, "")
    )


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
