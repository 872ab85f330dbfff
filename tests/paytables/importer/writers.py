"""Any game written out as glasses, web pages, players and spreadsheets write it."""

import csv
import io

import openpyxl

#: For each line in the library: a glass's wording, an analysis page's, a casino's, a player's.
WORDINGS = {
    "royal flush": ("ROYAL FLUSH", "Royal flush", "Royal Flush", "RF"),
    "straight flush": ("STRAIGHT FLUSH", "Straight flush", "Straight Flush", "SF"),
    "four of a kind": ("4 OF A KIND", "Four of a kind", "Four-of-a-Kind", "4K"),
    "full house": ("FULL HOUSE", "Full house", "Full House", "FH"),
    "flush": ("FLUSH", "Flush", "Flush", "FL"),
    "straight": ("STRAIGHT", "Straight", "Straight", "ST"),
    "three of a kind": ("3 OF A KIND", "Three of a kind", "Three-of-a-Kind", "trips"),
    "two pair": ("2 PAIR", "Two pair", "Two Pairs", "2P"),
    "jacks or better": ("JACKS OR BETTER", "Jacks or better", "Pair of Jacks or Higher", "JJ+"),
    "tens or better": ("10s OR BETTER", "Tens or better", "Pair (Tens or Better)", "TT+"),
    "kings or better": ("KINGS OR BETTER", "Kings or better", "Pair of Kings or Aces", "KK+"),
    "aces or better": ("PAIR OF ACES", "Aces or better", "Pair of Aces", "AA"),
    "four aces": ("4 ACES", "Four aces", "Four of a Kind - Aces", "4A"),
    "four sevens": ("4 7s", "Four sevens", "Four of a Kind (7's)", "quad 7s"),
    "four deuces": ("4 DEUCES", "Four deuces", "Four 2's", "4 ducks"),
    "four 2-4": ("4 2s, 3s, 4s", "Four 2-4", "Four of a Kind - 2's, 3's or 4's", "4K 2-4"),
    "four 5-K": ("4 5s THRU KINGS", "Four 5-K", "Four Fives through Kings", "4K 5-K"),
    "four 5-10": ("4 5s THRU 10s", "Four 5-10", "Four of a Kind (5 to 10)", "quads 5-T"),
    "four 2-10": ("4 2s THRU 10s", "Four 2-10", "Four Twos through Tens", "4 2-T"),
    "four J-K": ("4 Js, Qs, Ks", "Four J-K", "Four Jacks, Queens or Kings", "4 faces"),
    "four A,8": ("4 ACES OR 8s", "Four aces or eights", "Four Aces & Eights", "4K A/8"),
    "four aces with 2-4": (
        "4 ACES WITH ANY 2,3,4", "Four aces + 2-4", "Four Aces with a 2, 3 or 4", "4A w/2-4",
    ),
    "four 2-4 with A-4": (
        "4 2s, 3s, 4s W/A,2,3,4", "Four 2-4 + A-4",
        "Four 2's, 3's or 4's with an Ace, 2, 3 or 4 Kicker", "4 2-4 w/ A-4",
    ),
    "four aces with J-K": (
        "4 ACES W/J,Q,K", "Four aces + J-K", "Four Aces with a Jack, Queen or King", "4A + face",
    ),
    "four J-K with J-A": (
        "4 Js, Qs, Ks W/J,Q,K,A", "Four J-K + J-A", "Four Faces with Face or Ace", "4 JQK w/JQKA",
    ),
    "four deuces with A": (
        "4 DEUCES W/ACE", "Four deuces + A", "Four Deuces with an Ace", "2222A",
    ),
    "five of a kind": ("5 OF A KIND", "Five of a kind", "Five-of-a-Kind", "5K"),
    "five aces": ("5 ACES", "Five aces", "Five of a Kind - Aces", "5A"),
    "five 3-5": ("5 3s, 4s, 5s", "Five 3-5", "Five 3's, 4's or 5's", "5K 3-5"),
    "five 6-K": ("5 6s THRU KINGS", "Five 6-K", "Five Sixes through Kings", "5K 6-K"),
    "five wilds": ("4 DEUCES W/JOKER", "Five wilds", "Four Deuces and a Joker", "5 wilds"),
}  # fmt: skip
ROYALS = {
    (True, "royal flush"): (
        "ROYAL FLUSH NO DEUCES", "Natural royal flush", "Royal Flush (Natural)", "RF",
    ),
    (True, "wild royal flush"): (
        "ROYAL FLUSH WITH DEUCES", "Wild royal flush", "Deuces Royal Flush", "WRF",
    ),
    (False, "royal flush"): (
        "ROYAL FLUSH W/O JOKER", "Natural royal flush", "Royal Flush (no wilds)", "nat royal",
    ),
    (False, "wild royal flush"): (
        "ROYAL FLUSH W/JOKER", "Wild royal flush", "Joker Royal", "WR",
    ),
}  # fmt: skip
STYLES = range(4)


