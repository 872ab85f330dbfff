"""What the table says about a round."""

from dataclasses import dataclass

from trainer import figures
from trainer.gui import theme
from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.small_hand import ShownHand
from trainer.paytables.export import grouped_pay
from trainer.practice.grading import Verdict, grade
from trainer.practice.record import HandOrigin, Mode
from trainer.practice.table import Phase, Round
from trainer.rules.cards import HAND_SIZE, Hand, Hold, card_label
from trainer.rules.paytable import Paytable
from trainer.strategy.holds import name_hold, titles_apart, why_unpaid

_UNCOUNTED = {
    HandOrigin.HINTED: "Hinted, so it stays out of your figures.",
    HandOrigin.SHOWN: "Shown, so it stays out of your figures.",
    HandOrigin.ENTERED: "This hand stays out of your figures.",
}
_SEVERITIES = {"slight": "A slight mistake", "error": "An error", "blunder": "A blunder"}
MODE_HELP = {
    Mode.COACH: "Coach stops you before a costly mistake.",
    Mode.PRACTICE: "The verdict comes after the draw.",
    Mode.TEST: "Nothing is given away until the report.",
    Mode.SHOW: "The best cards are held for you.",
}


@dataclass(frozen=True, slots=True)
class Remark:
    headline: str
    detail: str = ""
    tone: str = "muted"
    #: A sign that says what the tone's colour does.
    mark: str = ""
    #: Captioned hands to draw beside the words.
    hands: tuple[tuple[str, ShownHand], ...] = ()

    @property
    def is_rebuke(self) -> bool:
        return self.tone != "good" and self.mark in theme.SEVERITY_MARKS.values()


def best_to_show(round_: Round) -> Hold | None:
    """The best hold, if the player may see it now."""
    if round_.mode is Mode.TEST or round_.solution is None:
        return None
    if round_.verdict:
        return round_.verdict.best
    return round_.solution.best[0].mask if round_.wants_hint or round_.mode is Mode.SHOW else None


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
        return Remark("Not graded yet", "The hand is saved, and is graded at the next launch.")
    if round_.verdict is None:
        return Remark("Grading your hold…", "It is saved, so you can play on.", mark="…")
    if not round_.verdict.is_mistake:
        return _right(round_, round_.verdict, prefs)
    assert round_.solution
    if grade(round_.solution, round_.held, chart=round_.chart).is_mistake:
        return _mistake(round_, round_.verdict, prefs)
    return _put_right(round_, round_.verdict, prefs)


def result_of(round_: Round, outcomes: list[int], prefs: Preferences, names: bool = False) -> str:
    """The words over the cards: what they make, and after the draw what they won.

    As on a machine, a hand that pays nothing is not named, except in Show or with `names`.
    """
    names = names or round_.mode is Mode.SHOW
    stake, game = round_.stake, round_.stake.game
    if round_.phase is not Phase.DRAWN or round_.record is None:
        dealt = outcomes[0]
        paying = game.pay(dealt, stake.coins)
        if paying:
            return game.lines[dealt].title
        return _unpaid("No win yet", round_.deal, game) if names else ""
    coins = round_.record.payout_coins
    if not coins:
        return (
            _unpaid("No win", round_.finals[0], game) if names and stake.hands == 1 else ""
        ) or "No win"
    won = f"{grouped_pay(coins)} {'coin' if coins == 1 else 'coins'}"
    if round_.kind.is_wagered:
        won += f" ({prefs.money(round_.record.payout_micros)})"
    if stake.hands == 1:
        return f"{game.lines[outcomes[0]].title} pays {won}"
    winners = sum(game.pay(outcome, stake.coins) > 0 for outcome in outcomes)
    return f"{winners} of {stake.hands} hands {'won' if has_won(round_) else 'paid back'} {won}"


def has_won(round_: Round) -> bool:
    """Whether the draw brought back at least what was bet."""
    record = round_.record if round_.phase is Phase.DRAWN else None
    return bool(record and record.payout_micros >= round_.stake.wager_micros)


def marks_on(round_: Round) -> list[tuple[bool, str]]:
    """For each place, whether its card is in the best hold, or else what went wrong there.

    After the draw a place may have a new card, so a best card that was thrown away is named.
    """
    best, held, places = best_to_show(round_), round_.held, range(HAND_SIZE)
    if best is None or round_.phase is not Phase.DRAWN:
        return [(bool((best or 0) >> n & 1), "") for n in places]
    assert round_.solution and round_.verdict
    if held in (hold.mask for hold in round_.solution.best):
        return [(bool(held >> n & 1), "") for n in places]
    if held == round_.chart or (held == round_.chosen and not round_.verdict.is_mistake):
        return [(False, "")] * HAND_SIZE
    faults = [
        f"Threw {card_label(round_.deal[n])}" if best >> n & 1 else "Not best" for n in places
    ]
    return [(bool((held & best) >> n & 1), faults[n] * ((held ^ best) >> n & 1)) for n in places]


