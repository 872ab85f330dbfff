"""The game that a table's lines make, and what is odd about it: signs of a slip in copying."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from operator import or_

from trainer.errors import InputError, quoted
from trainer.paytables.combinations import combine
from trainer.paytables.importer import captions
from trainer.paytables.importer.aliases import has_word, pattern
from trainer.paytables.importer.columns import USUAL_JACKPOT, Columns
from trainer.paytables.importer.entries import LONGEST_LABEL, PayEntry, word_count
from trainer.paytables.importer.likeness import TopPays, library_twin, top_pays
from trainer.paytables.importer.margins import ask_about_unused
from trainer.paytables.importer.names import LineName
from trainer.paytables.importer.own_file import with_feature
from trainer.paytables.importer.reading import Answers, Remarks, Role
from trainer.paytables.importer.wilds import deck_of, stated_deck
from trainer.paytables.library import library
from trainer.paytables.names import brand_mentioned, games_mentioned
from trainer.rules.cards import Deck, ranks_in
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.features.base import PLAIN
from trainer.rules.features.ultimate_x import UltimateX
from trainer.rules.lines import Group, Line, group_line, parse_line
from trainer.rules.paytable import COINS, MAX_COINS, Paytable, pay_text, rescaled

#: Each of these pays at least as much as the next in any usual game.
_LOWER = (*tuple(Category)[6:], Group.PAIR_OR_BETTER)
_RANKING = (Category.ROYAL_FLUSH, Category.STRAIGHT_FLUSH, *_LOWER)
#: The order of a glass from the straight flush down. What is above goes by its pay.
_GLASS = (Category.STRAIGHT_FLUSH, Group.FOUR, Category.FOUR_OF_A_KIND, Group.QUICK_QUADS, *_LOWER)


def game_of(
    entries: Sequence[PayEntry], title: str, columns: Columns, name: str, answers: Answers
) -> Paytable | None:
    """The game of the lines that have pays. A line that cannot be used gets a question."""
    table, bets = [entry for entry in entries if entry.pays and not entry.question], columns.bets
    out = columns.remarks
    around = [e.row for e in entries if e.role not in (Role.LINE, Role.HIDDEN, Role.IGNORED)]
    tops = {entry.line: entry.pays[-1] / bets[-1] for entry in table}
    stated = answers.deck or stated_deck(around)
    telling = [row for row in around if row.text == title or not captions.is_only_a_game(row.text)]
    deck = stated or deck_of(table, tops, telling, out)
    _warn_of_words(table, any(has_word("notes", text) for text in columns.headings), out)
    royal = None if columns.has_top_bet else next((e for e in table if e.is_short_royal), None)
    if royal and answers.has_royal_bonus:
        royal.pays, columns.has_top_bet = (*royal.pays[:-1], Fraction(4000)), True
    for entry in table:
        _settle_pair(entry, deck, title)
        try:
            Paytable("Check", deck, (entry.line,), (entry.pays,), columns=bets)
        except InputError as error:
            entry.ask(f"cannot be used: {error}")
    if not (pays := {entry.line: entry.pays for entry in table if not entry.question}):
        return None
    tops = {line: row[-1] / bets[-1] for line, row in pays.items()}
    is_plain = bets[:MAX_COINS] == COINS and (bets == COINS or not columns.has_top_bet)
    if twin := is_plain and library_twin(tops, deck):
        out.notes.append(f"At five coins it is the library's {twin.name}.")
    if twin and not columns.has_top_bet:
        short = (rescaled(dict(zip(COINS, row, strict=True)), bets) for row in twin.pays)
        pays = dict(zip(twin.lines, short, strict=True))
        out.notes.append("Its short pays were used for 1 to 4 coins, which were not given.")
    # An export keeps the order that the player chose.
    is_export = stated and entries[0].row.text.startswith("Name: ")
    lines = tuple(tops) if is_export else _in_order(tops, deck)
    rows = tuple(map(pays.__getitem__, lines))
    game = Paytable(captions.game_name(title, name), deck, lines, rows, columns=bets)
    if columns.multipliers:
        game = replace(game, feature=UltimateX.read(columns.multipliers))
    game = with_feature(game, around)
    if game.feature == PLAIN and not is_export:
        game = _with_brand(game, entries[: entries.index(table[0])], title, out)
    if not (twin or columns.has_top_bet):
        out.notes.append("Every bet is paid in proportion.")
        out.warnings += jackpot_warnings(game)
    if lacking := ", ".join(map(quoted, _missing_lines(game))):
        out.warnings.append(f"There is no row for {lacking}. Check that none was left out.")
    ask_about_unused(entries, lacking)
    out.warnings += [*_order_warnings(game), *_title_warnings(title, game)]
    if royal and answers.has_royal_bonus is None:
        royal.ask("pays 250 per coin. Most pay 4,000 for five coins. Which does this one?")
        royal.choices["Five coins pay 4,000"] = replace(answers, has_royal_bonus=True)
        royal.choices["Five coins pay 1,250"] = replace(answers, has_royal_bonus=False)
    return game


def _with_brand(game: Paytable, above: Sequence[PayEntry], title: str, out: Remarks) -> Paytable:
    """With the feature that its title names, or else the only one in the short rows above it."""
    rows = [e for e in above if title and title in e.row.text and brand_mentioned(title)]
    rows = rows or [e for e in above[-LONGEST_LABEL:] if word_count(e.row.text) < LONGEST_LABEL]
    rows = [entry for entry in rows if entry.role is not Role.IGNORED]
    named = {brand: entry for entry in rows if (brand := brand_mentioned(entry.row.text))}
    if len(named) != 1:
        return game
    brand, entry = named.popitem()
    try:
        combined = combine(brand, game)
    except InputError as error:
        entry.ask(f"names a feature. {error}")
        return game
    said = out.notes if len(brand.figures) == 1 and brand_mentioned(title) else out.warnings
    said.append(f"{entry.row} adds the feature {brand.name}. {combined.note}".strip())
    return replace(game, feature=combined.feature, note=combined.note)


def _warn_of_words(table: Sequence[PayEntry], has_notes: bool, out: Remarks) -> None:
    names = {entry: entry.name for entry in table if entry.name}
    after = {entry: entry.row.text[name.end :] for entry, name in names.items()}
    worded = [e for e, text in after.items() if e.is_prose or re.match(r" [a-z]{2}.*\d", text)]
    for entry, name in names.items():
        if name.caveat or (entry in worded and len(worded) < len(table) / 2):
            entry.warn(f"was read as a pay line: {name.caveat or 'check its words'}.")
    remarks = dict.fromkeys(text for entry in table for text in entry.remarks)
    if words := "; ".join(text for text in remarks if not has_notes or captions.mentions(text)):
        out.warnings.append(f"Words beside the pays were passed over: {quoted(words, 300)}.")


def _settle_pair(entry: PayEntry, deck: Deck, title: str) -> None:
    """A row that says only "Pair" takes its rank from the game's name."""
    if entry.is_pair and entry.name and entry.name.is_vague:
        lines = (line for game in games_mentioned(title, library()) for line in game.lines)
        if len(pairs := {line for line in lines if line.kind is Group.PAIR_OR_BETTER}) == 1:
            entry.name = LineName(pairs.pop())
        elif deck.wild_count:
            entry.ask('does not say which pairs pay. Write it as "Kings or Better".')
        else:
            entry.warn('names no rank, and was read as "jacks or better".')