def table(game, style):
    """Each line's wording, with the coins that it pays on a bet of 1 to 5."""
    rows = []
    for line, pays in zip(game.lines, game.pays, strict=True):
        key = (game.deck.wild is not None, line.name)
        names = WORDINGS.get(line.name, [line.title] * len(STYLES))
        names = ROYALS.get(key, names) if game.deck.wild_count else names
        rows.append((names[style], [int(pay) for pay in pays]))
    return rows


def _joined(mark, pays, form="{}"):
    return mark.join(form.format(pay) for pay in pays)


def _csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def _lines(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def _side_by_side(rows):
    cells = [f"{name:.<36}{pays[4]}" for name, pays in rows]
    half = (len(cells) + 1) // 2
    return _lines(f"{a}    {b}" for a, b in zip(cells[:half], [*cells[half:], ""], strict=False))


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


BETS = ["1 Coin", "2 Coins", "3 Coins", "4 Coins", "5 Coins"]
#: Kinds that give all five columns, so that every bet must come back exactly.
EVERY_BET = {
    "web table": lambda rows: _lines(
        "Coins\t1\t2\t3\t4\t5", (name + "\t" + _joined("\t", p, "{:,}") for name, p in rows)
    ),
    "spaces": lambda rows: _lines(f"{name} {_joined(' ', p, '{:,}')}" for name, p in rows),
    "columns reversed": lambda rows: _lines(f"{name}  {_joined(' ', p[::-1])}" for name, p in rows),
    "name then numbers": lambda rows: _lines(f"{name}\n{_joined(' ', p)}" for name, p in rows),
    "a cell to a line": lambda rows: _lines(
        "Hand", BETS, (name + "\n" + _joined("\n", p) for name, p in rows)
    ),
    "names then columns": lambda rows: _lines(
        (name for name, _ in rows), (str(p[bet]) for bet in range(5) for _, p in rows)
    ),
    "markdown": lambda rows: _lines(
        f"| Hand | {_joined(' | ', BETS)} |",
        "|:--|--:|--:|--:|--:|--:|",
        (f"| **{name}** | {_joined(' | ', p)} |" for name, p in rows),
    ),
    "html": lambda rows: _lines(
        "<table>", (f"<tr><th>{n}</th>{_joined('', p, '<td>{}</td>')}</tr>" for n, p in rows)
    ),
    "csv": lambda rows: _csv([["Hand", *BETS], *([name, *p] for name, p in rows)]),
    "csv with no quotes": lambda rows: _lines(f"{name},{_joined(',', p)}" for name, p in rows),
    "csv on its side": lambda rows: _csv(
        [["Bet", *(name for name, _ in rows)]]
        + [[bet + 1, *(p[bet] for _, p in rows)] for bet in range(5)]
    ),
    "german csv": lambda rows: _csv(
        ([name, *(f"{pay:,}".replace(",", ".") for pay in p)] for name, p in rows), delimiter=";"
    ),
    "all on one line": lambda rows: " ".join(f"{name} {_joined(' ', p)}" for name, p in rows),
}  # fmt: skip
#: Kinds that give only the pays at five coins.
FIVE_COINS = {
    "glass": lambda rows: _lines(f"{name:.<52} {p[4]}" for name, p in rows),
    "glass in two columns": _side_by_side,
    "per coin": lambda rows: _lines(f"{name} {p[4] // 5}" for name, p in rows),
    "low to high": lambda rows: _lines(f"{name}: {p[4] // 5}" for name, p in rows[::-1]),
    "for 1": lambda rows: _lines(f"- {name} – {p[4] // 5:,} for 1" for name, p in rows),
    "pay first": lambda rows: _lines(f"{p[4]}\t{name}" for name, p in rows),
    "numbered": lambda rows: _lines(
        f"{n}. {name} pays {p[4]} coins" for n, (name, p) in enumerate(rows, start=1)
    ),
    "names then amounts": lambda rows: _lines(
        (name for name, _ in rows[::-1]), "", (f"{p[4]} coins" for _, p in rows[::-1])
    ),
    "return table": lambda rows: _lines(
        "Hand Payoff Combinations Probability Return",
        (f"{name} {p[4] // 5} 2,178,883,296 0.000109 0.005465" for name, p in rows),
        "Nothing 0 10,872,274,993,896 0.545435 0.000000",
        "Total 19,933,230,517,200 1.000000 0.995439",
    ),
    "spreadsheet": lambda rows: _csv(
        [["Door", ""], ["", ""], ["Hand", "Pays"], *([n, f"{p[4] // 5},00"] for n, p in rows)],
        delimiter=";",
    ),
    "sorted by name": lambda rows: _csv([name, p[4] // 5] for name, p in sorted(rows)),
    "first and last coin": lambda rows: _lines(f"{name}\t{p[0]}\t{p[4]}" for name, p in rows),
}  # fmt: skip
