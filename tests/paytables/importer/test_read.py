import json
import re
from fractions import Fraction

import pytest

from trainer.errors import InputError
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.read import read
from trainer.paytables.library import library_game
from trainer.rules.cards import DEUCE, Deck
from trainer.rules.lines import parse_line

NAMES = [
    "Royal Flush", "Straight Flush", "Four of a Kind", "Full House", "Flush", "Straight",
    "Three of a Kind", "Two Pair", "Jacks or Better",
]  # fmt: skip
PAYS = [800, 50, 25, 9, 6, 4, 3, 2, 1]
ROWS = list(zip(NAMES, PAYS, strict=True))
ONE = "".join(f"{name} {pay}\n" for name, pay in zip(NAMES, PAYS, strict=True))
FIVE = "Royal Flush\t250\t500\t750\t1000\t4000\n" + "".join(
    "\t".join([name, *(str(pay * bet) for bet in range(1, 6))]) + "\n"
    for name, pay in zip(NAMES[1:], PAYS[1:], strict=True)
)


def each(form, factor=1):
    return "".join(f"{form.format(n, p * factor)}\n" for n, p in zip(NAMES, PAYS, strict=True))


def per_coin(reading):
    return [pays[4] / 5 for pays in reading.game.pays]


@pytest.mark.parametrize(
    "text",
    [
        ONE.upper(),
        ONE.replace("\n", "\r\n\r\n"),
        ONE.replace("\n", ", "),
        ONE.replace(" ", "\xa0"),
        each("{}-{}"),
        each("{} = {}x"),
        each("{} ({}-for-1)"),
        each("{} {}/1"),
        each("{}{}"),
        each("{1} {0}"),
        each("{1}\n{0}"),
        each("{};{:.3f}").replace(".", ","),
        each("{},{:.2E}"),
        each('"{}","{:,}"', 5),
        each("{}\t{:,}", 5).replace(",", " "),
        each("{}\t{:,}", 5).replace(",", "'"),
        each("{} {} 1 in 423 5.9%"),
        each("│ {} │ {} │"),
        "Hand,Frequency,Pay,Return\n" + each("{},423,{},5.9"),
        "Hand,Pays,Notes\n" + each("{},{},seen twice"),
        "#,Hand,Pays\n"
        + "".join(f"{n},{row}" for n, row in enumerate(each("{},{}").splitlines(True))),
        "sep=;\n" + each("{};{}"),
        "Payout for 5 coins\n" + ONE,
        "Jacks or Better - Full Pay\n" + ONE,
        "Jacks or Better 9/6 (99.54%)\n" + ONE,
        "Casino Royale, machine 12\n" + ONE,
        "Red Rock 2024\n" + ONE,
        "Jacks or Better\t1\t2\t3\t4\t5\n" + FIVE,
        "Hand\t1st Coin\t2nd Coin\t3rd Coin\t4th Coin\tMax Bet\n" + FIVE,
        ONE + "Return: 99.54%\nMALFUNCTION VOIDS ALL PAYS\nPLAY 5 COINS\nCREDIT 100",
        "Jacks or Better\n" + ONE.replace("Jacks or Better", "Pair"),
        "Jacks or Better\n" + "\n".join(map(str, PAYS)),
        "9/6 JoB",
        each("✓ {} ➡️ {}"),
        each("{} pays {} times your bet"),
        each("{}: {} coins per coin bet"),
        each("'{}','{}'"),
        "[table]\n" + each("[tr][td]{}[/td][td]{}[/td][/tr]") + "[/table]",
        "<ul>\n" + each("<li>{}: {}</li>") + "</ul>",
        "Game,Hand,Pay\n" + each("Jacks or Better,{},{}"),
        "$1 Jacks or Better\n" + ONE,
        "Jacks or Better (5 coins)\n" + each("{} {}", 5),
        ONE + "\n9/6 Jacks or Better",
        ONE + "Pair 0",
        each("{}x {}"),
        each("{} 1:{}"),
        each('<tr><td title="x > 9">{}<td>{}'),
        "pays = {"
        + each('"{}" = "{}",').replace("\n", " ").replace("Royal Flush", "RF")[:-2]
        + "}",
        each("{} 1 to {}").replace("1 to 1\n", "1\n"),
        "Jacks or Better 9/6: " + ONE.replace("\n", ", "),
        json.dumps(dict(zip(NAMES, PAYS, strict=True))),
        json.dumps([{"hand": n, "pays": p} for n, p in zip(NAMES, PAYS, strict=True)], indent=2),
        each("- name: {}\n  pay: {}"),
        each("case '{}': {},").replace("case ", "").replace(" Flush", "_FLUSH"),
        each("<div><span>{}</span><span>{}</span></div>"),
        each("a {} pays {},").replace("\n", " "),
        each("{1} for a {0},").replace("\n", " "),
        "RF SF 4K FH FL ST 3K 2P JoB\n" + " ".join(map(str, PAYS)),
        # Five columns with no heading, in nickels.
        "".join(f"{n} {' '.join(str(p * 5 * b) for b in range(1, 6))}\n" for n, p in ROWS),
        FIVE + "Theoretical Return\t98.4%\t98.4%\t98.4%\t98.4%\t99.5%",
    ],
)
def test_the_same_table_is_read_however_it_is_laid_out(text, jacks):
    reading = read(text)
    assert (reading.game.lines, per_coin(reading), reading.warnings) == (jacks.lines, PAYS, ())


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_in_any_usual_encoding(encoding):
    reading = read(("Café bar\r\n" + each("{} – {}")).encode(encoding))
    assert (reading.game.name, per_coin(reading)) == ("Café bar", PAYS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Blaze 7\n" + ONE, ["Row 1", "Blaze"]),
        (ONE + "Wild card bonus 5", ["Row 10", "Wild card bonus"]),
        ("Bonus 50\n" + ONE, ["Bonus 50"]),
        ("Dealt Royal 10000\n" + ONE, ["Dealt"]),
        (ONE.replace("Flush 6", "Flush 6\nBlaze"), ["Row 6", "Blaze"]),
        ("Blaze\n7 14 21 28 35\n" + FIVE.replace("\t", "\n", 1), ["Blaze"]),
        ("\n".join([*NAMES, "Blaze", *map(str, PAYS), "7"]), ["Blaze"]),
        ("\n".join([*NAMES, *map(str, PAYS[1:])]), ["9 lines", "8 amounts"]),
        ("Royal Flush 250\n" + ONE, ["Row 2", "repeats"]),
        (ONE.replace("Flush 800", "Flush (in order) 800"), ["Row 1", "in order"]),
        (ONE + "FH 8", ["Row 10", "full house", "row 4"]),
        ("Jacks or Better 1\n" + ONE, ["repeats", "jacks or better"]),
        (ONE.replace("Flush 6", "Flush -6"), ["Row 5", "negative"]),
        (ONE.replace("Flush 6", "Flush: −6"), ["Row 5", "negative"]),
        (FIVE.replace("\t27", "\t-27"), ["Full House", "negative"]),
        (ONE.replace("Flush 6", "Flush six"), ["Flush six"]),
        (ONE.replace("Flush 6", "Flush 6 7"), ["Flush 6 7"]),
        (ONE.replace("Flush 6", "Flush 6%"), ["Row 5", "percentage"]),
        (ONE.replace("Flush 6", "Flush 6.12345"), ["Row 5", "four decimals"]),
        (ONE.replace("Flush 6", "Flush 1e9"), ["Row 5", "1,000,000"]),
        (ONE.replace("Flush 800", "Flush"), ["Row 1", "no pay"]),
        (ONE.replace("Better 1", "Better"), ["Row 9", "no pay"]),
        (ONE.replace("Better 1", "Better one"), ["Row 9"]),
        (ONE.replace("Four of a Kind 25", "Four Aces with 2,3,4"), ["Row 3", "no pay"]),
        (ONE.replace("Four of a Kind 25", "Four 2-4"), ["Row 3", "no pay"]),
        (FIVE.replace("\t27", "\t"), ["Full House", "missing"]),
        (FIVE.replace("4000", "$4,312.50"), ["Royal Flush", "money"]),
        (ONE + "Low pair 1", ["Low pair"]),
        (each("{0}\t{1}\t{1}").replace("9\t9", "9\t8"), ["Full House", "several games"]),
        ("One-Eyed Jacks\n" + ONE, ["One-Eyed", "wild"]),
        ("JoB 800/50/25/9/6/4/3/2", ["8 pays", "Jacks or Better has 9 lines"]),
        ("JoB 800/50/25/9/-6/4/3/2/1", ["negative"]),
        ("1-2-3-4-5-6-25-51-800", ["Jacks or Better", "Tens or Better"]),
        ("Triple Bonus Deluxe 800/50/240/120/75/8/6/4/3/1/1", ["library lacks"]),
        ("Queens or Better 800/50/25/9/6/4/3/2/1", ["library lacks"]),
        ("Sevens Wild 800/200/25/15/9/4/4/3/2/2", ["library lacks"]),
        ("\t".join(NAMES) + "\n" + "\t".join(map(str, PAYS[1:])), ["8 cells", "9 headings"]),
        (ONE.replace("800", "#DIV/0!"), ["Row 1", "DIV"]),
        (json.dumps(dict(ROWS) | {"Royal Flush": None}), ["Royal Flush", "null"]),
        ("Flush 6 " * 1000, ["far more"]),
        ("Pick'em 1200/240/120/18/15/11/5/3/2", ["Name each line"]),
        ("", ["nothing"]),
        ("Dear diary", ["Dear diary"]),
        ('[pays]\n"flush" = 6\n"flush" = 5', ["Row 3", "flush", "repeats"]),
        ('[pays]\n"flush" = 6\n"FLUSH" = 5', ["FLUSH", "twice"]),
        ('format = 3\n[pays]\n"blaze" = 6', ["newer"]),
    ],
)
def test_a_fault_stops_the_import_and_is_named(text, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert [word for word in words if word not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("text", "word", "pays"),
    [
        (ONE.replace("800", "250"), "royal", [250, *PAYS[1:]]),
        (each("{} {}", 5).replace("4000", "1250"), "royal", [250, *PAYS[1:]]),
        (ONE.replace("800", "4000"), "divide it by five", [4000, *PAYS[1:]]),
        (ONE.replace("800", "250 (4,000 with max bet)"), "Row 1", PAYS),
        ("Royal Flush (5 coins) 4,000\n" + ONE.replace("800", "250"), "4000 for five", PAYS),
        (ONE + "* Royal pays 4000 with max bet", "Row 10", PAYS),
        (ONE + "\nBlaze 7", "Blaze", PAYS),
        (ONE.replace("800", "250*") + "*4000 with max bet", "4000 for five", PAYS),
        (ONE + "\nFour aces pay 80", "Four aces pay 80", [800, 50, 80, *PAYS[2:]]),
        ("<table>" + each("<tr><td>{}<td>{}") + "</table><p>Up to 99 on Fridays", "99", PAYS),
        (each("{}\t10 J Q K A\t{}"), "10 J Q K A", PAYS),
        (ONE + "Tens or Better", "Tens or Better", PAYS),
        (ONE + "2s wild", "2s wild", PAYS),
        *(
            (f"{title}\n{FIVE}", title, PAYS)
            for title in ("Multi-Strike", "Quick Quads", "Double Bonus")
        ),
        (ONE.replace("Flush 6", "Flush 6 to 1"), "to 1", PAYS),
        (ONE.replace("800", "2000 with max bet"), "divide it by five", [2000, *PAYS[1:]]),
        (each("{0}\t{1}\t{1}").replace("800", "700", 1), "different bets", PAYS),
        (ONE + "\nTens also pay.", "Tens also pay", PAYS),
        (ONE + "\nDeuces are wild.", "Deuces are wild", PAYS),
        (ONE + "\nOne joker is added to the deck.", "One joker", PAYS),
        (ONE + "\nA pair of tens returns your bet", "pair of tens", PAYS),
        ("A pair of tens returns your bet\n" + ONE, "pair of tens", PAYS),
        (each("{} {}", 5).replace("4000", "4000 (800 per coin)"), "800 per coin", PAYS),
        (each("{} - {} : 1"), "to 1", PAYS),
        (
            json.dumps([{"id": at, "hand": n, "pay": p} for at, (n, p) in enumerate(ROWS)]),
            "id",
            PAYS,
        ),
        (
            "Play well\nand bet max\nfor the Royal Flush\nat the bar\nHand\n"
            + "".join(f"{bet} coins\n" for bet in range(1, 6))
            + FIVE.replace("\t", "\n"),
            "for the Royal Flush",
            PAYS,
        ),
        ("Jacks or Better 8/5\n" + ONE, "title", PAYS),
        ("Dream Card Jacks or Better\n" + ONE, "feature", PAYS),
        (each("{} {} to 1"), "to 1", PAYS),
        (each("{} ${:,.2f}", 1.25), "1.25", PAYS),
        (each("{},{},maybe"), "maybe", PAYS),
        (FIVE.replace("\t27", "\t28"), "Full House", PAYS),
        (ONE.replace("Flush 6\n", ""), '"flush"', [*PAYS[:4], *PAYS[5:]]),
        (ONE.replace("Flush 6", "Flush 60"), "full house", [*PAYS[:4], 60, *PAYS[5:]]),
        (ONE.replace("Jacks or Better", "High Pair"), "High Pair", PAYS),
        ("/".join(map(str, PAYS)), "Jacks or Better", PAYS),
        (
            "Joker Poker 800/200/100/50/14/7/5/3/2/1/1",
            "Kings or Better",
            [800, 200, 100, 50, 14, 7, 5, 3, 2, 1, 1],
        ),
        ('[pays]\n"royal flush" = 250', "royal", [250]),
    ],
)
def test_a_doubt_is_read_one_way_with_a_warning_that_names_it(text, word, pays):
    reading = read(text)
    assert per_coin(reading) == pays
    assert any(word in warning for warning in reading.warnings), reading.warnings


@pytest.mark.parametrize(
    "rows",
    [
        "Four Aces 80\nFour 2-4-40\nFour 5-K-25",
        "Four of a Kind:\n  Aces 80\n  2s, 3s, 4s 40\n  5s through Kings 25",
        "Four of a Kind\nAces 80\n2-4 40\n5-K 25",
        "Four of a Kind\tAces\t80\n\t2-4\t40\n\t5-K\t25",
        "FOUR_ACES: 80\nFOUR_2_4: 40\nFOUR_5_K: 25",
        "AAAA 80\n2222-4444 40\n5555-KKKK 25",
    ],
)
def test_four_of_a_kind_may_be_split_by_rank_in_several_ways(rows):
    game = read(ONE.replace("Four of a Kind 25", rows).replace("9\nFlush 6", "8\nFlush 5")).game
    assert top_pays(game) == top_pays(library_game("bonus-poker-8-5"))


@pytest.mark.parametrize(
    "rows", ["Four Aces\nwith 2, 3, 4 400", "Four Aces with any\n2,3,4 400", "4 Aces w/\n2-4\t400"]
)
def test_a_long_name_may_run_on_to_the_next_row(rows):
    game = read(ONE.replace("Four of a Kind", f"{rows}\nFour of a Kind")).game
    assert top_pays(game)[parse_line("four aces with 2-4")] == 400


def test_a_small_pay_given_as_odds_does_not_join_the_ranks_before_it():
    game = read(each("{} - {}:1") + "Four 2-4 - 8:1").game
    assert top_pays(game)[parse_line("four 2-4")] == 8


def test_a_royal_of_250_in_a_five_coin_column_is_no_cause_for_a_warning():
    reading = read(FIVE.replace("4000", "1250"))
    assert (per_coin(reading)[0], reading.warnings) == (250, ())


def test_one_column_of_a_library_game_takes_its_short_pays_and_says_so(jacks):
    reading = read(ONE)
    assert reading.game == jacks
    assert "short pays" in reading.notes[-1]
    assert read(ONE.replace("800", "900")).game.pays[0][0] == 900


@pytest.mark.parametrize("bets", [range(1, 21), range(25, 0, -1), (1, 2, 3, 4, 5, 10), (5, 10, 25)])
def test_a_glass_may_have_any_bets(bets):
    rows = [["Coins", *bets], *([name, *(pay * bet for bet in bets)] for name, pay in ROWS)]
    reading = read("\n".join(" ".join(map(str, row)) for row in rows))
    assert (reading.game.columns, reading.warnings) == (tuple(sorted(bets)), ())
    assert list(top_pays(reading.game).values()) == PAYS


@pytest.mark.parametrize("row", ["Quick Quads 0 0 0 0 0 236", "Quick Quads - - - - - 236"])
def test_quick_quads_take_a_sixth_coin(row):
    sixth = re.sub(r"(\d+)\n", r"\1 \1\n", FIVE).replace("125 125", f"125 236\n{row}")
    assert read(sixth).game == library_game("quick-quads-jacks-or-better-9-6")


@pytest.mark.parametrize("bet", [10, 20, 25])
def test_one_column_for_a_large_bet_keeps_that_bet(bet):
    game = read(f"Hand\t{bet} coins\n" + each("{}\t{}", bet)).game
    assert (game.columns, game.pays[0]) == (
        (1, 2, 3, 4, 5, bet),
        (250, 500, 750, 1000, 4000, 800 * bet),
    )


def test_a_special_royal_with_one_pay_has_it_at_the_largest_bet():
    reading = read("Sequential Royal 50,000\nOther " + FIVE)
    assert reading.game.pays[:2] == ((0, 0, 0, 0, 50_000), (250, 500, 750, 1000, 4000))
    assert "largest bet" in reading.warnings[0]


@pytest.mark.parametrize(
    ("heading", "form", "hands"),
    [
        ("Hand\tPays\tMultiplier", "{}", [10]),
        ("", "{}x", [10]),
        ("Hand\tPays\t3-play\t5-play", "{0}\t{0}", [3, 5]),
    ],
)
def test_the_multipliers_of_an_ultimate_x_glass_are_read(heading, form, hands):
    awards = dict(zip(NAMES, [2, 2, 2, 12, 11, 7, 4, 3, 2], strict=True))
    rows = (f"{name}\t{pay}\t{form.format(awards[name])}" for name, pay in ROWS)
    reading = read("\n".join([heading, *rows]))
    earned = frozenset((parse_line(name), award) for name, award in awards.items())
    assert reading.game.feature.tables == tuple((count, earned) for count in hands)
    assert (per_coin(reading), "Ultimate X" in " ".join(reading.warnings)) == (PAYS, True)


def test_decimal_pays_are_kept_exactly():
    reading = read(ONE.replace("800", "976.125").replace("Flush 6", "Flush 6,5"))
    assert (per_coin(reading)[0], per_coin(reading)[4]) == (Fraction(7809, 8), Fraction(13, 2))


def test_a_table_given_from_low_to_high_still_pays_two_pair_as_two_pair():
    text = ONE.replace("Two Pair 2", "Two Pair 1").replace("Four of a Kind", "Four Queens 99\n4K")
    game = read("\n".join(text.splitlines()[::-1])).game
    assert [line.name for line in game.lines][2:4] == ["four queens", "four of a kind"]
    assert [line.name for line in game.lines][-2:] == ["two pair", "jacks or better"]


WILD = "Royal 800\n{}Wild Royal 25\n5K 14\nSF 9\n4K 5\nFH 3\nFlush 2\nStraight 2\n3K 1\n"
JOKER = "Royal 800\nWild Royal 100\n5K {}\nSF 25\n4K {}\nFH 5\nFlush 4\nStraight 3\n3K 2\n2P 1"


@pytest.mark.parametrize(
    ("text", "deck", "is_a_guess"),
    [
        (WILD.format("Four Deuces 200\n"), Deck(DEUCE), False),
        (WILD.format("Four Sevens 200\n"), Deck(5), False),
        (WILD.format("Four Deuces 25\nFive Deuces 2000\n"), Deck(DEUCE, 1), False),
        (WILD.format(""), Deck(DEUCE), True),
        (
            JOKER.format(100, 19).replace("SF 25", "SF 50").replace("FH 5", "FH 9"),
            Deck(None, 1),
            True,
        ),
        (JOKER.format(50, 10), Deck(None, 2), True),
        ("Double Joker\n" + JOKER.format(100, 19), Deck(None, 2), False),
        ("Wild cards: one joker\n" + JOKER.format(50, 10), Deck(None, 1), False),
        ("Wild cards: sixes and two jokers\n" + JOKER.format(50, 10), Deck(4, 2), False),
        (ONE.replace("Four of a Kind", "Four Deuces 80\nFour of a Kind"), Deck(), False),
        ("Five of a Kind 0\n" + ONE, Deck(), False),
        ("Two Pair or Better\nWild cards: a joker\n" + JOKER.format(100, 19), Deck(None, 1), False),
    ],
)
def test_the_wild_cards_follow_from_the_lines_and_the_title(text, deck, is_a_guess):
    reading = read(text)
    assert reading.game.deck == deck
    assert any("wild cards" in warning for warning in reading.warnings) == is_a_guess


def test_a_terminals_colors_are_no_part_of_the_table(jacks):
    assert read(each("\x1b[1;32m{}\x1b[0m........{}").encode()).game == jacks


def test_a_title_and_lines_that_disagree_about_wild_cards_are_refused():
    with pytest.raises(InputError, match="wild cards"):
        read("Deuces Wild\n" + JOKER.format(100, 19).replace("Wild Royal", "Joker Royal"))


def test_beside_a_natural_royal_the_plain_one_is_wild():
    text = WILD.format("4 Deuces 200\n").replace("Royal 800", "Natural Royal 800")
    game = read(text.replace("Wild Royal", "Royal Flush")).game
    assert game.pays[game.lines.index(parse_line("wild royal flush"))][0] == 25


def test_a_paytable_file_may_be_edited_loosely(jacks):
    rows = re.sub(r"(?m)^(.*) (\d+)$", r"“\1” = \2", ONE.upper().replace("FOUR OF", "4 OF"))
    game = read(f'Format = "1"\n[Pays]\n{rows}', "from the bar").game
    assert (game.name, game.lines) == ("from the bar", jacks.lines)


@pytest.mark.parametrize("opening", ["```", "```csv", "~~~text", "  ``` tsv "])
def test_a_code_fence_is_not_the_title(opening):
    reading = read(f"{opening}\nBar top\n{FIVE}{opening.strip()[:3]}\n")
    assert (reading.game.name, per_coin(reading), reading.warnings) == ("Bar top", PAYS, ())