def _in_order(pays: TopPays, deck: Deck) -> tuple[Line, ...]:
    """Best first, whatever the input's order: between equal pays, the first listed is paid."""

    def place(line: Line) -> tuple[int, Fraction, int, int]:
        is_wilds = deck.wild is not None and line.ranks == 1 << deck.wild
        tier = _GLASS.index(line.kind) if line.kind in _GLASS and not is_wilds else -1
        rank = tuple(Category).index(line.kind) if isinstance(line.kind, Category) else 2
        return tier, -pays[line], rank, line.kickers.bit_count() + line.ranks.bit_count() * 13

    known = [game for game in library() if (game.deck, set(game.lines)) == (deck, set(pays))]
    known.sort(key=lambda game: top_pays(game) != pays)
    return known[0].lines if known else tuple(sorted(pays, key=place))


def jackpot_warnings(game: Paytable) -> list[str]:
    """For a table that gave one pay for each line, and so may have missed the five-coin bonus."""
    pays, line = top_pays(game), parse_line("royal flush")
    if line not in pays or game.columns[-1] != MAX_COINS:
        return []
    # Where a natural royal pays no more than a wild one, the jackpot is on another line.
    if pays[line] == pays.get(parse_line("wild royal flush")):
        line = max(pays, key=pays.__getitem__)
    start = f"The {line.name} was read as given: {pay_text(pays[line])} per coin at every bet."
    if pays[line] < USUAL_JACKPOT:
        return [f"{start} Most machines pay 4,000 for five coins; check the five-coin column."]
    is_for_five = pays[line] >= 250 * MAX_COINS
    return [f"{start} If that is the pay for five coins, divide it by five."] if is_for_five else []