def _unpaid(lead: str, hand: Hand, game: Paytable) -> str:
    why = why_unpaid(hand, game)
    return why and f"{lead}. {why}"


def _before_the_choice(round_: Round, prefs: Preferences) -> Remark:
    best, keys = best_to_show(round_), prefs.keys
    if best is not None and round_.solution:
        title = name_hold(round_.deal, best, round_.stake.game).title
        worth = f"Worth {figures.bets(round_.solution[best].ev)} bets on average."
        lead = "Best hold" if round_.mode is Mode.SHOW else "Hint"
        return Remark(f"{lead}: {title}", f"{worth} {_UNCOUNTED.get(round_.kind, '')}", "info", "★")
    if round_.mode is Mode.SHOW or (round_.wants_hint and round_.mode is not Mode.TEST):
        return Remark("Working out the best hold…", mark="…")
    holds = " ".join(keys[action] for action in HOLD_ACTIONS).replace("1 2 3 4 5", "1–5")
    how = f"Click them or press {holds}, then {keys[Action.DEAL]} to draw."
    return Remark("Choose the cards to hold", f"{how} {_UNCOUNTED.get(round_.kind, '')}")


def _right(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    assert round_.solution and round_.chosen is not None
    title, best = titles_apart(round_.deal, round_.chosen, verdict.best, round_.stake.game)
    if verdict.loss_bets:
        more = prefs.cost(verdict.loss_bets * round_.stake.wager_micros)
        lead = "Your" if round_.chosen == verdict.chart else "At least as good as your"
        detail = f"Perfect is {_mid_sentence(best)}, worth {more} more. {_footnote(round_)}"
        return Remark(f"{lead} chart’s play", detail.strip(), "good", "✓")
    tied = len(round_.solution.best) > 1
    detail = f"Worth {figures.bets(verdict.best_ev)} bets on average. {_footnote(round_)}"
    return Remark(f"{'Tied for best' if tied else 'Best hold'}: {title}", detail, "good", "✓")


def _put_right(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    """Coach stopped a mistake, and the player has changed to a right hold."""
    title = name_hold(round_.deal, round_.held, round_.stake.game).title
    saved = prefs.cost(round_.stake.micros(verdict.saved_bets))
    detail = "Now draw." if round_.is_open else f"Coach saved you {saved}."
    counted = _footnote(round_) or "Your first choice is the one graded."
    return Remark(f"Right: {title}", f"{detail} {counted}", "good", "✓")


def _mid_sentence(title: str) -> str:
    """A hold that starts with a rank, such as K-Q, keeps its capital."""
    return title[0].lower() + title[1:] if title[1:2].islower() else title


def _mistake(round_: Round, verdict: Verdict, prefs: Preferences) -> Remark:
    assert round_.chosen is not None and round_.record
    deal, game = round_.deal, round_.stake.game
    severity = verdict.severity(prefs.settings.thresholds)
    best, yours = titles_apart(deal, verdict.best, round_.chosen, game)
    detail = f"{_SEVERITIES[severity]} that costs {_cost(round_, verdict, prefs)}."
    if verdict.chart is not None and verdict.chart_loss_bets:
        charted = name_hold(deal, verdict.chart, game).title
        detail += f" Your chart’s play is {_mid_sentence(charted)}."
    if verdict.is_ordinary:
        detail += f" Yours is the ordinary play, but {game.feature.name} changes this hand."
    if round_.phase is Phase.STOPPED:
        detail += " Change it, or draw anyway."
    elif footnote := _footnote(round_):
        detail += f" {footnote}"
    elif verdict.saved_bets > 0:
        detail += f" Coach saved you {prefs.cost(round_.stake.micros(verdict.saved_bets))}."
    elif has_won(round_):
        detail += " It won, but is still a mistake."
    hands = (
        ("Best", ShownHand(deal, game.deck, verdict.best)),
        ("Yours", ShownHand(deal, game.deck, round_.chosen)),
    )
    tone, mark = theme.SEVERITY_ROLES[severity], theme.SEVERITY_MARKS[severity]
    return Remark(f"Best: “{best}”, over your “{yours}”", detail, tone, mark, hands)


def _cost(round_: Round, verdict: Verdict, prefs: Preferences) -> str:
    stake = round_.stake
    money = prefs.cost(verdict.loss_bets * stake.wager_micros)
    if stake.hands == 1:
        return f"{figures.bets(verdict.loss_bets)} bets ({money})"
    return f"{figures.bets(verdict.loss_bets)} bets a hand ({money} in all)"


def _footnote(round_: Round) -> str:
    return "A mis-click, so not counted." if round_.misclick else _UNCOUNTED.get(round_.kind, "")