def _order_warnings(game: Paytable) -> list[str]:
    """For lines that pay more than a better hand does."""
    pays = top_pays(game)
    ranked = [line for kind in _RANKING for line in game.lines if line.kind is kind]
    steps = [pair for pair in pairwise(ranked) if pair[0].kind is not pair[1].kind]
    above = [line for line in game.lines if line.kind not in _RANKING]
    steps += product(above, (line for line in ranked if line.kind is Category.FULL_HOUSE))
    swapped = [(high, low) for high, low in steps if pays[high] < pays[low]]
    odd = ", and ".join(f'"{low.name}" pays more than "{high.name}"' for high, low in swapped[:3])
    return [f"{odd}. Check those rows."] if odd else []


def _missing_lines(game: Paytable) -> list[str]:
    deck, kinds = game.deck, {line.kind for line in game.lines}
    wilds = 0 if deck.wild is None else 1 << deck.wild
    last = Category.WILD_ROYAL_FLUSH if deck.wild_count else Group.PAIR_OR_BETTER
    usual = [*_RANKING[: -2 if wilds else -1], last]
    missing = [k.value.replace("or better", "jacks or better") for k in usual if k not in kinds]
    for group in (Group.FOUR, Group.FIVE)[: 2 if deck.wild_count else 1]:
        unpaid, whole = ALL_RANKS ^ wilds, f"{group.value} of a kind"
        for rank in (1 << rank for rank in ranks_in(unpaid)):
            kickers = (
                line.kickers for line in game.lines if line.kind is group and line.ranks & rank
            )
            unpaid ^= rank if reduce(or_, kickers, rank | wilds) == ALL_RANKS else 0
        if unpaid and parse_line(whole) not in game.lines:
            missing.append(whole if unpaid == ALL_RANKS ^ wilds else group_line(group, unpaid).name)
    is_unpaid = wilds and Group.FOUR not in kinds
    return missing + ([group_line(Group.FOUR, wilds).name] if is_unpaid else [])


def _title_warnings(title: str, game: Paytable) -> list[str]:
    """A title gives some of the pays, as "9/6", and names a game that the table should be like."""
    games, warnings = games_mentioned(title, library()), []
    bet = min(game.columns, key=lambda coins: abs(coins - MAX_COINS))
    paid = [game.pay(line, bet) for line in range(len(game.lines))]
    pays = {pay_text(pay / unit) for pay in paid for unit in (1, bet, MAX_COINS)}
    numbers = pattern("<title_pays>").search(pattern("<date>").sub("", title))
    if games and numbers and not pays.issuperset(re.split("[-/]", numbers[0])):
        warnings.append(f"The title {quoted(title)} gives pays that the table does not have.")
    is_unlike = games and not any(_traits(other) <= _traits(game) for other in games)
    if is_unlike or (has_word("feature", title) and game.feature == PLAIN):
        warnings.append(f"The title {quoted(title)} suggests lines or a feature that it lacks.")
    return warnings


def _traits(game: Paytable) -> Set[object]:
    """What sets a game apart from others, other than its pays."""
    kinds = {line if line.kind is Group.PAIR_OR_BETTER else line.kind for line in game.lines}
    return {*kinds, game.feature.key, bool(game.deck.wild_count)} - {*Category, PLAIN.key, False}
